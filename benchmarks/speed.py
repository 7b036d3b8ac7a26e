"""Seconds until the map lights the likely tools, shows a first candidate, and has the whole trip.

Run with `python -m benchmarks.speed`. The model has read the starts of its prompts, as it does when the app starts.
"""

import time
from pathlib import Path
from statistics import median

from benchmarks import data, everyday
from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain.boards.board import Board
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.suggest import Appetite, likely_tools, suggest
from plancanvas.planner.warming import warm_up

TRIPS = 9
MOMENTS = ("Likely tools", "First candidate", "Whole trip")


def seconds_for(planner: PlannerCore, board: Board) -> dict[str, float]:
    started, seconds = time.monotonic(), dict[str, float]()

    def reached(moment: str) -> None:
        seconds.setdefault(moment, time.monotonic() - started)

    likely_tools(planner.index, board.goal)
    reached("Likely tools")
    for _ in suggest(planner, board, Appetite(), lambda _: reached("Whole trip")):
        reached("First candidate")
    return seconds


def main() -> None:
    engine, held = data.engine(), Path(__file__).with_name("everyday_cases") / "held"
    try:
        index = engine.index(travel_catalog())
        planner = data.planner(index)
        warm_up(planner)
        cases = everyday.cases_in("trips", [held])[:TRIPS]
        runs = [seconds_for(planner, everyday.board_for(case)) for _, case in cases]
    finally:
        engine.close()
    for moment in MOMENTS:
        own = [run[moment] for run in runs if moment in run]
        print(f"{moment}: median {median(own):.2f} s, at most {max(own):.2f} s, of {len(own)}")


if __name__ == "__main__":
    main()
