"""A table of plain text from which one row can be picked."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import pandas as pd
import streamlit as st


def sheet(
    rows: Sequence[Mapping[str, Any]], height: int | Literal["auto"] = "auto", key: str = "", **looks: int | str
) -> int | None:
    """With a key, returns the place of the row that is picked; that is the first until the user picks another.

    A column's look is its width, or the format of its numbers.
    """
    frame = pd.DataFrame(list(rows))
    columns = {
        name: st.column_config.NumberColumn(format=look)
        if isinstance(look, str)
        else st.column_config.Column(width=look)
        for name, look in looks.items()
    }
    if not key:
        st.dataframe(frame, hide_index=True, height=height, column_config=columns, placeholder="")
        return None
    picked = st.dataframe(
        frame,
        key=key,
        hide_index=True,
        height=height,
        column_config=columns,
        placeholder="",
        on_select="rerun",
        selection_mode="single-row-required",
    ).selection.rows
    return picked[0] if picked and picked[0] < len(rows) else 0
