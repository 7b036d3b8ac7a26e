"""Decides which of a board's nodes match a search and its filters."""

from dataclasses import dataclass

from plancanvas.domain import pointers
from plancanvas.domain.board import Board
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import fold

_RELATED = 0.3
_NEAR_THE_BEST = 0.75


@dataclass(frozen=True)
class Filter:
    query: str = ""
    by_meaning: bool = False
    tools: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()

    @property
    def active(self) -> bool:
        return bool(self.query.strip() or self.tools or self.categories or self.statuses)


def matching(board: Board, index: Index, wanted: Filter) -> set[str]:
    names = [
        name
        for name, node in board.nodes.items()
        if (not wanted.tools or node.step.tool in wanted.tools)
        and (not wanted.statuses or node.status in wanted.statuses)
        and (not wanted.categories or _category(board, name) in wanted.categories)
    ]
    if not wanted.query.strip() or not names:
        return set(names)
    found = {name for name in names if all(word in _text(board, name) for word in fold(wanted.query).split())}
    return found | _by_meaning(board, index, names, wanted.query) if wanted.by_meaning else found


def _category(board: Board, name: str) -> str | None:
    tool = board.catalog.get(board.nodes[name].step.tool)
    return tool.category if tool else None


def _text(board: Board, name: str) -> str:
    step = board.nodes[name].step
    values = [str(value) for _, value in pointers.leaves(step.arguments) if not pointers.is_placeholder(value)]
    return fold(" ".join([board.label(name), step.tool, _category(board, name) or "", *values]))


def _by_meaning(board: Board, index: Index, names: list[str], query: str) -> set[str]:
    by_tool = index.scores(query)
    by_title = index.embedder.embed([board.label(name) for name in names]) @ index.embedder.embed([query])[0]
    rows = (index.row.get(board.nodes[name].step.tool) for name in names)
    scores = [
        max(float(own), 0 if row is None else float(by_tool[row])) for own, row in zip(by_title, rows, strict=True)
    ]
    floor = max(_RELATED, _NEAR_THE_BEST * max(scores))
    return {name for name, score in zip(names, scores, strict=True) if score >= floor}
