"""The changes to a trip's route: a stop that is skipped, a further one, and another order."""

import re
from datetime import timedelta
from functools import partial

from plancanvas.domain.boards.editing import without_steps
from plancanvas.domain.plans.brief import Brief, Stop, Trip, Wish, brief_of
from plancanvas.domain.trips.towns import town_named
from plancanvas.domain.values import wording
from plancanvas.planner import days
from plancanvas.planner.following import followed
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.instructions.change_forms import stops_of
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.instructions.recounting import move_item
from plancanvas.planner.instructions.revision import ChangingPlan, NotUnderstood, Unclear
from plancanvas.planner.planner import or_null, record, several
from plancanvas.planner.reading import Reading
from plancanvas.planner.trips.journeys import way_if_near
from plancanvas.planner.trips.labels import labels_in, things_in
from plancanvas.planner.trips.layout import is_the_trips_car, role_of, visit_for, visits_of, ways_named
from plancanvas.planner.trips.relaying import relaid
from plancanvas.planner.trips.route import detail
from plancanvas.retrieval.text import terms

NO_STAY = re.compile(r"(?i)\b(last|first|next|that|per|\w+day) (night|week)\b|\bnight (out|at|market|tour|train)\b")
_ALL_TURNED = re.compile(r"(?i)\b(revers\w+|backwards|(other|opposite) (way a?round|order)|umgekehrt\w*)\b")
_BETWEEN = re.compile(r"(?i)\b((in ?)?between|in the middle|dazwischen|entre)\b")
_ORDER = re.compile(
    rf"{_ALL_TURNED.pattern}|\b(first|last|before|after|order|swap|switch|flip|(start|begin|end|finish)\w* (in|with)"
    r"|zuerst|zuletzt|abord|primero|prima|primeiro)\b(?! (class|night|day|\d))"
)


def skip(plan: ChangingPlan, city: str) -> None:
    """Its nights go to the next stop, or else to the one before it, so that the trip keeps its days."""
    brief, trip = _route(plan)
    cities = [stop.city for stop in trip.stops]
    if city not in cities or not cities[1:]:
        raise NotUnderstood(f"The trip cannot do without {city}. Which place should take its place?")
    if _is_about_its_steps(plan, city):
        raise Unclear(f"Should {city} be left out? If so, say “skip {city}”.")
    stops, at = list(trip.stops), cities.index(city)
    gone = stops.pop(at)
    heir = stops[near := min(at, len(stops) - 1)]
    nights = None if heir.nights is None else heir.nights + (gone.nights or 0)
    stops[near] = heir.changed(nights=nights, by=heir.by or gone.by * (at == 0))
    there = {own.id for item in plan.items() if item.town == city and item.kind == "activity" for own in item.steps}
    plan.steps = without_steps(plan.steps, plan.board.catalog, _asked_for(brief) & there)
    wishes = (own for own in _settled(plan, trip, but=city) if own.city != city)
    home_from = "" if trip.home_from == city else trip.home_from
    _reroute(plan, brief, trip.changed(stops=tuple(stops), wishes=tuple(wishes), home_from=home_from))
    if gone.nights:
        plan.notes.append(f"The trip keeps its days, so {heir.city} gets {wording.count(gone.nights, 'night')} more.")


def _is_about_its_steps(plan: ChangingPlan, city: str) -> bool:
    """As "no breakfast in Venice" is."""
    labels, beside = labels_in(plan.board.catalog).values(), re.compile(rf"(?i)\b(in|at|for) {re.escape(city)}\b")
    units = set(terms(" ".join(days.UNITS)))
    parts = [set(terms(own)) - units for own in parts_of(plan.said) if beside.search(own)]
    return any(one.option and one.spelled_in(own) for one in labels for own in parts)


def further_town(plan: ChangingPlan) -> str:
    """The town that the plan lacks, where the words speak of staying in one."""
    said, known = plan.said, Source(" ".join(step.label for step in plan.steps))
    timed = Source(NO_STAY.sub("", said.text))
    if not (timed.counts_in("night") or timed.counts_in("week") or timed.lengths - {1}):
        return ""
    names = re.findall(r"\b[A-ZÀ-Þ]\w{2,}(?: [A-ZÀ-Þ]\w+)*", said.text)
    named = [own for own in names if not (known.hints_at(own) or Source(own).has_a_day or Source(own).counts_time)]
    named = [
        own for own in named if not said.text.startswith(own) or Source(" ".join(words_of(said.text)[1:2])).numbers
    ]
    town = detail(plan.planner, said, "Which town does it name?", {"enum": named}) if named else ""
    return town if town and (town_named(town) or plan.planner.says(said.text, f"Is {town} a town?")) else ""


def add(plan: ChangingPlan, town: str) -> None:
    """It comes last, unless the words put it beside another stop. The trip is longer by its nights."""
    (brief, trip), said = _route(plan), plan.said
    length = detail(plan.planner, said, f"How long is the stay in {town}?", days.LENGTH)
    if not (nights := days.nights_of(length, last=False)) or not said.lasts(length):
        raise NotUnderstood(f"For how many nights in {town}?")
    at = _place_of(plan, trip, town)
    before = [stop.city for stop in trip.stops[:at]][-1:] or [group.place for group in trip.groups]
    by = next(iter(ways_named(plan.board.catalog, said.text)), "") or way_if_near(plan.planner, before, town)
    stops = list(trip.stops)
    if at == 0:  # The first stop's way is the usual one of the whole trip.
        by = by or stops[0].by
        stops[0] = stops[0].changed(by=way_if_near(plan.planner, [town], stops[0].city) or stops[0].by)
    stops.insert(at, Stop(city=town, nights=nights, by=by))
    later, wishes = visits_of(trip)[at:], _settled(plan, trip)
    for item in plan.items():
        if item.day and item.steps[0].id in _asked_for(brief) and any(item.town == own.city for own in later):
            move_item(plan, item, item.day + timedelta(nights))
    _reroute(plan, brief, trip.changed(stops=tuple(stops), wishes=tuple(wishes)))
    where = f"before {later[0].city}" if later else f"after {before[0]}"
    plan.notes.append(f"{town} comes {where}, and the trip is {wording.count(nights, 'night')} longer.")


