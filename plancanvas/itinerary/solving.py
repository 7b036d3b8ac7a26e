"""Solves a trip: first its route, then its days."""

from dataclasses import dataclass, replace

from plancanvas.domain.trips.hours import DAY
from plancanvas.domain.trips.terms import Pace, Style
from plancanvas.domain.trips.towns import town_key
from plancanvas.errors import PlancanvasError
from plancanvas.itinerary.days import Window, solve_days
from plancanvas.itinerary.problem import Choice, TripProblem
from plancanvas.itinerary.route import Stopover, solve_route
from plancanvas.itinerary.worth import Worth

MOST_NIGHTS, MOST_STOPS = 42, 12

_PACES: dict[Style, Pace] = {"thrifty": "relaxed", "balanced": "steady", "best": "full"}
_ALIKE, _DEARER = 0.7, 1.1


@dataclass(frozen=True)
class SolvedTrip:
    problem: TripProblem
    worth: Worth
    stopovers: list[Stopover]
    choices: list[Choice]
    """In the order of their times."""
    clashes: tuple[tuple[str, ...], ...]

    @property
    def cost(self) -> float:
        return sum(self.problem.amount(own.offer, own.nights or 1) or 0 for own in self.choices)


def solve(problem: TripProblem) -> SolvedTrip:
    if problem.trip.nights > MOST_NIGHTS or len(problem.trip.stops) > MOST_STOPS:
        raise PlancanvasError(
            f"Days are worked out for {MOST_NIGHTS} nights and {MOST_STOPS} stops at most. Split the trip."
        )
    worth = Worth(problem)
    route = solve_route(worth)
    spent = sum(problem.cost(own.offer, own.nights if own.offer.kind == "stay" else 1) for own in route.choices)
    windows = [window for own in route.stopovers for window in _windows(own)]
    chosen, clashes = solve_days(worth, windows, route.extras, spent)
    every = {own.key: own for own in (*route.choices, *chosen, *problem.pinned)}
    told = {clash[0] for clash in route.clashes}
    clashes = (*route.clashes, *(clash for clash in clashes if clash[0] not in told))
    return SolvedTrip(problem, worth, route.stopovers, sorted(every.values(), key=lambda own: own.start), clashes)


def _windows(stopover: Stopover) -> list[Window]:
    town, arrival, departure = stopover
    travelling = {minute // DAY for leg in (arrival, departure) if leg.real for minute in (leg.start, leg.end)}
    return [
        Window(
            town, day, max(arrival.ready, day * DAY), min(departure.leave_by, (day + 1) * DAY), day not in travelling
        )
        for day in range(arrival.ready // DAY, departure.leave_by // DAY + 1)
    ]


def has_prices(problem: TripProblem) -> bool:
    towns = {town_key(stop.city) for stop in problem.trip.stops}
    return any(offer.price for offer in problem.inventory if town_key(offer.city) in towns | {""})


def in_style(problem: TripProblem, style: Style, balanced: SolvedTrip | None = None) -> SolvedTrip:
    """From the locks alone. Without prices the styles differ in pace. One too like `balanced` avoids its outings."""
    pace = {} if has_prices(problem) else {"pace": _PACES[style]}
    own = replace(problem, terms=problem.terms.model_copy(update={"style": style} | pace), present=(), fills=True)
    solution = solve(own)
    if style == "balanced":
        return solution
    balanced = balanced or in_style(problem, "balanced")
    theirs = {one.offer.id: one.offer.kind for one in balanced.choices}
    if sum(one.offer.id in theirs for one in solution.choices) <= _ALIKE * len(solution.choices):
        return solution
    other = solve(
        replace(own, shunned=frozenset(name for name, kind in theirs.items() if kind in ("meal", "activity")))
    )
    return solution if style == "thrifty" and other.cost > min(balanced.cost, _DEARER * solution.cost) else other
