"""What the schemas say about the values that are not known until a plan runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.arguments import faults, label_in, reference_fault, type_fault
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.expressions import Misfit, inputs_of, list_of, schema_of, tree_of
from plancanvas.domain.workflows.inputs import form_of
from plancanvas.domain.workflows.paging import pages_from
from plancanvas.domain.workflows.selections import selection_of

_ANYTHING, _TEXT = Schema.of({}), Schema.of({"type": "string"})
_HEADER = Schema.of({"type": ["string", "number", "integer", "boolean"]})
_MOST_CHECKED = 1000


def placeholder_fault(value: dict[str, Any]) -> str:
    """What is malformed about it; empty if nothing is."""
    if len(marks := sorted(value.keys() & {"$from", "$input", "$item", "$text"})) > 1:
        return f"A value cannot have both {marks[0]} and {marks[1]}."
    if pointers.is_input(value):
        return "" if isinstance(value["$input"], str) else "$input must name an input."
    if pointers.is_item(value):
        return "" if pointers.is_pointer(value["$item"]) else '$item must be a JSON Pointer, such as "/id" or "".'
    if not pointers.is_reference(value):
        return "" if isinstance(value.get("$ask", ""), str) else "An open question must be text."
    if not isinstance(value["$from"], str):
        return "A reference must name a step in $from."
    if len(ways := [key for key in ("path", "select", "header") if key in value]) > 1:
        return f"A reference takes one of path, select and header, and this has {' and '.join(ways)}."
    if not all(isinstance(value.get(key, ""), str) for key in ("select", "header")):
        return f"The {ways[0]} of a reference must be text."
    if not pointers.is_pointer(value.get("path", "")):
        return 'The path of a reference must be a JSON Pointer, such as "/offers/0/id".'
    return ""


@dataclass(frozen=True)
class Shapes:
    steps: Mapping[str, Step]
    tools: Mapping[str, Tool]
    inputs: Schema

    @classmethod
    def of(cls, plan: Plan, tools: Mapping[str, Tool]) -> "Shapes":
        inputs = _ANYTHING if plan.inputs is None else form_of(plan).inputs
        return cls({step.id: step for step in plan.steps}, tools, inputs)

    def output(self, step: Step) -> Schema:
        own = self.tools[step.tool].outputs if step.tool in self.tools else _ANYTHING
        return own if step.for_each is None else list_of(own)

    def item(self, step: Step) -> Schema:
        """Of its loop. Anything, where the loop has a fault of its own."""
        try:
            is_taken = pointers.is_reference(step.for_each) or pointers.is_input(step.for_each)
            return (is_taken and self.value(step, step.for_each, "Its list").at("/0")) or _ANYTHING
        except Misfit:
            return _ANYTHING

    def value(self, step: Step, gap: dict[str, Any], label: str) -> Schema:
        """Raises `Misfit`, in a sentence about the `label`, if there can be no such value."""
        if problem := placeholder_fault(gap):
            raise Misfit(problem)
        if pointers.is_reference(gap):
            return self._taken(gap, label)
        if pointers.is_input(gap):
            if gap["$input"] not in self.inputs.properties:
                raise Misfit(
                    f"{label} comes from the input “{wording.clip(gap['$input'], 60)}”, which is not declared."
                )
            return self.inputs.properties[gap["$input"]]
        if not pointers.is_item(gap):
            return _TEXT if pointers.is_text(gap) else _ANYTHING
        if step.for_each is None:
            raise Misfit(f"{label} comes from an item, but the step goes through no list.")
        if (found := self.item(step).at(gap["$item"])) is None:
            raise Misfit(f"{label} comes from {wording.path_label(gap['$item'])}, which the items do not have.")
        return found

    def _taken(self, reference: dict[str, Any], label: str) -> Schema:
        if (source := self.steps.get(reference["$from"])) is None:
            raise Misfit(f"{label} comes from “{reference['$from']}”, which is not a step of the plan.")
        tool = self.tools.get(source.tool)
        giver = wording.tool_label(tool) if tool else source.label
        if "header" in reference:
            if source.for_each is not None:
                raise Misfit(f"{label} comes from a header of “{giver}”, which is a loop and has many answers.")
            if tool and reference["header"].lower() not in map(str.lower, tool.output_headers):
                header = wording.clip(reference["header"], 60)
                raise Misfit(f"{label} comes from the header {header}, which “{giver}” does not declare.")
            return _HEADER
        if "select" in reference:
            tree_of(reference["select"])
            self._check_inputs(reference, source, label)
            try:
                return schema_of(reference["select"], self.output(source))
            except Misfit as error:
                raise Misfit(f"{label} cannot be selected from “{giver}”: {error}.") from None
        if (found := self.output(source).at(path := reference.get("path", ""))) is None:
            why = " It is a loop, so its output is a list." * (source.for_each is not None)
            raise Misfit(f"{label} comes from {wording.path_label(path)}, which “{giver}” does not give.{why}")
        return found

    def _check_inputs(self, reference: dict[str, Any], source: Step, label: str) -> None:
        for name in (name for name in inputs_of(reference) if name not in self.inputs.properties):
            raise Misfit(f"{label} is selected by the input “{wording.clip(name, 60)}”, which is not declared.")
        selection = selection_of(reference["select"])
        for test in (test for test in (selection.tests if selection else ()) if pointers.is_input(test.value)):
            field = (
                (schema_of(selection.among or "@", self.output(source)).at(f"/0{test.field}")) if selection else None
            )
            given = self.inputs.properties[test.value["$input"]]
            if field and field.kind != "array" and not (field.accepts(given) or given.accepts(field)):
                raise Misfit(
                    f"{label} compares {wording.kinds(field.types)} with an input that is {wording.kinds(given.types)}."
                )

    def fault(self, step: Step, pointer: str, gap: dict[str, Any]) -> str:
        """Why it cannot stand at this place in the step's arguments; empty if it can."""
        tool = self.tools.get(step.tool)
        try:
            offered = self.value(step, gap, label_in(tool.inputs if tool else None, pointer))
        except Misfit as error:
            return str(error)
        source = self.steps[gap["$from"]] if pointers.is_reference(gap) else None
        if tool is None or pointers.split(pointer)[-2:-1] == ["$text"]:
            return ""
        if source and source.for_each is None and source.tool in self.tools and not gap.keys() & {"select", "header"}:
            return reference_fault(self.tools[source.tool], gap.get("path", ""), tool, pointer, gap.get("as"))
        return type_fault(offered, tool, pointer, wording.show(gap).removeprefix("from "), gap.get("as"))

    def flow_faults(self, step: Step) -> Iterator[str]:
        for key in step.flow():
            if problem := self.flow_fault(step, key):
                yield problem

    def flow_fault(self, step: Step, key: str) -> str:
        """What is wrong with its "for_each", "when" or "pages"."""
        value, label = getattr(step, key), "Its list" if key == "for_each" else "Its condition"
        try:
            if key == "pages":
                if step.tool in self.tools:
                    pages_from(value, self.tools[step.tool])
                return ""
            gaps = [gap for _, gap in pointers.gaps([value])]
            if any(map(pointers.is_item, gaps)):
                return f"{label} cannot come from an item. To pass over some items, filter the list."
            offered = [self.value(step, gap, label) for gap in gaps]
        except Misfit as error:
            return str(error)
        if key == "for_each" and isinstance(value, list):
            return self._listed_fault(step)
        if gaps != [value]:
            return f"{label} must be {'a list, ' * (key == 'for_each')}a reference or an input."
        if key == "for_each" and offered[0].types and "array" not in offered[0].types:
            return f"Its list is {wording.kinds(offered[0].types)}, not a list."
        return ""

    def _listed_fault(self, step: Step) -> str:
        """The items that the plan itself lists can be checked one by one."""
        taken = [gap["$item"] for _, gap in step.gaps() if gap.keys() == {"$item"} and not placeholder_fault(gap)]
        tool = self.tools.get(step.tool)
        known = faults(tool, step.arguments) if tool else []
        for number, item in enumerate(step.for_each[:_MOST_CHECKED], 1):
            if tool is None or any(pointers.gaps([item])):
                continue
            values = {at: pointers.get(item, at) for at in taken}
            if lacking := [at for at, value in values.items() if value is pointers.MISSING]:
                return f"Item {number} has no {wording.path_label(lacking[0])}."
            if new := [fault for fault in faults(tool, _with_items(step.arguments, values)) if fault not in known]:
                return f"Item {number} does not fit. {new[0].message}"
        return ""


def _with_items(arguments: dict[str, Any], values: dict[str, Any]) -> Any:
    return pointers.filled(
        arguments, lambda gap: values.get(str(gap["$item"]), gap) if len(gap) == 1 and "$item" in gap else gap
    )


def placeholders_in(arguments: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Each composed text, and each gap."""
    return [*((at, own) for at, own in pointers.leaves(arguments) if pointers.is_text(own)), *pointers.gaps(arguments)]
