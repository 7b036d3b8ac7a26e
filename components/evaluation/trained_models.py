"""Starts a training, plots it, and adopts or drops what it made."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from application.library import names_of
from application.teaching import own_plans, start_training
from application.trainings import Training, Trainings
from application.workspace import Workspace
from components.widgets.charts import PALETTE, show_chart
from components.widgets.text import empty_state, plain, quiet, title
from components.widgets.waiting import show_job
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.models.embedded.weights import DEFAULT_MODEL, LIGHT_MODEL
from plancanvas.training import finders, planner
from plancanvas.training.errand import Kind

_KINDS: dict[Kind, str] = {"retriever": "Retriever", "tokens": "Tool tokens", "planner": "Planner"}
_ABOUT = {
    "retriever": "Fine-tunes the embedding model that finds tools. It takes minutes.",
    "tokens": "Gives a small language model a token for each tool, and ranks by those. It takes up to an hour.",
    "planner": "Fine-tunes a small chat model on your plans. It takes about an hour, and 12 GB of memory.",
}
_BASES = {planner.BASE: "SmolLM2-360M", LIGHT_MODEL: "SmolLM2-1.7B, for a GPU", DEFAULT_MODEL: "SmolLM3-3B, for a GPU"}
_CHOSEN, _PROBLEM, _NOTES = "training", "evaluation-problem", "training-notes"
_HEIGHT = 330


def _guarded(work: Callable[[], object]) -> None:
    try:
        work()
    except PlancanvasError as error:
        st.session_state[_PROBLEM] = str(error)


def new_training(space: Workspace, choose_catalogs: Callable[[list[str]], list[str]]) -> None:
    kind = st.segmented_control("Train", _KINDS, format_func=_KINDS.__getitem__, default="retriever", required=True)
    used = [name for name in names_of(space.library) if space.library.usage.sources([name])]
    shelf_ids, base, cases = choose_catalogs(used), "", None
    if kind == "planner":
        base = st.selectbox("Start from", _BASES, format_func=_BASES.__getitem__)
        if upload := st.file_uploader("Further cases: goals with their right calls"):
            cases = upload.name, upload.getvalue()
        plans = wording.count(len(own_plans(space)), "approved plan")
        data = f"You own {plans}; it needs {planner.FEWEST_CASES} plans or cases."
    elif goals := sum(count for _, _, count, _ in space.library.usage.sources(shelf_ids)):
        data = f"Your usage has {wording.count(goals, 'goal')}; it needs {finders.FEWEST_GOALS}."
    else:
        instead = "the model first writes goals for each tool" if kind == "retriever" else "it learns only descriptions"
        data = f"You have no usage, so {instead}. The Catalog page imports usage."
    quiet(f"{_ABOUT[kind]} {data}")

    def start() -> None:
        st.session_state["new-training"] = False
        notes = st.session_state[_NOTES] = []
        st.session_state[_CHOSEN] = start_training(space, kind, shelf_ids, base, cases, notes.append).id

    st.button("Start", type="primary", on_click=_guarded, args=(start,))


def trainings_view(space: Workspace) -> None:
    trainings = space.library.trainings
    listed = {own.id: own for own in trainings.listing()}
    if notes := st.session_state.pop(_NOTES, None):
        st.info(plain(" ".join(notes[:3])))
    if not listed:
        empty_state(
            "Teach a model your own catalog and approved plans. Some examples are held out to show whether it "
            "helped, and nothing changes until you adopt the result. It learns from your things alone, and serves you."
        )
        return
    labels = {
        own.id: f"{len(listed) - at}. {_KINDS[own.kind]} for {wording.clip(own.name, 60)}, "
        f"{datetime.fromisoformat(own.at).astimezone():%d %b %H:%M}"
        for at, own in enumerate(listed.values())
    }
    if st.session_state.get(_CHOSEN) not in listed:
        st.session_state[_CHOSEN] = next(iter(listed))
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        training = listed[
            st.selectbox("Training", labels, format_func=labels.__getitem__, key=_CHOSEN, label_visibility="collapsed")
        ]
        job, report = trainings.job(training), training.report()
        running = bool(job and job.running)
        _buttons(trainings, training, report, running=running)
    if adopted := [labels[name] for name, own in listed.items() if own.adopted]:
        title(f"In use: {'; '.join(adopted)}")
    show_job(space.jobs, job, stop="Pause")
    if report and not running:
        _outcome(training, report)
    else:
        st.fragment(_so_far, run_every=2 if running else None)(training, running)
    if training.kind == "tokens" and not report:
        quiet("It learns the descriptions first, so the loss jumps where the goals begin.")


def _buttons(trainings: Trainings, training: Training, report: dict[str, Any] | None, *, running: bool) -> None:
    def button(label: str, act: Callable[[Training], None], *, urged: bool = False) -> None:
        st.button(label, type="primary" if urged else "secondary", on_click=_guarded, args=(lambda: act(training),))

    if training.adopted:
        button("Stop using it", trainings.set_aside)
    elif report and not running and _is_better(report):
        button("Adopt", trainings.adopt, urged=True)
    elif report and not running:
        with st.popover("Adopt", key=f"adopt-{training.id}"):
            button("Adopt it, although it is not shown to be better", trainings.adopt)
    elif not running:
        button("Resume", trainings.resume, urged=True)
    with st.popover("Drop", type="tertiary", disabled=running, key=f"drop-{training.id}"):
        button("Stop using this model, and drop it" if training.adopted else "Drop this model for good", trainings.drop)


def _is_better(report: dict[str, Any]) -> bool:
    return bool(report["helped"] and report["adopted"] > report["in_use"])


def _so_far(training: Training, running: bool) -> None:
    losses = training.losses()
    if not running:
        quiet(f"Paused after {wording.count(len(losses), 'step')}. It goes on from there.")
    if losses:
        smooth = pd.Series(losses).rolling(max(1, len(losses) // 20), min_periods=1).mean()
        _loss_chart(list(range(1, len(losses) + 1)), list(smooth), "Step")


def _loss_chart(places: list[float] | list[int], losses: list[float], axis: str) -> None:
    line = go.Scatter(x=places, y=losses, mode="lines", line_color=PALETTE[0], name="Loss")
    layout = {
        "xaxis": {"title": axis, "dtick": 1 if len(places) < 10 and axis == "Step" else None},
        "yaxis": {"title": "Loss: less is better", "rangemode": "tozero"},
    }
    show_chart(go.Figure(line, layout), _HEIGHT, "training-loss")


def _outcome(training: Training, report: dict[str, Any]) -> None:
    advice = "" if _is_better(report) or training.adopted else " Keep what you have."
    (st.success if _is_better(report) else st.warning)(plain(report["verdict"] + advice))
    bars = {"Before": "before", "After": "after", "The model<br>in use": "in_use"}
    if training.kind != "planner":
        bars = {
            "Before": "before",
            "After": "after",
            "Before,<br>with usage": "in_use",
            "After,<br>with usage": "adopted",
        }
    if report.get("goals") == "code":  # There is no usage to search with.
        bars = {"Before": "before", "After": "after"}
    figures = [report[key] for key in bars.values()]
    colors = [PALETTE[0 if key in ("after", "adopted") else -1] for key in bars.values()]
    layout = {"yaxis": {"range": [0, 108], "ticksuffix": "%", "title": f"{report['measure']}, held out"}}
    left, right = st.columns(2, gap="large")
    with left:
        drawn = go.Bar(x=list(bars), y=figures, text=figures, textposition="outside", marker_color=colors)
        show_chart(go.Figure(drawn, layout), _HEIGHT, "training-figures")
    with right:
        losses = report["loss"]
        _loss_chart([100 * at / len(losses) for at in range(1, len(losses) + 1)], losses, "Percent of the training")
    meaning = " Recall@k is how often a goal's tool is among the first k." * (training.kind != "planner")
    reach = ("plans over" if training.kind == "planner" else "searches") + " those catalogs"
    examples = wording.count(report["trained_on"], "example") if report["trained_on"] else "the descriptions alone"
    use = f"Once adopted, it {reach} on your boards."
    quiet(f"From {report['base']}, trained on {examples}. {use}{meaning}")
