"""A profile and an environment as facts for a model to read, whatever their keys and however long their prose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.context import Context
from plancanvas.domain.values import wording
from plancanvas.models.embeddings import Embedder
from plancanvas.retrieval.text import sentences
from plancanvas.secrecy import is_secret, shown

_BOOKKEEPING = ("days", "today", "time zone", "transfer minutes")
_LONGEST_FACT = 300


@dataclass(frozen=True)
class Fact:
    source: str
    """Such as "profile.diet"."""
    text: str
    day: date | None = None
    """The one day on which it holds."""

    @property
    def key(self) -> str:
        return wording.spaced(self.source.partition(".")[2]) + (f" on {self.day}" if self.day else "")


def facts_in(context: Context) -> list[Fact]:
    """A paragraph gives a fact for each sentence. Nothing that looks like a credential is among them."""
    sections = [(name, contexts.section(context, name), None) for name in ("environment", "profile")]
    daily = [("environment", own, day) for day, own in contexts.days_of(context).items()]
    return [fact for name, section, day in [*sections, *daily] for fact in _facts(name, section, day)]


def _facts(name: str, section: Mapping[str, Any], day: date | None) -> Iterator[Fact]:
    for key, value in section.items():
        if value not in (None, "", [], {}) and wording.spaced(key) not in _BOOKKEEPING and not is_secret(key):
            text = value if isinstance(value, str) else wording.show(shown(value))
            for part in sentences(text) if len(text) > _LONGEST_FACT // 2 else [text]:
                yield Fact(f"{name}.{key}", wording.clip(part, _LONGEST_FACT), day)


def nearest(embedder: Embedder, facts: Sequence[Fact], topics: list[str], room: int) -> list[Fact]:
    """All that fit in so many characters; of more, those nearest to one of the topics."""
    if sum(len(fact.text) for fact in facts) <= room:
        return list(facts)
    nearness = (embedder.embed([f"{fact.key}: {fact.text}" for fact in facts]) @ embedder.embed(topics).T).max(axis=1)
    kept = set()
    for at in map(int, (-nearness).argsort()):
        if (room := room - len(facts[at].text)) >= 0:
            kept.add(at)
    return [fact for at, fact in enumerate(facts) if at in kept]


def listing(facts: Sequence[Fact]) -> str:
    texts: dict[str, list[str]] = {}
    for fact in facts:
        texts.setdefault(fact.key, []).append(fact.text)
    return "\n".join(f"{key}: {'. '.join(own)}" for key, own in texts.items())
