"""Holds the loops, conditions, pages and inputs that a model wrote against the schemas."""

from collections.abc import Sequence
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.editing import opened
from plancanvas.domain.plans.plan import WORKFLOW, Plan, Step
from plancanvas.domain.values import pointers
from plancanvas.domain.workflows.expressions import inputs_of
from plancanvas.domain.workflows.inputs import declared, form_of, inputs_fault, schema_for_input
from plancanvas.domain.workflows.shapes import Shapes, placeholders_in


def new_inputs(board: Board, steps: Sequence[Step], written: Any) -> dict[str, Any]:
    """Of those that the steps take and the plan lacks: as the model declared each, or else as its place has it."""
    known, found = form_of(board.head).inputs.properties, dict[str, Any]()
    for step in (step for step in steps if step.tool in board.catalog and step not in board.steps):
        for place, gap in step.gaps():
            taken = [gap["$input"]] if isinstance(gap.get("$input"), str) else inputs_of(gap)
            for name in (name for name in taken if name not in known and name not in found):
                own = pointers.get(written, pointers.join("properties", name))
                fits = isinstance(own, dict) and not inputs_fault(board.head.changed(inputs=declared(None, name, own)))
                usual = schema_for_input(board.catalog[step.tool], place) if "$input" in gap else {"type": "string"}
                found[name] = own if fits else usual
    return found


def as_workflow(board: Board, steps: Sequence[Step], inputs: dict[str, Any]) -> Plan:
    schema = board.head.inputs
    for name, own in inputs.items():
        schema = declared(schema, name, own)
    return board.head.changed(format=WORKFLOW, inputs=schema, steps=tuple(steps), approval=None, tools=())


def sound(board: Board, steps: list[Step], inputs: dict[str, Any], problems: list[str]) -> list[Step]:
    """A loop or a condition that cannot stand becomes a question, since without it the step would do something else."""
    for at, step in enumerate(steps):
        if not step.workflow_keys and not any(own.for_each is not None for own in steps):
            continue
        shapes, tool = Shapes.of(as_workflow(board, steps, inputs), board.catalog), board.catalog[step.tool]
        unasked = (key for key, value in step.flow().items() if not pointers.is_question(value))
        faults = {key: shapes.flow_fault(step, key) for key in unasked}
        faults |= {
            place: shapes.fault(step, place, gap) for place, gap in placeholders_in(step.arguments) if "$ask" not in gap
        }
        problems += [f"“{step.label}”: {fault}" for fault in faults.values() if fault]
        step = step.changed(pages=None) if faults.pop("pages", "") else step
        steps[at] = opened(step, tool, [place for place, fault in faults.items() if fault])
    return steps
