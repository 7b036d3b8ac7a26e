"""What changed between two versions of a catalog, and which steps that affects."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers
from plancanvas.domain.workflows.shapes import Shapes

_PARTS = {
    "description": "description",
    "output_schema": "output",
    "output_headers": "response headers",
    "effect": "effect",
    "http": "path, method, encoding or sign-in",
    "app": "app",
    "category": "category",
}


@dataclass(frozen=True)
class ToolDifference:
    tool: str
    kind: Literal["added", "removed", "changed"]
    details: str = ""


@dataclass(frozen=True)
class Effect:
    step: str
    breaks: bool
    why: str


def differences(old: Mapping[str, Tool], new: Mapping[str, Tool]) -> list[ToolDifference]:
    found = [ToolDifference(name, "removed") for name in old if name not in new]
    compared: dict[tuple[int, int], bool] = {}
    for name in new:
        if name in old and (details := list(_details(old[name], new[name], compared))):
            found.append(ToolDifference(name, "changed", "; ".join(details)))
    return found + [ToolDifference(name, "added") for name in new if name not in old]


def _details(old: Tool, new: Tool, compared: dict[tuple[int, int], bool]) -> Iterator[str]:
    if not _same(old.parameters, new.parameters, compared):
        before, after = old.inputs, new.inputs
        said = {
            "new argument": [name for name in after.properties if name not in before.properties],
            "removed argument": [name for name in before.properties if name not in after.properties],
            "now required": [name for name in after.required if name not in before.required],
            "now optional": [
                name for name in before.required if name not in after.required and name in after.properties
            ],
            "changed argument": [
                name
                for name, schema in after.properties.items()
                if name in before.properties and schema.keywords != before.properties[name].keywords
            ],
        }
        listed = [f"{what}: {', '.join(names)}" for what, names in said.items() if names]
        yield from listed or ["nested parts of its arguments"]
    if old.http and new.http:  # A newer version often comes in a file of another name.
        if old.http.server != new.http.server:
            yield f"server: {old.http.server or 'none'} → {new.http.server or 'none'}"
        old = old.changed(http=old.http.model_copy(update={"document": new.http.document, "server": new.http.server}))
    yield from (words for key, words in _PARTS.items() if not _same(getattr(old, key), getattr(new, key), compared))


def _same(old: Any, new: Any, compared: dict[tuple[int, int], bool]) -> bool:
    """Compares each pair of shared definitions only once."""
    if not isinstance(old, dict) or not isinstance(new, dict):
        return bool(old == new)
    before, after = old.get("$defs", {}), new.get("$defs", {})
    if old | {"$defs": before.keys()} != new | {"$defs": after.keys()}:
        return False
    for name, one in before.items():
        if (pair := (id(one), id(after[name]))) not in compared:
            compared[pair] = one == after[name]
        if not compared[pair]:
            return False
    return True


def effects(plan: Plan, changes: Iterable[ToolDifference], new: Mapping[str, Tool]) -> list[Effect]:
    """What the changes mean for each step of a plan that uses a changed or removed tool."""
    changed = {change.tool: change for change in changes if change.kind != "added"}
    found, shapes = [], Shapes.of(plan := as_meant(plan), new)
    for step in plan.steps:
        if (change := changed.get(step.tool)) is None:
            continue
        if step.tool not in new:
            found.append(Effect(step.id, True, f"{step.tool} is gone."))
            continue
        problems = [fault.message for fault in faults(new[step.tool], step.arguments)]
        for taker in (own for own in plan.steps if own is step or step.id in own.feeders()):
            problems += shapes.flow_faults(taker)
            problems += [
                shapes.fault(taker, pointer, gap)
                for pointer, gap in pointers.gaps(taker.arguments)
                if gap.get("$from") == step.id or pointers.is_item(gap)
            ]
        problem = next(filter(None, problems), "")
        found.append(Effect(step.id, bool(problem), problem or f"It still fits. Changed: {change.details}."))
    return found
