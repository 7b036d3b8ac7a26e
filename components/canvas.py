"""Mounts the map, and hands on each of its events exactly once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from components.desk import Desk
from components.links import connect
from components.scene import Scene, land_data, link_key
from plancanvas.domain import graph
from plancanvas.domain.commands import AddToPlan

SCRIPTS = Path(__file__).parents[1] / "assets" / "canvas"
ROUTE = "canvas"


def _component(name: str, function: str, css: str | None = None) -> Callable[..., Any]:
    """Streamlit takes one script, so this one only loads the modules that the app serves beside it."""
    loader = f"""const loading = import(new URL("{ROUTE}/main.js", document.baseURI));
export default (mount) => {{ loading.then((module) => module.{function}(mount)); }};"""
    return st.components.v2.component(name, js=loader, css=css)


def send_backdrop(desk: Desk, scene: Scene) -> None:
    """Call this outside the board's fragment, so that a click sends neither the land nor every node again."""
    _component("plancanvas_nodes", "takeBase")(key="nodes", data=scene.base(desk))
    _component("plancanvas_land", "takeLand")(key="land", data=land_data(desk.land, desk.board.catalog))


def canvas(desk: Desk, data: dict[str, Any]) -> None:
    key = f"map-{desk.id}"
    acknowledged: dict[str, int] = st.session_state.setdefault("acknowledged", {})

    def receive() -> None:
        message = st.session_state[key].get("outbox") or {"events": ()}
        for event in message["events"]:
            if event["number"] > acknowledged.get(message["sender"], 0):
                acknowledged[message["sender"]] = event["number"]
                _handle(desk, event)

    mount = _component("plancanvas_map", "showMap", (SCRIPTS / "canvas.css").read_text(encoding="utf-8"))
    mount(key=key, data=data | {"acknowledged": acknowledged}, on_outbox_change=receive)


def _handle(desk: Desk, event: dict[str, Any]) -> None:
    board = desk.board
    match event:
        case {"type": "select", "ids": names}:
            desk.select(names)
        case {"type": "add", "ids": names}:
            desk.send(AddToPlan(tuple(names)))
        case {"type": "more", "ids": [name, *_]}:
            desk.more_like(name)
        case {"type": "explore", "x": x, "y": y, "tools": tools}:
            desk.explore((x, y), tools)
        case {"type": "pick", "key": key}:
            desk.pick(next((link for link in graph.links(board.steps) if link_key(link) == key), None))
        case {"type": "link", "source": source, "target": target}:
            connect(desk, source, target)
