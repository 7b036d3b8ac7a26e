"""Changes the values of steps to follow an instruction, the small-model way: code first, the model for what is left."""

import json
import re
from datetime import date, timedelta
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.plan import Step
from plancanvas.domain.schedule import shifted
from plancanvas.domain.schemas import Schema
from plancanvas.domain.tool import Tool
from plancanvas.planner import instructions, slots
from plancanvas.planner.facts import Facts, unit_in
from plancanvas.planner.planner import Planner
from plancanvas.planner.ripples import dates_of
from plancanvas.retrieval.text import fold, terms

_QUOTED = re.compile(r"[\"“‘]([^\"”’]+)[\"”’]")
_LAST_PHRASE = re.compile(r".*\b(?:to|is|as|from|in|for)\s+([^\d]+?)(?: instead)?$", re.IGNORECASE)
_LEAVING = re.compile(r"\b(?:until|till|end|leave|return|back|out)\b", re.IGNORECASE)
_CHEAP_WORDS = {"budget", "cheap", "cheapest", "economy", "price", "low", "basic"}


def named_fields(tool: Tool, facts: Facts) -> list[str]:
    """The arguments that the text calls by name, the most exactly named first."""
    spoken = " " + " ".join(wording.spaced(facts.undated).replace(",", " ").split()) + " "
    found = {}
    for name, schema in tool.inputs.properties.items():
        label = wording.spaced(name)
        if f" {label} " in spoken:
            found[name] = len(label)
        elif schema.kind == "string" and terms(label)[-1:] == ["name"] and "name" in terms(spoken):
            found[name] = 0
    return sorted(found, key=lambda name: -found[name])


def named_option(tool: Tool, facts: Facts) -> str:
    """The optional argument that the text calls by name, unless that is also what the tool is called."""
    optional = (name for name in named_fields(tool, facts) if name not in tool.inputs.required)
    return next((name for name in optional if name not in terms(tool.name)), "")


def removed_values(tool: Tool, step: Step, facts: Facts) -> dict[str, Any]:
    """Clears the optional values that the text names, by their field or by themselves."""
    changes: dict[str, Any] = {}
    named = [name for name in named_fields(tool, facts) if name not in tool.inputs.required][:1]
    for name, value in step.arguments.items():
        if isinstance(value, list) and any(map(facts.mentions, value)):
            changes[name] = [item for item in value if not facts.mentions(item)] or pointers.MISSING
        elif name in named or (name not in tool.inputs.required and isinstance(value, str) and facts.mentions(value)):
            changes[name] = pointers.MISSING
    return changes


def relative_changes(tool: Tool, step: Step, facts: Facts) -> dict[str, Any]:
    """The new values for "one more night", "two days earlier" or "cheaper"."""
    changes: dict[str, Any] = {}
    for amount in instructions.amounts(facts.undated):
        unit = unit_in(amount.noun)
        if unit in ("days", "weeks"):
            by = timedelta(amount.by * (7 if unit == "weeks" else 1))
            names = [pointers.split(at)[0] for at in dates_of(step) if at.count("/") == 1]
            chosen = [name for name in named_fields(tool, facts) if name in names and name != "date"][:1]
            only_end = not amount.moves or (_LEAVING.search(facts.text) and any(map(wording.ends_period, names)))
            for name in chosen or [name for name in names if not only_end or wording.ends_period(name)]:
                changes[name] = shifted(step.arguments[name], by.days)
        for name, schema in tool.inputs.properties.items():
            counts = (
                unit == slots.field_unit(name, schema) if unit else bool(set(terms(amount.noun)) & set(terms(name)))
            )
            current = step.arguments.get(name, 0 if schema.get("minimum") == 0 else None)
            if counts and not amount.moves and isinstance(current, int | float):
                changes[name] = current + amount.by
    if direction := instructions.price_direction(facts.text):
        for name, schema in tool.inputs.properties.items():
            if (value := _repriced(schema, step.arguments.get(name), direction)) is not None:
                changes[name] = value
    return changes


def _repriced(schema: Schema, current: Any, direction: int) -> Any:
    """The next choice along, where the catalog says that they rise in price; else one that says it is cheap."""
    choices = schema.choices
    if not schema.get("x-price-order"):
        return next((choice for choice in choices if direction < 0 and _CHEAP_WORDS & set(terms(str(choice)))), None)
    if current not in choices:
        return choices[0 if direction < 0 else -1]
    return choices[min(max(choices.index(current) + direction, 0), len(choices) - 1)]


