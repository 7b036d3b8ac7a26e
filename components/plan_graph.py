"""The plan as a left-to-right graph."""

import hashlib
import textwrap

import streamlit as st

from components.desk import Desk
from components.scene import PALETTE, STATES, color_of
from components.text import empty_state
from plancanvas.domain import graph, wording

_THEMES = {"light": ("#ffffff", "#1c2130"), "dark": ("#12151c", "#e8eaf0")}


def plan_graph(desk: Desk) -> None:
    # The import registers the component, which Streamlit only notes during a run of the page.
    from streamlit_agraph import Config, Edge, Node, agraph

    board = desk.board
    if not board.order:
        empty_state("The plan is empty. Add candidates to it, or use “Draft a plan”.")
        return
    ground, ink = _THEMES[st.context.theme.type or "light"]
    # agraph writes a node's id and title into the page as HTML, so they hold none of anybody's text.
    ids = {name: hashlib.sha256(name.encode()).hexdigest()[:12] for name in board.order}
    levels = graph.levels(board.steps)
    states = {
        name: (f"\n{STATES[own.status][0]} {own.status}", STATES[own.status][1]) for name, own in desk.results.items()
    }
    nodes = [
        Node(
            id=ids[step.id],
            label=textwrap.fill(f"{number}. {wording.clip(board.label(step.id), 70)}", 15)
            + states.get(step.id, ("", ""))[0],
            shape="box",
            level=levels[step.id],
            margin=8,
            borderWidth=2,
            color={
                "background": ground,
                "border": states[step.id][1] if step.id in states else PALETTE[color_of(desk.land, step.tool)],
                "highlight": {"background": ground},
            },
            font={"color": ink, "size": 15},
        )
        for number, step in enumerate(board.steps, 1)
    ]
    for node in nodes:
        del node.title  # It would be shown on hover, and opened as a URL on a double click.
    edges = [
        Edge(
            ids[link.source],
            ids[link.target],
            color=ink,
            dashes=link.argument is None,
            label=wording.field_label(link.argument).lower() if link.argument else "",
            font={"color": ink, "strokeColor": ground, "size": 12, "align": "top"},
        )
        for link in graph.links(board.steps)
        if link.source in ids
    ]
    config = Config(height=570, physics=False, hierarchical=True)
    config.layout["hierarchical"] |= {"direction": "LR", "levelSeparation": 175, "nodeSpacing": 95, "treeSpacing": 95}
    config.width, config.groups = "100%", {}
    clicked = agraph(nodes, edges, config)
    if clicked != st.session_state.get("graph-click"):
        st.session_state["graph-click"] = clicked
        if chosen := [name for name, hashed in ids.items() if hashed == clicked]:
            desk.select(chosen)
            st.rerun()
