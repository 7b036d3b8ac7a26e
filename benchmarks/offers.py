"""Trips over offers, from the goal's own words, with the model that the settings name.

    python -m benchmarks.offers DATA travelplanner|helsinki|edits [held|tuning]

DATA holds the folders `travelplanner` and `helsinki`. The cases in offer_cases/ are model-labelled.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

import plancanvas
from benchmarks.data import engine, planner_for
from benchmarks.trip_rules import OfferUse, broken_rules, is_open, uses_in
from plancanvas.catalog.offer_sheets import SAMPLE
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import Brief, Group, Stop, Trip
from plancanvas.domain.trips.terms import Taste, Terms
from plancanvas.itinerary.proposing import solved
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.refine import refine

Case = dict[str, Any]
Planners = Callable[[plancanvas.Catalog], PlannerCore]

_HELD = {f"trip-{number}" for number in range(10, 43, 4)} - {"trip-38"}
_TODAY = {"environment": {"today": "2027-01-04"}}
_OUTDOORS = ("park", "viewpoint", "boat")
_KEPT = 0.6


def cases_of(data: Path, kind: str, part: str) -> list[Case]:
    file = (
        data / kind / "cases.jsonl"
        if kind == "travelplanner"
        else Path(__file__).with_name("offer_cases") / f"{kind}.jsonl"
    )
    every = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return [case for case in every if part in ("", case.get("part") or ("held" if case["id"] in _HELD else "tuning"))]


def outcome(data: Path, kind: str, case: Case, planners: Planners) -> tuple[Board, list[str]]:
    """The board, and what is wrong with its plan."""
    sheet = {"helsinki": data / kind / "places.csv", "edits": SAMPLE}.get(kind) or data / kind / f"{case['id']}.csv"
    catalog = plancanvas.load_catalog(inventories=[sheet], warn=lambda _: None)
    if kind == "edits":
        before = lisbon(catalog)
        board = accepted(before, refine(planners(catalog), before, case["instruction"]))
        was, now = (uses_in(own.plan.to_json(), sheet) for own in (before, board))
        return board, list(_of_an_edit(case, was, now, board))
    board = Board.new(case["goal"], catalog, _TODAY)
    board = accepted(board, draft(planners(catalog), board))
    uses = uses_in(board.plan.to_json(), sheet)
    return board, list(broken_rules(uses, case["needs"]) if kind == "travelplanner" else _of_a_stay(case, uses, board))


def lisbon(catalog: plancanvas.Catalog) -> Board:
    """From Tuesday 11 May to Friday, for two, with the castle on the Wednesday."""
    trip = Trip(
        groups=(Group(place="Berlin"),), people=2, first_day=date(2027, 5, 11), stops=(Stop(city="Lisbon", nights=3),)
    )
    castle = Taste(said="the castle", stance="want", kind="activity", tags=("castle",), day=date(2027, 5, 12))
    board = Board.new("Lisbon from Berlin for two, 11 to 14 May 2027", catalog, _TODAY)
    board = accepted(board, solved(board, Brief(trip=trip, terms=Terms(tastes=(castle,))), "Draft"))
    return accepted(board, solved(board, Brief(trip=trip, terms=Terms()), "Draft"))


def _is(use: OfferUse, word: str) -> bool:
    return word in f"{use.row['category']} {use.row['cuisines']}".lower()


def _people(board: Board) -> set[int]:
    return {step.arguments["people"] for step in board.steps}


def _of_a_stay(case: Case, uses: list[OfferUse], board: Board) -> Iterator[str]:
    visits = [use for use in uses if use.row["kind"] != "stay"]
    days = {(use.start.date() - date.fromisoformat(case["first_day"])).days for use in visits}
    yield from ["the wrong days"] * (days != set(range(case["nights"] + 1)))
    yield from ["the wrong party"] * (_people(board) != {case["people"]})
    yield from (f"{use.row['name']} is closed" for use in visits if is_open(use) is False)
    yield from (
        f"no {name}"
        for name in case.get("named", ())
        if not any(name in use.row["name"] and "Bistro" not in use.row["name"] for use in uses)
    )
    yield from (f"no {word}" for word in case.get("some", ()) if not any(_is(use, word) for use in uses))
    yield from (f"a {word}" for word in case.get("never", ()) if any(_is(use, word) for use in uses))
    yield from _of_limits(case, uses)


def _of_limits(case: Case, uses: list[OfferUse]) -> Iterator[str]:
    for use in uses:
        column = case.get("all_places") or (use.row["kind"] == "meal" and case.get("all_meals"))
        if column and use.row[column] not in ("yes", "only") and not _is(use, column):
            yield f"{use.row['name']} is not {column}"
        if use.row["kind"] in ("meal", "activity") and f"{use.start:%H:%M}" < case.get("not_before", ""):
            yield f"{use.row['name']} is too early"


def _of_an_edit(case: Case, before: list[OfferUse], after: list[OfferUse], board: Board) -> Iterator[str]:
    def on(uses: list[OfferUse], day: int, kind: str) -> list[OfferUse]:
        return [
            use for use in uses if use.row["kind"] == kind and (use.start.date() - before[0].start.date()).days == day
        ]

    def other(uses: list[OfferUse]) -> list[str]:
        what, _, day = case["other"].partition(" ")
        found = [
            own
            for own in on(uses, int(day or 0), "meal" if day else what)
            if not day or (own.start.hour > 16) == (what == "dinner")
        ]
        return [use.row["id"] for use in found]

    total, was = sum(step.price.amount for step in board.steps if step.price), lisbon(board.catalog)
    checks: dict[str, Callable[[Any], bool]] = {
        "fewer": lambda day: len(on(after, day, "activity")) < len(on(before, day, "activity")),
        "dry": lambda day: (
            "outdoor" in str(board.head.to_json())
            and not any(_is(use, word) for use in on(after, day, "activity") for word in _OUTDOORS)
        ),
        "other": lambda _: bool(other(after)) and other(after) != other(before),
        "budget": lambda most: total <= most and (board.head.context or {}).get("budget", {}).get("amount") == most,
        "cheaper": lambda _: total < sum(step.price.amount for step in was.steps if step.price),
        "nights": lambda nights: (after[-1].start.date() - after[0].start.date()).days == nights,
        "people": lambda people: _people(board) == {people},
        "first_day": lambda day: f"{after[0].start:%F}" == day,
        "never": lambda word: word in str(board.head.to_json()) and not any(_is(use, word) for use in after),
        "some": lambda word: any(_is(use, word) for use in after),
        "gone": lambda name: not any(name in use.row["name"] for use in after),
        "on": lambda pair: any(pair[0] in use.row["name"] for use in on(after, pair[1], "activity")),
        "same": lambda _: after == before,
    }
    yield from (f"not {key}" for key, holds in checks.items() if key in case and not holds(case[key]))
    yield from _of_limits(case, after)
    kept = {use.row["id"] for use in before} & {use.row["id"] for use in after}
    yield from ["too much changed"] * (len(kept) < _KEPT * min(len(before), len(after)))


def measure(data: Path, kind: str, part: str, planners: Planners) -> None:
    cases, right, began = cases_of(data, kind, part), 0, time.monotonic()
    for case in cases:
        right += not outcome(data, kind, case, planners)[1]
    print(f"{kind}: {right} of {len(cases)} right, {(time.monotonic() - began) / len(cases):.0f} s each")


if __name__ == "__main__":
    try:
        measure(Path(sys.argv[1]), sys.argv[2], "".join(sys.argv[3:]), planner_for)
    finally:
        engine().close()
