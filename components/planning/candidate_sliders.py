"""The sliders for how many candidates, and how adventurous."""

import streamlit as st

from plancanvas.planner.suggest import Appetite


def appetite_sliders() -> None:
    default = Appetite()
    st.slider("How many", 4, 60, default.count, key="count", persist_state="session")
    st.slider(
        "How adventurous",
        0,
        100,
        round(100 * default.adventure),
        step=10,
        format="%d%%",
        key="adventure",
        persist_state="session",
        help="Low keeps to what you asked for. High adds neighbouring tools, and departs from your wording.",
    )


def chosen_appetite() -> Appetite:
    default = Appetite()
    return Appetite(
        st.session_state.get("count", default.count), st.session_state.get("adventure", 100 * default.adventure) / 100
    )
