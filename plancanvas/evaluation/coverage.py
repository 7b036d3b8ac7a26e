"""Which parts of a goal a catalog's tools serve."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from plancanvas.planner.asks import Ask, asks_in
from plancanvas.planner.facts import Facts
from plancanvas.planner.needs import Need, likely_needs
from plancanvas.retrieval.index import Index

_PLAUSIBLE = 0.36


@dataclass(frozen=True)
class Part:
    text: str
    verdict: Literal["served", "doubtful", "unserved"]
    tools: tuple[str, ...]
    """Those that serve it or, failing that, the nearest."""


def _parts(ask: Ask, sure: list[Need]) -> list[str]:
    """A demand is one part. A later clause is another if it calls for a tool of its own."""
    own = [one for one in ask.clauses[1:] if any(need.clause == one for need in sure)]
    return [ask.text, *own] if ask.verb else list(ask.clauses)


def coverage(index: Index, goal: str) -> list[Part]:
    """A part that only gives a date or a place asks for nothing, and is left out."""
    facts = Facts(goal, date.today())
    sure, _ = likely_needs(index, facts)
    parts = []
    for clause in dict.fromkeys(part for ask in asks_in(goal) for part in _parts(ask, sure)):
        if tools := tuple(need.tool.name for need in sure if need.clause == clause):
            parts.append(Part(clause, "served", tools))
        elif gist := facts.gist(clause):
            name = index.search(gist, 1)[0][0]
            score = index.read(gist).meaning[0, index.row[name]]  # One shared word should not pass for a tool.
            parts.append(Part(clause, "doubtful" if score >= _PLAUSIBLE else "unserved", (name,)))
    return parts
