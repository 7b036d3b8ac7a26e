"""The plans that programs have put before a person, and those that were sent back."""

import json

from sqlmodel import col, exists, select

from plancanvas.domain.plans.plan import Plan
from plancanvas.errors import Refused
from store.access import reach
from store.database import Database
from store.sharing import checked_comment, visible_to
from store.tables import ApprovalRow, BoardRow, ReviewRow, now

_ANSWERED = exists().where(
    col(ApprovalRow.board) == ReviewRow.board, col(ApprovalRow.revision) > ReviewRow.revision, ~col(ApprovalRow.undone)
)


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ask(self, board_id: str, plan: Plan, note: str) -> None:
        facts = {"program": self._database.user.program or "", "note": note, "plan": json.dumps(plan.to_json())}
        with self._database.session(write=True) as session:
            row, _ = reach(self._database, session, board_id, "edit")
            session.merge(ReviewRow(board=board_id, revision=row.revision, comment=None, at=now(), **facts))
            row.updated_at = now()

    def send_back(self, board_id: str, comment: str) -> None:
        comment = checked_comment(comment)
        with self._database.session(write=True) as session:
            row, _ = reach(self._database, session, board_id, "edit")
            if (review := session.exec(select(ReviewRow).filter_by(board=board_id).where(~_ANSWERED)).first()) is None:
                raise Refused("This board is not waiting for a review.")
            review.comment, row.updated_at = comment, now()

    def let_stand(self, board_id: str) -> None:
        """The approval from before the program asked answers it."""
        with self._database.session(write=True) as session:
            row, _ = reach(self._database, session, board_id, "edit")
            if (review := session.get(ReviewRow, board_id)) and review.comment is None:
                review.revision, row.updated_at = -1, now()

    def of(self, board_id: str) -> ReviewRow | None:
        with self._database.session() as session:
            reach(self._database, session, board_id)
            return session.get(ReviewRow, board_id)

    def waiting(self) -> list[tuple[BoardRow, str]]:
        """Of the boards that the user can see, each with the program that asked. The latest first."""
        query = select(BoardRow, ReviewRow.program).join(ReviewRow).where(visible_to(self._database.owner))
        query = query.where(col(ReviewRow.comment).is_(None), ~_ANSWERED).order_by(col(ReviewRow.at).desc())
        with self._database.session() as session:
            return [(row, program) for row, program in session.exec(query)]
