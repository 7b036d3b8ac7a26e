"""Chooses the input widget for a value from its schema, and converts between the two."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

import streamlit as st

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import LARGEST_INTEGER
from plancanvas.domain.schemas import Schema
from plancanvas.files import parse_json

_MOST_SLIDER_STEPS = 1000


@dataclass(frozen=True)
class Input:
    draw: Callable[..., Any]
    """A Streamlit widget that still needs its label and key."""
    shown: Any
    """The value as the widget holds it."""
    read: Callable[[Any], Any] = lambda held: held
    """From the widget's value to the argument's. Nothing, or an empty text or list, clears the argument."""
    can_be_empty: bool = True


def input_for(schema: Schema, value: Any, placeholder: str) -> Input:
    """`value` is None if there is none. A value that its widget could not hold is shown as JSON."""
    kind = schema.kind
    if schema.choices or kind == "boolean":
        choices = schema.choices or [True, False]
        if value is None or any(pointers.same(value, choice) for choice in choices):
            return Input(
                partial(
                    st.selectbox,
                    options=choices,
                    index=None,
                    placeholder=placeholder,
                    format_func=partial(wording.show, schema=schema),
                ),
                value,
            )
    elif kind == "string" and schema.get("format") == "date" and (value is None or wording.as_date(value)):
        calendar = partial(st.date_input, value=None, min_value=date.min, max_value=date.max, format="YYYY-MM-DD")
        return Input(calendar, wording.as_date(value), date.isoformat)
    elif kind == "string" and isinstance(value, str | None):
        long = schema.get("maxLength", 0) > 200 or "\n" in (value or "")
        return Input(partial(st.text_area if long else st.text_input, placeholder=placeholder), value or "")
    elif kind in ("integer", "number") and (
        value is None or (type(value) in (int, float) and abs(value) <= LARGEST_INTEGER)
    ):
        return _number(schema, value, placeholder)
    elif kind == "array" and (schema.items.choices or schema.items.kind == "string"):
        items = [] if value is None else value
        if isinstance(items, list) and all(isinstance(item, str) or item in schema.items.choices for item in items):
            options = [*schema.items.choices, *(item for item in items if item not in schema.items.choices)]
            free = not schema.items.choices
            return Input(
                partial(st.multiselect, options=options, accept_new_options=free, placeholder=placeholder), items
            )
    return json_input(value)


def json_input(value: Any, height: int | str = "content") -> Input:
    text = "" if value is None else json.dumps(value, indent=2, ensure_ascii=False)
    return Input(
        partial(st.text_area, height=height, placeholder="JSON"), text, lambda typed: parse_json(typed, "The text")
    )


def _number(schema: Schema, value: float | None, placeholder: str) -> Input:
    whole = schema.kind == "integer" and (value is None or value == int(value))
    number = int if whole else float
    shown = None if value is None else number(value)
    low, high = schema.get("minimum"), schema.get("maximum")

    def read(held: float) -> float:
        return int(held) if held == int(held) and abs(held) <= LARGEST_INTEGER else held

    # A slider cannot be empty, so a number starts as a box.
    if (
        shown is not None
        and low is not None
        and high is not None
        and low <= shown <= high
        and 0 < high - low <= _MOST_SLIDER_STEPS
    ):
        return Input(partial(st.slider, min_value=number(low), max_value=number(high)), shown, read, can_be_empty=False)
    box = partial(st.number_input, value=None, step=number(1), placeholder=placeholder, format="%d" if whole else "%g")
    return Input(box, shown, read)
