"""The changes that a proposal is made of."""

import hashlib
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers

Maybe = tuple[Any] | tuple[()]
"""A value or its absence, which JSON's null cannot tell apart."""
OFFER_KEY = "offer:"


def maybe(value: Any) -> Maybe:
    return () if value is pointers.MISSING else (value,)


def value_of(held: Maybe) -> Any:
    return held[0] if held else pointers.MISSING


def _fingerprint(*parts: Any) -> str:
    return hashlib.sha256(pointers.canonical(parts).encode()).hexdigest()[:16]


def _sources_in(values: Iterable[Any]) -> list[str]:
    return [str(gap["$from"]) for _, gap in pointers.gaps(list(values)) if pointers.is_reference(gap)]


def call_key(step: Step) -> str:
    """The same for two steps that make the same call, whatever their links, questions and letter case."""
    if step.offered:
        return OFFER_KEY + step.offered.id
    values = (
        (pointer, value.casefold().strip() if isinstance(value, str) else value)
        for pointer, value in pointers.leaves(step.arguments)
        if not pointers.is_placeholder(value)
    )
    return _fingerprint(step.tool, dict(values))


def taken_out_key(step: Step) -> str:
    """Marks a call that the user took out of the plan. Unlike a rejected one, it comes back if they ask for it."""
    return f"out:{call_key(step)}"


def memory_of(change: "Change") -> str:
    """What a rejected change is recognised by. An added step is known by its call, whatever id it gets next time."""
    return call_key(change.step) if isinstance(change, AddStep) else change.key


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class AddStep(Value):
    """Puts a new step, or the candidate with its id, into the plan. Its links are changes of their own."""

    kind: Literal["add"] = "add"
    step: Step
    before: str = ""
    """The step that it goes in front of, if that is still there."""

    @property
    def key(self) -> str:
        return _fingerprint("add", self.step.id)

    @property
    def steps(self) -> tuple[str, ...]:
        return (self.step.id,)


class RemoveStep(Value):
    kind: Literal["remove"] = "remove"
    step: str

    @property
    def key(self) -> str:
        return _fingerprint("remove", self.step)

    @property
    def steps(self) -> tuple[str, ...]:
        return (self.step,)


class SetValue(Value):
    """Changes one value. Where either side is a reference, it makes or breaks a link."""

    kind: Literal["set"] = "set"
    step: str
    pointer: str
    before: Maybe
    after: Maybe
    assumed: bool = False
    fact: str = ""
    """The fact of the context that the new value comes from."""

    @property
    def key(self) -> str:
        return _fingerprint("set", self.step, self.pointer, self.after)

    @property
    def steps(self) -> tuple[str, ...]:
        return (self.step, *_sources_in(self.after))


class SetOrder(Value):
    """Makes a step wait for another, or stop waiting."""

    kind: Literal["order"] = "order"
    step: str
    source: str
    waits: bool

    @property
    def key(self) -> str:
        return _fingerprint("order", self.step, self.source, self.waits)

    @property
    def steps(self) -> tuple[str, ...]:
        return (self.step, self.source)


class SetDetails(Value):
    """Changes a step's times, place, price or flow. Each side holds only the keys that differ."""

    kind: Literal["details"] = "details"
    step: str
    before: dict[str, Any]
    after: dict[str, Any]

    @property
    def key(self) -> str:
        return _fingerprint("details", self.step, self.after)

    @property
    def steps(self) -> tuple[str, ...]:
        return (self.step, *_sources_in(self.after.values()))


Change = Annotated[AddStep | RemoveStep | SetValue | SetOrder | SetDetails, Field(discriminator="kind")]


class Proposal(Value):
    """What the model suggests, after code has removed what is not allowed."""

    request: str
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()
    """What was left out and why, and anything that the model said in words."""
    brief: dict[str, Any] | None = None
    """The plan's brief once a change is accepted."""
    budget: dict[str, Any] | None = None
    """The context's budget once a change is accepted."""
    inputs: dict[str, Any] | None = None
    """The schemas, by name, of the inputs that its changes may use."""

    def to_json(self) -> dict[str, Any]:
        changes = [
            change.model_dump(mode="json", exclude_unset=True) | {"kind": change.kind} for change in self.changes
        ]
        more = self.model_dump(include={"brief", "budget", "inputs"}, exclude_none=True)
        return {"request": self.request, "changes": changes, "notes": self.notes} | more
