"""Makes a board of an evaluated case, to see what went wrong."""

from plancanvas.domain.boards.board import Board, Node, checked_text
from plancanvas.domain.boards.commands import AddCandidates, apply
from plancanvas.domain.plans.plan import FORMAT
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.tools.arguments import faults, fits, with_questions
from plancanvas.domain.tools.tool import Catalog
from plancanvas.evaluation.answers import LINK, Solution, SolutionCall
from plancanvas.evaluation.planning import Line
from plancanvas.planner.guard.admission import candidate


def board_of(line: Line, catalog: Catalog) -> Board:
    """Its plan is the planner's, and the right calls are candidates, with what of their arguments fits."""
    plan = plan_from(line.get("plan") or {"format": FORMAT, "steps": []}, "The case's plan")
    plan = plan.changed(goal=checked_text(line["goal"], "goal"), approval=None, note=None)
    offered = [name for name in map(str, line.get("candidates") or ()) if name in catalog]
    board = Board.of(plan, Catalog(catalog[name] for name in offered) if offered else catalog)
    expected = Solution.model_validate(line.get("expected") or {})
    for call in expected.calls or [SolutionCall(tool=name) for name in expected.tools]:
        if (tool := board.catalog.get(call.tool)) is None:
            continue
        given = {name: value for name, value in call.arguments.items() if not LINK.fullmatch(str(value))}
        arguments = with_questions(
            tool.inputs, {name: value for name, value in given.items() if fits(tool, name, value)}
        )
        if not faults(tool, arguments):
            step = candidate(tool, arguments, "This is part of the right answer.", ())
            board = apply(board, AddCandidates((Node(step=step, origin="user"),)))
    return board
