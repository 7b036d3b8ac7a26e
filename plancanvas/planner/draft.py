"""Drafts a plan from the reading of its goal: a step for each need that the board's plan does not serve."""

from collections.abc import Sequence
from dataclasses import replace

from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.boards.diff import Leeway
from plancanvas.domain.plans.brief import Brief
from plancanvas.domain.plans.context import budget_in
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.terms import Style
from plancanvas.domain.values import wording
from plancanvas.itinerary.proposing import solved
from plancanvas.planner.brief import read
from plancanvas.planner.following import briefed
from plancanvas.planner.guard.policy import allowed_proposal
from plancanvas.planner.merging import merged
from plancanvas.planner.offers.planning import read_back, understood
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.reading import NO_TOOL, Reading
from plancanvas.planner.whole.workflows import new_inputs
from plancanvas.retrieval.index import Index

REQUEST = "Draft a plan"

_FULL_THRIFT = 1.5
_IMPLIED_WORTH = 0.35


def draft(planner: PlannerCore, board: Board, style: Style | None = None) -> Proposal:
    """Adds to the board's plan, and changes none of its values. Over offers, the solver changes as little as it can."""
    if over_offers := understood(planner, board):
        brief = over_offers.brief
        style = style or (brief.terms.style if brief.terms and not board.order else None)
        proposal = solved(board, brief, REQUEST, budget=over_offers.budget, style=style)
        return proposal if board.order else read_back(board, proposal)
    reading = read(planner, board)
    if not reading.steps:
        return Proposal(request=REQUEST, notes=reading.notes or (NO_TOOL,))
    kept = worthwhile(planner.index, reading, board.options.thrift)
    dropped = ", ".join(step.label for step in reading.steps if step not in kept)
    notes = [*reading.notes, *([f"Left out as not worth their cost: {dropped}."] if dropped else [])]
    steps, brief = merged(board, board.steps, Reading(reading.brief, tuple(kept)))
    proposal = proposal_for(planner.index, board, steps, brief, REQUEST, Leeway(inputs=reading.inputs), notes)
    if not proposal.changes and board.order and not proposal.notes:
        return Proposal(request=REQUEST, notes=("The plan covers the goal already.",))
    notes = [*proposal.notes, *_new_doubts(board, proposal)]
    return proposal.model_copy(
        update={"budget": None if budget_in(board.head.context) else reading.budget, "notes": tuple(notes)}
    )


def _new_doubts(board: Board, proposal: Proposal) -> list[str]:
    """The findings that it would bring, to be seen before it is accepted."""
    known = {own.message for own in doubts(board.plan, board.catalog)}
    found = doubts(accepted(board, proposal).plan, board.catalog) if proposal.changes else ()
    return list(dict.fromkeys(own.message for own in found if own.message not in known))


def proposal_for(
    index: Index, board: Board, steps: Sequence[Step], brief: Brief, request: str, limits: Leeway, notes: Sequence[str]
) -> Proposal:
    """The allowed way to these steps, with the brief that they were made for."""
    limits = replace(limits, inputs=new_inputs(board, steps, None) | dict(limits.inputs))
    proposal = allowed_proposal(index, board, steps, request, limits, notes)
    return briefed(board, proposal, brief)


def worthwhile(index: Index, reading: Reading, thrift: float) -> list[Step]:
    """Without the calls whose relevance is under their cost α, weighted by `thrift`.

    The best one always stays, and so does a step that another one needs, or that follows one that stays.
    """
    if not thrift:
        return list(reading.steps)
    needs = {name: need for need in reading.brief.needs for name in need.steps}

    def gain(step: Step) -> float:
        need, tool = needs[step.id], index.catalog[step.tool]
        about = f"{wording.tool_label(tool)}: {need.text}" if reading.brief.trip else need.text
        relevance = _IMPLIED_WORTH if need.optional else float(index.scores(about)[index.row[tool.name]])
        return relevance - _FULL_THRIFT * thrift * tool.alpha

    gains = {step.id: gain(step) for step in reading.steps if not index.catalog[step.tool].follows or not step.needs()}
    kept = {name for name, own in gains.items() if own >= min(0, max(gains.values()))}
    kept |= {step.id for step in reading.steps if step.id not in gains and set(step.needs()) <= kept}
    for step in reversed(reading.steps):
        kept |= set(step.needs()) if step.id in kept else set()
    return [step for step in reading.steps if step.id in kept]
