"""The moves of a repair: other arguments after an error, and other tools for the same job."""

import json
import re
from collections.abc import Iterator
from typing import Any

from plancanvas.domain.boards.board import Board, fresh_id
from plancanvas.domain.boards.editing import carried_to, with_arguments
from plancanvas.domain.plans.plan import FLOW, Step
from plancanvas.domain.tools.arguments import faults, fits
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.admission import decoded
from plancanvas.planner.guard.linking import suggest_links
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.like_tools import tools_like
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.retrieval.text import terms, words
from plancanvas.secrecy import for_a_model, is_secret

NOTHING_FOUND = "It found nothing."

_NOT_ABOUT_ARGUMENTS = re.compile(r"HTTP (5\d\d|40[13]|410|429)|Cannot (connect|reach)|gave no answer|broke before")
_MOST_STAND_INS = 3


def mended(planner: PlannerCore, board: Board, step: Step, error: str) -> Step | None:
    """The step with one argument changed or left out. The model sees only the error, and never an output."""
    tool = board.catalog[step.tool]
    free = [
        name
        for name, value in step.arguments.items()
        if not step.is_locked(pointers.join(name)) and not pointers.is_placeholder(value) and not is_secret(name)
    ]
    optional = [name for name in free if name not in tool.inputs.required]
    if _NOT_ABOUT_ARGUMENTS.search(error) or not free:
        return None
    if (
        error == NOTHING_FOUND
    ):  # Give up a filter, first one that was only assumed, and never one that the person needs.
        filters = sorted(
            (name for name in optional if f"/{name}" not in step.from_context),
            key=lambda name: f"/{name}" not in step.assumed,
        )
        return _with(step, tool, filters[0], pointers.MISSING) if filters else None
    blamed = blamed_for(error, {name: step.arguments[name] for name in free})
    shape = {
        "type": "object",
        "properties": {"argument": {"enum": list(blamed)}, "value": {"type": "string", "maxLength": 80}},
        "required": ["argument"],
    }
    try:
        answer = planner.ask("mend_call", shape, 60, **mending_prompt(tool, blamed, error)).value
    except Unusable:
        answer = None
    name = answer.get("argument") if isinstance(answer, dict) else None
    if isinstance(name, str) and name in blamed:
        value = decoded(tool.inputs.properties.get(name, tool.inputs), answer.get("value"))
        if (
            value is not None
            and _is_fair(board, step.arguments[name], value, for_a_model(error))
            and (changed := _with(step, tool, name, value))
        ):
            return changed
    droppable = [name for name in blamed if name in optional and f"/{name}" not in step.from_context]
    return _with(step, tool, droppable[0], pointers.MISSING) if droppable else None


def blamed_for(error: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Those that the error names, or else all."""
    free, said = {name: own for name, own in arguments.items() if not is_secret(name)}, set(terms(for_a_model(error)))
    return {name: value for name, value in free.items() if set(terms(name)) <= said} or free


def mending_prompt(tool: Tool, blamed: dict[str, Any], error: str) -> dict[str, Any]:
    shown = for_a_model(json.dumps(blamed, ensure_ascii=False))
    return {"tool": wording.clip(tool.description, 200), "arguments": shown, "error": for_a_model(error)}


def _is_fair(board: Board, old: Any, new: Any, error: str) -> bool:
    """The same thing written another way, or what the goal or the error names. Any other would be a guess."""
    return sorted(words(str(old))) == sorted(words(str(new))) or Source(f"{board.goal}. {error}").states(new)


def _with(step: Step, tool: Tool, name: str, value: Any) -> Step | None:
    changed = with_arguments(step, tool, pointers.put(step.arguments, pointers.join(name), value))
    if changed.arguments == step.arguments or faults(tool, changed.arguments):
        return None
    return changed.changed(assumed=[*changed.assumed, *[pointers.join(name)] * (value is not pointers.MISSING)])


def stand_ins(planner: PlannerCore, board: Board, steps: list[Step], at: int) -> Iterator[list[Step]]:
    """The steps as they are, and then with this one's job given to each rival that fits its links."""
    yield steps
    old = steps[at]
    for tool in (
        [] if old.locked or old.picked else tools_like(planner.index, board.catalog[old.tool])[:_MOST_STAND_INS]
    ):
        new = _translated(
            planner,
            board.catalog[old.tool],
            old,
            tool,
            fresh_id(tool.name, {*board.nodes, *(step.id for step in steps)}),
        )
        relinked = [new if step is old else _relinked(planner, board, step, old, new) for step in steps]
        if tool.effect == "read" and not any(new.questions()) and None not in relinked:
            yield [step for step in relinked if step]


def _translated(planner: PlannerCore, source: Tool, old: Step, tool: Tool, name: str) -> Step:
    """With each value under the rival's name for it: the same name, or else the one that means most nearly the same."""
    new = carried_to(old, tool, name).changed(after=old.after, when=old.when)
    arguments = {key: value for key, value in new.arguments.items() if not pointers.is_question(value)}
    left = [key for key in old.arguments if key not in arguments and key in source.inputs.properties]
    for key in (key for key in tool.inputs.required if key not in arguments and key in tool.inputs.properties):
        if fitting := [own for own in left if fits(tool, key, old.arguments[own])]:
            texts = [
                f"{wording.spaced(own)} {holder.inputs.properties[own].description}"
                for holder, own in [(tool, key), *((source, own) for own in fitting)]
            ]
            vectors = planner.index.embedder.embed(texts)
            left.remove(best := fitting[int((vectors[1:] @ vectors[0]).argmax())])
            arguments[key] = old.arguments[best]
    return with_arguments(new, tool, arguments)


def _relinked(planner: PlannerCore, board: Board, step: Step, old: Step, new: Step) -> Step | None:
    """The step fed by the new one in place of the old; None if that has no fitting output."""
    tool = board.catalog.get(step.tool)
    for pointer, reference in step.sources():
        if reference["$from"] == old.id:
            if pointer in FLOW or reference.keys() & {"select", "header"} or old.flow():
                return None
            path = reference.get("path", "")
            if board.catalog[new.tool].outputs.at(path) is None:
                offers = (one.link for one in suggest_links(planner.index.embedder, board.catalog, new, step))
                path = next((link.path for link in offers if link.argument == pointer), None)
            if (
                path is None
                or "expect" in reference
                or step.is_locked(pointer)
                or (tool and tool.follows and new.tool not in tool.follows)
            ):
                return None
            step = with_arguments(step, tool, pointers.put(step.arguments, pointer, {"$from": new.id, "path": path}))
    return step
