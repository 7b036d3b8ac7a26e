"""Offers each argument the values in a text that could fill it, so that a small model has only to choose."""

import re
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import fits
from plancanvas.domain.schemas import Schema
from plancanvas.domain.tool import Tool
from plancanvas.planner.facts import Facts, Quantity, unit_in
from plancanvas.retrieval.text import terms, words

_PERSON_WORDS = {"person", "passenger", "guest", "traveller", "traveler", "driver", "customer"}
_TECHNICAL = {"cursor", "token", "key", "page", "offset", "fields", "format", "sort", "order", "lang", "language"}
PLACES = {"city", "location", "place", "town"}
_CODED = re.compile(r"\b(?:code|id|iso|latitude|coordinates)\b", re.IGNORECASE)
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_STAMP = re.compile(r"\b(YYYY[-/.]MM[-/.]DD|(?:MM[-/.]DD|DD[-/.]MM)[-/.]YYYY)([T ]HH:MM(?::SS)?Z?)?")
_FRACTION = re.compile(r"\bdecimal\b|fraction|between 0(\.0)? and 1\b|\b0\.\d+ (?:for|represents|means)", re.IGNORECASE)
_ANY_NUMBER = set(terms("number num value count total id"))


@dataclass(frozen=True)
class Offer:
    values: tuple[Any, ...] = ()
    certain: bool = False
    """Whether the first value is plainly the one meant."""


def is_date(schema: Schema) -> bool:
    return schema.get("format") == "date" or _stamp_form(schema) == "%Y-%m-%d"


def _stamp_form(schema: Schema) -> str:
    """The form of date, or of date and time, that the description spells out, for `strftime`."""
    found = _STAMP.search(schema.description.upper()) if schema.kind == "string" and not schema.get("format") else None
    if not found:
        return ""
    day = found[1].replace("YYYY", "%Y").replace("MM", "%m").replace("DD", "%d")
    return day + (found[2] or "").replace("HH", "%H").replace("MM", "%M").replace("SS", "%S")


def flag_values(schema: Schema) -> dict[bool, Any]:
    """How a yes-or-no option says each, be it as a boolean or in words. Empty for any other argument."""
    if schema.kind == "boolean":
        return {True: True, False: False}
    said = {_FLAGS[word]: choice for choice in schema.choices if (word := str(choice).lower()) in _FLAGS}
    return said if len(said) == 2 and len(schema.choices) <= 3 else {}


def is_technical(name: str) -> bool:
    """Whether it steers how a service answers, which a goal that does not name it has no view on."""
    return bool(_TECHNICAL & set(words(name)))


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
    found = _offer(tool, name, facts)
    if found is None:
        return None
    fitting = tuple(
        value
        for value in {pointers.canonical(value): value for value in found.values}.values()
        if fits(tool, name, value)
    )
    return Offer(fitting, found.certain and len(fitting) == 1)


def _offer(tool: Tool, name: str, facts: Facts) -> Offer | None:
    schema = tool.inputs.properties[name]
    if flags := flag_values(schema):
        wanted = cued(facts, name, schema)
        return Offer(() if wanted is None else (flags[wanted],), certain=True)
    if schema.choices and all(pointers.is_index(str(choice)) for choice in schema.choices):
        counted = _numbers(tool, name, facts)
        return Offer(tuple(one for one in schema.choices if int(one) in counted.values), counted.certain)
    if schema.choices:
        said = [choice for choice in schema.choices if facts.mentions(choice)]
        whole = (one for one in said if not any(set(terms(str(one))) < set(terms(str(other))) for other in said))
        return Offer(tuple(whole), certain=True)  # "A theme park" does not ask for a park as well.
    if schema.kind == "array" and schema.items.choices:
        chosen = [choice for choice in schema.items.choices if facts.mentions(choice)]
        return Offer((chosen,) if chosen else (), certain=True)
    plain = schema.kind in ("string", "") and not schema.get("format")
    if form := _stamp_form(schema) or "%Y-%m-%d" * (
        is_date(schema) or (plain and words(name)[-1:] == ["date"] and bool(facts.days))
    ):
        return _stamps(name, form, facts)
    if schema.kind in ("integer", "number"):
        return _numbers(tool, name, facts)
    if schema.kind == "string" and re.search(r"\bHH:MM\b", schema.description, re.IGNORECASE):
        return Offer(tuple(facts.times), certain=True)
    return None


