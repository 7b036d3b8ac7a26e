"""Tools that do the same job."""

from plancanvas.domain.tools.tool import Tool
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms

_SAME_DOMAIN = 0.5
_ANY_DOMAIN = 0.65


def interchangeable(one: Tool, other: Tool) -> bool:
    """Whether two tools are ways to do one thing, as a train and a flight are."""
    alike = one.category is not None and one.category == other.category and len(one.inputs.required) > 1
    return one.name == other.name or (alike and one.inputs.required == other.inputs.required)


def tools_like(index: Index, tool: Tool) -> list[Tool]:
    """The others that could stand in for it, the likest first. Within its own category they need be less alike."""
    found = []
    for name, likeness in index.neighbours(tool.name, 12):
        other = index.catalog[name]
        if tool.category and other.category:
            near = tool.category == other.category and likeness >= _SAME_DOMAIN
        else:
            near = likeness >= _ANY_DOMAIN
        same_needs = len(other.inputs.required) == len(tool.inputs.required) and other.effect == tool.effect
        same_job = near and same_needs and _verbs_agree(tool, other) and _purpose_shared(index, tool, other)
        if not other.follows and not tool.follows and (interchangeable(tool, other) or same_job):
            found.append(other)
    return found


def _verbs_agree(one: Tool, other: Tool) -> bool:
    """Creating, changing and deleting a thing are described much alike, and are no alternatives."""
    kinds = ({"creat", "add", "new"}, {"delet", "remov", "cancel"}, {"updat", "edit", "chang", "set"})
    return all(bool(kind & set(terms(one.name))) == bool(kind & set(terms(other.name))) for kind in kinds)


def _purpose_shared(index: Index, one: Tool, other: Tool) -> bool:
    """Two apps for one job are rivals. Two tools of one app, or of none, only if they are described alike."""
    words, theirs = (index.keywords.in_description[index.row[tool.name]] for tool in (one, other))
    return one.app != other.app or 2 * len(words & theirs) > min(len(words), len(theirs))
