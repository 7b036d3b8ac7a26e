"""What the planner needs from a chat model."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from plancanvas.models.profiles import Profile
from plancanvas.models.replies import Reply

Message = dict[str, str]

ANY_OBJECT: dict[str, Any] = {"type": "object"}
"""The schema of a reply that is JSON, of a shape that only its prompt gives."""

LETTERS_A_TOKEN = 4


def with_preamble(messages: Sequence[Message], preamble: str) -> list[Message]:
    if not preamble:
        return list(messages)
    has_system = messages[0]["role"] == "system"
    return [{"role": "system", "content": f"{messages[0]['content'] * has_system}\n{preamble}"}, *messages[has_system:]]


@dataclass(frozen=True)
class Request:
    purpose: str
    messages: tuple[Message, ...]
    schema: dict[str, Any] | None = None
    """The shape of the answer. Without one, it is plain words."""
    max_tokens: int = 300
    temperature: float = 0.0
    fresh: bool = False
    """Whether the point is to reach the model, so that no cached reply will do."""
    odds: bool = False
    """Whether the answer is Yes or No, and the probability of each is wanted."""
    varying: int = 1
    """How many of the last messages differ from one such request to the next."""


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
    def profile(self) -> Profile: ...

    @property
    def delegates(self) -> bool:
        """Whether a cheaper model answers the requests whose purpose begins with "fill"."""

    def recall(self, key: str) -> str | None:
        """What was kept under this key for this model."""

    def keep(self, key: str, content: str) -> None: ...

    def ask(self, request: Request, cancel: threading.Event) -> Reply:
        """Raises `ModelError` if the service fails, and `Cancelled` soon after `cancel` is set."""
