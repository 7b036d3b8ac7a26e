"""The routes that give a board's plan, approve it, and give its approved versions."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query, Response

from application.programs import Program
from application.versions import approved_text, present_text
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import plan_text
from plancanvas.exports.formats import FILES
from server.api.bodies import BoardId, Format, NewApproval
from server.api.gate import Space, routes_for
from store.approvals import Version

reading, approving = routes_for("read"), routes_for("approve")

_To = Annotated[Format, Query(description="An export, in place of the plan file.")]
_Prices = Annotated[bool, Query(description="False leaves them out of an itinerary, a page or a calendar.")]

_JSON = "application/json"
_EXPORTS: dict[str, Any] = {kind: {} for _, kind in FILES.values()}
_EXPORTS[_JSON] = {"schema": {"anyOf": [{"$ref": "#/components/schemas/Plan"}, {"title": "Export", "type": "object"}]}}
_FILE: dict[int | str, dict[str, Any]] = {200: {"description": "The plan, or its export.", "content": _EXPORTS}}


@dataclass(frozen=True)
class Versions:
    approvals: list[Version]


def _file(text: str, to: str) -> Response:
    """A page that is opened from here has no part in the app's origin."""
    headers = {"Content-Security-Policy": "sandbox", "X-Content-Type-Options": "nosniff"}
    return Response(text.encode(errors="replace"), headers=headers, media_type=FILES[to][1] if to in FILES else _JSON)


@reading.get("/boards/{board_id}/plan", responses=_FILE, response_class=Response)
def get_plan(space: Space, board_id: BoardId, to: _To = "json", prices: _Prices = True) -> Response:
    """Get a board's plan as it stands, approved or not."""
    return _file(present_text(space, board_id, to, prices=prices), to)


@reading.get("/boards/{board_id}/approved", responses=_FILE, response_class=Response)
def get_approved_plan(
    space: Space,
    board_id: BoardId,
    to: _To = "json",
    prices: _Prices = True,
    revision: Annotated[int | None, Query(description="That of an earlier approval.")] = None,
) -> Response:
    """Get the last approved plan of a board, even after later edits."""
    return _file(approved_text(space, board_id, revision, to, prices=prices), to)


@reading.get("/boards/{board_id}/approvals")
def list_approvals(space: Space, board_id: BoardId) -> Versions:
    """List a board's approved versions, the latest first."""
    return Versions(space.approvals.versions(board_id))


@approving.post("/boards/{board_id}/approval", response_model=Plan)
def approve_plan(space: Space, board_id: BoardId, body: NewApproval) -> Response:
    """Approve a board's plan, as it was at that revision."""
    return _file(plan_text(Program(space).approve(board_id, body.revision, body.by)), "json")
