"""Turns an instruction, or the user's edits alone, into a proposal."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from plancanvas.domain.boards.board import Board, checked_text
from plancanvas.domain.boards.changes import Proposal, RemoveStep, SetValue, value_of
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.boards.diff import Leeway
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans.brief import Brief, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers
from plancanvas.errors import Refused
from plancanvas.itinerary.boards import is_solved
from plancanvas.planner.consequences import with_consequences
from plancanvas.planner.following import doubted, followed
from plancanvas.planner.guard.policy import allowed_proposal
from plancanvas.planner.instructions import revising
from plancanvas.planner.offers import planning
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.planner.whole import leading

EDITS_ALONE = "Follow up on my edits"


def refine(
    planner: PlannerCore, board: Board, instruction: str | None, scope: Collection[str] | None = None
) -> Proposal:
    """With no instruction, proposes what the user's edits call for. `scope` limits it to those steps."""
    text = "" if instruction is None else checked_text(instruction, "instruction")
    if not text and not board.edits:
        raise Refused("There are no new edits to send. Edit a step, or write an instruction.")
    if is_solved(board) and (solved := planning.refine(planner, board, text, scope)):
        return solved
    steps, notes, inputs = list(board.steps), list[str](), dict[str, Any]()
    rerouted, budget, doubts, brief = None, None, dict[str, str](), brief_of(board.head)
    try:
        if planner.model.profile.leads:
            revised = leading.revise(planner, board, text, scope)
            steps, inputs, notes = revised.plan.steps, revised.plan.inputs, revised.notes
            doubts, brief = dict.fromkeys(revised.doubts, ""), brief and brief.with_needs(revised.avoided)
        elif text:
            plan = revising.revise(planner, board, text, scope)
            steps, notes, rerouted, budget = plan.steps, plan.notes, plan.rerouted, plan.budget
            doubts = {message: step for message, step in plan.doubts.items() if message in notes}
    except Unusable as error:
        if error.outcome != "text":
            raise
        return Proposal(request=text or EDITS_ALONE, notes=(str(error),))
    if not text:
        steps = with_consequences(board.catalog, steps, board.edits)
    # An instruction may change anything that is not locked. Following up on an edit never undoes one.
    limits = Leeway(scope, lambda _: bool(text), inputs)
    proposal = allowed_proposal(planner.index, board, steps, text or EDITS_ALONE, limits, notes)
    before = rerouted.steps if rerouted else board.steps if text else _before_edits(board)
    proposal = finished(board, proposal, before, rerouted.brief if rerouted else brief, doubts)
    return proposal.model_copy(update={"budget": budget}) if budget else proposal


def finished(
    board: Board,
    proposal: Proposal,
    before: Sequence[Step],
    brief: Brief | None = None,
    doubts: Mapping[str, str] | None = None,
) -> Proposal:
    """With a word on each edit that it replaces, and the brief that follows from that of the steps `before`."""
    if not proposal.changes:
        return proposal if proposal.notes else Proposal(request=proposal.request, notes=("Nothing needs to change.",))
    update: dict[str, object] = {"notes": (*proposal.notes, *_overridden(board, proposal))}
    if brief := brief or brief_of(board.head):
        after = accepted(board, proposal).steps
        changed = [step.id for step in after if step not in board.steps]
        update["brief"] = doubted(followed(brief, before, after, board.catalog), doubts or {}, changed).to_json()
    return proposal.model_copy(update=update)


def _overridden(board: Board, proposal: Proposal) -> list[str]:
    names = (
        change.step
        for change in proposal.changes
        if isinstance(change, SetValue | RemoveStep) and change.step in board.order
        for mark in board.node(change.step).edited
        if isinstance(change, RemoveStep) or pointers.overlap(mark, change.pointer)
    )
    return [f"This replaces an edit of yours in “{board.label(name)}”." for name in dict.fromkeys(names)]


def _before_edits(board: Board) -> Sequence[Step]:
    steps = {step.id: step for step in board.steps}
    for edit in (edit for edit in board.edits if edit.step in steps):
        step = steps[edit.step]
        arguments = pointers.put(step.arguments, edit.pointer, value_of(edit.before))
        steps[step.id] = with_arguments(step, board.catalog.get(step.tool), arguments)
    return list(steps.values())
