"""Reads an English instruction as a list of actions: add, remove, swap, order or change."""

import re
from dataclasses import dataclass
from typing import Literal

from plancanvas.planner.asks import asks_in
from plancanvas.planner.dates import COUNT, count_of
from plancanvas.planner.facts import unit_in
from plancanvas.retrieval.text import terms

_REMOVE = (
    r"remove|drop|delete|cancel|skip|forget(?: about)?|ditch|scrap|take out|get rid of|no more"
    r"|no(?= [a-z])(?! (?:later|earlier|longer|change))|(?:we |i )?(?:don['’]t|do not|no longer) (?:need|want)"
)
_ADD = (
    r"add|include|also|insert|throw in|(?:we|i) (?:also )?(?:need|want)(?: to)?"
    r"|find|check(?![ -](?:in|out))|book|reserve"
)
_CHANGE = r"move|change|make|set|switch|swap|replace|use|extend|shorten|postpone|upgrade|put|do|stay|go|take|fly"
_KEEP = r"keep|never|(?:don['’]t|do not)(?! (?:need|want|forget))"
_NEXT = re.compile(
    r"(?<=[.!?;])\s+(?=\D)|\n|,\s*(?:and|then|but)\s|\sand\s(?=[^,]*\binstead\b)"
    rf"|(?:,\s*|\s(?:and then|and|then|but)\s)(?=(?:{_REMOVE}|{_ADD}|{_CHANGE}|{_KEEP})\b)",
    re.IGNORECASE,
)
_DETAILS = (
    re.compile(r"(?P<owner>.+?)['’]s (?P<detail>.+)"),
    re.compile(r"(?P<detail>.+?) (?:from|to|on|of|in|at|for) (?P<owner>(?:the|our|my) .+)", re.IGNORECASE),
)
_POLITE = re.compile(r"^(?:(?:please|can you|could you|let['’]s|now|then|and|actually)[, ]+)+", re.IGNORECASE)
_SWAPS = (
    re.compile(r"(?:replace|swap|switch|change|exchange) (?P<old>.+?) (?:with|for|by|to) (?P<new>.+)", re.IGNORECASE),
    re.compile(r"instead of (?P<old>.+?), (?P<new>.+)", re.IGNORECASE),
    re.compile(r"(?P<new>.+?),? (?:instead of|rather than|, not) (?P<old>.+)", re.IGNORECASE),
    re.compile(r"(?P<new>.+?) instead(?P<old>)", re.IGNORECASE),
)
_ORDER = re.compile(r"(?P<one>.+?) (?P<way>before|after) (?P<other>.+)", re.IGNORECASE)
_AMOUNT = re.compile(
    rf"\b(?P<count>{COUNT})[ -](?:(?:more|extra|additional|fewer|less) )?(?P<unit>[a-z]+)", re.IGNORECASE
)
_MORE = re.compile(
    r"\b(?:more|extra|additional|another|longer|extend|add|increase|later|postpone|delay|push)\b", re.IGNORECASE
)
_LESS = re.compile(r"\b(?:fewer|less|shorter|shorten|reduce|cut|remove|drop|earlier|sooner|forward)\b", re.IGNORECASE)
_SHIFT = re.compile(r"\b(?:later|earlier|sooner|postpone|delay|push|forward)\b", re.IGNORECASE)
_SCALED = re.compile(r"\b(double|triple|halve)\b", re.IGNORECASE)
_BY = re.compile(
    r"\b(?:(raise|increase|extend)|lower|reduce|decrease|cut)\b.* by [$€£]?(\d{1,12}(?:\.\d+)?)\b(?! ?[a-z%])", re.I
)
_CHEAPER = re.compile(r"\b(?:cheap\w*|less expensive|save money|downgrade|more affordable)\b", re.IGNORECASE)
_DEARER = re.compile(r"\b(?:upgrade|fancier|nicer|more (?:luxurious|expensive|comfortable))\b", re.IGNORECASE)


@dataclass(frozen=True)
class Action:
    kind: Literal["add", "remove", "swap", "order", "change"]
    text: str
    subject: str
    """What is added, removed, swapped out, changed or done first."""
    other: str = ""
    """What is swapped in, or done second."""


@dataclass(frozen=True)
class Amount:
    """A relative change, such as one more night or two days earlier."""

    by: int
    noun: str
    moves: bool
    """Whether it moves a period rather than stretching it."""


def actions(instruction: str) -> list[Action]:
    """What is to be done. A part that only says what to leave alone gives no action."""
    parts = (_POLITE.sub("", part.strip(" .!;")) for part in _NEXT.split(instruction))
    return [_action(part) for part in parts if part and not re.match(rf"(?:{_KEEP})\b", part, re.IGNORECASE)]


def _action(text: str) -> Action:
    if match := re.fullmatch(rf"(?:{_REMOVE}) (.+)", text, re.IGNORECASE):
        return Action("remove", text, match[1])
    for form in _SWAPS:
        if match := form.fullmatch(text):
            return Action("swap", text, match["old"], match["new"])
    if match := re.fullmatch(rf"(?:{_ADD}) (.+)", text, re.IGNORECASE):
        return Action("add", text, match[1])
    if match := _ORDER.fullmatch(text):
        first, second = (match["one"], match["other"])[:: 1 if match["way"].lower() == "before" else -1]
        return Action("order", text, first, second)
    return Action("change", text, text)


def detail_and_owner(subject: str) -> tuple[str, str]:
    """The two halves of "the breakfast at the hotel" or "the flight's seat"; empty if it has no such form."""
    match = next(filter(None, (form.fullmatch(subject) for form in _DETAILS)), None)
    return (match["detail"], match["owner"]) if match else ("", "")


def in_place_of(text: str, old: str) -> str:
    """The new thing in "order sushi instead of pizza", without the verb or a noun that the old one goes without."""
    match = re.fullmatch(rf"(.+?),? (?:instead of|rather than) (?:the )?{re.escape(old)}", text, re.IGNORECASE)
    if not match:
        return ""
    verb, _, rest = match[1].partition(" ")
    new = rest if rest and asks_in(match[1])[0].verb else match[1]
    return verb if new == match[1] and old.istitle() and " " not in old and rest.islower() else new


def only_points(subject: str) -> bool:
    """Whether the words point at the selection without naming anything."""
    return set(terms(subject)) <= {"step", "select", "one", "both"}


def amounts(text: str) -> list[Amount]:
    sign = -1 if _LESS.search(text) else 1 if _MORE.search(text) else 0
    moves = _SHIFT.search(text) is not None
    return [
        Amount(sign * count_of(match["count"]), match["unit"].lower(), moves)
        for match in _AMOUNT.finditer(text)
        if sign
    ]


def arithmetic(text: str) -> tuple[float, float] | None:
    """The factor and the addend in "double the amount" or "lower the rate by 1"."""
    if scaled := _SCALED.search(text):
        return {"double": 2, "triple": 3, "halve": 0.5}[scaled[1].lower()], 0
    by = _BY.search(text)
    return by and (1, float(by[2]) * (1 if by[1] else -1))


def without_amounts(text: str) -> str:
    """In "two days later", "days" does not name a step."""
    return _AMOUNT.sub(lambda match: "" if unit_in(match["unit"]) else match[0], text) if amounts(text) else text


def price_direction(text: str) -> int:
    return -1 if _CHEAPER.search(text) else 1 if _DEARER.search(text) else 0
