"""Chooses one catalog from the shelf."""

import streamlit as st

from application.library import TRAVEL, Library, names_of
from store.tables import ShelfRow


def shelf_choice(library: Library) -> ShelfRow:
    """The catalog that the Catalog and Audit pages are about."""
    labels = names_of(library)
    if st.session_state.get("shelf") not in labels:
        st.session_state["shelf"] = next((name for name in library.defaults if name in labels), TRAVEL)
    chosen = st.selectbox(
        "Catalog",
        labels,
        format_func=labels.__getitem__,
        key="shelf",
        persist_state="session",
        label_visibility="collapsed",
        width=320,
    )
    return library.shelf.get(chosen)
