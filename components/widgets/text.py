"""Shows users' and models' text as text, never as markup."""

import re
from collections.abc import Mapping, Sequence
from html import escape

import streamlit as st

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# Streamlit turns :name:, www. and a@b into icons and links even when escaped. A word joiner stops that.
_ACTIVE = re.compile(r"(?<=:)(?=[A-Za-z/])|(?<=www)(?=\.)|(?<=\w)(?=@\w)")


def plain(text: str) -> str:
    """For the places where Streamlit reads Markdown: labels, buttons and alerts."""
    return _PUNCTUATION.sub(r"\\\1", _ACTIVE.sub("\u2060", " ".join(text.split())))


def _block(style: str, text: str) -> None:
    st.html(f'<div class="{style}">{escape(text)}</div>')


def title(text: str) -> None:
    _block("pc-title", text)


def quiet(text: str, *, one_line: bool = False) -> None:
    _block("pc-quiet pc-line" if one_line else "pc-quiet", text)


def table(rows: Sequence[Mapping[str, str]]) -> None:
    """For a few rows of long text, which a `sheet` would cut off."""
    head = "".join(f"<th>{escape(name)}</th>" for name in rows[0])
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row.values()) for row in rows)
    st.html(f'<table class="pc-table"><tr>{head}</tr><tr>{"</tr><tr>".join(cells)}</tr></table>')


def empty_state(text: str) -> None:
    _block("pc-empty", text)
