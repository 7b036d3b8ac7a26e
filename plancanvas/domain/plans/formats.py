"""Which format a plan is in, and what a `plancanvas/1` plan means where it happens to have the keys of a workflow."""

import re
from collections.abc import Iterable
from typing import Any

from plancanvas.domain.plans.plan import FLOW, FORMAT, WORKFLOW, Plan, Step
from plancanvas.domain.values import pointers, wording

_GUESSES = {
    **dict.fromkeys(("foreach", "each", "loop", "repeat", "map"), "“for_each”"),
    **dict.fromkeys(("if", "unless", "condition", "onlyif", "skipif", "when"), "“when”"),
    **dict.fromkeys(("filter", "where", "select"), "a filter into the “select” of its “for_each”"),
    **dict.fromkeys(("paging", "pagination", "paginate"), "“pages”"),
}


def workflow_keys(head: Plan, steps: Iterable[Step]) -> set[tuple[str | None, str]]:
    """Each with its step."""
    used: set[tuple[str | None, str]] = {(step.id, key) for step in steps for key in step.workflow_keys}
    return used if head.inputs is None else {(None, "inputs"), *used}


def idle_keys(head: Plan, steps: Iterable[Step]) -> set[tuple[str | None, str]]:
    """Those that mean nothing in this plan's format."""
    return workflow_keys(head, steps) if head.format == FORMAT else set()


def guessed_keys(step: Step) -> list[str]:
    """Keys that look as if they narrowed a step down, and are not read. Ignoring one would make it do too much."""
    meant = ((key, _GUESSES.get(re.sub(r"[\W_]", "", key).lower())) for key in step.model_extra or {})
    found = [f"A step has no key “{key}”. Write {real}." for key, real in meant if real]
    for _, reference in step.sources():
        for key in sorted(reference.keys() - {"$from", "path", "select", "header", "expect", "as"})[:1]:
            found.append(f"A reference has no key “{wording.clip(key, 40)}”. A filter goes into its “select”.")
    return found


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
