"""Reads lists of tools: our own, OpenAI's tools and functions, Anthropic's and MCP's."""

from typing import Any

from pydantic import ValidationError

from plancanvas.catalog.definitions import own_schema
from plancanvas.catalog.dialects import Note
from plancanvas.catalog.loose import object_in, text_in
from plancanvas.domain.plans.plan_file import first_problem
from plancanvas.domain.tools.tool import Tool
from plancanvas.errors import PlancanvasError
from plancanvas.sheets import plain_key

_SPELLINGS = {plain_key(key): key for key in [*Tool.model_fields, "function", "type", "annotations"]} | {
    "inputschema": "parameters",
    "parametersjsonschema": "parameters",
    "parameterdefinitions": "parameters",
    "toolspec": "function",
}
_LISTS = ("tools", "functions", "functiondeclarations")
_OF_THE_REQUEST = {"type", "function", "strict", "cache_control", "_meta", "meta"}
_OF_A_SCHEMA = {"type", "properties", "$ref", "$schema", "allOf", "anyOf", "oneOf", "additionalProperties"}


def entries_in(document: Any, name: str, note: Note) -> list[Any] | None:
    """The entries of a tool list, out of whatever it is wrapped in; None if the document is no tool list."""
    if isinstance(document, list):
        return [entry for item in document for entry in _unwrapped(item, name, note) or [item]]
    found = _unwrapped(document, name, note)
    single = {_SPELLINGS.get(plain_key(key)) for key in object_in(document)}
    is_tool = "function" in single or ("name" in single and single & {"parameters", "description"})
    return [document] if found is None and is_tool and "in" not in document else found


def _unwrapped(document: Any, name: str, note: Note) -> list[Any] | None:
    keys = {plain_key(key): value for key, value in object_in(document).items()}
    if "jsonrpc" in keys and keys.get("error"):
        said = text_in(object_in(keys["error"]).get("message"))
        raise PlancanvasError(f"{name} holds an MCP server's error, not its tools: {said}")
    if keys.get("nextcursor"):
        note("The server has more tools than this page of its list: the page ends with a nextCursor.")
    if isinstance(keys.get("result"), dict):
        return _unwrapped(keys["result"], name, note)
    return next((keys[key] for key in _LISTS if isinstance(keys.get(key), list)), None)


def format_of(entries: list[Any]) -> str:
    keys = {key for entry in entries for key in object_in(entry)}
    marks = {"inputSchema": "MCP tools", "input_schema": "Anthropic tools", "function": "OpenAI tools"}
    return next((name for key, name in marks.items() if key in keys), "a list of tools")


def name_of(entry: Any) -> str:
    return text_in((object_in(entry) | object_in(object_in(entry).get("function"))).get("name"))


def read_tool(entry: Any, note: Note) -> Tool:
    if not isinstance(entry, dict):
        raise PlancanvasError("It is not an object.")
    outer = _spelled(entry)
    fields = outer | _spelled(object_in(outer.get("function")))
    if fields.get("type", "function") not in ("function", "custom") and "parameters" not in fields:
        raise PlancanvasError(f"It is a provider's built-in tool ({text_in(fields['type'])}), and has no schema.")
    fields = {key: value for key, value in fields.items() if key not in _OF_THE_REQUEST}
    if not text_in(fields.get("name")):
        raise PlancanvasError("It has no name.")
    hints = object_in(fields.get("annotations"))
    known = {"name": "", "description": "", "parameters": {}, "effect": "write"}
    known |= {"effect": "read"} if hints.get("readOnlyHint") is True else {}
    known |= {"title": hints["title"]} if isinstance(hints.get("title"), str) else {}
    fields = known | fields | {"name": text_in(fields["name"])}
    fields["parameters"] = _parameters(fields["parameters"], note)
    if "output_schema" in fields:
        fields["output_schema"] = own_schema(fields["output_schema"], note, output=True)
    if isinstance(samples := fields.pop("input_examples", None), list):
        fields.setdefault("examples", [{"arguments": sample} for sample in samples if isinstance(sample, dict)])
    fields["effect"] = str(fields["effect"]).strip().lower()
    if fields["effect"] not in ("read", "write"):
        note('An effect other than "read" or "write" counts as a write.')
        fields["effect"] = "write"
    return _validated(fields, note)


def _spelled(entry: dict[str, Any]) -> dict[str, Any]:
    return {
        key if key in _SPELLINGS else _SPELLINGS.get(plain_key(key), key): value
        for key, value in entry.items()
        if value is not None
    }


def _parameters(written: Any, note: Note) -> dict[str, Any]:
    if isinstance(written, list) and all(name_of(field) for field in written):
        written = {name_of(field): {key: field[key] for key in field if key != "name"} for field in written}
        written = {"properties": written}
    if not isinstance(written, dict):
        raise PlancanvasError("Its parameters are not a JSON Schema.")
    if written.keys() == {"json"} and "properties" in object_in(written["json"]):  # As Amazon Bedrock wraps it.
        written = written["json"]
    keywords = {key for key in written.keys() & _OF_A_SCHEMA if key != "type" or not isinstance(written[key], dict)}
    if written and not keywords and not written.keys() & {"$defs", "definitions"}:
        fields = {
            name: {"enum": field} if isinstance(field, list) else field
            for name, field in written.items()
            if name != "required" or not isinstance(field, list)
        }
        written = {"properties": fields, "required": written.get("required", []) if "required" not in fields else []}
    schema: dict[str, Any] = {"type": "object", "properties": {}} | own_schema(written, note)
    if "object" not in schema["type"]:
        raise PlancanvasError("Its parameters must describe an object.")
    return schema


def _validated(fields: dict[str, Any], note: Note) -> Tool:
    """A malformed extra, such as `examples`, costs only itself."""
    try:
        return Tool.model_validate(fields)
    except ValidationError as error:
        note(f"A key was left out: {first_problem(error)}")
        wrong = {problem["loc"][0] for problem in error.errors()}
        return Tool.model_validate({key: value for key, value in fields.items() if key not in wrong})
