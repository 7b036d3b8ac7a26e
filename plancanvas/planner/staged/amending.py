"""The changes to what a plan holds: other values, other ways to travel, and steps that come and go."""

import re
from contextlib import nullcontext, suppress
from typing import Any

from plancanvas.domain.boards.editing import without_steps
from plancanvas.domain.plans.brief import MOST_NIGHTS, Brief, Group, Stop, Wish
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.context.tailoring import tailored
from plancanvas.planner.guard.linking import linked
from plancanvas.planner.guard.policy import chain_by
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.merging import merged
from plancanvas.planner.reading import Reading
from plancanvas.planner.staged import recounting
from plancanvas.planner.staged.actions import read_actions, served
from plancanvas.planner.staged.lookups import declares_effects
from plancanvas.planner.staged.parts import parts_of
from plancanvas.planner.staged.revision import EDGES, ChangingPlan, NotUnderstood, Unclear
from plancanvas.planner.staged.rewriting import rewrite
from plancanvas.planner.staged.scope import (
    comes_home,
    goes_the_other_way,
    keeps_its_town,
    meant_by_a_choice,
    meant_by_a_way,
)
from plancanvas.planner.staged.values import is_a_place, new_values
from plancanvas.planner.trips.asking import is_about_a_trip
from plancanvas.planner.trips.labels import Label, labels_in, things_in
from plancanvas.planner.trips.layout import laid_out, role_of, visits_of, ways_in, ways_named
from plancanvas.retrieval.text import terms

DROPS = "Does it ask to cancel, drop or skip something?"
_DRIVING = re.compile(r"(?i)\b(drive|driving|(by|own) car)\b")
_FIRST = re.compile(r"(?i)^(but )?first\b(?! \d)|\bfirst\W*($|,)|\bbefore(hand| (\w+ing|that|you|we|it))\b")


def remove(plan: ChangingPlan, name: str, instead: str) -> None:
    """What is wanted `instead` changes the step, if its tool can do that, or else takes its place."""
    step, *_ = chain = plan.chain(name)
    if not instead and _spells_another_choice(plan, step) and not plan.planner.says(plan.said.text, DROPS):
        instead = plan.said.text  # As in "a hostel is fine".
    wishes = plan.wishes(instead).found if instead and plan.said.hints_at(instead) else []
    values = {key: own for wish in wishes if wish.tool == step.tool for key, own in wish.values.items()}
    if values.keys() & step.arguments.keys() and step.arguments | values != step.arguments:
        plan.set(name, {pointers.join(key): own for key, own in values.items()})
    elif plan.role(step).kind in ("stay", "journey") and wishes:
        edit(plan, name, instead)
    else:
        plan.steps = without_steps(plan.steps, plan.board.catalog, {own.id for own in chain})
        if any(wish.values and wish.tool != step.tool for wish in wishes):
            add(plan, instead)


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
    is_outing, is_a_thing = plan.role(plan.chain(name)[0]).kind == "outing", things_in(plan.board.catalog, said.text)
    if not (is_outing and is_a_thing):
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
    steps, unsure = plan.chain(name) if name else plan.steps, list[str]()
    present = {plan.role(step).word for step in steps if plan.role(step).kind == "journey"}
    ways, known = ways_named(plan.board.catalog, how), [step for step in steps if step.tool in plan.board.catalog]
    calls = [step for step in known if plan.scope is None or step.id in plan.scope]
    if present and not ways and _DRIVING.search(how) and _DRIVING.search(plan.said.text) and not plan.said.denies:
        _drive(plan, name)
    elif present and ways and present != {ways[0]}:
        _travel(plan, name, ways[0])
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
        raise NotUnderstood(f"That is by {ways[0]} already. What else should change?")
    else:
        where = f" in “{plan.board.label(name)}”" if name else ""
        raise Unclear(f"I could not tell what to change{where}. Which value, and to what?")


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
            plan.set(own.id, {pointer: _likewise(step.arguments.get(argument), value, own.arguments.get(argument))})
        return
    shared = argument in (role.day, role.last_day, role.name) or (role.kind, argument) == ("stay", role.city)
    leaves_home = argument == role.origin and step.id in (own.id for own in plan.journeys()[:1])
    plan.set(step.id, {pointer: value}, ripple=shared or leaves_home)


def _likewise(old: Any, new: Any, other: Any) -> Any:
    """Another step's list gains and loses the same items, and keeps the rest."""
    if not isinstance(new, list):
        return new
    old, other = (own if isinstance(own, list) else [] for own in (old, other))
    return [own for own in other if own in new or own not in old] + [own for own in new if own not in (*old, *other)]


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
    journeys = meant_by_a_way(plan, plan.chain(name)[0]) if name else plan.journeys()
    for step in (step for step in journeys if step.tool != tool.name):
        old, at = plan.chain(step.id), plan.steps.index(step)
        new = chain_by(plan.planner.index, board, tool, old, {*board.nodes, *(own.id for own in plan.steps)})
        rest = without_steps(plan.steps, board.catalog, {own.id for own in old})
        plan.steps = [*rest[:at], *new, *rest[at:]]


