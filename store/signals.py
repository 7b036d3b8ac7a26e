"""Tells whoever watches a board that it may have changed: on this replica, and through PostgreSQL on the others."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator

import psycopg
from sqlalchemy import Engine, func, select
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

_CHANNEL = "plancanvas_boards"
_TOUCHED = "boards"
_PATIENCE = 2.0


def touch(session: Session, board_id: str) -> None:
    """If the session writes, the board's watchers hear of it once it has committed."""
    session.info.setdefault(_TOUCHED, set()).add(board_id)


class Signals:
    """A signal can be lost, so a watcher also looks by itself now and then."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._is_server = engine, engine.dialect.name == "postgresql"
        self._watchers: list[tuple[str, Callable[[], object]]] = []
        self._lock = threading.Lock()
        self._listening = False

    @contextlib.contextmanager
    def watching(self, board_id: str, wake: Callable[[], object]) -> Iterator[None]:
        """`wake` is called from any thread, and must not block."""
        with self._lock:
            self._watchers.append((board_id, wake))
            if self._is_server and not self._listening:
                self._listening = True
                threading.Thread(target=self._listen, daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                self._watchers.remove((board_id, wake))

    def before_commit(self, session: Session) -> None:
        for board_id in session.info.get(_TOUCHED, ()) if self._is_server else ():
            session.connection().execute(select(func.pg_notify(_CHANNEL, board_id)))

    def after_commit(self, session: Session) -> None:
        for board_id in session.info.get(_TOUCHED, ()):
            self.ring(board_id)

    def ring(self, board_id: str) -> None:
        with self._lock:
            for watched, wake in self._watchers:
                if watched == board_id:
                    wake()

    def _is_needed(self) -> bool:
        with self._lock:
            self._listening = bool(self._watchers)
            return self._listening

    def _listen(self) -> None:
        while True:
            try:
                with self._engine.connect() as held:
                    connection = held.connection.driver_connection
                    assert isinstance(connection, psycopg.Connection)
                    held.detach()
                    connection.autocommit = True
                    connection.execute(f"LISTEN {_CHANNEL}")
                    while True:
                        for notice in connection.notifies(timeout=_PATIENCE):
                            self.ring(notice.payload)
                        if not self._watchers:
                            break
            except (psycopg.Error, SQLAlchemyError):
                time.sleep(_PATIENCE)
            if not self._is_needed():
                return
