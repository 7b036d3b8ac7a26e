"""Makes one call by whichever way its tool is bound. Reads are retried and cached; a write is sent once."""

import asyncio
import hashlib
from collections.abc import Collection, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from plancanvas.domain import pointers
from plancanvas.domain.tool import Tool
from plancanvas.execution import services
from plancanvas.execution.connections import Connections
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.mcp_servers import McpServers
from plancanvas.execution.requests import outgoing
from plancanvas.execution.web import Web

Outcome = TypeVar("Outcome")

_BACKOFF = (0.4, 1.2, 3.0)
_LONGEST_WAIT = 60


def call_hash(tool: Tool, arguments: dict[str, Any]) -> str:
    return hashlib.sha256(pointers.canonical([tool.name, arguments]).encode(errors="replace")).hexdigest()[:24]


def to_the_end(work: Coroutine[Any, Any, Outcome]) -> Outcome:
    """Also where an event loop is running already, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(work)
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def is_bound(tool: Tool) -> bool:
    return bool(tool.http or tool.mcp or tool.service)


class Caller:
    def __init__(self, connections: Connections, hosts: Collection[str], *, retries: bool = True) -> None:
        self.web = Web(connections, hosts)
        self.mcp = McpServers(self.web)
        self._backoff = _BACKOFF if retries else ()
        self._reads: dict[str, asyncio.Task[Any]] = {}

    def check(self, tool: Tool, arguments: dict[str, Any]) -> None:
        """Raises, having sent nothing, if the call cannot or may not be made."""
        if tool.service:
            self.web.admit_all(services.addresses(self.web, tool.service))
        elif tool.mcp:
            self.mcp.configured(tool.mcp)
        elif tool.http:
            self.web.admitted(outgoing(tool.http, self._server(tool), arguments).url)
        else:
            advice = " Make this booking yourself." if tool.follows and tool.effect == "write" else ""
            raise Blocked(f"{tool.name} has no binding: no service stands behind it.{advice}")

    def _server(self, tool: Tool) -> str:
        return self.web.connections.servers.get(tool.app or "") or (tool.http.server if tool.http else "")

    async def call(self, tool: Tool, arguments: dict[str, Any]) -> tuple[Any, bool]:
        """The output, and whether an identical read had it already."""
        self.check(tool, arguments)
        if tool.effect == "write":
            try:
                return await self._once(tool, arguments), False
            finally:
                self._reads = {}  # What was read before may no longer be true.
        key = call_hash(tool, arguments)
        if not (cached := key in self._reads):
            self._reads[key] = asyncio.create_task(self._read(tool, arguments))
        return await self._reads[key], cached

    async def _read(self, tool: Tool, arguments: dict[str, Any]) -> Any:
        for pause in self._backoff:
            try:
                return await self._once(tool, arguments)
            except Failed as failure:
                if not failure.passing:
                    raise
                if (wait := max(pause, failure.retry_after or 0)) > _LONGEST_WAIT:
                    raise Failed(f"{failure} It asks to be tried again in {wait:,.0f} seconds.") from None
            await asyncio.sleep(wait)
        return await self._once(tool, arguments)

    async def _once(self, tool: Tool, arguments: dict[str, Any]) -> Any:
        if tool.service:
            return await services.call(self.web, tool.service, arguments)
        if tool.http and not tool.mcp:
            return await self.web.send(outgoing(tool.http, self._server(tool), arguments), tool.http.security)
        return await self.mcp.call(tool, arguments)
