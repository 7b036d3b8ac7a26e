"""How long the solver takes over a made-up sheet: `python -m benchmarks.solver`. It needs no model."""

import csv
import io
import random
import statistics
import time
from datetime import date
from itertools import pairwise

from plancanvas.catalog.loading import travel_catalog
from plancanvas.catalog.offer_sheets import read_offers
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import Brief, Group, Stop, Trip, brief_of
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.trips.terms import Taste, Terms, indoors
from plancanvas.itinerary.proposing import solved

FIRST_DAY = date(2027, 5, 10)
TOWNS = {"Lisbon": (38.72, -9.14), "Porto": (41.15, -8.61), "Coimbra": (40.21, -8.42)}

_HOURS = ("Mo-Su 09:00-22:00", "Tu-Su 10:00-18:00", "Mo-Sa 12:00-15:00,19:00-23:00", "We-Mo 11:00-21:00", "")
_SORTS = {
    "meal": ["portuguese", "indian", "sushi", "pizza", "grill", "thai", "tapas"],
    "activity": ["museum", "park", "tour", "church", "gallery", "viewpoint", "pub"],
    "stay": ["hotel", "hostel", "apartment"],
}
_PRICES = {"meal": (8, 70), "activity": (0, 40), "stay": (40, 300), "journey": (20, 250)}
_SEEDS = 5


def made_up_sheet(count: int, seed: int) -> bytes:
    """All its offers lie in the trip's three towns, so that none can be passed over for its place."""
    chance, text = random.Random(seed), io.StringIO()
    columns = "id kind name city from to mode departs minutes price currency capacity min_nights category cuisines"
    sheet = csv.DictWriter(text, [*columns.split(), "opening_hours", "rating", "latitude", "longitude", "vegan"])
    sheet.writeheader()
    pairs = [(one, other) for one in ("Berlin", *TOWNS) for other in ("Berlin", *TOWNS) if one != other]
    for at in range(count):
        kind = "journey" if at < 2 * len(pairs) else chance.choices(list(_PRICES), (45, 38, 15, 2))[0]
        row = {
            "id": at,
            "kind": kind,
            "name": f"{kind} {at}",
            "price": chance.randint(*_PRICES[kind]),
            "currency": "EUR",
        }
        if kind == "journey":
            ends = pairs[at % len(pairs)]
            row |= {"from": ends[0], "to": ends[1], "mode": "flight" if "Berlin" in ends else "train"}
            sheet.writerow(
                row
                | {
                    "departs": f"{chance.randint(6, 20):02}:{chance.randrange(0, 60, 5):02}",
                    "minutes": chance.randint(90, 220),
                }
            )
            continue
        town, (north, east) = chance.choice(list(TOWNS.items()))
        row |= {
            "city": town,
            "latitude": round(chance.gauss(north, 0.012), 5),
            "longitude": round(chance.gauss(east, 0.015), 5),
        }
        row |= {
            "cuisines" if kind == "meal" else "category": chance.choice(_SORTS[kind]),
            "rating": chance.randint(30, 50) / 10,
        }
        if kind == "stay":
            sheet.writerow(row | {"capacity": chance.randint(1, 4), "min_nights": chance.choice([1, 1, 2, 3])})
        else:
            sheet.writerow(
                row
                | {"opening_hours": chance.choice(_HOURS), "vegan": "yes" * (kind == "meal" and chance.random() < 0.6)}
            )
    return text.getvalue().encode()


def a_week() -> Brief:
    tastes = (
        Taste(said="vegan food", stance="only", kind="meal", tags=("vegan",)),
        Taste(said="sushi", stance="want", kind="meal", tags=("sushi",)),
        Taste(said="no pubs", stance="avoid", kind="activity", tags=("pub",)),
    )
    trip = Trip(
        groups=(Group(place="Berlin"),),
        people=3,
        first_day=FIRST_DAY,
        stops=(Stop(nights=3), Stop(nights=2), Stop(nights=2)),
    )
    return Brief(trip=trip, terms=Terms(tastes=tastes, any_cities=True, any_nights=True))


def _seconds(count: int, seed: int) -> list[float]:
    """To read the sheet, to solve, and to solve again after rain, a sold-out hotel and a lower budget."""
    sheet, marks = made_up_sheet(count, seed), [time.perf_counter()]
    board = Board.new("A week", Catalog(travel_catalog().values(), read_offers({"offers.csv": sheet}).inventory))
    marks.append(time.perf_counter())
    board = accepted(board, solved(board, a_week(), "Draft", budget={"amount": 4500, "currency": "EUR"}))
    marks.append(time.perf_counter())
    brief, total = brief_of(board.head) or Brief(), sum(step.price.amount for step in board.steps if step.price)
    hotel = next(offer for step in board.steps if (offer := step.offered) and offer.kind == "stay")
    for taste in (
        indoors(date(2027, 5, 11)),
        Taste(said="sold out", stance="avoid", kind="stay", ids=(hotel.id,)),
        None,
    ):
        terms = (brief.terms or Terms()).model_copy(
            update={"tastes": (*(brief.terms or Terms()).tastes, *filter(None, [taste]))}
        )
        solved(
            board,
            brief.changed(terms=terms),
            "Edit",
            budget=None if taste else {"amount": int(0.9 * total), "currency": "EUR"},
            fills=False,
        )
        marks.append(time.perf_counter())
    return [later - earlier for earlier, later in pairwise(marks)]


if __name__ == "__main__":
    _seconds(100, 0)  # The libraries and the gazetteer are loaded once.
    for size in (500, 50_000):
        runs = list(zip(*(_seconds(size, seed) for seed in range(1, _SEEDS + 1)), strict=True))
        told = (
            f"{name} {statistics.median(own):.2f} s (at most {max(own):.2f})"
            for name, own in zip(("read", "solve", "rain", "sold out", "budget"), runs, strict=True)
        )
        print(f"{size:,} offers: {', '.join(told)}")
