"""Reads JSON and YAML files as people save them: gzipped, with byte order marks, in Windows encodings."""

import gzip
import io
import json
import math
import re
import zlib
from pathlib import Path
from typing import Any, NoReturn

from plancanvas.errors import PlancanvasError

MAX_BYTES = 100 * 2**20
MAX_DEPTH = 100
MAX_VALUES = 5_000_000
MAX_ALIAS_GROWTH = 20

_SURROGATE = re.compile("[\ud800-\udfff]")


def read_bytes(path: Path) -> bytes:
    """The file's content, or a message that says why it cannot be had."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PlancanvasError(f"Cannot read {path}: {error.strerror or error}.") from None


def read_document(path: Path) -> Any:
    """The JSON value in a JSON or YAML file."""
    return parse_document(read_bytes(path), path.name)


def parse_document(content: bytes, name: str) -> Any:
    """The JSON value in a file's content. `name` is used in messages and as a hint of the format."""
    text = decode(content, name)
    if not text.strip():
        raise PlancanvasError(f"{name} is empty.")
    stem = name.lower().removesuffix(".gz")
    if stem.endswith(".json") or (text.lstrip()[0] in "{[" and not stem.endswith((".yaml", ".yml"))):
        return parse_json(text, name)
    return _parse_yaml(text, name)


def parse_lines(content: bytes, name: str) -> list[tuple[int, Any]] | None:
    """The values in JSON Lines, each with its line number; None if the content is not in that format."""
    text = decode(content, name)
    refuse_too_many(text, name, ",[{\n\r")
    numbered = enumerate(re.split(r"\r\n?|\n", text), 1)
    lines = [(number, line.strip()) for number, line in numbered if not re.match(r"\s*(#|//|$)", line)]
    if not lines or not lines[0][1].startswith("{") or lines[0][1] == "{":
        return None
    named = name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
    if not named and not (len(lines) > 1 and lines[0][1].endswith("}") and lines[1][1].startswith("{")):
        return None
    return [(number, parse_json(line, name, number)) for number, line in lines]


def unpacked(content: bytes, name: str) -> bytes:
    """The content, out of its gzip wrapping if it has one."""
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise PlancanvasError(f"{name} is a damaged or cut-off gzip file.") from None
    if len(content) > MAX_BYTES:
        raise PlancanvasError(f"{name} is larger than {MAX_BYTES // 2**20} MB.")
    return content


def decode(content: bytes, name: str) -> str:
    """The text of a file, unpacked if it is gzipped."""
    content = unpacked(content, name)
    unicode = json.detect_encoding(content)
    for encoding in (unicode, "cp1252") if unicode == "utf-8" else (unicode,):  # Excel saves CSV in the latter.
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return _unfenced(text.lstrip("\ufeff"))
    raise PlancanvasError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")


def _unfenced(text: str) -> str:
    """Without the code fence that text from a chat or a README comes in. Its lines keep their numbers."""
    opening, body = re.match(r"\s*```[\w-]*(?=\s)", text), text.rstrip()
    return body[opening.end() : -3] if opening and body.endswith("```") else text


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    """Strict JSON: no NaN, no repeated key, nothing nested without bound."""

    def refuse_constant(word: str) -> NoReturn:
        raise PlancanvasError(f"{name} holds {word}, which is not a JSON value.")

    def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if found.setdefault(key, value) != value:
                raise PlancanvasError(f'{name} gives the key "{key}" two different values in one object.')
        return found

    refuse_too_many(text, name, ",[{")
    try:
        return _checked(json.loads(text, parse_constant=refuse_constant, object_pairs_hook=unique_keys), name)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise PlancanvasError(f"{name} is cut off: its JSON stops unfinished on line {line}.") from None
        raise PlancanvasError(f"{name} is not valid JSON at line {line}, column {error.colno}: {error.msg}.") from None
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError:
        raise PlancanvasError(f"{name} holds a number with too many digits.") from None


def _parse_yaml(text: str, name: str) -> Any:
    from plancanvas.yaml_values import parse_yaml

    refuse_too_many(text, name, ",[{\n")
    most = min(MAX_VALUES, 100_000 + MAX_ALIAS_GROWTH * len(text))
    try:
        document = parse_yaml(text, name, MAX_DEPTH, most)
        return _checked(document, name, most)
    except RecursionError:
        raise _too_deep(name) from None


def refuse_too_many(text: str, name: str, marks: str) -> None:
    """Before parsing, which would take memory for each. Marks inside strings count too."""
    if len(text) > MAX_VALUES and sum(map(text.count, marks)) > MAX_VALUES:
        raise PlancanvasError(f"{name} holds more than {MAX_VALUES:,} values.")


def _too_deep(name: str) -> PlancanvasError:
    return PlancanvasError(f"{name} is nested more than {MAX_DEPTH} levels deep.")


def _checked(document: Any, name: str, most: int = MAX_VALUES) -> Any:
    """A copy that holds JSON values only. Counting them, and their text, also stops YAML aliases that multiply."""
    left, letters = most, MAX_BYTES

    def copy(value: Any, depth: int) -> Any:
        nonlocal left, letters
        left -= 1
        if left < 0:
            raise PlancanvasError(f"{name} holds more than {most:,} values, counting what its aliases repeat.")
        if depth > MAX_DEPTH:
            raise _too_deep(name)
        if isinstance(value, str):
            if (letters := letters - len(value)) < 0:
                raise PlancanvasError(
                    f"{name} holds more than {MAX_BYTES // 2**20} MB, counting what its aliases repeat."
                )
            if not value.isascii() and _SURROGATE.search(value):
                raise PlancanvasError(f"{name} holds half of a Unicode surrogate pair.")
            return value
        if isinstance(value, dict):
            return {copy(key, depth): copy(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [copy(item, depth + 1) for item in value]
        if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
            return value
        raise PlancanvasError(f"{name} holds {value!r:.40}, which is not a JSON value.")

    return copy(document, 0)
