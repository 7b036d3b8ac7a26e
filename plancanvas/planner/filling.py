"""Has the model write the arguments for one need."""

import json
from collections.abc import Sequence
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import fits
from plancanvas.domain.board import Board
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner import slots
from plancanvas.planner.admission import admit, decoded
from plancanvas.planner.facts import Facts
from plancanvas.planner.linking import is_produced
from plancanvas.planner.needs import Need, has_key
from plancanvas.planner.planner import Planner, Unusable, entries, facts_of, list_of, today_of
from plancanvas.planner.tailoring import bearing_on, tailored
from plancanvas.retrieval.text import fold, terms

_MOST_ASKED = 8


def fill(planner: Planner, board: Board, facts: Facts, need: Need, count: int = 1, adventure: float = 0) -> list[Step]:
    """One call for the need or, from a large model, up to `count` alternatives."""
    day = facts.days[0].value if facts.days else None
    steps = _written(planner, board, facts, need, count, adventure)
    return [tailored(need.tool, step, facts, board.head.context, day) for step in steps]


def _written(planner: Planner, board: Board, facts: Facts, need: Need, count: int, adventure: float) -> list[Step]:
    if need.written is not None:
        return [admit(need.tool, need.written, facts, need.why)]
    if planner.model.small:
        # A date in the need's own clause may lack the year that the whole goal gives it.
        clause = facts_of(board, need.clause, min((day.value for day in facts.days), default=None))
        return [_fill_small(planner, facts, clause, need)]
    return _fill_large(planner, board, facts, need, count, adventure)


def warm_up(planner: Planner) -> None:
    """Has a small model read the start that its prompts share, so that the first goal need not wait for that."""
    planner.ask("fill_small", None, 1, fresh=True, goal="", tool="", arguments="")


def _fill_small(planner: Planner, facts: Facts, clause: Facts, need: Need) -> Step:
    """Code fills in what is beyond doubt, and the model chooses or copies the rest."""
    tool = need.tool
    settled: dict[str, Any] = {}
    asked: dict[str, Any] = {}
    for name, schema in tool.inputs.properties.items():
        own = slots.offer(tool, name, clause)
        offer = own if own and own.values else slots.offer(tool, name, facts)
        if offer is None:
            if _worth_asking(planner, tool, name, facts):
                asked[name] = {"maxLength": 80} | schema.inlined(2)
        elif offer.certain and not any(
            pointers.same(offer.values[0], value) and value is not True for value in settled.values()
        ):
            settled[name] = offer.values[0]
        elif offer.values and not isinstance(offer.values[0], list):
            asked[name] = {"enum": list(offer.values)}
    names = sorted(asked, key=lambda name: name not in tool.inputs.required)[:_MOST_ASKED]
    if names:
        shape = {"type": "object", "properties": {name: asked[name] for name in names}}
        # Of several places in the goal, the clause says which are meant, if it names enough of them.
        read = clause if len(facts.places) > 1 and len(clause.names) >= len(names) and clause.places else facts
        reply = planner.ask("fill_small", shape, 60 + 50 * len(names), goal=read.text, **slots.describe(tool, names))
        written = next((call.arguments for call in reply.calls if call.tool == tool.name), reply.value)
        if not isinstance(written, dict):
            raise Unusable(f"The model's arguments for {tool.name} are not a JSON object.")
        settled |= _plausible(tool, {name: written.get(name) for name in names}, facts)
    for name, schema in tool.inputs.properties.items():
        shown = f"{{{name}}}" in (tool.summary or "") or name in tool.inputs.required
        if (
            shown
            and name not in settled
            and "default" in schema.keywords
            and not facts.rules_out(schema.get("default"))
        ):
            settled |= _plausible(tool, {name: schema.get("default")}, facts)
    ordered = {name: settled.get(name) for name in [*tool.inputs.properties, *tool.inputs.required]}
    return admit(tool, ordered, facts, need.why, guesses=False)


def _worth_asking(planner: Planner, tool: Tool, name: str, facts: Facts) -> bool:
    """A small model fills every gap with some word of the goal, so it is not shown gaps that the goal cannot fill."""
    schema = tool.inputs.properties[name]
    if wording.is_identifier(name):
        return has_key(facts.undated)
    if schema.get("format") == "date-time":
        return bool(facts.days and facts.times)
    named = bool(set(terms(name)) & set(terms(facts.text)))
    if is_produced(planner.index, tool, name):
        return False
    if slots.about_person(name, schema) and facts.names:
        return named or any(not facts.role(found) for found in facts.names)
    return name in tool.inputs.required or named or schema.kind == "string"


def _plausible(tool: Tool, written: dict[str, Any], facts: Facts) -> dict[str, Any]:
    """Mends a small model's usual slips: a place given as a person, the wrong end of a journey, one phrase twice."""
    kept: dict[str, Any] = {}
    for name, value in decoded(tool.inputs, written).items():
        schema = tool.inputs.properties[name]
        if not fits(tool, name, value):
            continue
        if isinstance(value, str):
            if facts.role(value) == "source" and not _takes_source(tool, name) and len(facts.places) == 1:
                value = facts.places[0]  # Where a journey starts is not where things happen.
            twin = next(
                (other for other, text in kept.items() if isinstance(text, str) and fold(text) == fold(value)), None
            )
            if slots.about_person(name, schema) and (facts.role(value) or (facts.names and value.islower())):
                continue
            if twin is not None and (facts.role(value) == "source") == _takes_source(tool, twin):
                continue
            kept.pop(twin or "", None)
        kept[name] = value
    return {name: value for name, value in kept.items() if not pointers.is_placeholder(value)}


def _takes_source(tool: Tool, name: str) -> bool:
    described = f"{wording.spaced(name)} {tool.inputs.properties[name].description}".lower().split()
    return bool({"from", "origin", "source", "start", "starts"} & set(described))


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
