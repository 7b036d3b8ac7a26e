"""Plans of tool calls, from a goal. The names in `__all__` are public; every other module is internal."""

import importlib
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plancanvas.api.planning import Planner, Revision
    from plancanvas.api.plans import approve, load_catalog, plan_json, read_plan, read_policy, read_usage, validate
    from plancanvas.api.running import export, run
    from plancanvas.checks.approval import InvalidPlan
    from plancanvas.checks.policy.language import Policy
    from plancanvas.checks.validate import Finding
    from plancanvas.domain.plans.plan import Plan, Step
    from plancanvas.domain.plans.runs import Run
    from plancanvas.domain.tools.tool import Catalog, Tool, Use
    from plancanvas.errors import PlancanvasError

# Unless it finds this as it loads, ONNX Runtime keeps an identifier of the machine and reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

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


# Each is imported when it is first asked for, so that a command loads only what it uses.
_HOMES = {
    "api.planning": ("Planner", "Revision"),
    "api.plans": ("approve", "load_catalog", "plan_json", "read_plan", "read_policy", "read_usage", "validate"),
    "api.running": ("export", "run"),
    "checks.approval": ("InvalidPlan",),
    "checks.policy.language": ("Policy",),
    "checks.validate": ("Finding",),
    "domain.plans.plan": ("Plan", "Step"),
    "domain.plans.runs": ("Run",),
    "domain.tools.tool": ("Catalog", "Tool", "Use"),
    "errors": ("PlancanvasError",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in (home for home, names in _HOMES.items() if name in names):
            globals()[name] = found = getattr(importlib.import_module(f"{__name__}.{home}"), name)
            return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
