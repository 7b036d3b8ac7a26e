"""How a list is read page by page, and how a tool's definition shows that."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from plancanvas.domain.plans.plan import Pointer
from plancanvas.domain.plans.plan_file import first_problem
from plancanvas.domain.tools.arguments import label_in
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.expressions import Misfit, schema_of
from plancanvas.domain.workflows.selections import expression_at

_PAGES = {"page", "page number", "page no", "page num", "page index"}
_OFFSETS = {"offset", "skip", "$skip", "start index"}
_CURSORS = {
    *("cursor", "page token", "next token", "next page token", "start cursor", "next cursor", "page cursor"),
    *("continuation token", "pagination token", "marker", "after"),
}
_NEXT = {"next cursor", "next page token", "next token", "end cursor", "next marker", "continuation token"}


class Pages(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    items: Pointer = ""
    argument: str | None = None
    next: str | None = None
    max: StrictInt = Field(100, ge=1)

    @property
    def counts_items(self) -> bool:
        """An offset goes up by the items read, and any other number by one."""
        return wording.spaced(self.argument or "") in _OFFSETS

    def first(self, tool: Tool) -> int:
        schema = tool.inputs.properties.get(self.argument or "", tool.inputs)
        declared = (own for key in ("default", "minimum") if type(own := schema.get(key)) is int and own >= 0)
        return next(declared, 0 if self.counts_items else 1)


def pages_from(written: Any, tool: Tool) -> Pages:
    """Raises `Misfit` if the tool cannot be read so."""
    try:
        pages = Pages.model_validate(written)
    except ValidationError as error:
        raise Misfit(f"Its pages are not well-formed: {first_problem(error)}") from None
    listing = tool.outputs.at(pages.items)
    if tool.effect == "write":
        raise Misfit("Only a tool that reads can be paged: each page of this one would change something.")
    if listing is None or (listing.types and "array" not in listing.types):
        raise Misfit(f"Its pages are to gather {wording.path_label(pages.items)}, which is not a list in its output.")
    if pages.argument is None:
        if pages.next is not None:
            raise Misfit("Its pages have a “next”, but no “argument” to pass that in.")
        if tool.mcp or tool.service:
            raise Misfit("Its pages need an “argument”: only an HTTP API has a Link header.")
        return pages
    if (wanted := tool.inputs.at(pointers.join(pages.argument))) is None:
        raise Misfit(f"Its pages are turned by “{wording.clip(pages.argument, 60)}”, which it does not take.")
    if pages.next is None and wording.spaced(pages.argument) in _CURSORS and "string" in wanted.types:
        raise Misfit(f"Its pages need a “next”: {pages.argument} is a cursor, which cannot be counted up.")
    if pages.next is None and wanted.types and not wanted.types & {"integer", "number", "string"}:
        raise Misfit(f"{label_in(tool.inputs, pointers.join(pages.argument))} cannot count pages.")
    try:
        schema_of(pages.next or "@", tool.outputs)
    except Misfit as error:
        raise Misfit(f"The next page cannot be found: {str(error).rstrip('.')}.") from None
    return pages


def lists_in(output: Schema) -> list[str]:
    """The pointers to the lists near the top of an output, those of records first."""
    if output.kind == "array":
        return [""]
    found = [(at, own) for at, own in output.fields(3, into_lists=False) if own.kind == "array"]
    return [at for at, _ in sorted(found, key=lambda pair: not pair[1].items.properties)]


def recognised(tool: Tool) -> dict[str, str] | None:
    """The `pages` that a tool's arguments, output and headers call for."""
    if tool.effect == "write" or not (lists := lists_in(tool.outputs)):
        return None
    taken = {wording.spaced(name): name for name in tool.inputs.properties}
    given = {wording.spaced(pointers.last(at)): at for at, _ in tool.outputs.fields(3, into_lists=False)}
    cursor = next((name for word, name in taken.items() if word in _CURSORS), None)
    ahead = next((at for word, at in given.items() if word in _NEXT), None) or given.get(wording.spaced(cursor or ""))
    if cursor and ahead:
        return {"items": lists[0], "argument": cursor, "next": expression_at(ahead)}
    if "starting after" in taken and "/has_more" in given.values():  # The last item's id is the cursor.
        last = f"has_more && {expression_at(lists[0])}[-1].id || `null`"
        return {"items": lists[0], "argument": taken["starting after"], "next": last}
    if any(name.lower() == "link" for name in tool.output_headers):
        return {"items": lists[0]}
    counted = (name for word, name in taken.items() if word in _PAGES | _OFFSETS)
    number = next((name for name in counted if tool.inputs.properties[name].types & {"integer", "number"}), None)
    return {"items": lists[0], "argument": number} if number else None
