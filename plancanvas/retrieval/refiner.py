"""The second stage: weighs further evidence for each tool of a shortlist. `benchmarks/fit_refiner.py` fits it."""

import functools
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from plancanvas.models.embeddings import Vectors
from plancanvas.retrieval.domains import Domains
from plancanvas.retrieval.keywords import Keywords, best_rows

WEIGHTS = Path(__file__).with_name("refiner.json")

_SHORTLIST = 60
_FROM_EACH_PART = 3


@dataclass(frozen=True)
class QueryScores:
    """The first stage's view of a request. Each matrix has a row for the whole text, and one for each of its parts."""

    terms: frozenset[str]
    vectors: Vectors
    meaning: Vectors
    hybrid: Vectors
    clauses: list[int]
    sentences: list[int]

    @functools.cached_property
    def combined(self) -> Vectors:
        mean: Vectors = (self.hybrid[0] + self.hybrid[self.clauses].max(axis=0)) / 2
        return mean

    def shortlist(self) -> list[int]:
        leaders = (row for scores in self.hybrid for row in best_rows(scores, _FROM_EACH_PART))
        return list(dict.fromkeys([*best_rows(self.combined, _SHORTLIST), *leaders]))


@functools.cache
def fitted_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


class Refiner:
    def __init__(self, keywords: Keywords, vectors: Vectors) -> None:
        tools = list(keywords.catalog.values())
        self._keywords = keywords
        self._vectors = vectors
        self._typical = vectors @ vectors.mean(axis=0)
        self._length = np.log1p([len(found) for found in keywords.in_description], dtype=np.float32)
        self._domains = {
            "app": Domains([tool.app for tool in tools], vectors),
            "category": Domains([tool.category for tool in tools], vectors),
        }

    def evidence(self, reading: QueryScores, rows: list[int], *, domains: bool) -> dict[str, Vectors]:
        """Each kind of evidence for each of the tools, as its distance from their mean."""
        hybrid, combined = reading.hybrid[:, rows], reading.combined[rows]
        top = hybrid.max(axis=1, keepdims=True)
        odds = np.exp((hybrid - top) / 0.05)
        kinship = np.exp(self._vectors[rows] @ self._vectors[rows].T / 0.1)
        np.fill_diagonal(kinship, 1e-9)
        found = {
            "meaning": reading.meaning[0, rows],
            "hybrid": hybrid[0],
            "clause meaning": reading.meaning[:, rows][reading.clauses].max(axis=0),
            "clause": hybrid[reading.clauses].max(axis=0),
            "clause lead": (hybrid - top)[reading.clauses].max(axis=0),
            "clause share": (top * odds / odds.sum(axis=1, keepdims=True))[reading.clauses].max(axis=0),
            "sentence": hybrid[reading.sentences].max(axis=0),
            "sentence lead": (hybrid - top)[reading.sentences].max(axis=0),
            "name words": self._covered(self._keywords.in_name, rows, reading.terms),
            "description words": self._covered(self._keywords.in_description, rows, reading.terms),
            "telling words": self._telling(rows, reading.terms),
            "typical": self._typical[rows],
            "length": self._length[rows],
            "neighbours": kinship @ combined / kinship.sum(axis=1),
        }
        for name, groups in self._domains.items() if domains else ():
            kinds = (f"{name} best", f"{name} meaning", f"{name} size")
            found |= zip(kinds, groups.evidence(rows, combined, reading.vectors[0]), strict=True)
        return {kind: values - values.mean() for kind, values in found.items()}

    def _covered(self, words: Sequence[frozenset[str]], rows: list[int], asked: frozenset[str]) -> Vectors:
        """The share of each tool's words that the request has, the rare ones counting more."""
        rarity = self._keywords.rarity.__getitem__
        shares = [sum(map(rarity, words[row] & asked)) / (1 + sum(map(rarity, words[row]))) for row in rows]
        return np.array(shares, dtype=np.float32)

    def _telling(self, rows: list[int], asked: frozenset[str]) -> Vectors:
        """How many of the request's words each tool has that the rest of the shortlist lacks."""
        shared = [self._keywords.anywhere[row] & asked for row in rows]
        worth = {term: np.log(len(rows) / count) for term, count in Counter(t for s in shared for t in s).items()}
        sums = np.array([sum(map(worth.__getitem__, found)) for found in shared], dtype=np.float32)
        return sums / np.float32(max(sums.max(), 1))


def refined(evidence: Mapping[str, Vectors], weights: Mapping[str, float]) -> Vectors:
    """How far each tool stands above or below the shortlist's mean, on about the first stage's scale."""
    total: Vectors = np.sum([weights[kind] * values for kind, values in evidence.items()], axis=0)
    return total
