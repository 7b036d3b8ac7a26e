"""A plan as its travellers meet it: days, and what is on in each. The exports for people are all made from this."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta

from plancanvas.checks.budget import Bill, bill
from plancanvas.checks.offers import outdated, route_faults, untimely
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.plans.plan import Approval, Plan, Price, Step
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.trips import hours
from plancanvas.domain.trips.offer_steps import people_of, rooms_of
from plancanvas.domain.trips.offers import FROM_THE_MAP, Inventory, Offer, words_in
from plancanvas.domain.trips.schedule import Item, schedule
from plancanvas.domain.trips.towns import Position, way_between
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.wording import printable
from plancanvas.domain.workflows.flow_words import flow_in_words
from plancanvas.secrecy import shown

Tools = Mapping[str, Tool]

_MOST_DAYS = 400
_LUNCH_FROM, _DINNER_FROM = 11, 16
_TOO_PLAIN = {"activity", "attraction", "excursion", "hotel", "restaurant", "sight", "tour"}
_BY = {"flight": "By air", "taxi": "By car, with a driver"}


@dataclass(frozen=True)
class Entry:
    item: Item
    kind: str
    """An offer's kind, or else the item's."""
    title: str
    facts: tuple[str, ...]
    price: Price | None
    warnings: tuple[str, ...]
    """What its offer's row has against it."""
    way_there: str = ""
    """From the entry before."""

    @property
    def position(self) -> Position | None:
        return self.item.offer.position if self.item.offer else None

    @property
    def place(self) -> str:
        town = "" if self.kind == "journey" or self.item.town in self.item.address else self.item.town
        return printable(", ".join(filter(None, [self.item.address, town])))

    @property
    def role(self) -> str:
        """Such as "Lunch"; empty where the title says it all."""
        if self.kind == "meal" and (start := self.item.start):
            return "Breakfast" if start.hour < _LUNCH_FROM else "Lunch" if start.hour < _DINNER_FROM else "Dinner"
        return "Check in" if self.kind == "stay" and self.item.offer else ""

    @property
    def hours(self) -> str:
        start = self.item.start
        return f"from {start:%H:%M}" if self.kind == "stay" and start else self.item.hours


@dataclass(frozen=True)
class Day:
    date: date | None
    city: str
    """Where it ends or, on the way home, where it is spent."""
    entries: tuple[Entry, ...]
    bed: Entry | None
    leaving: str = ""
    """When to check out, and of where."""

    @property
    def label(self) -> str:
        return f"{self.date:%A} {self.date.day} {self.date:%B %Y}" if self.date else "Any day"


@dataclass(frozen=True)
class Itinerary:
    title: str
    summary: str
    days: tuple[Day, ...]
    bill: Bill
    approval: Approval | None
    notices: tuple[str, ...]
    people: int | None = None
    missing: tuple[str, ...] = ()

    @property
    def share(self) -> str:
        """Of one traveller among several, where the total is one amount."""
        if (self.people or 1) < 2 or len(self.bill.totals) != 1:
            return ""
        ((currency, amount),) = self.bill.totals.items()
        return wording.money(amount / (self.people or 1), currency)

    @property
    def standing(self) -> str:
        if self.approval is None:
            return "A draft: it is not approved."
        return printable(f"Approved by {self.approval.by} on {self.approval.at[:10]}.")

    @property
    def total(self) -> str:
        """Empty where no price is known."""
        known, unknown = Bill([own for own in self.bill.lines if own.amount is not None]), len(self.bill.unknown)
        return f"{known}{f', without {wording.count(unknown, _OPEN)}' * bool(unknown)}" if known.lines else ""


_OPEN = "unknown price"


