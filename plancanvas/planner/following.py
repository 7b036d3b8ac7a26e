"""Keeps a brief true as its plan is changed on request, so that only what nobody asked for is a finding."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import MOST_NIGHTS, MOST_PEOPLE, Brief, Need, Trip
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.reading import need_for


def briefed(board: Board, proposal: Proposal, brief: Brief) -> Proposal:
    """With the brief, in which a step that took another's place serves that one's need."""
    if not proposal.changes:
        return proposal
    steps = accepted(board, proposal).steps
    present = {step.id for step in steps}
    needs = [
        need.changed(steps=tuple(step.id for step in steps if need.is_like(step))[:1])
        if not need.avoid and not present & set(need.steps)
        else need
        for need in brief.needs
    ]
    return proposal.model_copy(update={"brief": brief.changed(needs=tuple(needs)).to_json()})


def followed(brief: Brief, before: Sequence[Step], after: Sequence[Step], tools: Mapping[str, Tool]) -> Brief:
    """The brief of a plan that was changed because the user asked for it."""
    old, new = ({step.id: step for step in steps} for steps in (before, after))
    added = [step for step in after if step.id not in old]
    needs = []
    for need in brief.needs:
        own = [step for step in before if step.id in need.steps or (need.is_like(step) and not need.avoid)][:1]
        own = [old[name] for name in need.steps if name in old] or own
        if need.avoid and any(need.is_like(step) and step != old.get(step.id) for step in after):
            continue
        if not own or own[0] == new.get(own[0].id):
            needs.append(need)
        elif step := new.get(own[0].id) or _in_place_of(own[0], added):
            added = [other for other in added if other is not step]
            needs.append(_now(need, own[0], step))
        elif not need.avoid:
            needs += _no_stay(own[0], after, tools)
    for step in added:
        follows = bool(step.tool in tools and tools[step.tool].follows)
        needs.append(need_for(step, step.label).changed(id=f"added:{step.id}", optional=follows))
    brief = brief.changed(needs=tuple(needs))
    if brief.trip is None:
        return brief
    trip = _as_planned(brief.trip, {need.id: new[name] for need in needs for name in need.steps if name in new}, tools)
    outdated = set(brief.trip.guessed.values()) - set(trip.guessed.values())
    assumed, doubts = (tuple(text for text in own if text not in outdated) for own in (brief.assumed, brief.doubts))
    return brief.changed(trip=trip, assumed=assumed, doubts=doubts)


def doubted(brief: Brief, doubts: Mapping[str, str], changed: Sequence[str]) -> Brief:
    """Each doubt is beside its step, or else beside the first that `changed`, until that step changes again.

    Where steps were only removed, it is about the plan as a whole.
    """
    needs, general = list(brief.needs), list(brief.doubts)
    for message, step in doubts.items():
        places = (at for name in (step, *changed) for at, need in enumerate(needs) if name in need.steps)
        if (at := next(places, None)) is not None:
            needs[at] = needs[at].changed(doubt=f"{needs[at].doubt} {message}".strip())
        elif message not in general:
            general.append(message)
    return brief.changed(needs=tuple(needs), doubts=tuple(general))


def _no_stay(gone: Step, after: Sequence[Step], tools: Mapping[str, Tool]) -> list[Need]:
    """Who drops their stay in a town has a bed there, unless another stay takes its place."""
    role = tools[gone.tool].trip if gone.tool in tools else None
    if not (role and role.kind == "stay" and isinstance(city := gone.arguments.get(role.city), str)):
        return []
    need = Need(
        id=f"dropped:{gone.id}", text=f"“{gone.label}”", tools=(gone.tool,), values={role.city: city}, avoid=True
    )
    return [] if any(map(need.is_like, after)) else [need]


def _in_place_of(step: Step, added: Sequence[Step]) -> Step | None:
    return next((other for other in added if other.why == f"In place of “{step.label}”."), None)


def _now(need: Need, old: Step, new: Step) -> Need:
    touched = {pointers.split(pointer)[0] for pointer in pointers.differences(old.arguments, new.arguments)}
    kept = {name: value for name, value in need.values.items() if name not in touched}
    given = {name: value for name, value in need_for(new, "").values.items() if name in touched}
    outdated = any(Source(need.text).states(old.arguments.get(name)) for name in touched)
    return need.changed(
        text=new.label if outdated or need.text == old.label else need.text,
        tools=need.tools if new.tool == old.tool else (new.tool,),
        values=kept | given,
        steps=(new.id,),
        doubt="" if touched else need.doubt,
    )


def _as_planned(trip: Trip, steps: Mapping[str, Step], tools: Mapping[str, Tool]) -> Trip:
    """The trip's facts as the steps for its legs and stays now have them."""

    def fact(key: str, role: str, kind: type = str) -> Any:
        step = steps.get(key)
        own = tools[step.tool].trip if step and step.tool in tools else None
        value = step.arguments.get(getattr(own, role)) if step and own else None
        return wording.as_date(value) if kind is date else value if isinstance(value, kind) else None

    def way(key: str, said: str) -> str:
        own = tools[steps[key].tool].trip if key in steps and steps[key].tool in tools else None
        return own.word if own and (said or (steps[key].why or "").startswith("In place")) else said

    starts = [fact(f"leg:{at}:0", "day", date) or fact(f"stay:{at}", "day", date) for at in range(len(trip.stops))]
    stops = []
    for at, stop in enumerate(trip.stops):
        end = fact(f"stay:{at}", "last_day", date) or [*starts, fact("home:0", "day", date)][at + 1]
        nights = (end - starts[at]).days if end and starts[at] else -1
        city = fact(f"stay:{at}", "city") or fact(f"leg:{at}:0", "city") or stop.city
        nights = nights if 0 <= nights <= MOST_NIGHTS else stop.nights
        stops.append(stop.changed(city=city, nights=nights, by=way(f"leg:{at}:0", stop.by)))
    groups = [
        group.changed(
            place=fact(f"leg:0:{at}", "origin") or group.place,
            by=group.by and way(f"leg:0:{at}", group.by),
            people=group.people and (fact(f"leg:0:{at}", "people", int) or group.people),
        )
        for at, group in enumerate(trip.groups)
    ]
    people = fact("stay:0", "people", int) or (len(groups) < 2 and fact("leg:0:0", "people", int)) or trip.people
    new = trip.changed(
        groups=tuple(groups),
        stops=tuple(stops),
        first_day=next(iter(starts), None) or trip.first_day,
        people=people and min(max(people, 1), MOST_PEOPLE),
        home_by=trip.home_by if groups[1:] else way("home:0", trip.home_by),
    )
    return without_settled_guesses(trip, new)


def without_settled_guesses(old: Trip, new: Trip) -> Trip:
    def facts(trip: Trip) -> dict[str, object]:
        return {
            "first_day": trip.first_day,
            "people": trip.people,
            "nights": [stop.nights for stop in trip.stops],
            "city": [stop.city for stop in trip.stops],
            "origin": [group.place for group in trip.groups],
            "way": [stop.by for stop in trip.stops],
        }

    guessed = {key: text for key, text in new.guessed.items() if facts(old).get(key) == facts(new).get(key)}
    return new.changed(guessed=guessed, ideas=new.ideas if "city" in guessed else ())
