"""Mounts the board, which is drawn in the browser by the scripts in `assets/`."""

import hashlib
from pathlib import Path

import streamlit as st

ASSETS = Path(__file__).parents[2] / "assets"

_FILES = sorted(path for folder in ("board", "canvas") for path in (ASSETS / folder).rglob("*.*"))
ROUTE = f"scripts/{hashlib.sha256(b''.join(map(Path.read_bytes, _FILES))).hexdigest()[:12]}"
"""It changes with the scripts, so that no browser mixes those of two versions."""

_STYLE = "\n".join(path.read_text(encoding="utf-8") for path in _FILES if path.suffix == ".css")
_LOADER = f"""const loading = import(new URL("{ROUTE}/board/main.js", document.baseURI));
export default (mount) => {{ loading.then((module) => module.show(mount)); }};"""


def board(board_id: str, route: str, ticket: str) -> None:
    """The browser has the page run again when it needs a new ticket."""
    mount = st.components.v2.component("plancanvas_board", js=_LOADER, css=_STYLE, isolate_styles=False)
    mount(key="board", data={"board": board_id, "route": route, "ticket": ticket}, on_attempt_change=lambda: None)
