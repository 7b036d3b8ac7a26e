"""Reads a list of tools in our own format or in OpenAI's."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import ValidationError

from plancanvas.domain.arguments import schema_fault
from plancanvas.domain.plan_file import first_problem
from plancanvas.domain.tool import Tool
from plancanvas.errors import PlancanvasError

_FOREIGN_SCHEMA_KEYS = ("inputSchema", "input_schema")


def read_tools(document: Any, name: str, warn: Callable[[str], None]) -> Iterator[Tool]:
    """The tools in a file's JSON value. One that cannot be read is skipped with a warning."""
    entries = document.get("tools", document.get("functions")) if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise PlancanvasError(f"{name} is not a list of tools in the Plancanvas or the OpenAI format.")
    for number, entry in enumerate(entries, 1):
        try:
            yield _tool(entry)
        except PlancanvasError as error:
            warn(f"{name}: skipped tool {number}. {error}")


def _tool(entry: Any) -> Tool:
    if not isinstance(entry, dict):
        raise PlancanvasError("It is not an object.")
    inner = entry["function"] if isinstance(entry.get("function"), dict) else {}
    fields = {
        key: value
        for key, value in (entry | inner).items()
        if value is not None and key not in ("type", "function", "strict")
    }
    if foreign := [key for key in _FOREIGN_SCHEMA_KEYS if key in fields]:
        raise PlancanvasError(f'It has "{foreign[0]}" where this format has "parameters".')
    if isinstance(parameters := fields.get("parameters", {}), dict):
        fields["parameters"] = parameters | {
            key: empty for key, empty in _NO_ARGUMENTS.items() if key not in parameters
        }
    try:
        tool = Tool.model_validate({"description": "", "effect": "write"} | fields)
    except ValidationError as error:
        raise PlancanvasError(f"Its {first_problem(error)}") from None
    if problem := schema_fault(tool):
        raise PlancanvasError(problem)
    if "object" not in tool.inputs.types:
        raise PlancanvasError(f"The parameters of {tool.name} must describe an object.")
    return tool


_NO_ARGUMENTS: dict[str, Any] = {"type": "object", "properties": {}}
