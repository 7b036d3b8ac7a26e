"""Has a small model choose among tools that do the same job, by the profile and the environment."""

from collections.abc import Sequence

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import wording
from plancanvas.planner.context.facts import Fact, listing, nearest
from plancanvas.planner.context.tailoring import ROOM_FOR_FACTS
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.like_tools import tools_like
from plancanvas.planner.planner import TEXT, PlannerCore, record

_MOST_RIVALS, _MOST_OPTIONS = 3, 5


def suited(planner: PlannerCore, goal: Source, tool: Tool, facts: list[Fact]) -> tuple[Tool, str]:
    """The one for this user, and a doubt if the model prefers another when it is asked of each by itself."""
    alike = [tool, *tools_like(planner.index, tool)[:_MOST_RIVALS]] if facts else []
    alike = [own for own in alike if own.app and goal.states(own.app)] or alike
    if len(alike) < 2:
        return next(iter(alike), tool), ""
    facts = nearest(planner.index.embedder, facts, [goal.text, *(one.description for one in alike)], ROOM_FOR_FACTS)
    told = {one.name: _beside(one, alike, facts) for one in alike}
    shape = record({"differ": TEXT, "fact": TEXT, "tool": {"enum": list(told)}})
    lines = "\n".join(f"- {name}: {own}" for name, own in told.items())
    chosen = planner.answer("pick_app", shape, 120, facts=listing(facts), goal=goal.text, tools=lines)["tool"]
    prose = " ".join(fact.text if " " in fact.text else f"{fact.key}: {fact.text}." for fact in facts)
    odds = {name: planner.yes("suits", facts=prose, goal=goal.text, tool=own) for name, own in told.items()}
    tools, best = planner.index.catalog, max(odds, key=odds.__getitem__)
    doubt = f"“{wording.tool_label(tools[best])}” may suit the profile and the environment better."
    return tools[chosen], doubt if odds[best] > odds[chosen] else ""


def _beside(tool: Tool, alike: Sequence[Tool], facts: Sequence[Fact]) -> str:
    """What it does, with the options that not all of them have, such as one for a wheelchair.

    Its app is told only if the facts name one of theirs.
    """
    own = [name for name in tool.inputs.properties if not all(name in one.inputs.properties for one in alike)]
    options = ", ".join(map(wording.spaced, own[:_MOST_OPTIONS]))
    is_by_app = tool.app and any(Source(listing(facts)).states(one.app) for one in alike)
    does = wording.clip(tool.description, 170).rstrip(".") + f", in {tool.app}" * bool(is_by_app)
    return does + f". Options: {options}" * bool(options)
