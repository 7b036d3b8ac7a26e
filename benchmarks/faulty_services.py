"""Local services with injected faults: pairs of apps that do one job, and tasks for them. All of it is invented."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from plancanvas.domain.tools.tool import Catalog, Tool


@dataclass(frozen=True)
class Sought:
    thing: str
    subject: str
    names: tuple[str, str]
    """What each of the two apps calls the required argument."""
    option: str
    refused: str
    error: str
    accepted: str


JOBS = (
    Sought("hotels", "Porto", ("city", "town"), "sort", "cheapest", "sort must be one of: price, rating", "price"),
    Sought("books", "Tolkien", ("author", "writer"), "limit", "500", "limit may not be more than 50", "50"),
    Sought(
        "recipes", "lentils", ("ingredient", "food"), "units", "european", "units: use metric or imperial", "metric"
    ),
    Sought("jobs", "nurse", ("title", "role"), "since", "01/05/2027", "since must look like YYYY-MM-DD", "2027-05-01"),
    Sought("films", "Kurosawa", ("director", "person"), "language", "English", "language must be a code: en, ja", "en"),
    Sought("parts", "gasket", ("name", "keyword"), "stock", "yes", "Invalid value for stock", "true"),
)
FAULTS = ("dead tool", "dead second step", "refused option", "refused subject", "empty by a filter", "empty in one app")
TASKS = list(product(JOBS, FAULTS))


def catalog(url: str) -> Catalog:
    text = {"type": "string"}
    found = {"type": "object", "properties": {"results": {"type": "array", "items": {"properties": {"id": text}}}}}
    tools = []
    for job, app in product(JOBS, (0, 1)):
        kinds = {
            "search": (f"{('Search for', 'Find')[app]} {job.thing} by {job.names[app]}.", [job.names[app], job.option]),
            "reviews": (f"Get what people say in reviews of one of the {job.thing}.", ["id"]),
        }
        for kind, (description, names) in kinds.items():
            fields: dict[str, Any] = {
                "name": f"{'ab'[app]}_{job.thing}_{kind}",
                "description": description,
                "parameters": {"type": "object", "properties": dict.fromkeys(names, text), "required": names[:1]},
                "http": {"method": "GET", "server": url, "path": f"/{app}/{kind}"},
            }
            tools.append(
                Tool(**fields, output_schema=found, effect="read", app="ab"[app], category=f"{job.thing} {kind}")
            )
    return Catalog(tools)


def steps(job: Sought, fault: str) -> list[dict[str, Any]]:
    option = {"refused option": job.refused, "empty by a filter": job.accepted}.get(fault)
    arguments = {job.names[0]: job.subject} | ({job.option: option} if option else {})
    return [
        {"id": "search", "tool": f"a_{job.thing}_search", "arguments": arguments},
        {
            "id": "reviews",
            "tool": f"a_{job.thing}_reviews",
            "arguments": {"id": {"$from": "search", "path": "/results/0/id"}},
        },
    ]


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # The default is 5, and a connection that finds no room is tried again a second later.


class Services:
    """Each fault strikes the first app alone. Only the task's own subject leads to the right review."""

    def __init__(self) -> None:
        self.task = TASKS[0]
        services = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                url = urlsplit(self.path)
                status, value = services.answer(url.path, dict(parse_qsl(url.query)))
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(value).encode())

            def log_message(self, *_: Any) -> None:
                pass

        server = _Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def answer(self, path: str, query: dict[str, str]) -> tuple[int, Any]:
        job, fault = self.task[0], self.task[1] if path.startswith("/0") else ""
        if path.endswith("reviews"):
            return (
                (503, {}) if fault == "dead second step" else (200, {"results": [{"id": f"review of {query['id']}"}]})
            )
        subject = next((query[name] for name in job.names if name in query), "")
        if fault == "dead tool":
            return 503, {"message": "This service has been shut down."}
        if fault == "refused option" and query.get(job.option, job.accepted) != job.accepted:
            return 400, {"message": job.error}
        if fault == "refused subject" and subject != job.subject.upper():
            return 422, {"message": f"Unknown {job.names[0]}. Did you mean {job.subject.upper()}?"}
        empty = fault == "empty in one app" or (fault == "empty by a filter" and job.option in query)
        return 200, {"results": [] if empty else [{"id": subject.casefold()}]}
