"""An OpenAI-compatible server on loopback, which answers as a test scripts it."""

import contextlib
import json
import math
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

GOAL = "Three days in Lisbon for two from 12 May 2027, flying from Berlin, we love food tours"

NEEDS = {
    "search_flights": "flying from Berlin",
    "search_stays": "Three days in Lisbon",
    "search_tours": "we love food tours",
}
BOOKINGS = {
    "search_flights": ("book_flight", "offer_id", "/offers/0/id"),
    "search_stays": ("book_stay", "stay_id", "/stays/0/id"),
    "search_tours": ("book_tour", "tour_id", "/tours/0/id"),
}
ROUTE = {
    "origin": ["Berlin"],
    "destinations": ["Lisbon"],
    "when": "12 May 2027",
    "start": "12 May 2027",
    "end": None,
    "length": "3 days",
    "by": "flight",
    "return": "same way",
}
COMPANY = {"drops out": "can.?t|dropped|cancel|fewer|not coming", "joins": "coming|comes|join|is in\\b"}
NO_WISHES = {"wishes": []}


def wish(said, label, stance="want"):
    """The model finds it in the clause that has its words."""
    return lambda request: {"wishes": [{stance: said, "label": label}] if said in asked(request) else []}


ANSWERS = {
    "read_route": ROUTE,
    "read_place": {"kind": "town", "cities": []},
    "read_party": {"who": ["2 people"], "children": False},
    "read_wishes": wish("food tours", "tour: food"),
    "tailor": {},
    "read_instruction": {"changes": []},
    "read_topics": {"asks": []},
    "read_company": lambda request: {
        "somebody": next((own for own, cue in COMPANY.items() if re.search(cue, asked(request))), "neither")
    },
    "read_part": lambda request: {"is": "wish" if asked(request).split()[2:] else "remark"},
}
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


def call(name, tool, **arguments):
    return {"id": name, "tool": tool, "arguments": arguments}


def because(fact, value):
    return {"fact": fact, "value": value}


def link(source, path):
    return {"$from": source, "path": path}


def purpose(request):
    form = request.get("response_format", {})
    return "lead" if form.get("type") == "json_object" else form.get("json_schema", {}).get("name")


def asked(request):
    """The first message of a request for a whole plan, and the last of any other."""
    return request["messages"][1 if purpose(request) == "lead" else -1]["content"]


def is_a_need(request):
    return "travel agent" in request["messages"][0]["content"]


def lines_under(heading, request):
    block = re.search(rf"^{heading}: ?((?:\n\{{.*)*)", asked(request), re.MULTILINE)
    return [json.loads(line) for line in block[1].split("\n")[1:]] if block else []


def lisbon(request):
    tools, steps = {tool["name"]: tool for tool in lines_under("Tools", request)}, []
    for name in (name for name in NEEDS if name in tools):
        values = {key: VALUES[key] for key in tools[name]["takes"]["properties"] if key in VALUES}
        booking, key, path = BOOKINGS[name]
        named = {key: VALUES[key] for key in ["traveller_name"] if key in VALUES}
        steps += [
            call(name, name, **values) | {"need": NEEDS[name], "why": f"The trip needs {name}."},
            call(booking, booking, **{key: link(name, path)}, **named) | {"need": NEEDS[name]},
        ]
    return {"steps": steps if "Lisbon" in asked(request).rpartition("Goal:")[2] else []}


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
        self.requests, self.keys, self.changes = [], [], {}
        self.answers = dict(ANSWERS)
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
        """Plans the trip in GOAL. It revises by `changes`, which has new values for a step, or None to remove it."""
        if (answer := self.answers.get(purpose(request))) is not None:
            return answer(request) if callable(answer) else answer
        if purpose(request) is None:
            return "Yes" if is_a_need(request) or re.search("\n(Setting|Search): ", asked(request)) else "No"
        if purpose(request) != "lead":
            return {
                name: VALUES.get(name) for name in request["response_format"]["json_schema"]["schema"]["properties"]
            }
        if "\nInstruction: " not in asked(request):
            return lisbon(request)
        steps = {step["id"]: step for step in lines_under("Plan", request)}
        for name, change in self.changes.items():
            if change is None or "tool" in change:
                steps[name] = change
            else:
                steps[name]["arguments"] |= change
        return {"steps": [step for step in steps.values() if step]}


def yes_to(words):
    return lambda request: "Yes" if words in asked(request) else "No"


def judging(odds):
    """How likely a Yes is, by the words that a question has."""

    def answer(request):
        yes = next((own for words, own in odds.items() if words in asked(request)), 0.01)
        tokens = [{"token": word, "logprob": math.log(own)} for word, own in (("Yes", yes), ("No", 1 - yes))]
        message, logprobs = {"role": "assistant", "content": "Yes"}, {"content": [tokens[0] | {"top_logprobs": tokens}]}
        choice = {"index": 0, "message": message, "finish_reason": "stop", "logprobs": logprobs}
        return Raw(200, json.dumps({"choices": [choice]}))

    return answer
