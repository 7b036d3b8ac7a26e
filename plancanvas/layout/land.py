"""A catalog's map: where each tool lies, and what its regions are called."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from plancanvas.domain.boards.board import Point
from plancanvas.domain.boards.changes import Value
from plancanvas.domain.tools.tool import Catalog
from plancanvas.layout import projection
from plancanvas.layout.naming import Namer
from plancanvas.layout.projection import Points
from plancanvas.models.embeddings import Vectors, unit

_TOOL_ROOM = 150.0
_MOST_REGIONS = 14
_MOST_DISTRICTS = 24
_DISTRICT_SIZE = 15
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
    districts: tuple[Region, ...] = ()
    """The parts of large regions, which are named from closer up."""

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:20]

    @cached_property
    def points(self) -> Points:
        return np.array(list(self.tools.values()))

    @cached_property
    def region_of(self) -> dict[str, int]:
        return {name: number for number, region in enumerate(self.regions) for name in region.tools}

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
    members = defaultdict(list)
    for row, tool in enumerate(catalog.values()):
        members[tool.category].append(row)
    pulled = vectors.copy()
    for rows in (rows for category, rows in members.items() if category):
        pulled[rows] += _CATEGORY_PULL * unit(vectors[rows].mean(axis=0))
    return unit(pulled)


def _land(catalog: Catalog, points: Points, *, fitted: bool) -> Land:
    tools = list(catalog.values())
    categories = [tool.category for tool in tools]
    by_category = all(categories) and 1 < len(set(categories)) <= _MOST_REGIONS
    points = projection.spread(points, _TOOL_ROOM, [str(name) if by_category else "" for name in categories])
    namer = Namer(tools)
    if by_category:
        groups = {
            str(name): [row for row, own in enumerate(categories) if own == name] for name in dict.fromkeys(categories)
        }
    else:
        count = max(1, min(_MOST_REGIONS, round((len(tools) / 2) ** 0.5)))
        groups = namer.patches(points, list(range(len(tools))), count)
    parts = [
        namer.patches(points, rows, min(_MOST_DISTRICTS, len(rows) // _DISTRICT_SIZE))
        for rows in groups.values()
        if len(rows) >= 2 * _DISTRICT_SIZE
    ]

    def regions(named: dict[str, list[int]]) -> tuple[Region, ...]:
        return tuple(
            Region(
                name=name, at=_rounded(np.median(points[rows], axis=0)), tools=tuple(tools[row].name for row in rows)
            )
            for name, rows in named.items()
        )

    return Land(
        fitted=fitted,
        tools=dict(zip(catalog, map(_rounded, points), strict=True)),
        regions=regions(groups),
        districts=tuple(district for part in parts for district in regions(part)),
    )


def _rounded(point: Points) -> Point:
    return round(float(point[0]), 1), round(float(point[1]), 1)
