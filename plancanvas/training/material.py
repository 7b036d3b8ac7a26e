"""Reads what a planner learns from: approved plans, cases, and runs that failed before a plan was repaired."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from plancanvas.catalog.loading import catalog_for
from plancanvas.checks.validate import is_approved
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.plans.runs import Result, Run
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import pointers
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation.answers import case_of
from plancanvas.evaluation.cases import Case, Warn, read_cases
from plancanvas.files import parse_document, read_bytes
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import messages_of
from plancanvas.planner.repair_options import blamed_for, mending_prompt
from plancanvas.training.lessons import Lesson, lesson


@dataclass(frozen=True)
class Material:
    catalog: Catalog
    cases: list[Case]
    """Each has its right calls, of tools in the catalog."""
    repairs: list[Lesson]


def read_material(paths: Sequence[Path], catalog: Catalog, warn: Warn) -> Material:
    plans, failures, others = list[Plan](), list[Result](), []
    for path in paths:
        document = _document(content := read_bytes(path), path.name)
        if "format" in document and "steps" in document:
            if (plan := plan_from(document, path.name)).goal and is_approved(plan):
                plans.append(plan)
            else:
                cause = "it has changed since it was approved" if plan.approval else "it is not approved"
                warn(f"{path.name} is left out: {cause if plan.goal else 'it has no goal'}.")
        elif document.keys() == {"run", "steps"}:
            failures += _failures(document, path.name)
        else:
            others.append((content, path.name))
    catalog = catalog_for((tool for plan in plans for tool in plan.tools), catalog)
    lines = "".join(json.dumps(case_of(plan, f"plan {at}")) + "\n" for at, plan in enumerate(plans, 1))
    others += [(lines.encode(), "The plans.jsonl")] if plans else []
    cases = [case for content, name in others for case in read_cases(content, name, catalog, warn)]
    answered = [case for case in cases if case.tools == () or (case.tools and case.more.get("calls"))]
    if bare := len(cases) - len(answered):
        warn(f'{bare:,} of the cases are left out: they have no "calls".')
    known = [case for case in answered if set(case.tools or ()) <= catalog.keys()]
    if unknown := len(answered) - len(known):
        warn(f"{unknown:,} of the cases are left out: the catalog lacks their tools. Give theirs with --catalog.")
    repairs = {json.dumps(own): own for plan in plans for own in _repairs(plan, failures, catalog)}
    if failures and not repairs:
        warn("The runs teach nothing: no step that failed has one other argument in an approved plan.")
    return Material(catalog, known, list(repairs.values()))


def _document(content: bytes, name: str) -> dict[str, Any]:
    """Empty for a file of cases, whose own reader says what is wrong with it."""
    try:
        document = parse_document(content, name)
    except PlancanvasError:
        return {}
    return document if isinstance(document, dict) else {}


def _failures(document: dict[str, Any], name: str) -> list[Result]:
    try:
        return [result for result in Run.model_validate(document).steps if result.status == "failed"]
    except ValidationError:
        raise PlancanvasError(f"{name} is not what “plancanvas run” prints.") from None


def _repairs(plan: Plan, failures: Iterable[Result], catalog: Catalog) -> Iterator[Lesson]:
    """For each step that once failed, and was approved with one argument changed or left out."""
    steps = {(step.id, step.tool): step.arguments for step in plan.steps}
    for failure in failures:
        if (right := steps.get((failure.id, failure.tool))) is None or not failure.arguments:
            continue
        sent = {name: own for name, own in failure.arguments.items() if not pointers.is_placeholder(right.get(name))}
        changed = [name for name, value in sent.items() if not pointers.same(value, right.get(name))]
        blamed = blamed_for(failure.message, sent)
        if len(changed) != 1 or changed[0] not in blamed:
            continue
        # Another plan may have a step of that id. Then its goal lacks the old value, and the error the new.
        value = right.get(changed[0])
        if Source(plan.goal or "").hints_at(sent[changed[0]]) or Source(failure.message).states(
            changed[0] if value is None else value
        ):
            text = value if value is None or isinstance(value, str) else pointers.canonical(value)
            values = mending_prompt(catalog[failure.tool], blamed, failure.message)
            yield lesson(messages_of("mend_call", values), {"argument": changed[0], "value": text})
