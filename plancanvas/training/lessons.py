"""Turns a case with its right calls into the prompts that the planner sends for it, each with its right reply."""

import json
import re
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from plancanvas.domain.boards.board import Board
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.evaluation.answers import LINK, SolutionCall
from plancanvas.models.chat import ChatModel, Message, Request
from plancanvas.models.replies import Reply
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, messages_of
from plancanvas.planner.staged.actions import read_actions
from plancanvas.planner.staged.fields import fields_in
from plancanvas.planner.staged.fitting import Action, signature
from plancanvas.planner.staged.lookups import declares_effects, is_key
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import sentences, terms, words
from plancanvas.secrecy import is_secret

_MOST_TOPIC_WORDS = 5
_CODE = 5
_OTHER_JOB = 0.55
_VERBS = {
    "delete": {"delete", "remove", "cancel"},
    "update": {"update", "put", "patch", "set", "edit"},
    "create": {"create", "add", "book", "send", "order"},
}


class Lesson(NamedTuple):
    messages: Sequence[Message]
    reply: str


def lesson(messages: Sequence[Message], reply: Any) -> Lesson:
    """JSON is written as in the prompts' own examples."""
    return Lesson(
        messages, reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
    )


def lessons_from(planner: PlannerCore, whole: Index, goal: str, calls: Sequence[SolutionCall]) -> list[Lesson]:
    """The planner reads the goal as ever, but the calls answer it. `whole` has the tools that were not offered too."""
    teacher = _Teacher(planner.index, planner.model, goal=Source(goal), calls=calls, whole=whole)
    deque(read_actions(teacher, Board.new(goal, planner.index.catalog), teacher.goal), maxlen=0)
    return teacher.lessons


