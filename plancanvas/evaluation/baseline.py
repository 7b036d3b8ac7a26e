"""What the planner is measured against: the same model, given the retrieved tools in one prompt."""

from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import wording
from plancanvas.domain.values.pointers import canonical
from plancanvas.evaluation.answers import Solution, SolutionCall
from plancanvas.planner.guard.admission import decoded
from plancanvas.planner.planner import MOST_TOOLS_SHOWN, PlannerCore, Unusable, today_of
from plancanvas.planner.whole.written import objects

_SHOWN_TO_SMALL = 8
_MOST_ARGUMENTS = 12


def _listing(tool: Tool) -> str:
    lines = [f"{tool.name}: {wording.clip(tool.description, 200)}"]
    for name, schema in list(tool.inputs.properties.items())[:_MOST_ARGUMENTS]:
        choices = f" One of {wording.clip(canonical(schema.choices), 120)}" if schema.choices else ""
        optional = "" if name in tool.inputs.required else " (optional)"
        lines.append(f"- {name}{optional}: {wording.clip(schema.description, 110)}{choices}")
    return "\n".join(lines)


def _shape(tool: Tool) -> dict[str, Any]:
    fields = {
        "tool": {"enum": [tool.name]},
        "arguments": tool.inputs.inlined(2) | {"type": "object", "additionalProperties": False},
        "uses": {"type": "array", "items": {"type": "integer"}, "maxItems": 3},
    }
    return {"type": "object", "properties": fields, "required": list(fields)}


def one_prompt(planner: PlannerCore, board: Board) -> Solution:
    count = MOST_TOOLS_SHOWN if planner.model.profile.leads else _SHOWN_TO_SMALL
    tools = {name: planner.index.catalog[name] for name, _ in planner.index.search(board.goal, count)}
    listed = {"type": "array", "items": {"anyOf": list(map(_shape, tools.values()))}, "maxItems": 5}
    reply = planner.ask(
        "one_prompt",
        {"type": "object", "properties": {"calls": listed}, "required": ["calls"]},
        600,
        tools="\n\n".join(map(_listing, tools.values())),
        today=today_of(board),
        context=canonical(board.head.context or {}),
        goal=board.goal,
    )
    given = reply.value.get("calls") if isinstance(reply.value, dict) else reply.value
    if not reply.calls and not isinstance(given, list):
        raise Unusable('The model\'s reply is not in the shape asked for: it has no list of "calls".')
    written = [{"tool": call.tool, "arguments": call.arguments} for call in reply.calls] or objects(given)
    calls: list[SolutionCall] = []
    places: list[int] = []  # A small model repeats itself, which is not held against it.
    edges = set()
    for entry in written:
        name, arguments, uses = str(entry.get("tool")), entry.get("arguments"), entry.get("uses")
        arguments = decoded(tools[name].inputs, arguments) if name in tools else arguments
        call = SolutionCall(tool=name, arguments=arguments if isinstance(arguments, dict) else {})
        if call not in calls:
            edges |= {(place, len(calls)) for at, place in enumerate(places) if isinstance(uses, list) and at in uses}
            calls.append(call)
        places.append(calls.index(call))
    return Solution(tools=list(dict.fromkeys(call.tool for call in calls)), calls=calls, edges=sorted(edges))
