"""A board's earlier states, which are found by playing its changes backwards."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from sqlmodel import Session, col, select

from store import splices
from store.parts import Contents
from store.tables import BoardRow, ChangeRow, PartRow

_MOST_PLAYED = 1000


@dataclass(frozen=True)
class HistoryEntry:
    """One undo step, with the parts that it changed."""

    revision: int
    label: str
    maker: str
    program: str | None
    at: str | None
    before: Contents
    after: Contents


def present_contents(session: Session, board_id: str) -> Contents:
    parts = select(PartRow.key, PartRow.content).filter_by(board=board_id).order_by(col(PartRow.id))
    return dict(session.exec(parts).all())


def parts_at(session: Session, row: BoardRow, revision: int, keys: Iterable[str]) -> Contents | None:
    """As they were at that revision. None if an undo or a redo has come between, which leaves no change to play."""
    later = select(ChangeRow.parts).filter_by(board=row.id, undone=False).where(ChangeRow.revision > revision)
    if not 0 <= row.revision - revision <= _MOST_PLAYED:
        return None
    if len(changes := session.exec(later.order_by(col(ChangeRow.revision).desc())).all()) != row.revision - revision:
        return None
    present = select(PartRow.key, PartRow.content).filter_by(board=row.id).where(col(PartRow.key).in_(keys))
    contents = dict(session.exec(present).all())
    for record in map(json.loads, changes):
        contents |= {
            key: splices.replayed(own, record[key], back=True) for key, own in contents.items() if key in record
        }
    return contents


def entries(session: Session, board_id: str) -> Iterator[HistoryEntry]:
    """The latest first, without those that are undone."""
    changes = select(ChangeRow).filter_by(board=board_id, undone=False).order_by(col(ChangeRow.revision).desc())
    contents = present_contents(session, board_id)
    for _, batch in groupby(session.exec(changes).all(), key=lambda change: change.batch):
        rows, after = list(batch), Contents()
        for row in rows:
            for key, record in json.loads(row.parts).items():
                after.setdefault(key, contents[key])
                contents[key] = splices.replayed(contents[key], record, back=True)
        last = rows[0]
        before = {key: contents[key] for key in after}
        yield HistoryEntry(last.revision, last.label, last.maker or last.owner, last.program, last.at, before, after)
