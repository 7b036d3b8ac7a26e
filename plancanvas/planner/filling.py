"""Has the model write the arguments for one need."""

import json
from collections.abc import Sequence
from typing import Any

from plancanvas.domain import wording
from plancanvas.domain.board import Board
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner import slots
from plancanvas.planner.admission import admit
from plancanvas.planner.copying import copied
from plancanvas.planner.facts import Facts
from plancanvas.planner.needs import Need
from plancanvas.planner.planner import Planner, Unusable, entries, list_of, today_of
from plancanvas.planner.tailoring import bearing_on, tailored
from plancanvas.retrieval.text import terms


def fill(planner: Planner, board: Board, facts: Facts, need: Need, count: int = 1, adventure: float = 0) -> list[Step]:
    """One call for the need or, from a large model, up to `count` alternatives."""
    day = facts.days[0].value if facts.days else None
    steps = _written(planner, board, facts, need, count, adventure)
    return [tailored(need.tool, step, facts, board.head.context, day) for step in steps]


def _written(planner: Planner, board: Board, facts: Facts, need: Need, count: int, adventure: float) -> list[Step]:
    if need.written is not None:
        return [admit(need.tool, need.written, facts, need.why)]
    if planner.model.small:
        return [copied(planner, facts, facts.part(need.clause), need)]
    return _fill_large(planner, board, facts, need, count, adventure)


def _fill_large(planner: Planner, board: Board, facts: Facts, need: Need, count: int, adventure: float) -> list[Step]:
    tool = need.tool
    text = {"type": "string"}
    source = {"type": "object", "properties": {"argument": text, "quote": text}, "required": ["argument", "quote"]}
    parameters = tool.inputs.inlined()
    arguments = parameters | {"required": [], "additionalProperties": False}
    known = [node.step.arguments for node in board.nodes.values() if node.step.tool == tool.name]
    reply = planner.ask(
        "fill_large",
        list_of("calls", {"arguments": arguments, "why": text, "sources": {"type": "array", "items": source}}),
        400 * count,
        adventure,
        today=today_of(board),
        goal=facts.text,
        context=json.dumps(bearing_on(planner.index, [tool], board.head.context, facts), ensure_ascii=False),
        need=need.clause,
        tool=f"{tool.name}: {wording.clip(tool.description, 1000)}",
        arguments=json.dumps(parameters, ensure_ascii=False),
        known=json.dumps(known[-10:], ensure_ascii=False),
        count=count,
    )
    answers: list[dict[str, Any]] = [
        {"arguments": call.arguments} for call in reply.calls if call.tool == tool.name
    ] or entries(reply, "calls")
    steps, failure = [], None
    for answer in answers[:count]:
        try:
            why = answer["why"] if isinstance(answer.get("why"), str) and answer["why"].strip() else need.why
            steps.append(
                admit(tool, answer.get("arguments"), facts, why, sourced=_sourced(tool, answer.get("sources"), facts))
            )
        except Unusable as error:
            failure = error
    if failure and not steps:
        raise failure
    return steps


def _sourced(tool: Tool, sources: Any, facts: Facts) -> Sequence[str]:
    """The arguments for which the model quoted words of the text. A person or a record cannot be worked out."""
    listed = [source for source in sources if isinstance(source, dict)] if isinstance(sources, list) else []
    quoted = {str(source.get("argument")).lstrip("/"): str(source.get("quote") or "") for source in listed}
    return [
        name
        for name, schema in tool.inputs.properties.items()
        if terms(quoted.get(name, "")) and facts.quotes(quoted[name])
        if not wording.is_identifier(name) and not (schema.kind == "string" and slots.about_person(name, schema))
    ]
