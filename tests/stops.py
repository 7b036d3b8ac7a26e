"""A trip of two stops, and what to look at in it."""

from plancanvas.checks.boards import findings_of
from plancanvas.domain.trips import schedule

GOAL = "Munich to Prague and Budapest by train on 2 June 2027, 2 nights each, 2 people, see Charles Bridge"


def frame(board):
    own = (step for step in board.steps if step.tool in ("search_trains", "search_stays"))
    return [step.label.removesuffix(", second class") for step in own]


def sights(board):
    items = schedule.schedule(board.steps, board.catalog, None)
    return [(item.town, item.day.day) for item in items if "name" in item.steps[0].arguments]


def doubts(board):
    return [finding.message for finding in findings_of(board) if finding.code in ("goal", "time")]
