"""A plan for those who travel: a page, Markdown, and a calendar."""

import hashlib
import math
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

from plancanvas.domain.trips.schedule import moment
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.exports.itinerary import Day, Entry, Itinerary

_FIRST_REVISION = datetime(2026, 1, 1, tzinfo=UTC)
_SKETCH, _MARGIN, _APART = (190, 150), 16, 17


def html(itinerary: Itinerary) -> str:
    from jinja2 import Environment

    template = Path(__file__).with_name("page.html.jinja").read_text(encoding="utf-8")
    page = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(template)
    shares = itinerary.bill.by(lambda line: line.category)
    return (
        page.render(
            trip=itinerary,
            sketch=_sketch,
            price=_price,
            shares={name: own for name, own in shares.items() if own.totals},
        )
        + "\n"
    )


def _price(entry: Entry) -> str:
    return "" if entry.price is None else wording.printable(str(entry.price)) if entry.price.amount else "Free"


def _sketch(day: Day) -> dict[int, tuple[int, int]]:
    """Where each of the day's stops in its last town lies in a small drawing, by its place among the entries."""
    stops = {
        at: own.position
        for at, own in enumerate(day.entries)
        if own.position and own.kind != "stay" and own.item.town in (day.city, "")
    }
    if len(set(stops.values())) < 2:
        return {}
    squeeze = math.cos(math.radians(next(iter(stops.values()))[0]))
    flat = {at: (east * squeeze, -north) for at, (north, east) in stops.items()}
    sides = [(min(own), max(own)) for own in zip(*flat.values(), strict=True)]
    scale = min((size - 2 * _MARGIN) / max(high - low, 1e-9) for size, (low, high) in zip(_SKETCH, sides, strict=True))
    drawn: dict[int, tuple[int, int]] = {}
    for at, point in flat.items():
        x, y = (
            size / 2 + (own - (low + high) / 2) * scale
            for own, size, (low, high) in zip(point, _SKETCH, sides, strict=True)
        )
        step = _APART / 4 if y < _SKETCH[1] / 2 else -_APART / 4
        while any(math.dist((x, y), other) < _APART for other in drawn.values()):
            y += step
        drawn[at] = round(x), round(y)
    return drawn


def _plain(text: str) -> str:
    """Markdown shows it as it is: it starts no link, image, tag or emphasis."""
    escaped = re.sub(r"([\\`*_\[\]|~#])", r"\\\1", wording.printable(text))
    return re.sub(r"&(?=\\?#?\w+;)", "&amp;", escaped).replace("<", "&lt;").replace(">", "&gt;")


def markdown(itinerary: Itinerary) -> str:
    lines = [
        f"# {_plain(itinerary.title)}",
        "",
        _plain(" · ".join(filter(None, [itinerary.summary, itinerary.standing]))),
        *(line for gap in itinerary.missing for line in ("", f"**{_plain(gap)}**")),
    ]
    for day in itinerary.days:
        lines += ["", f"## {day.label}" + (f" · {_plain(day.city)}" if day.city and day.date else ""), ""]
        lines += [f"- {_plain(day.leaving)}"] if day.leaving else []
        for entry in day.entries:
            head = f"{entry.hours} {f'{entry.role}: ' * bool(entry.role)}**{_plain(entry.title)}**".strip()
            lines.append(f"- {' · '.join(filter(None, [head, _plain(_price(entry))]))}")
            place = entry.place if entry.item.address else ""
            lines += [
                f"  - {_plain(own)}"
                for own in (", ".join(filter(None, [place, entry.way_there])), *entry.warnings, *entry.facts)
                if own
            ]
        lines += [] if day.entries or day.leaving else ["Nothing is planned."]
        lines += ["", f"Night at {_plain(day.bed.title)}."] if day.bed and day.bed not in day.entries else []
    if (cost := itinerary.bill).lines:
        budget = f" Budget: {wording.money(*cost.budget)}." if cost.budget else ""
        share = f" For each traveller: {itinerary.share}." * bool(itinerary.share)
        lines += ["", "## Cost", "", _plain(f"In all: {itinerary.total or 'unknown'}.{share}{budget}")]
        lines += [line for problem in cost.problems() for line in ("", _plain(problem))]
    return "\n".join([*lines, *(line for notice in itinerary.notices for line in ("", f"*{notice}*"))]) + "\n"


def ics(itinerary: Itinerary, goal: str) -> str:
    """Times are in UTC, which every calendar shows in its own zone. A step with only a day is an all-day event."""
    from icalendar import Calendar, Event, vText

    class Text(vText):
        def to_ical(self) -> bytes:
            """The library would take the backslash and the N of a Windows path for a line break."""
            return re.sub(r"[\\;,]", r"\\\g<0>", str(self)).replace("\n", "\\n").encode()

    calendar, now = Calendar(), datetime.now(UTC).replace(microsecond=0)
    calendar.add("prodid", "-//Plancanvas//Plan//EN")
    calendar.add("version", "2.0")
    dated = [(day.date, entry) for day in itinerary.days if day.date for entry in day.entries]
    if not dated:
        raise PlancanvasError("No step of the plan has a day or a time, so a calendar would be empty.")
    revised = (itinerary.approval and moment(itinerary.approval.at)) or now
    for day, entry in dated:
        event, item = Event(), entry.item
        # The same in every export of a trip that begins on that day, so that importing it again updates its events.
        identity = f"{goal}\n{dated[0][0]}\n{item.id}\n{item.way_back}"
        values: dict[str, Any] = {
            "uid": hashlib.sha256(identity.encode()).hexdigest()[:32] + "@plancanvas",
            "dtstamp": now,
            "sequence": max(0, int(revised.timestamp() - _FIRST_REVISION.timestamp()) // 60),
            "summary": Text(entry.title),
            "description": Text(
                "\n".join([*entry.warnings, *entry.facts, *[f"Price: {_price(entry)}"] * bool(entry.price)])
            ),
        }
        if place := entry.place or wording.printable(item.town):
            values["location"] = Text(wording.clip(place, 500))
        if entry.position:
            values["geo"] = entry.position
        if item.start and not (entry.kind == "stay" and item.offer):
            values["dtstart"] = item.start.astimezone(UTC)
            if item.end and item.end.astimezone(UTC) > values["dtstart"]:
                values["dtend"] = item.end.astimezone(UTC)
        else:
            values |= {
                "dtstart": day,
                "dtend": min(max(day, item.last_day or day), date.max - timedelta(1)) + timedelta(1),
            }
        for name, value in values.items():
            event.add(name, value)
        calendar.add_component(event)
    return str(calendar.to_ical().decode())
