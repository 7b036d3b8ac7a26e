"""Measures the search on the user's own cases."""

import streamlit as st

from application.jobs import Job
from application.workspace import Workspace
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, quiet
from components.widgets.waiting import show_job
from plancanvas.domain.tools.tool import Catalog
from plancanvas.evaluation.cases import read_cases
from plancanvas.evaluation.retrieval import Measured, measure
from store.tables import ShelfRow

_SHOWN = ("recall@5", "recall@10", "ndcg@5", "ndcg@10")


def measured_on_cases(space: Workspace, row: ShelfRow, catalog: Catalog) -> None:
    upload = st.file_uploader("Cases: goals with the tools that they need", width=560)
    if upload is None:
        empty_state("Upload cases to see Recall and nDCG beside BM25 and plain embeddings, and what each stage adds.")
        return

    def work(job: Job) -> Measured:
        cases = read_cases(upload.getvalue(), upload.name, catalog, job.note)
        return measure(space.library.index(catalog, [row.id], job.report), cases, job.report)

    key = f"cases/{row.version}/{upload.file_id}"
    job = space.jobs.of(key) or space.jobs.start(key, "Searching", work)
    show_job(space.jobs, job)
    if isinstance(job.result, Measured):
        metrics = job.result.metrics
        quiet(f"In percent, over the {metrics['scored']:,} cases that name a tool. Each stage adds to those above it.")
        rows = (metrics["baselines"] | metrics["stages"]).items()
        sheet(
            [
                {"Method": name + " (off)" * (own.get("on") is False)} | {key: own.get(key) for key in _SHOWN}
                for name, own in rows
            ]
        )
