"""Talks to the MCP servers in the operator's configuration, through the official SDK."""

import asyncio
import contextlib
import json
import logging
import os
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any, TextIO, cast

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import wording
from plancanvas.execution.answers import ServiceReply, too_large
from plancanvas.execution.connections import McpServer, OAuthKey, Sandbox, secret
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.mcp_results import output_of, text_of
from plancanvas.execution.sandbox import confined
from plancanvas.execution.web import Web, goes_by_proxy, paced
from plancanvas.secrecy import is_secret_setting, without_keys

if TYPE_CHECKING:
    import httpx2
    from mcp import Client

_MOST_PAGES = 1000
_NO_SUCH_METHOD, _INVALID = -32601, -32602
_LAST_BYTES = 4000

logging.getLogger("mcp").addHandler(logging.NullHandler())  # Its failures are reported in words, not as tracebacks.


@dataclass
class _Session:
    ready: "asyncio.Future[tuple[Client, dict[str, dict[str, Any]]]]"
    """The client, and its server's tools by name."""
    errors: IO[bytes] = field(default_factory=tempfile.TemporaryFile)
    """What a command writes to standard error."""
    refusal: int = 0
    """The latest HTTP status, if it was 401 or 403."""
    ending: asyncio.Event = field(default_factory=asyncio.Event)


