"""The one retriever: ranks a catalog's tools for a text, by meaning, by keyword and by how they have been used."""

import copy
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plancanvas.domain.boards.changes import OFFER_KEY
from plancanvas.domain.tools.tool import Catalog, Tool, Use
from plancanvas.domain.trips.offers import HEADINGS, KINDS
from plancanvas.domain.values import wording
from plancanvas.models.embeddings import Vectors
from plancanvas.models.hub import Progress
from plancanvas.retrieval.keywords import Keywords, best_rows
from plancanvas.retrieval.refiner import QueryScores, Refiner, fitted_weights, refined
from plancanvas.retrieval.text import clauses, sentences, terms
from plancanvas.retrieval.tool_tokens import ToolTokens
from plancanvas.retrieval.trained import Card
from plancanvas.retrieval.usage import Lessons
from plancanvas.retrieval.vectors import VectorCache

_KEYWORD_WEIGHT = 0.2
_CLASSIFIER_WEIGHT = 0.1
_MOST_PARTS = 24
_LOOK_ALIKE = 0.82
_MOST_LANDMARKS = 240


@dataclass(frozen=True)
class Stages:
    """Which parts of the retriever take part. The defaults are the product; the rest is for measuring."""

    meaning: bool = True
    keywords: bool = True
    clauses: bool = True
    tool2vec: bool = True
    refiner: bool = True
    domains: bool = True
    classifier: bool = False
    """Off, as it adds nothing to Tool2Vec on any set that was measured."""
    tokens: bool = True


DEFAULT = Stages()


def tool_text(tool: Tool) -> str:
    """What is embedded for a tool."""
    arguments = ", ".join(map(wording.spaced, list(tool.inputs.properties)[:12]))
    text = f"{wording.tool_label(tool)}. {wording.clip(tool.description, 400)}"
    return " ".join(filter(None, [text, arguments and f"({arguments})", tool.category]))


