"""Revises a plan the large-model way: the model lists operations, and code carries them out on a copy."""

import contextlib
import json
from collections.abc import Collection, Sequence
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.board import Board, fresh_id
from plancanvas.domain.changes import value_of
from plancanvas.domain.editing import with_arguments, without_links, without_steps
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.files import parse_json
from plancanvas.planner.admission import admit, decoded
from plancanvas.planner.choosing import shortlist
from plancanvas.planner.facts import Facts
from plancanvas.planner.planner import MOST_TOOLS_SHOWN, Planner, entries, facts_of, list_of, today_of
from plancanvas.planner.tailoring import tailored

_OPERATIONS = ("set", "clear", "add", "remove", "link", "unlink")
_TEXT = {"type": "string"}
_SHAPE = list_of(
    "operations",
    {"op": {"enum": list(_OPERATIONS)}, "step": _TEXT},
    dict.fromkeys(("tool", "argument", "value", "source", "path"), _TEXT),
)


def revise(
    planner: Planner,
    board: Board,
    steps: Sequence[Step],
    facts: Facts,
    instruction: str,
    scope: Collection[str] | None,
    notes: list[str],
    only: Collection[str] = _OPERATIONS,
) -> list[Step]:
    """The steps as the model would have them. An operation that makes no sense is reported in `notes`."""
    selected_first = sorted(steps, key=lambda step: scope is not None and step.id not in scope)
    used = dict.fromkeys(step.tool for step in selected_first if step.tool in board.catalog)
    extra = [tool.name for tool in shortlist(planner.index, facts_of(board, instruction or facts.text))]
    names = list(dict.fromkeys([*list(used)[: MOST_TOOLS_SHOWN - 5], *extra * ("add" in only)]))[:MOST_TOOLS_SHOWN]
    edits = [
        f"{edit.step}{edit.pointer}: {_json(edit.before)} to {_json(edit.after)}"
        for edit in board.edits
        if edit.step in board.order
    ]
    reply = planner.ask(
        "revise_large",
        _SHAPE,
        1500,
        today=today_of(board),
        goal=board.goal,
        tools="\n".join(_definition(board.catalog[name]) for name in names),
        plan="\n".join(_line(step) for step in steps),
        selected="all" if scope is None else ", ".join(scope),
        edits="; ".join(edits) or "none",
        instruction=instruction or "Bring the rest of the plan in line with the user's edits.",
    )
    calls = [{"op": "add", "step": "", "tool": call.tool, "value": call.arguments} for call in reply.calls]
    draft = _Draft(board, steps, facts)
    for operation in calls or entries(reply, "operations"):
        try:
            if operation.get("op") in only:
                draft.carry_out(operation)
        except PlancanvasError as error:
            notes.append(f"Left out an operation of the model's. {error}")
    return list(draft.steps.values())


def _json(held: Any) -> str:
    return "nothing" if value_of(held) is pointers.MISSING else json.dumps(value_of(held), ensure_ascii=False)


def _line(step: Step) -> str:
    shown = {
        key: value for key, value in step.to_json().items() if key in ("id", "tool", "arguments", "after", "locked")
    }
    return json.dumps(shown, ensure_ascii=False)


def _definition(tool: Tool) -> str:
    outputs = [path for path, schema in tool.outputs.fields() if schema.kind not in ("object", "array")][:30]
    arguments = json.dumps(tool.inputs.inlined(3), ensure_ascii=False)
    return f"- {tool.name}: {wording.clip(tool.description, 300)} Arguments: {arguments} Outputs: {', '.join(outputs)}"


