"""Saves each command on a board at once, as one undo step, and keeps a stale tab from overwriting newer work."""

import json
import secrets
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from sqlmodel import Session, col, delete, or_, select

from plancanvas.domain.board import Board
from plancanvas.domain.commands import Command, apply
from plancanvas.errors import PlancanvasError, Refused
from store.atlas import Atlas
from store.database import Database
from store.parts import NODE, Contents, board_from, changed_parts, read_part
from store.tables import BoardRow, ChangeRow, PartRow, now

_BOARDS_IN_MEMORY = 32
_LONGEST_BATCH = 1000


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            "This board was changed in another tab. It now shows the newer work; try again if you still want to."
        )


@dataclass(frozen=True)
class Author:
    """Who changes a board, and the revision that they were looking at. None accepts whatever is there."""

    name: str
    seen: int | None = None


@dataclass(frozen=True)
class Snapshot:
    id: str
    name: str
    revision: int
    board: Board
    undo: str
    redo: str
    """What Undo and Redo would do; empty if nothing."""


class Boards:
    def __init__(self, database: Database, atlas: Atlas) -> None:
        self._database = database
        self._atlas = atlas
        self._read: dict[str, tuple[int, dict[str, Any], Board]] = {}

    def create(self, name: str, board: Board, family: str | None = None) -> str:
        self._atlas.keep_catalog(board.catalog)
        row = BoardRow(
            id=secrets.token_hex(6), owner=self._database.owner, name=name, catalog=board.catalog.version, family=family
        )
        with self._database.session(write=True) as session:
            session.add(row)
            session.flush()
            self._write(session, row, changed_parts(None, board), "")
        return row.id

    def listing(self) -> list[BoardRow]:
        """Every board, deleted ones included, the last changed first."""
        with self._database.session() as session:
            owned = select(BoardRow).where(BoardRow.owner == self._database.owner)
            return list(session.exec(owned.order_by(col(BoardRow.updated_at).desc())))

    def rename(self, board_id: str, name: str) -> None:
        if not name.strip():
            raise Refused("A board needs a name.")
        with self._database.session(write=True) as session:
            self._row(session, board_id).name = name.strip()

    def duplicate(self, board_id: str) -> str:
        original = self.open(board_id)
        return self.create(f"{original.name} (copy)", original.board)

    def branch(self, board_id: str) -> str:
        """A copy to try another context on, which can be compared with the original."""
        original, kin = self.open(board_id), self.branches(board_id)
        with self._database.session() as session:
            family = self._row(session, board_id).family or board_id
        return self.create(f"What if {len(kin) + 1}: {original.name}", original.board, family)

    def branches(self, board_id: str) -> list[BoardRow]:
        """The other boards of its family."""
        with self._database.session() as session:
            family = self._row(session, board_id).family or board_id
            kin = select(BoardRow).filter_by(owner=self._database.owner, deleted_at=None)
            kin = kin.where(or_(BoardRow.family == family, BoardRow.id == family), BoardRow.id != board_id)
            return list(session.exec(kin.order_by(col(BoardRow.updated_at).desc())))

    def set_deleted(self, board_id: str, deleted: bool) -> None:
        with self._database.session(write=True) as session:
            self._row(session, board_id, even_deleted=True).deleted_at = now() if deleted else None

    def open(self, board_id: str) -> Snapshot:
        with self._database.session() as session:
            row = self._row(session, board_id)
            undo, redo = (self._next(session, row, undone, 1) for undone in (False, True))
            labels = [changes[0].label if changes else "" for changes in (undo, redo)]
            return Snapshot(row.id, row.name, row.revision, self._board(session, row), *labels)

    def revision(self, board_id: str) -> int:
        with self._database.session() as session:
            return self._row(session, board_id).revision

    def execute(self, board_id: str, command: Command, author: Author, batch: str = "") -> Board:
        """Applies the command to the board as it is now, and returns the result once it is safely stored."""
        with self._database.session(write=True) as session:
            row = self._row(session, board_id)
            before = self._board(session, row)
            after = apply(before, command)
            wanted = changed_parts(before, after)
            stored = self._parts(session, row, wanted)
            parts = {key: (stored[key].content if key in stored else None, content) for key, content in wanted.items()}
            parts = {key: pair for key, pair in parts.items() if pair[0] != pair[1]}
            if not parts:
                return before
            # An approval vouches for every step. Any other command is only at odds with news about its own nodes.
            approves = after.head.approval is not None and after.head.approval != before.head.approval
            guarded = ("policy", "head") if before.head.context != after.head.context else ("policy",)
            if any(
                approves or (key in parts and key.startswith((NODE, *guarded)))
                for key in self._news(session, row, author)
            ):
                raise Stale
            row.revision += 1
            session.exec(delete(ChangeRow).where(col(ChangeRow.board) == row.id, col(ChangeRow.undone)))
            batch, content = batch or str(row.revision), json.dumps(parts)
            session.add(
                ChangeRow(
                    board=row.id,
                    revision=row.revision,
                    owner=row.owner,
                    label=command.label,
                    batch=batch,
                    parts=content,
                )
            )
            self._write(session, row, {key: new for key, (_, new) in parts.items()}, author.name)
            return after

    def undo(self, board_id: str, author: Author) -> None:
        self._travel(board_id, author, back=True)

    def redo(self, board_id: str, author: Author) -> None:
        self._travel(board_id, author, back=False)

    def _travel(self, board_id: str, author: Author, *, back: bool) -> None:
        with self._database.session(write=True) as session:
            row = self._row(session, board_id)
            if self._news(session, row, author):
                raise Stale
            changes = self._next(session, row, not back, _LONGEST_BATCH)
            if not changes:
                raise Refused(f"There is nothing to {'undo' if back else 'redo'}.")
            contents: Contents = {}
            for change in takewhile(lambda change: change.batch == changes[0].batch, changes):
                change.undone = back
                contents |= {key: old if back else new for key, (old, new) in json.loads(change.parts).items()}
            row.revision += 1
            self._write(session, row, contents, author.name)

    def _row(self, session: Session, board_id: str, *, even_deleted: bool = False) -> BoardRow:
        row = session.get(
            BoardRow, board_id, with_for_update=session.get_bind().get_execution_options().get("write") or None
        )
        if row is None or row.owner != self._database.owner:
            raise PlancanvasError("There is no board at this address.")
        if row.deleted_at and not even_deleted:
            raise PlancanvasError("This board was deleted. You can restore it under Boards.")
        return row

    def _next(self, session: Session, row: BoardRow, undone: bool, limit: int) -> list[ChangeRow]:
        """The changes next in line to be undone or, of those `undone`, redone."""
        revision = col(ChangeRow.revision)
        query = select(ChangeRow).where(ChangeRow.board == row.id, ChangeRow.undone == undone)
        return list(session.exec(query.order_by(revision if undone else revision.desc()).limit(limit)))

    def _news(self, session: Session, row: BoardRow, author: Author) -> list[str]:
        """The parts that others changed since the author last looked."""
        if author.seen is None:
            return []
        newer = select(PartRow.key).where(PartRow.board == row.id, PartRow.revision > author.seen)
        return list(session.exec(newer.where(PartRow.author != author.name)))

    def _parts(self, session: Session, row: BoardRow, keys: Contents) -> dict[str, PartRow]:
        query = select(PartRow).where(PartRow.board == row.id, col(PartRow.key).in_(keys))
        return {part.key: part for part in session.exec(query)}

    def _write(self, session: Session, row: BoardRow, contents: Contents, author: str) -> None:
        stored = self._parts(session, row, contents)
        for key, content in contents.items():
            part = stored.get(key) or PartRow(
                owner=row.owner, board=row.id, key=key, content=None, revision=0, author=""
            )
            part.content, part.revision, part.author = content, row.revision, author
            session.add(part)
        row.updated_at = now()

    def _board(self, session: Session, row: BoardRow) -> Board:
        """Reads only the parts that changed since this process last did."""
        revision, parts, board = self._read.get(row.id, (-1, {}, None))
        if board is not None and revision == row.revision:
            return board
        if revision > row.revision:  # Another thread has read ahead of this transaction.
            revision, parts = -1, {}
        newer = select(PartRow).where(PartRow.board == row.id, PartRow.revision > revision).order_by(col(PartRow.id))
        parts = parts | {part.key: part.content and read_part(part.key, part.content) for part in session.exec(newer)}
        board = board_from(parts, self._atlas.catalog((parts.get("catalog") or {}).get("version", row.catalog)))
        recent = [entry for entry in self._read.copy().items() if entry[0] != row.id][-_BOARDS_IN_MEMORY:]
        self._read = dict(recent) | {row.id: (row.revision, parts, board)}
        return board
