"""Finds tools by their words. It needs no model, so it answers while a catalog is still being embedded."""

import logging
import math
import sys
from collections import Counter
from collections.abc import Sequence

import numpy as np

from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.models.embeddings import Vectors
from plancanvas.retrieval.text import terms

# If bm25s finds JAX it starts it, for nothing that is used here, and JAX then takes three quarters of a GPU's memory.
sys.modules.setdefault("jax.lax", None)  # type: ignore[arg-type]
import bm25s  # noqa: E402

if sys.modules["jax.lax"] is None:
    del sys.modules["jax.lax"]
logging.getLogger("bm25s").setLevel(logging.WARNING)  # It sets itself to DEBUG.

# One rare word scores about this much. Scaling by no less keeps a lone common word from counting in full.
_FIRM_SCORE = 1.5


class Bm25:
    def __init__(self, documents: Sequence[list[str]]) -> None:
        self._size = len(documents)
        self._index = bm25s.BM25()
        self._index.index([document or ["-"] for document in documents] or [["-"]], show_progress=False)

    def scores(self, wanted: Sequence[str]) -> Vectors:
        """For each document, from 0 to 1 for the best."""
        known = [term for term in wanted if term in self._index.vocab_dict]
        if not known:
            return np.zeros(self._size, dtype=np.float32)
        raw = self._index.get_scores(known)
        scaled: Vectors = raw / max(float(raw.max()), _FIRM_SCORE)
        return scaled


def _further_terms(tool: Tool) -> list[str]:
    fields = [
        " ".join([pointer, schema.description[:300], *map(str, schema.choices[:30])])
        for pointer, schema in tool.inputs.fields(2)
    ]
    goals = [example.goal for example in tool.examples if example.arguments is None]
    return terms(" ".join([tool.app or "", *goals, *fields]))


class Keywords:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.names = list(catalog)
        named = [terms(tool.name) + terms(tool.title or tool.name) for tool in catalog.values()]
        described = [terms(tool.description[:3000]) for tool in catalog.values()]
        documents = [
            name + description + _further_terms(tool)
            for name, description, tool in zip(named, described, catalog.values(), strict=True)
        ]
        self.bm25 = Bm25(documents)
        self.in_name, self.in_description, self.anywhere = (
            [frozenset(found) for found in part] for part in (named, described, documents)
        )
        counts = Counter(term for found in self.anywhere for term in found)
        self.rarity = {term: math.log(1 + len(catalog) / count) for term, count in counts.items()}

    def search(self, text: str, limit: int) -> list[tuple[str, float]]:
        scores = self.bm25.scores(terms(text))
        return [(self.names[row], float(scores[row])) for row in best_rows(scores, limit) if scores[row] > 0]


def best_rows(scores: Vectors, limit: int) -> list[int]:
    """The places of the highest scores, best first, and the earlier of two that are equal."""
    if not 0 < limit < len(scores):
        return [int(row) for row in np.argsort(-scores, kind="stable")[:limit]]
    rows = np.flatnonzero(scores >= np.partition(scores, -limit)[-limit])
    return [int(row) for row in rows[np.argsort(-scores[rows], kind="stable")[:limit]]]
