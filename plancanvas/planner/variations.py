"""Makes alternatives of a call in code, by changing its closed choices. They cost no time of the model's."""

from collections.abc import Iterator
from itertools import combinations, zip_longest
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import faults
from plancanvas.domain.editing import without_links
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner.admission import candidate
from plancanvas.planner.facts import Facts

_MOST_CHOICES = 12


def variations(tool: Tool, step: Step, facts: Facts, *, bold: bool) -> Iterator[Step]:
    """Nearest first: one choice changed, then two. Only `bold` ones depart from what the goal stated."""
    step = without_links(step, tool)
    axes = [_axis(tool, step, name, facts, bold) for name in tool.inputs.properties]
    singles = [change for round_ in zip_longest(*axes) for change in round_ if change is not None]
    pairs = (pair for pair in combinations(singles, 2) if pair[0][0] != pair[1][0])
    for changes in (*((single,) for single in singles), *pairs):
        arguments = step.arguments | dict(changes)
        if not faults(tool, arguments):
            told = " and ".join(_in_words(tool, name, value) for name, value in changes)
            marks = [*step.assumed, *(pointers.join(name) for name, _ in changes)]
            kept = {mark: fact for mark, fact in step.from_context.items() if mark not in marks}
            yield candidate(tool, arguments, f"Like “{step.label}”, but with {told}.", marks).changed(from_context=kept)


def _axis(tool: Tool, step: Step, name: str, facts: Facts, bold: bool) -> list[tuple[str, Any]]:
    schema, pointer = tool.inputs.properties[name], pointers.join(name)
    current = step.arguments.get(name, schema.get("default", False if schema.kind == "boolean" else None))
    stated = name in step.arguments and pointer not in step.assumed
    # A choice that the title does not show would give two candidates the same name.
    hidden = tool.summary is not None and f"{{{name}}}" not in tool.summary
    if (
        hidden
        or pointer in step.from_context
        or pointers.is_placeholder(current)
        or (stated and (not bold or name in tool.inputs.required))
    ):
        return []
    values = [True, False] if schema.kind == "boolean" else schema.choices[:_MOST_CHOICES]
    return [(name, value) for value in values if not pointers.same(value, current) and not facts.rules_out(value)]


def _in_words(tool: Tool, name: str, value: Any) -> str:
    schema = tool.inputs.properties[name]
    return f"{wording.field_label(pointers.join(name), schema).lower()}: {wording.show(value, schema)}"