def stated_changes(tool: Tool, step: Step, facts: Facts) -> dict[str, Any]:
    """The new values that the text gives beyond doubt: choices, counts, dates, and one name for another."""
    changes: dict[str, Any] = {}
    named = named_fields(tool, facts)
    for name, schema in tool.inputs.properties.items():
        offer, current = slots.offer(tool, name, facts), step.arguments.get(name, schema.get("default"))
        if offer is None:
            others = [phrase for phrase in phrases(facts) if fold(phrase) != fold(str(current))]
            replaced = isinstance(current, str) and re.search(
                r"instead of|rather than|\bnot\b|replace|swap|change|switch", facts.text, re.I
            )
            if len(others) == 1 and (name in named[:1] or (replaced and facts.quotes(current or ""))):
                changes[name] = others[0]
        elif not slots.is_date(schema):
            fresh = [value for value in offer.values if not pointers.same(value, current)]
            if len(fresh) == 1 and (offer.certain or schema.choices or name in named):
                changes[name] = (
                    [*current, *(item for item in fresh[0] if item not in current)]
                    if isinstance(current, list)
                    else fresh[0]
                )
    return changes | _new_dates(tool, step, facts, named)


def _new_dates(tool: Tool, step: Step, facts: Facts, named: list[str]) -> dict[str, Any]:
    names = [name for name, schema in tool.inputs.properties.items() if slots.is_date(schema)]
    if not names or not facts.days:
        return {}
    ends = [name for name in names if wording.ends_period(name)]
    start = next((name for name in names if name not in ends), names[0])
    days = [day.value for day in facts.days]
    if (
        len(days) > 1
        and wording.as_date(step.arguments.get(start)) == days[0]
        and re.search(r"\b(move|change)\b", facts.text, re.I)
    ):
        days = days[1:]  # "From the 12th to the 13th" names the old day and the new.
    if len(days) > 1:
        return {start: days[0].isoformat()} | {name: days[-1].isoformat() for name in ends[:1]}
    chosen = next((name for name in named if name in names and name != "date"), None)
    chosen = chosen or (ends[0] if ends and _LEAVING.search(facts.text) else None)
    old = wording.as_date(step.arguments.get(start))
    passes_end = any((wording.as_date(step.arguments.get(name)) or date.max) <= days[0] for name in ends)
    if chosen and not (chosen == start and passes_end):
        return {chosen: days[0].isoformat()}
    carried = {
        name: shifted(step.arguments[name], (days[0] - old).days)
        for name in ends
        if old and wording.as_date(step.arguments.get(name))
    }
    return {start: days[0].isoformat()} | carried


def phrases(facts: Facts) -> list[str]:
    """What in the text could be a free-text value."""
    last = _LAST_PHRASE.fullmatch(facts.undated.strip())
    return _QUOTED.findall(facts.text) or facts.names or ([last[1]] if last else [])


def chosen_changes(planner: Planner, tool: Tool, step: Step, facts: Facts) -> dict[str, Any]:
    """The model rewrites the call, and may pick for each argument only its present value or one from the text."""
    choices = {}
    for name, schema in tool.inputs.properties.items():
        current, offer = step.arguments.get(name), slots.offer(tool, name, facts)
        free = offer is None and schema.kind == "string" and not wording.is_identifier(name)
        values = phrases(facts) if free else list(offer.values) if offer else []
        if (
            values
            and not pointers.is_reference(current)
            and not any(isinstance(value, list) for value in [current, *values])
        ):
            choices[name] = list(dict.fromkeys([None if isinstance(current, dict) else current, *values]))
    if not choices:
        return {}
    names = list(choices)[:8]
    shape = {"type": "object", "properties": {name: {"enum": choices[name]} for name in names}, "required": names}
    now = json.dumps({name: choices[name][0] for name in names}, ensure_ascii=False)
    reply = planner.ask(
        "change_small", shape, 60 + 40 * len(names), values=now, instruction=facts.text, **slots.describe(tool, names)
    )
    written = reply.value if isinstance(reply.value, dict) else {}
    changes: dict[str, Any] = {}
    for name in names:
        if written.get(name) in choices[name][1:] and written[name] not in changes.values():
            changes[name] = written[name]
    return changes
