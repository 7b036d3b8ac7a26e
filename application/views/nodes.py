"""The land, and each step or candidate on it."""

from functools import partial
from typing import Any

from application.views.offers import offer_view
from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.plans.plan import WORKFLOW, Step
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.flow_words import flow_in_words, gap_in_words
from plancanvas.domain.workflows.shapes import placeholders_in
from plancanvas.layout.land import Land
from plancanvas.recent import Recent

_COLORS = 8
_ICONS = {
    "flight": "flight",
    "train": "train",
    "coach": "directions_bus",
    "lodging": "hotel",
    "booking": "confirmation_number",
    "luggage storage": "luggage",
    "restaurant": "restaurant",
    "table reservation": "table_restaurant",
    "market": "storefront",
    "drinks": "local_bar",
    "tour": "tour",
    "sights": "museum",
    "entry tickets": "local_activity",
    "event": "theater_comedy",
    "outdoors": "hiking",
    "directions": "directions",
    "address": "location_on",
    "airport transfer": "local_taxi",
    "transit pass": "subway",
    "rental car": "directions_car",
    "forecast": "partly_cloudy_day",
    "packing list": "checklist",
    "visa check": "badge",
    "public holidays": "celebration",
    "currency exchange": "currency_exchange",
    "reminder": "event",
    "note": "sticky_note_2",
}
"""Material Symbols, by a tool's word in a trip."""
_METHODS = {"POST": "add", "DELETE": "delete"}
_lands: Recent[tuple[str, str], dict[str, Any]] = Recent(4)


def icon_of(tool: Tool | None) -> str:
    if tool is None:
        return "help"
    if tool.trip and tool.trip.word in _ICONS:
        return _ICONS[tool.trip.word]
    return "search" if tool.effect == "read" else _METHODS.get(tool.http.method.upper() if tool.http else "", "edit")


def color_of(land: Land, tool: str) -> int:
    """A tool's place in the palette, by its region."""
    return land.region_of.get(tool, -1) % _COLORS


def land_view(land: Land, catalog: Catalog) -> dict[str, Any]:
    return _lands.get((land.id, catalog.version), lambda: _land_view(land, catalog))


def _land_view(land: Land, catalog: Catalog) -> dict[str, Any]:
    def label(name: str) -> str:
        """An offer's own node bears its name."""
        return wording.tool_label(catalog[name]) if name in catalog else ""

    return {
        "id": land.id,
        "tools": [
            {"name": name, "label": label(name), "x": x, "y": y, "color": color_of(land, name)}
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


def node_view(board: Board, land: Land, node: Node) -> dict[str, Any]:
    step, (x, y) = node.step, node.at or (0, 0)
    view = {
        "id": step.id,
        "tool": step.tool,
        "x": x,
        "y": y,
        "title": board.label(step.id),
        "need": node.need,
        "why": step.why or "",
        "status": node.status,
        "origin": node.origin,
        "color": color_of(land, step.tool),
        "icon": icon_of(board.catalog.get(step.tool)),
        "tether": node.tether,
        "arguments": step.arguments,
        "fields": _fields(board, step),
        "locked": step.locked,
        "assumed": step.assumed,
        "edited": node.edited,
        "facts": [[pointer, wording.fact_label(fact)] for pointer, fact in step.from_context.items()],
        "price": str(step.price or ""),
    }
    if step.workflow_keys and (board.head.format == WORKFLOW or node.status != "planned"):
        name = partial(_quoted, board)
        view["flow"] = {key: flow_in_words(key, value, name) for key, value in step.flow().items()}
        view["gaps"] = {at: gap_in_words(gap, name) for at, gap in placeholders_in(step.arguments)}
    return view | offer_view(land, step, step.offered) if step.offered else view


def _quoted(board: Board, name: str) -> str:
    return f"“{board.label(name)}”"


def _fields(board: Board, step: Step) -> list[tuple[str, str, str]]:
    """A label, a value and a mark for each argument."""
    tool = board.catalog.get(step.tool)
    fields = []
    for name, value in step.arguments.items():
        pointer = pointers.join(name)
        schema = tool.inputs.at(pointer) if tool else None
        shown = wording.show(value, schema)
        if pointers.is_reference(value):
            shown = f"from “{board.label(str(value['$from']))}”"
        if pointers.is_text(value) or (pointers.is_reference(value) and value.keys() & {"select", "header"}):
            shown = gap_in_words(value, partial(_quoted, board))
        marks = {
            "open": pointers.is_question(value),
            "locked": step.is_locked(pointer),
            "assumed": pointer in step.assumed,
            wording.fact_label(step.from_context.get(pointer, "")): pointer in step.from_context,
        }
        mark = ", ".join(mark for mark, holds in marks.items() if holds)
        fields.append((wording.field_label(pointer, schema), wording.clip(shown, 80), mark))
    return fields
