"""Reads a Chat Completions response in the many shapes that servers send it."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json

Outcome = Literal["value", "calls", "text", "truncated", "refusal", "empty", "invalid_arguments"]

_THINKING = re.compile(r"\A(?:\s*<think>|(?!\s*[{\[`])).*?</think>", re.DOTALL)
_AMID_WORDS = re.compile(r'\{\s*".*\}', re.DOTALL)
_FENCE = re.compile(r"```[\w-]*\s*(.*?)\s*```|<tool_call>\s*(.*?)\s*</tool_call>", re.DOTALL)


@dataclass(frozen=True)
class ToolCall:
    """A call as the model wrote it, not yet checked against its tool."""

    tool: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Reply:
    """What came back. A refusal or a cut-off reply is a value to show, not an exception."""

    outcome: Outcome
    value: Any = None
    calls: tuple[ToolCall, ...] = ()
    text: str = ""
    yes: float | None = None
    """The probability that the first word is Yes rather than No, where the server gave one."""

    @property
    def problem(self) -> str:
        """Why nothing can be proposed from this reply; empty if something can."""
        return {
            "text": f"The model answered in words: {self.text}",
            "truncated": "The model's reply was cut off: it ran out of tokens before it finished answering.",
            "refusal": f"The model refused: {self.text}",
            "empty": "The model returned no reply: its answer was empty.",
            "invalid_arguments": "The model's arguments are unreadable: they are not one whole JSON object.",
        }.get(self.outcome, "")


def read_reply(body: dict[str, Any]) -> Reply:
    choices = body.get("choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    if not isinstance(choice, dict) or not isinstance(choice.get("message"), dict):
        return Reply("empty")
    return replace(_read_choice(choice), yes=_probability_of_yes(choice))


def _read_choice(choice: dict[str, Any]) -> Reply:
    message = choice["message"]
    if message.get("refusal"):
        return Reply("refusal", text=str(message["refusal"]))
    if choice.get("finish_reason") == "content_filter":
        return Reply("refusal", text="the server's content filter stopped the reply.")
    text = _THINKING.sub("", _content(message)).strip()
    if choice.get("finish_reason") == "length" or text.startswith("<think>"):
        # A grammar lets spaces follow a whole object, and they can use up the tokens. More calls could follow a call.
        is_closed = text.startswith("{") and text.endswith("}") and not message.get("tool_calls")
        return whole if is_closed and (whole := _read_text(text)).outcome == "value" else Reply("truncated", text=text)
    if calls := message.get("tool_calls") or message.get("function_call"):
        return _read_calls(calls if isinstance(calls, list) else [calls])
    return _read_text(text) if text else Reply("empty")


def _content(message: dict[str, Any]) -> str:
    content = message.get("content")
    if isinstance(content, list):
        return "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
    return content if isinstance(content, str) else ""


def _read_text(text: str) -> Reply:
    fenced = None if text.startswith(("{", "[")) else _FENCE.search(text)
    inner = (fenced[1] or fenced[2] or "") if fenced else text
    if not inner.startswith(("{", "[")) or not inner.endswith(("}", "]")):
        inner = found[0] if (found := _AMID_WORDS.search(inner)) else inner
    if not inner.startswith(("{", "[")):
        return Reply("text", text=text)
    try:
        value = parse_json(inner, "The reply")
    except PlancanvasError:
        return Reply("invalid_arguments")
    entries = value if isinstance(value, list) else [value]
    if entries and all(isinstance(entry, dict) and entry.keys() == {"name", "arguments"} for entry in entries):
        return replace(_read_calls(entries), value=value)
    return Reply("value", value=value)


def _read_calls(entries: list[Any]) -> Reply:
    calls = []
    for entry in entries:
        function = entry.get("function", entry) if isinstance(entry, dict) else None
        if not isinstance(function, dict):
            return Reply("invalid_arguments")
        arguments = function.get("arguments")
        if arguments is None or isinstance(arguments, str):
            try:
                arguments = parse_json((arguments or "").strip() or "{}", "The arguments")
            except PlancanvasError:
                return Reply("invalid_arguments")
        if not isinstance(arguments, dict):
            return Reply("invalid_arguments")
        calls.append(ToolCall(str(function.get("name")), arguments))
    return Reply("calls", calls=tuple(calls))


def _probability_of_yes(choice: dict[str, Any]) -> float | None:
    weights = {"yes": 0.0, "no": 0.0}
    try:
        for option in choice["logprobs"]["content"][0]["top_logprobs"]:
            if (word := option["token"].strip().lower()) in weights:
                weights[word] += math.exp(option["logprob"])
        return weights["yes"] / sum(weights.values())
    except (LookupError, TypeError, AttributeError, ArithmeticError):
        return None
