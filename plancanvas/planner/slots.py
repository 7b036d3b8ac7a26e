"""Offers each argument the values in a text that could fill it, so that a small model has only to choose."""

import re
from dataclasses import dataclass
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import fits
from plancanvas.domain.schemas import Schema
from plancanvas.domain.tool import Tool
from plancanvas.planner.facts import Facts, unit_in
from plancanvas.retrieval.text import words

_PERSON_WORDS = {"person", "passenger", "guest", "traveller", "traveler", "driver", "customer"}


@dataclass(frozen=True)
class Offer:
    values: tuple[Any, ...] = ()
    certain: bool = False
    """Whether the first value is plainly the one meant."""


def is_date(schema: Schema) -> bool:
    return schema.get("format") == "date" or (schema.kind == "string" and "YYYY-MM-DD" in schema.description.upper())


def about_person(name: str, schema: Schema) -> bool:
    return bool(_PERSON_WORDS & set(words(f"{name} {schema.description}")))


def field_unit(name: str, schema: Schema) -> str:
    return unit_in(f"{name} {schema.description}")


def cues_for(name: str, schema: Schema) -> list[str]:
    """The words that ask for a yes-or-no option."""
    cues = schema.get("x-cues")
    return [wording.spaced(name), *map(str, cues if isinstance(cues, list) else ())]


def cued(facts: Facts, name: str, schema: Schema) -> bool | None:
    """Whether the text asks for a yes-or-no option, rules it out, or says nothing."""
    for cue in cues_for(name, schema):
        if facts.mentions(cue) or facts.rules_out(cue):
            return facts.mentions(cue)
    return None


def offer(tool: Tool, name: str, facts: Facts) -> Offer | None:
    """The text's values for an argument, or None if it takes free text that only a model can pick out."""
    found = _offer(name, tool.inputs.properties[name], facts)
    if found is None:
        return None
    fitting = tuple(
        value
        for value in {pointers.canonical(value): value for value in found.values}.values()
        if fits(tool, name, value)
    )
    return Offer(fitting, found.certain and len(fitting) == 1)


def _offer(name: str, schema: Schema, facts: Facts) -> Offer | None:
    if schema.kind == "boolean":
        wanted = cued(facts, name, schema)
        return Offer(() if wanted is None else (wanted,), certain=True)
    if schema.choices:
        return Offer(tuple(choice for choice in schema.choices if facts.mentions(choice)), certain=True)
    if schema.kind == "array" and schema.items.choices:
        chosen = [choice for choice in schema.items.choices if facts.mentions(choice)]
        return Offer((chosen,) if chosen else (), certain=True)
    if is_date(schema):
        if wording.ends_period(name):
            return Offer((facts.last_day.isoformat(),) if facts.last_day else (), certain=True)
        days = [day.value for day in facts.days if len(facts.days) != 2 or day.value != facts.last_day]
        return Offer(tuple(day.isoformat() for day in days), certain=True)
    if schema.kind in ("integer", "number"):
        unit = field_unit(name, schema)
        alike = [quantity.value for quantity in facts.quantities if unit and quantity.unit == unit]
        loose = [quantity.value for quantity in facts.quantities if not unit or not quantity.unit]
        return Offer(tuple(alike or loose), certain=bool(alike))
    if schema.kind == "string" and re.search(r"\bHH:MM\b", schema.description, re.IGNORECASE):
        return Offer(tuple(facts.times), certain=True)
    return None


def describe(tool: Tool, names: list[str]) -> dict[str, Any]:
    """The tool and these arguments, as a small model's prompt shows them."""
    lines = (f"- {name}: {wording.clip(tool.inputs.properties[name].description, 110)}" for name in names)
    return {"tool": wording.clip(tool.description or wording.tool_label(tool), 200), "arguments": "\n".join(lines)}
