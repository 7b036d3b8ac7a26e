"""When and where a plan's steps happen, from their own times, their arguments, or the step that they act on."""

import contextlib
import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, Literal

from plancanvas.domain import context as contexts
from plancanvas.domain import pointers, wording
from plancanvas.domain.context import Context
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool

Kind = Literal["journey", "stay", "period", "activity"]

CLOCK = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?")

_BEDS = {"hotel", "hotels", "stay", "stays", "lodging", "accommodation", "hostel", "apartment", "checkin"}
_NOT_WHEN = {"birth", "dob", "birthday", "expiry", "expires", "expiration", "issued", "issue"}
_LONGEST_ACTIVITY = timedelta(hours=20)


@dataclass(frozen=True)
class Item:
    """One thing on the itinerary: a step, with those that it acts on before it, as a booking has its search."""

    steps: tuple[Step, ...]
    kind: Kind
    day: date | None
    last_day: date | None
    start: datetime | None
    end: datetime | None
    town: str
    end_town: str
    address: str

    @property
    def id(self) -> str:
        return self.steps[-1].id

    @property
    def label(self) -> str:
        return self.steps[0].label

    @property
    def arguments(self) -> dict[str, Any]:
        return _merged(self.steps)

    @property
    def hours(self) -> str:
        """By the local clock at each end, with the zones where they differ."""
        ends = list(filter(None, (self.start, self.end)))
        zoned = len({end.utcoffset() for end in ends}) > 1
        return "–".join(f"{end:%H:%M}" + f" {end.tzname()}" * zoned for end in ends)

    @property
    def takes_time(self) -> bool:
        """Whether the traveller can do nothing else meanwhile."""
        return self.start is not None and self.kind in ("journey", "activity")


def moment(text: str | None) -> datetime | None:
    with contextlib.suppress(ValueError):
        found = datetime.fromisoformat(text or "")
        return found if date.min.year < found.year < date.max.year else None
    return None


def dates_in(arguments: Mapping[str, Any]) -> dict[str, date]:
    """The days that say when a call takes place, by pointer. A date of birth is none."""
    return {
        pointer: day
        for pointer, value in pointers.leaves(arguments)
        if (day := wording.as_date(value)) and not _NOT_WHEN & set(wording.spaced(pointers.last(pointer)).split())
    }


def first_date(arguments: Mapping[str, Any]) -> str | None:
    """The pointer to the day on which a call begins."""
    found = dates_in(arguments)
    return min(found, key=lambda pointer: (wording.ends_period(pointers.last(pointer)), found[pointer]), default=None)


def own_day(step: Step) -> date | None:
    start = moment(step.starts)
    return start.date() if start else dates_in(step.arguments).get(first_date(step.arguments) or "")


def days_for(step: Step, steps: Mapping[str, Step]) -> list[date]:
    """The day that a step is on, and that of its way back. One without a day is on that of the step that feeds it."""
    waiting, seen = [step], {step.id}
    for source in waiting:
        if day := own_day(source):
            back = [own for pointer, own in dates_in(source.arguments).items() if "return" in pointer.lower()]
            return [day, *back]
        names = dict.fromkeys(str(reference["$from"]) for _, reference in source.references())
        waiting += [steps[name] for name in names if name in steps and name not in seen]
        seen |= names.keys()
    return []


def leader_of(step: Step, steps: Mapping[str, Step], tools: Mapping[str, Tool]) -> Step | None:
    """The step whose result this one acts on. Two steps with different times of their own are two things."""
    follows = tools[step.tool].follows if step.tool in tools else ()
    for pointer, reference in step.references():
        source = steps.get(str(reference["$from"]))
        if source and (source.tool in follows or wording.is_identifier(pointers.last(pointer))):
            return None if source.starts and step.starts and source.starts != step.starts else source
    return None


def schedule(steps: Sequence[Step], tools: Mapping[str, Tool], context: Context) -> list[Item]:
    by_id = {step.id: step for step in steps}
    leaders = {step.id: leader for step in steps if (leader := leader_of(step, by_id, tools))}
    led = {leader.id for leader in leaders.values()}
    written = (start.tzinfo for step in steps if (start := moment(step.starts)) and start.tzinfo)
    home = contexts.zone_in(context) or next(written, UTC)
    items = []
    for step in (step for step in steps if step.id not in led):
        chain = {step.id: step}
        while (leader := leaders.get(next(reversed(chain)))) and leader.id not in chain:
            chain[leader.id] = leader
        items.append(_item(tuple(reversed(chain.values())), tools, home))
    return items


