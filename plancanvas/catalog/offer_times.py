"""Reads when an offer is to be had, where a sheet spreads that over several columns."""

import re
from collections.abc import Callable, Collection
from typing import Any

from plancanvas.catalog import offer_cells as cells
from plancanvas.catalog.offer_cells import BadCell
from plancanvas.catalog.offer_columns import WEEKDAYS
from plancanvas.catalog.offer_days import as_season, valid_day
from plancanvas.catalog.offer_hours import opening_hours
from plancanvas.domain.trips.hours import is_readable
from plancanvas.domain.trips.offers import says_no, says_yes
from plancanvas.domain.values import wording
from plancanvas.domain.values.dates import day_comes_first

VALID = ("valid_from", "valid_to")

_LEAST_WEEKDAYS = 5
_SITTINGS = ("lunch", "dinner")
_HOURS = re.compile(r"(\d\d:\d\d-\d\d:\d\d,?)+")
_TICKS = {"✓", "✔", "✅", "•", "●", "open"}
_CROSSES = {"✗", "✘", "❌", "closed", "off", "never", "geschlossen"}


def rematched(places: dict[str, int], column: Callable[[str], list[str]], fixed: Collection[int]) -> dict[str, int]:
    """By what the cells hold, as under "From" may stand a town or a date. The user chose those at `fixed`."""
    free, renamed = {name for name, at in places.items() if at not in fixed}, dict[str, str]()
    ends = [*column("from"), *column("to")]
    if free >= {"from", "to"} and places.keys().isdisjoint(VALID) and ends and all(map(_is_a_day, ends)):
        renamed |= {"from": "valid_from", "to": "valid_to"}
    is_dated = "period" in places or {*places, *renamed.values()} >= {*VALID}
    if "season" in free and is_dated and not all(map(as_season, column("season"))):
        renamed["season"] = ""  # Such as "High".
    renamed["period"] = "" if "season" in places.keys() - renamed.keys() else "season"
    hours = column("opening_hours")
    if "opening_hours" in free and "closes" in places and "opens" not in places and all(map(_is_a_time, hours)):
        renamed["opening_hours"] = "opens"
    for meal in free & {*_SITTINGS}:  # They may as well be ticks or prices.
        if not all(_HOURS.search(opening_hours(own)) for own in column(meal) if not _is_off(own)):
            renamed[meal] = ""
    if len(places.keys() & WEEKDAYS) < _LEAST_WEEKDAYS:
        renamed |= dict.fromkeys(free & WEEKDAYS.keys(), "")
    return {own: at for name, at in places.items() if (own := renamed.get(name, name))}


def _is_off(cell: str) -> bool:
    return cells.is_empty(cell) or says_no(cell) or cell.lower() in _CROSSES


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


def joined(values: dict[str, Any]) -> dict[str, Any]:
    """With `opening_hours`, `days`, `season` and `closed_on` in place of the columns that give them in parts."""
    values = dict(values)
    opens, closes = values.pop("opens", ""), values.pop("closes", "")
    if opens or closes:
        values.setdefault("opening_hours", opening_hours(f"{opens or '00:00'}-{closes or '24:00'}"))
    if sittings := [own for name in _SITTINGS if not _is_off(own := values.pop(name, ""))]:
        values.setdefault("opening_hours", ", ".join(map(opening_hours, sittings)))
    if closed := [own for name in ("closed_on", "annual_closure") if (own := values.pop(name, ""))]:
        values["closed_on"] = "; ".join(closed)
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
        elif not _is_off(cell):
            if not _HOURS.fullmatch((own := opening_hours(cell)).replace(", ", ",")):
                raise BadCell(
                    f"Its {name.title()} “{wording.clip(cell, 40)}” is no tick, and no hours like 10:00-18:00."
                )
            hours[name[:2].title()] = own
    if not any(hours.values()):
        return {"days": ",".join(hours)} if hours else {"closed_on": "Mo-Su"}
    return {"opening_hours": "; ".join(f"{day} {own or usual_hours}".strip() for day, own in hours.items())}
