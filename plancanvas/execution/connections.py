"""The operator's own configuration: keys, servers, MCP commands and limits. Nothing else can supply these."""

import os
from collections.abc import Collection
from typing import Self

import httpx
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from plancanvas.domain.plan_file import first_problem
from plancanvas.errors import PlancanvasError
from plancanvas.execution.failures import Blocked
from plancanvas.files import read_document
from plancanvas.settings import Settings

_PORTS = {"http": 80, "https": 443}


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Limits(_Part):
    seconds: float = Field(30, gt=0)
    megabytes: float = Field(5, gt=0)
    per_second: float = Field(20, gt=0)
    """Calls to one host or MCP server."""
    at_once: int = Field(16, ge=1)


class McpServer(_Part):
    command: tuple[str, ...] = ()
    env: dict[str, str] = Field(default_factory=dict)
    """For each variable that the command gets, the one of Plancanvas's own that holds its value."""
    url: str = ""
    key: str = ""
    """The variable that holds a bearer token for the URL."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("an MCP server has either a command or a url")
        return self


class Connections(_Part):
    allow_hosts: tuple[str, ...] = ()
    keys: dict[str, str | dict[str, str]] = Field(default_factory=dict)
    """By host: the variable that holds its key, or one for each of its security schemes."""
    servers: dict[str, str] = Field(default_factory=dict)
    """By app or service: the address to use in place of its own."""
    mcp: dict[str, McpServer] = Field(default_factory=dict)
    limits: Limits = Limits()

    @classmethod
    def load(cls, settings: Settings) -> "Connections":
        path = settings.connections or settings.home / "connections.yaml"
        if not settings.connections and not path.exists():
            return cls()
        try:
            return cls.model_validate(read_document(path))
        except ValidationError as error:
            raise PlancanvasError(f"{path}: {first_problem(error)}") from None

    def variable_for(self, url: httpx.URL, scheme: str) -> str | None:
        named = next((own for host, own in self.keys.items() if is_allowed(url, [host])), None)
        return named.get(scheme) if isinstance(named, dict) else named


def secret(variable: str) -> str:
    if not (value := os.environ.get(variable, "").strip()):
        raise Blocked(f"The environment variable {variable}, which should hold a key, is not set.")
    return value


def address(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        if url.scheme in _PORTS and url.host and not url.userinfo and 0 < (url.port or 1) < 2**16:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise Blocked(
        "It has no usable address. Give its app one, like https://host/v1, under servers in connections.yaml."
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
