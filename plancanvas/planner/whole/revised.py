"""Takes a plan that a model wrote again for an instruction, and fits it onto the steps that were there."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans.brief import Need
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers
from plancanvas.models.replies import Reply
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.merging import renamed, unused_ids
from plancanvas.planner.whole.written import Taken, avoided, body_of, entries_in, taken, texts
from plancanvas.secrecy import HIDDEN

_OF_A_LINK = ("$from", "path", "select", "header")


@dataclass
class Revised:
    plan: Taken
    remarks: tuple[str, ...] = ()
    """What the model asks, or took for granted."""
    doubts: list[str] = field(default_factory=list)
    avoided: list[Need] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        return [*self.doubts, *self.remarks]


def revised_by(board: Board, reply: Reply, said: Source) -> Revised:
    body = body_of(reply)
    if question := texts(body.get("question")):
        return Revised(Taken(list(board.steps)), question)
    flows = {(step.id, step.tool): step.flow() for step in board.steps}
    entries = [flows.get((one["id"], str(one.get("tool"))), {}) | one for one in entries_in(reply, board.steps)]
    plan = taken(board, entries, said, body.get("inputs"))
    plan.steps = _onto(board, plan.steps, {one["id"]: one for one in entries})
    plan.steps = plan.steps if "steps" in body else _by_day(board, plan.steps)
    unplaced = [f"No tool serves “{words}”." for words in texts(body.get("unplaced"))]
    return Revised(plan, texts(body.get("assumed")), [*plan.problems, *unplaced], avoided(board, body))


def _by_day(board: Board, steps: list[Step]) -> list[Step]:
    """A list of changes gives a new step no place. It takes a removed one's on its day, or precedes the next day."""
    now = {step.id: step for step in steps}
    placed = [now.get(step.id, step) for step in board.steps]
    days = {
        name: own[0]
        for name, own in schedule.days_by_step({step.id: step for step in (*placed, *steps)}).items()
        if own
    }
    for step in (step for step in steps if step.id not in board.order):
        fed = (days[other.id] for other in steps if step.id in other.feeders() and other.id in days)
        day = days.get(step.id) or next(fed, None)
        first = max((at + 1 for at, other in enumerate(placed) if other.id in step.needs()), default=0)
        places = (
            at
            for at, other in enumerate(placed[first:], first)
            if step.id in other.needs()
            or (day and (own := days.get(other.id)) and (own > day or (own == day and other.id not in now)))
        )
        placed.insert(next(places, len(placed)), step)
    return [step for step in placed if step.id in now]


def _onto(board: Board, written: Sequence[Step], entries: dict[str, dict[str, Any]]) -> list[Step]:
    """A step that stays keeps its locks, marks and picks, and the details that the model did not mention."""
    present = {step.id: step for step in board.steps}
    fresh = [step for step in written if step.id not in present or present[step.id].tool != step.tool]
    names, steps = unused_ids(board, fresh), []
    for step in written:
        if (old := present.get(step.id)) is None or step in fresh:
            steps.append(renamed(step, names))
            continue
        arguments = renamed(step, names).arguments
        for pointer, value in pointers.leaves(old.arguments):
            new = pointers.get(arguments, pointer)
            relinked = pointers.is_reference(value) and pointers.is_reference(new)
            if new == HIDDEN or (relinked and all(new.get(key, "") == value.get(key, "") for key in _OF_A_LINK)):
                arguments = pointers.put(arguments, pointer, value)
        kept = with_arguments(old, board.catalog[old.tool], arguments)
        touched = list(pointers.differences(old.arguments, arguments))
        marks = [mark for mark in step.assumed if any(pointers.overlap(mark, at) for at in touched)]
        facts = {mark: fact for mark, fact in step.from_context.items() if mark in touched}
        entry, was = entries[step.id], old.details()
        details: dict[str, Any] = {
            key: step.details().get(key) for key in ("starts", "ends", "place", "price") if key in entry
        }
        details = {key: value for key, value in details.items() if not _as_it_was(key, value, was.get(key))}
        details |= {"after": renamed(step, names).after} if "after" in entry else {}
        details |= dict.fromkeys(old.flow()) | renamed(step, names).flow()
        steps.append(kept.changed(assumed=[*kept.assumed, *marks], from_context=kept.from_context | facts, **details))
    unknown = [step for step in board.steps if step.tool not in board.catalog and step.id in entries]
    return [*unknown, *steps]


def _as_it_was(key: str, new: Any, old: Any) -> bool:
    if key == "price" and new and old:
        return bool((new["amount"], new["currency"]) == (old["amount"], old["currency"]))
    return bool(new == old)
