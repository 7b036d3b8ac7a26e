"""Checks arguments against a tool's schema, letting references and open questions stand for any value."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import regex
from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.secrecy import is_secret

LARGEST_INTEGER = 2**53 - 1

_Keyword = Callable[[Any, Any, Any, Any], Any]
_KEYWORDS: dict[str, _Keyword] = dict(Draft202012Validator.VALIDATORS)
_NEED_WHOLE_VALUE = {"const", "enum", "not", "if", "uniqueItems", "maxContains"}
_FORMAT_WORDS = {"date": "a real date, like 2027-05-12", "date-time": "a real time, like 2027-05-12T09:30:00+02:00"}


@dataclass(frozen=True)
class Fault:
    pointer: str
    message: str

    @property
    def for_a_model(self) -> str:
        """It knows an argument by its name, which the message's words may not show."""
        name = pointers.last(self.pointer)
        return self.message if wording.spaced(name) in self.message.lower() else f"{name}: {self.message}"


def _pattern(validator: Any, pattern: str, instance: Any, _schema: Any) -> Iterator[ValidationError]:
    """Unlike `re`, `regex` knows ECMAScript's `\\p{L}`, and can give up on a pattern that backtracks for ever."""
    try:
        if isinstance(instance, str) and not regex.search(pattern, instance, timeout=0.5):
            yield ValidationError("pattern")
    except TimeoutError:
        yield ValidationError("pattern")
    except regex.error:
        return


def _multiple_of(validator: Any, step: float, instance: Any, _schema: Any) -> Iterator[ValidationError]:
    """In decimal, where 19.99 is a multiple of 0.01."""
    if validator.is_type(instance, "number") and Fraction(str(instance)) % Fraction(str(step)):
        yield ValidationError(f"{instance} is not a multiple of {step}")


def _tolerant(name: str, check: _Keyword) -> _Keyword:
    def tolerant(validator: Any, value: Any, instance: Any, schema: Any) -> Any:
        if pointers.is_placeholder(instance):
            return ()
        if name in _NEED_WHOLE_VALUE | {"oneOf"} and any(
            pointers.is_placeholder(leaf) for _, leaf in pointers.leaves(instance)
        ):
            return _KEYWORDS["anyOf"](validator, value, instance, schema) if name == "oneOf" else ()
        return check(validator, value, instance, schema)

    return tolerant


_OWN_KEYWORDS: dict[str, _Keyword] = {"pattern": _pattern, "multipleOf": _multiple_of}
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator, {name: _tolerant(name, check) for name, check in (_KEYWORDS | _OWN_KEYWORDS).items()}
)
_SCHEMA_CHECKER = Draft202012Validator(Draft202012Validator.META_SCHEMA)


def faults(tool: Tool, arguments: dict[str, Any], *, exact: bool = True) -> list[Fault]:
    """What is wrong with the arguments, in words. Only those that a plan's file holds need be `exact`."""
    if pointers.is_reference(arguments) or pointers.is_question(arguments):
        return [Fault("", "The arguments as a whole cannot be a reference or a question.")]
    formats = Draft202012Validator.FORMAT_CHECKER
    validator = _Validator(tool.inputs.document, format_checker=formats, registry=Registry())  # It fetches nothing.
    try:
        found = [
            fault
            for error in validator.iter_errors(pointers.Plain(arguments))
            for fault in _describe(error, tool.inputs)
        ]
    except Unresolvable as error:
        return [Fault("", f"The schema of {tool.name} refers to {error.ref}, which it does not hold.")]
    except (
        Exception
    ):  # A reference can lead into any part of a schema, and jsonschema has no base for what that raises.
        return [Fault("", f"The schema of {tool.name} cannot be evaluated for these arguments.")]
    return list(dict.fromkeys([*found, *(inexact(arguments) if exact else ())]))


def fits(tool: Tool, name: str, value: Any) -> bool:
    """Whether one argument would be valid, whatever else the call lacks."""
    return not any(pointers.within(fault.pointer, pointers.join(name)) for fault in faults(tool, {name: value}))


def inexact(document: Any) -> Iterator[Fault]:
    """The integers that RFC 8785, like JavaScript, would have to round."""
    for pointer, value in pointers.leaves(document, whole=lambda _: False):
        if isinstance(value, int) and abs(value) > LARGEST_INTEGER:
            yield Fault(pointer, f"{pointers.last(pointer)} is too large an integer for JSON to hold exactly.")


def schema_fault(tool: Tool) -> str:
    """Why the tool's schemas are not JSON Schema; empty if they are."""
    for key in ("parameters", "output_schema"):
        schema = getattr(tool, key)
        if schema and (error := next(_SCHEMA_CHECKER.iter_errors(schema), None)):
            place = pointers.join(*error.absolute_path) or "its top"
            return f"The {key} of {tool.name} is not valid JSON Schema at {place}: {wording.clip(error.message, 160)}."
    return ""


