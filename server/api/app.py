"""Puts the routes together, describes them, and sets them in front of the pages."""

import functools
from typing import Any

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from application import commands
from plancanvas.errors import PlancanvasError
from server.api import boards, events, plans
from server.api.gate import Address
from server.api.problems import Problem, problem_for

PREFIX = "/api/v1"

_SCHEMAS = "#/components/schemas/{model}"

api = FastAPI(
    title="Plancanvas",
    version="1",
    description="Put a plan before a person, and fetch what they approved. Each scope includes those before it: "
    "read, edit, approve.",
    openapi_url=None,
    redirect_slashes=False,
    separate_input_output_schemas=False,
    generate_unique_id_function=lambda route: route.name,
    exception_handlers={HTTPException: problem_for, PlancanvasError: problem_for},
)
for routes in (boards.reading, boards.editing, plans.reading, plans.approving, events.reading):
    api.include_router(routes)


@api.get("/openapi.json")
def get_description(address: Address) -> dict[str, Any]:
    """Get this description. It needs no token."""
    return _description() | {"servers": [{"url": address + PREFIX}]}


@functools.cache
def _description() -> dict[str, Any]:
    description = api.openapi()
    components, problem = description["components"], Problem.model_json_schema(ref_template=_SCHEMAS)
    command, definitions = commands.schemas(_SCHEMAS)
    components["schemas"] |= definitions | problem.pop("$defs") | {"Problem": problem}
    components["schemas"]["NewCommand"]["properties"]["command"] = command
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return description


class Api:
    """A middleware, so that no cookie and no handler of the pages has a part in a program's request."""

    def __init__(self, app: ASGIApp) -> None:
        self._pages = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and f"{scope['path']}/".startswith(f"{PREFIX}/"):
            await api({**scope, "root_path": PREFIX}, receive, send)
        else:
            await self._pages(scope, receive, send)
