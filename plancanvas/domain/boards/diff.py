"""Computes the changes between a board's plan and a wished-for one, keeps those allowed, and says them in words."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from plancanvas.domain.boards import editing
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import (
    AddStep,
    Change,
    Proposal,
    RemoveStep,
    SetDetails,
    SetOrder,
    SetValue,
    maybe,
    memory_of,
    taken_out_key,
    value_of,
)
from plancanvas.domain.boards.rules import settled
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.plan import FLOW, Price, Step
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.flow_words import flow_in_words
from plancanvas.domain.workflows.selections import source_in_words
from plancanvas.errors import Refused

_MOST_VALUES = 6


@dataclass(frozen=True)
class Leeway:
    """What a model may touch, beyond what the locks say."""

    scope: Collection[str] | None = None
    """The selected steps, or None for the whole plan."""
    asked: Callable[[Change], bool] = lambda _: False
    """Whether the user asked for this change, which may then replace an edit of their own."""
    inputs: Mapping[str, Any] = field(default_factory=dict)
    """The schemas, by name, of the inputs that it may declare."""


def propose(board: Board, wanted: Sequence[Step], request: str, limits: Leeway, notes: Sequence[str] = ()) -> Proposal:
    """The allowed part of the way from the board's plan to the wanted steps."""
    kept: list[Change] = []
    left_out = list(notes)
    unborn: set[str] = set()
    trial = board
    for change in _changes(board, wanted):
        if unborn & set(change.steps):
            continue
        try:
            if memory_of(change) in board.rejected:
                raise Refused("You turned this down before.")
            if (
                isinstance(change, AddStep)
                and taken_out_key(change.step) in board.rejected
                and not limits.asked(change)
            ):
                raise Refused("You took this out of the plan.")
            changed = settled(trial, editing.carry_out(trial, change, limits.inputs))
            _keep_limits(board, trial, changed, change, limits)
        except Refused as refusal:
            left_out.append(f"Left out: {describe(trial, change)}. {refusal}")
            unborn |= {change.step.id} if isinstance(change, AddStep) else set()
        else:
            trial = changed
            kept.append(change)
    said = tuple(dict.fromkeys(left_out))
    return Proposal(request=request, changes=tuple(kept), notes=said, inputs=dict(limits.inputs) or None)


def _changes(board: Board, wanted: Sequence[Step]) -> list[Change]:
    """Ordered so that each can be applied after those before it."""
    gone = [name for name in board.order if name not in {step.id for step in wanted}]
    added: list[Change] = []
    edits: list[SetValue | SetOrder] = []
    details: list[SetDetails] = []
    flows: list[SetDetails] = []
    for at, step in enumerate(wanted):
        tool = board.catalog.get(step.tool)
        if step.id in board.order or (step.id in board.nodes and not step.offered):
            start = board.nodes[step.id].step
        else:
            start = editing.without_links(step, tool).changed(locked=())
        if step.id not in board.order:
            added.append(AddStep(step=start, before=next((own.id for own in wanted[at:] if own.id in board.order), "")))
        edits.extend(_step_changes(start, step, gone))
        was, now = editing.with_arguments(start, None, step.arguments).details(), step.details()
        for key in (key for key in FLOW if was.get(key) != now.get(key)):
            cut = pointers.is_question(now.get(key)) and set(gone) & set(start.feeders())
            change = SetDetails(step=step.id, before={key: was.get(key)}, after={key: now.get(key)})
            (flows if key in now else details).extend([] if cut else [change])
        if keys := [key for key in was | now if was.get(key) != now.get(key) and key not in FLOW]:
            before, after = ({key: side.get(key) for key in keys} for side in (was, now))
            details.append(SetDetails(step=step.id, before=before, after=after))
    edits.sort(key=lambda change: change.waits if isinstance(change, SetOrder) else len(change.steps) > 1)
    return [*added, *flows, *edits, *details, *(RemoveStep(step=name) for name in reversed(gone))]


def _step_changes(start: Step, end: Step, gone: list[str]) -> Iterator[SetValue | SetOrder]:
    """Links that only go because their source does are part of its removal."""
    for pointer in pointers.differences(start.arguments, end.arguments):
        was, now = (pointers.get(step.arguments, pointer) for step in (start, end))
        emptied = now is pointers.MISSING or pointers.is_question(now)
        if not (emptied and (pointers.is_question(was) or (pointers.is_reference(was) and was["$from"] in gone))):
            assumed = any(pointers.overlap(pointer, mark) for mark in end.assumed)
            fact = end.from_context.get(pointer, "")
            yield SetValue(
                step=end.id, pointer=pointer, before=maybe(was), after=maybe(now), assumed=assumed, fact=fact
            )
    for source in dict.fromkeys([*start.after, *end.after]):
        if (source in start.after) != (source in end.after) and source not in gone:
            yield SetOrder(step=end.id, source=source, waits=source in end.after)


