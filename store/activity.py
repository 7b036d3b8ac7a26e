"""The append-only log of runs, calls, confirmations, approvals, ratings and programs' deeds, and its retention."""

import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Float, case, cast, func
from sqlalchemy import select as query_of
from sqlmodel import Session, col, delete, select

from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.runs import Result
from plancanvas.domain.values import wording
from store.database import Database
from store.tables import EventRow, ExchangeRow, RetentionRow, RunRow, RunStepRow, now

BURST_WINDOW = timedelta(minutes=5)

_FEWEST_IN_A_BURST = 30
_TIMES_THE_USUAL = 4


def note_event(
    database: Database,
    board_id: str | None,
    kind: str,
    subject: str,
    outcome: str,
    detail: str = "",
    seconds: float = 0,
    cost: float = 0,
) -> None:
    row = EventRow(
        owner=database.owner,
        program=database.user.program,
        board=board_id,
        kind=kind,
        subject=subject,
        outcome=outcome,
        detail=wording.clip(detail, 2000),
        seconds=seconds,
        cost=cost,
    )
    with database.session(write=True) as session:
        session.add(row)


def note_deed(database: Database, session: Session, board_id: str | None, deed: str, detail: str = "") -> None:
    """What a program did, or was let do, in the transaction that does it."""
    owner, program = database.owner, database.user.program
    session.add(
        EventRow(
            owner=owner, program=program, board=board_id, kind="program", subject=deed, outcome="done", detail=detail
        )
    )


def call_event(run_id: str, kind: str, result: Result, cost: float) -> dict[str, Any]:
    """A confirmation keeps the arguments that were confirmed. No output is logged."""
    confirmed = kind == "confirmation"
    said = json.dumps(result.arguments, ensure_ascii=False) if confirmed else result.message
    return {
        "kind": kind,
        "subject": result.tool,
        "outcome": "confirmed" if confirmed else result.status,
        "detail": wording.clip(
            " ".join(filter(None, [said, run_id and f"(step {result.name} of run {run_id})"])), 2000
        ),
        "seconds": result.seconds,
        "cost": cost,
    }


def note_call(database: Database, board_id: str | None, run_id: str, kind: str, result: Result, cost: float) -> None:
    note_event(database, board_id, **call_event(run_id, kind, result, cost))


def note_approval(database: Database, board_id: str | None, plan: Plan) -> None:
    if plan.approval:
        note_event(
            database, board_id, "approval", plan.approval.by, "approved", f"{plan.goal or ''} {plan.approval.digest}"
        )


@dataclass(frozen=True)
class Activity:
    database: Database

    def events(self, kinds: list[str], limit: int) -> list[EventRow]:
        query = select(EventRow).filter_by(owner=self.database.owner).where(col(EventRow.kind).in_(kinds))
        with self.database.session() as session:
            return list(session.exec(query.order_by(col(EventRow.id).desc()).limit(limit)))

    def exchanges(self, limit: int) -> list[ExchangeRow]:
        query = select(ExchangeRow).filter_by(owner=self.database.owner)
        with self.database.session() as session:
            return list(session.exec(query.order_by(col(ExchangeRow.id).desc()).limit(limit)))

    def by_tool(self) -> list[dict[str, Any]]:
        figures = {
            "tool": col(EventRow.subject),
            "calls": func.count(),
            "success": cast(func.avg(case((col(EventRow.outcome) == "ok", 1.0), else_=0.0)), Float),
            "seconds": func.avg(EventRow.seconds),
            "cost": func.sum(EventRow.cost),
        }
        query = query_of(*figures.values()).filter_by(owner=self.database.owner, kind="call").group_by(EventRow.subject)
        with self.database.session() as session:
            rows = session.connection().execute(query.order_by(func.count().desc()))
            return [dict(zip(figures, row, strict=True)) for row in rows]

    def burst(self) -> int:
        """The calls of the last minutes if they are unusually many, against the hours of the last week that had any."""
        hour = func.substr(EventRow.at, 1, len("2027-05-12T09"))
        calls = (
            select(func.count(), func.count(hour.distinct()))
            .select_from(EventRow)
            .filter_by(owner=self.database.owner, kind="call")
        )
        with self.database.session() as session:
            recent, _ = session.exec(calls.where(EventRow.at >= now(-BURST_WINDOW))).one()
            earlier, hours = session.exec(
                calls.where(EventRow.at < now(-BURST_WINDOW), EventRow.at >= now(-timedelta(7)))
            ).one()
        usual = earlier / max(hours, 1) * (BURST_WINDOW / timedelta(hours=1))
        return recent if recent >= max(_FEWEST_IN_A_BURST, _TIMES_THE_USUAL * usual) else 0

    def retention(self) -> int | None:
        """In days. None keeps everything."""
        with self.database.session() as session:
            row = session.get(RetentionRow, self.database.owner)
        return row.days if row else None

    def retain(self, days: int | None) -> None:
        """Sets the retention, and deletes what is older. The database lets no younger row be deleted."""
        owner, cutoff = self.database.owner, "" if days is None else now(-timedelta(days))
        with self.database.session(write=True) as session:
            session.merge(RetentionRow(owner=owner, days=days, cutoff=cutoff))
            session.flush()
            old = select(RunRow.id).where(RunRow.owner == owner, RunRow.at < cutoff)
            session.exec(delete(RunStepRow).where(col(RunStepRow.run).in_(old)))
            for table in (EventRow, ExchangeRow, RunRow):
                session.exec(delete(table).where(col(table.owner) == owner, col(table.at) < cutoff))

    def prune(self) -> None:
        if (days := self.retention()) is not None:
            self.retain(days)
