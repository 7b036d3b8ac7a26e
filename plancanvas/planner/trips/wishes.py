"""Reads what a trip should hold, should avoid, and has already.

A small model passes over much of a whole goal, so it gets a clause at a time.
"""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from plancanvas.domain import wording
from plancanvas.domain.brief import Trip, Wish
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.planner import TEXT, Planner, record, several
from plancanvas.planner.staged.filling import fill
from plancanvas.planner.trips.labels import Label, labels_in, meant, menu_of
from plancanvas.planner.trips.route import detail
from plancanvas.retrieval.text import terms

STANCES = ("want", "avoid", "have")

_BUDGET = r"([0-9]{1,9}) ([A-Z]{3})"
_FIRST_WORDS = re.compile(r"(^|[.!?]\s+)\w+")
_AND = re.compile(r" (?:and|und|et|y|e|&|\+) ")
_MOST_CLAUSES = 16
_SURE = 0.75


@dataclass
class Wishes:
    planner: Planner
    goal: Source
    trip: Trip
    today: date
    found: list[Wish] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    budget: dict[str, Any] | None = None

    def read_goal(self, taken: Source) -> None:
        """`taken` is what the route and the party were read from."""
        clauses = self.goal.clauses()
        self.unplaced += clauses[_MOST_CLAUSES:]
        taken = Source(" ".join([taken.text, *days.UNITS, *calendar.month_name]))
        known = {term for label in self._labels.values() for term in terms(label.option or label.word)}
        known -= set(terms(taken.text))
        outings = [set(terms(one.option)) for one in self._labels.values() if one.kind == "outing" and one.option]
        for clause in clauses[:_MOST_CLAUSES]:
            rest = [word for word in words_of(clause) if len(word) > 3 and terms(word) and not taken.has_word(word)]
            own = self.read(clause) if rest or known & set(terms(clause)) or not taken.hints_at(clause) else []
            if not own and any(set() < option <= known & set(terms(clause)) for option in outings):
                own = self.read(clause, STANCES)  # Beside a route or days, it passes over a wish.
            tail, said = "".join(_AND.split(clause)[1:][-1:]), Source(" ".join(wish.said for wish in own))
            unread = tail and not said.hints_at(tail) and (len(own) == 1 or known & set(terms(tail)))  # It stops early.
            if unread and not any(wish.stance == "avoid" for wish in own):
                self.read(tail)

    def read(self, words: str, known: Sequence[str] = ()) -> list[Wish]:
        """The words may be `known` to hold a wish, with one of those stances."""
        kinds = [record({stance: TEXT, "label": {"enum": [*self._labels, "other"]}}) for stance in known or STANCES]
        kinds.append(record({"budget": {"type": "string", "x-steer": f"^{_BUDGET}$"}}))
        kinds += [] if known else [record({"only": {"enum": ["route", "dates", "people", "occasion", "nothing"]}})]
        shape = record({"wishes": several({"anyOf": kinds}, 5) | {"x-fewest": 1}})  # An empty list is its easy way out.
        listed = self.planner.answer("read_wishes", shape, 200, words=words, menu=menu_of(self._labels))["wishes"]
        own: list[Wish] = []
        for one in listed:
            if (budget := re.fullmatch(_BUDGET, one.get("budget", ""))) and self.goal.hints_at(int(budget[1])):
                self.budget = {"amount": int(budget[1]), "currency": budget[2]}
            for stance in one.keys() & STANCES:
                spelled = (label for name, label in self._labels.items() if terms(name) == terms(one[stance]))
                chosen = self._labels.get(one["label"]) or next(spelled, None)
                own += self._wishes(Source(words), one[stance], stance, chosen)
        self.found += [wish for at, wish in enumerate(own) if wish not in (*self.found, *own[:at])]
        return own

    @cached_property
    def _labels(self) -> dict[str, Label]:
        return labels_in(self.planner.index.catalog)

    def _is_copied(self, chosen: Label, words: Source) -> bool:
        """Whether the words spell out another choice for the same argument, and not the model's."""
        others = (own for own in self._labels.values() if own.tool is chosen.tool and own.single & chosen.single)
        return not words.states(chosen.option) and any(words.states(own.option) for own in others)

    def _for_the_way(self, chosen: Label) -> Label:
        """First class is asked of the way that they travel, whichever the model names."""
        same = (self._labels.get(f"{stop.by}: {chosen.option}") for stop in self.trip.stops)
        strays = chosen.kind == "journey" and all(stop.by != chosen.word for stop in self.trip.stops)
        return next(filter(None, same), chosen) if strays else chosen

    def _confirmed(self, label: Label, english: Source) -> Label:
        """A personal choice, such as a diet, that the words do not spell out is asked for by itself."""
        name = next((own for own in label.values if label.tool.inputs.properties[own].get("x-personal")), "")
        choices = {one.option: one for one in self._labels.values() if one.tool is label.tool and name in one.values}
        if len(choices) < 2 or english.hints_at(label.option):
            return label
        question = f"Which {name} does that call for: {', '.join(choices)}?"
        return choices.get(detail(self.planner, english, question, {"enum": list(choices)}), label)

    def _wishes(self, words: Source, said: str, stance: str, chosen: Label | None) -> list[Wish]:
        stops = [stop.city for stop in self.trip.stops]
        places = set(words_of(" ".join([*stops, *(group.place for group in self.trip.groups)])))
        if not (english := " ".join(word for word in said.split() if not set(words_of(word)) <= places)):
            return []
        names = _names_in(english, words, self.goal, places) if stance == "want" else ""
        english = words.text if chosen and self._is_copied(chosen, words) else english
        chosen = chosen and self._for_the_way(chosen)
        found = meant(self.planner.index.embedder, self._labels, chosen, english, named=bool(names)) if chosen else []
        found = [self._confirmed(label, Source(english)) for label in found]
        if stance == "have" and chosen and chosen.kind in ("stay", "journey"):  # Too much hangs on one answer.
            stance = "have" if (sure := self.planner.yes("is_arranged", words=words.text)) > 0.5 else "want"
            self.doubts += [f"“{said}” is taken to be arranged already."] if 0.5 < sure < _SURE else []
        elif stance == "have" and not self.planner.says(words.text, "Does it say that something is booked already?"):
            stance = "want"  # As in "have lunch".
        self.unplaced += [said] if not found and stance == "want" else []
        named = [city for city in stops if words.states(city)] if stops[1:] else []
        city = next((own for own in named if Source(said).states(own)), named[-1] if named else "")
        wishes = []
        for label in found:
            values = label.values
            if label.free and stance == "want":
                given = Source(said) if label.option else self.goal
                values = fill(self.planner, label.tool, "", given, self.today, only=label.free).arguments
                others = (own for own in values.values() if isinstance(own, str) and not self.goal.hints_at(own))
                self.doubts += [f"“{own}” is the model's word, not yours." for own in others if own.isalpha()]
                values = values or (dict.fromkeys(label.free, names) if label.is_a_name and names else {})
            if values or stance != "want" or label.kind != "journey" or not any(stop.by for stop in self.trip.stops):
                day = named_day(Source(said), self.trip)
                wishes.append(Wish(said=said, tool=label.tool.name, values=values, stance=stance, city=city, day=day))
        return wishes


def _names_in(english: str, words: Source, goal: Source, places: set[str]) -> str:
    """Its words with a capital, but for the calendar's and one that only begins a sentence. One may be translated."""
    dated, rest = Source(" ".join([*days.WEEKDAYS, *wording.MONTHS])), Source(_FIRST_WORDS.sub(" ", goal.text))
    capital = (word for word in english.split() if word[0].isupper() and len(word) > 2)
    others = [own for own in words.text.split()[1:] if own.istitle() and not set(words_of(own)) <= places]
    translated = any(len(own) > 3 and not dated.hints_at(own) and not Source(english).hints_at(own) for own in others)
    return " ".join(word for word in capital if not dated.hints_at(word) and (translated or rest.hints_at(word)))


def named_day(said: Source, trip: Trip) -> date | None:
    """The one day of the trip that these words name, by its number or else by its weekday."""
    length = sum(stop.nights or 0 for stop in trip.stops) + 1
    every = [trip.first_day + timedelta(day) for day in range(length)] if trip.first_day else []
    numbered = [day for day in every if said.names_day(day) or re.search(rf"\b{day.day}(st|nd|rd|th)\b", said.text)]
    return next(iter(numbered or [day for day in every if said.gives(days.WEEKDAYS[day.weekday()])]), None)
