"""Repair beside a single-path retry loop, with one model and one budget; and eight slow steps beside one."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from benchmarks import data, faulty_services
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.plan import FORMAT, Plan, Step
from plancanvas.domain.tools.outputs import is_empty
from plancanvas.domain.workflows.resolving import Scope
from plancanvas.execution.connections import CallLimits, Connections
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner
from plancanvas.execution.trying import Trier
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.repair import Search
from plancanvas.planner.repair_options import NOTHING_FOUND, mended

BUDGET = 8
HOSTS = ["127.0.0.1"]


def retry_loop(planner: PlannerCore, board: Board, trier: Trier) -> tuple[list[Step], int]:
    """It changes arguments just as a repair does, and tries again, but keeps to its tools and never backs up."""
    steps, outputs, calls = {step.id: step for step in board.steps}, dict[str, Any](), 0
    for name in board.order:
        while name not in outputs and calls < BUDGET:
            calls += 1
            result = trier.call(steps[name].changed(arguments=Scope(steps, outputs).arguments(steps[name])))
            if result.status == "ok" and not is_empty(result.output):
                outputs[name] = result.output
            else:
                steps[name] = mended(planner, board, steps[name], result.message or NOTHING_FOUND) or steps[name]
    return list(steps.values()), calls


def repair(planner: PlannerCore, board: Board, trier: Trier) -> tuple[list[Step], int]:
    search = Search(planner, board, trier.call, BUDGET)
    return list(accepted(board, search.proposal()).steps), search.calls


def _run(board: Board, steps: Sequence[Step], connections: Connections) -> list[Any]:
    runner = Runner(board.plan.changed(steps=steps), board.catalog, connections, Permissions(HOSTS), retries=False)
    return [result.output for result in runner.run().steps]


def in_parallel(services: faulty_services.Services, board: Board) -> None:
    services.answer = lambda *_: (time.sleep(1), (200, {}))[1]  # type: ignore[method-assign,func-returns-value]
    for count in (1, 8):
        steps = [Step(id=str(n), tool="a_hotels_search", arguments={"city": str(n)}) for n in range(count)]
        started = time.perf_counter()
        _run(board, steps, Connections())
        print(f"{count} steps of a second each: {time.perf_counter() - started:.2f} s")


def main() -> None:
    services, engine, counts = faulty_services.Services(), data.engine(), Counter[tuple[str, str]]()
    catalog, unlimited = faulty_services.catalog(services.url), Connections(limits=CallLimits(per_second=1000))
    try:
        planner = data.planner_for(catalog)
        for services.task in faulty_services.TASKS:
            job, fault = services.task
            plan = Plan.model_validate(
                {
                    "format": FORMAT,
                    "goal": f"Reviews of {job.thing} for {job.subject}",
                    "steps": faulty_services.steps(job, fault),
                }
            )
            board = Board.of(plan, catalog)
            for method in (retry_loop, repair):
                steps, calls = method(planner, board, Trier(plan, catalog, unlimited, HOSTS))
                passed = {"results": [{"id": f"review of {job.subject.casefold()}"}]} in _run(board, steps, unlimited)
                counts.update(
                    {
                        (method.__name__, fault): passed,
                        (method.__name__, "all"): passed,
                        (method.__name__, "calls"): calls,
                    }
                )
    finally:
        engine.close()
    for row in (*faulty_services.FAULTS, "all", "calls"):
        print(f"| {row} | {counts['retry_loop', row]} | {counts['repair', row]} |")
    in_parallel(services, board)


if __name__ == "__main__":
    main()
