"""The catalogs and sheets that a user keeps by name, with their import reports and the user's descriptions."""

import json
import secrets
from dataclasses import asdict

from sqlmodel import Session, col, select

from plancanvas.catalog.importing import Imported
from plancanvas.catalog.report import Report, ReportEntry
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError, Refused
from store.atlas import Atlas
from store.database import Database
from store.tables import AuditRow, ShelfRow, now

OFFERS = "offers-"
"""How the id of a sheet of offers begins. On the shelf it is a catalog without tools."""


def report_of(row: ShelfRow) -> Report:
    return Report([ReportEntry(**entry) for entry in json.loads(row.report)])


def edits_of(row: ShelfRow) -> dict[str, str]:
    edits: dict[str, str] = json.loads(row.edits)
    return edits


class Shelf:
    def __init__(self, database: Database, atlas: Atlas) -> None:
        self._database = database
        self._atlas = atlas

    def listing(self, *, deleted: bool = False) -> dict[str, ShelfRow]:
        with self._database.session() as session:
            rows = session.exec(
                select(ShelfRow).where(ShelfRow.owner == self._database.owner).order_by(col(ShelfRow.name))
            )
            return {row.id: row for row in rows if bool(row.deleted_at) == deleted}

    def get(self, shelf_id: str) -> ShelfRow:
        with self._database.session() as session:
            return self._row(session, shelf_id)

    def put(self, name: str, imported: Imported, shelf_id: str = "", edits: dict[str, str] | None = None) -> str:
        """A new catalog or, given an id, a newer version of that one, which keeps its name and edited descriptions."""
        self._atlas.keep_catalog(imported.catalog)
        with self._database.session(write=True) as session:
            row = session.get(ShelfRow, (self._database.owner, shelf_id))
            if row is None:
                name = self._free_name(session, name)
                shelf_id = shelf_id or OFFERS * (not imported.catalog) + secrets.token_hex(6)
                row = ShelfRow(
                    owner=self._database.owner, id=shelf_id, name=name, imported="", version="", tool_count=0
                )
            row.deleted_at, row.edits = None, row.edits if edits is None else json.dumps(edits)
            if row.imported != imported.catalog.version:
                row.imported, row.tool_count = (
                    imported.catalog.version,
                    len(imported.catalog) or len(imported.catalog.inventory),
                )
                row.report = json.dumps([asdict(entry) for entry in imported.report.entries])
                self._publish(session, row)
        return shelf_id

    def describe(self, shelf_id: str, tool: str, description: str | None) -> None:
        """Sets a tool's description. None goes back to the one that was imported."""
        with self._database.session(write=True) as session:
            row = self._row(session, shelf_id)
            original = self._atlas.catalog(row.imported).get(tool)
            if original is None:
                raise Refused(f"“{row.name}” no longer has a tool called {tool}.")
            edits = {name: text for name, text in edits_of(row).items() if name != tool}
            if description is not None and description.strip() != original.description:
                edits[tool] = description.strip()
            row.edits = json.dumps(edits)
            self._publish(session, row)

    def rename(self, shelf_id: str, name: str) -> None:
        with self._database.session(write=True) as session:
            row = self._row(session, shelf_id)
            row.name = self._free_name(session, name, row.id)

    def set_deleted(self, shelf_id: str, deleted: bool) -> None:
        """Boards keep their own version either way."""
        with self._database.session(write=True) as session:
            self._row(session, shelf_id).deleted_at = now() if deleted else None

    def keep_audit(self, shelf_id: str, catalog: Catalog, content: str) -> None:
        with self._database.session(write=True) as session:
            self._atlas.keep_catalog(catalog, session)
            session.merge(
                AuditRow(owner=self._database.owner, shelf=shelf_id, catalog=catalog.version, content=content)
            )

    def last_audit(self, shelf_id: str) -> AuditRow | None:
        with self._database.session() as session:
            return session.get(AuditRow, (self._database.owner, shelf_id))

    def _publish(self, session: Session, row: ShelfRow) -> None:
        edited = self._atlas.catalog(row.imported).redescribed(edits_of(row))
        self._atlas.keep_catalog(edited, session)
        row.version, row.updated_at = edited.version, now()
        session.add(row)

    def _free_name(self, session: Session, name: str, own_id: str = "") -> str:
        if not (name := wording.clip(name, 60)):
            raise Refused("A catalog needs a name.")
        others = select(ShelfRow.name).where(ShelfRow.owner == self._database.owner, ShelfRow.id != own_id)
        taken = set(session.exec(others))
        return next(free for free in (name, *(f"{name} ({n})" for n in range(2, len(taken) + 3))) if free not in taken)

    def _row(self, session: Session, shelf_id: str) -> ShelfRow:
        row = session.get(ShelfRow, (self._database.owner, shelf_id))
        if row is None:
            raise PlancanvasError("There is no such catalog.")
        return row
