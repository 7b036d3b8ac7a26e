"""When an offer is open, by its hours in OpenStreetMap's syntax. Times are minutes after a day's local midnight."""

import functools
import re
from datetime import date, datetime, time, timedelta

from opening_hours import OpeningHours, State, validate

from plancanvas.domain.trips.offers import Offer, words_in
from plancanvas.domain.trips.towns import Position, town_named
from plancanvas.domain.values import wording

DAY = 24 * 60

Span = tuple[int, int]

_FOOD = {"food", "tapas", "dinner", "supper", "cooking", "culinary"}
_IN_A_LIST = re.compile(r"(?<=Mo|Tu|We|Th|Fr|Sa|Su), +(?=Mo|Tu|We|Th|Fr|Sa|Su)|(?<=:\d\d), +(?=\d\d?:)")
"""A comma and a space would begin another rule, so that "Tu, Th 12:00-17:00" were open all Tuesday."""
_DEPENDS_ON_PLACE = re.compile(r"PH|SH|sun(rise|set)|dawn|dusk")
_ONLY_DAYS = re.compile(rf"(Mo|Tu|We|Th|Fr|Sa|Su|{'|'.join(wording.MONTHS)}|[\d ,-])+")
_RULES = ("days", "season")
"""These columns are in the syntax of opening hours too, and so is each part of `closed_on`."""
_WHEN = {*_RULES, "valid_from", "valid_to", "closed_on"}


@functools.lru_cache(maxsize=20_000)
def is_readable(hours: str) -> bool:
    return validate(hours)


@functools.lru_cache(maxsize=2000)
def names_days(rule: str) -> bool:
    """Whether it is weekdays, dates or months, and no more."""
    return bool(_ONLY_DAYS.fullmatch(rule)) and is_readable(rule)


def _closings(offer: Offer) -> list[str]:
    return [own for own in str(offer.others.get("closed_on", "")).split("; ") if own]


def unread_closings(offer: Offer) -> str:
    return wording.clip(", ".join(own for own in _closings(offer) if not names_days(own)), 60)


def _rules_out(offer: Offer, column: str, day: date) -> bool:
    rule = str(offer.others.get(column, ""))
    return bool(rule) and is_readable(rule) and not _spans(rule, None, day)


def why_not(offer: Offer, first: date, nights: int = 1) -> str:
    """Why it is not to be had then, if so. A stay's weekdays are for arriving; the rest holds for each night."""
    if _WHEN.isdisjoint(offer.others):
        return ""
    since, until = (wording.as_date(offer.others.get(column)) for column in ("valid_from", "valid_to"))
    for day in (first + timedelta(at) for at in range(max(nights, 1))):
        if _rules_out(offer, "season", day) or (day == first and _rules_out(offer, "days", day)):
            rules = ", ".join(str(offer.others[own]) for own in _RULES if own in offer.others)
            return f"It is not to be had on {wording.day_label(day)}, only: {rules}."
        if not (since or day) <= day <= (until or day):
            span = (
                f"{word} {wording.day_label(own)} {own.year}"
                for word, own in (("from", since), ("until", until))
                if own
            )
            return f"It is not to be had on {wording.day_label(day)}, only {' '.join(span)}."
        if any(names_days(own) and _spans(own, None, day) for own in _closings(offer)):
            return f"It is closed on {wording.day_label(day)}."
    return ""


def open_spans(offer: Offer, day: date) -> tuple[Span, ...] | None:
    """Those that begin on the day, into the next where they run on. None if its hours are not known."""
    if why_not(offer, day):
        return ()
    if not offer.opening_hours or not is_readable(offer.opening_hours):
        return None
    position = None
    if _DEPENDS_ON_PLACE.search(offer.opening_hours):
        position = offer.position or getattr(town_named(offer.city), "position", None)
    return _spans(offer.opening_hours, position and (round(position[0], 2), round(position[1], 2)), day)


@functools.lru_cache(maxsize=50_000)
def _spans(hours: str, position: Position | None, day: date) -> tuple[Span, ...]:
    midnight, hours = datetime.combine(day, time()), _IN_A_LIST.sub(",", hours)

    def minute(moment: datetime | None) -> int:
        return (moment.replace(tzinfo=None) - midnight) // timedelta(minutes=1) if moment else 2 * DAY

    spans: list[Span] = []
    for start, end, state, _ in OpeningHours(hours, coords=position).intervals(midnight, midnight + timedelta(2)):
        if state != State.CLOSED and spans and spans[-1][1] == minute(start):
            spans[-1] = spans[-1][0], minute(end)
        elif state != State.CLOSED and minute(start) < DAY:
            spans.append((minute(start), minute(end)))
    return tuple(spans)


def is_open(offer: Offer, day: date, start: int, end: int) -> bool:
    spans = open_spans(offer, day)
    return spans is None or any(first <= start and end <= last for first, last in spans)


def sitting_of(offer: Offer, start: int, end: int) -> str:
    """The meal that it is; or that an outing across midday, or one about food across the evening, has in it."""
    if offer.kind == "meal":
        return "breakfast" if start < 11 * 60 else "lunch" if start < 16.5 * 60 else "dinner"
    if start <= 11.5 * 60 and end >= 14.5 * 60:
        return "lunch"
    feeds = start <= 20 * 60 and end >= 21 * 60 and not _FOOD.isdisjoint(words_in(f"{offer.category} {offer.name}"))
    return "dinner" * feeds


def clock(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"


def in_words(spans: tuple[Span, ...]) -> str:
    """Such as "open 10:00–18:00". The small hours belong to the evening before."""
    own = [(first, last) for first, last in spans if first > 0 or last > 6 * 60]
    if own and own[0][0] == 0 and own[0][1] >= DAY:
        return "open all day"
    return (
        "open " + " and ".join(f"{clock(first)}–{'midnight' if last == DAY else clock(last)}" for first, last in own)
        if own
        else "closed"
    )
