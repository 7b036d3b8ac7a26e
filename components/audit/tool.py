"""One tool of an audit: its probes, what it is confused with, and a better description with its score."""

from typing import Any

import streamlit as st

from application.jobs import Job
from application.workspace import Workspace
from components.widgets.text import empty_state, plain, quiet, title
from components.widgets.waiting import show_job
from plancanvas.domain.values import wording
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
        name = st.selectbox(
            "Tool to improve",
            sorted(names, key=lambda own: done.score_of(own) if own in done.outcomes else 100),
            label_visibility="collapsed",
        )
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
    trial = job.result if job and isinstance(job.result, dict) else None
    saved, box = space.atlas.catalog(row.version).get(name), f"{key}/text"

    def try_out(text: str | None) -> None:
        def work(job: Job) -> dict[str, Any] | None:
            tried = text or better_description(space.planner(done.index.catalog, [row.id], job), done, name)
            job.report("Scoring it on the whole catalog", None)
            return done.comparison(name, tried) | {"offered": not text} if tried else None

        space.jobs.start(key, "Scoring it" if text else "Writing a description", work)

    state.setdefault(box, (saved or done.index.catalog[name]).description)
    text = st.text_area("Description", key=box, height=120).strip()
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Offer a better one", disabled=busy, on_click=try_out, args=(None,))
        st.button("Score this", disabled=busy, on_click=lambda: try_out(state[box].strip() or " "))
        # Never disabled for unchanged text: what is being typed is not known until the click.
        if st.button("Save", type="primary", disabled=saved is None):
            space.library.shelf.describe(row.id, name, text)
            state["just-described"] = True
            st.rerun()
    if state.pop("just-described", False):
        st.toast("The description is saved. Run the audit again to see its figures.")
    show_job(space.jobs, job)
    if trial and trial["offered"] and trial["description"] != text:
        quiet(f"The model offers: “{trial['description']}”")
        st.button("Put it in the box", on_click=state.update, args=({box: trial["description"]},))
    if trial and (trial["offered"] or trial["description"].strip() == text):
        _scores(trial)
        if any(outcome.probe.kind == "code" for outcome in done.outcomes.get(name, ())):
            quiet("Its probes were made from the old description. If that was wrong, save this one and audit again.")


def _scores(trial: dict[str, Any]) -> None:
    own = "This tool: {before:g} → {after:g}. ".format(**trial) if "before" in trial else ""
    whole = "The whole catalog: {catalog_before:g} → {catalog_after:g}.".format(**trial)
    worse = f" It takes probes from {wording.clip(', '.join(trial['worse']), 90)}." * bool(trial["worse"])
    gain = trial["catalog_after"] - trial["catalog_before"]
    is_better = gain >= 0 and trial.get("after", 0) > trial.get("before", 0) and (gain > 0 or not worse)
    (st.success if is_better else st.warning if gain < 0 or worse else st.info)(plain(own + whole + worse))
