"""The changes to what a plan holds: other values, other ways to travel, and steps that go."""

import re
from contextlib import nullcontext, suppress
from typing import Any

from plancanvas.domain.boards.editing import without_steps
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.policy import chain_by
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions import recounting
from plancanvas.planner.instructions.adding import add
from plancanvas.planner.instructions.choosing import likewise
from plancanvas.planner.instructions.revision import ChangingPlan, NotUnderstood, Unclear
from plancanvas.planner.instructions.rewriting import rewrite
from plancanvas.planner.instructions.scope import (
    comes_home,
    goes_the_other_way,
    keeps_its_town,
    meant_by_a_choice,
    meant_by_a_way,
)
from plancanvas.planner.instructions.values import is_a_place, new_values
from plancanvas.planner.staged.fields import fields_in
from plancanvas.planner.trips.labels import labels_in, things_in
from plancanvas.planner.trips.layout import ways_in, ways_named
from plancanvas.planner.trips.route import names_way
from plancanvas.retrieval.text import terms

DROPS = "Does it ask to cancel, drop or skip something?"
_DRIVING = re.compile(r"(?i)\b(drive|driving|(by|own) car)\b")


def remove(plan: ChangingPlan, name: str, instead: str) -> None:
    """What is wanted `instead` changes the step, if its tool can do that, or else takes its place."""
    step, *_ = chain = plan.chain(name)
    if not instead and _spells_another_choice(plan, step) and not plan.planner.says(plan.said.text, DROPS):
        instead = plan.said.text  # As in "a hostel is fine".
    read = plan.wishes(instead) if instead and plan.said.hints_at(instead) else None
    wishes, unplaced = (read.found, read.unplaced) if read else ([], [])
    values = {key: own for wish in wishes if wish.tool == step.tool for key, own in wish.values.items()}
    if values.keys() & step.arguments.keys() and step.arguments | values != step.arguments:
        plan.set(name, {pointers.join(key): own for key, own in values.items()})
    elif plan.role(step).kind in ("stay", "journey") and wishes:
        edit(plan, name, instead)
    else:
        plan.steps = without_steps(plan.steps, plan.board.catalog, {own.id for own in chain})
        if any(wish.values and wish.tool != step.tool for wish in wishes):
            add(plan, instead)
        elif plan.role(step).kind == "outing":
            for own in unplaced:
                plan.doubt(f"No tool in the catalog does “{own}”, so nothing takes the place of “{step.label}”.")


def _spells_another_choice(plan: ChangingPlan, step: Step) -> bool:
    if plan.said.denies or step.tool not in plan.board.catalog:
        return False
    held = {name: own.get("default") for name, own in plan.board.catalog[step.tool].inputs.properties.items()}
    held, spoken = held | step.arguments, set(terms(plan.said.text))
    choices = (one for one in labels_in(plan.board.catalog).values() if one.tool.name == step.tool)
    return any(held | one.values != held and one.spelled_in(spoken) for one in choices)


def edit_or_add(plan: ChangingPlan, name: str | None, how: str) -> None:
    """For something new, the model may name a step that the words do not, and that cannot become it."""
    if name is None or _is_named(plan, name):
        edit(plan, name, how)
        return
    said = plan.said
    is_outing = plan.role(plan.chain(name)[0]).kind == "outing"
    is_a_thing = (things := things_in(plan.board.catalog, said.text)) or set(plan.topics) == {"add"}
    if not ((is_a_thing and is_outing) or (things and not said.hints_at(how))):
        may_be_new = is_a_thing or (is_outing and said.states(how))
        with suppress(NotUnderstood) if may_be_new else nullcontext():
            edit(plan, name, how)
            return
    chain = plan.chain(name)
    own = [value for key, value in chain[0].arguments.items() if key not in plan.role(chain[0]).arguments]
    if is_outing and said.refused([value for value in own if isinstance(value, str)]):  # As "skip the zoo".
        plan.steps = without_steps(plan.steps, plan.board.catalog, {step.id for step in chain})
    add(plan, how if said.states(how) else said.text, next(iter(said.weekdays()), ""))


def _is_named(plan: ChangingPlan, name: str) -> bool:
    """Whether the words spell out what the step is, or one of its choices."""
    tools, spoken = {step.tool for step in plan.chain(name)}, set(terms(plan.said.text))
    return any(one.tool.name in tools and one.spelled_in(spoken) for one in labels_in(plan.board.catalog).values())


def edit(plan: ChangingPlan, name: str | None, how: str) -> None:
    steps, unsure = plan.chain(name) if name else list(filter(plan.reaches, plan.steps)), list[str]()
    present = {plan.role(step).word for step in steps if plan.role(step).kind == "journey"}
    ways, known = ways_named(plan.board.catalog, how), [step for step in steps if step.tool in plan.board.catalog]
    calls, is_timed = list(filter(plan.reaches, known)), name and _timed(plan, name, how)
    if present and not ways and _DRIVING.search(how) and _DRIVING.search(plan.said.text) and not plan.said.denies:
        _drive(plan, name)
    elif present and ways and present != {ways[0]}:
        _travel(plan, name, ways[0])
        if plan.said.refuses and not names_way(plan.planner, plan.said, ways[0]):
            plan.doubt(f"“{wording.clip(plan.said.text, 80)}” is taken as going by {ways[0]}, which it does not say.")
    elif calls and not any(plan.board.catalog[step.tool].trip for step in known):
        _edit_calls(plan, calls, how)
    elif found := list(new_values(plan, steps, how, unsure.append)):
        for message in unsure:
            plan.doubt(message)
        for step, argument, value in found:
            if name or argument in plan.role(step).arguments or not goes_the_other_way(plan, step):
                _set(plan, steps[0] if name else None, step, argument, value)
    elif present and ways:
        plan.is_so = True
        journey = next(step for step in steps if plan.role(step).kind == "journey")
        raise NotUnderstood(f"That is by {ways[0]} already. What else should change?{_choices_of(plan, journey)}")
    elif name and not is_timed:
        label = plan.board.label(name)
        raise Unclear(f"I could not tell what to change in “{label}”.{_choices_of(plan, steps[0])}")
    elif not name:
        raise Unclear("I could not tell what to change. Which value, and to what?")


