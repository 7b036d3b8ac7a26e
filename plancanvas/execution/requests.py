"""Builds an HTTP request from a tool's arguments, by OpenAPI's styles and encodings."""

import base64
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from plancanvas.domain.tools.tool import Http, Slot
from plancanvas.execution.failures import Failed

_DELIMITERS = {"spaceDelimited": "%20", "pipeDelimited": "%7C", "tabDelimited": "%09"}
_RESERVED = ":/?@!$'()*,;%"
"""Those that allowReserved lets through, but for the ones that would end a value."""
_OF_THE_CONNECTION = {"host", "content-length", "transfer-encoding", "connection"}


@dataclass
class Outgoing:
    method: str
    url: str
    headers: dict[str, str] = field(default_factory=dict)
    content: bytes | None = None
    parts: list[tuple[str, Any]] | None = None
    """Of a multipart body."""
    reads: bool = False


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def _quoted(value: Any) -> str:
    return quote(_text(value), safe="", errors="replace")


def _pieces(value: Any, explode: bool, write: Any = _quoted) -> list[str]:
    if isinstance(value, dict):
        pairs = [(write(key), write(item)) for key, item in value.items()]
        return ["=".join(pair) for pair in pairs] if explode else [part for pair in pairs for part in pair]
    return [write(item) for item in (value if isinstance(value, list) else [value])]


def _in_path(slot: Slot, value: Any) -> str:
    explode, name = bool(slot.explode), _quoted(slot.name)
    pieces = _pieces(value, explode)
    if slot.style == "label":
        return "." + ("." if explode else ",").join(pieces)
    if slot.style == "matrix":
        named = (
            pieces
            if explode and isinstance(value, dict)
            else [f"{name}={own}" for own in (pieces if explode else [",".join(pieces)])]
        )
        return "".join(f";{piece}" for piece in named)
    return ",".join(pieces)


def _deep(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _deep(f"{name}%5B{_quoted(key)}%5D", item)
    else:
        yield f"{name}={_quoted(value)}"


def _in_form(slot: Slot, value: Any) -> list[str]:
    style, name = slot.style or "form", _quoted(slot.name)
    if style == "deepObject":
        return list(_deep(name, value))
    explode = style == "form" if slot.explode is None else slot.explode
    safe = _RESERVED * slot.reserved
    pieces = _pieces(value, explode, lambda own: quote(_text(own), safe=safe, errors="replace"))
    if not explode:
        return [f"{name}={_DELIMITERS.get(style, ',').join(pieces)}"]
    return pieces if isinstance(value, dict) else [f"{name}={piece}" for piece in pieces]


def outgoing(http: Http, server: str, arguments: dict[str, Any]) -> Outgoing:
    path, query, cookies = http.path.partition("#")[0], list[str](), list[str]()
    headers = {"Accept": _header("Accept", http.accept)} if http.accept else {}
    fields: list[tuple[Slot, Any]] = []
    for name, value in arguments.items():
        slot = http.slots.get(name) or Slot(place="field" if http.media_type else "query", name=name)
        if slot.place in ("field", "body"):
            fields.append((slot, value))
            continue
        if value is None or (value == [] and slot.place != "path" and not slot.media_type):
            continue
        value = json.dumps(value, ensure_ascii=False) if "json" in (slot.media_type or "") else value
        if slot.place == "path":
            if (piece := _in_path(slot, value)) in ("", ".", ".."):
                raise Failed(f'{name} is "{piece}", which would lead to another address.')
            path = path.replace(f"{{{slot.name}}}", piece)
        elif slot.place == "header":
            headers[slot.name] = _header(slot.name, ",".join(_pieces(value, bool(slot.explode), _text)))
        else:
            (query if slot.place == "query" else cookies).extend(_in_form(slot, value))
    if missing := re.findall(r"\{([^{}]*)\}", path):
        raise Failed(f"The path needs a value for {missing[0]}.")
    url = f"{server.rstrip('/')}/{path.lstrip('/')}" + ("&" if "?" in path else "?") * bool(query) + "&".join(query)
    request = Outgoing(http.method.upper(), url, headers | ({"Cookie": "; ".join(cookies)} if cookies else {}))
    if fields or ("json" in (http.media_type or "") and request.method in ("POST", "PUT", "PATCH")):
        _add_body(request, http.media_type or "application/json", fields)
    return request


def _header(name: str, value: str) -> str:
    if name.lower() in _OF_THE_CONNECTION or not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
        raise Failed(f"An argument cannot set the header {name}.")
    if not value.isprintable():
        raise Failed(f"The value for the header {name} holds a line break or another control character.")
    return value.strip()


def _add_body(request: Outgoing, media_type: str, fields: list[tuple[Slot, Any]]) -> None:
    whole = [value for slot, value in fields if slot.place == "body"]
    if whole and isinstance(whole[0], dict):
        fields = [(Slot(place="field", name=name), value) for name, value in whole[0].items()]
    body = whole[0] if whole else {slot.name: value for slot, value in fields}
    given = [(slot, value) for slot, value in fields if value is not None]
    if media_type.startswith("multipart/") and isinstance(body, dict):
        request.parts = [
            (slot.name, _part(slot, item))
            for slot, value in given
            for item in (value if isinstance(value, list) and slot.explode is not False else [value])
        ]
        return
    if whole and (content := _bytes_in(body)) is not None and "json" not in media_type:
        request.content = content
        request.headers["Content-Type"] = _header("Content-Type", _exact(media_type, body["media_type"]))
        return
    if "json" in media_type:
        text = json.dumps(body, ensure_ascii=False)
    elif "x-www-form-urlencoded" in media_type and isinstance(body, dict):
        styled = (
            (slot, _text(value) if isinstance(value, dict) and not slot.style and slot.explode is None else value)
            for slot, value in given
        )
        text = "&".join(piece for slot, value in styled for piece in _in_form(slot, value))
    elif isinstance(body, dict | list):
        raise Failed(f"Its body is {media_type}, which cannot be written from fields.")
    else:
        text = _text(body)
    request.content = text.encode(errors="replace")
    request.headers["Content-Type"] = _header("Content-Type", _exact(media_type, "application/octet-stream"))


def _exact(media_type: str, otherwise: str) -> str:
    """A description may give a range, such as image/*, or a list. A request must name one type."""
    first = media_type.partition(",")[0].strip()
    return "application/json" if first.endswith("*+json") else otherwise if "*" in first else first


def _bytes_in(value: Any) -> bytes | None:
    """Of a file as another step put it out."""
    if not isinstance(value, dict) or not all(isinstance(value.get(key), str) for key in ("base64", "media_type")):
        return None
    try:
        return base64.b64decode(value["base64"], validate=True)
    except ValueError:
        raise Failed("A file's base64 is not well-formed.") from None


def _part(slot: Slot, value: Any) -> tuple[str | None, bytes, str | None]:
    """A server takes a part for a file only if it has a file name."""
    if (content := _bytes_in(value)) is not None:
        return slot.name, content, _header("Content-Type", value["media_type"])
    usual = "application/octet-stream" if slot.file else "application/json" if isinstance(value, dict | list) else ""
    kind = _exact(slot.media_type or usual, usual)
    return slot.name if slot.file else None, _text(value).encode(errors="replace"), kind or None
