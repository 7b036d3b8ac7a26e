"""Stores the catalogs and lands that boards refer to. Neither ever changes, so both are kept in memory too."""

import json

from sqlmodel import select

from plancanvas.domain.tool import Catalog, Tool
from plancanvas.layout.land import Land
from store.database import Database
from store.tables import CatalogRow, LandRow


class Atlas:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._catalogs: dict[str, Catalog] = {}
        self._lands: dict[str, Land] = {}

    def keep_catalog(self, catalog: Catalog) -> None:
        if catalog.version not in self._catalogs:
            tools = json.dumps([tool.to_json() for tool in catalog.values()])
            with self._database.session(write=True) as session:
                session.merge(CatalogRow(owner=self._database.owner, version=catalog.version, tools=tools))
            self._catalogs[catalog.version] = catalog

    def catalog(self, version: str) -> Catalog:
        if version not in self._catalogs:
            with self._database.session() as session:
                row = session.get_one(CatalogRow, (self._database.owner, version))
            self._catalogs[version] = Catalog(map(Tool.model_validate, json.loads(row.tools)))
        return self._catalogs[version]

    def keep_land(self, land: Land, fit_of: str = "") -> None:
        with self._database.session(write=True) as session:
            row = session.get(LandRow, (self._database.owner, land.id))
            if row is None or fit_of:
                session.merge(
                    LandRow(owner=self._database.owner, id=land.id, fit_of=fit_of, content=land.model_dump_json())
                )
        self._lands[land.id] = land

    def land(self, name: str) -> Land:
        if name not in self._lands:
            with self._database.session() as session:
                self._lands[name] = Land.model_validate_json(
                    session.get_one(LandRow, (self._database.owner, name)).content
                )
        return self._lands[name]

    def fitted(self, fit_of: str) -> Land | None:
        with self._database.session() as session:
            query = select(LandRow.id).where(LandRow.owner == self._database.owner, LandRow.fit_of == fit_of)
            name = session.exec(query).first()
        return self.land(name) if name else None
