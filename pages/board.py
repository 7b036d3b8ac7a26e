"""The board: one screen with its heading, the stage and the panel beside it."""

import contextlib
import uuid
from functools import partial

import streamlit as st

from components import canvas
from components.acknowledgement import is_unseen
from components.brief_card import brief_card
from components.fields import end_of_run
from components.inspector import inspector
from components.menu import menu
from components.plan_panel import plan_panel
from components.proposal import refine_panel
from components.text import plain, quiet
from pages import compare
from pages.board_notices import notices
from pages.board_sharing import comments, share_menu
from pages.library import names_of
from pages.preview import preview
from pages.run_panel import repair_tree, run_panel
from pages.stage import stage
from pages.tab import BRIEF, INSPECT, PANELS, PLAN, REFINE, RUN, Tab
from pages.waiting import wait_for_index
from pages.workspace import Workspace, workspace
from plancanvas.domain import wording
from plancanvas.errors import PlancanvasError
from plancanvas.planner import repair

_NEWS_SECONDS = 2


def as_page() -> st.Page:
    return st.Page(_page, title="Board", url_path="board", visibility="hidden")


def _page() -> None:
    board_id, space = st.query_params.get("id", ""), workspace()
    tab = st.session_state.get("tab")
    try:
        if not isinstance(tab, Tab) or tab.id != board_id or tab.space.user != space.user:
            tab = st.session_state["tab"] = Tab(space, board_id)
        tab.load()
        wait_for_index(tab.host.library, tab.board.catalog, list(tab.board.sources))
        tab.review_catalogs()
    except PlancanvasError as error:
        _unavailable(space, board_id, error)
        return
    st.set_page_config(page_title=f"{tab.name} · Plancanvas")
    canvas.send_backdrop(tab, tab.scene)
    _board(tab, tab.land.id)


def _unavailable(space: Workspace, board_id: str, error: PlancanvasError) -> None:
    """The board comes back by itself, once the database does, or once it is shared or restored."""
    st.warning(plain(str(error)))

    @st.fragment(run_every=2 * _NEWS_SECONDS)
    def retry(first: list[bool]) -> None:
        with contextlib.suppress(PlancanvasError):
            if not (first and first.pop()) and space.boards.row(board_id):
                st.rerun()

    retry([True])


@st.fragment
def _board(tab: Tab, land_sent: str) -> None:
    busy = tab.busy  # Read first: a job that ends after the load is then still watched.
    try:
        tab.load()
    except PlancanvasError as error:
        _unavailable(tab.space, tab.id, error)
        return
    if tab.land.id != land_sent or tab.scene.outgrown(tab.board):
        st.rerun()
    tab.prompted = True
    with st.container(gap="xsmall"):
        _heading(tab, busy)
        with st.container(horizontal=True, wrap=False):
            with st.container(gap="xsmall"):
                stage(tab)
            with st.container(key="panel", width=380, gap="small"):
                _panel(tab)
    end_of_run()


