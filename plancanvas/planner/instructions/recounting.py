"""The changes that are arithmetic: days, hours and heads."""

from datetime import date, datetime, time, timedelta

from plancanvas.domain.boards.trip_commands import moved
from plancanvas.domain.plans.brief import MOST_PEOPLE
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.schedule import Item
from plancanvas.domain.values import pointers, wording
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.instructions.revision import ChangingPlan, NotUnderstood
from plancanvas.planner.instructions.scope import takes_all_along
from plancanvas.planner.planner import PlannerCore, record
from plancanvas.planner.trips.labels import things_in
from plancanvas.retrieval.text import words

_COMPANY = {"add": {"joins"}, "subtract": {"drops out"}, "set to": {"joins", "drops out"}}
_FURTHER = "Does it say that {} more people join?"
_COMPARING = {"another", "extra", "more", "less", "fewer", "later", "earlier", "sooner", "longer", "shorter", "after"}
_BOUNDS = {"before", "after", "by", "until", "till", "from", "not", "no"}
_EVENING, _MORNING = {"dinner", "evening", "night"}, {"breakfast", "morning"}


def counts_days(said: Source) -> bool:
    """Whether the words can be about other days. "Every night" and "back that night" are not."""
    return bool(said.names_a_day or said.lengths or _COMPARING & set(words(said.text)))


def count_people(plan: ChangingPlan, action: str, count: int, since: str) -> None:
    """From a later day, only what is on then or after it changes, and the way there is the user's to add."""
    stated = plan.said.without(since).numbers
    total = int(max(stated, default=0)) if count not in stated else 0
    if count < total <= MOST_PEOPLE and plan.planner.says(plan.said.text, f"Is {total} the number of people?"):
        action, count = "set to", total  # The model has done a sum of its own.
    if action == "set to" and count > 2 and count not in plan.said.numbers:
        raise NotUnderstood("I could not tell what should change. If it is the head count: how many travel?")
    first = plan.day(since) if since and plan.said.gives(since) else None
    party, groups, theirs = plan.trip().people or 1, plan.groups(), plan.named_group()
    if action == "add" and count > max(party, 2) and not plan.planner.says(plan.said.text, _FURTHER.format(count)):
        plan.doubt(f"I took {count} as more people. If that is everyone, say “{count} in all”.")
    if groups and not theirs:
        raise NotUnderstood(f"In which group? Say it with the place, as in “one person fewer from {[*groups][-1]}”.")
    if theirs and action == "set to" and type(had := theirs[0].arguments.get(plan.role(theirs[0]).people)) is int:
        action, count = "add", count - had
    others = [step for own in groups.values() for step in own if step not in theirs]
    for step, name in [(step, name) for step in plan.steps if step not in others and (name := plan.role(step).people)]:
        own, last = step.arguments.get(name), max(schedule.dates_in(step.arguments).values(), default=None)
        now = own if type(own) is int else party
        if (people := {"add": now + count, "subtract": now - count}.get(action, count)) < 1:
            raise NotUnderstood("That would leave nobody. How many people travel?")
        if first is None or last is None or last >= first:
            plan.set(step.id, {pointers.join(name): people})
    if first and first > plan.span()[0]:
        plan.notes.append(f"The head count changes from {wording.day_label(first)}. No journey is added for that day.")


def recounts(planner: PlannerCore, said: Source, action: str = "set to") -> bool:
    """Whether some part of the words has people come or go, as the action does."""
    shape = record({"somebody": {"enum": ["joins", "drops out", "neither"]}})
    parts = parts_of(said) or [said.text]
    parts = [own for own in parts if not (Source(own).refuses and things_in(planner.index.catalog, own))]
    return any(planner.answer("read_company", shape, 20, words=own)["somebody"] in _COMPANY[action] for own in parts)


def doubt_count(plan: ChangingPlan, action: str, count: int) -> None:
    """The model may add a person who is only mentioned."""
    message = f"“{wording.clip(plan.said.text, 80)}” is taken as a change in how many travel, which it may not be."
    if count not in plan.said.numbers and message not in plan.doubts and not recounts(plan.planner, plan.said, action):
        plan.doubt(message)


def days_in(plan: ChangingPlan, length: str, way: str) -> int:
    if not (by := days.nights_of(length, last=False)) or not plan.said.lasts(length):
        raise NotUnderstood("By how many days? For another time of day, give the hour.")
    return by if way == "later" else -by


def move(plan: ChangingPlan, name: str, day: date) -> None:
    step = plan.chain(name)[0]
    is_an_edge = step in (*plan.journeys()[:1], *plan.journeys()[-1:]) and plan.journeys()[1:] and not plan.groups()
    if is_an_edge and (old := schedule.own_day(step)) and _moves_all(plan, old, (day - old).days):
        shift_edge(plan, None, (day - old).days)
    elif plan.role(step).kind in ("journey", "stay", "other") and (pointer := schedule.first_date(step.arguments)):
        was = pointers.get(step.arguments, pointer)
        by = (day - (wording.as_date(was) or day)).days
        apart = any(step in own for own in plan.groups().values())
        plan.set(name, {pointer: schedule.shifted(was, by)}, ripple=plan.role(step).kind != "other" and not apart)
        plan.notes += ["Only that group's journey moves. The stay keeps its days."] * apart
        _keep_within(plan)
    else:
        move_item(plan, next(item for item in plan.items() if step in item.steps), day)


