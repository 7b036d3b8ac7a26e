"""Reads a trip's route. The model copies; code holds each value against the goal."""

import re
from datetime import date
from itertools import permutations
from typing import Any

from plancanvas.checks.timing import is_out_of_reach
from plancanvas.domain.plans.brief import Group, Stop, Trip
from plancanvas.domain.trips.towns import is_a_city, town_named, without_slip
from plancanvas.domain.values import wording
from plancanvas.domain.values.wording import fold
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.planner import TEXT, PlannerCore, or_null, record, several
from plancanvas.planner.trips.layout import OTHER_WAYS, role_of, ways_in, ways_named
from plancanvas.planner.trips.timing import UNTIL, Timing, with_stated_end, with_stated_length

_ONE_WAY, _ELSEWHERE = "one way", "from another city"
_IS_ONE_WAY = "Does it say that the trip is one way?"
_AND = r",? (?:and|und|et|y|e|&|\+) "
_TO = r" ?(?: to | nach |-?>|→) ?"
_DASH = r" ?[-–] ?"
_OF_SOMETHING_ELSE = re.compile(
    rf"(?i)\w+[ -]?(?:\*|(?:star|adult|people|pax|kid|child|room|friend|of us|{'|'.join(wording.MONTHS)}))"
)
_BETWEEN = re.compile(r"(?i)\b(in between|between( (them|(the |all )?(cities|towns|stops)))?)$")
_APIECE = re.compile(r"\b(?:each|apiece|jeweils|chacune?|chaque|cada|ciascuna?)\b")
_EACH = re.compile(rf"{_APIECE.pattern}|\b(?:per|je|both)\b")
"""Those three may mean something else."""
_PLACE = record({"kind": {"enum": ["town", "island or area", "country", "vague"]}, "cities": several(TEXT, 4)})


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


def checked_route(read: dict[str, Any], goal: Source) -> dict[str, Any]:
    """Where the goal says little, the model fills the form from an example. Its quote of the day gives that away."""
    if "when" in read and not goal.hints_at(read["when"]) and not all(map(goal.hints_at, read["origin"])):
        read = {"origin": [], "destinations": read["destinations"], "return": "same way"}
    return with_stated_end(with_stated_length(read, goal), goal)


def trip_from(
    planner: PlannerCore, read: dict[str, Any], goal: Source, today: date, *, ideas: bool = True
) -> tuple[Trip, list[str]]:
    """The trip in a reply of the `route_shape`, and the doubts about it. With `ideas`, a vague place becomes a city."""
    ways, timing = list(ways_in(planner.index.catalog)), Timing(read, goal, today)
    (origins, cities), doubts = ends_of(planner, read, goal), timing.doubts
    doubts += [
        f"The goal does not name {own} in so many words." for own in origins + cities if not _is_named(own, goal)
    ]
    if origins and cities and not ways_named(planner.index.catalog, goal.text):  # The form has only the catalog's.
        read = read | {"by": _way_there(planner, goal, ways)}
    stops = {city: {"by": read.get("by", ""), "length": read.get("length", "")} for city in cities}
    home = {"by": read["return"]} if read["return"] in ways and names_way(planner, goal, read["return"]) else {}
    if cities and (cities[1:] or read["return"] == _ELSEWHERE):
        stops, home = _stops(planner, goal, cities, ways, read)
    if cities[1:] and _is_left_last(cities[-1], goal) and fold(goal.text).count(fold(cities[-1])) == 1:
        home |= {"from": cities[-1]}
    timed = Timing(read, goal, today).nights([stop.get("length", "") for stop in stops.values()])
    is_a_stop = "end" in read or (timed and timed[-1] is not None) or _stand_together(cities, goal)
    if origins and cities[1:] and not is_a_stop and home.get("from") == cities[-1]:
        home = {"by": stops.pop(cities[-1]).get("by", "")} | home  # It is only where the way home starts.
    groups = [Group(place=place) for place in origins]
    if cities and groups[1:]:
        own = [
            detail(planner, goal, f"How do they travel from {place} to {cities[0]}?", {"enum": ways})
            for place in origins
        ]
        named = {way for way in ways if way in own and names_way(planner, goal, way)}
        own = [way if way in named else "" for way in own]
        stops[cities[0]]["by"] = next(filter(None, own), read.get("by", ""))
        if len(set(filter(None, own))) > 1:
            groups = [group.changed(by=by) for group, by in zip(groups, own, strict=True)]
    nights, returns = _nights(planner, timing, stops), read["return"] != _ONE_WAY
    if origins and cities and returns and "end" not in read:
        if nights == [None] and planner.says(goal.text, "Is it a day trip, returning on the same day?"):
            nights = [0]
        elif planner.says(goal.text, _IS_ONE_WAY):
            returns = False
    elif origins and not returns and any(nights):  # The model takes "A to B" for one way, whatever follows.
        returns = not planner.says(goal.text, _IS_ONE_WAY)
    found = _ideas(planner, cities[0], timing.first_day, origins) if ideas and len(stops) == 1 else ()
    if found:
        timing.guessed["city"] = f"The goal names no city for “{cities[0]}”. {found[0]} is one idea; the map has more."
    leaves = home.get("from", "")
    passed = [city for city in stops if city == list(stops)[-1] or fold(goal.text).count(fold(city)) < 2]
    trip = Trip(
        groups=tuple(groups),
        first_day=timing.first_day,
        stops=tuple(
            Stop(city=found[0] if found else city, nights=own, by=stop.get("by", ""))
            for (city, stop), own in zip(stops.items(), nights, strict=True)
        ),
        returns=returns,
        home_from=leaves if leaves not in [*origins, *passed] and goal.states(leaves) else "",
        home_by="" if any(group.by for group in groups) else _way_home(home.get("by", ""), stops, goal),
        ideas=found,
        guessed=timing.guessed,
    )
    if trip.home_from and trip.stops and trip.returns:
        gap = f"No journey is planned from {trip.stops[-1].city} to {trip.home_from}, where the way home starts."
        trip = trip.changed(guessed=trip.guessed | {"home": gap})
    return trip, doubts


