"""Cuts an instruction into the parts that may each ask for something."""

import re
from itertools import pairwise

from plancanvas.planner.guard.accounting import QUOTED
from plancanvas.planner.guard.tracing import Source
from plancanvas.retrieval.text import FILLERS, terms

SAID_BY_ANY = {"no", "not", "t", "one", "instead", "too", "now", "only", "day"}

_JOINT = re.compile(r"(?i)\s(?=(?:and|so|but|plus)\s(?!(?:is|are|was|were|be|has|won['’]?t|can['’]?t)\s))")
_REASON = re.compile(
    r"(?i)(^|\s)(because|(since|as|so that) (i|we|s?he|they|it)|so (nobody|no one|(i|s?he|they) (can|do|won)))\b"
    r"(?! (is|are|was|were)$).*"
)
_RETRACTION = re.compile(r"(?i)(no wait|wait no|actually no|no actually|scratch that|on second thoughts?)\b")
_STOP_AFTER_A_NUMBER = re.compile(rf"(?i)(?<=\d)\.(?= ({'|'.join(sorted(FILLERS))})\b)")
"""Before another word it may be that of "12. Mai"."""
_GLUE = "\N{WORD JOINER}"
_FEWEST_WORDS = 3


def is_long(part: str) -> bool:
    return len(part.split()) >= _FEWEST_WORDS


def parts_of(said: Source) -> list[str]:
    """The pieces that may each ask for something. Quoted words stay together, and reasons and retracted words go."""
    parts: list[str] = []
    text = QUOTED.sub(lambda quoted: quoted[0].replace(" ", _GLUE), said.text)
    for clause in Source(_STOP_AFTER_A_NUMBER.sub(";", text)).clauses():
        first, *rest = (_REASON.sub("", piece) for piece in _JOINT.split(clause))
        parts.append(first)
        for piece in filter(None, rest):
            parts += [piece if is_long(piece) and is_long(parts[-1]) else f"{parts.pop()} {piece}"]
    parts = [own.replace(_GLUE, " ").strip() for own, after in pairwise([*parts, ""]) if not _RETRACTION.match(after)]
    return [part for part in dict.fromkeys(parts) if set(terms(part)) - SAID_BY_ANY]
