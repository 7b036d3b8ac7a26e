"""Which parts of a goal a catalog's tools serve, by retrieval alone."""

from dataclasses import dataclass
from typing import Literal

from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import clauses

_PLAIN = 0.42
_PLAUSIBLE = 0.33
_MOST_PARTS = 12


@dataclass(frozen=True)
class Part:
    text: str
    verdict: Literal["served", "doubtful", "unserved"]
    tools: tuple[str, ...]
    """Those that serve it or, failing that, the nearest."""


def coverage(index: Index, goal: str) -> list[Part]:
    parts = []
    for clause in clauses(goal)[:_MOST_PARTS]:
        name = index.search(clause, 1)[0][0]
        meaning = index.read(clause).meaning[0, index.row[name]]  # One shared word should not pass for a tool.
        name, score = max((name, meaning), *index.ranked(index.implied(clause), 1), key=lambda pair: pair[1])
        parts.append(
            Part(clause, "served" if score >= _PLAIN else "doubtful" if score >= _PLAUSIBLE else "unserved", (name,))
        )
    return parts
