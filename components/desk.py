"""What a component can see of the open board, and ask of the page."""

from collections.abc import Callable, Mapping, Sequence, Sized
from typing import Literal, Protocol

from plancanvas.checks.policy.judging import Verdict
from plancanvas.checks.validate import Finding
from plancanvas.domain.board import Board, Point
from plancanvas.domain.commands import Command
from plancanvas.domain.graph import Link
from plancanvas.domain.runs import Result
from plancanvas.layout.land import Land
from plancanvas.planner.correct import Correction
from plancanvas.retrieval.index import Index


class Desk(Protocol):
    id: str
    name: str
    board: Board
    land: Land
    findings: list[Finding]
    forbidden: dict[str, Verdict]
    results: dict[str, Result]
    """Of the latest run."""
    selected: tuple[str, ...]
    link: Link | None

    @property
    def index(self) -> Index: ...

    @property
    def busy(self) -> bool:
        """Whether the model is working for this board."""

    @property
    def signature(self) -> str:
        """Who is signed in; empty without sign-in."""

    @property
    def comments(self) -> Mapping[str, Sized]:
        """By step."""

    def may(self, needed: Literal["view", "edit", "approve", "own"]) -> bool: ...

    def attempt(self, command: Command) -> str:
        """Carries out a command. Returns why it was refused, or nothing."""

    def send(self, command: Command, then: Callable[[], None] | None = None) -> None:
        """Carries out a command and `then`, or shows why it was refused."""

    def select(self, names: Sequence[str]) -> None: ...

    def pick(self, link: Link | None) -> None: ...

    def explore(self, at: Point, tools: Sequence[str] = ()) -> None: ...

    def more_like(self, name: str) -> None: ...

    def draft(self) -> None: ...

    def correct(self, correction: Correction) -> None: ...

    def estimate(self) -> None: ...

    def adapt(self) -> None: ...

    def rate(self, what: str, which: str, good: bool) -> None: ...

    def find_alternative(self, name: str) -> None: ...

    def refine(self, instruction: str | None, only_selected: bool) -> None: ...
