"""Writes a place as its argument's description shows it: with its state or country, or as a code."""

import re

from plancanvas.domain.arguments import fits
from plancanvas.domain.tool import Tool
from plancanvas.planner.facts import Facts
from plancanvas.planner.planner import Planner
from plancanvas.retrieval.text import fold

_EXAMPLE = re.compile(r"['\"]((?!City)[A-Z][\w .]{1,30}, [A-Z][\w ]{1,20})['\"]")
_FORM = re.compile(r"\bCity, (?:State|Country)\b", re.IGNORECASE)
_CODE = re.compile(r"abbreviat|two-letter|\bcode\b|\bISO\b|symbol", re.IGNORECASE)
_SHAPE = {"type": "object", "properties": {"place": {"type": "string", "maxLength": 60}}, "required": ["place"]}


def as_described(planner: Planner, tool: Tool, name: str, value: str, facts: Facts) -> str | None:
    """The value in that form, if it follows from the text. None leaves it as it is, to be held against the text."""
    description = tool.inputs.properties[name].description
    examples, town = _EXAMPLE.findall(description), value.partition(",")[0]
    if (examples or _FORM.search(description)) and not re.search(r"\d", value) and facts.quotes(town):
        if given := re.search(rf"{re.escape(town)}, [A-Z]\w+(?: [A-Z]\w+)?", facts.undated):
            full = value if facts.quotes(value) and "," in value else given[0]
        else:
            known = value if "," in value else next((one for one in examples if one.startswith(f"{value},")), "")
            full = known or _completed(planner, value, examples)
        return full if full and fits(tool, name, full) else None
    if _CODE.search(description) and value.isupper() and len(value) <= 5:
        shortened = re.compile(".*".join(map(re.escape, value)), re.IGNORECASE)
        return value if any(map(shortened.match, facts.names)) else None
    return None


def _completed(planner: Planner, value: str, examples: list[str]) -> str:
    reply = planner.ask("place_small", _SHAPE, 40, form="; ".join(examples[:2]) or "City, Country", place=value)
    full = reply.value.get("place") if isinstance(reply.value, dict) else None
    if not isinstance(full, str) or full.count(",") != 1:
        return ""
    town, _, region = full.partition(",")
    if fold(town).startswith(fold(value) + " "):  # It wrote "New York City" for "New York".
        return f"{value},{region}"
    initials = "".join(word[:1] for word in town.split())
    return full if fold(town) == fold(value) or initials == value.upper()[:2] else ""
