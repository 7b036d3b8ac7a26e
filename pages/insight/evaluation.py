"""The Evaluation page: measures the planner on the user's cases, and trains models on them."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from application.jobs import Job
from application.library import TRAVEL, names_of
from application.workspace import Workspace
from components.account.signin import workspace
from components.evaluation.runs import runs_view
from components.evaluation.trained_models import new_training, trainings_view
from components.widgets.text import empty_state, plain, quiet
from components.widgets.waiting import show_job
from pages.planning.board import open_board
from plancanvas.catalog.loading import travel_policy
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation.cases import read_cases
from plancanvas.evaluation.planning import Bench, read_lines
from plancanvas.execution.connections import Connections
from plancanvas.models.conversation import NoMemory
from store.runs import LoggedNotepad

_JOB = "evaluation"
_CASE = '{"goal": "Weather in Oslo?", "calls": [{"tool": "get_weather", "arguments": {"city": "Oslo"}}]}'
_RUNS, _TRAINING = "Runs", "Training"


def page() -> None:
    space = workspace()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.subheader("Evaluation", anchor=False, width="content")
        section = st.segmented_control(
            "Section",
            (_RUNS, _TRAINING),
            default=_RUNS,
            required=True,
            label_visibility="collapsed",
            key="section",
            bind="query-params",
        )
        st.space("stretch")
        menus, view = (_run_menus, _runs) if section == _RUNS else (_training_menu, trainings_view)
        menus(space)
    if problem := st.session_state.pop("evaluation-problem", ""):
        st.error(plain(problem))
    view(space)


def _run_menus(space: Workspace) -> None:
    job = space.jobs.of(_JOB)
    with st.popover("New run", icon=":material/play_arrow:", type="primary", key="new-run", on_change="rerun") as menu:
        if menu.open:
            _new_run(space, busy=bool(job and job.running))
    with st.popover("Import a run", icon=":material/upload:", key="import-run", on_change="rerun") as menu:
        if menu.open:
            _import_run(space)


def _training_menu(space: Workspace) -> None:
    with st.popover(
        "Train a model", icon=":material/school:", type="primary", key="new-training", on_change="rerun"
    ) as menu:
        if menu.open:
            with st.container(width=440, gap="small"):
                new_training(space, partial(_catalogs, space))


def _runs(space: Workspace) -> None:
    show_job(space.jobs, space.jobs.of(_JOB))
    rows = space.evaluations.listing()
    if not rows:
        empty_state(
            "See how well the model plans with your catalog. Give it cases, which are goals with their right calls, "
            "or use the plans that have been approved. Runs from “plancanvas eval planning” appear here too."
        )
    else:
        runs_view(space, rows, open_board)


def _catalogs(space: Workspace, likely: Sequence[str] = ()) -> list[str]:
    labels = names_of(space.library)
    usual = [name for name in likely or space.library.defaults if name in labels]
    return st.multiselect("Catalogs", labels, usual, format_func=labels.__getitem__)


def _new_run(space: Workspace, *, busy: bool) -> None:
    with st.container(width=440, gap="small"):
        shelf_ids = _catalogs(space)
        upload = st.file_uploader("Cases: goals with their right calls", help=f"One on each line, such as `{_CASE}`")
        tools = {name for own in shelf_ids for name in space.atlas.catalog(space.library.shelf.get(own).version)}
        approved = [case for case in space.approved_cases() if all(call["tool"] in tools for call in case["calls"])]
        content = "".join(json.dumps(case, ensure_ascii=False) + "\n" for case in approved).encode()
        if upload is None:
            plans = wording.count(len(approved), "approved plan")
            quiet(f"Without a file, the cases are the {plans} that you can see over these catalogs.")
        elif shelf_ids:
            _check(upload.getvalue(), upload.name, space.library.chosen(shelf_ids)[0])
        with st.container(horizontal=True, wrap=False):
            limit = st.number_input("At most this many cases", 1, value=100)
            baseline = st.number_input(
                "Of those, with the baseline", 0, value=0, help="The same model, given the tools in one prompt."
            )
        for_real = st.checkbox(
            "Also run the plans that only read",
            help="This calls your real services: the allowed hosts and the MCP servers. Activity lists each call.",
        )
        name, content = (upload.name, upload.getvalue()) if upload else ("Approved plans.jsonl", content)

        def start() -> None:
            st.session_state["new-run"] = False
            try:
                space.jobs.start(
                    _JOB, "Planning", lambda job: _run(space, job, shelf_ids, name, content, limit, baseline, for_real)
                )
            except PlancanvasError as error:
                st.session_state["evaluation-problem"] = str(error)

        with st.container(horizontal=True):
            st.button("Start", type="primary", disabled=busy or not content, on_click=start)
            if approved and upload is None:
                st.download_button(
                    "Download them as cases", content, "cases.jsonl", "application/jsonl", on_click="ignore"
                )
        quiet("A run that was cancelled or interrupted goes on where it stopped.")


def _check(content: bytes, name: str, catalog: Catalog) -> None:
    """Before minutes are spent on cases for another catalog."""
    warnings: list[str] = []
    try:
        read_cases(content, name, catalog, warnings.append)
    except PlancanvasError as error:
        warnings = [str(error)]
    if warnings:
        st.warning(plain(wording.clip(warnings[-1], 200)))


def _run(
    space: Workspace,
    job: Job,
    shelf_ids: list[str],
    name: str,
    content: bytes,
    limit: int,
    baseline: int,
    for_real: bool,
) -> None:
    catalog, _ = space.library.chosen(shelf_ids)
    cases = read_cases(content, name, catalog, job.note)[:limit]
    account = space.account(None)
    account.memory = NoMemory()
    # The usage holds the approved plans, so a planner that had learnt from it would have seen the answers.
    index = space.engine.index(catalog, job.report)
    provider = space.provider_for(shelf_ids)
    planner = space.engine.planner(index, account, job.report, job.note, job.cancel, provider)
    if space.library.trainings.planner(shelf_ids):
        job.note("The planner that you adopted answers. Any of these cases that it was trained on flatter it.")
    policy = travel_policy() if TRAVEL in shelf_ids else ""
    bench = Bench(planner, account, provider.label, (), policy)
    if for_real:
        connections, log = Connections.load(space.engine.settings), partial(LoggedNotepad, space.database, None)
        bench = replace(bench, connections=connections, hosts=space.hosts.listing(), journal=log)
    earlier = space.evaluations.unfinished_lines(name)
    run_id = space.evaluations.begin(name, catalog, bench.model)
    for number, line in enumerate(bench.lines(cases, earlier, baseline, job.report)):
        space.evaluations.put(run_id, number, line)
    space.evaluations.finish(run_id, len(cases))


def _import_run(space: Workspace) -> None:
    with st.container(width=440, gap="small"):
        shelf_ids = _catalogs(space)
        upload = st.file_uploader("What “plancanvas eval planning --out” wrote")

        def keep() -> None:
            assert upload is not None
            st.session_state["import-run"] = False
            try:
                lines = read_lines(upload.getvalue(), upload.name)
                run_id = space.evaluations.begin(upload.name, space.library.chosen(shelf_ids)[0])
                for number, line in enumerate(lines):
                    space.evaluations.put(run_id, number, line)
                space.evaluations.finish(run_id, len(lines))
            except PlancanvasError as error:
                st.session_state["evaluation-problem"] = str(error)

        st.button("Add the run", type="primary", disabled=upload is None, on_click=keep)
