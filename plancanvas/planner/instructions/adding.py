"""The steps that an instruction adds, or puts in another's place."""

import re
from functools import partial
from typing import Any

from plancanvas.domain.boards.board import fresh_id
from plancanvas.domain.boards.editing import carried_to, with_arguments, without_steps
from plancanvas.domain.plans.brief import MOST_NIGHTS, Brief, Group, Stop, Wish, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers
from plancanvas.planner.context.tailoring import tailored
from plancanvas.planner.days import AT_AN_HOUR
from plancanvas.planner.guard.accounting import names_in, passed_over
from plancanvas.planner.guard.linking import linked
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.choosing import set_in_each, take_spelled_choices
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.instructions.recounting import take_the_hour
from plancanvas.planner.instructions.revision import EDGES, ChangingPlan, NotUnderstood, Unclear
from plancanvas.planner.merging import merged
from plancanvas.planner.reading import Reading
from plancanvas.planner.staged.actions import read_actions, served
from plancanvas.planner.staged.lookups import declares_effects
from plancanvas.planner.staged.tool_names import siblings_in
from plancanvas.planner.trips.asking import is_about_a_trip
from plancanvas.planner.trips.labels import labels_in, things_in
from plancanvas.planner.trips.layout import laid_out, role_of, visits_of, ways_in, ways_named
from plancanvas.planner.trips.wishes import NTH_DAY
from plancanvas.retrieval.text import words

_FIRST = re.compile(r"(?i)^(but )?first\b(?! \d)|\bfirst\W*($|,)|\bbefore(hand| (\w+ing|that|you|we|it))\b")
_SECOND_THOUGHTS = re.compile(r"(?i)\b(instead|rather|do not|don['’]?t)\b")


def add(plan: ChangingPlan, what: str, on: str = "", town: str = "", tool: Tool | None = None) -> None:
    index, before = plan.planner.index, plan.steps
    part = next((own for own in parts_of(plan.said) if Source(own).states(what)), "")
    if NTH_DAY.search(part or what):
        on = EDGES[0]
    elif not (on in EDGES or plan.said.gives(on)):
        on = ""
    elsewhere = town and not Source(" ".join(own.label for own in before)).states(town)
    if elsewhere and plan.said.states(town) and plan.trip().stops:
        reading = _day_trip(plan, town, on, what)
    elif is_about_a_trip(index, what) and not tool:
        wishes = plan.wishes(AT_AN_HOUR.sub("", what) if things_in(index.catalog, what) else what)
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
        for step in reading.steps[-1:]:
            if left := passed_over(index.catalog, Source(part or said.text), step):
                plan.doubt(f"“{step.label}” takes its values from an earlier step, and has nothing of “{left[0]}”.")
    if not reading.steps and plan.steps == before:
        raise Unclear(f"No tool in the catalog does “{what}”. Can you say it in other words?")
    steps, brief = merged(plan.board, plan.steps, reading, asked=True)
    open_ended = {step.id for step in steps if step not in plan.steps and any(step.questions())}
    plan.steps, known_ids = steps, {own.id for own in before}
    _list_before_leaving(plan, [step for step in steps if step.id not in known_ids])
    plan.steps = linked(index.embedder, plan.board.catalog, plan.steps, open_ended)
    _wait_in_turn(plan, new := [step for step in plan.steps if step.id not in known_ids])
    _drop_the_usual(plan, new)
    _drop_the_plainer(plan, new)
    for step in new[:1]:
        take_spelled_choices(plan, step.id, part)
        take_the_hour(plan, step.id, part or next(filter(Source(what).hints_at, parts_of(plan.said)), ""))
    for need in (need for need in brief.needs if need.doubt):
        plan.doubt(need.doubt, *need.steps[:1])
    for own in brief.unplaced:
        plan.doubt(f"Nothing that is added accounts for “{own}”.")
    plan.is_so = plan.steps == before
    plan.notes += ["The plan has that already."] * (plan.is_so and not plan.is_changed)


