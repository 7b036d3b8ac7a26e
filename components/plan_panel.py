"""The plan as a list with its findings, and the way to approve and download it."""

import re
from functools import partial

import streamlit as st

from components.acknowledgement import acknowledgement, is_unseen
from components.desk import Desk
from components.text import empty_state, plain, quiet
from plancanvas.checks.approval import Approve
from plancanvas.checks.validate import is_valid
from plancanvas.domain import wording
from plancanvas.domain.commands import AcceptDrift
from plancanvas.domain.plan_file import plan_text
from plancanvas.errors import PlancanvasError
from plancanvas.exports.board_file import board_text
from plancanvas.exports.formats import FILES, exported

_MOST_FINDINGS = 30
_PAGE_LENGTH = 40
_EXPORTS = {
    "markdown": "An itinerary to print (Markdown)",
    "ics": "A calendar (iCalendar)",
    "csv": "A sheet (CSV)",
    "arazzo": "A workflow (Arazzo)",
    "chat": "A conversation, for fine-tuning",
}


def plan_panel(desk: Desk) -> None:
    board = desk.board
    if not board.order:
        empty_state(
            "The plan is empty. Add candidates from the map, drag one onto another to link them, or use “Draft a plan”."
        )
        if board.nodes and not desk.busy:
            _whole_board(desk)
        return
    _findings(desk)
    _approval(desk)
    with st.container(gap=None):
        pages = -(-len(board.order) // _PAGE_LENGTH)
        first = _PAGE_LENGTH * (st.pagination(pages, key="plan-page") - 1) if pages > 1 else 0
        for number, step in enumerate(board.steps[first : first + _PAGE_LENGTH], first + 1):
            label = f"**{number}**&ensp;{plain(board.label(step.id))}" + (" :material/lock:" if step.locked else "")
            label += f" :gray[· {plain(str(step.price))}]" if step.price else ""
            label += f" :gray[· :material/comment: {len(said)}]" if (said := desk.comments.get(step.id)) else ""
            st.button(label, key=f"list-step-{step.id}", type="tertiary", on_click=desk.select, args=([step.id],))


def _findings(desk: Desk) -> None:
    if not desk.findings:
        return
    with st.container(border=True, gap="xxsmall"):
        quiet(f"{wording.count(len(desk.findings), 'thing')} to look at")
        for number, finding in enumerate(
            sorted(desk.findings, key=lambda one: not is_unseen(desk, one))[:_MOST_FINDINGS]
        ):
            icon = "help" if finding.code == "open" else "error" if finding.level == "error" else "warning"
            place = f"**{plain(desk.board.label(finding.step))}**: " if finding.step else ""
            st.button(
                place + plain(finding.message),
                key=f"list-finding-{number}",
                icon=f":material/{icon}:",
                type="tertiary",
                wrap=True,
                on_click=desk.select,
                args=([finding.step] if finding.step else [],),
            )
            acknowledgement(desk, finding)
        if any(finding.code in ("policy", "budget", "time") and finding.level != "ask" for finding in desk.findings):
            st.button(
                "Adapt plan",
                icon=":material/auto_fix_high:",
                type="primary",
                disabled=desk.busy,
                help="Proposes the smallest change that clears these and keeps your locks.",
                on_click=desk.adapt,
            )
        if any(finding.code == "drift" for finding in desk.findings):
            st.button("Accept the changed tools", on_click=desk.send, args=(AcceptDrift(),))


def _approval(desk: Desk) -> None:
    plan = desk.board.plan
    approval = plan.approval if is_valid(desk.findings) else None
    if approval:
        st.success(
            plain(f"Approved by {approval.by} on {approval.at[:10]}. Any edit voids this."), icon=":material/verified:"
        )
    elif not desk.may("approve"):
        quiet("Not approved yet. The board is not shared with you to approve.")
    else:
        blocked = not is_valid([finding for finding in desk.findings if finding.code != "approval"])
        unseen = any(is_unseen(desk, finding) for finding in desk.findings)
        if unseen and not blocked:
            quiet("Before approving, change the plan or say of each doubt above that it is fine.")
        with st.form("approval", border=False), st.container(horizontal=True, wrap=False, gap="xsmall"):
            if desk.signature:
                quiet(f"As {desk.signature}")
            else:
                st.text_input(
                    "Your name",
                    key="approver",
                    placeholder="Your name",
                    label_visibility="collapsed",
                    persist_state="session",
                )
            st.form_submit_button(
                "Approve",
                type="primary",
                disabled=blocked or unseen,
                help="Clear the errors above first." if blocked else None,
                on_click=lambda: desk.send(Approve(desk.signature or st.session_state["approver"])),
            )
    stem = _stem(desk)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.download_button(
            "Download JSON" if approval else "Download draft JSON",
            lambda: plan_text(plan),
            file_name=f"{stem}.json",
            mime="application/json",
            icon=":material/download:",
            type="primary" if approval else "secondary",
            width="stretch",
            on_click="ignore",
        )
        with (menu := st.popover("Export", key="export", on_change="rerun")):
            if menu.open:
                _exports(desk, stem)


def _exports(desk: Desk, stem: str) -> None:
    with st.container(width=340, gap="xxsmall"):
        for to, label in _EXPORTS.items():
            try:
                text, refusal = exported(desk.board.plan, to, desk.board.catalog, valid=is_valid(desk.findings)), ""
            except PlancanvasError as error:
                text, refusal = "", str(error)
            ending, media_type = FILES[to]
            st.download_button(
                label,
                text,
                f"{stem}.{ending}",
                media_type,
                key=f"list-export-{to}",
                type="tertiary",
                disabled=bool(refusal),
                on_click="ignore",
            )
            if refusal:
                quiet(refusal)
        _whole_board(desk)


def _whole_board(desk: Desk) -> None:
    name = f"{_stem(desk)}.board.json"
    st.download_button(
        "The whole board",
        partial(board_text, desk.name, desk.board),
        name,
        "application/json",
        key="list-export-board",
        type="tertiary",
        icon=None if desk.board.order else ":material/download:",
        on_click="ignore",
    )


def _stem(desk: Desk) -> str:
    return re.sub(r"\W+", "-", desk.name.lower()).strip("-")[:50] or "plan"
