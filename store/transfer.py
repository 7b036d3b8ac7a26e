"""Copies everything from one database to another: to move to PostgreSQL, to back up, and to restore."""

import contextlib
import gzip
import shutil
import sqlite3
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import Integer, Table, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import SQLModel

from plancanvas.errors import PlancanvasError
from plancanvas.settings import DATABASE_FILE, Settings
from store import tables
from store.atlas import Atlas
from store.boards import Boards
from store.database import LOCAL_USER, Database

_ROWS_AT_ONCE = 200


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Database]:
    """The file must be called as the one in a home folder is."""
    database = Database(Settings.model_construct(home=path.parent))
    try:
        yield database
    finally:
        database.engine.dispose()


def back_up(database: Database, path: Path) -> Counter[str]:
    """One consistent state, as a SQLite file that only its owner can read. The app may be running."""
    if path.exists():
        raise PlancanvasError(f"{path} exists already. Name a new file.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / DATABASE_FILE
            draft.touch(0o600)
            with _opened(draft) as target:
                copied = _copy(database, target, LOCAL_USER)
            with contextlib.closing(sqlite3.connect(draft)) as plain:
                plain.execute("PRAGMA journal_mode = DELETE")  # With a log, even reading it would need to write.
            if path.suffix.lower() == ".gz":
                (packed := draft.with_suffix(".gz")).touch(0o600)
                with draft.open("rb") as source, gzip.open(packed, "wb") as sink:
                    shutil.copyfileobj(source, sink)
                draft = packed
            draft.replace(path)
    except OSError as error:
        raise PlancanvasError(f"Cannot write {path}: {error.strerror}.") from None
    return copied


def restore(path: Path, database: Database, owner: str | None = LOCAL_USER) -> Counter[str]:
    """Adds a SQLite file's content, all or nothing. What was made without sign-in goes to `owner`, if there is one."""
    with tempfile.TemporaryDirectory() as folder:
        spare = Path(folder) / DATABASE_FILE  # An older file is brought up to date as a copy.
        try:
            _duplicate(path, spare)
        except (sqlite3.Error, OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise PlancanvasError(f"{path} is not a Plancanvas database that can be read: {cause}.") from None
        with _opened(spare) as source:
            if owner is None and Boards(source, Atlas(source)).listing():
                raise PlancanvasError(
                    "It has boards that were made without sign-in. Say whose they are: --owner EMAIL."
                )
            return _copy(source, database, owner or LOCAL_USER)


def _duplicate(path: Path, spare: Path) -> None:
    """Only a database in use has a log beside it. Any other is read as bytes, so it may lie on read-only storage."""
    with contextlib.closing(sqlite3.connect(spare)) as twin:
        if path.with_name(f"{path.name}-wal").exists():
            with contextlib.closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as original:
                original.backup(twin)
        else:
            with (
                gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as given,
                spare.open("wb") as copy,
            ):
                shutil.copyfileobj(given, copy)
        twin.execute("SELECT version_num FROM alembic_version")


def _copy(source: Database, target: Database, owner: str) -> Counter[str]:
    """The rows copied, by table. Under "kept" are those that the target had its own version of."""
    copied: Counter[str] = Counter()
    insert = postgresql.insert if target.is_server else sqlite.insert
    with source.session() as reading, target.session(write=True) as writing:
        old, new = reading.connection(), writing.connection()
        boards = select(SQLModel.metadata.tables[tables.BoardRow.__tablename__].c.id)
        if set(old.scalars(boards)) & set(new.scalars(boards)):
            raise PlancanvasError("The database holds some of these boards already, so nothing was copied.")
        for table in SQLModel.metadata.sorted_tables:
            first = old.execute(select(table).limit(1)).mappings().first() if _is_numbered(table) else None
            if first and new.execute(select(table).filter_by(**_for_target(table, dict(first), owner))).first():
                raise PlancanvasError(f"The database holds these {table.name} already, so nothing was copied.")
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
            for rows in old.execute(query).mappings().partitions():
                values = [_for_target(table, dict(row), owner) for row in rows]
                statement = insert(table).values(values).on_conflict_do_nothing().returning(*table.primary_key)
                added = len(new.execute(statement).all())
                copied[table.name] += added
                copied["kept"] += len(rows) - added if table.name in ("presets", "usage") else 0
    return copied


def _is_numbered(table: Table) -> bool:
    return "id" in table.c and isinstance(table.c.id.type, Integer)


def _for_target(table: Table, row: dict[str, Any], owner: str) -> dict[str, Any]:
    """The target numbers the rows anew, in the same order. Allowed hosts stay the operator's."""
    if _is_numbered(table):
        del row["id"]
    if table.name == "presets" and row["kind"] == "host":
        return row
    return row | {key: owner for key in ("owner", "maker") if row.get(key) == LOCAL_USER}
