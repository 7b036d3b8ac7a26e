"""The board: one screen with its heading, the stage and the panel beside it."""

import streamlit as st

from components import canvas
from components.inspector import inspector
from components.plan_panel import plan_panel
from components.proposal import refine_panel
from components.text import plain, quiet
from pages import compare
from pages.library import names_of
from pages.preview import preview
from pages.run_panel import repair_tree, run_panel
from pages.stage import stage
from pages.tab import INSPECT, PANELS, PLAN, REFINE, RUN, Tab
from pages.waiting import wait_for_index
from pages.workspace import workspace
from plancanvas.domain import wording
from plancanvas.domain.commands import Refit
from plancanvas.domain.runs import Result
from plancanvas.errors import PlancanvasError
from plancanvas.planner import repair


def as_page() -> st.Page:
    return st.Page(_page, title="Board", url_path="board", visibility="hidden")


def _page() -> None:
    board_id = st.query_params.get("id", "")
    tab = st.session_state.get("tab")
    try:
        if not isinstance(tab, Tab) or tab.id != board_id:
            tab = st.session_state["tab"] = Tab(workspace(), board_id)
        tab.load()
        wait_for_index(tab.space.library, tab.board.catalog, list(tab.board.sources))
    except PlancanvasError as error:
        st.warning(plain(str(error)))
        return
    st.set_page_config(page_title=f"{tab.name} · Plancanvas")
    canvas.send_land(tab)
    _board(tab, tab.land.id)


@st.fragment
def _board(tab: Tab, land_sent: str) -> None:
    busy = tab.busy  # Read first: a job that ends after the load is then still watched.
    try:
        tab.load()
    except PlancanvasError as error:
        st.warning(plain(str(error)))
        return
    if tab.land.id != land_sent:
        st.rerun()
    with st.container(gap="xsmall"):
        _heading(tab, busy)
        with st.container(horizontal=True, wrap=False):
            with st.container(gap="xsmall"):
                stage(tab)
            with st.container(key="panel", width=380, gap="small"):
                _panel(tab)


def _heading(tab: Tab, busy: bool) -> None:
    boards, snapshot = tab.space.boards, tab.snapshot
    with st.container(key="heading", horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        with st.popover(plain(wording.clip(tab.name, 44)), type="tertiary", key="about"):
            _about(tab)
        with st.container():
            if busy:
                _progress(tab, snapshot.revision, tab.results)
            else:
                quiet(_tally(tab), one_line=True)
        for name, step, travel in (("Undo", snapshot.undo, boards.undo), ("Redo", snapshot.redo, boards.redo)):
            st.button(
                name,
                icon=f":material/{name.lower()}:",
                type="tertiary",
                disabled=not step,
                help=f"{name}: {step.lower()}" if step else None,
                on_click=lambda travel=travel: tab.do(lambda: travel(tab.id, tab.author)),
            )
        with st.popover("What if", icon=":material/alt_route:", type="tertiary"):
            _what_if(tab)
        st.space("xsmall")
        st.button(
            "Draft a plan",
            icon=":material/auto_awesome:",
            type="secondary" if tab.board.order else "primary",
            disabled=busy,
            on_click=tab.draft,
        )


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
    return f"{wording.count(spare, 'candidate')} · {wording.count(len(tab.board.order), 'step')} · saved"


def _about(tab: Tab) -> None:
    quiet(tab.board.goal or "This board has no goal.")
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


@st.fragment(run_every=0.8)
def _progress(tab: Tab, revision: int, results: dict[str, Result]) -> None:
    job = tab.space.jobs.of(tab.id)
    if (
        job is None
        or not job.running
        or tab.space.boards.revision(tab.id) != revision
        or tab.running.results(True) != results
    ):
        st.rerun()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        st.progress(min(job.done or 0.0, 1.0), width=140)
        st.markdown(plain(f"{job.activity}…"), width="content")
        st.button("Cancel", key="cancel", on_click=job.cancel.set)


def _panel(tab: Tab) -> None:
    errors, warnings = (sum(finding.level == level for finding in tab.findings) for level in ("error", "warning"))
    st.session_state["panel-choice"] = tab.panel
    st.segmented_control(
        "Panel", PANELS, required=True, key="panel-choice", label_visibility="collapsed", width="stretch",
        on_change=lambda: setattr(tab, "panel", st.session_state["panel-choice"]),
    )  # fmt: skip
    with st.container(gap="xsmall"):
        _notices(tab)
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
            inspector(tab, lambda name: preview(tab, name))
        else:
            {PLAN: plan_panel, REFINE: refine_panel, RUN: run_panel}[tab.panel](tab)
        if tab.panel == REFINE and tab.board.proposal and tab.board.proposal.request == repair.REQUEST:
            repair_tree(tab.running.tree())


def _notices(tab: Tab) -> None:
    job = tab.space.jobs.of(tab.id)
    problems = list(filter(None, [tab.notice, job.error if job else ""]))
    notes = [note for note in job.notes if note not in problems] if job else []
    for problem in problems:
        st.error(plain(problem))
    for note in notes[:3]:
        st.info(plain(note))
    if problems or (notes and not tab.busy):
        st.button("Dismiss", type="tertiary", on_click=tab.dismiss)
    if not tab.busy and tab.space.library.outdated(tab.board):
        st.button(
            "The catalog has a newer version: use it",
            icon=":material/update:",
            type="tertiary",
            on_click=tab.do,
            args=(lambda: tab.work.use_catalogs(list(tab.board.sources)),),
        )
    if not tab.land.fitted and not tab.busy and (better := tab.space.library.fitted(tab.board.catalog)):
        st.button(
            "A clearer map is ready: use it",
            icon=":material/map:",
            type="tertiary",
            on_click=tab.send,
            args=(Refit(better.id),),
        )
