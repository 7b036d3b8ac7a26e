"""The Audit page: how well a catalog's tools can be found, and which parts of a goal they serve."""

from collections import Counter

import streamlit as st

from application.audits import last_audit, start_audit
from application.jobs import Job
from application.workspace import Workspace
from components.account.signin import workspace
from components.audit import charts
from components.audit.cases import measured_on_cases
from components.audit.coverage import coverage_list
from components.audit.tool import tool_panel
from components.shelf.choice import shelf_choice
from components.widgets.charts import show_chart
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, quiet, title
from components.widgets.waiting import show_job, wait_for_index
from plancanvas.domain.boards.board import LONGEST_GOAL
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.evaluation import knowledge, model_help
from plancanvas.evaluation.audit import INCOMPARABLE, Audit
from plancanvas.evaluation.coverage import coverage
from plancanvas.evaluation.probes import ORIGINS
from store.tables import ShelfRow

MAP, GAPS, CONFUSIONS, CHARTS, COVERAGE, CASES = _SECTIONS = (
    "Map",
    "Gaps",
    "Confusions",
    "Robustness",
    "Coverage",
    "Cases",
)

_HEIGHT = 510
_USUAL_SAMPLE = 2000
_USUAL_FOR_A_MODEL = 10
_QUIZZED = 5


def page() -> None:
    space = workspace()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        row = shelf_choice(space.library)
        section = st.segmented_control(
            "Section", _SECTIONS, default=MAP, required=True, key="audit-section", label_visibility="collapsed"
        )
        catalog, _ = space.library.chosen([row.id])
        st.space("stretch")
        job = _starter(space, row, catalog)
    if section == COVERAGE:
        _coverage(space, row, catalog)
    elif section == CASES:
        measured_on_cases(space, row, catalog)
    elif job is not None and isinstance(job.result, Audit):
        _results(space, row, job.result, section)
    elif job is None:
        empty_state(
            "An audit asks for each tool in other words than its own, and reports the tools that are not found, "
            "the pairs that are mistaken for each other, and what a vaguer request costs. It needs no language model."
        )
    else:
        show_job(space.jobs, job)


def _starter(space: Workspace, row: ShelfRow, catalog: Catalog) -> Job | None:
    job = last_audit(space, row.id)
    with st.popover("Options", type="tertiary"):
        by_model = st.toggle("The model writes the probes", help="Three for each tool: specific, ambiguous and broad.")
        usual = min(len(catalog), _USUAL_FOR_A_MODEL if by_model else _USUAL_SAMPLE)
        limit = st.number_input("Tools to audit", 1, len(catalog), usual, help="Fewer than all are a fixed sample.")

    if st.button("Run the audit", type="primary", disabled=bool(job and job.running)):
        job = start_audit(space, row.id, limit, by_model=by_model)
    return job


def _results(space: Workspace, row: ShelfRow, done: Audit, section: str) -> None:
    kinds = Counter(outcome.probe.kind for own in done.outcomes.values() for outcome in own)
    probes = ", ".join(f"{count:,} {ORIGINS[kind]}" for kind, count in kinds.items()) or "none"
    with st.container(horizontal=True, wrap=False):
        with st.container(gap="xsmall"):
            title(
                f"Score {done.score} of 100 · {wording.count(len(done.gaps), 'gap')} · "
                f"{wording.count(len(done.confusions), 'confusion')}"
            )
            stale = " The catalog has changed since." * (done.index.catalog.version != row.version)
            if bare := sum(done.index.catalog[name].has_only_its_route for name in done.outcomes):
                stale += f" For want of a description, {wording.count(bare, 'tool')} got a probe by name."
            stale += f" {INCOMPARABLE}" * bool(done.index.card)
            quiet(f"{len(done.outcomes):,} of {wording.count(len(done.index.names), 'tool')}. Probes: {probes}.{stale}")
            if section == CHARTS:
                _charts(done)
                return
            names = {MAP: _map, GAPS: _gaps, CONFUSIONS: _confusions}[section](space, row, done)
        with st.container(key="panel", width=400, gap="small"):
            tool_panel(space, row, done, names)


def _map(space: Workspace, row: ShelfRow, done: Audit) -> list[str]:
    with st.spinner("Drawing the map…"):
        figure = charts.problem_map(done, space.library.land(done.index.catalog))
    points = show_chart(figure, _HEIGHT + 40, f"audit-map-{row.id}", on_select="rerun", selection_mode="points")
    clicked = [point.get("customdata") for point in points.selection.points]
    return [name for name in clicked[:1] if name in done.index.catalog]


def _gaps(_space: Workspace, row: ShelfRow, done: Audit) -> list[str]:
    if not done.gaps:
        empty_state("Every tool that was audited is found by its own probes.")
        return []
    rows = [
        {"Name": gap[gap["kind"]], "Kind": gap["kind"], "Score": gap["score"], "Why": gap["why"]} for gap in done.gaps
    ]
    gap = done.gaps[sheet(rows, _HEIGHT + 40, f"gaps-{row.id}", Name=280, Kind=70, Score=60) or 0]
    return [gap["tool"]] if gap["kind"] == "tool" else []


def _confusions(space: Workspace, row: ShelfRow, done: Audit) -> list[str]:
    if not done.confusions:
        empty_state("No tool was mistaken for another, and none has a look-alike.")
        return []
    rows = [
        {
            "Tool": pair["tools"][0],
            "Other": pair["tools"][1],
            "Mistaken": f"{pair['rate']:.0%}",
            "Alike": f"{pair['likeness']:.0%}",
        }
        for pair in done.confusions
    ]
    picked = sheet(rows, _HEIGHT - 10, f"confusions-{row.id}", Mistaken=85, Alike=70)
    key = f"quiz/{row.id}/{id(done)}"

    def quiz(job: Job) -> str:
        score = model_help.multiple_choice(space.planner(done.index.catalog, [row.id], job), done, _QUIZZED, job.report)
        wrong = [
            f"{one['chosen'] or 'nothing'} for {one['tool']}"
            for one in score["questions"]
            if one["chosen"] != one["tool"]
        ]
        return f"Right {score['right']} times of {score['asked']}." + f" It chose {'; '.join(wrong)}." * bool(wrong)

    job = space.jobs.of(key)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        if st.button("Test the model on the worst pairs", disabled=bool(job and job.running)):
            job = space.jobs.start(key, "Asking the model to choose", quiz)
        with st.container():
            show_job(space.jobs, job)
            if job and job.result:
                quiet(str(job.result))
    return list(done.confusions[picked or 0]["tools"])


def _charts(done: Audit) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        show_chart(charts.robustness_bars(done), 280, "robustness")
        quiet(
            f"On {wording.count(done.robustness['probes'], 'probe')}. Shorter keeps the first half of the words, "
            "vaguer drops the rarest third, and reworded swaps common words and the order."
        )
        if done.tokens:
            title("Tool tokens")
            quiet(" ".join([*knowledge.in_words(done.tokens), done.index.training_note()]))
    with right:
        if done.categories:
            show_chart(charts.category_bars(done), min(_HEIGHT, 100 + 45 * len(done.categories)), "categories")


def _coverage(space: Workspace, row: ShelfRow, catalog: Catalog) -> None:
    with st.container(width=860):
        goal = st.text_input(
            "A goal", max_chars=LONGEST_GOAL, placeholder="Type a goal, to see which of its parts no tool serves"
        )
        if goal.strip():
            index = wait_for_index(space.library, catalog, [row.id])
            if parts := coverage(index, goal):
                coverage_list(index, parts)
            else:
                empty_state("That goal asks for nothing yet.")
