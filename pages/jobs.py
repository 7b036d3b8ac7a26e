"""Runs slow work off the page's thread, so that it survives reruns and reloads and can be cancelled."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from plancanvas.errors import Cancelled, PlancanvasError, Refused

UNEXPECTED = "Plancanvas hit a fault of its own. Your work is saved; the details are in the server's terminal."


@dataclass
class Job:
    activity: str
    done: float | None = None
    running: bool = True
    error: str = ""
    notes: list[str] = field(default_factory=list)
    cancel: threading.Event = field(default_factory=threading.Event)

    def report(self, activity: str, done: float | None) -> None:
        self.activity, self.done = activity, done

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)


class Jobs:
    """At most one job for each board."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def of(self, board_id: str) -> Job | None:
        """The running job, or the last one until it is forgotten."""
        return self._jobs.get(board_id)

    def forget(self, board_id: str) -> None:
        with self._lock:
            if board_id in self._jobs and not self._jobs[board_id].running:
                del self._jobs[board_id]

    def start(self, board_id: str, activity: str, work: Callable[[Job], None]) -> None:
        with self._lock:
            if board_id in self._jobs and self._jobs[board_id].running:
                raise Refused("The model is still working on this board. Wait for it, or cancel it.")
            job = self._jobs[board_id] = Job(activity)
        threading.Thread(target=_run, args=(job, work), daemon=True).start()

    def cancel_all(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel.set()


def _run(job: Job, work: Callable[[Job], None]) -> None:
    try:
        work(job)
    except Cancelled:
        pass
    except PlancanvasError as error:
        job.error = str(error)
    except Exception:
        logging.getLogger("plancanvas").exception("A job failed")
        job.error = UNEXPECTED
    finally:
        job.running = False
