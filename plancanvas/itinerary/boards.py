"""States a board as the solver's problem."""

import functools
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from plancanvas.checks.budget import bill
from plancanvas.checks.policy.judging import judge
from plancanvas.checks.policy.language import parse_policy
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import OFFER_KEY, taken_out_key
from plancanvas.domain.plans.brief import MOST_NIGHTS, MOST_PEOPLE, Brief, Group, Stop, Trip, brief_of
from plancanvas.domain.plans.context import Context
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import offer_tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.offers import Inventory, Offer
from plancanvas.domain.trips.towns import town_key
from plancanvas.errors import Refused
from plancanvas.itinerary.problem import Choice, OwnJourney, TripProblem, cents


def is_solved(board: Board) -> bool:
    """Whether its plan is built by the solver."""
    brief = brief_of(board.head)
    return bool(brief and brief.terms and brief.trip and brief.trip.first_day and brief.trip.stops)


def trip_of(board: Board) -> Trip | None:
    """The brief's or else, as for a plan that a large model or a person wrote, the one that its stays make."""
    brief = brief_of(board.head) or Brief()
    if brief.trip and not brief.trip.from_the_plan:
        return brief.trip
    items = schedule.schedule(board.steps, board.catalog, board.head.context)
    stays = sorted(
        {
            (own.day, own.last_day, own.town)
            for own in items
            if own.kind == "stay" and own.day and own.last_day and own.town
        }
    )
    if not stays:
        return brief.trip
    leavings = [*(first for first, _, _ in stays[1:]), stays[-1][1]]
    counts = (
        step.arguments.get(tool.trip.people or "")
        for step in board.steps
        if (tool := board.catalog.get(step.tool)) and tool.trip
    )
    return Trip(
        groups=tuple(Group(place=own.town) for own in items if own.kind == "journey" and own.town)[:1],
        people=next((own for own in counts if type(own) is int and 0 < own <= MOST_PEOPLE), None),
        first_day=stays[0][0],
        stops=tuple(
            Stop(city=town, nights=min(max((leaving - first).days, 0), MOST_NIGHTS))
            for (first, _, town), leaving in zip(stays, leavings, strict=True)
        ),
        from_the_plan=True,
    )


def offers_of(board: Board) -> Inventory:
    """Its sheets' offers, and the places that were found for it. Without a sheet, also those that its steps carry."""
    sheets = board.catalog.inventory
    carried = [offer for node in board.nodes.values() if (offer := node.step.offered)]
    own = [offer for offer in carried if not sheets or not offer.is_from_a_sheet]
    return Inventory([*sheets, *own]) if own else sheets


def problem_of(
    board: Board, brief: Brief, context: Context, inventory: Inventory, *, fills: bool = True
) -> TripProblem:
    """`brief` and `context` may be newer than the board's. The plan moves with the first day, but for its locks."""
    if not (brief.trip and brief.terms and brief.trip.first_day and brief.trip.stops):
        raise Refused("This board has no trip with days to work out.")
    first_day, earlier = brief.trip.first_day, brief_of(board.head)
    was = (earlier and earlier.trip and earlier.trip.first_day) or first_day
    present, pinned, required, refused = list[Choice](), list[Choice](), dict[str, Offer](), set[str]()
    for node in board.nodes.values():
        if (carried := node.step.offered) is None:
            continue
        step, offer = node.step, inventory.by_id.get(carried.id)
        timed = node.status == "planned" and _choice(step, offer or carried, was)
        if timed and "" in step.locked and (own := _choice(step, carried, first_day)):
            pinned.append(own)
        elif node.status != "rejected" and (step.is_locked("/offer") or (node.status == "planned" and not timed)):
            required[carried.id] = offer or carried
        elif node.status == "rejected" or (node.status == "candidate" and taken_out_key(step) in board.rejected):
            refused.add(carried.id)
        if timed and (offer or step.locked):
            present.append(timed)
    refused |= {key.removeprefix(OFFER_KEY) for key in board.rejected if key.startswith(OFFER_KEY)}
    refused |= {name for taste in brief.terms.tastes if taste.stance == "avoid" and not taste.day for name in taste.ids}
    items = [own for own in schedule.schedule(board.steps, board.catalog, context) if not own.steps[0].offered]
    paid = bill(items, board.catalog, context)
    policy = parse_policy(board.policy)

    @functools.cache
    def allowed(kind: str, name: str, day: date) -> bool:
        arguments = {"offer": name, "people": (brief.trip and brief.trip.people) or 1}
        return not judge(policy, board.catalog[offer_tool(kind)], arguments, context, [day]).forbids

    return TripProblem(
        brief.trip,
        brief.terms,
        inventory,
        first_day,
        context,
        spent=cents(float(paid.totals.get(paid.budget[1], 0))) if paid.budget else 0,
        present=tuple(present),
        pinned=tuple(pinned),
        required=required,
        refused=frozenset(refused),
        allowed=lambda offer, day: allowed(offer.kind, offer.id, day),
        busy=tuple(_minutes(own, first_day) for own in items if own.takes_time and own.kind == "activity"),
        own_journeys=tuple(_journeys(items, first_day)),
        own_nights=frozenset(
            night
            for own in items
            if own.kind == "stay" and own.day and own.last_day
            for night in range((own.day - first_day).days, (own.last_day - first_day).days)
        ),
        fills=fills,
    )


def _since(moment: datetime, first_day: date) -> int:
    return (moment.replace(tzinfo=None) - datetime.combine(first_day, time())) // timedelta(minutes=1)


def _choice(step: Step, offer: Offer, first_day: date) -> Choice | None:
    start, end = schedule.moment(step.starts), schedule.moment(step.ends)
    return Choice(offer, _since(start, first_day), _since(end, first_day)) if start and end else None


def _minutes(item: schedule.Item, first_day: date) -> tuple[int, int]:
    assert item.start is not None
    return _since(item.start, first_day), _since(item.end or item.start + timedelta(hours=1), first_day)


def _journeys(items: list[schedule.Item], first_day: date) -> Iterator[OwnJourney]:
    for item in items:
        if item.kind == "journey" and item.day:
            times = _minutes(item, first_day) if item.start else None
            yield OwnJourney(town_key(item.town), town_key(item.end_town), (item.day - first_day).days, times)
