"""The ways in which a call does not succeed."""

from dataclasses import dataclass

from plancanvas.errors import PlancanvasError


@dataclass(eq=False)
class Failed(PlancanvasError):
    message: str
    passing: bool = False
    """Whether the same call may work later."""
    maybe_done: bool = False
    """Whether the server may have carried it out."""
    retry_after: float | None = None
    status: int = 0

    def __str__(self) -> str:
        return self.message


@dataclass(eq=False)
class Blocked(Failed):
    """Plancanvas itself would not go on."""

    host: str = ""
    """The hosts, between spaces, that the user has yet to allow, if that is the reason."""
