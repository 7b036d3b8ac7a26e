"""Runs of the planner over cases, saved a line at a time, so that an interrupted one can go on."""

import json
import secrets
from typing import Any

from sqlmodel import Session, col, delete, select

from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from store.atlas import Atlas
from store.database import Database
from store.tables import EvaluationLineRow, EvaluationRow

Line = dict[str, Any]


def _tidy(name: str) -> str:
    return wording.clip(name.encode(errors="replace").decode(), 80)


class Evaluations:
    def __init__(self, database: Database, atlas: Atlas) -> None:
        self._database, self._atlas = database, atlas

    def listing(self) -> list[EvaluationRow]:
        query = select(EvaluationRow).filter_by(owner=self._database.owner).order_by(col(EvaluationRow.at).desc())
        with self._database.session() as session:
            return list(session.exec(query))

    def begin(self, name: str, catalog: Catalog, model: str = "") -> str:
        """The id of a new run or, given a model, of its unfinished one of this name and catalog."""
        name = _tidy(name)
        for row in self.listing() if model else ():
            if (row.name, row.catalog, row.finished) == (name, catalog.version, False) and all(
                line.get("model") == model for line in self.lines(row.id)
            ):
                return row.id
        self._atlas.keep_catalog(catalog)
        row = EvaluationRow(id=secrets.token_hex(6), owner=self._database.owner, name=name, catalog=catalog.version)
        with self._database.session(write=True) as session:
            session.add(row)
        return row.id

    def unfinished_lines(self, name: str) -> list[Line]:
        rows = (row for row in self.listing() if row.name == _tidy(name) and not row.finished)
        return [line for row in rows for line in self.lines(row.id)]

    def put(self, run_id: str, number: int, line: Line) -> None:
        with self._database.session(write=True) as session:
            self._row(session, run_id)
            session.merge(EvaluationLineRow(evaluation=run_id, number=number, content=json.dumps(line)))

    def finish(self, run_id: str, count: int) -> None:
        with self._database.session(write=True) as session:
            self._row(session, run_id).finished = True
            beyond = col(EvaluationLineRow.number) >= count
            session.exec(delete(EvaluationLineRow).filter_by(evaluation=run_id).where(beyond))

    def lines(self, run_id: str) -> list[Line]:
        query = select(EvaluationLineRow.content).filter_by(evaluation=run_id).order_by(col(EvaluationLineRow.number))
        with self._database.session() as session:
            self._row(session, run_id)
            return list(map(json.loads, session.exec(query)))

    def delete(self, run_id: str) -> None:
        with self._database.session(write=True) as session:
            row = self._row(session, run_id)
            session.exec(delete(EvaluationLineRow).filter_by(evaluation=run_id))
            session.delete(row)

    def _row(self, session: Session, run_id: str) -> EvaluationRow:
        row = session.get(EvaluationRow, run_id)
        if row is None or row.owner != self._database.owner:
            raise PlancanvasError("There is no such evaluation.")
        return row
