"""Has the model fill a plan's gaps from the context. Each value says which fact it came from; the goal's come first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from plancanvas.checks.goal import is_target
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.diff import Leeway
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans.context import Context
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import fits
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.context.facts import Fact, facts_in, listing, nearest
from plancanvas.planner.guard.admission import decoded
from plancanvas.planner.guard.policy import allowed_proposal
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import TEXT, PlannerCore, Unusable, or_null, record
from plancanvas.planner.staged.fields import Field, closest, fields_of

ROOM_FOR_FACTS = 900

_MOST_FIELDS = 14
_QUOTED, _REASON = 0.5, 0.65


def tailored(
    planner: PlannerCore, steps: Sequence[Step], context: Context, tools: Mapping[str, Tool] | None = None
) -> list[Step]:
    tools = tools or planner.index.catalog
    facts = facts_in(context)
    fields = [part for field in fields_of(steps, tools) if (part := _open_part(field)).steps] if facts else []
    if not fields:
        return list(steps)
    embedder, scale = planner.index.embedder, 6 if planner.model.profile.leads else 1
    facts = nearest(embedder, facts, [field.line for field in fields], ROOM_FOR_FACTS * scale)
    fields = closest(embedder, fields, [f"{fact.key}: {fact.text}" for fact in facts], _MOST_FIELDS * scale)
    shape = record({field.key: or_null(record({"fact": TEXT, "value": field.shape})) for field in fields})
    try:
        answer = planner.answer(
            "tailor", shape, 500, facts=listing(facts), arguments="\n".join(field.line for field in fields)
        )
    except Unusable as error:
        planner.notify(f"The profile and the environment were not applied. {error}")
        return list(steps)
    by_id = {step.id: step for step in steps}
    days = schedule.days_by_step(by_id)
    for field in (field for field in fields if "value" in answer.get(field.key, ())):
        quote, value = answer[field.key]["fact"], decoded(field.schema, answer[field.key]["value"])
        share, at = max((Source(f"{fact.key} {fact.text}").share(quote), -at) for at, fact in enumerate(facts))
        fact = facts[-at]
        founded = share >= _QUOTED and _follows(planner, field, value, fact)
        for step in (by_id[step.id] for step in field.steps) if founded else ():
            if fact.day in (None, *days[step.id]):
                by_id[step.id] = _with_fact(tools[step.tool], step, field.name, value, fact.source)
    return list(by_id.values())


def _open_part(field: Field) -> Field:
    """Of the steps, those in which the goal and the user have left it open."""
    pointer = pointers.join(field.name)

    def is_open(step: Step) -> bool:
        own = step.arguments.get(field.name)
        guessed = pointer in step.assumed and field.is_closed
        return (own is None or pointers.is_question(own) or guessed) and not step.is_locked(pointer)

    return replace(field, steps=() if field.is_day else tuple(filter(is_open, field.steps)))


def _follows(planner: PlannerCore, field: Field, value: Any, fact: Fact) -> bool:
    """A choice or a count may be inferred. Free text must be in the fact, and a key must be the very fact."""
    said = Source(fact.text)
    if value is False or pointers.same(value, field.schema.get("default")):
        return False
    if wording.is_identifier(field.name):
        return fact.key == wording.spaced(field.name) != "id" and said.states(value)
    if not field.is_closed and type(value) is not int:
        return said.states(value) if is_target(pointers.join(field.name)) else said.hints_at(value)
    if planner.model.profile.leads or said.states(value):
        return True
    # A small model quotes any fact for a guess. Neither its second thought nor the embeddings alone tell which.
    told, setting = f"{fact.key}: {fact.text}", f"{wording.spaced(field.name)}: {wording.show(value)}"
    one, other = planner.index.embedder.embed([told, setting])
    lacking = _REASON - 2 * float(one @ other)
    return lacking <= 0 or planner.yes("follows", fact=told, setting=setting) >= lacking


def _with_fact(tool: Tool, step: Step, name: str, value: Any, source: str) -> Step:
    pointer = pointers.join(name)
    others = [other for key, other in step.arguments.items() if key != name]
    if pointer in step.from_context or not fits(tool, name, value) or (isinstance(value, str) and value in others):
        return step
    changed = with_arguments(step, tool, step.arguments | {name: value})
    assumed = [mark for mark in changed.assumed if mark != pointer]
    return changed.changed(assumed=assumed, from_context=changed.from_context | {pointer: source})


def untailored(tool: Tool | None, step: Step) -> Step:
    """Without the values that came from the context, apart from locked ones."""
    own = {pointers.split(pointer)[0] for pointer in step.from_context if pointer and not step.is_locked(pointer)}
    return with_arguments(step, tool, {name: value for name, value in step.arguments.items() if name not in own})


@dataclass(frozen=True)
class Tailor:
    """Puts a tailored candidate in place of the bare one. What the user has done with that meanwhile comes first."""

    bare: Step
    step: Step
    label: ClassVar[str] = "Apply the context"

    def run(self, board: Board) -> Board:
        node = board.nodes.get(self.bare.id)
        if node is None or node.step != self.bare or (board.head.approval and node.status == "planned"):
            return board
        return board.with_node(node.changed(step=self.step))


def retailor(planner: PlannerCore, board: Board) -> Proposal:
    """Brings the values that came from the context, and those that it now calls for, in line with it."""
    bare = [untailored(board.catalog.get(step.tool), step) for step in board.steps]
    steps = tailored(planner, bare, board.head.context)
    proposal = allowed_proposal(planner.index, board, steps, "Apply the profile and the environment", Leeway())
    if proposal.changes or proposal.notes:
        return proposal
    return Proposal(request=proposal.request, notes=("No value needs to change.",))
