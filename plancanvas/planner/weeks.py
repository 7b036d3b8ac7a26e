"""Puts a weekday into the week that the words name. The model copies the weekday alone."""

import re
from datetime import date, timedelta

from plancanvas.planner.days import WEEKDAYS
from plancanvas.planner.guard.tracing import Source, words_of

_WEEK = re.compile(
    r"\b((?P<second>week after next|ubernachste[rn]? woche)|next week|nachste[rn]? woche|semaine prochaine"
    r"|proxima semana|semana que v\w+|prossima settimana|settimana prossima)\b"
)
_RANGE, _WORKING_DAYS = 3, 5


def names_a_week(said: Source) -> bool:
    return bool(_WEEK.search(" ".join(words_of(said.text))))


def in_its_week(weekday: str, said: Source, today: date, *, anywhere: bool = False) -> date | None:
    """The week stands beside the weekday, or beside a range from it. Or else `anywhere` before a working day."""
    text = " ".join(words_of(said.text))
    if weekday not in WEEKDAYS or not (week := _WEEK.search(text)):
        return None
    before, after, at = text[: week.start()].split(), text[week.end() :].split(), WEEKDAYS.index(weekday)
    if earlier := _weekdays(before):
        in_range = weekday in _weekdays(before[-_RANGE:]) and at <= WEEKDAYS.index(earlier[-1])
        is_meant = in_range and earlier.count(weekday) == 1 and bool(_weekdays(before[-2:])) and "this" not in before
    else:
        is_meant = weekday in _weekdays(after if anywhere and at < _WORKING_DAYS else after[:2]) and "this" not in after
    return today + timedelta(at - today.weekday() + (14 if week["second"] else 7)) if is_meant else None


def _weekdays(words: list[str]) -> list[str]:
    return [weekday for word in words for weekday in Source(word).weekdays()]
