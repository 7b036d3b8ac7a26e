"""The formats that a plan is exported to, by name."""

from collections.abc import Mapping

from plancanvas.domain.plan import Plan
from plancanvas.domain.tool import Tool
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.exports import itinerary
from plancanvas.exports.arazzo import arazzo
from plancanvas.exports.chat import chat

FILES = {
    "markdown": ("md", "text/markdown"),
    "ics": ("ics", "text/calendar"),
    "csv": ("csv", "text/csv"),
    "arazzo": ("arazzo.json", "application/json"),
    "chat": ("jsonl", "application/jsonl"),
}
"""Each format's file ending and media type."""


def exported(plan: Plan, to: str, tools: Mapping[str, Tool], *, valid: bool) -> str:
    """`valid` is whether the plan has no errors, which an approval that no longer holds is one of."""
    approved = valid and plan.approval is not None
    if to not in FILES:
        raise PlancanvasError(f'There is no format "{to}". Choose one of {", ".join(FILES)}.')
    if to == "chat" and not approved:
        raise Refused("Only a plan that is approved, and has not changed since, is exported as a conversation.")
    if to == "markdown":
        return itinerary.markdown(plan, tools, approved)
    return {"ics": itinerary.ics, "csv": itinerary.sheet, "arazzo": arazzo, "chat": chat}[to](plan, tools)