def call_in_place_of(plan: ChangingPlan, name: str) -> None:
    """The call that the words ask for is on the same thing as the one that it replaces."""
    old, before = plan.chain(name)[0], {step.id for step in plan.steps}
    add(plan, plan.said.text)
    tools = plan.board.catalog
    for step in [step for step in plan.steps if step.id not in before][-1:]:
        shared = set(tools[step.tool].inputs.required) & old.arguments.keys()
        plan.set(step.id, {pointers.join(key): old.arguments[key] for key in shared})
    plan.steps = without_steps(plan.steps, tools, {name})


def by_a_sibling(plan: ChangingPlan) -> bool:
    """Whether the words have, in place of a write, the verb of another on the same things, as "unlock" for "lock"."""
    index, said = plan.planner.index, plan.said
    if not _SECOND_THOUGHTS.search(said.text) or said.numbers_missing_from("") or names_in(said.text):
        return False
    pairs = [
        (step, sibling)
        for step in filter(plan.reaches, plan.steps)
        if (tool := index.catalog.get(step.tool)) and tool.effect == "write" and not tool.trip
        for sibling in siblings_in(index, said, tool)
        if set(sibling.inputs.required) <= step.arguments.keys()
    ]
    if len(pairs) != 1:
        return False
    plan.carry_out(partial(_call_instead, plan, *pairs[0]))
    return True


def _call_instead(plan: ChangingPlan, old: Step, tool: Tool) -> None:
    """It keeps the old call's links, loop and place."""
    new = carried_to(old, tool, fresh_id(tool.name, {*plan.board.nodes, *(own.id for own in plan.steps)}))
    kept = {name: own for name, own in old.arguments.items() if name in tool.inputs.required}
    new = with_arguments(new, tool, new.arguments | kept).changed(after=old.after, **old.flow())
    at, rest = plan.steps.index(old), without_steps(plan.steps, plan.board.catalog, {old.id})
    plan.steps = [*rest[:at], new, *rest[at:]]
    plan.followed.append({"action": "add", "what": plan.said.text})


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


def _drop_the_usual(plan: ChangingPlan, new: list[Step]) -> None:
    """A dinner that is asked for takes the place of the one that was only suggested for that evening."""
    needs = (brief_of(plan.board.head) or Brief()).needs
    if not (usual := {name for need in needs if need.id.startswith("usual:") for name in need.steps}):
        return
    labels = [one for one in labels_in(plan.board.catalog).values() if one.leads or one.is_a_name]

    def outing(step: Step) -> tuple[object, ...]:
        fields = plan.board.catalog[step.tool].inputs.properties
        kind = dict.fromkeys(name for one in labels if one.tool.name == step.tool for name in (*one.values, *one.free))
        return step.tool, schedule.own_day(step), [step.arguments.get(own, fields[own].get("default")) for own in kind]

    asked = list(map(outing, new))
    free = (step for step in plan.steps if step.id in usual and step.tool in plan.board.catalog and not step.locked)
    plan.steps = without_steps(plan.steps, plan.board.catalog, {step.id for step in free if outing(step) in asked})


def _drop_the_plainer(plan: ChangingPlan, new: list[Step]) -> None:
    """A listing with sizes takes the place of the same listing without them."""
    tools, needed = plan.board.catalog, {name for step in plan.steps for name in step.needs()}
    free = (own for own in plan.steps if own.tool in tools and not (own.locked or own.id in needed))
    plainer = {
        old.id
        for old in free
        for step in new
        if words(step.tool)[: len(words(old.tool)) + 1] == [*words(old.tool), "with"]
        and tools[old.tool].effect == "read"
        and step.arguments | old.arguments == step.arguments
    }
    plan.steps = without_steps(plan.steps, tools, plainer)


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
    day, visits = plan.named_day(on), visits_of(trip)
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
    day = plan.named_day(on) if trip.first_day and on else None
    wishes = [wish.changed(day=day or wish.day) for wish in wishes]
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
        set_in_each(plan, tool.name, values)
    return plan.steps != before
