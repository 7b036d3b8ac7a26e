"""Holds a plan against its goal, by its brief. It needs no model."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from plancanvas.checks import offers
from plancanvas.domain.plans.brief import Brief, Need, brief_of
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips.schedule import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.selections import selection_of

# The last word in the name of an argument that says what a write acts on, or whom it reaches.
_TARGETS = re.compile(
    r"\b(to|cc|bcc|recipient|email|phone|path|file|url|name|username|user|account|channel|repo|owner|key|number|slug"
    r"|sku|source|destination|target|address|id|uuid|guid)s?$"
)


class Doubt(NamedTuple):
    step: str | None
    message: str


def doubts(plan: Plan, tools: Mapping[str, Tool]) -> list[Doubt]:
    brief = brief_of(plan)
    found = [*(_against(brief, plan, tools) if brief and plan.steps else ()), *_guessed_targets(plan, tools)]
    return list(dict.fromkeys(found))


def _against(brief: Brief, plan: Plan, tools: Mapping[str, Tool]) -> Iterator[Doubt]:
    for need in brief.needs:
        alike = [step for step in plan.steps if need.is_like(step)]
        own = [step for step in plan.steps if step.id in need.steps and step.tool in need.tools]
        if need.avoid:
            ruled_out = (step for step in alike if not any(_is_open(step, name) for name in need.values))
            yield from (Doubt(step.id, f"The goal rules this out: {need.text}.") for step in ruled_out)
        elif not own and not alike and not need.optional:
            yield Doubt(None, f"No step serves this part of the goal: {need.text}.")
        elif not alike and not need.optional:
            yield from (Doubt(step.id, _departure(need, step, tools.get(step.tool))) for step in own)
        yield from (Doubt(step.id, doubt) for step in own[:1] for doubt in need.doubts_about(step))
    if brief.trip and brief.terms:
        items = schedule(plan.steps, tools, plan.context)
        yield from (Doubt(*said) for said in offers.against(brief.trip, brief.terms, items, plan.context))
    yield from (Doubt(None, f"Nothing in the plan accounts for “{words}”.") for words in still_unplaced(brief, plan))
    yield from (Doubt(None, doubt) for doubt in brief.doubts)


def still_unplaced(brief: Brief, plan: Plan) -> list[str]:
    """A name or a number has its place once a value or a filter that the brief does not know of is just that."""
    drafted = {_spelled(own) for need in brief.needs for _, own in pointers.leaves(need.values)}
    given = {_spelled(own) for step in plan.steps for own in _given_to(step)} if brief.unplaced else set()
    return [words for words in brief.unplaced if _spelled(words) not in given - drafted]


def _spelled(value: object) -> str:
    return wording.fold(str(value))


def _given_to(step: Step) -> Iterator[object]:
    yield from (
        own for at, own in pointers.leaves(step.arguments) if not any(pointers.within(at, one) for one in step.assumed)
    )
    for _, reference in step.sources():
        selection = selection_of(str(reference.get("select", ".")))
        yield from (test.value for test in (selection.tests if selection else ()))


def _is_open(step: Step, name: str) -> bool:
    return pointers.is_placeholder(step.arguments.get(name))


def _departure(need: Need, step: Step, tool: Tool | None) -> str:
    def told(name: str) -> str:
        schema = tool.inputs.properties.get(name) if tool else None
        own, wanted = wording.shown_apart(step.arguments.get(name), need.values.get(name), schema, 60)
        return f"{wording.field_label(pointers.join(name), schema).lower()} is {own}, not {wanted}"

    return f"This departs from the goal: {'; '.join(map(told, need.misfits(step)))}."


def lodged(plan: Plan, tools: Mapping[str, Tool]) -> list[str]:
    """The towns in which the goal wants no stay. An empty name stands for all."""
    brief = brief_of(plan)
    if brief and brief.terms and not brief.needs:
        return [""] * ("stay" in brief.terms.arranged)
    return [
        str(need.values.get(role.city, ""))
        for need in (brief.needs if brief else ())
        for role in (tools[name].trip for name in need.tools if need.avoid and name in tools)
        if role and role.kind == "stay" and need.values.keys() <= {role.city}
    ]


def is_target(pointer: str) -> bool:
    return _TARGETS.search(wording.spaced(pointers.last(pointer))) is not None


def _guessed_targets(plan: Plan, tools: Mapping[str, Tool]) -> Iterator[Doubt]:
    """A value loses its mark of being assumed when a person sets it."""
    for step in plan.steps:
        if step.assumed and (tool := tools.get(step.tool)) and tool.effect == "write":
            for pointer, value in pointers.leaves(step.arguments):
                guessed = any(pointers.within(pointer, mark) for mark in step.assumed)
                if guessed and is_target(pointer) and type(value) in (str, int) and pointer not in step.from_context:
                    field = wording.field_label(pointer, tool.inputs.at(pointer)).lower()
                    yield Doubt(step.id, f"This changes something, and its {field} is a guess: nobody gave it.")
