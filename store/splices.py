"""Records the change of a long part as the pieces that differ, so that history grows with the edits alone."""

import re
from difflib import SequenceMatcher
from typing import Any

Record = list[str | None] | dict[str, list[Any]]
"""Both whole contents, or else `{"splices": [[place, old, new], ...]}`, with places in the old content."""

_SHORT = 200
_MOST_COMPARED = 3000
_PIECES = re.compile(r'(?<=[}"], )')


def record(old: str | None, new: str | None) -> Record:
    if old is None or new is None or len(old) + len(new) < 2 * _SHORT:
        return [old, new]
    before, after = _PIECES.split(old), _PIECES.split(new)
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    place = sum(map(len, before[:start]))
    before, after = before[start : len(before) - end], after[start : len(after) - end]
    if max(len(before), len(after)) > _MOST_COMPARED:
        return {"splices": [[place, "".join(before), "".join(after)]]}
    splices = []
    for tag, first, last, other_first, other_last in SequenceMatcher(None, before, after).get_opcodes():
        taken = "".join(before[first:last])
        if tag != "equal":
            splices.append([place, taken, "".join(after[other_first:other_last])])
        place += len(taken)
    return {"splices": splices}


def _shared(one: list[str], other: list[str]) -> int:
    return next(
        (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), min(len(one), len(other))
    )


def replayed(content: str | None, change: Record, *, back: bool) -> str | None:
    """The content after the change or, given that and `back`, before it."""
    if isinstance(change, list):
        return change[not back]
    text, pieces, done, grown = content or "", [], 0, 0
    for place, old, new in change["splices"]:
        at, gone, put = (place + grown, new, old) if back else (place, old, new)
        pieces += [text[done:at], put]
        done, grown = at + len(gone), grown + len(new) - len(old)
    return "".join([*pieces, text[done:]])
