"""Measures the search on the user's own cases."""

import streamlit as st

from application.jobs import Job
from application.workspace import Workspace
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, quiet
from components.widgets.waiting import show_job
from plancanvas.domain.tools.tool import Catalog
from plancanvas.evaluation.cases import Case, read_cases
from plancanvas.evaluation.retrieval import Measured, measure, misses
from store.tables import ShelfRow

_SHOWN = ("recall@5", "recall@10", "ndcg@5", "ndcg@10")
_CUT = 5


def measured_on_cases(space: Workspace, row: ShelfRow, catalog: Catalog) -> None:
    upload = st.file_uploader("Cases: goals with the tools that they need", width=560)
    if upload is None:
        empty_state(
            "Upload cases to see which tools the search misses, and its Recall and nDCG stage by stage. "
            "A sheet with the columns goal and tools will do, or JSON Lines with those keys."
        )
        return

    def work(job: Job) -> tuple[list[Case], Measured]:
        cases = read_cases(upload.getvalue(), upload.name, catalog, job.note)
        return cases, measure(space.library.index(catalog, [row.id], job.report), cases, job.report)

    key = f"cases/{row.version}/{upload.file_id}"
    job = space.jobs.of(key) or space.jobs.start(key, "Searching", work)
    show_job(space.jobs, job)
    if isinstance(job.result, tuple):
        cases, measured = job.result
        left, right = st.columns([2, 3], gap="medium")
        with left:
            _scores(measured)
        with right:
            _misses(cases, measured)


def _scores(measured: Measured) -> None:
    metrics = measured.metrics
    quiet(f"In percent, over the {metrics['scored']:,} cases that name a tool. Each stage adds to those above it.")
    rows = (metrics["baselines"] | metrics["stages"]).items()
    sheet(
        [
            {"Method": name + " (off)" * (own.get("on") is False)} | {key: own.get(key) for key in _SHOWN}
            for name, own in rows
        ]
    )


def _misses(cases: list[Case], measured: Measured) -> None:
    rows = [
        {"Goal": case.goal, "Missed": ", ".join(missed), "Found first": next(iter(found), "")}
        for case, missed, found in misses(cases, measured, _CUT)
    ]
    quiet(f"In {len(rows):,} of them, a tool is not among the first {_CUT}.")
    if rows:
        picked = rows[sheet(rows, 300 if len(rows) > 7 else "auto", "missed cases", Goal=330) or 0]
        quiet(f"“{picked['Goal']}” missed {picked['Missed']}.")
