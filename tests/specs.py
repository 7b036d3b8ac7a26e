"""Small catalogs to test with."""

import json

from plancanvas.catalog.importing import import_files
from plancanvas.domain.tools.tool import Catalog, Tool


def imported(**files):
    """Each keyword is a file's name, with __ for its dots."""
    return import_files(
        {
            name.replace("__", "."): content if isinstance(content, bytes) else json.dumps(content).encode()
            for name, content in files.items()
        }
    )


def openapi(paths, version="3.0.3", **more):
    return {"openapi": version, "info": {"title": "Shop", "version": "1"}, "paths": paths, **more}


def posting(name, schema):
    return {
        "post": {
            "operationId": name,
            "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
        }
    }


def _tool(name, description, category, *required):
    fields = {field: {"type": "string"} for field in required}
    parameters = {"type": "object", "properties": fields, "required": list(required)}
    return Tool(name=name, description=description, category=category, effect="read", parameters=parameters)


OFFICE = Catalog(
    [
        _tool("get_invoice", "Fetch an invoice by its number.", "Money", "number"),
        _tool("fetch_invoice", "Fetch an invoice by its number.", "Money", "number", "year"),
        _tool("convert_currency", "Convert an amount between two currencies.", "Money", "amount"),
        _tool("send_email", "Send an email message to a colleague.", "Messages", "to"),
        _tool("translate_text", "Translate a text into another language.", "Messages", "text"),
        _tool("room_booking", "Reserve a meeting room in the office.", "Office", "room"),
        _tool("print_document", "Print a document on the office printer.", "Office", "file"),
        _tool("zx9", "Runs the job.", "Legacy"),
    ]
)
PAYROLL = [
    "How much salary did I get in March",
    "Show my payslip for last month",
    "When will my wages be paid",
    "Download my salary statement",
    "What tax was taken from my pay",
    "I need my latest payslip",
]


def write_office(folder):
    (folder / "office.json").write_text(json.dumps([tool.to_json() for tool in OFFICE.values()]))
    (folder / "usage.jsonl").write_text("\n".join(json.dumps({"goal": goal, "tools": ["zx9"]}) for goal in PAYROLL))


def _fields(*required, **fields):
    properties = {name: own if isinstance(own, dict) else {"type": own} for name, own in fields.items()}
    return {"type": "object", "properties": properties, "required": list(required)}


def _listing(**fields):
    return _fields(results={"type": "array", "items": _fields(**fields)})


FILMS = Catalog(
    Tool(name=name, description=description, effect=effect, parameters=takes, output_schema=gives)
    for name, description, effect, takes, gives in [
        (
            "search_films",
            "Find films by title.",
            "read",
            _fields("query", query="string", year="integer"),
            _listing(id="integer", title="string"),
        ),
        ("film_cast", "The actors of a film.", "read", _fields("film_id", film_id="integer"), _listing(name="string")),
        ("list_cinemas", "All our cinemas.", "read", _fields(), _listing(id="integer", name="string")),
        ("close_cinema", "Shut a cinema for the day.", "write", _fields("cinema_id", cinema_id="integer"), None),
        (
            "find_or_create_member",
            "Find a club member, or enrol them.",
            "write",
            _fields("name", name="string"),
            _fields(id="integer"),
        ),
        (
            "refund_member",
            "Pay money back to a club member.",
            "write",
            _fields(
                "member_id",
                "amount",
                member_id="integer",
                amount={"type": "integer", "description": "In cents"},
                currency="string",
            ),
            None,
        ),
        ("send_mail", "Send an e-mail.", "write", _fields("to", "body", to="string", body="string"), None),
    ]
)
