"""Puts what a small model writes for an argument into its form. The model's own count to a day is not trusted."""

import re
from datetime import date, timedelta
from typing import Any

from plancanvas.domain.plans.context import zone_names
from plancanvas.domain.values import wording
from plancanvas.planner import days, weeks
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.staged.fields import Field

_HALF_A_WEEK = timedelta(4)
_PARTS_OF_A_DAY = {"afternoon": "12:00", "evening": "17:00"}
_CONTINENTS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
_FROM_TODAY = re.compile(r"(?i)\b(today|tonight|now|current\w*|this|until|till|through|by|to tomorrow)\b")


def first_value(field: Field, written: Any, goal: Source, today: date) -> Any:
    if field.takes_a_day(goal) and isinstance(written, str):
        return field.moment_on(_day_in(written, goal, today))
    if field.is_day and isinstance(written, str):
        return _day_in(written, goal, today)
    if field.is_clock and len(goal.clocks) == 1 and not re.fullmatch(r"\d\d:\d\d", str(written)):
        return goal.clocks[0]
    if "**/" in field.line and re.fullmatch(r"\*\.\w+", str(written)) and written not in goal.text:
        return f"**/{written}"  # The model copies the first example, which leaves out subfolders.
    return _text_for(field, written, goal) if isinstance(written, str) else written


def next_value(field: Field, old: Any, written: Any, said: Source, today: date) -> Any:
    """A weekday is the one nearest to the `old` day."""
    if field.is_clock and (hour := hour_in(said)):
        return hour
    if not isinstance(written, str):
        return written
    if (known := wording.as_date(old)) and written in (old, known.isoformat()):
        return old
    if field.is_day:
        return _day_in(written, said, today, known and known - _HALF_A_WEEK)
    if field.is_moment:
        named, hour = (written[:10], written[10:]) if wording.as_date(written) else (written, "")
        day = _day_in(named, said, today, known and known - _HALF_A_WEEK)
        hour = hour or (f"T{said.clocks[0]}:00Z" if len(said.clocks) == 1 else "")
        return day + (hour or old[10:]) if hour or known else field.moment_on(day)
    return _text_for(field, written, said)


def hour_in(said: Source) -> str:
    """The one time of day that the words give, or at which the part of the day that they ask for begins."""
    hours = said.clocks or [own for part, own in _PARTS_OF_A_DAY.items() if said.states(part) and not said.refuses]
    return hours[0] if len(hours) == 1 else ""


def _text_for(field: Field, written: str, said: Source) -> str:
    """For a time zone, the model may write its town alone, or a short form that the words lack."""
    if field.is_zone and not (written in zone_names() and said.hints_at(written)):
        spoken = f" {' '.join(words_of(f'{written} {said.text}'))} "
        towns = (name for name in zone_names() if name.startswith(_CONTINENTS))
        return next((name for name in towns if f" {wording.spaced(name.rpartition('/')[2])} " in spoken), written)
    *thing, last = wording.spaced(field.name).split() or [""]
    if thing and last == "name" and f"the {written}" in said.text:  # "The dentist task" is called "dentist".
        return written.removesuffix(f" {thing[-1]}")
    nth = re.findall(r"(?i)\bthe (\d\d?)(st|nd|rd|th)\b", said.text) if field.tells_when else []
    if len(nth) == 1 and not said.has_a_day and re.fullmatch(rf"[A-Z][a-z]+ {nth[0][0]}", written):
        return f"the {''.join(nth[0])}"  # The model adds a month of its own.
    return said.without_own_sums(written)


def _day_in(written: str, goal: Source, today: date, after: date | None = None) -> str:
    """In ISO form. Where the goal names a weekday and the model a date, code works out the day."""
    if days.is_month(written) and (number := re.search(rf"(?i)\b{written[:3]}\w*\.? (\d\d?)(?!\d)", goal.text)):
        written = f"{number[1]} {written[:3]}{written[3:] * goal.states(written[3:])}"  # Its form has the day first.
    day, named = wording.as_date(written), goal.weekdays()
    if day == today and goal.has_word("tomorrow") and not _FROM_TODAY.search(goal.text):
        return (today + timedelta(1)).isoformat()  # The model makes a span of it, from today.
    if day is None or (len(named) == 1 and day.day not in goal.numbers and day >= today):
        words = named[0] if day else written
        day = weeks.in_its_week(words.title(), goal, today) or days.day_of(words, today, after)
        day = day or days.day_of(words.title(), today, after)
    return _in_its_year(day, goal).isoformat() if day else written


def _in_its_year(day: date, goal: Source) -> date:
    """The model moves a past day into the present year, though the words give its own."""
    number, month = rf"0?{day.day}(?:st|nd|rd|th)?", rf"{wording.MONTHS[day.month - 1][:3]}\w*\.?"
    given = re.search(rf"(?i)\b(?:{number}(?: of)? {month}|{month} {number}),? ([12]\d{{3}})\b", goal.text)
    return (given and day.year not in goal.numbers and wording.as_date(f"{given[1]}-{day:%m-%d}")) or day
