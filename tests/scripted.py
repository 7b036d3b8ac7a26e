"""An OpenAI-compatible server on loopback, which answers as a test scripts it."""

import contextlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

GOAL = "Three days in Lisbon for two from 12 May 2027, flying from Berlin, we love food tours"

NEEDS = [
    {"need": "flying from Berlin", "tool": "search_flights", "implied": False},
    {"need": "Three days in Lisbon", "tool": "search_stays", "implied": True},
    {"need": "we love food tours", "tool": "search_tours", "implied": False},
]
VALUES = {
    "origin": "Berlin",
    "destination": "Lisbon",
    "city": "Lisbon",
    "date": "2027-05-12",
    "check_in": "2027-05-12",
    "check_out": "2027-05-14",
    "travellers": 2,
    "guests": 2,
    "cabin": "economy",
    "theme": "food",
}


@dataclass
class Raw:
    """A response that is not a chat completion."""

    status: int
    body: str
    headers: dict = field(default_factory=dict)


def completion(message, finish_reason="stop"):
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return Raw(200, json.dumps({"choices": [choice], "usage": {"prompt_tokens": 11, "completion_tokens": 7}}))


def operation(op, step, **fields):
    return {"op": op, "step": step} | dict.fromkeys(("tool", "argument", "value", "source", "path")) | fields


def purpose(request):
    return request.get("response_format", {}).get("json_schema", {}).get("name")


def strict_mode_fault(schema, root=True):
    """What OpenAI's strict mode would refuse in a schema."""
    if root and schema.get("type") != "object":
        return "the root must be an object"
    if refused := {"allOf", "oneOf", "not", "if", "$ref", "default"} & schema.keys():
        return f"{refused} is not permitted"
    if "type" not in schema and "anyOf" not in schema:
        return "a schema must have a type"
    fields = schema.get("properties", {})
    if schema.get("type") == "object" and (schema["additionalProperties"] or schema["required"] != list(fields)):
        return "every field must be required, and no other allowed"
    inner = [*fields.values(), *schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ())]
    return next(filter(None, (strict_mode_fault(part, root=False) for part in inner)), None)


class ScriptedServer:
    def __init__(self):
        self.reset()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.reply(Raw(200, json.dumps({"data": [{"id": name} for name in server.models]})))

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                server.requests.append(request)
                server.keys.append(self.headers.get("Authorization"))
                self.reply(server.respond(request))

            def reply(self, raw):
                with contextlib.suppress(OSError):
                    self.send_response(raw.status)
                    for name, value in ({"Content-Type": "application/json"} | raw.headers).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(raw.body.encode())

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def reset(self):
        self.requests, self.keys, self.operations = [], [], []
        self.models = ["scripted"]
        self.script = self.travel

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def respond(self, request):
        shape = request.get("response_format", {}).get("json_schema")
        if shape and (fault := strict_mode_fault(shape["schema"])):
            return Raw(500, json.dumps({"error": {"message": fault}}), {"x-should-retry": "false"})
        answer = self.script(request)
        if isinstance(answer, Raw):
            return answer
        return completion({"role": "assistant", "content": answer if isinstance(answer, str) else json.dumps(answer)})

    def travel(self, request):
        """Plans the trip in GOAL, and revises with whatever is in `operations`."""
        if purpose(request) is None:
            return "No"
        fields = request["response_format"]["json_schema"]["schema"]["properties"]
        if purpose(request) == "choose_large":
            return {"needs": NEEDS if "Lisbon" in request["messages"][-1]["content"].rpartition("Goal:")[2] else []}
        if purpose(request) == "fill_large":
            names = fields["calls"]["items"]["properties"]["arguments"]["properties"]
            tool = re.search(r"^Tool: (\w+)", request["messages"][-1]["content"], re.MULTILINE)[1]
            arguments = {name: VALUES.get(name) for name in names}
            return {"calls": [{"arguments": arguments, "why": f"The trip needs {tool}.", "sources": []}]}
        if purpose(request) == "revise_large":
            return {"operations": self.operations}
        return {name: VALUES.get(name) for name in fields}