class Index:
    def __init__(self, keywords: Keywords, cache: VectorCache, progress: Progress = lambda *_: None) -> None:
        self.catalog, self.names, self.keywords = keywords.catalog, keywords.names, keywords
        self.cache, self.embedder = cache, cache.embedder
        self.row = {name: row for row, name in enumerate(self.names)}
        tools = list(self.catalog.values())
        self.vectors = cache.vectors([tool_text(tool) for tool in tools], progress, "Indexing the tools")
        """Of the descriptions alone, so that usage moves nothing on the map."""
        self.refiner = Refiner(keywords, self.vectors)
        self.lessons: Lessons | None = None
        self.card: Card | None = None
        """That of the trained model that it searches with, if any."""
        self.tokens: ToolTokens | None = None
        self._requests = self._phrases([[example.goal for example in tool.examples if example.goal] for tool in tools])
        self._situations = self._phrases([tool.implied_by for tool in tools])

    @cached_property
    def ground(self) -> tuple[Catalog, Vectors]:
        """What the map is drawn from: the tools or, where there are offers, a spread of those in the shape of tools."""
        if not (inventory := self.catalog.inventory):
            return self.catalog, self.vectors
        kinds = ([offer for offer in inventory if offer.kind == kind] for kind in KINDS)
        share = max(1.0, len(inventory) / _MOST_LANDMARKS)
        offers = [own[int(at * share)] for own in kinds for at in range(math.ceil(len(own) / share))]
        tools = (
            Tool(name=OFFER_KEY + own.id, title=own.name, description=own.text, category=HEADINGS[own.kind])
            for own in offers
        )
        return Catalog(tools), self.cache.vectors([own.text for own in offers])

    def with_usage(self, uses: Iterable[Use], progress: Progress = lambda *_: None) -> "Index":
        """An index that has learnt from these uses, and from no others."""
        taught = copy.copy(self)
        uses = [use for use in uses if any(name in self.row for name in use.tools)]
        taught.lessons = Lessons(uses, self.row, self.vectors, self.cache, progress) if uses else None
        return taught

    def with_trained(self, card: Card | None, tokens: ToolTokens | None) -> "Index":
        trained = copy.copy(self)
        trained.card, trained.tokens = card, tokens
        return trained

    def over(self, catalog: Catalog) -> "Index":
        """Of another catalog, with the same models and usage."""
        other = Index(Keywords(catalog), self.cache).with_trained(self.card, self.tokens)
        return other.with_usage(self.lessons.uses if self.lessons else ())

    def without_token(self) -> list[str]:
        """The tools that came after the tokens were trained."""
        return [name for name in self.names if name not in self.tokens.row] if self.tokens else []

    def training_note(self) -> str:
        """Where its trained model does not know the catalog."""
        if new := self.without_token():
            listed = wording.clip(", ".join(new[:5]), 300) + ", …" * (len(new) > 5)
            return f"No token was trained for {wording.count(len(new), 'tool')}, found the ordinary way: {listed}"
        if self.card and 2 * len(self.row.keys() & self.card.tools) < len(self.names):
            return "The embedding model was trained on another catalog, so it may find less in this one."
        return ""

    def unused(self) -> list[str]:
        """The tools that no goal is known to have used."""
        return [name for name, row in self.row.items() if not (self.lessons and self.lessons.share[row])]

    def _phrases(self, by_tool: Sequence[Sequence[str]]) -> tuple[list[int], Vectors]:
        rows = [row for row, phrases in enumerate(by_tool) for _ in phrases]
        return rows, self.cache.vectors([phrase for phrases in by_tool for phrase in phrases])

    def _nearest_phrase(self, phrases: tuple[list[int], Vectors], query: Vectors) -> Vectors:
        best = np.zeros(len(self.names), dtype=np.float32)
        np.maximum.at(best, phrases[0], phrases[1] @ query)
        return best

    def _first_stage(self, texts: list[str], queries: Vectors, stages: Stages) -> tuple[Vectors, Vectors]:
        """A row for each text: every tool's score by meaning, and with its keywords added."""
        lessons = self.lessons if stages.tool2vec else None
        meaning = lessons.meaning(queries) if lessons else np.ascontiguousarray((self.vectors @ queries.T).T)
        meaning *= stages.meaning
        if self._requests[0] and stages.meaning:
            asked = np.stack([self._nearest_phrase(self._requests, query) for query in queries])
            meaning = np.maximum(meaning, (meaning + asked) / 2)
        wanted = [terms(text) if stages.keywords else [] for text in texts]
        keyword = np.stack([self.keywords.bm25.scores(own) for own in wanted])
        if lessons:
            keyword += lessons.share * (np.stack([lessons.bm25.scores(own) for own in wanted]) - keyword)
        return meaning, meaning + _KEYWORD_WEIGHT * keyword

    def scores(self, text: str) -> Vectors:
        """The first stage's score for each tool. Under about 0.3 it has nothing to do with the text."""
        scores: Vectors = self._first_stage([text], self.embedder.embed([text]), DEFAULT)[1][0]
        return scores

    def implied(self, text: str) -> Vectors:
        """How near the text is to a situation that implies each tool."""
        return self._nearest_phrase(self._situations, self.embedder.embed([text])[0])

    def read(self, text: str, stages: Stages = DEFAULT) -> QueryScores:
        whole = text.strip()
        cuts = [
            parts[:_MOST_PARTS] if stages.clauses and len(parts := cut(whole)) > 1 else [whole]
            for cut in (clauses, sentences)
        ]
        texts = list(dict.fromkeys([whole, *cuts[0], *cuts[1]]))
        vectors = self.embedder.embed(texts)
        places = [[texts.index(part) for part in parts] for parts in cuts]
        return QueryScores(frozenset(terms(whole)), vectors, *self._first_stage(texts, vectors, stages), *places)

    def rank(self, text: str, stages: Stages = DEFAULT) -> Vectors:
        """Every stage's joint score for each tool. It orders tools; unlike `scores`, it has no fixed scale."""
        reading = self.read(text, stages)
        scores = reading.combined.copy()
        if stages.refiner:
            rows = reading.shortlist()
            evidence = self.refiner.evidence(reading, rows, domains=stages.domains)
            own = scores[rows].mean() + refined(evidence, fitted_weights())
            scores -= max(0, np.delete(scores, rows).max(initial=-1) - own.min() + 1e-3)
            scores[rows] = own
        if stages.tokens and self.tokens:
            scores = self.tokens.reordered(text, self.names, scores)
        if stages.classifier and self.lessons:
            scores += _CLASSIFIER_WEIGHT * self.lessons.classifier.confident(reading.vectors)
        return scores

    def ranked(self, scores: Vectors, limit: int) -> list[tuple[str, float]]:
        return [(self.names[row], float(scores[row])) for row in best_rows(scores, limit)]

    def search(self, text: str, limit: int, stages: Stages = DEFAULT) -> list[tuple[str, float]]:
        """The best tools for a text, best first."""
        return self.ranked(self.rank(text, stages), limit)

    def matches(self, text: str, limit: int) -> list[tuple[str, float]]:
        """The same tools as `search`, each with its first-stage score, which says whether it fits at all."""
        scores = self.scores(text)
        return [(name, float(scores[self.row[name]])) for name, _ in self.search(text, limit)]

    def likeness(self, one: str, other: str) -> float:
        known = one in self.row and other in self.row
        return float(self.vectors[self.row[one]] @ self.vectors[self.row[other]]) if known else 0.0

    def look_alikes(self, name: str) -> list[tuple[str, float]]:
        """The few tools that could be taken for this one. A booking is not mistaken for the search that it follows."""
        return [
            (other, likeness)
            for other, likeness in self.neighbours(name, 3)
            if likeness >= _LOOK_ALIKE
            and other not in self.catalog[name].follows
            and name not in self.catalog[other].follows
        ]

    def neighbours(self, name: str, limit: int) -> list[tuple[str, float]]:
        """The tools most like this one."""
        if name not in self.row:
            return []
        ranked = self.ranked(self.vectors @ self.vectors[self.row[name]], limit + 1)
        return [(other, score) for other, score in ranked if other != name][:limit]
