"""What weighing a call's cost against its relevance does to a draft's number of calls, and to its recall."""

from datetime import date
from statistics import fmean

from benchmarks import data
from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain.tool import Catalog
from plancanvas.evaluation.retrieval import recall
from plancanvas.planner.facts import Facts
from plancanvas.planner.needs import likely_needs, worthwhile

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
    sets = {"travel": (travel_catalog(), {goal: tuple(tools.split()) for goal, tools in TRIPS.items()})}
    for name in ("nestful", "toolbench"):
        on_the_web = Catalog(tool.changed(call_cost="web") for tool in data.catalog(name).values())
        sets[name] = on_the_web, {case.goal: case.tools for case in data.cases(name) if case.tools}
    print("| Set |", " | ".join(f"{thrift:.0%}" for thrift in THRIFTS), "|\n" + "| --- " * (len(THRIFTS) + 1) + "|")
    for name, (catalog, cases) in sets.items():
        index, cells = data.engine().index(catalog), []
        goals = [Facts(goal, date.today()) for goal in cases]
        needs = [likely_needs(index, facts)[0] for facts in goals]
        for thrift in THRIFTS:
            kept = [
                {need.tool.name for need in worthwhile(index, *pair, thrift)} for pair in zip(goals, needs, strict=True)
            ]
            found = fmean(recall(list(own), wanted, len(own)) for own, wanted in zip(kept, cases.values(), strict=True))
            cells.append(f"{fmean(map(len, kept)):.2f} / {found:.0%}")
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
