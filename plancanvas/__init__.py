"""Plans of tool calls, from a goal. The names in `__all__` are public; every other module is internal."""

from plancanvas.api.planning import Planner, Revision
from plancanvas.api.plans import approve, load_catalog, plan_json, read_plan, read_policy, read_usage, validate
from plancanvas.api.running import export, run
from plancanvas.checks.approval import InvalidPlan
from plancanvas.checks.policy.language import Policy
from plancanvas.checks.validate import Finding
from plancanvas.domain.plan import Plan, Step
from plancanvas.domain.runs import Run
from plancanvas.domain.tool import Catalog, Tool, Use
from plancanvas.errors import PlancanvasError

__all__ = [
    "Catalog",
    "Finding",
    "InvalidPlan",
    "Plan",
    "PlancanvasError",
    "Planner",
    "Policy",
    "Revision",
    "Run",
    "Step",
    "Tool",
    "Use",
    "approve",
    "export",
    "load_catalog",
    "plan_json",
    "read_plan",
    "read_policy",
    "read_usage",
    "run",
    "validate",
]
