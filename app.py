"""The Streamlit app: navigation, and the start and end of what the pages share."""

import contextlib
import logging
from collections.abc import AsyncIterator
from pathlib import Path

import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from components import canvas
from components.model_badge import model_badge
from components.text import plain
from pages import activity, audit, board, boards, catalog, compare, settings
from pages.jobs import UNEXPECTED
from pages.workspace import workspace
from plancanvas.errors import PlancanvasError

ASSETS = Path(__file__).with_name("assets")


def main() -> None:
    st.set_page_config(page_title="Plancanvas", page_icon=str(ASSETS / "logo.svg"), layout="wide")
    st.logo(str(ASSETS / "logo.svg"))
    st.html(ASSETS / "app.css")
    pages = [
        st.Page(boards.page, title="Boards", url_path="boards", default=True),
        board.as_page(),
        compare.as_page(),
        st.Page(catalog.page, title="Catalog", url_path="catalog"),
        st.Page(audit.page, title="Audit", url_path="audit"),
        st.Page(activity.page, title="Activity", url_path="activity"),
        st.Page(settings.page, title="Settings", url_path="settings"),
    ]
    chosen = st.navigation(pages, position="top")
    model_badge(workspace().engine.provider)
    chosen.run()


def _show_error(error: Exception) -> bool:
    if not isinstance(error, PlancanvasError):
        logging.getLogger("plancanvas").error("A page failed", exc_info=error)
    st.error(plain(str(error) if isinstance(error, PlancanvasError) else UNEXPECTED))
    return True


@contextlib.asynccontextmanager
async def _lifespan(_app: st.App) -> AsyncIterator[None]:
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(PlancanvasError):  # The first page says what is wrong.
            stack.callback(workspace().close)
        yield


app = st.App(
    main,
    lifespan=_lifespan,
    routes=[Mount(f"/{canvas.ROUTE}", StaticFiles(directory=canvas.SCRIPTS))],
    on_script_error=_show_error,
)