def labelled(tool: Tool, name: str, facts: Facts) -> str | None:
    """Free text that needs no model: a code, quotation or name beside the argument's own name, or the one place."""
    schema, own = tool.inputs.properties[name], [word for word in words(name) if word not in ("id", "name")]
    if schema.kind not in ("string", "") or not own:
        return None
    label = r"[ _]?".join(map(re.escape, own))
    found = re.findall(
        rf"(?i:\b{label}(?: (?:with|id|uuid|name|named|is|as|of))*)[ :=]+"
        r"(?:'([^'\n]+)'(?!\w)|\"([^\"\n]+)\"|((?=[\w-]*\d)\w[\w-]+|[A-Z][A-Z_-]{4,})(?![\w@:/]|[.,] ?\d| [A-Z]))",
        facts.text,
    )
    if len(found) == 1 and (value := "".join(found[0])) in facts.undated and fits(tool, name, value):
        return value
    beside = rf"(?i:\b{label}) {{0}}|{{0}} (?:(?:in|as) the )?(?i:{label})\b"  # "The album Blue", "Ana in the cast".
    named = [one for one in facts.names if re.search(beside.format(re.escape(one)), facts.text)]
    free = (
        not _CODED.search(schema.description)
        and not set(terms(name)) & set(terms(tool.name))
        and not is_technical(name)
    )
    if free and len(named) == 1 and not PLACES & set(own) and fits(tool, name, named[0]):
        return named[0]
    places = [one for one in tool.inputs.properties if PLACES & set(words(one))]
    if places == [name] and name in tool.inputs.required and set(own) <= PLACES and len(facts.places) == 1:
        place = re.search(
            rf"\b(?:in|near|around) (?:the )?({re.escape(facts.places[0])})(?![\w'’]|, [A-Z])", facts.text
        )
        return place[1] if place and fits(tool, name, place[1]) and not _CODED.search(schema.description) else None
    return None


def _stamps(name: str, form: str, facts: Facts) -> Offer:
    ends = wording.ends_period(name)
    days = [day.value for day in facts.days if len(facts.days) != 2 or day.value != facts.last_day]
    if "%H" not in form:
        days = ([facts.last_day] if facts.last_day else []) if ends else days
        return Offer(tuple(day.strftime(form) for day in days), certain=True)
    times = facts.times[1:][-1:] if ends else facts.times[:1]
    days = [facts.last_day] if ends and facts.last_day else days
    moments = (datetime.combine(day, time.fromisoformat(clock)) for day in days for clock in times)
    return Offer(tuple(moment.strftime(form) for moment in moments), certain=True)


def _numbers(tool: Tool, name: str, facts: Facts) -> Offer:
    """Those that stand beside the argument's name, or else count what it counts, or else could be anything."""
    schema = tool.inputs.properties[name]
    unit, rivals = field_unit(name, schema), [one for one in tool.inputs.properties if one != name]

    def value(quantity: Quantity) -> int | float:
        fraction = quantity.percent and _FRACTION.search(schema.description)
        return float(Decimal(str(quantity.value)) / 100) if fraction else quantity.value

    fitting = [one for one in facts.quantities if not (unit and one.unit and one.unit != unit)]
    named = [one for one in fitting if _closeness(name, one) > max([0, *(_closeness(other, one) for other in rivals)])]
    alike = [one for one in facts.quantities if unit and one.unit == unit]
    if best := [one for one in named if _closeness(name, one) == max(_closeness(name, other) for other in named)]:
        return Offer(tuple(map(value, best)), certain=True)
    about = set(terms(f"{name} {schema.description}")) - set(terms(tool.name)) - _ANY_NUMBER
    loose = [one for one in fitting if name in tool.inputs.required or about & {*one.before[:2], *one.after[:2]}]
    return Offer(tuple(map(value, alike or loose)), certain=bool(alike))


def _closeness(name: str, quantity: Quantity) -> float:
    own = set(terms(name)) - _ANY_NUMBER
    sides = (quantity.before, quantity.after)
    return max(sum(1 / (at + 1) for at, term in enumerate(side) if term in own) for side in sides) if own else 0


def describe(tool: Tool, names: list[str]) -> dict[str, Any]:
    """The tool and these arguments, as a small model's prompt shows them."""
    lines = (f"- {name}: {wording.clip(tool.inputs.properties[name].description, 110)}" for name in names)
    return {"tool": wording.clip(tool.description or wording.tool_label(tool), 200), "arguments": "\n".join(lines)}
