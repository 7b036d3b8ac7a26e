"""The checks on a board, under the board's own policy."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from plancanvas.checks.policy.judging import Verdict, verdicts
from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import Finding, validate
from plancanvas.domain.board import Board
from plancanvas.domain.plan import Step


def findings_of(board: Board) -> list[Finding]:
    return validate(board.plan, board.catalog, policy=parse_policy(board.policy))


def judged(board: Board, steps: Iterable[Step]) -> dict[str, Verdict]:
    return verdicts(parse_policy(board.policy), steps, board.catalog, board.head.context)


def forbidden(board: Board, steps: Iterable[Step]) -> dict[str, Verdict]:
    return {name: verdict for name, verdict in judged(board, steps).items() if verdict.forbids}


@dataclass(frozen=True)
class SetPolicy:
    text: str
    label: ClassVar[str] = "Change the rules"

    def run(self, board: Board) -> Board:
        same = parse_policy(self.text).digest == parse_policy(board.policy).digest
        return replace(board, policy=self.text, head=board.head if same else board.head.changed(approval=None))
