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


Log = Callable[[Exchange], None]


class ChatModel(Protocol):
    @property
    def small(self) -> bool:
        """Whether the model can only extract values, so that code has to do the planning."""

    @property
    def slots(self) -> int:
        """How many requests it usefully answers at once."""

    def ask(self, request: Request, cancel: threading.Event) -> Reply:
        """Raises `ModelError` if the service fails, and `Cancelled` soon after `cancel` is set."""
