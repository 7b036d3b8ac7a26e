"""The Catalog page: the shelf, and one catalog's tools, import report and usage."""

import streamlit as st

from components.account.signin import workspace
from components.shelf.catalog_import import importer
from components.shelf.choice import manage, shelf_choice
from components.shelf.import_report import import_report
from components.shelf.tools import tools
from components.shelf.usage import usage
from components.widgets.text import empty_state, plain, quiet
from components.widgets.waiting import show_job
from plancanvas.errors import PlancanvasError
from store.shelf import report_of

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
            show_job(space.jobs, job, stop="")
            if index and index.card:
                quiet("A model that you trained searches this catalog.")
        with st.popover("Manage", icon=":material/more_horiz:", type="tertiary"):
            manage(library, row, "catalog")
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
