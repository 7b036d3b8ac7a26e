"""Shares a model fairly: users take turns, a request at a time, however many each has waiting."""

import contextlib
import threading
from collections import deque
from collections.abc import Iterator

from plancanvas.errors import Cancelled, ModelError
from plancanvas.models.hub import Progress

MOST_WAITING = 200
MOST_WAITING_EACH = 24


class FairQueue:
    def __init__(self, slots: int) -> None:
        self.slots = slots
        self._served: list[str] = []
        self._waiting: dict[str, deque[object]] = {}
        """The users in the order of their turns, each with their requests."""
        self._changed = threading.Condition()

    @contextlib.contextmanager
    def turn(self, user: str, cancel: threading.Event, progress: Progress) -> Iterator[None]:
        waited = self._wait(user, cancel, progress)
        try:
            if waited:
                progress("Asking the model", None)
            yield
        finally:
            with self._changed:
                self._served.remove(user)
                if user in self._waiting:  # Whoever came during this request goes before the user's next.
                    self._waiting[user] = self._waiting.pop(user)
                self._changed.notify_all()

    def lull(self, cancel: threading.Event) -> None:
        """Returns once nobody has used the model for a second, so that work which can wait holds no one up."""
        with self._changed:
            while (self._changed.wait(1) or self._served or self._waiting) and not cancel.is_set():
                pass

    def _wait(self, user: str, cancel: threading.Event, progress: Progress) -> bool:
        ticket, waited = object(), False
        with self._changed:
            crowded = sum(map(len, self._waiting.values())) >= MOST_WAITING
            if crowded or len(self._waiting.get(user, ())) >= MOST_WAITING_EACH:
                whose = (
                    "The queue for the model is full" if crowded else "You have too many requests waiting for the model"
                )
                raise ModelError(f"{whose}. Try again in a minute.")
            own = self._waiting.setdefault(user, deque())
            own.append(ticket)
            try:
                while len(self._served) >= self.slots or next(iter(self._waiting.values()))[0] is not ticket:
                    if cancel.is_set():
                        raise Cancelled
                    if {*self._waiting, *self._served} != {user}:  # Behind oneself there is no queue to speak of.
                        waited, place = True, list(self._waiting).index(user) + 1
                        progress(f"You are number {place} in the queue for the model", None)
                    self._changed.wait(0.1)
                self._served.append(user)
                self._waiting[user] = self._waiting.pop(user)
            finally:
                own.remove(ticket)
                if not own:
                    del self._waiting[user]
                self._changed.notify_all()
        return waited
