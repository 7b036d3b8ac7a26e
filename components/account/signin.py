"""Who is at the page: the one local user, or whoever the OpenID Connect provider vouches for."""

import re

import streamlit as st

from application.service import service
from application.workspace import Workspace, workspace_of
from components.widgets.text import plain, quiet
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.settings import LOOPBACK, Settings
from store.database import User
from store.sharing import checked_address


def is_required() -> bool:
    return st.secrets.load_if_toml_exists() and "auth" in st.secrets


def current_user(settings: Settings) -> User:
    """Raises for a visitor who is not signed in, so that no page can show anything to one."""
    if not is_required():
        if settings.sign_in() or not (st.get_option("server.address") in LOOPBACK or settings.no_sign_in):
            raise PlancanvasError("Plancanvas is listening beyond this machine without sign-in, so it shows nothing.")
        return User()
    if not st.user.get("is_logged_in"):
        raise PlancanvasError("Sign in to go on.")
    try:
        address = checked_address(str(st.user.get("email") or ""))
    except Refused:
        raise PlancanvasError("Your account has no e-mail address, which Plancanvas knows its users by.") from None
    if str(st.user.get("email_verified", True)).lower() != "true":
        raise PlancanvasError("Your e-mail address is not verified. Verify it with your provider, and sign in again.")
    operators = re.split(r"[\s,]+", settings.operators.lower())
    return User(address, wording.clip(str(st.user.get("name") or address), 80), address in operators)


def workspace() -> Workspace:
    """That of whoever is at the page."""
    return workspace_of(current_user(service().engine.settings))


def gate(reason: str) -> None:
    """All that a visitor sees, at any address."""
    with st.container(key="narrow"):
        st.header("Plancanvas", anchor=False)
        if not is_required() or st.user.get("is_logged_in"):
            st.error(plain(reason))
        else:
            quiet("Turn a goal into a plan of tool calls. Sign in to see your boards, and those shared with you.")
        if is_required():
            label, action = ("Sign out", st.logout) if st.user.get("is_logged_in") else ("Sign in", st.login)
            st.button(label, type="primary", on_click=action)


def account_menu(user: User) -> None:
    with st.popover(plain(wording.clip(user.name, 18)), icon=":material/person:", type="tertiary", key="account"):
        quiet(user.id + " · operator" * user.operator)
        st.button("Sign out", on_click=st.logout)
