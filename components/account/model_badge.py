"""Says on every page which model answers, and how far it is from ready."""

from html import escape

import streamlit as st

from plancanvas.models.provider import Provider


def model_badge(provider: Provider, trained_for: str, *, narrow: bool) -> None:
    """`trained_for` names the catalogs on which a planner of the user's own answers in its place."""
    waiting = not provider.status.url and not provider.status.error

    @st.fragment(run_every=1 if waiting else None)
    def badge() -> None:
        status = provider.status
        if waiting and (status.url or status.error):
            st.rerun()
        state = "ready" if status.url else "failed" if status.error else ""
        words = status.error or (f"{provider.label} · {status.activity}…" if status.activity else provider.label)
        words += f" · your own planner on {trained_for}" if trained_for else ""
        bar = "" if status.done is None else f'<progress value="{status.done:.3f}"></progress>{status.done:.0%}'
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", width="content"):
            st.html(
                f'<div class="pc-model {state}{" narrow" * narrow}" title="{escape(words)}">'
                f'<span class="pc-line">{escape(words)}</span>{bar}</div>',
                width="content",
            )
            if status.error and st.button("Try again", type="tertiary"):
                provider.start()
                st.rerun()

    with st.container(width="content"):
        badge()