def respelled(trip: Trip) -> Trip:
    """The model mends most slips in a city's name. A search would find nothing for the rest."""
    names = [*(group.place for group in trip.groups), *(stop.city for stop in trip.stops), trip.home_from]
    right = {name: without_slip(name) for name in names}
    told = " ".join(f"“{name}” is read as {own}." for name, own in right.items() if name != own)
    return trip.changed(
        groups=tuple(group.changed(place=right[group.place]) for group in trip.groups),
        stops=tuple(stop.changed(city=right[stop.city]) for stop in trip.stops),
        home_from=right[trip.home_from],
        guessed=trip.guessed | ({"spelling": told} if told else {}),
    )


def _is_named(place: str, goal: Source) -> bool:
    """Perhaps in another language, as London is by "Londres"."""
    if goal.hints_at(place):
        return True
    town = town_named(place)
    return town is not None and any(
        f"|{word.lower()}|" in town.other_names for word in re.findall(r"\w{4,}", goal.text)
    )


def _is_left_last(place: str, goal: Source) -> bool:
    return bool(re.search(rf"\b(?:home|back|return\w*) from {re.escape(fold(place))}\b", fold(goal.text)))


def _way_there(planner: PlannerCore, goal: Source, ways: list[str]) -> str:
    shape = record({"by": _way(list(dict.fromkeys([*ways, *OTHER_WAYS])))})
    way: str = planner.answer("read_way", shape, 20, goal=goal.text).get("by", "")
    if way == OTHER_WAYS[0] and goal.states("road trip"):
        return way
    only_there = way == OTHER_WAYS[0] and planner.says(goal.text, "Do they want to rent a car?")
    return way if way and not only_there and names_way(planner, goal, way) else ""  # It may only find that likely.


def _way_home(way: str, stops: dict[str, dict[str, Any]], goal: Source) -> str:
    """The model carries the last leg's way on to the way home. That counts if the goal has it once more."""
    out, *onward = [stop.get("by", "") for stop in stops.values()] or [""]
    return "" if way != out and 0 < words_of(goal.text).count(way) <= onward.count(way) else way


def is_for_each(goal: Source) -> bool:
    """Whether one length may be given for every stop."""
    return any(_EACH.search(fold(own)) for own in goal.clauses() if Source(own).counts_time)


