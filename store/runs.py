"""Runs as they go: each step's latest result, written before and after its call."""

import contextlib
import hashlib
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from sqlmodel import col, delete, func, insert, select

from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.runs import HEAD, Result
from plancanvas.domain.values import pointers, wording
from plancanvas.errors import PlancanvasError
from plancanvas.execution.journal import Notepad
from store.activity import call_event, note_call, note_event
from store.database import Database
from store.run_locks import locked
from store.signals import touch
from store.tables import EventRow, RunRow, RunStepRow, now

LAST = "last"

_BEAT = timedelta(seconds=5)


def _fingerprint(plan: Plan) -> str:
    calls = [[step.id, step.tool, step.arguments] for step in plan.steps]
    calls += [[step.id, step.flow()] for step in as_meant(plan).steps if step.flow()]
    return hashlib.sha256(pointers.canonical(calls).encode(errors="replace")).hexdigest()


def _text(result: Result) -> str:
    return result.model_dump_json(exclude_defaults=True)


class LoggedNotepad(Notepad):
    """For previews, repairs and evaluations, whose calls are logged, but which are no runs."""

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
        steps = {own.of or own.id for own in journal.results().values()} - {HEAD}
        if steps and steps.isdisjoint(step.id for step in plan.steps):
            raise PlancanvasError(f"Run {run_id} was of another plan.")
        return journal

    @classmethod
    def of_board(cls, database: Database, board_id: str) -> "StoredJournal | None":
        return cls._latest(database, board=board_id)

    @classmethod
    def last_of(cls, database: Database, plan: Plan) -> "StoredJournal | None":
        return cls._latest(database, plan=_fingerprint(plan))

    @classmethod
    def _latest(cls, database: Database, **wanted: str) -> "StoredJournal | None":
        return next(iter(cls.listing(database, 1, **wanted)), None)

    @classmethod
    def listing(cls, database: Database, most: int, **wanted: str) -> list["StoredJournal"]:
        """The newest first."""
        query = select(RunRow).filter_by(owner=database.owner, **wanted).order_by(col(RunRow.at).desc())
        with database.session() as session:
            return [cls(database, row) for row in session.exec(query.limit(most))]

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """One process at a time carries a run out. Raises `Refused` if another does not end soon."""
        with locked(self._database, self.id) as waited, self._kept_alive():
            # What the other left in doubt is newer than anything that the user has said of it.
            for result in [own for own in self.results().values() if own.is_in_doubt] if waited else ():
                self.record(result.in_doubt().but(at=time.time()), result)
            yield

    @contextlib.contextmanager
    def _kept_alive(self) -> Iterator[None]:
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

    def inputs(self) -> dict[str, Any]:
        with self._database.session() as session:
            row = session.get(RunStepRow, (self.id, HEAD))
        return (Result.model_validate_json(row.result).arguments or {}) if row else {}

    def writes(self) -> int:
        """How many it has sent."""
        query = select(func.count()).select_from(RunStepRow).filter_by(run=self.id)
        with self._database.session() as session:
            return session.exec(query.where(col(RunStepRow.result).contains('"sent":true'))).one()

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
            session.merge(RunStepRow(owner=self._database.owner, run=self.id, step=result.id, result=_text(result)))
            if self._board_id:
                touch(session, self._board_id)
        return True

    def record_reads(self, results: Sequence[Result], cost: float) -> None:
        owner, names = self._database.owner, [own.id for own in results]
        rows = [{"owner": owner, "run": self.id, "step": own.id, "result": _text(own)} for own in results]
        shared = {"owner": owner, "board": self._board_id, "at": now()}
        events = [shared | call_event(self.id, "call", own, 0 if own.cached else cost) for own in results]
        with self._database.session(write=True) as session:
            session.exec(delete(RunStepRow).filter_by(run=self.id).where(col(RunStepRow.step).in_(names)))
            session.connection().execute(insert(RunStepRow), rows)
            session.connection().execute(insert(EventRow), events)
            if self._board_id:
                touch(session, self._board_id)

    def note(self, kind: str, result: Result, cost: float = 0) -> None:
        if kind == "run":
            told = f"“{wording.clip(result.about, 100)}”: {result.message}" if result.about else result.message
            note_event(self._database, self._board_id, "run", self.id, result.status, told, seconds=result.seconds)
        else:
            note_call(self._database, self._board_id, self.id, kind, result, cost)
