"""A tool, and a catalog of them."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from plancanvas.domain.pointers import canonical, last
from plancanvas.domain.schemas import Schema


class Record(BaseModel):
    """A frozen value that keeps the keys it does not know, and writes only the keys it was given."""

    model_config = ConfigDict(frozen=True, extra="allow")

    def to_json(self) -> dict[str, Any]:
        """The value as JSON data."""
        return self.model_dump(mode="json", exclude_unset=True, by_alias=True)


class Example(Record):
    """A request that calls for a tool, with the call and its output where they are known."""

    goal: str = ""
    arguments: dict[str, Any] | None = None
    output: Any = None


class Tool(Record):
    """Something that a step can call."""

    name: str
    description: str = ""
    parameters: dict[str, Any] = Field(default_factory=lambda: {"type": "object", "properties": {}})
    output_schema: dict[str, Any] | None = None
    effect: Literal["read", "write"] = "write"
    app: str | None = None
    category: str | None = None
    title: str | None = None
    summary: str | None = None
    """A call's title, such as "Flight to {destination}[, {date}]". Brackets drop out if a value is missing."""
    examples: tuple[Example, ...] = ()
    implied_by: tuple[str, ...] = ()
    """Situations that need this tool without naming it."""
    follows: tuple[str, ...] = ()
    """Tools whose result this one acts on, as a booking follows its search."""

    @cached_property
    def inputs(self) -> Schema:
        return Schema.of(self.parameters)

    @cached_property
    def outputs(self) -> Schema:
        return Schema.of(self.output_schema)

    def for_plan(self) -> "Tool":
        """The definition that a plan carries: enough to check a step, and no address or secret."""
        return Tool.model_validate({key: value for key, value in self.to_json().items() if key in _IN_PLANS})

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Tool) and self.to_json() == other.to_json())


_IN_PLANS = {"name", "description", "parameters", "output_schema", "effect", "app", "category", "title", "summary"}


class Catalog(Mapping[str, Tool]):
    """Tools by name, in a fixed order."""

    def __init__(self, tools: Iterable[Tool]) -> None:
        self._tools = {tool.name: tool for tool in tools}

    def __getitem__(self, name: str) -> Tool:
        return self._tools[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)

    @cached_property
    def output_fields(self) -> frozenset[tuple[str, str]]:
        """The name and description of every field that some tool puts out."""
        fields = (field for tool in self.values() for field in tool.outputs.fields())
        return frozenset((last(pointer), schema.description) for pointer, schema in fields)

    @cached_property
    def version(self) -> str:
        """A hash of the content."""
        return hashlib.sha256(canonical([tool.to_json() for tool in self.values()]).encode()).hexdigest()[:20]
