"""Reads a trip's route. The model copies; code holds each value against the goal, and counts."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from plancanvas.domain import wording
from plancanvas.domain.brief import MOST_NIGHTS, Group, Stop, Trip
from plancanvas.domain.tool import Tool
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import TEXT, Planner, or_null, record, several

_ONE_WAY, _ELSEWHERE = "one way", "from another city"
_UNTIL = "until "
_PLACE = record({"kind": {"enum": ["town", "island or area", "country", "vague"]}, "cities": several(TEXT, 4)})


def ways_in(catalog: Mapping[str, Tool]) -> dict[str, Tool]:
    """The tools for a journey, by their words. The first is the usual one."""
    return {tool.trip.word: tool for tool in catalog.values() if tool.trip and tool.trip.kind == "journey"}


def route_shape(ways: list[str]) -> dict[str, Any]:
    return record(
        {
            "origin": several(TEXT, 4),
            "destinations": several(TEXT, 8),
            "when": or_null(TEXT),
            "start": or_null(days.DAY),
            "end": or_null(days.DAY),
            "length": or_null(days.LENGTH),
            "by": _way(ways),
            "return": {"enum": ["same way", _ONE_WAY, _ELSEWHERE, *ways]},
        }
    )


def _way(ways: list[str]) -> dict[str, Any]:
    return or_null({"enum": ways}) if ways else {"type": "null"}


def trip_from(planner: Planner, read: dict[str, Any], goal: Source, today: date) -> tuple[Trip, list[str]]:
    """The trip in a reply of the `route_shape`, and the doubts about it."""
    ways = list(ways_in(planner.index.catalog))
    origins, cities = _ends(planner, read, goal)
    doubts = [
        f"The goal does not name {place} in so many words." for place in origins + cities if not goal.hints_at(place)
    ]
    stops = {city: {"by": read.get("by"), "length": read.get("length")} for city in cities}
    home = {"by": read["return"]} if read["return"] in ways else {}
    if cities and (len(cities) > 1 or read["return"] == _ELSEWHERE):
        stops, home = _stops(planner, goal, cities, ways, read)
    groups = [Group(place=place) for place in origins]
    if cities and (groups[1:] or read.get("by") not in (None, stops[cities[0]].get("by"))):
        asked = (f"How do they travel from {place} to {cities[0]}?" for place in origins)
        own = [_detail(planner, goal, question, {"enum": ways}) for question in asked]
        stops[cities[0]]["by"] = next(filter(None, own), read.get("by"))
        if any(own) and not all(own):
            doubts.append(f"Those from {origins[own.index('')]} are taken to travel as the others do.")
        if len(set(filter(None, own))) > 1:
            groups = [group.changed(by=by) for group, by in zip(groups, own, strict=True)]
    guessed: dict[str, str] = {}
    read = read | {"start": _in_full(read.get("start", ""), read.get("when", ""))}
    if (first_day := _day(read.get("start", ""), goal, today)) is not None:
        if told := _how_known(read["start"], goal, first_day):
            guessed["first_day"] = told
            doubts += [told] if not goal.gives(read["start"]) and any(map(str.isdecimal, read.get("when", ""))) else []
        if first_day < today:
            doubts.append(f"The trip begins on {wording.day_label(first_day)} {first_day.year}, which is in the past.")
    lengths = [stop.get("length") or "" for stop in stops.values()]
    nights, total = _nights(lengths, goal, today, first_day), _total(read, goal, today, first_day)
    if nights[1:] and "end" not in read and nights[-1] is None and home.get("from") == cities[-1]:
        home = {"by": stops.pop(cities[-1]).get("by")} | home  # It is only where the way home starts.
        del nights[-1], lengths[-1]
    if total is None and None in nights and any(goal.counts_in(unit) for unit in days.UNITS):
        for at, city in (pair for pair in enumerate(stops) if nights[pair[0]] is None):
            length = _detail(planner, goal, f"How long is the stay in {city}?", days.LENGTH)
            lengths[at] = length if goal.counts_in(length.rpartition(" ")[2].removesuffix("s")) else ""
        nights = _nights(lengths, goal, today, first_day)
    if cities and total is not None:
        left, unknown = total - sum(filter(None, nights)), nights.count(None)
        if len(nights) == 1:
            nights = [total]
        elif unknown and left >= unknown:
            shares = iter([left // unknown + (at < left % unknown) for at in range(unknown)])
            nights = [next(shares) if own is None else own for own in nights]
            guessed |= {"nights": "The nights are shared out evenly among the stops."} if unknown > 1 else {}
        elif left and "end" in read:
            doubts.append("The nights at the stops do not add up to the days of the trip.")
    returns = read["return"] != _ONE_WAY
    if origins and cities and returns and "end" not in read:
        if nights == [None] and planner.says(goal.text, "Is it a day trip, returning on the same day?"):
            nights = [0]
        elif planner.says(goal.text, "Does it say that the trip is one way?"):
            returns = False
    if nights == [None] and (worked_out := _worked_out(read, today, first_day)):
        nights = [worked_out]
        guessed["nights"] = (
            f"The goal does not spell out how long you stay; it is read as {wording.count(worked_out, 'night')}."
        )
        doubts.append(guessed["nights"])
    if nights[1:] and None in nights:
        doubts.append(f"The goal does not say how long you stay in {list(stops)[nights.index(None)]}.")
    ideas = _ideas(planner, cities[0], first_day, origins) if len(stops) == 1 else ()
    if ideas:
        guessed["city"] = f"The goal names no city for “{cities[0]}”. {ideas[0]} is one idea; the map has more."
    leaves = home.get("from", "")
    trip = Trip(
        groups=tuple(groups),
        first_day=first_day,
        stops=tuple(
            Stop(city=ideas[0] if ideas else city, nights=own, by=stop.get("by") or "")
            for (city, stop), own in zip(stops.items(), nights, strict=True)
        ),
        returns=returns,
        home_from=leaves if leaves not in [*origins, *stops] and goal.states(leaves) else "",
        home_by=home.get("by") or "",
        ideas=ideas,
        guessed=guessed,
    )
    return trip, doubts


def _detail(planner: Planner, goal: Source, question: str, shape: dict[str, Any]) -> str:
    """What the model passes over in a form, it mostly finds when asked for that alone."""
    answer = planner.answer("read_detail", record({"answer": or_null(shape)}), 30, goal=goal.text, question=question)
    return str(answer.get("answer", ""))


def _ends(planner: Planner, read: dict[str, Any], goal: Source) -> tuple[list[str], list[str]]:
    """Where the trip starts, and where it goes."""

    def leads(start: str, end: str) -> bool:
        once = goal.text.casefold().count(start.casefold()) == 1
        return once and bool(re.search(rf"{re.escape(start)} ?(to|-?>|→) ?{re.escape(end)}", goal.text, re.IGNORECASE))

    origins, cities = _places(read["origin"]), _places(read["destinations"])
    if origins and not cities and goal.states(city := _detail(planner, goal, "Which city is the destination?", TEXT)):
        cities = _places([city])
    cities = [city for city in cities if city not in origins] or cities
    cities = [city for city in cities if not city.islower() or goal.states(city)] or cities  # A wish is no stop.
    origins = [place for place in origins if place not in cities]
    if len(origins) == len(cities) == 1 and leads(cities[0], origins[0]):  # The model contradicts the very words.
        return cities, origins
    return (cities[:1], cities[1:]) if not origins and cities[1:] and leads(*cities[:2]) else (origins, cities)


def _places(names: list[str]) -> list[str]:
    """Each once, and without the days and counts that a model may list among them."""
    return [name for name in dict.fromkeys(map(str.strip, names)) if name and not name[0].isdecimal()]


def _ideas(planner: Planner, place: str, day: date | None, origins: list[str]) -> tuple[str, ...]:
    """Cities for a place that is too large or too vague to book anything in."""
    about = [place, *([f"in {day:%B}"] if day else []), *(f"from {own}" for own in origins[:1])]
    read = planner.answer("read_place", _PLACE, 60, place=", ".join(about))
    cities = read["cities"] if read["kind"] in ("country", "vague") else []
    is_a_city = any(own.startswith(place) for own in cities)
    return () if is_a_city else tuple(dict.fromkeys(own for own in cities if own.strip() and own not in origins))


def _stops(
    planner: Planner, goal: Source, cities: list[str], ways: list[str], read: dict[str, Any]
) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
    """The way to each city and the time there; and the way home."""
    until = {"type": "string", "x-steer": f"^{_UNTIL}{days.DAY['x-steer'][1:]}"}
    stop = record({"by": _way(ways), "length": {"anyOf": [days.LENGTH, until, {"type": "null"}]}})
    shape = record(dict.fromkeys(cities, stop) | {"home": record({"from": or_null(TEXT), "by": _way(ways)})})
    answer = planner.answer("read_stops", shape, 300, goal=goal.text, ways=", ".join(ways))
    stops, home = {city: answer[city] for city in cities}, answer["home"]
    stops[cities[0]] = {"by": read.get("by")} | stops[cities[0]]
    return stops, home


def _in_full(start: str, when: str) -> str:
    """From its own quote, the model shortens the day after tomorrow, and takes the 26 of "Feb 26" for a year."""
    if days.is_month(start) and (day := re.fullmatch(r"\w+ (\d\d?)", when)):
        return f"{day[1]} {start.split()[0]}"
    named = [own for own in days.NAMED_DAYS if own in when.lower() and start in days.NAMED_DAYS]
    return max(named, key=len, default=start)


def _day(written: str, goal: Source, today: date, after: date | None = None) -> date | None:
    """A year that the goal lacks is left out. A first day needs at least its month in the goal."""
    parts = [part for part in written.split() if not (len(part) == 4 and part.isdecimal() and part not in goal.text)]
    said = " ".join(parts)
    roughly = after is None and (said in days.WEEKDAYS or (len(parts) > 1 and goal.gives(" ".join(parts[1:]))))
    return days.day_of(said, today, after) if goal.gives(said) or roughly else None


def _how_known(written: str, goal: Source, day: date) -> str:
    """Nothing if the goal gives the very day."""
    if days.is_month(written) or not goal.gives(written):
        return f"The goal gives no exact day, so the trip begins on {wording.day_label(day)}."
    return "" if written[0].isdecimal() else f"“{wording.sentence(written)}” is taken as {wording.day_label(day)}."


def _until(written: str, goal: Source, today: date, start: date | None) -> int | None:
    day = _day(written, goal, today, start) if start and not days.is_month(written) else None
    return (day - start).days if day and start and 0 <= (day - start).days <= MOST_NIGHTS else None


def _total(read: dict[str, Any], goal: Source, today: date, start: date | None) -> int | None:
    """The trip's nights. A last day that the goal names counts before a length, which may be the model's own sum."""
    by_day, length = _until(read.get("end", ""), goal, today, start), read.get("length", "")
    by_length = _length(length, goal, last=True)
    if by_length is None:  # The model may write a weekend as its own count of days.
        by_length = next((nights for name, nights in days.NAMED_LENGTHS.items() if goal.states(name)), None)
    total = by_length if by_day is None or (by_length and not by_day) else by_day
    return total if total is None else min(total, MOST_NIGHTS)


def _length(written: str, goal: Source, *, last: bool) -> int | None:
    if goal.gives(written):
        return days.nights_of(written, last=last)
    return days.nights_of(written, last=False) if goal.lasts(written) else None


def _worked_out(read: dict[str, Any], today: date, start: date | None) -> int | None:
    """The nights until a last day that the model has counted to by itself."""
    end = days.day_of(read.get("end", ""), today, start) if start and not days.is_month(read.get("end", "")) else None
    return (end - start).days if end and start and 0 < (end - start).days <= MOST_NIGHTS else None


def _nights(lengths: list[str], goal: Source, today: date, day: date | None) -> list[int | None]:
    found: list[int | None] = []
    for at, length in enumerate(lengths):
        if length.startswith(_UNTIL):
            nights = _until(length.removeprefix(_UNTIL), goal, today, day) or None
        else:
            nights = _length(length, goal, last=at == len(lengths) - 1)
        found.append(nights if nights is None else min(nights, MOST_NIGHTS))
        day = day + timedelta(nights) if day and nights is not None else None
    return found
