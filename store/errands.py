"""How the model's work for a program stands, in a form that every replica can read."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlmodel import col, update

from store.access import reach
from store.conflicts import Busy
from store.database import Database
from store.tables import ErrandRow, now

LEASE = timedelta(seconds=30)


@dataclass(frozen=True)
class ErrandState:
    """What the model is doing for a program, or last did."""

    status: Literal["running", "done", "failed"]
    activity: str
    error: str
    notes: list[str]


class Errands:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, board_id: str, activity: str) -> None:
        with self._database.session(write=True) as session:
            reach(self._database, session, board_id, "edit")
            if (row := session.get(ErrandRow, board_id)) and (row.alive_until or "") > now():
                raise Busy
            session.merge(ErrandRow(board=board_id, activity=activity, alive_until=now(LEASE), error="", notes="[]"))

    def renew(self, board_id: str) -> None:
        self._set(board_id, alive_until=now(LEASE))

    def end(self, board_id: str, error: str, notes: Sequence[str]) -> None:
        self._set(board_id, alive_until=None, error=error, notes=json.dumps(notes))

    def _set(self, board_id: str, **values: str | None) -> None:
        running = update(ErrandRow).filter_by(board=board_id).where(col(ErrandRow.alive_until).is_not(None))
        with self._database.session(write=True) as session:
            session.exec(running.values(**values))

    def of(self, board_id: str) -> ErrandState | None:
        with self._database.session() as session:
            reach(self._database, session, board_id)
            row = session.get(ErrandRow, board_id)
        if row is None:
            return None
        if row.alive_until is None:
            return ErrandState("failed" if row.error else "done", row.activity, row.error, json.loads(row.notes))
        if row.alive_until > now():
            return ErrandState("running", row.activity, "", [])
        return ErrandState("failed", row.activity, "The server that was working on it has stopped. Ask again.", [])
