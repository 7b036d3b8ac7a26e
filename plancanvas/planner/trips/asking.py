"""Puts the questions about a trip to a small model, and lays out what it has read after each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans.brief import Brief, Group, Trip, Wish
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner import days
from plancanvas.planner.context.facts import facts_in
from plancanvas.planner.context.tailoring import tailored
from plancanvas.planner.guard.accounting import things_left
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, answer_in, record, today_of
from plancanvas.planner.reading import Reading
from plancanvas.planner.trips.journeys import LATE, late_starts, with_likely_ways, with_named_way
from plancanvas.planner.trips.labels import counted_for
from plancanvas.planner.trips.layout import laid_out, role_of, visits_of, ways_in, ways_named
from plancanvas.planner.trips.party import Party, read_party
from plancanvas.planner.trips.route import checked_route, is_for_each, respelled, route_shape, trip_from
from plancanvas.planner.trips.wishes import Wishes, without_the_way_home
from plancanvas.planner.whole.written import is_whole_plan, reading_of
from plancanvas.retrieval.index import Index

_BEST = 3
_BESIDE_A_DAY = re.compile(r"(?i)\bthe (day|night|evening|morning) (before|after)\b(?! tomorrow)")


def is_about_a_trip(index: Index, goal: str) -> bool:
    """Whether most of the tools that the goal is nearest to have a part in one."""
    best = [index.catalog[name] for name, _ in index.search(goal, _BEST)]
    return bool(ways_in(index.catalog)) and 2 * sum(tool.trip is not None for tool in best) > len(best)


def read_trip(planner: PlannerCore, board: Board, goal: Source) -> Iterator[Reading]:
    index, today, ways = planner.index, today_of(board), list(ways_in(planner.index.catalog))
    shape = route_shape(ways)
    reply = planner.ask("read_route", shape, 300, goal=goal.text, ways=", ".join(ways))
    if is_whole_plan(reply):
        yield reading_of(planner, board, goal, reply)[0]
        return
    route = checked_route(answer_in(reply, shape), goal)
    trip, doubts = trip_from(planner, route, goal, today)
    kept = [place for place in route["destinations"] if trip.ideas or any(place == stop.city for stop in trip.stops)]
    taken = [str(value) for _, value in pointers.leaves(route | {"destinations": kept, "return": trip.home_from})]
    taken += [f"{stop.nights} {stop.by}" for stop in trip.stops]
    taken += [own for way, tool in ways_in(index.catalog).items() if way == trip.home_by for own in role_of(tool).also]
    trip = respelled(trip)
    timing = " ".join(route.get(key, "") for key in ("start", "end", "length"))
    if "end" not in route and (trip.stops[1:] or "length" not in route):
        nights = [stop.nights for stop in trip.stops]
        timing += "".join(f" {own}" for own in (dict.fromkeys(nights) if is_for_each(goal) else nights))
    trip, party, children, unsure = read_party(planner, trip, goal, timing) if trip.stops else Party(trip)
    if outing := counted_for(index.catalog, goal, trip.people):
        unsure = (*unsure, f"The {trip.people} of the {outing} are taken to be those who travel.")
    trip = trip.changed(guessed=trip.guessed | {"people": unsure[0]}) if unsure else trip
    late = list(late_starts(index.catalog, trip, goal, route.get("when", "")))
    taken += [party, *(own.said for own in late)]
    is_way_open = trip.stops and not trip.stops[0].by and ways_named(index.catalog, goal.text)  # As by "no flights".
    if trip.groups and trip.stops and not is_way_open and not facts_in(board.head.context):
        early = laid_out(index, with_likely_ways(planner, trip).changed(wishes=tuple(late)))
        yield replace(early, steps=early.steps[:1], partial=True)
    wishes = Wishes(planner, goal, trip, today, Source(" ".join([*taken, *(stop.city for stop in trip.stops)])))
    wishes.read_goal()
    trip = trip.changed(wishes=(*wishes.found, *(_for_children(index.catalog, trip) if children else ())))
    trip = with_likely_ways(planner, with_context(planner, board, with_named_way(index.catalog, trip, goal)))
    trip = trip.changed(wishes=(*trip.wishes, *late))
    reading = laid_out(index, trip)
    used = [timing, party, *wishes.unplaced, *(pointers.canonical(step.arguments) for step in reading.steps)]
    used += [*(f"{one.nights} {(one.nights or 0) + 1}" for one in trip.stops), *(one.said for one in trip.wishes)]
    used += _days_within(trip, route.get("when", ""))
    used += [str((wishes.budget or {}).get("amount", "")), *wishes.notes]
    unread = [] if children else goal.numbers_missing_from(" ".join(used))  # With children, they are ages.
    unread += [
        own
        for own in goal.clocks
        if own not in " ".join(used) and not any(Source(one).clocks for one in (*unread, *wishes.unplaced))
    ]
    beside = _BESIDE_A_DAY.finditer(without_the_way_home(goal.text, trip))
    unread += [own[0] for own in beside if own[0] not in " ".join(wishes.unplaced)]
    unread += _weekdays_left(goal, trip, [route.get("when", ""), *wishes.unplaced])
    is_untimed = not re.search(r"\d\d:\d\d|afternoon|evening|overnight", " ".join(used))
    unread += [own[0] for own in LATE.finditer(route.get("when", "")) if own[0] in goal.text and is_untimed]
    told = [*wishes.unplaced, *wishes.doubts, *wishes.served]
    told += [one.said for one in trip.wishes if one.stance != "want"]
    unread += things_left(index.catalog, goal, reading.steps, " ".join(told))
    unplaced, doubts = (*wishes.unplaced, *unread), [*reading.brief.doubts, *doubts, *unsure, *wishes.doubts]
    brief = reading.brief.changed(
        unplaced=unplaced, doubts=tuple(doubts), assumed=(*reading.brief.assumed, *wishes.notes)
    )
    yield finished(planner, board, replace(reading, brief=brief, budget=wishes.budget))


def _days_within(trip: Trip, when: str) -> list[str]:
    """The day that the trip is for, such as a wedding's, if it lies between the way out and the way home."""
    every = [trip.first_day + timedelta(day) for day in range(1, trip.nights or 0)] if trip.first_day else []
    return [str(day.day) for day in every if days.spans_in(when) == [(day.month, day.day, day.day)]]


