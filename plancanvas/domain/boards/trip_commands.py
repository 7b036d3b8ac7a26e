"""The commands of the timeline and the budget: times, prices, notes, outside bookings and the context."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, ClassVar, Literal

from plancanvas.domain.boards import editing
from plancanvas.domain.boards.board import Board, Node, Options, fresh_id
from plancanvas.domain.boards.commands import Edit
from plancanvas.domain.plans.brief import MOST_PEOPLE
from plancanvas.domain.plans.context import checked_context, days_of, decimal, entry, section
from plancanvas.domain.plans.plan import Price, Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.offer_steps import priced
from plancanvas.domain.trips.schedule import Item
from plancanvas.domain.values import pointers, wording
from plancanvas.errors import Refused

_COUNTS = {"age": ("An age", 0, 130), "party": ("A party", 1, MOST_PEOPLE)}


def item_of(board: Board, name: str, way_back: bool = False) -> Item:
    """The item that a step or candidate belongs to."""
    node = board.node(name)
    steps = board.steps if node.status == "planned" else (*board.steps, node.step)
    items = schedule.schedule(steps, board.catalog, board.head.context)
    own = (item for item in items if name in (step.id for step in item.steps))
    if way_back and (back := next((item for item in own if item.way_back), None)):
        return back
    if way_back:
        raise Refused("It has no way back.")
    return next(own, None) or schedule.schedule([node.step], board.catalog, board.head.context)[0]


def moved(item: Item, tools: Mapping[str, Tool], day: date, start: datetime | None, end: datetime | None) -> list[Step]:
    """The item's steps on another day and at other times, in their arguments too."""
    timed = {step.id for step in item.steps if step.starts} or {item.steps[0].id}
    steps = []
    for step in item.steps:
        tool, arguments = tools.get(step.tool), step.arguments
        for pointer in schedule.dates_in(arguments) if item.day else ():
            if "return" not in pointer.lower():
                value = schedule.shifted(pointers.get(arguments, pointer), (day - (item.day or day)).days)
                arguments = pointers.put(arguments, pointer, value)
        for name, schema in tool.inputs.properties.items() if tool else ():
            own = arguments.get(name)
            unset = own is None or pointers.is_question(own)
            if (
                unset
                and schema.get("format") == "date"
                and not schedule.dates_in(arguments)
                and not wording.ends_period(name)
            ):
                arguments = arguments | {name: day.isoformat()}
            elif start and schedule.is_start(name, "00:00" if unset and "HH:MM" in schema.description else own):
                arguments = arguments | {name: f"{start:%H:%M}"}
        step = editing.with_arguments(step, tool, arguments)
        if step.id in timed:
            undated = day.isoformat() if not schedule.dates_in(arguments) and len(item.steps) == 1 else None
            step = step.changed(starts=start.isoformat() if start else undated, ends=start and end and end.isoformat())
        steps.append(step)
    if not any(map(schedule.own_day, steps)):
        steps[0] = steps[0].changed(starts=day.isoformat())
    return steps


@dataclass(frozen=True)
class Move:
    """Puts a step, with its search or its booking, on a day, and at these times if there are any."""

    name: str
    day: date
    start: datetime | None = None
    end: datetime | None = None
    place: str | None = None
    way_back: bool = False
    label: ClassVar[str] = "Move"

    def run(self, board: Board) -> Board:
        if self.start and self.end and self.end.timestamp() <= self.start.timestamp():
            raise Refused("It must end after it starts.")
        if self.way_back:
            return self._back(board, item_of(board, self.name, True))
        for step in moved(item_of(board, self.name), board.catalog, self.day, self.start, self.end):
            board = Edit(step.id, "", step.arguments).run(board)
            node = board.node(step.id)
            first, last = (
                getattr(own and own.tzinfo, "key", None) if step.starts else None for own in (self.start, self.end)
            )
            details = {
                "starts": step.starts,
                "ends": step.ends,
                "zone": first,
                "end_zone": last if last != first else None,
            }
            if self.place is not None and (step.starts or step.place):
                details["place"] = self.place.strip()
            board = board.with_node(node.changed(step=priced(node.step.changed(**details))))
        return board

    def _back(self, board: Board, item: Item) -> Board:
        for step in item.steps:
            if pointer := schedule.return_date(step.arguments):
                board = Edit(step.id, pointer, self.day.isoformat()).run(board)
        node = board.node(item.steps[0].id)
        hours = {key: own.isoformat() for key, own in (("starts", self.start), ("ends", self.end)) if own}
        return board.with_node(node.changed(step=node.step.changed(way_back=hours)))


