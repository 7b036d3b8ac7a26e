"""Tool choice and arguments under a profile, an environment and a policy, with the model that the settings name.

With `--prose`, only the held-back cases whose profiles are paragraphs.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks import data
from plancanvas.catalog.loading import load_catalog
from plancanvas.checks.boards import forbidden
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import pointers
from plancanvas.files import read_document
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore

FOLDER = Path(__file__).with_name("context_cases")
LEVELS = ("app", "tool", "required", "optional")


def claims(catalog: Catalog, calls: list[tuple[str, dict[str, Any]]]) -> dict[str, set[Any]]:
    """What calls assert at each level. No call at all asserts that, of the app and of the tool."""
    found: dict[str, set[Any]] = {level: set() for level in LEVELS}
    for name, arguments in calls:
        found["app"].add(catalog[name].app)
        found["tool"].add(name)
        for key, value in arguments.items():
            if not pointers.is_placeholder(value):
                level = "required" if key in catalog[name].inputs.required else "optional"
                found[level].add((name, key, str(value).casefold()))
    return found if calls else found | {"app": {None}, "tool": {None}}


def run(planner: PlannerCore, cases: list[list[Any]]) -> list[str]:
    catalog, policy, counts = planner.index.catalog, (FOLDER / "rules.policy").read_text(), Counter[Any]()
    for goal, profile, environment, *answer in cases:
        board = Board.new(goal, catalog, {"profile": profile, "environment": environment}, policy)
        steps: tuple[Step, ...] = accepted(board, draft(planner, board)).steps
        counts["forbidden"] += len(forbidden(board, steps))
        wanted = claims(catalog, [(answer[0], answer[1] | answer[2])] if answer else [])
        for level, found in claims(catalog, [(step.tool, step.arguments) for step in steps]).items():
            counts[level, "right"] += 2 * len(found & wanted[level])
            counts[level, "all"] += len(found) + len(wanted[level])
    return [*(f"{counts[level, 'right'] / counts[level, 'all']:.2f}" for level in LEVELS), str(counts["forbidden"])]


def main() -> None:
    engine = data.engine()
    index = engine.index(load_catalog([FOLDER / "tools.yaml"], print))
    try:
        planner = data.planner(index)
        parts = {"prose": read_document(FOLDER / "prose.yaml")["held"]}
        parts |= {} if "--prose" in sys.argv else read_document(FOLDER / "cases.yaml")
        print("| Part | App | Tool | Required | Optional | Forbidden calls |\n" + "| --- " * 6 + "|")
        for part, cases in parts.items():
            print(f"| {part} |", " | ".join(run(planner, cases)), "|", flush=True)
    finally:
        engine.close()


if __name__ == "__main__":
    main()
