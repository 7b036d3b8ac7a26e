"""Converts schemas, and holds each definition that they refer to once, however many tools reach it."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from plancanvas.catalog import dialects
from plancanvas.catalog.dialects import ONE_SCHEMA, SCHEMA_LISTS, SCHEMA_MAPS, Note
from plancanvas.catalog.references import Documents, Target, Unresolved
from plancanvas.domain.values import pointers

UNRESOLVED = "x-unresolved"
"""Holds the reason in place of a reference that leads nowhere, until the schema is closed."""

_PREFIX = "#/$defs/"
_OUTPUT_BUDGET = 32_000
_ALTERNATIVES = ("oneOf", "anyOf")


@dataclass
class _Definition:
    schema: Any
    notes: list[str] = field(default_factory=list)
    reaches: list[str] = field(default_factory=list)
    size: int = 0


class Definitions:
    def __init__(self, documents: Documents, *, openapi: bool) -> None:
        self._documents = documents
        self._openapi = openapi
        self._names: dict[tuple[str, str, bool], str] = {}
        self._targets: dict[str, Target] = {}
        self._converted: dict[str, _Definition] = {}
        self._outlines: dict[str, Any] = {}

    def convert(self, raw: Any, file: str, note: Note, home: Target | None = None) -> Any:
        """The schema in 2020-12, with its references pointing into `$defs`. `home` is the definition that it is."""
        if isinstance(raw, str) and dialects.type_named(raw):
            raw = {"type": raw}
        if not isinstance(raw, dict):
            if not isinstance(raw, bool | None):
                note("Something that is not a schema stood in place of one, so any value is accepted there.")
            return raw if isinstance(raw, bool) else {}
        schema = dialects.modernised(raw, note, keep_unknown=not self._openapi)
        if self._openapi and "required" in schema:
            fields = schema.get("properties", {})
            schema["required"] = [name for name in schema["required"] if not self._read_only(fields.get(name), file)]
        if self._openapi and any(isinstance(part, dict) and "required" in part for part in schema.get("allOf", ())):
            schema["allOf"] = self._without_read_only(schema["allOf"], file)
        for key, value in list(schema.items()):
            if key in ONE_SCHEMA:
                schema[key] = self.convert(value, file, note)
            elif key in SCHEMA_LISTS:
                schema[key] = [self.convert(item, file, note, home if key == "allOf" else None) for item in value]
            elif key in SCHEMA_MAPS:
                schema[key] = {name: self.convert(item, file, note) for name, item in value.items()}
        if "$ref" in schema and (self._openapi or schema["$ref"] != "#"):
            try:
                schema["$ref"] = _PREFIX + self._name(self._documents.resolve(schema["$ref"], file), home)
            except Unresolved as error:
                del schema["$ref"]
                schema[UNRESOLVED] = str(error)
        return dialects.or_null(schema) if dialects.is_nullable(raw) else schema

    def target(self, reference: str) -> Any:
        """The converted schema that a converted reference points to."""
        return self._definition(reference.removeprefix(_PREFIX)).schema

    def inputs(self, schema: dict[str, Any], note: Note) -> dict[str, Any]:
        """The schema with every definition that it reaches. Raises `Unresolved` if it lacks a part of its own."""
        for part in _parts(schema):
            if UNRESOLVED in part:
                raise Unresolved(part[UNRESOLVED])
        return self._closed(schema, note, None)

    def outputs(self, schema: dict[str, Any], note: Note) -> dict[str, Any]:
        """The schema with the nearest definitions. In a large API every answer leads to every other."""
        _excuse(schema, note)
        return self._closed(schema, note, _OUTPUT_BUDGET if self._openapi else None)

    def _closed(self, schema: dict[str, Any], note: Note, budget: int | None) -> dict[str, Any]:
        direct = list(_reached(schema))
        queue, found, spent = deque(direct), dict.fromkeys(direct), 0
        while queue:
            definition = self._definition(name := queue.popleft())
            if budget is not None and spent > budget:
                found[name] = self._outline(name, definition.schema)
                note("The output is very large. Its remoter parts are kept by type alone, and accept any field.")
                continue
            found[name], spent = definition.schema, spent + definition.size
            for message in definition.notes:
                note(message)
            for other in definition.reaches:
                if other not in found:
                    found[other] = None
                    queue.append(other)
        return schema | {"$defs": found} if found else schema

    def _outline(self, name: str, schema: Any) -> Any:
        kept = {key: schema[key] for key in ("type", "format") if key in schema} if isinstance(schema, dict) else schema
        return self._outlines.setdefault(name, kept)

    def _definition(self, name: str) -> _Definition:
        if name not in self._converted:
            target, notes = self._targets[name], list[str]()
            schema = self.convert(target.value, target.file, notes.append, target)
            _excuse(schema, notes.append)
            size = len(pointers.canonical(schema))
            self._converted[name] = _Definition(schema, list(dict.fromkeys(notes)), list(_reached(schema)), size)
        return self._converted[name]

    def _name(self, target: Target, heir: Target | None) -> str:
        # A parent that lists its heir as an alternative would be checked for ever. The heir takes the rest of it.
        inherited = heir is not None and self._lists(target, heir)
        key = (target.file, target.pointer, inherited)
        if key not in self._names:
            last = (pointers.split(target.pointer) or [target.file.rpartition("/")[2].partition(".")[0]])[-1]
            stem = (re.sub(r"[^A-Za-z0-9_.-]+", "_", last) or "definition") + ("_base" if inherited else "")
            name = stem if stem not in self._targets else f"{stem}_{len(self._targets)}"
            while name in self._targets:
                name += "_"
            if inherited:
                rest = {key: item for key, item in target.value.items() if key not in _ALTERNATIVES}
                target = Target(target.file, target.pointer, rest)
            self._names[key], self._targets[name] = name, target
        return self._names[key]

    def _lists(self, parent: Target, heir: Target) -> bool:
        for key in _ALTERNATIVES if isinstance(parent.value, dict) else ():
            for option in parent.value[key] if isinstance(parent.value.get(key), list) else ():
                if self._followed(option, parent.file) == heir.value:
                    return True
        return False

    def _read_only(self, raw: Any, file: str) -> bool:
        """A field that only answers hold is never required of a request."""
        parts = raw["allOf"] if isinstance(raw, dict) and isinstance(raw.get("allOf"), list) else []
        followed = (self._followed(one, file) for one in (raw, *parts))
        return any(isinstance(one, dict) and one.get("readOnly") is True for one in followed)

    def _without_read_only(self, parts: list[Any], file: str) -> list[Any]:
        """One part of an `allOf` may require what another marks as read-only."""
        listed = (one.get("properties") for part in parts if isinstance(one := self._followed(part, file), dict))
        gone = {
            name
            for fields in listed
            if isinstance(fields, dict)
            for name in fields
            if self._read_only(fields[name], file)
        }
        return [
            part | {"required": [name for name in part["required"] if str(name) not in gone]}
            if isinstance(part, dict) and isinstance(part.get("required"), list)
            else part
            for part in parts
        ]

    def _followed(self, raw: Any, file: str) -> Any:
        try:
            return self._documents.follow(raw, file)[0]
        except Unresolved:
            return None


def own_schema(raw: Any, note: Note, *, output: bool = False) -> Any:
    """A schema that stands alone, as those in a tool list do, in 2020-12."""
    definitions = Definitions(Documents({"": raw}), openapi=False)
    schema = definitions.convert(raw, "", note)
    return (definitions.outputs if output else definitions.inputs)(schema, note) if isinstance(schema, dict) else {}


def _parts(schema: Any) -> Iterator[dict[str, Any]]:
    """A converted schema and every schema inside it, without following references."""
    stack = [schema]
    while stack:
        if isinstance(part := stack.pop(), dict):
            yield part
            for key, value in reversed(part.items()):
                if key in ONE_SCHEMA:
                    stack.append(value)
                elif key in SCHEMA_LISTS or key in SCHEMA_MAPS:
                    stack.extend(reversed(value if key in SCHEMA_LISTS else value.values()))


def _reached(schema: Any) -> dict[str, None]:
    references = (part.get("$ref", "") for part in _parts(schema))
    return dict.fromkeys(name.removeprefix(_PREFIX) for name in references if name.startswith(_PREFIX))


def _excuse(schema: Any, note: Note) -> None:
    for part in _parts(schema):
        if UNRESOLVED in part:
            note(f"A nested value is accepted unchecked. {part.pop(UNRESOLVED)}")
