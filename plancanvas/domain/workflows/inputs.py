"""A plan's inputs: their schema, and the values that one run is given."""

import contextlib
from collections.abc import Mapping
from typing import Any

from plancanvas.domain.plans.plan import FLOW, Plan, Step
from plancanvas.domain.tools.arguments import faults, schema_fault
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.expressions import inputs_of
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json
from plancanvas.secrecy import is_secret

_OF_A_VALUE = {"type", "enum", "format", "description", "minimum", "maximum", "maxLength", "items", "properties"}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def form_of(plan: Plan) -> Tool:
    """The inputs as a tool's arguments, which is how they are checked and asked for."""
    form = Tool(name="the inputs", parameters=plan.inputs if isinstance(plan.inputs, dict) else {})
    return Tool(name=form.name) if schema_fault(form) else form


def inputs_fault(plan: Plan) -> str:
    if plan.inputs is None:
        return ""
    if not isinstance(plan.inputs, dict) or plan.inputs.get("type", "object") != "object":
        return "The inputs must be the JSON Schema of an object."
    if problem := schema_fault(Tool(name="", parameters=plan.inputs)):
        return problem.replace("The parameters of  is", "The inputs are")
    form, usual = form_of(plan), defaults_of(plan)
    unfit = (
        fault for fault in faults(form, pointers.plain(usual)) if "".join(pointers.split(fault.pointer)[:1]) in usual
    )
    return next((f"An input's default does not fit. {fault.message}" for fault in unfit), "")


def defaults_of(plan: Plan) -> dict[str, Any]:
    return {
        name: own.get("default") for name, own in form_of(plan).inputs.properties.items() if "default" in own.keywords
    }


def _is_secret(name: str, schema: Schema) -> bool:
    return is_secret(name) or schema.get("writeOnly") is True or schema.get("format") == "password"


def secret_inputs(plan: Plan) -> set[str]:
    """Those whose values are never stored: by their own name or schema, or by an argument that takes them."""
    named = {name for name, own in form_of(plan).inputs.properties.items() if _is_secret(name, own)}
    uses = ((place, gap) for step in plan.steps for place, gap in step.gaps() if pointers.is_input(gap))
    return named | {
        str(gap["$input"])
        for place, gap in uses
        if any(is_secret(own) and own != "key" for own in pointers.split(place))
    }


def read_as(schema: Schema, text: str) -> Any:
    """Typed text as a value of the schema's type. What cannot be read stays text, for the check to name."""
    if schema.choices:
        return next((one for one in schema.choices if str(one).casefold() == text.strip().casefold()), text)
    if "string" in schema.types or not schema.types:
        return text
    if "boolean" in schema.types and text.strip().lower() in _TRUTHS:
        return _TRUTHS[text.strip().lower()]
    if schema.kind == "array" and not text.lstrip().startswith("["):
        parts = text.splitlines() if "\n" in text.strip() else text.split(",")
        return [read_as(schema.items, part.strip()) for part in parts if part.strip()]
    with contextlib.suppress(PlancanvasError):
        value = parse_json(text, "The value")
        return int(value) if schema.kind == "integer" and type(value) is float and value.is_integer() else value
    return text


def as_typed(value: Any) -> str:
    """What `read_as` takes for this value."""
    if (
        isinstance(value, list)
        and value
        and all(isinstance(own, str) and own == own.strip() and not set(own) & set(",[\n") for own in value)
    ):
        return ", ".join(value)
    return "" if value is None else value if isinstance(value, str) else pointers.canonical(value)


def typed(plan: Plan, texts: Mapping[str, str]) -> dict[str, Any]:
    fields = form_of(plan).inputs.properties
    return {name: read_as(fields[name], text) if name in fields else text for name, text in texts.items()}


def used_by(step: Step) -> list[str]:
    return [
        name for _, gap in step.gaps() for name in ([str(gap["$input"])] if pointers.is_input(gap) else inputs_of(gap))
    ]


def checked_inputs(plan: Plan, tools: Mapping[str, Tool], given: Mapping[str, Any]) -> dict[str, Any]:
    """With the defaults. Raises if one is unknown or missing, or does not fit its schema or a step that takes it."""
    form = form_of(plan)
    if unknown := given.keys() - form.inputs.properties.keys():
        known = f"It has {', '.join(form.inputs.properties)}." if form.inputs.properties else "It has none."
        raise PlancanvasError(f"The plan has no input “{wording.clip(min(unknown), 60)}”. {known}")
    values: dict[str, Any] = pointers.plain(defaults_of(plan) | dict(given))
    for fault in faults(form, values, exact=False):
        name = "".join(pointers.split(fault.pointer)[:1])
        hidden = name in secret_inputs(plan)
        said = "It does not fit its schema." if hidden else fault.message
        raise PlancanvasError(f"The input {name} cannot be used. {said}" if name in values else _missing(name, said))
    for step in (step for step in plan.steps if used_by(step) and step.tool in tools):
        _check_use(step, tools[step.tool], values)
    return values


def _missing(name: str, otherwise: str = "") -> str:
    return f"The input {name} is missing." if name else otherwise


def _check_use(step: Step, tool: Tool, values: dict[str, Any]) -> None:
    """An input that is left out leaves its argument out."""
    uses = {place: str(gap["$input"]) for place, gap in step.gaps() if pointers.is_input(gap)}
    if "when" in uses and not is_true(values.get(uses["when"])):
        return
    for name in (name for _, gap in step.sources() for name in inputs_of(gap) if name not in values):
        raise PlancanvasError(_missing(name))
    for place, name in uses.items():
        if name not in values and (place == "for_each" or "$text" in pointers.split(place)):
            raise PlancanvasError(_missing(name))
    known = pointers.filled(
        step.arguments, lambda gap: values.get(gap["$input"], pointers.MISSING) if gap.keys() == {"$input"} else gap
    )
    for fault in faults(tool, known, exact=False):
        for name in (name for place, name in uses.items() if pointers.overlap(place, fault.pointer)):
            unfit = f"The input {name} does not fit “{step.label}”. {fault.message}"
            raise PlancanvasError(unfit if name in values else _missing(name))


def is_true(value: Any) -> bool:
    """As JMESPath has it: 0 is true."""
    return not (value is None or value is False or value is pointers.MISSING or value in ("", [], {}))


def schema_for_input(tool: Tool, place: str) -> dict[str, Any]:
    """Of one that fills an argument, a loop or a condition."""
    if place in FLOW:
        return {"type": "boolean", "default": True} if place == "when" else {"type": "array"}
    wanted = None if "$text" in pointers.split(place) else tool.inputs.at(place)
    return {key: own for key, own in wanted.inlined().items() if key in _OF_A_VALUE} if wanted else {"type": "string"}


def declared(inputs: Any, name: str, schema: dict[str, Any] | None) -> dict[str, Any] | None:
    """The inputs with this one, which is required unless it has a default; or, with no schema, without it."""
    old: dict[str, Any] = inputs if isinstance(inputs, dict) else {"type": "object"}
    fields = {key: own for key, own in (old.get("properties", {}) | {name: schema}).items() if own is not None}
    required = [key for key in old.get("required", ()) if key != name]
    required += [name] if schema is not None and "default" not in schema else []
    rest = {key: own for key, own in old.items() if key != "required"}
    return rest | {"properties": fields} | ({"required": required} if required else {}) if fields else None
