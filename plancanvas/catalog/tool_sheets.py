"""Reads a sheet with a row for each tool."""

import re
from typing import Any

from plancanvas.catalog import tool_lists
from plancanvas.catalog.dialects import Note, type_named
from plancanvas.catalog.loose import given
from plancanvas.domain.tools.tool import Tool
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json
from plancanvas.sheets import Row

COLUMNS = {
    "name": ("name", "toolname", "functionname", "apiname", "tool", "function", "operationid", "operation"),
    "description": (
        "description",
        "tooldescription",
        "functiondescription",
        "apidescription",
        "desc",
        "purpose",
        "whatitdoes",
        "summary",
    ),
    "parameters": ("parameters", "params", "arguments", "args", "inputs", "inputschema", "schema"),
    "output_schema": ("outputschema",),
    "effect": ("effect", "readwrite", "readorwrite"),
    "app": ("app", "application", "service"),
    "category": ("category", "group", "tag"),
    "title": ("title",),
}
NEEDED = ("name", "description")

_BETWEEN = re.compile(r"(?:[,;\n]|\s\|\s)(?![^()]*\)|[^\[\]]*\])")
_REMARKS = re.compile(r"[:()*?]|,(?![^\[\]]*\])|(?==)|\b(?=(?:required|optional)\s*$)", re.IGNORECASE)
_PLAIN_TYPES = ("string", "str", "integer", "int", "float", "boolean", "bool")
_PARAMETER = re.compile(r"(?P<name>[^:()*?=]+)(?P<rest>.*)", re.DOTALL)


def read_tool(row: Row, note: Note) -> Tool:
    if row.fault:
        raise PlancanvasError(row.fault)
    fields: dict[str, Any] = dict(row.cells)
    if "parameters" in fields:
        fields["parameters"] = _parameters(fields["parameters"])
    if "output_schema" in fields:
        fields["output_schema"] = _json(fields["output_schema"], "Its output schema")
    return tool_lists.read_tool(fields, note)


def _json(text: str, what: str) -> Any:
    """Spreadsheets curl the quotation marks of whoever types JSON into them."""
    return parse_json(text if '"' in text else re.sub("[“”„]", '"', text), what)


def _parameters(text: str) -> Any:
    """JSON, or a list such as `city*, days: integer, unit (optional)`."""
    if text.casefold() in ("-", "–", "—", "none", "n/a", "null"):
        return {}
    written = (
        _json(text, "The cell of its parameters")
        if text.startswith(("{", "["))
        else _BETWEEN.split(text if ":" in text else text.replace("|", ","))
    )
    if not isinstance(written, list) or not all(isinstance(item, str) for item in written):
        return written
    properties: dict[str, Any] = {}
    for item in filter(None, map(str.strip, written)):
        name, _, last = item.rpartition(" ")
        item = f"{name}: {last}" if re.fullmatch(r"\w+", name) and last in _PLAIN_TYPES else item
        if not (match := _PARAMETER.fullmatch(item)):
            raise PlancanvasError(f'The parameter "{item}" has no name.')
        remarks = [part.strip() for part in re.split(_REMARKS, match["rest"]) if part.strip()]
        kind = next((remark for remark in remarks if " " not in remark.partition("[")[0] and type_named(remark)), None)
        said = [remark for remark in remarks if remark != kind and remark.lower() not in ("required", "optional")]
        required = "*" in match["rest"] or "required" in map(str.lower, remarks)
        fields = {"type": kind or "string", "description": ", ".join(said), "required": required}
        properties[match["name"].strip()] = given(fields)
    return {"type": "object", "properties": properties}
