"""The finished boards that ship with the app. The embedded model planned them, and they open without it."""

import functools
import json
from dataclasses import replace
from pathlib import Path

from application.library import TRAVEL
from application.workspace import Workspace
from plancanvas.catalog.loading import travel_policy
from plancanvas.exports.board_file import BoardFile, board_file_from

_FOLDER = Path(__file__).with_name("example_boards")


@functools.cache
def examples() -> list[BoardFile]:
    return [board_file_from(json.loads(path.read_bytes()), path.name) for path in sorted(_FOLDER.glob("*.json"))]


def copy_of(space: Workspace, example: BoardFile) -> str:
    """A new board of the user's own. The files hold no tools or rules, so it has those of today."""
    catalog, sources = space.library.chosen([TRAVEL])
    board = example.board(catalog)
    tools = tuple(catalog[name].for_plan() for name in sorted({step.tool for step in board.steps}))
    board = replace(board, head=board.head.changed(tools=tools), policy=travel_policy())
    return space.create(board, sources, f"Example: {example.name}")
