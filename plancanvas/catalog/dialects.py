"""Rewrites one level of a schema from Swagger, OpenAPI 3.0, an older draft or a loose tool list as 2020-12."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

from plancanvas.domain.values import wording

Note = Callable[[str], None]

ONE_SCHEMA = frozenset(
    """items contains additionalProperties propertyNames not if then else unevaluatedItems unevaluatedProperties
    contentSchema""".split()  # noqa: SIM905
)
SCHEMA_LISTS = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
SCHEMA_MAPS = frozenset({"properties", "patternProperties", "dependentSchemas"})

_TYPES = {
    alias: kind
    for kind, aliases in {
        "string": "string str text enum file binary date time datetime date-time uuid url email",
        "integer": "integer int int32 int64 long",
        "number": "number float double decimal numeric",
        "boolean": "boolean bool",
        "array": "array list tuple set",
        "object": "object dict map",
        "null": "null none",
    }.items()
    for alias in aliases.split()
}
_FORMATS = {"file": "binary", "binary": "binary", "date": "date", "datetime": "date-time", "date-time": "date-time"}
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_COUNTS = [end + what for end in ("min", "max") for what in ("Length", "Items", "Properties", "Contains")]
_SHAPES: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("title", "description", "format", "pattern", "contentMediaType", "contentEncoding"), str),
    **dict.fromkeys(("$ref", "$comment", "x-question"), str),
    **dict.fromkeys(("uniqueItems", "readOnly", "writeOnly", "deprecated", "x-price-order"), bool),
    **dict.fromkeys(("enum", "examples", "required", "x-cues", *SCHEMA_LISTS), list),
    **dict.fromkeys(("dependentRequired", *SCHEMA_MAPS), dict),
    **dict.fromkeys(ONE_SCHEMA, (dict, bool)),
    **dict.fromkeys(("type", "const", "default"), object),
}
# Rewritten, moved into the shared definitions, or of no meaning for a call.
_CONSUMED = frozenset(
    """$schema $id id $anchor $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef $vocabulary $defs definitions
    nullable x-nullable example example_value x-example additionalItems dependencies discriminator xml externalDocs
    optional""".split()  # noqa: SIM905
)


def modernised(raw: dict[str, Any], note: Note, *, keep_unknown: bool) -> dict[str, Any]:
    """Every keyword of the result has a value of the right shape. The schemas inside it are left as they are."""
    schema: dict[str, Any] = {}
    for key, value in _renamed(raw).items():
        if key in _CONSUMED or (value is None and key not in ("const", "default")):
            continue
        if key in _BOUNDS or key in _COUNTS:
            value = _number(key, value)
            sound = value is not None
        elif key in _SHAPES:
            sound = isinstance(value, _SHAPES[key])
        elif keep_unknown:
            sound = True
        else:
            continue
        if not sound and value not in ([], ""):
            note(f'A value of "{key}" that JSON Schema does not allow was left out.')
        elif sound and (value or key not in SCHEMA_LISTS | {"enum"}):
            schema[key] = value
    _settle_type(schema, note)
    _settle_required(schema)
    return schema


def is_nullable(raw: dict[str, Any]) -> bool:
    return raw.get("nullable") is True or raw.get("x-nullable") is True


def or_null(schema: dict[str, Any]) -> dict[str, Any]:
    if schema.keys() & {"$ref", "allOf", "anyOf", "oneOf", "const"}:
        words = {key: schema[key] for key in ("title", "description", "default", "readOnly") if key in schema}
        return words | {"anyOf": [{key: schema[key] for key in schema if key not in words}, {"type": "null"}]}
    if "type" in schema:
        kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        schema = schema | {"type": list(dict.fromkeys([*kinds, "null"]))}
    return schema | {"enum": [*schema["enum"], None]} if None not in schema.get("enum", [None]) else schema


def _renamed(raw: dict[str, Any]) -> dict[str, Any]:
    schema = dict(raw)
    for exclusive, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(schema.get(exclusive), bool) and schema.pop(exclusive) and bound in schema:
            schema[exclusive] = schema.pop(bound)
    if isinstance(schema.get("items"), list):
        schema["prefixItems"], schema["items"] = schema["items"], schema.get("additionalItems")
    if isinstance(older := schema.get("dependencies"), dict):
        schema["dependentRequired"] = {name: need for name, need in older.items() if isinstance(need, list)} or None
        schema["dependentSchemas"] = {name: need for name, need in older.items() if isinstance(need, dict)} or None
    for key in ("example", "example_value", "x-example"):
        if schema.get(key) not in (None, "") and not isinstance(schema.get("examples"), list):
            schema["examples"] = [schema[key]]
    for key in ("$dynamicRef", "$recursiveRef"):
        if key in schema:
            schema.setdefault("$ref", schema[key])
    if isinstance(schema.get("required"), bool):  # Draft 3's way, which the parent reads.
        del schema["required"]
    if "discriminator" in schema and "oneOf" in schema and "anyOf" not in schema:
        schema["anyOf"] = schema.pop("oneOf")  # The discriminator decides between shapes that may all fit.
    return schema


def _number(key: str, value: Any) -> int | float | None:
    try:
        number = json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return None
    if type(number) not in (int, float) or (isinstance(number, float) and not math.isfinite(number)):
        return None
    if key in _COUNTS:
        return int(number) if number >= 0 and number == int(number) else None
    return None if key == "multipleOf" and number <= 0 else number


def type_named(word: Any) -> str | None:
    """The JSON type that `STRING`, `List[int]` or `DATE (YYYY-MM-DD)` means."""
    return _TYPES.get(_first_word(word))


def _first_word(word: Any) -> str:
    return "".join(str(word).lower().replace("[", " ").replace("(", " ").replace(",", " ").split()[:1])


def _settle_type(schema: dict[str, Any], note: Note) -> None:
    if "type" not in schema:
        return
    written = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    kinds = list(dict.fromkeys(map(type_named, written)))
    if None in kinds or not kinds:
        if _first_word(schema["type"]) not in ("any", ""):
            note(f'The type "{wording.clip(str(schema["type"]), 40)}" is unknown, so any value is accepted there.')
        del schema["type"]
        return
    if len(written) == 1 and _first_word(written[0]) in _FORMATS:
        schema.setdefault("format", _FORMATS[_first_word(written[0])])
    schema["type"] = kinds if isinstance(schema["type"], list) else kinds[0]
    if kinds == ["string"] and any(isinstance(choice, int | float) for choice in schema.get("enum", ())):
        # Unquoted in YAML, these could never match their own type.
        schema["enum"] = [json.dumps(one) if isinstance(one, int | float) else one for one in schema["enum"]]
        if isinstance(schema.get("default"), int | float):
            schema["default"] = json.dumps(schema["default"])
        note("Numbers among the choices of a string were made text. Put them in quotes if their zeros matter.")
    elif kinds == ["integer"] and "enum" in schema:
        schema["enum"] = [
            int(one) if isinstance(one, str) and re.fullmatch(r"-?[0-9]{1,15}", one) else one for one in schema["enum"]
        ]


def _settle_required(schema: dict[str, Any]) -> None:
    fields = schema.get("properties", {})
    marked = [name for name, field in fields.items() if isinstance(field, dict) and field.get("required") is True]
    if marked or "required" in schema:
        schema["required"] = _names([*schema.get("required", ()), *marked])
    if "dependentRequired" in schema:
        needs = schema["dependentRequired"].items()
        schema["dependentRequired"] = {name: _names(need) for name, need in needs if isinstance(need, list)}


def _names(values: list[Any]) -> list[str]:
    return list(dict.fromkeys(str(value) for value in values if isinstance(value, str | int)))