class McpServers:
    """Each server is started when it is first needed, and stopped by `close`."""

    def __init__(self, web: Web) -> None:
        self._web, self._credentials = web, web.credentials
        self._sessions: dict[str, _Session] = {}
        self._keepers: list[tuple[_Session, asyncio.Task[None]]] = []

    def configured(self, name: str) -> McpServer:
        server = self._web.connections.mcp.get(name)
        if server is None:
            raise Blocked(
                f"There is no MCP server called {wording.clip(name, 60)}. "
                "Add it on the Connections page or in connections.yaml."
            )
        if server.url:
            self._web.admit_all(
                [server.url, *([server.key.oauth.token_url] if isinstance(server.key, OAuthKey) else [])]
            )
        return server

    async def tools(self, name: str) -> list[dict[str, Any]]:
        """Every page of the server's list, each tool marked with its server."""
        return [{"app": name} | tool | {"mcp": name} for tool in (await self._session(name)).ready.result()[1].values()]

    async def call(self, tool: Tool, arguments: dict[str, Any]) -> ServiceReply:
        name, own, limits = tool.mcp or "", tool.original_name or tool.name, self._web.connections.limits
        session = await self._session(name)
        client, listed = session.ready.result()
        if own not in listed:
            raise Failed(f"The MCP server {name} has no tool called {own}.")
        if tool.effect == "read" and (listed[own].get("annotations") or {}).get("readOnlyHint") is not True:
            raise Blocked(f"The catalog says that {own} only reads, but its server does not. Import its tools again.")
        await paced(f"mcp {name}", limits.per_second)
        try:
            async with asyncio.timeout(limits.seconds):
                result = await client.call_tool(own, arguments)
        except Exception as error:  # The SDK passes on whatever its transports raise.
            raise self._failure(name, session, error) from None
        if result.is_error:
            raise Failed(self._said(text_of(result)) or "The tool reported an error.", maybe_done=True)
        output = output_of(result, self._credentials.used)
        if len(json.dumps(output)) > limits.megabytes * 1e6:
            raise too_large(limits.megabytes)
        return ServiceReply(output).without(self._credentials.used)

    def _failure(self, name: str, session: _Session, error: Exception) -> Failed:
        from mcp.shared.exceptions import MCPError

        if isinstance(error, MCPError) and error.code in (_NO_SUCH_METHOD, _INVALID) and not session.refusal:
            # The SDK also calls the parameters invalid when a handler that has run raises a validation error.
            return Failed(self._said(str(error)), maybe_done=error.code == _INVALID)
        is_late = isinstance(error, TimeoutError)
        if self._sessions.get(name) is session and (not is_late or self.configured(name).sandbox):
            del self._sessions[name]
            session.ending.set()
        if is_late:
            seconds = self._web.connections.limits.seconds
            return Failed(f"The MCP server {name} gave no answer in {seconds:g} seconds.", maybe_done=True)
        said = _refused(name, session.refusal) or f"The MCP server {name} failed: {self._cause(session, error)}"
        return Failed(said, passing=not session.refusal, maybe_done=True)

    def _said(self, text: str) -> str:
        return wording.clip(without_keys(text, self._credentials.used), 300)

    def _cause(self, session: _Session, error: BaseException) -> str:
        """With the last lines that a command wrote to standard error."""
        cause = self._said(str(error)).rstrip(".") or "it gave no answer in time"
        if session.errors.closed:
            return f"{cause}."
        session.errors.seek(max(0, session.errors.seek(0, os.SEEK_END) - _LAST_BYTES))
        text = without_keys(session.errors.read().decode(errors="replace"), self._credentials.used)
        last = " ".join([line.strip() for line in text.splitlines() if line.strip() and line[0] != " "][-2:])
        return f"{cause}. It said: {wording.clip(last[-400:], 400)}" if last else f"{cause}."

    async def _session(self, name: str) -> _Session:
        server = self.configured(name)
        if name not in self._sessions:
            new = self._sessions[name] = _Session(asyncio.get_running_loop().create_future())
            self._keepers.append((new, asyncio.create_task(self._keep(name, server, new))))
        session = self._sessions[name]
        try:
            await asyncio.shield(session.ready)
        except Failed:
            self._sessions.pop(name, None)
            raise
        return session

    async def _keep(self, name: str, server: McpServer, session: _Session) -> None:
        """The SDK's client must be entered and left in one task."""
        try:
            async with (
                asyncio.timeout(self._web.connections.limits.seconds) as deadline,
                self._client(server, session) as client,
            ):
                listed = await _all_pages(client)
                deadline.reschedule(None)
                session.ready.set_result((client, listed))
                await session.ending.wait()
        except Exception as error:  # As above, often in groups.
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            if not session.ready.done():
                verb, passing = "reach" if server.url else "start", bool(server.url) and not session.refusal
                said = f"Cannot {verb} the MCP server {name}: {self._cause(session, error)}"
                failure = (
                    error if isinstance(error, Failed) else Failed(_refused(name, session.refusal) or said, passing)
                )
                session.ready.set_exception(failure)

    @contextlib.asynccontextmanager
    async def _client(self, server: McpServer, session: _Session) -> AsyncIterator["Client"]:
        from mcp import Client, StdioServerParameters, stdio_client
        from mcp.client.streamable_http import streamable_http_client

        async with contextlib.AsyncExitStack() as stack:
            if server.url:
                http = await stack.enter_async_context(await self._http(server, session))
                transport = streamable_http_client(server.url, http_client=http)
            else:  # The SDK adds only PATH, HOME and the like to this environment.
                box = Sandbox() if server.sandbox is True else server.sandbox
                program, *arguments = confined(server.command, box) if box else server.command
                command = StdioServerParameters(command=program, args=arguments, env=self._environment(server))
                transport = stdio_client(command, cast(TextIO, session.errors))
            async with Client(transport, cache=None, validate_tool_results=False) as client:
                yield client

    def _environment(self, server: McpServer) -> dict[str, str]:
        values = {name: secret(variable) for name, variable in server.env.items()}
        for name, value in values.items():
            if is_secret_setting([name, server.env[name]], value):
                self._credentials.hide(value)
        return server.settings | values

    async def _http(self, server: McpServer, session: _Session) -> "httpx2.AsyncClient":
        import httpx2

        async def sign(request: httpx2.Request) -> None:
            if server.key and request.url.netloc == httpx2.URL(server.url).netloc:
                request.headers["Authorization"] = f"Bearer {await self._credentials.value(server.key)}"

        async def watch(response: httpx2.Response) -> None:
            if response.request.method == "POST":
                session.refusal = response.status_code if response.status_code in (401, 403) else 0
            if response.status_code == 401:
                self._credentials.forget(response.request.headers.get("Authorization", "").removeprefix("Bearer "))

        if server.key:
            await self._credentials.value(server.key)  # What is wrong with it is told before the SDK can wrap that.
        by_proxy = goes_by_proxy(self._web.admitted(server.url))
        return httpx2.AsyncClient(
            timeout=None, trust_env=by_proxy, event_hooks={"request": [sign], "response": [watch]}
        )

    async def close(self) -> None:
        for session, _ in self._keepers:
            session.ending.set()
        for session, keeper in self._keepers:
            await keeper
            session.errors.close()


def _refused(name: str, status: int) -> str:
    advice = "Check its key on the Connections page or in connections.yaml."
    return f"The MCP server {name} refused access (HTTP {status}). {advice}" if status else ""


async def _all_pages(client: "Client") -> dict[str, dict[str, Any]]:
    tools: dict[str, dict[str, Any]] = {}
    cursor = None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools |= {tool.name: tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in page.tools}
        if (cursor := page.next_cursor) is None:
            return tools
    raise Failed(f"The MCP server's list of tools has more than {_MOST_PAGES:,} pages.")
