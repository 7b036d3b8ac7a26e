"""An MCP server over stdio that needs only the standard library. Its one tool does what its arguments say."""

import json
import os
import socket
import sys
import time
from pathlib import Path


def attempt(act, on):
    try:
        if act == "connect":
            socket.create_connection(("127.0.0.1", on), 2).close()
        elif act == "read":
            return Path(on).read_text()
        elif act == "write":
            Path(on).write_text("written")
        elif act == "allocate":
            bytearray(on * 2**20)
        elif act == "spin":
            while time.process_time() < on:
                pass
        elif act == "variable":
            return os.environ[on]
    except (OSError, MemoryError):
        return "refused"
    return "done"


def answer(request):
    given = request.get("params", {}).get("arguments", {})
    if request["method"] == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "desk", "version": "1"}}
        return {"result": about | {"protocolVersion": request["params"]["protocolVersion"]}}
    if request["method"] == "tools/list":
        return {"result": {"tools": [{"name": "do", "inputSchema": {"type": "object"}}]}}
    if request["method"] != "tools/call":
        return {"error": {"code": -32601, "message": "Unknown"}}
    return given.get("answer") or {
        "result": {"content": [{"type": "text", "text": attempt(given["act"], given["on"])}]}
    }


if sys.argv[1:]:
    sys.exit(" ".join(sys.argv[1:]))
for line in sys.stdin:
    if "id" in (request := json.loads(line)):
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer(request)}), flush=True)
