"""The board's Costs view: what the traveller pays, and what the planning itself costs."""

import streamlit as st

from components.costs import costs
from components.fields import stored
from components.text import quiet
from pages.tab import Tab
from plancanvas.domain.itinerary import SetOptions
from store.exchanges import spending


def costs_view(tab: Tab) -> None:
    with st.container(gap="small"):
        costs(tab)
        with st.container(border=True, horizontal=True, wrap=False, gap="medium", vertical_alignment="center"):
            _planning(tab)


def _planning(tab: Tab) -> None:
    options, spent = tab.board.options, spending(tab.space.database, tab.id)

    def save(**changed: object) -> None:
        tab.send(SetOptions(changed))

    stored(
        st.slider,
        "Thrift with calls",
        f"thrift-{tab.id}",
        round(100 * options.thrift),
        lambda value: save(thrift=value / 100),
        min_value=0,
        max_value=100,
        step=5,
        format="%d%%",
        disabled=not tab.may("edit"),
        help="How heavily a call's cost weighs against its relevance. Higher, and drafts drop what adds little.",
    )
    usual = tab.space.engine.settings.token_cap
    stored(
        st.number_input,
        "Cap on tokens",
        f"cap-{tab.id}",
        options.token_cap,
        lambda value: save(token_cap=value),
        min_value=0,
        step=1000,
        placeholder="None" if usual is None else f"{usual:,}",
        width=180,
        disabled=not tab.may("own"),
        help="Generation stops once this board has spent as many.",
    )
    cost = (
        "Their cost is unknown: set the model's prices in Settings."
        if spent.cost is None
        else f"They cost {spent.cost:.4f} in your model's currency."
        if spent.cost
        else "They cost nothing."
    )
    quiet(f"For this board the model read {spent.read:,} tokens and wrote {spent.written:,}. {cost}")
