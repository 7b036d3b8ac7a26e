"""Asks the model for changes, and shows its proposal as a diff to accept whole or change by change."""

import streamlit as st

from components.desk import Desk
from components.rating import rating
from components.text import plain, quiet, title
from plancanvas.domain import wording
from plancanvas.domain.changes import Change, Proposal
from plancanvas.domain.commands import Accept, Decline, Dismiss
from plancanvas.domain.diff import describe

_SIGNS = {
    "add": ":green[:material/add_circle:]",
    "remove": ":red[:material/do_not_disturb_on:]",
    "set": ":blue[:material/edit:]",
    "details": ":blue[:material/schedule:]",
    "order": ":blue[:material/arrow_forward:]",
}


def refine_panel(desk: Desk) -> None:
    if desk.board.proposal is not None:
        _proposal(desk, desk.board.proposal)
        if desk.board.proposal.changes:
            return
    chosen = [name for name in desk.selected if name in desk.board.order]
    limited = bool(chosen) and st.toggle(
        f"Change only the selection ({wording.count(len(chosen), 'step')})", key="only-selected"
    )
    with st.form("instruction", border=False):
        st.text_area(
            "What should change?",
            key="instruction-text",
            placeholder="One more night at the hotel, and take the train instead of flying",
            height=90,
            persist_state="session",
        )
        st.form_submit_button(
            "Propose changes",
            type="primary",
            disabled=desk.busy,
            on_click=lambda: desk.refine(st.session_state["instruction-text"], limited),
        )
    edits = [edit for edit in desk.board.edits if edit.step in desk.board.order]
    with st.container(border=True, gap="xsmall"):
        quiet(
            "Your edits can call for others, as a later arrival does for the hotel."
            if edits
            else "Edit a step, and Plancanvas can propose what else should follow."
        )
        st.button(
            f"Send my edits ({len(edits)})", disabled=desk.busy or not edits, on_click=desk.refine, args=(None, limited)
        )


def _proposal(desk: Desk, proposal: Proposal) -> None:
    keys = {change.key for change in proposal.changes}
    title(wording.clip(proposal.request, 120))
    with st.container(horizontal=True, gap="xsmall"):
        if keys:
            st.button(f"Accept all ({len(keys)})", type="primary", on_click=desk.send, args=(Accept(keys),))
            st.button(
                "Reject all", help="These changes are not proposed again.", on_click=desk.send, args=(Decline(keys),)
            )
            st.button("Close", type="tertiary", on_click=desk.send, args=(Dismiss(),))
    with st.container(gap="xxsmall"):
        for change in proposal.changes:
            _change(desk, change)
    for note in proposal.notes:
        st.info(plain(note))
    rating(desk, "proposal", proposal.request)
    if not keys:
        st.button("Close", on_click=desk.send, args=(Dismiss(),))


def _change(desk: Desk, change: Change) -> None:
    with st.container(
        horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall", key=f"change-{change.key}"
    ):
        st.markdown(f"{_SIGNS[change.kind]} {plain(describe(desk.board, change))}", width="stretch")
        for name, icon, command in (
            ("Accept", "check", Accept({change.key})),
            ("Reject", "close", Decline({change.key})),
        ):
            st.button(
                f"{name} this change",
                key=f"icon-{name}-{change.key}",
                icon=f":material/{icon}:",
                type="tertiary",
                on_click=desk.send,
                args=(command,),
            )
