"""The one client, for hosted, self-hosted and embedded models, adapting to what each server refuses."""

import asyncio
import concurrent.futures
import functools
import hashlib
import json
import re
import threading
import time
from typing import Any
from urllib.parse import urlsplit

import openai

from plancanvas.errors import Cancelled, ModelError
from plancanvas.models.chat import ANY_OBJECT, LETTERS_A_TOKEN, Exchange, Log, Request, with_preamble
from plancanvas.models.profiles import OLLAMA_CONTEXT, Profile
from plancanvas.models.replies import Reply, read_reply
from plancanvas.models.strict import steering_schema

# Parameters that some servers refuse with an error that names them, in the order that they are given up.
_DISPENSABLE = {
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_completion_tokens",
    "temperature": "temperature",
    "logprobs": "logprobs",
    "reasoning_effort": "reasoning.?effort|thinking",
    "json_schema": "schema|response_format",
    "json_object": "json_object|response_format",
}
_ROOM_TO_REASON = 8000


def host_of(url: str) -> str:
    """Raises unless the URL can be a model server's."""
    try:
        parts = urlsplit(url)
        host = f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        host = None
    if not host or parts.scheme not in ("http", "https") or not url.isprintable():
        raise ModelError("The model's URL must look like https://host/v1 or http://127.0.0.1:8080/v1.")
    return host


