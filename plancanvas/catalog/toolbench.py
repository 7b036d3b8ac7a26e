"""Reads ToolBench's files: a RapidAPI tool with its `api_list`, or queries that each carry one."""

import re
from typing import Any
from urllib.parse import urlsplit

from plancanvas.catalog import access
from plancanvas.catalog.arguments import Arguments
from plancanvas.catalog.definitions import own_schema
from plancanvas.catalog.dialects import Note
from plancanvas.catalog.loose import given, object_in, text_in
from plancanvas.catalog.openapi import READING_METHODS
from plancanvas.domain.tools.tool import Tool
from plancanvas.errors import PlancanvasError
from plancanvas.secrecy import is_secret

_KEY = {"rapidapi": {"type": "apiKey", "in": "header", "name": "X-RapidAPI-Key"}}


def entries_in(document: Any) -> list[Any] | None:
    """Each API, with what its tool says of all of them; None if the document is not ToolBench's."""
    holders = document if isinstance(document, list) else [document]
    if not holders or not all(isinstance(object_in(holder).get("api_list"), list) for holder in holders):
        return None
    return [
        _of_the_tool(holder) | api if isinstance(api, dict) else api for holder in holders for api in holder["api_list"]
    ]


def _of_the_tool(holder: dict[str, Any]) -> dict[str, Any]:
    shared = {key: holder.get(key) for key in ("tool_description", "category_name")}
    return shared | {"tool_name": holder.get("tool_name") or holder.get("title") or holder.get("name")}


def read_tool(api: Any, note: Note, /) -> Tool:
    title = text_in(object_in(api).get("name") or object_in(api).get("api_name"))
    if not title:
        raise PlancanvasError("It has no name.")
    app, method = text_in(api["tool_name"]), text_in(api.get("method")).lower()
    try:
        url = urlsplit(access.without_login(text_in(api.get("url"))))
    except ValueError:
        raise PlancanvasError("Its URL is malformed.") from None
    arguments = Arguments()
    for key in ("required_parameters", "optional_parameters"):
        if not isinstance(listed := api.get(key) or [], list):
            raise PlancanvasError(f"Its {key} are not a list.")
        for parameter in listed:
            if not (name := text_in(object_in(parameter).get("name"))):
                raise PlancanvasError("One of its parameters has no name.")
            if name in arguments.slots:
                note(f"The parameter {name} is listed twice, and is kept once.")
                continue
            place = "path" if f"{{{name}}}" in url.path else "query"
            required = key == "required_parameters" or place == "path"
            arguments.add(_schema(name, parameter, note), {"place": place, "name": name}, required=required)
    http = {"method": method.upper(), "server": f"{url.scheme}://{url.netloc}", "path": url.path or "/"}
    answer = api.get("test_endpoint")
    fields = {
        "name": re.sub(r"[^\w-]+", "_", f"{app} {title}").strip("_") or title,
        "description": text_in(api.get("description") or api.get("api_description"))
        or f"{title}. {text_in(api['tool_description'])}".strip(),
        "parameters": arguments.schema(),
        "output_schema": own_schema(object_in(api.get("schema")), note, output=True),
        "effect": "read" if method in READING_METHODS else "write",
        "app": app,
        "category": text_in(api["category_name"]),
        "title": title,
        "examples": [{"output": answer}] if answer and isinstance(answer, dict | list) else None,
        "http": http | {"slots": arguments.slots, "security": [_KEY]} if url.netloc and method else None,
    }
    return Tool.model_validate(given(fields))


def _schema(name: str, parameter: dict[str, Any], note: Note) -> Any:
    """What RapidAPI calls a default is an example that its author tried."""
    example = None if is_secret(name) else parameter.get("default")
    written = {"type": parameter.get("type"), "description": text_in(parameter.get("description")), "example": example}
    return own_schema(given(written), note)
