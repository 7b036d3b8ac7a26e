"""How every Plotly chart is shown."""

from html import escape
from typing import Any

import streamlit as st

from plancanvas.domain.values import wording

# Okabe and Ito's colours for colour-blind readers, with a violet and a grey in place of their yellow and black.
PALETTE = ("#0072b2", "#e69f00", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#8f7ee6", "#8a8f98")


def as_text(text: str, length: int = 60) -> str:
    """Plotly reads tags and %{templates} in labels."""
    return escape(wording.clip(text, length), quote=False).replace("%{", "%\u2060{")


def show_chart(figure: Any, height: int, key: str, **options: Any) -> Any:
    figure.update_layout(
        margin={"l": 0, "r": 8, "t": figure.layout.margin.t or 28, "b": 0},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "title": None},
        uirevision=key,
    )
    config = {"displayModeBar": False, "scrollZoom": figure.layout.dragmode == "pan"}
    return st.plotly_chart(figure, height=height, key=key, config=config, **options)
