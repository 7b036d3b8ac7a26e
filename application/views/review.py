"""What a program asked of the person, and what has changed since the last approval."""

from dataclasses import asdict
from typing import Any

from application.tab import Tab
from application.versions import changes_since, standing_of
from plancanvas.domain.boards.board import Board


def review_view(tab: Tab, board: Board, *, approved: bool) -> dict[str, Any]:
    standing = standing_of(tab.space, tab.id, approved=approved)
    review, versions = standing.review, standing.versions
    changes = changes_since(tab.space, tab.id, board, versions[0]) if versions and not approved else []
    return {
        "status": standing.status,
        "program": review.program if review else "",
        "note": review.note if review else "",
        "comment": standing.comment,
        "versions": list(map(asdict, versions)),
        "changes": list(map(asdict, changes)),
    }
