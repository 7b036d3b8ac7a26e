"""JMESPath expressions: what one gives for a value, and what it would give for a schema."""

import difflib
import functools
import math
from collections.abc import Iterator, Mapping
from typing import Any, cast

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature

from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.errors import PlancanvasError

Tree = dict[str, Any]

_LONGEST = 1000
_MOST_COPIES = 2000
_GIVES = {
    **dict.fromkeys(("length", "ceil", "floor"), "integer"),
    **dict.fromkeys(("join", "to_string", "type"), "string"),
    **dict.fromkeys(("contains", "starts_with", "ends_with"), "boolean"),
    **dict.fromkeys(("keys", "values", "to_array"), "array"),
}
_KINDS = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


class _WithInputs(Functions):
    """Adds input('name'), since JMESPath has no variables."""

    def __init__(self, inputs: Mapping[str, Any]) -> None:
        self._inputs = inputs

    @signature({"types": ["string"]})
    def _func_input(self, name: str) -> Any:
        if name not in self._inputs:
            raise PlancanvasError(f"The input {name} is missing.")
        return self._inputs[name]


_FUNCTIONS: dict[str, Any] = vars(_WithInputs)["FUNCTION_TABLE"]


class Misfit(PlancanvasError):
    """A value that is not known yet could never be what its place needs."""


@functools.lru_cache(maxsize=1000)
def tree_of(expression: str) -> Tree:
    if len(expression) > _LONGEST:
        raise Misfit(f"An expression can have {_LONGEST:,} characters at most.")
    try:
        tree = cast(Tree, jmespath.compile(expression).parsed)
        nodes = list(_nodes(tree))
    except (JMESPathError, RecursionError) as error:
        place = f" at character {at + 1}" if isinstance(at := getattr(error, "lex_position", None), int) else ""
        hint = " Write text as 'text', a number as `5`, and equality as ==."
        raise Misfit(f"“{wording.clip(expression, 80)}” is not a JMESPath expression{place}.{hint}") from None
    for call in (node for node in nodes if node["type"] == "function_expression"):
        if call["value"] not in _FUNCTIONS:
            raise Misfit(f"JMESPath has no function {call['value']}().")
        wanted, given = _FUNCTIONS[call["value"]]["signature"], len(call["children"])
        if given < len(wanted) or (given > len(wanted) and not wanted[-1].get("variadic")):
            raise Misfit(f"{call['value']}() takes {wording.count(len(wanted), 'argument')}, not {given}.")
        if call["value"] == "input" and input_in(call) is None:
            raise Misfit("input() takes the name of an input, in single quotes.")
    if math.prod(len(node["children"]) for node in nodes if node["type"].startswith("multi_")) > _MOST_COPIES:
        raise Misfit("The expression copies its input too many times.")
    return tree


def _nodes(node: Tree) -> Iterator[Tree]:
    yield node
    for child in node["children"]:
        if isinstance(child, dict):
            yield from _nodes(child)


def input_in(node: Tree) -> str | None:
    """Its name, if the node is a call of input()."""
    given = node["children"][0] if (node["type"], node.get("value")) == ("function_expression", "input") else {}
    return given["value"] if given.get("type") == "literal" and isinstance(given["value"], str) else None


def inputs_of(reference: Mapping[str, Any]) -> list[str]:
    """Those that its expression takes."""
    try:
        nodes = _nodes(tree_of(reference["select"])) if isinstance(reference.get("select"), str) else ()
    except Misfit:
        return []
    return [name for node in nodes if (name := input_in(node)) is not None]


def search(expression: str, value: Any, inputs: Mapping[str, Any] | None = None) -> Any:
    tree_of(expression)
    try:
        return jmespath.search(expression, value, jmespath.Options(custom_functions=_WithInputs(inputs or {})))
    except (JMESPathError, TypeError, ValueError, OverflowError, RecursionError) as error:
        # The library's own message would repeat the value, which may be anybody's data.
        where = f"{name}() met" if (name := getattr(error, "function_name", "")) else "it met"
        raise PlancanvasError(f"“{wording.clip(expression, 80)}” failed: {where} a value of the wrong type.") from None