def _drive(plan: ChangingPlan, name: str | None) -> None:
    journeys = meant_by_a_way(plan, plan.chain(name)[0]) if name else plan.journeys()
    gone = {own.id for step in journeys for own in plan.chain(step.id)}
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


def add(plan: ChangingPlan, what: str, on: str = "", town: str = "", tool: Tool | None = None) -> None:
    index, before = plan.planner.index, plan.steps
    on = on if on in EDGES or plan.said.gives(on) else ""
    elsewhere = town and not Source(" ".join(own.label for own in before)).states(town)
    if elsewhere and plan.said.states(town) and plan.trip().stops:
        reading = _day_trip(plan, town, on, what)
    elif is_about_a_trip(index, what) and not tool:
        wishes = plan.wishes(what)
        reading = _for_the_trip(plan, wishes.found, on)
        plan.notes += wishes.notes
        for message in wishes.doubts:
            plan.doubt(message)
    else:
        known = [step for step in before if step.tool in plan.board.catalog]
        said = plan.said if plan.said.share(what) else Source(what)
        *_, reading = served(plan.planner, plan.board, said, [what], known, tool)
        if not reading.steps and said.text != what:  # Of "add a task to call Jo", the model keeps "call Jo".
            *_, reading = served(plan.planner, plan.board, said, [said.text], known)
        if _completes(plan, reading):
            return
    if not reading.steps and plan.steps == before:
        raise Unclear(f"No tool in the catalog does “{what}”. Can you say it in other words?")
    steps, brief = merged(plan.board, plan.steps, reading, asked=True)
    open_ended = {step.id for step in steps if step not in plan.steps and any(step.questions())}
    plan.steps, known_ids = steps, {own.id for own in before}
    _list_before_leaving(plan, [step for step in steps if step.id not in known_ids])
    plan.steps = linked(index.embedder, plan.board.catalog, plan.steps, open_ended)
    _wait_in_turn(plan, new := [step for step in plan.steps if step.id not in known_ids])
    for step in new[:1]:
        take_spelled_choices(plan, step.id, next((own for own in parts_of(plan.said) if Source(own).states(what)), ""))
    for need in (need for need in brief.needs if need.doubt):
        plan.doubt(need.doubt, *need.steps[:1])
    for own in brief.unplaced:
        plan.doubt(f"Nothing that is added accounts for “{own}”.")
    plan.is_so = plan.steps == before
    plan.notes += ["The plan has that already."] * plan.is_so


def call_in_place_of(plan: ChangingPlan, name: str) -> None:
    """The call that the words ask for is on the same thing as the one that it replaces."""
    old, before = plan.chain(name)[0], {step.id for step in plan.steps}
    add(plan, plan.said.text)
    tools = plan.board.catalog
    for step in [step for step in plan.steps if step.id not in before][-1:]:
        shared = set(tools[step.tool].inputs.required) & old.arguments.keys()
        plan.set(step.id, {pointers.join(key): old.arguments[key] for key in shared})
    plan.steps = without_steps(plan.steps, tools, {name})


def _list_before_leaving(plan: ChangingPlan, new: list[Step]) -> None:
    """What is new in a town comes before the last journey out of it, and so is linked to that town's steps.

    One that has no town of its own, such as a transfer, is for the stop that is named, or else for the first.
    """
    if not new or (role := plan.role(new[0])).kind == "journey" or not role.word:
        return
    stops = [stop.city for stop in plan.trip().stops]
    town = new[0].arguments.get(role.city) or next(iter([*filter(plan.said.states, stops), *stops[:-1]]), None)
    old = [step for step in plan.steps if step not in new]
    leaving = [at for at, step in enumerate(old) if town and step.arguments.get(plan.role(step).origin) == town]
    needed = {name for step in new for name in step.needs()}
    if leaving and leaving[-1] and not needed & {step.id for step in old[leaving[-1] :]}:
        plan.steps = [*old[: leaving[-1]], *new, *old[leaving[-1] :]]


def _wait_in_turn(plan: ChangingPlan, new: list[Step]) -> None:
    """Steps run side by side unless linked, so a further call waits for the last write. Or the writes wait for it."""
    tools, needed = plan.board.catalog, {name for step in new for name in step.needs()}
    writes = [own for own in plan.steps if own not in new and own.tool in tools and tools[own.tool].effect == "write"]
    if not (new and writes and declares_effects(tools)) or any(tools[own.tool].trip for own in new):
        return
    call, last, at = new[-1], writes[-1], plan.steps.index(writes[0])
    if not _FIRST.search(plan.said.text):
        plan.put([] if last.id in call.needs() else [call.changed(after=[*call.after, last.id])])
    elif needed <= {own.id for own in (*new, *plan.steps[:at])}:
        rest = [own for own in plan.steps[at + 1 :] if own not in new]
        plan.steps = [*plan.steps[:at], *new, writes[0].changed(after=[*writes[0].after, call.id]), *rest]


