"""How one version of a plan differs from another, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from plancanvas.domain.plans.plan import FLOW, Plan, Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.flow_words import flow_in_words, gap_in_words

_LONGEST_VALUE = 120
_DETAILS = {"place": "its place", "offer": "its offer's terms"}


@dataclass(frozen=True)
class Difference:
    kind: Literal["add", "remove", "set", "order"]
    step: str | None
    words: str


def differences(before: Plan, after: Plan, tools: Mapping[str, Tool]) -> list[Difference]:
    """Of what the steps do, when and for how much. Titles, locks and marks do not count."""
    old, new = ({(step.id, step.tool): step for step in plan.steps} for plan in (before, after))
    labels = {step.id: _named(step, tools) for step in (*before.steps, *after.steps)}
    found = [
        Difference("remove", None, f"Removed {_named(step, tools)}") for key, step in old.items() if key not in new
    ]
    for key, step in new.items():
        if key not in old:
            found.append(Difference("add", step.id, f"Added {labels[step.id]}"))
        elif old[key] != step:
            said = _of_step(old[key], step, tools.get(step.tool), labels)
            found += [Difference("set", step.id, f"{labels[step.id]}, {words}") for words in said]
    if [key for key in old if key in new] != [key for key in new if key in old]:
        found.append(Difference("order", None, "The steps are in another order"))
    return found + [Difference("set", None, words) for words in _of_the_whole(before, after)]


def _named(step: Step, tools: Mapping[str, Tool]) -> str:
    return f"“{step.label_with(tools.get(step.tool))}”"


def _of_step(old: Step, new: Step, tool: Tool | None, labels: Mapping[str, str]) -> Iterator[str]:
    def name(step: str) -> str:
        return labels.get(step, step)

    for at in pointers.differences(old.arguments, new.arguments):
        schema, sides = tool.inputs.at(at) if tool else None, [pointers.get(own.arguments, at) for own in (old, new)]
        was, now = (
            gap_in_words(value, name) if pointers.is_reference(value) else shown
            for value, shown in zip(sides, wording.shown_apart(sides[0], sides[1], schema, _LONGEST_VALUE), strict=True)
        )
        yield f"{wording.field_label(at, schema).lower()}: {was} → {now}"
    for key in (key for key in FLOW if old.at(key) != new.at(key)):
        yield " → ".join(f"done {flow_in_words(key, own.flow().get(key), name)}" for own in (old, new))
    earlier, later = old.details(), new.details()
    if any(earlier.get(key) != later.get(key) for key in ("starts", "ends", "zone", "end_zone")):
        yield " → ".join(schedule.times_in_words(own) or "no time" for own in (earlier, later))
    if old.price != new.price:
        yield f"price: {old.price or 'unknown'} → {new.price or 'unknown'}"
    yield from (f"{words} changed" for key, words in _DETAILS.items() if earlier.get(key) != later.get(key))
    for source in sorted(set(old.after) ^ set(new.after)):
        yield f"{'now' if source in new.after else 'no longer'} after {name(source)}"


def _of_the_whole(before: Plan, after: Plan) -> Iterator[str]:
    contexts = [plan.context or {} for plan in (before, after)]
    for at in dict.fromkeys(at for own in contexts for at, _ in pointers.leaves(own) if at):
        if not pointers.same(*(sides := [pointers.get(own, at) for own in contexts])):
            was, now = wording.shown_apart(sides[0], sides[1], None, _LONGEST_VALUE)
            yield f"The context, {' '.join(map(wording.spaced, pointers.split(at)[-2:]))}: {was} → {now}"
    old, new = _inputs(before), _inputs(after)
    for name in (name for name in old | new if old.get(name) != new.get(name)):
        yield f"The input “{name}” {'is new' if name not in old else 'changed' if name in new else 'is gone'}"
    known = {tool.name: tool for tool in before.tools}
    yield from (f"The definition of {tool.name} changed" for tool in after.tools if known.get(tool.name, tool) != tool)


def _inputs(plan: Plan) -> dict[str, Any]:
    return fields if isinstance(fields := pointers.get(plan.inputs, "/properties"), dict) else {}
