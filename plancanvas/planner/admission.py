"""Decides what of a model's call may stand: it must fit its schema, and invent no required value."""

from collections.abc import Collection
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import faults, with_questions
from plancanvas.domain.plan import Step
from plancanvas.domain.schemas import Schema
from plancanvas.domain.tool import Tool
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json
from plancanvas.planner.facts import Facts
from plancanvas.planner.planner import Unusable
from plancanvas.planner.slots import cued, flag_values

_OPEN = {"$ask": ""}
_ANYTHING = Schema.of({})


def admit(
    tool: Tool, written: Any, facts: Facts, why: str, *, sourced: Collection[str] = (), guesses: bool = True
) -> Step:
    """A candidate from the arguments that a model wrote. Raises `Unusable` if they do not fit the tool.

    `sourced` names the arguments that were worked out from the text. Without `guesses`, an optional value that
    the text does not support is dropped rather than marked as assumed.
    """
    if not isinstance(written, dict) or pointers.is_placeholder(written):
        raise Unusable(f"The model's arguments for {tool.name} are not a JSON object.")
    arguments = decoded(tool.inputs, written)
    if found := faults(tool, arguments):
        raise Unusable(f"The model's call of {tool.name} is invalid. {found[0].message}")
    assumed: list[str] = []

    def grounded(schema: Schema, value: Any, pointer: str, required: bool) -> Any:
        if pointers.is_placeholder(value):
            return pointers.MISSING
        if isinstance(value, dict):
            needed, marks = schema.required_for(value), len(assumed)
            fields = {
                name: grounded(
                    schema.at(pointers.join(name)) or _ANYTHING, item, pointer + pointers.join(name), name in needed
                )
                for name, item in value.items()
            }
            kept = {name: item for name, item in fields.items() if item is not pointers.MISSING}
            if required or (kept and set(needed) <= kept.keys()):
                return with_questions(schema, kept, needed)
            del assumed[marks:]
            return pointers.MISSING
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            items: list[Any] = []
            for item in value:
                if (
                    item := grounded(schema.items, item, pointer + pointers.join(len(items)), required)
                ) is not pointers.MISSING:
                    items.append(item)
            return items or pointers.MISSING
        values = [leaf for _, leaf in pointers.leaves(value)]
        if any(map(pointers.is_placeholder, values)):
            return pointers.MISSING
        if all(_stated(facts, schema, pointer, leaf) for leaf in values) and values:
            return value
        fair = pointers.split(pointer)[0] in sourced or pointers.same(value, schema.get("default", pointers.MISSING))
        fair = fair or schema.choices == [value] or (bool(values) and all(map(facts.supports, values)))
        if not fair and (required or not guesses):
            return pointers.MISSING
        assumed.append(pointer)
        return value

    arguments = grounded(tool.inputs, arguments, "", required=True)
    if found := faults(tool, arguments):
        raise Unusable(f"The model's call of {tool.name} rests on values that nobody gave. {found[0].message}")
    return candidate(tool, arguments, why, assumed)


def candidate(tool: Tool, arguments: dict[str, Any], why: str, assumed: Collection[str]) -> Step:
    step = Step(id=tool.name, tool=tool.name, title=wording.call_title(tool, arguments), arguments=arguments)
    return step.changed(why=wording.clip(why, 240), assumed=sorted(set(assumed)))


def _stated(facts: Facts, schema: Schema, pointer: str, value: Any) -> bool:
    if isinstance(value, bool) or value in flag_values(schema).values():
        return cued(facts, pointers.last(pointer), schema) is (value in (True, flag_values(schema).get(True)))
    if isinstance(value, str) and (schema.choices or schema.items.choices):
        return facts.mentions(value)
    return facts.states(value)


def decoded(schema: Schema, value: Any) -> Any:
    """Undoes what servers and strict mode do to a value: JSON inside a string, and null for "not given"."""
    if isinstance(value, str) and "string" not in schema.types and (schema.types or value.startswith(("{", "["))):
        try:
            value = parse_json(value, "The value")
        except PlancanvasError:
            return value
    if isinstance(value, list):
        return [decoded(schema.items, item) for item in value]
    if not isinstance(value, dict) or pointers.is_placeholder(value):
        return value
    fields = {}
    needed = schema.required_for([name for name, item in value.items() if item is not None])
    for name, item in value.items():
        inner = schema.at(pointers.join(name))
        if item is None and name in needed:
            fields[name] = _OPEN
        elif item is not None and (inner is not None or schema.options):
            fields[name] = decoded(inner or _ANYTHING, item)
    return fields
