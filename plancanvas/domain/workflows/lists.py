"""The lists in an output, the fields of their items, and which field an argument of a loop takes."""

from collections.abc import Sequence
from typing import Any

from plancanvas.domain.tools.arguments import type_fault
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.paging import lists_in
from plancanvas.domain.workflows.selections import expression_at

_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array"}
_MOST_SAMPLED = 50


def expressions_for_lists(output: Schema) -> list[str]:
    """In a list of results that hold lists, as a loop has, those are joined into one."""
    if output.kind != "array":
        return list(map(expression_at, lists_in(output)))
    if output.items.kind == "array":
        return ["[]"]
    inner = (at for at in lists_in(output.items) if (own := output.items.at(at)) and own.items.properties)
    return ["", *(f"[].{expression_at(at)}[]" for at in inner)]


def fields_in(item: Schema) -> list[tuple[str, Schema]]:
    """Those that can be tested or passed on. An item that is a single value is its own field."""
    found = [(at, own) for at, own in item.fields(3, into_lists=False) if not own.properties]
    return found if item.properties else [("", item)]


def schema_like(values: Sequence[Any]) -> dict[str, Any]:
    """For an output that the catalog does not describe."""
    known = [value for value in values[:_MOST_SAMPLED] if value is not None]
    if known and all(isinstance(value, dict) for value in known):
        names = dict.fromkeys(name for value in known for name in value)
        return {"properties": {name: schema_like([value.get(name) for value in known]) for name in names}}
    if known and all(isinstance(value, list) for value in known):
        return {"type": "array", "items": schema_like([item for value in known for item in value[:_MOST_SAMPLED]])}
    return {"type": sorted({_TYPES.get(type(value), "object") for value in known})}


def item_value(tool: Tool, pointer: str, item: Schema, field: str) -> dict[str, Any] | None:
    """What takes a field of each item, as text if only that fits."""
    own = item.at(field)
    forms = (form for form in (None, "text") if own and not type_fault(own, tool, pointer, "", form))
    return next(({"$item": field} | ({"as": form} if form else {}) for form in forms), None)


def field_for(name: str, item: Schema, lister: Tool) -> str | None:
    """The item's field of an argument's name; or its `id` for a `deploy_id`, if the `lister` lists deploys."""
    fields = {wording.spaced(own): own for own in item.properties}
    *kind, last = wording.spaced(name).split() or [""]
    listed = wording.spaced(lister.http.path.rstrip("/").rpartition("/")[2] if lister.http else lister.name).split()
    is_its_own = bool(kind) and any(word.startswith(kind[-1].rstrip("y")) for word in listed)
    found = fields.get(wording.spaced(name)) or (fields.get(last) if is_its_own else None)
    holder = fields.get(" ".join(kind), "")
    is_nested = not found and holder and last in item.properties[holder].properties
    return pointers.join(holder, last) if is_nested else found and pointers.join(found)
