"""What the goals that used a tool say about it: its Tool2Vec vector, its words, and a classifier."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from plancanvas.domain.tools.tool import Use
from plancanvas.models.embeddings import Vectors, unit
from plancanvas.models.hub import Progress
from plancanvas.retrieval.classifier import Classifier
from plancanvas.retrieval.keywords import Bm25
from plancanvas.retrieval.text import clauses, terms
from plancanvas.retrieval.vectors import VectorCache

_FULL_SHARE = 0.7
_HALF_SHARE_AT = 2
_FEW = 5
_MUCH_THE_SAME = 0.6
_REMEMBERED = 0.8


class Lessons:
    def __init__(
        self, uses: Iterable[Use], row: Mapping[str, int], described: Vectors, cache: VectorCache, progress: Progress
    ) -> None:
        """`described` are the vectors of the tools' descriptions, and `row` gives each tool's place among them."""
        self.uses = [use for use in dict.fromkeys(uses) if any(name in row for name in use.tools)]
        parts = [clauses(use.goal) if len(use.tools) > 1 else [use.goal] for use in self.uses]
        texts = list(dict.fromkeys(part for found in parts for part in found))
        self._vectors = cache.vectors(texts, progress, "Learning from usage")
        place = {text: at for at, text in enumerate(texts)}
        self._pairs: list[tuple[int, int]] = []
        words: list[list[str]] = [[] for _ in described]
        for use, found in zip(self.uses, parts, strict=True):
            places = [place[part] for part in found]
            for tool in (row[name] for name in use.tools if name in row):
                # Of a goal that used several tools, each learns from the clause that is most like it.
                nearest = places[int(np.argmax(self._vectors[places] @ described[tool]))]
                self._pairs.append((nearest, tool))
                words[tool] += terms(texts[nearest])
        goals, tools = np.array(self._pairs, dtype=np.intp).reshape(-1, 2).T
        counts = np.bincount(tools, minlength=len(described))
        summed = np.zeros_like(described)
        np.add.at(summed, tools, self._vectors[goals])
        self.share: Vectors = (_FULL_SHARE * counts / (counts + _HALF_SHARE_AT)).astype(np.float32)
        """How much of each tool's meaning comes from its usage."""
        self.vectors = unit(described * (1 - self.share[:, None]) + unit(summed) * self.share[:, None])
        self.bm25 = Bm25(words)
        rare = counts[tools] < _FEW
        self._rare = tools[rare], self._vectors[goals[rare]]

    def meaning(self, queries: Vectors) -> Vectors:
        """A row for each query. A few goals barely move a tool's vector, but much the same goal still finds it."""
        scores: Vectors = np.ascontiguousarray((self.vectors @ queries.T).T)
        for row, likeness in zip(scores, queries @ self._rare[1].T, strict=True):
            same = likeness >= _MUCH_THE_SAME
            np.maximum.at(row, self._rare[0][same], _REMEMBERED * likeness[same])
        return scores

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self._vectors, self._pairs, len(self.vectors))
