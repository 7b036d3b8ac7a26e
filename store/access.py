"""Who may do what with a board. Every read and write of one starts here."""

import json
from typing import Literal, get_args

from sqlmodel import Session

from plancanvas.errors import PlancanvasError, Refused
from store.database import Database, Scope, User
from store.parts import Contents
from store.signals import touch
from store.tables import BoardRow, ShareRow

Role = Literal["view", "edit", "approve", "own"]
"""Each includes those before it."""

_SCOPES: dict[Role, Scope] = {"view": "read", "edit": "edit", "approve": "approve", "own": "approve"}
_REFUSALS = {
    "edit": "This board is shared with you to view and comment on, not to change.",
    "approve": "This board is not shared with you to approve.",
    "own": "Only the board's owner can do that.",
}


class NoBoard(PlancanvasError):
    """A stranger learns no more than that, whether or not the board exists."""

    def __init__(self, message: str = "There is no board at this address, or it is not shared with you.") -> None:
        super().__init__(message)


class Forbidden(Refused):
    """The user's role, or the scope of their token, is too weak."""


def allows(role: str, needed: Role) -> bool:
    return get_args(Role).index(role) >= get_args(Role).index(needed)


def require_scope(user: User, needed: Scope) -> None:
    if get_args(Scope).index(user.scope) < get_args(Scope).index(needed):
        raise Forbidden(f'That needs the scope "{needed}", and “{user.program}” has only "{user.scope}".')


def require(user: User, role: str, needed: Role) -> None:
    """A program has its user's role, as far as its scope goes."""
    require_scope(user, _SCOPES[needed])
    if not allows(role, needed):
        raise Forbidden(_REFUSALS[needed])


def needs_owner(old: Contents, new: Contents) -> bool:
    """Whether a change of a board's parts touches what holds its editors in: its tools, rules and cap on tokens."""
    caps = [json.loads(side.get("options") or "{}").get("token_cap") for side in (old, new)]
    return "catalog" in new or "policy" in new or ("options" in new and caps[0] != caps[1])


def reach(
    database: Database, session: Session, board_id: str, needed: Role = "view", *, even_deleted: bool = False
) -> tuple[BoardRow, str]:
    """The board's row, locked if the session writes, and the user's role."""
    row = session.get(
        BoardRow, board_id, with_for_update=session.get_bind().get_execution_options().get("write") or None
    )
    if row is None:
        raise NoBoard
    role = "own"
    if row.owner != database.owner:
        share = session.get(ShareRow, (board_id, database.owner))
        if share is None or row.deleted_at:
            raise NoBoard
        role = share.role
    if row.deleted_at and not even_deleted:
        raise NoBoard("This board was deleted. You can restore it under Boards.")
    require(database.user, role, needed)
    touch(session, board_id)
    return row, role
