"""Lays a trip out as needs and steps. What each tool is in a trip, the catalog says."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from plancanvas.domain.plans.brief import Brief, Group, Need, Trip, Wish
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import fits, with_questions
from plancanvas.domain.tools.tool import Tool, TripRole
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.admission import candidate
from plancanvas.planner.guard.linking import linked
from plancanvas.planner.reading import Reading
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms

OTHER_WAYS = ("car", "ferry")
"""The first needs no ticket."""

_A_FEW_NIGHTS = 2
_GUESSES = {"first_day": ("day", "last_day"), "nights": ("last_day",), "city": ("city",), "origin": ("origin",)}


@dataclass(frozen=True)
class Visit:
    """A stop with its days worked out."""

    city: str
    nights: int | None = None
    arrival: date | None = None

    @property
    def leaving(self) -> date | None:
        return self.arrival + timedelta(self.nights) if self.arrival and self.nights is not None else None

    @property
    def free_days(self) -> list[date]:
        """Without the days of travel, if there are others."""
        every = [self.arrival + timedelta(day) for day in range((self.nights or 0) + 1)] if self.arrival else []
        return every[1:-1] or every[:1]

    def facts(self) -> dict[str, Any]:
        length = None if self.nights is None else self.nights + 1
        return {"city": self.city, "day": self.arrival, "last_day": self.leaving, "days": length}


def visits_of(trip: Trip) -> list[Visit]:
    visits: list[Visit] = []
    for stop in trip.stops:
        visits.append(Visit(stop.city, stop.nights, visits[-1].leaving if visits else trip.first_day))
    return visits


def visit_for(visits: list[Visit], wish: Wish) -> Visit:
    named = (visit for visit in visits if visit.city == wish.city)
    then = (own for own in reversed(visits) if wish.day and own.arrival and own.arrival <= wish.day)
    return next(named, None) or next(then, None) or max(visits, key=lambda visit: visit.nights or 0)


def ways_in(catalog: Mapping[str, Tool]) -> dict[str, Tool]:
    """The tools for a journey, by their words. The first is the usual one."""
    return {tool.trip.word: tool for tool in catalog.values() if tool.trip and tool.trip.kind == "journey"}


def ways_named(catalog: Mapping[str, Tool], text: str) -> list[str]:
    named = {word: terms(" ".join([word, *role_of(tool).also])) for word, tool in ways_in(catalog).items()}
    return [word for word, own in named.items() if set(own) & set(terms(text))]


def role_of(tool: Tool) -> TripRole:
    return tool.trip or TripRole(kind="other", word=wording.tool_label(tool).lower())


def is_the_trips_car(tool: Tool, wish: Wish) -> bool:
    return not wish.city and OTHER_WAYS[0] in role_of(tool).word.split()


def arguments_for(tool: Tool, facts: dict[str, Any]) -> dict[str, Any]:
    """A trip's facts under the tool's own names for them, as far as it takes them."""
    named = ((getattr(role_of(tool), role), fact) for role, fact in facts.items() if fact)
    values = {name: fact.isoformat() if isinstance(fact, date) else fact for name, fact in named if name}
    return {name: value for name, value in values.items() if fits(tool, name, value)}


def _is_for_all(wish: Wish) -> bool:
    return not (wish.city or wish.direction)


def laid_out(index: Index, trip: Trip, busy: Iterable[date] = ()) -> Reading:
    """Outings go to the emptiest days. `busy` has a day for each thing that is planned already."""
    return _Layout(index, trip, busy).reading()


class _Layout:
    def __init__(self, index: Index, trip: Trip, busy: Iterable[date]) -> None:
        self.index, self.catalog, self.trip = index, index.catalog, trip
        self.visits = visits_of(trip)
        self.wishes = [wish for wish in trip.wishes if wish.tool in self.catalog]
        self.wanted = [wish for wish in self.wishes if wish.stance == "want" and not self._ruled_out(wish)]
        self.needs: list[Need] = []
        self.steps: list[Step] = []
        self.assumed = list(trip.guessed.values())
        self.doubts = [trip.guessed["city"]] if "city" in trip.guessed else []
        self.load = Counter([*busy, *(wish.day for wish in self.wanted if wish.day)])

    def reading(self) -> Reading:
        trip, ways = self.trip, [stop.by for stop in self.trip.stops]
        has_tickets = any(wish.stance == "have" and self._kind(wish) == "journey" for wish in self.wishes)
        asks_to_go = any(ways[:1]) or any(self._kind(wish) == "journey" for wish in self.wanted)
        groups = () if has_tickets or not self.visits else trip.groups or (Group(),) * asks_to_go
        # A forecast for some days somewhere is not a wish to go there.
        away = bool(groups) or not self.wanted or any(self._kind(one) in ("stay", "outing") for one in self.wanted)
        outings, has_a_car = self._outings(), any(is_the_trips_car(self.catalog[own.tool], own) for own in self.wanted)
        for at, visit in enumerate(self.visits):
            for number, group in enumerate(groups if at == 0 else [Group(place=self.visits[at - 1].city)]):
                by = group.by or ways[at] or (OTHER_WAYS[0] if at and has_a_car else ways[0])
                self._journey(f"leg:{at}:{number}", group, group.place, visit.city, visit.arrival, by)
            self._stay(at, visit, away)
            for key, wish in outings.items():
                if visit_for(self.visits, wish) is visit:
                    self._outing(key, wish, visit)
            if away and (visit.nights or 0) >= _A_FEW_NIGHTS:
                self._usual(at, visit, outings)
        for key, wish in outings.items() if not self.visits else ():
            self._outing(key, wish, Visit("", arrival=trip.first_day))
        if groups and trip.returns:
            self._way_home(groups, ways[0])
        elif not groups and not has_tickets and away and any(visit.nights for visit in self.visits):
            self.assumed.append("The goal does not say where you start from, so no journey there is planned.")
        if not trip.people and any(role_of(self.catalog[step.tool]).people for step in self.steps):
            self.assumed.append("The goal gives no head count, so none is set.")
        self.needs += self._avoided()
        steps = linked(self.index.embedder, self.catalog, self.steps, {step.id for step in self.steps})
        brief = Brief(
            needs=tuple(self.needs),
            assumed=tuple(dict.fromkeys(self.assumed)),
            doubts=tuple(dict.fromkeys(self.doubts)),
        )
        return Reading(brief.changed(trip=trip), tuple(steps))

    def _kind(self, wish: Wish) -> str:
        return role_of(self.catalog[wish.tool]).kind

    def _is_whole(self, wish: Wish) -> bool:
        """Whether what is avoided or had is the tool as such, as "no hotel" is, rather than one of its choices."""
        fields = self.catalog[wish.tool].inputs.properties
        plain = all(name in fields and fields[name].get("default") == value for name, value in wish.values.items())
        return not wish.values or (self._kind(wish) in ("stay", "journey") and (plain or wish.stance == "have"))

    def _ruled_out(self, wish: Wish) -> bool:
        return any(
            other.stance != "want"
            and other.tool == wish.tool
            and other.city in ("", wish.city)
            and (other.values == wish.values or (self._is_whole(other) and not wish.values))
            for other in self.wishes
        )

    def _excludes(self, tool: Tool, city: str = "") -> bool:
        defaults = {name: schema.get("default") for name, schema in tool.inputs.properties.items()}
        return any(
            wish.stance != "want"
            and wish.tool == tool.name
            and wish.city in ("", city)
            and (self._is_whole(wish) or all(defaults.get(name) == value for name, value in wish.values.items()))
            for wish in self.wishes
        )

    def _wished(self, tool: Tool, city: str, *, own: bool = True, direction: str = "") -> dict[str, Any]:
        """What is wished of this tool there, and what is personal, such as a diet, whatever it was said of.

        A wish for one city or direction goes before one for the whole trip.
        """
        values: dict[str, Any] = {}
        first: dict[str, Wish] = {}
        for wish in sorted(self.wanted, key=_is_for_all):
            alike = self._kind(wish) == role_of(tool).kind and wish.city in ("", city)
            alike = alike and wish.direction in ("", direction)
            for name, value in wish.values.items():
                schema = tool.inputs.properties.get(name)
                if not (schema and ((own and alike) or schema.get("x-personal")) and fits(tool, name, value)):
                    continue
                held, rival = values.setdefault(name, value), first.setdefault(name, wish)
                if isinstance(value, list):
                    values[name] = list(dict.fromkeys(held + value))
                elif held != value and _is_for_all(rival) == _is_for_all(wish) and wish.said != rival.said:
                    self.doubts.append(
                        f"One search cannot ask for both “{rival.said}” and “{wish.said}”. It has the first."
                    )
        return values

    def _add(self, key: str, tool: Tool, facts: dict[str, Any], values: dict[str, Any], why: str, **need: Any) -> None:
        """`facts` are by role. A day that code chose is among them as "spread"."""
        role, spread = role_of(tool), facts.pop("spread", None)
        facts = {"people": self.trip.people, "name": self.trip.name} | facts | ({"day": spread} if spread else {})
        arguments = arguments_for(tool, facts) | values
        guessed = {getattr(role, own) for guess in self.trip.guessed for own in _GUESSES.get(guess, ())}
        marks = (guessed | ({role.day} if spread else set())) & arguments.keys()
        step = candidate(tool, with_questions(tool.inputs, arguments), why, map(pointers.join, marks)).changed(id=key)
        if not role.day and role.kind == "outing" and facts.get("day"):
            step = step.changed(starts=facts["day"].isoformat())
        fixed = {
            name: value for name, value in arguments.items() if name != role.name and not (spread and name == role.day)
        }
        need = {"text": step.label, "tools": (tool.name,)} | need
        self.needs.append(Need(id=key, values=fixed, steps=(key,), **need))
        self.steps.append(step)
        if not need.get("optional"):
            self._booking(step, tool)

    def _booking(self, search: Step, tool: Tool) -> None:
        refused = {role_of(self.catalog[wish.tool]).word for wish in self.wishes if wish.stance == "avoid"}
        for follower in self.catalog.followers(tool.name):
            arguments = with_questions(follower.inputs, arguments_for(follower, {"name": self.trip.name}))
            if role_of(follower).word not in refused and len(arguments) <= 2:  # The result, and a name.
                arguments |= self._wished(follower, "", own=False)
                step = candidate(follower, arguments, "Acts on the result of the search that it is linked to.", ())
                step = step.changed(id=f"{search.id}:{follower.name}")
                self.steps.append(linked(self.index.embedder, self.catalog, [search, step], {step.id})[1])
                text = self.needs[-1].text
                self.needs.append(Need(id=step.id, text=text, tools=(follower.name,), steps=(step.id,), optional=True))

    def _journey(self, key: str, group: Group, origin: str, city: str, day: date | None, by: str) -> None:
        ways = ways_in(self.catalog)
        if by in OTHER_WAYS and by not in ways:
            (self.assumed if by == OTHER_WAYS[0] else self.doubts).append(
                f"You go by {by}, for which no ticket is planned."
            )
            return
        allowed = [word for word, tool in ways.items() if not self._avoids(tool)]
        for_both = {wish.tool for wish in self.wanted if not wish.direction}
        wished = [word for word in allowed if ways[word].name in for_both]
        if not (word := by if by in allowed else next(iter(wished + allowed), "")):
            return
        free = by != word and not wished
        if free:
            self.assumed.append(f"The goal does not say how you travel, so it is by {word}.")
        people = group.people or (
            self.trip.people if len(self.trip.groups) < 2 or group not in self.trip.groups else None
        )
        if not people and self.trip.people:
            self.doubts.append(f"The goal does not say how many leave from {group.place}.")
        facts = {"origin": origin, "city": city, "day": day, "people": people}
        tools = tuple(ways[own].name for own in (allowed if free or "way" in self.trip.guessed else [word]))
        direction = "home" if key.startswith("home:") else "out" if key.startswith("leg:0:") else ""
        values = self._wished(ways[word], city, direction=direction)
        self._add(key, ways[word], facts, values, "A leg of the trip.", tools=tools)

    def _avoids(self, tool: Tool) -> bool:
        return any(one.stance == "avoid" and one.tool == tool.name and self._is_whole(one) for one in self.wishes)

    def _way_home(self, groups: tuple[Group, ...], way_out: str) -> None:
        last = self.visits[-1]
        if last.nights is None and len(self.visits) == 1:
            self.doubts.append(f"The goal does not say how long you stay in {last.city}, so no way home is planned.")
            return
        for number, group in enumerate(groups):
            by = self.trip.home_by or group.by or way_out
            self._journey(f"home:{number}", group, self.trip.home_from or last.city, group.place, last.leaving, by)

    def _stay(self, at: int, visit: Visit, away: bool) -> None:
        tool = next((tool for tool in self.catalog.values() if role_of(tool).kind == "stay"), None)
        asked = any(self._kind(wish) == "stay" for wish in self.wanted) or len(self.visits) > 1
        if tool and not self._excludes(tool, visit.city) and (asked if visit.nights is None else visit.nights and away):
            there = [step for step in self.steps if step.id.rpartition(":")[0] == f"leg:{at}"]
            if (
                there
                and visit.arrival
                and (visit.nights or 0) > 1
                and all(own.arguments.get("overnight") for own in there)
            ):
                visit = Visit(visit.city, (visit.nights or 0) - 1, visit.arrival + timedelta(1))
                self.assumed.append(f"The first night is on the way, so the stay in {visit.city} begins a day later.")
            self._add(f"stay:{at}", tool, visit.facts(), self._wished(tool, visit.city), "A bed for these nights.")

    def _outings(self) -> dict[str, Wish]:
        """Wishes that describe one thing, as "easy" and "hiking" do, are joined."""
        found: dict[str, Wish] = {}
        for wish in self.wanted:
            at = hashlib.sha256(pointers.canonical(wish.changed(city="").to_json()).encode()).hexdigest()[:6]
            at += "+" * sum(key.startswith(f"wish:{at}") for key in found)  # The same wish, in another city.
            tool = self.catalog[wish.tool]
            if self._kind(wish) in ("journey", "stay") or (
                tool.follows and role_of(tool).arguments == {role_of(tool).name}
            ):
                continue
            for leader in tool.follows[:1] if not any(one.tool in tool.follows for one in self.wanted) else ():
                found[f"wish:{at}:for"] = wish.changed(tool=leader, values={})
            for key, other in found.items():
                agree = all(other.values.get(name, value) == value for name, value in wish.values.items())
                named = any(isinstance(own, str) and own[:1].isupper() for own in (other.values | wish.values).values())
                if (
                    agree
                    and (other.said == wish.said or not named)
                    and other.tool == wish.tool
                    and wish.city in ("", other.city)
                    and wish.day in (None, other.day)
                ):
                    found[key] = other.changed(values=other.values | wish.values)
                    break
            else:
                found[f"wish:{at}"] = wish
        return found

    def _on_a_free_day(self, visit: Visit) -> dict[str, Any]:
        day = min(visit.free_days, key=self.load.__getitem__, default=None)
        self.load.update([day] if day else [])
        return {"city": visit.city, "day" if not visit.nights else "spread": day}

    def _outing(self, key: str, wish: Wish, visit: Visit) -> None:
        tool = self.catalog[wish.tool]
        if is_the_trips_car(tool, wish) and self.visits:
            home = [group.place for group in self.trip.groups if self.trip.stops[0].by == OTHER_WAYS[0]]
            nights = None if self.visits[-1].leaving is None else self.trip.nights
            facts = Visit(next(filter(None, home), self.visits[0].city), nights, self.trip.first_day).facts()
        elif role_of(tool).kind == "period":
            facts = visit.facts()
        else:
            facts = {"city": visit.city, "day": wish.day} if wish.day else self._on_a_free_day(visit)
        values = self._wished(tool, visit.city, own=False) | wish.values
        self._add(key, tool, facts, values, f"You asked for “{wish.said}”.")

    def _usual(self, at: int, visit: Visit, outings: dict[str, Wish]) -> None:
        there = {wish.tool for wish in outings.values() if visit_for(self.visits, wish) is visit}
        for tool in self.catalog.values():
            if role_of(tool).usual and tool.name not in there and not self._excludes(tool, visit.city):
                values, why = self._wished(tool, visit.city, own=False), "Usual for a stay of a few days."
                self._add(f"usual:{at}:{tool.name}", tool, self._on_a_free_day(visit), values, why, optional=True)

    def _avoided(self) -> Iterator[Need]:
        for at, wish in enumerate(self.wishes):
            tool = self.catalog[wish.tool]
            if wish.stance == "avoid" or (wish.stance == "have" and self._kind(wish) == "stay"):
                values = ({} if self._is_whole(wish) else wish.values) | arguments_for(tool, {"city": wish.city})
                yield Need(id=f"avoid:{at}", text=f"“{wish.said}”", tools=(tool.name,), values=values, avoid=True)
            elif wish.stance == "have":
                self.assumed.append(f"“{wish.said}” is taken to be arranged already.")
