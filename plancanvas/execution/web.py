"""Sends HTTP requests: only to allowed hosts, with each key only to its own, and within the limits."""

import asyncio
import contextlib
import functools
import ssl
import threading
import time
from collections.abc import AsyncIterator, Collection
from http.cookiejar import CookieJar, DefaultCookiePolicy
from importlib.metadata import version
from typing import Any

import httpx

from plancanvas.execution.answers import ServiceReply, content_of, reply_from
from plancanvas.execution.connections import Connections, OAuthKey, address, host_of, is_allowed, secret
from plancanvas.execution.credentials import Credentials, Proof, Security, authorised
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.requests import Outgoing

_MOST_REDIRECTS = 5
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_USUAL = {
    "User-Agent": f"Plancanvas/{version('plancanvas')}",
    "Accept": "application/json, */*;q=0.5",
    "Accept-Encoding": "gzip",
}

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


def _new_client(by_proxy: bool) -> httpx.AsyncClient:
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=()))
    return httpx.AsyncClient(verify=_tls(), timeout=None, trust_env=by_proxy, cookies=no_cookies)


class Web:
    def __init__(self, connections: Connections, hosts: Collection[str], *, pooled: bool = False) -> None:
        """One that is `pooled` keeps its connections for further reads, until it is closed."""
        self.connections = connections
        self.credentials = Credentials(connections, self.send)
        self._hosts, self._pooled = [*hosts, *connections.allow_hosts], pooled
        self._idle: dict[bool, list[httpx.AsyncClient]] = {True: [], False: []}

    def admitted(self, text: str) -> httpx.URL:
        self.admit_all([text])
        return address(text)

    def admit_all(self, texts: Collection[str]) -> None:
        if hosts := sorted({host_of(url) for url in map(address, texts) if not is_allowed(url, self._hosts)}):
            raise Blocked(f"Reaching {' and '.join(hosts)} is not allowed yet.", host=" ".join(hosts))

    def check(self, text: str, security: Security) -> None:
        """Raises if a host on the way is not allowed, or a key's variable is not set."""
        keys = [key for _, key in self.credentials.named_for(address(text), security)]
        self.admit_all([text, *(key.oauth.token_url for key in keys if isinstance(key, OAuthKey))])
        for key in keys:
            for variable in [key] if isinstance(key, str) else [key.oauth.client_id, key.oauth.client_secret]:
                secret(variable)

    async def send(self, request: Outgoing, per_second: float | None = None) -> Any:
        """The answer to a request that takes no key, as JSON data if it is that."""
        return (await self._within_limits(request, self.admitted(request.url), (), (), per_second)).output

    async def reply_to(self, request: Outgoing, security: Security, declared: Collection[str] = ()) -> ServiceReply:
        url = self.admitted(request.url)
        proofs = await self.credentials.proofs(url, security)
        try:
            return await self._within_limits(request, url, proofs, declared)
        except Failed as failure:
            if failure.status != 401 or failure.maybe_done:
                raise
            for _, key in proofs:
                self.credentials.forget(key)
            if (renewed := await self.credentials.proofs(url, security)) == proofs:
                raise
        return await self._within_limits(request, url, renewed, declared)

    async def _within_limits(
        self,
        request: Outgoing,
        url: httpx.URL,
        proofs: Collection[Proof],
        declared: Collection[str],
        per_second: float | None = None,
    ) -> ServiceReply:
        limits = self.connections.limits
        if per_second or goes_by_proxy(url) or "per_second" in limits.model_fields_set:
            await paced(host_of(url), min(per_second or limits.per_second, limits.per_second))
        try:
            async with asyncio.timeout(limits.seconds):
                return await self._follow(request, url, proofs, declared)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise Failed(f"Cannot connect to {host_of(url)}.", passing=True) from None
        except (TimeoutError, httpx.TimeoutException):
            raise Failed(f"{host_of(url)} gave no answer in {limits.seconds:g} seconds.", maybe_done=True) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError):
            raise Failed(
                f"The connection to {host_of(url)} broke before a whole answer came.", passing=True, maybe_done=True
            ) from None

    async def _follow(
        self, request: Outgoing, first: httpx.URL, proofs: Collection[Proof], declared: Collection[str]
    ) -> ServiceReply:
        url, visited = first, [first]
        for hop in range(_MOST_REDIRECTS + 1):
            own = not hop or (url.scheme, host_of(url)) == (first.scheme, host_of(first))
            try:
                response, content = await self._exchange(request, url, proofs if own else (), own)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if not hop:
                    raise
                raise Failed(
                    f"It was redirected to {host_of(url)}, which cannot be reached.", passing=True, maybe_done=True
                ) from None
            if not response.has_redirect_location:
                try:
                    return reply_from(response, content, declared, self.credentials.used)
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
                visited.append(url)
            if response.status_code not in (307, 308):
                headers = {key: value for key, value in request.headers.items() if key != "Content-Type"}
                request = Outgoing("HEAD" if request.method == "HEAD" else "GET", str(url), headers)
        raise Failed(f"It was redirected more than {_MOST_REDIRECTS} times.", maybe_done=True)

    async def _exchange(
        self, request: Outgoing, url: httpx.URL, proofs: Collection[Proof], own: bool
    ) -> tuple[httpx.Response, bytes]:
        given = {key: value for key, value in request.headers.items() if own or key in ("Content-Type", "Accept")}
        headers = {key: value for key, value in _USUAL.items() if key.lower() not in map(str.lower, given)} | given
        url = authorised(url, headers, proofs)
        encoded = [(key.encode(), value.encode(errors="replace")) for key, value in headers.items()]
        async with (
            self._client(goes_by_proxy(url), shared=self._pooled and request.reads) as client,
            client.stream(request.method, url, headers=encoded, content=request.content, files=request.parts) as answer,
        ):
            return answer, await content_of(answer, self.connections.limits.megabytes)

    @contextlib.asynccontextmanager
    async def _client(self, by_proxy: bool, *, shared: bool) -> AsyncIterator[httpx.AsyncClient]:
        """A write gets a new connection: an old one that the server has just closed would leave it in doubt.

        Each client serves one read at a time, since httpx looks through all of a pool's connections for each request.
        """
        if not shared:
            async with _new_client(by_proxy) as client:
                yield client
            return
        client = self._idle[by_proxy].pop() if self._idle[by_proxy] else _new_client(by_proxy)
        try:
            yield client
        finally:
            self._idle[by_proxy].append(client)

    async def close(self) -> None:
        for clients in self._idle.values():
            while clients:
                await clients.pop().aclose()
