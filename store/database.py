"""Opens the database, brings it up to date, and turns its failures into messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlmodel import Session

from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings

LOCAL_USER = "local"


class Database:
    def __init__(self, settings: Settings, owner: str = LOCAL_USER) -> None:
        self.owner = owner
        self.engine = _engine(settings)
        with self.session(write=True) as session:
            config = Config(attributes={"connection": session.connection()})
            config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise PlancanvasError("The database was made by a newer Plancanvas. Upgrade to open it.") from None

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[Session]:
        """One transaction. A writing one holds the write lock from its start, so what it reads stays true."""
        try:
            with (
                Session(self.engine.execution_options(write=write), expire_on_commit=False) as session,
                session.begin(),
            ):
                yield session
        except DBAPIError as error:
            raise PlancanvasError(f"The database failed, and nothing was changed: {error.orig}.") from None


def _engine(settings: Settings) -> Engine:
    url: str | URL = settings.database_url.get_secret_value()
    try:
        if not url:
            settings.home.mkdir(parents=True, exist_ok=True)
            url = URL.create("sqlite", database=str(settings.home / "plancanvas.db"))
        engine = create_engine(url)
    except OSError as error:
        raise PlancanvasError(f"Cannot use {settings.home} as the home folder: {error.strerror}.") from None
    except (SQLAlchemyError, ImportError, ValueError):
        raise PlancanvasError(
            "PLANCANVAS_DATABASE_URL is not a database URL for which a driver is installed."
        ) from None
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    return engine


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # The driver would begin transactions late, and never around a migration.
    for pragma in ("busy_timeout = 15000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("write") else "BEGIN")
