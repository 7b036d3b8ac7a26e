"""The operator's own configuration: keys, servers, MCP commands and limits. Nothing else can supply these."""

import functools
import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Self

import httpx
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from plancanvas.domain.plans.plan_file import first_problem
from plancanvas.errors import PlancanvasError
from plancanvas.execution.failures import Blocked
from plancanvas.files import read_document
from plancanvas.settings import Settings

_PORTS = {"http": 80, "https": 443}


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class CallLimits(_Section):
    seconds: float = Field(30, gt=0)
    megabytes: float = Field(5, gt=0)
    per_second: float = Field(20, gt=0)
    """Calls to one host or MCP server. A server on this machine is held to it only if the operator sets it."""
    at_once: int = Field(16, ge=1)
    items: int = Field(1000, ge=1)
    """In one loop."""


class OAuth(_Section):
    token_url: str
    client_id: str
    client_secret: str
    """Like the id, the variable that holds it."""
    scopes: tuple[str, ...] | str = ()

    @property
    def scope(self) -> str:
        return self.scopes if isinstance(self.scopes, str) else " ".join(self.scopes)


class OAuthKey(_Section):
    oauth: OAuth


Key = str | OAuthKey


class Sandbox(_Section):
    read: tuple[str, ...] = ()
    write: tuple[str, ...] = ()
    network: bool = False
    megabytes: int = Field(2048, ge=16)
    cpu_seconds: int = Field(600, ge=1)


class McpServer(_Section):
    command: tuple[str, ...] = ()
    env: dict[str, str] = Field(default_factory=dict)
    """For each variable that the command gets, the one of Plancanvas's own that holds its value."""
    settings: dict[str, str] = Field(default_factory=dict)
    """Variables that are no secret, with their values."""
    sandbox: bool | Sandbox = False
    url: str = ""
    key: Key = ""
    """What gives a bearer token for the URL."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("an MCP server has either a command or a url")
        if self.url and self.sandbox:
            raise ValueError("only a command can be run in a sandbox")
        return self


class Connections(_Section):
    allow_hosts: tuple[str, ...] = ()
    keys: dict[str, Key | dict[str, Key]] = Field(default_factory=dict)
    """By host: the variable that holds its key, or an OAuth client; or one of those for each security scheme."""
    servers: dict[str, str] = Field(default_factory=dict)
    """By app or service: the address to use in place of its own."""
    mcp: dict[str, McpServer] = Field(default_factory=dict)
    limits: CallLimits = CallLimits()

    @staticmethod
    def file(settings: Settings) -> Path:
        return settings.connections or settings.home / "connections.yaml"

    @classmethod
    def load(cls, settings: Settings) -> "Connections":
        if not (path := cls.file(settings)).exists() and not settings.connections:
            return cls()
        try:
            return cls.model_validate(read_document(path))
        except ValidationError as error:
            raise PlancanvasError(f"{path}: {_problem(error)}") from None

    def keys_for(self, url: httpx.URL) -> Key | dict[str, Key] | None:
        """A host with its port comes before the bare host."""
        hosts = [host for host in self.keys if is_allowed(url, [host])]
        return self.keys[max(hosts, key=len)] if hosts else None

    def key_for(self, url: httpx.URL, scheme: str) -> Key | None:
        return named.get(scheme) if isinstance(named := self.keys_for(url), dict) else named


def _problem(error: ValidationError) -> str:
    """Of the forms that a value may take, that which it came nearest to."""
    nearest = max(error.errors(), key=lambda own: (own["type"] in ("missing", "extra_forbidden"), len(own["loc"])))
    place = ".".join(str(part) for part in nearest["loc"] if not re.match(r"OAuthKey$|Sandbox$|\w+\[", str(part)))
    said = {"missing": "is missing", "extra_forbidden": "is not a known setting"}.get(nearest["type"])
    return f"{place} {said}." if said else first_problem(error)


def is_variable(name: str) -> bool:
    """Whether it is the name of an environment variable, rather than a key that was pasted in its place."""
    return re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) is not None and not re.search(r"(?=[^_]*\d)[^_]{16}", name)


def secret(variable: str) -> str:
    if not (value := os.environ.get(variable, "").strip()):
        if not is_variable(variable):  # It may be the key itself.
            raise Blocked("A connection gives something else where the name of a variable, like SHOP_KEY, belongs.")
        raise Blocked(f"The environment variable {variable}, which should hold a key, is not set.")
    return value


@functools.lru_cache(maxsize=256)
def address(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        if url.scheme in _PORTS and url.host and not url.userinfo and 0 < (url.port or 1) < 2**16:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise Blocked(
        "It has no usable address. Give its app one, like https://host/v1, on the Connections page"
        " or under servers in connections.yaml."
    )


def host_of(url: httpx.URL) -> str:
    """As the user is asked to allow it."""
    return (f"[{url.host}]" if ":" in url.host else url.host) + f":{url.port or _PORTS[url.scheme]}"


def checked_host(text: str) -> str:
    host = text.strip().lower()
    try:
        if not set(host) & set("/@*?# ") and address(f"http://{host}"):
            return host
    except Blocked:
        pass
    raise PlancanvasError(f'"{text}" is not a host. Write it like api.example.com or 127.0.0.1:8000.')


def is_allowed(url: httpx.URL, hosts: Collection[str]) -> bool:
    """A host without a port stands for all of its ports."""
    own = host_of(url)
    return any(host.lower() in (own, own.rpartition(":")[0]) for host in hosts)
