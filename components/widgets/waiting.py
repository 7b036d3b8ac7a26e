"""Shows a background job's progress, and then its outcome."""

import time

import streamlit as st

from application.jobs import Job, Jobs
from application.library import Library
from components.widgets.text import plain
from plancanvas.domain.tools.tool import Catalog
from plancanvas.errors import PlancanvasError
from plancanvas.retrieval.index import Index

_DRAWN_SINCE = "drawn-since"


def begin_drawing() -> None:
    """Called before a page looks at any job."""
    st.session_state[_DRAWN_SINCE] = time.perf_counter()


def _words(job: Job) -> str:
    return plain(f"{job.activity}…" + (f" {job.done:.0%}" if job.done else ""))


@st.fragment(run_every=0.8)
def _watch(job: Job, stop: str) -> None:
    if not job.running:
        st.rerun()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.progress(min(job.done or 0.0, 1.0), _words(job))
        if stop:
            st.button(stop, key=f"cancel-{id(job)}", on_click=job.cancel.set)


def show_job(jobs: Jobs, job: Job | None, *, stop: str = "Cancel") -> None:
    """Runs the page again when the job ends, or has ended since the page may have looked at it.

    Without a label to `stop` it, there is no such button.
    """
    if job is not None and job.ended >= st.session_state[_DRAWN_SINCE]:
        _watch(job, stop)
    elif job is not None and (job.error or job.notes):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            (st.error if job.error else st.info)(plain(job.error or " ".join(job.notes[:3])))
            st.button("Dismiss", key=f"dismiss-{id(job)}", type="tertiary", on_click=jobs.forget, args=(job.key,))


def wait_for_index(library: Library, catalog: Catalog, shelf_ids: list[str]) -> Index:
    """Holds the page, with a progress bar, until the catalog can be searched by meaning."""
    place = st.empty()
    index, job = library.prepared(catalog, shelf_ids)
    while index is None:
        if job is not None and job.error:
            raise PlancanvasError(job.error)
        time.sleep(0.2)
        if job is not None:
            place.progress(min(job.done or 0.0, 1.0), _words(job))
        index, job = library.prepared(catalog, shelf_ids)
    place.empty()
    return index
