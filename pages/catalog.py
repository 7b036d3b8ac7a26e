"""The Catalog page: the shelf, and one catalog's tools, import report and usage."""

import streamlit as st

from application.library import TRAVEL, Library
from components.catalog_import import importer
from components.catalog_tools import tools
from components.catalog_usage import usage
from components.import_report import import_report
from components.shelf_choice import shelf_choice
from components.signin import workspace
from components.text import empty_state, plain, quiet
from components.waiting import show_job
from plancanvas.errors import PlancanvasError
from store.shelf import report_of
from store.tables import ShelfRow

TOOLS, REPORT, USAGE, IMPORT = _SECTIONS = ("Tools", "Import report", "Usage", "Import")


def page() -> None:
    space = workspace()
    library = space.library
    if imported := st.session_state.pop("just-imported", None):
        st.session_state.update({"shelf": imported, "catalog-section": TOOLS, "new-board-catalogs": [imported]})
    st.session_state.setdefault("catalog-section", TOOLS)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        row = shelf_choice(library)
        section = st.segmented_control(
            "Section", _SECTIONS, required=True, key="catalog-section", label_visibility="collapsed"
        )
        catalog, _ = library.chosen([row.id])
        index, job = library.prepared(catalog, [row.id])
        with st.container():
            show_job(space.jobs, job, cancellable=False)
        with st.popover("Manage", icon=":material/more_horiz:", type="tertiary"):
            _manage(library, row)
    try:
        if section == TOOLS:
            tools(space, row, catalog, index)
        elif section == USAGE:
            usage(space, row, catalog)
        elif section == IMPORT:
            importer(space, row)
        elif (report := report_of(row)).entries:
            import_report(report, 520)
        else:
            empty_state("This catalog is built in. Choose “Import” to bring your own.")
    except PlancanvasError as error:
        st.error(plain(str(error)))


def _manage(library: Library, row: ShelfRow) -> None:
    name = st.text_input("Catalog name", row.name, key=f"catalog-name-{row.id}-{row.name}", width=320)
    if name.strip() and name.strip() != row.name:
        library.shelf.rename(row.id, name)
        st.rerun()
    if row.id != TRAVEL:
        st.button(
            "Delete this catalog",
            help="Boards keep their tools, and you can restore it here.",
            on_click=library.shelf.set_deleted,
            args=(row.id, True),
        )
    for gone in library.shelf.listing(deleted=True).values():
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            quiet(f"Deleted: {gone.name}", one_line=True)
            st.button("Restore", key=f"restore-{gone.id}", on_click=library.shelf.set_deleted, args=(gone.id, False))
