"""Tests a connection with one harmless call."""

import json
from collections.abc import Collection, Iterable

from plancanvas.domain.tools.tool import Http, Tool
from plancanvas.domain.values import wording
from plancanvas.execution.caller import Caller, to_the_end
from plancanvas.execution.connections import Connections, address
from plancanvas.execution.failures import Failed
from plancanvas.execution.requests import Outgoing

_MOST_TRIED = 5
_NOT_THERE = (400, 404, 405)


def probe_api(tools: Iterable[Tool], connections: Connections, hosts: Collection[str]) -> str:
    """By a read that needs no argument, if the API has one. Raises with what is wrong."""
    bound = sorted(
        ((tool, tool.http) for tool in tools if tool.http), key=lambda pair: (not pair[1].security, len(pair[1].path))
    )
    simple = [pair for pair in bound if pair[0].effect == "read" and not pair[0].inputs.required][:_MOST_TRIED]

    async def probe() -> str:
        caller = Caller(connections, hosts, retries=False)
        try:
            return await (_by_a_read(caller, simple) if simple else _by_its_address(caller, *bound[0]))
        finally:
            await caller.close()

    return to_the_end(probe())


async def _by_a_read(caller: Caller, reads: list[tuple[Tool, Http]]) -> str:
    (tool, http), *others = reads
    try:
        caller.check(tool, {})
        await caller.call(tool, {})
    except Failed as failure:
        if others and failure.status in _NOT_THERE:
            return await _by_a_read(caller, others)
        raise Failed(f"{http.method} {http.path}: {failure}" if failure.status else str(failure)) from None
    keyed = " with the key" * bool(caller.web.credentials.named_for(address(caller.server_of(tool)), http.security))
    return f"Connected: {http.method} {http.path} succeeded{keyed}."


async def _by_its_address(caller: Caller, tool: Tool, http: Http) -> str:
    try:
        await caller.web.reply_to(Outgoing("GET", caller.server_of(tool)), http.security)
    except Failed as failure:
        if failure.status not in _NOT_THERE:
            raise
    return "The address answers. Each of its reads needs an argument, so none was tried."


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
