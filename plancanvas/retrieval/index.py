"""Scores a catalog's tools for a text, by meaning and by keyword."""

from collections.abc import Sequence
from pathlib import Path

import bm25s
import numpy as np

from plancanvas.domain import wording
from plancanvas.domain.tool import Catalog, Tool
from plancanvas.models.embeddings import Embedder, Vectors
from plancanvas.models.hub import Progress
from plancanvas.retrieval.text import clauses, terms
from plancanvas.retrieval.vectors import cached_vectors

_KEYWORD_WEIGHT = 0.2
# One rare word scores about this much. Scaling by no less keeps a lone common word from counting in full.
_FIRM_KEYWORD_SCORE = 1.5


def tool_text(tool: Tool) -> str:
    return f"{wording.tool_label(tool)}. {tool.description}"


def _keywords(tool: Tool) -> list[str]:
    fields = [
        " ".join([pointer, schema.description, *map(str, schema.choices[:30])])
        for pointer, schema in tool.inputs.fields(2)
    ]
    goals = [example.goal for example in tool.examples if example.arguments is None]
    return terms(" ".join([tool.name, tool_text(tool), tool.app or "", *goals, *fields])) or ["-"]


class Index:
    def __init__(self, catalog: Catalog, embedder: Embedder, cache: Path, progress: Progress) -> None:
        self.catalog = catalog
        self.embedder = embedder
        self.names = list(catalog)
        self.row = {name: row for row, name in enumerate(self.names)}
        tools = list(catalog.values())
        self.vectors = cached_vectors(embedder, [tool_text(tool) for tool in tools], cache, progress)
        self._requests = self._phrases(
            [[example.goal for example in tool.examples if example.goal] for tool in tools], cache
        )
        self._situations = self._phrases([tool.implied_by for tool in tools], cache)
        self._bm25 = bm25s.BM25()
        self._bm25.index([_keywords(tool) for tool in tools], show_progress=False)

    def _phrases(self, by_tool: Sequence[Sequence[str]], cache: Path) -> tuple[list[int], Vectors]:
        rows = [row for row, phrases in enumerate(by_tool) for _ in phrases]
        texts = [phrase for phrases in by_tool for phrase in phrases]
        return rows, cached_vectors(self.embedder, texts, cache, lambda *_: None)

    def _nearest_phrase(self, phrases: tuple[list[int], Vectors], query: Vectors) -> Vectors:
        best = np.zeros(len(self.names), dtype=np.float32)
        np.maximum.at(best, phrases[0], phrases[1] @ query)
        return best

    def scores(self, text: str) -> Vectors:
        """A score for each tool. Under about 0.3 it has nothing to do with the text."""
        query = self.embedder.embed([text])[0]
        described = self.vectors @ query
        meaning = np.maximum(described, (described + self._nearest_phrase(self._requests, query)) / 2)
        known = [term for term in terms(text) if term in self._bm25.vocab_dict]
        keyword = self._bm25.get_scores(known) if known else np.zeros_like(meaning)
        combined: Vectors = meaning + _KEYWORD_WEIGHT * keyword / max(float(keyword.max()), _FIRM_KEYWORD_SCORE)
        return combined

    def implied(self, text: str) -> Vectors:
        """How near the text is to a situation that implies each tool."""
        return self._nearest_phrase(self._situations, self.embedder.embed([text])[0])

    def ranked(self, scores: Vectors, limit: int) -> list[tuple[str, float]]:
        return [(self.names[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:limit]]

    def search(self, text: str, limit: int) -> list[tuple[str, float]]:
        """The best tools for a text as a whole and for its clauses, best first."""
        by_clause = np.max([self.scores(clause) for clause in clauses(text)], axis=0)
        return self.ranked((self.scores(text) + by_clause) / 2, limit)

    def neighbours(self, name: str, limit: int) -> list[tuple[str, float]]:
        """The tools most like this one."""
        ranked = self.ranked(self.vectors @ self.vectors[self.row[name]], limit + 1)
        return [(other, score) for other, score in ranked if other != name][:limit]
