"""Rewrites a JSON Schema into the subset that both OpenAI's strict mode and llama.cpp's grammars accept.

The result only steers the model. Replies are always validated against the tool's own schema.
"""

from typing import Any

_FORMATS = {"date", "date-time", "time", "uuid"}
_SCALARS = {"string", "integer", "number", "boolean", "null"}
_LONGEST_TEXT = 200
_LONGEST_LIST = 8


def strict_schema(schema: dict[str, Any], *, bounded: bool) -> dict[str, Any]:
    """Every field required, optional ones nullable, no open objects. `schema` has no `$ref` or `allOf` left.

    `bounded` caps strings and lists, which a small model would otherwise continue to its token limit.
    """
    options = schema.get("anyOf") or schema.get("oneOf")
    if options and "properties" not in schema:
        return {"anyOf": [strict_schema(option, bounded=bounded) for option in options]}
    choices = [schema["const"]] if "const" in schema else schema.get("enum")
    if choices and not any(isinstance(choice, dict | list) for choice in choices):
        kinds = sorted({_type_name(choice) for choice in choices})
        return {"type": kinds[0] if len(kinds) == 1 else kinds, "enum": list(choices)}
    kind = schema.get("type", "object" if "properties" in schema else None)
    if isinstance(kind, list):
        return {"anyOf": [strict_schema(schema | {"type": one}, bounded=bounded) for one in kind]}
    if kind == "object" and (schema.get("properties") or schema.get("additionalProperties") is False):
        return _closed_object(schema, bounded)
    if kind == "array":
        items = schema.get("items")
        cap = {"maxItems": min(schema.get("maxItems", _LONGEST_LIST), _LONGEST_LIST)} if bounded else {}
        return {
            "type": "array",
            "items": strict_schema(items if isinstance(items, dict) else {}, bounded=bounded),
        } | cap
    # Strict mode has no "any value": the model writes JSON in a string, which is decoded afterwards.
    result: dict[str, Any] = {"type": kind if kind in _SCALARS else "string"}
    if kind == "integer":
        result |= {key: schema[key] for key in ("minimum", "maximum") if isinstance(schema.get(key), int)}
    elif kind == "string" and schema.get("format") in _FORMATS:
        result["format"] = schema["format"]
    elif result["type"] == "string" and bounded:
        result["maxLength"] = min(schema.get("maxLength", _LONGEST_TEXT), _LONGEST_TEXT)
    return result


def _closed_object(schema: dict[str, Any], bounded: bool) -> dict[str, Any]:
    properties = {}
    for name, field in schema.get("properties", {}).items():
        strict = strict_schema(field, bounded=bounded)
        if name not in schema.get("required", ()):
            options = [option for option in strict.get("anyOf", [strict]) if option != {"type": "null"}]
            strict = {"anyOf": [*options, {"type": "null"}]}
        properties[name] = strict
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _type_name(value: Any) -> str:
    names = {bool: "boolean", int: "integer", float: "number", str: "string"}
    return names.get(type(value), "null")
