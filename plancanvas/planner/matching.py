"""Finds the tool for one thing that a goal asks, by retrieval and by what its verb and the tool's name say."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import dropwhile

import numpy as np

from plancanvas.domain import pointers, wording
from plancanvas.domain.tool import Tool
from plancanvas.planner.asks import QUOTED, Ask
from plancanvas.planner.facts import Facts
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

_DEEDS = {
    "look": "find search look lookup get show list check fetch retrieve locate view see tell provide know "
    "what who which where when how is are",
    "take": "book reserve buy purchase order rent hire schedule",
    "make": "create add generate register",
    "change": "update change modify edit rename",
    "remove": "delete remove cancel",
    "play": "play",
}
_DEED_OF = {verb: deed for deed, verbs in _DEEDS.items() for verb in verbs.split()}
_AKIN = {"take", "make"}
_PLAIN = set(terms(" ".join(_DEED_OF) + " api info information data calculate"))
_CONSIDERED = 12
_OTHER_DEED = 0.16
_NAMED = 0.12
_REFINED = 0.03
_SAME_VERB = 0.1
_RARE = 2.5
_ASKED_OUTPUT = 0.12
_SAME_APP = 0.16
_OBJECT = 0.25
_OBJECT_OF = re.compile(r"\bthe ((?:\w+ ){1,2})of\b", re.IGNORECASE)
_DEFINITE = re.compile(r"\b(?:the|this|that) ((?:[\w-]+ ?){1,3})", re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    tool: Tool
    score: float
    """On the scale of `Index.scores`."""
    named: bool = False
    """Whether the words hold its telling verb, or all that its name is about."""


def deed_of(tool: Tool) -> str:
    """What kind of thing it does, going by the last verb in its name, or else the first word of its description."""
    verbs = [*reversed(words(tool.name)), *(word.removesuffix("s") for word in words(tool.description)[:1])]
    return next((_DEED_OF[word] for word in verbs if word in _DEED_OF), "")


def _clashes(ask: Ask, tool: Tool) -> bool:
    """A tool that buys or removes also clashes with words that ask for no such thing."""
    deeds = {_DEED_OF.get(ask.verb, ""), deed_of(tool)}
    if deed_of(tool) in ("take", "remove") and ask.verb in ("need", "can", "could"):
        return deed_of(tool) not in map(_DEED_OF.get, words(ask.text))
    return len(deeds) == 2 and "" not in deeds and deeds != _AKIN and ask.verb != "get"


def subject_of(tool: Tool) -> set[str]:
    """The words of its name that say what it is about, apart from those of its app."""
    own = set(terms(wording.tool_label(tool))) - _PLAIN
    return own - set(terms(tool.app or "")) or own


def _wording(facts: Facts, text: str) -> str:
    """Without its values, which say nothing of the tool."""
    gist = facts.gist(text)
    bare = " ".join(QUOTED.sub("", gist).split())
    return bare if len(terms(bare)) > 1 else gist


def _news(facts: Facts, ask: Ask, text: str) -> str:
    """Without what only points back: in "convert the gross salary", the salary is an earlier call's business."""
    earlier = set(terms(facts.text[: max(0, facts.text.find(ask.text))]))

    def unsaid(match: re.Match[str]) -> str:
        return " ".join(dropwhile(lambda word: earlier >= set(terms(word) or [""]), match[1].split(" ")))

    return _DEFINITE.sub(unsaid, text)


def _object(ask: Ask) -> str:
    """What is wanted in "the square of the monthly payment": the square."""
    found = _OBJECT_OF.search(ask.clauses[0])
    return found[1] if found and not set(terms(ask.clauses[0][: found.start()])) - set(terms(ask.verb)) else ""


def _weighed(index: Index, tool: Tool, score: float, ask: Ask, spoken: set[str]) -> Match:
    subject = subject_of(tool)
    named = len(subject & spoken) / len(subject) if subject else 0.5
    rarity = min((index.keywords.rarity.get(term, 0) for term in terms(ask.verb)), default=0)
    telling = _DEED_OF.get(ask.verb) != "look" and rarity >= min(_RARE, math.log(1 + len(index.names) / 2))
    outputs = (set(terms(pointers.last(path))) for path, _ in tool.outputs.fields(1))
    same_verb = telling and ask.verb in words(tool.name)
    score += (
        _NAMED * (named - 0.5)
        + _OBJECT * (bool(subject) and subject == set(terms(_object(ask))))
        + _SAME_VERB * same_verb
        + _ASKED_OUTPUT
        * any(len(field) > 1 and field <= spoken - set(terms(" ".join(tool.inputs.properties))) for field in outputs)
        - _OTHER_DEED * (_clashes(ask, tool) and not tool.follows)
    )
    return Match(tool, score, same_verb or named == 1)


def in_company(found: list[Match], others: Collection[Tool]) -> list[Match]:
    """Of tools that fit much alike, one from an app that the rest of the goal uses is the better."""
    apps = {tool.app for tool in others if tool.app}
    raised = (
        replace(one, score=one.score + _SAME_APP * (one.tool.app in apps and one.tool not in others)) for one in found
    )
    return sorted(raised, key=lambda match: -match.score)


def matches(index: Index, facts: Facts, ask: Ask, around: float) -> list[Match]:
    """The likeliest tools, best first. `around` is how much the rest of the goal counts, from 0 to 1."""
    text = _wording(facts, ask.text)
    if not text:
        return []
    news = _news(facts, ask, text)
    readings = dict.fromkeys([text, news, _news(facts, ask, _wording(facts, ask.clauses[0]))])
    scores = np.mean([index.scores(one) for one in readings if terms(one) or one == text], axis=0)
    if around:
        scores += around * (index.scores(facts.gist(facts.text)) - scores)
    refined = [name for name, _ in index.search(text, 3)]
    refined += [name for name, _ in index.keywords.search(_object(ask), 2)]
    spoken, found = set(terms(news)), []
    for name in dict.fromkeys([*refined, *(name for name, _ in index.ranked(scores, _CONSIDERED))]):
        tool, score = index.catalog[name], float(scores[index.row[name]]) + _REFINED * (name == refined[0])
        found.append(_weighed(index, tool, score, ask, spoken))
    return sorted(found, key=lambda match: -match.score)


def siblings(index: Index, tool: Tool, ask: Ask) -> list[Tool]:
    """Other tools of its app that the same words name, as in "the details, reviews and offers"."""
    if not tool.app or len(ask.clauses) == 1:
        return []
    own, spoken = subject_of(tool), set(terms(QUOTED.sub("", ask.text)))
    found: dict[frozenset[str], Tool] = {}
    for other in (index.catalog[name] for name, _ in index.neighbours(tool.name, _CONSIDERED)):
        added = frozenset(subject_of(other) - own)
        if other.app == tool.app and added and added <= spoken and deed_of(other) == deed_of(tool):
            found.setdefault(added, other)
    return list(found.values())
