"""The left side of the board: its toolbar, and the map, the table or the graph."""

import functools

import streamlit as st

from components import canvas
from components.appetite import appetite_sliders, chosen_appetite
from components.filter_bar import filter_bar
from components.menu import menu
from components.plan_graph import plan_graph
from components.table import table
from components.timeline import timeline
from components.when import own_step
from pages.board_context import context_view
from pages.board_costs import costs_view
from pages.tab import Tab
from plancanvas.domain.commands import AddTool
from plancanvas.planner.suggest import likely_tools
from plancanvas.retrieval.filters import Filter, matching
from plancanvas.retrieval.index import Index

MAP, DAYS, TABLE, GRAPH, CONTEXT, COSTS = VIEWS = ("Map", "Days", "Table", "Graph", "Context", "Costs")

_MOST_TOOLS_LISTED = 200
_LANES_HEIGHT = 600


def stage(tab: Tab) -> None:
    viewing = not tab.may("edit")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        view = st.segmented_control("View", VIEWS, default=MAP, required=True, key="view", label_visibility="collapsed")
        if view in (DAYS, CONTEXT, COSTS):
            wanted = Filter()
            st.space("stretch")
            menu("Add your own step", "own-step", lambda: own_step(tab), icon=":material/edit_note:", disabled=viewing)
        else:
            wanted = filter_bar(tab)
        menu("Suggest", "suggest", lambda: _suggest(tab), icon=":material/lightbulb:", disabled=viewing)
        menu("Add a tool", "add-tool", lambda: _add_tool(tab), icon=":material/add:", disabled=viewing)
    matches = matching(tab.board, tab.index, wanted) if wanted.active else tab.board.nodes.keys()
    if view in (MAP, DAYS):
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            with st.container(width=300 if view == DAYS else "stretch"):
                hint = _hint(tab, wanted, len(matches))
                canvas.canvas(
                    tab, tab.scene.data(tab, matches, _lit(tab.index, tab.board.goal), hint) | {"narrow": view == DAYS}
                )
            if view == DAYS:
                with st.container(key="sheet", gap="xsmall"):
                    timeline(tab, _LANES_HEIGHT)
        return
    with st.container(key="sheet", gap="xsmall"):
        if view == TABLE:
            table(tab, matches)
        else:
            {GRAPH: plan_graph, CONTEXT: context_view, COSTS: costs_view}[view](tab)


@functools.lru_cache(maxsize=8)
def _lit(index: Index, goal: str) -> list[str]:
    return likely_tools(index, goal) if goal else []


def _hint(tab: Tab, wanted: Filter, matches: int) -> str:
    if not tab.board.nodes:
        return (
            "The glowing tools matter to your goal. Candidates appear as they are written."
            if tab.busy
            else "No candidates yet. Use “Suggest”, click the map, or add a tool."
        )
    return f"{matches} of {len(tab.board.nodes)} match" if wanted.active else ""


def _suggest(tab: Tab) -> None:
    with st.container(width=320):
        appetite_sliders()
        regions = {region.name: region for region in tab.land.regions}
        where = st.selectbox("Where", regions, index=None, placeholder="For the whole goal")

        def start() -> None:
            st.session_state["suggest"] = False
            if where:
                tab.explore(regions[where].at, regions[where].tools)
            else:
                tab.do(lambda: tab.work.suggest(chosen_appetite()))

        st.button("Suggest more", type="primary", disabled=tab.busy, on_click=start)


def _add_tool(tab: Tab) -> None:
    catalog = tab.board.catalog
    names = list(catalog)
    uses = st.session_state.setdefault("tools-added", 0)
    key = f"new-tool-{uses}"  # A closed popover keeps its choice, so each use gets a new box.
    if len(names) > _MOST_TOOLS_LISTED:
        query = st.text_input("Find a tool", type="search", live=True, width=360) or tab.board.goal
        names = [name for name, _ in tab.index.search(query, 30)]

    def add() -> None:
        st.session_state.update({"add-tool": False, "tools-added": uses + 1})
        if chosen := st.session_state[key]:
            tab.send(AddTool(chosen), lambda: tab.select(list(tab.board.nodes)[-1:]))

    def label(name: str) -> str:
        return f"{title} ({name})" if (title := catalog[name].title) else name

    st.selectbox(
        "Tool to add",
        names,
        index=None,
        format_func=label,
        key=key,
        placeholder="Type a name",
        width=360,
        on_change=add,
    )
