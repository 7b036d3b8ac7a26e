"""The Connections page: where each API is, which variable holds its key, and the MCP servers."""

import shlex
from collections.abc import Callable
from functools import partial

import streamlit as st

from application.connecting import Connecting
from components.account.signin import workspace
from components.widgets.text import empty_state, plain, quiet
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.execution.connections import Connections, Key, McpServer, OAuth, OAuthKey, Sandbox, address, host_of
from plancanvas.execution.failures import Blocked
from plancanvas.execution.probing import probe_api, probe_mcp

_APIS, _SERVERS = "APIs", "MCP servers"
_NONE, _VARIABLE, _OAUTH, _SEVERAL = "No key", "A key", "OAuth client", "Several keys, as in the file"
_COMMAND, _URL = "A command", "An address"
_SCHEMES = dict.fromkeys(("oauth2", "openIdConnect"), "OAuth: a client, or a ready token as its key")
_NEW = "A new server"


def page() -> None:
    connecting = Connecting(workspace())
    with st.container(key="narrow"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.header("Connections", anchor=False, width="stretch")
            kind = st.segmented_control(
                "Kind", [_APIS, _SERVERS], default=_APIS, required=True, label_visibility="collapsed"
            )
        if connecting.fixed:
            st.info(plain(connecting.fixed))
        else:
            (_api if kind == _APIS else _server)(connecting)


def _api(connecting: Connecting) -> None:
    if not (apis := connecting.apis()):
        empty_state("Import an OpenAPI file on the Catalog page. Its address and its key are then set here.")
        return
    app, now = st.selectbox("API", sorted(apis)), connecting.load()
    usual = next(tool.http.server for tool in apis[app] if tool.http)
    url = st.text_input(
        "Address", now.servers.get(app, usual), key=f"url {app}", placeholder="https://api.example.com/v1"
    ).strip()
    try:
        known = now.keys_for(address(now.servers.get(app, usual)))
    except Blocked:
        known = None
    schemes = (own for tool in apis[app] if tool.http for option in tool.http.security for own in option.values())
    if asked := sorted({_SCHEMES.get(str(own.get("type")), "a key") for own in schemes}):
        quiet(f"Its description asks for {' or '.join(asked)}.")
    key = _key(app, known)
    _buttons(
        connecting,
        lambda: connecting.with_api(app, usual, url, key),
        partial(probe_api, apis[app]),
        [url, *_token_urls(key)],
    )


def _key(whose: str, known: Key | dict[str, Key] | None) -> Key | dict[str, Key] | None:
    kinds = [_NONE, _VARIABLE, _OAUTH, *[_SEVERAL] * isinstance(known, dict)]
    now = (
        _NONE if not known else _VARIABLE if isinstance(known, str) else _SEVERAL if isinstance(known, dict) else _OAUTH
    )
    kind = st.radio("It takes", kinds, kinds.index(now), horizontal=True, key=f"kind {whose}")
    if kind == _VARIABLE:
        hint = "Set it in the environment in which Plancanvas starts. The key itself is never typed or saved here."
        label, old = "The variable that holds the key", known if isinstance(known, str) else ""
        return st.text_input(label, old, key=f"variable {whose}", placeholder="SHOP_KEY", help=hint).strip() or "?"
    if kind != _OAUTH:
        return known if kind == _SEVERAL else None
    client = known.oauth if isinstance(known, OAuthKey) else OAuth(token_url="", client_id="", client_secret="")
    with st.container(horizontal=True, wrap=False):
        token_url = st.text_input("Token address", client.token_url, key=f"token {whose}")
        scopes = st.text_input("Scopes", client.scope, key=f"scopes {whose}", placeholder="read write", width=180)
    with st.container(horizontal=True, wrap=False):
        name = st.text_input("The variable with the client's id", client.client_id, key=f"id {whose}")
        secret = st.text_input("The variable with its secret", client.client_secret, key=f"secret {whose}")
    listed = tuple(scopes.replace(",", " ").split())
    return OAuthKey(
        oauth=OAuth(token_url=token_url.strip(), client_id=name.strip(), client_secret=secret.strip(), scopes=listed)
    )


def _token_urls(key: Key | dict[str, Key] | None) -> list[str]:
    return [
        own.oauth.token_url for own in (key.values() if isinstance(key, dict) else [key]) if isinstance(own, OAuthKey)
    ]


def _server(connecting: Connecting) -> None:
    servers = connecting.load().mcp
    with st.container(horizontal=True, wrap=False):
        chosen = st.selectbox("Server", [*servers, _NEW], max(0, len(servers) - 1), key=f"server {len(servers)}")
        name = st.text_input("Name", placeholder="notes").strip() if chosen == _NEW else chosen
    old = servers.get(chosen)
    kind = st.radio(
        "It is reached by", [_COMMAND, _URL], int(bool(old and old.url)), horizontal=True, key=f"by {chosen}"
    )
    if kind == _URL:
        url = st.text_input(
            "Address", old.url if old else "", key=f"at {chosen}", placeholder="https://tickets.example/mcp"
        ).strip()
        key = _key(f"mcp {chosen}", old.key if old else None)
        urls = [url, *_token_urls(key)]
        made: Callable[[], McpServer] = partial(McpServer.model_validate, {"url": url or "?", "key": key or ""})
    else:
        urls, made = [], _command(chosen, old)

    def wanted() -> Connections:
        if chosen == _NEW and name in servers:
            raise Refused(f"There is a server called {name} already.")
        return connecting.with_server(name, made())

    remove = partial(_remove, connecting, name) if old else None
    _buttons(connecting, wanted, partial(probe_mcp, name), urls, remove, " Import its tools on the Catalog page.")


def _remove(connecting: Connecting, name: str) -> None:
    connecting.save(connecting.with_server(name, None))


def _command(chosen: str, old: McpServer | None) -> Callable[[], McpServer]:
    command = st.text_input(
        "Command", shlex.join(old.command) if old else "", key=f"run {chosen}", placeholder="notes-server --stdio"
    )
    given = (
        " ".join(own if own == variable else f"{own}={variable}" for own, variable in old.env.items()) if old else ""
    )
    hint = "Names only. TOKEN=MY_TOKEN passes the value of MY_TOKEN as TOKEN."
    variables = st.text_input("Variables to pass on", given, key=f"env {chosen}", placeholder="NOTES_TOKEN", help=hint)
    box = old.sandbox if old and isinstance(old.sandbox, Sandbox) else Sandbox()
    with st.container(horizontal=True):
        confined = st.checkbox("Run it in a sandbox", old is None or bool(old.sandbox), key=f"box {chosen}")
        network = confined and st.checkbox("With the network", box.network, key=f"net {chosen}")
    with st.container(horizontal=True, wrap=False):
        folders = {
            way: st.text_input(f"Folders that it may {way}", shlex.join(getattr(box, way)), key=f"{way} {chosen}")
            for way in ("read", "write") * confined
        }

    def made() -> McpServer:
        try:
            words, paths = shlex.split(command), {way: tuple(shlex.split(text)) for way, text in folders.items()}
        except ValueError:
            raise Refused("A quotation mark is not closed.") from None
        if not words:
            raise Refused("Give the command that starts the server.")
        env = {
            own: variable or own
            for own, _, variable in (pair.partition("=") for pair in variables.replace(",", " ").split())
        }
        sandbox = box.model_copy(update=paths | {"network": network}) if confined else False
        return McpServer(command=tuple(words), env=env, settings=old.settings if old else {}, sandbox=sandbox)

    return made


def _buttons(
    connecting: Connecting,
    wanted: Callable[[], Connections],
    probe: Callable[[Connections, list[str]], str],
    urls: list[str],
    remove: Callable[[], None] | None = None,
    then: str = "",
) -> None:
    with st.container(horizontal=True):
        save, test = st.button("Save", type="primary"), st.button("Test")
        if remove:
            st.button("Remove", type="tertiary", on_click=remove)
    try:
        connections, hosts = wanted(), [host_of(address(url)) for url in urls]
    except PlancanvasError as error:
        if save or test:
            st.error(plain(str(error)))
    else:
        if test:
            st.session_state["connection-said"] = (connections, *_tested(probe, connections, hosts))
        if save:
            connecting.save(connections)
            connecting.space.hosts.allow(hosts)
            reach = f" Runs and previews may reach {' and '.join(dict.fromkeys(hosts))}." * bool(hosts)
            st.session_state["connection-said"] = (connections, True, f"Saved.{reach}{then}")
            st.rerun()
        about, is_good, said = st.session_state.get("connection-said", (None, True, ""))
        if about == connections:  # It stays until something is changed.
            (st.success if is_good else st.error)(plain(said))
    quiet(f"Connections are kept in {Connections.file(connecting.space.engine.settings)}.")


def _tested(
    probe: Callable[[Connections, list[str]], str], connections: Connections, hosts: list[str]
) -> tuple[bool, str]:
    try:
        with st.spinner("Asking…"):
            return True, probe(connections, hosts)
    except PlancanvasError as error:
        return False, str(error).partition(" If it needs a key")[0]
