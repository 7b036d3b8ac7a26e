"""Loads catalogs from files, joins them, and gives a plan the tools that it carries."""

import functools
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from plancanvas.catalog.importing import Imported, import_files
from plancanvas.catalog.naming import uniquely_named
from plancanvas.catalog.offer_sheets import SAMPLE, ReadOffers, read_offers
from plancanvas.catalog.report import Report
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.arguments import schema_fault
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.trips.offers import Inventory
from plancanvas.errors import PlancanvasError
from plancanvas.files import read_bytes, read_document

TRAVEL = Path(__file__).with_name("travel.yaml")


@functools.cache
def travel_catalog() -> Catalog:
    return Catalog(Tool.model_validate(entry) for entry in read_document(TRAVEL)["tools"])


@functools.cache
def travel_policy() -> str:
    return TRAVEL.with_suffix(".policy").read_text(encoding="utf-8")


def is_about_travel(plan: Plan) -> bool:
    """Whether the plan uses the built-in tools, and not only others that happen to have their names."""
    carried, travel = {tool.name: tool for tool in plan.tools}, travel_catalog()
    own = [travel[step.tool] for step in plan.steps if step.tool in travel]
    return not plan.steps or any(carried.get(tool.name, tool).is_copy_of(tool) for tool in own)


def import_paths(paths: Sequence[Path]) -> Imported:
    """Raises if any of the files cannot be read at all."""
    imported = import_files({Path(os.path.normpath(path.absolute())).as_posix(): read_bytes(path) for path in paths})
    if failures := imported.report.of("failed"):
        raise PlancanvasError("\n".join(failure.why for failure in failures))
    return imported


def load_catalog(paths: Sequence[Path], warn: Callable[[str], None]) -> Catalog:
    """The tools of all the files, or the travel catalog if there are none."""
    if not paths:
        return travel_catalog()
    imported = import_paths(paths)
    for warning in imported.report.warnings():
        warn(warning)
    return imported.catalog


def offers_in(paths: Sequence[Path]) -> ReadOffers:
    """The word "sample", where no file has that name, is the sample sheet. Raises if a file cannot be read at all."""
    files = (SAMPLE if str(path) == "sample" and not path.exists() else path for path in paths)
    read = read_offers({path.absolute().as_posix(): read_bytes(path) for path in files})
    if failures := read.report.of("failed"):
        raise PlancanvasError("\n".join(failure.why for failure in failures))
    return read


def is_travel(catalog: Catalog) -> bool:
    """Whether its tools are the built-in ones, with or without offers."""
    return len(catalog) == len(travel_catalog()) and all(
        catalog.get(name) is tool for name, tool in travel_catalog().items()
    )


def joined(catalogs: Iterable[tuple[str, Catalog]]) -> Imported:
    """Named catalogs as one. The report says which tools had to be renamed."""
    report, parts = Report(), list(catalogs)
    if len(parts) == 1:
        return Imported(parts[0][1], report)
    tools = [(name, tool) for name, catalog in parts for tool in catalog.values()]
    inventory = Inventory.joined(catalog.inventory for _, catalog in parts)
    return Imported(Catalog((tool for _, tool in uniquely_named(tools, report)), inventory), report)


def catalog_for(carried: Iterable[Tool], catalog: Catalog) -> Catalog:
    """The catalog, with a file's own definitions in place of any that differ. Those can never bring a binding.

    An altered copy of a built-in tool does not count, or it could slip past the rules.
    """
    plain = (tool.for_plan() for tool in carried)
    own = {tool.name: tool for tool in plain if tool.name not in catalog or catalog[tool.name].for_plan() != tool}
    for tool in own.values():
        if problem := schema_fault(tool):
            raise PlancanvasError(problem)
    built_in = (catalog[name] for name in own if name in catalog and catalog[name] == travel_catalog().get(name))
    for tool in [tool for tool in built_in if own[tool.name].is_copy_of(tool)]:
        del own[tool.name]
    return Catalog({**catalog, **own}.values(), catalog.inventory) if own else catalog
