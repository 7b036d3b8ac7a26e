"""Thumbs for a proposal or a run."""

import streamlit as st

from components.desk import Desk


def rating(desk: Desk, what: str, which: str) -> None:
    key = f"rating-{what}-{hash(which)}"

    def rate() -> None:
        if (thumb := st.session_state[key]) is not None:
            desk.rate(what, which, bool(thumb))

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.caption(f"Rate this {what}", width="content")
        st.feedback("thumbs", key=key, on_change=rate)
