"""Reads what a trip should hold, should avoid, and has already."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from plancanvas.domain import wording
from plancanvas.domain.brief import Trip, Wish
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.planner import TEXT, Planner, or_null, record, several
from plancanvas.planner.reading import overlooked
from plancanvas.planner.staged.filling import fill
from plancanvas.planner.trips.labels import labels_in, meant, menu_of
from plancanvas.planner.trips.route import ways_in
from plancanvas.retrieval.text import terms

_STANCES = {"wants": "want", "does_not_want": "avoid", "not_needed": "have"}
_OTHER = "other"
_READ_ELSEWHERE = ("route", "dates", "people", "occasion")
_BUDGET = r"([0-9]{1,9}) ([A-Z]{3})"
_SHAPE = record(
    dict.fromkeys(_STANCES, several(TEXT)) | {"budget": or_null({"type": "string", "x-steer": f"^{_BUDGET}$"})}
)
_FIRST_WORDS = re.compile(r"(^|[.!?]\s+)\w+")
_QUOTED_ENOUGH = 0.5
_MOST_READ_AGAIN = 3


@dataclass
class Wishes:
    wishes: list[Wish] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    budget: dict[str, Any] | None = None


def read_wishes(planner: Planner, goal: Source, trip: Trip, today: date, taken: list[str]) -> Wishes:
    """`taken` is what the route and the party were read from. A clause that nothing was read from is read by itself."""
    found, known = Wishes(), Source(" ".join(taken))

    def read(text: str) -> list[str]:
        answer = planner.answer("read_wishes", _SHAPE, 300, goal=text)
        if (budget := re.fullmatch(_BUDGET, answer.get("budget", ""))) and goal.hints_at(int(budget[1])):
            found.budget = {"amount": int(budget[1]), "currency": budget[2]}
        quotes = {said.strip(): stance for key, stance in _STANCES.items() for said in answer[key]}
        for said, stance in list(quotes.items()):
            if not _is_news(said, known):
                continue
            if _is_meant(planner, said, stance, goal):
                own = wishes_in(planner, said, goal, trip, today, stance)
                found.wishes += [wish for wish in own or () if wish not in found.wishes]
                found.unplaced += [said] if own is None and stance == "want" else []
            elif goal.share(said) < _QUOTED_ENOUGH:
                del quotes[said]
        return [*quotes, answer.get("budget", "")]

    journeys = [tool.name for tool in ways_in(planner.index.catalog).values()]
    taken = [*taken, *read(goal.text)]
    telling = overlooked(planner.index, goal, taken, journeys)
    left = dict.fromkeys([*telling, *(own for own in goal.left_by(taken) if own.count(" ") > 1)])
    for at, clause in enumerate(left):
        if at >= _MOST_READ_AGAIN or not any(read(clause)):
            own = wishes_in(planner, clause, goal, trip, today)
            if clause in telling if own is None else any(one.values or one.tool not in journeys for one in own):
                found.unplaced.append(clause)
    rest = " ".join(word for word in goal.text.split() if terms(word) and not known.share(word))
    if not (found.wishes or found.unplaced or trip.groups) and overlooked(planner.index, Source(rest), [], journeys):
        found.wishes += wishes_in(planner, rest, goal, trip, today) or ()  # The goal is one errand, not a trip.
    return found


def _is_news(said: str, known: Source) -> bool:
    """Whether it holds more than the route and the party, which the model tends to repeat."""
    own = words_of(said)
    left = [word for word in own if not known.has_word(word) and not word.isdecimal()]
    return bool(own) and (left == own or any(len(word) > 4 for word in left) or 2 * len(left) > len(own))


def _is_meant(planner: Planner, said: str, stance: str, goal: Source) -> bool:
    """A quote that the goal lacks may be a translation, or made up. What is "not needed" is often just the route."""
    if goal.share(said) < _QUOTED_ENOUGH and not planner.says(goal.text, f'Does the request mention "{said}"?'):
        return False
    return stance != "have" or planner.yes("is_arranged", words=_clause_of(said, goal)) > 0.5


def _clause_of(said: str, goal: Source) -> str:
    return max(goal.clauses() or [said], key=lambda own: Source(own).share(said))


def wishes_in(
    planner: Planner, said: str, goal: Source, trip: Trip, today: date, stance: str = "want"
) -> list[Wish] | None:
    """What a few words of the goal ask for. None if no tool does that; none if they only tell of the trip itself."""
    labels = labels_in(planner.index.catalog)
    shape = record({"english": TEXT, "label": {"enum": [*labels, *_READ_ELSEWHERE, _OTHER]}})
    answer = planner.answer("label_wish", shape, 80, wish=said, menu=menu_of(labels))
    places = set(words_of(" ".join([*(one.city for one in trip.stops), *(one.place for one in trip.groups)])))
    english = " ".join(word for word in answer["english"].split() if not set(words_of(word)) <= places)
    names = _names_in(english, goal) if stance == "want" else ""
    if answer["label"] in ("dates", "route") and names and names != said:  # Such as "Pompeii on the 16th".
        answer = planner.answer("label_wish", shape, 80, wish=names, menu=menu_of(labels))
    if answer["label"] not in labels:
        return None if answer["label"] == _OTHER or (names and answer["label"] == "route") else []
    clause = Source(_clause_of(said, goal))
    named = [stop.city for stop in trip.stops if clause.states(stop.city)] if len(trip.stops) > 1 else []
    city = next((own for own in named if Source(said).states(own)), named[-1] if named else "")
    wishes, day = [], _day_in(Source(said), trip)
    if not (found := meant(planner.index.embedder, labels, labels[answer["label"]], english, named=bool(names))):
        return None
    if stance != "have" and found[0].kind == "stay" and not found[0].option:
        if planner.yes("is_arranged", words=clause.text) > 0.5:
            stance = "have"
        elif stance == "avoid" and goal.share(said) < 1:  # Nobody goes without a bed on the model's word alone.
            return []
    for label in found:
        values = label.values
        if label.free and stance == "want":
            values = fill(
                planner, label.tool, "", Source(said) if label.option else goal, today, only=label.free
            ).arguments
            values = values or (dict.fromkeys(label.free, names) if label.is_a_name and names else {})
        wishes.append(Wish(said=said, tool=label.tool.name, values=values, stance=stance, city=city, day=day))
    return wishes


def _names_in(english: str, goal: Source) -> str:
    """Its words with a capital, but for the calendar's and one that only begins a sentence."""
    calendar, rest = Source(" ".join([*days.WEEKDAYS, *wording.MONTHS])), Source(_FIRST_WORDS.sub(" ", goal.text))
    capital = (word for word in english.split() if word[0].isupper() and len(word) > 2)
    return " ".join(word for word in capital if not calendar.hints_at(word) and rest.hints_at(word))


def _day_in(said: Source, trip: Trip) -> date | None:
    """The one day of the trip that these words name, by its number or else by its weekday."""
    length = sum(stop.nights or 0 for stop in trip.stops) + 1
    every = [trip.first_day + timedelta(day) for day in range(length)] if trip.first_day else []
    numbered = [day for day in every if said.names_day(day) or re.search(rf"\b{day.day}(st|nd|rd|th)\b", said.text)]
    return next(iter(numbered or [day for day in every if said.gives(days.WEEKDAYS[day.weekday()])]), None)
