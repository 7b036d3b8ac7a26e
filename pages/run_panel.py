"""The board's Run panel: each step's state, what a run waits for, and what a repair tried."""

import streamlit as st

from components.rating import rating
from components.text import empty_state, plain, quiet
from pages.tab import Tab
from plancanvas.checks.validate import is_valid
from plancanvas.domain import pointers, wording
from plancanvas.domain.runs import Result
from plancanvas.errors import PlancanvasError
from plancanvas.execution.runner import Permissions
from plancanvas.planner.repair import Attempt

_SIGNS = {
    "ok": ":green[:material/check_circle:]",
    "failed": ":red[:material/error:]",
    "blocked": ":orange[:material/block:]",
    "skipped": ":gray[:material/skip_next:]",
    "running": ":blue[:material/pending:]",
    "back": ":gray[:material/undo:]",
    "": ":gray[:material/radio_button_unchecked:]",
}
_MOST_LISTED = 100


def run_panel(tab: Tab) -> None:
    if not tab.board.order:
        empty_state("The plan is empty, so there is nothing to run.")
        return
    results = [tab.results[name] for name in tab.board.order if name in tab.results]
    unfinished = any(result.status != "ok" for result in results) or 0 < len(results) < len(tab.board.order)
    idle = tab.may("edit") and not tab.busy
    stuck = not idle or not is_valid(tab.findings)
    why = "Clear the plan's errors first." if stuck and idle else None
    with st.container(horizontal=True, gap="xsmall"):
        if unfinished:
            st.button(
                "Resume",
                type="primary",
                disabled=stuck,
                help=why or "What is done is not done again.",
                on_click=tab.run,
                args=(Permissions(),),
            )
        st.button(
            "New run" if results else "Run the plan",
            icon=None if results else ":material/play_arrow:",
            type="secondary" if results else "primary",
            disabled=stuck,
            help=why or ("Every step is carried out again, those that book something too." if results else None),
            on_click=lambda: tab.run(Permissions(), anew=True),
        )
        st.button(
            "Repair",
            disabled=not idle,
            help="Tries the read-only steps, and proposes other arguments or tools for those that fail.",
            on_click=tab.repair,
        )
        with (rehearsal := st.popover("Dry run", type="tertiary", disabled=stuck, key="dry-run", on_change="rerun")):
            if rehearsal.open and not stuck:
                _dry_run(tab)
    if not results:
        quiet("No host is reached until you allow it, and a step that changes something waits for your confirmation.")
    if idle:
        _questions(tab, results)
    with st.container(gap=None):
        for name in tab.board.order[:_MOST_LISTED]:
            result = tab.results.get(name)
            label = f"{_SIGNS[result.status if result else '']} {plain(tab.board.label(name))}"
            st.button(label, key=f"list-run-{name}", type="tertiary", on_click=tab.select, args=([name],))
            if result and result.message and not result.waits_for and result.status != "skipped":
                quiet(result.message)
    if results and not tab.busy and (journal := tab.running.journal()):
        rating(tab, "run", journal.id)


def _dry_run(tab: Tab) -> None:
    with st.container(width=360, gap="xxsmall"):
        try:
            for result in tab.running.dry_run(tab.board)[:_MOST_LISTED]:
                st.markdown(
                    f"**{plain(tab.board.label(result.id))}**  \n{plain(result.message or 'Nothing holds it up.')}"
                )
        except PlancanvasError as error:
            st.error(plain(str(error)))


def _questions(tab: Tab, results: list[Result]) -> None:
    if hosts := sorted({host for result in results if result.waits_for == "host" for host in result.host.split()}):
        with st.container(border=True, gap="xsmall"):
            quiet(f"The plan needs to reach {', '.join(hosts)}.")

            def allow() -> None:
                tab.space.hosts.allow(hosts)
                tab.run(Permissions())

            if tab.space.user.operator:
                st.button("Allow and go on", type="primary", on_click=allow)
            else:
                quiet("Only an operator can allow a host. Ask one, then resume.")
    for result in (result for result in results if result.waits_for in ("confirmation", "outcome")):
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{plain(tab.board.label(result.id))}**")
            quiet(result.message)
            with st.container(gap=None):
                for pointer, value in pointers.leaves(result.arguments or {}):
                    st.text(f"{wording.path_label(pointer)}: {value}" if pointer else "It takes no arguments.")
            with st.container(horizontal=True, gap="xsmall"):
                answers = (
                    {"Confirm and send": Permissions(confirmed=[result.call])}
                    if result.waits_for == "confirmation"
                    else {
                        "It was done": Permissions(done=[result.id]),
                        "It was not: send it": Permissions(confirmed=[result.call], repeat=[result.id]),
                    }
                )
                for label, answer in answers.items():
                    st.button(label, key=f"{label}-{result.id}-{result.stamp}", on_click=tab.run, args=(answer,))


def repair_tree(tree: list[Attempt]) -> None:
    with st.expander(f"What was tried ({len(tree)})", expanded=True), st.container(gap="xxsmall"):
        for attempt in tree[:_MOST_LISTED]:
            said = plain(" ".join(filter(None, [f"{attempt.move}.", attempt.message])))
            indent = "&emsp;" * min(attempt.depth, 5) + "└ " * bool(attempt.depth)
            st.markdown(f"{indent}{_SIGNS[attempt.outcome]} {plain(attempt.label)} :gray[{said}]")