def _merged(chain: Iterable[Step]) -> dict[str, Any]:
    pairs = (pair for step in chain for pair in step.arguments.items())
    return {name: value for name, value in pairs if not pointers.is_placeholder(value)}


def _text(arguments: Mapping[str, Any], *names: str) -> str:
    return next((value.strip() for name in names if isinstance(value := contexts.entry(arguments, name), str)), "")


@functools.cache
def _zones_by_city() -> dict[str, str]:
    named = (name for name in contexts.zone_names() if name.count("/") == 1 and not name.startswith(("Etc", "US")))
    return {name.partition("/")[2].replace("_", " ").casefold(): name for name in named}


def zone_of_town(town: str) -> tzinfo | None:
    return contexts.zone(_zones_by_city().get(town.casefold()))


def zones_of(item: Item, home: tzinfo) -> tuple[tzinfo, tzinfo]:
    """Where it starts and ends: as set, or the zone that is named after its town, or else `home`."""
    return _zones(item.steps, item.town, item.end_town, home)


def _zones(chain: Sequence[Step], town: str, end_town: str, home: tzinfo) -> tuple[tzinfo, tzinfo]:
    own, own_end = (
        next(filter(None, (contexts.zone(getattr(step, key)) for step in chain)), None) for key in ("zone", "end_zone")
    )
    first = own or zone_of_town(town) or home
    arrival = zone_of_town(end_town) if end_town != town else None
    return first, own_end or arrival or first


def _item(chain: tuple[Step, ...], tools: Mapping[str, Tool], home: tzinfo) -> Item:
    arguments = _merged(chain)
    origin, destination = (
        _text(arguments, "origin", "from", "from_city"),
        _text(arguments, "destination", "to", "to_city"),
    )
    travels = bool(origin and destination)
    town = origin if travels else _text(arguments, "city", "town")
    end_town = destination if travels else town
    timed = next((step for step in reversed(chain) if moment(step.starts)), None)
    days, first = dates_in(arguments), first_date(arguments)
    start, end = (moment(timed.starts), moment(timed.ends)) if timed else (None, None)
    day = start.date() if start else days.get(first or "")
    if timed and len(timed.starts or "") <= len("2027-05-12"):
        start = None
    elif day and not start:
        clock = next((value for value in arguments.values() if isinstance(value, str) and CLOCK.fullmatch(value)), "")
        own = str(pointers.get(arguments, first or ""))
        start = (
            moment(own)
            if len(own) > len("2027-05-12")
            else datetime.combine(day, time.fromisoformat(clock))
            if clock
            else None
        )
    ends = [own for pointer, own in days.items() if pointer != first and wording.ends_period(pointers.last(pointer))]
    last_day = end.date() if end else max(ends, default=day)
    start, end = (
        own and (own if own.tzinfo else own.replace(tzinfo=zone))
        for own, zone in zip((start, end if start else None), _zones(chain, town, end_town, home), strict=True)
    )
    lasts = end - start > _LONGEST_ACTIVITY if start and end else bool(day and last_day and last_day > day)
    kind: Kind = (
        "journey"
        if travels
        else "stay"
        if _is_bed(chain, tools, arguments) and last_day != day
        else "period"
        if lasts
        else "activity"
    )
    address = next((step.place for step in chain if step.place), "") or _text(
        arguments, "address", "venue", "location", "place"
    )
    return Item(chain, kind, day, last_day, start, end, town, end_town, address)


def _is_bed(chain: Sequence[Step], tools: Mapping[str, Tool], arguments: Mapping[str, Any]) -> bool:
    categories = (tools[step.tool].category or "" for step in chain if step.tool in tools)
    said = [
        *(step.tool for step in chain),
        *categories,
        _text(arguments, "kind"),
        *(re.sub(r"[_\- ]", "", name) for name in arguments),
    ]
    return bool(_BEDS & set(wording.spaced(" ".join(said)).split()))


def shifted(value: str, days: int) -> str:
    """A date or date-time string, whole days later by the clock on the wall. It stops at the calendar's ends."""
    day = wording.as_date(value[:10])
    if day is None:
        return value
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal())).isoformat() + value[10:]


def times_moved(step: Step, days: int) -> dict[str, str]:
    """Its `starts` and `ends`, whole days later, with the offsets that its zones have then."""
    moved = {}
    for key, text, name in (("starts", step.starts, step.zone), ("ends", step.ends, step.end_zone or step.zone)):
        if text:
            own, zone = moment(shifted(text, days)), contexts.zone(name)
            moved[key] = own.replace(tzinfo=zone).isoformat() if own and own.tzinfo and zone else shifted(text, days)
    return moved
