"""Makes one call by whichever way its tool is bound. Reads are retried and cached; a write is sent once."""

import asyncio
from collections.abc import Collection, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from plancanvas.domain.plans.runs import short_hash
from plancanvas.domain.tools.tool import Tool
from plancanvas.execution import services
from plancanvas.execution.answers import ServiceReply
from plancanvas.execution.connections import Connections, address, host_of
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.mcp_servers import McpServers
from plancanvas.execution.requests import outgoing
from plancanvas.execution.web import Web

Outcome = TypeVar("Outcome")

_BACKOFF = (0.4, 1.2, 3.0)
_LONGEST_WAIT = 60
_UNBOUND = (
    " If it is a tool of an MCP server, add that on the Connections page or in connections.yaml,"
    " and import the tools from the server."
)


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
        self.web = Web(connections, hosts, pooled=True)
        self.mcp = McpServers(self.web)
        self._backoff = _BACKOFF if retries else ()
        self._reads: dict[str, asyncio.Task[ServiceReply]] = {}

    def check(self, tool: Tool, arguments: dict[str, Any]) -> None:
        """Raises, having sent nothing, if the call cannot or may not be made."""
        if tool.service:
            self.web.admit_all(services.addresses(self.web, tool.service))
        elif tool.mcp:
            self.mcp.configured(tool.mcp)
        elif tool.http:
            outgoing(tool.http, server := self.server_of(tool), arguments)
            self.web.check(server, tool.http.security)
        else:
            books = tool.follows and tool.effect == "write"
            advice = " Make this booking yourself." if books else "" if tool.trip else _UNBOUND
            raise Blocked(f"{tool.name} has no binding: no service stands behind it.{advice}")

    def server_of(self, tool: Tool) -> str:
        return self.web.connections.servers.get(tool.app or "") or (tool.http.server if tool.http else "")

    def receiver_of(self, tool: Tool) -> str:
        """The host or the MCP server that gets its calls, if it has a usable one."""
        try:
            return tool.mcp or host_of(address(self.server_of(tool)))
        except Blocked:
            return ""

    async def call(self, tool: Tool, arguments: dict[str, Any], page: str = "") -> tuple[ServiceReply, bool]:
        """The reply, and whether an identical read had it already. `page` is an address in place of its own."""
        if tool.effect == "write":
            try:
                return await self._once(tool, arguments), False
            finally:
                self._reads = {}  # What was read before may no longer be true.
        key = short_hash(tool.name, arguments, page)
        if not (cached := key in self._reads):
            self._reads[key] = asyncio.create_task(self._read(tool, arguments, page))
        return await self._reads[key], cached

    async def _read(self, tool: Tool, arguments: dict[str, Any], page: str) -> ServiceReply:
        for pause in self._backoff:
            try:
                return await self._once(tool, arguments, page)
            except Failed as failure:
                if not failure.passing:
                    raise
                if (wait := max(pause, failure.retry_after or 0)) > _LONGEST_WAIT:
                    raise Failed(f"{failure} It asks to be tried again in {wait:,.0f} seconds.", passing=True) from None
            await asyncio.sleep(wait)
        return await self._once(tool, arguments, page)

    async def _once(self, tool: Tool, arguments: dict[str, Any], page: str = "") -> ServiceReply:
        if tool.service:
            return ServiceReply(await services.call(self.web, tool.service, arguments))
        if tool.mcp or not tool.http:
            return await self.mcp.call(tool, arguments)
        request = outgoing(tool.http, self.server_of(tool), arguments)
        if page:
            own, other = address(request.url), address(page)
            if (own.scheme, host_of(own)) != (other.scheme, host_of(other)):
                raise Failed(f"Its next page is at {other.scheme}://{host_of(other)}, which is another host.")
            request.url = page
        request.reads = tool.effect == "read"
        return await self.web.reply_to(request, tool.http.security, tool.output_headers)

    async def close(self) -> None:
        await self.mcp.close()
        await self.web.close()
