"""Finds the days of a trip that some words name, and makes limits of the hours that are to stay free."""

import re
from datetime import date

from plancanvas.domain.trips.hours import DAY, clock
from plancanvas.domain.trips.offers import Kind
from plancanvas.domain.trips.terms import PARTS_OF_A_DAY, Taste
from plancanvas.domain.values import wording
from plancanvas.domain.values.wording import fold
from plancanvas.planner.days import WEEKDAYS
from plancanvas.planner.guard.tracing import Source

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_MONTH = "|".join(wording.MONTHS).lower()
_COUNTED = re.compile(
    rf"\bday (\d\d?)\b|\b({'|'.join(ORDINALS)}|last|final|\d\d?(?:st|nd|rd|th)) (day|morning|afternoon|evening|night)\b"
)
_DATE = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)\b|(?<![:\d])(\d\d?)(?=(?:(?: and | ?[-–&] ?|, )\d\d?)? (?:{_MONTH}))")
_UNTIL = re.compile(r"(?:day|mon|tue|wed|thu|fri|sat|st|nd|rd|th) ?(?:-|–|to|until|till|through) ?(?:the )?\w")


def days_named(words: Source, dates: list[date]) -> list[date]:
    """By their weekdays, their dates or their places in the trip. The last evening is the one before going home."""
    text, found = fold(words.text), list[date]()
    for number, place, part in _COUNTED.findall(text):
        if place in ("last", "final"):
            found += dates[:-1][-1:] if part in ("evening", "night") else dates[-1:]
        else:
            at = ORDINALS.index(place) if place in ORDINALS else int(number or place[:-2]) - 1
            found += dates[at : at + 1]
    numbers = {int(own or other) for own, other in _DATE.findall(_COUNTED.sub("", text))}
    dated = [day for day in dates if day.day in numbers]
    found += dated or [day for day in dates if WEEKDAYS[day.weekday()] in words.weekdays()]
    if len(found) == 2 and _UNTIL.search(text):
        return [day for day in dates if min(found) <= day <= max(found)]
    return sorted(set(found))


def names_any_day(words: Source) -> bool:
    """Of the trip or not."""
    return bool(words.weekdays() or _COUNTED.search(fold(words.text)) or _DATE.search(fold(words.text)))


def tells_hour(words: Source, hour: str) -> bool:
    """The 10th is not 10:00."""
    return Source(_DATE.sub("", fold(words.text))).states(hour)


def part_in(words: Source) -> str:
    at_night = re.search(r"(?i)\bnight\b", words.text)
    return next((part for part in PARTS_OF_A_DAY if words.has_word(part)), "evening" * bool(at_night))


def kept_free(on: list[date | None], part: str = "", between: tuple[int, int] | None = None) -> list[Taste]:
    """A free day or afternoon still has its meals. No day stands for every day."""
    kinds: list[Kind] = ["activity", "meal"] if between or part == "evening" else ["activity"]
    if between is None:
        said, between = f"a free {part or 'day'}", PARTS_OF_A_DAY.get(part, (0, DAY))
    elif between == (0, DAY):
        said = "nothing at all"
    elif between[0] > 0 and between[1] < DAY:
        said = f"nothing from {clock(between[0])} to {clock(between[1])}"
    else:
        said = f"nothing after {clock(between[0])}" if between[0] else f"nothing before {clock(between[1])}"
    return [Taste(said=said, stance="avoid", kind=kind, day=day, between=between) for day in on for kind in kinds]
