"""A brief: what a goal was understood to ask, with the steps that serve each need."""

from datetime import date
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError

from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Record
from plancanvas.domain.trips.terms import Terms
from plancanvas.domain.values import pointers

MOST_NIGHTS = 366
MOST_PEOPLE = 500

People = Annotated[int, Field(ge=1, le=MOST_PEOPLE)]


class _Part(Record):
    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Group(_Part):
    """Those who leave from one place."""

    place: str = ""
    people: People | None = None
    by: str = ""
    """Their way there and home, where the groups' ways differ."""


class Stop(_Part):
    city: str = ""
    nights: Annotated[int, Field(ge=0, le=MOST_NIGHTS)] | None = None
    by: str = ""
    """The way there, as the catalog words it; empty if the goal leaves it open."""


class Wish(_Part):
    said: str
    tool: str
    values: dict[str, Any] = Field(default_factory=dict)
    stance: str = "want"
    """Or "avoid", or "have" for what is arranged already."""
    city: str = ""
    day: date | None = None
    direction: str = ""
    """A journey's choice may be for the way "out" or "home" alone."""


class Trip(_Part):
    groups: tuple[Group, ...] = ()
    """Empty if the goal asks for no journey from home."""
    people: People | None = None
    first_day: date | None = None
    stops: tuple[Stop, ...] = ()
    returns: bool = True
    home_from: str = ""
    """Where the way home starts, if not at the last stop."""
    home_by: str = ""
    wishes: tuple[Wish, ...] = ()
    ideas: tuple[str, ...] = ()
    """Cities that would suit a goal which names none."""
    name: str = ""
    """For the bookings."""
    guessed: dict[str, str] = Field(default_factory=dict)
    """What was assumed, in words, by "first_day", "nights", "city" or "people"."""
    from_the_plan: bool = False
    """Whether it is read off the plan's stays, and so follows them and is not for the user to correct."""

    @property
    def nights(self) -> int:
        return sum(stop.nights or 0 for stop in self.stops)

    def legs(self) -> list[tuple[str, str, str]]:
        """Where each starts and ends, and its way."""
        if not self.stops:
            return []
        first, last = self.stops[0], self.home_from or self.stops[-1].city
        return [
            *((group.place, first.city, group.by or first.by) for group in self.groups),
            *((before.city, stop.city, stop.by) for before, stop in pairwise(self.stops)),
            *((last, group.place, self.home_by or group.by or first.by) for group in self.groups if self.returns),
        ]


class Need(_Part):
    id: str
    text: str
    tools: tuple[str, ...] = ()
    """Those that can serve it."""
    values: dict[str, Any] = Field(default_factory=dict)
    """The arguments that the goal fixes."""
    steps: tuple[str, ...] = ()
    avoid: bool = False
    """Whether it is that no such step be in the plan."""
    optional: bool = False
    """Whether it is only implied, so that the plan can do without."""
    serves: bool = False
    """Whether it only looks something up for another need."""
    doubt: str = ""
    lacks: dict[str, tuple[str, str]] = Field(default_factory=dict)
    """By "for_each" or "when": a doubt about that, and the expression that it had then. Changing it ends the doubt."""

    def doubts_about(self, step: Step) -> list[str]:
        lacking = (said for key, (said, then) in self.lacks.items() if expression_in(step, key) == then)
        return list(filter(None, [self.doubt, *lacking]))

    def misfits(self, step: Step) -> list[str]:
        """The arguments in which a step departs from it. A link or an open question departs from nothing."""
        return [
            name
            for name, wanted in self.values.items()
            if not pointers.is_placeholder(own := step.arguments.get(name)) and not _holds(own, wanted)
        ]

    def is_like(self, step: Step) -> bool:
        return step.tool in self.tools and not self.misfits(step)


class Brief(_Part):
    needs: tuple[Need, ...] = ()
    unplaced: tuple[str, ...] = ()
    """The parts of the goal that no need accounts for."""
    doubts: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    trip: Trip | None = None
    terms: Terms | None = None
    """Of a trip whose days the solver builds from offers."""
    corrected: str = ""
    """The goal as the user put it right."""

    def with_needs(self, further: list[Need]) -> Self:
        return self.changed(needs=tuple({need.id: need for need in (*self.needs, *further)}.values()))

    @property
    def parts(self) -> list[str]:
        """What the goal asks, in words that can be corrected."""
        asked = (need.text for need in self.needs if not need.optional and not need.serves)
        return list(dict.fromkeys([*asked, *self.unplaced]))


def brief_of(plan: Plan) -> Brief | None:
    """None also where a file uses the key for something else, as it was free to."""
    written = (plan.model_extra or {}).get("brief")
    try:
        return Brief.model_validate(written) if isinstance(written, dict) else None
    except ValidationError:
        return None


def expression_in(step: Step, key: str) -> str:
    own = step.flow().get(key)
    return "" if own is None else str(own.get("select", "@")) if isinstance(own, dict) else "@"


def _holds(own: Any, wanted: Any) -> bool:
    if isinstance(own, list) and isinstance(wanted, list):
        return all(any(_holds(item, one) for item in own) for one in wanted)
    if isinstance(own, str) and isinstance(wanted, str):
        return own.strip().casefold() == wanted.strip().casefold()
    return pointers.same(own, wanted)