class OpenAIChat:
    def __init__(self, url: str, key: str, model: str, *, timeout: float, profile: Profile) -> None:
        self._host = host_of(url)
        if not (key.isascii() and key.isprintable()):
            raise ModelError("The API key holds a character that no key has. Copy it again.")
        self.url, self.model = url, model
        self.failure = ""
        """Why the last request failed, if it did."""
        self._secrets = [secret for secret in (key, urlsplit(url).password) if secret and len(secret) >= 8]
        self._timeout = timeout
        self._profile = profile
        self._refused: set[str] = set()
        self._client = openai.AsyncOpenAI(base_url=url, api_key=key or "none", timeout=timeout, max_retries=2)

    def ask(self, request: Request, cancel: threading.Event, log: Log) -> Reply:
        started = time.monotonic()
        messages = [message | {"content": self._scrub(message["content"])} for message in request.messages]
        messages = with_preamble(messages, self._profile.preamble)
        usage: Any = None
        logged, outcome = "", "error"
        try:
            body = self._wait(self._complete(request, messages), cancel)
            reply = read_reply(body)
            usage, logged, outcome = body.get("usage"), json.dumps(body.get("choices")), reply.outcome
            outcome = (
                "text" if request.max_tokens == 1 and outcome == "truncated" else outcome
            )  # One word was asked for.
            self._require_whole(messages, _count(usage, "prompt_tokens"))
            self.failure = ""
            return reply
        except (ModelError, Cancelled) as error:
            self.failure = self.failure if isinstance(error, Cancelled) else str(error)
            logged, outcome = str(error), "cancelled" if isinstance(error, Cancelled) else "error"
            raise
        finally:
            digest = hashlib.sha256(json.dumps([messages, request.schema]).encode()).hexdigest()
            read, written = (_count(usage, name) for name in ("prompt_tokens", "completion_tokens"))
            if not read and outcome not in ("error", "cancelled"):  # Some servers report none, and a cap must hold.
                read, written = (len(text) // LETTERS_A_TOKEN for text in (json.dumps(messages), logged))
            log(
                Exchange(
                    request.purpose, self.model, digest, logged, outcome, read, written, time.monotonic() - started
                )
            )

    def _require_whole(self, messages: list[dict[str, str]], read: int) -> None:
        """Ollama drops the start of a prompt that is too long, and says so only by its count of tokens."""
        sent = sum(len(message["content"]) for message in messages) // LETTERS_A_TOKEN
        if OLLAMA_CONTEXT // 2 <= read <= OLLAMA_CONTEXT < sent * 0.8:
            raise ModelError(
                f"The model server at {self._host} read only {read:,} of about {sent:,} tokens. "
                "Raise its context length; for Ollama, set OLLAMA_CONTEXT_LENGTH."
            )

    def _wait(self, work: Any, cancel: threading.Event) -> dict[str, Any]:
        """Runs the request so that cancelling closes its connection, and the deadline covers its retries."""
        future: concurrent.futures.Future[dict[str, Any]] = asyncio.run_coroutine_threadsafe(work, _event_loop())
        deadline = time.monotonic() + self._timeout
        try:
            while not concurrent.futures.wait([future], timeout=0.05).done:
                if cancel.is_set():
                    raise Cancelled
                if time.monotonic() > deadline:
                    raise self._too_slow()
            return future.result()
        except openai.OpenAIError as error:
            raise self._explain(error) from None
        finally:
            future.cancel()

    async def _complete(self, request: Request, messages: list[dict[str, str]]) -> dict[str, Any]:
        self.model = self.model or await self._only_model()
        refused = set(self._refused)
        while True:
            options, features = self._options(request, refused)
            try:
                raw = await self._client.chat.completions.with_raw_response.create(
                    **{"model": self.model, "messages": messages, **options}
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError, openai.PermissionDeniedError) as error:
                named = [one for one in features if re.search(_DISPENSABLE[one], str(error), re.IGNORECASE)]
                if not named:
                    raise
                refused.add(named[0])
                self._refused |= refused - {"json_schema"}  # It may be this schema alone that the server dislikes.
            else:
                return self._parse(raw.text)

    async def _only_model(self) -> str:
        listing = self._parse((await self._client.models.with_raw_response.list()).text)
        names = [str(entry.get("id")) for entry in listing.get("data") or () if isinstance(entry, dict)]
        if len(names) != 1:
            offered = f" It offers {', '.join(names[:8])}{' and more' if len(names) > 8 else ''}." if names else ""
            raise ModelError(f"Name the model to use at {self._host}, in Settings or PLANCANVAS_MODEL.{offered}")
        return names[0]

    def _options(self, request: Request, refused: set[str]) -> tuple[dict[str, Any], list[str]]:
        profile = self._profile
        roomy = profile.leads and profile.dialect != "grammar"
        limit = max(4 * request.max_tokens, 4000) if roomy else request.max_tokens
        wishes: list[dict[str, dict[str, Any]]] = [
            {
                "max_tokens": {"max_tokens": limit},
                "max_completion_tokens": {"max_completion_tokens": limit + _ROOM_TO_REASON},
            },
            {"temperature": {"temperature": request.temperature}},
        ]
        if profile.thinks_unasked:
            wishes.append({"reasoning_effort": {"reasoning_effort": "none"}})
        if request.odds:
            wishes.append({"logprobs": {"logprobs": True, "top_logprobs": 10}})
        any_json: dict[str, Any] = {"json_object": {"response_format": {"type": "json_object"}}}
        if request.schema == ANY_OBJECT:
            wishes.append(any_json)
        elif request.schema is not None:
            shape = {"name": request.purpose, "strict": True, "schema": steering_schema(request.schema, profile)}
            held = {"response_format": {"type": "json_schema", "json_schema": shape}}
            wishes.append({"json_schema": held} | any_json)
        options: dict[str, Any] = {}
        features = []
        for ways in wishes:
            if feature := next((way for way in ways if way not in refused), None):
                options |= ways[feature]
                features.append(feature)
        return options, features

    def _parse(self, text: str) -> dict[str, Any]:
        try:
            body = json.loads(self._scrub(text))
            # Half of a surrogate pair is valid in JSON, but cannot be stored or shown.
            body = json.loads(json.dumps(body, ensure_ascii=False, allow_nan=True).encode(errors="replace"))
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            kind = "an HTML page" if text.lstrip().startswith("<") else "something other than JSON"
            raise ModelError(
                f"{self._host} answered with {kind}, not as a model server. Check the URL: most end in /v1."
            )
        if body.get("error"):
            raise ModelError(f"The model server at {self._host} reported an error: {_detail(_message(body['error']))}")
        return body

    def _explain(self, error: openai.OpenAIError) -> ModelError:
        if isinstance(error, openai.APITimeoutError):
            return self._too_slow()
        if not isinstance(error, openai.APIStatusError):
            return ModelError(
                f"Cannot connect to the model server at {self._host}. Is it running, and is the URL right?"
            )
        status, server = error.status_code, f"The model server at {self._host}"
        if status in (401, 403):
            return ModelError(f"{server} refused the API key (HTTP {status}). Check it in Settings or OPENAI_API_KEY.")
        detail = _detail(self._scrub(_message(error.body)))
        if status == 429:
            return ModelError(f"{server} is rate-limiting requests (HTTP 429). Try again in a while. {detail}".strip())
        if status == 404:
            return ModelError(f"{server} does not know this URL or the model {self.model} (HTTP 404). {detail}".strip())
        return ModelError(f"{server} failed (HTTP {status}). {detail}".strip())

    def _too_slow(self) -> ModelError:
        if self._profile.dialect == "grammar":
            return ModelError(
                f"The embedded model timed out after {self._timeout:g} seconds. This machine is busy, or slow for a "
                "prompt of this length. PLANCANVAS_TIMEOUT allows longer."
            )
        return ModelError(
            f"The model server at {self._host} timed out: no answer in {self._timeout:g} seconds. "
            "It may be overloaded or rate-limiting. PLANCANVAS_TIMEOUT allows longer."
        )

    def _scrub(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def _message(body: Any) -> str:
    return str((body.get("message") if isinstance(body, dict) else body) or "").strip()


def _detail(text: str) -> str:
    return "It answered with an HTML page." if text.startswith("<") else " ".join(text.split())[:300]


def _count(usage: Any, name: str) -> int:
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if isinstance(count, int) and 0 <= count < 2**31 else 0


@functools.cache
def _event_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True, name="model-requests").start()
    return loop


_event_loop()  # Made while importing, so that two threads cannot each make one.
