"""What a trip over offers must keep to, and what it should prefer, beside its route and its budget."""

import re
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.context import Context
from plancanvas.domain.trips.offers import OUTDOOR, Clock, Kind, Offer, words_in
from plancanvas.domain.trips.towns import town_key
from plancanvas.domain.values import wording

Style = Literal["thrifty", "balanced", "best"]
Pace = Literal["relaxed", "steady", "full"]

ACTIVITIES: dict[Pace, int] = {"relaxed": 2, "steady": 3, "full": 4}
"""In a whole day."""

PARTS_OF_A_DAY = {"morning": (0, 12 * 60), "afternoon": (14 * 60, 18 * 60), "evening": (18 * 60, 24 * 60)}

_WET = re.compile(r"(?i)rain|storm|snow|shower|sleet|hail|blizzard|hurricane|typhoon")


class Taste(BaseModel):
    """A wish or a limit, with what it means among the offers of one kind."""

    model_config = ConfigDict(frozen=True)

    said: str
    stance: Literal["want", "avoid", "only"]
    """At least one such offer; none; or no other."""
    kind: Kind
    tags: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """An offer's name must have all the words of one of these."""
    ids: tuple[str, ...] = ()
    town: str = ""
    """The only one in which it holds."""
    day: date | None = None
    between: tuple[int, int] | None = None
    """Minutes of the day. What is wanted starts between them; to avoid is anything of the kind that is on then."""

    def at(self, day: date | None, part: str, town: str = "") -> "Taste":
        timed = (
            {"said": self.said + f" in the {part}" * ("dinner" not in self.said), "between": PARTS_OF_A_DAY[part]}
            if part and self.stance == "want"
            else {}
        )
        return self.model_copy(update={"day": day, "town": town} | timed)

    def concerns(self, offer: Offer) -> bool:
        return offer.kind == self.kind and (not self.town or town_key(offer.city) in ("", town_key(self.town)))

    def matches(self, offer: Offer) -> bool:
        return self.concerns(offer) and (
            offer.id in self.ids
            or not offer.tags.isdisjoint(self.tags)
            or any(set(name.split()) <= set(words_in(offer.name)) for name in self.names)
        )

    def rules_out(self, offer: Offer, day: date | None = None) -> bool:
        applies = self.stance != "want" and not self.between and self.concerns(offer) and self.day in (None, day)
        return applies and self.matches(offer) == (self.stance == "avoid")

    def is_served_by(self, offer: Offer, day: date | None, start: int) -> bool:
        timely = not self.between or self.between[0] <= start < self.between[1]
        return self.matches(offer) and self.day in (None, day) and timely

    def is_in_the_way(self, kind: Kind, day: date | None, start: int, end: int) -> bool:
        applies = self.stance == "avoid" and kind == self.kind and self.day in (None, day)
        return bool(applies and self.between and start < self.between[1] and self.between[0] < end)

    @property
    def label(self) -> str:
        place = f" in {self.town}" * (self.town not in self.said)
        return self.said + place + (f" on {wording.day_label(self.day)}" if self.day else "")


class Terms(BaseModel):
    model_config = ConfigDict(frozen=True)

    tastes: tuple[Taste, ...] = ()
    style: Style = "balanced"
    pace: Pace = "steady"
    activities: dict[date, Annotated[int, Field(ge=0, le=20)]] = Field(default_factory=dict)
    """How many there are to be on particular days."""
    not_before: Clock = ""
    not_after: Clock = ""
    back_by: Clock = ""
    """When the way home must have ended."""
    rooms: Annotated[int, Field(ge=1, le=500)] | None = None
    """The fewest at each stay."""
    any_cities: bool = False
    """Whether the brief's stops were chosen by the solver, which may choose others."""
    region: str = ""
    """Where they must lie."""
    any_nights: bool = False
    """Whether the nights may be shared out otherwise among the stops."""
    arranged: tuple[Kind, ...] = ()
    """What the travellers see to themselves."""
    budget_each: int | None = None
    """Where the budget was given by the head, so that it follows the head count."""

    @property
    def limits_in_words(self) -> list[str]:
        """Those that are no taste."""
        hours = (("nothing before", self.not_before), ("nothing after", self.not_after), ("home by", self.back_by))
        return [
            *(f"{side} {hour}" for side, hour in hours if hour),
            *([wording.count(self.rooms, "room")] if self.rooms else []),
        ]

    def in_words(self) -> list[str]:
        days = {
            count: sorted(day for day, own in self.activities.items() if own == count)
            for count in self.activities.values()
        }
        counts = (
            f"{count} {'activity' if count == 1 else 'activities'} at most on {', '.join(map(wording.day_label, own))}"
            for count, own in days.items()
        )
        tastes = (taste.label for taste in self.tastes)
        return list(
            dict.fromkeys([*tastes, *self.limits_in_words, *counts, f"a {self.pace} pace", f"the {self.style} trip"])
        )

    def tastes_in(self, context: Context) -> list[Taste]:
        """With what the weather rules out."""
        wet = (
            day for day, own in contexts.days_of(context).items() if _WET.search(str(contexts.entry(own, "weather")))
        )
        return [*self.tastes, *map(indoors, wet)]


def indoors(day: date) -> Taste:
    return Taste(said="nothing outdoors", stance="avoid", kind="activity", tags=(OUTDOOR,), day=day)
