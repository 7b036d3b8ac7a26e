"""The nights of a trip's stays: those of one, or of several that are shared out anew."""

import re
from datetime import date, timedelta
from functools import partial

from plancanvas.domain.trips.schedule import Item
from plancanvas.domain.values import wording
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.instructions.recounting import move_item, shift_dates, shift_edge
from plancanvas.planner.instructions.revision import ChangingPlan, NotUnderstood
from plancanvas.planner.instructions.stops import NO_STAY, further_town
from plancanvas.planner.planner import record
from plancanvas.planner.trips.labels import things_in
from plancanvas.retrieval.text import terms

_SAME, _REST = "same", "the rest"
_LONGEST = 30
_A_NIGHT = re.compile(r"(?i)\b(a|another|extra) (night|day)\b|\bnights\b")
_RATE = re.compile(r"(?i)\d\d\S*( \w+)? ?(a |per |pro |par |por |each |/ ?)\w+")
"""The model takes "100 a night" for 100 nights."""

_Span = tuple[date, date]


def last_for(plan: ChangingPlan, length: str) -> None:
    """Sets the length of the stay that the instruction names, or else of the trip."""
    if not (nights := days.nights_of(length)) or not plan.said.lasts(length):
        raise NotUnderstood("For how many nights?")
    first, last = (named := _named_stay(plan)) or plan.span()
    if not named and plan.trip().stops[1:]:
        plan.doubt(f"“{length}” is taken as the whole trip, and not each stop. For one stop, say its name.")
    prolong(plan, nights - (last - first).days)


def shared_out(plan: ChangingPlan) -> bool:
    """Whether the words give several stays other nights. In its usual form the model makes anything of those."""
    parts = (part for part in parts_of(plan.said) if not things_in(plan.board.catalog, part))
    said = Source(NO_STAY.sub("", _RATE.sub("", ", ".join(parts))))
    towns = list(filter(said.states, _towns_named(plan))) if said.lengths or _A_NIGHT.search(said.text) else []
    if len(towns) < 2 or said.refused(towns) or further_town(plan):
        return False
    plan.carry_out(partial(read_for, plan, towns))
    return plan.is_changed or bool(plan.notes)


def stay_meant_by(plan: ChangingPlan, what: str) -> list[str]:
    """The model takes "a night in Seville" for something new. Its town, if the trip has a stay there."""
    towns = [town for town in _towns_named(plan) if Source(what).states(town)]
    rest = set(terms(what)) - set(terms(" ".join([*towns, "extra more another additional"])))
    return towns if {own for own in rest if not Source(own).numbers} == {"night"} else []


def read_for(plan: ChangingPlan, towns: list[str]) -> None:
    counts = sorted({1, *(int(own) for own in plan.said.numbers if 1 <= own <= _LONGEST)})
    choices = {"enum": [_SAME, _REST, *(f"{count} {way}" for count in counts for way in ("more", "fewer", "in all"))]}
    shape = record(dict.fromkeys(towns, choices))
    read = plan.planner.answer("read_nights", shape, 100, towns=", ".join(towns), instruction=plan.said.text)
    _share_out(plan, wanted := {town: read[town] for town in towns if read[town] != _SAME})
    plan.followed += [{"action": "set to", "town": town, "length": own} for town, own in wanted.items()]


def _share_out(plan: ChangingPlan, wanted: dict[str, str]) -> None:
    had, changes = dict[str, int](), dict[str, int]()
    for town, written in wanted.items():
        if not (stay := _stay_in(plan, town)):
            raise NotUnderstood(f"There are several stays in {town}. Change their days in the form.")
        had[town], (count, _, way) = (stay[1] - stay[0]).days, written.partition(" ")
        if written != _REST:
            changes[town] = {"more": int(count), "fewer": -int(count)}.get(way, int(count) - had[town])
    for town in wanted:
        if had[town] + changes.setdefault(town, -sum(changes.values())) < 1:
            raise NotUnderstood(f"That would leave no night in {town}. To leave it out, say “skip {town}”.")
    for town in wanted:
        _end_later(plan, _stay_in(plan, town), changes[town])
    if by := sum(changes.values()):
        plan.notes.append(f"The trip is {wording.count(abs(by), 'night')} {'longer' if by > 0 else 'shorter'}.")


def prolong(plan: ChangingPlan, by: int) -> None:
    """The stay that the instruction names, or else the trip, ends that much later."""
    _end_later(plan, _named_stay(plan), by)


def _end_later(plan: ChangingPlan, stay: _Span | None, by: int) -> None:
    """All that follows it moves."""
    first, last = stay or plan.span()
    staying = [own.steps[0].id for own in _outings(plan) if own.day and first <= own.day < last]
    if last == plan.span()[1]:
        shift_edge(plan, last, by)
    else:
        _move_the_rest(plan, last, by)
    for item in _outings(plan):  # A dinner is of no use on the day of leaving.
        if item.steps[0].id in staying and item.day == last + timedelta(by) > first:
            move_item(plan, item, last + timedelta(by - 1))


def _outings(plan: ChangingPlan) -> list[Item]:
    return [own for own in plan.items() if plan.role(own.steps[0]).kind == "outing"]


def _move_the_rest(plan: ChangingPlan, last: date, by: int) -> None:
    items, outings = plan.items(), _outings(plan)
    town = next(own.town for own in items if own.kind == "stay" and own.last_day == last)
    for step in (step for step in plan.steps if plan.role(step).kind != "outing"):
        shift_dates(plan, step, by, last)
    for item in outings:
        if item.day and item.day >= last and (item.town != town or item.day > last):
            move_item(plan, item, item.day + timedelta(by))
        elif item.day and item.day > last + timedelta(by):
            move_item(plan, item, last + timedelta(by))


def _named_stay(plan: ChangingPlan) -> _Span | None:
    if len(towns := _towns_named(plan)) > 1:
        raise NotUnderstood(f"How many nights in {' and in '.join(towns)}?")
    return _stay_in(plan, towns[0]) if towns else None


def _towns_named(plan: ChangingPlan) -> list[str]:
    return list(dict.fromkeys(own.town for own in plan.items() if own.kind == "stay" and plan.said.states(own.town)))


def _stay_in(plan: ChangingPlan, town: str) -> _Span | None:
    stays = [own for own in plan.items() if own.kind == "stay" and own.town == town]
    return next(((own.day, own.last_day) for own in stays if own.day and own.last_day and not stays[1:]), None)
