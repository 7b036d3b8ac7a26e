"""What an operator changes on the Connections page. It is kept in connections.yaml, and names variables, never keys."""

import json
import shutil
from dataclasses import dataclass

import yaml

from application.workspace import Workspace
from plancanvas.domain.tools.tool import Tool
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.execution.connections import (
    Connections,
    Key,
    McpServer,
    OAuthKey,
    address,
    host_of,
    is_allowed,
    is_variable,
)
from plancanvas.execution.failures import Blocked
from store.shelf import OFFERS


@dataclass(frozen=True)
class Connecting:
    space: Workspace

    def load(self) -> Connections:
        return Connections.load(self.space.engine.settings)

    @property
    def fixed(self) -> str:
        """Why nothing can be saved or tested from here."""
        settings = self.space.engine.settings
        if not self.space.user.operator:
            return "Only an operator can see and change the connections."
        if settings.no_sign_in and not self.space.user.signed_in:
            return "This app is open to the network without sign-in, so connections are set in connections.yaml alone."
        if self.space.database.is_server and not settings.connections:
            return "Every replica needs the same connections. Name a file that they share in PLANCANVAS_CONNECTIONS."
        return ""

    def apis(self) -> dict[str, list[Tool]]:
        """The HTTP operations of the user's catalogs, by app."""
        library, found = self.space.library, dict[str, list[Tool]]()
        for shelf_id in (own for own in library.shelf.listing() if not own.startswith(OFFERS)):
            for tool in library.chosen([shelf_id])[0].values():
                if tool.http and tool.app:
                    found.setdefault(tool.app, []).append(tool)
        return found

    def with_api(self, app: str, usual: str, url: str, key: Key | dict[str, Key] | None) -> Connections:
        """`usual` is the address in its catalog."""
        now, place = self.load(), address(_checked_url(url))
        for own in key.values() if isinstance(key, dict) else [key] if key else ():
            _check_key(own)
        servers = {name: own for name, own in now.servers.items() if name != app} | ({app: url} if url != usual else {})
        keys = {
            host: own
            for host, own in now.keys.items()
            if host != host_of(place) and (key or not is_allowed(place, [host]))
        }
        return now.model_copy(update={"servers": servers, "keys": keys | ({host_of(place): key} if key else {})})

    def with_server(self, name: str, server: McpServer | None) -> Connections:
        if not name.strip():
            raise Refused("The server needs a name.")
        if server and server.url:
            _checked_url(server.url)
        for key in filter(None, [server.key, *server.env.values()]) if server else ():
            _check_key(key)
        now = self.load()
        return now.model_copy(update={"mcp": {own: one for own, one in (now.mcp | {name: server}).items() if one}})

    def save(self, connections: Connections) -> None:
        """The file as it was, comments and all, stays beside it."""
        if self.fixed:
            raise Refused(self.fixed)
        path = Connections.file(self.space.engine.settings).resolve()
        written = connections.model_dump(mode="json", exclude_unset=True)
        text = json.dumps(written, indent=2) if path.suffix == ".json" else yaml.safe_dump(written, sort_keys=False)
        try:
            if path.exists():
                shutil.copy(path, path.with_name(f"{path.name}.before"))
            (draft := path.with_name(f"{path.name}.new")).write_text(text, encoding="utf-8")
            draft.replace(path)
        except OSError as error:
            raise PlancanvasError(f"Cannot save {path}: {error.strerror}.") from None


def _checked_url(url: str) -> str:
    try:
        if not address(url).query:
            return url
    except Blocked:
        pass
    raise Refused("Write the address like https://api.example.com/v1, with no key or password in it.")


def _check_key(key: Key) -> None:
    if isinstance(key, OAuthKey):
        _checked_url(key.oauth.token_url)
    for name in [key] if isinstance(key, str) else [key.oauth.client_id, key.oauth.client_secret]:
        if not is_variable(name):
            raise Refused("Give the name of an environment variable, like SHOP_KEY, and not the key itself.")
        if name.startswith("PLANCANVAS_"):
            raise Refused(f"{name} is a setting of Plancanvas, which is sent nowhere.")
