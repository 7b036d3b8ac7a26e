"""A tool, with the form for its arguments that its schema calls for."""

from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import WORKFLOW
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.inputs import as_typed, defaults_of, form_of, secret_inputs

_DEEPEST = 4
_MOST_FIELDS = 300
_MOST_SLIDER_STEPS = 100
_SAYS_MORE_THAN_A_LABEL = 26


def tool_view(tool: Tool, called: Tool | None) -> dict[str, Any]:
    """An imported plan may bring its own definition, but what is `called` is the catalog's."""
    http, mcp = (called.http, called.mcp) if called else (None, None)
    return {
        "name": tool.name,
        "label": wording.tool_label(tool),
        "description": wording.clip(tool.description, 400),
        "category": tool.category or "",
        "address": f"{http.method} {http.path}" if http else f"{mcp}: {tool.name}" if mcp else "",
        "writes": tool.effect == "write",
        "fields": _Form().fields(tool.inputs, 0),
    }


def inputs_view(board: Board) -> list[dict[str, Any]]:
    """A field for each of the plan's inputs, with its default as it would be typed."""
    if board.head.inputs is None or board.head.format != WORKFLOW:
        return []
    usual, secret = defaults_of(board.head), secret_inputs(board.plan)
    return [
        field | {"default": as_typed(usual.get(field["name"])), "secret": field["name"] in secret}
        for field in _Form().fields(form_of(board.head).inputs, _DEEPEST - 2)
    ]


class _Form:
    """What lies deeper, or comes after very many fields, is edited as JSON. So a circular schema has an end."""

    def __init__(self) -> None:
        self._left = _MOST_FIELDS

    def fields(self, schema: Schema, depth: int) -> list[dict[str, Any]]:
        self._left -= len(schema.properties)
        return [
            self._field(name, schema.properties[name], depth + 1) | {"required": name in schema.required}
            for name in sorted(schema.properties, key=lambda name: name not in schema.required)
        ]

    def _field(self, name: str, schema: Schema, depth: int) -> dict[str, Any]:
        about = wording.clip(schema.description, 240) if len(schema.description) > _SAYS_MORE_THAN_A_LABEL else ""
        usual = wording.show(schema.get("default"), schema) if schema.get("default") is not None else ""
        named = {"name": name, "label": wording.field_label(pointers.join(name), schema)}
        return named | {"about": about, "usual": wording.clip(usual, 40)} | self._control(schema, depth)

    def _control(self, schema: Schema, depth: int) -> dict[str, Any]:
        kind, opens = schema.kind, depth < _DEEPEST and self._left > 0
        if schema.choices or kind == "boolean":
            return {"kind": "choice", "choices": _choices(schema)}
        if kind == "string":
            long = schema.get("maxLength", 0) > 200
            return {"kind": "date" if schema.get("format") == "date" else "long" if long else "text"}
        if kind in ("integer", "number"):
            low, high = schema.get("minimum"), schema.get("maximum")
            slides = low is not None and high is not None and 0 < high - low <= _MOST_SLIDER_STEPS
            step = schema.get("multipleOf") or (1 if kind == "integer" else (high - low) / 100 if slides else 0)
            return {"kind": "number", "whole": kind == "integer"} | ({"range": [low, high, step]} if slides else {})
        if "string" in schema.types and schema.types <= {"string", "integer", "number"}:
            return {"kind": "either"}
        if kind == "array" and schema.items.choices:
            return {"kind": "choices", "choices": _choices(schema.items)}
        if (
            kind == "array"
            and opens
            and (schema.items.properties or schema.items.kind in ("string", "integer", "number"))
        ):
            return {"kind": "list", "item": self._field("item", schema.items, depth) | {"required": False}}
        if schema.properties and opens:
            return {"kind": "group", "fields": self.fields(schema, depth)}
        return {"kind": "json"}


def _choices(schema: Schema) -> list[tuple[Any, str]]:
    choices = schema.choices or [True, False]
    labels = [wording.show(choice, schema) for choice in choices]
    return list(
        zip(choices, labels if len(set(labels)) == len(labels) else map(pointers.canonical, choices), strict=True)
    )
