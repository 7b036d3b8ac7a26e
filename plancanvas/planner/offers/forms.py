"""The forms in which the model writes a wish or a limit."""

from typing import Any

from plancanvas.domain.trips.offers import MODES, Kind
from plancanvas.domain.trips.terms import PARTS_OF_A_DAY
from plancanvas.planner.planner import TEXT, record

KINDS: dict[str, Kind] = {"food": "meal", "sight": "activity", "lodging": "stay"}
BUDGET = r"([0-9]{1,9}) ([A-Z]{3})( each)?"

_CLOCK = r"([01][0-9]|2[0-3]):[0-5][0-9]"
HOURS = ("not_before", "not_after", "back_by")
PATTERNS = dict.fromkeys(HOURS, _CLOCK) | {
    "free": f"day|{'|'.join(PARTS_OF_A_DAY)}|{_CLOCK}-{_CLOCK}",
    "rooms": "each|[1-9][0-9]?",
    "activities_a_day": "[1-9]",
}
"""Only the embedded model can be held to them as it writes."""
_CHOICES = {
    "diet": ["vegan", "vegetarian", "gluten-free", "halal", "kosher"],
    "allow": ["pets", "smoking", "parties", "visitors", "children"],
    "access": ["wheelchair"],
    "room": ["entire", "private", "not shared"],
    "not_by": list(MODES),
    "have": ["lodging", "transport"],
    "pace": ["relaxed", "full"],
    "style": ["thrifty", "best"],
}


def steered(pattern: str) -> dict[str, Any]:
    return {"type": "string", "x-steer": f"^({pattern})$"}


def term_shapes(more: dict[str, Any]) -> list[dict[str, Any]]:
    """`more` are further fields of a wish."""
    return [
        *(record({stance: TEXT, "of": {"enum": list(KINDS)}} | more) for stance in ("want", "avoid")),
        *(record({key: {"enum": choices}}) for key, choices in _CHOICES.items()),
        *(record({key: steered(pattern)}) for key, pattern in PATTERNS.items()),
    ]
