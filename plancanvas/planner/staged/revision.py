"""Carries out the typed changes that an instruction was read as, with all that depends on each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from plancanvas.domain import pointers, schedule, wording
from plancanvas.domain.board import Board
from plancanvas.domain.brief import Brief, Group, Stop, Trip, Wish
from plancanvas.domain.changes import SetValue, maybe
from plancanvas.domain.editing import with_arguments, without_steps
from plancanvas.domain.itinerary import moved
from plancanvas.domain.plan import Step
from plancanvas.domain.schedule import Item
from plancanvas.domain.tool import TripRole
from plancanvas.planner import days
from plancanvas.planner.context.tailoring import tailored
from plancanvas.planner.guard.lawful import chain_by
from plancanvas.planner.guard.linking import linked
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.merging import merged
from plancanvas.planner.planner import Planner, Unusable, today_of
from plancanvas.planner.reading import Reading
from plancanvas.planner.ripples import rippled
from plancanvas.planner.staged.actions import read_actions, served
from plancanvas.planner.staged.values import new_values
from plancanvas.planner.trips.asking import is_about_a_trip
from plancanvas.planner.trips.layout import laid_out, role_of, visits_of
from plancanvas.planner.trips.route import ways_in
from plancanvas.planner.trips.wishes import wishes_in
from plancanvas.retrieval.text import terms

EDGES = ("first day", "last day")

_SURE = 0.8
_NO_ROLE = TripRole(kind="other", word="")


class NotUnderstood(Exception):
    """Its message is the question to put to the user."""


@dataclass
class Revision:
    planner: Planner
    board: Board
    said: Source
    steps: list[Step]
    notes: list[str] = field(default_factory=list)

    def carry_out(self, change: Callable[[], None]) -> None:
        """A change that a lock would stop in part is left out whole."""
        before = self.steps
        try:
            change()
        except (NotUnderstood, Unusable) as doubt:
            self.steps = before
            self.notes.append(str(doubt))
        if locked := next(self._locks_broken(before), None):
            self.steps = before
            self.notes.append(f"“{locked.label}” has a lock, so that change is left out. Unlock it first.")

    def _locks_broken(self, before: list[Step]) -> Iterator[Step]:
        now = {step.id: step.arguments for step in self.steps}
        for step in (step for step in before if step.locked):
            if step.id not in now or any(map(step.is_locked, pointers.differences(step.arguments, now[step.id]))):
                yield step

    def _role(self, step: Step) -> TripRole:
        return role_of(self.board.catalog[step.tool]) if step.tool in self.board.catalog else _NO_ROLE

    def _chain(self, name: str) -> list[Step]:
        """The step, and the bookings that act on it."""
        tools = self.board.catalog
        following = (step for step in self.steps if name in step.needs() and step.tool in tools)
        head = next(step for step in self.steps if step.id == name)
        return [head, *(step for step in following if head.tool in tools[step.tool].follows)]

    def _items(self) -> list[Item]:
        return [item for item in schedule.schedule(self.steps, self.board.catalog, None) if not item.way_back]

    def _span(self) -> tuple[date, date]:
        every = [
            day
            for step in self.steps
            for day in (schedule.own_day(step), *schedule.dates_in(step.arguments).values())
            if day
        ]
        if not every:
            raise NotUnderstood("The plan has no days yet. On which day does it begin?")
        return min(every), max(every)

    def _put(self, changed: list[Step]) -> None:
        new = {step.id: step for step in changed}
        self.steps = [new.get(step.id, step) for step in self.steps]

    def _set(self, name: str, values: dict[str, Any], *, ripple: bool = False) -> None:
        step = next(step for step in self.steps if step.id == name)
        arguments, edits = step.arguments, []
        for pointer, value in values.items():
            before = maybe(pointers.get(arguments, pointer))
            edits.append(SetValue(step=name, pointer=pointer, before=before, after=maybe(value)))
            arguments = pointers.put(arguments, pointer, value)
        self._put([with_arguments(step, self.board.catalog.get(step.tool), arguments)])
        self.steps = rippled(self.board.catalog, self.steps, edits) if ripple else self.steps

    def remove(self, name: str, instead: str = "") -> None:
        """What is wanted `instead` changes the step, if its tool can do that, or else takes its place."""
        step, wishes = self._chain(name)[0], list[Wish]()
        wanted = instead and self.said.hints_at(instead) and self.board.catalog[step.tool].trip
        if wanted and not self._is_arranged(step):
            wishes = wishes_in(self.planner, instead, self.said, self._trip(), today_of(self.board)) or []
        values = {key: own for wish in wishes if wish.tool == step.tool for key, own in wish.values.items()}
        if values.keys() & step.arguments.keys() and step.arguments | values != step.arguments:
            self._set(name, {pointers.join(key): own for key, own in values.items()})
        elif self._role(step).kind in ("stay", "journey") and wishes:
            self.edit(name, instead)
        else:
            self.steps = without_steps(self.steps, self.board.catalog, {own.id for own in self._chain(name)})
            if any(wish.values and wish.tool != step.tool for wish in wishes):
                self.add(instead)

    def _is_arranged(self, step: Step) -> bool:
        return self._role(step).kind == "stay" and self.planner.yes("is_arranged", words=self.said.text) > _SURE

    def _visit(self, town: str, on: str, what: str) -> None:
        """There and back in a day, from where the trip is then."""
        trip, ways = self._trip(), list(ways_in(self.board.catalog))
        by = next((way for way in ways if Source(f"{what} {self.said.text}").states(way)), "")
        if not (by and on and self.said.gives(on)):
            raise NotUnderstood(f"For a day trip to {town}, say on which day, and whether by {' or '.join(ways)}.")
        day, visits = self._span()[EDGES.index(on)] if on in EDGES else self._day(on), visits_of(trip)
        base = next((own for own in reversed(visits) if own.arrival and own.arrival <= day), visits[0])
        side = trip.changed(groups=(Group(place=base.city),), first_day=day, stops=(Stop(city=town, nights=0, by=by),))
        self.steps = merged(self.board, self.steps, laid_out(self.planner.index, side), asked=True)[0]

    def order(self, name: str, first: str) -> None:
        step = self._chain(name)[0]
        self._put([step.changed(after=list(dict.fromkeys([*step.after, first])))] if name != first else [])

    def edit(self, name: str | None, how: str) -> None:
        steps = self._chain(name) if name else self.steps
        if name and self.said.gives(how) and days.day_of(how, today_of(self.board)):
            self.move(name, how)
            return
        if name and self._is_arranged(steps[0]):
            self.remove(name)
            return
        present = {self._role(step).word for step in steps if self._role(step).kind == "journey"}
        ways = [way for way in ways_in(self.board.catalog) if set(terms(way)) <= set(terms(how))]
        if present and ways and (ways[0] not in present or len(present) > 1):
            self._travel(name, ways[0])
            return
        found = list(new_values(self.planner, steps, how, self.said, today_of(self.board)))
        if not found and name:
            raise NotUnderstood(
                f"I could not tell what to change in “{self.board.label(name)}”. Which value, and to what?"
            )
        for step, argument, value in found:
            role = self._role(step)
            shared = argument in (role.day, role.last_day, role.name) or (role.kind, argument) == ("stay", role.city)
            self._set(step.id, {pointers.join(argument): value}, ripple=shared)

    def replace(self, old: str, new: str) -> None:
        if not self.said.hints_at(new) or (old.istitle() and new.islower() and not self.said.states(old)):
            raise NotUnderstood(f"What should take the place of “{old}”?")
        for step in list(self.steps):
            self._set(step.id, {pointer: new for pointer, value in pointers.leaves(step.arguments) if value == old})

    def count_people(self, action: str, count: int, since: str) -> None:
        """From a later day, only what is on then or after it changes, and the way there is the user's to add."""
        if action == "set to" and count > 2 and count not in self.said.numbers:
            raise NotUnderstood("I could not tell what should change. If it is the head count: how many travel?")
        first = self._day(since) if since and self.said.gives(since) else None
        counted = [(step, name) for step in self.steps if (name := self._role(step).people)]
        known = [own for step, name in counted if type(own := step.arguments.get(name)) is int]
        for step, name in counted:
            own, last = step.arguments.get(name), max(schedule.dates_in(step.arguments).values(), default=None)
            now = own if type(own) is int else max(known, default=1)
            people = {"add": now + count, "subtract": now - count}.get(action, count)
            if people < 1:
                raise NotUnderstood("That would leave nobody. How many people travel?")
            if first is None or last is None or last >= first:
                self._set(step.id, {pointers.join(name): people})
        if first and first > self._span()[0]:
            self.notes.append(
                f"The head count changes from {wording.day_label(first)}. No journey is added for that day."
            )

    def _day(self, written: str) -> date:
        """A weekday is the one within the plan, or else the nearest."""
        first, last = self._span()
        today = today_of(self.board)
        after = first - timedelta(1 if written in days.WEEKDAYS else 60)
        day = days.day_of(written, today, None if written.startswith("in ") else after)
        if day and written in days.WEEKDAYS and day > last and first - (day - timedelta(7)) < day - last:
            day -= timedelta(7)
        if day is None or days.is_month(written):
            raise NotUnderstood("Which day do you mean?")
        return day

    def move(self, name: str, written: str) -> None:
        if not self.said.gives(written):  # The model has counted to it, and may have meant no other day at all.
            named = self.said.weekdays()
            if len(named) != 1:
                return self.edit(name, self.said.text)
            written = named[0]
        step, day = self._chain(name)[0], self._day(written)
        if self._role(step).kind in ("journey", "stay", "other") and (pointer := schedule.first_date(step.arguments)):
            old = pointers.get(step.arguments, pointer)
            by = (day - (wording.as_date(old) or day)).days
            self._set(name, {pointer: schedule.shifted(old, by)}, ripple=self._role(step).kind != "other")
            self._keep_within()
        else:
            self._move_item(next(item for item in self._items() if step in item.steps), day)
        return None

    def _move_item(self, item: Item, day: date) -> None:
        by = day - (item.day or day)
        self._put(moved(item, self.board.catalog, day, item.start and item.start + by, item.end and item.end + by))

    def shift(self, part: str, sign: int, length: str) -> None:
        """Moves the plan's "start" or its "end", or with neither all of it."""
        by = days.nights_of(length, last=False)
        edge = dict(zip(("start", "end"), self._span(), strict=True)).get(part)
        if not by or not self.said.lasts(length):
            named = list(map(days.WEEKDAYS.index, self.said.weekdays()))
            if edge is None or len(named) != 1 or not (by := sign * (named[0] - edge.weekday()) % 7):
                raise NotUnderstood("By how many days?")
        for step in list(self.steps):
            outing = edge is not None and self._role(step).kind == "outing"
            dates = {
                at: day for at, day in schedule.dates_in(step.arguments).items() if edge in (None, day) and not outing
            }
            if edge is None and step.starts and not dates:
                self._put([step.changed(**schedule.times_moved(step, sign * by))])
            self._set(step.id, {at: schedule.shifted(pointers.get(step.arguments, at), sign * by) for at in dates})
        self._keep_within()

    def _keep_within(self) -> None:
        """An outing that the trip no longer covers goes to its nearest day."""
        frame = [step for step in self.steps if self._role(step).kind in ("journey", "stay")]
        every = sorted({day for step in frame for day in schedule.dates_in(step.arguments).values()})
        for item in self._items() if every[1:] else ():
            if item.day and self._role(item.steps[0]).kind == "outing" and not every[0] <= item.day <= every[-1]:
                self._move_item(item, min(max(item.day, every[0]), every[-1]))

    def lighten(self, number: int) -> None:
        """The day's last outing goes to the emptiest other day in the same town."""
        day, items = self._span()[0] + timedelta(number - 1), self._items()
        outings = [item for item in items if self._role(item.steps[0]).kind == "outing"]
        free = [item for item in outings if item.day == day and not any(step.locked for step in item.steps)]
        if not free:
            raise NotUnderstood(f"{wording.day_label(day)} has no activity that can move. Which step do you mean?")
        stays = [
            item for item in items if item.kind == "stay" and item.day and item.last_day and item.town == free[-1].town
        ]
        first, last = (stays[0].day, stays[0].last_day) if stays else self._span()
        assert first and last
        others = [own for at in range((last - first).days + 1) if (own := first + timedelta(at)) != day]
        if not others:
            raise NotUnderstood("There is no other day to move anything to. Which step should go?")
        self._move_item(free[-1], min(others, key=lambda own: sum(item.day == own for item in items)))

    def _travel(self, name: str | None, way: str) -> None:
        tool = ways_in(self.board.catalog)[way]
        journeys = [step for step in self.steps if self._role(step).kind == "journey" and name in (None, step.id)]
        for step in (step for step in journeys if step.tool != tool.name):
            old, at = self._chain(step.id), self.steps.index(step)
            new = chain_by(
                self.planner.index, self.board, tool, old, {*self.board.nodes, *(own.id for own in self.steps)}
            )
            rest = without_steps(self.steps, self.board.catalog, {own.id for own in old})
            self.steps = [*rest[:at], *new, *rest[at:]]

    def add(self, what: str, on: str = "", town: str = "") -> None:
        index = self.planner.index
        elsewhere = town and not Source(" ".join(own.label for own in self.steps)).states(town)
        if elsewhere and self.said.states(town) and ways_in(index.catalog) and self._trip().stops:
            self._visit(town, on, what)
            return
        reading: Reading | None
        if is_about_a_trip(index, what):
            if (reading := self._for_the_trip(what, on)) is None:
                return
        else:
            known = [step for step in self.steps if step.tool in self.board.catalog]
            *_, reading = served(
                self.planner, self.board, self.said if self.said.share(what) else Source(what), [what], known
            )
        if not reading.steps:
            raise NotUnderstood(f"No tool in the catalog does “{what}”. Can you say it in other words?")
        before = {step.id for step in self.steps}
        self.steps = merged(self.board, self.steps, reading, asked=True)[0]
        added = {step.id for step in self.steps} - before
        self.steps = (
            linked(index.embedder, self.board.catalog, self.steps, added)
            if any(any(step.questions()) for step in self.steps if step.id in added)
            else self.steps
        )
        self.notes += [need.doubt for need in reading.brief.needs if need.doubt]
        self.notes += [] if added else ["The plan has that already."]

    def _for_the_trip(self, what: str, on: str) -> Reading | None:
        """None if the words only describe steps that are there, which are then changed."""
        trip = self._trip()
        if not (wishes := wishes_in(self.planner, what, self.said, trip, today_of(self.board))):
            return Reading()
        if self._describe_present(wishes):
            return None
        if trip.first_day and (on in EDGES or (on and self.said.gives(on))):
            day = self._span()[EDGES.index(on)] if on in EDGES else self._day(on)
            wishes = [wish.changed(day=day) for wish in wishes]
        kinds = {role_of(self.board.catalog[wish.tool]).kind for wish in wishes}
        if "journey" in kinds:
            return list(read_actions(self.planner, self.board, self.said, self.steps))[-1]
        busy = [item.day for item in self._items() if item.day and item.kind == "activity"]
        laid = laid_out(self.planner.index, trip.changed(wishes=tuple(wishes), groups=()), busy)
        steps = [step for step in laid.steps if step.id.startswith(("wish", "stay") if "stay" in kinds else "wish")]
        if not any(self.board.catalog[own.tool].follows for own in self.steps if own.tool in self.board.catalog):
            steps = [step for step in steps if step.id.count(":") == 1 or step.id.endswith(":for")]  # It books nothing.
        steps = tailored(self.planner, steps, self.board.head.context)
        return Reading(Brief(needs=laid.brief.needs), tuple(steps))

    def _describe_present(self, wishes: list[Wish]) -> bool:
        """A diet, or a hotel's pool, is no further step."""
        tool, before = self.board.catalog[wishes[0].tool], self.steps
        values = {name: value for wish in wishes for name, value in wish.values.items()}
        fields = tool.inputs.properties
        if role_of(tool).kind in ("stay", "journey") or any(fields[name].get("x-personal") for name in values):
            for step in [step for step in self.steps if step.tool == tool.name]:
                longer = {
                    name: [*own, *values[name]]
                    for name, own in step.arguments.items()
                    if isinstance(own, list) and name in values
                }
                self._set(step.id, {pointers.join(name): value for name, value in (values | longer).items()})
        return self.steps != before

    def _trip(self) -> Trip:
        """Where and when the plan is, by its stays or else by its other steps."""
        items = [item for item in self._items() if item.day]
        stays = [item for item in items if item.kind == "stay" and item.day and item.last_day]
        stops = [
            Stop(city=item.town, nights=(item.last_day - item.day).days) for item in stays if item.day and item.last_day
        ]
        first = stays[0].day if stays else self._span()[0] if items else None
        if not stops and (towns := [item.end_town for item in self._items() if item.end_town]):
            stops = [Stop(city=towns[0], nights=(self._span()[1] - first).days if first else None)]

        def facts(role: str, kind: type) -> list[Any]:
            return [
                own for step in self.steps if type(own := step.arguments.get(getattr(self._role(step), role))) is kind
            ]

        people, name = max(facts("people", int), default=None), next(iter(facts("name", str)), "")
        return Trip(groups=(Group(),), first_day=first, stops=tuple(stops), people=people, name=name)
