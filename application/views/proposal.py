"""A proposal: its changes in words, and the plan as it would then be."""

import contextlib
from dataclasses import asdict
from typing import Any

from application.tab import Tab
from application.views.nodes import node_view
from application.views.plan import links_view
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.boards.diff import describe
from plancanvas.errors import Refused
from plancanvas.layout.land import Land
from plancanvas.planner import repair


def proposal_view(tab: Tab, board: Board, land: Land) -> dict[str, Any] | None:
    if (proposal := board.proposal) is None:
        return None
    then = board
    with contextlib.suppress(Refused):  # None of its changes may apply any more.
        then = tab.space.placer(tab.host.atlas, board.catalog, board.land).place(accepted(board, proposal))
    differing = (then.nodes[name] for name in then.order if then.nodes[name] is not board.nodes.get(name))
    return {
        "request": proposal.request,
        "notes": proposal.notes,
        "changes": [
            {"key": change.key, "kind": change.kind, "step": change.steps[0], "words": describe(board, change)}
            for change in proposal.changes
        ],
        "nodes": [node_view(then, land, node) for node in differing],
        "order": then.order,
        "links": links_view(then.steps),
        "tried": list(map(asdict, tab.running.tree())) if proposal.request == repair.REQUEST else [],
    }
