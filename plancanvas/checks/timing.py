"""Finds what cannot work in time: overlaps, rushed transfers, steps out of order, and nights without a bed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from typing import Literal

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.context import Context
from plancanvas.domain.trips.schedule import Item
from plancanvas.domain.trips.towns import kilometres, minutes_between, town_named
from plancanvas.domain.values import wording

_BETWEEN_TOWNS = 180
_LONGEST_TRIP = 366
_OVERSEAS = 2500


@dataclass(frozen=True)
class Clash:
    kind: Literal["overlap", "transfer", "order", "bed", "backwards"]
    message: str
    item: Item | None = None
    earlier: Item | None = None
    gap: timedelta = timedelta()
    """How long after the earlier item's end the other may start."""
    nights: tuple[date, ...] = ()
    town: str = ""
    """Where those nights are spent, if that is known."""


def span(item: Item) -> tuple[datetime, datetime]:
    """In UTC, as Python compares two times of one zone by the clock, even across a change of the clocks."""
    assert item.start is not None
    return item.start.astimezone(UTC), (item.end or item.start).astimezone(UTC)


def clashes(items: Sequence[Item], context: Context, lodged: Collection[str] = ()) -> list[Clash]:
    """`lodged` are the towns where a bed is arranged outside the plan. An empty name stands for all."""
    backwards = [
        Clash("backwards", "It ends before it starts.", item)
        for item in items
        if item.start and span(item)[1] < span(item)[0]
    ]
    order = list(_out_of_order(items))
    told = {frozenset((clash.item.id, clash.earlier.id)) for clash in order if clash.item and clash.earlier}
    crowded = (
        clash
        for clash in _crowded(items, context)
        if clash.item and clash.earlier and {clash.item.id, clash.earlier.id} not in told
    )
    return [
        *backwards,
        *order,
        *crowded,
        *(one for one in _bedless(items) if all(differ(one.town, town) for town in lodged)),
    ]


def _out_of_order(items: Sequence[Item]) -> Iterator[Clash]:
    items = [item for item in items if item.needs_presence and not item.way_back]
    owner = {step.id: item for item in items for step in item.steps}
    for item in items:
        own = {step.id for step in item.steps}
        sources = {
            owner[name].id: owner[name]
            for step in item.steps
            for name in step.needs()
            if name in owner and name not in own
        }
        for source in sources.values():
            if item.start and source.start:
                early = span(item)[0] < span(source)[source.takes_time]
            else:
                early = bool(item.day and source.day and item.day < source.day)
            if early:
                yield Clash("order", f"It depends on “{source.label}”, but starts before that is done.", item, source)


def _crowded(items: Sequence[Item], context: Context) -> Iterator[Clash]:
    timed = sorted((item for item in items if item.takes_time), key=span)
    across = contexts.transfer_minutes(context)
    latest: Item | None = None  # Of those before, the one that ends last.
    for item in timed:
        if latest is not None and latest.steps[0] is not item.steps[0]:  # Two tickets for one flight are no clash.
            here, there, minutes = _transfer(latest, item, across)
            free, gap = span(item)[0] - span(latest)[1], timedelta(minutes=minutes)
            if free < timedelta() or span(item)[0] == span(latest)[0]:
                yield Clash("overlap", f"It overlaps with “{latest.label}”.", item, latest, gap)
            elif free < gap:
                left = wording.count(int(free.total_seconds() // 60), "minute")
                message = f"After “{latest.label}” there are {left} to get from {here} to {there}; allow {minutes}."
                yield Clash("transfer", message, item, latest, gap)
        latest = item if latest is None or span(item)[1] >= span(latest)[1] else latest


def is_out_of_reach(origin: str, to: str) -> bool:
    """Whether no train or coach can be supposed to join two towns: they are far apart, and on two continents."""
    start = town_named(origin)
    end = start and town_named(to, start.position)
    return bool(
        start and end and start.continent != end.continent and kilometres(start.position, end.position) > _OVERSEAS
    )


def differ(one: str, other: str) -> bool:
    """Whether two names are of different places, which Lisbon and Lisbon Airport are not."""
    return bool(one and other) and one.casefold() not in other.casefold() and other.casefold() not in one.casefold()


def _transfer(before: Item, after: Item, across: int) -> tuple[str, str, int]:
    coded = any(len(town) == 3 and town.isupper() for town in (before.end_town, after.town))  # LIS may be Lisbon.
    if differ(before.end_town, after.town):
        return before.end_town, after.town, across if coded else _BETWEEN_TOWNS
    here, there = (own.offer.position if own.offer and own.kind != "journey" else None for own in (before, after))
    if here and there:
        return "there", "here", minutes_between(here, there)
    arrival = "where you arrive" if before.kind == "journey" else before.address
    departure = "where you leave" if after.kind == "journey" else after.address
    if (before.address or after.address) and differ(arrival, departure):
        return arrival, departure, across
    return "", "", 0


def _bedless(items: Sequence[Item]) -> Iterator[Clash]:
    dated = sorted((item for item in items if item.day and item.needs_presence), key=lambda item: item.day or date.min)
    away = [item for item in dated if item.kind in ("journey", "stay")]
    if not away or not (first := away[0].day):
        return
    journeys = [item for item in away if item.kind == "journey"]
    home = journeys[0].town if journeys and journeys[0].day == first else ""
    last = max([*(item.day or first for item in dated), *(item.last_day or first for item in away)])

    def town_on(night: date) -> str:
        return next((item.end_town for item in reversed(journeys) if item.day and item.day <= night), "")

    def has_bed(night: date) -> bool:
        sleeper = any(item.day == night and item.arguments.get("overnight") is True for item in journeys)
        at_home = bool(home) and not differ(town_on(night), home)
        return (
            sleeper or at_home or any(item.day and item.last_day and item.day <= night < item.last_day for item in away)
        )

    nights = (first + timedelta(night) for night in range(min((last - first).days, _LONGEST_TRIP)))
    bare = enumerate(night for night in nights if not has_bed(night))
    for (_, town), run in groupby(bare, key=lambda pair: (pair[1].toordinal() - pair[0], town_on(pair[1]))):
        own = tuple(night for _, night in run)
        days = " to ".join(dict.fromkeys(wording.show(night.isoformat()) for night in (own[0], own[-1])))
        yield Clash("bed", f"There is no bed for the night{'s' * (len(own) > 1)} of {days}.", nights=own, town=town)
