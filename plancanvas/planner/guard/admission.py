"""Makes a step of the call that a model wrote. A valid value stands, marked if nobody gave it; a gap is a question."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import faults, with_questions
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json
from plancanvas.planner.context.facts import Fact
from plancanvas.planner.guard.tracing import Source

_ANYTHING = Schema.of({})


def candidate(tool: Tool, arguments: dict[str, Any], why: str, assumed: Iterable[str]) -> Step:
    step = Step(id=tool.name, tool=tool.name, title=wording.call_title(tool, arguments), arguments=arguments)
    return step.changed(why=wording.clip(why, 240), assumed=sorted(set(assumed)))


def admit(
    tool: Tool, written: dict[str, Any], goal: Source, why: str, facts: Sequence[Fact] = ()
) -> tuple[Step, list[str]]:
    """The step, and what was wrong with the values that had to be left out."""
    arguments, problems = valid_part(tool, decoded(tool.inputs, written))
    assumed, sources = [], {}
    for pointer, value in values_in(arguments):
        switch = wording.spaced(pointers.last(pointer)) if value is True else None
        if not (goal.states(value) or (switch and goal.states(switch) and not goal.refused([switch]))):
            if fact := next((fact for fact in facts if Source(fact.text).states(value)), None):
                sources[pointer] = fact.source
            else:
                assumed.append(pointer)
    return candidate(tool, arguments, why, assumed).changed(from_context=sources), problems


def values_in(arguments: dict[str, Any]) -> list[tuple[str, Any]]:
    """Each known value with its pointer. A list of plain values counts as one."""
    found: dict[str, Any] = {}
    for pointer, value in pointers.leaves(arguments):
        if not pointers.is_placeholder(value):
            outer = pointer.rpartition("/")[0]
            holder = pointers.get(arguments, outer)
            plain = isinstance(holder, list) and not any(isinstance(item, dict | list) for item in holder)
            found |= {outer: holder} if plain else {pointer: value}
    return list(found.items())


def valid_part(tool: Tool, arguments: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Without the values that break the schema, and with a question for each required one that is then missing."""
    problems: list[str] = []
    arguments = with_questions(tool.inputs, arguments)
    while found := faults(tool, arguments):
        problems.append(found[0].for_a_model)
        parts = pointers.split(found[0].pointer)
        # The value itself or, where that would not help, what holds it.
        shorter = (
            pointers.put(arguments, pointers.join(*parts[:end]), pointers.MISSING) for end in range(len(parts), 0, -1)
        )
        asked = (with_questions(tool.inputs, one) for one in shorter)
        if (smaller := next((one for one in asked if one != arguments), None)) is None or len(problems) > 50:
            return with_questions(tool.inputs, {}), problems
        arguments = smaller
    return arguments, problems


def decoded(schema: Schema, value: Any) -> Any:
    """The same value in the type and spelling that the schema wants, and without null for "not given"."""
    if pointers.is_placeholder(value):
        return value
    if isinstance(value, str) and "string" not in schema.types and (schema.types or value.startswith(("{", "["))):
        with contextlib.suppress(PlancanvasError):
            value = parse_json(value.lower() if schema.kind == "boolean" else value, "The value")
    if schema.kind == "array" and not isinstance(value, list) and value is not None:
        value = [value]
    if isinstance(value, list):
        return [decoded(schema.items, item) for item in value]
    if isinstance(value, dict):
        given = {name: item for name, item in value.items() if item is not None}
        return {name: decoded(schema.at(pointers.join(name)) or _ANYTHING, item) for name, item in given.items()}
    if schema.kind == "string" and type(value) in (int, float, bool):
        value = pointers.canonical(value)
    if isinstance(value, str) and value not in schema.choices:
        return next((one for one in schema.choices if wording.spaced(str(one)) == wording.spaced(value)), value)
    return value
