"""Shows arguments to a small model: briefly, and only those that may matter, as it reads slowly."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.models.embeddings import Embedder
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.retrieval.text import words
from plancanvas.secrecy import is_secret

_LONGEST_DESCRIPTION = _LONGEST_VALUE = 190
_MOST_CHOICES_SHOWN = 14
_MOST_INNER_SHOWN = 8
_OTHER_DAYS = {"today", "tomorrow", "yesterday", "now", "since", "end", "before", "after"}
_ROLES = ("origin", "city", "day", "last_day", "days", "people", "name")


@dataclass(frozen=True)
class Field:
    """An argument, of one call or of several that have it alike."""

    key: str
    """What the model knows it by."""
    name: str
    schema: Schema
    steps: tuple[Step, ...] = ()
    role: str = ""
    """Which of a trip's facts it takes."""
    about: str = ""
    """Its tool's description."""

    @property
    def is_day(self) -> bool:
        said = self.schema.description.upper()
        spelled = "YYYY-MM-DD" in said and "HH" not in said and not self.schema.choices
        return self.schema.kind == "string" and (self.schema.get("format") == "date" or spelled)

    @property
    def is_clock(self) -> bool:
        return self.schema.kind == "string" and bool(
            re.search(r"(?<![\w:])(?<!DD )HH:MM(?!:)", self.schema.description)
        )

    @property
    def is_moment(self) -> bool:
        return bool(self.schema.get("format") == "date-time")

    @property
    def is_a_number(self) -> bool:
        return self.schema.kind in ("integer", "number")

    @property
    def is_zone(self) -> bool:
        """Whether it takes the name of a time zone as the IANA has it."""
        return bool(re.search(r"\b(IANA|tz database|(Europe|America|Asia)/[A-Z])", self.schema.description))

    def takes_a_day(self, said: Source) -> bool:
        """Whether it is a timestamp, for which the words have a day and no hour."""
        timed = re.search(r"\d ?(:\d|[ap]m\b|h\b|o'clock)|noon|midnight", said.text, re.IGNORECASE)
        return self.is_moment and not timed and said.has_a_day

    def shape_for(self, said: Source) -> dict[str, Any]:
        """Under a timestamp's grammar, "3 to 5 March" becomes hours, and under a date's, days of the present month."""
        if not (self.is_day or self.takes_a_day(said)):
            return self.shape
        form = _dates_in(said, is_an_end=wording.ends_period(self.name))
        return {"type": "string", **({"x-steer": form} if form else {"format": "date"})}

    def moment_on(self, day: str) -> str:
        return f"{day}T23:59:59Z" if wording.ends_period(self.name) else f"{day}T00:00:00Z"

    @property
    def tells_when(self) -> bool:
        return self.is_day or bool({"date", "day", "since", "tomorrow"} & set(words(self.line)))

    @property
    def is_closed(self) -> bool:
        return bool(self.schema.choices or self.schema.items.choices) or self.schema.kind == "boolean"

    @property
    def shape(self) -> dict[str, Any]:
        return self.schema.inlined(2)

    @property
    def remark(self) -> str:
        """The last sentence about its tool that names it and quotes an example."""
        said = reversed(re.split(r"(?<=\w\.) +", self.about[:1000]))
        return next((own for own in said if self.name in words(own) and re.search(r" ['\"`]\S+['\"`]", own)), "")

    @property
    def line(self) -> str:
        schema = self.schema
        inner = schema.items if schema.kind == "array" else schema
        if inner.choices:
            form = ", ".join(map(str, inner.choices[:_MOST_CHOICES_SHOWN]))
        elif inner.properties:
            form = "{" + ", ".join(list(inner.properties)[:_MOST_INNER_SHOWN]) + "}"
        else:
            form = "true or false" if schema.kind == "boolean" else ""
        form = f"list of {form}" if schema.kind == "array" and form else form
        described = wording.clip(schema.description or self.remark, _LONGEST_DESCRIPTION).rstrip(".")
        if wording.spaced(described) == wording.spaced(self.name):
            described = ""
        return f"- {self.key}" + (f": {described}" if described else "") + (f" ({form})" if form else "")


def _dates_in(said: Source, *, is_an_end: bool) -> str:
    """A pattern for the dates that the words spell out, if no other day can be worked out from them."""
    spans = days.spans_in(said.text)
    if not spans or said.counts_time or said.weekdays() or set(words(said.text)) & _OTHER_DAYS:
        return ""
    dates = dict.fromkeys(f"{span.month:02}-{span.last if is_an_end else span.first:02}" for span in spans)
    return f"^[12][0-9]{{3}}-({'|'.join(dates)})$"


def fields_in(tool: Tool) -> list[Field]:
    roles = {getattr(tool.trip, role): role for role in _ROLES} if tool.trip else {}
    return [
        Field(name, name, schema, role=roles.get(name, ""), about=tool.description)
        for name, schema in tool.inputs.properties.items()
        if not (is_secret(name) or (tool.http and name == tool.http.idempotency_key)) or name in tool.inputs.required
    ]


def plain_values(step: Step, sources: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The arguments that a model can copy: short, known and no secret. A link has the name that `sources` gives it."""
    shown = {}
    for name, value in step.arguments.items():
        leaves = list(pointers.leaves({name: value}))
        hidden = any(pointers.is_placeholder(leaf) or is_secret(pointer) for pointer, leaf in leaves)
        if sources and pointers.is_reference(value) and value["$from"] in sources:
            shown[name] = sources[value["$from"]]
        elif not hidden and len(pointers.canonical(value)) <= _LONGEST_VALUE:
            shown[name] = value
    return shown


def fields_of(steps: Sequence[Step], tools: Mapping[str, Tool]) -> list[Field]:
    """The steps' arguments. Two of one name that differ are told apart by their tools."""
    found: dict[tuple[str, str], Field] = {}
    for step in steps:
        for field in fields_in(tools[step.tool]) if step.tool in tools else ():
            key = field.name, pointers.canonical([field.schema.description, field.schema.choices, field.schema.kind])
            if not is_secret(field.name):
                found[key] = replace(field, steps=(*found.get(key, field).steps, step))
    names = [field.name for field in found.values()]

    def told_apart(field: Field) -> Field:
        tool = tools[field.steps[0].tool]
        owner = tool.trip.word.replace(" ", "_") if tool.trip and not tool.follows else tool.name
        return replace(field, key=f"{owner}_{field.name}") if names.count(field.name) > 1 else field

    return [told_apart(field) for field in found.values()]


def closest(embedder: Embedder, fields: Sequence[Field], texts: list[str], most: int) -> list[Field]:
    """The fields that bear most on any of the texts, in their own order. One whose choice is named comes first."""
    if len(fields) <= most:
        return list(fields)
    said = Source(" ".join(texts))
    nearness = (embedder.embed([field.line.replace("_", " ") for field in fields]) @ embedder.embed(texts).T).max(
        axis=1
    )
    for at, field in enumerate(fields):
        choices = field.schema.choices or field.schema.items.choices
        nearness[at] += 0.3 * any(isinstance(one, str) and said.states(wording.spaced(one)) for one in choices[:40])
        nearness[at] += 0.2 * said.share(wording.spaced(field.name)) + (field.name == "name")
    kept = set((-nearness).argsort()[:most].tolist())
    return [field for at, field in enumerate(fields) if at in kept]
