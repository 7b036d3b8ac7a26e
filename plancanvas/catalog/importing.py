"""Detects each file's format, and reads files that were given together into one catalog and a report."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from plancanvas import sheets
from plancanvas.catalog import tool_lists, tool_sheets, toolbench
from plancanvas.catalog.dialects import Note
from plancanvas.catalog.naming import uniquely_named
from plancanvas.catalog.offer_sheets import read_offers
from plancanvas.catalog.openapi import OpenApi, is_openapi
from plancanvas.catalog.references import Documents
from plancanvas.catalog.report import Report
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_document, parse_lines

MOST_TOOLS = 100_000
FORMATS = "OpenAPI, Swagger, OpenAI, Anthropic, MCP or ToolBench tools, or a sheet with a name and a description column"

_OFFERS = "It looks like a sheet of offers, not of tools. Import it under Offers, or with --inventory."


@dataclass(frozen=True)
class Imported:
    catalog: Catalog
    report: Report


def import_files(files: Mapping[str, bytes]) -> Imported:
    """`files` are by path, with forward slashes. One that cannot be read is a "failed" entry of the report."""
    report = Report()
    contents: dict[str, Any] = {}
    for path, content in files.items():
        name = PurePosixPath(path).name
        try:
            contents[path] = _parsed(content, name, partial(report.add, name, "adjusted", ""))
        except PlancanvasError as error:
            report.add(name, "failed", "", str(error))
    documents = Documents({path: value for path, value in contents.items() if isinstance(value, dict | list)})
    tools: list[tuple[str, Tool]] = []
    barren: dict[str, Report] = {}
    for path, value in contents.items():
        name, own = PurePosixPath(path).name, Report()
        try:
            kind, found = _read(value, path, name, documents, own)
        except PlancanvasError as error:
            kind, found = "", []
            own.add(name, "failed", "", str(error))
        if len(tools) + len(found) > MOST_TOOLS:
            report.add(name, "failed", "", _too_many(name))
        elif found:
            report.add(name, "read", "", f"{wording.count(len(found), 'tool')}, as {kind}.")
            report.entries += own.entries
            tools += [(name, tool) for tool in found]
        else:
            barren[path] = own
    for path, own in barren.items():
        _explain(PurePosixPath(path).name, own, report, referred_to=path in documents.referred_to)
    return Imported(Catalog(tool for _, tool in uniquely_named(tools, report)), report)


def _too_many(name: str) -> str:
    return f"{name} takes the catalog past {MOST_TOOLS:,} tools, which is the limit."


def _explain(name: str, own: Report, report: Report, *, referred_to: bool) -> None:
    """Says why a file gave no tool."""
    if referred_to:
        report.add(name, "read", "", "Definitions that another file refers to.")
        return
    reasons = [f"Skipped {entry.subject}. {entry.why}" for entry in own.of("skipped")[:1]]
    if not own.of("failed"):
        own.add(name, "failed", "", " ".join([f"{name} holds no tool that can be read.", *reasons]))
    report.entries += own.entries


def _parsed(content: bytes, name: str, note: Note) -> Any:
    """A JSON value, or a tuple of a sheet's rows."""
    if sheets.is_sheet(content, name, tool_sheets.COLUMNS, tool_sheets.NEEDED):
        try:
            rows = tuple(sheets.read_rows(content, name, tool_sheets.COLUMNS, tool_sheets.NEEDED, note))
        except PlancanvasError as error:
            raise PlancanvasError(f"{error} {_OFFERS * _holds_offers(content, name)}".strip()) from None
        if _holds_offers(content, name):
            note(_OFFERS)
        return rows
    lines = parse_lines(content, name)
    return parse_document(content, name) if lines is None else [value for _, value in lines]


def _holds_offers(content: bytes, name: str) -> bool:
    return any(own.price is not None or own.city for own in read_offers({name: content}).inventory)


def _read(value: Any, path: str, name: str, documents: Documents, report: Report) -> tuple[str, list[Tool]]:
    if isinstance(value, tuple):
        subjects = [" ".join(filter(None, [row.place, row.cells.get("name")])) for row in value]
        return "a sheet", list(_each(value, subjects, tool_sheets.read_tool, name, report))
    if is_openapi(value):
        reader = OpenApi(value, path, name, documents, report)
        return reader.format, _told_apart(list(islice(reader.tools(), MOST_TOOLS + 1)), name, report)
    if (entries := toolbench.entries_in(value)) is not None:
        kind, read = "ToolBench", toolbench.read_tool
    elif (entries := tool_lists.entries_in(value, name, partial(report.add, name, "adjusted", ""))) is not None:
        kind, read = tool_lists.format_of(entries), tool_lists.read_tool
    else:
        raise PlancanvasError(f"{name} is in no format that is known. It must hold {FORMATS}.")
    subjects = [tool_lists.name_of(entry) or f"tool {number}" for number, entry in enumerate(entries, 1)]
    return kind, list(_each(entries, subjects, read, name, report))


def _told_apart(tools: list[Tool], name: str, report: Report) -> list[Tool]:
    """A summary that was copied to another operation would give the two one label."""
    titles = Counter(tool.title for tool in tools if tool.title)
    shared = {tool.name for tool in tools if tool.title and titles[tool.title] > 1}
    for tool in (own for own in tools if own.name in shared):
        report.add(
            name, "adjusted", tool.name, "Another operation has the same summary, so it is labelled by its name."
        )
    if bare := sum(tool.has_only_its_route for tool in tools):
        why = f"It describes {wording.count(bare, 'operation')} only by a name and a path, which are harder to find."
        report.add(name, "adjusted", "", why)
    return [tool.untitled() if tool.name in shared else tool for tool in tools]


def _each(
    entries: Sequence[Any], subjects: list[str], read: Callable[[Any, Note], Tool], name: str, report: Report
) -> Iterator[Tool]:
    if len(entries) > MOST_TOOLS:
        raise PlancanvasError(_too_many(name))
    for entry, subject in zip(entries, subjects, strict=True):
        try:
            yield read(entry, partial(report.add, name, "adjusted", subject))
        except PlancanvasError as error:
            report.add(name, "skipped", subject, str(error))
