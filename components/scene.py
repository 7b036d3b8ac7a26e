"""Describes a board and its land to the canvas, in the shapes of `assets/canvas/types.js`."""

from collections.abc import Collection
from typing import Any

from components.desk import Desk
from plancanvas.domain import graph, pointers, wording
from plancanvas.domain.board import Board
from plancanvas.domain.graph import Link
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Catalog
from plancanvas.layout.land import Land
from plancanvas.recent import Recent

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


def board_data(desk: Desk, matches: Collection[str], lit: Collection[str], hint: str) -> dict[str, Any]:
    board = desk.board
    numbers = {name: number for number, name in enumerate(board.order, 1)}
    faulty = {finding.step for finding in desk.findings if finding.level == "error"}
    nodes = [
        {
            "id": name,
            "x": node.at[0],
            "y": node.at[1],
            "title": board.label(name),
            "why": wording.clip(node.step.why or "", 240),
            "status": node.status,
            "color": color_of(desk.land, node.step.tool),
            "number": numbers.get(name, 0),
            "varied": node.origin == "varied",
            "dim": name not in matches,
            "faulty": name in faulty,
            "state": STATES.get(desk.results[name].status) if name in desk.results and name in numbers else None,
            "forbidden": desk.forbidden[name].reason if name in desk.forbidden else "",
            "fields": fields_in_words(board, node.step)[:10],
            "tether": node.tether,
        }
        for name, node in board.nodes.items()
        if node.at is not None
    ]
    links = [
        {"key": link_key(link), "source": link.source, "target": link.target, "data": link.argument is not None}
        for link in graph.links(board.steps)
    ]
    return {
        "board": desk.id,
        "land": desk.land.id,
        "nodes": nodes,
        "links": links,
        "selected": desk.selected,
        "link": link_key(desk.link) if desk.link else "",
        "lit": sorted(set(lit) - {node.step.tool for node in board.nodes.values()}),
        "hint": hint,
    }
