"""Looks inside a JSON Schema: follows references, merges `allOf`, and finds fields and their types."""

import re
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from plancanvas.domain.values import pointers

_MOST_HOPS = 16
_MOST_FIELDS = 200
_TYPE_OF = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


@dataclass(frozen=True, eq=False)
class Schema:
    """One place in a schema. It is opened a level at a time, so circular schemas cost nothing."""

    raw: Any
    root: Any

    @classmethod
    def of(cls, document: dict[str, Any] | None) -> "Schema":
        return cls(document or {}, document or {})

    @cached_property
    def document(self) -> Any:
        """The whole schema, for a validator."""
        return _without_dialects(self.root)

    @cached_property
    def keywords(self) -> dict[str, Any]:
        """The keywords here, with `$ref`, `allOf` and "this or null" folded in."""
        return self._fold(self.raw, set())

    def _fold(self, raw: Any, seen: set[str]) -> dict[str, Any]:
        if not isinstance(raw, dict):
            return {}
        parts = list(raw.get("allOf") or ())
        reference = raw.get("$ref")
        if (
            isinstance(reference, str)
            and re.match("#(/|$)", reference)
            and reference not in seen
            and len(seen) < _MOST_HOPS
        ):
            seen.add(reference)
            parts.append(pointers.get(self.root, unquote(reference[1:])))
        own = {key: value for key, value in raw.items() if key not in ("$ref", "allOf", "$defs")}
        for keyword in ("anyOf", "oneOf"):
            real = [option for option in own.get(keyword, ()) if option != {"type": "null"}]
            if len(real) == 1:
                parts.append(real[0])
                del own[keyword]
        merged: dict[str, Any] = {}
        for part in [*(self._fold(part, seen) for part in parts), own]:
            properties = merged.get("properties", {}) | part.get("properties", {})
            required = list(dict.fromkeys([*merged.get("required", ()), *part.get("required", ())]))
            merged |= part | ({"properties": properties} if properties else {})
            merged |= {"required": required} if required else {}
        return merged

    def get(self, keyword: str, default: Any = None) -> Any:
        return self.keywords.get(keyword, default)

    @property
    def description(self) -> str:
        return str(self.get("description") or "")

    @cached_property
    def options(self) -> list["Schema"]:
        return [Schema(option, self.root) for option in self.get("anyOf") or self.get("oneOf") or ()]

    @cached_property
    def properties(self) -> dict[str, "Schema"]:
        return {name: Schema(raw, self.root) for name, raw in self.get("properties", {}).items()}

    @property
    def required(self) -> list[str]:
        return list(self.get("required", ()))

    @property
    def items(self) -> "Schema":
        return Schema(self.get("items", {}), self.root)

    @cached_property
    def choices(self) -> list[Any]:
        """The only values allowed, or nothing if any of the type is."""
        if "const" in self.keywords:
            return [self.get("const")]
        if self.options and all("const" in option.keywords for option in self.options):
            return [option.get("const") for option in self.options]
        return [choice for choice in self.get("enum", ()) if choice is not None]

    @cached_property
    def types(self) -> frozenset[str]:
        """The JSON types allowed, null aside. Empty means any."""
        if own := self._own_types():
            return own
        each = [option._own_types() for option in self.options if option.get("type") != "null"]
        return frozenset().union(*each) if all(each) else frozenset()

    def _own_types(self) -> frozenset[str]:
        if declared := self.get("type"):
            return frozenset([declared] if isinstance(declared, str) else declared) - {"null"}
        if self.choices:
            return frozenset(_TYPE_OF.get(type(choice), "null") for choice in self.choices) - {"null"}
        return frozenset(kind for key, kind in (("properties", "object"), ("items", "array")) if key in self.keywords)

    @property
    def kind(self) -> str:
        """The one type, or "" if there are several."""
        return next(iter(self.types)) if len(self.types) == 1 else ""

    def required_for(self, given: Collection[str]) -> list[str]:
        """The required fields of an object with these, counting the alternative that it comes nearest to."""
        nearest = min(self.options, key=lambda option: len(set(option.required) - set(given)), default=None)
        companions = (other for name in given for other in self.get("dependentRequired", {}).get(name, ()))
        return list(dict.fromkeys([*self.required, *(nearest.required if nearest else ()), *companions]))

    def _ways(self, depth: int = 4) -> Iterator["Schema"]:
        """This schema and its alternatives, at any depth, without those that only list further ones."""
        if not self.options or self.properties or self.get("items") or not depth:
            yield self
        for option in self.options if depth else ():
            yield from option._ways(depth - 1)

    def at(self, pointer: str) -> "Schema | None":
        """The schema of the value at the pointer, or None if this schema describes no such value."""
        schema = self
        for part in pointers.split(pointer):
            if part in schema.properties:
                schema = schema.properties[part]
                continue
            found = [child for way in schema._ways() if way.get("type") != "null" and (child := way._child(part))]
            if not found:
                return None
            schema = found[0] if len(found) == 1 else Schema({"anyOf": [child.raw for child in found]}, self.root)
        return schema

    def _child(self, part: str) -> "Schema | None":
        if part in self.properties:
            return self.properties[part]
        if "array" in self.types and pointers.is_index(part):
            leading = self.get("prefixItems", ())
            return Schema(leading[int(part)], self.root) if int(part) < len(leading) else self.items
        others = self.get("additionalProperties", not self.properties) or "patternProperties" in self.keywords
        return Schema(others, self.root) if others and ("object" in self.types or not self.types) else None

    def fields(self, depth: int = 4, *, into_lists: bool = True) -> Iterator[tuple[str, "Schema"]]:
        """The values inside this one, shallowest first, each with its pointer. A list stands for its first item."""
        queue = deque([("", self, 0)])
        for _ in range(_MOST_FIELDS):
            if not queue:
                return
            pointer, schema, level = queue.popleft()
            if pointer:
                yield pointer, schema
            if level < depth:
                inside = {"0": schema.items} if into_lists and schema.get("items") else schema.properties
                queue.extend((pointer + pointers.join(name), child, level + 1) for name, child in inside.items())

    def inlined(self, depth: int = 4) -> dict[str, Any]:
        """A plain schema without references, cut off at `depth` and at a bounded number of fields."""
        left = _MOST_FIELDS

        def inline(schema: Schema, level: int) -> dict[str, Any]:
            nonlocal left
            left -= 1
            plain = {key: value for key, value in schema.keywords.items() if key not in _NESTING}
            if level == depth or left <= 0:
                return plain
            if schema.properties:
                plain["properties"] = {name: inline(child, level + 1) for name, child in schema.properties.items()}
            elif schema.options:
                plain["anyOf"] = [inline(option, level + 1) for option in schema.options]
            if schema.get("items"):
                plain["items"] = inline(schema.items, level + 1)
            return plain

        return inline(self, 0)

    def accepts(self, source: "Schema") -> bool:
        """Whether some value of the source's type would be valid here."""
        wanted = self.types | ({"integer"} if "number" in self.types else set())
        if self.types and source.types and not wanted & source.types:
            return False
        if self.kind == source.kind == "array":
            inner, offered = self.items.types, source.items.types
            return not inner or not offered or bool(offered & (inner | ({"integer"} if "number" in inner else set())))
        return not (self.choices and source.choices) or any(choice in self.choices for choice in source.choices)


def _without_dialects(value: Any) -> Any:
    """Every schema is read as 2020-12. A `$schema` inside one would switch jsonschema to another validator."""
    if isinstance(value, dict):
        kept = (key for key, item in value.items() if key != "$schema" or not isinstance(item, str))
        return {key: _without_dialects(value[key]) for key in kept}
    return [_without_dialects(item) for item in value] if isinstance(value, list) else value


_NESTING = {"properties", "items", "anyOf", "oneOf", "prefixItems", "not", "if", "then", "else", "patternProperties"}
