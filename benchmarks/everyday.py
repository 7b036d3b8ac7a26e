"""Trips, instructions and tasks as people type them, with the model that the settings name.

    python -m benchmarks.everyday trips|instructions|tasks|changes FOLDER... [--show]

Changes are instructions on a plan of API calls. A folder holds the .jsonl file of that name, and it or its parent the
plans that instructions are given on. Only `--show` prints the failures.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import data
from plancanvas.api.plans import read_plan
from plancanvas.catalog.loading import load_catalog, travel_catalog, travel_policy
from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import pointers
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.planner.refine import refine

Case = dict[str, Any]
Facts = Iterator[tuple[str, bool]]
Planners = Callable[[Catalog], PlannerCore]

CONTEXT = {"environment": {"today": "2027-02-01"}}
CATALOGS = Path(__file__).parents[2] / "shared" / "catalogs"
WAYS = {"search_flights": "flight", "search_trains": "train|ground", "search_coaches": "coach|ground"}


def matches(pattern: Any, value: Any) -> bool:
    return not pattern or (isinstance(value, str) and re.search(str(pattern), value, re.IGNORECASE) is not None)


def holds(step: Step, tool: str, words: str) -> bool:
    known = [value for _, value in pointers.leaves(step.arguments) if not pointers.is_placeholder(value)]
    return re.fullmatch(tool or ".*", step.tool) is not None and matches(words, pointers.canonical(known))


def trip_facts(case: Case, steps: Sequence[Step]) -> Facts:
    legs = [
        (own.get(start), own.get(end), own.get(day), WAYS[step.tool].split("|"))
        for step in steps
        if step.tool in WAYS and (own := step.arguments)
        for start, end, day in (("origin", "destination", "date"), ("destination", "origin", "return_date"))
        if day in own
    ]
    for leg in case["legs"]:
        wanted = [leg.get(key) for key in ("from", "to", "date")]
        yield str(leg), any(all(map(matches, wanted, own)) and leg.get("by", "") in ("", *own[3]) for own in legs)
    for stay in case["stays"]:
        beds = (step.arguments for step in steps if step.tool == "search_stays")
        yield str(stay), any(all(matches(value, str(bed.get(name))) for name, value in stay.items()) for bed in beds)
    if "party" in case:
        counts = {
            str(step.arguments[name]) for step in steps for name in ("travellers", "guests") if name in step.arguments
        }
        yield f"party of {case['party']}", counts == {str(case["party"])}
    yield from ((f"has {pair}", any(holds(step, *pair) for step in steps)) for pair in case["has"])
    yield from ((f"never {pair}", not any(holds(step, *pair) for step in steps)) for pair in case["never"])


def task_facts(case: Case, board: Board) -> Facts:
    def is_one(pattern: str, name: str) -> bool:
        return re.fullmatch(pattern, board.node(name).step.tool) is not None

    data_links = [link for link in graph.links(board.steps) if link.argument]
    yield from ((tool, any(is_one(tool, name) for name in board.order)) for tool in case["tools"])
    for giver, taker in case["links"]:
        yield f"{giver} → {taker}", any(is_one(giver, one.source) and is_one(taker, one.target) for one in data_links)
    yield from ((value, any(holds(step, "", re.escape(value)) for step in board.steps)) for value in case["values"])
    writes = [step.id for step in board.steps if board.catalog[step.tool].effect == "write"]
    yield "no other write", all(any(is_one(tool, name) for tool in case["tools"]) for name in writes)


def instruction_facts(case: Case, before: Board, after: Board) -> Facts:
    now = {step.id: step for step in after.steps}
    for step in (step for step in before.steps if step.id not in case["free"] or step.id in case["sets"]):
        if step.id in case["removes"] or step.id not in now:
            yield f"{step.id} goes or stays", (step.id in now) != (step.id in case["removes"])
        else:
            own, sets = now[step.id].arguments, case["sets"].get(step.id, {})
            expected = (own if step.id in case["free"] else step.arguments) | sets
            yield f"{step.id} is {own}", pointers.same(own, expected)
    added = [step for step in after.steps if step.id not in before.order]
    yield from ((f"adds {pair}", any(holds(step, *pair) for step in added)) for pair in case["adds"])
    allowed = {*case["free"], *(tool for tools, _ in case["adds"] for tool in tools.split("|"))}
    yield f"adds only that: {[step.label for step in added]}", all(step.tool in allowed for step in added)


def tools_and_policy(case: Case) -> tuple[Catalog, str]:
    if "catalog" in case:
        return load_catalog([CATALOGS / case["catalog"]], lambda _: None), ""
    return travel_catalog(), travel_policy()


def board_for(case: Case) -> Board:
    catalog, policy = tools_and_policy(case)
    return Board.new(case["goal"], catalog, CONTEXT, policy)


def outcome(kind: str, case: Case, folder: Path, planners: Planners) -> tuple[list[tuple[str, bool]], Board]:
    if "instruction" in case:
        files = (own / case.get("plan", "plan.json") for own in (folder, folder.parent))
        before = Board.of(read_plan(next(filter(Path.exists, files))), *tools_and_policy(case))
        after = accepted(before, refine(planners(before.catalog), before, case["instruction"]))
        return list(instruction_facts(case, before, after)), after
    board = board_for(case)
    board = accepted(board, draft(planners(board.catalog), board))
    return list(trip_facts(case, board.steps) if kind == "trips" else task_facts(case, board)), board


def measure(kind: str, cases: Sequence[tuple[Path, Case]], planners: Planners, show: bool) -> None:
    facts, whole, told, seconds = list[bool](), list[bool](), list[bool](), list[float]()
    for folder, case in cases:
        started = time.monotonic()
        try:
            found, board = outcome(kind, case, folder, planners)
            flags = [doubt.message for doubt in doubts(board.plan, board.catalog)] if board.order else ["No plan."]
        except Unusable as error:
            found, flags = [(str(error), False)], [str(error)]
        seconds.append(time.monotonic() - started)
        facts += [true for _, true in found]
        whole.append(all(true for _, true in found))
        told.append(bool(flags) != whole[-1])
        if show:
            wrong = [name for name, true in found if not true]
            print("WRONG" if wrong else "right", case.get("goal") or case["instruction"], wrong, flags, flush=True)
    figures = {"cases": len(whole), "wholly right": sum(whole), "facts": f"{sum(facts)} of {len(facts)}"}
    if kind in ("trips", "tasks"):
        unflagged = sum(not right and not true for right, true in zip(whole, told, strict=True))
        figures |= {"a goal finding exactly when wrong": sum(told), "wrong without one": unflagged}
    print(json.dumps(figures | {"median seconds": round(median(seconds), 1)}), flush=True)


def cases_in(kind: str, folders: Sequence[Path]) -> list[tuple[Path, Case]]:
    files = [folder / f"{kind}.jsonl" for folder in folders]
    return [(file.parent, json.loads(line)) for file in files for line in file.read_text("utf-8").splitlines()]


def main() -> None:
    kind, *folders = (argument for argument in sys.argv[1:] if argument != "--show")
    engine = data.engine()
    try:
        measure(kind, cases_in(kind, list(map(Path, folders))), data.planner_for, "--show" in sys.argv)
    finally:
        engine.close()


if __name__ == "__main__":
    main()
