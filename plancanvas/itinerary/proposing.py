"""Turns a solution into steps that say why they were chosen, and those into a proposal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from plancanvas.checks.budget import bill
from plancanvas.domain.boards.board import Board, fresh_id
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.diff import Leeway, propose
from plancanvas.domain.plans.brief import Brief, Stop
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.hours import DAY, is_readable, why_not
from plancanvas.domain.trips.offer_steps import priced, timed
from plancanvas.domain.trips.offers import Inventory, Offer
from plancanvas.domain.trips.schedule import schedule
from plancanvas.domain.trips.terms import Style
from plancanvas.domain.trips.towns import ON_FOOT, minutes_between, town_key
from plancanvas.domain.values import wording
from plancanvas.itinerary.boards import offers_of, problem_of
from plancanvas.itinerary.problem import Choice
from plancanvas.itinerary.solving import SolvedTrip, in_style, solve
from plancanvas.itinerary.worth import Worth

_MUCH = 1.3


def solved(
    board: Board,
    brief: Brief,
    request: str,
    *,
    budget: dict[str, Any] | None = None,
    notes: Sequence[str] = (),
    fills: bool = True,
    style: Style | None = None,
    inventory: Inventory | None = None,
    scope: Sequence[str] | None = None,
) -> Proposal:
    """The way to the best trip for this brief and `budget`. With a `style` it starts anew, and else changes little.

    Outside the `scope`, if there is one, steps stay as if they were locked.
    """
    context = (board.head.context or {}) | ({"budget": budget} if budget else {})
    outside = [board.nodes[name] for name in board.order if scope is not None and name not in scope]
    fixed = {node.step.id: node.changed(step=node.step.changed(locked=[""])) for node in outside}
    held = replace(board, nodes={**board.nodes, **fixed})
    problem = problem_of(held, brief, context, inventory or offers_of(board), fills=fills)
    solution = in_style(problem, style) if style else solve(problem)
    steps = steps_of(board, solution)
    told = [*notes, *clashes_of(board, solution, steps)]
    # The solver has left out what was turned down. To leave out one more of its changes would break the days.
    proposal = propose(replace(board, rejected=()), steps, request, Leeway(scope, lambda _: True), told)
    return proposal.model_copy(update={"brief": as_solved(brief, solution).to_json(), "budget": budget})


def as_solved(brief: Brief, solution: SolvedTrip) -> Brief:
    """With the towns and the nights that the solver chose."""
    problem, days = solution.problem, [own.departure.start // DAY for own in solution.stopovers[:-1]]
    edges = [0, *days, problem.trip.nights]
    stops = tuple(
        Stop(city=problem.names[own.town], nights=leaving - first, by=stop.by)
        for stop, own, first, leaving in zip(problem.trip.stops, solution.stopovers, edges, edges[1:], strict=False)
    )
    return brief.changed(trip=problem.trip.changed(stops=stops), terms=problem.terms)


def steps_of(board: Board, solution: SolvedTrip) -> list[Step]:
    """With the plan's steps that use no offer. An offer keeps the id, and the marks, that it has on the board."""
    problem, steps = solution.problem, [step for step in board.steps if not step.offered]
    known: dict[str, list[Step]] = {}
    for node in sorted(board.nodes.values(), key=lambda node: (node.status != "planned", node.step.starts or "")):
        if (offer := node.step.offered) and node.status != "rejected":
            known.setdefault(offer.id, []).append(node.step)
    taken = set(board.nodes)
    for choice in solution.choices:
        offer = choice.offer
        towns = (offer.origin, offer.to) if offer.kind == "journey" else (_town_of(solution, choice),) * 2
        start, end = (problem.moment(own, town_key(town)) for own, town in zip(choice[1:], towns, strict=True))
        step = problem.step_for(offer, why(solution.worth, choice))
        if own := known.get(offer.id):
            old = own.pop(next((at for at, one in enumerate(own) if (one.starts or "")[:10] == f"{start:%F}"), 0))
            if old.starts and "" in old.locked:
                steps.append(old)
                continue
            arguments = old.arguments if old.is_locked("/people") or old.is_locked("/rooms") else step.arguments
            why_now = old.why if old.id in board.order else step.why
            step = priced(old.changed(arguments=arguments, why=why_now, offer=(step.model_extra or {})["offer"]))
        else:
            step = step.changed(id=fresh_id(step.tool, taken))
            taken.add(step.id)
        steps.append(timed(step, start, end))
    return steps


def _town_of(solution: SolvedTrip, choice: Choice) -> str:
    there = (own.town for own in reversed(solution.stopovers) if own.arrival.start <= choice.start)
    return choice.offer.city or next(there, solution.stopovers[0].town)


