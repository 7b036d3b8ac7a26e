"""The time zone of a town of the offers. A name alone may be that of a namesake on another continent."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.trips import towns
from plancanvas.domain.trips.offers import Inventory, Offer
from plancanvas.domain.trips.towns import Position, Town

_KM_A_MINUTE = {"flight": 18}
_OVERLAND_KM_A_MINUTE, _A_REGION_KM, _SLACK_KM = 6, 3000, 100
_WELL_KNOWN = 100_000
_MOST_COMPARED = 30


def zone_of(inventory: Inventory, town: str, name: str) -> ZoneInfo | None:
    """By its offers' coordinates, or its name, or else that of the town with the shortest journey to it."""
    ways = sorted(_journeys(inventory, town), key=lambda way: _reach(way[1]))
    others = [*(other for other, _ in ways), *inventory.towns][:_MOST_COMPARED]
    own = [(town, name), *((other, inventory.names[other]) for other in others if other)]
    return next(filter(None, (_own_zone(inventory, *one) for one in own)), None)


def _own_zone(inventory: Inventory, town: str, name: str) -> ZoneInfo | None:
    if middle := inventory.middle(town):
        return towns.zone_at(middle)
    reaches = sorted(((other, _reach(offer)) for other, offer in _journeys(inventory, town)), key=lambda own: own[1])
    around = reaches or [(other, _A_REGION_KM) for other in inventory.towns if other != town]
    marks = [(*mark, reach) for other, reach in around[:_MOST_COMPARED] if (mark := _mark(inventory, other))]

    def is_in_reach(own: Town) -> bool:
        return any(towns.kilometres(own.position, position) <= reach for position, _, reach in marks)

    namesakes = sorted(towns.towns_named(name), key=lambda own: -own.population)
    largest = max((size for _, size, _ in marks), default=0)
    trusted = (own for own in namesakes if own.population >= min(largest, _WELL_KNOWN))
    found = next(filter(is_in_reach, namesakes), None) or next(trusted, None)
    return contexts.zone(found.zone) if found else None


def _mark(inventory: Inventory, town: str) -> tuple[Position, int] | None:
    """Where it most likely is, with how many live there."""
    if middle := inventory.middle(town):
        return middle, _WELL_KNOWN
    found = towns.town_named(inventory.names.get(town, town))
    return (found.position, found.population) if found else None


def _journeys(inventory: Inventory, town: str) -> Iterator[tuple[str, Offer]]:
    """One for each town that it has a journey to or from."""
    yield from ((to, offers[0]) for to, offers in inventory.journeys.get(town, {}).items())
    yield from ((origin, onward[town][0]) for origin, onward in inventory.journeys.items() if town in onward)


def _reach(offer: Offer) -> int:
    """The most kilometres that a journey can cover."""
    speed = next((own for mode, own in _KM_A_MINUTE.items() if mode in offer.tags), _OVERLAND_KM_A_MINUTE)
    return _SLACK_KM + speed * (offer.minutes or _A_REGION_KM // _OVERLAND_KM_A_MINUTE)
