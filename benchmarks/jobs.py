"""Goals for bulk work, drafted by the model that the settings name and then run against a local server.

    python -m benchmarks.jobs tuning|held [--show]

A plan is right if it changes exactly the records that the goal means, or reads all that it asks for. One that is not is
flagged if a finding says so before it runs.
"""

import json
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import data
from benchmarks.collections_server import Collections
from benchmarks.everyday import CATALOGS, CONTEXT
from plancanvas.catalog.loading import load_catalog
from plancanvas.checks.validate import is_valid, validate
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.execution.connections import Connections
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore

FOLDER = Path(__file__).with_name("job_cases")
FILES = {"hosting": CATALOGS / "netlify.swagger2.yaml", "desk": FOLDER / "desk.yaml"}


def outcome(planner: PlannerCore, case: dict[str, Any]) -> tuple[str, list[str]]:
    """With the plan, its findings and its calls in words."""
    board = Board.new(case["goal"], planner.index.catalog, CONTEXT)
    proposal = draft(planner, board)
    plan = accepted(board, proposal).plan if proposal.changes else board.plan
    findings = validate(plan, board.catalog)
    server = Collections(json.loads((FOLDER / f"{case['api']}.records.json").read_bytes()))
    connections = Connections(servers={tool.app or "": server.url for tool in board.catalog.values()})
    runs = bool(plan.steps) and is_valid(findings)
    succeeded = runs and Runner(plan, board.catalog, connections, Permissions(["127.0.0.1"], yes=True)).run().succeeded
    server.shutdown()
    server.server_close()
    writes, wanted = [call for call in server.calls if not call.startswith("GET")], case["calls"]
    made = all(any(re.fullmatch(own, call) for call in server.calls) for own in wanted)
    is_right = succeeded and made and len(writes) == sum(not own.startswith("GET") for own in wanted)
    told = [json.dumps([step.id, step.flow(), step.arguments], ensure_ascii=False) for step in plan.steps]
    told += [*(finding.message for finding in findings), *proposal.notes, " ".join(writes)]
    flagged = bool(findings) or not plan.steps
    return ("right, with a finding" if flagged else "right") if is_right else "flagged" if flagged else "silent", told


def main() -> None:
    engine, counts, times = data.engine(), Counter[str](), []
    indexes = {name: engine.index(load_catalog([path], lambda _: None)) for name, path in FILES.items()}
    try:
        for case in map(json.loads, (FOLDER / f"{sys.argv[1]}.jsonl").read_text(encoding="utf-8").splitlines()):
            planner = data.planner(indexes[case["api"]])
            started = time.monotonic()
            verdict, told = outcome(planner, case)
            counts[verdict] += 1
            times.append(time.monotonic() - started)
            if "--show" in sys.argv:
                print(f"{verdict}: {case['goal']}", *told, sep="\n    ", flush=True)
    finally:
        engine.close()
    print(dict(counts), f"median {median(times):.0f} s")


if __name__ == "__main__":
    main()
