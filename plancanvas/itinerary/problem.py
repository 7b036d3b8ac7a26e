"""What the solver is asked: a trip, its terms, the offers, and what the plan has already.

Times are minutes after the local midnight that begins the trip's first day.
"""

import math
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from typing import NamedTuple

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.brief import Trip
from plancanvas.domain.plans.context import Context
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.hours import DAY, why_not
from plancanvas.domain.trips.offer_steps import USUAL_CURRENCY, candidate_for
from plancanvas.domain.trips.offers import Inventory, Offer, minute_of
from plancanvas.domain.trips.terms import Taste, Terms
from plancanvas.domain.trips.towns import town_key
from plancanvas.domain.values import wording
from plancanvas.itinerary.zones import zone_of

_CENTS, _SAMPLED = 100, 500


class Choice(NamedTuple):
    """An offer at a time. A journey ends by the clock of where it arrives."""

    offer: Offer
    start: int
    end: int

    @property
    def key(self) -> tuple[str, int, int]:
        return self.offer.id, self.start, self.end

    @property
    def day(self) -> int:
        return self.start // DAY

    @property
    def nights(self) -> int:
        return self.end // DAY - self.day


class OwnJourney(NamedTuple):
    """One that the plan has without an offer. Its times may be unknown."""

    origin: str
    to: str
    day: int
    times: tuple[int, int] | None


@dataclass(frozen=True)
class TripProblem:
    trip: Trip
    terms: Terms
    inventory: Inventory
    first_day: date
    context: Context = None
    spent: int = 0
    """On the steps without an offer, in the units of `cost`."""
    present: tuple[Choice, ...] = ()
    """As few of them as possible are changed."""
    pinned: tuple[Choice, ...] = ()
    """Locked, with their times."""
    required: Mapping[str, Offer] = field(default_factory=dict)
    """To be in the plan at any time."""
    refused: frozenset[str] = frozenset()
    allowed: Callable[[Offer, date], bool] = lambda *_: True
    """By the policy."""
    busy: tuple[tuple[int, int], ...] = ()
    own_journeys: tuple[OwnJourney, ...] = ()
    own_nights: frozenset[int] = frozenset()
    fills: bool = True
    """Whether a day that is planned already may get more than it has."""
    shunned: frozenset[str] = frozenset()
    """What another trip has, from which this one is to differ."""
    _zones: dict[str, tzinfo] = field(default_factory=dict, init=False, compare=False)

    @property
    def people(self) -> int:
        return self.trip.people or 1

    @cached_property
    def home(self) -> str:
        """Empty if there is none, or more than one."""
        return town_key(self.trip.groups[0].place) if len(self.trip.groups) == 1 else ""

    @cached_property
    def names(self) -> dict[str, str]:
        own = [*(group.place for group in self.trip.groups), *(stop.city for stop in self.trip.stops)]
        return self.inventory.names | {town_key(name): name for name in (*own, self.trip.home_from) if name}

    @cached_property
    def tastes(self) -> list[Taste]:
        return list(dict.fromkeys(self.terms.tastes_in(self.context)))

    @cached_property
    def waking(self) -> tuple[int, int]:
        """The part of a day in which anything may be on."""
        first, last = self.terms.not_before, self.terms.not_after
        return minute_of(first) if first else 0, (minute_of(last) if last else 0) or DAY

    def date_of(self, day: int) -> date:
        return self.first_day + timedelta(day)

    def moment(self, minute: int, town: str) -> datetime:
        return datetime.combine(self.first_day, time(), self.zone(town)) + timedelta(minutes=minute)

    def minute(self, moment: datetime) -> int:
        return (moment.replace(tzinfo=None) - datetime.combine(self.first_day, time())) // timedelta(minutes=1)

    def zone(self, town: str) -> tzinfo:
        if town not in self._zones:
            own = zone_of(self.inventory, town, self.names.get(town, town))
            self._zones[town] = own or contexts.zone_in(self.context) or UTC
        return self._zones[town]

    @cached_property
    def currency(self) -> str:
        priced = (offer.currency for offer in self.inventory if offer.currency)
        return budget[1] if (budget := contexts.budget_in(self.context)) else next(priced, USUAL_CURRENCY)

    @cached_property
    def budget(self) -> tuple[str, int] | None:
        """The limit's name, and what is left for the offers."""
        if (budget := contexts.budget_in(self.context)) is None:
            return None
        return f"the budget of {wording.money(*budget)}", min(int(budget[0] * _CENTS), 10**15) - self.spent

    @cached_property
    def _rates(self) -> dict[str, float]:
        stated = contexts.rates_in(self.context).items()
        rates = {other: 1 / float(rate) for (own, other), rate in stated if own == self.currency}
        rates |= {other: float(rate) for (other, own), rate in stated if own == self.currency}
        return rates | {self.currency: 1, "": 1}

    def amount(self, offer: Offer, nights: int = 1) -> float | None:
        """For the party. One that no rate leads from is taken at its face value, to compare it with its like."""
        if offer.price is None:
            return None
        times = offer.units(self.people, self.terms.rooms) * (nights if offer.paid_per == "night" else 1)
        return offer.price * times * self._rates.get(offer.currency, 1)

    def cost(self, offer: Offer, nights: int = 1) -> int:
        """What the budget counts, in hundredths. An unknown price is a middling one, so that it is no way to save."""
        if offer.price is None:
            return self._middling_costs.get(offer.kind, 0) * nights
        return cents(self.amount(offer, nights) or 0) if offer.currency in self._rates else 0

    @cached_property
    def _middling_costs(self) -> dict[str, int]:
        sample = [own for own in list(self.inventory)[:: len(self.inventory) // _SAMPLED + 1] if own.price is not None]
        kinds = {own.kind for own in sample}
        return {kind: statistics.median_low(self.cost(own) for own in sample if own.kind == kind) for kind in kinds}

    def step_for(self, offer: Offer, why: str) -> Step:
        return candidate_for(offer, self.people, self.currency, why, self.terms.rooms)

    def can_have(self, offer: Offer) -> bool:
        """Whether it is there for this party at all, whatever their tastes."""
        if offer.id in self.required:
            return True
        return offer.id not in self.refused and offer.takes(self.people) and offer.is_available

    def broken_by(self, offer: Offer, day: date | None = None) -> list[Taste]:
        return [] if offer.id in self.required else [taste for taste in self.tastes if taste.rules_out(offer, day)]

    def runs_on(self, offer: Offer, day: int, nights: int = 1) -> bool:
        on = self.date_of(day)
        return offer.date in ("", on.isoformat()) and not why_not(offer, on, nights) and self.allowed(offer, on)


def cents(amount: float) -> int:
    return math.ceil(round(amount * _CENTS, 4))


def lock_on(offer: Offer) -> str:
    return f"keeping “{offer.title}”"