def _keep_limits(original: Board, before: Board, after: Board, change: Change, limits: Leeway) -> None:
    for name in original.order:
        old, new = before.nodes[name], after.nodes[name]
        if old is new:
            continue
        if old.step.arguments != new.step.arguments or old.step.details() != new.step.details():
            _keep_bookings(before, name)
        if limits.scope is not None and name not in limits.scope:
            raise Refused(f"“{before.label(name)}” is not selected.")
        touched = [
            *pointers.differences(old.step.arguments, new.step.arguments),
            *(f"after:{source}" for source in set(old.step.after) ^ set(new.step.after)),
            *(key for key in FLOW if old.step.at(key) != new.step.at(key)),
        ]
        undone = any(pointers.overlap(mark, pointer) for mark in old.edited for pointer in touched)
        if (undone or (old.edited and new.status != "planned")) and not limits.asked(change):
            raise Refused("It would undo an edit of yours.")


def _keep_bookings(board: Board, name: str) -> None:
    """To change a search is to change what the booking that acts on it books."""
    steps = {step.id: step for step in board.steps}
    for step in board.steps:
        if "" in step.locked and (leader := schedule.leader_of(step, steps, board.catalog)) and leader.id == name:
            raise Refused(f"“{step.label}” is locked, and acts on it. Unlock that first.")


def describe(board: Board, change: Change) -> str:
    """A change in one line."""
    pending = board.proposal.changes if board.proposal else ()
    coming = {other.step.id: other.step for other in pending if isinstance(other, AddStep)}

    def name(step: str) -> str:
        return f"“{coming[step].label if step in coming else board.label(step)}”"

    def whole_name(own: str) -> str:
        """Bookings are all called alike, so one is told by what it books, and an offer taken twice by its time."""
        step = board.nodes[own].step if own in board.nodes else None
        if step and step.offered and step.starts and sum(other.label == step.label for other in board.steps) > 1:
            return f"{name(own)} on {schedule.times_in_words(step.details())}"
        tool = board.catalog.get(step.tool) if step else None
        booked = step.feeders()[:1] if step and tool and tool.follows else ()
        return " for ".join(map(name, [own, *booked]))

    if isinstance(change, AddStep):
        new = change.step
        when = schedule.times_in_words(new.details()) if new.offered or "T" in (new.starts or "") else ""
        more = [str(new.price or "")] if new.offered else _call_of(board, new)
        return ", ".join(filter(None, [f"Add “{new.label}”", when, *more]))
    if isinstance(change, RemoveStep):
        cut = sum(change.step in (link.source, link.target) for link in graph.links(board.steps))
        return f"Remove {whole_name(change.step)}" + (f" and {wording.count(cut, 'link')}" if cut else "")
    if isinstance(change, SetOrder):
        return f"{'Do' if change.waits else 'No longer do'} {name(change.step)} after {name(change.source)}"
    if isinstance(change, SetDetails) and (key := next(iter(change.after), "")) in FLOW:
        return f"Do {name(change.step)} {flow_in_words(key, change.after[key], name)}"
    if isinstance(change, SetDetails):
        now = board.nodes[change.step].step.details() if change.step in board.nodes else {}
        times = " → ".join(schedule.times_in_words(now | own) or "no time" for own in (change.before, change.after))
        told = [times] * bool(change.after.keys() & {"starts", "ends"})
        told += [_detail(key, change) for key in change.after if key not in ("starts", "ends")]
        return f"Change {whole_name(change.step)}, {', '.join(told)}"
    step = board.nodes[change.step].step if change.step in board.nodes else coming.get(change.step)
    tool = board.catalog.get(step.tool) if step else None
    schema = tool.inputs.at(change.pointer) if tool else None
    field = wording.field_label(change.pointer, schema).lower()
    was, now = value_of(change.before), value_of(change.after)
    if pointers.is_reference(now):
        path = wording.path_label(str(now.get("path", "")))
        path = source_in_words(now, "its results") if now.keys() & {"select", "header"} else path
        return f"Link {name(str(now['$from']))} to {name(change.step)}: {field} comes from {path}"
    shown = wording.shown_apart(was, now, schema, 80)
    if pointers.is_reference(was):
        return f"Unlink {name(str(was['$from']))} from {name(change.step)}: {field} becomes {shown[1]}"
    source = f" ({wording.fact_label(change.fact)})" if change.fact else ""
    return f"Change {whole_name(change.step)}, {field}: {shown[0]} → {shown[1]}{source}"


def _call_of(board: Board, step: Step) -> list[str]:
    """What a step does, unless code made its title from that."""
    tool = board.catalog.get(step.tool)
    if tool is None or step.title == wording.call_title(tool, step.arguments):
        return []
    known = ((at, own) for at, own in pointers.leaves(step.arguments) if at and not pointers.is_question(own))
    values = [
        f"{wording.field_label(at, schema).lower()}: {wording.clip(wording.show(own, schema), 60)}"
        for at, own in known
        for schema in [tool.inputs.at(at)]
    ]
    return [f"a call of {wording.tool_label(tool)}", *values[:_MOST_VALUES], *["…"] * (len(values) > _MOST_VALUES)]


def _detail(key: str, change: SetDetails) -> str:
    if key == "offer":
        return "its offer as the sheet has it now"
    sides = (change.before[key], change.after[key])
    was, now = (
        (Price.model_validate(own) if own else "unknown") if key == "price" else wording.show(own) for own in sides
    )
    return f"{wording.spaced(key)}: {was} → {now}"
