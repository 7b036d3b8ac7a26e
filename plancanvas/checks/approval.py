"""Approves a valid plan and, on a board, has its doubts acknowledged first."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, ClassVar

from plancanvas.checks.boards import findings_of
from plancanvas.checks.goal import Doubt
from plancanvas.checks.policy.language import NO_POLICY, Policy, parse_policy
from plancanvas.checks.validate import Finding, is_valid, validate
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import Approval, Plan
from plancanvas.domain.plans.plan_file import digest
from plancanvas.domain.tools.tool import Tool
from plancanvas.errors import PlancanvasError, Refused


class InvalidPlan(Refused):
    """The plan has errors, so it cannot be approved or run. They are in `findings`."""

    def __init__(self, findings: list[Finding], done: str = "approved") -> None:
        errors = [finding for finding in findings if finding.level == "error"]
        super().__init__(f"Only a valid plan can be {done}. {' '.join(error.message for error in errors[:3])}")
        self.findings = findings


def approve(
    plan: Plan, by: str, catalog: Mapping[str, Tool], *, trust_plan: bool = False, policy: Policy = NO_POLICY
) -> Plan:
    """The plan with a new approval, in place of any that it had."""
    name = by.encode(errors="replace").decode().strip()
    if not name:
        raise PlancanvasError("An approval needs the name of who approves.")
    findings = validate(plan.changed(approval=None), catalog, trust_plan=trust_plan, policy=policy)
    if not is_valid(findings):
        raise InvalidPlan(findings)
    at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    facts = {"by": name, "at": at} | ({"policy": policy.digest} if policy.digest else {})
    unsigned = plan.changed(approval=Approval(**facts, digest=""))
    return plan.changed(approval=Approval(**facts, digest=digest(unsigned)))


def has_valid_approval(board: Board, findings: list[Finding]) -> bool:
    return board.head.approval is not None and is_valid(findings)


def to_acknowledge(board: Board, findings: list[Finding]) -> list[Doubt]:
    """The times and prices of offers are a sheet's facts, not guesses, so a warning about those counts too."""
    codes = ("goal", "time", "budget", "drift") if any(step.offered for step in board.steps) else ("goal",)
    return [Doubt(own.step, own.message) for own in findings if own.code in codes and own.level == "warning"]


def is_acknowledged(plan: Plan, doubt: Doubt) -> bool:
    return doubt._asdict() in _acknowledged(plan)


def _acknowledged(plan: Plan) -> list[Any]:
    written = (plan.model_extra or {}).get("acknowledged")
    return written if isinstance(written, list) else []


@dataclass(frozen=True)
class Acknowledge:
    """A person has seen a finding, and wants the plan all the same."""

    doubt: Doubt
    seen: bool = True
    label: ClassVar[str] = "Acknowledge a finding"

    def run(self, board: Board) -> Board:
        kept = [
            doubt._asdict()
            for doubt in to_acknowledge(board, findings_of(board))
            if (self.seen if doubt == self.doubt else is_acknowledged(board.head, doubt))
        ]
        if kept == _acknowledged(board.head):
            return board
        return replace(board, head=board.head.changed(acknowledged=kept or None, approval=None))


@dataclass(frozen=True)
class VoidApproval:
    label: ClassVar[str] = "Take the approval back"

    def run(self, board: Board) -> Board:
        return replace(board, head=board.head.changed(approval=None)) if board.head.approval else board


@dataclass(frozen=True)
class Approve:
    """The command that approves a board's plan."""

    by: str
    label: ClassVar[str] = "Approve"

    def run(self, board: Board) -> Board:
        if not board.order:
            raise Refused("The plan has no steps to approve.")
        for doubt in to_acknowledge(board, findings_of(board)):
            if not is_acknowledged(board.head, doubt):
                raise Refused(f"Acknowledge this first, or change the plan. {doubt.message}")
        return replace(
            board, head=approve(board.plan, self.by, board.catalog, policy=parse_policy(board.policy)).changed(steps=())
        )
