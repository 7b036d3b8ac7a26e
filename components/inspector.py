"""Shows the selection: a link, one node with its form, or several nodes."""

import functools
from collections.abc import Callable

import streamlit as st

from components.acknowledgement import acknowledgement
from components.desk import Desk
from components.form import form, json_view
from components.links import link_editor, node_links
from components.picker import node_picker
from components.text import empty_state, plain, quiet, title
from components.when import when_and_price
from plancanvas.domain import wording
from plancanvas.domain.commands import AddToPlan, Lock, Reject, Restore, Retool, Swap, TakeOut
from plancanvas.domain.tool import Tool
from plancanvas.evaluation.contrast import contrast
from plancanvas.retrieval.index import Index

_look_alikes = functools.lru_cache(maxsize=256)(Index.look_alikes)


def inspector(desk: Desk, preview: Callable[[str], None], comments: Callable[[str], None]) -> None:
    if desk.link is not None:
        link_editor(desk, desk.link)
    elif len(desk.selected) == 1:
        _node(desk, desk.selected[0], preview, comments)
    elif desk.selected:
        title(f"{len(desk.selected)} selected")
        with st.container(horizontal=True, gap="xsmall"):
            _membership(desk, desk.selected)
        with st.container(gap=None):
            for name in desk.selected[:30]:
                st.button(
                    plain(desk.board.label(name)),
                    key=f"list-one-{name}",
                    type="tertiary",
                    on_click=desk.select,
                    args=([name],),
                )
    else:
        empty_state(
            "Select a candidate to see its details and add it to the plan, or let “Draft a plan” pick a first set."
        )


def _membership(desk: Desk, names: tuple[str, ...]) -> None:
    if not desk.may("edit"):
        return
    statuses = {desk.board.node(name).status for name in names}
    if statuses != {"planned"}:
        st.button("Add to plan", type="primary", icon=":material/add:", on_click=desk.send, args=(AddToPlan(names),))
    if "planned" in statuses:
        st.button("Take out", icon=":material/remove:", on_click=desk.send, args=(TakeOut(names),))
    if statuses == {"rejected"}:
        st.button("Restore", on_click=desk.send, args=(Restore(names),))
    else:
        st.button(
            "Reject",
            help="It stays on the map as a cross, and is not suggested again.",
            on_click=desk.send,
            args=(Reject(names),),
        )


def _node(desk: Desk, name: str, preview: Callable[[str], None], comments: Callable[[str], None]) -> None:
    board = desk.board
    node = board.node(name)
    step, tool = node.step, board.catalog.get(node.step.tool)
    writes = tool is not None and tool.effect == "write"
    with st.container(gap="xxsmall"):
        title(board.label(name))
        if node.need and node.need not in (board.label(name), step.why):
            quiet(f"For: {node.need}")
        quiet(" ".join(filter(None, [step.why, "It may book or change something." if writes else ""])) or step.tool)
    with st.container(horizontal=True, gap="xsmall"):
        _membership(desk, (name,))
        if desk.may("edit"):
            st.button("More like this", disabled=desk.busy or tool is None, on_click=desk.more_like, args=(name,))
    comments(name)
    with st.container(gap="small"):  # So that a new finding does not shift the form, which would lose unsent text.
        for finding in desk.findings:
            if finding.step == name and finding.code != "open":
                (st.error if finding.level == "error" else st.warning)(plain(finding.message))
                acknowledgement(desk, finding)
        if tool is not None:
            _look_alike(desk, name, tool)
        if name in desk.forbidden and node.status != "planned":
            st.error(plain(desk.forbidden[name].reason))
            st.button("Show an allowed alternative", on_click=desk.find_alternative, args=(name,))
    tabs = st.tabs(["Details", "When, price", "Output", "JSON", "Links"], key="inspector-tab", on_change="rerun")
    details, when, output, raw, links = tabs
    if output.open and tool is not None:  # Nothing is called until the user looks.
        with output:
            preview(name)
    elif when.open:
        with when:
            when_and_price(desk, name)
    elif raw.open:
        with raw:
            quiet(f"{step.tool}: {wording.clip(tool.description, 400)}" if tool else step.tool)
            json_view(desk, step)
    elif links.open:
        with links:
            node_links(desk, name)
            if node.status == "planned":
                _swap(desk, name)
    else:
        with details, st.container(gap="xsmall"):
            key, lock = f"lock-step-{name}", Lock(name, "", "" not in step.locked)
            st.session_state[key] = "" in step.locked
            st.toggle("Lock the whole step", key=key, disabled=not desk.may("edit"), on_change=desk.send, args=(lock,))
            if tool is not None:
                form(desk, step, tool.inputs)


def _look_alike(desk: Desk, name: str, tool: Tool) -> None:
    for other in [desk.board.catalog[other] for other, _ in _look_alikes(desk.index, tool.name)[:1]]:
        with st.expander(
            plain(f"Easily mistaken for {wording.clip(wording.tool_label(other), 40)}"), icon=":material/warning:"
        ):
            quiet(f"{other.name}: {wording.clip(other.description, 200)}")
            quiet(contrast(tool, other, desk.index.keywords.rarity))
            st.button(
                "Use that tool instead",
                help="The values and links that fit are kept.",
                on_click=desk.send,
                args=(Retool(name, other.name), lambda: desk.select(list(desk.board.nodes)[-1:])),
            )


def _swap(desk: Desk, name: str) -> None:
    board, index = desk.board, desk.index
    own = board.node(name).step.tool

    spare = [other for other, node in board.nodes.items() if node.status == "candidate"]
    others = sorted(spare, key=lambda other: -index.likeness(own, board.nodes[other].step.tool))

    def swap(chosen: str) -> None:
        desk.send(Swap(name, chosen), lambda: desk.select([chosen]))

    node_picker(desk, "Swap for an alternative", "Its links are kept", others, f"swap-{name}", swap)
