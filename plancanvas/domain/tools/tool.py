"""A tool, and a catalog of them."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from plancanvas.domain.trips.offers import HEADINGS, Inventory, Offer
from plancanvas.domain.values.packing import Packer, unpack
from plancanvas.domain.values.pointers import canonical
from plancanvas.domain.values.schemas import Schema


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


class Slot(Record):
    """Where in an HTTP request an argument goes."""

    place: Literal["path", "query", "header", "cookie", "field", "body"]
    """A "field" is one field of the body, and a "body" is all of it."""
    name: str = ""
    style: str | None = None
    explode: bool | None = None
    media_type: str | None = None
    reserved: bool = False
    """Whether characters such as / and : go into a query as they are."""
    file: bool = False


class Http(Record):
    """What is needed to call a tool over HTTP. It names the kinds of credentials, and never holds one."""

    method: str
    server: str = ""
    path: str
    slots: dict[str, Slot] = Field(default_factory=dict)
    media_type: str | None = None
    accept: str | None = None
    """The media type of its answer, where that is not plain JSON."""
    security: tuple[dict[str, dict[str, Any]], ...] = ()
    """Alternatives, each of them the OpenAPI security schemes to use together, by name."""
    operation_id: str | None = None
    document: str | None = None
    """The name of the OpenAPI file that it came from."""

    @property
    def idempotency_key(self) -> str | None:
        """The argument by which the server tells a repeated request from a new one."""
        return next((name for name, slot in self.slots.items() if is_idempotency_key(slot.place, slot.name)), None)


def is_idempotency_key(place: str, name: str) -> bool:
    return place == "header" and name.lower().removeprefix("x-") == "idempotency-key"


class TripRole(Record):
    """What a tool is in a trip, and which of its arguments take the trip's facts."""

    kind: Literal["journey", "stay", "outing", "period", "other"]
    """An outing takes place on one day, and a period lasts as long as a stop."""
    word: str
    """What a traveller calls it."""
    also: tuple[str, ...] = ()
    """Other words for a way to travel."""
    usual: bool = False
    """Whether a stop of a few days has one unasked."""
    nearby: bool = False
    """Whether it is the usual way between towns that are close."""
    overland: bool = False
    origin: str = ""
    city: str = ""
    """Of a journey, where it ends."""
    day: str = ""
    last_day: str = ""
    days: str = ""
    people: str = ""
    name: str = ""

    @property
    def arguments(self) -> set[str]:
        return {self.origin, self.city, self.day, self.last_day, self.days, self.people, self.name} - {""}


class Tool(Record):
    """Something that a step can call."""

    name: str
    description: str = ""
    parameters: dict[str, Any] = Field(default_factory=lambda: {"type": "object", "properties": {}})
    output_schema: dict[str, Any] | None = None
    output_headers: tuple[str, ...] = ()
    """The names of the response headers that it declares."""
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
    trip: TripRole | None = None
    call_cost: Literal["local", "web", "heavy"] | Annotated[float, Field(ge=0, le=1)] | None = None
    http: Http | None = None
    mcp: str | None = None
    """The name of its server in the operator's configuration."""
    service: str | None = None
    """The built-in service that stands behind it."""
    original_name: str | None = None
    """The name in the file, which its server knows it by, if it had to be changed."""

    @cached_property
    def inputs(self) -> Schema:
        return Schema.of(self.parameters)

    @cached_property
    def outputs(self) -> Schema:
        return Schema.of(self.output_schema)

    @cached_property
    def gives_a_price(self) -> bool:
        return any(path.endswith(("/price", "/cost", "/fare")) for path, _ in self.outputs.fields(3))

    @property
    def has_only_its_route(self) -> bool:
        """Whether its description is the "GET /pets" that an import writes for want of one."""
        return self.http is not None and self.description == f"{self.http.method} {self.http.path}"

    @property
    def alpha(self) -> float:
        """What one call costs in time and load, from 0 to 1."""
        cost = ("web" if self.http or self.mcp else "local") if self.call_cost is None else self.call_cost
        return _ALPHAS[cost] if isinstance(cost, str) else cost

    def is_copy_of(self, tool: "Tool") -> bool:
        """Whether it is that tool, if perhaps altered, and not another that happens to have its name."""
        return self.name == tool.name and (
            self.description == tool.description
            or (self.summary is not None and self.summary == tool.summary)
            or self.inputs.properties.keys() == tool.inputs.properties.keys()
        )

    def for_plan(self) -> "Tool":
        """The definition that a plan carries: enough to check a step, and no address or secret."""
        return Tool.model_validate({key: value for key, value in self.given().items() if key in _IN_PLANS})

    def given(self) -> dict[str, Any]:
        """The keys that were given. Unlike `to_json` it copies nothing, so shared definitions stay shared."""
        own = {name: getattr(self, name) for name in Tool.model_fields if name in self.model_fields_set}
        return own | (self.model_extra or {})

    def changed(self, **fields: Any) -> "Tool":
        return Tool.model_validate(self.given() | fields)

    def untitled(self) -> "Tool":
        return Tool.model_validate({key: value for key, value in self.given().items() if key != "title"})

    def redescribed(self, description: str) -> "Tool":
        """A title that was the old description's opening goes with it."""
        title = (self.title or "").casefold()
        was, stays = (text.casefold().startswith(title) for text in (self.description, description))
        return (self.untitled() if self.http and was and not stays else self).changed(description=description)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Tool) and self.given() == other.given())


