"""What an instruction does to particular steps of a solved trip: replace, remove or move them."""

import re
from datetime import date
from typing import Literal

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips.hours import DAY, clock
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.trips.schedule import moment, own_day
from plancanvas.domain.trips.terms import PARTS_OF_A_DAY, Taste
from plancanvas.domain.trips.towns import town_key
from plancanvas.domain.values import wording
from plancanvas.planner.guard.tracing import words_of
from plancanvas.planner.offers.instruction import Instruction, Unsure

SHIFTS = ("earlier", "later")

Towards = Literal["", "cheaper", "better"]

_SURE = 0.6
_A_WHILE = 30


def single_out(edit: Instruction, key: str, said: str, written: str | None, towards: Towards) -> None:
    """`key` is "replace", "remove" or "move", and `written` the day, or where it moves to."""
    words, stating = edit.words, edit.stating
    if re.fullmatch(r"(?i)day \d+", said):
        raise Unsure("Name the steps of that day, or swap it with another day.")
    if shift := next((own for own in SHIFTS if own in words_of(words.text) and key != "remove" and not edit.part), ""):
        _shift(edit, *_the_one(edit.steps_meant(said, edit.named_days), said), later=shift == "later")
        return
    found = edit.steps_meant(said, edit.named_days) if key != "remove" and edit.part else []
    if {offer.kind for _, offer in found} == {"journey"}:
        step, offer = _the_one(found, said)
        if (start := moment(step.starts)) and 60 * start.hour in range(*PARTS_OF_A_DAY[edit.part]):
            raise Unsure(f"“{step.label}” leaves in the {edit.part} already, at {start:%H:%M}.")
        _shift(edit, step, offer, later=not start or 60 * start.hour < PARTS_OF_A_DAY[edit.part][0])
        return
    written = next(iter(words.weekdays()), None) if written in (*PARTS_OF_A_DAY, *SHIFTS) else written
    on = edit.days_in(written) if written and ((key == "move" and not edit.part) or edit.names_day(written)) else []
    found = edit.steps_meant(said, [] if key == "move" else on)
    if not found and on and words.has_word("instead") and (found := edit.steps_meant(said, [])):
        key = "move"  # It is on another day now.
    if key == "move" and not (on or edit.part):
        raise Unsure("To which day, or which part of the day?")
    says = stating.matcher.planner.says
    if not found and (key == "move" or says(words.text, f'Do they want to add "{said}"?', _SURE)):
        stating.take({"want": said, "of": "sight"}, words, next(iter(on), None), edit.part)
        return
    last = "".join(words_of(said)[-1:])
    is_plural = last.endswith("s") and last in words_of(words.text) and not said[:1].isupper()
    if not (found and key != "move" and is_plural):
        _the_one(found, said, on)
    for step, offer in found:
        _check_unlocked(step)
        if key == "move" and offer.kind in ("journey", "stay"):
            raise Unsure("A journey or a stay moves with the nights. Say, for example, “one more night”.")
        if key == "move":
            stating.add([_wish_for(offer).at(next(iter(on), None), edit.part)])
        elif towards:
            _outdo(edit, offer, towards)
        else:
            stating.add([Taste(said=f"not {offer.name}", stance="avoid", kind=offer.kind, ids=(offer.id,))])
            if key == "remove" and offer.kind == "activity" and (day := own_day(step)):
                edit.set_counts({day: edit.activities_on(day) - sum(own_day(one) == day for one, _ in found)})


def swap_days(edit: Instruction, one: date, other: date) -> None:
    """Their activities change places. The meals are fitted around those."""
    moving = [own for own in edit.used() if own[1].kind == "activity" and own_day(own[0]) in (one, other)]
    if one == other or not moving:
        raise Unsure("Which two days should change places? They need an activity.")
    if len({town_key(offer.city) for _, offer in moving} - {""}) > 1:
        raise Unsure("Those days are in different towns. Change the order of the stops under Brief.")
    for step, _ in moving:
        _check_unlocked(step)
    edit.stating.add([_wish_for(offer).at(other if own_day(step) == one else one, "") for step, offer in moving])
    edit.set_counts({one: edit.activities_on(other), other: edit.activities_on(one)})


def _the_one(found: list[tuple[Step, Offer]], said: str, on: list[date] | None = None) -> tuple[Step, Offer]:
    if not found:
        raise Unsure(f"The plan has no “{said}”{f' on {wording.day_label(on[0])}' if on else ''}.")
    if len({offer.id for _, offer in found}) > 1:
        raise Unsure(f"Which do you mean: {' or '.join(f'“{step.label}”' for step, _ in found[:5])}?")
    return found[0]


def _check_unlocked(step: Step) -> None:
    if step.locked:
        raise Unsure(f"“{step.label}” is locked. Unlock it first.")


def _wish_for(offer: Offer) -> Taste:
    return Taste(said=offer.name, stance="want", kind=offer.kind, ids=(offer.id,))


def _shift(edit: Instruction, step: Step, offer: Offer, *, later: bool) -> None:
    _check_unlocked(step)
    start, end = moment(step.starts), moment(step.ends)
    if not (start and end) or offer.kind == "stay":
        raise Unsure(f"“{step.label}” has no hour to move.")
    first = 60 * start.hour + start.minute
    if offer.kind != "journey":
        between = (first + _A_WHILE, DAY) if later else (0, first - _A_WHILE + 1)
        said = f"{offer.name} {'after' if later else 'before'} {clock(first)}"
        timed = {"said": said, "day": start.date(), "between": between}
        edit.stating.add([_wish_for(offer).model_copy(update=timed)])
        return
    last = 60 * end.hour + end.minute + DAY * (end.date() - start.date()).days
    said = f"leaving after {clock(first)}" if later else f"arriving before {clock(last)}"
    between = (0, first + 1) if later else (last - 1, 2 * DAY)
    edit.stating.add([Taste(said=said, stance="avoid", kind="journey", day=start.date(), between=between)])


def _outdo(edit: Instruction, offer: Offer, towards: Towards) -> None:
    """A better one costs more, and is rated no worse."""
    inventory, people = edit.stating.matcher.inventory, edit.stating.people
    onward = inventory.journeys.get(town_key(offer.origin), {})
    rivals = inventory.at(town_key(offer.city), offer.kind) or onward.get(town_key(offer.to), [])

    def outdoes(own: Offer) -> bool:
        more = (own.cost(people) or 0) - (offer.cost(people) or 0)
        rated = (own.rating or 0) - (offer.rating or 0)
        return more < 0 if towards == "cheaper" else rated >= 0 and more >= 0 and bool(rated or more)

    if not any(outdoes(own) and own.is_available for own in rivals):
        raise Unsure(f"Nothing there is {towards} than “{offer.title}”.")
    rest = tuple(own.id for own in rivals if not outdoes(own))
    edit.stating.add([Taste(said=f"{towards} than {offer.name}", stance="avoid", kind=offer.kind, ids=rest)])
