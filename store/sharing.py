"""Whom a board is shared with, and what they say about its steps."""

import re
from typing import cast

from sqlalchemy import ColumnElement
from sqlmodel import col, delete, select

from plancanvas.domain.values import wording
from plancanvas.errors import Refused
from store.access import Role, reach
from store.database import Database
from store.tables import BoardRow, CommentRow, ShareRow, now

LONGEST_COMMENT = 2000

_ADDRESS = re.compile(r"[^@\s,;<>]{1,64}@[^@\s,;<>]{1,255}")


def checked_address(text: str) -> str:
    if not (_ADDRESS.fullmatch(address := text.strip().lower()) and address.isprintable()):
        raise Refused(f"“{wording.clip(text, 60)}” is not an e-mail address.")
    return address


def checked_comment(text: str) -> str:
    if not (text := text.encode(errors="replace").decode().strip()):
        raise Refused("The comment is empty.")
    if len(text) > LONGEST_COMMENT:
        raise Refused(f"A comment can have {LONGEST_COMMENT:,} characters, and this has {len(text):,}.")
    return text


def visible_to(user_id: str) -> ColumnElement[bool]:
    """Of boards: the user's own and those shared with them, unless they are deleted."""
    shared = col(BoardRow.id).in_(select(ShareRow.board).filter_by(guest=user_id))
    return col(BoardRow.deleted_at).is_(None) & ((col(BoardRow.owner) == user_id) | shared)


class Sharing:
    def __init__(self, database: Database) -> None:
        self._database = database

    def share(self, board_id: str, address: str, role: Role | None) -> None:
        """None takes the share away. The guest need not have signed in yet."""
        guest = checked_address(address)
        if guest == self._database.owner or role == "own":
            raise Refused("A board has one owner, and that is you.")
        with self._database.session(write=True) as session:
            row, _ = reach(self._database, session, board_id, "own")
            session.exec(delete(ShareRow).filter_by(board=board_id, guest=guest))
            if role:
                session.add(ShareRow(board=board_id, guest=guest, role=role))
            row.updated_at = now()

    def guests(self, board_id: str) -> dict[str, Role]:
        with self._database.session() as session:
            reach(self._database, session, board_id, "own")
            shares = session.exec(select(ShareRow).filter_by(board=board_id).order_by(col(ShareRow.guest)))
            return {share.guest: cast(Role, share.role) for share in shares}

    def shared_with_me(self) -> list[tuple[BoardRow, Role]]:
        query = select(BoardRow, ShareRow.role).join(ShareRow).where(ShareRow.guest == self._database.owner)
        query = query.where(col(BoardRow.deleted_at).is_(None)).order_by(col(BoardRow.updated_at).desc())
        with self._database.session() as session:
            return [(row, cast(Role, role)) for row, role in session.exec(query)]

    def comment(self, board_id: str, step: str, text: str) -> None:
        """Comments are no part of the plan: they void no approval, and Undo leaves them."""
        text, user = checked_comment(text), self._database.user
        with self._database.session(write=True) as session:
            row, _ = reach(self._database, session, board_id)
            session.add(CommentRow(board=board_id, owner=user.id, name=user.name, step=step, text=text))
            row.updated_at = now()

    def comments(self, board_id: str) -> list[CommentRow]:
        with self._database.session() as session:
            reach(self._database, session, board_id)
            return list(session.exec(select(CommentRow).filter_by(board=board_id).order_by(col(CommentRow.id))))

    def withdraw(self, board_id: str, comment_id: int | None) -> None:
        """One's own comment, or any on one's own board."""
        with self._database.session(write=True) as session:
            row, role = reach(self._database, session, board_id)
            mine = {} if role == "own" else {"owner": self._database.owner}
            session.exec(delete(CommentRow).filter_by(board=board_id, id=comment_id, **mine))
            row.updated_at = now()
