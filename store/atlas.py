"""Stores the catalogs and lands that boards refer to. Neither ever changes, so recent ones stay in memory too."""

import contextlib
import json

from sqlmodel import Session, select

from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.layout.land import Land
from plancanvas.recent import Recent
from store.database import Database
from store.tables import CatalogRow, LandRow

_IN_MEMORY = 24


class Atlas:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._catalogs: Recent[str, Catalog] = Recent(_IN_MEMORY)
        self._lands: Recent[str, Land] = Recent(_IN_MEMORY)

    def keep_catalog(self, catalog: Catalog, within: Session | None = None) -> None:
        owner, version = self._database.owner, catalog.version
        with contextlib.nullcontext(within) if within else self._database.session(write=True) as session:
            if not session.exec(select(CatalogRow.version).filter_by(owner=owner, version=version)).first():
                session.add(CatalogRow(owner=owner, version=version, tools=json.dumps(catalog.packed())))
        self._catalogs.get(version, lambda: catalog)

    def catalog(self, version: str) -> Catalog:
        return self._catalogs.get(version, lambda: self._read_catalog(version))

    def _read_catalog(self, version: str) -> Catalog:
        with self._database.session() as session:
            stored = json.loads(session.get_one(CatalogRow, (self._database.owner, version)).tools)
        # Databases of revision 1 hold a plain list, under a version that was computed from that.
        catalog = Catalog(map(Tool.model_validate, stored)) if isinstance(stored, list) else Catalog.unpacked(stored)
        catalog.version = version
        return catalog

    def keep_land(self, land: Land, fit_of: str = "") -> None:
        with self._database.session(write=True) as session:
            row = session.get(LandRow, (self._database.owner, land.id))
            if row is None or fit_of:
                session.merge(
                    LandRow(owner=self._database.owner, id=land.id, fit_of=fit_of, content=land.model_dump_json())
                )
        self._lands.get(land.id, lambda: land)

    def land(self, name: str) -> Land:
        return self._lands.get(name, lambda: self._read_land(name))

    def _read_land(self, name: str) -> Land:
        with self._database.session() as session:
            return Land.model_validate_json(session.get_one(LandRow, (self._database.owner, name)).content)

    def fitted(self, fit_of: str) -> Land | None:
        with self._database.session() as session:
            query = select(LandRow.id).where(LandRow.owner == self._database.owner, LandRow.fit_of == fit_of)
            name = session.exec(query).first()
        return self.land(name) if name else None
