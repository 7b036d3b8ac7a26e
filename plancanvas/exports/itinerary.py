"""A plan for people: a calendar, a printable itinerary, and a sheet."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, timedelta

from plancanvas.checks.budget import bill
from plancanvas.domain import pointers, wording
from plancanvas.domain.plan import Plan, Step
from plancanvas.domain.schedule import Item, schedule
from plancanvas.domain.tool import Tool
from plancanvas.errors import PlancanvasError
from plancanvas.secrecy import shown

Tools = Mapping[str, Tool]


def _label(step: Step, tools: Tools) -> str:
    return step.title or (
        wording.call_title(tools[step.tool], shown(step.arguments))
        if step.tool in tools
        else wording.sentence(wording.spaced(step.tool))
    )


def _details(item: Item, tools: Tools) -> Iterator[str]:
    for step in item.steps:
        for name, value in shown(step.arguments).items():
            schema = tools[step.tool].inputs.properties.get(name) if step.tool in tools else None
            if not pointers.is_reference(value):
                said = f"still open ({value['$ask']})" if pointers.is_question(value) else wording.show(value, schema)
                yield f"{wording.field_label(pointers.join(name), schema)}: {said}"
        yield from [f"Price: {step.price}"] * bool(step.price)


def ics(plan: Plan, tools: Tools) -> str:
    """Times are in UTC, which every calendar shows in its own zone. A step with only a day is an all-day event."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Plancanvas//Plan//EN")
    calendar.add("version", "2.0")
    items = [item for item in schedule(plan.steps, tools, plan.context) if item.day]
    if not items:
        raise PlancanvasError("No step of the plan has a day or a time, so a calendar would be empty.")
    for item in items:
        event, day = Event(), item.day or date.min
        # The same in every export, so that importing a revised plan updates its events.
        event.add(
            "uid", hashlib.sha256(f"{plan.goal}\n{item.id}\n{item.way_back}".encode()).hexdigest()[:32] + "@plancanvas"
        )
        event.add("dtstamp", datetime.now(UTC).replace(microsecond=0))
        event.add("summary", "Way back: " * item.way_back + wording.clip(_label(item.steps[0], tools), 500))
        event.add("description", "\n".join(" ".join(line.split()) for line in _details(item, tools)))
        if place := ", ".join(filter(None, [item.address, item.town])):
            event.add("location", wording.clip(place, 500))
        if item.start:
            event.add("dtstart", item.start.astimezone(UTC))
            if item.end and item.end.astimezone(UTC) > item.start.astimezone(UTC):
                event.add("dtend", item.end.astimezone(UTC))
        else:
            last = max(day, item.last_day or day)
            event.add("dtstart", day)
            event.add("dtend", min(last, date.max - timedelta(1)) + timedelta(1))
        calendar.add_component(event)
    return str(calendar.to_ical().decode())


def _plain(text: str) -> str:
    """Markdown shows it as it is: it starts no link, image, tag or emphasis."""
    escaped = re.sub(r"([\\`*_\[\]|~#])", r"\\\1", " ".join(text.split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown(plan: Plan, tools: Tools, approved: bool) -> str:
    items = schedule(plan.steps, tools, plan.context)
    lines = [f"# {_plain(plan.title or plan.goal or 'Itinerary')}", ""]
    lines += [
        f"Approved by {_plain(plan.approval.by)} on {_plain(plan.approval.at[:10])}."
        if plan.approval and approved
        else "A draft: it is not approved."
    ]
    for day in sorted({item.day for item in items}, key=lambda day: day or date.max):
        lines += ["", f"## {day:%A} {day.day} {day:%B %Y}" if day else "## Any day", ""]
        own = [item for item in items if item.day == day]
        for item in sorted(own, key=lambda item: (item.kind == "stay", item.start.timestamp() if item.start else 0)):
            names = "Way back: " * item.way_back + "; ".join(_label(step, tools) for step in item.steps)
            lines.append(f"- {item.hours + ' ' if item.hours else ''}**{_plain(names)}**")
            lines += [
                f"  - {_plain(detail)}"
                for detail in dict.fromkeys(
                    [*[f"Address: {item.address}"] * bool(item.address), *_details(item, tools)]
                )
            ]
    if (cost := bill(items, tools, plan.context)).lines:
        lines += [
            "",
            "## Cost",
            "",
            _plain(f"In all: {cost}." + (f" Budget: {wording.money(*cost.budget)}." if cost.budget else "")),
        ]
        lines += [line for problem in cost.problems() for line in ("", _plain(problem))]
    return "\n".join(lines) + "\n"


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    return "'" + value if re.match(r"[\t\r\n]|\s*[=+\-@＝＋－＠]", value) else value


def sheet(plan: Plan, tools: Tools) -> str:
    days = {step.id: item.day for item in reversed(schedule(plan.steps, tools, plan.context)) for step in item.steps}
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        ["id", "title", "tool", "day", "starts", "ends", "price", "currency", "price_source", "after", "arguments"]
    )
    for step in plan.steps:
        price = [step.price.amount, step.price.currency, step.price.source or ""] if step.price else ["", "", ""]
        times = [str(days.get(step.id) or ""), step.starts or "", step.ends or ""]
        arguments = json.dumps(shown(step.arguments), ensure_ascii=False)
        writer.writerow(
            map(_cell, [step.id, _label(step, tools), step.tool, *times, *price, " ".join(step.needs()), arguments])
        )
    return text.getvalue()
