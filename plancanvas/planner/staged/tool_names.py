"""What a tool's name says: its verb and its subject, without its maker."""

import re
from itertools import pairwise

from plancanvas.domain.tools.tool import Tool
from plancanvas.planner.guard.tracing import Source
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import FILLERS, terms, words

KINDS = ("get", "create", "update", "delete")
PLAIN_VERBS = {*KINDS, "list", "set", "edit", "add"}

_VERBS = {*PLAIN_VERBS, "search", "find"}
_SELF = re.compile(r"(?i)^this (function|tool|endpoint|method|api) ")
_MOST_WORDS_OF_A_MAKER, _MOST_SIBLINGS = 3, 10


def own_name(index: Index, tool: Tool) -> list[str]:
    """The words of `Homes_2_ScheduleVisit` from the one that its description begins with.

    Or else those after a first word that every tool has. A number at the end only tells versions apart.
    """
    own, opening = words(tool.name), words(_SELF.sub("", tool.description))[:1]
    own = own[:-1] if own[2:] and own[-1].isdecimal() else own
    for at, word in enumerate(own[:-1][: _MOST_WORDS_OF_A_MAKER + 1]):
        if word in _VERBS or (terms(word) and terms(word) == terms(" ".join(opening))):
            return own[at:] if opening and opening[0].startswith(word) else _unprefixed(index, own)
    return _unprefixed(index, own)


def _unprefixed(index: Index, own: list[str]) -> list[str]:
    is_shared = own[1:] and len(index.catalog) > 1 and all(name.lower().startswith(own[0]) for name in index.catalog)
    return own[1 + (own[1].isdecimal() and len(own) > 2) :] if is_shared and own[0] not in _VERBS else own


def verbs_of(index: Index, tool: Tool) -> set[str]:
    """The first word of its own name, and both of a description such as "Move or rename"."""
    opening = words(tool.description)[:3]
    return {*own_name(index, tool)[:1], *(opening[::2] if opening[1:2] == ["or"] else ())}


def things_of(index: Index, tool: Tool) -> set[str]:
    """The words of its name after the verb, unstemmed: one build is not the builds."""
    return set(own_name(index, tool)[1:]) - FILLERS


def plainer(index: Index, text: str, tool: Tool) -> Tool | None:
    """The tool whose name lacks this one's last word, if the text lacks that: a build is no build hook."""
    *start, last = words(tool.name) or [""]
    if not start[1:] or Source(text).hints_at(last):
        return None
    named = (name for name in index.catalog if tool.name.startswith(name) and words(name) == start)
    return next(map(index.catalog.__getitem__, named), None)


def siblings_in(index: Index, said: Source, tool: Tool) -> list[Tool]:
    """The other writes on the same things whose verbs the words have, and do not refuse."""
    things, spoken = things_of(index, tool), set(words(said.text))
    others = (index.catalog[name] for name, _ in index.neighbours(tool.name, _MOST_SIBLINGS))
    others = (
        own for own in others if own.effect == "write" and own.app == tool.app and things_of(index, own) == things
    )
    verbs = {own_name(index, own)[0]: own for own in others if things and own is not tool}
    return [own for verb, own in verbs.items() if verb in spoken - {"set", "add"} and not said.refused([verb])]


def share_of(text: str, wanted: list[str] | set[str]) -> float:
    """How many of the words a text has. It may write one as two, as in "roll back"."""
    own = words(text)
    return Source(" ".join([*own, *map("".join, pairwise(own))])).share(" ".join(wanted))
