"""Finds the dates, times and lengths of time in English text.

A general date parser reads "for two" and "may" as dates, so only unmistakable forms are matched here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from plancanvas.domain.wording import MONTHS

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
    )
}
COUNT = rf"(?:\d{{1,3}}|{'|'.join(NUMBER_WORDS)}|an?|another)"
_PLAIN = re.IGNORECASE | re.ASCII  # Otherwise "İ" would match "i", and then not be found in the tables.
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAYS = (
    r"(?P<day>\d{1,2})(?:st|nd|rd|th)?(?:\s*(?:[-–—]|to|until|till|and)\s*(?:the )?(?P<last>\d{1,2})(?:st|nd|rd|th)?)?"
)
_YEAR = r"(?:,?\s+(?P<year>(?:19|20)\d\d)\b)?"
_FORMS = [
    re.compile(form, _PLAIN)
    for form in (
        r"\b(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\.?\d)",
        r"\b(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})\b",
        # With slashes, only where the order of day and month is beyond doubt.
        r"\b(?P<day>1[3-9]|[23]\d)/(?P<month>\d\d?)/(?P<year>\d{4})\b",
        r"\b(?P<month>\d\d?)/(?P<day>1[3-9]|[23]\d)/(?P<year>\d{4})\b",
        rf"\b{_DAYS}\.?\s+(?:of\s+)?{_MONTH}{_YEAR}",
        rf"\b{_MONTH}\s+(?:the )?{_DAYS}\b(?!:|\s*[ap]m\b){_YEAR}",
    )
]
_RELATIVE = re.compile(
    r"\b(?:(?P<near>today|tonight|(?:the )?day after tomorrow|tomorrow|yesterday)"
    rf"|(?:(?:next|this) )?(?P<weekday>{'|'.join(_WEEKDAYS)})"
    r"|(?:next|this) (?P<weekend>weekend))\b",
    _PLAIN,
)
_TODAY_IS = re.compile(
    rf"\b(?:today(?:['’]s date)?|the (?:current )?date today|the current date) is,? (?:(?:{'|'.join(_WEEKDAYS)}),? )?$",
    _PLAIN,
)
_YEAR_IS = re.compile(r"\b(?:this|the|current) year (?:is )?((?:19|20)\d\d)\b", _PLAIN)
OTHER_FORMS = tuple(mark.join(order) for mark in "/-." for order in (("%m", "%d", "%Y"), ("%d", "%m", "%Y")))
_TIME = re.compile(
    r"(?<![\d:+-])(\d{1,2})(?::(\d\d))?\s*([ap])\.?m\b|(?<![\d:+-])(\d{1,2}):(\d\d)\b|\b(noon|midnight)\b", _PLAIN
)
_LENGTH = re.compile(rf"\b({COUNT})[ -](day|night|week)s?\b|\b(weekend|fortnight)\b", _PLAIN)


@dataclass(frozen=True)
class Day:
    value: date
    exact: bool
    """Whether the text gave day, month and year."""
    span: tuple[int, int]


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else NUMBER_WORDS.get(word.lower(), 1)


def later(day: date, days: int) -> date:
    """Stops at the ends of the calendar."""
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


def find_days(text: str, today: date, earliest: date) -> tuple[list[Day], list[tuple[int, int]], date]:
    """The days in order of mention, every span that reads as a date, real or not, and today as the text has it.

    A date without a year is the first such day from `earliest` on.
    """
    matches: list[re.Match[str]] = []
    for form in _FORMS:
        matches += [
            m for m in form.finditer(text) if not any(m.start() < o.end() and o.start() < m.end() for o in matches)
        ]
    matches.sort(key=lambda match: match.start())
    told: list[tuple[int, int]] = []
    if year := _YEAR_IS.search(text):
        earliest, told = date(int(year[1]), 1, 1), [year.span()]
    for match in list(matches):  # "Today is 4 April" says when it is, not when anything is wanted.
        if (lead := _TODAY_IS.search(text, max(0, match.start() - 50), match.start())) and match["year"]:
            today = earliest = next((day.value for day in _read(match, today, None)), today)
            told.append((lead.start(), match.end()))
            matches.remove(match)
    days: list[Day] = []
    for position, match in enumerate(matches):
        dated = next((other for other in matches[position + 1 :] if other["year"]), None)
        later_year = int(dated["year"]) - (_month(match) > _month(dated)) if dated else None
        days += _read(match, days[-1].value if days else earliest, later_year)
    relative = [one for one in _RELATIVE.finditer(text) if not any(start <= one.start() < end for start, end in told)]
    for match in relative:
        # Beside a date, a weekday only repeats it.
        if match["near"] or not matches:
            days.append(
                Day(_relative(match, days[-1].value if days and match["weekday"] else today), False, match.span())
            )
    return days, [match.span() for match in matches + relative] + told, today


def _month(match: re.Match[str]) -> int:
    name = match["month"]
    return int(name) if name.isdigit() else MONTHS.index(name[:3].title()) + 1


def _read(match: re.Match[str], start: date, later_year: int | None) -> Iterator[Day]:
    month = _month(match)
    for number in map(int, filter(None, (match["day"], match.groupdict().get("last")))):
        year = int(match["year"] or later_year or start.year + ((month, number) < (start.month, start.day)))
        try:
            yield Day(date(year, month, number), bool(match["year"] or later_year), match.span())
        except ValueError:
            continue


def _relative(match: re.Match[str], start: date) -> date:
    if near := (match["near"] or "").lower():
        return later(start, 2 if "after" in near else {"tomorrow": 1, "yesterday": -1}.get(near, 0))
    weekday = _WEEKDAYS.index((match["weekday"] or "friday").lower())
    return later(start, (weekday - start.weekday() - 1) % 7 + 1)


def find_times(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each time of day as HH:MM, with its span."""
    for match in _TIME.finditer(text):
        if match[6]:
            hour, minute = 12 * (match[6].lower() == "noon"), 0
        elif match[3]:
            hour, minute = int(match[1]) % 12 + 12 * (match[3].lower() == "p"), int(match[2] or 0)
        else:
            hour, minute = int(match[4]), int(match[5])
        if hour < 24 and minute < 60:
            yield f"{hour:02}:{minute:02}", match.span()


def find_nights(text: str) -> int | None:
    """How many nights the first length of time covers. Three days cover two."""
    match = _LENGTH.search(text)
    if match is None:
        return None
    if match[3]:
        return 2 if match[3].lower() == "weekend" else 14
    number = count_of(match[1])
    return {"day": number - 1, "night": number, "week": 7 * number}[match[2].lower()]
