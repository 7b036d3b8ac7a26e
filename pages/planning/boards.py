"""The first page: the goal box, and the list of boards."""

import contextlib
import json
from datetime import datetime
from itertools import islice
from typing import Any

import streamlit as st

from application.examples import copy_of, examples
from application.library import SAMPLE_OFFERS, TRAVEL, names_of
from application.model_work import ModelWork
from application.workspace import Workspace
from components.account.signin import workspace
from components.planning.candidate_sliders import appetite_sliders, chosen_appetite
from components.widgets.text import empty_state, plain, quiet
from components.widgets.waiting import wait_for_index
from pages.planning.board import open_board, tab_name
from plancanvas.catalog.loading import travel_policy
from plancanvas.domain.boards.board import Board
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_document
from store.presets import Kind
from store.tables import BoardRow

_TRAVEL_GOALS = (
    "Three days in Lisbon for two from 12 May 2027, flying from Berlin, we love food tours",
    "A weekend in Vienna from 5 March 2027 by train from Munich, with an opera and a vegetarian dinner",
    "A week in Kyoto with kids from 3 April 2027, temples and parks, and convert 800 EUR to JPY",
)
_PAGE_LENGTH = 20
_WAITING_AT_ONCE = 4
_MOST_SHARED = 100
_ROLES = {"view": "can view", "edit": "can edit", "approve": "can edit and approve"}
_SAVED: dict[Kind, str] = {"profile": "Profile", "environment": "Environment", "policy": "Rules"}


def page() -> None:
    space = workspace()
    with st.container(key="narrow"):
        _waiting(space)
        st.header("What do you want to plan?", anchor=False)
        quiet("Say it in a sentence. You get a map of options to explore, link into a plan, refine and approve.")
        with st.container(horizontal=True, wrap=False):
            shelf_ids = [*_catalogs(space), *_offers(space)]
        try:
            _goal_box(space, shelf_ids)
            _example_boards(space)
        except PlancanvasError as error:
            st.error(plain(str(error)))
        st.space("small")
        try:
            _listing(space, shelf_ids)
        except PlancanvasError as error:
            st.error(plain(str(error)))


def _waiting(space: Workspace) -> None:
    """The boards that programs have put before the user."""
    if not (waiting := space.reviews.waiting()):
        return
    st.subheader(f"Waiting for your review ({len(waiting)})", anchor=False)
    pages = -(-len(waiting) // _WAITING_AT_ONCE)
    start = (st.pagination(pages, key="waiting") - 1 if pages > 1 else 0) * _WAITING_AT_ONCE
    with st.container(gap="xsmall"):
        for row, program in waiting[start : start + _WAITING_AT_ONCE]:
            with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
                _link(row, "review")
                st.caption(plain(f"from {wording.clip(program, 40)}"), width="content")


def _examples(catalog: Catalog, shelf_ids: list[str]) -> list[str]:
    if catalog.inventory and SAMPLE_OFFERS not in shelf_ids:
        return [
            f"Three days in {town} for two, from next Friday" for town in islice(catalog.inventory.towns.values(), 1)
        ]
    if TRAVEL in shelf_ids:
        return list(_TRAVEL_GOALS[: 1 if catalog.inventory else None])
    return list(islice((example.goal for tool in catalog.values() for example in tool.examples[:1] if example.goal), 3))


def _catalogs(space: Workspace) -> list[str]:
    """The catalogs of the next board."""
    labels, key = names_of(space.library), "new-board-catalogs"
    usual = [name for name in space.library.defaults if name in labels] or [TRAVEL]
    if len(labels) == 1:
        return usual
    st.session_state[key] = [name for name in st.session_state.get(key, usual) if name in labels]
    chosen = st.multiselect(
        "Catalogs",
        labels,
        format_func=labels.__getitem__,
        key=key,
        persist_state="session",
        placeholder=labels[usual[0]],
    )
    return chosen or usual


def _offers(space: Workspace) -> list[str]:
    labels, key = names_of(space.library, offers=True), "new-board-offers"
    st.session_state[key] = [name for name in st.session_state.get(key, space.library.default_offers) if name in labels]
    hint = "None: plan with searches and bookings"
    return st.multiselect(
        "Offers", labels, format_func=labels.__getitem__, key=key, persist_state="session", placeholder=hint
    )


def _saved(space: Workspace) -> dict[Kind, str]:
    """The saved profile, environment and rules that the next board starts with."""
    listings = {kind: listing for kind in _SAVED if (listing := space.presets.listing(kind))}
    with st.container(horizontal=True, wrap=False) if listings else contextlib.nullcontext():
        chosen = {
            kind: st.selectbox(
                _SAVED[kind],
                listing,
                index=None,
                key=f"new-board-{kind}",
                persist_state="session",
                placeholder="The usual" if kind == "policy" else "None",
            )
            for kind, listing in listings.items()
        }
    return {kind: listings[kind][name] for kind, name in chosen.items() if name}


def _goal_box(space: Workspace, shelf_ids: list[str]) -> None:
    catalog = space.library.chosen(shelf_ids)[0]
    saved = _saved(space)
    with st.form("goal"):
        goal = st.text_area(
            "Goal", placeholder="Describe a trip, or any job for your tools", height=80, label_visibility="collapsed"
        )
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="large"):
            appetite_sliders()
            chosen = (
                goal if st.form_submit_button("Map the options", type="primary", icon=":material/explore:") else None
            )
    with st.container(gap=None):
        for number, example in enumerate(_examples(catalog, shelf_ids)):
            sampled = example == _TRAVEL_GOALS[0] and not catalog.inventory
            label = plain(example) + " :gray[(sample offers)]" * sampled
            if st.button(label, key=f"list-example-{number}", icon=":material/north_east:", type="tertiary"):
                chosen, shelf_ids = example, [*shelf_ids, *[SAMPLE_OFFERS] * sampled]
    if chosen is not None:
        catalog, sources = space.library.chosen(shelf_ids)
        context: dict[str, object] = {kind: json.loads(content) for kind, content in saved.items() if kind != "policy"}
        new = Board.new(chosen, catalog, context, saved.get("policy", travel_policy() if TRAVEL in shelf_ids else ""))
        wait_for_index(space.library, catalog, shelf_ids)
        with st.spinner("Drawing the map…"):
            board_id = space.create(new, sources, new.goal)
        ModelWork(space, board_id, tab_name()).suggest(chosen_appetite())
        open_board(board_id)


