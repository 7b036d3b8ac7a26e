"""Two branches of a board side by side, to keep one."""

from collections.abc import Iterator

import streamlit as st

from application.workspace import Workspace
from components.account.signin import workspace
from components.widgets.text import plain, quiet, title
from pages.planning.board import as_page as board_page
from pages.planning.board import open_board
from plancanvas.checks.boards import findings_of
from plancanvas.checks.budget import bill_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.context import Context, budget_in
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.schedule import own_day, times_in_words
from plancanvas.domain.values import pointers, wording
from plancanvas.errors import PlancanvasError
from store.boards import Snapshot

_MOST_LISTED = 8


def as_page() -> st.Page:
    return st.Page(_page, title="Compare", url_path="compare", visibility="hidden")


def _page() -> None:
    space = workspace()
    try:
        one, other = (space.boards.open(st.query_params.get(side, "")) for side in "ab")
    except PlancanvasError as error:
        st.warning(plain(str(error)))
        return
    for column, own, rival in zip(st.columns(2, gap="medium", border=True), (one, other), (other, one), strict=True):
        with column, st.container(gap="xsmall"):
            _side(space, own, rival)


def _side(space: Workspace, own: Snapshot, rival: Snapshot) -> None:
    board, findings = own.board, findings_of(own.board)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        title(own.name)
        st.page_link(board_page(), label="Open", query_params={"id": own.id})
        kept = st.button(
            "Keep this one",
            key=f"keep-{own.id}-{rival.id}",
            type="primary",
            help="The other goes to the deleted boards.",
        )
    if kept and own.id != rival.id:
        space.boards.set_deleted(rival.id, True)
    if kept:
        open_board(own.id)
    costs = [str(bill)] if (bill := bill_of(board.plan, board.catalog)).totals else []
    quiet(" · ".join([wording.count(len(board.order), "step"), *costs, wording.count(len(findings), "finding")]))
    facts = list(own_facts(board.head.context or {}, rival.board.head.context or {}))
    if facts or board.policy != rival.board.policy:
        st.markdown(plain("Only here: " + "; ".join(facts + ["its rules"] * (board.policy != rival.board.policy))))
    with st.container(gap=None):
        twins = twins_of(board, rival.board)
        for step in board.steps:
            st.markdown(_line(board, step, twins.get(step.id)))
    for finding in findings[:_MOST_LISTED]:
        place = f"{board.label(finding.step)}: " if finding.step else ""
        (st.error if finding.level == "error" else st.warning)(plain(place + finding.message))


def own_facts(context: Context, rival: Context) -> Iterator[str]:
    """Those that the rival lacks, in words."""
    if (budget := budget_in(context)) and budget != budget_in(rival):
        yield f"a budget of {wording.money(*budget)}"
    theirs = dict(pointers.leaves(rival))
    for pointer, value in pointers.leaves(context):
        if pointer and not pointer.startswith("/budget/") and not pointers.same(theirs.get(pointer), value):
            names = (own for own in pointers.split(pointer)[-2:] if own not in ("profile", "environment"))
            told = (wording.day_label(day) if (day := wording.as_date(own)) else wording.spaced(own) for own in names)
            yield f"{' '.join(told)}: {wording.show(value)}"


def twins_of(board: Board, rival: Board) -> dict[str, Step]:
    """The rival's step for each that has one. An offer has whatever id was free, and may be taken more than once."""
    twins = {own.id: rival.nodes[own.id].step for own in board.steps if not own.offered and own.id in rival.order}
    free = list(rival.steps)
    for same_time in (True, False):
        for step in (own for own in board.steps if own.id not in twins):
            alike = (own for own in free if own.offered and step.offered and own.offered.id == step.offered.id)
            if twin := next((own for own in alike if own.starts == step.starts or not same_time), None):
                twins[step.id] = twin
                free.remove(twin)
    return twins


def _line(board: Board, step: Step, twin: Step | None) -> str:
    label, when = board.label(step.id), times_in_words(step.details())
    told = (day := own_day(step)) and wording.show(day.isoformat()) in label
    details = " · ".join(filter(None, [" ".join(when.split()[3:]) if told else when, str(step.price or "")]))
    differences = "; ".join(_differences(board, step, twin)) if twin else ""
    mark = (
        ":green-badge[only here]"
        if twin is None
        else f":blue-badge[differs] :gray[{plain(differences)}]" * bool(differences)
    )
    return f"{plain(label)} :gray[{plain(details) or ' '}] {':material/lock:' * bool(step.locked)} {mark}"


def _differences(board: Board, step: Step, twin: Step) -> Iterator[str]:
    tool = board.catalog.get(step.tool)
    for pointer in pointers.differences(step.arguments, twin.arguments):
        schema = tool.inputs.at(pointer) if tool else None
        here, there = (pointers.get(one.arguments, pointer) for one in (step, twin))
        own, theirs = wording.shown_apart(here, there, schema, 40)
        yield f"{wording.field_label(pointer, schema).lower()} {own}, not {theirs}"
    if (step.starts, step.ends) != (twin.starts, twin.ends):
        yield f"there: {times_in_words(twin.details()) or 'at no time'}"
    if step.price != twin.price:
        yield f"there: {twin.price or 'no price'}"
    yield from ["another address"] * (step.place != twin.place)
    yield from ["other locks"] * (step.locked != twin.locked)
    yield from ["another order"] * (step.after != twin.after)
