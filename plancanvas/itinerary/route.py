"""Solves the route: the towns and their nights, the journeys between them, and a bed for each night.

It also chooses as many meals and activities as each stop has room for, though not when, so that the wishes and the
budget have their say in the route.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, islice, pairwise, product
from typing import NamedTuple

from ortools.sat.python.cp_model import IntVar, LinearExpr

from plancanvas.domain.trips import towns
from plancanvas.domain.trips.hours import DAY
from plancanvas.domain.trips.offers import Inventory, Kind, Offer
from plancanvas.domain.trips.terms import ACTIVITIES
from plancanvas.domain.trips.towns import minutes_between, town_key
from plancanvas.errors import Refused
from plancanvas.itinerary import legs
from plancanvas.itinerary.days import BASE, FULL_DAYS, room_in
from plancanvas.itinerary.legs import HOUR, Leg
from plancanvas.itinerary.limits import LimitedModel, Weight
from plancanvas.itinerary.problem import Choice, TripProblem, lock_on
from plancanvas.itinerary.worth import A_MINUTE_AWAY, Worth, distinct

_ONE_BED = "one place to stay at each stop"
_MOST_TOWNS = 8
_MOST_ROUTES = 2000
_NIGHTS_ASTRAY = 3
_CHECK_IN, _CHECK_OUT = 15 * HOUR, 11 * HOUR
_A_MOVE, _UNEVEN, _NO_BED = 150, 250, 2000
_FEW = 3


class Stopover(NamedTuple):
    town: str
    arrival: Leg
    departure: Leg


@dataclass(frozen=True)
class Route:
    stopovers: list[Stopover]
    choices: list[Choice]
    """The journeys and the stays."""
    extras: set[str]
    """The meals and activities with which it kept the budget."""
    clashes: tuple[tuple[str, ...], ...]


def solve_route(worth: Worth) -> Route:
    return _Routing(worth).solve()


def towns_in(inventory: Inventory, region: str) -> list[str]:
    """A region that the gazetteer does not know may be in the sheet's own cells."""
    key = town_key(region)

    def lies_there(town: str) -> bool:
        if key not in towns.regions():
            return any(key in offer.tags for offer in inventory.at(town, "stay") + inventory.at(town, "activity"))
        middle = inventory.middle(town)
        namesakes = towns.towns_named(inventory.towns[town])
        near = [own for own in namesakes if not middle or towns.kilometres(own.position, middle) < 50]
        known = near or ([towns.town_at(middle)] if middle else [])
        return not known or any(key in own.regions for own in known)

    return [town for town in inventory.towns if not region or lies_there(town)]


