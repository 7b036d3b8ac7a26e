"""What only a board does: covering a goal's needs, exploring a region, and following an instruction.

python -m benchmarks.boards [--goals | --instructions]
"""

import random
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import data
from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain import pointers
from plancanvas.domain.board import Board
from plancanvas.domain.commands import AddCandidates, accepted, apply
from plancanvas.domain.plan import FORMAT, Plan, Step
from plancanvas.evaluation.scoring import estimate
from plancanvas.files import read_document
from plancanvas.layout.land import provisional_land
from plancanvas.models.conversation import Account
from plancanvas.planner.planner import Planner
from plancanvas.planner.refine import refine
from plancanvas.planner.suggest import Appetite, explore, suggest

CASES = Path(__file__).with_name("board_cases")
_NEAR_A_CLICK = 5


def _planner(name: str) -> Planner:
    index = data.engine().index(travel_catalog()) if name == "travel" else data.index(name)
    return data.engine().planner(index, Account(), lambda *_: None, lambda _: None, threading.Event())


def _values(step: Step) -> set[tuple[str, str, str]]:
    leaves = (leaf for leaf in pointers.leaves(step.arguments) if not pointers.is_placeholder(leaf[1]))
    return {(step.tool, "", ""), *((step.tool, pointer, str(value)) for pointer, value in leaves)}


def _goals() -> tuple[list[float], list[float]]:
    """Whether each need has a candidate, and whether one click in a region of each board brings something new."""
    covered: list[float] = []
    new: list[float] = []
    chance = random.Random(0)
    for name, goals in read_document(CASES / "goals.yaml").items():
        planner = _planner(name)
        land = provisional_land(planner.index.catalog, planner.index.vectors)
        for goal, needs in goals:
            board = Board.new(goal, planner.index.catalog)
            board = apply(board, AddCandidates(tuple(suggest(planner, board, Appetite()))))
            tools = {node.step.tool for node in board.nodes.values()}
            missed = [need for need in needs if not tools & set(need.split("|"))]
            covered += [need not in missed for need in needs]
            known = {value for node in board.nodes.values() for value in _values(node.step)}
            near = land.tools_near(chance.choice(land.regions).at, _NEAR_A_CLICK)
            new.append(any(_values(node.step) - known for node in explore(planner, board, near, Appetite(6))))
            if missed or not new[-1]:
                print(f"{goal}: missed {missed}{'' if new[-1] else ', and the click gave nothing'}", file=sys.stderr)
    return covered, new


def _changes(before: Plan, after: Plan) -> dict[str, Any]:
    old, new = ({step.id: step for step in plan.steps} for plan in (before, after))
    found: dict[str, Any] = {name: None for name in old if name not in new}
    for name in old.keys() & new.keys():
        for pointer in pointers.differences(old[name].arguments, new[name].arguments):
            value = pointers.get(new[name].arguments, pointer)
            found[name + pointer] = None if value is pointers.MISSING else value
    added = [step.tool for name, step in new.items() if name not in old]
    return found | ({"+": added} if added else {})


def _instructions() -> Iterator[tuple[bool, bool]]:
    """Whether each is carried out, and whether all else is left alone."""
    for name, case in read_document(CASES / "instructions.yaml").items():
        planner = _planner(name)
        steps = [Step(id=own, tool=tool, arguments=arguments) for own, (tool, arguments) in case["steps"].items()]
        board = Board.of(Plan(format=FORMAT, goal=case["goal"], steps=tuple(steps)), planner.index.catalog)
        for instruction, wanted in case["instructions"]:
            found = _changes(board.plan, accepted(board, refine(planner, board, instruction)).plan)
            done = all(
                key in found
                and (bool(set(found[key]) & set(values)) if key == "+" else found[key] in (values or [None]))
                for key, values in wanted.items()
            )
            alone = found.keys() <= wanted.keys() and set(found.get("+", ())) <= set(wanted.get("+", ()))
            if not (done and alone):
                print(f"{instruction}: wanted {wanted}, got {found}", file=sys.stderr)
            yield done, alone


def main() -> None:
    figures: dict[str, Any] = {}
    try:
        if "--instructions" not in sys.argv:
            figures["Needs covered"], figures["Clicks with something new"] = _goals()
        if "--goals" not in sys.argv:
            figures["Instructions carried out"], figures["Nothing else changed"] = zip(*_instructions(), strict=True)
    finally:
        data.engine().close()
    for label, values in figures.items():
        print("{}: {mean}% ({low} to {high}), of {n}".format(label, **estimate(values)))


if __name__ == "__main__":
    main()
