"""One piece of work's use of a model: its log, its cache of replies, and its cap on tokens."""

import hashlib
import json
import threading
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Protocol

from jsonschema import Draft202012Validator, validators

from plancanvas.errors import ModelError
from plancanvas.models.chat import ANY_OBJECT, Exchange, Log, Request
from plancanvas.models.hub import Progress
from plancanvas.models.provider import Provider
from plancanvas.models.replies import Reply, ToolCall
from plancanvas.recent import Recent


def _required(validator: Any, names: list[str], instance: Any, schema: Any) -> Any:
    """A field that may be null may as well be missing."""
    fields = schema.get("properties", {})
    needed = [name for name in names if not validator.evolve(schema=fields.get(name, False)).is_valid(None)]
    return Draft202012Validator.VALIDATORS["required"](validator, needed, instance, schema)


# A catalog's patterns may hang Python's `re`, and its references lead outside the request's schema.
_UNCHECKED = dict.fromkeys(("pattern", "$ref", "maxLength", "maxItems"), lambda *_: ())
_Shape = validators.extend(Draft202012Validator, _UNCHECKED | {"required": _required})  # type: ignore[no-untyped-call]


class Memory(Protocol):
    def recall(self, key: str) -> str | None: ...

    def keep(self, key: str, content: str) -> None: ...


class ShortMemory:
    """It lasts as long as the process."""

    def __init__(self, size: int = 2000) -> None:
        self._contents: Recent[str, list[str]] = Recent(size)

    def recall(self, key: str) -> str | None:
        return next(iter(self._contents.peek(key) or ()), None)

    def keep(self, key: str, content: str) -> None:
        self._contents.get(key, list)[:] = [content]


class NoMemory:
    """For measuring, where every request must reach the model."""

    def recall(self, key: str) -> str | None:
        return None

    def keep(self, key: str, content: str) -> None:
        pass


@dataclass
class Account:
    """Where exchanges are logged and replies are kept, and how many tokens may be spent."""

    log: Log = lambda _: None
    memory: Memory = field(default_factory=ShortMemory)
    cap: int | None = None
    spent: int = 0
    user: str = ""
    """Whose turn in the model's queue the requests take."""


class Conversation:
    def __init__(self, provider: Provider, account: Account, progress: Progress = lambda *_: None) -> None:
        self._provider, self._account, self._progress = provider, account, progress
        self._lock = threading.Lock()
        self.profile = provider.profile
        self.delegates = bool(provider.endpoint.fill_model) and not provider.endpoint.embedded

    def _key(self, key: str) -> str:
        endpoint = self._provider.endpoint
        named = [endpoint.url, self._provider.identity, endpoint.fill_model, self.profile.leads, key]
        return hashlib.sha256(json.dumps(named).encode()).hexdigest()

    def recall(self, key: str) -> str | None:
        return self._account.memory.recall(self._key(key))

    def keep(self, key: str, content: str) -> None:
        self._account.memory.keep(self._key(key), content)

    def ask(self, request: Request, cancel: threading.Event) -> Reply:
        key, account = json.dumps(asdict(request)), self._account
        if not request.fresh and (kept := self.recall(key)):
            fields = json.loads(kept)
            return Reply(**fields | {"calls": tuple(ToolCall(**call) for call in fields["calls"])})
        if account.cap is not None and account.spent >= account.cap:
            raise ModelError(
                f"Generation stopped at the cap of {account.cap:,} tokens: {account.spent:,} are spent. "
                "Raise the cap to go on."
            )
        filling = request.purpose.startswith("fill")
        client = self._provider.client(cancel, self._progress, filling=filling)
        with self._provider.queue.turn(account.user, cancel, self._progress):
            self._provider.prepare(client, request, cancel, self._progress)
            reply = client.ask(request, cancel, self._note)
        if not request.fresh and _is_sound(request, reply):
            self.keep(key, json.dumps(asdict(reply)))
        return reply

    def require_an_answer(self, cancel: threading.Event) -> None:
        """Asks for one word, to test the connection."""
        question = Request("test", ({"role": "user", "content": "Answer Yes."},), max_tokens=4, fresh=True)
        if (reply := self.ask(question, cancel)).outcome == "empty":
            raise ModelError(reply.problem)

    def _note(self, exchange: Exchange) -> None:
        with self._lock:
            self._account.spent += exchange.prompt_tokens + exchange.reply_tokens
        cost = self._provider.endpoint.cost(exchange.model, exchange.prompt_tokens, exchange.reply_tokens)
        self._account.log(replace(exchange, cost=None if cost is None else str(cost)))


def _is_sound(request: Request, reply: Reply) -> bool:
    """A bad reply is not kept, so that asking again can bring a better one."""
    if request.schema is None:
        return reply.yes is not None or reply.text.lower().startswith(("yes", "no"))
    if request.schema == ANY_OBJECT:
        return reply.outcome == "calls" or (isinstance(reply.value, dict) and "steps" in reply.value)
    return reply.outcome == "value" and has_shape(reply.value, request.schema)


def has_shape(value: Any, schema: dict[str, Any]) -> bool:
    """Null stands for a field that is left out."""
    return bool(_Shape(schema).is_valid(without_nulls(value)))


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value
