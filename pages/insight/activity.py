"""The Activity page: what the logs hold, how each tool fares, and the hosts that are allowed."""

from datetime import datetime

import streamlit as st

from application.workspace import Workspace
from components.account.signin import workspace
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, plain, quiet
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from store.activity import BURST_WINDOW, Activity
from store.tables import EventRow

_LOGS = {
    "Runs": ["run"],
    "Calls": ["call"],
    "Confirmations and approvals": ["confirmation", "approval"],
    "Programs": ["program"],
    "Ratings": ["rating"],
}
TOOLS, MODEL, HOSTS = "By tool", "Model", "Allowed hosts"

_MOST_ROWS = 1000
_RETENTIONS = {
    None: "Keep for ever",
    365: "Keep for a year",
    90: "Keep for 90 days",
    30: "Keep for 30 days",
    7: "Keep for 7 days",
}


def page() -> None:
    space = workspace()
    log = Activity(space.database)
    log.prune()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        section = st.segmented_control(
            "Section", [TOOLS, *_LOGS, MODEL, HOSTS], default=TOOLS, required=True, label_visibility="collapsed"
        )
        st.space("stretch")
        with st.popover(
            _RETENTIONS.get(days := log.retention(), "Retention"), icon=":material/auto_delete:", type="tertiary"
        ):
            chosen = st.radio(
                "Logs and runs", _RETENTIONS, list(_RETENTIONS).index(days), format_func=_RETENTIONS.__getitem__
            )
            st.button("Apply, and delete what is older", disabled=chosen == days, on_click=log.retain, args=(chosen,))
    if burst := log.burst():
        st.warning(
            f"An unusual burst: {burst:,} calls in the last {BURST_WINDOW.seconds // 60} minutes.",
            icon=":material/bolt:",
        )
    if section == HOSTS:
        _hosts(space)
        return
    rows = (
        _by_tool(log)
        if section == TOOLS
        else _exchanges(space, log)
        if section == MODEL
        else _events(space, log, _LOGS[section])
    )
    if rows:
        told = "Details" in rows[0]
        picked = sheet(rows, (460 if told else 560) if len(rows) > 12 else "auto", f"log {section}" * told)
        if picked is not None:
            quiet(str(rows[picked]["Details"]))
        if section == TOOLS:
            quiet(
                "Over runs, previews and repairs. Cost is in points, not money: a call is 0.2 if it is local, "
                "0.4 on the web and 0.6 if it is heavy, and nothing if it was cached."
            )
    else:
        empty_state("Nothing of this kind has happened yet.")


def _by_tool(log: Activity) -> list[dict[str, object]]:
    return [
        {
            "Tool": own["tool"],
            "Calls": own["calls"],
            "Success": f"{own['success']:.0%}",
            "Mean seconds": round(own["seconds"], 2),
            "Cost": round(own["cost"], 1),
        }
        for own in log.by_tool()
    ]


def _when(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M:%S}"


def _boards(space: Workspace) -> dict[str | None, str]:
    rows = [*space.boards.listing(), *(row for row, _ in space.sharing.shared_with_me())]
    return {row.id: wording.clip(row.name, 30) for row in rows}


def _events(space: Workspace, log: Activity, kinds: list[str]) -> list[dict[str, object]]:
    """A run is logged each time that it pauses, and listed once, as it stands."""
    boards, rows = _boards(space), dict[object, EventRow]()
    for row in log.events(kinds, _MOST_ROWS):
        rows.setdefault(row.subject if row.kind == "run" else row.id, row)
    by_programs = any(row.program for row in rows.values())
    return [
        {"When": _when(row.at), "Board": boards.get(row.board, "" if row.board else "(none)")}
        | ({"What": row.kind} if kinds[1:] else {})
        | ({} if row.kind == "run" else {"What" if row.kind == "program" else "Of": row.subject})
        | ({"Token or agent": row.program or ""} if by_programs else {})
        | ({} if row.kind == "program" else {"Outcome": row.outcome})
        | {"Details": row.detail + f" (run {row.subject})" * (row.kind == "run")}
        for row in rows.values()
    ]


def _exchanges(space: Workspace, log: Activity) -> list[dict[str, object]]:
    boards, rows = _boards(space), log.exchanges(_MOST_ROWS)
    by_programs = any(row.program for row in rows)
    return [
        {
            "When": _when(row.at),
            "Board": boards.get(row.board),
            "Purpose": wording.spaced(row.purpose),
            "Model": row.model,
            "Outcome": row.outcome,
            "Tokens": row.prompt_tokens + row.reply_tokens,
            "Seconds": round(row.seconds, 1),
            "Cost": row.cost or "unknown",
        }
        | ({"For the token": row.program or ""} if by_programs else {})
        for row in rows
    ]


def _hosts(space: Workspace) -> None:
    hosts = space.hosts.listing()
    if not hosts:
        empty_state("No host is allowed yet. A run or a preview asks before it reaches one.")
    for host in hosts:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", border=True, width=520):
            st.markdown(plain(host), width="stretch")
            if space.user.operator:
                st.button(
                    "Stop allowing", key=f"host-{host}", type="tertiary", on_click=space.hosts.forbid, args=(host,)
                )
    if not space.user.operator:
        st.caption("Only an operator can change this list.")
        return
    with st.form("host", border=False, clear_on_submit=True, width=520), st.container(horizontal=True, wrap=False):
        host = st.text_input("Host", placeholder="api.example.com", label_visibility="collapsed")
        added = st.form_submit_button("Allow")
    if added:
        try:
            space.hosts.allow([host])
        except PlancanvasError as error:
            st.error(plain(str(error)))
        else:
            st.rerun()
