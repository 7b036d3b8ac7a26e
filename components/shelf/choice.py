"""Chooses one catalog or sheet from the shelf, and renames, deletes and restores what is on it."""

import streamlit as st

from application.library import SAMPLE_OFFERS, TRAVEL, Library, names_of
from components.widgets.text import quiet
from store.shelf import OFFERS
from store.tables import ShelfRow


def shelf_choice(library: Library) -> ShelfRow:
    """The catalog that the Catalog and Audit pages are about."""
    return _choice(library, "Catalog", "shelf", names_of(library), [*library.defaults, TRAVEL])


def sheet_choice(library: Library) -> ShelfRow:
    labels = names_of(library, offers=True)
    return _choice(library, "Sheet", "offer-sheet", labels, sorted(labels, key=SAMPLE_OFFERS.__eq__))


def _choice(library: Library, label: str, key: str, labels: dict[str, str], defaults: list[str]) -> ShelfRow:
    if st.session_state.get(key) not in labels:
        st.session_state[key] = next(name for name in defaults if name in labels)
    chosen = st.selectbox(
        label,
        labels,
        format_func=labels.__getitem__,
        key=key,
        persist_state="session",
        label_visibility="collapsed",
        width=340,
    )
    return library.shelf.get(chosen)


def manage(library: Library, row: ShelfRow, noun: str) -> None:
    name = st.text_input(f"{noun.title()} name", row.name, key=f"catalog-name-{row.id}-{row.name}", width=320)
    if name.strip() and name.strip() != row.name:
        library.shelf.rename(row.id, name)
        st.rerun()
    if row.id not in (TRAVEL, SAMPLE_OFFERS):
        st.button(
            f"Delete this {noun}",
            help="Boards keep their own version, and you can restore it here.",
            on_click=library.shelf.set_deleted,
            args=(row.id, True),
        )
    for gone in library.shelf.listing(deleted=True).values():
        if gone.id.startswith(OFFERS) == row.id.startswith(OFFERS):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                quiet(f"Deleted: {gone.name}", one_line=True)
                st.button(
                    "Restore", key=f"restore-{gone.id}", on_click=library.shelf.set_deleted, args=(gone.id, False)
                )
