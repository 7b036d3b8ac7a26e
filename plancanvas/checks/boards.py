"""The checks on a board, under the board's own policy."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from plancanvas.checks.policy.judging import Verdict, verdicts
from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import Finding, validate
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import Step
from plancanvas.recent import Memo


def findings_of(board: Board) -> list[Finding]:
    return validate(board.plan, board.catalog, policy=parse_policy(board.policy))


def judged(board: Board, steps: Iterable[Step]) -> dict[str, Verdict]:
    return verdicts(parse_policy(board.policy), steps, board.catalog, board.head.context)


def forbidden(board: Board, steps: Iterable[Step]) -> dict[str, Verdict]:
    return {name: verdict for name, verdict in judged(board, steps).items() if verdict.forbids}


class Checker:
    """Checks one board after each change, going over only the steps that are not the very ones it saw last."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._memo, self._lock = Memo(), threading.Lock()
        self._findings: list[Finding] = []
        self._forbidden: dict[str, Verdict] = {}

    def check(self, board: Board) -> tuple[list[Finding], dict[str, Verdict]]:
        """The plan's findings, and the nodes that the policy forbids."""
        with self._lock:
            return self._check(board)

    def _check(self, board: Board) -> tuple[list[Finding], dict[str, Verdict]]:
        last, self._board = self._board, board
        alike = last is not None and _setting(last) == _setting(board)
        old = last.nodes if last and alike else {}
        if not alike:
            self._memo, self._forbidden = Memo(), {}
        if not (last and alike and last.head == board.head and list(map(id, last.steps)) == list(map(id, board.steps))):
            self._findings = validate(board.plan, board.catalog, policy=parse_policy(board.policy), memo=self._memo)
        # A step with a link is judged on the day of the step that feeds it.
        fresh = {name: node.step for name, node in board.nodes.items() if old.get(name) is not node}
        fresh |= {step.id: step for step in board.steps} if fresh.keys() & board.order else {}
        kept = {name: own for name, own in self._forbidden.items() if name in board.nodes and name not in fresh}
        found = verdicts(parse_policy(board.policy), fresh.values(), board.catalog, board.head.context, self._memo)
        self._forbidden = kept | {name: verdict for name, verdict in found.items() if verdict.forbids}
        return self._findings, self._forbidden


def _setting(board: Board) -> tuple[object, ...]:
    return board.catalog.version, board.policy, board.head.context


@dataclass(frozen=True)
class SetPolicy:
    text: str
    label: ClassVar[str] = "Change the rules"

    def run(self, board: Board) -> Board:
        same = parse_policy(self.text).digest == parse_policy(board.policy).digest
        return replace(board, policy=self.text, head=board.head if same else board.head.changed(approval=None))
