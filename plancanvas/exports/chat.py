"""An approved plan as a function-calling conversation, in OpenAI's format for fine-tuning."""

import json
from collections.abc import Mapping
from itertools import groupby
from typing import Any, NoReturn

from plancanvas.domain.plans import graph
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.outputs import example_output
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.inputs import defaults_of, used_by
from plancanvas.domain.workflows.resolving import Scope
from plancanvas.domain.workflows.selections import path_of
from plancanvas.errors import PlancanvasError
from plancanvas.secrecy import shown


def _holding(output: Any, parts: list[str], value: Any) -> Any:
    """The output with this value at the path, which is made where it is not there."""
    if not parts:
        return value
    if pointers.is_index(parts[0]) and not isinstance(output, dict) and int(parts[0]) < 1000:
        items = list(output) if isinstance(output, list) else []
        items += [items[0] if items else {}] * (int(parts[0]) + 1 - len(items))
        items[int(parts[0])] = _holding(items[int(parts[0])], parts[1:], value)
        return items
    fields = output if isinstance(output, dict) else {}
    return fields | {parts[0]: _holding(fields.get(parts[0]), parts[1:], value)}


def _outputs(plan: Plan, tools: Mapping[str, Tool]) -> dict[str, Any]:
    """Examples, which hold whatever later steps take from them."""
    steps = {step.id: step for step in plan.steps}
    outputs = {step.id: example_output(tools[step.tool]) or {} for step in plan.steps}
    for step in plan.steps:
        for pointer, written in step.references():
            name, reference = written["$from"], steps[written["$from"]].pinned(written)
            path = reference.get("path", "")
            value = reference.get("expect", pointers.get(outputs[name], path))
            if value is pointers.MISSING:
                wanted = tools[step.tool].inputs.at(pointer) or Schema.of({})
                value = example_output(Tool(name="", output_schema=wanted.inlined() or {"type": "string"}))
            outputs[name] = _holding(outputs[name], pointers.split(path), value)
    return outputs


def _plain(step: Step, plan: Plan) -> Step:
    """A conversation shows one call for each step, with values that are known."""

    def refuse(what: str) -> NoReturn:
        raise PlancanvasError(f"A conversation cannot show step {step.id}: {what}.")

    def by_path(gap: dict[str, Any]) -> dict[str, Any]:
        if not pointers.is_reference(gap):
            return gap
        if (path := path_of(gap)) is None:
            refuse("it takes a header, or selects more than one value")
        return {key: own for key, own in gap.items() if key != "select"} | {"path": path}

    if step.for_each is not None or step.when is not None:
        refuse("it has a loop or a condition")
    if unknown := set(used_by(step)) - defaults_of(plan).keys():
        refuse(f"its input {min(unknown)} has no default")
    return (
        step.changed(arguments=pointers.filled(step.arguments, by_path))
        if "select" in step.workflow_keys or "header" in step.workflow_keys
        else step
    )


def chat(plan: Plan, tools: Mapping[str, Tool]) -> str:
    """One line. Steps that do not wait for each other are called in one turn."""
    if not (plan.goal or plan.title) or not plan.steps:
        raise PlancanvasError("A conversation needs a plan with a goal and with steps.")
    plan = plan.changed(steps=tuple(_plain(step, plan) for step in plan.steps))
    levels, outputs = graph.levels(plan.steps), _outputs(plan, tools)
    scope = Scope({step.id: step for step in plan.steps}, outputs, defaults_of(plan))
    facts = {
        fact: pointers.get(step.arguments, pointer)
        for step in plan.steps
        for pointer, fact in step.from_context.items()
    }
    known = json.dumps(
        shown({fact: value for fact, value in facts.items() if value is not pointers.MISSING}), ensure_ascii=False
    )
    messages: list[dict[str, Any]] = [{"role": "system", "content": f"Known about the user: {known}"}] * bool(facts)
    messages.append({"role": "user", "content": plan.goal or plan.title})
    numbered = list(enumerate(sorted(plan.steps, key=lambda step: levels[step.id]), 1))
    for _, group in groupby(numbered, key=lambda pair: levels[pair[1].id]):
        turn = [(f"call_{number}", step) for number, step in group]
        calls = [
            {
                "id": name,
                "type": "function",
                "function": {
                    "name": step.tool,
                    "arguments": json.dumps(shown(scope.arguments(step)), ensure_ascii=False),
                },
            }
            for name, step in turn
        ]
        messages.append({"role": "assistant", "content": None, "tool_calls": calls})
        messages += [
            {"role": "tool", "tool_call_id": name, "content": json.dumps(shown(outputs[step.id]), ensure_ascii=False)}
            for name, step in turn
        ]
    messages.append(
        {"role": "assistant", "content": "Done: " + "; ".join(step.title or step.tool for step in plan.steps) + "."}
    )
    functions = [
        {
            "type": "function",
            "function": {"name": name, "description": tools[name].description, "parameters": tools[name].parameters},
        }
        for name in dict.fromkeys(step.tool for step in plan.steps)
    ]
    return json.dumps({"messages": messages, "tools": functions}, ensure_ascii=False) + "\n"
