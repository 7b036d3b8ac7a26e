"""The parts of a goal, each with the tools that serve it."""

import streamlit as st

from components.widgets.text import plain
from plancanvas.domain.values import wording
from plancanvas.evaluation.coverage import Part
from plancanvas.retrieval.index import Index

_SIGNS = {
    "served": ":green[:material/check_circle:]",
    "doubtful": ":orange[:material/help:]",
    "unserved": ":red[:material/cancel:]",
}


def coverage_list(index: Index, parts: list[Part]) -> None:
    with st.container(gap="xsmall"):
        for part in parts:
            tools = ", ".join(wording.tool_label(index.catalog[name]) for name in part.tools)
            verdict = {
                "served": tools,
                "doubtful": f"Perhaps: {tools}",
                "unserved": "A search finds no tool for this.",
            }[part.verdict]
            st.markdown(f"{_SIGNS[part.verdict]} **{plain(wording.clip(part.text, 120))}**  \n:gray[{plain(verdict)}]")
