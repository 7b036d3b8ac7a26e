"""A plan while an instruction's changes are carried out on it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import SetValue, maybe
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans.brief import MOST_NIGHTS, MOST_PEOPLE, Group, Stop, Trip, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import TripRole
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.schedule import Item
from plancanvas.domain.values import pointers, wording
from plancanvas.planner import days
from plancanvas.planner.consequences import with_consequences
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, Unusable, today_of
from plancanvas.planner.reading import Reading
from plancanvas.planner.trips.layout import role_of
from plancanvas.planner.trips.wishes import Wishes, named_day

EDGES = ("first day", "last day")

_NO_ROLE = TripRole(kind="other", word="")

Change = dict[str, Any]
"""As a small model writes it, in one of the kinds of `change_forms`."""


class NotUnderstood(Exception):
    """Its message is the question to put to the user."""


class Unclear(NotUnderstood):
    """Nothing stands against the change, so fewer words may still lead to it."""


@dataclass
class ChangingPlan:
    planner: PlannerCore
    board: Board
    said: Source
    steps: list[Step]
    scope: Collection[str] | None = None
    notes: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)
    """Those of the notes that stay with the plan until they are acknowledged, each with its step, if it has one."""
    rerouted: Reading | None = None
    """The brief and the steps as they were once a stop had come or gone."""
    budget: dict[str, Any] | None = None
    topics: Collection[str] = ()
    """What a trip's instruction asks for, among the `TOPICS` of `change_forms`."""
    read: list[Change] = field(default_factory=list)
    followed: list[Change] = field(default_factory=list)
    """Those of the changes that were `read` which had an effect."""
    unclear: list[str] = field(default_factory=list)
    """Those of the notes that only say that something could not be read."""
    is_so: bool = False
    """Whether the plan already had a step, or a way to travel, that is asked for."""
    is_whole: bool = False
    """Whether the model wrote the whole plan anew, in place of changes."""

    @property
    def is_changed(self) -> bool:
        return self.steps != list(self.board.steps)

    def doubt(self, message: str, step: str = "") -> None:
        self.notes.append(message)
        self.doubts[message] = step

    def carry_out(self, change: Callable[[], None]) -> None:
        """A change that a lock would stop in part is left out whole."""
        before, rerouted, notes = self.steps, self.rerouted, list(self.notes)
        try:
            change()
            known = {step.id for step in before if self._impossibility(step)}
            for step in self.steps:
                if step.id not in known and (question := self._impossibility(step)):
                    raise NotUnderstood(question)
            now = {step.id: step.arguments for step in self.steps}
            for step in (step for step in before if step.locked):
                if step.id not in now or any(map(step.is_locked, pointers.differences(step.arguments, now[step.id]))):
                    raise NotUnderstood(f"“{step.label}” has a lock, so that change is left out. Unlock it first.")
        except (NotUnderstood, Unusable) as doubt:
            self.steps, self.rerouted, self.notes = before, rerouted, [*notes, str(doubt)]
            self.unclear += [str(doubt)] * isinstance(doubt, Unclear)

    def _impossibility(self, step: Step) -> str:
        role = self.role(step)
        origin, city = (step.arguments.get(name) for name in (role.origin, role.city))
        if role.kind == "journey" and isinstance(origin, str) and origin == city:
            return "That would make a journey end where it begins. Which step should change, and how?"
        first, last = (wording.as_date(step.arguments.get(name)) for name in (role.day, role.last_day))
        if role.kind == "stay" and first and last and last <= first:
            return f"That would leave no night in {city}. Which stay should change, and to how long?"
        return ""

    def reaches(self, step: Step) -> bool:
        """Whether the instruction is for this step. A new one is always within its reach."""
        return self.scope is None or step.id in self.scope or step.id not in self.board.order

    def role(self, step: Step) -> TripRole:
        return role_of(self.board.catalog[step.tool]) if step.tool in self.board.catalog else _NO_ROLE

    def chain(self, name: str) -> list[Step]:
        """The step, and the bookings that act on it."""
        tools = self.board.catalog
        following = (step for step in self.steps if name in step.needs() and step.tool in tools)
        head = next(step for step in self.steps if step.id == name)
        return [head, *(step for step in following if head.tool in tools[step.tool].follows)]

    def journeys(self) -> list[Step]:
        return [step for step in self.steps if self.role(step).kind == "journey"]

    def towns(self) -> list[str]:
        names = (own.arguments.get(key) for own in self.steps for key in (self.role(own).origin, self.role(own).city))
        return list(dict.fromkeys(name for name in names if isinstance(name, str)))

    def items(self) -> list[Item]:
        return [item for item in schedule.schedule(self.steps, self.board.catalog, None) if not item.way_back]

    def span(self) -> tuple[date, date]:
        every = [
            day for own in self.steps for day in (schedule.own_day(own), *schedule.dates_in(own.arguments).values())
        ]
        if not any(every):
            raise NotUnderstood("The plan has no days yet. On which day does it begin?")
        return min(filter(None, every)), max(filter(None, every))

    def day(self, written: str, near: date | None = None) -> date:
        """A weekday is the one nearest to `near`, or else to the plan. The model's own count to one is not trusted."""
        first, last = self.span()
        if written in EDGES:
            return (first, last)[EDGES.index(written)]
        if not self.said.gives(written):
            written = named[0] if len(named := self.said.weekdays()) == 1 else ""
        after = first - timedelta(1 if written in days.WEEKDAYS else 60)
        day = days.day_of(written, today_of(self.board), None if written.startswith("in ") else after)
        if day is None or days.is_month(written):
            raise NotUnderstood("Which day do you mean?")
        weeks = [day + timedelta(own) for own in (0, -7, 7) if written in days.WEEKDAYS or not own]
        return min(weeks, key=lambda own: abs(own - near) if near else max(first - own, own - last))

    def named_day(self, written: str, near: date | None = None) -> date:
        """One of the `EDGES` stands for the day that the words count to, as "the second day" or "the last evening"."""
        return (named_day(self.said, self.trip()) if written in EDGES else None) or self.day(written, near)

    def trip(self) -> Trip:
        """Where and when the plan is, by its stays or else by its other steps."""
        items = self.items()
        stays = [(own.town, own.day, own.last_day) for own in items if own.kind == "stay" and own.day and own.last_day]
        stops = [_stop(*stay) for stay in stays]
        first = stays[0][1] if stays else self.span()[0] if any(item.day for item in items) else None
        if not stops and (towns := [item.end_town for item in items if item.end_town]):
            stops = [_stop(towns[0], first, self.span()[1]) if first else Stop(city=towns[0])]

        def facts(role: str, kind: type) -> list[Any]:
            values = (step.arguments.get(getattr(self.role(step), role)) for step in self.steps)
            return [own for own in values if type(own) is kind]

        people = max((own for own in facts("people", int) if 0 < own <= MOST_PEOPLE), default=None)
        name = next(iter(facts("name", str)), "")
        return Trip(groups=(Group(),), first_day=first, stops=tuple(stops), people=people, name=name)

    def groups(self) -> dict[str, list[Step]]:
        """Where several groups meet: the journeys of each, by the place that it leaves from."""
        brief = brief_of(self.board.head)
        groups = brief.trip.groups if brief and brief.trip and brief.trip.groups[1:] else ()
        journeys = self.journeys()
        return {group.place: [own for own in journeys if group.place in own.arguments.values()] for group in groups}

    def named_group(self) -> list[Step]:
        """The journeys of the one group that the instruction names."""
        named = [own for place, own in self.groups().items() if self.said.states(place)]
        return named[0] if len(named) == 1 else []

    def wishes(self, words: str) -> Wishes:
        wishes = Wishes(self.planner, self.said, self.trip(), today_of(self.board))
        wishes.read(words, ["want"])
        return wishes

    def put(self, changed: list[Step]) -> None:
        new = {step.id: step for step in changed}
        self.steps = [new.get(step.id, step) for step in self.steps]

    def set(self, name: str, values: dict[str, Any], *, ripple: bool = False) -> None:
        """`values` are by pointer."""
        step = self.chain(name)[0]
        arguments, edits = step.arguments, []
        for pointer, value in values.items():
            before = maybe(pointers.get(arguments, pointer))
            edits.append(SetValue(step=name, pointer=pointer, before=before, after=maybe(value)))
            arguments = pointers.put(arguments, pointer, value)
        self.put([with_arguments(step, self.board.catalog.get(step.tool), arguments)])
        self.steps = with_consequences(self.board.catalog, self.steps, edits) if ripple else self.steps


def taken_as(said: Source, what: str) -> str:
    """The doubt about a value that the words only imply."""
    return f"“{wording.clip(said.text, 80)}” is taken as {what}, which it does not say in so many words."


def _stop(city: str, first: date, last: date) -> Stop:
    """An edit may have left the days the wrong way round, or years apart."""
    nights = (last - first).days
    return Stop(city=city, nights=nights if 0 <= nights <= MOST_NIGHTS else None)
