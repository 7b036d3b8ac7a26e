"""What became of each step in a run."""

from typing import Any, Literal

from plancanvas.domain.tool import Record

UNKNOWN = "It is not known whether this was carried out. Check with the service, then say whether it was."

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
    aborts: bool = False
    """Whether a rule forbade the whole plan at this step, which ends the run for good."""
    stamp: str = ""
    """Differs each time that it is written down."""

    def in_doubt(self) -> "Result":
        return self.model_copy(update={"status": "blocked", "waits_for": "outcome", "message": UNKNOWN})

    def interrupted(self) -> "Result":
        """As it stands if the process that was running it is gone."""
        if self.status != "running":
            return self
        return (
            self.in_doubt()
            if self.sent
            else self.model_copy(update={"status": "failed", "message": "It was interrupted."})
        )


class Run(Record):
    """A run's id, and the result of each step in the plan's order."""

    run: str | None
    steps: tuple[Result, ...]

    def to_json(self) -> dict[str, Any]:
        """Without the bookkeeping."""
        own = {"call", "stamp", "sent", "aborts"}
        return {
            "run": self.run,
            "steps": [
                step.model_dump(mode="json", exclude_defaults=True, exclude=own) | {"output": step.output}
                for step in self.steps
            ],
        }

    @property
    def succeeded(self) -> bool:
        return all(result.status in ("ok", "planned") for result in self.steps)
