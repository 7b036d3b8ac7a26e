"""A whole board, with its candidates, as one file."""

import json
from dataclasses import replace
from typing import Any, Final, Literal

from pydantic import ValidationError

from plancanvas.domain.boards.board import Board, Node, Options
from plancanvas.domain.boards.changes import Proposal, SetValue
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import first_problem
from plancanvas.domain.tools.tool import Catalog, Record, Tool
from plancanvas.errors import PlancanvasError

FORMAT: Final = "plancanvas-board/1"


class BoardFile(Record):
    format: Literal["plancanvas-board/1"]
    name: str
    plan: Plan
    nodes: tuple[Node, ...]
    tools: tuple[Tool, ...]
    """Those that the nodes use. As in a plan, they hold no address."""
    edits: tuple[SetValue, ...] = ()
    rejected: tuple[str, ...] = ()
    proposal: Proposal | None = None
    policy: str = ""
    options: Options = Options()
    land: str = ""

    def board(self, catalog: Catalog) -> Board:
        """On this catalog. The plan has the last word on its own steps."""
        board = Board.of(self.plan, catalog, self.policy)
        nodes = {
            node.step.id: node.changed(status="candidate") if node.status == "planned" else node for node in self.nodes
        }
        nodes |= {
            name: nodes.get(name, own).changed(step=own.step, status="planned") for name, own in board.nodes.items()
        }
        edits = tuple(edit for edit in self.edits if edit.step in nodes)
        return replace(
            board,
            nodes=nodes,
            edits=edits,
            rejected=self.rejected,
            proposal=self.proposal,
            options=self.options,
            land=self.land,
        )


def is_board_file(document: Any) -> bool:
    return isinstance(document, dict) and str(document.get("format")).startswith("plancanvas-board/")


def board_file_from(document: dict[str, Any], name: str) -> BoardFile:
    if document["format"] != FORMAT:
        raise PlancanvasError(
            f'{name} has the format "{document["format"]}"; this version reads "{FORMAT}". Upgrade Plancanvas.'
        )
    try:
        return BoardFile.model_validate(document)
    except ValidationError as error:
        raise PlancanvasError(f"{name} is not a well-formed board: {first_problem(error)}") from None


def board_text(name: str, board: Board) -> str:
    coming = [change.step.tool for change in (board.proposal.changes if board.proposal else ()) if change.kind == "add"]
    used = dict.fromkeys([*(node.step.tool for node in board.nodes.values()), *coming])
    document = {
        "format": FORMAT,
        "name": name,
        "plan": board.plan.to_json(),
        "nodes": [node.model_dump(mode="json", exclude_unset=True) for node in board.nodes.values()],
        "tools": [board.catalog[tool].for_plan().to_json() for tool in used if tool in board.catalog],
        "edits": [edit.model_dump(mode="json") for edit in board.edits],
        "rejected": board.rejected,
        "proposal": board.proposal and board.proposal.to_json(),
        "policy": board.policy,
        "options": board.options.model_dump(),
        "land": board.land,
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
