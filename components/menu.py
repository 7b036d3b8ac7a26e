"""A popover whose content is made only while it is open, so that a closed one costs a click nothing."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def menu(label: str, key: str, content: Callable[[], None], **options: Any) -> None:
    with st.popover(label, key=key, on_change="rerun", **options) as popover:
        if popover.open:
            content()
