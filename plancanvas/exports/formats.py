"""The formats that a plan is exported to, by name."""

from collections.abc import Mapping

from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.tool import Tool
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.exports import for_systems, for_travellers
from plancanvas.exports.arazzo import arazzo
from plancanvas.exports.chat import chat
from plancanvas.exports.itinerary import itinerary_of

FILES = {
    "itinerary": ("itinerary.json", "application/json"),
    "html": ("html", "text/html"),
    "geojson": ("geojson", "application/geo+json"),
    "markdown": ("md", "text/markdown"),
    "ics": ("ics", "text/calendar"),
    "csv": ("csv", "text/csv"),
    "arazzo": ("arazzo.json", "application/json"),
    "chat": ("jsonl", "application/jsonl"),
}
"""Each format's file ending and media type."""

_OF_THE_DAYS = {
    "itinerary": for_systems.days_json,
    "geojson": for_systems.geojson,
    "html": for_travellers.html,
    "markdown": for_travellers.markdown,
}


def exported(plan: Plan, to: str, tools: Mapping[str, Tool], *, valid: bool, prices: bool = True) -> str:
    """`valid` is whether the plan has no errors, which an approval that no longer holds is one of."""
    approved, plan = valid and plan.approval is not None, as_meant(plan)
    if not prices and to not in (*_OF_THE_DAYS, "ics"):
        raise PlancanvasError(f"Prices can be left out of {', '.join(_OF_THE_DAYS)} and ics only.")
    if to not in FILES:
        raise PlancanvasError(f'There is no format "{to}". Choose one of {", ".join(FILES)}.')
    if to == "chat" and not approved:
        raise Refused("Only a plan that is approved, and has not changed since, is exported as a conversation.")
    if to in _OF_THE_DAYS:
        return _OF_THE_DAYS[to](itinerary_of(plan, tools, approved, prices))
    if to == "ics":
        return for_travellers.ics(itinerary_of(plan, tools, approved, prices), plan.goal or "")
    return {"csv": for_systems.sheet, "arazzo": arazzo, "chat": chat}[to](plan, tools)