def why(worth: Worth, choice: Choice) -> str:
    reasons = list(reasons_for(worth, choice.offer))
    if choice.offer.kind in ("meal", "activity") and not choice.offer.opening_hours and not choice.offer.departs:
        reasons.append("Its hours are not known, so check them.")
    return " ".join(reasons) or "It fits the route, the hours and the budget."


def reasons_for(worth: Worth, offer: Offer) -> Iterator[str]:
    problem, (usual, top) = worth.problem, worth.usual(offer.kind)
    own = [taste for taste in problem.tastes if taste.kind == offer.kind and not taste.day]
    if wished := dict.fromkeys(taste.said for taste in own if taste.stance == "want" and taste.matches(offer)):
        yield f"You asked for {' and '.join(wished)}."
    if kept := dict.fromkeys(
        one.said for one in own if one.stance != "want" and not one.ids and not one.rules_out(offer)
    ):
        yield f"It keeps to: {', '.join(kept)}."
    if offer.rating and offer.rating >= 0.8 * top:
        yield f"It is rated {offer.rating:g} of {top:g}."
    if (amount := problem.amount(offer)) is not None and amount * _MUCH < usual and usual != 1:
        yield (
            f"It costs less than most {'others' if offer.kind == 'activity' else offer.kind + 's'}."
            if amount
            else "It is free."
        )
    middle = problem.inventory.middle(town_key(offer.city))
    if offer.position and middle and (far := minutes_between(middle, offer.position)) <= ON_FOOT:
        yield f"It is {wording.count(max(far, 1), 'minute')} on foot from the middle of the sights."


def clashes_of(board: Board, solution: SolvedTrip, steps: list[Step]) -> Iterator[str]:
    problem = solution.problem
    paid = bill(schedule(steps, board.catalog, problem.context), board.catalog, problem.context)
    for given, *others in solution.clashes:
        if problem.budget and given == problem.budget[0] and paid.budget:
            if not paid.overrun:
                continue
            least = f"The least that has to give is the budget, by {wording.money(paid.overrun, paid.budget[1])}."
        elif (given == "a bed each night" and (hint := _bedless(solution))) or (hint := _ruled_out(solution, given)):
            least = hint
        else:
            least = "The first of them is the least that has to give." * bool(others)
        if others:
            yield f"No trip keeps all of these: {'; '.join([given, *others])}. {least}"
        else:
            yield f"The offers leave no way to keep this: {given}. {least}".strip()
    if paid.budget and (others := sorted(paid.totals.keys() - {paid.budget[1]})):
        uncounted = f"The budget in {paid.budget[1]} does not count prices in {' or '.join(others)}."
        yield f"{uncounted} Give a rate under Costs, and adapt the plan."


def _ruled_out(solution: SolvedTrip, wish: str) -> str:
    problem = solution.problem
    wished = [taste for taste in problem.tastes if taste.label == wish and taste.stance == "want"]
    there = (
        offer for one in wished for own in solution.stopovers for offer in problem.inventory.at(own.town, one.kind)
    )
    if not (offers := [offer for offer in there if any(taste.matches(offer) for taste in wished)]):
        return ""
    if not any(map(problem.can_have, offers)):
        return "It is not on sale, has too few places, or was taken out."
    if all(offer.opening_hours and not is_readable(offer.opening_hours) for offer in offers):
        return f"The hours of {offers[0].name}, “{wording.clip(offers[0].opening_hours, 60)}”, cannot be read."
    if all(broken := [problem.broken_by(offer) for offer in offers]):
        return f"It does not keep to: {', '.join(own.label for own in broken[0])}."
    if not any(problem.runs_on(offer, day) for offer in offers for day in range(problem.trip.nights + 1)):
        return "It runs on none of the trip's days."
    first, last = problem.waking
    fits = (first <= start <= last - offer.length for offer in offers for start in offer.departures)
    if (limits := problem.terms.limits_in_words) and all(offer.departs for offer in offers) and not any(fits):
        return f"It starts at {offers[0].departs}, and the trip keeps to: {', '.join(limits)}."
    return ""


def _bedless(solution: SolvedTrip) -> str:
    problem, beds = solution.problem, {town_key(own.offer.city) for own in solution.choices if own.offer.kind == "stay"}
    for own in solution.stopovers:
        stays = problem.inventory.at(own.town, "stay")
        least = min((offer.min_nights or 1 for offer in stays), default=0)
        first, nights = problem.date_of(own.arrival.first_night), own.departure.start // DAY - own.arrival.first_night
        if own.town in beds or nights <= 0 or not stays:
            continue
        if least > nights:
            return f"The stays in {problem.names[own.town]} take guests for {least} nights or more."
        if all(reasons := [why_not(offer, first, nights) for offer in stays]):
            return f"No stay in {problem.names[own.town]} has those nights. {stays[0].name}: {reasons[0]}"
    return ""
