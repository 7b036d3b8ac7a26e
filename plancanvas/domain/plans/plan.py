"""A plan, as it is written to a file."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, StrictFloat, StrictInt, StringConstraints, ValidationError

from plancanvas.domain.tools.tool import Record, Tool
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.values import pointers, wording

FORMAT: Final = "plancanvas/1"
WORKFLOW: Final = "plancanvas/2"
MOST_STEPS: Final = 10_000
DETAILS: Final = ("starts", "ends", "zone", "end_zone", "place", "price", "offer", "way_back")
FLOW: Final = ("for_each", "when", "pages")

Pointer = Annotated[str, StringConstraints(pattern=pointers.PATTERN)]
Name = Annotated[str, StringConstraints(min_length=1)]


class Price(Record):
    """What a step costs in all."""

    amount: StrictInt | StrictFloat
    currency: str
    source: Literal["user", "tool", "model"] | None = None

    def __str__(self) -> str:
        shown = wording.money(Decimal(str(self.amount)), self.currency)
        return f"about {shown} (estimate)" if self.source == "model" else shown


class Picked(Record):
    """The one result, in a list that a step put out, that the user chose."""

    path: Pointer
    values: dict[Pointer, Any]


class Step(Record):
    """One call of one tool. A candidate is a step that is not in the plan yet."""

    id: Name
    tool: Name
    title: str | None = None
    why: str | None = None
    for_each: Any = None
    when: Any = None
    pages: Any = None
    """These three may have any shape in a `plancanvas/1` plan, where they mean nothing."""
    arguments: dict[str, Any]
    after: tuple[str, ...] = ()
    locked: tuple[Pointer, ...] = ()
    assumed: tuple[Pointer, ...] = ()
    from_context: dict[Pointer, str] = Field(default_factory=dict)
    """The fact, such as "profile.diet", that each of these values came from."""
    starts: str | None = None
    ends: str | None = None
    zone: str | None = None
    end_zone: str | None = None
    place: str | None = None
    price: Price | None = None
    picked: Picked | None = None

    @property
    def label(self) -> str:
        return self.title or self.id

    def label_with(self, tool: Tool | None) -> str:
        """Without a title, one that is made from its call."""
        return self.title or (wording.call_title(tool, self.arguments) if tool else self.id)

    @cached_property
    def offered(self) -> Offer | None:
        """The row under "offer". None also where a file uses that key for something else, as it was free to."""
        row = (self.model_extra or {}).get("offer")
        try:
            return Offer.model_validate(row) if row else None
        except ValidationError:
            return None

    def references(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each reference in the arguments, with its pointer."""
        return iter(self._references)

    @cached_property
    def _references(self) -> list[tuple[str, dict[str, Any]]]:
        return [(at, value) for at, value in pointers.gaps(self.arguments) if pointers.is_reference(value)]

    def gaps(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """All that is not known yet, each with its place: a pointer into the arguments, "for_each" or "when"."""
        for key in ("for_each", "when"):
            if (value := getattr(self, key)) is not None:
                yield from ((key, gap) for _, gap in pointers.gaps([value]))
        yield from pointers.gaps(self.arguments)

    def at(self, place: str) -> Any:
        if place not in FLOW:
            return pointers.get(self.arguments, place)
        return pointers.MISSING if getattr(self, place) is None else getattr(self, place)

    def sources(self) -> list[tuple[str, dict[str, Any]]]:
        """Each reference with its place, those of its loop and its condition too."""
        if self.for_each is None and self.when is None:
            return self._references
        return [(place, gap) for place, gap in self.gaps() if pointers.is_reference(gap)]

    def feeders(self) -> list[str]:
        """The steps whose data it takes."""
        return list(dict.fromkeys(str(reference["$from"]) for _, reference in self.sources()))

    def flow(self) -> dict[str, Any]:
        """Its loop, condition and paging."""
        return {key: value for key in FLOW if (value := getattr(self, key)) is not None}

    @cached_property
    def workflow_keys(self) -> frozenset[str]:
        """What it uses of `plancanvas/2`."""
        keys = set(self.flow())
        for _, value in pointers.leaves(self.arguments):
            if pointers.is_reference(value):
                keys |= value.keys() & {"select", "header"}
            elif pointers.is_placeholder(value):
                keys |= value.keys() & {"$input", "$item", "$text"}
        return frozenset(keys)

    def questions(self) -> Iterator[tuple[str, str]]:
        """Each open question, with its place."""
        return ((at, str(value["$ask"])) for at, value in self.gaps() if pointers.is_question(value))

    def needs(self) -> list[str]:
        """The steps that must come first."""
        return list(dict.fromkeys([*self.feeders(), *self.after]))

    def pinned(self, reference: dict[str, Any], *, anew: bool = False) -> dict[str, Any]:
        """A reference to this step, led to the result that was picked if it points into that result's list."""
        path, listing = str(reference.get("path", "")), self.picked.path.rpartition("/")[0] if self.picked else ""
        position, slash, rest = path.removeprefix(listing + "/").partition("/")
        if (
            not self.picked
            or ("expect" in reference and not anew)
            or not path.startswith(listing + "/")
            or not pointers.is_index(position)
        ):
            return reference
        known = {"expect": self.picked.values[slash + rest]} if slash + rest in self.picked.values else {}
        return (
            {key: value for key, value in reference.items() if key != "expect"}
            | {"path": self.picked.path + slash + rest}
            | known
        )

    def is_locked(self, pointer: str) -> bool:
        return any(pointers.overlap(pointer, lock) for lock in self.locked)

    def changed(self, **fields: Any) -> Self:
        """A copy with these fields. One that becomes empty is left out of the file."""
        merged = self.to_json() | fields
        emptied = {name for name, value in fields.items() if not value and name not in ("arguments", *FLOW)}
        emptied |= {name for name in FLOW if fields.get(name, ()) is None}
        return self.model_validate({name: value for name, value in merged.items() if name not in emptied})

    def details(self) -> dict[str, Any]:
        """Its times, place, price, offer and flow, as JSON data."""
        return self.model_dump(mode="json", include=set(DETAILS), exclude_none=True) | self.flow()


class Approval(Record):
    """Who approved the plan, and the digest of what they saw."""

    by: str
    at: str
    digest: str
    policy: str | None = None


class Plan(Record):
    """Steps and the links between them. See docs/plan-format.md."""

    format: Literal["plancanvas/1", "plancanvas/2"]
    title: str | None = None
    goal: str | None = None
    note: str | None = None
    context: dict[str, Any] | None = None
    inputs: Any = None
    tools: tuple[Tool, ...] = ()
    steps: tuple[Step, ...] = Field()
    approval: Approval | None = None

    def changed(self, **fields: Any) -> Self:
        """A copy with these fields. One that becomes None is left out of the file."""
        kept = {name: getattr(self, name) for name in type(self).model_fields if name in self.model_fields_set}
        merged = kept | (self.model_extra or {}) | fields
        return self.model_validate(
            {name: value for name, value in merged.items() if value is not None or name not in fields}
        )
