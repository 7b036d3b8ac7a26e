"""What every planning step works with, and how it puts a prompt to the model."""

import functools
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from string import Template
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.board import Board
from plancanvas.domain.context import today_in, zone_in
from plancanvas.errors import ModelError
from plancanvas.models.chat import ChatModel, Request
from plancanvas.models.replies import Reply
from plancanvas.planner.circumstances import circumstances
from plancanvas.planner.facts import Facts
from plancanvas.retrieval.index import Index

MOST_TOOLS_SHOWN = 20


class Unusable(ModelError):
    """A reply from which nothing can be proposed."""

    def __init__(self, message: str, outcome: str = "invalid_arguments") -> None:
        super().__init__(wording.clip(message, 600))
        self.outcome = outcome


@dataclass(frozen=True)
class Planner:
    index: Index
    model: ChatModel
    cancel: threading.Event = field(default_factory=threading.Event)
    notify: Callable[[str], None] = lambda _: None
    """Told of what went wrong without ending the work, and of what the model said in words."""
    domain_first: bool = True
    """Off only to measure what it adds."""

    def ask(
        self,
        prompt: str,
        schema: dict[str, Any] | None,
        max_tokens: int,
        temperature: float = 0,
        fresh: bool = False,
        **values: Any,
    ) -> Reply:
        """Sends the prompt in `prompts/`. A reply that should have the shape of `schema` and cannot is `Unusable`."""
        messages = tuple({"role": role, "content": text.substitute(values)} for role, text in _prompt(prompt))
        reply = self.model.ask(Request(prompt, messages, schema, max_tokens, temperature, fresh), self.cancel)
        if reply.problem and (schema is not None or reply.outcome in ("refusal", "empty")):
            raise Unusable(reply.problem, reply.outcome)
        return reply

    def yes(self, prompt: str, **values: Any) -> float:
        """How sure the model is that the answer is Yes: 0 or 1, where its server gives no probabilities."""
        reply = self.ask(prompt, None, 1, **values)
        if reply.yes is not None:
            return reply.yes
        if not (word := re.match(r"\W*(yes|no)\b", reply.text, re.IGNORECASE)):
            raise Unusable("The model answered neither Yes nor No.", "text")
        return float(word[1].lower() == "yes")


@functools.cache
def _prompt(name: str) -> list[tuple[str, Template]]:
    text = (Path(__file__).parent / "prompts" / f"{name}.txt").read_text(encoding="utf-8")
    parts = re.split(r"^\[(system|user|assistant)\]\n", text, flags=re.MULTILINE)[1:]
    return [(role, Template(content.strip())) for role, content in zip(parts[::2], parts[1::2], strict=True)]


def today_of(board: Board) -> date:
    """The day that relative dates count from: the context's, or else the calendar's."""
    return today_in(board.head.context) or datetime.now(zone_in(board.head.context)).date()


def facts_of(board: Board, text: str, earliest: date | None = None) -> Facts:
    """What a text states, for a board whose context supplies further values."""
    given = [value for fact in circumstances(board.head.context) for _, value in pointers.leaves(fact.value)]
    return Facts(text, today_of(board), earliest, given, board.head.context)


def entries(reply: Reply, key: str) -> list[dict[str, Any]]:
    """The objects in a reply of the shape {key: [...]}."""
    found = reply.value.get(key) if isinstance(reply.value, dict) else reply.value
    if not isinstance(found, list) or not all(isinstance(entry, dict) for entry in found):
        raise Unusable(f'The model\'s reply is not in the shape asked for: it has no list of "{key}".')
    return found


def list_of(key: str, required: dict[str, Any], optional: dict[str, Any] | None = None) -> dict[str, Any]:
    """The schema of a reply that `entries` reads."""
    entry = {"type": "object", "properties": required | (optional or {}), "required": list(required)}
    return {"type": "object", "properties": {key: {"type": "array", "items": entry}}, "required": [key]}
