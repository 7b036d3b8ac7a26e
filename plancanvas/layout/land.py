"""A catalog's map: where each tool lies, and what its regions are called."""

import hashlib
import threading
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from plancanvas.domain import wording
from plancanvas.domain.board import Point
from plancanvas.domain.changes import Value
from plancanvas.domain.tool import Catalog, Tool
from plancanvas.layout import projection
from plancanvas.layout.projection import Points
from plancanvas.models.embeddings import Vectors, unit

_TOOL_ROOM = 150.0
_MOST_REGIONS = 14
_CATEGORY_PULL = 1.2


class Region(Value):
    name: str
    at: Point
    tools: tuple[str, ...]


class Land(Value):
    fitted: bool
    """False for the PCA layout that stands in until UMAP is done."""
    tools: dict[str, Point]
    regions: tuple[Region, ...]

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:20]

    @cached_property
    def points(self) -> Points:
        return np.array(list(self.tools.values()))

    def tools_near(self, point: Point, count: int) -> list[str]:
        names = list(self.tools)
        return [names[row] for row in np.argsort(np.linalg.norm(self.points - point, axis=1))[:count]]


def provisional_land(catalog: Catalog, vectors: Vectors) -> Land:
    return _land(catalog, projection.pca(_grouped(catalog, vectors)), fitted=False)


def fitted_land(
    catalog: Catalog, vectors: Vectors, cache: Path, cancel: threading.Event, calls: Sequence[tuple[str, Vectors]] = ()
) -> Land:
    """The UMAP layout. `calls` (a tool's name and a call's vector) take part in the fit, and so reshape the land."""
    grouped = _grouped(catalog, vectors)
    rows = {name: row for row, name in enumerate(catalog)}
    extra = [unit(grouped[rows[name]] + vector) for name, vector in calls if name in rows]
    points = projection.umap(np.stack([*grouped, *extra]), cache, cancel)
    return _land(catalog, points[: len(catalog)], fitted=True)


def _grouped(catalog: Catalog, vectors: Vectors) -> Vectors:
    """Each tool is drawn towards its category, so that what the catalog's author grouped stays together."""
    categories = np.array([tool.category or "" for tool in catalog.values()])
    pulled = vectors.copy()
    for category in set(categories) - {""}:
        members = categories == category
        pulled[members] += _CATEGORY_PULL * unit(vectors[members].mean(axis=0))
    return unit(pulled)


def _land(catalog: Catalog, points: Points, *, fitted: bool) -> Land:
    tools = list(catalog.values())
    categories = [tool.category for tool in tools]
    by_category = all(categories) and 1 < len(set(categories)) <= _MOST_REGIONS
    points = projection.spread(points, _TOOL_ROOM, [str(name) if by_category else "" for name in categories])
    if by_category:
        groups = {
            str(name): [row for row, own in enumerate(categories) if own == name] for name in dict.fromkeys(categories)
        }
    else:
        groups = _clusters(tools, points)
    regions = tuple(
        Region(name=name, at=_rounded(np.median(points[rows], axis=0)), tools=tuple(tools[row].name for row in rows))
        for name, rows in groups.items()
    )
    return Land(fitted=fitted, tools=dict(zip(catalog, map(_rounded, points), strict=True)), regions=regions)


def _rounded(point: Points) -> Point:
    return round(float(point[0]), 1), round(float(point[1]), 1)


def _clusters(tools: list[Tool], points: Points) -> dict[str, list[int]]:
    """Patches of the map, each named by the words that set its tools apart."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    count = max(1, min(_MOST_REGIONS, round((len(tools) / 2) ** 0.5)))
    labels = KMeans(count, n_init=2, random_state=0).fit_predict(points)

    def telling_words(text: str) -> set[str]:
        words = wording.spaced(text).split()
        return {word for word in words if word.isalpha() and len(word) > 2 and word not in ENGLISH_STOP_WORDS}

    # Names say more than descriptions, which are full of words such as "specific".
    names = [telling_words(f"{tool.name} {tool.category or ''}") for tool in tools]
    vocabulary = [
        words if len(words) > 1 else words | telling_words(tool.description[:200])
        for words, tool in zip(names, tools, strict=True)
    ]
    everywhere = Counter(word for words in vocabulary for word in words)
    groups: dict[str, list[int]] = {}
    for label in sorted(set(labels)):
        rows = [int(row) for row in np.flatnonzero(labels == label)]
        here = Counter(word for row in rows for word in vocabulary[row])
        telling = sorted(here, key=lambda word: (-(here[word] ** 2) / everywhere[word], word))
        distinct = list({word[:4]: word for word in reversed(telling[:3])}.values())[::-1]
        groups.setdefault(wording.sentence(" · ".join(distinct[:2])) or "Tools", []).extend(rows)
    return groups
