"""When and where a plan's steps happen, from their own times, their arguments, or the step that they act on."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any, Literal

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.context import Context
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.trips.towns import zone_of_town
from plancanvas.domain.values import pointers, wording
from plancanvas.recent import Memo

Kind = Literal["journey", "stay", "period", "activity"]
Zones = tuple[tzinfo, tzinfo]
Times = tuple[datetime | None, datetime | None]

CLOCK = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?")

_BEDS = {"hotel", "hotels", "stay", "stays", "lodging", "accommodation", "hostel", "apartment", "checkin"}
_NOT_WHEN = {"birth", "dob", "birthday", "expiry", "expires", "expiration", "issued", "issue"}
_ADDRESSES = ("address", "venue", "location", "place")
_LONGEST_CHAIN = 20
_DAY_ALONE = len("2027-05-12")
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
    zones: Zones
    town: str
    end_town: str
    address: str
    way_back: bool = False

    @property
    def id(self) -> str:
        return self.steps[-1].id

    @property
    def label(self) -> str:
        return f"Way back: {self.town} → {self.end_town}" if self.way_back else self.steps[0].label

    @property
    def offer(self) -> Offer | None:
        return next((step.offered for step in self.steps if step.offered), None)

    @property
    def arguments(self) -> dict[str, Any]:
        return _merged(self.steps)

    @property
    def hours(self) -> str:
        """By the local clock at each end, with the zones where they differ, and the day of an end on another."""
        ends = list(filter(None, (self.start, self.end)))
        zoned = len({end.utcoffset() for end in ends}) > 1
        later = f" on {wording.day_label(ends[-1])}" if ends and ends[-1].date() != ends[0].date() else ""
        return "–".join(f"{end:%H:%M}" + f" {end.tzname()}" * zoned for end in ends) + later

    @property
    def needs_presence(self) -> bool:
        """Whether the traveller has to be somewhere for it, as they need not for a reminder or a forecast."""
        return any(step.starts for step in self.steps) or (
            self.kind != "period" and (len(self.steps) > 1 or bool(self.town) or self.kind == "stay")
        )

    @property
    def takes_time(self) -> bool:
        """Whether the traveller can do nothing else meanwhile."""
        return self.start is not None and self.needs_presence and self.kind in ("journey", "activity")


def moment(text: str | None) -> datetime | None:
    with contextlib.suppress(ValueError):
        found = datetime.fromisoformat(text or "")
        return found if date.min.year < found.year < date.max.year else None
    return None


def times_in_words(details: dict[str, Any]) -> str:
    """A step's, such as "Wed 12 May 10:00–11:30"."""
    start, end = (moment(details.get(key)) for key in ("starts", "ends"))
    if start is None or len(details["starts"]) <= _DAY_ALONE:
        return wording.day_label(start) if start else ""
    day = f"{wording.day_label(end)} " if end and end.date() != start.date() else ""
    return f"{wording.day_label(start)} {start:%H:%M}" + (f"–{day}{end:%H:%M}" if end else "")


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
    start, zone = moment(step.starts), contexts.zone(step.zone)
    if start is None:
        return dates_in(step.arguments).get(first_date(step.arguments) or "")
    return (start.astimezone(zone) if zone and start.tzinfo else start).date()


def return_date(arguments: Mapping[str, Any]) -> str | None:
    """The pointer to the day of the way back."""
    first = first_date(arguments)
    return next((pointer for pointer in dates_in(arguments) if "return" in pointer.lower() and pointer != first), None)


def own_days(step: Step) -> list[date]:
    """Its day by its own time and by its arguments, and that of its way back."""
    if not (day := own_day(step)):
        return []
    days, arguments = dates_in(step.arguments), step.arguments
    return list(dict.fromkeys([day, *(days[at] for at in (first_date(arguments), return_date(arguments)) if at)]))


def days_by_step(steps: Mapping[str, Step]) -> dict[str, list[date]]:
    """Each step's own days or, without any, those of the nearest step that feeds it."""
    days = {name: own_days(step) for name, step in steps.items()}
    feeders = {name: [str(link["$from"]) for _, link in step.references()] for name, step in steps.items()}
    fed = defaultdict(list)
    for name, sources in feeders.items():
        for source in sources:
            fed[source].append(name)
    reached = {name: own for name, own in days.items() if own}
    while reached:
        following = {name for source in reached for name in fed[source] if not days[name]}
        reached = {name: next(reached[own] for own in feeders[name] if own in reached) for name in following}
        days |= reached
    return days


