"""The search box and the filters."""

import streamlit as st

from components.table import STATUSES
from plancanvas.domain import wording
from plancanvas.domain.board import Board
from plancanvas.retrieval.filters import Filter

_KEYS = ("filter-tools", "filter-categories", "filter-statuses")


def filter_bar(board: Board) -> Filter:
    query = st.text_input(
        "Search",
        key="filter-query",
        type="search",
        live=True,
        placeholder="Search candidates",
        label_visibility="collapsed",
    )
    used = [
        board.catalog[name]
        for name in sorted({node.step.tool for node in board.nodes.values()})
        if name in board.catalog
    ]
    labels = {tool.name: tool.title or wording.spaced(tool.name) for tool in used}
    chosen = sum(len(st.session_state.get(key, ())) for key in _KEYS)
    with st.popover(f"Filter ({chosen})" if chosen else "Filter", icon=":material/filter_list:", key="filters"):
        by_meaning = st.toggle("Search by meaning too", value=True, key="filter-meaning")
        tools = st.multiselect(
            "Tool", labels, format_func=labels.__getitem__, key=_KEYS[0], placeholder="Any", width=320
        )
        categories = st.multiselect(
            "Category",
            sorted({tool.category for tool in used if tool.category}),
            key=_KEYS[1],
            placeholder="Any",
            width=320,
        )
        statuses = st.pills("Status", STATUSES, format_func=STATUSES.__getitem__, selection_mode="multi", key=_KEYS[2])
    return Filter(query or "", by_meaning, tuple(tools), tuple(categories), tuple(statuses))
