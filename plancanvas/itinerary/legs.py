"""The ways to get from one town to another on a day: a journey, two with a change, or none that the sheet has."""

from collections.abc import Iterator
from datetime import UTC, timedelta
from typing import NamedTuple

from plancanvas.domain.trips.hours import DAY, is_open, is_readable
from plancanvas.domain.trips.offers import Offer, minute_of, mode_of
from plancanvas.domain.trips.towns import town_key
from plancanvas.itinerary.problem import Choice, TripProblem
from plancanvas.itinerary.worth import Worth

HOUR = 60

_MARGINS = {"flight": (150, 75)}
_USUAL_MARGINS = (45, 45)
"""The minutes that are kept free before a journey and after it."""
_SMALL_HOURS = 5 * HOUR
_UNKNOWN_HOURS = (11 * HOUR, 15 * HOUR)
"""When a journey whose times are not known is taken to leave and to arrive."""
_SHORTEST_CHANGE, _LONGEST_CHANGE = 30, 6 * HOUR
_FEW = 3


class Leg(NamedTuple):
    origin: str
    to: str
    start: int
    end: int
    rides: tuple[Choice, ...] = ()
    missing: bool = False
    """Whether there should be a journey here, and is none."""
    real: bool = True
    """False for the start or end of a trip that has no journey there."""

    @property
    def leave_by(self) -> int:
        return self.start - (_margins(self.rides[0].offer)[0] if self.rides else _USUAL_MARGINS[0] * self.real)

    @property
    def ready(self) -> int:
        return self.end + (_margins(self.rides[-1].offer)[1] if self.rides else _USUAL_MARGINS[1] * self.real)

    @property
    def first_night(self) -> int:
        """Who arrives in the small hours needs a bed from the evening before."""
        return max(self.start // DAY, (self.end - _SMALL_HOURS) // DAY)


def _margins(offer: Offer) -> tuple[int, int]:
    return next((own for mode, own in _MARGINS.items() if mode in offer.tags), _USUAL_MARGINS)


def ride(problem: TripProblem, offer: Offer, start: int) -> Choice:
    """With its arrival by the clock there: at the row's own time, or else after its minutes."""
    leaves, there = problem.moment(start, town_key(offer.origin)), problem.zone(town_key(offer.to))
    then = problem.minute(leaves.astimezone(there))
    after = problem.minute((leaves.astimezone(UTC) + timedelta(minutes=offer.length)).astimezone(there))
    if (arrival := offer.timetable.get(start % DAY)) is None:
        return Choice(offer, start, after)
    first = then + (arrival - then - 1) % DAY + 1
    return Choice(offer, start, first + DAY * max(0, round((after - first) / DAY)))


def rides(problem: TripProblem, offer: Offer, day: int, homeward: bool = False) -> list[Choice]:
    """One without a timetable leaves in the morning or, for home, late enough to be there in the evening."""
    unreadable = offer.opening_hours and not is_readable(offer.opening_hours) and offer.id not in problem.required
    if unreadable or not problem.runs_on(offer, day):
        return []
    free = min(max(20 * HOUR - offer.length, 8 * HOUR), 16 * HOUR) // 30 * 30 if homeward else 9 * HOUR
    if homeward and problem.terms.back_by:
        free = min(free, max(0, minute_of(problem.terms.back_by) - offer.length) // 30 * 30)
    starts = offer.departures or [max(free, problem.waking[0])]
    found = [ride(problem, offer, day * DAY + own) for own in starts if is_open(offer, problem.date_of(day), own, own)]
    moved = (own.start for own in problem.present if own.offer.id == offer.id and own.day == day and not offer.departs)
    return [*found, *(ride(problem, offer, start) for start in moved)]


def connected(problem: TripProblem, origin: str, to: str) -> bool:
    onward = problem.inventory.journeys
    return to in onward.get(origin, ()) or any(to in onward.get(between, ()) for between in onward.get(origin, ()))


def legs_between(worth: Worth, origin: str, to: str, day: int, by: str, homeward: bool) -> list[Leg]:
    """The few that could be the best. Those that break the terms are among them, in case the terms must give."""
    problem = worth.problem
    found = [
        Leg(origin, to, own[0].start, own[-1].end, own)
        for own in _chains(problem, origin, to, day, homeward)
        if all(problem.can_have(one.offer) for one in own)
    ]
    held = {offer.id for offer in worth.held("", "journey")}
    found.sort(key=lambda leg: -points_of(worth, leg, homeward))
    cheap = sorted(found, key=lambda leg: sum(problem.cost(own.offer) for own in leg.rides))
    suiting = [[leg for leg in own if not breaches(problem, leg, by)][:_FEW] for own in (found, cheap)]
    wished = [leg for leg in found if any(own.offer.id in held or worth.is_wished(own.offer) for own in leg.rides)]
    pinned = [
        Leg(origin, to, own.start, own.end, (own,))
        for own in problem.pinned
        if own.day == day and (town_key(own.offer.origin), town_key(own.offer.to)) == (origin, to)
    ]
    every = [*suiting[0], *suiting[1], *found[:1], *cheap[:1], *wished[: 3 * _FEW], *pinned]
    return list({tuple(own.key for own in leg.rides): leg for leg in every}.values())


def _chains(problem: TripProblem, origin: str, to: str, day: int, homeward: bool) -> Iterator[tuple[Choice, ...]]:
    onward = problem.inventory.journeys
    direct = [(own,) for offer in onward.get(origin, {}).get(to, ()) for own in rides(problem, offer, day, homeward)]
    yield from direct
    suits = any(problem.can_have(own.offer) and not problem.broken_by(own.offer) for (own,) in direct)
    for between, offers in () if suits else onward.get(origin, {}).items():
        later = [own for offer in onward.get(between, {}).get(to, ()) for own in rides(problem, offer, day, homeward)]
        for first in (own for offer in offers for own in rides(problem, offer, day)) if later else ():
            ready = first.end + _margins(first.offer)[1]
            for second in later:
                by_air = "flight" in first.offer.tags | second.offer.tags
                boards = ready + _margins(second.offer)[0] if by_air else first.end + _SHORTEST_CHANGE
                second = second if second.offer.departs else ride(problem, second.offer, boards)
                if boards <= second.start <= boards + _LONGEST_CHANGE:
                    yield first, second


def without_offer(problem: TripProblem, origin: str, to: str, day: int) -> Leg:
    """The plan's own journey, or one that is arranged, or else one that is missing."""
    if not origin or not to:
        edge = day * DAY + (0 if to else DAY - 1)
        return Leg(origin, to, edge, edge, real=False)
    own = next((one for one in problem.own_journeys if (one.origin, one.to, one.day) == (origin, to, day)), None)
    start, end = (own and own.times) or (day * DAY + hour for hour in _UNKNOWN_HOURS)
    return Leg(origin, to, start, end, missing=own is None and "journey" not in problem.terms.arranged)


def breaches(problem: TripProblem, leg: Leg, by: str) -> list[str]:
    """The names of the limits that it breaks."""
    pinned, (first, last) = {own.key for own in problem.pinned}, problem.waking
    own = [one for one in leg.rides if one.key not in pinned]
    found = [taste.label for one in own for taste in problem.broken_by(one.offer, problem.date_of(one.day))]
    found += [f"going by {by}"] * bool(by and own and not any((mode_of(by) or by) in one.offer.tags for one in own))
    found += [f"nothing before {problem.terms.not_before}"] * any(one.start % DAY < first for one in own)
    found += [
        taste.label
        for one in own
        for taste in problem.tastes
        if taste.is_in_the_way("journey", problem.date_of(one.day), one.start % DAY, one.end - one.day * DAY)
    ]
    if own and leg.to == problem.home and (by_then := problem.terms.back_by):
        found += [f"home by {by_then}"] * (leg.end > problem.trip.nights * DAY + minute_of(by_then))
    late = last < DAY and any(one.end - one.day * DAY > last for one in own)
    return found + [f"nothing after {problem.terms.not_after}"] * late


def points_of(worth: Worth, leg: Leg, homeward: bool) -> float:
    """Against it count its hours, the day that it leaves too little of, and getting up or arriving at night."""
    if not leg.rides:
        return 0
    hours = sum(own.offer.minutes or max(own.end - own.start, HOUR) for own in leg.rides) / HOUR
    leaves, arrives = leg.start % DAY / HOUR, (leg.end - leg.start // DAY * DAY) / HOUR
    lost = max(0, 17 - leaves) if homeward else max(0, min(arrives, 22) - 11)
    unsocial = 12 * max(0, 8 - leaves) + 12 * min(max(0, arrives - 22), 5)
    return sum(worth.of(own.offer) + worth.kept(own) for own in leg.rides) - 9 * hours - 4 * lost - unsocial
