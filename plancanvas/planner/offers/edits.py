"""Makes changes to a solved trip's route and terms of what an instruction was read as."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from plancanvas.checks.budget import bill_of
from plancanvas.domain.trips.terms import ACTIVITIES, indoors
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers.edit_reading import JOINING, read_terms
from plancanvas.planner.offers.instruction import Instruction, Unsure
from plancanvas.planner.offers.rerouting import rerouted
from plancanvas.planner.offers.singling import Towards, single_out, swap_days
from plancanvas.retrieval.text import terms as terms_of

_A_SAVING = re.compile(
    r"(?i)\d\D{0,10}\b(?<!or )(off|less|cheaper)\b|\b(save|saving|(down|it|cost|price|budget) by) \D{0,10}\d"
)
_TOWARDS: dict[Towards, list[dict[str, str]]] = {
    "cheaper": [{"budget": "lower"}, {"style": "thrifty"}],
    "better": [{"style": "best"}],
}
_LOWER = 0.85


@dataclass
class Edits(Instruction):
    notes: list[str] = field(default_factory=list)
    fills: bool = False
    """Whether days that are planned may get more than they have."""
    anew: bool = False
    """Whether the trip is to be chosen again, in another style."""
    touches_route: bool = False
    _towards: Towards = ""
    """What is to take the place of what is replaced."""

    def read(self) -> bool:
        """Whether anything was understood."""
        whole, before = self.words, self.stating.terms
        pieces = [Source(own) for own in re.split(r",? and |, |: ", whole.text)]
        of_stops = [
            own for own in pieces if len(own.numbers) == 1 and any(own.states(one.city) for one in self.trip.stops)
        ]
        # The model mixes up the numbers of several stops.
        if of_stops[1:] and whole.counts_in("night") and not self.stating.matcher.spelled_in(whole.text):
            understood = self._take_each([(own, {"nights": f"+{min(own.numbers)}"}) for own in of_stops])
        else:
            understood = self._read_words()
        self.words, self.anew = whole, self.stating.terms.style != before.style
        return understood

    def _take_each(self, read: list[tuple[Source, dict[str, Any]]]) -> bool:
        understood = False
        for self.words, term in read:
            try:
                understood |= "only" not in term and self._take(term)
            except Unsure as question:
                self.notes.append(str(question))
        return understood

    def _read_words(self) -> bool:
        people = self.trip.people
        read, unread = read_terms(self)
        self.notes += [f"Nothing was made of “{clause}”." for clause in unread]
        replaces = any("replace" in term for term in read)
        self._towards = next(
            (own for own, terms in _TOWARDS.items() if replaces and any(one in read for one in terms)), ""
        )
        understood = self._take_each([(self.words, own) for own in read if own not in _TOWARDS.get(self._towards, ())])
        if JOINING.search(self.words.text) and self.trip.people == people:
            self.notes.append(f"The head count stays at {people}. If that has changed, say how many you are.")
        return understood

    def _take(self, term: dict[str, Any]) -> bool:
        (key, value), stating = next(iter(term.items())), self.stating
        if key in ("fewer", "more"):
            return self._recount(self.days_in(value), 1 if key == "more" else -1)
        if key == "swap":
            named = self.named_days
            swap_days(self, *(named if len(named) == 2 else (self.days_in(own)[0] for own in (value, term["with"]))))
        elif key == "lift":
            self._lift(value)
        elif key == "rain":
            stating.add([indoors(day) for day in self.days_in(value)])
        elif key in ("replace", "remove", "move"):
            single_out(self, key, value, term.get("on") or term.get("to"), self._towards)
        elif key in ("nights", "people", "shift", "start", "by"):
            self.touches_route = True
            self.trip = rerouted(self, key, value)
            stating.people = self.trip.people or 1
        elif key == "budget" and (value == "lower" or _A_SAVING.search(self.words.text)):
            self._cheaper(value)
        elif key == "pace":
            self.fills = value == "full"
            return self.paced(value)
        else:
            on = self.days_in(term["on"]) if self.names_day(term.get("on", "")) else []
            day = on[0] if len(on) == 1 else stating.day_of(value, self.words) if key == "want" else None
            return stating.take(term, self.words, day, self.part)
        return True

    def _recount(self, on: list[date], by: int) -> bool:
        counts = {day: count + by for day in on if (count := self.activities_on(day)) + by >= (len(on) > 1)}
        if not counts:
            raise Unsure("There is no activity to leave out then. Take a meal out by hand, if you want to.")
        self.set_counts(counts)
        return True

    def paced(self, pace: str) -> bool:
        self.stating.change(pace=pace, activities={})
        most = ACTIVITIES[self.stating.terms.pace]
        over = {day: most for day in self.every_day if self.activities_on(day) > most}
        self.set_counts(over)
        return True if over or pace != "relaxed" or not self.board.order else self._recount(self.every_day, -1)

    def _lift(self, said: str) -> None:
        stems, terms = set(terms_of(said)), self.stating.terms
        left = tuple(own for own in terms.tastes if own.stance == "want" or not stems & set(terms_of(own.said)))
        if left == terms.tastes:
            raise Unsure(f"The brief has no limit about “{said}”. Its limits can be dropped under Brief.")
        self.stating.change(tastes=left)

    def _cheaper(self, by: str) -> None:
        """By a share, or by the amount that is to be saved."""
        bill = bill_of(self.board.plan, self.board.catalog)
        currency = bill.budget[1] if bill.budget else next(iter(bill.totals), "")
        if not (total := bill.totals.get(currency)):
            raise Unsure("The offers have no prices, so nothing can be saved.")
        saving = next((own for own in Source(by).numbers & self.words.numbers if own < total), None)
        self.stating.budget = {"amount": int(total - saving if saving else float(total) * _LOWER), "currency": currency}
        self.notes.append(
            f"The budget is set to {self.stating.budget['amount']:,} {currency}. Name another amount if you have one."
        )
