"""Sends HTTP requests: only to allowed hosts, with each key only to its own, and within the limits."""

import asyncio
import base64
import contextlib
import functools
import ssl
import threading
import time
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

import httpx

from plancanvas.domain import wording
from plancanvas.errors import PlancanvasError
from plancanvas.execution.connections import Connections, address, host_of, is_allowed, secret
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.requests import Outgoing
from plancanvas.files import parse_json
from plancanvas.secrecy import shown, without_keys

Security = Collection[Mapping[str, Mapping[str, Any]]]

_MOST_REDIRECTS = 5
_PASSING = {408, 425, 429, 500, 502, 503, 504}
_LOOPBACK = ("127.0.0.1", "localhost", "::1")

_due: dict[str, float] = {}
_due_lock = threading.Lock()


async def paced(name: str, per_second: float) -> None:
    """Waits for a turn. The whole process shares one rate for each host, and may spend a second's worth at once."""
    with _due_lock:
        now = time.monotonic()
        _due[name] = max(_due.get(name, now), now) + 1 / per_second
        wait = _due[name] - now - max(1, 1 / per_second)
    await asyncio.sleep(max(0, wait))


@functools.cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def goes_by_proxy(url: httpx.URL) -> bool:
    return url.host not in _LOOPBACK


class Web:
    def __init__(self, connections: Connections, hosts: Collection[str]) -> None:
        self.connections = connections
        self._hosts = [*hosts, *connections.allow_hosts]
        self.keys: set[str] = set()
        """Every credential that has been sent, in each form that a server could echo."""

    def admitted(self, text: str) -> httpx.URL:
        self.admit_all([text])
        return address(text)

    def admit_all(self, texts: Collection[str]) -> None:
        if hosts := sorted({host_of(url) for url in map(address, texts) if not is_allowed(url, self._hosts)}):
            raise Blocked(f"Reaching {' and '.join(hosts)} is not allowed yet.", host=" ".join(hosts))

    def key(self, variable: str) -> str:
        value = secret(variable)
        self.keys |= {value, quote(value, safe=""), base64.b64encode(value.encode()).decode()}
        return value

    async def send(self, request: Outgoing, security: Security = (), per_second: float | None = None) -> Any:
        """The answer, as JSON data if it is that."""
        limits, url = self.connections.limits, self.admitted(request.url)
        await paced(host_of(url), min(per_second or limits.per_second, limits.per_second))
        try:
            async with asyncio.timeout(limits.seconds):
                return without_keys(await self._follow(request, url, security), self.keys)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise Failed(f"Cannot connect to {host_of(url)}.", passing=True) from None
        except (TimeoutError, httpx.TimeoutException):
            raise Failed(f"{host_of(url)} gave no answer in {limits.seconds:g} seconds.", maybe_done=True) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError):
            raise Failed(
                f"The connection to {host_of(url)} broke before a whole answer came.", passing=True, maybe_done=True
            ) from None

    async def _follow(self, request: Outgoing, first: httpx.URL, security: Security) -> Any:
        url, visited = first, {first}
        for hop in range(_MOST_REDIRECTS + 1):
            own = (url.scheme, host_of(url)) == (first.scheme, host_of(first))
            try:
                response, content = await self._exchange(request, url, security if own else (), own)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if not hop:
                    raise
                raise Failed(
                    f"It was redirected to {host_of(url)}, which cannot be reached.", passing=True, maybe_done=True
                ) from None
            if not response.has_redirect_location:
                try:
                    return _answer(response, content, self.keys)
                except Failed as failure:
                    failure.maybe_done |= hop > 0
                    raise
            try:
                url = self.admitted(str(url.join(response.headers["location"])))
            except Blocked as refusal:
                raise Blocked(f"It was redirected. {refusal}", maybe_done=True, host=refusal.host) from None
            if request.method not in ("GET", "HEAD") and response.status_code != 303:
                # A 301 or 302 may lead to a result or to a sign-in page, and a circle would send it again and again.
                if response.status_code in (301, 302) or url in visited:
                    raise Failed(f"It was answered with a redirect (HTTP {response.status_code}).", maybe_done=True)
                visited.add(url)
            if response.status_code not in (307, 308):
                request = Outgoing(
                    "GET", str(url), {key: value for key, value in request.headers.items() if key != "Content-Type"}
                )
        raise Failed(f"It was redirected more than {_MOST_REDIRECTS} times.", maybe_done=True)

    async def _exchange(
        self, request: Outgoing, url: httpx.URL, security: Security, own: bool
    ) -> tuple[httpx.Response, bytes]:
        given = {key: value for key, value in request.headers.items() if own or key == "Content-Type"}
        headers = {"User-Agent": f"Plancanvas/{version('plancanvas')}", "Accept": "application/json, */*;q=0.5"} | given
        url = self._authorise(url, headers, security)
        most, content = self.connections.limits.megabytes, bytearray()
        encoded = [(key.encode(), value.encode(errors="replace")) for key, value in headers.items()]
        async with (
            httpx.AsyncClient(verify=_tls(), timeout=None, trust_env=goes_by_proxy(url)) as client,
            client.stream(
                request.method, url, headers=encoded, content=request.content, files=request.parts
            ) as response,
        ):
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > most * 1e6:
                    raise Failed(f"The answer is larger than {most:g} MB.", maybe_done=True)
        return response, bytes(content)

    def _authorise(self, url: httpx.URL, headers: dict[str, str], security: Security) -> httpx.URL:
        """With the first of the operation's alternatives for which the operator has named every key."""
        named = (
            option for option in security if option and all(self.connections.variable_for(url, name) for name in option)
        )
        for name, scheme in next(named, dict[str, Any]()).items():
            key, place = self.key(self.connections.variable_for(url, name) or ""), scheme.get("in")
            if scheme.get("type") != "apiKey":
                basic = str(scheme.get("scheme")).lower() == "basic"
                headers["Authorization"] = (
                    f"Basic {base64.b64encode(key.encode()).decode()}" if basic else f"Bearer {key}"
                )
            elif place == "query":
                pair = f"{quote(scheme.get('name', name), safe='')}={quote(key, safe='')}"
                url = url.copy_with(query=b"&".join(filter(None, [url.query, pair.encode()])))
            elif place == "cookie":
                headers["Cookie"] = "; ".join(
                    filter(None, [headers.get("Cookie"), f"{scheme.get('name', name)}={key}"])
                )
            else:
                headers[scheme.get("name", name)] = key
        return url


