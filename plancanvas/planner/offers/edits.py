"""Reads an instruction about a solved trip as changes to its route and terms."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from plancanvas.checks.budget import bill_of
from plancanvas.domain import wording
from plancanvas.domain.brief import MOST_PEOPLE
from plancanvas.domain.offers import MODES, Kind, Offer, minute_of
from plancanvas.domain.schedule import own_day
from plancanvas.domain.terms import ACTIVITIES, PARTS_OF_A_DAY, Taste, indoors
from plancanvas.domain.towns import town_key
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers.instruction import Instruction, Unsure
from plancanvas.planner.offers.stating import BUDGET, KINDS, steered, term_shapes
from plancanvas.planner.planner import TEXT, or_null, record, several, today_of

UNCLEAR = "That was not understood. Say, for example, “day 2 is too packed”, “the hotel is sold out” or “no museums”."

_DAYS = f"day [0-9]{{1,2}}|first day|last day|every day|{days.DAY['x-steer'][2:-2]}"
_DAY = steered(_DAYS)
_COUNT = r"[+-]?[0-9]{1,3}"
_ON = {"on": or_null(_DAY)}
_SHAPES = [
    *term_shapes(_ON),
    *(record({key: _DAY}) for key in ("fewer", "more", "rain", "free")),
    *(record({key: TEXT} | _ON) for key in ("replace", "remove")),
    record({"move": TEXT, "to": steered(f"{_DAYS}|{'|'.join(PARTS_OF_A_DAY)}")}),
    *(record({key: steered(_COUNT)}) for key in ("nights", "people", "shift")),
    record({"start": days.DAY}),
    record({"by": {"enum": list(MODES)}}),
    record({"budget": steered(f"{BUDGET}|lower")}),
    record({"only": {"enum": ["unclear"]}}),
]
_SHAPE = record({"terms": several({"anyOf": _SHAPES}, 4) | {"x-fewest": 1}})
_SINGLING = ("move", "replace", "remove")
"""Of several that are about one thing, the first counts."""
_JOINING = re.compile(r"(?i)\b(join(s|ing)?|com(es|ing) (too|along|as well)|dropp(ed|ing) out)\b")
_AGAINST = re.compile(r"(?i)\b(no|not|never|without|instead of|skip|avoid|sold|closed)\b|n['’]t\b")
_FEWER = re.compile(r"(?i)\b(less|fewer|shorter|weniger|moins|menos|meno)\b")
_LOWER, _SURE = 0.85, 0.6


@dataclass
class Edits(Instruction):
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
        whole, before = self.words, self.stating.terms
        pieces = [Source(own) for own in re.split(r",? and |, ", whole.text)]
        of_stops = [own for own in pieces if any(own.states(stop.city) for stop in self.trip.stops)]
        understood = False
        for self.words in (
            pieces if of_stops[1:] and whole.counts_in("night") else [whole]
        ):  # Each stop has its own change.
            understood |= self._read_words()
        self.words, self.anew = whole, self.stating.terms.style != before.style
        return understood

    def _read_words(self) -> bool:
        understood, people = False, self.trip.people
        read = self._founded(
            self.stating.matcher.planner.answer("read_edit", _SHAPE, 200, words=self.words.text)["terms"]
        )
        read += self._passed_over(read)
        self._saves = {"budget": "lower"} in read and any("replace" in term for term in read)
        for term in (own for own in read if not (self._saves and "budget" in own)):
            try:
                understood |= "only" not in term and self._take(term)
            except Unsure as question:
                self.notes.append(str(question))
        if _JOINING.search(self.words.text) and self.trip.people == people:
            self.notes.append(f"The head count stays at {people}. If that has changed, say how many you are.")
        return understood

    def _passed_over(self, read: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """An offer that is named in full, is not in the plan and is not spoken against, is wanted."""
        taken, planned = (
            Source(" ".join(str(own) for term in read for own in term.values())),
            {offer.name for _, offer in self.used()},
        )
        named = () if _AGAINST.search(self.words.text) else self.stating.matcher.named_in(self.words.text)
        sorts = {kind: sort for sort, kind in KINDS.items()}
        fresh = {own.name: own.kind for own in named if own.name not in planned and not taken.states(own.name)}
        return [{"want": name, "of": sorts[kind]} for name, kind in fresh.items()]

    def _founded(self, read: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Without what the model has copied from its examples or added unasked, and with one change for a step."""
        says, first = self.stating.matcher.planner.says, dict[tuple[str, str], dict[str, Any]]()
        for said, term in ((term[key].casefold(), term) for key in _SINGLING for term in read if key in term):
            if self.scope or self.words.hints_at(said) or says(self.words.text, f'Does it mention "{said}"?', _SURE):
                first.setdefault((said, "" if "move" in first.get((said, ""), {}) else term.get("on", "")), term)
        named = {said for said, _ in first}

        def holds(term: dict[str, Any]) -> bool:
            key, value = next(iter(term.items()))
            if key in _SINGLING or key == "want":
                return term in first.values() if key in _SINGLING else value.casefold() not in named
            if not read[1:]:
                return True
            if (key, value) == ("budget", "lower"):
                return says(self.words.text, "Do they want to spend less?", 0.75)
            if key == "people":
                return bool(_JOINING.search(self.words.text)) or says(
                    self.words.text, "Does the number of travellers change?", 0.4
                )
            return key != "nights" or self.words.counts_time

        return list(filter(holds, read))

    def _take(self, term: dict[str, Any]) -> bool:
        (key, value), stating = next(iter(term.items())), self.stating
        if key in ("fewer", "more"):
            return self._recount(self.days_in(value), 1 if key == "more" else -1)
        if key == "free" or (key in ("not_before", "not_after") and self._is_of_some_hours()):
            self._keep_free(key, value)
        elif key == "rain":
            stating.add([indoors(day) for day in self.days_in(value)])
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
            on = self.days_in(term["on"]) if self.names_day(term.get("on", "")) else []
            return stating.take(term, self.words, on[0] if len(on) == 1 else None, self.part)
        return True

    def _is_of_some_hours(self) -> bool:
        """The model makes a limit for every day of "keep Wednesday morning free"."""
        return bool(self.words.weekdays() or re.search(r"(?i)\bday \d|(first|last) day|\bfree\b", self.words.text))

    def _keep_free(self, key: str, value: str) -> None:
        weekdays, numbered = self.words.weekdays(), re.search(r"(?i)day \d+|(first|last) day", self.words.text)
        written = (
            value if key == "free" else weekdays[0] if weekdays else numbered[0].lower() if numbered else "every day"
        )
        on = self.every_day if written == "every day" or self.words.states("every day") else self.days_in(written)
        kinds: list[Kind] = ["activity"]
        if key != "free" and self.words.states(value) and not self.part:
            between = (0, minute_of(value)) if key == "not_before" else (minute_of(value), 24 * 60)
            said, kinds = f"nothing {key.removeprefix('not_')} {value}", ["activity", "meal"]
        elif on == self.every_day and not self.part:
            raise Unsure("Which day, or which part of the days, should be free?")
        else:
            between, said = PARTS_OF_A_DAY.get(self.part, (0, 24 * 60)), f"a free {self.part or 'day'}"
            kinds = ["activity", "meal"] if self.part == "evening" else kinds
        every = [None] if on == self.every_day else on
        self.stating.add(
            [Taste(said=said, stance="avoid", kind=kind, day=day, between=between) for day in every for kind in kinds]
        )

    def _set_counts(self, counts: dict[date, int]) -> None:
        self.stating.change(activities=self.stating.terms.activities | counts)

    def _recount(self, on: list[date], by: int) -> bool:
        counts = {day: count + by for day in on if (count := self.activities_on(day)) + by >= (len(on) > 1)}
        if not counts:
            raise Unsure("There is no activity to leave out then. Take a meal out by hand, if you want to.")
        self._set_counts(counts)
        return True

    def paced(self, pace: str) -> bool:
        self.stating.change(pace=pace, activities={})
        most = ACTIVITIES[self.stating.terms.pace]
        over = {day: most for day in self.every_day if self.activities_on(day) > most}
        self._set_counts(over)
        return True if over or pace != "relaxed" or not self.board.order else self._recount(self.every_day, -1)

    def _single_out(self, key: str, said: str, written: str | None) -> None:
        written = next(iter(self.words.weekdays()), None) if written in PARTS_OF_A_DAY else written
        on = self.days_in(written) if written and ((key == "move" and not self.part) or self.names_day(written)) else []
        found = self.steps_meant(said, [] if key == "move" else on)
        if not found and on and self.words.has_word("instead") and (found := self.steps_meant(said, [])):
            key = "move"  # It is on another day now.
        if re.fullmatch(r"(?i)day \d+", said):
            raise Unsure("A whole day cannot be moved. Name its steps, or drag them on the calendar.")
        if key == "move" and not (on or self.part):
            raise Unsure("To which day, or which part of the day?")
        planner = self.stating.matcher.planner
        if not found and (key == "move" or planner.says(self.words.text, f'Do they want to add "{said}"?', _SURE)):
            self.stating.take({"want": said, "of": "sight"}, self.words, next(iter(on), None), self.part)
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
                wish = Taste(said=offer.name, stance="want", kind=offer.kind, ids=(offer.id,))
                self.stating.add([wish.at(next(iter(on), None), self.part)])
                continue
            if self._saves:
                self._undercut(offer)
                continue
            self.stating.add([Taste(said=f"not {offer.name}", stance="avoid", kind=offer.kind, ids=(offer.id,))])
            if key == "remove" and offer.kind == "activity" and (day := own_day(step)):
                self._set_counts({day: self.activities_on(day) - sum(own_day(one) == day for one, _ in found)})

    def _undercut(self, offer: Offer) -> None:
        inventory, people = self.stating.matcher.inventory, self.stating.people
        rivals = inventory.at(town_key(offer.city), offer.kind) or inventory.journeys.get(
            town_key(offer.origin), {}
        ).get(town_key(offer.to), [])
        dear = tuple(own.id for own in rivals if (own.cost(people) or 0) >= (offer.cost(people) or 0))
        if len(dear) == len(rivals):
            raise Unsure(f"Nothing there is cheaper than “{offer.title}”.")
        self.stating.add([Taste(said=f"cheaper than {offer.name}", stance="avoid", kind=offer.kind, ids=dear)])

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
        now = {"people": trip.people or 1, "nights": trip.nights}.get(key)
        if (
            now
            and re.fullmatch(r"[+-]\d+", value)
            and now + int(value) in words.numbers
            and abs(int(value)) not in words.numbers
        ):
            value = str(now + int(value))  # The model has worked out the difference itself.
        if not re.fullmatch(_COUNT, value) or not (abs(int(value)) in (1, 7) or words.hints_at(int(value))):
            raise Unsure("By how many? Give the number.")
        number, relative = int(value), value[0] in "+-"
        number = -abs(number) if relative and key == "nights" and _FEWER.search(words.text) else number
        if key == "shift":
            self.trip = trip.changed(first_day=self.every_day[0] + timedelta(number))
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
