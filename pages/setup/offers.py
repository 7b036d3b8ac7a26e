"""The Offers page: a team's sheets of journeys, stays, meals and activities."""

from typing import Any

import streamlit as st

from application.library import SAMPLE_OFFERS
from components.account.signin import workspace
from components.shelf.choice import manage, sheet_choice
from components.shelf.import_report import import_report
from components.shelf.offer_import import importer
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, plain, quiet, table
from plancanvas.catalog.offer_columns import COLUMNS
from plancanvas.catalog.offer_tables import gaps_in
from plancanvas.domain.trips.offers import KINDS, Inventory
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from store.shelf import report_of

OFFERS, REPORT, IMPORT = _SECTIONS = ("Offers", "Import report", "Import")

_MOST_SHOWN = 2000
_MOST_TO_CHECK = 50
_WIDEST = 260
_FIRST = ("name", "kind", "city", "price", "currency", "rating", "opening_hours")


def page() -> None:
    space, state = workspace(), st.session_state
    if imported := state.pop("just-imported-offers", None):
        state.update({"offer-sheet": imported, "offers-section": OFFERS, "new-board-offers": [imported]})
    state.setdefault("offers-section", OFFERS)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        row = sheet_choice(space.library)
        section = st.segmented_control(
            "Section", _SECTIONS, required=True, key="offers-section", label_visibility="collapsed"
        )
        st.space("stretch")
        with st.popover("Manage", icon=":material/more_horiz:", type="tertiary"):
            manage(space.library, row, "sheet")
    try:
        if section == IMPORT:
            importer(space, row)
        elif section == REPORT:
            import_report(report_of(row), 520, "Row")
        else:
            _offers(space.atlas.catalog(row.version).inventory, row.id == SAMPLE_OFFERS)
    except PlancanvasError as error:
        st.error(plain(str(error)))


def _offers(inventory: Inventory, is_the_sample: bool) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        query = st.text_input(
            "Search offers", type="search", live=True, placeholder="Search any column", label_visibility="collapsed"
        )
        kind = st.selectbox("Kind", KINDS, index=None, placeholder="Any kind", label_visibility="collapsed", width=160)
    words = wording.fold(query or "").split()
    offers = [offer for offer in inventory if kind in (None, offer.kind)]
    if words:
        texts = (wording.fold(" ".join(map(str, offer.to_json().values()))) for offer in offers)
        offers = [offer for offer, text in zip(offers, texts, strict=True) if all(own in text for own in words)]
    use = "To plan with it, choose it above the goal on the Boards page."
    sample = "The businesses, prices and hours in this sheet are invented. " if is_the_sample else ""
    part = f", of which the first {_MOST_SHOWN:,} are shown" * (len(offers) > _MOST_SHOWN)
    quiet(f"{wording.count(len(offers), 'offer')}{part}. {sample}{use}")
    if gaps := [{"Offer": offer.title, "To check": said} for offer in offers if (said := " ".join(gaps_in(offer)))]:
        with st.expander(f"Check {wording.count(len(gaps), 'offer')} before you plan", icon=":material/warning:"):
            table(gaps[:_MOST_TO_CHECK])
            if gaps[_MOST_TO_CHECK:]:
                quiet("The import report lists the rest.")
    if rows := [offer.to_json() for offer in offers[:_MOST_SHOWN]]:
        present = dict.fromkeys(key for row in rows for key in row if key != "id")
        order = dict.fromkeys([*(key for key in _FIRST if key in present), *present, "id"])
        widths = {key: _width_for(key, rows) for key in order if key in COLUMNS}
        sheet([order | row for row in rows], 450 if gaps else 500, "", **widths | {"price": "%,.2f"})
    else:
        empty_state("No offer matches. Try other words.")


def _width_for(key: str, rows: list[dict[str, Any]]) -> int:
    """The table itself goes by its first rows, where a column of another kind of offer is empty."""
    return min(_WIDEST, 20 + 7 * max(len(str(own)) for own in (key, *(row.get(key, "") for row in rows))))
