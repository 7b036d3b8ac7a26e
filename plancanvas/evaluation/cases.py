"""Reads goals with the tools that serve them: cases to measure on, and usage to learn from."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from plancanvas import sheets
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.tools.tool import Catalog, Use
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_document, parse_json, parse_lines

Warn = Callable[[str], None]

_COLUMNS: sheets.Columns = {
    "id": ("id",),
    "goal": ("goal", "query", "request", "question"),
    "tools": ("tools", "tool", "toolnames", "toolname"),
    "set": ("set",),
}
_MOST_WARNINGS = 5


@dataclass(frozen=True)
class Case:
    id: str | int
    goal: str
    tools: tuple[str, ...] | None
    """None if the case has no answer, and empty if the answer is to call nothing."""
    more: dict[str, Any] = field(default_factory=dict)


def read_cases(content: bytes, name: str, catalog: Catalog, warn: Warn) -> list[Case]:
    """From JSON Lines, JSON, YAML, a sheet or a plan. An entry that cannot be read is skipped with a warning."""
    cases, problems = [], []
    for number, (place, entry) in enumerate(_entries(content, name, warn), 1):
        try:
            cases.append(_case(entry, number))
        except PlancanvasError as error:
            problems.append(f"{name}: skipped {place}. {error}")
    if not cases:
        raise PlancanvasError(" ".join([f"{name} holds no goal that can be read.", *problems[:1]]))
    for problem in problems[:_MOST_WARNINGS]:
        warn(problem)
    if len(problems) > _MOST_WARNINGS:
        warn(f"{name}: skipped {len(problems) - _MOST_WARNINGS:,} more that cannot be read.")
    return _with_catalog_names(cases, name, catalog, warn)


def read_usage(content: bytes, name: str, catalog: Catalog, warn: Warn) -> list[Use]:
    cases = read_cases(content, name, catalog, warn)
    if not any(case.tools for case in cases):
        raise PlancanvasError(f'{name} names no tool. Each entry needs a "goal" and its "tools".')
    if bare := sum(not case.tools for case in cases):
        warn(f"{name}: left out {wording.count(bare, 'goal')} without tools.")
    return [Use(case.goal, case.tools) for case in cases if case.tools]


def use_of(plan: Plan) -> Use:
    return Use(plan.goal or "", tuple(dict.fromkeys(step.tool for step in plan.steps)))


def _entries(content: bytes, name: str, warn: Warn) -> Iterator[tuple[str, Any]]:
    if sheets.is_sheet(content, name, _COLUMNS, ("goal",)):
        for row in sheets.read_rows(content, name, _COLUMNS, ("goal",), lambda note: warn(f"{name}: {note}")):
            yield row.place, PlancanvasError(row.fault) if row.fault else row.cells
    elif (lines := parse_lines(content, name)) is not None:
        yield from ((f"line {number}", entry) for number, entry in lines)
    else:
        document = parse_document(content, name)
        if isinstance(document, dict):
            lists = (value for key, value in document.items() if key.lower() in ("cases", "usage", "goals"))
            document = next(lists, document)
        entries = document if isinstance(document, list) else [document]
        yield from ((f"entry {number}", entry) for number, entry in enumerate(entries, 1))


def _case(entry: Any, number: int) -> Case:
    if isinstance(entry, PlancanvasError):
        raise entry
    if not isinstance(entry, dict):
        raise PlancanvasError('It must be an object with a "goal".')
    if "format" in entry and "steps" in entry:
        use = use_of(plan_from(entry, "It"))
        entry = {"goal": use.goal, "tools": list(use.tools)}
    fields = {key.strip().lower(): value for key, value in entry.items()}
    goal, tools, name = (_first(fields, _COLUMNS[column]) for column in ("goal", "tools", "id"))
    if not isinstance(goal, str) or not goal.strip():
        raise PlancanvasError('It has no "goal".')
    if tools is None and isinstance(calls := fields.get("calls"), list):
        tools = [call.get("tool") if isinstance(call, dict) else None for call in calls]
    if isinstance(tools, str):
        listed = tools.startswith('["')
        tools = parse_json(tools, "Its list of tools") if listed else re.findall(r"[^,;|\n\[\]']+", tools)
    if tools is not None and not (isinstance(tools, list) and all(isinstance(tool, str) for tool in tools)):
        raise PlancanvasError('Its "tools" must be a list of names.')
    names = None if tools is None else tuple(dict.fromkeys(filter(None, map(str.strip, tools))))
    return Case(name if isinstance(name, str | int) else str(number), goal.strip(), names, fields)


def _first(fields: dict[str, Any], keys: Iterable[str]) -> Any:
    return next((fields[key] for key in keys if key in fields), None)


def catalog_names(catalog: Catalog) -> Callable[[str], str]:
    """A file may call a tool by its name before the import changed it, or in other letter case or spacing."""
    known = {(tool.original_name or tool.name).casefold(): tool.name for tool in reversed(list(catalog.values()))}
    known = {sheets.plain_key(own): name for own, name in known.items()} | known
    return lambda tool: (
        tool if tool in catalog else known.get(tool.casefold()) or known.get(sheets.plain_key(tool), tool)
    )


def _with_catalog_names(cases: list[Case], name: str, catalog: Catalog, warn: Warn) -> list[Case]:
    named = catalog_names(catalog)
    own = {tool: named(tool) for case in cases for tool in case.tools or ()}
    if unknown := [tool for tool in own.values() if tool not in catalog]:
        listed = wording.clip(", ".join(unknown[:_MOST_WARNINGS]), 300) + ", …" * (len(unknown) > _MOST_WARNINGS)
        warn(f"{name} names {wording.count(len(unknown), 'tool')} that the catalog lacks: {listed}")
    return [replace(case, tools=tuple(own[tool] for tool in case.tools)) if case.tools else case for case in cases]
