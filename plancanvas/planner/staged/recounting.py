"""The changes that are arithmetic: days and heads."""

from datetime import date, timedelta

from plancanvas.domain import pointers, schedule, wording
from plancanvas.domain.brief import MOST_PEOPLE
from plancanvas.domain.itinerary import moved
from plancanvas.domain.schedule import Item
from plancanvas.planner import days
from plancanvas.planner.staged.revision import NotUnderstood, Revision


def count_people(plan: Revision, action: str, count: int, since: str) -> None:
    """From a later day, only what is on then or after it changes, and the way there is the user's to add."""
    stated = plan.said.without(since).numbers
    total = int(max(stated, default=0)) if count not in stated else 0
    if count < total <= MOST_PEOPLE and plan.planner.says(plan.said.text, f"Is {total} the number of people?"):
        action, count = "set to", total  # The model has done a sum of its own.
    if action == "set to" and count > 2 and count not in plan.said.numbers:
        raise NotUnderstood("I could not tell what should change. If it is the head count: how many travel?")
    first = plan.day(since) if since and plan.said.gives(since) else None
    party = plan.trip().people or 1
    for step, name in [(step, name) for step in plan.steps if (name := plan.role(step).people)]:
        own, last = step.arguments.get(name), max(schedule.dates_in(step.arguments).values(), default=None)
        now = own if type(own) is int else party
        if (people := {"add": now + count, "subtract": now - count}.get(action, count)) < 1:
            raise NotUnderstood("That would leave nobody. How many people travel?")
        if first is None or last is None or last >= first:
            plan.set(step.id, {pointers.join(name): people})
    if first and first > plan.span()[0]:
        plan.notes.append(f"The head count changes from {wording.day_label(first)}. No journey is added for that day.")


def days_in(plan: Revision, length: str, way: str) -> int:
    if not (by := days.nights_of(length, last=False)) or not plan.said.lasts(length):
        raise NotUnderstood("By how many days?")
    return by if way == "later" else -by


def move(plan: Revision, name: str, day: date) -> None:
    step = plan.chain(name)[0]
    if plan.role(step).kind in ("journey", "stay", "other") and (pointer := schedule.first_date(step.arguments)):
        old = pointers.get(step.arguments, pointer)
        by = (day - (wording.as_date(old) or day)).days
        plan.set(name, {pointer: schedule.shifted(old, by)}, ripple=plan.role(step).kind != "other")
        _keep_within(plan)
    else:
        _move_item(plan, next(item for item in plan.items() if step in item.steps), day)


def shift(plan: Revision, edge: date | None, by: int) -> None:
    """Moves the plan's first or last day, or with no `edge` all of it."""
    first, last = plan.span()
    if edge and first != last and not first < (edge + timedelta(by) if edge == last else last - timedelta(by)):
        raise NotUnderstood("That would leave the trip no night. On which days does it begin and end?")
    for step in plan.steps if edge is None else [own for own in plan.steps if plan.role(own).kind != "outing"]:
        dates = [at for at, day in schedule.dates_in(step.arguments).items() if edge in (None, day)]
        if edge is None and step.starts and not dates:
            plan.put([step.changed(**schedule.times_moved(step, by))])
        plan.set(step.id, {at: schedule.shifted(pointers.get(step.arguments, at), by) for at in dates})
    _keep_within(plan)


def lighten(plan: Revision, number: int) -> None:
    """The day's last outing goes to the emptiest other day in the same town."""
    day, items = plan.span()[0] + timedelta(number - 1), plan.items()
    outings = [item for item in items if plan.role(item.steps[0]).kind == "outing"]
    if not (free := [item for item in outings if item.day == day and not any(step.locked for step in item.steps)]):
        raise NotUnderstood(f"{wording.day_label(day)} has no activity that can move. Which step do you mean?")
    stays = (own for own in items if own.kind == "stay" and own.town == free[-1].town)
    first, last = next(((own.day, own.last_day) for own in stays if own.day and own.last_day), plan.span())
    if not (others := [own for at in range((last - first).days + 1) if (own := first + timedelta(at)) != day]):
        raise NotUnderstood("There is no other day to move anything to. Which step should go?")
    _move_item(plan, free[-1], min(others, key=lambda own: sum(item.day == own for item in items)))


def _move_item(plan: Revision, item: Item, day: date) -> None:
    by = day - (item.day or day)
    plan.put(moved(item, plan.board.catalog, day, item.start and item.start + by, item.end and item.end + by))


def _keep_within(plan: Revision) -> None:
    """An outing that the trip no longer covers goes to its nearest day."""
    frame = [step for step in plan.steps if plan.role(step).kind in ("journey", "stay")]
    every = sorted({day for step in frame for day in schedule.dates_in(step.arguments).values()})
    for item in plan.items() if every[1:] else ():
        if item.day and plan.role(item.steps[0]).kind == "outing" and not every[0] <= item.day <= every[-1]:
            _move_item(plan, item, min(max(item.day, every[0]), every[-1]))
