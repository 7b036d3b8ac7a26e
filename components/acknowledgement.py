"""The button with which a person accepts a `goal` finding."""

import hashlib

import streamlit as st

from components.desk import Desk
from plancanvas.checks.goal import Acknowledge, Doubt, is_acknowledged
from plancanvas.checks.validate import Finding


def is_unseen(desk: Desk, finding: Finding) -> bool:
    return finding.code == "goal" and not is_acknowledged(desk.board.head, Doubt(finding.step, finding.message))


def acknowledgement(desk: Desk, finding: Finding) -> None:
    if finding.code != "goal" or desk.board.head.approval:
        return
    doubt, unseen = Doubt(finding.step, finding.message), is_unseen(desk, finding)
    st.button(
        "That is fine" if unseen else "Acknowledged",
        key=f"acknowledge-{hashlib.sha256(repr(doubt).encode()).hexdigest()[:12]}",
        icon=":material/check_box_outline_blank:" if unseen else ":material/check_box:",
        type="secondary" if unseen else "tertiary",
        disabled=not desk.may("edit"),
        on_click=desk.send,
        args=(Acknowledge(doubt, unseen),),
    )
