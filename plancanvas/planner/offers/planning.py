"""What a user can ask for on a board with offers: candidates, a draft, an instruction and a corrected brief."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import islice, zip_longest

from plancanvas.checks.budget import bill_of
from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.board import Board, Node, checked_text
from plancanvas.domain.boards.changes import Proposal, value_of
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import MOST_PEOPLE, Brief, Trip, brief_of
from plancanvas.domain.plans.context import budget_in
from plancanvas.domain.trips.offers import HEADINGS, KINDS, Inventory, Offer
from plancanvas.domain.trips.terms import Terms
from plancanvas.domain.trips.towns import town_key
from plancanvas.domain.values import wording
from plancanvas.itinerary.boards import offers_of, problem_of, trip_of
from plancanvas.itinerary.proposing import reasons_for, solved
from plancanvas.itinerary.worth import Worth
from plancanvas.planner.following import without_settled_guesses
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers import goal
from plancanvas.planner.offers.edits import Edits
from plancanvas.planner.offers.instruction import UNCLEAR
from plancanvas.planner.offers.town_names import with_sheet_names
from plancanvas.planner.offers.wishes import state
from plancanvas.planner.planner import PlannerCore, today_of
from plancanvas.planner.reading import Reading

NOT_COVERED = "The offers have nothing for this goal, so it is planned with the catalog's tools."


def understood(planner: PlannerCore, board: Board) -> Reading | None:
    """The trip and its terms. None where the board has no offers for its goal."""
    brief = brief_of(board.head)
    if brief and brief.terms:
        return None if brief.needs else Reading(brief)
    if not board.catalog.inventory or (brief and board.order):
        return None
    if (reading := goal.read_goal(planner, board, board.catalog.inventory)) is None:
        planner.notify(NOT_COVERED)
    return reading and replace(reading, budget=None if budget_in(board.head.context) else reading.budget)


def candidates(
    planner: PlannerCore, board: Board, reading: Reading, inventory: Inventory | None = None
) -> Iterator[Node]:
    """The offers in the trip's towns that the board lacks, of each kind in turn and the best first."""
    context = (board.head.context or {}) | ({"budget": reading.budget} if reading.budget else {})
    problem = problem_of(board, reading.brief, context, inventory or offers_of(board))
    worth, towns = (
        Worth(problem),
        goal.stating_for(planner, problem.trip, problem.terms, problem.inventory).matcher.towns,
    )
    ends = {*towns, *(town_key(group.place) for group in problem.trip.groups)}
    dates = {"", *(problem.date_of(day).isoformat() for day in range(problem.trip.nights + 1))}
    between = (offers for town in ends for to, offers in problem.inventory.journeys.get(town, {}).items() if to in ends)
    lists = [worth.ranked(town, kind) for town in towns for kind in KINDS[1:]]
    lists.append(sorted((offer for offers in between for offer in offers), key=lambda own: (-worth.of(own), own.id)))
    return nodes_for(board, worth, (own for row in zip_longest(*lists) for own in row if own and own.date in dates))


def nodes_for(board: Board, worth: Worth, offers: Iterator[Offer]) -> Iterator[Node]:
    problem, seen = worth.problem, {offer.id for node in board.nodes.values() if (offer := node.step.offered)}
    for offer in offers:
        if offer.id not in seen:
            seen.add(offer.id)
            broken = ", ".join(taste.label for taste in problem.broken_by(offer))
            why = f"It does not keep to: {broken}." if broken else " ".join(reasons_for(worth, offer))
            need = HEADINGS[offer.kind] + (f" in {offer.city}" if offer.city else "")
            yield Node(step=problem.step_for(offer, why), need=need, origin="varied")


def around(board: Board, names: Sequence[str], count: int) -> Iterator[Node]:
    """Offers like those at these places of the map."""
    inventory = offers_of(board)
    worth = Worth(problem_of(board, brief_of(board.head) or Brief(), board.head.context, inventory))
    marks = [offer for name in names if (offer := inventory.by_id.get(name))]
    pool = [own for mark in marks[:1] for own in worth.ranked(town_key(mark.city), mark.kind)]
    alike = sorted(pool, key=lambda own: -len(own.tags & marks[0].tags))
    return islice(nodes_for(board, worth, iter([*marks, *alike])), count)


def refine(planner: PlannerCore, board: Board, instruction: str, scope: Collection[str] | None) -> Proposal | None:
    """None where the plan's journeys and stays are no offers, and the instruction is about those."""
    brief, inventory = (brief_of(board.head) or Brief()).changed(trip=trip_of(board)), offers_of(board)
    assert brief.trip and brief.terms
    if not instruction:
        return None if brief.needs else _after_edits(board, brief, brief.trip)
    edits = Edits(
        board, brief.trip, goal.stating_for(planner, brief.trip, brief.terms, inventory), Source(instruction), scope
    )
    understands = edits.read()
    if brief.needs and (edits.touches_route or not understands):
        return None
    if not understands:
        return Proposal(request=instruction, notes=tuple(dict.fromkeys(edits.notes)) or (UNCLEAR,))
    return _following(board, brief, edits, inventory, instruction)


def _after_edits(board: Board, brief: Brief, trip: Trip) -> Proposal:
    """A head count that was changed in one step is the party's."""
    counts = [value_of(edit.after) for edit in board.edits if edit.pointer == "/people"]
    people = next((own for own in reversed(counts) if type(own) is int and 0 < own <= MOST_PEOPLE), trip.people)
    return solved(board, brief.changed(trip=trip.changed(people=people)), "Follow up on my edits", fills=False)


