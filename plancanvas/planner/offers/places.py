"""Lays out the days of a trip that has no sheet, with places from OpenStreetMap or, failing that, from the model."""

from collections.abc import Callable
from itertools import islice

from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.commands import AddCandidates, apply
from plancanvas.domain.plans.brief import Brief, brief_of
from plancanvas.domain.trips.offers import FROM_THE_MODEL, Inventory, Offer
from plancanvas.domain.trips.terms import Terms
from plancanvas.domain.trips.towns import town_key
from plancanvas.errors import Refused
from plancanvas.itinerary.boards import trip_of
from plancanvas.itinerary.proposing import solved
from plancanvas.planner.offers.goal import stating_for
from plancanvas.planner.offers.planning import candidates
from plancanvas.planner.offers.wishes import read_wishes
from plancanvas.planner.planner import TEXT, PlannerCore, record, several
from plancanvas.planner.reading import Reading

REQUEST = "Fill the days"

Finder = Callable[[str], list[Offer]]
"""Gives a town's places."""

_CATEGORIES = ["landmark", "museum", "church", "castle", "park", "viewpoint", "market", "quarter", "beach", "zoo"]
_MOST_NAMED, _MOST_SPARE = 10, 120
_UNVERIFIED = (
    "The places are the model's own words, and marked as unverified: check that each exists, and when it is open."
)


def fill_days(planner: PlannerCore, board: Board, find: Finder | None) -> tuple[Proposal, tuple[Node, ...]]:
    """Around the steps that the plan has. The proposal is for the board with the candidates that come with it."""
    brief, trip = brief_of(board.head) or Brief(), trip_of(board)
    if not (trip and trip.stops and board.order):
        raise Refused("Draft the plan of a trip first. Its days can then be filled.")
    if trip.first_day is None or any(stop.nights is None for stop in trip.stops):
        raise Refused("Give the trip its first day and its nights first, under Brief.")
    towns = {stop.city: 2 * ((stop.nights or 0) + 1) for stop in trip.stops}
    places = Inventory(
        own for town, count in towns.items() for own in (find(town) if find else _named(planner, town, count))
    )
    if not places:
        raise Refused(f"No places were found in {' or '.join(towns)}.")
    stating = stating_for(planner, trip, brief.terms or Terms(arranged=("journey", "stay")), places)
    read_wishes(stating, board, " ".join([*towns, *(group.place for group in trip.groups)]))
    notes = [*[_UNVERIFIED] * (find is None), *stating.matcher.notes, *stating.matcher.doubts]
    brief = brief.changed(trip=trip, terms=stating.terms)
    spare = tuple(islice(candidates(planner, board, Reading(brief), places), _MOST_SPARE))
    with_them = apply(board, AddCandidates(spare))
    return solved(with_them, brief, REQUEST, notes=notes, inventory=places), spare


def _named(planner: PlannerCore, town: str, count: int) -> list[Offer]:
    """Only sights: of restaurants and hours a small model makes up too much."""
    count = min(count, _MOST_NAMED)
    shape = record({"places": several(record({"name": TEXT, "category": {"enum": _CATEGORIES}}), count)})
    named = planner.answer("name_places", shape, 40 * count, city=town, count=count)["places"]
    row = {"kind": "activity", "city": town, "unverified": "yes"}
    return [
        Offer.model_validate(row | own | {"id": f"{FROM_THE_MODEL}{town_key(town)}/{town_key(own['name'])}"})
        for own in named
        if town_key(own["name"]) not in ("", town_key(town))
    ]
