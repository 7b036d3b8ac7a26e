"""Settles how a trip's journeys go, and from what hour, where the model's reading leaves that open."""

import calendar
import re
from collections.abc import Iterator
from itertools import pairwise

from plancanvas.domain.plans.brief import Trip, Wish
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.trips.towns import kilometres, share_at_sea, town_named
from plancanvas.domain.values.wording import MONTHS
from plancanvas.planner.days import WEEKDAYS
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.fields import fields_in
from plancanvas.planner.staged.working_out import hour_in
from plancanvas.planner.trips.directions import HOMEWARD, OUTWARD
from plancanvas.planner.trips.layout import role_of, visits_of, ways_in, ways_named
from plancanvas.retrieval.text import terms, words

LATE = re.compile(r"(?i)\w+ (afternoon|evening)|\b(\w+day|fri|sat|sun|tomorrow) night\b")

_NEAR_KM, _CLOSE = 400, 0.45
_A_STRAIT = 1 / 6
"""The share of a way that may be open sea, for a bridge or a tunnel to be likely."""
_DEADLINE = re.compile(r"(?i)\b(by|before|for|there) \w+ (afternoon|evening|night)\b")
_SETTING_OFF = "leave depart go head come travel trip weekend next until till afternoon evening night flying"


def with_named_way(catalog: Catalog, trip: Trip, goal: Source) -> Trip:
    """The one way that the goal spells out, where the model passed over it and no wish is against it."""
    against = {wish.tool for wish in trip.wishes if wish.stance != "want"}
    named = ways_named(catalog, goal.text)
    if len(named) != 1 or not (trip.groups and trip.stops) or any(stop.by for stop in trip.stops):
        return trip
    if ways_in(catalog)[named[0]].name in against:
        return trip
    guessed = trip.guessed | {"way": f"The goal is read as going by {named[0]}."}  # A coach may be a person.
    return trip.changed(stops=(trip.stops[0].changed(by=named[0]), *trip.stops[1:]), guessed=guessed)


def with_likely_ways(planner: PlannerCore, trip: Trip) -> Trip:
    """Where nobody names a way, towns that are close are not joined by a flight."""
    told = any(role_of(planner.index.catalog[wish.tool]).kind == "journey" for wish in trip.wishes)
    if told or not trip.stops or trip.stops[0].by:
        return trip
    legs = [([group.place for group in trip.groups], trip.stops[0]), *(([a.city], b) for a, b in pairwise(trip.stops))]
    near = ["" if stop.by or not places else way_if_near(planner, places, stop.city) for places, stop in legs]
    if not (way := next(filter(None, near), "")):
        return trip
    what = "It is not far, so it is" if near[0] else "Between stops that are close, it is"
    guessed = trip.guessed | {"way": f"The goal does not say how you travel. {what} by {way}."}
    stops = (stop.changed(by=stop.by or own) for stop, own in zip(trip.stops, near, strict=True))
    return trip.changed(stops=tuple(stops), guessed=guessed)


def way_if_near(planner: PlannerCore, places: list[str], city: str) -> str:
    """The catalog's way for short journeys, if the city is close to each of the places."""
    way = next((word for word, tool in ways_in(planner.index.catalog).items() if role_of(tool).nearby), "")
    return way if way and all(_is_near(planner, own, city) for own in places) else ""


def _is_near(planner: PlannerCore, place: str, city: str) -> bool:
    """Of villages, only the model knows."""
    there = town_named(city)
    here = town_named(place, there and there.position)
    if not (here and (there := town_named(city, here.position))):
        return planner.says(f"From {place} to {city}", f"Are these cities less than {_NEAR_KM} km apart?", _CLOSE)
    ends = here.position, there.position
    return kilometres(*ends) < _NEAR_KM and share_at_sea(*ends) < _A_STRAIT


def late_starts(catalog: Catalog, trip: Trip, goal: Source, when: str) -> Iterator[Wish]:
    """For "Friday evening" among the words on `when` it is, or in "back Sunday afternoon", that journey's hour."""
    visits = visits_of(trip) if trip.groups else []
    edges = {"out": visits[0].arrival, "home": visits[-1].leaving if trip.returns else None} if visits else {}
    clocks = ((tool, own.name) for tool in ways_in(catalog).values() for own in fields_in(tool) if own.is_clock)
    if not (clock := next(clocks, None)):
        return
    for clause in (own for own in goal.clauses() if LATE.search(own) and _is_only_about_going(catalog, trip, own)):
        for late in LATE.finditer(clause):
            is_back = set(words(clause[: late.start()])[-3:]) & HOMEWARD
            named = Source(late[0]).weekdays() if late[0] in when or is_back else []
            found = [name for name, day in edges.items() if day and WEEKDAYS[day.weekday()] in named]
            hour = hour_in(Source(late[0].lower().replace(" night", " evening")))
            for direction in found[-1:] if is_back or len(found) == 1 else ():
                yield Wish(said=late[0], tool=clock[0].name, values={clock[1]: hour}, direction=direction)


def _is_only_about_going(catalog: Catalog, trip: Trip, clause: str) -> bool:
    """To arrive in the evening, or to be at a wedding then, is not to set off then."""
    ways = [own for word, tool in ways_in(catalog).items() for own in (word, *role_of(tool).also)]
    places = [*(group.place for group in trip.groups), *(stop.city for stop in trip.stops)]
    known = set(terms(" ".join([_SETTING_OFF, *OUTWARD, *HOMEWARD, *ways, *places, *calendar.month_name, *MONTHS])))
    others = (own for own in words(clause) if own.isalpha() and own[2:] and not Source(own).weekdays())
    return set(terms(" ".join(others))) <= known and not (_DEADLINE.search(clause) or Source(clause).clocks)
