"""Describes a board and its land to the canvas, in the shapes of `assets/canvas/types.js`."""

import secrets
from collections.abc import Collection
from functools import partial
from typing import Any

from components.desk import Desk
from plancanvas.domain import graph, pointers, wording
from plancanvas.domain.board import Board, Node
from plancanvas.domain.graph import Link
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Catalog
from plancanvas.layout.land import Land
from plancanvas.recent import Memo, Recent

# Okabe and Ito's colours for colour-blind readers, with a violet and a grey in place of their yellow and black.
PALETTE = ("#0072b2", "#e69f00", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#8f7ee6", "#8a8f98")
STATES = {
    "ok": ("✓", "#009e73"),
    "failed": ("✕", "#d55e00"),
    "blocked": ("‖", "#b87400"),
    "skipped": ("–", "#8a8f98"),
    "running": ("…", "#0072b2"),
}
"""The sign and colour of a step's state in a run."""

_MOST_CHANGED = 100
_lands: Recent[tuple[str, str], dict[str, Any]] = Recent(4)


def color_of(land: Land, tool: str) -> int:
    """A tool's place in the palette, by its region."""
    return land.region_of.get(tool, -1) % len(PALETTE)


def link_key(link: Link) -> str:
    return pointers.canonical([link.source, link.target, link.argument])


def land_data(land: Land, catalog: Catalog) -> dict[str, Any]:
    return _lands.get((land.id, catalog.version), lambda: _land_data(land, catalog))


def _land_data(land: Land, catalog: Catalog) -> dict[str, Any]:
    return {
        "id": land.id,
        "palette": PALETTE,
        "tools": [
            {"name": name, "label": wording.tool_label(catalog[name]), "x": x, "y": y, "color": color_of(land, name)}
            for name, (x, y) in land.tools.items()
        ],
        **{
            level: [
                {"name": region.name, "x": region.at[0], "y": region.at[1]}
                for region in sorted(regions, key=lambda region: -len(region.tools))
            ]
            for level, regions in (("regions", land.regions), ("districts", land.districts))
        },
    }


def fields_in_words(board: Board, step: Step) -> list[tuple[str, str, str]]:
    """A label, a value and a mark for each argument."""
    tool = board.catalog.get(step.tool)
    fields = []
    for name, value in step.arguments.items():
        pointer = pointers.join(name)
        schema = tool.inputs.at(pointer) if tool else None
        shown = wording.show(value, schema)
        if pointers.is_reference(value):
            shown = f"from “{board.label(str(value['$from']))}”"
        marks = {
            "open": pointers.is_question(value),
            "locked": step.is_locked(pointer),
            "assumed": pointer in step.assumed,
            wording.fact_label(step.from_context.get(pointer, "")): pointer in step.from_context,
        }
        mark = ", ".join(mark for mark, holds in marks.items() if holds)
        fields.append((wording.field_label(pointer, schema), wording.clip(shown, 80), mark))
    return fields


def _view(desk: Desk, node: Node) -> dict[str, Any]:
    x, y = node.at or (0, 0)
    return {
        "id": node.step.id,
        "x": x,
        "y": y,
        "title": desk.board.label(node.step.id),
        "need": wording.clip(node.need, 80),
        "why": wording.clip(node.step.why or "", 240),
        "status": node.status,
        "color": color_of(desk.land, node.step.tool),
        "varied": node.origin == "varied",
        "fields": fields_in_words(desk.board, node.step)[:10],
        "tether": node.tether,
    }


class Scene:
    """What one tab's map has been sent. All nodes go once, as a base; after that, only those that differ from it."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._base: dict[str, Any] = {}
        self._memo = Memo()

    def base(self, desk: Desk) -> dict[str, Any]:
        if self.outgrown(desk.board):
            self._board = desk.board
            self._base = {
                "id": secrets.token_hex(6),
                "nodes": [_view(desk, node) for node in desk.board.nodes.values()],
            }
        return self._base

    def outgrown(self, board: Board) -> bool:
        known = self._board
        same = known is not None and (known.land, known.catalog.version) == (board.land, board.catalog.version)
        return not same or len(self._changed(board)) > _MOST_CHANGED

    def _changed(self, board: Board) -> list[str]:
        """With the steps whose cards name one that changed."""
        old = self._board.nodes if self._board else {}

        def find() -> list[str]:
            own = dict.fromkeys(name for name, node in board.nodes.items() if old.get(name) is not node)
            fed = (step.id for step in board.steps if any(link["$from"] in own for _, link in step.references()))
            return list(dict.fromkeys([*own, *fed, *(old.keys() - board.nodes.keys())]))

        return self._memo.get("changed", (board, old), find)

    def data(self, desk: Desk, matches: Collection[str], lit: Collection[str], hint: str) -> dict[str, Any]:
        board = desk.board
        return self._memo.get("board", (board, self._base), lambda: self._of_board(desk, lit)) | {
            "matches": list(matches) if len(matches) < len(board.nodes) else None,
            "faulty": list({finding.step for finding in desk.findings if finding.level == "error"}),
            "states": {name: STATES.get(result.status) for name, result in desk.results.items()},
            "forbidden": {name: verdict.reason for name, verdict in desk.forbidden.items()},
            "selected": desk.selected,
            "link": link_key(desk.link) if desk.link else "",
            "hint": hint,
        }

    def _of_board(self, desk: Desk, lit: Collection[str]) -> dict[str, Any]:
        board = desk.board
        return {
            "board": desk.id,
            "land": desk.land.id,
            "base": self._base["id"],
            "changed": {
                name: self._memo.get(
                    ("view", name), (node, board if node.step.needs() else None), partial(_view, desk, node)
                )
                if (node := board.nodes.get(name))
                else None
                for name in self._changed(board)
            },
            "order": board.order,
            "links": [[link.source, link.target, link.argument] for link in graph.links(board.steps)],
            "lit": sorted(set(lit) - {node.step.tool for node in board.nodes.values()}),
        }