@dataclass(frozen=True)
class SetPrice:
    name: str
    price: Price | None
    label: ClassVar[str] = "Set a price"

    def run(self, board: Board) -> Board:
        if self.price and not self.price.currency.strip():
            raise Refused("A price needs a currency.")
        if self.price and self.price.amount < 0:
            raise Refused("A price cannot be negative.")
        node = board.node(self.name)
        return board.with_node(node.changed(step=node.step.changed(price=self.price)))


@dataclass(frozen=True)
class AddOwnStep:
    """A step that the user wrote whole. One with a price has been paid for, so it comes locked."""

    tool: str
    arguments: dict[str, Any]
    start: datetime | None = None
    end: datetime | None = None
    price: Price | None = None
    label: ClassVar[str] = "Add a step"

    def run(self, board: Board) -> Board:
        step = Step(id=fresh_id(self.tool, board.nodes), tool=self.tool, arguments=self.arguments, why="Added by hand.")
        board = board.with_node(Node(step=editing.checked_candidate(board, step), status="planned", origin="user"))
        if self.start:
            board = Move(step.id, self.start.date(), self.start, self.end).run(board)
        node = SetPrice(step.id, self.price).run(board).node(step.id)
        return board.with_node(node.changed(step=node.step.changed(locked=[""] if self.price else [])))


@dataclass(frozen=True)
class SetContext:
    """Replaces these sections of the context. An empty one is removed."""

    sections: Mapping[str, Any]
    label: ClassVar[str] = "Change the context"

    def run(self, board: Board) -> Board:
        old = board.head.context or {}
        kept = {key: value for key, value in old.items() if key.lower() not in self.sections}
        new = kept | checked_context({key: value for key, value in self.sections.items() if value})
        if pointers.same(new, old):
            return board
        for key, (label, least, most) in _COUNTS.items():
            was, now = (entry(section(side, "profile"), key) for side in (old, new))
            if now != was and (number := decimal(now)) is not None and not least <= number <= most:
                raise Refused(f"{label} must be from {least} to {most}, not {wording.clip(str(now), 20)}.")
        return replace(board, head=board.head.changed(context=new or None, approval=None))


@dataclass(frozen=True)
class SetFact:
    """Sets one fact of the profile or the environment, which may be about one `day`. None removes it."""

    section: Literal["profile", "environment"]
    key: str
    value: Any = None
    day: date | None = None
    label: ClassVar[str] = "Change the context"

    def run(self, board: Board) -> Board:
        if not (key := self.key.strip()):
            raise Refused("A fact needs a name.")
        if self.day:
            return SetDays({self.day: {key: self.value}}).run(board)
        return SetContext({self.section: _given(section(board.head.context, self.section) | {key: self.value})}).run(
            board
        )


@dataclass(frozen=True)
class SetDays:
    """Adds to what the environment says of these days, such as their weather."""

    facts: Mapping[date, dict[str, Any]]
    label: ClassVar[str] = "Change the context"

    def run(self, board: Board) -> Board:
        days = days_of(board.head.context)
        days |= {day: _given(days.get(day, {}) | own) for day, own in self.facts.items()}
        return SetFact("environment", "days", {day.isoformat(): own for day, own in sorted(days.items()) if own}).run(
            board
        )


def _given(facts: dict[str, Any]) -> dict[str, Any]:
    return {key: fact for key, fact in facts.items() if fact not in (None, "", {})}


@dataclass(frozen=True)
class SetOptions:
    changes: Mapping[str, Any]
    label: ClassVar[str] = "Change the limits"

    def run(self, board: Board) -> Board:
        options = board.options.model_dump() | dict(self.changes)
        thrift, cap = options["thrift"], options["token_cap"]
        if type(thrift) not in (int, float) or not 0 <= thrift <= 1:
            raise Refused("Thrift must be from 0 to 1.")
        if cap is not None and not (type(cap) is int and cap >= 0):
            raise Refused("The cap on tokens must be a whole number that is not negative.")
        return replace(board, options=Options(thrift=thrift, token_cap=cap))
