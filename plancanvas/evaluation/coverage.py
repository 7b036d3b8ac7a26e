"""Which parts of a goal a catalog's tools serve."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from plancanvas.planner.facts import Facts
from plancanvas.planner.needs import likely_needs
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import clauses

_PLAUSIBLE = 0.36


@dataclass(frozen=True)
class Part:
    text: str
    verdict: Literal["served", "doubtful", "unserved"]
    tools: tuple[str, ...]
    """Those that serve it or, failing that, the nearest."""


def coverage(index: Index, goal: str) -> list[Part]:
    """A part that only gives a date or a place asks for nothing, and is left out."""
    facts = Facts(goal, date.today())
    sure, _ = likely_needs(index, facts)
    parts = []
    for clause in clauses(goal):
        if tools := tuple(need.tool.name for need in sure if need.clause == clause):
            parts.append(Part(clause, "served", tools))
        elif gist := facts.gist(clause):
            name = index.search(gist, 1)[0][0]
            score = index.read(gist).meaning[0, index.row[name]]  # One shared word should not pass for a tool.
            parts.append(Part(clause, "doubtful" if score >= _PLAUSIBLE else "unserved", (name,)))
    return parts