def _answer(response: httpx.Response, content: bytes, keys: Collection[str]) -> Any:
    try:
        text = content.decode(response.charset_encoding or "utf-8-sig", errors="replace")
    except LookupError:
        text = content.decode(errors="replace")
    value: Any = text or None
    with contextlib.suppress(PlancanvasError):
        if "json" in response.headers.get("content-type", "") or text.lstrip().startswith(("{", "[")):
            value = parse_json(text, "The answer")
    if response.is_success:
        return value
    status, value = response.status_code, shown(without_keys(value, keys))
    said = next(
        (
            own
            for key in ("message", "reason", "detail", "error")
            if isinstance(value, dict) and isinstance(own := value.get(key), str)
        ),
        value,
    )
    detail = (
        ""
        if said is None or str(said).lstrip().startswith("<")
        else wording.clip(said if isinstance(said, str) else wording.show(said), 300)
    )
    hint = " If it needs a key, name its variable under keys in connections.yaml." * (status in (401, 403))
    raise Failed(f"HTTP {status}. {detail}".strip() + hint, status in _PASSING, status >= 500, _retry_after(response))


def _retry_after(response: httpx.Response) -> float | None:
    given = response.headers.get("retry-after", "").strip()
    try:
        return float(given) if given.isdecimal() else (parsedate_to_datetime(given) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return None
