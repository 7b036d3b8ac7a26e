"""Turns the result of an MCP tool into a step's output, losing none of its parts."""

import base64
import contextlib
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from plancanvas.errors import PlancanvasError
from plancanvas.execution.answers import attachment
from plancanvas.files import parse_json

if TYPE_CHECKING:
    from mcp.types import CallToolResult


def text_of(result: "CallToolResult") -> str:
    return "\n".join(part.text for part in result.content if part.type == "text")


def output_of(result: "CallToolResult", keys: Collection[str]) -> Any:
    """Resources, links, images and sound are listed under "attachments"."""
    parts = [part.model_dump(mode="json", by_alias=True, exclude_none=True) for part in result.content]
    attached = [_attached(part.get("resource", part), keys) for part in parts if part["type"] != "text"]
    output = result.structured_content
    if output is None:
        output = _data_in([part["text"] for part in parts if part["type"] == "text"])
    if not attached:
        return output
    fields = output if isinstance(output, dict) and "attachments" not in output else {"text": output}
    return fields | {"attachments": attached}


def _data_in(texts: list[str]) -> Any:
    """The SDK writes a list as one part for each item."""
    with contextlib.suppress(PlancanvasError):
        values = [parse_json(text, "The result") for text in texts]
        if len(values) == 1 or (values and all(isinstance(value, dict) for value in values)):
            return values if values[1:] else values[0]
    return "\n".join(texts)


def _attached(part: dict[str, Any], keys: Collection[str]) -> dict[str, Any]:
    kept = {key: part[key] for key in ("uri", "name", "description", "text") if key in part}
    kind = part.get("mimeType", "")
    with contextlib.suppress(KeyError, ValueError):
        return kept | attachment(kind, base64.b64decode(part["blob" if "blob" in part else "data"]), keys)
    return kept | ({"media_type": kind} if kind else {})
