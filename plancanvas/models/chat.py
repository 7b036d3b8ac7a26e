"""What the planner needs from a chat model."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from plancanvas.models.replies import Reply

Message = dict[str, str]


@dataclass(frozen=True)
class Request:
    purpose: str
    messages: tuple[Message, ...]
    schema: dict[str, Any] | None = None
    """The shape of the answer. Without one, the request is a question to be answered Yes or No."""
    max_tokens: int = 300
    temperature: float = 0.0
    fresh: bool = False
    """Whether the point is to reach the model, so that no cached reply will do."""


@dataclass(frozen=True)
class Exchange:
    """One request and what came of it, for the log."""

    purpose: str
    model: str
    prompt_hash: str
    reply: str
    outcome: str
    prompt_tokens: int
    reply_tokens: int
    seconds: float
    cost: str | None = None
    """In decimal, in the currency of the endpoint's prices; None if it has none."""


Log = Callable[[Exchange], None]


class ChatModel(Protocol):
    @property
    def small(self) -> bool:
        """Whether the model can only extract values, so that code has to do the planning."""

    @property
    def slots(self) -> int:
        """How many requests it usefully answers at once."""

    def recall(self, key: str) -> str | None:
        """What was kept under this key for this model."""

    def keep(self, key: str, content: str) -> None: ...

    def ask(self, request: Request, cancel: threading.Event) -> Reply:
        """Raises `ModelError` if the service fails, and `Cancelled` soon after `cancel` is set."""
