"""What the inspector asks about a node or a link when that part of it is opened."""

from typing import Any

from application.tab import Tab
from plancanvas.domain.boards.clock_commands import clock_of
from plancanvas.domain.boards.trip_commands import item_of
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.trips.schedule import return_date
from plancanvas.domain.values import wording
from plancanvas.evaluation.contrast import contrast
from plancanvas.planner.guard.linking import suggest_links

_MOST_SUGGESTIONS = 40


def when(tab: Tab, name: str, way_back: bool = False) -> dict[str, Any]:
    board, item = tab.board, item_of(tab.board, name, way_back)
    step, clock = board.node(name).step, clock_of(board, item)
    payer = step if step.price else next((own for own in item.steps if own.price), item.steps[-1])
    return {
        "day": item.day.isoformat() if item.day else "",
        "last_day": item.last_day.isoformat() if item.kind == "stay" and item.offer and item.last_day else "",
        "returns": item.kind == "journey" and not way_back and return_date(item.arguments) is not None,
        "start": f"{clock.start:%H:%M}" if clock.start else "",
        "end": f"{clock.end:%H:%M}" if clock.end else "",
        "zone": clock.zone,
        "end_zone": clock.end_zone if item.kind == "journey" else "",
        "place": item.address,
        "payer": payer.id,
        "price": payer.price and payer.price.to_json(),
        "others": [
            f"“{own.label}” has a price too: {own.price}." for own in item.steps if own.price and own is not payer
        ],
    }


def zones(tab: Tab) -> list[str]:
    return contexts.zone_names()


def link_options(tab: Tab, link: Link) -> list[dict[str, Any]]:
    """What else it could carry, the best match first."""
    board = tab.board
    source, target = board.node(link.source).step, board.node(link.target).step
    tool = board.catalog.get(target.tool)
    fitting = [own.link for own in suggest_links(tab.index.embedder, board.catalog, source, target)]

    def words(own: Link) -> str:
        if own.argument is None:
            return "Nothing: only the order"
        field = wording.field_label(own.argument, tool.inputs.at(own.argument) if tool else None)
        return f"{field} ← {wording.path_label(own.path)}"

    options = dict.fromkeys([Link(link.source, link.target), *fitting[:_MOST_SUGGESTIONS], link])
    return [{"words": words(own), "link": vars(own)} for own in options]


def swaps(tab: Tab, name: str) -> list[str]:
    """The candidates, those for the same need and with the likest tool first."""
    board, index, own = tab.board, tab.index, tab.board.node(name)
    spare = [node for node in board.nodes.values() if node.status == "candidate" and not node.step.offered]
    spare.sort(key=lambda node: (node.need != own.need, -index.likeness(own.step.tool, node.step.tool)))
    return [node.step.id for node in spare]


def look_alike(tab: Tab, tool: str) -> dict[str, str] | None:
    own = tab.board.tool(tool)
    for other in [tab.board.catalog[name] for name, _ in tab.index.look_alikes(tool)[:1]]:
        return {
            "name": other.name,
            "label": wording.tool_label(other),
            "description": wording.clip(other.description, 200),
            "contrast": contrast(own, other, tab.index.keywords.rarity),
        }
    return None
