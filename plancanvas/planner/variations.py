"""Makes alternatives of a call in code, by changing its closed choices. They cost no time of the model's."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from plancanvas.domain.boards.editing import without_links
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.admission import candidate

_MOST_CHOICES = 12


def variations(tool: Tool, step: Step, *, bold: bool) -> Iterator[Step]:
    """With one choice changed. Only `bold` ones depart from what the goal stated."""
    step = without_links(step, tool)
    axes = [_axis(tool, step, name, bold) for name in tool.inputs.properties]
    for name, value in (change for round_ in zip_longest(*axes) for change in round_ if change is not None):
        arguments = step.arguments | {name: value}
        if not faults(tool, arguments):
            why = f"Like “{step.label}”, but with {_in_words(tool, name, value)}."
            varied = candidate(tool, arguments, why, [*step.assumed, pointers.join(name)])
            yield varied.changed(from_context=step.from_context, starts=step.starts)


def _axis(tool: Tool, step: Step, name: str, bold: bool) -> list[tuple[str, Any]]:
    schema, pointer = tool.inputs.properties[name], pointers.join(name)
    current = step.arguments.get(name, schema.get("default", False if schema.kind == "boolean" else None))
    stated = name in step.arguments and pointer not in step.assumed
    # A choice that the title does not show would give two candidates the same name.
    hidden = tool.summary is not None and f"{{{name}}}" not in tool.summary
    if (
        hidden
        or schema.get("x-personal")
        or pointer in step.from_context
        or pointers.is_placeholder(current)
        or (stated and (not bold or name in tool.inputs.required))
    ):
        return []
    values = [True, False] if schema.kind == "boolean" else schema.choices[:_MOST_CHOICES]
    return [(name, value) for value in values if not pointers.same(value, current)]


def _in_words(tool: Tool, name: str, value: Any) -> str:
    schema = tool.inputs.properties[name]
    return f"{wording.field_label(pointers.join(name), schema).lower()}: {wording.show(value, schema)}"