def _example_boards(space: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Or open a finished example", width="content")
        for example in examples():
            if st.button(plain(example.name), icon=":material/map:", help=plain(example.plan.goal or "")):
                wait_for_index(space.library, space.library.chosen([TRAVEL])[0], [TRAVEL])
                open_board(copy_of(space, example))


def _unfolds(label: str, key: str, **options: Any) -> bool:
    """A button that shows what comes next on the page."""
    state = st.session_state
    st.button(label, key=key, on_click=lambda: state.update(unfolded=key != state.get("unfolded") and key), **options)
    return bool(state.get("unfolded") == key)


def _listing(space: Workspace, shelf_ids: list[str]) -> None:
    rows = space.boards.listing()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Your boards", anchor=False, width="stretch")
        importing = _unfolds("Import a plan", "import", icon=":material/upload:")
    if importing:
        _importer(space, shelf_ids)
    living = [row for row in rows if not row.deleted_at]
    if not living:
        empty_state("No boards yet. Type a goal above, or click an example. Everything you do is saved as you go.")
    number = st.pagination(-(-len(living) // _PAGE_LENGTH)) if len(living) > _PAGE_LENGTH else 1
    listed = living[(number - 1) * _PAGE_LENGTH : number * _PAGE_LENGTH]
    approved = space.boards.approved_among([row.id for row in listed])
    with st.container(gap="xsmall"):
        for row in listed:
            _row(space, row, approved=row.id in approved)
    if shared := space.sharing.shared_with_me():
        st.subheader("Shared with you", anchor=False)
        with st.container(gap="xsmall"):
            for row, role in shared[:_MOST_SHARED]:
                with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
                    _link(row)
                    st.caption(plain(f"{wording.clip(row.owner, 40)} · {_ROLES[role]}"), width="content")
    if deleted := [row for row in rows if row.deleted_at]:
        with st.expander(f"Deleted boards ({len(deleted)})", expanded=st.session_state.get("just-deleted", False)):
            for row in deleted:
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    quiet(row.name, one_line=True)
                    if st.button("Restore", key=f"restore-{row.id}"):
                        space.boards.set_deleted(row.id, False)
                        st.rerun()


def _importer(space: Workspace, shelf_ids: list[str]) -> None:
    refusal = st.empty()  # Above the box, which ends at the edge of a laptop's screen.
    if (upload := st.file_uploader("A plan or a board file")) is None:
        return
    try:
        board_id = space.import_file(parse_document(upload.getvalue(), upload.name), shelf_ids, upload.name)
    except PlancanvasError as error:
        refusal.error(plain(str(error)))
        return
    st.session_state["unfolded"] = False
    open_board(board_id)


def _link(row: BoardRow, purpose: str = "open") -> None:
    if st.button(plain(wording.clip(row.name, 70)), key=f"list-{purpose}-{row.id}", type="tertiary", width="stretch"):
        open_board(row.id)


def _renaming(space: Workspace, row: BoardRow) -> bool:
    """In its row's place, as that may be the last on the screen. Returns whether it is over."""
    with st.form(f"rename-{row.id}-{row.name}"):
        refusal = st.empty()
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            name = st.text_input("Board name", row.name, label_visibility="collapsed")
            saved = st.form_submit_button("Save the name", type="primary")
            if st.form_submit_button("Cancel", type="tertiary"):
                return True
    try:
        if saved:
            space.boards.rename(row.id, name)
    except PlancanvasError as error:
        refusal.error(plain(str(error)))
        return False
    return saved


def _row(space: Workspace, row: BoardRow, *, approved: bool) -> None:
    is_renamed = st.session_state.get("unfolded") == f"renaming-{row.id}"
    if _renaming(space, row) if is_renamed else _listed(space, row, approved=approved):
        st.session_state["unfolded"] = False
        st.rerun()


def _listed(space: Workspace, row: BoardRow, *, approved: bool) -> bool:
    """Returns whether the list has changed."""
    with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center", key=f"board-{row.id}"):
        _link(row)
        if approved:
            st.badge("Approved", icon=":material/verified:", color="green")
        st.caption(f"{datetime.fromisoformat(row.updated_at).astimezone():%d %b %Y, %H:%M}", width="content")
        _unfolds("Rename", f"renaming-{row.id}", type="tertiary")
        if duplicated := st.button("Duplicate", key=f"duplicate-{row.id}", type="tertiary"):
            space.boards.duplicate(row.id)
        if deleted := st.button("Delete", key=f"delete-{row.id}", type="tertiary"):
            space.boards.set_deleted(row.id, True)
            st.session_state["just-deleted"] = True
    return duplicated or deleted
