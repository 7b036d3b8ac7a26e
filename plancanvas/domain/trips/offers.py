"""An offer, which is a row of a team's sheet, and an inventory of them."""

import hashlib
import json
import math
import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from plancanvas.domain.trips.towns import Position, town_key
from plancanvas.domain.values import wording
from plancanvas.domain.values.wording import fold

Kind = Literal["journey", "stay", "meal", "activity"]
KINDS: tuple[Kind, ...] = get_args(Kind)
HEADINGS: dict[Kind, str] = {"journey": "Journeys", "stay": "Stays", "meal": "Meals", "activity": "Activities"}

MODES = {
    "flight": "flight flights plane air airplane fly",
    "train": "train trains rail railway",
    "coach": "coach coaches bus buses shuttle",
    "car": "car drive driving self-driving self-drive",
    "taxi": "taxi cab transfer minivan",
    "ferry": "ferry ferries boat ship catamaran hydrofoil",
}
"""What sheets call each way to travel."""
OUTDOOR, NIGHTLIFE, EVENING, SNACK = "outdoor", "nightlife", "in the evening", "snack"
NO_WHEELCHAIR, NO_CHILDREN, NO_PETS = "no wheelchair", "no children", "no pets"
"""The tags of an offer whose column says no."""
FROM_THE_MAP, FROM_THE_MODEL = "osm:", "named:"
"""How the ids of the places begin that are found without a sheet."""

_YES = {"yes", "y", "true", "only", "x", "1", "ja", "oui", "si", "designated"}
_NO = {"no", "n", "false", "0", "limited", "nein", "non", "unknown", "-"}
_OFF_SALE = re.compile(
    r"stop|sold|closed|inactive|withdrawn|discontinued|unavailable|cancel|suspended|paused|archived|expired|\bnot\b|off.sale"
    r"|^full$|booked|wait.?list|ausgebucht|ausverkauft|\bcomplet\b"
)
_ADULTS_ONLY = re.compile(r"(?i)adults?.only|\b(18|21)\+")
_LEAST_AGE = re.compile(
    r"(?i)\b(?:min(?:imum|\.)? age|no (?:children|kids) under)\D{1,4}(\d\d?)\b|\b(?:ages?|children) (\d\d?) ?\+"
)
_STARS = re.compile(r"(?i)\b([1-5])[ -]?(?:[*★]|stars?\b)")
_INTERNAL = {"supplier", "vendor", "internal", "net", "commission", "margin", "contact"}
_HOMES = {"entire", "apartment", "villa", "cottage", "chalet"}
_IMPLIED = {
    OUTDOOR: "park parks garden gardens beach viewpoint overlook hike hiking trail walk walking bike cycling boat "
    "cruise kayak zoo square outdoors",
    NIGHTLIFE: "pub bar nightclub club casino",
    EVENING: "pub bar nightclub casino theatre theater opera concert show cinema",
    SNACK: "cafe coffee bakery ice",
}
"""By the words of a category."""
_USUAL_MINUTES = {"museum": 120, "tour": 150, "zoo": 180, "theatre": 150, "park": 60, "library": 45, "worship": 45}
_LONGEST_TAG = 40

Count = Annotated[int, Field(ge=1)]
Clock = Annotated[str, Field(pattern=r"^(([01]\d|2[0-3]):[0-5]\d(, |$))*$")]


