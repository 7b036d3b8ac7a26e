"""Loads catalog files into one catalog, in which every name is valid and unique."""

import functools
import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from plancanvas.catalog.tool_lists import read_tools
from plancanvas.domain.arguments import schema_fault
from plancanvas.domain.plan import Plan
from plancanvas.domain.pointers import canonical
from plancanvas.domain.tool import Catalog, Tool
from plancanvas.errors import PlancanvasError
from plancanvas.files import read_document

TRAVEL = Path(__file__).with_name("travel.yaml")

_LONGEST_NAME = 64


@functools.cache
def travel_catalog() -> Catalog:
    return Catalog(Tool.model_validate(entry) for entry in read_document(TRAVEL)["tools"])


def load_catalog(paths: Sequence[Path], warn: Callable[[str], None]) -> Catalog:
    """The tools of all the files, or the travel catalog if there are none."""
    if not paths:
        return travel_catalog()
    tools: list[Tool] = []
    for path in paths:
        skipped: list[str] = []
        found = list(read_tools(read_document(path), path.name, skipped.append))
        if not found:
            raise PlancanvasError(f"{path.name} holds no tool that can be read. {' '.join(skipped[:1])}".strip())
        for warning in skipped:
            warn(warning)
        tools += found
    return Catalog(_uniquely_named(tools, warn))


def _uniquely_named(tools: list[Tool], warn: Callable[[str], None]) -> Iterable[Tool]:
    named: dict[str, Tool] = {}
    seen = set()
    written = {tool.name for tool in tools}  # A name that is valid as written is not given to another tool.
    for tool in tools:
        # The suffix comes from the tool itself, so that it stays the same when other tools come and go.
        digest = hashlib.sha256(canonical(tool.to_json()).encode()).hexdigest()
        if digest in seen:
            warn(f"{tool.name} is defined twice, the same each time. It is kept once.")
            continue
        seen.add(digest)
        letters = unicodedata.normalize("NFKD", tool.name).encode("ascii", "ignore").decode()
        name = re.sub(r"[^A-Za-z0-9_-]+", "_", letters)
        if not name or name in named or (name != tool.name and name in written) or len(name) > _LONGEST_NAME:
            name = f"{name[: _LONGEST_NAME - 9] or 'tool'}_{digest[:8]}"
        if name != tool.name:
            warn(f"{tool.name} is renamed to {name}: names must be unique and match [A-Za-z0-9_-]{{1,64}}.")
        named[name] = tool if name == tool.name else Tool.model_validate(tool.to_json() | {"name": name})
    return named.values()


def catalog_for(plan: Plan, catalog: Catalog) -> Catalog:
    """The catalog, with the plan's own definitions in place of any that differ."""
    own = {tool.name: tool for tool in plan.tools if tool.name not in catalog or catalog[tool.name].for_plan() != tool}
    for tool in own.values():
        if problem := schema_fault(tool):
            raise PlancanvasError(problem)
    return Catalog({**catalog, **own}.values()) if own else catalog
