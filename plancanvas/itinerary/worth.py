"""What an offer is worth to a trip, in points, and the few offers of a town that are worth the solver's time."""

import heapq
import statistics
from collections.abc import Iterable, Sequence

from plancanvas.domain.trips.hours import is_readable
from plancanvas.domain.trips.offers import EVENING, SNACK, Kind, Offer, words_in
from plancanvas.domain.trips.towns import minutes_between, town_key
from plancanvas.itinerary.problem import Choice, TripProblem

A_MINUTE_AWAY = 0.9

_STYLES = {"thrifty": (4, 34), "balanced": (12, 12), "best": (30, -2)}
"""The points for a star above the usual, and against a price as high as the usual one."""
_DEAREST, _A_SPLURGE = 3, 100
_WISHED, _KNOWN_HOURS, _SHUNNED, _SIGHT, _ASIDE = 32, 10, 30, 14, 30
_SIGHTS = {"museum", "attraction", "landmark", "viewpoint", "tour", "castle", "palace", "cathedral", "monument"}
_KEPT = {"journey": 900, "stay": 450, "meal": 300, "activity": 300}
_FOR_A_WISH = 3
_SAMPLED = 500


class Worth:
    def __init__(self, problem: TripProblem) -> None:
        self.problem = problem
        self._wants = [taste for taste in problem.tastes if taste.stance == "want"]
        self._usual: dict[str, tuple[float, float]] = {}
        self._lists: dict[tuple[str, Kind], list[Offer]] = {}
        self._ranked: dict[tuple[str, Kind], list[Offer]] = {}
        self._stays: dict[str, tuple[list[Offer], ...]] = {}
        self._present: dict[str, list[Choice]] = {}
        for choice in problem.present:
            self._present.setdefault(choice.offer.id, []).append(choice)

    def usual(self, kind: Kind) -> tuple[float, float]:
        """The middling price for the party, and the best rating that there can be."""
        if kind not in self._usual:
            offers = [offer for offer in self.problem.inventory if offer.kind == kind]
            sample = offers[:: len(offers) // _SAMPLED + 1]
            prices = [amount for offer in sample if (amount := self.problem.amount(offer))]
            top = max((offer.rating or 0 for offer in offers), default=0)
            self._usual[kind] = statistics.median(prices or [1]), next(own for own in (5, 10, 100) if top <= own)
        return self._usual[kind]

    def of(self, offer: Offer, nights: int = 1) -> float:
        """Around 0. A rating of 0 is none, and an unknown price is a middling one."""
        (price, top), (star, thrift) = self.usual(offer.kind), _STYLES[self.problem.terms.style]
        amount = self.problem.amount(offer, nights)
        dearness = 1 if amount is None else amount / nights / price
        points = star * (5 * offer.rating / top - 3.5 if offer.rating else 0) - _SHUNNED * (
            offer.id in self.problem.shunned
        )
        wished = self.is_wished(offer)
        if offer.kind in ("journey", "stay"):
            return 3 * (points + _WISHED * wished - thrift * (dearness if thrift > 0 else min(dearness, _DEAREST)))
        points += _WISHED * wished + _KNOWN_HOURS * bool(offer.opening_hours) - thrift * min(dearness, _DEAREST)
        if offer.kind == "meal" and dearness > _DEAREST and thrift > 0 and not wished:
            points -= _A_SPLURGE
        if offer.kind == "activity" and not _SIGHTS.isdisjoint(words_in(offer.category)):
            points += _SIGHT
        return points - _ASIDE * (not wished and not offer.tags.isdisjoint((EVENING, SNACK)))

    def is_a_treat(self, offer: Offer) -> bool:
        return (self.problem.amount(offer) or 0) > 2 * self.usual(offer.kind)[0]

    def is_wished(self, offer: Offer) -> bool:
        return any(taste.matches(offer) for taste in self._wants)

    def kept(self, choice: Choice) -> float:
        """For being in the plan already: most at the same time, less on the same day, and least on another.

        A stay counts by the night, or two short ones would be worth more than the one that the plan has.
        """
        if choice.offer.kind == "stay":
            return _KEPT["stay"] * choice.nights * (choice.offer.id in self._present)
        shares = (
            1 if own.key == choice.key else 0.75 if own.day == choice.day else 0.5
            for own in self._present.get(choice.offer.id, ())
        )
        return _KEPT[choice.offer.kind] * max(shares, default=0)

    def held(self, town: str, kind: Kind) -> list[Offer]:
        """Those that the plan has or must have there."""
        own = [
            *(choice.offer for choice in (*self.problem.pinned, *self.problem.present)),
            *self.problem.required.values(),
        ]
        return distinct(one for one in own if one.kind == kind and town_key(one.city) in (town, ""))

    def ranked(self, town: str, kind: Kind) -> list[Offer]:
        """The best first, with those far from the middle of the town worth less."""
        if (town, kind) not in self._ranked:
            middle = self.problem.inventory.middle(town)

            def points(offer: Offer) -> float:
                far = minutes_between(middle, offer.position) if middle and offer.position else 0
                return self.of(offer) - A_MINUTE_AWAY / 2 * far

            offers = filter(self.problem.can_have, self.problem.inventory.at(town, kind))
            self._ranked[town, kind] = sorted(offers, key=points, reverse=True)
        return self._ranked[town, kind]

    def shortlist(self, town: str, kind: Kind) -> list[Offer]:
        """Of meals or activities that suit the party: enough of the best and cheapest, and some for each wish."""
        if (town, kind) not in self._lists:
            problem, days = self.problem, self.problem.trip.nights + 1
            asked = {name for taste in self._wants for name in taste.ids}
            held = [own for own in self.held(town, kind) if problem.can_have(own) and not problem.broken_by(own)]
            offers = [
                offer
                for offer in self.ranked(town, kind)
                if not problem.broken_by(offer)
                and (offer.id in asked or not offer.opening_hours or is_readable(offer.opening_hours))
                and (not offer.date or any(offer.date == problem.date_of(day).isoformat() for day in range(days)))
            ]
            found = [*held, *_varied(offers, 4 * days + 10), *self.cheapest(offers, 2 * days + 2)]
            for taste in self._wants:
                own = [offer for offer in offers if taste.matches(offer)] if taste.kind == kind else []
                found += [*own[: _FOR_A_WISH + days // 2], *self.cheapest(own, _FOR_A_WISH)]
            self._lists[town, kind] = distinct(found)
        return self._lists[town, kind]

    def stays(self, town: str) -> tuple[list[Offer], ...]:
        """In order: the best, the cheapest, both again by how many terms they break, and those that are wished for."""
        if town not in self._stays:
            best = self.ranked(town, "stay")
            cheap = sorted(best, key=self.problem.cost)
            broken = {offer.id: len(self.problem.broken_by(offer)) for offer in best}
            suiting = [sorted(own, key=lambda offer: broken[offer.id]) for own in (best, cheap)]
            self._stays[town] = (best, cheap, *suiting, list(filter(self.is_wished, best)))
        return self._stays[town]

    def cheapest(self, offers: Sequence[Offer], count: int, nights: int = 1) -> list[Offer]:
        """None where there is no budget to keep."""
        return heapq.nsmallest(
            count * bool(self.problem.budget), offers, lambda offer: self.problem.cost(offer, nights)
        )


def distinct(offers: Iterable[Offer]) -> list[Offer]:
    return list({offer.id: offer for offer in offers}.values())


def sort_of(offer: Offer) -> str:
    """What makes two offers much the same thing."""
    return (offer.cuisines if offer.kind == "meal" else offer.category).partition(",")[0].casefold()


def _varied(offers: Sequence[Offer], count: int) -> list[Offer]:
    """The first ones, but no more than a third of them of one sort while there are others."""
    seen: dict[str, int] = {}
    first, rest = list[Offer](), list[Offer]()
    for offer in offers[: 20 * count]:
        sort = sort_of(offer)
        seen[sort] = seen.get(sort, 0) + 1
        (rest if sort and seen[sort] > count // 3 else first).append(offer)
    return [*first, *rest][:count]
