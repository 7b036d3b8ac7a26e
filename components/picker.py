"""Lets the user choose one of the board's nodes by its title."""

from collections.abc import Callable

import streamlit as st

from components.desk import Desk


def node_picker(desk: Desk, label: str, hint: str, names: list[str], key: str, act: Callable[[str], None]) -> None:
    """A box that acts on the choice and is then empty again."""

    def chosen() -> None:
        name, st.session_state[key] = st.session_state[key], None
        if name:
            act(name)

    labels = distinct_labels(desk, names)
    st.selectbox(label, names, index=None, format_func=labels.__getitem__, key=key, on_change=chosen, placeholder=hint)


def distinct_labels(desk: Desk, names: list[str]) -> dict[str, str]:
    """Streamlit tells options apart by their labels, so a repeated title gets its step's id."""
    labels: dict[str, str] = {}
    for name in names:
        label = desk.board.label(name)
        labels[f"{label} ({name})" if label in labels else label] = name
    return {name: label for label, name in labels.items()}
