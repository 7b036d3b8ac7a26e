"""Runs slow work off the page's thread, so that it survives reruns and reloads and can be cancelled."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from application.rates import JOBS_A_MINUTE, Rate
from plancanvas.errors import Cancelled, ModelError, PlancanvasError
from store.conflicts import Busy

UNEXPECTED = "Plancanvas hit a fault of its own. Your work is saved; the details are in the server's terminal."

_MOST_KEPT = 200


@dataclass
class Job:
    key: str
    activity: str
    done: float | None = None
    error: str = ""
    model_failed: bool = False
    result: object = None
    notes: list[str] = field(default_factory=list)
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    ended: float = math.inf
    """On the clock of `time.perf_counter`."""
    cancel: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        return self.ended == math.inf

    def report(self, activity: str, done: float | None) -> None:
        """Also where work that has been cancelled stops."""
        if self.cancel.is_set():
            raise Cancelled
        self.activity, self.done = activity, done

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)


class Jobs:
    """At most one job for each key, such as a board's id."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.RLock()
        self._rate = Rate(JOBS_A_MINUTE, "pieces of work")

    def of(self, key: str) -> Job | None:
        """The running job, or the last one until it is forgotten."""
        return self._jobs.get(key)

    def forget(self, key: str) -> None:
        with self._lock:
            if key in self._jobs and not self._jobs[key].running:
                del self._jobs[key]

    def start(self, key: str, activity: str, work: Callable[[Job], object]) -> Job:
        with self._lock:
            if key in self._jobs and self._jobs[key].running:
                raise Busy
            self._rate.count()
            for old in [old for old, job in self._jobs.items() if not job.running][:-_MOST_KEPT]:
                del self._jobs[old]
            self._jobs.pop(key, None)
            job = self._jobs[key] = Job(key, activity)
        threading.Thread(target=_run, args=(job, work), daemon=True).start()
        return job

    def ensure(self, key: str, activity: str, work: Callable[[Job], object]) -> Job:
        """Starts the work, unless it is running, or has failed and not been forgotten."""
        with self._lock:
            job = self._jobs.get(key)
            return job if job and (job.running or job.error) else self.start(key, activity, work)

    def cancel_all(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel.set()


def _run(job: Job, work: Callable[[Job], object]) -> None:
    try:
        job.result = work(job)
    except Cancelled:
        pass
    except PlancanvasError as error:
        job.error, job.model_failed = str(error), isinstance(error, ModelError)
    except Exception:
        logging.getLogger("plancanvas").exception("A job failed")
        job.error = UNEXPECTED
    finally:
        job.ended = time.perf_counter()
