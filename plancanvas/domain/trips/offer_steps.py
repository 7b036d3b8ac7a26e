"""The steps that use an offer. Each carries its row, so that a plan can be checked without the sheet."""

from datetime import datetime

from plancanvas.domain.plans.plan import Price, Step
from plancanvas.domain.tools.tool import offer_tool
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.values import wording

USUAL_CURRENCY = "EUR"


def candidate_for(offer: Offer, people: int, currency: str, why: str = "", rooms: int | None = None) -> Step:
    """`currency` is that of a price whose row names none."""
    row = offer.to_json() | ({"currency": currency} if offer.price is not None and not offer.currency else {})
    tool, arguments = offer_tool(offer.kind), {"offer": offer.id, "people": people}
    arguments |= {"rooms": rooms} if rooms and offer.kind == "stay" else {}
    step = Step.model_validate({"id": tool, "tool": tool, "arguments": arguments, "offer": row})
    return priced(step.changed(title=offer.title, why=why, place=offer.address))


def timed(step: Step, start: datetime, end: datetime) -> Step:
    first, last = (getattr(own.tzinfo, "key", None) for own in (start, end))
    zones = {"zone": first, "end_zone": last if last != first else None}
    return priced(step.changed(starts=start.isoformat(), ends=end.isoformat(), **zones))


def people_of(step: Step) -> int:
    people = step.arguments.get("people")
    return people if type(people) is int and people > 0 else 1


def rooms_of(step: Step) -> int | None:
    rooms = step.arguments.get("rooms")
    return rooms if type(rooms) is int and rooms > 0 else None


def nights_of(step: Step) -> int:
    first, last = (wording.as_date(own) for own in (step.starts, step.ends))
    return (last - first).days if first and last else 0


def priced(step: Step) -> Step:
    """With its row's price for its party and its nights, unless a person has set one."""
    offer = step.offered
    if offer is None or step.tool != offer_tool(offer.kind) or (step.price and step.price.source == "user"):
        return step
    nights = nights_of(step) if offer.kind == "stay" else 1
    cost = offer.cost(people_of(step), nights, rooms_of(step)) if nights > 0 else None
    if cost is None:
        return step.changed(price=None) if step.price and step.price.source == "tool" else step
    amount = int(cost) if cost == cost.to_integral_value() else float(cost)
    return step.changed(price=Price(amount=amount, currency=offer.currency or USUAL_CURRENCY, source="tool"))
