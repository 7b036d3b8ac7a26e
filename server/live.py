"""The WebSocket of an open board: requests come in, and their replies and every revision go out.

Its first message is a ticket. Actions are carried out in the order that they were sent, and look-ups beside them.
"""

import asyncio
import contextlib
import json
from typing import Any
from urllib.parse import urlsplit

from starlette.websockets import WebSocket, WebSocketDisconnect

from application import requests
from application.feed import Feed
from application.service import service
from application.tab import Tab
from application.workspace import workspace_of
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json
from server.tickets import ticket_from

ROUTE = "live"
REFUSED = 1008

_SECONDS_FOR_A_TICKET = 10
_MOST_WAITING = 500
_IDLE, _BUSY = 2.0, 0.2


async def live(socket: WebSocket) -> None:
    if not _is_own_origin(socket):
        await socket.close(REFUSED)
        return
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            ticket = ticket_from(await asyncio.wait_for(_text(socket), _SECONDS_FOR_A_TICKET))
            if ticket is None:
                raise PlancanvasError("The page has to be loaded again.")
            tab = await asyncio.to_thread(lambda: Tab(workspace_of(ticket.user), ticket.board, ticket.tab))
            await _Connection(socket, tab).serve()
        except (PlancanvasError, TimeoutError) as error:
            await socket.send_json({"trouble": str(error)})
            await socket.close(REFUSED)


def _is_own_origin(socket: WebSocket) -> bool:
    """Behind a proxy that rewrites the host, the app's own address is known from its settings."""
    own = {socket.headers.get("host")}
    with contextlib.suppress(PlancanvasError):
        own.add(urlsplit(service().engine.settings.url).netloc)
    return socket.headers.get("origin", "").partition("://")[2] in own - {"", None}


async def _text(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    if len(text := message.get("text") or "") > requests.LONGEST_REQUEST:
        raise PlancanvasError("That is too much text for one change.")
    return text


class _Connection:
    def __init__(self, socket: WebSocket, tab: Tab) -> None:
        self._socket, self._tab, self._feed = socket, tab, Feed(tab)
        self._actions = asyncio.Queue[dict[str, Any] | None](_MOST_WAITING)
        self._lookups = asyncio.Queue[dict[str, Any]](_MOST_WAITING)
        self._trouble = ""
        self._open = True

    async def serve(self) -> None:
        loop = asyncio.get_running_loop()
        with self._tab.space.database.signals.watching(self._tab.id, lambda: loop.call_soon_threadsafe(self._wake)):
            acting = asyncio.create_task(self._act())
            others = [asyncio.create_task(own) for own in (self._listen(), self._look_up())]
            ended, _ = await asyncio.wait([acting, *others], return_when=asyncio.FIRST_COMPLETED)
            self._open = False
            for task in others:
                task.cancel()
            self._wake()
            await acting  # What was sent just before a tab closed is still saved.
            for task in ended:
                task.result()

    def _wake(self) -> None:
        if self._actions.empty():
            self._actions.put_nowait(None)

    async def _listen(self) -> None:
        while True:
            if not isinstance(request := parse_json(await _text(self._socket), "The change"), dict):
                raise PlancanvasError("A request must be a JSON object.")
            await (self._actions if "do" in request else self._lookups).put(request)

    async def _look_up(self) -> None:
        while True:
            await self._send({"reply": await asyncio.to_thread(requests.look_up, self._tab, await self._lookups.get())})

    async def _act(self) -> None:
        request = None
        while self._open or request:
            await self._turn(request)
            try:
                pause = (_BUSY if self._feed.busy else _IDLE) if self._open else 0.01
                request = await asyncio.wait_for(self._actions.get(), pause)
            except TimeoutError:
                request = None
            if request is None and not self._actions.empty():
                request = self._actions.get_nowait()

    async def _turn(self, request: dict[str, Any] | None) -> None:
        """A reply goes out with its news, so that the page never shows one without the other.

        Word that the change is saved goes ahead, as the checks of a large plan take a while.
        """
        reply = await asyncio.to_thread(requests.act, self._tab, request) if request else None
        if reply and "error" not in reply:
            await self._send({"saved": reply["id"]})
        if message := await asyncio.to_thread(self._news) | ({"reply": reply} if reply else {}):
            await self._send(message)

    def _news(self) -> dict[str, Any]:
        try:
            parts, trouble = self._feed.news(), ""
        except PlancanvasError as error:  # The database may come back, and a board be shared or restored again.
            parts, trouble = {}, str(error)
        changed, self._trouble = parts or trouble != self._trouble, trouble
        return {"parts": parts, "trouble": trouble} if changed else {}

    async def _send(self, message: dict[str, Any]) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # `_listen` hears of the end too.
            await self._socket.send_text(json.dumps(message))