_ALPHAS = {"local": 0.2, "web": 0.4, "heavy": 0.6}
_SCHEMAS = ("parameters", "output_schema")
_IN_PLANS = {"name", "description", *_SCHEMAS, "output_headers", "effect", "app", "category", "title", "summary"}


def offer_tool(kind: str) -> str:
    return f"offer_{kind}"


OFFER_TOOLS = {
    offer_tool(kind): Tool(
        name=offer_tool(kind),
        title=kind.title(),
        description=f"Use {'an' if kind == 'activity' else 'a'} {kind} from the offers. It books nothing.",
        category=heading,
        effect="read",
        service="note",
        parameters={
            "type": "object",
            "required": ["offer", "people"],
            "properties": {"offer": {"type": "string", "readOnly": True}, "people": {"type": "integer", "minimum": 1}}
            | ({"rooms": {"type": "integer", "minimum": 1, "title": "Rooms, at least"}} if kind == "stay" else {}),
        },
        output_schema={"type": "object", "properties": {"offer": {"type": "string"}, "people": {"type": "integer"}}},
    )
    for kind, heading in HEADINGS.items()
}


class Use(NamedTuple):
    """A goal, and the tools that served it."""

    goal: str
    tools: tuple[str, ...]


class Catalog(Mapping[str, Tool]):
    """Tools by name, in a fixed order, and any offers that go with them.

    Every catalog knows the four tools of the steps that use an offer, but lists them nowhere: no model picks those.
    """

    def __init__(self, tools: Iterable[Tool], inventory: Inventory | None = None) -> None:
        self._tools = {tool.name: tool for tool in tools}
        self.inventory = inventory or Inventory()

    def __getitem__(self, name: str) -> Tool:
        return self._tools[name] if name in self._tools else OFFER_TOOLS[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tools)

    def __len__(self) -> int:
        return len(self._tools)

    def __contains__(self, name: object) -> bool:
        return name in self._tools or name in OFFER_TOOLS

    def followers(self, name: str) -> list[Tool]:
        """The tools that act on this one's result."""
        return self._followers.get(name, [])

    @cached_property
    def _followers(self) -> dict[str, list[Tool]]:
        found: dict[str, list[Tool]] = {}
        for tool in self._tools.values():
            for leader in tool.follows:
                found.setdefault(leader, []).append(tool)
        return found

    def redescribed(self, descriptions: Mapping[str, str]) -> "Catalog":
        if not descriptions:
            return self
        tools = (own.redescribed(descriptions[name]) if name in descriptions else own for name, own in self.items())
        return Catalog(tools, self.inventory)

    def packed(self) -> dict[str, Any]:
        """The catalog as JSON data that holds each shared definition once."""
        return self._packed_tools() | ({"offers": self.inventory.to_json()} if self.inventory else {})

    def _packed_tools(self) -> dict[str, Any]:
        shared = Packer()
        entries = [
            tool.model_dump(mode="json", exclude_unset=True, exclude=set(_SCHEMAS))
            | {key: shared.pack(getattr(tool, key)) for key in _SCHEMAS if key in tool.model_fields_set}
            for tool in self._tools.values()
        ]
        return {"definitions": shared.definitions, "tools": entries}

    @classmethod
    def unpacked(cls, packed: dict[str, Any]) -> "Catalog":
        tools = (
            Tool.model_validate(
                entry | {key: unpack(entry[key], packed["definitions"]) for key in _SCHEMAS if key in entry}
            )
            for entry in packed["tools"]
        )
        return cls(tools, Inventory(map(Offer.model_validate, packed.get("offers", ()))))

    @cached_property
    def version(self) -> str:
        """A hash of the content."""
        offers = self.inventory.version if self.inventory else ""
        return hashlib.sha256((canonical(self._packed_tools()) + offers).encode()).hexdigest()[:20]
