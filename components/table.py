"""The board as a sortable table that shares the map's selection, and needs no mouse."""

from collections.abc import Collection

import pandas as pd
import streamlit as st

from components.desk import Desk
from components.picker import distinct_labels
from components.scene import fields_in_words
from components.text import empty_state

STATUSES = {"planned": "In the plan", "candidate": "Candidate", "rejected": "Rejected"}
_COLUMNS = ["Step", "Title", "Status", "Category", "Tool", "Details", "Why"]


def _frame(desk: Desk) -> pd.DataFrame:
    board = desk.board
    numbers = {name: number for number, name in enumerate(board.order, 1)}
    rows = {}
    for name, node in board.nodes.items():
        tool = board.catalog.get(node.step.tool)
        details = "; ".join(
            f"{label}: {value}" + f" ({mark})" * bool(mark) for label, value, mark in fields_in_words(board, node.step)
        )
        category = (tool and tool.category) or ""
        rows[name] = [
            numbers.get(name),
            board.label(name),
            STATUSES[node.status],
            category,
            node.step.tool,
            details,
            node.step.why or "",
        ]
    return pd.DataFrame.from_dict(rows, orient="index", columns=_COLUMNS).astype({"Step": "Int64"})


def table(desk: Desk, matches: Collection[str]) -> None:
    if not desk.board.nodes:
        empty_state("No candidates yet. Use “Suggest”, or add a tool by hand.")
        return
    state = st.session_state
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        names = sorted(desk.board.nodes, key=lambda name: name not in matches)
        state["table-choice"] = list(desk.selected)
        st.multiselect(
            "Selection",
            names,
            format_func=distinct_labels(desk, list(desk.board.nodes)).__getitem__,
            key="table-choice",
            placeholder="Type to select rows",
            label_visibility="collapsed",
            on_change=lambda: desk.select(state["table-choice"]),
        )
        column = st.selectbox(
            "Sort by",
            _COLUMNS,
            format_func=lambda name: f"Sort by {name.lower()}",
            label_visibility="collapsed",
            width=170,
        )
    frame = _frame(desk).sort_values(column, kind="stable")
    frame = frame.iloc[(~frame.index.isin(list(matches))).argsort(kind="stable")]
    shown = list(frame.index)
    state["table"] = {"selection": {"rows": [row for row, name in enumerate(shown) if name in desk.selected]}}
    dimmed = frame.style.apply(lambda row: ["" if row.name in matches else "color: #8a8f98"] * len(row), axis=1)
    st.dataframe(
        dimmed if len(matches) < len(frame) else frame,
        key="table",
        hide_index=True,
        height="stretch",
        placeholder="",
        column_config={
            "Step": st.column_config.NumberColumn(width=50, format="%d"),
            "Title": st.column_config.TextColumn(width=300),
        },
        on_select=lambda: desk.select([shown[row] for row in state["table"]["selection"]["rows"]]),
    )
