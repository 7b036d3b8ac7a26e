"""Holds the steps that use offers against their own rows, and against the trip and the terms in the brief."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from plancanvas.domain.plans.brief import Trip
from plancanvas.domain.plans.context import Context
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import hours
from plancanvas.domain.trips.offer_steps import nights_of, people_of, rooms_of
from plancanvas.domain.trips.offers import Inventory, Offer, minute_of, mode_of
from plancanvas.domain.trips.schedule import Item, moment
from plancanvas.domain.trips.terms import Terms
from plancanvas.domain.trips.towns import town_key
from plancanvas.domain.values import wording

Said = tuple[str | None, str]
"""The step that a finding is about, if any, and its message."""


def untimely(step: Step) -> Iterator[str]:
    """What its row has against its times."""
    if (offer := step.offered) is None:
        return
    if (start := moment(step.starts)) is None or len(step.starts or "") <= len("2027-05-12"):
        yield "It has no time yet. Put it on the calendar, or adapt the plan."
        return
    day, first = start.date(), 60 * start.hour + start.minute
    end = moment(step.ends) or start
    last = first + (end.replace(tzinfo=None) - start.replace(tzinfo=None)) // timedelta(minutes=1)
    if why := hours.why_not(offer, day, nights_of(step) if offer.kind == "stay" else 1):
        yield why
        return
    if unread := hours.unread_closings(offer):
        yield f"It is closed on “{unread}”, so check its day."
    if offer.kind == "stay":
        if nights_of(step) < (offer.min_nights or 1):
            yield f"It takes guests for {wording.count(offer.min_nights or 1, 'night')} or more, not {nights_of(step)}."
        return
    if (own := wording.as_date(offer.date)) and own != day:
        yield f"It is only to be had on {wording.day_label(own)} {own.year}."
    if offer.departures and first not in offer.departures:
        yield f"It {'leaves' if offer.kind == 'journey' else 'starts'} at {offer.departs}, not at {hours.clock(first)}."
    if step.ends and (arrival := offer.arrival(start, end)) != end:
        yield f"It arrives at {arrival:%H:%M}, not at {end:%H:%M}."
    if offer.is_an_untimed_journey:
        yield "Its row does not say how long it takes, so the time of arrival is a guess."
    if offer.opening_hours and not hours.is_readable(offer.opening_hours):
        yield f"Its opening hours cannot be read, so check them: {wording.clip(offer.opening_hours, 120)}"
    elif not hours.is_open(offer, day, first, first if offer.kind == "journey" else last):
        said = hours.in_words(hours.open_spans(offer, day) or ())
        yield f"This is outside its opening hours: on {wording.day_label(day)} it is {said}."


def outdated(step: Step, inventory: Inventory) -> str:
    """How the sheet differs from the row that the step was made with."""
    if (offer := step.offered) is None or not inventory or not offer.is_from_a_sheet:
        return ""
    return offer_change(offer, inventory.by_id.get(offer.id))


def offer_change(old: Offer, new: Offer | None) -> str:
    if new is None or not new.is_available:
        return "It is no longer on offer."
    was, now = old.to_json(), new.to_json()
    now = {"currency": was.get("currency")} | now
    changed = [
        f"{wording.spaced(key)} {wording.show(was.get(key))} → {wording.show(now.get(key))}"
        for key in was | now
        if was.get(key) != now.get(key)
    ]
    return wording.clip(f"Its offer has changed: {'; '.join(changed)}.", 300) if changed else ""


def elsewhere(items: Sequence[Item]) -> Iterator[Said]:
    """An offer that is used while the party is in another town."""
    journeys = sorted((item for item in items if item.kind == "journey" and item.day), key=_when)
    for item in items if journeys else ():
        if item.kind != "journey" and item.start and item.town and item.steps[0].offered:
            late = _when(item)[0] + timedelta(1), 5 * 60  # A bed is booked for the evening before a late arrival.
            before = [own for own in journeys if _when(own) <= (late if item.kind == "stay" else _when(item))]
            towns = [before[-1].end_town if before else journeys[0].town]
            towns += [own.town for own in journeys if own.day == item.day and not own.start]
            if before and town_key(item.town) not in map(town_key, towns) and _is_known(item.town, journeys):
                yield item.id, f"It is in {item.town}, but by then you are in {towns[0]}."
            elif not before and town_key(item.town) not in map(town_key, towns):
                yield item.id, f"It is in {item.town}, but you have not left {towns[0]} yet."


def _is_known(town: str, journeys: Sequence[Item]) -> bool:
    """A missing journey is a finding of its own."""
    return any(town_key(own.end_town) == town_key(town) for own in journeys)


def _when(item: Item) -> tuple[date, int]:
    return item.day or date.min, 60 * item.start.hour + item.start.minute if item.start else 0


def _span(item: Item) -> tuple[int, int]:
    start = _when(item)[1]
    return start, start + ((item.end - item.start) // timedelta(minutes=1) if item.start and item.end else 0)


def against(trip: Trip, terms: Terms, items: Sequence[Item], context: Context) -> Iterator[Said]:
    used = [(step, offer, item) for item in items for step in item.steps if (offer := step.offered)]
    for taste in dict.fromkeys(terms.tastes_in(context)):
        served = any(taste.is_served_by(offer, item.day, _when(item)[1]) for _, offer, item in used)
        if taste.stance == "want" and not served:
            yield None, f"No step serves this part of the goal: {taste.label}."
        for step, offer, item in used:
            if taste.rules_out(offer, item.day) or (
                item.start and taste.is_in_the_way(offer.kind, item.day, *_span(item))
            ):
                yield step.id, f"This does not keep to the goal: {taste.label}."
    for step, offer, item in used:
        yield from ((step.id, message) for message in _of_one(trip, terms, step, offer, item))
    yield from route_faults(trip, terms, items)
    yield from _hungry(trip, terms, items)


def _hungry(trip: Trip, terms: Terms, items: Sequence[Item]) -> Iterator[Said]:
    """Of a trip that has meals, on the days between its first and its last that have only offers and no journey."""
    timed = [(item, offer) for item in items if (offer := item.offer) and item.start and item.kind == "activity"]
    if not trip.first_day or not any(offer.kind == "meal" for _, offer in timed):
        return
    eaten = {(item.day, hours.sitting_of(offer, *_span(item))) for item, offer in timed}
    other = [item for item in items if item.kind == "journey" or (item.kind == "activity" and not item.offer)]
    days = {trip.first_day + timedelta(at) for at in range(1, trip.nights)} - {
        day for own in other for day in (own.day, own.last_day)
    }
    for sitting, hour in (("lunch", 13), ("dinner", 20)):
        kept_free = (
            day for day in days for own in terms.tastes if own.is_in_the_way("meal", day, 60 * hour, 60 * hour + 1)
        )
        eaten |= {(day, sitting) for day in kept_free}
        if without := [wording.day_label(day) for day in sorted(days) if (day, sitting) not in eaten]:
            yield None, f"No {sitting} is planned on {', '.join(without)}."


def _of_one(trip: Trip, terms: Terms, step: Step, offer: Offer, item: Item) -> Iterator[str]:
    if trip.people and people_of(step) != trip.people:
        yield f"It is for {people_of(step)}, and the party is {trip.people}."
    if offer.kind == "stay" and (rooms := rooms_of(step) or offer.units(people_of(step))) < (terms.rooms or 1):
        yield f"It is for {wording.count(rooms, 'room')}, and the party wants {terms.rooms}."
    if terms.back_by and item.end and town_key(item.end_town) in (town_key(own.place) for own in trip.groups):
        last = trip.first_day and trip.first_day + timedelta(trip.nights)
        if last and f"{item.end:%F %H:%M}" > f"{last} {terms.back_by}":
            yield f"This does not keep to the goal: home by {terms.back_by}."
    if not offer.takes(people_of(step)):
        yield f"It has only {wording.count(offer.capacity or 0, 'place')}."
    if trip.first_day and item.day and not 0 <= (item.day - trip.first_day).days <= trip.nights:
        yield "It is outside the days of the trip."
    if item.start and offer.kind != "stay":
        if terms.not_before and _when(item)[1] < minute_of(terms.not_before):
            yield f"This does not keep to the goal: nothing before {terms.not_before}."
        late = item.end and (item.end.date() > item.start.date() or f"{item.end:%H:%M}" > terms.not_after)
        if terms.not_after and late:
            yield f"This does not keep to the goal: nothing after {terms.not_after}."


def route_faults(trip: Trip, terms: Terms, items: Sequence[Item]) -> Iterator[Said]:
    journeys = sorted((item for item in items if item.kind == "journey"), key=_when)
    for origin, to, by in trip.legs() if "journey" not in terms.arranged else ():
        leaving, arriving = (
            [item for item in journeys if town_key(getattr(item, end)) == town_key(town)]
            for end, town in (("town", origin), ("end_town", to))
        )
        if origin and to and not (leaving and arriving):
            yield None, f"No journey from {origin} to {to} is planned."
        for item in leaving if by else ():
            offer = item.steps[0].offered
            if offer and item in arriving and (mode_of(by) or by) not in offer.tags:
                yield item.id, f"This does not keep to the goal: by {by}."
    beds = {town_key(item.town) for item in items if item.kind == "stay"}
    for stop in trip.stops if "stay" not in terms.arranged and "" not in beds else ():
        if stop.nights and town_key(stop.city) not in beds:
            yield None, f"No stay in {stop.city} is planned."
