"""Says on every page which model answers, and how far it is from ready."""

from collections.abc import Callable, Mapping
from html import escape

import streamlit as st

from plancanvas.models.provider import Provider


def shown_model(shared: Provider, own: Mapping[str, Provider]) -> tuple[Provider, str]:
    """The model whose state matters most, and the words for it. `own` has the user's planners, by their catalogs."""
    for catalogs, provider in own.items() if shared.status.url else ():
        if not (status := provider.status).url:
            error = status.error.replace(provider.model, "its file")  # The server's folders are not for every user.
            return provider, f"Your planner on {catalogs}: {error or f'{status.activity}…'}"
    status = shared.status
    words = status.error or (f"{shared.label} · {status.activity}…" if status.activity else shared.label)
    return shared, words + f" · your own planner on {', '.join(own)}" * bool(own)


def model_badge(
    shared: Provider, own: Mapping[str, Provider], is_warming_up: Callable[[], bool], *, narrow: bool
) -> None:
    provider, _ = shown_model(shared, own)
    waiting = not provider.status.url and not provider.status.error
    warms = provider is shared and shared.endpoint.embedded

    @st.fragment(run_every=1 if waiting else 10 if warms and is_warming_up() else None)
    def badge() -> None:
        status = provider.status
        if waiting and (status.url or status.error):
            st.rerun()
        state = "ready" if status.url else "failed" if status.error else ""
        _, words = shown_model(shared, own)
        if status.url and warms and is_warming_up():
            state, words = "", f"{words} · Warming up, so it answers slowly…"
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
