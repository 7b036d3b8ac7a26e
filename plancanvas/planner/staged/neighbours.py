"""Holds a call against the others that the same words gave, between which a small model mixes things up."""

import re
from itertools import pairwise
from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.staged.bulk import EVERY
from plancanvas.planner.staged.filling import is_explained
from plancanvas.planner.staged.lookups import is_key
from plancanvas.planner.staged.paths import FILE_NAME
from plancanvas.planner.staged.work import GrowingPlan
from plancanvas.retrieval.text import terms, words


def own_values(work: GrowingPlan, tool: Tool, arguments: dict[str, Any], action: str) -> dict[str, Any]:
    """The arguments, without those that the goal has for another action."""

    def is_borrowed(name: str, value: Any) -> bool:
        if _is_another_things_key(work, name, value):
            return True
        if name in tool.inputs.required:
            return False
        if tool.http and _is_another_fields_text(work, name, value, action):
            return True
        is_for_all = not {*EVERY, "both"}.isdisjoint(words(work.goal.text))
        return not is_for_all and _is_another_calls_option(work, tool, arguments, name, action)

    return {name: value for name, value in arguments.items() if not is_borrowed(name, value)}


def _is_another_things_key(work: GrowingPlan, name: str, value: Any) -> bool:
    """A key that the goal gives once is one thing's: order 7 is not for pet 7."""
    thing, given = terms(name)[:-1], str(value).lower()
    owners = [
        terms(key)[:-1]
        for step in work.steps
        for key, own in step.arguments.items()
        if is_key(key) and str(own).lower() == given
    ]
    beside = [terms(word) for word, after in pairwise(words(work.goal.text)) if after == given]
    return bool(thing) and is_key(name) and len(beside) == 1 and beside[0] != thing and beside[0] in owners


def _is_another_fields_text(work: GrowingPlan, name: str, value: Any, action: str) -> bool:
    is_used = any(value == own and key != name for step in work.steps for key, own in step.arguments.items())
    return is_used and isinstance(value, str) and not Source(action).states(value)


def _is_another_calls_option(work: GrowingPlan, tool: Tool, arguments: dict[str, Any], name: str, action: str) -> bool:
    """The model gives each call an option that the goal has for one, and makes a number of "high priority" for each."""
    value, label, said = arguments[name], terms(name), Source(action)
    havers = [step for step in work.new_steps() if name in step.arguments]
    twins = [step for step in havers if step.tool == tool.name]
    told = [value, *[wording.spaced(name)] * (type(value) is int)]
    if (
        tool.effect == "write"
        and any(Source(own.why or "").hints_at(told) for own in twins)
        and not said.hints_at(told)
    ):
        return True
    if type(value) is not int or work.goal.states(value) or sum(own in label for own in terms(work.goal.text)) != 1:
        return False
    return any(_needs_the_same(tool, arguments, own) for own in twins) or bool(havers and not said.hints_at(label))


def listed_beside(step: Step, action: str, goal: Source) -> list[dict[str, Any]]:
    """The step's arguments again for each further address, key or file of a list, where the tool takes only one."""
    every = [*goal.literals_missing_from(""), *FILE_NAME.findall(goal.text)]
    texts = {name: own for name, own in step.arguments.items() if isinstance(own, str)}
    left = [own for own in every if own in action and own not in pointers.canonical(step.arguments)]

    def in_place_of(first: str, other: str, value: str) -> str:
        old, new = (f"/{own.rpartition('/')[2]}" for own in (first, other))
        return other if value == first else value.removesuffix(old) + new if value.endswith(old) else value

    for first in every if left and not any(step.questions()) else ():
        is_taken = any(in_place_of(first, left[0], own) != own for own in texts.values())
        if is_taken and re.search(r"(?:,|,? and| &) ".join(map(re.escape, [first, *left])), goal.text):
            return [step.arguments | {key: in_place_of(first, one, own) for key, own in texts.items()} for one in left]
    return []


def is_only_an_option(work: GrowingPlan, tool: Tool, arguments: dict[str, Any]) -> bool:
    """Of "pay the tax, urgent", the model also makes a task called "urgent", which the first one's priority is."""
    needed = Source(" ".join(str(arguments.get(name, "")) for name in tool.inputs.required))
    set_ones = (pair for step in work.new_steps() if step.tool == tool.name for pair in step.arguments.items())
    return len(words(needed.text)) == 1 and any(
        name not in tool.inputs.required and is_explained(tool.inputs.properties[name], own, needed)
        for name, own in set_ones
    )


def same_call(work: GrowingPlan, step: Step) -> Step | None:
    """Two actions may come to the same call only once both are linked."""
    single = (own for own in work.new_steps() if own.for_each is None)
    return next((own for own in single if (own.tool, own.arguments) == (step.tool, step.arguments)), None)


def may_repeat(work: GrowingPlan, tool: Tool, arguments: dict[str, Any]) -> bool:
    """Whether another write has the same required values, and this one has nothing of the goal's besides."""
    if tool.effect != "write" or not set() < set(tool.inputs.required) <= arguments.keys():
        return False
    for twin in (own for own in work.new_steps() if own.tool == tool.name and _needs_the_same(tool, arguments, own)):
        others = (own for name, own in arguments.items() if own != twin.arguments.get(name))
        if not any(wording.as_date(own) or work.goal.hints_at(own) for own in others):
            return True
    return False


def _needs_the_same(tool: Tool, arguments: dict[str, Any], other: Step) -> bool:
    return all(other.arguments.get(name) == arguments.get(name) for name in tool.inputs.required)
