"""Tells whether words are about the way out or the way home."""

import re

from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.retrieval.text import words

OUTWARD, HOMEWARD = {"out", "outbound", "outward", "there"}, {"home", "back", "return"}

_MAYBE = 0.3
_PLAINLY = re.compile(r"(?i)\b((way|flight|train|leg|journey) (out|home|back)|outbound|outward)\b")
_FROM, _JOINT = re.compile(r"(?i)\bout of\b"), re.compile(r"(?i) (?:and|but|then) ")


def names_a_direction(planner: PlannerCore, text: str) -> bool:
    """To eat out is none."""
    question = "Does it mention the way out, the way back or the return?"
    return bool(_PLAINLY.search(text)) or planner.says(text, question, _MAYBE)


def direction_in(planner: PlannerCore, clause: str, choice: str) -> str:
    """Either "out" or "home", if a goal's clause names just one, and does so beside the choice."""
    beside = max(_JOINT.split(clause), key=lambda part: Source(part).share(choice))
    named = _cued(clause)
    return named[0] if len(named) == 1 and _cued(beside) and names_a_direction(planner, clause) else ""


def _cued(text: str) -> list[str]:
    """A return ticket is for both."""
    spoken = set(words(_FROM.sub("", text))) - {"return"}
    return [name for name, cues in (("out", OUTWARD), ("home", HOMEWARD)) if spoken & cues]
