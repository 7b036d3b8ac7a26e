"""The open questions of a plan, of which several steps may ask the same one."""

from dataclasses import dataclass
from typing import Any, ClassVar

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Edit
from plancanvas.domain.plans.plan import FLOW, Step
from plancanvas.domain.values import pointers

Place = tuple[str, str]
"""A step, and a pointer into its arguments."""


def open_questions(board: Board) -> list[tuple[str, list[Place]]]:
    """Each question, with every place that one answer would serve."""
    groups: dict[object, tuple[str, list[Place]]] = {}
    for step in board.steps:
        for pointer, question in step.questions():
            groups.setdefault(_subject(board, step, pointer, question), (question, []))[1].append((step.id, pointer))
    return list(groups.values())


def _subject(board: Board, step: Step, pointer: str, question: str) -> object:
    """A trip has one name on its bookings, but many days and places. Two calls of one tool differ in what they ask."""
    tool = board.catalog.get(step.tool)
    if tool is None or pointer in FLOW or step.is_locked(pointer) or (schema := tool.inputs.at(pointer)) is None:
        return step.id, pointer
    if tool.trip:
        return "name" if pointer == pointers.join(tool.trip.name) else (step.id, pointer)
    twins = [other.id for other in board.steps if other.tool == step.tool]
    return pointer, question, schema.kind, schema.description, twins.index(step.id)


@dataclass(frozen=True)
class Answer:
    """Gives one value to all of these places."""

    places: tuple[Place, ...]
    value: Any
    label: ClassVar[str] = "Answer a question"

    def run(self, board: Board) -> Board:
        for name, pointer in self.places:
            board = Edit(name, pointer, self.value).run(board)
        return board