def _describe(error: ValidationError, inputs: Schema) -> Iterator[Fault]:
    pointer = pointers.join(*error.absolute_path)
    rule: Any = error.validator_value
    instance: Any = error.instance
    if error.validator == "required":
        for name in rule:
            if name not in instance:
                yield Fault(at := pointer + pointers.join(name), f"{label_in(inputs, at)} is missing.")
        return
    if error.validator == "additionalProperties" and (schema := inputs.at(pointer)) is not None:
        for name in instance:
            if name not in schema.properties:
                yield Fault(pointer + pointers.join(name), f"It takes no “{wording.clip(name, 60)}”.")
        return
    described = wording.clip(own.description.rstrip("."), 120) if (own := inputs.at(pointer)) else ""
    demands: dict[Any, Callable[[], str]] = {
        "type": lambda: "be " + wording.kinds([rule] if isinstance(rule, str) else rule),
        "enum": lambda: "be one of " + wording.clip(", ".join(map(str, rule)), 160),
        "format": lambda: "be " + _FORMAT_WORDS.get(rule, f"a valid {rule}"),
        "pattern": lambda: f"be written as described (“{described}”)" if described else f"match the pattern {rule}",
        "minimum": lambda: f"be at least {rule}",
        "maximum": lambda: f"be at most {rule}",
        "minLength": lambda: f"have at least {wording.count(rule, 'character')}",
        "maxLength": lambda: f"have at most {wording.count(rule, 'character')}",
    }
    name = label_in(inputs, pointer) if pointers.last(pointer) else "The arguments"
    demand = demands.get(error.validator)
    if any(is_secret(inner) for inner, _ in pointers.leaves(instance, pointer)):  # The message must not repeat it.
        yield Fault(pointer, f"{name} must {demand() if demand else 'fit its schema'}.")
    elif demand:
        yield Fault(pointer, f"{name} must {demand()}, not {wording.clip(pointers.canonical(instance), 60)}.")
    else:
        yield Fault(pointer, f"{name}: {wording.clip(error.message, 200)}.")


def label_in(inputs: Schema | None, pointer: str) -> str:
    return wording.field_label(pointer, inputs and inputs.at(pointer))


def with_questions(schema: Schema, value: Any, needed: Collection[str] | None = None) -> Any:
    """The value with an open question for each required field, or each `needed` one, that it lacks."""
    if isinstance(value, list):
        return [with_questions(schema.items, item) for item in value]
    if not isinstance(value, dict) or pointers.is_placeholder(value):
        return value

    def field(name: str) -> Schema:
        return schema.at(pointers.join(name)) or Schema.of({})

    missing = (name for name in (schema.required_for(value) if needed is None else needed) if name not in value)
    filled = {name: with_questions(field(name), item) for name, item in value.items()}
    return filled | {name: wording.question_for(name, field(name)) for name in missing}


def needs_text(offered: Schema | None, wanted: Schema | None) -> bool:
    """Whether a number would feed an argument that takes any text, for which it has to be written out."""
    if offered is None or wanted is None:
        return False
    return (
        offered.kind in ("integer", "number")
        and wanted.kind == "string"
        and not (wanted.choices or wanted.get("format"))
    )


def reference_to(step: str, source: Tool | None, path: str, target: Tool | None, pointer: str) -> dict[str, Any]:
    written_out = source and target and needs_text(source.outputs.at(path), target.inputs.at(pointer))
    return {"$from": step, "path": path} | ({"as": "text"} if written_out else {})


def reference_fault(source: Tool, path: str, target: Tool, pointer: str, form: Any = None) -> str:
    """Why this output cannot feed this argument; empty if it can. `form` is the reference's "as"."""
    offered, giver, part = source.outputs.at(path), wording.tool_label(source), wording.path_label(path)
    if offered is None:
        return f"{label_in(target.inputs, pointer)} comes from {part}, which “{giver}” does not give."
    return type_fault(offered, target, pointer, f"{part} of “{giver}”", form)


def type_fault(offered: Schema, target: Tool, pointer: str, what: str, form: Any = None) -> str:
    wanted = target.inputs.at(pointer)
    if wanted is None or wanted.accepts(offered) or (form == "text" and needs_text(offered, wanted)):
        return ""
    gives, takes = wording.kinds(offered.types), wording.kinds(wanted.types)
    other = " of another kind" if gives == takes else ""
    return f"{label_in(target.inputs, pointer)} takes {takes}, but {what} is {gives}{other}."
