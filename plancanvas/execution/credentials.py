"""The keys and OAuth tokens that the operator has named, and where in a request each goes."""

import asyncio
import base64
import math
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any
from urllib.parse import quote, quote_plus, urlencode

import httpx

from plancanvas.execution.connections import Connections, Key, OAuth, OAuthKey, secret
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.requests import Outgoing

Security = Collection[Mapping[str, Mapping[str, Any]]]
Proof = tuple[Mapping[str, Any], str]
"""A security scheme, and the key or token for it."""

_BEARER = {"type": "oauth2"}
_SHORTEST_PASSWORD = 8
_EARLY = 30

_tokens: dict[tuple[OAuth, str, str], tuple[str, float]] = {}
"""With the time until which each is used. They are in memory only."""


def _base64(text: str) -> str:
    return base64.b64encode(text.encode(errors="replace")).decode()


class Credentials:
    def __init__(self, connections: Connections, post: Callable[[Outgoing], Awaitable[Any]]) -> None:
        self._connections, self._post = connections, post
        self._asking = asyncio.Lock()
        self.used: set[str] = set()
        """Every credential that has been read, in each form that a server could echo."""

    def hide(self, value: str) -> str:
        password = value.partition(":")[2] if "://" not in value else ""
        self.used |= {value, _base64(value), *[password] * (len(password) >= _SHORTEST_PASSWORD)}
        return value

    def named_for(self, url: httpx.URL, security: Security) -> list[tuple[Mapping[str, Any], Key]]:
        """The first of the operation's alternatives for which the operator has named every key."""
        if not self._connections.keys:
            return []
        for option in filter(None, security):
            keys = {name: key for name in option if (key := self._connections.key_for(url, name))}
            if len(keys) == len(option):
                return [({"name": name, **option[name]}, key) for name, key in keys.items()]
        client = self._connections.key_for(url, "")
        return [(_BEARER, client)] if isinstance(client, OAuthKey) else []

    async def proofs(self, url: httpx.URL, security: Security) -> list[Proof]:
        named = self.named_for(url, security)
        return [(_BEARER if isinstance(key, OAuthKey) else scheme, await self.value(key)) for scheme, key in named]

    async def value(self, key: Key) -> str:
        if isinstance(key, str):
            return self.hide(secret(key))
        client = (key.oauth, secret(key.oauth.client_id), self.hide(secret(key.oauth.client_secret)))
        async with self._asking:
            if client not in _tokens or _tokens[client][1] <= time.monotonic():
                _tokens[client] = await self._token(*client)
            return self.hide(_tokens[client][0])

    def forget(self, value: str) -> None:
        """A token that was refused, so that the next call asks for another."""
        for client in [client for client, (token, _) in list(_tokens.items()) if token == value]:
            _tokens.pop(client, None)

    async def _token(self, oauth: OAuth, name: str, password: str) -> tuple[str, float]:
        """By RFC 6749's client credentials grant, which lets a server want them in a header or in the form."""
        form, asked = (
            {"grant_type": "client_credentials"} | ({"scope": oauth.scope} if oauth.scope else {}),
            time.monotonic(),
        )

        def request(fields: dict[str, str], **headers: str) -> Outgoing:
            kind = {"Content-Type": "application/x-www-form-urlencoded"}
            return Outgoing("POST", oauth.token_url, kind | headers, urlencode(form | fields).encode())

        login = self.hide(_base64(f"{quote_plus(name)}:{quote_plus(password)}"))
        try:
            try:
                answer = await self._post(request({}, Authorization=f"Basic {login}"))
            except Failed as failure:
                if failure.status not in (400, 401):
                    raise
                answer = await self._post(request({"client_id": name, "client_secret": password}))
        except Blocked as refusal:
            raise Blocked(f"No OAuth token could be had. {refusal}", host=refusal.host) from None
        except Failed as failure:
            said = str(failure).partition(" If it needs a key")[0]
            raise Failed(f"No OAuth token could be had. {said}", failure.passing) from None
        if not isinstance(answer, dict) or not isinstance(token := answer.get("access_token"), str) or not token:
            raise Failed("No OAuth token could be had. The token address answered without an access_token.")
        life = int(given) if (given := str(answer.get("expires_in")).partition(".")[0][:9]).isdecimal() else math.inf
        return token, asked + life - min(_EARLY, life / 10)


def authorised(url: httpx.URL, headers: dict[str, str], proofs: Collection[Proof]) -> httpx.URL:
    """Adds to the headers too."""
    for scheme, key in proofs:
        name, place = scheme.get("name", ""), scheme.get("in")
        if scheme.get("type") != "apiKey":
            basic = str(scheme.get("scheme")).lower() == "basic"
            headers["Authorization"] = f"Basic {_base64(key)}" if basic else f"Bearer {key}"
        elif place == "query":
            pair = f"{quote(name, safe='')}={quote(key, safe='')}".encode()
            if url.params.get(name) != key:  # The address of a next page may have it already.
                url = url.copy_with(query=b"&".join(filter(None, [url.query, pair])))
        elif place == "cookie":
            headers["Cookie"] = "; ".join(filter(None, [headers.get("Cookie"), f"{name}={key}"]))
        else:
            headers[name] = key
    return url