def _completes(plan: ChangingPlan, reading: Reading) -> bool:
    """Gives a call of the plan what a second one like it adds: to a write further values, to a read longer lists."""
    alike = [step for new in reading.steps for step in plan.steps if step.tool == new.tool]
    if len(reading.steps) != 1 or len(alike) != 1:
        return False
    new, held = reading.steps[0], alike[0].arguments
    news = {name: own for name, own in new.arguments.items() if not pointers.is_question(own) and own != held.get(name)}
    if plan.board.catalog[new.tool].effect == "write":
        completes = not news.keys() & held.keys()
    else:
        completes = all(_extends(held.get(name), own) for name, own in news.items())
    if news and completes:
        plan.set(alike[0].id, {pointers.join(name): own for name, own in news.items()})
    return bool(news) and completes


def _extends(old: Any, new: Any) -> bool:
    return isinstance(old, list) and isinstance(new, list) and all(own in new for own in old)


def _day_trip(plan: ChangingPlan, town: str, on: str, what: str) -> Reading:
    """There and back in a day, from where the trip is then."""
    trip, ways = plan.trip(), list(ways_in(plan.board.catalog))
    by = next(iter(ways_named(plan.board.catalog, f"{plan.said.text} {what}")), "")
    if not (by and on):
        raise NotUnderstood(f"For a day trip to {town}, say on which day, and whether by {' or '.join(ways)}.")
    day, visits = plan.day(on), visits_of(trip)
    base = next((own for own in reversed(visits) if own.arrival and own.arrival <= day), visits[0])
    side = trip.changed(groups=(Group(place=base.city),), first_day=day, stops=(Stop(city=town, nights=0, by=by),))
    return laid_out(plan.planner.index, side)


def _for_the_trip(plan: ChangingPlan, wishes: list[Wish], on: str) -> Reading:
    """It has no steps if the wishes only describe steps that are there, which are then changed."""
    trip, tools = plan.trip(), plan.board.catalog
    if not wishes or _describe_present(plan, wishes):
        return Reading()
    kinds = {role_of(tools[wish.tool]).kind for wish in wishes}
    if "stay" in kinds and len(trip.stops) == 1 and not trip.nights:  # No way home tells how long it is.
        nights = int(max(plan.said.lengths)) if plan.said.lengths and plan.said.counts_in("night") else None
        trip = trip.changed(stops=(trip.stops[0].changed(nights=nights and min(nights, MOST_NIGHTS)),))
    if "journey" in kinds:
        return list(read_actions(plan.planner, plan.board, plan.said, plan.steps))[-1]
    named = [stop.city for stop in trip.stops if plan.said.states(stop.city)]
    wishes = [wish.changed(city=wish.city or named[0]) if len(named) == 1 else wish for wish in wishes]
    wishes = [wish.changed(day=plan.day(on)) if on and trip.first_day else wish for wish in wishes]
    busy = [item.day for item in plan.items() if item.day and item.kind == "activity"]
    laid = laid_out(plan.planner.index, trip.changed(wishes=tuple(wishes), groups=()), busy)
    frame = {own.id for own in laid.steps if not own.id.startswith(("wish", "stay") if "stay" in kinds else "wish")}
    steps = without_steps(laid.steps, tools, frame)  # A link to it is made again, to the plan's own step.
    if not any(tools[own.tool].follows for own in plan.steps if own.tool in tools):
        steps = [step for step in steps if step.id.count(":") == 1 or step.id.endswith(":for")]  # It books nothing.
    return Reading(Brief(needs=laid.brief.needs), tuple(tailored(plan.planner, steps, plan.board.head.context)))


def _describe_present(plan: ChangingPlan, wishes: list[Wish]) -> bool:
    """A diet, or a hotel's pool, is no further step."""
    tool, before = plan.board.catalog[wishes[0].tool], plan.steps
    values = {name: value for wish in wishes if wish.tool == tool.name for name, value in wish.values.items()}
    if role_of(tool).kind in ("stay", "journey") or any(
        tool.inputs.properties[own].get("x-personal") for own in values
    ):
        _set_in_each(plan, tool.name, values)
    return plan.steps != before


def take_spelled_choices(plan: ChangingPlan, name: str, text: str) -> None:
    """Of "to Sunday morning", the model keeps only the day."""
    step, spoken = plan.chain(name)[0], set(terms(text))
    own = (one for one in labels_in(plan.board.catalog).values() if one.tool.name == step.tool and one.kind == "outing")
    spelled = [one for one in own if one.single and not one.leads and one.spelled_in(spoken)]
    for one in (one for one in spelled if one.option not in plan.said.refused([one.option])):
        plan.set(name, {pointers.join(key): value for key, value in one.values.items()})


def choose(plan: ChangingPlan, labels: list[Label]) -> None:
    for label in labels:
        _set_in_each(plan, label.tool.name, label.values)


def _set_in_each(plan: ChangingPlan, tool: str, values: dict[str, Any]) -> None:
    """A list keeps what it has."""
    for step in [step for step in plan.steps if step.tool == tool]:
        plan.set(
            step.id, {pointers.join(key): _likewise([], new, step.arguments.get(key)) for key, new in values.items()}
        )
