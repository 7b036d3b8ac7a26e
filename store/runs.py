"""Runs as they go: each step's latest result, written before and after its call."""

import contextlib
import hashlib
import secrets
import threading
from collections.abc import Iterator
from datetime import timedelta

from sqlmodel import col, select

from plancanvas.domain import pointers
from plancanvas.domain.plan import Plan
from plancanvas.domain.runs import Result
from plancanvas.errors import PlancanvasError
from plancanvas.execution.journal import Notepad
from store.activity import note_call, note_event
from store.database import Database
from store.signals import touch
from store.tables import RunRow, RunStepRow, now

LAST = "last"

_BEAT = timedelta(seconds=5)


def _fingerprint(plan: Plan) -> str:
    calls = [[step.id, step.tool, step.arguments] for step in plan.steps]
    return hashlib.sha256(pointers.canonical(calls).encode(errors="replace")).hexdigest()


class LoggedNotepad(Notepad):
    """For previews and repairs, whose calls are logged, but which are no runs."""

    def __init__(self, database: Database, board_id: str | None) -> None:
        super().__init__()
        self._database, self._board_id = database, board_id

    def note(self, kind: str, result: Result, cost: float = 0) -> None:
        if kind != "run":
            note_call(self._database, self._board_id, "", kind, result, cost)


class StoredJournal:
    def __init__(self, database: Database, row: RunRow) -> None:
        self.id, self.at = row.id, row.at
        self.alive = (row.alive_until or "") > now()
        """Whether some replica is carrying it out."""
        self._database, self._board_id = database, row.board

    @classmethod
    def new(cls, database: Database, plan: Plan, board_id: str | None = None) -> "StoredJournal":
        row = RunRow(id=secrets.token_hex(6), owner=database.owner, board=board_id, plan=_fingerprint(plan))
        with database.session(write=True) as session:
            session.add(row)
        return cls(database, row)

    @classmethod
    def resumed(cls, database: Database, run_id: str, plan: Plan) -> "StoredJournal":
        """`LAST` stands for the latest run of these very steps."""
        wanted = {"plan": _fingerprint(plan)} if run_id == LAST else {"id": run_id}
        if (journal := cls._latest(database, **wanted)) is None:
            raise PlancanvasError(
                "This plan has not been run yet." if run_id == LAST else f"There is no run {run_id[:40]}."
            )
        if (results := journal.results()) and not results.keys() & {step.id for step in plan.steps}:
            raise PlancanvasError(f"Run {run_id} was of another plan.")
        return journal

    @classmethod
    def of_board(cls, database: Database, board_id: str) -> "StoredJournal | None":
        return cls._latest(database, board=board_id)

    @classmethod
    def _latest(cls, database: Database, **wanted: str) -> "StoredJournal | None":
        query = select(RunRow).filter_by(owner=database.owner, **wanted).order_by(col(RunRow.at).desc())
        with database.session() as session:
            row = session.exec(query.limit(1)).first()
        return cls(database, row) if row else None

    @contextlib.contextmanager
    def kept_alive(self) -> Iterator[None]:
        """With SQLite there is one process, which knows what it is running."""
        done = threading.Event()

        def beat() -> None:
            while not done.wait(_BEAT.total_seconds()):
                self._live_until(now(3 * _BEAT))

        beating = threading.Thread(target=beat, daemon=True)
        self._live_until(now(3 * _BEAT))
        beating.start()
        try:
            yield
        finally:
            done.set()
            beating.join()
            self._live_until(None)

    def _live_until(self, moment: str | None) -> None:
        if self._database.is_server:
            with contextlib.suppress(PlancanvasError), self._database.session(write=True) as session:
                session.get_one(RunRow, self.id).alive_until = moment

    def results(self) -> dict[str, Result]:
        with self._database.session() as session:
            rows = session.exec(select(RunStepRow).filter_by(run=self.id))
            return {row.step: Result.model_validate_json(row.result) for row in rows}

    def record(self, result: Result, earlier: Result | None) -> bool:
        with self._database.session(write=True) as session:
            session.get(RunRow, self.id, with_for_update=True)
            row = session.get(RunStepRow, (self.id, result.id))
            if (row and Result.model_validate_json(row.result).stamp) != (earlier and earlier.stamp):
                return False
            session.merge(
                RunStepRow(owner=self._database.owner, run=self.id, step=result.id, result=result.model_dump_json())
            )
            if self._board_id:
                touch(session, self._board_id)
        return True

    def note(self, kind: str, result: Result, cost: float = 0) -> None:
        if kind == "run":
            note_event(
                self._database, self._board_id, "run", self.id, result.status, result.message, seconds=result.seconds
            )
        else:
            note_call(self._database, self._board_id, self.id, kind, result, cost)