def leader_of(step: Step, steps: Mapping[str, Step], tools: Mapping[str, Tool]) -> Step | None:
    """The step whose result this one acts on. Two steps with different times of their own are two things."""
    follows = tools[step.tool].follows if step.tool in tools else ()
    for pointer, reference in step.references():
        source = steps.get(str(reference["$from"]))
        if source and (source.tool in follows or wording.is_identifier(pointers.last(pointer))):
            return None if source.starts and step.starts and source.starts != step.starts else source
    return None


def _chains(steps: Sequence[Step], tools: Mapping[str, Tool]) -> Iterator[tuple[Step, ...]]:
    """Steps that act on one thing, each after its leader. A very long chain is cut, as it is no one thing."""
    by_id = {step.id: step for step in steps}
    leaders = {step.id: leader for step in steps if (leader := leader_of(step, by_id, tools))}
    led = {leader.id for leader in leaders.values()}
    ends = [step for step in steps if step.id not in led]
    for step in ends:
        chain = {step.id: step}
        while (leader := leaders.get(next(reversed(chain)))) and leader.id not in chain:
            if len(chain) == _LONGEST_CHAIN:
                ends += [leader] if leader.id in led else []
                led.discard(leader.id)
                break
            chain[leader.id] = leader
        yield tuple(reversed(chain.values()))


def schedule(
    steps: Sequence[Step], tools: Mapping[str, Tool], context: Context, memo: Memo | None = None
) -> list[Item]:
    written = (start.tzinfo for step in steps if (start := moment(step.starts)) and start.tzinfo)
    home = contexts.zone_in(context) or next(written, UTC)
    chains = list(_chains(steps, tools))
    known: dict[str, tzinfo] = {}  # A town whose zone one step gives has it for the others too.
    for members in (chain for chain in chains if any(step.starts for step in chain)):
        town, end_town = _towns(members)
        for step in (step for step in members if step.starts):
            for own, name, text in ((town, step.zone, step.starts), (end_town, step.end_zone, step.ends)):
                if own and (zone := contexts.zone(name) or zone_of_town(own) or getattr(moment(text), "tzinfo", None)):
                    known.setdefault(own.casefold(), zone)

    def legs(chain: tuple[Step, ...]) -> list[Item]:
        sources = (*chain, *(tools.get(step.tool) for step in chain), home, *known.values())
        return kept.get(("item", chain[-1].id, *known), sources, lambda: _legs(_item(chain, tools, home, known)))

    kept = memo or Memo()
    return [item for chain in chains for item in legs(chain)]


def _legs(item: Item) -> list[Item]:
    """A round trip is two things to do."""
    if item.kind != "journey" or (pointer := return_date(item.arguments)) is None:
        return [item]
    day, zones = dates_in(item.arguments)[pointer], item.zones[::-1]
    hours = next((own for step in item.steps if isinstance(own := (step.model_extra or {}).get("way_back"), dict)), {})
    start, end = (moment(str(hours.get(key))) for key in ("starts", "ends"))
    by = day - start.date() if start else timedelta()  # The day is the arguments'.
    start, end = (own and (own + by).replace(tzinfo=zone) for own, zone in zip((start, end), zones, strict=True))
    back = replace(item, day=day, last_day=end.date() if end else day, start=start, end=end, zones=zones)
    return [item, replace(back, town=item.end_town, end_town=item.town, way_back=True)]


def _merged(chain: Iterable[Step]) -> dict[str, Any]:
    pairs = (pair for step in chain for pair in step.arguments.items())
    return {name: value for name, value in pairs if not pointers.is_placeholder(value)}


def _text(arguments: Mapping[str, Any], *names: str) -> str:
    return next((value.strip() for name in names if isinstance(value := contexts.entry(arguments, name), str)), "")