def list_of(item: Schema) -> Schema:
    return Schema({"type": "array", "items": item.raw}, item.root)


def schema_of(expression: str, given: Schema) -> Schema:
    """Raises `Misfit` where the schema shows that a part of it can never match. What is not known passes."""
    return _typed(tree_of(expression), given)


def _typed(node: Tree, given: Schema) -> Schema:
    def made(raw: dict[str, Any]) -> Schema:
        return Schema(raw, given.root)

    kind, parts = node["type"], node["children"]
    match kind:
        case "identity" | "current":
            return given
        case "field":
            return _field(node["value"], given)
        case "subexpression" | "index_expression" | "pipe":
            return functools.reduce(lambda own, part: _typed(part, own), parts, given)
        case "index":
            return _items(given)
        case "slice":
            return list_of(_items(given))
        case "flatten":
            inner = _items(_typed(parts[0], given))
            return list_of(inner.items if inner.kind == "array" else inner)
        case "projection" | "filter_projection":
            item = _items(_typed(parts[0], given))
            for condition in parts[2:]:
                _typed(condition, item)
            return list_of(_typed(parts[1], item))
        case "literal":
            return made({"type": _KINDS[type(node["value"])]} if node["value"] is not None else {})
        case "multi_select_dict":
            return made({"properties": {part["value"]: _typed(part["children"][0], given).raw for part in parts}})
        case "multi_select_list" if len(parts) == 1:
            return list_of(_typed(parts[0], given))
        case "function_expression":
            return _called(node["value"], parts, given)
    inside = [_typed(part, given) for part in parts[: 1 if kind == "value_projection" else None]]
    if kind == "comparator":
        _compared(parts, inside)
    if kind in ("comparator", "not_expression"):
        return made({"type": "boolean"})
    return made({"type": "array"} if kind in ("multi_select_list", "value_projection") else {})


def _field(name: str, given: Schema) -> Schema:
    if given.kind == "array":
        raise Misfit(f"it takes “{wording.clip(name, 60)}” from a list, and only a list's items have fields")
    if (found := given.at(pointers.join(name))) is not None:
        return found
    near = difflib.get_close_matches(name, given.properties, 1)
    hint = f" (did you mean “{near[0]}”?)" if near else " (text is written in single quotes)"
    raise Misfit(f"there is no field “{wording.clip(name, 60)}”{hint}")


def _items(given: Schema) -> Schema:
    if given.types and "array" not in given.types:
        inside = [name for name, own in given.properties.items() if own.kind == "array"]
        raise Misfit(
            "it goes through something that is not a list" + "".join(f" (“{own}” in it is one)" for own in inside[:1])
        )
    return given.at("/0") or given.items


def _called(name: str, parts: list[Tree], given: Schema) -> Schema:
    values = [_typed(part, given) for part in parts if part["type"] != "expref"]
    keys = [_typed(part["children"][0], _items(values[0])) for part in parts if part["type"] == "expref" and values]
    if name in ("sort", "sort_by", "reverse") and values:
        return values[0]
    if name in ("max", "min", "max_by", "min_by") and values:
        return _items(values[0])
    return list_of(keys[0]) if name == "map" and keys else Schema({"type": _GIVES.get(name, [])}, given.root)


def _compared(parts: list[Tree], sides: list[Schema]) -> None:
    one, other = ({"number" if kind == "integer" else kind for kind in side.types} for side in sides)
    if one and other and not one & other:
        raise Misfit(f"it compares {wording.kinds(sides[0].types)} with {wording.kinds(sides[1].types)}")
    for part, side in zip(parts, reversed(sides), strict=True):
        is_value = part["type"] == "literal" and part["value"] is not None
        if is_value and side.choices and part["value"] not in side.choices:
            choices = wording.clip(", ".join(map(str, side.choices)), 120)
            raise Misfit(f"“{wording.clip(str(part['value']), 60)}” is not one of {choices}")
