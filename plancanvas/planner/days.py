"""The few forms in which a model copies a day, an hour or a length of time, and the calendar arithmetic on them."""

import calendar
import re
from datetime import date, timedelta
from typing import Any, NamedTuple

from plancanvas.domain.values import wording

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_MONTH, _WEEKDAY = "|".join(wording.MONTHS), "|".join(WEEKDAYS)
_ORDINALS = ("1st", "2nd", "3rd", "4th", "last")
_DATE = rf"([0-9]{{1,2}} )?({_MONTH})( 20[0-9]{{2}})?"
_NTH = rf"({'|'.join(_ORDINALS)}) ({_WEEKDAY}) of ({_MONTH})"
_AHEAD = r"in ([0-9]{1,3}) (day|week)s?"
_LENGTH = r"([0-9]{1,3}) (night|day|week)s?"
NAMED_LENGTHS = {"long weekend": 3, "weekend": 2}
UNITS = ("night", "day", "week")
NAMED_DAYS = {"today": 0, "tomorrow": 1, "day after tomorrow": 2}
_DAY = rf"{_DATE}|{_NTH}|{_AHEAD}|{_WEEKDAY}|{'|'.join(NAMED_DAYS)}"

DAY: dict[str, Any] = {"type": "string", "x-steer": f"^({_DAY})$"}
LENGTH: dict[str, Any] = {"type": "string", "x-steer": f"^({_LENGTH}|{'|'.join(NAMED_LENGTHS)})$"}

_NUMBERS = r"(\d\d?)(?:st|nd|rd|th)?(?: ?(?:[-–]|to|until|till) ?(?:the )?(\d\d?)(?:st|nd|rd|th)?)?"
_NAME = rf"({'|'.join([*calendar.month_name[1:], *wording.MONTHS, 'Sept'])})"
_SPAN = re.compile(rf"(?i)(?<![\w.:/]){_NUMBERS}\.? ?(?:of )?{_NAME}\b|\b{_NAME}\.? (?:the )?{_NUMBERS}(?![\w:]|\.\d)")
DATED = re.compile(
    rf"(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? )?(?:the )?(?:(?P<day>\d\d?)(?:st|nd|rd|th|\.)? (?:of )?"
    rf"(?P<month>{_MONTH})|(?P<first_month>{_MONTH})[a-z]*\.? (?:the )?(?P<later_day>\d\d?)(?!\d))"
)
"""One day with its weekday. A month's first letters do, as in "3. Februar", where `spans_in` wants its English name."""
AT_AN_HOUR = re.compile(
    r"(?i) ?\bat (?P<hour>\d\d?)(?:(?P<mark>[.:])(?P<minute>\d\d))?(?P<half> ?[ap]\.?m\b)?(?![\w:]|\.\d)"
)
_WEEKEND = re.compile(r"(?i)\b(wochenende|week-end|fi[nm] de semana|fine settimana)\b")
_LONG_WEEKEND = re.compile(r"(?i)\b((lang|verlängert)e[ns]? weekend|weekend (largo|lungo|longo|prolong\w+))\b")

HOLIDAY = re.compile(
    r"(?i)\b(?:on|at|over|last) ((?:new year|valentine)['’]?s?(?: eve| day)?|(?:christmas|xmas)(?: eve| day)?"
    r"|easter|halloween|thanksgiving|boxing day)\b"
)


class Span(NamedTuple):
    """Days of one month, which may be a single one."""

    month: int
    first: int
    last: int


def spans_in(text: str) -> list[Span]:
    """Those that an English text spells out, as "3 to 5 March" and "Mar 3rd" do."""
    found = (((own[3] or own[4])[:3].title(), own[1] or own[5], own[2] or own[6]) for own in _SPAN.finditer(text))
    spans = (Span(wording.MONTHS.index(month) + 1, int(one), int(other or one)) for month, one, other in found)
    return [span for span in spans if 0 < span.first <= span.last < 32]


def bare_hours_in(text: str) -> list[re.Match[str]]:
    """Those like "at 8" and "at 8.30", which do not say in which half of the day."""
    return [own for own in AT_AN_HOUR.finditer(text) if not own["half"]]


def with_english_weekends(text: str) -> str:
    """The one length of a trip that has no number to bear it out in another language."""
    return _LONG_WEEKEND.sub("long weekend", _WEEKEND.sub("weekend", text))


def day_of(written: str, today: date, after: date | None = None) -> date | None:
    """The first such day after today, or from `after` on. A month alone gives its first Friday."""
    start = after or today
    if written in NAMED_DAYS:
        return today + timedelta(NAMED_DAYS[written])
    if written in WEEKDAYS:
        return start + timedelta((WEEKDAYS.index(written) - start.weekday() - 1) % 7 + 1)
    if ahead := re.fullmatch(_AHEAD, written):
        return start + timedelta(int(ahead[1]) * (7 if ahead[2] == "week" else 1))
    years = range(start.year, start.year + 5)
    if nth := re.fullmatch(_NTH, written):
        found = [_nth(year, nth[3], nth[2], nth[1]) for year in years]
    elif named := re.fullmatch(_DATE, written):
        month = wording.MONTHS.index(named[2]) + 1
        found = [
            wording.as_date(f"{year}-{month:02}-{int(named[1]):02}") if named[1] else _nth(year, named[2], "Friday")
            for year in ([int(named[3])] if named[3] else years)
        ]
        if named[3]:
            return found[0]
    else:
        return wording.as_date(written)
    return next((day for day in found if day and day >= start), None)


def _nth(year: int, month: str, weekday: str, ordinal: str = "1st") -> date | None:
    number = wording.MONTHS.index(month) + 1
    weeks = calendar.Calendar().monthdayscalendar(year, number)
    days = [day for week in weeks if (day := week[WEEKDAYS.index(weekday)])]
    return date(year, number, days[-1 if ordinal == "last" else _ORDINALS.index(ordinal)])


def is_month(written: str) -> bool:
    return bool((named := re.fullmatch(_DATE, written)) and not named[1])


def nights_of(written: str, *, last: bool = True) -> int | None:
    """Three days cover two nights, unless another stop begins on the fourth."""
    if not (length := re.fullmatch(_LENGTH, written)):
        return NAMED_LENGTHS.get(written)
    count = int(length[1])
    return {"night": count, "day": max(0, count - last), "week": 7 * count}[length[2]]
