"""Imports sheets of offers, after showing how their columns are read and which boards a newer one would change."""

from pathlib import PurePosixPath

import streamlit as st

from application.library import SAMPLE_OFFERS, names_of
from application.workspace import Workspace
from components.shelf.import_report import import_report
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, plain, quiet, title
from plancanvas.catalog.offer_columns import COLUMNS
from plancanvas.catalog.offer_sheets import SAMPLE, ReadOffers, read_offers
from plancanvas.checks.offers import offer_change
from plancanvas.domain.trips.offers import Inventory
from plancanvas.domain.values import wording
from store.shelf import edits_of
from store.tables import ShelfRow

_MOST_MATCHED = 60
_MEANINGS = {column: wording.sentence(wording.spaced(column)) for column in COLUMNS} | {"": "Only kept"}


def importer(space: Workspace, row: ShelfRow) -> None:
    turn = st.session_state.setdefault("offer-imports", 0)  # A new key empties the box.
    with st.container(horizontal=True, wrap=False, gap="medium"):
        with st.container(width=400, gap="small"):
            uploads = st.file_uploader("Sheets of offers", accept_multiple_files=True, key=f"offer-files-{turn}")
            files = {f"{at}/{upload.name}": upload.getvalue() for at, upload in enumerate(uploads)}
            if not files:
                template = "\ufeff".encode() + SAMPLE.read_bytes()
                st.download_button(
                    "Download the sample as a template", template, SAMPLE.name, icon=":material/download:"
                )
            earlier, stamp = edits_of(row), hash((row.id, *files.items()))
            read = _read(files, _confirmed(_read(files, {}).columns, earlier, stamp)) if files else None
        with st.container(gap="small"):
            if read is None:
                empty_state(
                    "Upload CSV, XLSX or JSON, with a row for each journey, stay, meal or activity. Only a name and a "
                    "kind are needed. With a city, a price, opening hours and coordinates, the days get better."
                )
                return
            if read.inventory:
                _offer(space, row, read, next(iter(files)), turn)
            import_report(read.report, 400, "Row")


def _read(files: dict[str, bytes], chosen: dict[str, str]) -> ReadOffers:
    stamp, key = hash((*files.items(), *chosen.items())), f"read-offers-{bool(chosen)}"
    if st.session_state.get(key, (None,))[0] != stamp:
        with st.spinner("Reading…"):
            st.session_state[key] = stamp, read_offers(files, chosen)
    read: ReadOffers = st.session_state[key][1]
    return read


def _confirmed(columns: dict[str, str], earlier: dict[str, str], stamp: int) -> dict[str, str]:
    """The headings that the user reads otherwise, now or `earlier`. Those with a column's own name need no asking."""
    asked, chosen = (
        [(heading, own) for heading, own in columns.items() if heading != own][:_MOST_MATCHED],
        dict[str, str](),
    )
    if asked:
        quiet("Check how your columns are read:")
    with st.container(horizontal=True, gap="xsmall"):
        for heading, column in asked:
            options, key = list(_MEANINGS), f"column-{stamp}-{heading}"
            own = st.selectbox(
                plain(wording.clip(heading, 26)),
                options,
                options.index(earlier.get(heading, column)),
                _MEANINGS.__getitem__,
                key=key,
                width=190,
            )
            chosen |= {heading: own} if own != column else {}
    return chosen


def _offer(space: Workspace, row: ShelfRow, read: ReadOffers, first_file: str, turn: int) -> None:
    library, new = space.library, read.inventory
    title(f"{wording.count(len(new), 'offer')} can be imported")
    others = {name: library.shelf.get(name) for name in names_of(library, offers=True) if name != SAMPLE_OFFERS}
    labels = {"": "As a new sheet"} | {name: f"As a newer version of {other.name}" for name, other in others.items()}
    old = space.atlas.catalog(row.version).inventory
    akin = row.id in others and 2 * sum(own.name == getattr(old.by_id.get(own.id), "name", None) for own in new) > len(
        old
    )
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        target = st.selectbox(
            "Import it", labels, list(labels).index(row.id if akin else ""), format_func=labels.__getitem__
        )
        name = (
            others[target].name
            if target
            else st.text_input("Under the name", PurePosixPath(first_file).name.partition(".")[0], max_chars=60)
        )
        if st.button("Update the sheet" if target else "Add the sheet", type="primary"):
            st.session_state.update(
                {"just-imported-offers": library.keep_offers(name, read, target), "offer-imports": turn + 1}
            )
            st.rerun()
    if target:
        _changes(space, others[target], new)


def _changes(space: Workspace, row: ShelfRow, new: Inventory) -> None:
    old = space.atlas.catalog(row.version).inventory.by_id
    counts = {
        "new": len(new.by_id.keys() - old.keys()),
        "gone": len(old.keys() - new.by_id.keys()),
        "changed": sum(own != old.get(own.id, own) for own in new),
    }
    affected = [
        {"Board": listed.name + " (approved)" * bool(board.head.approval), "Step": step.label, "What": change}
        for listed in space.boards.listing()
        if not listed.deleted_at and row.id in (board := space.boards.open(listed.id).board).sources
        for step in board.steps
        if (offer := step.offered) and offer.id in old and (change := offer_change(offer, new.by_id.get(offer.id)))
    ]
    said = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    quiet(f"Offers: {said}. A board keeps its version until you update it there." if said else "No offer has changed.")
    if affected:
        quiet(f"This affects {wording.count(len(affected), 'step')} of your plans.")
        sheet(affected, 180 if len(affected) > 4 else "auto", Board=220, Step=200)
    elif said:
        quiet("No plan is affected.")
