"""The route that streams a board's revisions."""

import asyncio
import contextlib
import json
import math
import time
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import Header, Query, Request, Response
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from plancanvas.errors import PlancanvasError
from server.api.bodies import BoardId
from server.api.gate import Space, admitted, routes_for

reading = routes_for("read")

_LOOK_EVERY = 2.0
_STREAM: dict[int | str, dict[str, Any]] = {200: {"description": "The events.", "content": {"text/event-stream": {}}}}


@reading.get("/boards/{board_id}/events", responses=_STREAM, response_class=Response)
async def watch_board(
    request: Request,
    space: Space,
    board_id: BoardId,
    last_event_id: Annotated[int | None, Header(ge=0, description="Go on after this revision.")] = None,
    seconds: Annotated[int | None, Query(ge=0, le=86_400, description="End the stream after so long.")] = None,
) -> Response:
    """Stream one event for each revision, from the present one on: `{"board", "revision", "approval"}`.

    `approval` is true of a revision that approved the plan. The stream ends if the token or the share does.
    """
    present = (await run_in_threadpool(space.boards.row, board_id)).revision
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)

    def news(seen: int) -> list[dict[str, Any]]:
        again = admitted(request, "read")
        if (latest := again.boards.row(board_id).revision) == seen:
            return []
        approved = {version.revision for version in again.approvals.versions(board_id)}
        return [
            {"board": board_id, "revision": own, "approval": own in approved} for own in range(seen + 1, latest + 1)
        ]

    async def events(seen: int) -> AsyncIterator[dict[str, Any]]:
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        watching = space.database.signals.watching(board_id, lambda: loop.call_soon_threadsafe(woken.set))
        with watching, contextlib.suppress(PlancanvasError):  # A client that comes back is told why.
            while True:
                woken.clear()
                for event in await run_in_threadpool(news, seen):
                    seen = event["revision"]
                    yield {"id": str(seen), "data": json.dumps(event)}
                if (left := deadline - time.monotonic()) <= 0:
                    return
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), min(left, _LOOK_EVERY))

    return EventSourceResponse(events(present - 1 if last_event_id is None else min(last_event_id, present)))
