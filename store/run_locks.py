"""A lock on a run that ends with the process that holds it, however that ends."""

import contextlib
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from plancanvas.errors import PlancanvasError, Refused
from store.database import Database

_PATIENCE = 10
_RUNS = 1
"""Sets these apart from PostgreSQL's other advisory locks."""


@contextlib.contextmanager
def locked(database: Database, run_id: str) -> Iterator[bool]:
    """Gives whether it had to wait."""
    with (_on_the_server if database.is_server else _in_a_file)(database, run_id) as take:
        started, waited = time.monotonic(), False
        while not take():
            if time.monotonic() - started > _PATIENCE:
                raise Refused(f"Run {run_id} is being carried out by another process, so nothing was sent from here.")
            waited = True
            time.sleep(0.1)
        yield waited


@contextlib.contextmanager
def _in_a_file(database: Database, run_id: str) -> Iterator[Callable[[], bool]]:
    lock = FileLock(Path(database.engine.url.database or "").with_name("locks") / f"{run_id}.lock", thread_local=False)

    def take() -> bool:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError as error:
            raise PlancanvasError(f"Cannot lock the run in {lock.lock_file}: {error.strerror}.") from None
        return True

    try:
        yield take
    finally:
        lock.release()


@contextlib.contextmanager
def _on_the_server(database: Database, run_id: str) -> Iterator[Callable[[], bool]]:
    wish = select(func.pg_try_advisory_lock(_RUNS, zlib.crc32(run_id.encode()) >> 1))
    try:
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.detach()  # Closing it is what lets go of the lock.
            yield lambda: bool(connection.scalar(wish))
    except SQLAlchemyError:
        raise PlancanvasError("The database failed, so the run cannot be locked. Try again.") from None
