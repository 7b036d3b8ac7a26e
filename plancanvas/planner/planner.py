"""What every planning step works with, and how it puts a prompt to the model."""

import functools
import re
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from string import Template
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.context import today_in, zone_in
from plancanvas.domain.values import wording
from plancanvas.errors import ModelError
from plancanvas.models.chat import ChatModel, Message, Request
from plancanvas.models.conversation import has_shape, without_nulls
from plancanvas.models.replies import Reply
from plancanvas.retrieval.index import Index

MOST_TOOLS_SHOWN = 20
_MOST_EXAMPLES = 4
TEXT: dict[str, Any] = {"type": "string", "maxLength": 120}


class Unusable(ModelError):
    """A reply from which nothing can be proposed."""

    def __init__(self, message: str, outcome: str = "invalid_arguments") -> None:
        super().__init__(wording.clip(message, 600))
        self.outcome = outcome


@dataclass(frozen=True)
class PlannerCore:
    index: Index
    model: ChatModel
    cancel: threading.Event = field(default_factory=threading.Event)
    notify: Callable[[str], None] = lambda _: None
    """Told of what went wrong without ending the work, and of what the model said in words."""

    def ask(
        self,
        prompt: str,
        schema: dict[str, Any] | None,
        max_tokens: int,
        temperature: float = 0,
        fresh: bool = False,
        like: str = "",
        **values: Any,
    ) -> Reply:
        """Sends the prompt in `prompts/`, with those of its further examples that are most `like` a text.

        A reply that should have the shape of `schema` and cannot is `Unusable`.
        """
        *start, last = messages_of(prompt, values)
        end = (*(self._examples(prompt, like) if like else ()), last)
        return self.send(Request(prompt, (*start, *end), schema, max_tokens, temperature, fresh, varying=len(end)))

    def _examples(self, prompt: str, like: str) -> list[Message]:
        more, embedder = messages_of(f"{prompt}.more", {}), self.index.embedder
        nearness = self.index.cache.vectors([one["content"] for one in more[::2]]) @ embedder.embed([like])[0]
        return [message for at in nearness.argsort()[-_MOST_EXAMPLES:] for message in more[2 * at : 2 * at + 2]]

    def send(self, request: Request) -> Reply:
        reply = self.model.ask(request, self.cancel)
        if reply.problem and (request.schema is not None or reply.outcome in ("refusal", "empty")):
            raise Unusable(reply.problem, reply.outcome)
        return reply

    def answer(self, prompt: str, schema: dict[str, Any], max_tokens: int, **values: Any) -> dict[str, Any]:
        """The fields of a reply that fits its schema, without those that are null."""
        return answer_in(self.ask(prompt, schema, max_tokens, **values), schema)

    def says(self, goal: str, question: str, sure: float = 0.5) -> bool:
        """A small model judges a narrow question about a goal better than it fills in a form."""
        return self.yes("check_goal", goal=goal, question=question) > sure

    def yes(self, prompt: str, **values: Any) -> float:
        """How sure the model is that the answer is Yes: 0 or 1, where its server gives no probabilities."""
        reply = self.send(Request(prompt, messages_of(prompt, values), max_tokens=1, odds=True))
        if reply.yes is not None:
            return reply.yes
        if not (word := re.match(r"\W*(yes|no)\b", reply.text, re.IGNORECASE)):
            raise Unusable("The model answered neither Yes nor No.", "text")
        return float(word[1].lower() == "yes")


def answer_in(reply: Reply, schema: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(reply.value, dict) or not has_shape(reply.value, schema):
        raise Unusable("The model's reply is not in the shape asked for.")
    fields: dict[str, Any] = without_nulls(reply.value)
    return fields


def messages_of(prompt: str, values: Mapping[str, Any]) -> tuple[Message, ...]:
    return tuple({"role": role, "content": text.substitute(values).strip()} for role, text in _prompt(prompt))


def record(required: dict[str, Any], optional: dict[str, Any] | None = None) -> dict[str, Any]:
    """The schema of an object."""
    fields = required | (optional or {})
    return {"type": "object", "properties": fields, "required": list(required), "additionalProperties": False}


def several(item: dict[str, Any], most: int = 10) -> dict[str, Any]:
    return {"type": "array", "items": item, "maxItems": most}


def or_null(schema: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [schema, {"type": "null"}]}


@functools.cache
def _prompt(name: str) -> list[tuple[str, Template]]:
    text = (Path(__file__).parent / "prompts" / f"{name}.txt").read_text(encoding="utf-8")
    parts = re.split(r"^\[(system|user|assistant)\]\n", text, flags=re.MULTILINE)[1:]
    return [(role, Template(content.strip())) for role, content in zip(parts[::2], parts[1::2], strict=True)]


def today_of(board: Board) -> date:
    """The day that relative dates count from: the context's, or else the calendar's."""
    return today_in(board.head.context) or datetime.now(zone_in(board.head.context)).date()
