"""Keeps a filter true to its list: a test that repeats what the list was asked for follows when that changes."""

from dataclasses import replace

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import FLOW, Step
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.selections import ItemTest, Selection, selection_of, spellings_of
from plancanvas.errors import Refused


def with_filters_following(board: Board, old: Step, new: Step) -> Board:
    for taker in (step for step in board.steps if "select" in step.workflow_keys or step.flow()):
        for place, reference in taker.sources():
            selection = selection_of(str(reference.get("select", "."))) if reference["$from"] == old.id else None
            if selection and (changed := _following(taker, selection, old, new)) != selection:
                step = board.planned(taker.id)
                value = reference | {"select": changed.written()}
                step = (
                    step.changed(**{place: value})
                    if place in FLOW
                    else step.changed(arguments=pointers.put(step.arguments, place, value))
                )
                board = board.with_node(board.node(taker.id).changed(step=step))
    return board


def _following(taker: Step, selection: Selection, old: Step, new: Step) -> Selection:
    tests = list(selection.tests)
    for key, was in old.arguments.items():
        now, field = new.arguments.get(key), pointers.join(key)
        repeats = [
            own
            for own in tests
            if (own.field, own.sign, str(own.value).casefold()) == (field, "==", str(was).casefold())
        ]
        if not repeats or now is None or pointers.same(was, now) or pointers.is_question(now):
            continue
        tests = [own for own in tests if own not in repeats]
        if pointers.is_placeholder(now) and not pointers.is_input(now):
            raise Refused(
                f"“{taker.label}” takes only what has this very {wording.spaced(key)}, and a filter can follow "
                "only a fixed value or an input. Remove that test first."
            )
        is_name = selection.either or (selection.take == "first" and not tests)
        tests += spellings_of(field, now) if is_name else [ItemTest(field, "==", now)]
    loose = selection.either or (selection.take == "first" and len({own.field for own in tests}) == 1)
    return (
        replace(selection, tests=tuple(tests), either=loose and len(tests) > 1)
        if tests != list(selection.tests)
        else selection
    )
