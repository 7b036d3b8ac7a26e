"""Tells whether words are about the way out or the way home."""

import re

from plancanvas.planner.planner import PlannerCore
from plancanvas.retrieval.text import words

OUTWARD, HOMEWARD = {"out", "outbound", "outward", "there"}, {"home", "back", "return"}

_MAYBE = 0.3
_PLAINLY = re.compile(r"(?i)\b((way|flight|train|leg|journey) (out|home|back)|outbound|outward)\b")
_FROM = re.compile(r"(?i)\bout of\b")


def names_a_direction(planner: PlannerCore, text: str) -> bool:
    """To eat out is none."""
    question = "Does it mention the way out, the way back or the return?"
    return bool(_PLAINLY.search(text)) or planner.says(text, question, _MAYBE)


def direction_in(planner: PlannerCore, clause: str) -> str:
    """Either "out" or "home", if a goal's clause names just one. A return ticket is for both."""
    spoken = set(words(_FROM.sub("", clause))) - {"return"}
    named = [name for name, cues in (("out", OUTWARD), ("home", HOMEWARD)) if spoken & cues]
    return named[0] if len(named) == 1 and names_a_direction(planner, clause) else ""
