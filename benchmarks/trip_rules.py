"""Judges a plan file against a sheet. It shares no code with the product, and so imports nothing from it."""

import csv
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import combinations, dropwhile, pairwise
from pathlib import Path
from typing import Any

_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_DAY_RANGE = rf"(?:{'|'.join(_DAYS)}|PH)(?:-(?:{'|'.join(_DAYS)}))?"
_RULE = re.compile(rf"((?:{_DAY_RANGE},? ?)*) *((?:\d\d?:\d\d ?- ?\d\d?:\d\d,? ?)+|off|closed)(?: open)?")


@dataclass(frozen=True)
class OfferUse:
    row: dict[str, str]
    start: datetime
    end: datetime
    """Both by the local clock."""
    minutes: float


def uses_in(plan: dict[str, Any], sheet: Path) -> list[OfferUse]:
    with sheet.open(encoding="utf-8", newline="") as file:
        lines = dropwhile(lambda line: not line.startswith("id,"), file)
        rows = {row["id"]: row for row in csv.DictReader(lines)}
    found = []
    for step in plan["steps"]:
        if "offer" in step:
            start, end = (datetime.fromisoformat(step[key]) for key in ("starts", "ends"))
            minutes = (end - start).total_seconds() / 60
            found.append(
                OfferUse(rows[step["offer"]["id"]], start.replace(tzinfo=None), end.replace(tzinfo=None), minutes)
            )
    return sorted(found, key=lambda use: use.start)


def broken_rules(uses: list[OfferUse], needs: dict[str, Any]) -> Iterator[str]:
    """Of those in the README of the TravelPlanner cases."""
    first, last = (date.fromisoformat(needs[key]) for key in ("first_day", "last_day"))
    journeys, stays, meals, activities = (
        [use for use in uses if use.row["kind"] == kind] for kind in ("journey", "stay", "meal", "activity")
    )
    if not journeys:
        yield "no journey"
        return
    yield from _of_journeys(journeys, needs, first, last)

    def town_at(moment: datetime) -> str:
        arrived = [use for use in journeys if use.end <= moment]
        return arrived[-1].row["to"] if arrived else needs["home"]

    for one, other in combinations([*journeys, *meals, *activities], 2):
        if one.start < other.end and other.start < one.end:
            yield f"overlap of {one.row['id']} and {other.row['id']}"
    for use in (*meals, *activities):
        if use.row["city"] != town_at(use.start) or not "06:00" <= f"{use.start:%H:%M}" <= "23:00":
            yield f"{use.row['id']} is in the wrong city or at the wrong hour"
    if len({use.row["name"] for use in (*meals, *activities)}) < len(meals) + len(activities):
        yield "a repeat"
    for day in (first + timedelta(at) for at in range((last - first).days + 1)):
        midnight = datetime.combine(day + timedelta(1), datetime.min.time())
        beds = [use.row["city"] for use in stays if use.start.date() <= day < use.end.date()]
        if day < last and not any(use.start < midnight < use.end for use in journeys) and beds != [town_at(midnight)]:
            yield f"no bed on {day}"
        eaten, done = (sum(use.start.date() == day for use in own) for own in (meals, activities))
        if not any(use.start.date() <= day <= use.end.date() for use in journeys) and (eaten < 2 or not done):
            yield f"an empty day on {day}"
    for use in stays:
        if (use.end.date() - use.start.date()).days < int(use.row["min_nights"] or 1):
            yield f"too few nights in {use.row['id']}"
        room, wanted = use.row["room_type"].lower(), needs.get("room", "")
        if (
            "shared" in room if wanted.startswith("not") else wanted not in room
        ) or f"no {needs.get('allows')}" in use.row["house_rules"].lower():
            yield f"the wrong room in {use.row['id']}"
    yield from (
        f"no {own} food" for own in needs.get("cuisines", ()) if not any(own in use.row["cuisines"] for use in meals)
    )
    if (total := sum(_cost(use, needs["party"]) for use in uses)) > needs["budget"]:
        yield f"{total} is over the budget"


def _of_journeys(journeys: list[OfferUse], needs: dict[str, Any], first: date, last: date) -> Iterator[str]:
    towns = [journeys[0].row["from"], *(use.row["to"] for use in journeys)]
    joined = all(one.row["to"] == other.row["from"] for one, other in pairwise(journeys))
    if not (
        joined and towns[0] == towns[-1] == needs["home"] and len(set(towns)) - 1 == len(towns) - 2 == needs["cities"]
    ):
        yield f"no round trip: {towns}"
    if journeys[0].start.date() != first or last not in (journeys[-1].start.date(), journeys[-1].end.date()):
        yield "the wrong days"
    for use in journeys:
        row = use.row
        if row["mode"] == needs.get("not_by"):
            yield f"by {row['mode']}"
        if row["date"] and (f"{use.start:%F %H:%M}", f"{use.end:%H:%M}") != (
            f"{row['date']} {row['departs']}",
            row["arrives"],
        ):
            yield f"{row['id']} is not at its times"
        if not row["date"] and abs(use.minutes - int(row["minutes"])) > 5:
            yield f"{row['id']} does not take its minutes"


def _cost(use: OfferUse, party: int) -> float:
    row = use.row
    units = party if row["per"] == "person" else math.ceil(party / int(row["capacity"] or party))
    return float(row["price"] or 0) * units * ((use.end.date() - use.start.date()).days if row["per"] == "night" else 1)


def is_open(use: OfferUse) -> bool | None:
    """By weekdays and hours alone. None where the hours are empty, or say more than that."""
    week: dict[int, list[tuple[int, int]]] = {}
    for rule in (
        re.sub(r' ?"[^"]*"', "", use.row["opening_hours"].replace("24/7", "00:00-24:00")).strip("; ").split(";")
    ):
        for at, part in enumerate(re.split(r"(?<=\d), ?(?=[A-Z])", rule.strip())):
            if not (read := _RULE.fullmatch(part)):
                return None
            spans = [
                (60 * int(a) + int(b), 60 * int(c) + int(d))
                for a, b, c, d in re.findall(r"(\d+):(\d+) ?- ?(\d+):(\d+)", read[2])
            ]
            for day in _weekdays(read[1]):
                week[day] = week.get(day, []) * bool(at) + [
                    (start, end + 1440 * (end <= start)) for start, end in spans
                ]
    start = 60 * use.start.hour + use.start.minute
    return any(opens <= start and start + use.minutes <= closes for opens, closes in week.get(use.start.weekday(), ()))


def _weekdays(text: str) -> Iterator[int]:
    for own in re.findall(_DAY_RANGE, text) or ["Mo-Su"]:
        if own != "PH":
            first, last = _DAYS.index(own[:2]), _DAYS.index(own[-2:])
            yield from ((first + at) % 7 for at in range((last - first) % 7 + 1))