def _itineraries(problem: TripProblem) -> list[tuple[str, ...]]:
    """The orders of towns to choose from."""
    named = tuple(town_key(stop.city) for stop in problem.trip.stops)
    if not problem.terms.any_cities:
        return [named]
    free = [town for town in towns_in(problem.inventory, problem.terms.region) if town != problem.home]
    if len(free) < len(named):
        free += [town for town in problem.inventory.towns if town not in (*free, problem.home)]
    home, onward = problem.home if problem.inventory.journeys else "", problem.inventory.journeys

    def longer(path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        here = path[-1] if path else home
        if len(path) == len(named):
            yield from [path] * (not home or not problem.trip.returns or legs.connected(problem, here, home))
            return
        for town in free:
            if town not in path and (not here or not onward or town in onward.get(here, ())):
                yield from longer((*path, town))

    found, seen = [named] * all(named), set(filter(None, named))
    for path in islice(longer(()), _MOST_ROUTES):
        if len(seen | set(path)) <= max(_MOST_TOWNS, len(named)):
            found.append(path)
            seen |= set(path)
    if not found and len(free) < len(named):
        raise Refused(f"The offers are in too few towns for {len(named)} stops.")
    return found or [tuple(free[: len(named)])]


class _Routing:
    def __init__(self, worth: Worth) -> None:
        self.worth, self.problem, self.limited = worth, worth.problem, LimitedModel()
        self.model, self.nights = self.limited.model, worth.problem.trip.nights
        self.orders = _itineraries(worth.problem)
        self.count = len(self.orders[0])
        self.visits: dict[tuple[int, str, int, int], IntVar] = {}
        """By the stop's number, its town, its first night and the day of leaving."""
        self.legs: list[tuple[int, Leg, IntVar]] = []
        self.stays: list[tuple[Choice, IntVar]] = []
        self.extras: list[tuple[str, Offer, IntVar]] = []
        self.breaking: dict[tuple[str, int, str], list[IntVar]] = defaultdict(list)
        """By the limit's name, its weight, and where: one that must give way on a leg still holds for the rest."""

    def solve(self) -> Route:
        self._add_visits()
        self._add_legs()
        for town in dict.fromkeys(town for _, town, _, _ in self.visits):
            self._add_stays(town)
            self._add_extras(town, "meal")
            self._add_extras(town, "activity")
        self._hold_limits()
        outcome = self.limited.solve(near_enough=10 + 3 * self.nights)
        way = [leg for _, leg, own in self.legs if outcome.has(own)]
        stopovers = [Stopover(leg.to, leg, onward) for leg, onward in pairwise(way)]
        stays = (self._timed(choice, stopovers) for choice, own in self.stays if outcome.has(own))
        extras = {offer.id for _, offer, own in self.extras if outcome.has(own)}
        return Route(stopovers, [*(own for leg in way for own in leg.rides), *stays], extras, outcome.clashes)

    def _add_visits(self) -> None:
        stated, free = [stop.nights or 0 for stop in self.problem.trip.stops], self.problem.terms.any_nights
        starts, even = [0, *accumulate(stated)], self.nights / self.count
        by_town = defaultdict(list)
        for at in range(self.count):
            last = at == self.count - 1
            firsts = range(starts[at], starts[at] + 3) if at == 0 or not free else range(self.nights + 1)
            leavings = range(self.nights - 2, self.nights + 1) if last else [starts[at + 1]]
            leavings = range(self.nights + 1) if free and not last else leavings
            for town, first, leaving in product(dict.fromkeys(order[at] for order in self.orders), firsts, leavings):
                length = leaving - first
                if length >= min(1, stated[at]) and not (free and abs(length - even) > _NIGHTS_ASTRAY):
                    self.visits[at, town, first, leaving] = own = self.limited.choice(
                        -_UNEVEN * free * (length - even) ** 2
                    )
                    by_town[town].append(own)
        for visits in by_town.values() if self.problem.terms.any_cities else ():
            self.model.add_at_most_one(visits)

    def _add_legs(self) -> None:
        flow: dict[tuple[int, str, int, bool], list[LinearExpr]] = defaultdict(list)
        for (at, town, first, leaving), own in self.visits.items():
            flow[at, town, first, True].append(-own)
            flow[at, town, leaving, False].append(-own)
        for at in range(self.count + 1):
            options = []
            for leg, by in self._legs_before(at, sorted({key[2] for key in flow if key[::3] == (at - 1, False)})):
                homeward = at == self.count
                arrives, leaves = (
                    (at, leg.to, leg.first_night, True),
                    (at - 1, self._left(at, leg), leg.start // DAY, False),
                )
                if (homeward or arrives in flow) and (at == 0 or leaves in flow):
                    cost = sum(self.problem.cost(own.offer) for own in leg.rides)
                    options.append(own := self.limited.choice(legs.points_of(self.worth, leg, homeward), cost))
                    self.legs.append((at, leg, own))
                    for key in [arrives] * (not homeward) + [leaves] * (at > 0):
                        flow[key].append(own)
                    for name in legs.breaches(self.problem, leg, by):
                        self.breaking[name, Weight.TASTE, f"leg {at}"].append(own)
                    if leg.missing:
                        self.breaking["a journey for each leg", Weight.WHOLE_TRIP, f"leg {at}"].append(own)
            self.model.add_exactly_one(options)
        for terms in flow.values():
            self.model.add(LinearExpr.sum(terms) == 0)
        for (at, leg, own), (later_at, later, other) in product(self.legs, repeat=2) if self._has_day_trips else ():
            if later_at == at + 1 and leg.ready + HOUR > later.leave_by and (leg.rides or later.rides):
                self.model.add_implication(own, ~other)

    @property
    def _has_day_trips(self) -> bool:
        return any(first == leaving for _, _, first, leaving in self.visits)

    def _left(self, at: int, leg: Leg) -> str:
        """The way home may start in another town than the last stop."""
        elsewhere = at == self.count and self.problem.trip.home_from and not self.problem.terms.any_cities
        return self.orders[0][-1] if elsewhere else leg.origin

    def _legs_before(self, at: int, days: list[int]) -> Iterator[tuple[Leg, str]]:
        problem, trip, homeward = self.problem, self.problem.trip, at == self.count
        ends = ((problem.home, *order, problem.home * trip.returns) for order in self.orders)
        by = (trip.home_by or trip.stops[0].by) if homeward else trip.stops[at].by
        for (origin, to), day in product(dict.fromkeys(own[at : at + 2] for own in ends), days if at else [0]):
            if homeward and trip.home_from and not problem.terms.any_cities:
                origin = town_key(trip.home_from)
            plain = legs.without_offer(problem, origin, to, day)
            found = legs.legs_between(self.worth, origin, to, day, by, homeward) if plain.missing else []
            for leg in (*found, plain):
                if not homeward or day == self.nights or (leg.rides and leg.end // DAY == self.nights):
                    yield leg, by

    def _add_stays(self, town: str) -> None:
        problem, here = self.problem, {key[2:] for key in self.visits if key[1] == town}
        there: dict[int, list[IntVar]] = defaultdict(list)
        for (_, own_town, first, leaving), own in self.visits.items():
            for night in range(first, leaving) if own_town == town else ():
                there[night].append(own)
        if "stay" in problem.terms.arranged:
            return
        pinned = [own for own in problem.pinned if own.offer.kind == "stay" and town_key(own.offer.city) in (town, "")]
        taken = problem.own_nights | {night for own in pinned for night in range(own.day, own.day + own.nights)}
        spans = {run for span in here for covered in (problem.own_nights, taken) for run in _runs(*span, covered)}
        known = len(self.stays)
        options = [own for span in sorted(spans) for own in self._stays_for(town, *span) or self._in_two(town, *span)]
        beds: dict[int, list[IntVar]] = defaultdict(list)
        middle = problem.inventory.middle(town)
        for choice in (*options, *pinned):
            offer, nights = choice.offer, range(choice.day, choice.day + choice.nights)
            far = minutes_between(middle, offer.position) if middle and offer.position else 0
            points = (self.worth.of(offer, len(nights) or 1) - 2 * A_MINUTE_AWAY * far) * len(nights)
            if nights and all(night in there and night not in problem.own_nights for night in nights):
                own = self.limited.choice(points + self.worth.kept(choice) - _A_MOVE, problem.cost(offer, len(nights)))
                self.stays.append((choice, own))
                for night in nights:
                    beds[night].append(own)
                for taste in () if choice in pinned else problem.broken_by(offer):
                    self.breaking[taste.label, Weight.TASTE, town].append(own)
        staying_on = self._staying_on(self.stays[known:])
        if not taken:
            stops = LinearExpr.sum([own for key, own in self.visits.items() if key[1] == town])
            moves = LinearExpr.sum([own for _, own in self.stays[known:]]) - LinearExpr.sum(staying_on)
            self.model.add(moves <= stops).only_enforce_if(self.limited.limit(_ONE_BED, Weight.TASTE))
        for night in there.keys() - problem.own_nights:
            bare = self.limited.choice(-_NO_BED)
            self.model.add(LinearExpr.sum([*beds[night], bare]) == LinearExpr.sum(there[night]))
            self.breaking["a bed each night", Weight.WHOLE_TRIP, f"night {night}"].append(bare)

    def _staying_on(self, stays: list[tuple[Choice, IntVar]]) -> list[IntVar]:
        """One for each two rows of a house that follow each other, as that is no move."""
        starting, found = defaultdict(list), []
        for choice, own in stays:
            starting[choice.offer.name, choice.offer.room_type, choice.day].append((choice, own))
        for choice, own in stays:
            for later, other in starting[choice.offer.name, choice.offer.room_type, choice.day + choice.nights]:
                if later.offer.id != choice.offer.id:
                    found.append(both := self.limited.choice(_A_MOVE))
                    self.model.add(2 * both <= own + other)
        return found

    def _stays_for(self, town: str, first: int, leaving: int) -> list[Choice]:
        problem, nights = self.problem, leaving - first

        def takes_them(offer: Offer) -> bool:
            return (
                (offer.min_nights or 1) <= nights and problem.can_have(offer) and problem.runs_on(offer, first, nights)
            )

        best, cheap, suiting, suiting_cheap, wished = self.worth.stays(town)
        lists = ((best, 1), (cheap, 1), (suiting, _FEW), (suiting_cheap, 2), (wished, _FEW))
        found = [offer for own, count in lists for offer in islice(filter(takes_them, own), count)]
        found += filter(takes_them, self.worth.held(town, "stay"))
        return [Choice(offer, first * DAY + _CHECK_IN, leaving * DAY + _CHECK_OUT) for offer in distinct(found)]

    def _in_two(self, town: str, first: int, leaving: int) -> list[Choice]:
        """One stay and then another, as where a hotel's low season ends and its high one begins."""
        cuts = range(first + 1, leaving)
        pairs = ((self._stays_for(town, first, cut), self._stays_for(town, cut, leaving)) for cut in cuts)
        return next(([*before, *after] for before, after in pairs if before and after), [])

    def _timed(self, stay: Choice, stopovers: list[Stopover]) -> Choice:
        """From when the party gets there until it has to leave, unless the plan has it for those nights already."""
        for own in self.problem.pinned:
            if own.key == stay.key:
                return own
        _, arrival, departure = next(own for own in reversed(stopovers) if own.arrival.first_night <= stay.day)
        start = min(max(stay.start, -(-arrival.ready // 15) * 15), stay.day * DAY + DAY - 1)
        end = max(min(stay.end, departure.leave_by // 15 * 15), stay.end // DAY * DAY)
        return Choice(stay.offer, start, end)

    def _add_extras(self, town: str, kind: Kind) -> None:
        problem, chosen = self.problem, []
        offers = self.worth.shortlist(town, kind)
        for offer in distinct([*offers, *(own for own in self.worth.held(town, kind) if own.id in self._locked)]):
            chosen.append(own := self.limited.choice(BASE + self.worth.of(offer), problem.cost(offer)))
            self.extras.append((town, offer, own))
        least, most = (2, 2) if kind == "meal" else (1, ACTIVITIES[problem.terms.pace])
        room: list[LinearExpr] = []
        needed: list[LinearExpr] = []
        for (at, own_town, first, leaving), own in self.visits.items():
            if own_town == town:
                whole = max(0, leaving - first - 1)
                ends = (at == 0 and not problem.home) + (
                    at == self.count - 1 and not (problem.home and problem.trip.returns)
                )
                room.append(most * whole * own)
                needed.append(min(least * min(whole + ends, leaving - first + 1), len(offers)) * own)
        for at, leg, own in self.legs:
            if at < self.count and leg.to == town:
                room.append(min(most, room_in(kind, leg.ready - leg.first_night * DAY, DAY)) * own)
            if at > 0 and self._left(at, leg) == town:
                room.append(min(most, room_in(kind, 0, leg.leave_by - leg.start // DAY * DAY)) * own)
        self.model.add(LinearExpr.sum(chosen) <= LinearExpr.sum(room))
        enough = self.limited.limit(FULL_DAYS, Weight.FULL_DAY)
        self.model.add(LinearExpr.sum(chosen) >= LinearExpr.sum(needed)).only_enforce_if(enough)

    @property
    def _locked(self) -> set[str]:
        return {*self.problem.required, *(own.offer.id for own in self.problem.pinned)}

    def _hold_limits(self) -> None:
        problem, limited = self.problem, self.limited
        timed = [*((choice, own) for _, leg, own in self.legs for choice in leg.rides), *self.stays]
        offers = [*((choice.offer, own) for choice, own in timed), *((offer, own) for _, offer, own in self.extras)]
        for (name, weight, _), breaking in self.breaking.items():
            limited.forbid(name, weight, breaking)
        for taste in problem.tastes:
            if taste.stance == "want":
                limited.demand(taste.label, Weight.WISH, (own for offer, own in offers if taste.matches(offer)))
        for offer in problem.required.values():
            limited.demand(lock_on(offer), Weight.LOCK, (own for other, own in offers if other.id == offer.id))
        for choice in problem.pinned:
            name, town = lock_on(choice.offer), town_key(choice.offer.city)
            if choice.offer.kind in ("journey", "stay"):
                limited.demand(name, Weight.LOCK, (own for other, own in timed if other.key == choice.key))
                continue
            limited.demand(name, Weight.LOCK, (own for other, own in offers if other.id == choice.offer.id))
            late = (own for _, leg, own in self.legs if leg.to == town and leg.ready > choice.start)
            early = (own for _, leg, own in self.legs if leg.origin == town and leg.leave_by < choice.end)
            limited.forbid(name, Weight.LOCK, [*late, *early] if len(set(self.orders[0])) == self.count else [])
        if problem.budget:
            limited.hold_budget(*problem.budget)


def _runs(first: int, leaving: int, covered: frozenset[int]) -> Iterator[tuple[int, int]]:
    """The stretches of these nights that are not covered."""
    for is_covered, nights in groupby(range(first, leaving), covered.__contains__):
        if not is_covered and (run := list(nights)):
            yield run[0], run[-1] + 1
