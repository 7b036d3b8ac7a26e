"""Works out what else must change after a value has. It is arithmetic, so code does it."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import Any

from plancanvas.domain.boards.changes import SetValue, value_of
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording


def with_consequences(tools: Mapping[str, Tool], steps: Sequence[Step], edits: Sequence[SetValue]) -> list[Step]:
    """The steps, with each value that mirrored an edited one brought in line with it."""
    by_id = {step.id: step for step in steps if step.tool in tools}
    edits = [edit for edit in edits if edit.step in by_id and edit.after]
    followed = []
    for step in steps:
        arguments = step.arguments
        own = {edit.pointer for edit in edits if edit.step == step.id}
        for edit in edits if step.id in by_id else ():
            for pointer, value in _consequences(tools, by_id, edit, step).items():
                if pointer not in own and pointers.get(arguments, pointer) == pointers.get(step.arguments, pointer):
                    arguments = pointers.put(arguments, pointer, value)
        followed.append(with_arguments(step, tools.get(step.tool), arguments))
    return followed


def _consequences(tools: Mapping[str, Tool], steps: Mapping[str, Step], edit: SetValue, step: Step) -> dict[str, Any]:
    edited, was, now = steps[edit.step], value_of(edit.before), value_of(edit.after)
    role = tools[edited.tool].trip
    old_day, new_day = wording.as_date(was), wording.as_date(now)
    if old_day and new_day:
        alone = role is not None and role.kind not in ("journey", "stay") and step is not edited
        return {} if alone else _moved_dates(tools, steps, edit, step, (old_day, new_day))
    if step is edited:
        return _renamed(tools[step.tool], step, edit)
    moved = _inside(was, now, step) if tools[edited.tool].effect == "write" else {}  # To look elsewhere moves nothing.
    return moved | {
        pointer: now
        for pointer, value in pointers.leaves(step.arguments)
        if (pointers.same(value, was) or (pointers.is_question(value) and pointers.is_question(was)))
        and _same_thing(tools[edited.tool], edit, tools[step.tool], pointer)
    }


def _inside(folder: Any, renamed: Any, step: Step) -> dict[str, Any]:
    """The paths below a folder that has another name now."""
    if not (isinstance(folder, str) and isinstance(renamed, str) and folder.startswith("/")):
        return {}
    old, new = (f"{own.rstrip('/')}/" for own in (folder, renamed))
    paths = {pointer: own for pointer, own in pointers.leaves(step.arguments) if isinstance(own, str)}
    if old.startswith(new) or new.startswith(old):  # It is widened or narrowed, and not renamed.
        return {}
    return {pointer: new + own.removeprefix(old) for pointer, own in paths.items() if own.startswith(old)}


def _renamed(tool: Tool, step: Step, edit: SetValue) -> dict[str, Any]:
    """Where a file keeps its name from one folder to another, so does the file that takes its place."""
    values = ((pointers.join(name), step.arguments.get(name)) for name in tool.inputs.properties)
    paths = {pointer: PurePosixPath(own) for pointer, own in values if isinstance(own, str) and own[:1] == "/"}
    if edit.pointer != next(iter(paths), None) or not (new := paths.pop(edit.pointer)).suffix:
        return {}
    old = PurePosixPath(str(value_of(edit.before))).name
    return {pointer: str(own.with_name(new.name)) for pointer, own in paths.items() if old and own.name == old}


def _moved_dates(
    tools: Mapping[str, Tool], steps: Mapping[str, Step], edit: SetValue, step: Step, move: tuple[date, date]
) -> dict[str, Any]:
    """A period's other end moves too if no journey, and nothing in the edited step, holds it; or if it is passed."""
    (old, new), days = move, schedule.dates_in(step.arguments)
    holding = [edit.pointer] if step.id == edit.step else [pointer for pointer, day in days.items() if day == old]
    if not holding:
        return {}
    anchored = {
        day
        for other in steps.values()
        if other.id == edit.step or ((role := tools[other.tool].trip) and role.kind == "journey")
        for pointer, day in schedule.dates_in(other.arguments).items()
        if (other.id, pointer) != (edit.step, edit.pointer)
    }
    starts = not wording.ends_period(pointers.last(holding[0]))
    moving = [
        pointer
        for pointer, day in days.items()
        if pointer in holding or (starts and day > old and (day not in anchored or day <= new))
    ]
    return {pointer: schedule.shifted(pointers.get(step.arguments, pointer), (new - old).days) for pointer in moving}


def _same_thing(edited: Tool, edit: SetValue, tool: Tool, pointer: str) -> bool:
    """Equal free text is one thing under any name. Equal numbers and choices are often chance."""
    one, other = edited.inputs.at(edit.pointer), tool.inputs.at(pointer)
    if one is None or other is None:
        return False
    names = pointers.last(edit.pointer), pointers.last(pointer)
    if isinstance(value_of(edit.before), str) and not one.choices:
        return not other.choices
    if edited.trip and tool.trip and names == (edited.trip.people, tool.trip.people):
        return True
    alike = names[0] == names[1] and one.description == other.description
    return alike and one.choices == other.choices and not wording.is_identifier(names[0])
