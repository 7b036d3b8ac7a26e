"""The board. The page checks who is asking, and the browser then has a connection of its own."""

import contextlib
import secrets

import streamlit as st

from application.workspace import Workspace
from components.account.signin import workspace
from components.planning.board import board
from components.widgets.text import plain
from components.widgets.waiting import wait_for_index
from plancanvas.errors import PlancanvasError
from server import live
from server.tickets import Ticket

_RETRY_SECONDS = 4


def as_page() -> st.Page:
    return st.Page(_page, title="Board", url_path="board", visibility="hidden")


def open_board(board_id: str) -> None:
    st.switch_page(as_page(), query_params={"id": board_id})


def tab_name() -> str:
    """The author of this browser tab's changes."""
    return str(st.session_state.setdefault("tab-name", secrets.token_hex(6)))


def _page() -> None:
    board_id, space = st.query_params.get("id", ""), workspace()
    try:
        snapshot = space.boards.open(board_id)
        wait_for_index(space.host(board_id, "view").library, snapshot.board.catalog, list(snapshot.board.sources))
    except PlancanvasError as error:
        _unavailable(space, board_id, error)
        return
    st.set_page_config(page_title=f"{snapshot.name} · Plancanvas")
    board(board_id, live.ROUTE, Ticket(space.user, board_id, tab_name()).signed())


def _unavailable(space: Workspace, board_id: str, error: PlancanvasError) -> None:
    """The board comes back by itself, once the database does, or once it is shared or restored."""
    st.warning(plain(str(error)))

    @st.fragment(run_every=_RETRY_SECONDS)
    def retry(first: list[bool]) -> None:
        with contextlib.suppress(PlancanvasError):
            if not (first and first.pop()) and space.boards.row(board_id):
                st.rerun()

    retry([True])