def reordered(plan: ChangingPlan) -> bool:
    """Whether the words put the stops in another order. In its usual form the model would rename them."""
    cities, said = stops_of(plan.board), plan.said
    parts = [own for own in parts_of(said) if _ORDER.search(own) and not things_in(plan.board.catalog, own)]
    parts = [own for own in parts if _ALL_TURNED.search(own) or any(map(Source(own).states, cities))]
    if not (cities and parts) or len(set(cities)) < len(cities) or further_town(plan):
        return False
    shape = record({"order": or_null(several({"enum": cities}, len(cities)))})
    read = plan.planner.answer("read_order", shape, 80, towns=", ".join(cities), instruction=", ".join(parts))
    if (order := read.get("order", cities)) == cities or sorted(order) != sorted(cities):
        return False
    plan.carry_out(partial(_reorder, plan, order))
    plan.followed += [{"action": "reorder", "into": " ".join(parts)}] * plan.is_changed
    return True


def _reorder(plan: ChangingPlan, cities: list[str]) -> None:
    """Each stop keeps its nights and its outings. The way there, and each after it, stay as they were."""
    brief, trip = _route(plan)
    by_city = {stop.city: stop for stop in trip.stops}
    stops = (by_city[city].changed(by=own.by) for city, own in zip(cities, trip.stops, strict=True))
    new = trip.changed(stops=tuple(stops), home_from="" if trip.home_from in cities else trip.home_from)
    was = {own.city: own.arrival for own in visits_of(trip)}
    later = {own.city: own.arrival - day for own in visits_of(new) if own.arrival and (day := was[own.city])}
    for item in plan.items():
        if item.day and item.steps[0].id in _asked_for(brief) and item.town in later:
            move_item(plan, item, item.day + later[item.town])
    wishes = _settled(plan, trip)
    for at, wish in enumerate(wishes):
        if wish.day and later.get(wish.city):
            wishes[at] = wish.changed(day=wish.day + later[wish.city])
            plan.doubt(f"“{wish.said}” moves with {wish.city}, and is no longer on {wording.day_label(wish.day)}.")
    _reroute(plan, brief, new.changed(wishes=tuple(wishes)))
    plan.notes.append(f"The order is now {', '.join(cities)}.")


def _asked_for(brief: Brief) -> set[str]:
    """The steps that instructions have added."""
    return {name for need in brief.needs if need.id.startswith("added:") for name in need.steps}


def _place_of(plan: ChangingPlan, trip: Trip, town: str) -> int:
    named = [at for at, stop in enumerate(trip.stops) if plan.said.states(stop.city)]
    if named[1:]:
        return named[1]
    if not named and trip.stops[1:] and _BETWEEN.search(plan.said.text):
        if trip.stops[2:]:
            raise NotUnderstood(f"Between which two stops should {town} come?")
        return 1
    beside = trip.stops[named[0] if named else 0].city
    first = detail(plan.planner, plan.said, "Which town is visited first?", {"enum": [town, beside]})
    if first == town and plan.planner.says(plan.said.text, "Does it say before, first or on the way there?"):
        return named[0] if named else 0
    return named[0] + 1 if named else len(trip.stops)


def _route(plan: ChangingPlan) -> tuple[Brief, Trip]:
    """The brief and its trip, as the instruction has left them so far."""
    since = plan.rerouted or Reading(brief_of(plan.board.head) or Brief(), tuple(plan.board.steps))
    brief = followed(since.brief, since.steps, plan.steps, plan.board.catalog)
    if not (brief.trip and brief.trip.stops):
        raise NotUnderstood("This plan was not drafted from a goal, so its stops change only step by step.")
    return brief, brief.trip


def _settled(plan: ChangingPlan, trip: Trip, but: str = "") -> list[Wish]:
    """Each outing or place to stay near, tied to its city. Of those in `but`, only a named place is."""

    def settled(wish: Wish) -> Wish:
        city, tool = visit_for(visits_of(trip), wish).city, plan.board.catalog.get(wish.tool)
        named = any(isinstance(own, str) and own[:1].isupper() for own in wish.values.values())
        kind = role_of(tool).kind if tool and wish.stance == "want" and not is_the_trips_car(tool, wish) else "journey"
        is_local = kind not in ("journey", "stay") or (kind == "stay" and named and not trip.stops[1:])
        return wish.changed(city=city) if is_local and (named or city != but) else wish

    return list(map(settled, trip.wishes))


def _reroute(plan: ChangingPlan, brief: Brief, trip: Trip) -> None:
    plan.steps, new = relaid(plan.planner, plan.board, plan.steps, brief, trip)
    present = {step.id for step in plan.steps}
    needs = tuple(need for need in new.needs if not need.id.startswith("added:") or present & set(need.steps))
    doubts = tuple(dict.fromkeys([*brief.doubts, *new.doubts]))
    plan.rerouted = Reading(new.changed(needs=needs, doubts=doubts), tuple(plan.steps))
