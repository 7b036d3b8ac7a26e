"""What every request passes first: its token, the token's scope, and only then the reading of its body."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from application.requests import LONGEST_REQUEST
from application.service import service
from application.workspace import Workspace, workspace_of
from plancanvas.errors import PlancanvasError
from plancanvas.files import decode, parse_json
from server.api.problems import described, problem_for
from store.access import require_scope
from store.database import Scope
from store.tokens import Stranger, holder_of


def admitted(request: Request, scope: Scope) -> Workspace:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Stranger(
            'Send a token, as "Authorization: Bearer TOKEN". Settings, or plancanvas token create, makes one.'
        )
    require_scope(user := holder_of(service().database, token.strip()), scope)
    return workspace_of(user)


class _ReadRequest(Request):
    """Its JSON is read as a file's is, within the limit that a tab's requests have."""

    async def read(self) -> None:
        if self.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise HTTPException(415, 'Send the body as JSON, with "Content-Type: application/json".')
        self._content = bytearray()
        try:
            async for piece in self.stream():
                self._content += piece
                if len(self._content) > LONGEST_REQUEST:
                    raise HTTPException(413, f"The body is over the limit of {LONGEST_REQUEST:,} bytes.")
            self._value = await run_in_threadpool(
                lambda: parse_json(decode(bytes(self._content), "The body"), "The body")
            )
        except (PlancanvasError, ClientDisconnect) as error:
            raise HTTPException(400, str(error) or "The body is cut off.") from None

    async def body(self) -> bytes:
        return bytes(self._content)

    async def json(self) -> Any:
        return self._value


def routes_for(scope: Scope) -> APIRouter:
    """Routes that need a token of at least this scope. Their description says so."""

    class Guarded(APIRoute):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options["openapi_extra"] = {"security": [{"token": [scope]}]}
            super().__init__(*arguments, **options)

        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle, known = super().get_route_handler(), [own.alias for own in self.dependant.query_params]

            async def guarded(request: Request) -> Response:
                try:
                    request.state.space = await run_in_threadpool(admitted, request, scope)
                    if unknown := request.query_params.keys() - known:
                        takes = ", ".join(known) or "none"
                        raise HTTPException(422, f'There is no parameter "{min(unknown)}". This route takes {takes}.')
                    if self.body_field:
                        await (request := _ReadRequest(request.scope, request.receive)).read()
                    return await handle(request)
                except Exception as error:
                    return await problem_for(request, error)

            return guarded

    failures = (401, 404, 422, 503) if scope == "read" else (400, 401, 403, 404, 409, 413, 415, 422, 429, 503)
    return APIRouter(route_class=Guarded, responses=described(*failures))


async def _space(request: Request) -> Workspace:
    space: Workspace = request.state.space
    return space


async def address_of(request: Request) -> str:
    """The app's own: the one in the settings, or else the one that the client used."""
    return service().engine.settings.url.rstrip("/") or f"{request.url.scheme}://{request.url.netloc}"


Space = Annotated[Workspace, Depends(_space)]
Address = Annotated[str, Depends(address_of)]
