"""The tokens with which programs act for a user. Only a token's hash is stored."""

import hashlib
import secrets
from datetime import timedelta
from typing import cast

from sqlmodel import col, select, update

from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError, Refused
from store.activity import note_deed
from store.database import Database, Scope, User
from store.tables import TokenRow, now

MOST_DAYS = 3650

_LONGEST_NAME = 60
_NOTED_EVERY = timedelta(minutes=10)


class Stranger(PlancanvasError):
    """The request came with no token that holds."""


def _hash(token: str) -> str:
    """A token is 256 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def has_expired(row: TokenRow) -> bool:
    return row.expires_at is not None and row.expires_at <= now()


def holder_of(database: Database, token: str) -> User:
    """Looked up for every request, so that a revocation holds at once on every replica."""
    hashed = _hash(token)
    with database.session() as session:
        row = session.exec(select(TokenRow).filter_by(hash=hashed)).first()
    if row is None:
        raise Stranger("That token is not known. It may have been revoked.")
    if has_expired(row):
        raise Stranger(f"The token “{row.name}” expired on {str(row.expires_at)[:10]}.")
    user = User(row.owner, row.owner_name, operator=False, program=row.name, scope=cast(Scope, row.scope))
    if (row.used_at or "") < now(-_NOTED_EVERY):
        with database.acting_as(user).session(write=True) as session:
            session.exec(update(TokenRow).filter_by(hash=hashed).values(used_at=now()))
    return user


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str, scope: Scope, days: int | None = None) -> str:
        """The token itself, which cannot be had again."""
        name, user = " ".join(name.split()), self._database.user
        if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
            raise Refused(f"A token needs a name of 1 to {_LONGEST_NAME} printable characters.")
        if days is not None and not 0 < days <= MOST_DAYS:
            raise Refused(f"A token can last from 1 to {MOST_DAYS:,} days, or until it is revoked.")
        token, expiry = f"pc_{secrets.token_urlsafe(32)}", None if days is None else now(timedelta(days))
        with self._database.session(write=True) as session:
            if session.get(TokenRow, (user.id, name)):
                raise Refused(f"There is a token called “{name}” already. Revoke it, or choose another name.")
            session.add(
                TokenRow(
                    owner=user.id, owner_name=user.name, name=name, hash=_hash(token), scope=scope, expires_at=expiry
                )
            )
            note_deed(self._database, session, None, "Create a token", f"{name} ({scope})")
        return token

    def listing(self) -> list[TokenRow]:
        with self._database.session() as session:
            return list(
                session.exec(select(TokenRow).filter_by(owner=self._database.owner).order_by(col(TokenRow.name)))
            )

    def revoke(self, name: str) -> None:
        name = " ".join(name.encode(errors="replace").decode().split())
        with self._database.session(write=True) as session:
            if (row := session.get(TokenRow, (self._database.owner, name))) is None:
                raise Refused(f"There is no token called “{wording.clip(name, _LONGEST_NAME)}”.")
            session.delete(row)
            note_deed(self._database, session, None, "Revoke a token", name)
