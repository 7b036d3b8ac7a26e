"""Finds the nodes of a board that mean what a search asks for, in whatever words."""

from plancanvas.domain.boards.board import Board
from plancanvas.retrieval.index import Index

_RELATED = 0.3
_NEAR_THE_BEST = 0.75


def meant_by(board: Board, index: Index, query: str) -> list[str]:
    if not query.strip() or not (names := list(board.nodes)):
        return []
    by_tool = index.scores(query)
    texts = [offer.text if (offer := board.nodes[name].step.offered) else "" for name in names]
    titles = [text or board.label(name) for name, text in zip(names, texts, strict=True)]
    by_title = (index.cache.vectors if any(texts) else index.embedder.embed)(titles) @ index.embedder.embed([query])[0]
    rows = (index.row.get(board.nodes[name].step.tool) for name in names)
    scores = [
        max(float(own), 0 if row is None else float(by_tool[row])) for own, row in zip(by_title, rows, strict=True)
    ]
    floor = max(_RELATED, _NEAR_THE_BEST * max(scores))
    return [name for name, score in zip(names, scores, strict=True) if score >= floor]
