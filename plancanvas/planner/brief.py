"""Reads a goal into a brief and its steps, in the way that the model's profile and the catalog call for."""

from collections import deque
from collections.abc import Iterator

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.brief import brief_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.planner.reading import Reading
from plancanvas.planner.staged.actions import read_actions
from plancanvas.planner.trips.asking import is_about_a_trip, read_trip, restored
from plancanvas.planner.whole.leading import lead


def readings(planner: PlannerCore, board: Board) -> Iterator[Reading]:
    """Fuller and fuller, so that a map can show the first calls while the model reads on."""
    brief = brief_of(board.head)
    goal = Source((brief and brief.corrected) or board.goal)
    try:
        if brief and brief.trip:
            yield restored(planner, board, brief)
        elif planner.model.profile.leads:
            yield lead(planner, board, goal).corrected_to(brief)
        elif is_about_a_trip(planner.index, goal.text):
            yield from read_trip(planner, board, goal)
        else:
            yield from (reading.corrected_to(brief) for reading in read_actions(planner, board, goal))
    except Unusable as error:
        if error.outcome != "text":
            raise
        yield Reading(notes=(str(error),))


def read(planner: PlannerCore, board: Board) -> Reading:
    return deque(readings(planner, board), maxlen=1)[0]
