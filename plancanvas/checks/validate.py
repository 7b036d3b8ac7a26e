"""Finds what is wrong with a plan. It needs no model and no network."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Literal

import rfc8785

from plancanvas.checks import offers
from plancanvas.checks.budget import bill
from plancanvas.checks.goal import doubts, lodged
from plancanvas.checks.policy.judging import facts_in_words, verdicts
from plancanvas.checks.policy.language import NO_POLICY, Policy
from plancanvas.checks.timing import clashes, is_out_of_reach
from plancanvas.domain.plans import context, formats, graph
from plancanvas.domain.plans.plan import FORMAT, WORKFLOW, Plan, Step
from plancanvas.domain.plans.plan_file import digest
from plancanvas.domain.tools.arguments import faults, inexact, label_in, schema_fault
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.trips.offers import Inventory
from plancanvas.domain.trips.schedule import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.inputs import inputs_fault
from plancanvas.domain.workflows.paging import recognised
from plancanvas.domain.workflows.shapes import Shapes, placeholders_in
from plancanvas.recent import Memo

Level = Literal["error", "ask", "warning"]

_ENDS = {("start", "end"), ("in", "out"), ("checkin", "checkout"), ("from", "to"), ("since", "until")}
_DRIFTING = {
    "parameters": "its arguments",
    "output_schema": "its output",
    "description": "its description",
    "effect": "its effect",
}


@dataclass(frozen=True)
class Finding:
    """Something to know about a plan. Only the level "error" makes it invalid."""

    level: Level
    code: str
    step: str | None
    message: str


def is_valid(findings: list[Finding]) -> bool:
    return all(finding.level != "error" for finding in findings)


def validate(
    plan: Plan,
    catalog: Mapping[str, Tool],
    *,
    trust_plan: bool = False,
    policy: Policy = NO_POLICY,
    memo: Memo | None = None,
) -> list[Finding]:
    """Checks the steps against the catalog or, with `trust_plan`, against the plan's own definitions of other tools.

    A `memo` spares the steps that it has seen, and holds for one catalog, policy and context.
    """
    memo, written_plan, plan = memo or Memo(), plan, formats.as_meant(plan)
    carried = {tool.name: tool for tool in plan.tools}
    tools: dict[str, Tool] = {}
    findings: list[Finding] = []
    broken, inventory = set(), catalog.inventory if isinstance(catalog, Catalog) else Inventory()
    for name in dict.fromkeys(step.tool for step in plan.steps):
        written = carried.get(name) if trust_plan else None
        if written and (problem := schema_fault(written)):
            findings.append(Finding("error", "schema", None, problem))
            broken.add(name)
        elif written and not (name in catalog and written.is_copy_of(catalog[name])):
            tools[name] = written
        elif name in catalog:
            tools[name] = catalog[name]
    shapes = Shapes.of(plan, tools)
    steps = shapes.steps
    findings += [Finding("error", "schema", None, problem) for problem in [inputs_fault(plan)] if problem]
    for holder, key in sorted(formats.idle_keys(written_plan, written_plan.steps), key=str):
        said = f'Its {key} means nothing in a "{FORMAT}" plan. For that to count, the format must be "{WORKFLOW}".'
        findings.append(Finding("warning", "format", holder, said))
    for name, uses in Counter(step.id for step in plan.steps).items():
        if uses > 1:
            findings.append(Finding("error", "schema", name, f"{uses} steps have the id {name}."))

    def own(step: Step) -> list[Finding]:
        known = step.tool in carried and step.tool in tools and not trust_plan
        return [
            *(() if step.tool in broken else _arguments(step, tools.get(step.tool))),
            *_times(step, tools.get(step.tool)),
            *(Finding("warning", "time", step.id, message) for message in offers.untimely(step)),
            *(Finding("warning", "drift", step.id, change) for change in [offers.outdated(step, inventory)] if change),
            *_placeholders(step, shapes),
            *_flow(step, shapes),
            *(
                Finding("error", "format", step.id, own)
                for own in formats.guessed_keys(step)
                if plan.format == WORKFLOW
            ),
            *(_drift(step, carried[step.tool], tools[step.tool]) if known else ()),
            *_inexact(step.model_dump(mode="json", exclude_unset=True, exclude={"arguments"})),
        ]

    for step in plan.steps:
        sources = (step, plan.format == WORKFLOW, plan.inputs, carried.get(step.tool), *map(steps.get, step.needs()))
        findings += memo.get(("step", step.id), sources, partial(own, step))
    findings += memo.get("tools", plan.tools, lambda: _inexact([tool.to_json() for tool in plan.tools]))
    for path in graph.cycles(plan.steps):
        knot = " → ".join(steps[name].label for name in path)
        findings.append(Finding("error", "cycle", path[0], f"These steps wait for each other: {knot}."))
    findings.extend(_document(written_plan))
    findings += [Finding("warning", "goal", *doubt) for doubt in doubts(plan, tools)]
    findings.extend(_rules(plan, tools, policy, memo))
    items = schedule(plan.steps, tools, plan.context, memo)
    findings += [Finding("warning", "budget", None, problem) for problem in bill(items, tools, plan.context).problems()]
    if problem := context.fault_in(plan.context or {}):
        findings.append(Finding("warning", "context", None, f"Part of the context is ignored: {problem}"))
    findings += [
        Finding("warning", "time", clash.item.id if clash.item else None, clash.message)
        for clash in clashes(items, plan.context, lodged(plan, catalog))
    ]
    findings += [Finding("warning", "time", *said) for said in offers.elsewhere(items)]
    findings += [
        Finding(
            "warning",
            "time",
            item.id,
            f"No {role.word} goes from {item.town} to {item.end_town}: they are too far apart.",
        )
        for item in items
        if (tool := tools.get(item.steps[0].tool)) and (role := tool.trip) and role.overland
        if not item.way_back and is_out_of_reach(item.town, item.end_town)
    ]
    return findings


def _rules(plan: Plan, tools: Mapping[str, Tool], policy: Policy, memo: Memo) -> Iterator[Finding]:
    judged = verdicts(policy, plan.steps, tools, plan.context, memo)
    for step in plan.steps:
        verdict = judged[step.id]
        if verdict.forbids or verdict.action == "ask":
            yield Finding("error" if verdict.forbids else "ask", "policy", step.id, verdict.reason)
        for rule in verdict.undecided if _is_computed(step) and not verdict.forbids else ():
            value = "a value from another step" if any(step.references()) else "a value that is not known yet"
            message = f"Policy line {rule.line} is about {value}, so it is decided when the plan runs."
            yield Finding("warning", "policy", step.id, message)
    for rule, fact in facts_in_words(policy, plan.context):
        yield Finding("warning", "policy", None, f"Policy line {rule.line} cannot be decided: {fact} is not a number.")
    if plan.approval and plan.approval.policy and policy.digest not in (None, plan.approval.policy):
        yield Finding("warning", "policy", None, "The plan was approved under another policy.")


def _is_computed(step: Step) -> bool:
    return any(step.references()) or bool(step.workflow_keys)


def _arguments(step: Step, tool: Tool | None) -> Iterator[Finding]:
    if tool is None:
        yield Finding("error", "schema", step.id, f"There is no tool called {step.tool} in the catalog.")
        return
    for fault in faults(tool, step.arguments):
        yield Finding("error", "schema", step.id, fault.message)


def _times(step: Step, tool: Tool | None) -> Iterator[Finding]:
    for key, moment in (("starts", step.starts), ("ends", step.ends)):
        try:
            if moment is not None:
                datetime.fromisoformat(moment)
        except ValueError:
            yield Finding("error", "schema", step.id, f"{key} must be a real time, like 2027-05-12T09:30:00+02:00.")
    for name in filter(None, (step.zone, step.end_zone)):
        if not context.zone(name):
            yield Finding(
                "warning", "time", step.id, f"{wording.clip(name, 60)} is not a time zone like Europe/Lisbon."
            )
    days = {name: day for name, value in step.arguments.items() if (day := wording.as_date(value))}
    starts = [name for name in days if not wording.ends_period(name)]
    for name in days:
        if len(starts) == 1 and days[name] < days[starts[0]]:
            end, start = (label_in(tool.inputs if tool else None, pointers.join(own)) for own in (name, starts[0]))
            level: Level = "error" if _are_a_pair(starts[0], name, tool) else "warning"
            yield Finding(level, "time", step.id, f"{end} is before {start.lower()}.")


def _are_a_pair(start: str, end: str, tool: Tool | None) -> bool:
    """Whether they are surely the two ends of one period, as `check_in` and `check_out` are."""
    if tool and tool.trip and start == tool.trip.day:
        return True
    one, other = (set(wording.spaced(name).split()) for name in (start, end))
    return (*(one - other), *(other - one)) in _ENDS


def _placeholders(step: Step, shapes: Shapes) -> Iterator[Finding]:
    for _, question in step.questions():
        yield Finding("error", "open", step.id, question)
    for name in step.after:
        if name not in shapes.steps:
            yield Finding("error", "reference", step.id, f"It comes after “{name}”, which is not a step of the plan.")
    target = shapes.tools.get(step.tool)
    for pointer, gap in placeholders_in(step.arguments):
        if pointers.is_question(gap) and not pointers.is_reference(gap):
            continue
        if problem := shapes.fault(step, pointer, gap):
            yield Finding("error", "reference", step.id, problem)
        elif target and target.follows and pointers.is_reference(gap) and _is_key(pointer, target):
            source = shapes.tools.get(shapes.steps[gap["$from"]].tool)
            if source and source.name not in target.follows:
                usual = "” or “".join(wording.sentence(wording.spaced(name)) for name in target.follows)
                doubt = f"It expects a result of “{usual}”, not of “{wording.tool_label(source)}”."
                yield Finding("warning", "reference", step.id, doubt)


def _flow(step: Step, shapes: Shapes) -> Iterator[Finding]:
    problems = list(shapes.flow_faults(step))
    yield from (Finding("error", "reference", step.id, problem) for problem in problems)
    if problems or not step.flow():
        return
    if step.for_each is not None and not any(pointers.is_item(gap) for _, gap in step.gaps()):
        yield Finding("warning", "reference", step.id, "It takes nothing from its items, so each call is the same.")
    if step.when is not None and shapes.value(step, step.when, "").kind in ("integer", "number"):
        yield Finding("warning", "reference", step.id, "Its condition is a number, and 0 counts as true. Compare it.")
    source = shapes.steps.get(step.for_each["$from"]) if pointers.is_reference(step.for_each) else None
    if source and source.pages is None and source.tool in shapes.tools and recognised(shapes.tools[source.tool]):
        yield Finding("warning", "reference", step.id, f"It goes through only one page of “{source.label}”.")


def _is_key(pointer: str, tool: Tool) -> bool:
    return pointers.last(pointer) in tool.inputs.required and wording.is_identifier(pointers.last(pointer))


def _drift(step: Step, carried: Tool, current: Tool) -> Iterator[Finding]:
    changed = [
        words
        for key, words in _DRIFTING.items()
        if key in carried.model_fields_set and not pointers.same(getattr(carried, key), getattr(current, key))
    ]
    if changed:
        message = f"Its tool has changed in the catalog since the plan was made: {', '.join(changed)}."
        yield Finding("warning", "drift", step.id, message)


def _inexact(document: object) -> list[Finding]:
    return [Finding("error", "schema", None, fault.message) for fault in inexact(document)]


def _document(plan: Plan) -> Iterator[Finding]:
    yield from _inexact(plan.model_dump(mode="json", exclude_unset=True, exclude={"steps", "tools"}))
    if plan.approval is None:
        return
    if not is_approved(plan):
        yield Finding("error", "approval", None, f"The plan has changed since {plan.approval.by} approved it.")


def is_approved(plan: Plan) -> bool:
    """As it is now."""
    try:
        return plan.approval is not None and plan.approval.digest == digest(plan)
    except rfc8785.CanonicalizationError:
        return False
