"""Rewrites a JSON Schema into the subset that a model's server accepts.

The result only steers the model. Replies are always validated against the tool's own schema.
"""

from typing import Any

from plancanvas.models.profiles import Profile

_FORMATS = {"date", "date-time", "time", "uuid"}
_SCALARS = {"string", "integer", "number", "boolean", "null"}
_LONGEST_TEXT = 200
_LONGEST_LIST = 10


def steering_schema(schema: dict[str, Any], profile: Profile) -> dict[str, Any]:
    """With no open objects. `schema` has no `$ref` or `allOf` left.

    In the strict dialect every field is required, and optional ones are nullable. For a model that does not lead,
    strings and lists are capped, which it would otherwise continue to its token limit.
    """
    bounded = not profile.leads
    options = schema.get("anyOf") or schema.get("oneOf")
    if options and "properties" not in schema:
        return {"anyOf": [steering_schema(option, profile) for option in options]}
    choices = [schema["const"]] if "const" in schema else schema.get("enum")
    if choices and not any(isinstance(choice, dict | list) for choice in choices):
        kinds = sorted({_type_name(choice) for choice in choices})
        return {"type": kinds[0] if len(kinds) == 1 else kinds, "enum": list(choices)}
    kind = schema.get("type", "object" if "properties" in schema else None)
    if isinstance(kind, list):
        return {"anyOf": [steering_schema(schema | {"type": one}, profile) for one in kind]}
    if kind == "object" and (schema.get("properties") or schema.get("additionalProperties") is False):
        return _closed_object(schema, profile)
    if kind == "array":
        items = schema.get("items")
        cap = {"maxItems": min(schema.get("maxItems", _LONGEST_LIST), _LONGEST_LIST)} if bounded else {}
        return {
            "type": "array",
            "items": steering_schema(items if isinstance(items, dict) else {}, profile),
        } | cap
    # Strict mode has no "any value": the model writes JSON in a string, which is decoded afterwards.
    result: dict[str, Any] = {"type": kind if kind in _SCALARS else "string"}
    if "x-steer" in schema and profile.dialect == "grammar":  # A pattern of our own; a catalog's may not compile.
        result["pattern"] = schema["x-steer"]
    if "x-fewest" in schema and profile.dialect == "grammar":
        result["minItems"] = schema["x-fewest"]
    elif kind == "integer" and bounded:
        result |= {key: schema[key] for key in ("minimum", "maximum") if isinstance(schema.get(key), int)}
    elif kind == "string" and schema.get("format") in _FORMATS:
        result["format"] = schema["format"]
    elif result["type"] == "string" and bounded:
        result["maxLength"] = min(schema.get("maxLength", _LONGEST_TEXT), 2 * _LONGEST_TEXT)
    return result


def _closed_object(schema: dict[str, Any], profile: Profile) -> dict[str, Any]:
    properties, required = {}, list(schema.get("required", ()))
    for name, field in schema.get("properties", {}).items():
        strict = steering_schema(field, profile)
        if name not in required and profile.dialect == "strict":
            options = [option for option in strict.get("anyOf", [strict]) if option != {"type": "null"}]
            strict = {"anyOf": [*options, {"type": "null"}]}
        properties[name] = strict
    required = [name for name in properties if name in required or profile.dialect == "strict"]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _type_name(value: Any) -> str:
    names = {bool: "boolean", int: "integer", float: "number", str: "string"}
    return names.get(type(value), "null")
