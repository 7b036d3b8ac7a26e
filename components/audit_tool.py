"""One tool of an audit: its probes, what it is confused with, and a better description with its score."""

import streamlit as st

from application.jobs import Job
from application.workspace import Workspace
from components.text import empty_state, plain, quiet, title
from components.waiting import show_job
from plancanvas.domain import wording
from plancanvas.evaluation.audit import Audit
from plancanvas.evaluation.contrast import contrast
from plancanvas.evaluation.model_help import better_description
from store.tables import ShelfRow


def tool_panel(space: Workspace, row: ShelfRow, done: Audit, names: list[str]) -> None:
    """`names` are one tool, or a pair."""
    if not names:
        empty_state("Pick a tool to see its probes, and to try a better description.")
        return
    catalog, name = done.index.catalog, names[0]
    if len(names) > 1:
        quiet(contrast(catalog[names[0]], catalog[names[1]], done.index.keywords.rarity))
        name = st.selectbox("Tool to improve", names, label_visibility="collapsed")
    else:
        title(name)
    with st.container(gap="xxsmall"):
        for outcome in sorted(done.outcomes.get(name, ()), key=lambda outcome: outcome.score)[:3]:
            lost = f"found {outcome.ahead[0]} first" if outcome.ahead else "found it first"
            quiet(f"“{wording.clip(outcome.probe.text, 110)}” {lost}.")
    _describer(space, row, done, name)


def _describer(space: Workspace, row: ShelfRow, done: Audit, name: str) -> None:
    key, state = f"describe/{row.id}/{id(done)}/{name}", st.session_state
    job = space.jobs.of(key)
    busy = bool(job and job.running)
    trial = job.result if job and isinstance(job.result, tuple) else None
    saved = space.atlas.catalog(row.version).get(name)
    box = f"{key}/{hash(trial)}"

    def try_out(text: str | None) -> None:
        def work(job: Job) -> tuple[str, float] | None:
            tried = text or better_description(space.planner(done.index.catalog, [row.id], job), done, name)
            job.report("Scoring it", None)
            return (tried, done.rescored({name: tried})[name]) if tried else None

        space.jobs.start(key, "Scoring it" if text else "Writing a description", work)

    text = st.text_area(
        "Description", trial[0] if trial else (saved or done.index.catalog[name]).description, key=box, height=120
    )
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Offer a better one", disabled=busy, on_click=try_out, args=(None,))
        st.button("Score this", disabled=busy, on_click=lambda: try_out(state[box].strip() or " "))
        st.button(
            "Save",
            type="primary",
            disabled=saved is None or text.strip() == saved.description,
            on_click=lambda: space.library.shelf.describe(row.id, name, state[box]),
        )
    show_job(space.jobs, job)
    if trial and name in done.outcomes:
        before, after = done.score_of(name), trial[1]
        kept = " It is saved." * bool(saved and saved.description == trial[0].strip())
        (st.success if after > before else st.info)(
            plain(f"Score before: {before:g}. With this description: {after:g}.{kept}")
        )
