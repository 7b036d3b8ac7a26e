"""Cuts a map into patches, and names each by the words that set its tools apart."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import wording
from plancanvas.layout.projection import Points

_PLUMBING = frozenset(["api", "apis", "get", "post", "list", "tool", "tools", "data", "info", "http", "https", "com"])


class Namer:
    def __init__(self, tools: Sequence[Tool]) -> None:
        self._tools = tools

    @cached_property
    def _vocabulary(self) -> list[set[str]]:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        dull: frozenset[str] = ENGLISH_STOP_WORDS | _PLUMBING

        def telling(text: str) -> set[str]:
            return {word for word in wording.spaced(text).split() if word.isalpha() and len(word) > 2} - dull

        # Names say more than descriptions, which are full of words such as "specific".
        names = [telling(f"{tool.name} {tool.category or ''}") for tool in self._tools]
        openings = (" ".join(tool.description.split()[1:30]) for tool in self._tools)  # Without the verb.
        return [words or telling(opening) for words, opening in zip(names, openings, strict=True)]

    def patches(self, points: Points, rows: list[int], count: int) -> dict[str, list[int]]:
        """These tools in up to `count` patches, by name. A word that all of them share names none."""
        from sklearn.cluster import KMeans

        count = min(count, len(np.unique(points[rows], axis=0)))
        labels = KMeans(count, n_init=2, random_state=0).fit_predict(points[rows])
        everywhere = Counter(word for row in rows for word in self._vocabulary[row])
        groups: dict[str, list[int]] = {}
        for label in sorted(set(labels)):
            own = [rows[at] for at in np.flatnonzero(labels == label)]
            here = Counter(word for row in own for word in self._vocabulary[row])
            telling = sorted(here, key=lambda word: (-(here[word] ** 2) / everywhere[word], word))
            distinct = [word for at, word in enumerate(telling[:4]) if word[:4] not in (w[:4] for w in telling[:at])]
            groups.setdefault(wording.sentence(" · ".join(distinct[:2])) or "Tools", []).extend(own)
        return groups
