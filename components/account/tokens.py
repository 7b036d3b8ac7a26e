"""A user's tokens for the HTTP API, and the lines that add the MCP server to an agent."""

import json
import sys
from datetime import datetime
from typing import get_args

import streamlit as st

from application.address import last_address
from application.workspace import Workspace
from components.widgets.text import plain, quiet
from plancanvas.errors import PlancanvasError
from store.database import Scope
from store.tables import TokenRow
from store.tokens import has_expired

_SCOPES = {"read": "Read", "edit": "Read and edit", "approve": "Read, edit and approve"}
_LIVES = {30: "In 30 days", 90: "In 90 days", 365: "In a year", None: "Never"}


def tokens(space: Workspace) -> None:
    address = last_address(space.engine.settings)
    quiet("A token lets a program reach your boards, and those shared with you, through the HTTP API.")
    with st.form("token"), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", placeholder="Booking system", max_chars=60)
        scope = st.selectbox("It may", get_args(Scope), format_func=_SCOPES.__getitem__, width=210)
        days = st.selectbox("Expires", list(_LIVES.values()), index=1, width=140)
        creating = st.form_submit_button("Create a token", type="primary")
    if creating:
        try:
            token = space.tokens.create(name, scope, next(own for own, label in _LIVES.items() if label == days))
        except PlancanvasError as error:
            st.error(plain(str(error)))
        else:
            st.success("Copy the token now. It cannot be shown again.")
            st.code(token, language=None)
    with st.container(gap="xsmall"):
        for row in space.tokens.listing():
            _row(space, row)
    st.code(f'curl -H "Authorization: Bearer $TOKEN" {address}/api/v1/boards', language="sh", wrap_lines=True)
    st.markdown("Every route is in [the API's description](api/v1/openapi.json).")
    if space.user.operator:
        _agent(space)


def _day(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone():%d %b %Y}"


def _row(space: Workspace, row: TokenRow) -> None:
    life = f"{'expired' if has_expired(row) else 'expires'} {_day(row.expires_at)}" if row.expires_at else "no expiry"
    used = f"used {_day(row.used_at)}" if row.used_at else "never used"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(plain(row.name), width="stretch")
        st.caption(f"{row.scope} · {life} · {used}", width="content")
        with st.popover("Revoke", type="tertiary", key=f"revoking-{row.hash[:12]}"):
            quiet("Every program that uses it loses its access at once.")
            st.button("Revoke it", key=f"revoke-{row.hash[:12]}", on_click=space.tokens.revoke, args=(row.name,))


def _agent(space: Workspace) -> None:
    """Only an operator is shown the server's paths, and only they can start a command there."""
    settings, user = space.engine.settings, space.user
    variables = {"HOME": str(settings.home), "CATALOGS": settings.catalogs, "INVENTORIES": settings.inventories}
    variables |= {"URL": settings.url, "DATABASE_URL": "(as for the app)" * bool(settings.database_url)}
    server = {
        "command": sys.executable,
        "args": ["-m", "plancanvas", "mcp", *["--user", user.id] * user.signed_in],
        "env": {f"PLANCANVAS_{name}": value for name, value in variables.items() if value},
    }
    with st.expander("Add Plancanvas to an agent (MCP)"):
        quiet(
            "An agent on this machine can search your tools and propose plans, which wait for your review under "
            "Boards. It can neither approve nor run one. Put this in its MCP settings."
        )
        st.code(json.dumps({"mcpServers": {"plancanvas": server}}, indent=2), language="json", wrap_lines=True)
