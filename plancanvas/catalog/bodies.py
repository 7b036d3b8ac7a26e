"""Opens a request body's schema into the fields that become a tool's own arguments."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from plancanvas.catalog.definitions import UNRESOLVED, Definitions

_MOST_PARTS = 300
_OF_ALL_FIELDS = {"patternProperties", "propertyNames", "not", "if", "enum", "const", "dependentSchemas", "items"}
_WORDS = {"title", "description", "examples", "default", "deprecated", "readOnly"}


@dataclass
class Fields:
    properties: dict[str, Any] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)
    others: Any = False
    """The schema of fields that are not named."""
    choices: list[list["Fields"]] = field(default_factory=list)
    """Of each list, one must fit."""

    def everything(self) -> dict[str, Any]:
        """The fields of the body and of all its alternatives."""
        offered: dict[str, list[Any]] = {}
        for option in (option for options in self.choices for option in options):
            for name, schema in option.everything().items():
                if schema not in offered.setdefault(name, []):
                    offered[name].append(schema)
        either = {name: ways[0] if len(ways) == 1 else _either(ways) for name, ways in offered.items()}
        found = self.properties | {name: schema for name, schema in either.items() if name not in self.properties}
        return found | {name: {} for name in self.required if name not in found}

    def drop(self, unwanted: Callable[[Any], bool]) -> set[str]:
        gone = {name for name, schema in self.properties.items() if unwanted(schema)}
        self.properties = {name: schema for name, schema in self.properties.items() if name not in gone}
        self.required = [name for name in self.required if name not in gone]
        for option in (option for options in self.choices for option in options):
            gone |= option.drop(unwanted)
        return gone


class _NotFields(Exception):
    pass


def fields_of(schema: Any, definitions: Definitions) -> Fields | None:
    """None if the body is not an object with named fields, so that it has to stay one value."""
    left = _MOST_PARTS

    def gather(part: Any, into: Fields, path: frozenset[str]) -> Fields:
        nonlocal left
        left -= 1
        if not isinstance(part, dict) or left < 0 or part.keys() & (_OF_ALL_FIELDS | {UNRESOLVED}):
            raise _NotFields
        kinds = part.get("type", "object")
        if set([kinds] if isinstance(kinds, str) else kinds) - {"null"} != {"object"}:
            raise _NotFields
        if (reference := part.get("$ref")) and reference not in path:
            gather(definitions.target(reference), into, path | {reference})
        for inner in part.get("allOf", ()):
            gather(inner, into, path)
        for key in ("anyOf", "oneOf"):
            options = [option for option in part.get(key, ()) if option != {"type": "null"}]
            if len(options) == 1:
                gather(options[0], into, path)
            elif options:
                into.choices.append([gather(option, Fields(), path) for option in options])
                into.others = into.others or any(option.others for option in into.choices[-1])
        for name, inner in part.get("properties", {}).items():
            into.properties[name] = _both(into.properties[name], inner) if name in into.properties else inner
        into.required += [name for name in part.get("required", ()) if name not in into.required]
        into.others = part.get("additionalProperties", into.others)
        return into

    try:
        found = gather(schema, Fields(), frozenset())
    except _NotFields:
        return None
    return found if found.everything() else None


def _both(one: Any, other: Any) -> Any:
    if not isinstance(one, dict) or not isinstance(other, dict):
        return {"allOf": [one, other]}
    if all(one[key] == other[key] for key in (one.keys() & other.keys()) - _WORDS):
        return one | other
    return {key: value for key, value in (one | other).items() if key in _WORDS} | {"allOf": [one, other]}


def _either(ways: list[Any]) -> dict[str, Any]:
    if all(isinstance(way, dict) and way.keys() & {"enum", "const"} for way in ways):
        values = [value for way in ways for value in way.get("enum", [way.get("const")])]
        return {"enum": [value for at, value in enumerate(values) if value not in values[:at]]}
    return {"anyOf": ways}
