"""Keeps every approved version of a board's plan. One whose approval is undone no longer counts."""

import contextlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from sqlmodel import Session, col, select, update

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import digest
from plancanvas.recent import Recent
from store.access import reach
from store.database import Database
from store.tables import ApprovalRow, BoardRow

_PLANS_IN_MEMORY = 4


@dataclass(frozen=True)
class Version:
    """An approved plan, known by the revision that its approval made."""

    revision: int
    by: str
    at: str


def keep(session: Session, row: BoardRow, board: Board) -> None:
    """Unless its digest is false, as an imported file's may be."""
    with contextlib.suppress(ValueError):
        if (approval := board.head.approval) and approval.digest == digest(board.plan):
            plan, catalog = json.dumps(board.plan.to_json()), board.catalog.version
            session.add(
                ApprovalRow(
                    board=row.id, revision=row.revision, catalog=catalog, by=approval.by, at=approval.at, plan=plan
                )
            )


def mark_undone(session: Session, board_id: str, revisions: Iterable[int], undone: bool) -> None:
    made = update(ApprovalRow).filter_by(board=board_id).where(col(ApprovalRow.revision).in_(revisions))
    session.exec(made.values(undone=undone))


class Approvals:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: Recent[tuple[str, int], tuple[Plan, str]] = Recent(_PLANS_IN_MEMORY)

    def versions(self, board_id: str) -> list[Version]:
        """The latest first."""
        query = select(ApprovalRow.revision, ApprovalRow.by, ApprovalRow.at).filter_by(board=board_id, undone=False)
        with self._database.session() as session:
            reach(self._database, session, board_id)
            return [Version(*own) for own in session.exec(query.order_by(col(ApprovalRow.revision).desc()))]

    def plan(self, board_id: str, version: Version) -> tuple[Plan, str]:
        """Of one of the board's `versions`, with the version of the catalog that it was approved over."""

        def read() -> tuple[Plan, str]:
            with self._database.session() as session:
                reach(self._database, session, board_id)
                row = session.get_one(ApprovalRow, (board_id, version.revision))
            return Plan.model_validate(json.loads(row.plan)), row.catalog

        return self._read.get((board_id, version.revision), read)
