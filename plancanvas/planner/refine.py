"""Turns an instruction, or the user's edits alone, into a proposal."""

from collections.abc import Collection
from functools import partial

from plancanvas.domain import pointers
from plancanvas.domain.board import Board, checked_text
from plancanvas.domain.changes import AddStep, Change, Proposal, RemoveStep, SetDetails, SetOrder, value_of
from plancanvas.domain.diff import Limits
from plancanvas.errors import Refused
from plancanvas.planner import adjusting, guided, instructions, operations
from plancanvas.planner.facts import Facts
from plancanvas.planner.lawful import lawful_proposal
from plancanvas.planner.planner import Planner, Unusable, facts_of
from plancanvas.planner.ripples import follow_edits

EDITS_ALONE = "Follow up on my edits"


def refine(planner: Planner, board: Board, instruction: str | None, scope: Collection[str] | None = None) -> Proposal:
    """With no instruction, proposes what the user's edits call for. `scope` limits it to those steps."""
    text = "" if instruction is None else checked_text(instruction, "instruction")
    if not text and not board.edits:
        raise Refused("There are no new edits to send. Edit a step, or write an instruction.")
    notes: list[str] = []
    steps = list(board.steps)
    try:
        if not planner.model.small:
            values = " ; ".join(
                str(value)
                for step in steps
                for _, value in pointers.leaves(step.arguments)
                if not isinstance(value, dict)
            )
            facts = facts_of(board, f"{board.goal} ; {text} ; {values}")
            steps = operations.revise(planner, board, steps, facts, text, scope, notes)
        elif text:
            steps = guided.revise(planner, board, text, scope, notes)
    except Unusable as error:
        if error.outcome != "text":
            raise
        return Proposal(request=text or EDITS_ALONE, notes=(str(error),))
    if not text:
        steps = follow_edits(board, steps)
    limits = Limits(scope, partial(_asked_for, board, facts_of(board, text)))
    proposal = lawful_proposal(planner.index, board, steps, text or EDITS_ALONE, limits, notes)
    if proposal.changes or proposal.notes:
        return proposal
    return Proposal(request=proposal.request, notes=("Nothing needs to change.",))


def _asked_for(board: Board, said: Facts, change: Change) -> bool:
    """Whether the instruction itself calls for a change, so that it may override the user's own edit."""
    kinds = {action.kind for action in instructions.actions(said.text)}
    if not kinds or isinstance(change, AddStep):
        return bool(kinds & {"add", "swap"})
    if isinstance(change, RemoveStep):
        return bool(kinds & {"remove", "swap"})
    if isinstance(change, SetDetails):
        return True
    if isinstance(change, SetOrder):
        return "order" in kinds or said.mentions("link") or said.mentions("unlink")
    step, value = board.node(change.step).step, value_of(change.after)
    tool, name = board.tool(step.tool), pointers.split(change.pointer)[0]
    if pointers.is_reference(value) or pointers.is_reference(value_of(change.before)):
        return "swap" in kinds or any(map(said.mentions, ("link", "unlink", "relink")))
    day = said.days and str(value)[5:10] in {found.value.isoformat()[5:] for found in said.days}
    computed = adjusting.relative_changes(tool, step, said) | adjusting.stated_changes(tool, step, said)
    return bool(day) or said.states(value) or name in computed or name in adjusting.named_fields(tool, said)
