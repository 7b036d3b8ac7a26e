"""Compares runs of the planner: their figures, their failed cases, and a judge's verdicts."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from application.jobs import Job
from application.workspace import Workspace
from components.widgets.charts import PALETTE, as_text, show_chart
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, plain, quiet, title
from components.widgets.waiting import show_job, wait_for_index
from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain.values import wording
from plancanvas.domain.values.pointers import canonical
from plancanvas.evaluation.judge import judge
from plancanvas.evaluation.planning import Line, baseline_of, passed
from plancanvas.evaluation.review import board_of
from plancanvas.evaluation.scoring import AMOUNTS, LABELS, summary
from store.tables import EvaluationRow

FIGURES, FAILURES, JUDGE = _VIEWS = ("Figures", "Failed cases", "Judge")

_MOST_COMPARED = 4
_FAULTS = {"node_f1": "The tools", "edge_f1": "The links", "no_call": "It made a call", "wholly_right": "The arguments"}


@dataclass(frozen=True)
class EvaluationRun:
    label: str
    row: EvaluationRow
    lines: list[Line]
    is_baseline: bool = False


def runs_view(space: Workspace, rows: list[EvaluationRow], open_board: Callable[[str], None]) -> None:
    labels = {
        row.id: f"{len(rows) - at}. {row.name}, {datetime.fromisoformat(row.at).astimezone():%d %b}"
        + ", unfinished" * (not row.finished)
        for at, row in enumerate(rows)
    }
    with st.container(horizontal=True, wrap=False):
        view = st.segmented_control("View", _VIEWS, default=FIGURES, required=True, label_visibility="collapsed")
        chosen = st.multiselect(
            "Runs",
            labels,
            list(labels)[:1],
            format_func=labels.__getitem__,
            max_selections=_MOST_COMPARED,
            placeholder="Choose the runs to compare",
            label_visibility="collapsed",
        )
        with st.popover("Delete", type="tertiary", disabled=len(chosen) != 1):
            st.button("Delete this run for good", on_click=space.evaluations.delete, args=chosen[:1])
    runs = []
    for row in (row for run_id in chosen for row in rows if row.id == run_id):
        if lines := space.evaluations.lines(row.id):
            runs.append(EvaluationRun(labels[row.id], row, lines))
        if baseline := baseline_of(lines):
            runs.append(
                EvaluationRun(
                    f"{labels[row.id].partition('.')[0]}. Baseline, one prompt", row, baseline, is_baseline=True
                )
            )
    if not runs:
        empty_state("Its figures come when it ends, or is cancelled after a case." if chosen else "Choose a run.")
    elif view == FIGURES:
        _figures(runs)
    elif view == FAILURES:
        _failures(space, runs, open_board)
    else:
        _judge(space, runs)


def _interval(figure: dict[str, float] | None) -> str:
    return "{mean:g} ({low:g}–{high:g})".format(**figure) if figure else ""


def _figures(runs: list[EvaluationRun]) -> None:
    summaries = [summary([line["scores"] for line in run.lines]) for run in runs]
    names = [name for name in LABELS if any(name in one for one in summaries)]
    chart = go.Figure(layout={"yaxis": {"range": [0, 104], "ticksuffix": "%"}})
    for run, figures, color in zip(runs, summaries, PALETTE, strict=False):
        shown = {name: figures[name] for name in names if name in figures and name not in AMOUNTS}
        chart.add_bar(
            name=as_text(run.label),
            x=["<br>".join(textwrap.wrap(LABELS[name], 14)) for name in shown],
            y=[one["mean"] for one in shown.values()],
            marker_color=color,
            showlegend=True,
            error_y={
                "array": [one["high"] - one["mean"] for one in shown.values()],
                "arrayminus": [one["mean"] - one["low"] for one in shown.values()],
                "color": "#8a8f98",
                "thickness": 1,
            },
        )
    show_chart(chart, 290, "evaluation-chart")
    quiet("Means with 95% intervals. For value distance, less is better.")
    heads = {
        "Model": [str(run.lines[0].get("model", "")) for run in runs],
        "Cases": [str(len(run.lines)) for run in runs],
    }
    cells = heads | {LABELS[name]: [_interval(one.get(name)) for one in summaries] for name in names}
    sheet(
        [{"Measure": name, **dict(zip((run.label for run in runs), own, strict=True))} for name, own in cells.items()],
        250,
    )


def _calls(answer: dict[str, Any]) -> str:
    calls = [
        f"{at}. {call['tool']} {canonical(call['arguments'])}" for at, call in enumerate(answer.get("calls") or ())
    ]
    return "\n".join(wording.clip(call, 400) for call in calls or answer.get("tools") or ["No call."])


def _failures(space: Workspace, runs: list[EvaluationRun], open_board: Callable[[str], None]) -> None:
    failed = [(run, line) for run in runs if not run.is_baseline for line in run.lines if passed(line) is False]
    if not failed:
        empty_state("No case of these runs has a wrong answer.")
        return
    listing, detail = st.columns([3, 2], gap="medium")
    with listing:
        rows = [
            {"Run": run.label.partition(".")[0], "Goal": wording.clip(line["goal"], 200)}
            | {"Wrong": next(words for name, words in _FAULTS.items() if line["scores"].get(name, 1) < 1)}
            for run, line in failed
        ]
        run, line = failed[sheet(rows, 560, "failed-cases", Run=45, Goal=480) or 0]
    with detail, st.container(gap="xsmall", height=560, border=False):
        title(wording.clip(line["goal"], 400))
        opened = st.button("Open as a board", type="primary", help="The right calls are there too, as candidates.")
        for heading, answer in (("Planned", line), ("Right", line.get("expected", {}))):
            quiet(heading)
            st.code(_calls(answer), language=None, wrap_lines=True)
        if "error" in line:
            st.error(plain(str(line["error"])))
    if opened:
        board = board_of(line, space.atlas.catalog(run.row.catalog))
        wait_for_index(space.library, board.catalog, [])
        open_board(space.create(board, {}, f"Case: {board.goal}"))


def _judge(space: Workspace, runs: list[EvaluationRun]) -> None:
    first, other = runs[0], next(iter(runs[1:]), None)
    key = f"judge/{first.row.id}/{other and (other.row.id, other.label)}/{space.engine.provider.label}"
    job = space.jobs.of(key)
    versus = f", and whether it is better than that of “{other.label}”, in both orders" if other else ""
    quiet(f"{space.engine.provider.label} says whether each plan of “{first.label}” serves its goal{versus}.")

    def work(job: Job) -> dict[str, Any]:
        return judge(space.planner(travel_catalog(), (), job), first.lines, other.lines if other else (), job.report)

    if st.button("Ask the judge", type="primary", disabled=bool(job and job.running)):
        job = space.jobs.start(key, "Judging", work)
    show_job(space.jobs, job)
    if job and isinstance(report := job.result, dict):
        (st.success if report["reliable"] else st.warning)(plain(report["note"]))
        sheet(
            [
                {
                    "Verdict": f"{name.title()} rate",
                    "Percent": _interval(report[f"{name}_rate"]),
                    "Agrees with the right answers": _interval(agreement := report[f"{name}_agreement"]),
                    "Kappa": agreement and agreement["kappa"],
                }
                for name in ("pass", "win")
                if f"{name}_rate" in report
            ]
        )
