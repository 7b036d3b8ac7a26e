"""Works out what else must change after the user's edits. It is arithmetic, so code does it."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.board import Board
from plancanvas.domain.changes import SetValue, value_of
from plancanvas.domain.editing import with_arguments
from plancanvas.domain.plan import Step
from plancanvas.domain.schedule import shifted
from plancanvas.planner import slots


def dates_of(step: Step) -> dict[str, date]:
    return {pointer: day for pointer, value in pointers.leaves(step.arguments) if (day := wording.as_date(value))}


def follow_edits(board: Board, steps: Sequence[Step]) -> list[Step]:
    """The steps, with each value that mirrored an edited one brought in line with it."""
    edits = [edit for edit in board.edits if edit.step in board.order and edit.after]
    followed = []
    for step in steps:
        arguments = step.arguments
        original = board.nodes[step.id].step if step.id in board.order else step
        for edit in edits:
            for pointer, value in _consequences(board, edit, original, edits).items():
                if pointers.same(pointers.get(arguments, pointer), pointers.get(original.arguments, pointer)):
                    arguments = pointers.put(arguments, pointer, value)
        followed.append(with_arguments(step, board.catalog.get(step.tool), arguments))
    return followed


def _consequences(board: Board, edit: SetValue, step: Step, edits: list[SetValue]) -> dict[str, Any]:
    was, now = value_of(edit.before), value_of(edit.after)
    old_day, new_day = wording.as_date(was), wording.as_date(now)
    own = {other.pointer for other in edits if other.step == step.id}
    if old_day and new_day:
        moved = _moved_dates(board, edit, step, old_day, new_day)
    elif step.id == edit.step:
        moved = {}
    else:
        moved = {
            pointer: now
            for pointer, value in pointers.leaves(step.arguments)
            if (pointers.same(value, was) or (pointers.is_question(value) and pointers.is_question(was)))
            and _same_thing(board, edit, step, pointer)
        }
    return {pointer: value for pointer, value in moved.items() if pointer not in own}


def _moved_dates(board: Board, edit: SetValue, step: Step, old: date, new: date) -> dict[str, Any]:
    """A period's other end moves too if nothing in the edited step holds it in place, or if it would be passed."""
    days = dates_of(step)
    holding = [edit.pointer] if step.id == edit.step else [pointer for pointer, day in days.items() if day == old]
    if not holding:
        return {}
    anchored = {day for pointer, day in dates_of(board.node(edit.step).step).items() if pointer != edit.pointer}
    starts = not wording.ends_period(pointers.last(holding[0]))
    moving = [
        pointer
        for pointer, day in days.items()
        if pointer in holding or (starts and day > old and (day not in anchored or day <= new))
    ]
    return {pointer: shifted(pointers.get(step.arguments, pointer), (new - old).days) for pointer in moving}


def _same_thing(board: Board, edit: SetValue, step: Step, pointer: str) -> bool:
    """Equal free text is one thing under any name. Equal numbers and choices are often chance."""
    tools = [board.catalog.get(other.tool) for other in (board.node(edit.step).step, step)]
    edited, other = (
        tool.inputs.at(at) if tool else None for tool, at in zip(tools, (edit.pointer, pointer), strict=True)
    )
    if edited is None or other is None:
        return False
    names, was = (pointers.last(edit.pointer), pointers.last(pointer)), value_of(edit.before)
    if isinstance(was, str) and not edited.choices:
        return not other.choices
    if type(was) in (int, float) and (unit := slots.field_unit(names[0], edited)):
        return unit == slots.field_unit(names[1], other)
    alike = names[0] == names[1] and edited.description == other.description
    return alike and edited.choices == other.choices and not wording.is_identifier(names[0])
