"""The Streamlit app: navigation, and the start and end of what the pages share."""

import contextlib
import logging
from collections.abc import AsyncIterator
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from streamlit import config

from application.address import note_address
from application.jobs import UNEXPECTED
from application.service import service
from application.workspace import workspace_of
from components.account import signin
from components.account.model_badge import model_badge
from components.planning.board import ASSETS, ROUTE
from components.widgets.text import plain
from components.widgets.waiting import begin_drawing
from pages.insight import activity, audit, evaluation
from pages.planning import board, boards, compare
from pages.setup import catalog, connections, offers, settings
from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings
from server import listening, live
from server.api.app import Api


def main() -> None:
    begin_drawing()
    st.set_page_config(page_title="Plancanvas", page_icon=str(ASSETS / "logo.svg"), layout="wide")
    st.logo(str(ASSETS / "logo.svg"))
    st.html(ASSETS / "app.css")
    with st.container(key="script"):
        st.html(f"<script>{(ASSETS / 'popovers.js').read_text('utf-8')}</script>", unsafe_allow_javascript=True)
    pages = [
        st.Page(boards.page, title="Boards", url_path="boards", default=True),
        board.as_page(),
        compare.as_page(),
        st.Page(offers.page, title="Offers", url_path="offers"),
        st.Page(catalog.page, title="Catalog", url_path="catalog"),
        st.Page(connections.page, title="Connections", url_path="connections"),
        st.Page(audit.page, title="Audit", url_path="audit"),
        st.Page(evaluation.page, title="Evaluation", url_path="evaluation"),
        st.Page(activity.page, title="Activity", url_path="activity"),
        st.Page(settings.page, title="Settings", url_path="settings"),
    ]
    try:
        user = signin.current_user(service().engine.settings)
    except PlancanvasError as error:
        st.navigation(pages, position="hidden")
        signin.gate(str(error))
        return
    chosen = st.navigation(pages, position="top")
    with st.container(key="model", horizontal=True, wrap=False, vertical_alignment="center", width="content"):
        space = workspace_of(user)
        model_badge(space.engine.provider, space.own_planners(), service().is_warming_up, narrow=user.signed_in)
        if user.signed_in:
            signin.account_menu(user)
    chosen.run()


def _show_error(error: Exception) -> bool:
    if not isinstance(error, PlancanvasError):
        logging.getLogger("plancanvas").error("A page failed", exc_info=error)
    st.error(plain(str(error) if isinstance(error, PlancanvasError) else UNEXPECTED))
    return True


@contextlib.asynccontextmanager
async def _lifespan(_app: st.App) -> AsyncIterator[None]:
    host, port = st.get_option("server.address") or "", st.get_option("server.port")
    listening.answer_at_once(port)
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(PlancanvasError):  # The first page says what is wrong.
            stack.callback(service().close)
            _allow_origin(service().engine.settings.url)
            note_address(service().engine.settings, host, port)
        yield


def _allow_origin(url: str) -> None:
    """Behind a proxy that rewrites the host, Streamlit would take the app's own address for a stranger's."""
    option = "server.corsAllowedOrigins"
    config.set_option(option, [*st.get_option(option), *filter(None, [url])])


def _secrets() -> dict[str, Any] | None:
    with contextlib.suppress(PlancanvasError):  # The first page says what is wrong, and shows nothing else.
        return {"auth": auth} if (auth := Settings.load().sign_in()) else None
    return None


app = st.App(
    main,
    secrets=_secrets(),
    lifespan=_lifespan,
    routes=[
        Mount(f"/{ROUTE}/plotly", StaticFiles(packages=[("plotly", "package_data")])),
        Mount(f"/{ROUTE}", StaticFiles(directory=ASSETS)),
        WebSocketRoute(f"/{live.ROUTE}", live.live),
    ],
    middleware=[Middleware(Api)],
    on_script_error=_show_error,
)
