"""Reads when an offer is to be had, where a sheet spreads that over several columns."""

import re
from collections.abc import Callable, Collection
from typing import Any

from plancanvas.catalog import offer_cells as cells
from plancanvas.catalog.offer_cells import BadCell
from plancanvas.catalog.offer_columns import WEEKDAYS
from plancanvas.domain.trips.hours import is_readable, names_days
from plancanvas.domain.trips.offers import says_no, says_yes
from plancanvas.domain.values import wording
from plancanvas.domain.values.dates import day_comes_first

VALID = ("valid_from", "valid_to")

_LEAST_WEEKDAYS = 5
_TICKS = {"✓", "✔", "✅", "•", "●", "open"}
_CROSSES = {"✗", "✘", "❌", "closed", "off", "never", "geschlossen"}
_NO_END = re.compile(
    r"(?i)never|ongoing|(until )?further notice|open([ -]ended)?|(open )?(all year|year.round)|open daily"
)
_ONE_DATE = re.compile(r"\d{4}-\d\d-\d\d( 00:00:00)?|\d\d?[./-]\d\d?[./-]\d{2,4}|\D*\d\d?\D+\d{4}")
_UP_TO = re.compile(r"\s+(?:-|to|until|bis)\s+|\s*[–—]\s*|(?<=[./]\d{4})-")


def rematched(places: dict[str, int], column: Callable[[str], list[str]], fixed: Collection[int]) -> dict[str, int]:
    """By what the cells hold, as under "From" may stand a town or a date. The user chose those at `fixed`."""
    free, renamed = {name for name, at in places.items() if at not in fixed}, dict[str, str]()
    ends = [*column("from"), *column("to")]
    if free >= {"from", "to"} and places.keys().isdisjoint(VALID) and ends and all(map(_is_a_day, ends)):
        renamed |= {"from": "valid_from", "to": "valid_to"}
    if "season" in free and {*places, *renamed.values()} >= {*VALID} and not all(map(_as_season, column("season"))):
        renamed["season"] = ""  # Such as "High".
    hours = column("opening_hours")
    if "opening_hours" in free and "closes" in places and "opens" not in places and all(map(_is_a_time, hours)):
        renamed["opening_hours"] = "opens"
    if len(places.keys() & WEEKDAYS) < _LEAST_WEEKDAYS:
        renamed |= dict.fromkeys(free & WEEKDAYS.keys(), "")
    return {own: at for name, at in places.items() if (own := renamed.get(name, name))}


def _is_a_day(cell: str) -> bool:
    if cells.is_empty(cell):
        return True
    try:
        return bool(re.search(r"\d", cell) and valid_day(cell, day_comes_first([cell]) is not False))
    except BadCell:
        return False


def _is_a_time(cell: str) -> bool:
    try:
        return cells.is_empty(cell) or bool(cells.clocks(cell))
    except BadCell:
        return False


def _as_season(cell: str) -> str:
    try:
        return cells.season(cell) or cell
    except BadCell:
        return ""


def valid_day(cell: str, day_first: bool | None) -> str:
    """A date; or, without a year, that day or month of any."""
    if _NO_END.fullmatch(cell):
        return ""
    if not re.search(r"\d{4}|\d\D+\d+\D+\d", cell) and names_days(own := _as_season(cell)):
        return own
    return cells.day(cell, day_first)


def closed_days(cell: str, day_first: bool | None) -> str:
    """A list of weekdays, dates and parts of the year. What cannot be read of it stays as it is."""

    def dated(text: str) -> str:
        try:
            day = wording.as_date(cells.day(text, day_first)) if _ONE_DATE.fullmatch(text) else None
        except BadCell:
            day = None
        return f"{day.year} {wording.MONTHS[day.month - 1]} {day.day:02}" if day else "?"

    def one(part: str) -> str:
        week = {"weekends": "Sa-Su", "weekdays": "Mo-Fr"}.get(part.lower()) or cells.opening_hours(part)
        return next(filter(names_days, ["-".join(map(dated, _UP_TO.split(part))), _as_season(part), week]), part)

    if says_yes(cell):
        return "Mo-Su"
    if says_no(cell) or _NO_END.fullmatch(cell):
        return ""
    parts = re.split(r"\s*(?:[;&+\n]|,(?! ?\d{4}\b(?![-/.]))|(?<!\d)/|\band\b)\s*", cell)
    return "; ".join(one(own) for part in parts if (own := re.sub(r"(?i)^(closed )?(on )?", "", part)))


def joined(values: dict[str, Any]) -> dict[str, Any]:
    """With `opening_hours`, `days` and `season` in place of the columns that give them in parts."""
    values = dict(values)
    opens, closes = values.pop("opens", ""), values.pop("closes", "")
    if opens or closes:
        values.setdefault("opening_hours", cells.opening_hours(f"{opens or '00:00'}-{closes or '24:00'}"))
    if week := {name: values.pop(name) for name in WEEKDAYS if name in values}:
        values |= _week(week, values.get("opening_hours", ""))
    first, last = (values.get(name) or "" for name in VALID)
    if any(own and not wording.as_date(own) for own in (first, last)):
        if not is_readable(season := f"{first}-{last}") or values.get("season"):
            raise BadCell("Its first and last day need a year.")
        return {key: own for key, own in values.items() if key not in VALID} | {"season": season}
    if first and last and last < first:
        raise BadCell(f"It is valid from {first}, which is after {last}.")
    return values


def _week(week: dict[str, str], usual_hours: str) -> dict[str, str]:
    """Of a column for each weekday, with a tick or that day's hours."""
    hours: dict[str, str] = {}
    for name, cell in week.items():
        if says_yes(cell) or cell.lower() in _TICKS:
            hours[name[:2].title()] = ""
        elif not says_no(cell) and cell.lower() not in _CROSSES:
            if not re.fullmatch(r"(\d\d:\d\d-\d\d:\d\d[, ]*)+", own := cells.opening_hours(cell)):
                raise BadCell(
                    f"Its {name.title()} “{wording.clip(cell, 40)}” is no tick, and no hours like 10:00-18:00."
                )
            hours[name[:2].title()] = own
    if not any(hours.values()):
        return {"days": ",".join(hours)} if hours else {"closed_on": "Mo-Su"}
    return {"opening_hours": "; ".join(f"{day} {own or usual_hours}".strip() for day, own in hours.items())}
