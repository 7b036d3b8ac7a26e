"""Turns a version of the plan that was written elsewhere into a proposal, and says what that cannot carry."""

from collections.abc import Iterator, Sequence

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import Proposal, SetDetails
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.boards.diff import Leeway
from plancanvas.domain.plans import formats, graph
from plancanvas.domain.plans.differences import differences
from plancanvas.domain.plans.plan import DETAILS, FLOW, WORKFLOW, Plan, Step
from plancanvas.errors import Refused
from plancanvas.planner.guard.policy import allowed_proposal
from plancanvas.planner.merging import renamed, unused_ids
from plancanvas.planner.refine import finished
from plancanvas.planner.whole.workflows import new_inputs
from plancanvas.retrieval.index import Index

_CARRIED = {"id", "tool", "title", "arguments", "after", "assumed", "from_context", *DETAILS, *FLOW}


def towards(index: Index, board: Board, plan: Plan, request: str) -> Proposal:
    """Steps are matched by their ids."""
    _require_plain(plan)
    others = [step for step in plan.steps if step.id in board.nodes and board.nodes[step.id].step.tool != step.tool]
    names = unused_ids(board, others, {step.id for step in plan.steps})
    steps = [renamed(step, names) for step in formats.as_meant(plan).steps]
    limits = Leeway(asked=lambda _: True, inputs=new_inputs(board, steps, plan.inputs))
    proposal = allowed_proposal(index, board, steps, request, limits)
    then = accepted(board, proposal)
    notes = [f"The id {old} belongs to a call of another tool, so the new step is {new}." for old, new in names.items()]
    notes += [f"Left out, as a proposal cannot carry it: {words}." for words in _beyond(then, plan, steps)]
    update = {"changes": (*_titles(board, then, steps), *proposal.changes), "notes": (*proposal.notes, *notes)}
    return finished(board, proposal.model_copy(update=update), board.steps)


def _require_plain(plan: Plan) -> None:
    """A step that lost a key which was meant as a condition would do something else."""
    if len({step.id for step in plan.steps}) < len(plan.steps):
        raise Refused("Two steps of the plan have the same id. Give each its own.")
    for name, key in sorted(formats.idle_keys(plan, plan.steps), key=str):
        raise Refused(f'For {key}{f" in the step {name}" if name else ""} to count, the format must be "{WORKFLOW}".')
    for step in plan.steps:
        for fault in formats.guessed_keys(step):
            raise Refused(f"Step {step.id}: {fault}")


def _titles(board: Board, then: Board, steps: Sequence[Step]) -> Iterator[SetDetails]:
    """Only of steps that get all their values, as a new title speaks of those."""
    for step in (step for step in steps if step.id in board.order and step.id in then.order):
        was, will_be = board.nodes[step.id].step.title, then.nodes[step.id].step
        if step.title and step.title not in (was, will_be.title) and will_be.arguments == step.arguments:
            yield SetDetails(step=step.id, before={"title": was}, after={"title": step.title})


def _beyond(then: Board, plan: Plan, steps: list[Step]) -> Iterator[str]:
    given = {key: own for key in ("context", "inputs") if (own := getattr(plan, key)) is not None}
    found = differences(then.plan, then.plan.changed(steps=graph.in_order(steps), **given), then.catalog)
    yield from (own.words for own in found if own.step is None and own.kind != "remove")
    yield from (
        f"The plan's {key}" for key in ("goal", "title") if getattr(plan, key) not in (None, getattr(then.head, key))
    )
    for step in (step for step in steps if step.id in then.order):
        kept = then.nodes[step.id].step.to_json()
        if keys := [key for key, own in step.to_json().items() if key not in _CARRIED and own and own != kept.get(key)]:
            yield f"“{then.label(step.id)}”, {', '.join(keys)}"
