"""Reads an instruction about a solved trip as changes to its route and terms."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from plancanvas.checks.budget import bill_of
from plancanvas.domain import wording
from plancanvas.domain.board import Board
from plancanvas.domain.brief import MOST_PEOPLE, Trip
from plancanvas.domain.offers import MODES, Kind, Offer, minute_of
from plancanvas.domain.plan import Step
from plancanvas.domain.schedule import moment, own_day
from plancanvas.domain.terms import ACTIVITIES, Taste, indoors
from plancanvas.domain.towns import town_key
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers.stating import BUDGET, Stating, steered, term_shapes
from plancanvas.planner.planner import TEXT, or_null, record, several, today_of
from plancanvas.retrieval.text import terms

UNCLEAR = "That was not understood. Say, for example, “day 2 is too packed”, “the hotel is sold out” or “no museums”."

_PARTS = {"morning": (0, 12 * 60), "afternoon": (14 * 60, 18 * 60), "evening": (18 * 60, 24 * 60)}
_DAYS = f"day [0-9]{{1,2}}|first day|last day|every day|{days.DAY['x-steer'][2:-2]}"
_DAY = steered(_DAYS)
_COUNT = r"[+-]?[0-9]{1,3}"
_ON = {"on": or_null(_DAY)}
_SHAPES = [
    *term_shapes(_ON),
    *(record({key: _DAY}) for key in ("fewer", "more", "rain", "free")),
    *(record({key: TEXT} | _ON) for key in ("replace", "remove")),
    record({"move": TEXT, "to": steered(f"{_DAYS}|{'|'.join(_PARTS)}")}),
    *(record({key: steered(_COUNT)}) for key in ("nights", "people", "shift")),
    record({"start": days.DAY}),
    record({"by": {"enum": list(MODES)}}),
    record({"budget": steered(f"{BUDGET}|lower")}),
    record({"only": {"enum": ["unclear"]}}),
]
_SHAPE = record({"terms": several({"anyOf": _SHAPES}, 4) | {"x-fewest": 1}})
_WORDS_FOR = {
    "stay": "hotel lodging accommodation room stay apartment hostel guesthouse",
    "meal": "restaurant meal",
    "activity": "activity sight visit tour trip",
    "journey": "journey",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_LOWER = 0.85
_DINNER_FROM = 16


class Unsure(Exception):
    """A question back to the user."""


@dataclass
class Edits:
    board: Board
    trip: Trip
    stating: Stating
    words: Source
    scope: Collection[str] | None = None
    notes: list[str] = field(default_factory=list)
    fills: bool = False
    """Whether days that are planned may get more than they have."""
    anew: bool = False
    """Whether the trip is to be chosen again, in another style."""
    touches_route: bool = False
    _saves: bool = False
    """Whether what is replaced is to be replaced by something cheaper."""

    def read(self) -> bool:
        """Whether anything was understood."""
        understood, before = False, self.stating.terms
        read = self.stating.matcher.planner.answer("read_edit", _SHAPE, 200, words=self.words.text)["terms"]
        self._saves = {"budget": "lower"} in read and any("replace" in term for term in read)
        for term in (own for own in read if not (self._saves and "budget" in own)):
            try:
                understood |= "only" not in term and self._take(term)
            except Unsure as question:
                self.notes.append(str(question))
        self.anew = self.stating.terms.style != before.style
        return understood

    def _take(self, term: dict[str, Any]) -> bool:
        (key, value), stating = next(iter(term.items())), self.stating
        if key in ("fewer", "more"):
            return self._recount(self._days(value), 1 if key == "more" else -1)
        if key == "free" or (key in ("not_before", "not_after") and self._is_of_some_hours()):
            self._keep_free(key, value)
        elif key == "rain":
            stating.add([indoors(day) for day in self._days(value)])
        elif key in ("replace", "remove", "move"):
            self._single_out(key, value, term.get("on") or term.get("to"))
        elif key in ("nights", "people", "shift", "start", "by"):
            self.touches_route = True
            self._reroute(key, value)
        elif key == "budget" and value == "lower":
            self._cheaper()
        elif key == "pace":
            self.fills = value == "full"
            return self.paced(value)
        else:
            on = self._days(term["on"]) if self._names_day(term.get("on", "")) else []
            return stating.take(term, self.words, on[0] if len(on) == 1 else None)
        return True

    @property
    def _every_day(self) -> list[date]:
        first = self.trip.first_day or today_of(self.board)
        return [first + timedelta(day) for day in range(self.trip.nights + 1)]

    def _names_day(self, written: str) -> bool:
        words = self.words
        if number := re.fullmatch(r"day (\d+)", written):
            ordinal = _ORDINALS[int(number[1]) - 1 : int(number[1])]
            spelled = int(number[1]) in words.numbers or any(map(words.has_word, ordinal))
            return spelled or self.stating.matcher.planner.says(words.text, f"Does it mention {written}?")
        return bool(written) and words.gives(written)

    def _days(self, written: str) -> list[date]:
        every, number = self._every_day, re.fullmatch(r"day (\d+)", written)
        ends = {"first day": every[:1], "last day": every[-1:], "every day": every}
        if not self._names_day(written):
            dated = [
                day for day in every if day.day in self.words.numbers or self.words.gives(days.WEEKDAYS[day.weekday()])
            ]
            if len(dated) == 1:
                return dated
            raise Unsure("Which day do you mean? Say it as “day 2”, “Tuesday” or “13 May”.")
        if number and int(number[1]) > len(every):  # "The 13th" is a date.
            found = [day for day in every if day.day == int(number[1])]
        elif number:
            found = every[int(number[1]) - 1 : int(number[1])]
        elif written in days.WEEKDAYS:
            found = [day for day in every if days.WEEKDAYS[day.weekday()] == written]
        elif (copied := re.match(r"\d+", written)) and written not in ends:
            found = [
                day
                for day in every
                if day.day == int(copied[0]) and (written.split()[1] in f"{day:%b}" or not self.words.has_a_day)
            ]
        else:
            found = ends.get(written) or [day for day in every if day == days.day_of(written, today_of(self.board))]
        if not found:
            span = f"{wording.day_label(every[0])} to {wording.day_label(every[-1])}"
            raise Unsure(f"The trip has no {written}: it runs from {span}.")
        if len(found) > 1 and written in days.WEEKDAYS:
            raise Unsure(f"Which {written}: {' or '.join(map(wording.day_label, found))}?")
        return found

    @property
    def _part(self) -> str:
        """Of a day."""
        return next(
            (part for part in _PARTS if self.words.has_word(part)), "evening" * ("night" in words_of(self.words.text))
        )

    def _is_of_some_hours(self) -> bool:
        """The model makes a limit for every day of "keep Wednesday morning free"."""
        return bool(self.words.weekdays() or re.search(r"(?i)\bday \d|(first|last) day|\bfree\b", self.words.text))

    def _keep_free(self, key: str, value: str) -> None:
        weekdays, numbered = self.words.weekdays(), re.search(r"(?i)day \d+|(first|last) day", self.words.text)
        written = (
            value if key == "free" else weekdays[0] if weekdays else numbered[0].lower() if numbered else "every day"
        )
        on = self._every_day if written == "every day" else self._days(written)
        kinds: list[Kind] = ["activity"]
        if key != "free" and self.words.states(value) and not self._part:
            between = (0, minute_of(value)) if key == "not_before" else (minute_of(value), 24 * 60)
            said, kinds = f"nothing {key.removeprefix('not_')} {value}", ["activity", "meal"]
        elif on == self._every_day and not self._part:
            raise Unsure("Which day, or which part of the days, should be free?")
        else:
            between, said = _PARTS.get(self._part, (0, 24 * 60)), f"a free {self._part or 'day'}"
        every = [None] if on == self._every_day else on
        self.stating.add(
            [Taste(said=said, stance="avoid", kind=kind, day=day, between=between) for day in every for kind in kinds]
        )

    def _used(self) -> list[tuple[Step, Offer]]:
        return [(step, offer) for step in self.board.steps if (offer := step.offered)]

    def _activities_on(self, day: date) -> int:
        return sum(offer.kind == "activity" and own_day(step) == day for step, offer in self._used())

    def _set_counts(self, counts: dict[date, int]) -> None:
        self.stating.change(activities=self.stating.terms.activities | counts)

    def _recount(self, on: list[date], by: int) -> bool:
        counts = {day: count + by for day in on if (count := self._activities_on(day)) + by >= (len(on) > 1)}
        if not counts:
            raise Unsure("There is no activity to leave out then. Take a meal out by hand, if you want to.")
        self._set_counts(counts)
        return True

    def paced(self, pace: str) -> bool:
        self.stating.change(pace=pace, activities={})
        most = ACTIVITIES[self.stating.terms.pace]
        over = {day: most for day in self._every_day if self._activities_on(day) > most}
        self._set_counts(over)
        return True if over or pace != "relaxed" or not self.board.order else self._recount(self._every_day, -1)

    def _single_out(self, key: str, said: str, written: str | None) -> None:
        written = next(iter(self.words.weekdays()), None) if written in _PARTS else written
        on = self._days(written) if written and ((key == "move" and not self._part) or self._names_day(written)) else []
        found = self._steps_meant(said, [] if key == "move" else on)
        if key == "move" and not (on or self._part):
            raise Unsure("To which day, or which part of the day?")
        if not found and key == "move":
            self.stating.take({"want": said, "of": "sight"}, self.words, next(iter(on), None))
            return
        if not found:
            raise Unsure(f"The plan has no “{said}”{f' on {wording.day_label(on[0])}' if on else ''}.")
        if len({offer.id for _, offer in found}) > 1 and not (key != "move" and words_of(said)[-1].endswith("s")):
            raise Unsure(f"Which do you mean: {' or '.join(f'“{step.label}”' for step, _ in found[:5])}?")
        for step, offer in found:
            if step.locked:
                raise Unsure(f"“{step.label}” is locked. Unlock it first.")
            if key == "move" and offer.kind in ("journey", "stay"):
                raise Unsure("A journey or a stay moves with the nights. Say, for example, “one more night”.")
            if key == "move":
                said, day = f"{offer.name} in the {self._part}" if self._part else offer.name, next(iter(on), None)
                wish = Taste(said=said, stance="want", kind=offer.kind, ids=(offer.id,), day=day)
                self.stating.add([wish.model_copy(update={"between": _PARTS.get(self._part)})])
                continue
            if self._saves:
                self._undercut(offer)
                continue
            self.stating.add([Taste(said=f"not {offer.name}", stance="avoid", kind=offer.kind, ids=(offer.id,))])
            if key == "remove" and offer.kind == "activity" and (day := own_day(step)):
                self._set_counts({day: self._activities_on(day) - sum(own_day(one) == day for one, _ in found)})

    def _undercut(self, offer: Offer) -> None:
        inventory, people = self.stating.matcher.inventory, self.stating.people
        rivals = inventory.at(town_key(offer.city), offer.kind) or inventory.journeys.get(
            town_key(offer.origin), {}
        ).get(town_key(offer.to), [])
        dear = tuple(own.id for own in rivals if (own.cost(people) or 0) >= (offer.cost(people) or 0))
        if len(dear) == len(rivals):
            raise Unsure(f"Nothing there is cheaper than “{offer.title}”.")
        self.stating.add([Taste(said=f"cheaper than {offer.name}", stance="avoid", kind=offer.kind, ids=dear)])

    def _steps_meant(self, said: str, on: list[date]) -> list[tuple[Step, Offer]]:
        """By its name, or else by what it is. The selection, a day and a town narrow that down."""
        towns = {stop.city for stop in self.trip.stops if self.words.states(stop.city)}
        stems = set(terms(said)) - {stem for town in towns for stem in terms(town)}
        used = [
            (step, offer)
            for step, offer in self._used()
            if (self.scope is None or step.id in self.scope) and (not on or own_day(step) in on or offer.kind == "stay")
        ]

        def sort(step: Step, offer: Offer) -> set[str]:
            start = moment(step.starts)
            sitting = ("dinner" if start.hour >= _DINNER_FROM else "lunch") if start and offer.kind == "meal" else ""
            return set(terms(" ".join([*offer.tags, _WORDS_FOR[offer.kind], sitting])))

        plain = any(stems <= sort(*own) for own in used)
        found = [own for own in used if stems and stems <= sort(*own) | set(terms(own[1].name))]
        found = found or [own for own in used if not plain and Source(own[1].name).share(said) > 0.5]
        found = found or used * (self.scope is not None)
        return [own for own in found if own[1].city in towns] or found

    def _reroute(self, key: str, value: str) -> None:
        trip, words = self.trip, self.words
        if key == "by":
            if not self.stating.matcher.planner.says(words.text, f"Do they want to go by {value}?", 0.3):
                raise Unsure(UNCLEAR)
            self.stating.change(tastes=tuple(own for own in self.stating.terms.tastes if own.tags != (value,)))
            self.trip = trip.changed(stops=tuple(stop.changed(by=value) for stop in trip.stops), home_by="")
            return
        if key == "start":
            if not words.gives(value) or (day := days.day_of(value, today_of(self.board))) is None:
                raise Unsure("On which day should the trip begin?")
            self.trip = trip.changed(first_day=day)
            return
        if not re.fullmatch(_COUNT, value) or not (abs(int(value)) in (1, 7) or words.hints_at(int(value))):
            raise Unsure("By how many? Give the number.")
        number, relative = int(value), value[0] in "+-"
        if key == "shift":
            self.trip = trip.changed(first_day=self._every_day[0] + timedelta(number))
        elif key == "people":
            people = (trip.people or 1) * relative + number
            if not 1 <= people <= MOST_PEOPLE:
                raise Unsure(f"That would leave a party of {people}.")
            self.trip = trip.changed(people=people)
        else:
            self._renight(number, relative)

    def _renight(self, number: int, relative: bool) -> None:
        stops = list(self.trip.stops)
        named = [at for at, stop in enumerate(stops) if self.words.states(stop.city)]
        at = named[0] if named else len(stops) - 1
        in_days = not relative and self.words.counts_in("day") and not self.words.counts_in("night")
        more = number if relative else number - in_days - ((stops[at].nights or 0) if named else self.trip.nights)
        if not relative and not named and (total := self.trip.nights + more) >= len(stops) > 1:
            shares = (total // len(stops) + (place < total % len(stops)) for place in range(len(stops)))
            self.trip = self.trip.changed(stops=tuple(own.changed(nights=next(shares)) for own in stops))
            return
        if (nights := (stops[at].nights or 0) + more) < (len(stops) > 1):
            raise Unsure(f"That would leave no night in {stops[at].city}. Change the stops under Brief.")
        stops[at] = stops[at].changed(nights=nights)
        self.trip = self.trip.changed(stops=tuple(stops))
        self.stating.change(any_nights=self.stating.terms.any_nights and not named)

    def _cheaper(self) -> None:
        bill = bill_of(self.board.plan, self.board.catalog)
        currency = bill.budget[1] if bill.budget else next(iter(bill.totals), "")
        if not (total := bill.totals.get(currency)):
            raise Unsure("The offers have no prices, so nothing can be saved.")
        self.stating.budget = {"amount": int(float(total) * _LOWER), "currency": currency}
        self.notes.append(
            f"The budget is set to {self.stating.budget['amount']:,} {currency}. Name another amount if you have one."
        )
