"""Solves the days of a route: which meals and activities, and when.

Each offer is tried at a few usual hours, moved to when it is open, and at the time that it has in the plan.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from ortools.sat.python.cp_model import IntVar, LinearExpr

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.trips.hours import DAY, is_open, open_spans, sitting_of
from plancanvas.domain.trips.offers import EVENING, NIGHTLIFE, OUTDOOR, SNACK, Kind, Offer, words_in
from plancanvas.domain.trips.terms import ACTIVITIES
from plancanvas.domain.trips.towns import Position, kilometres, minutes_between, town_key
from plancanvas.itinerary.legs import HOUR
from plancanvas.itinerary.limits import LimitedModel, Weight
from plancanvas.itinerary.problem import Choice, TripProblem, lock_on
from plancanvas.itinerary.worth import A_MINUTE_AWAY, Worth, distinct, sort_of

BASE = 130
"""The points for any meal or activity, which is more than its price can take away."""
FULL_DAYS = "two meals and an activity on each whole day"


class Hour(NamedTuple):
    usual: float
    earliest: float
    latest: float
    against: int = 0


_LUNCH, _DINNER = Hour(12.5, 11.5, 14.5), Hour(19, 17.5, 21)
_MEALS = (_LUNCH, Hour(13.75, 13.5, 14.5, 8), _DINNER, Hour(20.5, 20, 21.5, 10))
_BEFORE_A_SHOW = Hour(17.25, 17, 17.5, 30)
_BY_DAY = (Hour(10, 9, 11), Hour(11.5, 11, 11.75, 14), Hour(14.5, 13.5, 15.5), Hour(16.75, 16, 17.5, 4))
_AT_NIGHT, _A_SHOW = (Hour(21, 20.5, 22),), (Hour(19, 18.5, 20),)
_UNKNOWN_HOURS_END = 18 * HOUR + 30
_TICK = 15
_SAME_IN_A_DAY, _SAME_IN_A_TRIP, _AGAIN, _SNACK_FOR_DINNER, _UNASKED = 40, 12, 110, 90, 260
_SPECIAL_AGAIN, _HUNGER = 45, 20
_BEST_FOR_A_DAY = 12


@dataclass(frozen=True)
class Window:
    """The part of one day that the party spends in one town."""

    town: str
    day: int
    start: int
    end: int
    whole: bool


def room_in(kind: Kind, start: int, end: int) -> int:
    """How many there is time for between these minutes of a day."""
    hours, length = ((_LUNCH, _DINNER), 75) if kind == "meal" else (_BY_DAY[:1] + _BY_DAY[2:], 90)
    return sum(max(start, own.earliest * HOUR) <= min(end - length, own.latest * HOUR) for own in hours)


def travel(problem: TripProblem, one: Offer, other: Offer) -> int:
    if one.position and other.position:
        return minutes_between(one.position, other.position)
    return contexts.transfer_minutes(problem.context)


def solve_days(
    worth: Worth, windows: Sequence[Window], extras: set[str], spent: int
) -> tuple[list[Choice], tuple[tuple[str, ...], ...]]:
    """The choices, and the limits that clash. `extras` are to be tried on every day."""
    days = _Days(worth, extras, {window.town for window in windows})
    for window, centre in zip(windows, _centres(worth, windows), strict=True):
        days.add(window, centre)
    days.hold_limits(spent)
    outcome = days.limited.solve(near_enough=12 * len(windows))
    return [choice for choice, own in days.options if outcome.has(own)], outcome.clashes


def _centres(worth: Worth, windows: Sequence[Window]) -> list[Position | None]:
    """A part of its town for each day, so that there is little walking: where its steps are, or a cluster of sights."""
    found: dict[Window, Position | None] = {}
    for town in dict.fromkeys(window.town for window in windows):
        own = sorted((one for one in windows if one.town == town), key=lambda one: one.start - one.end)
        sights = [one.position for one in worth.shortlist(town, "activity")[: 3 * len(own)] if one.position]
        found |= dict(zip(own, _clusters(sights, len(own)), strict=False))
        for window in own:
            there = (one for one in worth.problem.present if window.start <= one.start < window.end)
            positions = [one.offer.position for one in there if one.offer.position and one.offer.kind == "activity"]
            found[window] = (
                _middle(positions) if positions else found.get(window) or worth.problem.inventory.middle(town)
            )
    return [found[window] for window in windows]


def _clusters(points: list[Position], count: int) -> list[Position]:
    """The middles of the largest first."""
    seeds = points[:1]
    while len(seeds) < min(count, len(points)):
        seeds.append(max(points, key=lambda point: min(kilometres(point, seed) for seed in seeds)))
    groups: dict[Position, list[Position]] = {}
    for _ in range(4):
        groups = defaultdict(list)
        for point in points:
            groups[min(seeds, key=lambda seed: kilometres(point, seed))].append(point)
        seeds = list(map(_middle, groups.values()))
    return list(map(_middle, sorted(groups.values(), key=len, reverse=True)))


def _middle(points: list[Position]) -> Position:
    return float(np.median([own[0] for own in points])), float(np.median([own[1] for own in points]))


def _sitting(choice: Choice) -> str:
    return sitting_of(choice.offer, choice.start % DAY, choice.end - choice.day * DAY)


class _Days:
    def __init__(self, worth: Worth, extras: set[str], towns: set[str]) -> None:
        self.worth, self.problem, self.extras, self.limited = worth, worth.problem, extras, LimitedModel()
        self.model = self.limited.model
        self.options: list[tuple[Choice, IntVar]] = []
        self.pinned = {own.key for own in self.problem.pinned}
        self.by_day: dict[int, list[tuple[Choice, IntVar]]] = defaultdict(list)
        self.whole: set[int] = set()
        wished = (own for town in towns for own in worth.shortlist(town, "activity") if worth.is_wished(own))
        self.wants_a_show = any(
            EVENING in own.tags or any(start >= 18 * HOUR for start in own.departures) for own in wished
        )
        self.known: set[int] = set()
        """The days that the plan has already in the same town, but for those that a journey has left."""

    def add(self, window: Window, centre: Position | None) -> None:
        problem, own = self.problem, dict[tuple[str, int, int], tuple[Choice, float]]()

        def points(offer: Offer) -> float:
            far = minutes_between(centre, offer.position) if centre and offer.position else 0
            return BASE + _HUNGER * (offer.kind == "meal") + self.worth.of(offer) - A_MINUTE_AWAY * min(far, 60)

        present = [one for one in problem.present if one.day == window.day and one.offer.kind in ("meal", "activity")]
        freed = window.whole and any(one.day == window.day and one.offer.kind == "journey" for one in problem.present)
        if not freed and any(town_key(one.offer.city) in (window.town, "") for one in present):
            self.known.add(window.day)
        kinds: tuple[Kind, Kind] = ("meal", "activity")
        for kind in kinds:
            offers = sorted(self.worth.shortlist(window.town, kind), key=points, reverse=True)
            held = {one.id for one in self.worth.held(window.town, kind)}
            tried = 0
            for offer in offers:
                special = offer.id in self.extras or offer.id in held or self.worth.is_wished(offer)
                if (tried < _BEST_FOR_A_DAY or special) and self._suits(offer, window.day):
                    timed = list(self._times(offer, window, [one for one in present if one.offer.id == offer.id]))
                    own |= {choice.key: (choice, points(offer) - against) for choice, against in timed}
                    tried += bool(timed) and offer.id not in held
            for choice in problem.pinned:
                if choice.offer.kind == kind and choice.day == window.day and window.start - DAY // 4 <= choice.start:
                    own |= {choice.key: (choice, BASE)} if town_key(choice.offer.city) in (window.town, "") else {}
        options = [
            (choice, self.limited.choice(worth + self.worth.kept(choice), problem.cost(choice.offer)))
            for choice, worth in own.values()
        ]
        self.options += options
        self.by_day[window.day] += options
        self.whole |= {window.day} if window.whole else set()
        self._keep_apart(options)

    def _suits(self, offer: Offer, day: int) -> bool:
        return self.problem.runs_on(offer, day) and not self.problem.broken_by(offer, self.problem.date_of(day))

    def _times(self, offer: Offer, window: Window, present: list[Choice]) -> Iterator[tuple[Choice, int]]:
        """With the points against each."""
        midnight, day, length = window.day * DAY, self.problem.date_of(window.day), offer.length
        first, last = self.problem.waking
        first, last = max(first, window.start - midnight), min(last, window.end - midnight)
        gap = contexts.transfer_minutes(self.problem.context)
        busy = [(start - midnight - gap, end - midnight + gap) for start, end in self.problem.busy]

        def fits(start: int, end: int) -> bool:
            free = all(end <= taken or until <= start for taken, until in busy)
            free = free and not any(own.is_in_the_way(offer.kind, day, start, end) for own in self.problem.tastes)
            return first <= start and end <= last and free and is_open(offer, day, start, end)

        for own in present:
            start = own.start - midnight
            if fits(start, own.end - midnight) and (not offer.departs or start in offer.departures):
                yield Choice(offer, own.start, own.end), 0
        if offer.departs:
            starts = [start for start in offer.departures if fits(start, start + length)]
            yield from ((Choice(offer, midnight + start, midnight + start + length), 0) for start in starts)
            return
        unknown = open_spans(offer, day) is None
        for hour in (*_hours_for(offer), *[_BEFORE_A_SHOW] * (offer.kind == "meal" and self.wants_a_show)):
            ticks = range(int(hour.earliest * HOUR), int(hour.latest * HOUR) + 1, _TICK)
            for start in sorted(ticks, key=lambda tick: abs(tick - hour.usual * HOUR)):
                if fits(start, start + length) and not (
                    unknown and hour in _BY_DAY and start + length > _UNKNOWN_HOURS_END
                ):
                    choice = Choice(offer, midnight + start, midnight + start + length)
                    light = SNACK in offer.tags and _sitting(choice) == "dinner"
                    yield choice, hour.against + _SNACK_FOR_DINNER * light
                    break

    def _keep_apart(self, options: list[tuple[Choice, IntVar]]) -> None:
        """One thing at a time, with the time to get from each to the next."""
        for start in {choice.start for choice, _ in options}:
            self.model.add_at_most_one(own for choice, own in options if choice.start <= start < choice.end)
        offers = distinct(choice.offer for choice, _ in options)
        far = max((travel(self.problem, offers[0], other) for other in offers), default=0)
        reach = 2 * max(far, contexts.transfer_minutes(self.problem.context))
        by_start: dict[int, list[tuple[Choice, IntVar]]] = defaultdict(list)
        for option in options:
            by_start[option[0].start].append(option)
        minutes: dict[tuple[str, str], int] = {}

        def too_far(one: Choice, other: Choice) -> bool:
            if (pair := (one.offer.id, other.offer.id)) not in minutes:
                minutes[pair] = travel(self.problem, one.offer, other.offer)
            return one.end + minutes[pair] > other.start

        for choice, own in options:
            for start in (start for start in by_start if choice.end <= start < choice.end + reach):
                if late := [variable for other, variable in by_start[start] if too_far(choice, other)]:
                    self.model.add_at_most_one([own, *late])

    def hold_limits(self, spent: int) -> None:
        problem, limited = self.problem, self.limited
        for day, options in self.by_day.items():
            self._hold_day(day, options)
        names, sorts = defaultdict(list), defaultdict(list)
        locked = {_name(choice) for choice in problem.pinned}
        for choice, own in self.options:
            if _name(choice) not in locked:
                names[_name(choice)].append((choice, own))
            elif choice.key not in self.pinned:
                self.model.add(own == 0)
            if sort := sort_of(choice.offer):
                sorts[choice.offer.kind, sort].append(own)
        eateries = Counter(town_key(own[0][0].offer.city) for (kind, _), own in names.items() if kind == "meal")
        for (kind, _), options in names.items():
            town = town_key(options[0][0].offer.city)
            days = (
                {choice.day for choice, _ in self.options if town_key(choice.offer.city) == town}
                if kind == "meal"
                else ()
            )
            if eateries[town] < 2 * len(days):  # Eating there again is better than not eating.
                offer = options[0][0].offer
                special = self.worth.is_wished(offer) + 2 * self.worth.is_a_treat(offer)
                self._at_most([own for _, own in options], 1, _AGAIN + _SPECIAL_AGAIN * special)
                self._at_most([own for _, own in options], 2, _AGAIN // 3)
                for day in days:
                    self.model.add_at_most_one(own for choice, own in options if choice.day == day)
            else:
                self.model.add_at_most_one(own for _, own in options)
        for variables in sorts.values():
            self._at_most(variables, 1, _SAME_IN_A_TRIP)
        for taste in problem.tastes:
            if taste.stance == "want" and taste.kind in ("meal", "activity"):
                serving = (
                    own
                    for one, own in self.options
                    if taste.is_served_by(one.offer, problem.date_of(one.day), one.start % DAY)
                )
                limited.demand(taste.label, Weight.WISH, serving)
        for offer in problem.required.values():
            if offer.kind in ("meal", "activity"):
                limited.demand(
                    lock_on(offer), Weight.LOCK, (own for one, own in self.options if one.offer.id == offer.id)
                )
        for choice in problem.pinned:
            if choice.offer.kind in ("meal", "activity"):
                limited.demand(
                    lock_on(choice.offer), Weight.LOCK, (own for one, own in self.options if one.key == choice.key)
                )
        if problem.budget:
            limited.hold_budget(problem.budget[0], problem.budget[1] - spent)

    def _hold_day(self, day: int, options: list[tuple[Choice, IntVar]]) -> None:
        problem, terms = self.problem, self.problem.terms
        had = [one for one in problem.present if one.day == day]
        frozen = not problem.fills and day in self.known

        def is_due(kind: Kind, start: int, end: int) -> bool:
            """Not where the party keeps some of those hours free."""
            in_the_way = (
                own.is_in_the_way(kind, problem.date_of(day), start * HOUR, end * HOUR) for own in problem.tastes
            )
            return day in self.whole and not any(in_the_way)

        for sitting, hours in (("lunch", (11, 15)), ("dinner", (18, 22))):
            meals = [own for choice, own in options if _sitting(choice) == sitting]
            self._at_most(meals, 1, 10 * _UNASKED)
            if meals and is_due("meal", *hours) and not (frozen and sitting not in map(_sitting, had)):
                self.limited.demand(FULL_DAYS, Weight.FULL_DAY, meals)
            elif frozen and sitting not in map(_sitting, had):
                self._at_most(meals, 0, _UNASKED)
        activities = [(choice, own) for choice, own in options if choice.offer.kind == "activity"]
        variables, count = [own for _, own in activities], sum(one.offer.kind == "activity" for one in had)
        if (stated := terms.activities.get(problem.date_of(day))) is not None:
            self.model.add(LinearExpr.sum(variables) <= stated).only_enforce_if(
                self.limited.limit("the pace", Weight.TASTE)
            )
        else:
            own = sum(day * DAY <= start < (day + 1) * DAY for start, _ in problem.busy)
            usual = max(0, ACTIVITIES[terms.pace] - own - (day not in self.whole))
            self._at_most(variables, count if frozen else usual, _UNASKED + 200 * (not frozen))
        if variables and is_due("activity", 9, 18) and stated != 0 and not (frozen and not count):
            self.limited.demand(FULL_DAYS, Weight.FULL_DAY, variables)
        sorts = defaultdict(list)
        for choice, variable in options:
            sorts[choice.offer.kind, sort_of(choice.offer)].append(variable)
        for (_, sort), alike in sorts.items():
            self._at_most(alike if sort else [], 1, _SAME_IN_A_DAY)

    def _at_most(self, variables: list[IntVar], count: int, against: int) -> None:
        """Each one more has these points against it."""
        if len(variables) > count:
            self.model.add(LinearExpr.sum(variables) <= count + self.limited.choice(-against, most=len(variables)))


def _name(choice: Choice) -> tuple[str, tuple[str, ...]]:
    """Two branches of one chain are one place."""
    return choice.offer.kind, words_in(choice.offer.name)


def _hours_for(offer: Offer) -> tuple[Hour, ...]:
    if offer.kind == "meal":
        return _MEALS
    if EVENING in offer.tags:
        return _AT_NIGHT if NIGHTLIFE in offer.tags else _A_SHOW
    return (*_BY_DAY, Hour(20.75, 18, 21, 25)) if offer.opening_hours and OUTDOOR not in offer.tags else _BY_DAY
