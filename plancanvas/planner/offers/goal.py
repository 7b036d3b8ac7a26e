"""Reads a goal into a trip and its terms, against the offers that there are."""

import re
from datetime import date, timedelta
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.brief import Brief, Group, Stop, Trip
from plancanvas.domain.trips import towns
from plancanvas.domain.trips.offers import Inventory, words_in
from plancanvas.domain.trips.terms import Terms
from plancanvas.domain.trips.towns import town_key
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.wording import fold
from plancanvas.itinerary.route import towns_in
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers import restricting
from plancanvas.planner.offers.listed_stops import miscounted, with_listed_stops
from plancanvas.planner.offers.matching import Matcher
from plancanvas.planner.offers.stating import Stating
from plancanvas.planner.offers.town_names import only_stations, sheet_name, with_sheet_names
from plancanvas.planner.offers.wishes import FOND, read_wishes
from plancanvas.planner.planner import PlannerCore, today_of
from plancanvas.planner.reading import Reading
from plancanvas.planner.trips.asking import is_about_a_trip, with_context
from plancanvas.planner.trips.layout import ways_in
from plancanvas.planner.trips.party import read_party
from plancanvas.planner.trips.route import checked_route, ends_of, route_shape, trip_from
from plancanvas.planner.trips.timing import Timing

_USUAL_NIGHTS = 2
_MOST_CITIES = 8
_CITIES = re.compile(r"((?:\w+ )?\w+) (?:cities|towns|destinations|stadte|villes|ciudades|citta|cidades)\b")
_AGES = re.compile(
    r"(?i)(?:kids|children|son|daughter|teen\w*|aged?s?)\W+(\d\d?(?:(?:, | and | & )\d\d?)*)\b(?! (?:nights?|days?))"
    r"|(\d\d?)[ -]?(?:years?|yrs?|yo)\b"
)
_USUAL_AGES, _A_CHILD, _GROWN_UP = {"baby": 0, "toddler": 2, "teen": 13}, 6, 18
_AMOUNT = re.compile(r"[$€£] ?[\d.,]+|\d+[.,]\d{3}|[\d.,]+ ?[kK]\b")


def read_goal(planner: PlannerCore, board: Board, inventory: Inventory) -> Reading | None:
    """None if the goal is no trip, or goes where there are no offers."""
    goal, today, ways = Source(board.goal), today_of(board), list(ways_in(board.catalog))
    written = planner.answer("read_route", route_shape(ways), 300, goal=goal.text, ways=", ".join(ways))
    route = checked_route(written, goal)
    if not (route["destinations"] or "start" in route or is_about_a_trip(planner.index, goal.text)):
        return None
    stops = [own for own in route["destinations"] if not _is_a_sight(own, inventory)]
    route["destinations"] = stops or route["destinations"]
    start = town_key(sheet_name(inventory, stops[0])) if stops[1:] and not route["origin"] else ""
    if start in inventory.journeys and start not in inventory.towns:  # Nothing is on offer there but journeys.
        route |= {"origin": stops[:1], "destinations": stops[1:]}
    if (read := _route(planner, route, goal, today, inventory)) is None:
        return None
    trip, stated, doubts = read
    timing = " ".join([*(route.get(key, "") for key in ("start", "end", "length")), str(_city_count(goal) or "")])
    timing += "" if "length" in route else "".join(f" {own}" for own in goal.lengths)
    trip, party, children, unsure = read_party(planner, trip, goal, " ".join([timing, *_AMOUNT.findall(goal.text)]))
    stations = only_stations(trip, inventory)
    trip = with_sheet_names(with_context(planner, board, trip), inventory)
    trip, recounted = with_listed_stops(trip, goal)
    trip = _by_way_of_home_from(_with_served_ways(completed(trip, today, inventory), inventory))
    taken = " ".join([party, recounted, *(str(value) for _, value in pointers.leaves(route))])
    stating = stating_for(planner, trip, stated, inventory)
    unplaced = read_wishes(stating, board, taken)
    stating.add(stations)
    stating.add(
        restricting.for_children(stating.matcher, _youngest(goal))
        if children
        else restricting.for_adults(stating.matcher, stating.terms)
    )
    avoided = {tag for own in stating.terms.tastes if own.kind == "journey" for tag in own.tags}
    trip = trip.changed(
        stops=tuple(stop.changed(by="") if stop.by in avoided else stop for stop in trip.stops),
        home_by="" if trip.home_by in avoided else trip.home_by,
    )
    asked = [
        text
        for key, text in trip.guessed.items()
        if "no day" in text or "how long" in text or key in ("city", "people")
    ]
    brief = Brief(
        trip=trip,
        terms=stating.terms,
        unplaced=tuple(unplaced),
        doubts=tuple(dict.fromkeys([*doubts, *unsure, *asked, *miscounted(trip, goal), *stating.matcher.doubts])),
        assumed=tuple(dict.fromkeys([*trip.guessed.values(), *stating.matcher.notes])),
    )
    return Reading(brief, budget=stating.budget)


