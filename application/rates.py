"""How often one user may ask for something."""

import threading
import time
from collections import deque

from plancanvas.errors import Refused

CHANGES_A_MINUTE = 600
JOBS_A_MINUTE = 120


class TooOften(Refused):
    """The same request will be carried out within a minute."""


class Rate:
    def __init__(self, most: int, what: str) -> None:
        self._times: deque[float] = deque(maxlen=most)
        self._refusal = f"That is more than {most} {what} in a minute, which is the limit. Wait a moment."
        self._lock = threading.Lock()

    def count(self) -> None:
        with self._lock:
            if len(self._times) == self._times.maxlen and time.monotonic() - self._times[0] < 60:
                raise TooOften(self._refusal)
            self._times.append(time.monotonic())
