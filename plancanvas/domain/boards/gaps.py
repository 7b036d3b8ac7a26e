"""Taking a step out and adding it again gives the plan that there was, as far as the rest still stands."""

from contextlib import suppress
from typing import get_args

from plancanvas.domain.boards import editing
from plancanvas.domain.boards.board import Board, Gap, TimeField
from plancanvas.domain.boards.rules import settled
from plancanvas.domain.plans import graph
from plancanvas.domain.trips.offer_steps import priced
from plancanvas.domain.values import pointers
from plancanvas.errors import Refused


def gap_of(board: Board, name: str) -> Gap:
    step, at = board.planned(name), board.order.index(name)
    uses = [
        (own.id, pointer, value) for own in board.steps for pointer, value in own.sources() if own.at(pointer) is value
    ]
    return Gap(
        follows=board.order[at - 1] if at else None,
        precedes=next(iter(board.order[at + 1 :]), None),
        references=tuple(use for use in uses if name in (use[0], use[2]["$from"])),
        orders=tuple(
            (link.source, link.target)
            for link in graph.links(board.steps)
            if link.argument is None and name in (link.source, link.target)
        ),
        times={key: getattr(step, key) for key in get_args(TimeField)} if step.offered else None,
    )


def put_back(board: Board, name: str) -> Board:
    """Adds a node to the plan. A value that was given meanwhile stays, and so does an offer that took its time."""
    node = board.node(name)
    if node.status == "planned" or (gap := node.gap) is None:
        return editing.add_to_plan(board, name)
    others = board.order
    first, last = _position(board, gap.follows, back=True), _position(board, gap.precedes, back=False)
    at = next(own for own in (first, last, len(others)) if own is not None)
    step = priced(node.step.changed(**gap.times)) if gap.times and first == last == at else node.step
    board = board.with_node(node.changed(step=step, status="planned", gap=None))
    board = board.reordered((*others[:at], name, *others[at:]))
    for target, pointer, reference in gap.references:
        if absent := _absent(board, reference.get("$from", target), target):
            board = _hand_on(board, absent, references=((target, pointer, reference),))
        elif _is_open(board.node(target).step.at(pointer)):
            with suppress(Refused):
                board = settled(board, editing.set_value(board, target, pointer, reference))
    for source, target in gap.orders:
        if absent := _absent(board, source, target):
            board = _hand_on(board, absent, orders=((source, target),))
        else:
            with suppress(Refused):
                board = settled(board, editing.set_order(board, source, target, waits=True))
    return board


def _position(board: Board, name: str | None, *, back: bool) -> int | None:
    """The place in the plan beside a neighbour or, if that has left too, beside that one's."""
    passed = set()
    while name is not None:
        if name in board.order:
            return board.order.index(name) + back
        if name in passed or name not in board.nodes or (gap := board.nodes[name].gap) is None:
            return None
        passed.add(name)
        name = gap.follows if back else gap.precedes
    return 0 if back else len(board.order)


def _is_open(value: object) -> bool:
    return value is pointers.MISSING or pointers.is_question(value)


def _absent(board: Board, *ends: str) -> str | None:
    return next((end for end in ends if end not in board.order), None)


def _hand_on(board: Board, name: str, **links: tuple[object, ...]) -> Board:
    """A link whose other end is out of the plan too waits for that one."""
    node = board.nodes.get(name)
    if node is None or (gap := node.gap) is None:
        return board
    more = {key: (*getattr(gap, key), *own) for key, own in links.items()}
    return board.with_node(node.changed(gap=gap.model_copy(update=more)))
