"""Tests a connection with one harmless call."""

import json
import time
from collections.abc import Collection, Iterable

from plancanvas.domain import wording
from plancanvas.domain.tool import Tool
from plancanvas.execution.caller import Caller, to_the_end
from plancanvas.execution.connections import Connections, address
from plancanvas.execution.failures import Failed
from plancanvas.execution.requests import Outgoing


def probe_api(tools: Iterable[Tool], connections: Connections, hosts: Collection[str]) -> str:
    """By a read that needs no argument, if the API has one. Raises with what is wrong."""
    bound = [(tool, tool.http) for tool in tools if tool.http]
    simple = [pair for pair in bound if pair[0].effect == "read" and not pair[0].inputs.required]
    tool, http = min(simple or bound, key=lambda pair: (not pair[1].security, len(pair[1].path)))

    async def probe() -> str:
        caller, started = Caller(connections, hosts, retries=False), time.monotonic()
        try:
            caller.web.check(server := caller.server_of(tool), http.security)
            if simple:
                await caller.call(tool, {})
                keyed = " with the key" * bool(caller.web.credentials.named_for(address(server), http.security))
                seconds = time.monotonic() - started
                return f"Connected: {http.method} {http.path} succeeded{keyed}, in {seconds:.1f} seconds."
            await caller.web.reply_to(Outgoing("GET", server), http.security)
        except Failed as failure:
            if simple or failure.status not in (400, 404, 405):
                raise
        finally:
            await caller.close()
        return "The address answers. Each of its reads needs an argument, so the key has not been tried."

    return to_the_end(probe())


def probe_mcp(name: str, connections: Connections, hosts: Collection[str]) -> str:
    return f"Connected: it has {wording.count(len(mcp_list(name, connections, hosts)), 'tool')}."


def mcp_list(name: str, connections: Connections, hosts: Collection[str]) -> list[dict[str, object]]:
    async def listed() -> list[dict[str, object]]:
        caller = Caller(connections, hosts)
        try:
            return await caller.mcp.tools(name)
        finally:
            await caller.close()

    return to_the_end(listed())


def mcp_tools(name: str, connections: Connections, hosts: Collection[str]) -> dict[str, bytes]:
    """The server's whole list, as a file to import."""
    return {f"{name}.json": json.dumps(mcp_list(name, connections, hosts)).encode()}
