"""The offers that could take a step's place, and the command that puts one there."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import ClassVar

from plancanvas.domain.boards.board import Board, Node, fresh_id
from plancanvas.domain.boards.commands import Swap
from plancanvas.domain.plans.brief import Brief, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.hours import DAY, is_open, is_readable
from plancanvas.domain.trips.offer_steps import timed
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.trips.schedule import moment
from plancanvas.domain.trips.towns import minutes_between, town_key
from plancanvas.errors import Refused
from plancanvas.itinerary import legs
from plancanvas.itinerary.boards import offers_of, problem_of
from plancanvas.itinerary.problem import Choice, TripProblem
from plancanvas.itinerary.proposing import why
from plancanvas.itinerary.worth import A_MINUTE_AWAY, Worth

_CONSIDERED = 300


def alternatives(board: Board, name: str, most: int) -> list[Step]:
    """Each keeps the terms and is open then. The best come first, with those near the step counting for more."""
    step, problem = (
        board.planned(name),
        problem_of(board, brief_of(board.head) or Brief(), board.head.context, offers_of(board)),
    )
    offer, start, end = step.offered, moment(step.starts), moment(step.ends)
    if not (offer and start and end):
        return []
    worth, now = Worth(replace(problem, present=())), Choice(offer, problem.minute(start), problem.minute(end))
    used = {own.offer.id for own in problem.present}
    if offer.kind == "journey":
        pool = problem.inventory.journeys.get(town_key(offer.origin), {}).get(town_key(offer.to), [])
    else:
        pool = worth.ranked(town_key(offer.city), offer.kind)
    suiting = (own for own in pool if problem.can_have(own) and not problem.broken_by(own, start.date()))
    timed_ones = (choice for own in suiting if own.id not in used and (choice := _in_place_of(problem, now, own)))

    def points(choice: Choice) -> float:
        near = offer.position and choice.offer.position and minutes_between(offer.position, choice.offer.position)
        return worth.of(choice.offer) - A_MINUTE_AWAY * (near or 0) - abs(choice.start - now.start) / 10

    return [_step(worth, own, step) for own in sorted(islice(timed_ones, _CONSIDERED), key=points, reverse=True)[:most]]


def _in_place_of(problem: TripProblem, old: Choice, offer: Offer) -> Choice | None:
    midnight = old.day * DAY
    nights = old.nights if offer.kind == "stay" else 1
    if not problem.runs_on(offer, old.day, nights) or (offer.opening_hours and not is_readable(offer.opening_hours)):
        return None
    if offer.kind == "stay":
        return Choice(offer, old.start, old.end) if (offer.min_nights or 1) <= nights else None
    start = min(offer.departures or [old.start - midnight], key=lambda own: abs(midnight + own - old.start))
    if offer.kind == "journey":
        return legs.ride(problem, offer, midnight + start)
    fits = abs(midnight + start - old.start) <= 60 and is_open(
        offer, problem.date_of(old.day), start, start + offer.length
    )
    return Choice(offer, midnight + start, midnight + start + offer.length) if fits else None


def _step(worth: Worth, choice: Choice, old: Step) -> Step:
    problem, offer = worth.problem, choice.offer
    towns = (offer.origin, offer.to) if offer.kind == "journey" else (offer.city or problem.trip.stops[0].city,) * 2
    start, end = (problem.moment(own, town_key(town)) for own, town in zip(choice[1:], towns, strict=True))
    return timed(
        problem.step_for(offer, f"In place of “{old.label}”. {why(worth, choice)}"),
        start,
        end,
    )


@dataclass(frozen=True)
class UseInstead:
    """Puts another offer in a step's place, at its time."""

    name: str
    offer: str
    label: ClassVar[str] = "Swap"

    def run(self, board: Board) -> Board:
        step = next(
            (own for own in alternatives(board, self.name, _CONSIDERED) if own.arguments["offer"] == self.offer), None
        )
        if step is None:
            raise Refused("That offer does not fit there.")
        spare = (
            own
            for own in board.nodes.values()
            if own.status == "candidate" and own.step.arguments.get("offer") == self.offer
        )
        node = next(spare, None) or Node(step=step.changed(id=fresh_id(step.tool, board.nodes)), origin="varied")
        board = board.with_node(node.changed(step=step.changed(id=node.step.id)))
        return Swap(self.name, node.step.id).run(board)
