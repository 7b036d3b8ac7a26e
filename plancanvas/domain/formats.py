"""Which format a plan is in, and what a `plancanvas/1` plan means where it happens to have the keys of a workflow."""

from collections.abc import Iterable
from typing import Any

from plancanvas.domain import pointers
from plancanvas.domain.plan import FLOW, FORMAT, WORKFLOW, Plan, Step


def workflow_keys(head: Plan, steps: Iterable[Step]) -> set[tuple[str | None, str]]:
    """Each with its step."""
    used: set[tuple[str | None, str]] = {(step.id, key) for step in steps for key in step.workflow_keys}
    return used if head.inputs is None else {(None, "inputs"), *used}


def idle_keys(head: Plan, steps: Iterable[Step]) -> set[tuple[str | None, str]]:
    """Those that mean nothing in this plan's format."""
    return workflow_keys(head, steps) if head.format == FORMAT else set()


def format_for(head: Plan, steps: Iterable[Step]) -> str:
    """The oldest that can say it, so that an older reader refuses only what it would run wrongly."""
    return WORKFLOW if workflow_keys(head, steps) else FORMAT


def as_meant(plan: Plan) -> Plan:
    """Without its `idle_keys`, and with an idle `$input`, `$item` or `$text` as the data that it is."""
    if not idle_keys(plan, plan.steps):
        return plan
    steps = (
        step.changed(arguments=_as_data(step.arguments), **dict.fromkeys(FLOW)) if step.workflow_keys else step
        for step in plan.steps
    )
    return plan.changed(inputs=None, steps=tuple(steps))


def _as_data(value: Any) -> Any:
    if pointers.is_reference(value):
        return {key: own for key, own in value.items() if key not in ("select", "header", "$input", "$item", "$text")}
    if isinstance(value, dict) and not pointers.is_question(value):
        return pointers.Plain((key, _as_data(item)) for key, item in value.items())
    return [_as_data(item) for item in value] if isinstance(value, list) else value
