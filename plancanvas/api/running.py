"""The public functions that run and export a plan."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from plancanvas.api.plans import or_travel, policy_for, validate
from plancanvas.checks.approval import InvalidPlan
from plancanvas.checks.policy.language import Policy
from plancanvas.checks.validate import is_valid
from plancanvas.domain.plan import Plan
from plancanvas.domain.runs import Run
from plancanvas.domain.tool import Catalog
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
) -> Run:
    """Carries out a plan with the catalog's tools, never the plan's own. Raises `InvalidPlan` if it has errors."""
    from plancanvas.execution.connections import Connections, checked_host
    from plancanvas.execution.journal import Notepad
    from plancanvas.execution.runner import Permissions, Runner
    from plancanvas.settings import Settings

    tools, applied = or_travel(catalog), policy_for(None, catalog, policy)
    permissions = Permissions([checked_host(host) for host in allow_hosts], yes, (), done, repeat)
    if unknown := {*done, *repeat} - {step.id for step in plan.steps}:
        raise PlancanvasError(f"The plan has no step {min(unknown)}.")
    connections = Connections.load(Settings.load())
    if not is_valid(findings := validate(plan, tools, policy=applied)):
        raise InvalidPlan(findings, "run")
    runner = Runner(plan, tools, connections, permissions, applied, Notepad() if dry_run or not journal else journal())
    return runner.dry_run() if dry_run else runner.run()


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
