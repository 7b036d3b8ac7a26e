"""Plans of tool calls, from a goal. The names in `__all__` are public; every other module is internal."""

from plancanvas.api import (
    Planner,
    Revision,
    approve,
    load_catalog,
    plan_json,
    read_plan,
    read_policy,
    read_usage,
    validate,
)
from plancanvas.checks.approval import InvalidPlan
from plancanvas.checks.policy.language import Policy
from plancanvas.checks.validate import Finding
from plancanvas.domain.plan import Plan, Step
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
    "Step",
    "Tool",
    "Use",
    "approve",
    "load_catalog",
    "plan_json",
    "read_plan",
    "read_policy",
    "read_usage",
    "validate",
]
