"""Takes an instruction as the answer to a question that the plan has left open."""

from collections.abc import Collection

from plancanvas.domain.boards.answering import Answer, open_questions
from plancanvas.domain.boards.board import Board
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, today_of
from plancanvas.planner.staged.filling import fill
from plancanvas.retrieval.text import clauses, terms

_MOST_QUESTIONS = 3
_MOST_OTHER_WORDS = 2


def answered(planner: PlannerCore, board: Board, text: str, scope: Collection[str] | None) -> tuple[Board, str]:
    """The board with the answers that the text gives, and the words that may ask for something else."""
    said, used = Source(text), list[str]()
    for question, every in open_questions(board)[:_MOST_QUESTIONS]:
        places = [
            own for own in every if (scope is None or own[0] in scope) and not board.node(own[0]).step.is_locked(own[1])
        ]
        tool = board.catalog.get(board.node(places[0][0]).step.tool) if places else None
        if not tool or (name := places[0][1][1:]) not in tool.inputs.properties:
            continue
        if tool.trip and name != tool.trip.name:  # A day or a place bears on other steps too.
            continue
        if planner.yes("answers", question=question, said=text) > 0.5:
            value = fill(planner, tool, "", said, today_of(board), only=[name]).arguments.get(name)
            if said.states(value) and not (tool.trip and _is_only_mentioned(str(value), question, text)):
                board = Answer(tuple(places), value).run(board)
                used += [pointers.canonical(value), wording.spaced(name), question]
    known = set(terms(" ".join(used)))
    others = ((clause, set(terms(clause))) for clause in clauses(text))
    rest = (clause for clause, own in others if not own & known or len(own - known) > _MOST_OTHER_WORDS)
    return board, ", ".join(rest) if used else text


def _is_only_mentioned(name: str, question: str, text: str) -> bool:
    """A first name among other words, as in "Marc is coming", is none for a booking."""
    beside = {term for clause in clauses(text) if name.lower() in clause.lower() for term in terms(clause)}
    asked = set(terms(question))
    return " " not in name and not beside & asked and bool(beside - set(terms(name)))
