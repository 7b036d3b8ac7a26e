"""Where a run is written down, so that it can be resumed and no write is sent twice."""

import secrets
from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from plancanvas.domain.plans.runs import Result


class Journal(Protocol):
    @property
    def id(self) -> str: ...

    def results(self) -> dict[str, Result]:
        """The latest of each step, and of each item of a loop."""

    def record(self, result: Result, earlier: Result | None) -> bool:
        """Keeps it for good before returning, unless the step's latest is no longer `earlier`: then it says False."""

    def note(self, kind: str, result: Result, cost: float = 0) -> None:
        """Adds a "run", a "call" or a "confirmation" to the log."""


@runtime_checkable
class Batching(Protocol):
    """A journal that can keep many results at the cost of one."""

    def record_reads(self, results: Sequence[Result], cost: float) -> None:
        """Keeps and logs them, whatever it held of them before. `cost` is that of one which was not cached."""


class Notepad:
    """A journal that lasts as long as the process."""

    def __init__(self, copied: Journal | None = None) -> None:
        self.id = copied.id if copied else secrets.token_hex(6)
        self._results = copied.results() if copied else {}

    def results(self) -> dict[str, Result]:
        return dict(self._results)

    def record(self, result: Result, earlier: Result | None) -> bool:
        if unchanged := self._results.get(result.id) == earlier:
            self._results[result.id] = result
        return unchanged

    def note(self, kind: str, result: Result, cost: float = 0) -> None:
        pass
