"""What became of each step in a run."""

from typing import Any, Literal

from plancanvas.domain.tool import Record

Status = Literal["ok", "failed", "blocked", "skipped", "planned", "running"]
Wait = Literal["host", "confirmation", "outcome"]


class Result(Record):
    """What became of one step."""

    id: str
    tool: str
    status: Status
    output: Any = None
    message: str = ""
    arguments: dict[str, Any] | None = None
    """The real ones, without credentials."""
    call: str = ""
    """A hash of the tool and the real arguments, which a confirmation is for."""
    waits_for: Wait | None = None
    """What the user can give to let it go on. "outcome" means a write that may or may not have happened."""
    host: str = ""
    seconds: float = 0
    cached: bool = False
    sent: bool = False
    """Whether it is a write that has been, or may have been, carried out."""


class Run(Record):
    """A run's id, and the result of each step in the plan's order."""

    run: str | None
    steps: tuple[Result, ...]

    @property
    def succeeded(self) -> bool:
        return all(result.status in ("ok", "planned") for result in self.steps)