def correct(planner: PlannerCore, board: Board, trip: Trip, terms: Terms | None, more: str, request: str) -> Proposal:
    brief, inventory = brief_of(board.head) or Brief(), offers_of(board)
    assert brief.trip and brief.terms
    if not trip.stops:
        return Proposal(request=request, notes=("A trip needs at least one stop.",))
    trip = with_sheet_names(goal.completed(trip, today_of(board), inventory), inventory)
    old, new = ([(stop.city, stop.nights) for stop in own.stops] for own in (brief.trip, trip))
    terms = (terms or brief.terms).model_copy(
        update={
            "any_cities": brief.terms.any_cities and [own[0] for own in old] == [own[0] for own in new],
            "any_nights": brief.terms.any_nights and old == new,
        }
    )
    edits = Edits(board, trip, goal.stating_for(planner, trip, terms, inventory), Source(more), fills=True)
    if terms.pace != brief.terms.pace:
        edits.paced(terms.pace)
    if more.strip():
        state(edits.stating, checked_text(more, "wish"), thorough=True)
        edits.notes += [] if edits.stating.said else [f"“{more.strip()}” was not understood as a wish or a limit."]
    edits.anew = edits.stating.terms.style != brief.terms.style
    return _following(board, brief, edits, inventory, request)


def _following(board: Board, brief: Brief, edits: Edits, inventory: Inventory, request: str) -> Proposal:
    assert brief.trip and brief.trip.first_day and edits.trip.first_day
    trip, matcher = without_settled_guesses(brief.trip, edits.trip), edits.stating.matcher
    terms = _later(edits.stating.terms, edits.trip.first_day - brief.trip.first_day)
    if terms.rooms == brief.trip.people and brief.terms and brief.terms.rooms:  # A room each follows the head count.
        terms = terms.model_copy(update={"rooms": trip.people})
    settled = set(brief.trip.guessed.values()) - set(trip.guessed.values())
    settled |= {
        own
        for own in brief.assumed
        if own.startswith("The budget") and (edits.stating.budget or trip.people != brief.trip.people)
    }
    settled |= {own for own in brief.doubts if own.startswith("The head count") and trip.people != brief.trip.people}
    assumed, unsure = ([text for text in own if text not in settled] for own in (brief.assumed, brief.doubts))
    new = brief.changed(
        trip=trip, terms=terms, assumed=tuple(dict.fromkeys([*assumed, *matcher.notes])), doubts=tuple(unsure)
    )
    budget, had, each = edits.stating.budget, budget_in(board.head.context), terms.budget_each or 0
    if not budget and had and trip.people != brief.trip.people and had[0] == each * (brief.trip.people or 1):
        budget = {"amount": each * (trip.people or 1), "currency": had[1]}
    proposal = solved(
        board,
        new,
        request,
        budget=budget,
        notes=[*edits.notes, *matcher.notes, *matcher.doubts],
        fills=edits.fills,
        style=terms.style if edits.anew else None,
        inventory=inventory,
        scope=None if edits.scope is None else list(edits.scope),
    )
    told = _new_total(board, proposal) if proposal.changes else _why_unchanged(board, proposal)
    return proposal.model_copy(
        update={"notes": (*_understood_as(brief, Brief.model_validate(proposal.brief)), *proposal.notes, *told)}
    )


def _new_total(board: Board, proposal: Proposal) -> list[str]:
    before, after = (bill_of(own.plan, own.catalog) for own in (board, accepted(board, proposal)))
    changes = before.totals and after.totals and before.totals != after.totals
    return [f"The total goes from {before} to {after}."] if changes else []


def _why_unchanged(board: Board, proposal: Proposal) -> list[str]:
    before, after = (doubts(own.plan, own.catalog) for own in (board, accepted(board, proposal)))
    return ["No step can change for that." if set(after) - set(before) else "No step has to change for that."]


def _understood_as(old: Brief, new: Brief) -> list[str]:
    """So that a misread or a lost part of an instruction shows, even where it changes no step."""
    was, now = (
        [*(_route_in_words(own.trip) if own.trip else ()), *(own.terms or Terms()).in_words()] for own in (old, new)
    )
    came = [own for own in now if own not in was]
    went = [own.label for own in (old.terms or Terms()).tastes if own.said not in " ".join(now)]
    return [
        f"This {verb} the brief: {'; '.join(dict.fromkeys(said))}."
        for verb, said in (("goes into", came), ("leaves", went))
        if said
    ]


def read_back(board: Board, proposal: Proposal) -> Proposal:
    """A first draft says what it was made for, where it is accepted."""
    brief = Brief.model_validate(proposal.brief or {})
    if not (brief.trip and brief.terms):
        return proposal
    limit = budget_in({"budget": proposal.budget}) or budget_in(board.head.context)
    spent = [f"at most {wording.money(*limit)}"] if limit else []
    said = "; ".join([*_route_in_words(brief.trip), *brief.terms.in_words(), *spent])
    return proposal.model_copy(update={"notes": (f"The goal is read as: {said}.", *proposal.notes)})


def _route_in_words(trip: Trip) -> list[str]:
    days = [trip.first_day, trip.first_day + timedelta(trip.nights)] if trip.first_day else []
    return [
        *(f"from {group.place}" for group in trip.groups if group.place),
        *(f"{wording.count(stop.nights or 0, 'night')} in {stop.city}" for stop in trip.stops),
        " to ".join(map(wording.day_label, days)),
        wording.count(trip.people or 1, "traveller"),
    ]


def _later(terms: Terms, by: timedelta) -> Terms:
    """What was said of a day of the trip moves with the trip. The weather does not."""
    tastes = (
        own.model_copy(update={"day": own.day + by}) if own.day and (own.stance == "want" or own.between) else own
        for own in terms.tastes
    )
    return terms.model_copy(
        update={"tastes": tuple(tastes), "activities": {day + by: own for day, own in terms.activities.items()}}
    )