def _timed(plan: ChangingPlan, name: str, how: str) -> bool:
    """Among several requests, the hour has to be in the model's words for this one."""
    said = plan.said
    is_its_hour = not said.clauses()[1:] or set(Source(how).clocks) & set(said.clocks)
    if not (is_its_hour and recounting.take_the_hour(plan, name, said.text)):
        return False
    step = plan.chain(name)[0]
    if not (_is_named(plan, name) or said.hints_at(_places_in(plan, step))):
        plan.doubt(f"The hour is taken to be that of “{step.label}”, which the words do not name.", name)
    return True


def _choices_of(plan: ChangingPlan, step: Step) -> str:
    """What the words ask for may be nothing that its search can."""
    fields = fields_in(tool) if (tool := plan.board.catalog.get(step.tool)) else []
    own = (wording.field_label(pointers.join(one.name), one.schema) for one in fields if not one.role)
    return f" Its choices are: {names}." if (names := ", ".join(own).lower()) else ""


def _set(plan: ChangingPlan, named: Step | None, step: Step, argument: str, value: Any) -> None:
    """In the `named` step or its booking. A trip's fact ripples, and a choice reaches each step that is meant."""
    tool, role, pointer = plan.board.catalog[step.tool], plan.role(step), pointers.join(argument)
    day, is_new = wording.as_date(value), argument not in (*step.arguments, *role.arguments)
    if day and is_new and role.kind == "journey" and comes_home(plan):  # The way back has a step of its own.
        recounting.shift(plan, last := plan.span()[1], (day - last).days)
        return
    is_local = role.kind == "stay" and isinstance(value, str) and not tool.inputs.properties[argument].choices
    if named and argument not in role.arguments and not is_local:
        for own in (
            own for head in meant_by_a_choice(plan, named) for own in plan.chain(head.id) if own.tool == step.tool
        ):
            plan.set(own.id, {pointer: likewise(step.arguments.get(argument), value, own.arguments.get(argument))})
        return
    shared = argument in (role.day, role.last_day, role.name) or (role.kind, argument) == ("stay", role.city)
    leaves_home = argument == role.origin and step.id in (own.id for own in plan.journeys()[:1])
    plan.set(step.id, {pointer: value}, ripple=shared or leaves_home)


def _edit_calls(plan: ChangingPlan, calls: list[Step], how: str) -> None:
    """Where the words alone change nothing, the model's own gist of them is put beside them."""
    before, text = plan.steps, plan.said.text
    for instruction in dict.fromkeys([text, text if how in text else f"{text} ({how})"]):
        if tools := rewrite(plan, calls, instruction):
            add(plan, text, tool=tools[0])
        for tool in (own for own in tools if own.name not in (step.tool for step in plan.steps)):
            plan.doubt(f"“{wording.tool_label(tool)}” may be needed too. If it is, ask for it by itself.")
        if tools or plan.steps != before:
            return
    raise Unclear("I could not tell what to change. Which value, and to what?")


def _travel(plan: ChangingPlan, name: str | None, way: str) -> None:
    board, tool = plan.board, ways_in(plan.board.catalog)[way]
    for step in (step for step in meant_by_a_way(plan, name) if step.tool != tool.name):
        old, at = plan.chain(step.id), plan.steps.index(step)
        new = chain_by(plan.planner.index, board, tool, old, {*board.nodes, *(own.id for own in plan.steps)})
        rest = without_steps(plan.steps, board.catalog, {own.id for own in old})
        plan.steps = [*rest[:at], *new, *rest[at:]]


def _drive(plan: ChangingPlan, name: str | None) -> None:
    gone = {own.id for step in meant_by_a_way(plan, name) for own in plan.chain(step.id)}
    plan.steps = without_steps(plan.steps, plan.board.catalog, gone)
    plan.notes.append("You go by car, for which no ticket is planned.")


def may_replace(plan: ChangingPlan, old: str, new: str) -> bool:
    """A town gives way only to a town."""
    if old not in plan.towns():
        return not (old.istitle() and new.islower()) or plan.said.states(old)
    return is_a_place(plan.planner, plan.said, new)


def replace(plan: ChangingPlan, old: str, new: str) -> None:
    if not (plan.said.hints_at(new) and may_replace(plan, old, new)):
        raise NotUnderstood(f"What should take the place of “{old}”?")
    for step in [step for step in plan.steps if not keeps_its_town(plan, step, new)]:
        plan.set(step.id, {pointer: new for pointer, value in pointers.leaves(step.arguments) if value == old})
        for name in _places_in(plan, step) if step.arguments.get(plan.role(step).city) == old else ():
            plan.doubt(f"“{name}” was for {old}, and may not be in {new}.", step.id)


def _places_in(plan: ChangingPlan, step: Step) -> list[str]:
    """Such as a sight's name, or what a stay is near."""
    labels = (one for one in labels_in(plan.board.catalog).values() if one.tool.name == step.tool)
    names = (step.arguments.get(name) for one in labels if one.is_a_name or one.cues for name in one.free)
    return [own for own in names if isinstance(own, str) and own[:1].isupper()]
