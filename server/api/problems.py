"""Turns every failure into a problem, as RFC 9457 has it."""

import logging
from dataclasses import asdict
from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from application.jobs import UNEXPECTED
from application.rates import TooOften
from application.versions import NeverApproved
from plancanvas.checks.approval import InvalidPlan
from plancanvas.checks.validate import Finding
from plancanvas.domain.plans.plan_file import first_problem
from plancanvas.errors import PlancanvasError
from store.access import Forbidden, NoBoard
from store.conflicts import Busy, Stale
from store.database import Unavailable
from store.tokens import Stranger

MEDIA_TYPE = "application/problem+json"

_STATUSES = {Stranger: 401, Forbidden: 403, NoBoard: 404, NeverApproved: 404, Stale: 409, Busy: 409, TooOften: 429}
_STATUSES |= {Unavailable: 503}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}, 503: {"Retry-After": "5"}}
_MEANINGS = {
    400: "The body is not JSON.",
    401: "There is no token, or it is unknown, revoked or expired.",
    403: "The token's scope, or its user's role on the board, is too weak.",
    404: "There is no such thing, or it is not the user's to see.",
    409: "The board has moved on, or the model is still working on it. Nothing was changed.",
    413: "The body is too large.",
    415: "The body is not sent as application/json.",
    422: "The request cannot be carried out. Nothing was changed.",
    429: "The user has asked too often within a minute.",
    502: "The model failed.",
    503: "The database failed.",
}


class Problem(BaseModel):
    """RFC 9457. `detail` names the cause, and `findings` are those of a plan that is not valid."""

    type: str
    title: str
    status: int
    detail: str
    findings: list[Finding] = []


def described(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": _MEANINGS[status], "content": content} for status in statuses}


async def problem_for(request: Request, error: Exception) -> JSONResponse:
    status, detail, headers = 500, UNEXPECTED, dict[str, str]()
    if isinstance(error, PlancanvasError):
        status, detail = _STATUSES.get(type(error), 422), str(error)
    elif isinstance(error, RequestValidationError):
        status, detail = 422, f"That cannot be used: {first_problem(error)}"
    elif isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, dict(error.headers or {})
        if detail == HTTPStatus(status).phrase:
            detail = f"There is no route {request.method} {request.url.path}. /api/v1/openapi.json lists them all."
    else:
        logging.getLogger("plancanvas").error("A request failed", exc_info=error)
    detail = detail.encode(errors="replace").decode()
    content: dict[str, Any] = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    content |= {"detail": detail} | (
        {"findings": list(map(asdict, error.findings))} if isinstance(error, InvalidPlan) else {}
    )
    return JSONResponse(content, status, _HEADERS.get(status, {}) | headers, MEDIA_TYPE)