class _Draft:
    """A copy of the steps to which nothing is forbidden. The diff against the board is what gets checked."""

    def __init__(self, board: Board, steps: Sequence[Step], facts: Facts) -> None:
        self.steps = {step.id: step for step in steps}
        self._original = dict(self.steps)
        self._board = board
        self._facts = facts
        self._aliases: dict[str, str] = {}

    def carry_out(self, operation: dict[str, Any]) -> None:
        kind = operation["op"]
        if kind == "add":
            self._add(operation)
            return
        step = self._step(operation.get("step"))
        tool = self._board.catalog.get(step.tool)
        argument = _pointer(operation.get("argument"))
        if kind == "remove":
            self.steps = {own.id: own for own in without_steps(self.steps.values(), self._board.catalog, [step.id])}
        elif kind == "unlink":
            self.steps[step.id] = without_links(step, tool, self._step(operation.get("source")).id)
        elif kind == "link" and not argument:
            source = self._step(operation.get("source")).id
            self.steps[step.id] = step if source in step.needs() else step.changed(after=[*step.after, source])
        elif not argument:
            raise Refused(f"It does not say which argument of “{step.label}” to change.")
        elif kind == "link":
            reference = {"$from": self._step(operation.get("source")).id, "path": _pointer(operation.get("path"))}
            self._put(step, argument, reference)
        else:
            self._put(
                step,
                argument,
                pointers.MISSING if kind == "clear" else self._value(step, argument, operation.get("value")),
            )

    def _step(self, name: Any) -> Step:
        step = self.steps.get(self._aliases.get(str(name), str(name)))
        if step is None:
            raise Refused(f"The plan has no step {wording.clip(str(name), 60)}.")
        return step

    def _value(self, step: Step, argument: str, written: Any) -> Any:
        schema = self._board.tool(step.tool).inputs.at(argument)
        if schema is None:
            raise Refused(f"“{step.label}” has no argument {wording.clip(argument, 60)}.")
        value = written
        if isinstance(written, str) and (schema.kind != "string" or written.startswith(('"', '{"$'))):
            with contextlib.suppress(PlancanvasError):
                value = parse_json(written, "The value")
        if value is None:
            return pointers.MISSING
        if not pointers.is_placeholder(value) and self._nobody_gave(step, argument) and not self._given(value):
            raise Refused(f"Nobody gave {wording.field_label(argument, schema).lower()} for “{step.label}”.")
        return decoded(schema, value)

    def _nobody_gave(self, step: Step, argument: str) -> bool:
        """Whether the argument is required and had no value of its own when the model was asked."""
        arguments, parts = self._original.get(step.id, step).arguments, pointers.split(argument)
        along = [pointers.get(arguments, pointers.join(*parts[:length])) for length in range(1, len(parts) + 1)]
        parent = self._board.tool(step.tool).inputs.at(pointers.join(*parts[:-1]))
        required = parent is not None and parts[-1] in parent.required_for(parts[-1:])
        return any(map(pointers.is_placeholder, along)) or (required and along[-1] is pointers.MISSING)

    def _given(self, value: Any) -> bool:
        return all(self._facts.supports(leaf) or self._facts.mentions(leaf) for _, leaf in pointers.leaves(value))

    def _put(self, step: Step, argument: str, value: Any) -> None:
        current = pointers.get(step.arguments, argument)
        if pointers.is_reference(value) and pointers.is_reference(current) and value.items() <= current.items():
            return  # The link is there, perhaps with the result that the user picked.
        changed = with_arguments(
            step, self._board.catalog.get(step.tool), pointers.put(step.arguments, argument, value)
        )
        guessed = value is not pointers.MISSING and not pointers.is_placeholder(value) and not self._given(value)
        self.steps[step.id] = changed.changed(assumed=[*changed.assumed, argument]) if guessed else changed

    def _add(self, operation: dict[str, Any]) -> None:
        tool = self._board.tool(str(operation.get("tool")))
        written = operation.get("value") or {}
        written = parse_json(written, f"The call of {tool.name}") if isinstance(written, str) else written
        if not isinstance(written, dict):
            raise Refused(f"The arguments for {tool.name} are not a JSON object.")
        step = admit(tool, dict.fromkeys(tool.inputs.required) | written, self._facts, "Proposed for your instruction.")
        step = tailored(tool, step, self._facts, self._board.head.context)
        step = step.changed(id=fresh_id(tool.name, {*self._board.nodes, *self.steps}))
        self._aliases[str(operation.get("step"))] = step.id
        self.steps[step.id] = step
        for name, value in written.items():
            if pointers.is_reference(value):
                reference = {"$from": self._step(value["$from"]).id, "path": _pointer(value.get("path"))}
                self._put(self.steps[step.id], pointers.join(name), reference)


def _pointer(written: Any) -> str:
    """Models write a pointer with or without its leading slash."""
    text = str(written or "").removeprefix("/arguments/")
    return text if text.startswith("/") or not text else f"/{text}"
