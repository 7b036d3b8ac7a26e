"""Carries out the changes that a small model has read, as far as the words bear them out."""

from datetime import timedelta
from functools import partial

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import schedule
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions import adding, amending, choosing, nights, recounting, stops
from plancanvas.planner.instructions.change_forms import MENTION, PEOPLE
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.instructions.revision import EDGES, Change, ChangingPlan
from plancanvas.planner.instructions.scope import day_meant, edge_meant, keeps_its_end, outing_meant, town_meant
from plancanvas.planner.trips.labels import counted_for, personal_in
from plancanvas.retrieval.text import terms

_SURE = 0.8


def carried_out(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """A lone change needs no proof, as it may be in other words, unless it is a second try or drops an API's call."""
    step = handles.get(changes[0].get("about", "")) if changes else None
    risky = plan.notes or (step and changes[0]["action"] == "remove" and not plan.board.catalog[step.tool].trip)
    founded = [change for change in changes if is_founded(plan, change)] if changes[1:] or risky else []
    if chosen := founded or ([] if risky else _with_its_like(changes, handles)):
        plan.notes.clear()
    for at, change in enumerate(chosen):
        repeats = "into" in change and change["into"] in (own.get("into") for own in chosen[:at])
        is_done = repeats and change.get("about") in handles and handles[change["about"]] not in plan.steps
        if not is_done:  # A choice for one stay has reached the others.
            before = plan.steps
            plan.carry_out(partial(_carry_out, plan, change, handles))
            plan.followed += [change] * (plan.steps != before)
    return chosen


def is_founded(plan: ChangingPlan, change: Change) -> bool:
    """A small model runs on, and lists changes that nobody asked for."""
    about, said = change.get("about", ""), plan.said
    if about == PEOPLE:
        is_the_only = sum("count" in own for own in plan.read) < 2
        if change["count"] in said.plain_numbers and (is_the_only or change["action"] == "set to"):
            return True
        is_plausible = change["count"] < 3 or change["count"] in said.plain_numbers
        return is_plausible and recounting.recounts(plan.planner, said, change["action"])
    if change["action"] == "remove":
        if said.clocks and not Source(about).numbers & said.numbers:
            return False
        towns = " ".join(plan.towns()).split()  # Many steps are in each.
        what = " ".join(own for own in about.split() if own not in towns)
        return said.hints_at(what) or plan.planner.says(said.text, f'Does it ask to leave out "{about}"?', _SURE)
    if any(one.option == change.get("into") for one in personal_in(plan.board.catalog, said.text)):
        return True  # As "step-free" is by "stairs".
    written = (change[key] for key in ("what", "into", "with") if key in change)
    return all(said.hints_at(own) or set(terms(own)) & set(terms(said.text)) for own in written)


def _with_its_like(changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """The first change, and where that removes a step, the removal of others of its tool."""
    tools = [step.tool if own["action"] == "remove" and (step := handles.get(own["about"])) else "" for own in changes]
    return [own for at, own in enumerate(changes) if at == 0 or (tools[0] and tools[at] == tools[0])]


def _carry_out(plan: ChangingPlan, change: Change, handles: dict[str, Step]) -> None:
    about, (edge, _, action) = change.get("about", ""), change["action"].rpartition(" ")
    name = handles[about].id if about in handles else None
    if name and (action == "move" or (action == "remove" and "instead" not in change)):
        name = outing_meant(plan, handles[about], about).id
    edge = edge_meant(plan.said, edge) if edge in ("start", "end") else edge
    if name and not any(step.id == name for step in plan.steps):
        return
    if name and action == "call":
        adding.call_in_place_of(plan, name)
    elif action == "stop":
        stops.add(plan, change["town"])
    elif action == "skip":
        stops.skip(plan, about.removeprefix(MENTION))
    elif about == PEOPLE:
        recounting.count_people(plan, change["action"], change["count"], change.get("from", ""))
        if outing := counted_for(plan.board.catalog, plan.said, change["count"]):
            plan.doubt(f"The number for the {outing} is taken as the head count of the whole trip.")
        recounting.doubt_count(plan, change["action"], change["count"])
    elif about in EDGES:
        day = plan.day(day_meant(plan.said, about))
        recounting.shift(plan, day, (plan.day(change["to"], day) - day).days)
    elif "length" in change:
        nights.last_for(plan, change["length"])
    elif edge == "end":
        nights.prolong(plan, recounting.days_in(plan, change["by"], action))
    elif "by" in change and not name:
        is_the_start = edge or keeps_its_end(plan)
        recounting.shift(plan, plan.span()[0] if is_the_start else None, recounting.days_in(plan, change["by"], action))
    elif action == "add" and (towns := nights.stay_meant_by(plan, change["what"])):
        nights.read_for(plan, towns)
    elif action == "add":
        adding.add(plan, change["what"], change.get("on", ""), change.get("town", ""))
    elif action in ("replace", "swap"):
        amending.replace(plan, town_meant(plan, about.removeprefix(MENTION)), change["with"])
        if action == "swap":  # The new town has nights of its own.
            nights.read_for(plan, [change["with"]])
    elif action == "lighten":
        recounting.lighten(plan, change["day"])
    elif action == "change" or name is None:
        amending.edit_or_add(plan, name, change["into"])
    elif action == "move":
        near = schedule.own_day(handles[about]) if plan.role(handles[about]).kind == "journey" else None
        recounting.move(plan, name, plan.named_day(change["to"], near))
        choosing.take_spelled_choices(plan, name, plan.said.text)
        for part in (own for own in parts_of(plan.said) if Source(own).gives(change["to"])):
            recounting.take_the_hour(plan, name, part)
    elif "by" in change:
        day = schedule.own_day(handles[about]) or plan.day("")
        recounting.move(plan, name, day + timedelta(recounting.days_in(plan, change["by"], action)))
    elif action == "wait":
        step = plan.chain(name)[0]
        plan.put([step.changed(after=sorted({*step.after, handles[change["for"]].id} - {name}))])
    else:
        amending.remove(plan, name, change.get("instead", ""))
