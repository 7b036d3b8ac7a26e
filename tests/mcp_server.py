"""An MCP server on the official SDK that lists one tool a page. With a port it serves HTTP, and otherwise stdio."""

import os
import sys
from pathlib import Path

import anyio
import uvicorn
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

LEDGER = Path(sys.argv[1])
READS = {"environment": True, "flaky": True, "notes.add": False, "crash": False}


async def list_tools(_context, params):
    at = int(params.cursor) if params and params.cursor else 0
    name = list(READS)[at]
    tool = types.Tool(
        name=name, input_schema={"type": "object"}, annotations=types.ToolAnnotations(read_only_hint=READS[name])
    )
    return types.ListToolsResult(tools=[tool], next_cursor=str(at + 1) if at + 1 < len(READS) else None)


async def call_tool(_context, params):
    first = not LEDGER.exists() or params.name not in LEDGER.read_text()
    with LEDGER.open("a") as file:
        file.write(f"{params.name}\n")
    if params.name in ("crash", "flaky") and first:
        os._exit(1)
    return types.CallToolResult(
        content=[], structured_content={"seen": dict(os.environ) if params.name == "environment" else params.arguments}
    )


server = Server("notes", on_list_tools=list_tools, on_call_tool=call_tool)


async def over_stdio():
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


if sys.argv[2:]:
    uvicorn.run(server.streamable_http_app(), port=int(sys.argv[2]), log_level="error")
else:
    anyio.run(over_stdio)
