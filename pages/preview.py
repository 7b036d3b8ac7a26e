"""Decides whether a step's output can be shown live, and otherwise shows an example and says why."""

import streamlit as st

from components import output
from pages.tab import Tab
from pages.waiting import show_job
from plancanvas.domain.runs import Result
from plancanvas.execution.caller import is_bound


def preview(tab: Tab, name: str) -> None:
    tool = tab.board.tool(tab.board.node(name).step.tool)
    real = tab.host.library.callable_tools(tab.board).get(tool.name)
    if real is None or not is_bound(real):
        output.example(tab, name, tool, "No service stands behind this tool, so it cannot be called.")
    elif real.effect == "write":
        if (done := tab.results.get(name)) and done.status == "ok" and done.tool == tool.name:
            output.live(tab, name, real, done.output, "From the latest run.")
        else:
            output.example(tab, name, tool, "It changes something, so only a run calls it.")
    elif not tab.may("edit"):
        output.example(tab, name, tool, "The board is shared with you to view, so nothing is called for you.")
    elif (job := tab.running.preview(tab.board, name)).running or not isinstance(result := job.result, Result):
        show_job(tab.host.jobs, job, cancellable=False)
    else:
        if result.status == "ok":
            output.live(tab, name, real, result.output, f"The service answered at {job.started.astimezone():%H:%M}.")
        else:
            about = f"“{tab.board.label(result.id)}”, which feeds it: " if result.id != name else ""
            output.example(tab, name, tool, about + result.message)
        if result.waits_for == "host" and not tab.space.user.operator:
            st.caption("Only an operator can allow a host.")
        elif result.waits_for == "host":
            st.button(
                "Allow, and show it live", type="primary", on_click=tab.space.hosts.allow, args=(result.host.split(),)
            )
        else:
            st.button(
                "Ask again",
                type="tertiary",
                on_click=lambda: tab.do(lambda: tab.running.preview(tab.board, name, again=True)),
            )