@dataclass(frozen=True, kw_only=True)
class _Teacher(PlannerCore):
    """Where the calls do not settle a reply, it gives one that lets the planner go on, and makes no lesson of it."""

    goal: Source
    calls: Sequence[SolutionCall]
    whole: Index
    lessons: list[Lesson] = field(default_factory=list)
    meant: dict[str, SolutionCall] = field(default_factory=dict)
    """By the words of its action."""

    def ask(self, prompt: str, schema: dict[str, Any] | None, *_: Any, **values: Any) -> Reply:
        fields = (schema or {}).get("properties", {})
        ways = {"read_actions": self._actions, "pick_tools": self._picks, "fill": self._fill, "link_result": self._link}
        answer, is_sure = ways[prompt](fields, values) if prompt in ways else (_blank(schema or {}), False)
        if is_sure:
            self.lessons.append(lesson(messages_of(prompt, values), answer))
        return Reply("value", answer)

    def yes(self, prompt: str, **values: Any) -> float:
        call = self.meant.get(values.get("action", ""))
        if prompt != "fits" or call is None:
            return float(prompt == "check_goal")
        fits = re.split(r"[(:]|\. ", values["tool"])[0] == call.tool
        if fits and call is next(iter(self.meant.values())):  # One pair for each goal, so that Yes is no safe bet.
            used = {own.tool for own in self.calls}
            near = [name for name, own in self.whole.neighbours(call.tool, 30) if name not in used and own < _OTHER_JOB]
            for other in near[:1]:
                shown = signature(self.whole, self.whole.catalog[other], [values["action"]], 200)
                self.lessons.append(lesson(messages_of(prompt, values | {"tool": shown}), "No"))
                self.lessons.append(lesson(messages_of(prompt, values), "Yes"))
        return float(fits)

    def _actions(self, fields: dict[str, Any], values: dict[str, Any]) -> tuple[Any, bool]:
        if self.meant or values["goal"] != self.goal.text:
            return {"actions": []}, False
        looked_up = {at for call in self.calls for name, at, _ in _links(call) if is_key(name)}
        written = {self._action(call): call for at, call in enumerate(self.calls) if at not in looked_up}
        self.meant.update({Action.of(text).words: call for text, call in written.items()})
        most = fields["actions"]["maxItems"]
        return {"actions": list(written)[:most]}, 0 < len(written) == len(self.calls) - len(looked_up) <= most

    def _action(self, call: SolutionCall) -> str:
        """In the goal's own words, as the model has seen no tool yet."""
        tool = self.index.catalog[call.tool]
        feeders = [self.calls[at] for name, at, _ in _links(call) if is_key(name) and at < len(self.calls)]
        leaves = (leaf for own in (*feeders, call) for _, leaf in pointers.leaves(self._given(own)))
        said = ", ".join(dict.fromkeys(str(leaf) for leaf in leaves if self.goal.hints_at(leaf)))
        label, topic = wording.tool_label(tool), list[str]()
        for about in (label, " ".join([label, *sentences(tool.description)[:1]])):
            stems = set(terms(about)) - set(terms(said))
            named = {terms(word)[0]: word for word in words(self.goal.text) if stems & set(terms(word))}
            topic = topic if len(topic) > 1 else list(named.values())
        text = " ".join(topic[:_MOST_TOPIC_WORDS]) or label.lower()
        return " ".join(
            wording.clip(f"{self._kind(tool)}: {text}{said and ' for '}{said}", 300).replace('"', "'").split()
        )

    def _kind(self, tool: Tool) -> str:
        named = (
            kind
            for kind, verbs in _VERBS.items()
            if verbs & {*words(tool.name), tool.http and tool.http.method.lower()}
        )
        if not tool.http and not declares_effects(self.index.catalog):
            return next(named, "get")
        return "get" if tool.effect == "read" else next(named, "create")

    def _picks(self, fields: dict[str, Any], values: dict[str, Any]) -> tuple[Any, bool]:
        actions = dict(line.split(". ", 1) for line in values["actions"].split("\n") if re.match(r"\d\. ", line))
        calls = {number: self.meant.get(actions.get(number, "")) for number in fields}
        picks = {
            number: [call.tool] if call and call.tool in fields[number]["items"]["enum"] else []
            for number, call in calls.items()
        }
        return picks, all(picks.values()) or not self.calls

    def _fill(self, fields: dict[str, Any], values: dict[str, Any]) -> tuple[Any, bool]:
        told = dict(line.partition(": ")[::2] for line in values["more"].split("\n"))
        own = [call for call in self.calls if call.tool == told["Tool"]]
        named = self.meant.get(told.get("Step", ""))
        if not (call := named if named in own else own[0] if len(own) == 1 else None):
            return dict.fromkeys(fields), False
        given = self._given(call)
        # The model is to copy a day's words and a thing's name, for code to work out. The call has only the results.
        derived = any(wording.as_date(value) and not self.goal.states(value) for value in call.arguments.values())
        derived = derived or any(is_key(name) for name, _, _ in _links(call))
        return {name: given.get(name) for name in fields}, not derived

    def _given(self, call: SolutionCall) -> dict[str, Any]:
        """Without what a person added later, which would teach the model to make values up."""
        tool = self.index.catalog[call.tool]
        closed = {one.name for one in fields_in(tool) if one.is_closed}
        linked = {name for name, _, _ in _links(call)}

        def is_given(name: str, value: Any) -> bool:
            coded = name in tool.inputs.required and isinstance(value, str) and len(value) <= _CODE
            spare = "" in (call.accept or {}).get(name, ())
            return self.goal.states(value) if spare else name in closed or coded or self.goal.hints_at(value)

        return {
            name: value
            for name, value in call.arguments.items()
            if name not in linked and not is_secret(name) and is_given(name, value)
        }

    def _link(self, fields: dict[str, Any], values: dict[str, Any]) -> tuple[Any, bool]:
        results, arguments = (fields[key]["anyOf"][0]["enum"] for key in ("result", "argument"))
        call = next((own for said, own in self.meant.items() if wording.sentence(said) == values["step"]), None)
        for name, _, path in _links(call) if call else ():
            for result in (own for own in results if name in arguments and words(own)[-1:] == words(path)[-1:]):
                return {"result": result, "argument": name}, True
        return {"result": None, "argument": None}, call is not None and not _links(call)


def _links(call: SolutionCall) -> list[tuple[str, int, str]]:
    """For each argument that takes an output: its name, the place of the call that gives it, and the output."""
    leaves = ((name, leaf) for name, value in call.arguments.items() for _, leaf in pointers.leaves([value]))
    found = ((name, LINK.fullmatch(leaf)) for name, leaf in leaves if isinstance(leaf, str))
    return [(name, int(link[1]), link[2] or "") for name, link in found if link and len(link[1]) < 6]


def _blank(schema: dict[str, Any]) -> Any:
    """The reply that says least."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") == "object":
        return {name: _blank(own) for name, own in schema.get("properties", {}).items()}
    return {"array": [], "string": "", "boolean": False, "integer": 0, "number": 0}.get(str(schema.get("type")))


class Recorder:
    """A chat model that keeps what it was asked and answered, as lessons."""

    def __init__(self, model: ChatModel) -> None:
        self._model = model
        self.profile, self.delegates = model.profile, False
        self.recall, self.keep = model.recall, model.keep
        self.lessons: list[Lesson] = []

    def ask(self, request: Request, cancel: threading.Event) -> Reply:
        reply = self._model.ask(request, cancel)
        if reply.yes is not None and request.odds:
            self.lessons.append(lesson(request.messages, "Yes" if reply.yes > 0.5 else "No"))
        elif reply.outcome == "value":
            self.lessons.append(lesson(request.messages, reply.value))
        return reply