def _moves_all(plan: ChangingPlan, edge: date, by: int) -> bool:
    """Whether the whole trip goes with its first or last day: it is said so, or its end would lie before its start."""
    first, last = plan.span()
    return takes_all_along(plan.said) or (edge == first and first + timedelta(by) > last)


def shift(plan: ChangingPlan, edge: date | None, by: int) -> None:
    """Moves the plan's first or last day, which may take all of it along."""
    first, last = plan.span()
    is_all = edge and first != last and not plan.named_group() and _moves_all(plan, edge, by)
    shift_edge(plan, None if is_all else edge, by)


def shift_edge(plan: ChangingPlan, edge: date | None, by: int) -> None:
    """Moves the plan's first or last day alone, or with no `edge` all of it."""
    first, last = plan.span()
    if edge and (theirs := plan.named_group()):
        step = theirs[0 if edge == first else -1]
        move(plan, step.id, (schedule.own_day(step) or edge) + timedelta(by))
        return
    if edge and first != last and not first < (edge + timedelta(by) if edge == last else last - timedelta(by)):
        raise NotUnderstood("That would leave the trip no night. On which days does it begin and end?")
    for step in plan.steps if edge is None else [own for own in plan.steps if plan.role(own).kind != "outing"]:
        if edge is None and step.starts and not schedule.dates_in(step.arguments):
            plan.put([step.changed(**schedule.times_moved(step, by))])
        shift_dates(plan, step, by, edge or date.min, edge or date.max)
    _keep_within(plan)


def shift_dates(plan: ChangingPlan, step: Step, by: int, first: date, last: date = date.max) -> None:
    dates = [at for at, day in schedule.dates_in(step.arguments).items() if first <= day <= last]
    plan.set(step.id, {at: schedule.shifted(pointers.get(step.arguments, at), by) for at in dates})


def lighten(plan: ChangingPlan, number: int) -> None:
    """The day's last outing goes to the emptiest other day in the same town."""
    day, items = plan.span()[0] + timedelta(number - 1), plan.items()
    outings = [item for item in items if plan.role(item.steps[0]).kind == "outing"]
    if not (free := [item for item in outings if item.day == day and not any(step.locked for step in item.steps)]):
        raise NotUnderstood(f"{wording.day_label(day)} has no activity that can move. Which step do you mean?")
    stays = (own for own in items if own.kind == "stay" and own.town == free[-1].town)
    first, last = next(((own.day, own.last_day) for own in stays if own.day and own.last_day), plan.span())
    if not (others := [own for at in range((last - first).days + 1) if (own := first + timedelta(at)) != day]):
        raise NotUnderstood("There is no other day to move anything to. Which step should go?")
    move_item(plan, free[-1], min(others, key=lambda own: sum(item.day == own for item in items)))


def move_item(plan: ChangingPlan, item: Item, day: date) -> None:
    by = day - (item.day or day)
    plan.put(moved(item, plan.board.catalog, day, item.start and item.start + by, item.end and item.end + by))


def take_the_hour(plan: ChangingPlan, name: str, text: str) -> bool:
    """Whether the words give an outing the hour at which it begins. Its search may have no place for one."""
    step = plan.chain(name)[0]
    if plan.role(step).kind != "outing" or not (hour := _hour_for(step, text)):
        return False
    item = next((own for own in plan.items() if step in own.steps), None)
    if not (item and item.day):
        return False
    start = datetime.combine(item.day, hour)
    end = start + (item.end - item.start) if item.start and item.end else None
    plan.put(moved(item, plan.board.catalog, item.day, start, end))
    return True


def _hour_for(step: Step, text: str) -> time | None:
    """At 8 is in the evening for a dinner. For most else it could be either."""
    spoken, clocks = set(words(text)), Source(text).clocks
    if spoken & _BOUNDS or clocks[1:]:
        return None
    possible = (own for own in days.bare_hours_in(text) if int(own["hour"]) < 24 and int(own["minute"] or 0) < 60)
    if not (bare := next(possible, None)):
        return time.fromisoformat(clocks[0]) if clocks else None
    hour, minute, told = int(bare["hour"]), int(bare["minute"] or 0), spoken | set(words(step.label))
    is_plain = hour >= 12 or bare["hour"].startswith("0") or told & _MORNING
    if not is_plain and (told & _EVENING or hour < 7):
        return time(hour + 12, minute)
    return time(hour, minute) if is_plain or hour > 9 else None


def _keep_within(plan: ChangingPlan) -> None:
    """An outing that the trip no longer covers goes to its nearest day."""
    frame = [step for step in plan.steps if plan.role(step).kind in ("journey", "stay")]
    every = sorted(day for step in frame for day in schedule.dates_in(step.arguments).values())
    for item in plan.items() if every[1:] else ():
        if item.day and plan.role(item.steps[0]).kind == "outing" and not every[0] <= item.day <= every[-1]:
            move_item(plan, item, min(max(item.day, every[0]), every[-1]))
