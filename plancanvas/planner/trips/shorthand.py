"""Spells out what a clause would lose when the model reads it by itself."""

import re

_STARS = re.compile(r"\b([1-5]) ?\*(?![\w*])")
_ITEM = r"\w+(?: \w+)?"
_NONE_OF = re.compile(rf"(?i)\bno {_ITEM}(?:, (?!no\b){_ITEM})+,? n?or (?=\w)")
_JOINT = re.compile(r",? n?or |, ")


def spelled_out(goal: str) -> str:
    """A hotel's "4*", and the "no" that each of "no museums, bars or tours" has."""
    return _NONE_OF.sub(lambda own: _JOINT.sub(", no ", own[0]), _STARS.sub(r"\1 star", goal))
