"""Decides whether a command is at odds with what others did since its author last looked."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.tools.arguments import label_in
from plancanvas.domain.values import pointers, wording
from plancanvas.errors import Refused
from store.parts import NODE

_PLACES = {"head": "the context", "options": "the board"}
_DERIVED = {"at": True, "tether": True, "edited": True, "gap": True, "step": {"title", "assumed", "from_context"}}


class Stale(Refused):
    """The command was not carried out. Given again by an author who has seen the news, it would be."""


class Busy(Refused):
    def __init__(self) -> None:
        super().__init__("The model is still working on this. Wait for it, or cancel it.")


@dataclass(frozen=True)
class Author:
    """Who changes a board, and the revision that they were looking at. None accepts whatever is there."""

    name: str
    seen: int | None = None
    board: Board | None = None
    """The board at that revision. With it, two values of one step count as two things."""
    insists: bool = False
    """Whether they mean to undo or redo a change that is not their own."""
    came_at: int | None = None
    """The revision that they first saw. A later change of another tab's is not their own."""


def check(author: Author, news: Collection[str], changed: Collection[str], before: Board, after: Board) -> None:
    """`news` are the parts that others changed, and `changed` those that the command does."""
    if news and after.head.approval is not None and after.head.approval != before.head.approval:
        raise Stale("The board was changed by someone else, or in another tab, before your approval. Look again.")
    for key in (key for key in news if key in changed):
        if key == "policy":
            raise Stale("The rules were changed by someone else, or in another tab, while you were editing them.")
        if key in _PLACES or key.startswith(NODE):
            _compare(key, author.board, before, after)


def _content(board: Board, key: str) -> dict[str, Any]:
    if key == "head":
        return board.head.context or {}
    if key == "options":
        return board.options.model_dump()
    node = board.nodes.get(key.removeprefix(NODE))
    return node.model_dump(mode="json", exclude=_DERIVED) if node else {}  # type: ignore[arg-type]


def _compare(key: str, seen: Board | None, before: Board, after: Board) -> None:
    if key not in _PLACES and key.removeprefix(NODE) not in before.nodes:
        return  # A new node may take the name of one that was undone.
    now, wanted = _content(before, key), _content(after, key)
    then = _content(seen, key) if seen else None
    for pointer in pointers.differences(now, wanted):
        if then is None or not pointers.same(pointers.get(then, pointer), pointers.get(now, pointer)):
            place = _PLACES.get(key) or f"“{before.label(key.removeprefix(NODE))}”"
            tool = before.catalog.get(before.nodes[key.removeprefix(NODE)].step.tool) if key not in _PLACES else None
            field = label_in(tool.inputs if tool else None, pointer.removeprefix("/step/arguments"))
            values = (wording.clip(wording.show(pointers.get(side, pointer)), 300) for side in (now, wanted))
            raise Stale(
                "{} of {} was changed by someone else, or in another tab. Theirs: {}. Yours: {}.".format(
                    field, place, *values
                )
            )