def itinerary_of(plan: Plan, tools: Tools, approved: bool, prices: bool) -> Itinerary:
    items = schedule(plan.steps, tools, plan.context)
    entries = [_entry(item, plan, tools, prices) for item in items]
    dated = [day for item in items for day in (item.day, item.last_day if item.kind == "stay" else None) if day]
    first, last = min(dated, default=date.min), max(dated, default=date.min)
    between = (first + timedelta(at) for at in range((last - first).days + 1))
    every = between if dated and (last - first).days < _MOST_DAYS else sorted(set(dated))
    days, town = list[Day](), ""
    for day in (*every, *[None] * any(item.day is None for item in items)):
        own = sorted((entry for entry in entries if entry.item.day == day), key=_order)
        stays = (entry for entry in entries if entry.kind == "stay" and entry.item.day and entry.item.last_day)
        bed = next((one for one in stays if day and (one.item.day or day) <= day < (one.item.last_day or day)), None)
        spent = [one.item.town for one in own if one.kind != "journey"] or [
            one.item.end_town for one in own[-1:] if not days
        ]
        town = next(filter(None, [bed.item.town if bed else "", *reversed(spent), town]), "")
        days.append(Day(day, printable(town), tuple(_with_ways(own)), bed, _leaving(entries, day)))
    towns = list(dict.fromkeys(day.city for day in days if day.city))
    offers = [offer for step in plan.steps if (offer := step.offered)]
    brief = brief_of(plan)
    people = brief.trip.people if brief and brief.trip else None
    title = plan.title or (_listed(towns) if offers and towns else plan.goal) or "Itinerary"
    costs = bill(items, tools, plan.context) if prices else Bill([])
    unpriced = [
        own.label for own in costs.unknown if costs.totals and (offer := own.step.offered) and offer.is_from_a_sheet
    ]
    return Itinerary(
        wording.clip(printable(title), 500),
        _summary(people, first, last) if dated else "",
        tuple(days),
        costs,
        plan.approval if approved else None,
        (
            *(f"Check “{entry.title}”. {own}" for entry in entries for own in entry.warnings),
            *(printable(f"The total leaves out “{own}”, whose price is not known.") for own in dict.fromkeys(unpriced)),
            *_notices(offers),
        ),
        people,
        tuple(_missing(plan, items)),
    )


def _missing(plan: Plan, items: list[Item]) -> list[str]:
    """A journey or a bed that the trip needs, so that nobody takes the total for the whole."""
    brief = brief_of(plan)
    faults = route_faults(brief.trip, brief.terms, items) if brief and brief.trip and brief.terms else ()
    return [printable(message) for step, message in faults if step is None]


def _leaving(entries: list[Entry], day: date | None) -> str:
    stays = (own for own in entries if own.role == "Check in" and own.item.last_day == day)
    return next((f"Check out of {own.title} by {end:%H:%M}." for own in stays if (end := own.item.end)), "")


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _summary(people: int | None, first: date, last: date) -> str:
    span = " to ".join(
        dict.fromkeys(
            f"{day.day} {day:%B}" + f" {day.year}" * (day == last or day.year != last.year) for day in (first, last)
        )
    )
    return " · ".join(filter(None, [span, wording.count(people, "traveller") if people else ""]))


def _order(entry: Entry) -> tuple[int, float]:
    """What has no hour comes first, and a bed last."""
    start = entry.item.start
    return (2, 0) if entry.kind == "stay" and not start else (1, start.timestamp()) if start else (0, 0)


def _with_ways(entries: list[Entry]) -> Iterator[Entry]:
    """A stay comes at its hour, but never before the arrival. It is no stop on the way."""
    stays = [own for own in entries if own.kind == "stay" and own.item.offer]
    rest = [own for own in entries if own not in stays]
    earlier = (
        at for at, own in enumerate(rest, 1) if own.kind == "journey" or (stays and _order(own) < _order(stays[0]))
    )
    at = max(earlier, default=0)
    last: Entry | None = None
    for entry in (*rest[:at], *stays, *rest[at:]):
        if last and last.position and entry.position and "stay" not in (last.kind, entry.kind):
            entry = replace(entry, way_there=way_between(last.position, entry.position))
        yield entry
        last = entry


def _notices(offers: list[Offer]) -> Iterator[str]:
    if any(offer.is_("sample") for offer in offers):
        yield "This plan uses sample offers, whose businesses, prices and hours are invented."
    if any(offer.is_("unverified") for offer in offers):
        yield "Places marked as unverified were named by a language model. Check that they exist, and their hours."
    if any(own.kind in ("meal", "activity") and not (own.opening_hours or own.departs) for own in offers):
        yield "Where no opening hours are given, they are not known. Check them before you go."
    if any(offer.kind == "stay" for offer in offers):
        yield "The hours to check in and out are the usual ones, or follow the journeys. Confirm them with each stay."
    if any(offer.id.startswith(FROM_THE_MAP) for offer in offers):
        yield "Places and their hours: © OpenStreetMap contributors, ODbL."


