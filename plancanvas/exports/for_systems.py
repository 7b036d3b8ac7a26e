"""A plan for other programs: its days as JSON, its places as GeoJSON, and its steps as a sheet."""

import csv
import io
import json
import re
from datetime import timedelta
from decimal import Decimal
from typing import Any

from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.trips.schedule import schedule
from plancanvas.domain.values import wording
from plancanvas.exports.itinerary import Entry, Itinerary, Tools, flow_of, label_of
from plancanvas.secrecy import shown

_COLUMNS = ("id", "title", "tool", "day", "starts", "ends", "price", "currency", "price_source", "after", "arguments")


def days_json(itinerary: Itinerary) -> str:
    """In the shape of itinerary.schema.json."""
    bill, totals = itinerary.bill, itinerary.bill.totals
    main = bill.budget[1] if bill.budget and bill.budget[1] in totals else next(iter(totals), None)
    total = main and _money(totals[main], main) | {
        "estimated": any(line.estimated for line in bill.lines),
        "unknown_prices": len(bill.unknown),
        "other_currencies": [_money(amount, currency) for currency, amount in totals.items() if currency != main],
    }
    days = [
        {"date": day.date and day.date.isoformat(), "city": day.city or None, "items": list(map(_item, day.entries))}
        for day in itinerary.days
    ]
    approval = itinerary.approval and itinerary.approval.to_json()
    return _text(
        {
            "title": itinerary.title,
            "total": total or None,
            "approval": approval,
            "notices": [*itinerary.missing, *itinerary.notices],
            "days": days,
        }
    )


def _money(amount: Decimal, currency: str) -> dict[str, Any]:
    rounded = round(amount, wording.decimals_of(currency))
    return {"amount": int(rounded) if rounded == int(rounded) else float(rounded), "currency": currency}


def _item(entry: Entry) -> dict[str, Any]:
    item, offer = entry.item, entry.item.offer
    starts, ends = item.start or item.day, item.end or (item.last_day if item.last_day != item.day else None)
    found: dict[str, Any] = {
        "step": item.id,
        "kind": entry.kind,
        "title": entry.title,
        "starts": starts and starts.isoformat(),
        "ends": ends and ends.isoformat(),
        "place": entry.place or None,
        "price": entry.price and _money(Decimal(str(entry.price.amount)), entry.price.currency),
        "details": entry.facts,
    }
    found |= {"from": item.town, "to": item.end_town} if entry.kind == "journey" else {}
    found |= {"latitude": entry.position[0], "longitude": entry.position[1]} if entry.position else {}
    return found | ({"offer": offer.id, "unverified": offer.is_("unverified")} if offer else {})


def geojson(itinerary: Itinerary) -> str:
    """A day's line begins at the bed of the night before, if that is in the same town, and ends at its own."""
    features, beds = [], {day.date + timedelta(1): day.bed for day in itinerary.days if day.date and day.bed}
    for day in itinerary.days:
        dated = {"date": day.date and day.date.isoformat()}
        for entry in (own for own in day.entries if own.position):
            about = {key: value for key, value in _item(entry).items() if key not in ("latitude", "longitude")}
            features.append(_feature("Point", _point(entry), dated | about))
        stops = [beds.get(day.date) if day.date else None, *(own for own in day.entries if own.kind != "stay"), day.bed]
        line = [_point(own) for own in stops if own and own.position]
        if day.date and len(set(map(tuple, line))) > 1:
            features.append(_feature("LineString", line, dated | {"city": day.city}))
    return _text({"type": "FeatureCollection", "features": features})


def _point(entry: Entry) -> list[float]:
    return list(reversed(entry.position or ()))


def _feature(shape: str, coordinates: list[Any], about: dict[str, Any]) -> dict[str, Any]:
    return {"type": "Feature", "geometry": {"type": shape, "coordinates": coordinates}, "properties": about}


def _text(document: dict[str, Any]) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def safe_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", " ", value)
    return "'" + text if re.match(r"[\t\r\n]|\s*[=+\-@＝＋－＠]", text) else text


def sheet(plan: Plan, tools: Tools) -> str:
    days = {step.id: item.day for item in reversed(schedule(plan.steps, tools, plan.context)) for step in item.steps}
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    has_flow = any(step.flow() for step in plan.steps)
    writer.writerow([*_COLUMNS, *["flow"] * has_flow])
    for step in plan.steps:
        price = [step.price.amount, step.price.currency, step.price.source or ""] if step.price else ["", "", ""]
        times = [str(days.get(step.id) or ""), step.starts or "", step.ends or ""]
        arguments = json.dumps(shown(step.arguments), ensure_ascii=False)
        cells = [step.id, label_of(step, tools), step.tool, *times, *price, " ".join(step.needs()), arguments]
        writer.writerow(map(safe_cell, [*cells, *["; ".join(flow_of(step, plan, tools))] * has_flow]))
    return text.getvalue()
