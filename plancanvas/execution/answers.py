"""Reads an HTTP answer: its compression, its character set, and each kind of content."""

import base64
import contextlib
import gzip
import io
import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.execution.failures import Failed
from plancanvas.files import parse_json
from plancanvas.secrecy import HIDDEN, shown, without_keys

_PASSING = {408, 425, 429, 500, 502, 503, 504}
_TEXTUAL = re.compile(r"^(text/|$)|json|[/+]xml$|yaml|javascript|urlencoded|octet-stream")
_LINES = re.compile(r"nd-?json|jsonl|json-seq")
_MOST_LAYERS = 3
_NEEDS_KEY = " If it needs a key, name its variable on the Connections page or under keys in connections.yaml."


@dataclass(frozen=True)
class ServiceReply:
    output: Any
    headers: dict[str, str] = field(default_factory=dict)
    next_page: str = ""
    """Where its Link header says that is."""
    redacted: bool = False
    """Whether a key was removed from it."""

    def without(self, keys: Collection[str]) -> "ServiceReply":
        if not keys:
            return self
        output, headers = without_keys([self.output, self.headers], keys)
        return ServiceReply(
            output, headers, self.next_page, self.redacted or (output, headers) != (self.output, self.headers)
        )


def too_large(megabytes: float) -> Failed:
    return Failed(f"The answer is larger than {megabytes:g} MB.", maybe_done=True)


async def content_of(response: httpx.Response, megabytes: float) -> bytes:
    """httpx would unpack it without a limit."""
    most, packed = int(megabytes * 1e6), bytearray()
    async for chunk in response.aiter_raw():
        packed += chunk
        if len(packed) > most:
            raise too_large(megabytes)
    content, layers = bytes(packed), response.headers.get_list("content-encoding", split_commas=True)
    for layer in reversed(layers[-_MOST_LAYERS:] if content else ()):
        if len(content := _unpacked(content, layer.lower(), most + 1)) > most:
            raise too_large(megabytes)
    return content


def _unpacked(content: bytes, coding: str, most: int) -> bytes:
    try:
        if coding in ("gzip", "x-gzip"):
            return gzip.GzipFile(fileobj=io.BytesIO(content)).read(most)
        if coding == "deflate":
            return zlib.decompressobj().decompress(content, most)
    except (OSError, EOFError, zlib.error):
        raise Failed(f"The answer is marked as {coding}, but cannot be unpacked.", maybe_done=True) from None
    if coding in ("br", "zstd", "compress"):
        raise Failed(f"The answer is packed with {coding}, which was not asked for.", maybe_done=True)
    return content


def attachment(media_type: str, content: bytes, keys: Collection[str] = ()) -> dict[str, Any]:
    """What is not text, byte for byte."""
    for key in keys:
        content = content.replace(key.encode(errors="replace"), HIDDEN.encode())
    return {"media_type": media_type, "bytes": len(content), "base64": base64.b64encode(content).decode()}


def _value(response: httpx.Response, content: bytes, keys: Collection[str]) -> Any:
    kind = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if not content:
        return None
    try:
        if not _TEXTUAL.search(kind):
            return attachment(kind, content, keys)
        text = _text(response, content, "replace" if "json" in kind or not response.is_success else "strict")
    except UnicodeError:
        return attachment(kind or "application/octet-stream", content, keys)
    with contextlib.suppress(PlancanvasError):
        if _LINES.search(kind):
            return [parse_json(line, "The answer") for line in re.split("[\n\x1e]", text) if line.strip()]
        if "json" in kind or text.lstrip().startswith(("{", "[")):
            return parse_json(text, "The answer")
    return attachment(kind or "application/octet-stream", content, keys) if "\0" in text else text


def _text(response: httpx.Response, content: bytes, errors: str) -> str:
    """Python also has codecs that are no character sets."""
    try:
        text = content.decode(response.charset_encoding or "utf-8", errors)
    except (LookupError, ValueError):
        text = content.decode("utf-8", errors)
    return text.encode(errors="replace").decode().removeprefix("\ufeff")


def reply_from(
    response: httpx.Response, content: bytes, declared: Collection[str], keys: Collection[str]
) -> ServiceReply:
    """Raises `Failed` unless it is a success."""
    value, status = _value(response, content, keys), response.status_code
    if not response.is_success:
        said = f"HTTP {status}. {_complaint(shown(without_keys(value, keys)))}".strip()
        hint = _NEEDS_KEY * (status in (401, 403))
        raise Failed(said + hint, status in _PASSING, status >= 500, _retry_after(response), status)
    named = (name for name in declared if name in response.headers and name.lower() != "set-cookie")
    links = response.links.values() if "link" in response.headers else ()
    ahead = next((own["url"] for own in links if "next" in own.get("rel", "").lower().split()), "")
    headers = {name: response.headers[name] for name in named}
    return ServiceReply(value, headers, ahead and str(response.url.join(ahead))).without(keys)


def _complaint(value: Any) -> str:
    if isinstance(value, dict) and "base64" in value:
        return ""
    keys = ("message", "reason", "detail", "error_description", "error")
    said = next((own for key in keys if isinstance(value, dict) and isinstance(own := value.get(key), str)), value)
    if said is None or str(said).lstrip().startswith("<"):
        return ""
    return wording.clip(said if isinstance(said, str) else wording.show(said), 300)


def _retry_after(response: httpx.Response) -> float | None:
    given = response.headers.get("retry-after", "").strip()
    try:
        return float(given) if given.isdecimal() else (parsedate_to_datetime(given) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return None
