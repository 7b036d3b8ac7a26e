"""Reads the parts of the year in which an offer is to be had or is closed, into the syntax of opening hours."""

import functools
import re
from calendar import monthrange
from datetime import date

from plancanvas.catalog import offer_cells as cells
from plancanvas.catalog.offer_cells import BadCell
from plancanvas.catalog.offer_hours import month_first, opening_hours, short_months
from plancanvas.domain.trips.hours import is_readable, names_days
from plancanvas.domain.trips.offers import says_no, says_yes
from plancanvas.domain.values.wording import MONTHS

_NO_END = re.compile(
    r"(?i)never|kein(er| ruhetag)?|ongoing|(until )?further notice|open([ -]ended| daily)?|any|ganzjährig"
    r"|(open )?(all( the)?( year)?([ -]round)?|year[ -]round)"
)
_ONE_DATE = re.compile(r"\d{4}-\d\d-\d\d( 00:00:00)?|\d\d?[./-]\d\d?[./-]\d{2,4}")
_UP_TO = re.compile(r"\s+(?:-|to|until|bis)\s+|\s*[–—]\s*|(?<=[./]\d{4})-|(?<=\.)-")
_MONTH = "[A-Z][a-z]{2}"


@functools.lru_cache(maxsize=2000)
def season(cell: str, day_first: bool | None) -> str:
    """Such as "15 Nov - 26 Dec" or "April to October"; empty for all the year."""
    if _NO_END.fullmatch(cell):
        return ""
    text = "-".join(_in_words(own, day_first) for own in _UP_TO.split(cell))
    text = re.sub(r"(?i)\bmid[ -]", "15 ", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", re.sub(r"\s*-\s*", "-", text)))
    text = short_months(text)
    if (years := re.fullmatch(rf"{_MONTH} (2[4-9])-{_MONTH} (\d\d)", text)) and int(years[2]) == int(years[1]) + 1:
        raise BadCell("could name days or years. Write it like 26 Nov - 27 Mar, or with whole years.")
    text = re.sub(rf"^(\d\d?)-(\d\d?)( {_MONTH}(?: \d{{4}})?)$", r"\1\3-\2\3", text)
    if months := re.fullmatch(rf"({_MONTH} \d{{4}})-({_MONTH} \d{{4}})", text):
        text = f"1 {months[1]}-{_in_words(valid_day(months[2], None, is_the_last=True), None)}"
    text = month_first(text)
    text = re.sub(rf"({_MONTH}(?: \d\d?(?:-\d\d?)?|-{_MONTH})?),? (\d{{4}})(?! [A-Z])", r"\2 \1", text)
    if not is_readable(text) or ":" in text:
        raise BadCell("is not a part of the year, like Apr-Oct or 15 Nov - 26 Dec.")
    return text


def _in_words(text: str, day_first: bool | None) -> str:
    """A date in digits, with its month's name. Anything else stays."""
    if (dotted := re.fullmatch(r"(\d\d?)\.(0?[1-9]|1[0-2])\.", text)) is not None:
        return f"{dotted[1]} {MONTHS[int(dotted[2]) - 1]}"
    if not _ONE_DATE.fullmatch(text):
        return text
    day = date.fromisoformat(cells.day(text, day_first))
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def as_season(cell: str, day_first: bool | None = True) -> str:
    """Empty if it is none."""
    try:
        return season(cell, day_first) or cell
    except BadCell:
        return ""


def valid_day(cell: str, day_first: bool | None, is_the_last: bool = False) -> str:
    """A date; or, without a year, that day or month of any."""
    if _NO_END.fullmatch(cell):
        return ""
    if re.fullmatch(r"[A-Za-z]+\.? \d{4}", cell):
        first = date.fromisoformat(cells.day(f"1 {cell}", None))
        return first.replace(day=monthrange(first.year, first.month)[1] if is_the_last else 1).isoformat()
    if not re.search(r"\d{4}|\d\D+\d+\D+\d", cell) and names_days(own := as_season(cell)):
        return own
    return cells.day(cell, day_first)


def closed_days(cell: str, day_first: bool | None) -> str:
    """A list of weekdays, dates and parts of the year. What cannot be read of it stays as it is."""
    if says_yes(cell):
        return "Mo-Su"
    if says_no(cell) or _NO_END.fullmatch(cell):
        return ""
    if re.search(r"(?i)\(|\b(except|not|but|unless)\b", cell):  # Its list may be of days that are open.
        return cell.replace(";", ",")
    parts = re.split(r"\s*(?:[;&+\n]|,(?! ?\d{4}\b(?![-/.]))|(?<!\d)/|\band\b)\s*", cell)
    parts = [own for part in parts if (own := re.sub(r"(?i)^(closed )?(on )?", "", part))]
    for at in reversed(range(len(parts) - 1)):  # As in "24, 25 and 31 Dec".
        if parts[at].isdigit() and (later := re.fullmatch(r"\d\d?( [A-Za-z]{3}.*)", parts[at + 1])):
            parts[at] += later[1]

    def read(part: str) -> str:
        week = "" if "open" in part.lower() else opening_hours(part)
        return next(filter(names_days, [as_season(part, day_first), week]), part)

    return "; ".join(map(read, parts))