def _nights(planner: PlannerCore, timing: Timing, stops: dict[str, dict[str, Any]]) -> list[int | None]:
    goal, lengths, total = timing.goal, [stop.get("length", "") for stop in stops.values()], timing.total()
    each = [
        own for own in map(Source, goal.clauses()) if _APIECE.search(fold(own.text)) and own.lengths == goal.lengths
    ]
    if each and len(goal.lengths) == 1 and each[0].counts_in("night"):  # The model shares them out in its own way.
        lengths = [f"{min(goal.lengths)} nights"] * len(stops)
    of_one_stop = goal.lengths - {1} and timing.read.get("length") == "1 week"
    if lengths[1:] and len(goal.lengths) <= 1 and not (is_for_each(goal) or of_one_stop):
        a_week = not goal.lengths and sum(word in ("week", "fortnight") for word in words_of(goal.text)) == 1
        stated = next((own for own in lengths if own and (a_week or Source(own).numbers == goal.lengths)), "")
        counts = words_of(_OF_SOMETHING_ELSE.sub("", goal.text))
        once = a_week or sum(Source(word).numbers == goal.lengths for word in counts) == 1
        together = _stand_together(list(stops), goal, f"(?:{_AND}|, ?|,? then | ?[-–/] ?)")
        if stated and (together or (once and set(lengths) == {stated})):  # The model gives the whole to each stop.
            timing.read, lengths = {"length": stated} | timing.read, [""] * len(stops)
            timing.doubts += [f"“{stated}” is read as the whole trip, and not each stop."] * (not together)
            total = timing.total()
    for at, city in enumerate(stops) if total is None and any(map(goal.counts_in, days.UNITS)) else ():
        if timing.nights(lengths)[at] is None:
            length = detail(planner, goal, f"How long is the stay in {city}?", days.LENGTH)
            lengths[at] = length if goal.counts_in(length.rpartition(" ")[2].removesuffix("s")) else ""
    nights = timing.nights(lengths)
    if nights[1:] and None in nights:
        timing.doubts.append(f"The goal does not say how long you stay in {list(stops)[nights.index(None)]}.")
    worked_out = timing.worked_out() if total is None and nights in ([None], [0]) else None
    return [worked_out] if worked_out else nights


def _stand_together(cities: list[str], goal: Source, joint: str = f"(?:{_AND}|, ?)") -> bool:
    """As in "Lisbon, Porto and Faro"."""
    return bool(re.search(joint.join(re.escape(fold(city)) for city in cities), fold(goal.text)))


def names_way(planner: PlannerCore, goal: Source, way: str) -> bool:
    spelled = way in (*ways_named(planner.index.catalog, goal.text), *words_of(goal.text))
    return spelled or planner.says(goal.text, f"Does the request mention going by {way}?")


def detail(planner: PlannerCore, goal: Source, question: str, shape: dict[str, Any]) -> str:
    """What the model passes over in a form, it mostly finds when asked for that alone."""
    answer = planner.answer("read_detail", record({"answer": or_null(shape)}), 30, goal=goal.text, question=question)
    return str(answer.get("answer", ""))


def ends_of(planner: PlannerCore, read: dict[str, Any], goal: Source) -> tuple[list[str], list[str]]:
    """Where the trip starts, and where it goes."""
    origins, cities = _places(read["origin"]), _places(read["destinations"])
    if origins and not cities and goal.states(city := detail(planner, goal, "Which city is the destination?", TEXT)):
        cities = origins[origins.index(city) :] if city in origins[1:] else _places([city])
        origins = [place for place in origins if place not in cities] or origins
    if not origins and not cities and goal.states(town := detail(planner, goal, "Which town does it name?", TEXT)):
        cities = _places([town])  # Where nobody travels, as for a forecast, the form stays empty.
    if not origins and not _EACH.search(fold(goal.text)):  # The model lists both ends of "Munich to Venice" as stops.
        joint = _TO if cities[2:] else f"(?:{_TO}|{_DASH})"
        origins = [one for one, other in permutations(cities, 2) if _stand_together([one, other], goal, joint)][:1]
    if not origins and cities and _may_have_a_start(goal, cities):
        start = detail(planner, goal, "Which city do they start from?", TEXT)
        origins = [start] if start and goal.states(start) and town_named(start) else []
    for place in origins[1:] if cities else ():  # The model takes a stop for where a second group starts.
        is_last = _is_left_last(place, goal)
        if is_last or (
            _stand_together([place, cities[0]], goal, _AND) and not _stand_together([origins[0], place], goal, _AND)
        ):
            origins = [own for own in origins if own != place]
            cities = _places([*cities, place] if is_last else [place, *cities])
    cities = [city for city in cities if city not in origins] or cities
    cities = [city for city in cities if not city.islower() or goal.states(city)] or cities  # A wish is no stop.
    return [place for place in origins if place not in cities], cities


