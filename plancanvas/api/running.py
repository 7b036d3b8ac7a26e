"""The public functions that run and export a plan."""

import time
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any

from plancanvas.api.plans import or_travel, policy_for, validate
from plancanvas.checks.approval import InvalidPlan
from plancanvas.checks.policy.language import Policy
from plancanvas.checks.validate import is_valid
from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.runs import Result, Run
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.workflows.inputs import checked_inputs
from plancanvas.errors import PlancanvasError

if TYPE_CHECKING:
    from plancanvas.execution.journal import Journal


def run(
    plan: Plan,
    catalog: Catalog | None = None,
    *,
    policy: Policy | None = None,
    allow_hosts: Collection[str] = (),
    yes: bool = False,
    dry_run: bool = False,
    done: Collection[str] = (),
    repeat: Collection[str] = (),
    journal: "Callable[[], Journal] | None" = None,
    inputs: Mapping[str, Any] | None = None,
    outputs: Mapping[str, Any] | None = None,
    skip: Collection[str] = (),
    first: bool = False,
    progress: Callable[[Mapping[str, Result]], None] = lambda _: None,
) -> Run:
    """Carries out a plan with the catalog's tools, never the plan's own. Raises `InvalidPlan` if it has errors.

    `done`, `repeat`, `outputs` and `skip` name a step, or an item of its loop as in "close#3".
    """
    given_at = time.time()
    from plancanvas.execution.connections import Connections, checked_host
    from plancanvas.execution.journal import Notepad
    from plancanvas.execution.permissions import Permissions
    from plancanvas.execution.runner import Runner
    from plancanvas.settings import Settings

    tools, applied = or_travel(catalog), policy_for(None, catalog, policy)
    hosts, said = [checked_host(host) for host in allow_hosts], outputs or {}
    permissions = Permissions(hosts, yes, (), done, repeat, outputs=said, skip=skip, first=first, given_at=given_at)
    _check_names(plan, [*done, *repeat, *said], skip)
    if both := {*done, *said} & set(repeat):
        raise PlancanvasError(f"{min(both)} cannot be both done and to be repeated.")
    connections = Connections.load(Settings.load())
    if not is_valid(findings := validate(plan, tools, policy=applied)):
        raise InvalidPlan(findings, "run")
    values = checked_inputs(as_meant(plan), tools, inputs or {})
    book = journal() if journal else Notepad()
    runner = Runner(plan, tools, connections, permissions, applied, book, watch=progress, inputs=values)
    return runner.dry_run() if dry_run else runner.run()


def _check_names(plan: Plan, names: Collection[str], items: Collection[str]) -> None:
    loops = {step.id for step in as_meant(plan).steps if step.for_each is not None}
    for name in [*names, *items]:
        step, _, number = name.rpartition("#")
        if step in loops and number.isdecimal():
            continue
        if name in items:
            raise PlancanvasError(f"{name} is no item of a loop. Name one by its step and its number, as in close#3.")
        if all(own.id != name for own in plan.steps):
            raise PlancanvasError(f"The plan has no step {name}.")


def export(plan: Plan, to: str, catalog: Catalog | None = None, *, prices: bool = True) -> str:
    """The plan as "itinerary", "html", "geojson", "markdown", "ics", "csv", "arazzo" or "chat".

    Arazzo needs the OpenAPI catalog. The first five can be had without `prices`.
    """
    from plancanvas.catalog.loading import catalog_for
    from plancanvas.exports.formats import exported

    tools = catalog_for(plan.tools, or_travel(None)) if catalog is None else catalog
    usual = policy_for(plan, catalog, None)
    own_rules = plan.approval is not None and plan.approval.policy not in (None, usual.digest)
    findings = validate(plan, catalog, policy=Policy() if own_rules else None)  # Those were held when it was approved.
    return exported(plan, to, tools, valid=is_valid(findings), prices=prices)
