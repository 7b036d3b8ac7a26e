"""What weighing a call's cost against its relevance does to a draft's number of calls, and to its recall."""

from statistics import fmean

from benchmarks import data
from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain.boards.board import Board
from plancanvas.evaluation.retrieval import recall
from plancanvas.planner.brief import read
from plancanvas.planner.draft import worthwhile

THRIFTS = (0, 0.25, 0.5, 0.75, 1)

# Model-labelled: the tools that each goal asks for in so many words.
TRIPS = {
    "Three days in Lisbon, flying from Berlin, we love food tours": "search_flights search_tours",
    "A weekend in Vienna by train, an opera, a vegan dinner": "search_trains search_events search_restaurants",
    "A week in Kyoto with kids, temples and parks, and convert 800 EUR to JPY": "find_sights convert_currency",
    "Four days in Oslo, a hotel with breakfast, and some hiking": "search_stays find_outdoor_trips",
    "A few days in Porto, rent a car, and visit a food market": "search_rental_cars find_markets",
    "A weekend trip to Prague by bus from Dresden, and a concert": "search_coaches search_events",
}


def main() -> None:
    engine = data.engine()
    index = engine.index(travel_catalog())
    try:
        planner = data.planner(index)
        readings = [read(planner, Board.new(goal, index.catalog)) for goal in TRIPS]
    finally:
        engine.close()
    for thrift in THRIFTS:
        kept = [[step.tool for step in worthwhile(index, reading, thrift)] for reading in readings]
        found = fmean(
            recall(own, tuple(wanted.split()), len(own)) for own, wanted in zip(kept, TRIPS.values(), strict=True)
        )
        print(f"{thrift:.0%}: {fmean(map(len, kept)):.2f} calls, recall {found:.0%}")


if __name__ == "__main__":
    main()