def _may_have_a_start(goal: Source, cities: list[str]) -> bool:
    """Whether another town stands before "to" and the first stop."""
    before = re.search(rf"(?i)(\w+ )?(\w+){_TO}{re.escape(cities[0])}", goal.text)
    names = (before[2], f"{before[1] or ''}{before[2]}") if before else ()
    return any(town_named(own) and own not in cities and (own.istitle() or goal.text.islower()) for own in names)


def _places(names: list[str]) -> list[str]:
    """Each once, and without the days and counts that a model may list among them."""
    return [name for name in dict.fromkeys(map(str.strip, names)) if name and not name[0].isdecimal()]


def _ideas(planner: PlannerCore, place: str, day: date | None, origins: list[str]) -> tuple[str, ...]:
    """Cities for a place that is too large or too vague to book anything in."""
    if is_a_city(place):
        return ()
    about = [place, *([f"in {day:%B}"] if day else []), *(f"from {own}" for own in origins[:1])]
    read = planner.answer("read_place", _PLACE, 60, place=", ".join(about))
    cities = read["cities"] if read["kind"] in ("country", "vague") else []
    is_among_them = any(own.startswith(place) for own in cities)
    return () if is_among_them else tuple(dict.fromkeys(own for own in cities if own.strip() and own not in origins))


def _stops(
    planner: PlannerCore, goal: Source, cities: list[str], ways: list[str], read: dict[str, Any]
) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
    """The way to each city and the time there; and the way home."""
    until = {"type": "string", "x-steer": f"^{UNTIL}{days.DAY['x-steer'][1:]}"}
    stop = record({"by": _way(ways), "length": {"anyOf": [days.LENGTH, until, {"type": "null"}]}})
    shape = record(dict.fromkeys(cities, stop) | {"home": record({"from": or_null(TEXT), "by": _way(ways)})})
    answer = planner.answer("read_stops", shape, 300, goal=goal.text, ways=", ".join(ways))
    stops, home = _with_own_lengths({city: answer[city] for city in cities}, goal), answer["home"]
    is_for_later = any(is_out_of_reach(place, cities[0]) for place in read["origin"]) and _is_overland(planner, read)
    stops[cities[0]] = {"by": "" if is_for_later else read.get("by", "")} | stops[cities[0]]
    for stop in (*stops.values(), home):
        if stop.get("by", "") not in ("", read.get("by"), read["return"]) and not names_way(planner, goal, stop["by"]):
            stop["by"] = ""
    for way in (own for own in ways if _is_only_between(planner, goal, own)):
        stops |= {city: stops[city] | {"by": way} for city in cities[1:]}
    for end in (stops[cities[0]], home) if read["origin"] else ():
        if _is_only_between(planner, goal, end.get("by", "")):
            end["by"] = ""
    if read.get("by", "") not in ("", *ways):
        return {city: own | {"by": read["by"]} for city, own in stops.items()}, home | {"by": ""}
    return stops, home


def _is_only_between(planner: PlannerCore, goal: Source, way: str) -> bool:
    """As in "trains in between", which says nothing of the way there or home."""
    parts = [own for own in goal.clauses() if way in ways_named(planner.index.catalog, own)]
    return bool(parts) and all(_BETWEEN.search(own) for own in parts)


def _with_own_lengths(stops: dict[str, dict[str, Any]], goal: Source) -> dict[str, dict[str, Any]]:
    """The model may swap them, although each stands right beside its city."""
    lengths = {min(Source(own).numbers, default=0): own for stop in stops.values() if (own := stop.get("length", ""))}
    for form in (r"{} ?(?:for |[:(] ?)?(\w+) (?:night|day)", r"(\w+) (?:night|day)s? (?:in )?{}"):
        found = [re.search(form.format(re.escape(fold(city))), fold(goal.text)) for city in stops]
        counts = [min(Source(own[1]).numbers, default=0) for own in found if own]
        if len(counts) == len(stops) and sorted(counts) == sorted(lengths):
            return {city: stops[city] | {"length": lengths[own]} for city, own in zip(stops, counts, strict=True)}
    return stops


def _is_overland(planner: PlannerCore, read: dict[str, Any]) -> bool:
    tool = ways_in(planner.index.catalog).get(read.get("by", ""))
    return tool is not None and role_of(tool).overland