def stating_for(planner: PlannerCore, trip: Trip, stated: Terms, inventory: Inventory) -> Stating:
    named = [town_key(stop.city) for stop in trip.stops]
    every = (towns_in(inventory, stated.region) or list(inventory.towns)) if stated.any_cities else named
    dates = [trip.first_day + timedelta(day) for day in range(trip.nights + 1)] if trip.first_day else []
    bedless = {*named} - {town_key(stop.city) for stop in trip.stops if stop.nights != 0}
    return Stating(Matcher(planner, inventory, every, bedless), stated, trip.people or 1, dates)


def _route(
    planner: PlannerCore, route: dict[str, Any], goal: Source, today: date, inventory: Inventory
) -> tuple[Trip, Terms, list[str]] | None:
    origins, places = ends_of(planner, route, goal)
    count, home = _city_count(goal), {town_key(sheet_name(inventory, own)) for own in origins}
    named_region = _region_in(goal, origins)
    if count or named_region:  # The model then fills the form with towns of its own choice.
        places = [own for own in places if goal.states(own) or (goal.hints_at(own) and towns.towns_named(own))]
        places = [own for own in places if not named_region or sheet_name(inventory, own) or towns.towns_named(own)]
        places = places or [named_region] * bool(named_region)
    known = [own for own in places if town_key(sheet_name(inventory, own)) in inventory.towns or not inventory.towns]
    count *= len(inventory.towns) > len(known) and len(known) < 2
    if known and count <= 1:
        trip, doubts = trip_from(planner, route, goal, today, ideas=False)
        spoken = (stop.by and planner.says(goal.text, f"Do they want to go by {stop.by}?") for stop in trip.stops)
        stops = tuple(
            stop if said and not re.search(f"{FOND}{stop.by}s", goal.text) else stop.changed(by="")
            for stop, said in zip(trip.stops, spoken, strict=True)
        )
        trip = trip.changed(stops=stops, home_by=trip.home_by if goal.hints_at(trip.home_by) or stops[0].by else "")
        return trip, Terms(any_nights="nights" in trip.guessed and len(stops) > 1), doubts
    region = next((own for own in reversed(places) if town_key(own) in towns.regions()), next(iter(places), ""))
    there = [town for town in towns_in(inventory, region) if town not in home]
    is_a_place = town_key(region) in towns.regions() or (towns.towns_named(region) and not count)
    if not inventory.towns or (is_a_place and not there):
        return None
    timing, count = Timing(route, goal, today), max(1, min(count, len(inventory.towns.keys() - home)))
    nights = timing.total()
    shares = [None if nights is None else nights // count + (at < nights % count) for at in range(count)]
    by = (
        route.get("by", "")
        if route.get("by") and planner.says(goal.text, f"Do they want to go by {route['by']}?")
        else ""
    )
    if region and not there:
        timing.guessed["city"] = f"The offers do not say which of their towns suit “{region}”, so any may be chosen."
    trip = Trip(
        groups=tuple(Group(place=own) for own in origins),
        first_day=timing.first_day,
        stops=tuple(Stop(nights=share, by=by) for share in shares),
        returns=route["return"] != "one way" or not planner.says(goal.text, "Does it say that the trip is one way?"),
        guessed=timing.guessed,
    )
    return trip, Terms(any_cities=True, region=region * bool(there), any_nights=count > 1), timing.doubts


def _youngest(goal: Source) -> int:
    """The age of the youngest child, as far as the goal tells."""
    ages = (own for found in _AGES.findall(goal.text) for own in Source(" ".join(found)).numbers if own < _GROWN_UP)
    usual = next((age for word, age in _USUAL_AGES.items() if word in goal.text.lower()), _A_CHILD)
    return int(min(ages, default=usual))


def _is_a_sight(place: str, inventory: Inventory) -> bool:
    """Such as the Cliffs of Moher, which the model lists among the towns."""
    named = set(words_in(place))
    sights = (offer for offer in inventory if offer.kind == "activity")
    is_a_place = sheet_name(inventory, place) or towns.towns_named(place) or town_key(place) in towns.regions()
    return not is_a_place and any(named <= set(words_in(offer.name)) for offer in sights)


def _by_way_of_home_from(trip: Trip) -> Trip:
    """The town where the way home starts is a last stop, without a night."""
    if not (trip.home_from and trip.returns and trip.groups):
        return trip
    guessed = {key: text for key, text in trip.guessed.items() if key != "home"}
    return trip.changed(stops=(*trip.stops, Stop(city=trip.home_from, nights=0)), home_from="", guessed=guessed)


def _with_served_ways(trip: Trip, inventory: Inventory) -> Trip:
    """The model gives one leg's way to all. Where the offers have it for some legs only, it is meant for those."""
    starts = [trip.groups[0].place if trip.groups else "", *(stop.city for stop in trip.stops)]
    served = [
        any(stop.by in own.tags for own in inventory.journeys.get(town_key(start), {}).get(town_key(stop.city), ()))
        for start, stop in zip(starts, trip.stops, strict=False)
    ]
    meant, stops, guessed = (
        {stop.by for stop, own in zip(trip.stops, served, strict=True) if own},
        [],
        dict(trip.guessed),
    )
    for start, stop, own in zip(starts, trip.stops, served, strict=False):
        stops.append(stop if own or not start or stop.by not in meant else stop.changed(by=""))
        if stops[-1] != stop:
            guessed["by"] = f"The offers have no {stop.by} from {start} to {stop.city}, so that leg may go any way."
    home_by = "" if "by" in guessed and trip.home_by in meant else trip.home_by
    return trip.changed(stops=tuple(stops), home_by=home_by, guessed=guessed)


def _city_count(goal: Source) -> int:
    """A small model takes a count of days or people for it. It stands at most two words before its noun."""
    before = (word for own in _CITIES.findall(fold(goal.text)) for word in reversed(own.split()))
    return next((int(count) for word in before for count in Source(word).numbers if 2 <= count <= _MOST_CITIES), 0)


def _region_in(goal: Source, origins: list[str]) -> str:
    """The last state or country that it names, other than where they start. "In" is not the code of India."""
    runs = (own.split() for own in re.findall(r"[A-Z]\w+(?: [A-Z]\w+)*", goal.text))
    names = [" ".join(run[at:]) for run in runs for at in reversed(range(len(run)))]
    starts = Source(" ".join(origins))
    known = (own for own in reversed(names) if town_key(own) in towns.regions() and (own[3:] or own.isupper()))
    return next((own for own in known if not starts.states(own)), "")


def completed(trip: Trip, today: date, inventory: Inventory) -> Trip:
    """Days cannot be worked out without a first one and a length. What stands in for those is put to the user."""
    guessed = dict(trip.guessed)
    if trip.first_day is None:
        leaving = (
            own
            for group in trip.groups
            for offers in inventory.journeys.get(town_key(group.place), {}).values()
            for own in offers
        )
        dated = [day for offer in leaving if (day := wording.as_date(offer.date)) and day > today]
        first = min(dated, default=None) or days.day_of("Friday", today) or today
        guessed["first_day"] = (
            f"The goal gives no day, so the trip is laid out from {wording.day_label(first)}. When do you go?"
        )
        trip = trip.changed(first_day=first)
    if open_ended := [stop.city or "each city" for stop in trip.stops if stop.nights is None]:
        guessed["nights"] = (
            f"The goal does not say how long you stay in {open_ended[0]}, so it is {_USUAL_NIGHTS} nights."
        )
    if not trip.people:
        guessed["people"] = "The goal gives no head count, so the trip is for one. How many go?"
    stops = tuple(stop.changed(nights=_USUAL_NIGHTS) if stop.nights is None else stop for stop in trip.stops)
    return trip.changed(stops=stops, people=trip.people or 1, guessed=guessed)
