"""Finds the sheet's own name for a town that a goal spells otherwise, or calls by its airport."""

from difflib import get_close_matches

from plancanvas.domain.plans.brief import Trip
from plancanvas.domain.trips import towns
from plancanvas.domain.trips.offers import Inventory, words_in
from plancanvas.domain.trips.terms import Taste
from plancanvas.domain.trips.towns import town_key


def sheet_name(inventory: Inventory, name: str) -> str:
    """The sheet's own spelling of a town; empty if it does not have it."""
    key, names = town_key(name.partition(",")[0]), inventory.names
    if found := names.get(town_key(name)) or names.get(key):
        return found
    same = (own for own in names.values() if set(towns.towns_named(own)) & set(towns.towns_named(name)))
    misspelt = (names[own] for own in get_close_matches(key, names, 1, 0.8) if not towns.towns_named(name))
    return next(same, "") or _town_served_by(inventory, name) or next(misspelt, "")


def _town_served_by(inventory: Inventory, station: str) -> str:
    """Such as London for Heathrow: the one end of the journeys with that word that their names leave out."""
    is_a_place = towns.towns_named(station) or town_key(station) in towns.regions()
    own = set() if is_a_place else set(words_in(station))
    every = (offer for onward in inventory.journeys.values() for offers in onward.values() for offer in offers)
    ends = [
        {end for end in (offer.origin, offer.to) if not set(words_in(end)) <= set(words_in(offer.name))}
        for offer in every
        if own and own <= set(words_in(offer.name))
    ]
    common = set.intersection(*ends) if ends else set()
    return common.pop() if len(common) == 1 else ""


def only_stations(trip: Trip, inventory: Inventory) -> list[Taste]:
    """Who names an airport or a station leaves from no other in its town."""
    found = []
    for place in (own.place for own in trip.groups if town_key(own.place) not in inventory.names):
        if town := _town_served_by(inventory, place):
            there = (own for own in inventory if own.kind == "journey" and town in (own.origin, own.to))
            others = tuple(own.id for own in there if not set(words_in(place)) <= set(words_in(own.name)))
            found.append(Taste(said=f"from {place}", stance="avoid", kind="journey", ids=others))
    return found


def with_sheet_names(trip: Trip, inventory: Inventory) -> Trip:
    def named(name: str) -> str:
        return name and (sheet_name(inventory, name) or name)

    return trip.changed(
        groups=tuple(own.changed(place=named(own.place)) for own in trip.groups),
        stops=tuple(own.changed(city=named(own.city)) for own in trip.stops),
        home_from=named(trip.home_from),
    )
