"""Three whole trips to compare, and the offers that could take one step's place."""

from collections import Counter
from decimal import Decimal
from itertools import pairwise
from typing import Any, get_args

from application.tab import Tab
from application.views.offers import icon_of_offer
from plancanvas.checks.budget import bill
from plancanvas.domain.plans.brief import Brief, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.trips.schedule import schedule, times_in_words
from plancanvas.domain.trips.terms import Style
from plancanvas.domain.trips.towns import minutes_between
from plancanvas.domain.values import wording
from plancanvas.itinerary import swapping
from plancanvas.itinerary.boards import offers_of, problem_of
from plancanvas.itinerary.proposing import clashes_of, steps_of
from plancanvas.itinerary.solving import SolvedTrip, has_prices, in_style

_MOST_ALTERNATIVES, _MOST_NAMED = 8, 4


def trips(tab: Tab) -> list[dict[str, Any]]:
    board = tab.board
    problem = problem_of(board, brief_of(board.head) or Brief(), board.head.context, offers_of(board))
    balanced = in_style(problem, "balanced")
    found = {
        style: balanced if style == "balanced" else in_style(problem, style, balanced) for style in get_args(Style)
    }
    uses = Counter(name for own in found.values() for name in {choice.offer.id for choice in own.choices})
    priced = has_prices(problem)
    return [
        {"style": style, "name": wording.sentence(style if priced else own.problem.terms.pace)}
        | _summary(tab, own, uses)
        for style, own in found.items()
    ]


def _summary(tab: Tab, solution: SolvedTrip, uses: Counter[str]) -> dict[str, Any]:
    """What only this trip has is named first."""
    board, steps = tab.board, steps_of(tab.board, solution)
    paid = bill(schedule(steps, board.catalog, board.head.context), board.catalog, board.head.context)

    def line(kind: str, noun: str) -> list[list[str]]:
        offers = sorted((own.offer for own in solution.choices if own.offer.kind == kind), key=lambda own: uses[own.id])
        names = list(dict.fromkeys(offer.title for offer in offers))
        more = f", and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        return (
            [[icon_of_offer(offers[0]), f"{noun} ({len(offers)})", ", ".join(names[:_MOST_NAMED]) + more]]
            if offers
            else []
        )

    rides = [
        [icon_of_offer(own.offer), own.offer.title, times_in_words(_step_of(steps, own.offer))]
        for own in solution.choices
        if own.offer.kind == "journey"
    ]
    beds = [
        ["hotel", own.offer.title, f"{wording.count(own.nights, 'night')} in {own.offer.city}".removesuffix(" in ")]
        for own in solution.choices
        if own.offer.kind == "stay"
    ]
    visits = [own for own in solution.choices if own.offer.kind in ("meal", "activity") and own.offer.position]
    ways = (
        minutes_between(a.offer.position, b.offer.position)
        for a, b in pairwise(visits)
        if a.day == b.day and a.offer.position and b.offer.position
    )
    daily = round(sum(ways) / max(1, len({own.day for own in visits})))
    return {
        "total": str(paid) if paid.totals else "No prices",
        "about": f"About {wording.count(daily, 'minute')} a day between places" if daily else "",
        "lines": [*rides, *beds, *line("activity", "Activities"), *line("meal", "Meals")],
        "clashes": list(clashes_of(board, solution, steps)),
        "planned": {(step.id, step.starts) for step in steps} == {(step.id, step.starts) for step in board.steps},
    }


def _step_of(steps: list[Step], offer: Offer) -> dict[str, Any]:
    return next(step.details() for step in steps if step.offered and step.offered.id == offer.id)


def alternatives(tab: Tab, name: str) -> list[dict[str, Any]]:
    old = tab.board.planned(name)

    def difference(step: Step) -> str:
        if not (step.price and old.price and step.price.currency == old.price.currency):
            return str(step.price or "")
        more = Decimal(str(step.price.amount)) - Decimal(str(old.price.amount))
        return f"{'+' if more > 0 else '−'}{wording.money(abs(more), step.price.currency)}" if more else "same price"

    def about(step: Step, offer: Offer) -> str:
        sort = offer.cuisines or offer.room_type or offer.category
        moved = times_in_words(step.details()) if step.starts != old.starts else ""
        return " · ".join(
            filter(None, [wording.sentence(sort), f"rated {offer.rating:g}" if offer.rating else "", moved])
        )

    return [
        {
            "offer": offer.id,
            "title": step.label,
            "icon": icon_of_offer(offer),
            "about": about(step, offer),
            "price": difference(step),
        }
        for step in swapping.alternatives(tab.board, name, _MOST_ALTERNATIVES)
        if (offer := step.offered)
    ]
