"""Where a run is written down, so that it can be resumed and no write is sent twice."""

import secrets
from typing import Protocol

from plancanvas.domain.runs import Result


class Journal(Protocol):
    @property
    def id(self) -> str: ...

    def results(self) -> dict[str, Result]:
        """The latest of each step."""

    def record(self, result: Result, earlier: Result | None) -> bool:
        """Keeps it for good before returning, unless the step's latest is no longer `earlier`: then it says False."""

    def note(self, kind: str, result: Result, cost: float = 0) -> None:
        """Adds a "run", a "call" or a "confirmation" to the log."""


class Notepad:
    """A journal that lasts as long as the process."""

    def __init__(self) -> None:
        self.id = secrets.token_hex(6)
        self._results: dict[str, Result] = {}

    def results(self) -> dict[str, Result]:
        return dict(self._results)

    def record(self, result: Result, earlier: Result | None) -> bool:
        if unchanged := self._results.get(result.id) == earlier:
            self._results[result.id] = result
        return unchanged

    def note(self, kind: str, result: Result, cost: float = 0) -> None:
        pass
