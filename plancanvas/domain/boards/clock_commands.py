"""The commands that take days and hours as a person enters them: by the clock, and in a named time zone."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import ClassVar, Literal, NamedTuple

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.trip_commands import AddOwnStep, Move, item_of
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.plan import Price
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.schedule import Item, Zones
from plancanvas.domain.trips.towns import zone_of_town
from plancanvas.domain.values import wording
from plancanvas.errors import Refused

NOTE, BOOKING = "write_note", "record_booking"

_YEARS = range(1900, 9001)
_LONGEST_NIGHT = timedelta(hours=14)


class Clock(NamedTuple):
    """An item's times, each in the zone that is named for it."""

    start: datetime | None
    end: datetime | None
    zone: str
    end_zone: str


def clock_of(board: Board, item: Item) -> Clock:
    zones = [own if item.start or hasattr(own, "key") else _home(board) for own in item.zones]
    first, last = (getattr(zone, "key", "UTC") for zone in zones)
    if item.start and first == "UTC":  # Its offset is all that is known of its zone.
        return Clock(item.start, item.end, first, last)
    start, end = (own and own.astimezone(zone) for own, zone in zip((item.start, item.end), zones, strict=True))
    return Clock(start, end, first, last)


def _home(board: Board) -> tzinfo:
    return contexts.zone_in(board.head.context) or UTC


def _zone(name: str) -> tzinfo:
    if (zone := contexts.zone(name)) is None:
        raise Refused(f"“{wording.clip(name, 60)}” is not a time zone like Europe/Lisbon.")
    return zone


def _hours(
    day: date | None, start: time | None, end: time | None, zones: Zones, days: int = 0
) -> tuple[datetime | None, datetime | None]:
    """An end that would come before the start is on the next day."""
    if (start or end) and not day:
        raise Refused("An hour needs a day. Choose one.")
    if end and not start:
        raise Refused("An end needs a start. Choose one.")
    if day and day.year not in _YEARS:
        raise Refused(f"The year {day.year} is out of range.")
    first = datetime.combine(day, start, zones[0]) if day and start else None
    last = datetime.combine(day + timedelta(days), end, zones[1]) if day and end else None
    return first, last + timedelta(1) if first and last and last.timestamp() < first.timestamp() else last


def _refuse_a_whole_day(start: datetime | None, end: datetime | None) -> None:
    """An evening may run past midnight, but 14:00 to 13:00 is a slip."""
    if start and end and end.date() > start.date() and end - start > _LONGEST_NIGHT:
        raise Refused(f"It would end at {end:%H:%M}, before it starts at {start:%H:%M}. Change one of them.")


@dataclass(frozen=True)
class SetTimes:
    """Where only the start is another than it was, the step keeps its length, or arrives by its timetable."""

    name: str
    day: date | None
    start: time | None = None
    end: time | None = None
    zone: str = "UTC"
    end_zone: str = ""
    place: str | None = None
    way_back: bool = False
    last_day: date | None = None
    """Of a stay, which otherwise keeps its nights."""
    label: ClassVar[str] = "Move"

    def run(self, board: Board) -> Board:
        if self.day is None:
            raise Refused("Choose a day to move it to.")
        item, end = item_of(board, self.name, self.way_back), self.end
        was, zones = clock_of(board, item), (_zone(self.zone), _zone(self.end_zone or self.zone))
        if was.start and was.end:
            if self.zone == was.zone == "UTC":
                zones = was.start.tzinfo or UTC, was.end.tzinfo or UTC
            if self.start and self.start != was.start.time() and end == was.end.time():
                later = datetime.combine(was.start.date(), self.start) - was.start.replace(tzinfo=None)
                end = (was.end + later).time()
        lasts = item.kind in ("stay", "period")
        nights = (item.last_day - item.day).days if lasts and item.day and item.last_day else 0
        if self.last_day and (nights := (self.last_day - self.day).days) < 1:
            raise Refused("A stay must end after the day on which it begins.")
        first, last = _hours(self.day, self.start, end, zones, nights)
        if item.kind == "journey" and first and was.start and was.end and self.end == was.end.time():
            last = (first.astimezone(UTC) + (was.end.astimezone(UTC) - was.start.astimezone(UTC))).astimezone(zones[1])
            last = item.offer.arrival(first, last) if item.offer else last
        elif item.offer and first and not last:
            last = first + timedelta(minutes=item.offer.length) if item.kind != "stay" else None
        if item.kind == "activity":
            _refuse_a_whole_day(first, last)
        return Move(self.name, self.day, first, last, self.place, self.way_back).run(board)


@dataclass(frozen=True)
class WriteStep:
    """A note or, with a `kind`, a booking that was made elsewhere."""

    text: str
    day: date | None = None
    start: time | None = None
    end: time | None = None
    kind: Literal["activity", "meal", "stay", "journey"] | None = None
    last_day: date | None = None
    city: str = ""
    origin: str = ""
    destination: str = ""
    confirmation: str = ""
    price: Price | None = None
    label: ClassVar[str] = "Add a step"

    def run(self, board: Board) -> Board:
        if not {NOTE, BOOKING} <= board.catalog.keys():
            raise Refused("Add the Travel catalog to this board, under its name, to write steps of your own.")
        if not (text := self.text.strip()):
            raise Refused("Say what the step is.")
        booking = {name: getattr(self, name) for name in ("kind", "city", "origin", "destination", "confirmation")}
        given = {"what": text, **booking, "end_date": self.last_day} if self.kind else {"text": text}
        arguments = {name: str(value) for name, value in (given | {"date": self.day}).items() if value}
        here = self.origin or self.city or _town(board, self.day)
        first, last = (zone_of_town(town) or _home(board) for town in (here, self.destination or here))
        hours = _hours(self.day, self.start, self.end, (first, last))
        if self.kind not in ("journey", "stay"):
            _refuse_a_whole_day(*hours)
        return AddOwnStep(BOOKING if self.kind else NOTE, arguments, *hours, price=self.price).run(board)


def _town(board: Board, day: date | None) -> str:
    """Where the traveller is by the end of that day."""
    items = schedule.schedule(board.steps, board.catalog, None)
    before = [item for item in items if item.end_town and item.day and day and item.day <= day]
    return max(before, key=lambda item: item.day or date.min).end_town if before else ""
