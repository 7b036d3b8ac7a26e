"""Converts a number that was copied from a person's words into the unit that its argument is described in."""

import re
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_precision, is_currency

from plancanvas.domain.plans.context import decimal
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.planner.guard.tracing import Source

_MINOR_UNITS = re.compile(
    r"\b((?<!per )cents?|pence|centimes?|minor (currency )?units?|(smallest|lowest) [\w ]{0,20}(units?|denom\w*))\b",
    re.I,
)
_MEASURES = (
    {"met(?:er|re)s?|m": "1", "kilomet(?:er|re)s?|km": "1000", "miles?": "1609.344"},
    {"milliseconds?|ms": "0.001", "seconds?|secs?": "1", "minutes?|mins?": "60", "hours?|hrs?": "3600"}
    | {"days?": "86400", "weeks?": "604800"},
)
"""Of length and of time: the spellings of each unit, and its size."""


def as_typed(tool: Tool, arguments: dict[str, Any], goal: Source) -> dict[str, Any]:
    """With the person's own number for each measure or sum that a model has converted, as it miscounts the zeros."""
    for pointer, value in list(pointers.leaves(arguments)):
        schema, number = tool.inputs.at(pointer), decimal(value) if type(value) in (int, float) else None
        if number and schema and not goal.states(value):
            alike = (own for own in goal.numbers if own.normalize().as_tuple()[1] == number.normalize().as_tuple()[1])
            about = _about(pointer, schema)
            are_wrong_cents = _MINOR_UNITS.search(about) and number / 100 not in goal.numbers
            for own in (own for own in alike if are_wrong_cents or _factor(own, about, goal) != 1):
                arguments = pointers.put(arguments, pointer, int(own) if own == int(own) else float(own))
    return arguments


def _about(pointer: str, schema: Schema) -> str:
    return f"{wording.spaced(pointers.last(pointer))}: {schema.description}"


def in_own_units(tool: Tool, arguments: dict[str, Any], goal: Source) -> dict[str, Any]:
    codes = (value.upper() for _, value in pointers.leaves(arguments) if isinstance(value, str) and len(value) == 3)
    places = get_currency_precision(next(filter(is_currency, codes), "USD"))
    for pointer, value in list(pointers.leaves(arguments)):
        schema, number = tool.inputs.at(pointer), decimal(value) if type(value) in (int, float) else None
        if number is None or schema is None or not goal.states(value):
            continue
        about = _about(pointer, schema)
        if _MINOR_UNITS.search(about) and not _MINOR_UNITS.search(goal.text):
            arguments = pointers.put(arguments, pointer, int(number.scaleb(places)))
        elif (size := number * _factor(number, about, goal)) != number:
            whole = schema.kind == "integer" or size == int(size)
            arguments = pointers.put(arguments, pointer, round(size) if whole else float(round(size, 6)))
    return arguments


def _factor(number: Decimal, about: str, goal: Source) -> Decimal:
    """1, unless the argument is in one unit, and each mention of the number in the same other one."""
    mentions = re.findall(r"(?<![\w.,])(\d+(?:[.,]\d+)*) ?-?([a-z]*)", goal.text.lower())
    typed = {unit for written, unit in mentions if number in Source(written).numbers}
    for units in _MEASURES:
        named = (own for own in units if re.search(rf"(?i)(?<![\w'’/])(?:{own})\b", about))
        wanted = [Decimal(units[own]) for own in named]
        given = [Decimal(size) for own, size in units.items() if typed and all(re.fullmatch(own, one) for one in typed)]
        if len(wanted) == len(given) == 1:
            return given[0] / wanted[0]
    return Decimal(1)
