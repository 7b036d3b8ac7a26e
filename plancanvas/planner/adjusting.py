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
from plancanvas.planner.asks import quotations
from plancanvas.planner.facts import Facts, unit_in
from plancanvas.planner.planner import Planner
from plancanvas.planner.ripples import dates_of
from plancanvas.retrieval.text import fold, terms, words

_LAST_PHRASE = re.compile(r".*\b(?:to|is|as|from|in|for)\s+([^\d]+?)(?: instead)?$", re.IGNORECASE)
_LEAVING = re.compile(r"\b(?:until|till|end|leave|return|back|out)\b", re.IGNORECASE)
_CHEAP_WORDS = {"budget", "cheap", "cheapest", "economy", "price", "low", "basic", "inexpens"}
_LENGTH = re.compile(r"\b(?:longer|shorter)\b", re.IGNORECASE)


def named_fields(tool: Tool, facts: Facts) -> list[str]:
    """The arguments that the text calls by name, the most exactly named first."""
    spoken = " " + " ".join(wording.spaced(facts.undated).replace(",", " ").split()) + " "
    found = {}
    for name, schema in tool.inputs.properties.items():
        label = wording.spaced(name)
        if f" {label} " in spoken and not (f" for the {label} " in spoken and label in words(tool.name)):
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
        if value is True and facts.mentions(" ".join(wording.spaced(name).split()[-1:])) and name not in named:
            changes[name] = False
        elif isinstance(value, list) and any(map(facts.mentions, value)):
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
        if unit == "time" and amount.moves:
            changes |= _clock_moved(step, amount.by * (60 if amount.noun.startswith("hour") else 1))
        for name, schema in tool.inputs.properties.items():
            named = set(terms(amount.noun)) & set(terms(name)) or (name == "length" and _LENGTH.search(facts.text))
            counts = unit == slots.field_unit(name, schema) if unit else bool(named)
            current = step.arguments.get(name, 0 if schema.get("minimum") == 0 else None)
            if counts and not amount.moves and isinstance(current, int | float):
                changes[name] = current + amount.by
    if sums := instructions.arithmetic(facts.undated):
        numbers = [name for name, value in step.arguments.items() if type(value) in (int, float)]
        for name in [name for name in named_fields(tool, facts) if name in numbers][:1] or numbers[: len(numbers) == 1]:
            value = round(step.arguments[name] * sums[0] + sums[1], 10)
            changes[name] = int(value) if value == int(value) else value
    if direction := instructions.price_direction(facts.text):
        fields = tool.inputs.properties.items()
        moves = {name: _repriced(schema, step.arguments.get(name), direction) for name, schema in fields}
        moves = {name: value for name, value in moves.items() if value is not None}
        # A lower class is what was asked for. Sorting by price is for where there is none to step down to.
        graded = [
            name for name in moves if tool.inputs.properties[name].get("x-price-order") and name in step.arguments
        ]
        changes |= {name: moves[name] for name in graded if moves[name] != step.arguments[name]} or moves
    return changes


def _clock_moved(step: Step, minutes: int) -> dict[str, Any]:
    clocks = {name: re.fullmatch(r"(\d\d?):(\d\d)", str(value)) for name, value in step.arguments.items()}
    moved = {name: 60 * int(clock[1]) + int(clock[2]) + minutes for name, clock in clocks.items() if clock}
    return {name: f"{total // 60:02}:{total % 60:02}" for name, total in moved.items() if 0 <= total < 24 * 60}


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
            if re.fullmatch(r"\d\d?:\d\d", str(current)) and len(facts.times) == 1:
                changes[name] = facts.times[0]
            elif isinstance(current, str) and (new := instructions.in_place_of(facts.text, current)):
                changes[name] = others[0] if len(others) == 1 else new
            elif len(others) == 1 and (name in named[:1] or (replaced and facts.quotes(current or ""))):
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


def evident_changes(tool: Tool, step: Step, facts: Facts) -> dict[str, Any]:
    """A place goes to a call's one place, and a quotation with "instead" to its main text."""
    texts = [
        name for name, value in step.arguments.items() if isinstance(value, str) and not slots.offer(tool, name, facts)
    ]
    places = [name for name in texts if slots.PLACES & set(words(name))]
    quoted = quotations(facts.text)
    if len(quoted) == 1 and texts and "instead" in words(facts.text):
        return {texts[0]: quoted[0]}
    return {places[0]: facts.places[0]} if len(places) == len(facts.places) == len(facts.names) == 1 else {}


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
    return quotations(facts.text) or facts.names or ([last[1]] if last else [])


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
