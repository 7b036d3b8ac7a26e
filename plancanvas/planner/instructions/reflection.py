"""Tells which of an instruction's words the changes to a plan reflect, and which they leave."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.days import bare_hours_in
from plancanvas.planner.guard.accounting import unaccounted
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.change_forms import stops_of
from plancanvas.planner.instructions.parts import SAID_BY_ANY, parts_of
from plancanvas.planner.instructions.revision import ChangingPlan
from plancanvas.planner.instructions.scope import takes_all_along
from plancanvas.retrieval.text import terms, words

_GISTS = ("what", "into", "with", "instead", "town")
_SUMS = ("count", "by", "length", "to", "on", "from", "day")
_SCALED = 60
"""From here on, a value may be a number of the words in a smaller unit."""


def changed_in(old: Step, new: Step) -> dict[str, Any]:
    """The arguments that differ, each with both of its values."""
    before = old.arguments
    pairs = {name: [before.get(name), new.arguments.get(name)] for name in (*before, *new.arguments)}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def is_reflected(plan: ChangingPlan, part: str) -> bool:
    """Whether it shares a word with the changes. That of a step which was there and still is says nothing."""
    kept = [step for step in plan.steps if any(own.id == step.id for own in plan.board.steps)]
    common = set(terms(" ".join(f"{step.tool} {plan.role(step).word}" for step in kept))) | SAID_BY_ANY
    said, taken = Source(part), " ".join(_news(plan))
    if any(said.states(city) and not _touches(plan, city) for city in stops_of(plan.board)):
        return False
    if takes_all_along(said) and not said.numbers and any(own.keys() & {"to", "by"} for own in plan.followed):
        return True
    if said.refuses and _is_what_went(plan, part):
        return True
    shared = set(terms(part)) & set(terms(taken)) - common
    return bool(shared or (said.numbers - {1}) & Source(taken).numbers or set(said.weekdays()) & set(taken.split()))


def _is_what_went(plan: ChangingPlan, part: str) -> bool:
    """Read again, "scrap the flight home" would take the other flight too."""
    kept = {step.id for step in plan.steps}
    went = [step for step in plan.board.steps if step.id not in kept]
    names = ({plan.role(own).word, *words(" ".join(plan.role(own).also)), *_wished_as(plan, own)} for own in went)
    gone = [word for own in names for word in own]
    refusals = [own for own in map(Source, parts_of(plan.said)) if own.refuses]
    named = (word for word in gone if word and Source(part).states(word))
    return any(sum(own.states(word) for own in refusals) <= gone.count(word) for word in named)


def _wished_as(plan: ChangingPlan, step: Step) -> list[str]:
    """The goal's own words for a step, as "churches" are for the catalog's temples."""
    brief = brief_of(plan.board.head)
    wishes = brief.trip.wishes if brief and brief.trip else ()
    return [own.said for own in wishes if own.tool == step.tool and own.values.items() <= step.arguments.items()]


def _touches(plan: ChangingPlan, city: str) -> bool:
    """Whether a changed step is in that town, or is linked to one that is."""
    return any(city in own.arguments.values() for own in _with_sources(plan, _touched(plan), 2))


def _touched(plan: ChangingPlan) -> list[Step]:
    before = plan.board.steps
    return [step for step in (*before, *plan.steps) if (step in before) != (step in plan.steps)]


def _with_sources(plan: ChangingPlan, steps: list[Step], depth: int) -> list[Step]:
    names = {name for step in steps for name in step.needs()}
    return [*steps, *_with_sources(plan, [own for own in plan.steps if own.id in names], depth - 1)] if depth else steps


def _news(plan: ChangingPlan) -> Iterator[str]:
    """The words of what has changed. The model's gist of an API's new values is no evidence: it repeats the words."""
    before, after = ({step.id: step for step in steps} for steps in (plan.board.steps, plan.steps))
    for step in (before | after).values():
        tool, old = plan.board.catalog.get(step.tool), before.get(step.id)
        if tool and old and step.id in after:
            for name, pair in changed_in(old, step).items():
                yield from (name, *_shown(pair))
                if field := tool.inputs.properties.get(name):
                    yield from field.get("x-cues", ()) if tool.trip else [field.description]
            yield from _shown(_hours_of(step)) if step.starts != old.starts else ()
            yield "after before first wait once" * (step.after != old.after)
        elif tool:
            known = [own.arguments for own in plan.steps if own.id in before]
            fresh = set(_shown(step.arguments)) - set(_shown(known))
            yield from (step.tool, plan.role(step).word, *fresh, *_hours_of(step))
            yield step.label.partition(" ")[0] * (plan.role(step).kind == "stay")  # Its kind, which may be a default.
    keys = (*_GISTS, *_SUMS) if is_a_trip(plan) else ("what",)
    yield from (str(own.get(key, "")) for own in plan.followed for key in keys)
    yield from (own["action"] for own in plan.followed if "by" in own)


def _hours_of(step: Step) -> list[str]:
    """When it starts, by a clock of 24 hours and by one of 12."""
    found = re.search(r"T(\d\d):(\d\d)", step.starts or "")
    return [f"{int(found[1]) % hours:02}:{found[2]}" for hours in (24, 12)] if found else []


def is_a_trip(plan: ChangingPlan) -> bool:
    return any(tool.trip for step in plan.steps if (tool := plan.board.catalog.get(step.tool)))


def _shown(values: Any) -> Iterator[str]:
    for _, value in pointers.leaves(values):
        if day := wording.as_date(value):
            yield f"{day:%A} {day.day} {day.day}th"
        elif isinstance(value, str) and re.fullmatch(r"\d\d:\d\d", value):
            yield f"{value} early earlier late later"
        elif isinstance(value, str | int | float) and not isinstance(value, bool):
            yield str(value)


def unaccounted_in(plan: ChangingPlan, remarks: Sequence[str]) -> list[str]:
    """The numbers, hours, names and things that no change has. A remark's numbers ask for nothing."""
    said, touched = plan.said, _touched(plan)
    changed = [step.arguments for step in touched]
    starts = [hour for step in touched if step in plan.steps for hour in _hours_of(step)]
    given = pointers.canonical([changed, starts, [own.get(key, "") for own in plan.followed for key in _SUMS]])
    hours = [f"{int(own) % 12}" for own in re.findall(r"(\d\d):\d\d", given)]
    amounts = [own for _, own in pointers.leaves(changed) if type(own) is int and own >= _SCALED]
    numbers = said.numbers_missing_from(" ".join([given, *hours, *remarks]))
    left = [*said.literals_missing_from(given), *(own for own in numbers if not Source(own).hints_at(amounts))]
    left += [own for own in said.clocks if own not in given and own not in Source(given).clocks]
    is_timed = re.search(r"\d\d:\d\d", given) or any(own.starts for own in touched if own in plan.steps)
    asked = Source(" ".join(own for own in parts_of(said) if own not in remarks))
    if is_a_trip(plan) and not hours:
        left += [own[0].strip() for own in bare_hours_in(asked.text) if own["mark"] == "."]
    if is_a_trip(plan) and not is_timed and any(own in plan.steps for own in touched):
        left += [own for own in ("morning", "afternoon") if own in words(asked.text) and own not in given]
    left += [own for own in stops_of(plan.board) if asked.states(own) and own not in given and not _touches(plan, own)]
    left += unaccounted(plan.board.catalog, said, _with_sources(plan, touched, 1), given)
    return [own for own in left if not any(own in note for note in plan.notes)]
