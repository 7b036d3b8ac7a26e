"""Inputs that show a stored value, and hand on each change at once."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import streamlit as st

CURRENCIES = ("EUR", "USD", "GBP", "CHF", "JPY", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN", "CZK", "CNY", "INR")


def stored(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    save: Callable[[Any], object],
    *,
    drafts: bool = False,
    **options: Any,
) -> None:
    """The box shows what is saved. With `drafts`, it keeps a text that was not, until the saved one changes."""
    state = st.session_state
    if key not in state or state.get(f"{key} stored") != repr(value):
        state[key], state[f"{key} stored"] = value, repr(value)

    def changed() -> None:
        save(state[key])
        if not drafts:
            state[f"{key} stored"] = None

    widget(label, key=key, on_change=changed, **options)


def stored_choice(
    label: str, key: str, value: Any, choices: Any, save: Callable[[Any], object], **options: Any
) -> None:
    """A choice that also takes any other text."""
    listed = list(dict.fromkeys([*choices, *filter(None, [value])]))
    options = dict[str, Any](accept_new_options=True, placeholder="Not set") | options
    stored(st.selectbox, label, key, value or None, save, options=listed, index=None, **options)


def number(value: float | Decimal) -> int | float:
    """For JSON: a whole amount without its ".0"."""
    return int(value) if value == int(value) else float(value)
