"""The public functions that read files and check plans. They need no model."""

import logging
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path

from plancanvas.catalog import loading
from plancanvas.checks import approval
from plancanvas.checks import validate as checking
from plancanvas.checks.policy import lint
from plancanvas.checks.policy.language import Policy, parse_policy
from plancanvas.checks.validate import Finding
from plancanvas.domain.plans import plan_file
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.arguments import schema_fault
from plancanvas.domain.tools.tool import Catalog, Tool, Use
from plancanvas.evaluation import cases
from plancanvas.files import decode, read_bytes, read_document

log_warning = logging.getLogger("plancanvas").warning


def load_catalog(
    *paths: str | PathLike[str],
    inventories: Iterable[str | PathLike[str]] = (),
    warn: Callable[[str], None] = log_warning,
) -> Catalog:
    """The tools in these files, or else the built-in travel catalog, with the offers in the `inventories`."""
    catalog = loading.load_catalog([Path(path) for path in paths], warn)
    if not (sheets := [Path(path) for path in inventories]):
        return catalog
    read = loading.offers_in(sheets)
    for warning in read.report.warnings():
        warn(warning)
    return Catalog(catalog.values(), read.inventory)


def read_usage(
    *paths: str | PathLike[str], catalog: Catalog | None = None, warn: Callable[[str], None] = log_warning
) -> list[Use]:
    """The past goals in these files, with their tools by the names that they have in the catalog."""
    files = map(Path, paths)
    return [use for path in files for use in cases.read_usage(read_bytes(path), path.name, or_travel(catalog), warn)]


def read_plan(path: str | PathLike[str]) -> Plan:
    """The plan in a file."""
    return plan_file.plan_from(read_document(Path(path)), Path(path).name)


def plan_json(plan: Plan) -> str:
    """The text of a plan's file."""
    return plan_file.plan_text(plan)


def read_policy(path: str | PathLike[str]) -> Policy:
    """The policy in a file. A rule that does not parse is an error that names its line."""
    return parse_policy(decode(read_bytes(Path(path)), Path(path).name), Path(path).name)


def validate(plan: Plan, catalog: Catalog | None = None, *, policy: Policy | None = None) -> list[Finding]:
    """What is wrong with a plan. Without a catalog, the travel catalog's tools count, and the plan's own for others."""
    tools = or_travel(catalog)
    findings = checking.validate(plan, tools, trust_plan=catalog is None, policy=policy_for(plan, catalog, policy))
    known = {**tools, **{tool.name: tool for tool in plan.tools if catalog is None and not schema_fault(tool)}}
    return findings + [Finding("warning", "policy", None, doubt) for doubt in policy_doubts(policy, known)]


def approve(plan: Plan, by: str, catalog: Catalog | None = None, *, policy: Policy | None = None) -> Plan:
    """The plan with its approval. Raises `InvalidPlan` if it has errors."""
    applied = policy_for(plan, catalog, policy)
    return approval.approve(plan, by, or_travel(catalog), trust_plan=catalog is None, policy=applied)


def policy_for(plan: Plan | None, catalog: Catalog | None, given: Policy | None) -> Policy:
    """The travel catalog's own policy comes with it, unless another is given."""
    travel = catalog is None or loading.is_travel(catalog)
    return given or parse_policy(
        loading.travel_policy() if travel and (plan is None or loading.is_about_travel(plan)) else ""
    )


def policy_doubts(policy: Policy | None, tools: Mapping[str, Tool]) -> list[str]:
    if policy is not None and not policy.rules:
        return ["The policy has no rules, so it allows everything."]
    return [f"Policy line {line}: {doubt}" for line, doubt in (lint.doubts(policy, tools) if policy else ())]


def or_travel(catalog: Catalog | None) -> Catalog:
    return loading.travel_catalog() if catalog is None else catalog
