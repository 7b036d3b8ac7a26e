"""Makes and edits links without the map: choose what a link carries, or remove it."""

import streamlit as st

from components.desk import Desk
from components.picker import node_picker
from components.scene import link_key
from components.text import plain, quiet, title
from plancanvas.domain import graph, wording
from plancanvas.domain.commands import Connect, Disconnect
from plancanvas.domain.graph import Link
from plancanvas.planner.guard.linking import best_link, suggest_links

_MOST_SUGGESTIONS = 40


def _carries(desk: Desk, link: Link) -> str:
    if link.argument is None:
        return "Nothing: only the order"
    tool = desk.board.catalog.get(desk.board.node(link.target).step.tool)
    field = wording.field_label(link.argument, tool.inputs.at(link.argument) if tool else None)
    return f"{field} ← {wording.path_label(link.path)}"


def connect(desk: Desk, source: str, target: str) -> None:
    """Makes the most likely link between two nodes, and opens it."""
    board = desk.board
    if {source, target} <= board.nodes.keys():
        link = best_link(desk.index.embedder, board.catalog, board.nodes[source].step, board.nodes[target].step)
        desk.send(Connect(link), lambda: desk.pick(link))


def link_editor(desk: Desk, link: Link) -> None:
    board = desk.board
    title("Link")
    with st.container(gap="xxsmall"):
        for name, icon in ((link.source, "line_start_circle"), (link.target, "line_end_arrow")):
            label = plain(board.label(name))
            st.button(
                label,
                key=f"list-{icon}",
                icon=f":material/{icon}:",
                type="tertiary",
                on_click=desk.select,
                args=([name],),
            )
    if link.source in board.nodes:
        ends = board.node(link.source).step, board.node(link.target).step
        fitting = [found.link for found in suggest_links(desk.index.embedder, board.catalog, *ends)][:_MOST_SUGGESTIONS]
        options = list(dict.fromkeys([Link(link.source, link.target), *fitting, link]))
        key = f"carries-{link_key(link)}{link.path}"
        st.session_state[key] = link

        def change() -> None:
            if chosen := st.session_state[key]:
                desk.send(Connect(chosen, replacing=link), lambda: desk.pick(chosen))

        st.selectbox(
            "It carries", options, format_func=lambda option: _carries(desk, option), key=key, on_change=change
        )
        quiet(
            "Fields whose types fit are listed, best match first."
            if fitting
            else "No output of the first step fits an argument of the second."
        )
    st.button("Remove link", icon=":material/link_off:", on_click=desk.send, args=(Disconnect(link),))


def node_links(desk: Desk, name: str) -> None:
    """A node's links, and a way to add one."""
    board = desk.board
    for link in graph.links(board.steps):
        if name in (link.source, link.target):
            words = f"To “{board.label(link.target)}”" if link.source == name else f"From “{board.label(link.source)}”"
            st.button(
                plain(words),
                key=f"list-link-{link_key(link)}",
                icon=":material/link:",
                type="tertiary",
                on_click=desk.pick,
                args=(link,),
            )
    others = [
        other
        for other in dict.fromkeys([*board.order, *board.nodes])
        if other != name and board.nodes[other].status != "rejected"
    ]
    hint, key = "Choose a step or candidate", f"link-to-{name}"
    node_picker(desk, "Link to a later step", hint, others, key, lambda target: connect(desk, name, target))