def label_of(step: Step, tools: Tools) -> str:
    if step.title or step.offered:
        return step.title or (step.offered.title if step.offered else "") or step.id
    if step.tool in tools:
        return wording.call_title(tools[step.tool], shown(step.arguments))
    return wording.sentence(wording.spaced(step.tool))


def flow_of(step: Step, plan: Plan, tools: Tools) -> list[str]:
    """Its loop, condition and paging, without which it would seem to do more, or less."""

    def name(other: str) -> str:
        return next((f"“{label_of(own, tools)}”" for own in plan.steps if own.id == other), other)

    return [wording.sentence(flow_in_words(key, own, name)) for key, own in step.flow().items()]


def _entry(item: Item, plan: Plan, tools: Tools, prices: bool) -> Entry:
    offer, head = item.offer, item.steps[0]
    title = item.label if item.way_back else label_of(head, tools)
    price = (
        None if item.way_back or not prices else next((step.price for step in reversed(item.steps) if step.price), None)
    )
    facts = _of_offer(offer, item) if offer else _of_calls(item, plan, tools, title)
    inventory = tools.inventory if isinstance(tools, Catalog) else Inventory()
    change = outdated(head, inventory)
    kind = "meal" if head.arguments.get("kind") == "meal" or head.tool == "search_restaurants" else item.kind
    return Entry(
        item,
        offer.kind if offer else kind,
        wording.clip(printable(title), 500),
        tuple(dict.fromkeys(printable(fact) for fact in facts if fact)),
        price,
        tuple(
            printable(own)
            for own in (*untimely(head), change if prices else change and "Its offer has changed.")
            if own
        ),
    )


def _of_offer(offer: Offer, item: Item) -> Iterator[str]:
    units = offer.units(people_of(item.steps[0]), rooms_of(item.steps[0]))
    if offer.kind == "stay" and item.day and item.last_day:
        until = f" at {item.end:%H:%M}" if item.end else ""
        nights = wording.count((item.last_day - item.day).days, "night")
        yield f"{nights}, until {wording.day_label(item.last_day)}{until}"
        rooms = f"{units} × {offer.room_type}" if offer.room_type else wording.count(units, "room")
        yield rooms if units > 1 and offer.paid_per != "person" else offer.room_type
        yield _sorts(offer.category)
        yield offer.house_rules.replace(" & ", ", ")
    elif offer.kind == "journey":
        yield "" if set(words_in(offer.mode)) <= set(words_in(offer.name)) else _BY.get(offer.mode, f"By {offer.mode}")
        yield f"{units} vehicles" * (offer.paid_per == "unit" and units > 1)
    else:
        yield _sorts(offer.cuisines or offer.category)
        spans = hours.open_spans(offer, item.day) if item.day and not offer.departs else None
        yield (wording.sentence(hours.in_words(spans)) if spans is not None else "")
    yield wording.clip(offer.description, 400)


def _sorts(cell: str) -> str:
    sorts = (own.strip().replace("_", " ") for own in re.split("[,;|]", cell))
    return wording.sentence(", ".join(own for own in sorts if own and own.casefold() not in _TOO_PLAIN))


def _of_calls(item: Item, plan: Plan, tools: Tools, title: str) -> Iterator[str]:
    """The values that matter to a traveller, and that the title and the day do not say already."""
    for step in item.steps:
        if step is not item.steps[0]:
            yield label_of(step, tools)
        yield from flow_of(step, plan, tools)
        for name, value in shown(step.arguments).items():
            schema = tools[step.tool].inputs.properties.get(name) if step.tool in tools else None
            said = f"still open ({value['$ask']})" if pointers.is_question(value) else wording.show(value, schema)
            is_a_setting = schema is not None and schema.get("x-wish") is False
            is_told = isinstance(value, str) and any(
                said.casefold() in own.casefold() for own in (title, label_of(step, tools))
            )
            is_of_the_way_out = (
                item.way_back
                and isinstance(value, str)
                and (value in (item.town, item.end_town) or wording.as_date(value))
            )
            if not (pointers.is_reference(value) or is_a_setting or is_told or is_of_the_way_out):
                yield f"{wording.field_label(pointers.join(name), schema)}: {said}"
