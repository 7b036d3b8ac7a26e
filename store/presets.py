"""Profiles, environments and policies that are saved under names, for any board to use."""

from typing import Literal

from sqlmodel import col, delete, select

from plancanvas.domain.values import wording
from plancanvas.errors import Refused
from store.database import Database
from store.tables import PresetRow

Kind = Literal["profile", "environment", "policy"]
_Kept = Kind | Literal["host"]


class Presets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listing(self, kind: _Kept) -> dict[str, str]:
        """The content of each, by name: a policy's text, or else JSON."""
        query = select(PresetRow).filter_by(owner=self._database.owner, kind=kind).order_by(col(PresetRow.name))
        with self._database.session() as session:
            return {row.name: row.content for row in session.exec(query)}

    def put(self, kind: _Kept, name: str, content: str) -> None:
        if not (name := wording.clip(name, 300 if kind == "host" else 60)):
            raise Refused("Give it a name to save it under.")
        with self._database.session(write=True) as session:
            session.merge(PresetRow(owner=self._database.owner, kind=kind, name=name, content=content))

    def delete(self, kind: _Kept, name: str) -> None:
        with self._database.session(write=True) as session:
            session.exec(delete(PresetRow).filter_by(owner=self._database.owner, kind=kind, name=name))
