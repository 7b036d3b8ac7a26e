"""Inputs that show a stored value, and hand on each change at once."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import streamlit as st

CURRENCIES = ("EUR", "USD", "GBP", "CHF", "JPY", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN", "CZK", "CNY", "INR")

_TYPING = "a field was just changed"


def follow(key: str, value: Any) -> bool:
    """Puts the saved value into a box if that has changed, and tells whether it has.

    Otherwise the box is sent what it holds again: a browser that is behind draws only the latest run, and would show
    an empty box, then save that. Not after a change of a field, since the next field may be on its way already.
    """
    state = st.session_state
    if changed := key not in state or state.get(f"{key} stored") != repr(value):
        state[key], state[f"{key} stored"] = value, repr(value)
    elif not state.get(_TYPING):
        state[key] = state[key]
    return changed


def typed(key: str, *, keep: bool) -> None:
    """Call this after a box's change is handled. Unless it is to `keep` its text, it goes back to what is saved."""
    st.session_state[_TYPING] = True
    if not keep:
        st.session_state[f"{key} stored"] = None


def end_of_run() -> None:
    st.session_state[_TYPING] = False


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
    follow(key, value)

    def changed() -> None:
        save(st.session_state[key])
        typed(key, keep=drafts)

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
