"""Imports uploaded or pasted catalogs, after showing what would be read and what a newer version would change."""

from collections import Counter
from pathlib import PurePosixPath

import streamlit as st

from application.library import TRAVEL
from application.workspace import Workspace
from components.shelf.import_report import import_report
from components.widgets.sheet import sheet
from components.widgets.text import empty_state, plain, quiet, title
from plancanvas.catalog.importing import FORMATS, Imported, import_files
from plancanvas.catalog.versions import differences, effects
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.execution.connections import Connections
from plancanvas.execution.failures import Blocked
from plancanvas.execution.probing import mcp_tools
from store.shelf import OFFERS
from store.tables import ShelfRow


def importer(space: Workspace, row: ShelfRow) -> None:
    turn = st.session_state.setdefault("imports", 0)  # New keys empty the boxes.
    with st.container(horizontal=True, wrap=False, gap="medium"):
        with st.container(width=400):
            files = _given(turn) | _from_a_server(space, turn)
        with st.container(gap="small"):
            if not files:
                empty_state(f"Upload or paste {FORMATS}. Give files that refer to each other together.")
                return
            imported = _imported(files)
            if imported.catalog:
                _offer(space, row, imported, next(iter(files)), turn)
            import_report(imported.report, 260)


def _given(turn: int) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for upload in st.file_uploader("Catalog files", accept_multiple_files=True, key=f"catalog-files-{turn}"):
        files[f"{len(files)}/{upload.name}" if upload.name in files else upload.name] = upload.getvalue()
    pasted = st.text_area("Or paste one", key=f"catalog-text-{turn}", height=240, placeholder="JSON, YAML or CSV")
    return files | ({"The pasted text": pasted.encode(errors="replace")} if pasted.strip() else {})


def _from_a_server(space: Workspace, turn: int) -> dict[str, bytes]:
    connections, key = Connections.load(space.engine.settings), f"catalog-server-{turn}"
    name = (
        st.selectbox("Or an MCP server of the operator's", connections.mcp, index=None, key=key)
        if connections.mcp
        else None
    )
    if name and st.session_state.get("server-tools", ("",))[0] != (name, turn):
        try:
            with st.spinner("Asking the server…"):
                st.session_state["server-tools"] = (
                    (name, turn),
                    mcp_tools(name, connections, space.hosts.listing()),
                )
        except Blocked as refusal:
            st.warning(plain(str(refusal)))
            if refusal.host and space.user.operator:
                st.button("Allow it", on_click=space.hosts.allow, args=([refusal.host],))
            return {}
    return st.session_state["server-tools"][1] if name else {}


def _imported(files: dict[str, bytes]) -> Imported:
    stamp = hash(tuple(files.items()))
    if st.session_state.get("imported", (None,))[0] != stamp:
        with st.spinner("Reading…"):
            st.session_state["imported"] = stamp, import_files(files)
    imported: Imported = st.session_state["imported"][1]
    return imported


def _offer(space: Workspace, row: ShelfRow, imported: Imported, first_file: str, turn: int) -> None:
    new, shelf = imported.catalog, space.library.shelf
    title(f"{wording.count(len(new), 'tool')} can be imported")
    others = {name: other for name, other in shelf.listing().items() if name != TRAVEL and not name.startswith(OFFERS)}
    labels = {"": "As a new catalog"} | {name: f"As a newer version of {other.name}" for name, other in others.items()}
    likely = sorted(others.values(), key=lambda other: other.id != row.id)
    akin = next(
        (own.id for own in likely if 2 * len(new.keys() & space.atlas.catalog(own.imported).keys()) > own.tool_count),
        "",
    )
    apps = {tool.app for tool in new.values()}
    usual = (apps.pop() if len(apps) == 1 else None) or PurePosixPath(first_file).name.partition(".")[0]
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        target = st.selectbox("Import it", labels, list(labels).index(akin), format_func=labels.__getitem__)
        name = others[target].name if target else st.text_input("Under the name", usual, max_chars=60)
        if st.button("Update the catalog" if target else "Add the catalog", type="primary"):
            st.session_state.update({"just-imported": shelf.put(name, imported, target), "imports": turn + 1})
            del st.session_state["imported"]
            st.rerun()
    if target:
        _changes(space, others[target], new)


def _changes(space: Workspace, row: ShelfRow, new: Catalog) -> None:
    changes = differences(space.atlas.catalog(row.imported), new)
    if not changes:
        quiet("No tool has changed.")
        return
    affected = []
    for listed in space.boards.listing():
        if not listed.deleted_at and row.id in (board := space.boards.open(listed.id).board).sources:
            affected += [
                {
                    "Plan": listed.name + " (approved)" * bool(board.head.approval),
                    "Step": board.label(effect.step),
                    "Verdict": "breaks" if effect.breaks else "changes",
                    "Why": effect.why,
                }
                for effect in effects(board.plan, changes, new)
            ]
    counts = ", ".join(f"{count:,} {kind}" for kind, count in Counter(change.kind for change in changes).items())
    quiet(f"{counts}. A board keeps its version of the tools until you update it there.")
    rows = [{"Tool": change.tool, "Change": change.kind, "What": change.details} for change in changes]
    sheet(rows, 180 if len(rows) > 4 else "auto", Change=70)
    quiet(f"This affects {wording.count(len(affected), 'step')} of your plans." if affected else "No plan is affected.")
    if affected:
        sheet(affected, 180 if len(affected) > 4 else "auto", Plan=200, Step=200, Verdict=70)
