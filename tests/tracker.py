"""An issue tracker on loopback, with its OpenAPI file and a workflow that closes its stale issues."""

import json

from tests.shop import Shop

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
ISSUE = {"type": "object", "properties": {"number": NUMBER, "title": TEXT, "label": {"enum": ["stale", "fresh"]}}}
STALE = {"$from": "list", "select": "issues[?label == 'stale']"}
INPUTS = {"type": "object", "required": ["repo"], "properties": {"repo": TEXT, "days": NUMBER | {"default": 90}}}
LIST = {
    "id": "list",
    "tool": "list_issues",
    "title": "List the issues",
    "arguments": {"repo": {"$input": "repo"}},
    "pages": {"items": "/issues", "argument": "cursor", "next": "next_cursor"},
}
CLOSE = {
    "id": "close",
    "tool": "close_issue",
    "title": "Close the issue",
    "for_each": STALE,
    "arguments": {
        "number": {"$item": "/number"},
        "comment": {"$text": ["Closed after ", {"$input": "days"}, " quiet days"]},
    },
}
TELL = {"id": "tell", "tool": "post_message", "after": ["close"], "when": STALE, "arguments": {"text": "Done"}}


def workflow(*steps, **more):
    steps = list(steps or (LIST, CLOSE, TELL))
    return {"format": "plancanvas/2", "goal": "Close every stale issue", "inputs": INPUTS, "steps": steps, **more}


def spec(url):
    def operation(name, description, parameters=(), body=None, answer=None, headers=()):
        content = (
            {"content": {"application/json": {"schema": {"type": "object", "properties": answer}}}} if answer else {}
        )
        fields = body and {"type": "object", "properties": body, "required": list(body)[:1] * (name != "close_issue")}
        return {
            "operationId": name,
            "description": description,
            "parameters": [
                {"name": own, "in": place, "required": required, "schema": schema}
                for own, place, required, schema in parameters
            ],
            "responses": {"200": content | {"headers": {own: {"schema": TEXT} for own in headers}}},
        } | ({"requestBody": {"required": True, "content": {"application/json": {"schema": fields}}}} if body else {})

    number = ("number", "path", True, NUMBER)
    listing = [
        ("repo", "query", True, TEXT),
        ("cursor", "query", False, TEXT),
        ("page", "query", False, NUMBER),
        ("offset", "query", False, NUMBER),
    ]
    return {
        "openapi": "3.0.3",
        "info": {"title": "Tracker", "version": "1"},
        "servers": [{"url": url}],
        "security": [{"token": []}],
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "paths": {
            "/issues": {
                "get": operation(
                    "list_issues",
                    "List the issues of a repository.",
                    listing,
                    answer={"issues": {"type": "array", "items": ISSUE}, "next_cursor": TEXT},
                )
            },
            "/issue/{number}": {"get": operation("get_issue", "Get one issue.", [number], answer=ISSUE["properties"])},
            "/close/{number}": {
                "post": operation(
                    "close_issue",
                    "Close an issue.",
                    [number, ("Idempotency-Key", "header", True, TEXT)],
                    {"comment": TEXT},
                    {"closed": NUMBER},
                )
            },
            "/messages": {
                "post": operation(
                    "post_message", "Post a message to the team.", (), {"text": TEXT}, {"id": TEXT}, ["Location"]
                )
            },
        },
    }


class Tracker(Shop):
    """Every odd issue is stale, and a page has four."""

    def __init__(self, count=6):
        super().__init__()
        self.issues = [
            {"number": n, "title": f"Fault {n}", "label": "stale" if n % 2 else "fresh"} for n in range(1, count + 1)
        ]
        self.size = 4
        self.routes = {
            "/issues": self.page,
            "/issue/": lambda seen: self.issues[int(seen.path.rpartition("/")[2]) - 1],
            "/close/": lambda seen: {"closed": int(seen.path.rpartition("/")[2])},
            "/messages": lambda _: (201, {"id": "m1"}, {"Location": "/messages/m1"}),
        }

    def page(self, seen):
        query = seen.query
        start = int(query.get("cursor", query.get("offset", 0))) + (int(query.get("page", 1)) - 1) * self.size
        ahead = start + self.size if start + self.size < len(self.issues) else None
        link = {"Link": f'</issues?repo=r&cursor={ahead}>; rel="next"'} if ahead else {}
        return 200, {"issues": self.issues[start : start + self.size], "next_cursor": ahead and str(ahead)}, link

    @property
    def closed(self):
        return [int(seen.path.rpartition("/")[2]) for seen in self.seen if seen.path.startswith("/close/")]

    def bodies(self, path):
        return [json.loads(seen.body) for seen in self.seen if seen.path.startswith(path)]
