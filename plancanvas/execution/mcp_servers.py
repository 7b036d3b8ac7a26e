"""Talks to the MCP servers in the operator's configuration, through the official SDK."""

import asyncio
import contextlib
import json
import logging
import os
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

from plancanvas.domain import wording
from plancanvas.domain.tool import Tool
from plancanvas.errors import PlancanvasError
from plancanvas.execution.connections import McpServer
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.web import Web, goes_by_proxy, paced
from plancanvas.files import parse_json
from plancanvas.secrecy import without_keys

if TYPE_CHECKING:
    from mcp import Client

_MOST_PAGES = 1000
_REFUSED = (-32601, -32602)  # JSON-RPC's "no such method" and "invalid parameters": nothing was carried out.

Session = tuple["Client", dict[str, dict[str, Any]]]
"""A client, and its server's tools by name."""

logging.getLogger("mcp").addHandler(logging.NullHandler())  # Its failures are reported in words, not as tracebacks.


class McpServers:
    """Each server is started when it is first needed, and stopped by `close`."""

    def __init__(self, web: Web) -> None:
        self._web = web
        self._sessions: dict[str, asyncio.Future[Session]] = {}
        self._keepers: list[asyncio.Task[None]] = []
        self._closing = asyncio.Event()

    def configured(self, name: str) -> McpServer:
        server = self._web.connections.mcp.get(name)
        if server is None:
            raise Blocked(f"There is no MCP server called {wording.clip(name, 60)} in connections.yaml.")
        if server.url:
            self._web.admitted(server.url)
        return server

    async def tools(self, name: str) -> list[dict[str, Any]]:
        """Every page of the server's list, each tool marked with its server."""
        return [{"app": name} | tool | {"mcp": name} for tool in (await self._session(name))[1].values()]

    async def call(self, tool: Tool, arguments: dict[str, Any]) -> Any:
        from mcp.shared.exceptions import MCPError

        name, own, limits = tool.mcp or "", tool.original_name or tool.name, self._web.connections.limits
        client, listed = await self._session(name)
        if own not in listed:
            raise Failed(f"The MCP server {name} has no tool called {own}.")
        if tool.effect == "read" and (listed[own].get("annotations") or {}).get("readOnlyHint") is not True:
            raise Blocked(f"The catalog says that {own} only reads, but its server does not. Import its tools again.")
        await paced(f"mcp {name}", limits.per_second)
        try:
            async with asyncio.timeout(limits.seconds):
                result = await client.call_tool(own, arguments)
        except TimeoutError:
            raise Failed(
                f"The MCP server {name} gave no answer in {limits.seconds:g} seconds.", maybe_done=True
            ) from None
        except Exception as error:  # The SDK passes on whatever its transports raise.
            if isinstance(error, MCPError) and error.code in _REFUSED:
                raise Failed(self._said(str(error))) from None
            self._sessions.pop(name, None)
            raise Failed(
                f"The MCP server {name} failed: {self._said(str(error))}", passing=True, maybe_done=True
            ) from None
        text = "\n".join(part.text for part in result.content if part.type == "text")
        if result.is_error:
            raise Failed(self._said(text) or "The tool reported an error.", maybe_done=True)
        output = result.structured_content
        if output is None:
            output = text
            with contextlib.suppress(PlancanvasError):
                output = parse_json(text, "The result")
        if len(json.dumps(output)) > limits.megabytes * 1e6:
            raise Failed(f"The answer is larger than {limits.megabytes:g} MB.", maybe_done=True)
        return without_keys(output, self._web.keys)

    def _said(self, text: str) -> str:
        return wording.clip(without_keys(text, self._web.keys), 300)

    async def _session(self, name: str) -> Session:
        server = self.configured(name)
        if name not in self._sessions:
            self._sessions[name] = asyncio.get_running_loop().create_future()
            self._keepers.append(asyncio.create_task(self._keep(name, server, self._sessions[name])))
        try:
            return await asyncio.shield(self._sessions[name])
        except Failed:
            self._sessions.pop(name, None)
            raise

    async def _keep(self, name: str, server: McpServer, ready: asyncio.Future[Session]) -> None:
        """The SDK's client must be entered and left in one task."""
        try:
            async with (
                asyncio.timeout(self._web.connections.limits.seconds) as deadline,
                self._client(server) as client,
            ):
                listed = await _all_pages(client)
                deadline.reschedule(None)
                ready.set_result((client, listed))
                await self._closing.wait()
        except Exception as error:  # As above, often in groups.
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            if not ready.done():
                cause = self._said(str(error)) or "it gave no answer in time"
                ready.set_exception(
                    error
                    if isinstance(error, Failed)
                    else Failed(f"Cannot reach the MCP server {name}: {cause}.", passing=bool(server.url))
                )

    @contextlib.asynccontextmanager
    async def _client(self, server: McpServer) -> AsyncIterator["Client"]:
        import httpx2
        from mcp import Client, StdioServerParameters, stdio_client
        from mcp.client.streamable_http import streamable_http_client

        async with contextlib.AsyncExitStack() as stack:
            if server.url:
                headers = {"Authorization": f"Bearer {self._web.key(server.key)}"} if server.key else {}
                http = httpx2.AsyncClient(
                    headers=headers, timeout=None, trust_env=goes_by_proxy(self._web.admitted(server.url))
                )
                transport = streamable_http_client(server.url, http_client=await stack.enter_async_context(http))
            else:  # The SDK adds only PATH, HOME and the like to this environment.
                environment = {name: self._web.key(variable) for name, variable in server.env.items()}
                command = StdioServerParameters(
                    command=server.command[0], args=list(server.command[1:]), env=environment
                )
                transport = stdio_client(command, stack.enter_context(open(os.devnull, "w")))  # noqa: PTH123, SIM115
            async with Client(transport, cache=None, validate_tool_results=False) as client:
                yield client

    async def close(self) -> None:
        self._closing.set()
        await asyncio.gather(*self._keepers)


async def _all_pages(client: "Client") -> dict[str, dict[str, Any]]:
    tools: dict[str, dict[str, Any]] = {}
    cursor = None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools |= {tool.name: tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in page.tools}
        if (cursor := page.next_cursor) is None:
            return tools
    raise Failed(f"The MCP server's list of tools has more than {_MOST_PAGES:,} pages.")
