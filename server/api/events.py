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

from application.reports import report_of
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
    """Stream one event for each revision, from the present one on: `{"board", "revision", "approval", "status"}`.

    `approval` is true of a revision that approved the plan, and `status` is the board's when the event is sent. A
    status that changes without a revision, as when a plan is sent back, is an event of the type `status`. The stream
    ends if the token or the share does.
    """
    present = (await run_in_threadpool(space.boards.row, board_id)).revision
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    seen, stamp, status = present - 1 if last_event_id is None else min(last_event_id, present), "", ""

    def news() -> list[dict[str, str]]:
        nonlocal seen, stamp, status
        again = admitted(request, "read")
        if (updated := again.boards.row(board_id).updated_at) == stamp:
            return []
        report, approvals = report_of(again, board_id, ""), {own.revision for own in again.approvals.versions(board_id)}

        def data(revision: int) -> str:
            told = {"board": board_id, "revision": revision, "approval": revision in approvals}
            return json.dumps(told | {"status": report.status})

        found = [{"id": str(own), "data": data(own)} for own in range(seen + 1, report.revision + 1)]
        if not found and report.status != status:
            found.append({"event": "status", "data": data(report.revision)})
        seen, stamp, status = report.revision, updated, report.status
        return found

    async def events() -> AsyncIterator[dict[str, str]]:
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        watching = space.database.signals.watching(board_id, lambda: loop.call_soon_threadsafe(woken.set))
        with watching, contextlib.suppress(PlancanvasError):  # A client that comes back is told why.
            while True:
                woken.clear()
                for event in await run_in_threadpool(news):
                    yield event
                if (left := deadline - time.monotonic()) <= 0:
                    return
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), min(left, _LOOK_EVERY))

    return EventSourceResponse(events())