def _heading(tab: Tab, busy: bool) -> None:
    with st.container(key="heading", horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        menu(plain(wording.clip(tab.name, 44)), "about", lambda: _about(tab), type="tertiary")
        with st.container():
            st.fragment(_status, run_every=0.8 if busy else _NEWS_SECONDS)(tab, busy, [True])
        if not tab.may("edit"):
            return
        for name, step in (("Undo", tab.snapshot.undo), ("Redo", tab.snapshot.redo)):
            st.button(
                name,
                icon=f":material/{name.lower()}:",
                type="tertiary",
                disabled=not step,
                help=f"{name}: {step.lower()}" if step else None,
                on_click=tab.travel,
                kwargs={"back": name == "Undo"},
            )
        if tab.may("own"):
            menu("What if", "what-if", lambda: _what_if(tab), icon=":material/alt_route:", type="tertiary")
            if tab.space.user.signed_in:
                menu("Share", "share-menu", lambda: share_menu(tab), icon=":material/group:", type="tertiary")
        st.button(
            "Draft a plan",
            icon=":material/auto_awesome:",
            type="secondary" if tab.board.order else "primary",
            disabled=busy,
            on_click=tab.draft,
        )


def _status(tab: Tab, busy: bool, first: list[bool]) -> None:
    """Runs by itself every moment, and has the page run again when anyone has changed the board."""
    if not (first and first.pop()) and _has_news(tab, busy):
        tab.prompted = False
        st.rerun()
    if not busy or (job := tab.job) is None:
        quiet(_tally(tab), one_line=True)
        return
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        st.progress(min(job.done or 0.0, 1.0), width=140)
        st.markdown(plain(f"{job.activity}…"), width="content")
        if tab.may("edit"):
            st.button("Cancel", key="cancel", on_click=job.cancel.set)


def _has_news(tab: Tab, busy: bool) -> bool:
    try:
        changed = tab.space.boards.row(tab.id).updated_at != tab.snapshot.updated_at
        return changed or busy != tab.busy or tab.running.results(busy) != tab.results
    except PlancanvasError:
        return True


def _what_if(tab: Tab) -> None:
    boards = tab.space.boards
    with st.container(width=420, gap="xsmall"):
        quiet("Try other weather, rules or a smaller budget on a branch, then compare the two and keep one.")
        if st.button("Branch this board", type="primary"):
            st.switch_page(as_page(), query_params={"id": boards.branch(tab.id)})
        for row in boards.branches(tab.id)[:8]:
            if st.button(
                plain(f"Compare with {wording.clip(row.name, 42)}"), key=f"list-branch-{row.id}", type="tertiary"
            ):
                st.switch_page(compare.as_page(), query_params={"a": row.id, "b": tab.id})


def _tally(tab: Tab) -> str:
    spare = sum(node.status == "candidate" for node in tab.board.nodes.values())
    lent = "" if tab.may("own") else f" · shared by {tab.snapshot.owner}" + ", to view" * (not tab.may("edit"))
    return f"{wording.count(spare, 'candidate')} · {wording.count(len(tab.board.order), 'step')} · saved{lent}"


def _about(tab: Tab) -> None:
    quiet(tab.board.goal or "This board has no goal.")
    if not tab.may("own"):
        return
    st.session_state["board-name"] = tab.name
    st.text_input(
        "Board name",
        key="board-name",
        width=420,
        on_change=lambda: tab.do(lambda: tab.space.boards.rename(tab.id, st.session_state["board-name"])),
    )
    labels = names_of(tab.space.library, tab.board.sources)
    st.session_state["board-catalogs"] = list(tab.board.sources)
    st.multiselect(
        "Catalogs",
        labels,
        format_func=labels.__getitem__,
        key="board-catalogs",
        width=420,
        disabled=tab.busy,
        placeholder="The tools that it was made with",
        on_change=lambda: tab.do(lambda: tab.work.use_catalogs(st.session_state["board-catalogs"])),
    )
    st.button(
        "Redraw the map",
        help="Fits UMAP again, over this board's candidates too. Points move; Undo puts them back.",
        disabled=tab.busy,
        on_click=tab.do,
        args=(tab.work.refit,),
    )


def _panel_choice(tab: Tab) -> None:
    """A new control whenever the app turns the panel: a browser that is behind would turn the old one back."""
    state = st.session_state
    key = state.get("panel key", "panel-choice")
    if state.get(key) != tab.panel:
        key = state["panel key"] = f"panel-choice-{uuid.uuid4().hex}"
    state[key] = tab.panel

    def chosen() -> None:
        if key == state["panel key"]:
            tab.panel = state[key]

    st.segmented_control(
        "Panel", PANELS, required=True, key=key, label_visibility="collapsed", width="stretch", on_change=chosen
    )


def _panel(tab: Tab) -> None:
    errors = sum(finding.level == "error" or is_unseen(tab, finding) for finding in tab.findings)
    warnings = sum(finding.level == "warning" and finding.code != "goal" for finding in tab.findings)
    _panel_choice(tab)
    with st.container(gap="xsmall"):
        notices(tab)
        if (errors or warnings) and tab.panel != PLAN:
            label = (
                f"{wording.count(errors, 'thing')} to settle before approval"
                if errors
                else f"{wording.count(warnings, 'warning')} about the plan"
            )
            st.button(
                label,
                key="list-errors",
                icon=":material/error:",
                type="tertiary",
                on_click=setattr,
                args=(tab, "panel", PLAN),
            )
    with st.container(key=f"body-{tab.panel}", gap="small"):
        if tab.panel == INSPECT:
            inspector(tab, partial(preview, tab), partial(comments, tab))
        else:
            {BRIEF: brief_card, PLAN: plan_panel, REFINE: refine_panel, RUN: run_panel}[tab.panel](tab)
        if tab.panel == REFINE and tab.board.proposal and tab.board.proposal.request == repair.REQUEST:
            repair_tree(tab.running.tree())
