"""Saves each command on a board at once, as one undo step, for those who may."""

import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import Any

from sqlmodel import Session, col, delete, or_, select

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Command, apply
from plancanvas.domain.plans.plan import Plan
from plancanvas.errors import Refused
from plancanvas.recent import Recent
from store import approvals, conflicts, splices
from store.access import Role, needs_owner, reach, require, require_scope
from store.activity import note_deed
from store.atlas import Atlas
from store.conflicts import Author, Stale
from store.database import Database, User
from store.history import HistoryEntry, entries, parts_at, present_contents
from store.parts import NODE, Contents, board_from, changed_parts, read_part
from store.sharing import visible_to
from store.tables import BoardRow, ChangeRow, CommentRow, PartRow, now

_BOARDS_IN_MEMORY = 8
_LONGEST_BATCH = 1000
_KEYS_AT_ONCE = 5000

Read = Recent[str, list[tuple[int, dict[str, Any], Board]]]
"""By board, the revision that was last read, with its parts and the board that they make."""


@dataclass(frozen=True)
class Snapshot:
    id: str
    name: str
    revision: int
    board: Board
    undo: str
    redo: str
    """What Undo and Redo would do; empty if nothing."""
    owner: str
    role: str
    updated_at: str


class Boards:
    def __init__(
        self, database: Database, atlas: Atlas, atlas_of: Callable[[str], Atlas] | None = None, read: Read | None = None
    ) -> None:
        """`atlas_of` gives the atlas of the owner of a shared board, where its catalog and map are."""
        self._database = database
        self._atlas = atlas
        self._atlas_of = atlas_of or (lambda owner: Atlas(database.acting_as(User(owner))))
        self._read = read or Read(_BOARDS_IN_MEMORY)

    def create(self, name: str, board: Board, family: str | None = None) -> str:
        require_scope(self._database.user, "edit")
        self._atlas.keep_catalog(board.catalog)
        row = BoardRow(
            id=secrets.token_hex(6), owner=self._database.owner, name=name, catalog=board.catalog.version, family=family
        )
        with self._database.session(write=True) as session:
            session.add(row)
            session.flush()
            self._write(session, row, changed_parts(None, board), {}, "")
            self._record(session, row, None, board, "Create a board")
        return row.id

    def listing(self) -> list[BoardRow]:
        """Every board of the user's own, deleted ones included, the last changed first."""
        with self._database.session() as session:
            owned = select(BoardRow).where(BoardRow.owner == self._database.owner)
            return list(session.exec(owned.order_by(col(BoardRow.updated_at).desc())))

    def visible(self, after: str, most: int) -> list[BoardRow]:
        """The user's own and those shared with them, by id: an order that no edit disturbs."""
        query = select(BoardRow).where(visible_to(self._database.owner), BoardRow.id > after)
        with self._database.session() as session:
            return list(session.exec(query.order_by(col(BoardRow.id)).limit(most)))

    def row(self, board_id: str, needed: Role = "view") -> BoardRow:
        with self._database.session() as session:
            return reach(self._database, session, board_id, needed)[0]

    def current(self, board_id: str, needed: Role = "view") -> tuple[BoardRow, Board]:
        with self._database.session() as session:
            row, _ = reach(self._database, session, board_id, needed)
            return row, self._board(session, row)

    def approved_plans(self, *, own: bool = False) -> dict[str, Plan]:
        """By board, of those that the user can see, or only of their `own`."""
        query = (
            select(BoardRow).join(PartRow).where(PartRow.key == "head", col(PartRow.content).contains('"approval":'))
        )
        whose = col(BoardRow.owner) == self._database.owner if own else visible_to(self._database.owner)
        query = query.where(whose).order_by(col(BoardRow.updated_at))
        with self._database.session() as session:
            plans = {row.id: self._board(session, row).plan for row in session.exec(query).all()}
        return {board_id: plan for board_id, plan in plans.items() if plan.approval}

    def approved_among(self, board_ids: Sequence[str]) -> set[str]:
        """It reads only their heads."""
        heads = select(PartRow).join(BoardRow).where(PartRow.key == "head", col(BoardRow.id).in_(board_ids))
        with self._database.session() as session:
            parts = session.exec(heads.where(visible_to(self._database.owner)))
            return {part.board for part in parts if json.loads(part.content or "{}").get("approval")}

    def rename(self, board_id: str, name: str) -> None:
        if not name.strip():
            raise Refused("A board needs a name.")
        with self._database.session(write=True) as session:
            reach(self._database, session, board_id, "own")[0].name = name.strip()[:200]

    def duplicate(self, board_id: str) -> str:
        self.row(board_id, "own")
        original = self.open(board_id)
        return self.create(f"{original.name} (copy)", original.board)

    def branch(self, board_id: str) -> str:
        """A copy to try another context on, which can be compared with the original."""
        family, original = self.row(board_id, "own").family or board_id, self.open(board_id)
        return self.create(f"What if {len(self.branches(board_id)) + 1}: {original.name}", original.board, family)

    def branches(self, board_id: str) -> list[BoardRow]:
        """The user's other boards of its family."""
        with self._database.session() as session:
            family = reach(self._database, session, board_id)[0].family or board_id
            kin = select(BoardRow).filter_by(owner=self._database.owner, deleted_at=None)
            kin = kin.where(or_(BoardRow.family == family, BoardRow.id == family), BoardRow.id != board_id)
            return list(session.exec(kin.order_by(col(BoardRow.updated_at).desc())))

    def set_deleted(self, board_id: str, deleted: bool) -> None:
        with self._database.session(write=True) as session:
            row, _ = reach(self._database, session, board_id, "own", even_deleted=True)
            row.deleted_at = now() if deleted else None

    def open(self, board_id: str, known: Snapshot | None = None) -> Snapshot:
        """A `known` snapshot that is still true is given back as it is."""
        with self._database.session() as session:
            row, role = reach(self._database, session, board_id)
            if known and (known.updated_at, known.name, known.role) == (row.updated_at, row.name, role):
                return known
            undo, redo = (
                next((one.label for one in self._next(session, row, undone, 1)), "") for undone in (False, True)
            )
            board = self._board(session, row)
            return Snapshot(row.id, row.name, row.revision, board, undo, redo, row.owner, role, row.updated_at)

    def execute(self, board_id: str, command: Command, author: Author, batch: str = "") -> Board:
        """Applies the command to the board as it is now, and returns the result once it is safely stored."""
        with self._database.session(write=True) as session:
            row, role = reach(self._database, session, board_id, "edit")
            before = self._board(session, row)
            return self._store(session, row, role, (before, apply(before, command)), author, command.label, batch)

    def history(self, board_id: str, most: int) -> list[HistoryEntry]:
        with self._database.session() as session:
            reach(self._database, session, board_id)
            return list(islice(entries(session, board_id), most))

    def restore(self, board_id: str, revision: int, author: Author) -> None:
        """Brings back the board as that change left it, or with 0 as it began. An approval does not come back."""
        with self._database.session(write=True) as session:
            row, role = reach(self._database, session, board_id, "edit")
            if self._news(session, row, author):
                raise Stale("The board was changed by someone else, or in another tab, since you looked.")
            known = session.get(ChangeRow, (board_id, revision)) if 0 < revision <= row.revision else None
            if revision and (known is None or known.undone):
                raise Refused("That state is no longer in the board's history.")
            contents = present_contents(session, board_id)
            for entry in takewhile(lambda entry: entry.revision > revision, entries(session, board_id)):
                contents |= entry.before
            before = self._board(session, row)
            after = self._assembled(row, {key: own and read_part(key, own) for key, own in contents.items()})
            if after.head.approval != before.head.approval or after.steps != before.steps:
                after = replace(after, head=after.head.changed(approval=None))
            self._store(session, row, role, (before, after), author, "Restore an earlier state", "")

    def _store(
        self,
        session: Session,
        row: BoardRow,
        role: str,
        boards: tuple[Board, Board],
        author: Author,
        label: str,
        batch: str,
    ) -> Board:
        before, after = boards
        wanted = changed_parts(before, after)
        stored = self._parts(session, row, wanted)
        old = {key: stored[key].content if key in stored else None for key in wanted}
        wanted = {key: content for key, content in wanted.items() if content != old[key]}
        if not wanted:
            return before
        if needs_owner(old, wanted):
            require(self._database.user, role, "own")
        self._check_approval(role, before, after)
        news = self._news(session, row, author)
        conflicts.check(self._knowing(session, row, author, wanted.keys() & news), news, wanted, before, after)
        row.revision += 1
        session.exec(delete(ChangeRow).where(col(ChangeRow.board) == row.id, col(ChangeRow.undone)))
        # A new node can take the name of one that was undone, but not what was said about that one.
        if born := [
            key.removeprefix(NODE) for key in wanted if key.startswith(NODE) and key in stored and not old[key]
        ]:
            session.exec(delete(CommentRow).filter_by(board=row.id).where(col(CommentRow.step).in_(born)))
        session.add(
            ChangeRow(
                board=row.id,
                revision=row.revision,
                owner=row.owner,
                maker=self._database.owner,
                program=self._database.user.program,
                label=label,
                batch=batch or str(row.revision),
                parts=json.dumps({key: splices.record(old[key], new) for key, new in wanted.items()}),
            )
        )
        self._write(session, row, wanted, stored, author.name)
        self._record(session, row, before, after, label)
        return after

    def _record(self, session: Session, row: BoardRow, before: Board | None, after: Board, label: str) -> None:
        if before is None or after.head.approval != before.head.approval:
            approvals.keep(session, row, after)
        if self._database.user.program:
            note_deed(self._database, session, row.id, label, f"Revision {row.revision}")

    def _knowing(self, session: Session, row: BoardRow, author: Author, keys: set[str]) -> Author:
        """With the board as the author saw it, as far as these parts go, if they did not bring it."""
        if author.board or author.seen is None or not keys or not (then := parts_at(session, row, author.seen, keys)):
            return author
        parts = self._held(session, row)[0] | {key: own and read_part(key, own) for key, own in then.items()}
        return replace(author, board=self._assembled(row, parts))

    def _check_approval(self, role: str, before: Board, after: Board) -> None:
        user, approval = self._database.user, after.head.approval
        if approval is not None and approval != before.head.approval:
            require(user, role, "approve")
            if user.signed_in and approval.by != user.signature:
                raise Refused("An approval carries the name of who is signed in.")

    def undo(self, board_id: str, author: Author) -> None:
        self._travel(board_id, author, back=True)

    def redo(self, board_id: str, author: Author) -> None:
        self._travel(board_id, author, back=False)

    def _travel(self, board_id: str, author: Author, *, back: bool) -> None:
        deed = "undo" if back else "redo"
        with self._database.session(write=True) as session:
            row, role = reach(self._database, session, board_id, "edit")
            changes = self._next(session, row, not back, 1)
            if not changes:
                raise Refused(f"There is nothing to {deed}.")
            maker, label = changes[0].maker or row.owner, changes[0].label.lower()
            if maker != self._database.owner and author.seen is not None and not author.insists:
                raise Stale(f"The next change to {deed} ({label}) is not yours: it was made by {maker}.")
            if self._news(session, row, author):
                raise Stale(
                    f"The board was changed by someone else, or in another tab. The next to {deed} is: {label}."
                )
            if changes[0].batch != str(changes[0].revision):
                following = self._next(session, row, not back, _LONGEST_BATCH)
                changes = list(takewhile(lambda change: change.batch == changes[0].batch, following))
            records = [json.loads(change.parts) for change in changes]
            stored = self._parts(session, row, {key for record in records for key in record})
            since = author.came_at is not None and changes[0].revision > author.came_at
            if since and not author.insists and all(part.author != author.name for part in stored.values()):
                raise Stale(f"The next change to {deed} ({label}) is from another tab.")
            contents: Contents = {key: part.content for key, part in stored.items()}
            for change, record in zip(changes, records, strict=True):
                change.undone = back
                contents |= {key: splices.replayed(contents.get(key), own, back=back) for key, own in record.items()}
            if needs_owner({key: part.content for key, part in stored.items()}, contents):
                require(self._database.user, role, "own")
            approves = "approval" in json.loads(contents.get("head") or "{}")
            if approves and not back and maker != self._database.owner:
                raise Refused(f"{maker} took that approval back. Only they can give it again.")
            row.revision += 1
            approvals.mark_undone(session, row.id, [change.revision for change in changes], back)
            self._write(session, row, contents, stored, author.name)

    def _next(self, session: Session, row: BoardRow, undone: bool, limit: int) -> list[ChangeRow]:
        """The changes next in line to be undone or, of those `undone`, redone."""
        revision = col(ChangeRow.revision)
        query = select(ChangeRow).where(ChangeRow.board == row.id, ChangeRow.undone == undone)
        return list(session.exec(query.order_by(revision if undone else revision.desc()).limit(limit)))

    def _news(self, session: Session, row: BoardRow, author: Author) -> list[str]:
        """The parts that others changed since the author last looked."""
        if author.seen is None or author.seen == row.revision:
            return []
        newer = select(PartRow.key).where(PartRow.board == row.id, PartRow.revision > author.seen)
        return list(session.exec(newer.where(PartRow.author != author.name)))

    def _parts(self, session: Session, row: BoardRow, keys: Iterable[str]) -> dict[str, PartRow]:
        listed, query = list(keys), select(PartRow).where(PartRow.board == row.id)
        some = (listed[start : start + _KEYS_AT_ONCE] for start in range(0, len(listed), _KEYS_AT_ONCE))
        return {part.key: part for own in some for part in session.exec(query.where(col(PartRow.key).in_(own)))}

    def _write(
        self, session: Session, row: BoardRow, contents: Contents, stored: dict[str, PartRow], author: str
    ) -> None:
        for key, content in contents.items():
            part = stored.get(key) or PartRow(
                owner=row.owner, board=row.id, key=key, content=None, revision=0, author=""
            )
            part.content, part.revision, part.author = content, row.revision, author
            session.add(part)
        row.updated_at = now()

    def _board(self, session: Session, row: BoardRow) -> Board:
        return self._held(session, row)[1]

    def _held(self, session: Session, row: BoardRow) -> tuple[dict[str, Any], Board]:
        """Reads only the parts that changed since this process last did."""
        held = self._read.get(row.id, list)
        revision, parts = -1, dict[str, Any]()
        for last, known, board in held[:]:
            if last == row.revision:
                return known, board
            if last < row.revision:  # Otherwise another thread has read ahead of this transaction.
                revision, parts = last, known
        newer = select(PartRow.id, PartRow.key, PartRow.content).where(
            PartRow.board == row.id, PartRow.revision > revision
        )
        found = sorted(session.exec(newer), key=lambda part: part[0] or 0)
        parts = parts | {key: content and read_part(key, content) for _, key, content in found}
        board = self._assembled(row, parts)
        held[:] = [(row.revision, parts, board)]
        return parts, board

    def _assembled(self, row: BoardRow, parts: dict[str, Any]) -> Board:
        atlas = self._atlas if row.owner == self._database.owner else self._atlas_of(row.owner)
        return board_from(parts, atlas.catalog((parts.get("catalog") or {}).get("version", row.catalog)))
