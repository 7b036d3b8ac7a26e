"""Opens the database, brings it up to date, and turns its failures into messages."""

import copy
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy import exc as failures
from sqlmodel import Session

from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings
from store.signals import Signals

LOCAL_USER = "local"

Scope = Literal["read", "edit", "approve"]
"""Each includes those before it."""

_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_POSTGRESQL = {
    "pool_pre_ping": True,
    "pool_size": 10,
    "max_overflow": 20,
    "pool_timeout": 15,
    "connect_args": {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 30_000},
}


class Unavailable(PlancanvasError):
    """The database failed. The same request may work later."""


@dataclass(frozen=True)
class User:
    """Without sign-in there is one user, who is also the operator."""

    id: str = LOCAL_USER
    """Their e-mail address, in lower case."""
    name: str = ""
    operator: bool = True
    program: str | None = None
    """The token or agent that acts for them."""
    scope: Scope = "approve"
    """What that may do at most."""

    @property
    def signed_in(self) -> bool:
        return self.id != LOCAL_USER

    @property
    def signature(self) -> str:
        """Many providers let people choose their name, so the address goes with it."""
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id


class Database:
    """Every store that is made from it reads and writes as its `user`."""

    def __init__(self, settings: Settings) -> None:
        self.user = User()
        self.engine = _engine(settings)
        self.is_server = self.engine.dialect.name == "postgresql"
        self.signals = Signals(self.engine)
        self._writing = self.engine.execution_options(write=True)
        self._reading = self.engine.execution_options(
            **{"isolation_level": "REPEATABLE READ"} if self.is_server else {}
        )
        with self.session(write=True) as session:  # Its lock makes replicas that start at once take turns.
            config = Config(attributes={"connection": session.connection()})
            config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise PlancanvasError("The database was made by a newer Plancanvas. Upgrade to open it.") from None

    @property
    def owner(self) -> str:
        return self.user.id

    def acting_as(self, user: User) -> "Database":
        other = copy.copy(self)
        other.user = user
        return other

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[Session]:
        """One transaction. A writing one locks its user's rows from its start, so what it reads of them stays true."""
        try:
            with Session(self._writing if write else self._reading, expire_on_commit=False) as session, session.begin():
                if write and self.is_server:
                    session.connection().execute(select(func.pg_advisory_xact_lock(zlib.crc32(self.owner.encode()))))
                yield session
                if write:
                    self.signals.before_commit(session)
        except (failures.DBAPIError, failures.TimeoutError) as error:
            cause = str(getattr(error, "orig", "it is too busy")).strip().partition("\n")[0].rstrip(".")
            damaged = getattr(getattr(error, "orig", None), "sqlite_errorname", "").startswith(_DAMAGED)
            advice = (
                "The file is damaged: restore a backup into a new home"
                if damaged
                else "All that was saved before is safe; try again"
            )
            raise Unavailable(f"The database failed: {wording.clip(cause, 300)}. {advice}.") from None
        if write:
            self.signals.after_commit(session)


def _engine(settings: Settings) -> Engine:
    given = settings.database_url.get_secret_value()
    try:
        if not given:
            settings.home.mkdir(parents=True, exist_ok=True)
        url = make_url(given) if given else URL.create("sqlite", database=str(settings.database_file))
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() not in ("sqlite", "postgresql"):
            raise ValueError
        engine = create_engine(url, **_POSTGRESQL if url.get_backend_name() == "postgresql" else {})
    except OSError as error:
        raise PlancanvasError(f"Cannot use {settings.home} as the home folder: {error.strerror}.") from None
    except (failures.SQLAlchemyError, ImportError, ValueError):
        raise PlancanvasError(
            "PLANCANVAS_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///file."
        ) from None
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    else:
        event.listen(engine, "before_cursor_execute", _without_nul, retval=True)
    return engine


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # The driver would begin transactions late, and never around a migration.
    for pragma in ("busy_timeout = 15000", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    for tries_left in reversed(range(50)):  # This one does not wait for another process that is making the file.
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not tries_left or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.1)


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("write") else "BEGIN")


def _without_nul(_connection: Any, _cursor: Any, statement: str, parameters: Any, *_: Any) -> tuple[str, Any]:
    """PostgreSQL's text cannot hold the character 0. Inside JSON it is escaped, so no plan is touched."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: cleaned(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(cleaned, value))
        return value.replace("\0", "\ufffd") if isinstance(value, str) else value

    return statement, cleaned(parameters)