class Offer(BaseModel):
    """The columns are those of docs/offers.md. Any other is kept."""

    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)

    id: str
    name: str = ""
    kind: Kind = "activity"
    city: str = ""
    address: str = ""
    latitude: Annotated[float, Field(ge=-90, le=90)] | None = None
    longitude: Annotated[float, Field(ge=-180, le=180)] | None = None
    origin: str = Field("", alias="from")
    to: str = ""
    mode: str = ""
    date: str = ""
    departs: Clock = ""
    """Several times are set off by commas, here and in `arrives`."""
    arrives: Clock = ""
    minutes: Annotated[int, Field(ge=1, le=30 * 24 * 60)] | None = None
    opening_hours: str = ""
    price: Annotated[int | float, Field(ge=0, le=10**10)] | None = None
    currency: str = ""
    per: Literal["person", "night", "unit"] | None = None
    capacity: Count | None = None
    min_nights: Count | None = None
    room_type: str = ""
    house_rules: str = ""
    cuisines: str = ""
    category: str = ""
    rating: Annotated[float, Field(ge=0, le=100)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_empty_cells(cls, row: Any) -> Any:
        if not isinstance(row, dict):
            return row
        cells = ((key, cell) for key, cell in row.items() if cell is not None and cell != "")
        return {key: ", ".join(map(str, cell)) if isinstance(cell, list) else cell for key, cell in cells}

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True, by_alias=True)

    @property
    def others(self) -> dict[str, Any]:
        return self.model_extra or {}

    @property
    def description(self) -> str:
        return str(self.others.get("description", ""))

    @property
    def least_age(self) -> int:
        """By a column of its own, or the words of another."""
        found = (_LEAST_AGE.search(f"{wording.spaced(column)} {cell}") for column, cell in self.others.items())
        return max((int(own[1] or own[2]) for own in found if own), default=0)

    @property
    def position(self) -> Position | None:
        return None if self.latitude is None or self.longitude is None else (self.latitude, self.longitude)

    @property
    def departures(self) -> list[int]:
        """In minutes after midnight."""
        return [minute_of(clock) for clock in self.departs.split(", ") if clock]

    @property
    def timetable(self) -> dict[int, int]:
        """Each departure's arrival, if the row has one for each."""
        starts, ends = self.departures, [minute_of(clock) for clock in self.arrives.split(", ") if clock]
        return dict(zip(starts, ends, strict=True)) if len(starts) == len(ends) else {}

    def arrival(self, start: datetime, about: datetime) -> datetime:
        """That of the timetable for a journey that leaves then, on the day nearest to `about`. Else `about` itself."""
        if self.kind != "journey" or (minute := self.timetable.get(60 * start.hour + start.minute)) is None:
            return about
        return about + timedelta(minutes=math.remainder(minute - 60 * about.hour - about.minute, 24 * 60))

    @property
    def is_an_untimed_journey(self) -> bool:
        return self.kind == "journey" and not (self.minutes or self.timetable)

    @property
    def title(self) -> str:
        ends = f"{self.origin} → {self.to}" if self.kind == "journey" and self.origin and self.to else ""
        named = not ends or (self.origin in self.name and self.to in self.name)
        return wording.clip(self.name if named else f"{self.name}, {ends}", 120) + " (unverified)" * self.is_(
            "unverified"
        )

    def is_(self, column: str) -> bool:
        return any(key.casefold() == column and says_yes(str(cell)) for key, cell in self.others.items())

    @property
    def is_from_a_sheet(self) -> bool:
        return not self.id.startswith((FROM_THE_MAP, FROM_THE_MODEL))

    @property
    def is_available(self) -> bool:
        said = fold(str(self.others.get("available", "")))
        return not self.is_("sold_out") and said not in _NO and not _OFF_SALE.search(said)

    @cached_property
    def tags(self) -> frozenset[str]:
        """What its cells say that it is and has, in lower case. A column that says yes stands for itself."""
        found = {*parts(self.category), *parts(self.cuisines), *parts(self.house_rules), fold(self.room_type)}
        for column, cell in self.others.items():
            text = str(cell)
            found |= (
                {f"no {column}"} & {NO_WHEELCHAIR, NO_CHILDREN, NO_PETS}
                if fold(text) in _NO - {"unknown", "0"}
                else set()
            )
            found |= (
                {NO_CHILDREN}
                if _ADULTS_ONLY.search(text) or (column == "children" and re.fullmatch(r"1\d ?\+", text))
                else set()
            )
            if says_yes(text):
                found.add(wording.spaced(column))
            elif is_internal(column) or column == "closed_on":
                continue
            elif len(text) < 4 * _LONGEST_TAG and not re.search(r"\d|@|://", text) and fold(text) not in _NO:
                found.update(part for part in parts(text) if len(part) < _LONGEST_TAG and part.count(" ") < 3)
        if self.kind == "journey":
            found.add(mode_of(self.mode) or mode_of(self.name) or fold(self.mode))
        elif self.kind == "stay":
            found |= {f"{own} star" for own in _STARS.findall(f"{self.name} {self.category}")}
        else:
            words = set(words_in(self.category or self.name * (self.kind == "activity")))
            implied = {tag for tag, cues in _IMPLIED.items() if words & set(cues.split())}
            found |= implied & {SNACK} if self.kind == "meal" else implied - {SNACK}
        if "indoor" in found or fold(str(self.others.get(OUTDOOR, ""))) in _NO:
            found.discard(OUTDOOR)
        return frozenset(found | ({"vegetarian"} if "vegan" in found else set())) - {""}

    @cached_property
    def length(self) -> int:
        """In minutes: its own, or what is usual for its kind."""
        if self.minutes:
            return self.minutes
        if self.kind != "journey" and self.timetable:
            return max((end - start) % (24 * 60) for start, end in self.timetable.items()) or 90
        if self.kind == "meal":
            return 45 if SNACK in self.tags else 75
        words = words_in(self.category or self.name)
        return next((minutes for word, minutes in _USUAL_MINUTES.items() if word in words), 90)

    @property
    def paid_per(self) -> str:
        return self.per or ("night" if self.kind == "stay" else "person")

    def takes(self, people: int) -> bool:
        """What is paid for by the person has so many places. Of a room or a car there are as many as needed."""
        return self.paid_per != "person" or people <= (self.capacity or people)

    def units(self, people: int, rooms: int | None = None) -> int:
        """`rooms` are the fewest that the party wants of a stay. A whole home has one for every two beds."""
        if self.paid_per == "person":
            return people
        least = math.ceil(people / (self.capacity or people))
        if self.kind != "stay" or not rooms:
            return least
        is_a_home = not _HOMES.isdisjoint(words_in(f"{self.room_type} {self.category}"))
        return max(least, math.ceil(rooms / max(1, (self.capacity or 2) // 2 * is_a_home)))

    def cost(self, people: int, nights: int = 1, rooms: int | None = None) -> Decimal | None:
        if self.price is None:
            return None
        return Decimal(str(self.price)) * self.units(people, rooms) * (nights if self.paid_per == "night" else 1)

    @property
    def price_in_words(self) -> str:
        if not self.price:
            return "" if self.price is None else "free"
        each = {"person": "a person", "night": "a night", "unit": "each"}[self.paid_per]
        return f"{wording.money(Decimal(str(self.price)), self.currency).strip()} {each}"

    @property
    def text(self) -> str:
        """What it means, for the map and for wishes."""
        about = (self.category, self.cuisines, self.mode, self.room_type, self.description)
        return wording.clip(". ".join(filter(None, [*about, self.title])), 300)


@lru_cache(maxsize=20_000)
def parts(cell: str) -> tuple[str, ...]:
    return tuple(part for own in re.split(r"[,;|]| & ", fold(cell).replace("_", " ")) if (part := own.strip(" .")))


@lru_cache(maxsize=100_000)
def words_in(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(text)))


@lru_cache(maxsize=20_000)
def says_yes(cell: str) -> bool:
    return fold(cell) in _YES


def says_no(cell: str) -> bool:
    return fold(cell) in _NO


def is_internal(heading: str) -> bool:
    """Whether the column is the team's own business, and says nothing of the offer."""
    return not _INTERNAL.isdisjoint(words_in(heading))


def mode_of(text: str) -> str:
    words = {fold(text), *words_in(text)}
    return next((mode for mode, names in MODES.items() if words & set(names.split())), "")


def minute_of(clock: str) -> int:
    return 60 * int(clock[:2]) + int(clock[3:5])


class Inventory:
    """Offers by id, and by where they are. Towns go by their `town_key`."""

    def __init__(self, offers: Iterable[Offer] = ()) -> None:
        self.by_id = {offer.id: offer for offer in offers}

    @classmethod
    def joined(cls, inventories: Iterable["Inventory"]) -> "Inventory":
        """Where two sheets give one id to different offers, the later one's gets that sheet's number."""
        filled = [own for own in inventories if own]
        if len(filled) == 1:
            return filled[0]
        found: dict[str, Offer] = {}
        for number, inventory in enumerate(filled, 1):
            for offer in inventory:
                if found.setdefault(offer.id, offer) != offer:
                    found[f"{offer.id}@{number}"] = offer.model_copy(update={"id": f"{offer.id}@{number}"})
        return cls(found.values())

    def __iter__(self) -> Iterator[Offer]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def to_json(self) -> list[dict[str, Any]]:
        return [offer.to_json() for offer in self]

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(json.dumps(self.to_json()).encode()).hexdigest()[:20]

    @cached_property
    def _at(self) -> dict[tuple[str, str], list[Offer]]:
        found: dict[tuple[str, str], list[Offer]] = defaultdict(list)
        for offer in self:
            if offer.kind != "journey":
                found[town_key(offer.city), offer.kind].append(offer)
        return dict(found)

    def at(self, town: str, kind: Kind) -> list[Offer]:
        """One that names no town is to be had in any."""
        return self._at.get((town, kind), []) + (self._at.get(("", kind), []) if town else [])

    @cached_property
    def journeys(self) -> dict[str, dict[str, list[Offer]]]:
        """By where they start, and then by where they end."""
        found: dict[str, dict[str, list[Offer]]] = {}
        for offer in self:
            if offer.kind == "journey":
                found.setdefault(town_key(offer.origin), {}).setdefault(town_key(offer.to), []).append(offer)
        return found

    @cached_property
    def towns(self) -> dict[str, str]:
        """The names of those that have something to offer, those with the most first."""
        sizes: dict[str, int] = defaultdict(int)
        for (town, _), offers in self._at.items():
            sizes[town] += len(offers)
        names = {town: offers[0].city for (town, _), offers in self._at.items() if town}
        return {town: names[town] for town in sorted(names, key=lambda town: -sizes[town])}

    @cached_property
    def names(self) -> dict[str, str]:
        """Of all the towns, with those where a journey only starts or ends."""
        firsts = (offers[0] for onward in self.journeys.values() for offers in onward.values())
        return {town_key(name): name for offer in firsts for name in (offer.origin, offer.to)} | self.towns

    def middle(self, town: str) -> Position | None:
        return self._middles.get(town)

    @cached_property
    def _middles(self) -> dict[str, Position]:
        positions: dict[str, list[Position]] = defaultdict(list)
        for (town, _), offers in self._at.items():
            positions[town] += [position for offer in offers[:200] if (position := offer.position)]
        return {
            town: (statistics.median(one[0] for one in own), statistics.median(one[1] for one in own))
            for town, own in positions.items()
            if own
        }
