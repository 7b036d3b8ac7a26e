"""The search box and the filters."""

import streamlit as st

from components.desk import Desk
from components.menu import menu
from components.table import STATUSES
from plancanvas.domain import wording
from plancanvas.retrieval.filters import Filter

_KINDS = ("tools", "categories", "statuses")


def filter_bar(desk: Desk) -> Filter:
    query = st.text_input(
        "Search",
        key="filter-query",
        type="search",
        live=True,
        placeholder="Search candidates",
        label_visibility="collapsed",
    )
    state = st.session_state
    tools, categories, statuses = (tuple(state.get(f"filter-{kind}-{desk.id}", ())) for kind in _KINDS)
    chosen = len(tools + categories + statuses)
    menu(f"Filter ({chosen})" if chosen else "Filter", "filters", lambda: _filters(desk), icon=":material/filter_list:")
    return Filter(query or "", state.get("filter-meaning", True), tools, categories, statuses)


def _filters(desk: Desk) -> None:
    catalog, keys = desk.board.catalog, [f"filter-{kind}-{desk.id}" for kind in _KINDS]
    used = [catalog[name] for name in sorted({node.step.tool for node in desk.board.nodes.values()}) if name in catalog]
    labels = {tool.name: tool.title or wording.spaced(tool.name) for tool in used}
    st.toggle("Search by meaning too", value=True, key="filter-meaning", persist_state="session")
    st.multiselect(
        "Tool",
        labels,
        format_func=labels.__getitem__,
        key=keys[0],
        placeholder="Any",
        width=320,
        persist_state="session",
    )
    categories = sorted({tool.category for tool in used if tool.category})
    st.multiselect("Category", categories, key=keys[1], placeholder="Any", width=320, persist_state="session")
    st.pills(
        "Status",
        STATUSES,
        format_func=STATUSES.__getitem__,
        selection_mode="multi",
        key=keys[2],
        persist_state="session",
    )