def _towns(chain: Sequence[Step]) -> tuple[str, str]:
    """Where it starts and ends."""
    for offer in (offer for step in chain if (offer := step.offered)):
        if offer.city or (offer.origin and offer.to):
            return (offer.origin, offer.to) if offer.origin and offer.to else (offer.city, offer.city)
    arguments = _merged(chain)
    ends = _text(arguments, "origin", "from", "from_city"), _text(arguments, "destination", "to", "to_city")
    town = _text(arguments, "city", "town")
    return ends if all(ends) else (town, town)


def _zones(chain: Sequence[Step], towns: tuple[str, str], home: tzinfo, known: Mapping[str, tzinfo]) -> Zones:
    """As set, or else its town's, or else `home`."""
    own = [
        next(filter(None, (contexts.zone(getattr(step, key)) for step in chain)), None) for key in ("zone", "end_zone")
    ]

    def local(town: str) -> tzinfo | None:
        return known.get(town.casefold()) or zone_of_town(town)

    first = own[0] or local(towns[0]) or home
    return first, own[1] or (local(towns[1]) if towns[0] != towns[1] else None) or first


def is_start(name: str, value: Any) -> bool:
    """Whether an argument is the hour at which a call takes place, rather than a bound on it."""
    return isinstance(value, str) and CLOCK.fullmatch(value) is not None and not is_bound(name)


def is_bound(name: str) -> bool:
    return bool({"before", "after", "earliest", "latest"} & set(wording.spaced(name).split()))


def _start_in(arguments: Mapping[str, Any]) -> datetime | None:
    written = str(pointers.get(arguments, first)) if (first := first_date(arguments)) else ""
    clock = next((str(value) for name, value in arguments.items() if is_start(name, value)), "")
    return moment(written) if len(written) > _DAY_ALONE else moment(f"{written}T{clock}") if written and clock else None


def _item(chain: tuple[Step, ...], tools: Mapping[str, Tool], home: tzinfo, known: Mapping[str, tzinfo]) -> Item:
    arguments = _merged(chain)
    days, first, towns = dates_in(arguments), first_date(arguments), _towns(chain)
    timed = next((step for step in reversed(chain) if moment(step.starts)), None)
    written: Times
    if timed is None:
        day, written = days.get(first or ""), (_start_in(arguments), None)
    else:
        hours = len(timed.starts or "") > _DAY_ALONE
        day, written = own_day(timed), (moment(timed.starts), moment(timed.ends)) if hours else (None, None)
        day, written = _as_booked(chain[chain.index(timed) + 1 :], day, written)
    zones = _zones(chain, towns, home, known)
    start, end = (
        own and (own if own.tzinfo else own.replace(tzinfo=zone)) for own, zone in zip(written, zones, strict=True)
    )
    if start and timed and contexts.zone(timed.zone):
        start, end = start.astimezone(zones[0]), end and end.astimezone(zones[1])
    until = [own for at, own in days.items() if at != first and wording.ends_period(pointers.last(at))]
    until = [] if towns[0] != towns[1] else until
    over = end or (moment(timed.ends) if timed and day == own_day(timed) else None)
    last_day = over.date() if over else max(until, default=day)
    lasts = (
        end - start > _LONGEST_ACTIVITY
        if start and end
        else last_day != day or (not timed and "start" in (first or "") and not start)
    )
    kind: Kind = "period" if lasts else "activity"
    offered = {step.offered.kind for step in chain if step.offered}
    if towns[0] != towns[1] or "journey" in offered:
        kind = "journey"
    elif "stay" in offered or (last_day != day and _is_bed(chain, tools, arguments)):
        kind = "stay"
    address = next((step.place for step in chain if step.place), "")
    return Item(chain, kind, day, last_day, start, end, zones, *towns, address or _text(arguments, *_ADDRESSES))


def _as_booked(bookings: Sequence[Step], day: date | None, written: Times) -> tuple[date | None, Times]:
    """A booking's own day and hour count before those that its search was put on."""
    arguments, (start, end) = _merged(bookings), written
    if (booked := dates_in(arguments).get(first_date(arguments) or "")) is None:
        return day, written
    hour = _start_in(arguments)
    if start is None:
        return booked, (hour, None)
    by = (hour or datetime.combine(booked, start.time())).replace(tzinfo=None) - start.replace(tzinfo=None)
    return booked, (start + by, end and end + by)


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
