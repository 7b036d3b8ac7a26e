"""What a catalog has learnt from: usage files, approved plans, and goals that the model wrote."""

import secrets

import streamlit as st

from application.jobs import Job
from application.workspace import Workspace
from components.widgets.text import empty_state, plain, quiet
from components.widgets.waiting import show_job
from plancanvas.domain.tools.tool import Catalog, Use
from plancanvas.domain.values import wording
from plancanvas.evaluation.cases import read_usage
from plancanvas.evaluation.model_help import written_usage
from store.tables import ShelfRow

_PAGE_LENGTH = 12


def usage(space: Workspace, row: ShelfRow, catalog: Catalog) -> None:
    with st.container(horizontal=True, wrap=False, gap="medium"):
        with st.container(width=400):
            _upload(space, row, catalog)
            _written(space, row, catalog)
        with st.container(gap="xsmall"):
            _sources(space, row)


def _upload(space: Workspace, row: ShelfRow, catalog: Catalog) -> None:
    turn = st.session_state.setdefault("usage-uploads", 0)
    upload = st.file_uploader(
        "Past goals with their tools",
        key=f"usage-file-{turn}",
        help="JSON Lines or JSON with a goal and its tools in each entry, a sheet with those two columns, or a plan.",
    )
    if upload is not None:
        warnings: list[str] = []
        uses = read_usage(upload.getvalue(), upload.name, catalog, warnings.append)
        space.library.usage.put(row.id, f"file/{upload.name}", upload.name, uses, catalog)
        st.session_state.update({"usage-uploads": turn + 1, "usage-warnings": warnings})
        st.rerun()
    for warning in st.session_state.get("usage-warnings", ()):
        st.warning(plain(warning))


def _written(space: Workspace, row: ShelfRow, catalog: Catalog) -> None:
    key = f"usage/{row.id}"

    def work(job: Job) -> None:
        planner, uses = space.planner(catalog, [row.id], job), list[Use]()
        if not (names := planner.index.unused()[:count]):
            job.note("Every tool has usage already.")
        try:
            uses.extend(written_usage(planner, names, job.report))
        finally:
            space.library.usage.put(row.id, f"model/{secrets.token_hex(6)}", "Written by the model", uses, catalog)

    job = space.jobs.of(key)
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        count = st.number_input("For tools without usage, at most", 1, None, 30, step=10)
        if st.button("Have goals written", disabled=bool(job and job.running)):
            job = space.jobs.start(key, "Writing goals", work)
    quiet("The model writes three goals for each. If you cancel, those written so far are kept.")
    show_job(space.jobs, job)


def _sources(space: Workspace, row: ShelfRow) -> None:
    sources = space.library.usage.sources([row.id])
    if not sources:
        empty_state(
            "No usage yet. Tools are found better once it is known which goals they served. "
            "Every plan that is approved counts by itself."
        )
        return
    quiet(f"The search learns from {wording.count(sum(count for _, _, count, _ in sources), 'goal')}.")
    page = st.pagination(-(-len(sources) // _PAGE_LENGTH)) if len(sources) > _PAGE_LENGTH else 1
    for source, label, count, at in sources[(page - 1) * _PAGE_LENGTH : page * _PAGE_LENGTH]:
        with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
            quiet(label, one_line=True)
            st.caption(f"{wording.count(count, 'goal')} · {at[:10]}", width="content")
            st.button(
                "Forget",
                key=f"forget-{source}",
                type="tertiary",
                on_click=space.library.usage.forget,
                args=(row.id, source),
            )
