"""Browses and searches a catalog's tools, and edits their descriptions."""

import streamlit as st

from application.workspace import Workspace
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, quiet, title
from plancanvas.domain.boards.board import LONGEST_GOAL
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.retrieval.index import Index
from store.shelf import edits_of
from store.tables import ShelfRow

_MOST_FOUND = 50
_PAGE_LENGTH = 500


def tools(space: Workspace, row: ShelfRow, catalog: Catalog, index: Index | None) -> None:
    with st.container(horizontal=True, wrap=False):
        with st.container(gap="xsmall"):
            names, view = _listed(space, row, catalog, index)
            if not names:
                empty_state("No tool matches. Try other words, or another group.")
                return
            rows = [
                {
                    "Tool": tool.name,
                    "Description": wording.clip(tool.description, 160),
                    "Effect": tool.effect,
                    "Group": tool.category or tool.app,
                }
                for tool in map(catalog.__getitem__, names)
            ]
            picked = sheet(rows, 560, f"tools-{view}", Tool=230, Description=400, Effect=55, Group=130)
        with st.container(key="panel", width=400, gap="small"):
            _details(space, row, catalog[names[picked or 0]])


def _listed(space: Workspace, row: ShelfRow, catalog: Catalog, index: Index | None) -> tuple[list[str], int]:
    """The names to show, and a number that stands for that choice."""
    groups = sorted({group for tool in catalog.values() for group in (tool.category, tool.app) if group})
    with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center"):
        hint = "Search by what a tool does, or by its name" if index else "Search by keyword, until indexing is done"
        query = st.text_input(
            "Search tools", key="tool-query", type="search", live=True, placeholder=hint, label_visibility="collapsed"
        )
        group = st.selectbox(
            "Group", groups, index=None, placeholder="Any app or category", label_visibility="collapsed", width=220
        )
        names = [name for name, tool in catalog.items() if group in (None, tool.category, tool.app)]
        page = 1
        if query := (query or "").strip()[:LONGEST_GOAL]:
            ranked = (index or space.engine.keywords(catalog)).search(query, len(catalog) if group else _MOST_FOUND)
            within, spelt = set(names), query.casefold()
            exact = sorted((name for name in names if spelt in name.casefold()), key=len) if "_" in query else []
            names = list(dict.fromkeys([*exact, *(name for name, _ in ranked if name in within)]))[:_MOST_FOUND]
        elif len(names) > _PAGE_LENGTH:
            page = st.pagination(-(-len(names) // _PAGE_LENGTH), max_visible_pages=5)
    return names[(page - 1) * _PAGE_LENGTH : page * _PAGE_LENGTH], hash((row.id, query, group, page))


def _details(space: Workspace, row: ShelfRow, tool: Tool) -> None:
    shelf = space.library.shelf
    with st.container(gap="xxsmall"):
        title(tool.name)
        facts = [
            tool.app,
            tool.category,
            f"{tool.effect}s",
            f"{tool.http.method.upper()} {tool.http.path}" if tool.http else None,
        ]
        quiet(" · ".join(dict.fromkeys(filter(None, facts))))
    key = f"description-{row.version}-{tool.name}"
    with st.form(f"describe-{tool.name}", border=False):
        st.text_area("Description", tool.description, key=key, height=130)
        with st.container(horizontal=True, gap="xsmall"):
            st.form_submit_button(
                "Save description", on_click=lambda: shelf.describe(row.id, tool.name, st.session_state[key])
            )
            if tool.name in edits_of(row):
                st.form_submit_button(
                    "Back to the imported one", type="tertiary", on_click=shelf.describe, args=(row.id, tool.name, None)
                )
    arguments, output = st.tabs(["Arguments", "Output"])
    with arguments:
        _fields(tool.inputs, 1, "It takes no arguments.")
    with output:
        _fields(tool.outputs, 3, "Its output is not described.")


def _fields(schema: Schema, depth: int, if_none: str) -> None:
    rows = [
        {
            "Name": pointer[1:] + " *" * (pointer[1:] in schema.required),
            "Type": " or ".join(sorted(field.types)) or "any",
            "Description": wording.clip(field.description, 300),
        }
        for pointer, field in schema.fields(depth)
    ]
    if rows:
        sheet(rows, 250 if len(rows) > 6 else "auto")
    else:
        quiet(if_none)
