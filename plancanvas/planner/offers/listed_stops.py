"""Holds a trip's stops against the nights that its goal spells out, as in "Rome 2n, Siena 1n, Rome 1n"."""

import re
from itertools import combinations

from plancanvas.domain.plans.brief import MOST_NIGHTS, Stop, Trip
from plancanvas.domain.values import wording
from plancanvas.planner.guard.tracing import Source

_FEWEST_IN_A_WEEK = 6
_NIGHTS = r"(?P<nights>\d\d?) ?(?:n|nts?|nights?)\b"


def with_listed_stops(trip: Trip, goal: Source) -> tuple[Trip, str]:
    """The model's form has each town once, so it loses a second stay in one. With the words that list the stops."""
    ways = {stop.city.casefold(): stop for stop in trip.stops if stop.city}
    town = f"(?P<town>{'|'.join(map(re.escape, ways))})"
    forms = (rf"(?i)\b{town}\W{{1,3}}(?:for )?{_NIGHTS}", rf"(?i)\b{_NIGHTS} (?:back )?(?:in |at )?{town}\b")
    listed = max((list(re.finditer(form, goal.text)) for form in forms), key=len) if ways else []
    named = [own["town"].casefold() for own in listed]
    if len(listed) <= len(ways) or set(named) != ways.keys() or sum(int(own["nights"]) for own in listed) > MOST_NIGHTS:
        return trip, ""
    stops = (
        Stop(city=ways[name].city, nights=int(own["nights"]), by=ways[name].by * (name not in named[:at]))
        for at, (name, own) in enumerate(zip(named, listed, strict=True))
    )
    guessed = {key: text for key, text in trip.guessed.items() if key != "nights"}
    return trip.changed(stops=tuple(stops), guessed=guessed), " ".join(own[0] for own in listed)


def miscounted(trip: Trip, goal: Source) -> list[str]:
    """A doubt, where a length that the goal states is that of no stop and no run of stops, or is given to several."""
    counts = [int(own) for own in re.findall(rf"(?i)\b{_NIGHTS}", goal.text)]
    nights = [own.nights or 0 for own in trip.stops]
    runs = {sum(nights[first:last]) for first, last in combinations(range(len(nights) + 1), 2)}
    for_each = re.search(r"(?i)\b(each|both|per|apiece)\b", next((own for own in goal.clauses() if "night" in own), ""))
    repeated = len(counts) == 1 and nights.count(counts[0]) > 1 and not for_each
    short = trip.nights < _FEWEST_IN_A_WEEK and re.search(r"(?i)\b(a|one) week (in|from|for)\b", goal.text)
    wrong = repeated or short or not runs >= set(counts)
    return [f"The trip is read as {wording.count(trip.nights, 'night')} in all. Is that right?"] * bool(wrong)
