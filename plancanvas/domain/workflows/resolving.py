"""Fills a step's gaps with what a run knows: earlier outputs, the inputs, and a loop's item."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows import expressions
from plancanvas.domain.workflows.inputs import is_true, read_as
from plancanvas.domain.workflows.selections import selection_of
from plancanvas.errors import PlancanvasError
from plancanvas.secrecy import HIDDEN

_ANYTHING = Schema.of({})


class Unexpected(PlancanvasError):
    """An output holds another result than the one that the user picked."""


@dataclass(frozen=True)
class Scope:
    steps: Mapping[str, Step]
    outputs: Mapping[str, Any]
    inputs: Mapping[str, Any] = field(default_factory=dict)
    headers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    redacted: Collection[str] = ()
    """The steps from whose outputs a key was removed."""

    def applies(self, step: Step) -> bool:
        return step.when is None or is_true(self.found(step.when))

    def items(self, step: Step) -> list[Any]:
        listed = self._value(step.for_each, pointers.MISSING, _ANYTHING)
        if not isinstance(listed, list):
            raise PlancanvasError("What it is to go through is not a list.")
        return listed

    def arguments(self, step: Step, item: Any = pointers.MISSING, schema: Schema = _ANYTHING) -> dict[str, Any]:
        """Its real ones. Raises if an output lacks a value, or has another than was picked."""
        real: dict[str, Any] = self._value(pointers.Plain(step.arguments), item, schema)
        if self.redacted and set(step.feeders()) & set(self.redacted) and HIDDEN in pointers.canonical(real):
            raise PlancanvasError("A value that it takes held a key, which was hidden. It is not passed on damaged.")
        return real

    def found(self, gap: dict[str, Any], item: Any = pointers.MISSING) -> Any:
        """`MISSING` if there is nothing."""
        if pointers.is_input(gap):
            return self.inputs.get(gap["$input"], pointers.MISSING)
        if pointers.is_item(gap):
            return pointers.get(item, gap["$item"])
        source = self.steps[gap["$from"]]
        if "header" in gap:
            headers = {name.lower(): own for name, own in self.headers.get(source.id, {}).items()}
            value = headers.get(gap["header"].lower(), pointers.MISSING)
        elif "select" in gap:
            value = expressions.search(gap["select"], self.outputs[source.id], self.inputs)
            value = pointers.MISSING if value is None else value
        else:
            gap = source.pinned(gap)
            value = pointers.get(self.outputs[source.id], gap.get("path", ""))
        if "expect" in gap and not pointers.same(value, gap["expect"]):
            found, picked = (wording.clip(wording.show(own), 60) for own in (value, gap["expect"]))
            raise Unexpected(f"You picked {picked} from “{source.label}”, but it is now {found}. Pick again.")
        return value

    def _value(self, written: Any, item: Any, schema: Schema) -> Any:
        if isinstance(written, list):
            return [own for one in written if (own := self._value(one, item, schema.items)) is not pointers.MISSING]
        if pointers.is_text(written):
            return "".join(as_text(self._value(part, item, _ANYTHING)) for part in written["$text"])
        if pointers.is_placeholder(written):
            return self._filling(written, item, schema)
        if isinstance(written, dict):
            pairs = (
                (key, self._value(one, item, schema.properties.get(key, _ANYTHING))) for key, one in written.items()
            )
            return pointers.Plain(pair for pair in pairs if pair[1] is not pointers.MISSING)
        return written

    def _filling(self, gap: dict[str, Any], item: Any, schema: Schema) -> Any:
        value = self.found(gap, item)
        if value is pointers.MISSING and not pointers.is_input(gap):
            raise PlancanvasError(self._lack(gap))
        if pointers.is_reference(gap) and any("$from" in own or "$ask" in own for _, own in pointers.gaps([value])):
            label = self.steps[gap["$from"]].label
            raise PlancanvasError(f"The output of “{label}” holds $from or $ask, which no argument may.")
        if gap.get("as") == "text" and type(value) in (int, float):
            return wording.show(value)
        return read_as(schema, value) if "header" in gap and isinstance(value, str) else pointers.plain(value)

    def _lack(self, gap: dict[str, Any]) -> str:
        if pointers.is_item(gap):
            return f"The item has no {wording.path_label(gap['$item'])}."
        source = self.steps[gap["$from"]]
        if "header" in gap:
            return f"The answer to “{source.label}” has no {gap['header']} header."
        if "select" not in gap:
            return f"The output of “{source.label}” has nothing at {source.pinned(gap).get('path', '')}."
        selection = selection_of(gap["select"])
        wanted = selection.where if selection and selection.tests else f" for {wording.clip(gap['select'], 120)}"
        return f"The output of “{source.label}” has nothing{wanted}."


def as_text(value: Any) -> str:
    if value is None or value is pointers.MISSING:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else pointers.canonical(value)
