"""A plan of OpenAPI operations as an Arazzo 1.0 workflow."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote

from plancanvas.domain.plans import graph
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Http, Slot, Tool
from plancanvas.domain.values import pointers
from plancanvas.domain.workflows.expressions import tree_of
from plancanvas.domain.workflows.resolving import as_text
from plancanvas.domain.workflows.selections import pointer_of
from plancanvas.errors import PlancanvasError
from plancanvas.secrecy import is_secret

Json = dict[str, Any]

_UNSAYABLE = {
    "for_each": "it goes through a list, and Arazzo has no loop",
    "when": "it has a condition, and Arazzo cannot skip a step with all that takes its data",
    "pages": "it reads every page, and Arazzo cannot gather them",
}


def _identifiers(names: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        own = re.sub(r"[^A-Za-z0-9_-]+", "_", name)
        while own in found.values():
            own += "_"
        found[name] = own
    return found


def _refusal(step: Step, what: str) -> PlancanvasError:
    return PlancanvasError(f"Arazzo cannot express step {step.id}: {what}.")


def _check_literal(step: Step, pointer: str, text: str) -> None:
    if re.search(r"^\$[A-Za-z]|\{\$", text):
        raise _refusal(step, f"the text of {pointers.last(pointer)} would be read as a runtime expression")


class _Workflow:
    def __init__(self, plan: Plan, tools: Mapping[str, Tool]) -> None:
        self._plan = plan
        self._steps = {step.id: step for step in graph.in_order(list(plan.steps))}
        self._calls: dict[str, Http] = {}
        for step in plan.steps:
            http = tools[step.tool].http if step.tool in tools else None
            if http is None or not http.document:
                raise _refusal(step, f"{step.tool} is not an operation of an OpenAPI file that was given as a catalog")
            self._calls[step.id] = http
        self._ids = _identifiers(self._steps)
        self._sources = _identifiers(http.document or "" for http in self._calls.values())
        self._written: dict[str, Json] = {}
        self._inputs: Json = {}

    def document(self) -> Json:
        for step in self._steps.values():
            self._written[step.id] = self._step(step)
        declared = self._plan.inputs or {"type": "object"}
        fields, required = declared.get("properties", {}) | self._inputs, [*declared.get("required", ()), *self._inputs]
        inputs = {"inputs": declared | {"properties": fields, "required": required}} if fields else {}
        title = self._plan.title or self._plan.goal or "Plan"
        return {
            "arazzo": "1.0.1",
            "info": {"title": title, "version": "1.0.0"},
            "sourceDescriptions": [
                {"name": name, "url": quote(file), "type": "openapi"} for file, name in self._sources.items()
            ],
            "workflows": [{"workflowId": "plan", "summary": title, **inputs, "steps": list(self._written.values())}],
        }

    def _step(self, step: Step) -> Json:
        http, source = self._calls[step.id], f"$sourceDescriptions.{self._sources[self._calls[step.id].document or '']}"
        written: Json = {"stepId": self._ids[step.id], "description": step.label}
        if http.operation_id:
            written["operationId"] = f"{source}.{http.operation_id}" if len(self._sources) > 1 else http.operation_id
        else:
            written["operationPath"] = f"{{{source}.url}}#" + pointers.join("paths", http.path, http.method.lower())
        parameters, body = [], pointers.MISSING
        for name, value in self._arguments(step).items():
            slot = http.slots.get(name) or Slot(place="field" if http.media_type else "query", name=name)
            if slot.place == "body":
                body = value
            elif slot.place == "field":
                body = ({} if body is pointers.MISSING else body) | {slot.name: value}
            else:
                parameters.append({"name": slot.name, "in": slot.place, "value": value})
        written |= {"parameters": parameters} if parameters else {}
        if body is not pointers.MISSING:
            written["requestBody"] = {"contentType": http.media_type or "application/json", "payload": body}
        return written | {"successCriteria": [{"condition": "$statusCode >= 200 && $statusCode < 300"}]}

    def _arguments(self, step: Step) -> Json:
        for key in step.flow():
            raise _refusal(step, _UNSAYABLE[key])
        arguments = step.arguments
        for pointer, value in pointers.leaves(step.arguments):
            if pointers.is_placeholder(value):
                arguments = pointers.put(arguments, pointer, self._expression(step, pointer, value))
            elif any(map(is_secret, pointers.split(pointer))):  # It is asked for, and not written down.
                name = f"secret_{len(self._inputs) + 1}"
                self._inputs[name] = {"description": f"{pointers.last(pointer)} of {step.id}"}
                arguments = pointers.put(arguments, pointer, f"$inputs.{name}")
            elif isinstance(value, str):
                _check_literal(step, pointer, value)
        return arguments

    def _expression(self, step: Step, pointer: str, gap: Json) -> str:
        if pointers.is_text(gap):
            parts = [self._part(step, pointer, part) for part in gap["$text"]]
            blank = (
                "_" if pointers.is_placeholder(part) else own for part, own in zip(gap["$text"], parts, strict=True)
            )
            _check_literal(step, pointer, "".join(blank))
            return "".join(parts)
        if pointers.is_reference(gap):
            output = self._output(step, gap)
            return f"{{{output}}}" if gap.get("as") == "text" else output
        if not pointers.is_input(gap):
            raise _refusal(step, f"{pointers.last(pointer)} is an open question")
        if not re.fullmatch(r"[\w-]+", str(gap["$input"]), re.ASCII):
            raise _refusal(step, f"the name of the input “{gap['$input']}” cannot stand in an expression")
        return f"$inputs.{gap['$input']}"

    def _part(self, step: Step, pointer: str, part: Any) -> str:
        if not pointers.is_placeholder(part):
            if any(pointers.gaps([part])):
                raise _refusal(step, f"a part of the text of {pointers.last(pointer)} is a list or an object")
            return as_text(part)
        said = self._expression(step, pointer, {key: own for key, own in part.items() if key != "as"})
        return said if pointers.is_text(part) else f"{{{said}}}"

    def _output(self, step: Step, written: Json) -> str:
        if written["$from"] not in self._written:
            raise _refusal(step, f"it refers to {written['$from']}, which does not come before it")
        reference, source = self._steps[written["$from"]].pinned(written), self._written[written["$from"]]
        path = pointer_of(tree_of(reference["select"])) if "select" in reference else reference.get("path", "")
        if path is None:
            raise _refusal(step, "it selects by a filter or a function, and Arazzo has only JSON Pointers")
        expression = "$response.body" + f"#{path}" * bool(path)
        if "header" in reference:
            path, expression = pointers.join(reference["header"]), f"$response.header.{reference['header']}"
        outputs = source.setdefault("outputs", {})
        name = next(
            (name for name, own in outputs.items() if own == expression),
            f"{_identifiers([pointers.last(path) or 'body']).popitem()[1]}_{len(outputs) + 1}",
        )
        outputs[name] = expression
        if "expect" in reference:
            expected = reference["expect"]
            if isinstance(expected, dict | list) or re.search(r"[\s()]", path):
                raise _refusal(step, f"the result that it expects at {path} cannot be compared there")
            literal = "'" + expected.replace("'", "''") + "'" if isinstance(expected, str) else json.dumps(expected)
            if (criterion := {"condition": f"{expression} == {literal}"}) not in source["successCriteria"]:
                source["successCriteria"].append(criterion)
        return f"$steps.{source['stepId']}.outputs.{name}"


def arazzo(plan: Plan, tools: Mapping[str, Tool]) -> str:
    if not plan.steps:
        raise PlancanvasError("Arazzo cannot express a plan without steps.")
    return json.dumps(_Workflow(plan, tools).document(), indent=2, ensure_ascii=False) + "\n"
