"""A real HTTP API on loopback, with its OpenAPI file. Run as a script, it is a process that a test can kill."""

import contextlib
import json
import sys
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

OFFER = {
    "id": "TP533",
    "departs_at": "2027-05-12T09:10:00+02:00",
    "arrives_at": "2027-05-12T11:45:00+01:00",
    "price": {"amount": 240.5, "currency": "EUR"},
}
OFFERS = [OFFER, OFFER | {"id": "LH1166", "price": {"amount": 310, "currency": "EUR"}}]


@dataclass
class Seen:
    method: str
    target: str
    headers: object
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


class Shop:
    """A route answers with a value or with bytes, or with a status, a value and headers."""

    def __init__(self, port=0):
        self.seen = []
        self.routes = {
            "/flights": lambda _: {"offers": OFFERS},
            "/trips": lambda _: {"offers": OFFERS},
            "/bookings": lambda _: {"code": "K7"},
        }
        shop = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                seen = Seen(
                    self.command, self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"] or 0))
                )
                shop.seen.append(seen)
                route = next((own for path, own in shop.routes.items() if seen.path.startswith(path)), lambda _: {})
                answer = route(seen)
                status, value, headers = (*answer, {})[:3] if isinstance(answer, tuple) else (200, answer, {})
                with contextlib.suppress(OSError):
                    self.send_response(status)
                    for name, own in ({"Content-Type": "application/json"} | headers).items():
                        self.send_header(name, own)
                    self.end_headers()
                    self.wfile.write(
                        value if isinstance(value, bytes) else b"" if value is None else json.dumps(value).encode()
                    )

            do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

            def log_message(self, *_):
                pass

        self._http = type("Server", (ThreadingHTTPServer,), {"request_queue_size": 64})(("127.0.0.1", port), Handler)
        self.host = f"127.0.0.1:{self._http.server_port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def count(self, path):
        return sum(seen.path == path for seen in self.seen)

    def close(self):
        self._http.shutdown()
        self._http.server_close()


def spec(url):
    text = {"type": "string"}
    offers = {
        "type": "object",
        "properties": {"offers": {"type": "array", "items": {"type": "object", "properties": {"id": text}}}},
    }

    def search(name, description, place):
        parameters = [
            {"name": place, "in": "query", "required": True, "schema": text, "description": "City to fly to"},
            {"name": "cabin", "in": "query", "schema": text},
        ]
        responses = {"200": {"content": {"application/json": {"schema": offers}}}}
        return {
            "get": {"operationId": name, "description": description, "parameters": parameters, "responses": responses}
        }

    body = {"type": "object", "required": ["offer_id"], "properties": {"offer_id": text | {"maxLength": 8}}}
    booking = {
        "operationId": "book",
        "description": "Buy a ticket.",
        "requestBody": {"required": True, "content": {"application/json": {"schema": body}}},
    }
    return {
        "openapi": "3.0.3",
        "info": {"title": "Shop", "version": "1"},
        "servers": [{"url": url}],
        "security": [{"token": []}],
        "components": {"securitySchemes": {"token": {"type": "apiKey", "in": "header", "name": "X-Key"}}},
        "paths": {
            "/flights": search("findFlights", "Find flights to a city.", "to"),
            "/trips": search("searchFlights", "Search for flights to a city.", "destination"),
            "/bookings": {"post": booking},
        },
    }


FIND = {"id": "find", "tool": "findFlights", "title": "Flights to Lisbon", "arguments": {"to": "Lisbon"}}
BOOK = {
    "id": "book",
    "tool": "book",
    "title": "Buy the ticket",
    "arguments": {"offer_id": {"$from": "find", "path": "/offers/0/id"}},
}
OTHER = {"id": "other", "tool": "searchFlights", "arguments": {"destination": "Porto"}}


def document(*steps, **more):
    return {"format": "plancanvas/1", "goal": "Fly to Lisbon", "steps": list(steps), **more}


def _serve(port, ledger, hang):
    def book(_seen):
        with Path(ledger).open("a") as file:
            file.write("booked\n")
        time.sleep(float(hang))
        return {"code": "K7"}

    Shop(int(port)).routes["/bookings"] = book
    print("ready", flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    _serve(*sys.argv[1:])
