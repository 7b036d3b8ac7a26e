"""A board's plan as it stands and as it was approved, and how a review of it stands."""

import json
from dataclasses import dataclass
from typing import Literal

from application.workspace import Workspace
from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import is_valid
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.differences import Difference, differences
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import plan_text
from plancanvas.errors import PlancanvasError
from plancanvas.exports.formats import exported
from store.approvals import Version
from store.tables import ReviewRow

Status = Literal["draft", "waiting", "sent_back", "approved", "changed"]


class NeverApproved(PlancanvasError):
    """There is no such approved version."""


@dataclass(frozen=True)
class Standing:
    status: Status
    """It is "changed" once the plan has been edited after its approval."""
    review: ReviewRow | None
    versions: list[Version]

    @property
    def comment(self) -> str | None:
        return self.review.comment if self.review and self.status == "sent_back" else None

    @property
    def asked_for(self) -> Plan | None:
        return Plan.model_validate(json.loads(self.review.plan)) if self.review else None


def standing_of(space: Workspace, board_id: str, *, approved: bool) -> Standing:
    """`approved` is of the plan as it is now. An approval from before a program asked does not answer it."""
    review, versions = space.reviews.of(board_id), space.approvals.versions(board_id)
    if review and not (versions and versions[0].revision > review.revision):
        return Standing("waiting" if review.comment is None else "sent_back", review, versions)
    return Standing("approved" if approved else "changed" if versions else "draft", review, versions)


def changes_since(space: Workspace, board_id: str, board: Board, version: Version) -> list[Difference]:
    plan, _ = space.approvals.plan(board_id, version)
    same_rules = plan.approval and (plan.approval.policy or "") == (parse_policy(board.policy).digest or "")
    return differences(plan, board.plan, board.catalog) + [Difference("set", None, "The rules changed")] * (
        not same_rules
    )


def present_text(space: Workspace, board_id: str, to: str, *, prices: bool = True) -> str:
    """The plan as it stands, as its file or an export."""
    row, board = space.boards.current(board_id)
    if to == "json" and prices:
        return space.plan_texts.get((row.id, row.revision), lambda: plan_text(board.plan))
    return exported(board.plan, to, board.catalog, valid=is_valid(space.findings(board_id, board)), prices=prices)


def approved_text(space: Workspace, board_id: str, revision: int | None, to: str, *, prices: bool = True) -> str:
    """Without a revision, of the last. An export is made with the tools as they were then."""
    versions = space.approvals.versions(board_id)
    if (version := next((own for own in versions if revision in (None, own.revision)), None)) is None:
        raise NeverApproved(
            f"No plan was approved at revision {revision}." if versions else "This board has no approved plan."
        )
    plan, catalog = space.approvals.plan(board_id, version)
    if to == "json" and prices:
        return plan_text(plan)
    return exported(plan, to, space.host(board_id, "view").atlas.catalog(catalog), valid=True, prices=prices)
