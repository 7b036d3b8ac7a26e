"""The cache of models' replies and of read-only calls' outputs."""

from datetime import timedelta

from sqlmodel import col, delete

from store.database import Database
from store.tables import MemoryRow, now

_KEPT_FOR = timedelta(days=7)


class StoredMemory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def recall(self, key: str) -> str | None:
        with self._database.session() as session:
            row = session.get(MemoryRow, (self._database.owner, key))
        return row.content if row and row.at >= now(-_KEPT_FOR) else None

    def keep(self, key: str, content: str) -> None:
        with self._database.session(write=True) as session:
            session.exec(
                delete(MemoryRow).filter_by(owner=self._database.owner).where(col(MemoryRow.at) < now(-_KEPT_FOR))
            )
            session.merge(MemoryRow(owner=self._database.owner, key=key, content=content))