def _weekdays_left(goal: Source, trip: Trip, taken: list[str]) -> list[str]:
    """Those that the goal names, and on which nothing was put."""
    used = [*(day for own in visits_of(trip) for day in (own.arrival, own.leaving)), *(own.day for own in trip.wishes)]
    known = {days.WEEKDAYS[day.weekday()] for day in used if day} | set(Source(" ".join(taken)).weekdays())
    return [own for own in goal.weekdays() if trip.first_day and goal.states(own) and own not in known]


def restored(planner: PlannerCore, board: Board, brief: Brief) -> Reading:
    """The steps for a brief that a board has already, with whatever the user has changed in it."""
    assert brief.trip is not None
    needs, steps = {need.id: need for need in brief.needs}, list[Step]()
    for step in laid_out(planner.index, brief.trip).steps:
        if (need := needs.get(step.id)) and step.tool in need.tools and set(step.needs()) <= {one.id for one in steps}:
            steps.append(with_arguments(step, board.catalog[step.tool], step.arguments | need.values))
    made = {step.id for step in steps}
    listed = tuple(need.changed(steps=(need.id,)) if need.id in made else need for need in brief.needs)
    return finished(planner, board, Reading(brief.changed(needs=listed), tuple(steps)))


def finished(planner: PlannerCore, board: Board, reading: Reading) -> Reading:
    """With the context applied, and with the same trip to each of the other ideas as spare calls."""
    trip, spare = reading.brief.trip or Trip(), []
    for idea in trip.ideas[1:]:
        other = laid_out(planner.index, trip.changed(stops=(trip.stops[0].changed(city=idea),)))
        main = (step for step in other.steps if role_of(board.catalog[step.tool]).kind in ("journey", "stay"))
        spare += [Node(step=step, need=f"{idea} instead") for step in main if not step.id.startswith("home")]
    return replace(reading, steps=tuple(tailored(planner, reading.steps, board.head.context)), spare=tuple(spare))


def _for_children(catalog: Catalog, trip: Trip) -> Iterator[Wish]:
    for tool in catalog.values() if any(stop.nights for stop in trip.stops) else ():
        for name, schema in tool.inputs.properties.items() if tool.trip and tool.trip.usual else ():
            if "children" in schema.get("x-cues", ()):
                yield Wish(said="a trip with children", tool=tool.name, values={name: True})


def with_context(planner: PlannerCore, board: Board, trip: Trip) -> Trip:
    """Where the traveller starts, and how they like to go, if the goal leaves that open and the context knows."""
    ways, gaps = ways_in(board.catalog), dict[str, object]()
    if not trip.groups and any(stop.nights or stop.by for stop in trip.stops):
        gaps["origin"] = {"type": "string", "description": "The city where the user lives or is now"}
    if trip.stops and not trip.stops[0].by:
        gaps["way"] = {"enum": list(ways), "description": "How the user prefers to travel"}
    tool = Tool(name="trip", parameters=record({}, gaps))
    (step,) = tailored(planner, [Step(id="trip", tool="trip", arguments={})], board.head.context, {"trip": tool})
    for pointer, fact in step.from_context.items():
        name, value = pointer[1:], step.arguments[pointer[1:]]
        if name == "way":
            trip = trip.changed(stops=(trip.stops[0].changed(by=value), *trip.stops[1:]))
        elif value not in (stop.city for stop in trip.stops):
            trip = trip.changed(groups=(Group(place=value),))
        else:
            continue
        told = f"You travel by {value}" if name == "way" else f"You start from {value}"
        trip = trip.changed(guessed=trip.guessed | {name: f"{told} ({wording.fact_label(fact)})."})
    return trip
