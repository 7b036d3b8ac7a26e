"""Reads an instruction about a solved trip as changes to its route and terms."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from plancanvas.checks.budget import bill_of
from plancanvas.domain.offers import MODES
from plancanvas.domain.terms import ACTIVITIES, PARTS_OF_A_DAY, indoors
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers.forms import BUDGET, KINDS, steered, term_shapes
from plancanvas.planner.offers.founding import CUES
from plancanvas.planner.offers.instruction import Instruction, Unsure
from plancanvas.planner.offers.rerouting import COUNT, rerouted
from plancanvas.planner.offers.singling import SHIFTS, Towards, single_out, swap_days
from plancanvas.planner.planner import TEXT, or_null, record, several
from plancanvas.retrieval.text import terms as terms_of

_DAYS = f"day [0-9]{{1,2}}|first day|last day|every day|{days.DAY['x-steer'][2:-2]}"
_DAY = steered(_DAYS)
_ON = {"on": or_null(_DAY)}
_SHAPES = [
    *term_shapes(_ON),
    *(record({key: _DAY}) for key in ("fewer", "more", "rain")),
    *(record({key: TEXT} | _ON) for key in ("replace", "remove")),
    record({"move": TEXT, "to": steered(f"{_DAYS}|{'|'.join([*PARTS_OF_A_DAY, *SHIFTS])}")}),
    record({"swap": _DAY, "with": _DAY}),
    record({"lift": TEXT}),
    *(record({key: steered(COUNT)}) for key in ("nights", "people", "shift")),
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
_IN_ITS_PLACE = re.compile(
    r"(?i)\b(?:replace|swap|change|switch|exchange)\b(?P<old>.+?)\b(?:with|for|to|by) (?P<new>.+)"
    r"|(?P<first>.+) instead of\b"
)
_OF_THE_LENGTH = re.compile(
    r"(?i)\b(longer|shorter|extend|shorten)\b|\b(?<!a )(?<!per )(?<!each )(?<!every )days?\b(?! \d)"
    r"|\ba day (more|less)|\b(add|by) a day"
)
_A_BETTER_STEP = re.compile(
    r"(?i)\b(\w+er|another|different|upgrade( the)?) (hotel|room|restaurant|dinner|flight|train)"
)
_A_SAVING = re.compile(
    r"(?i)\d\D{0,10}\b(off|less|cheaper)\b|\b(save|saving|(down|it|cost|price|budget) by) \D{0,10}\d"
)
_TOWARDS: dict[Towards, list[dict[str, str]]] = {
    "cheaper": [{"budget": "lower"}, {"style": "thrifty"}],
    "better": [{"style": "best"}],
}
_LOWER, _SURE = 0.85, 0.6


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
        if of_stops[1:] and whole.counts_in("night"):  # The model mixes up the numbers of several stops.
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
        read = self._founded(self._ask(self.words.text))
        read += self._exchanged(read)
        for clause in self._unread_about_a_step(read):
            more = self._founded(self._ask(clause))
            read += [term for term in more if term not in read]
            self.notes += [] if any("only" not in term for term in more) else [f"Nothing was made of “{clause}”."]
        read += self._passed_over(read)
        replaces = any("replace" in term for term in read)
        self._towards = next(
            (own for own, terms in _TOWARDS.items() if replaces and any(one in read for one in terms)), ""
        )
        understood = self._take_each([(self.words, own) for own in read if own not in _TOWARDS.get(self._towards, ())])
        if _JOINING.search(self.words.text) and self.trip.people == people:
            self.notes.append(f"The head count stays at {people}. If that has changed, say how many you are.")
        return understood

    def _ask(self, words: str) -> list[dict[str, Any]]:
        return list(self.stating.matcher.planner.answer("read_edit", _SHAPE, 200, like=words, words=words)["terms"])

    def _unread_about_a_step(self, read: list[dict[str, Any]]) -> list[str]:
        """The clauses that speak of a hotel, a meal or a journey, if nothing that was read does."""
        clauses = self.words.clauses()
        of_steps = any(term.keys() & {*_SINGLING, "want", "avoid", "by", "not_by", "free", "rooms"} for term in read)
        return [own for own in clauses if clauses[1:] and not of_steps and _A_BETTER_STEP.search(own)][:1]

    def _exchanged(self, read: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """The model takes "swap the castle for the zoo" for two days."""
        found = _IN_ITS_PLACE.search(self.words.text)
        if not (found and found["old"]) or any(term.keys() & {*_SINGLING, "swap"} for term in read):
            return []
        old, new = found["old"].strip(), re.sub(r"(?i)^(the|an?) ", "", found["new"]).strip(" .?!")
        return (
            [{"replace": old}, {"want": new, "of": "sight"}]
            if self.steps_meant(old, []) and self.stating.matcher.is_in_a_name(new)
            else []
        )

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
        read = list(map(self._as_meant, read))
        for said, term in ((term[key].casefold(), term) for key in _SINGLING for term in read if key in term):
            if self.scope or self.words.hints_at(said) or says(self.words.text, f'Does it mention "{said}"?', _SURE):
                first.setdefault((said, "" if "move" in first.get((said, ""), {}) else term.get("on", "")), term)
        named = {said for said, _ in first}

        def holds(term: dict[str, Any]) -> bool:
            key, value = next(iter(term.items()))
            if key in _SINGLING or key == "want":
                return term in first.values() if key in _SINGLING else value.casefold() not in named
            if key == "nights":
                return self._is_of_the_length
            if key == "swap":
                return len(self.named_days) > 1 or self.words.counts_in("day")
            if key in ("more", "fewer") and any("free" in own for own in read):
                return False
            if key == "lift":
                return self.words.hints_at(value) or any(map(self.words.has_word, CUES.get(value, ())))
            if not read[1:]:
                return True
            if (key, value) == ("budget", "lower"):
                return says(self.words.text, "Do they want to spend less?", 0.75)
            if key == "people":
                return bool(_JOINING.search(self.words.text)) or says(
                    self.words.text, "Does the number of travellers change?", 0.4
                )
            return True

        return list(filter(holds, read))

    @property
    def _is_of_the_length(self) -> bool:
        words = self.words
        names_a_stop = any(words.states(stop.city) for stop in self.trip.stops) and bool(words.numbers)
        return (
            words.counts_in("night")
            or words.counts_in("week")
            or names_a_stop
            or bool(_OF_THE_LENGTH.search(words.text))
        )

    def _as_meant(self, term: dict[str, Any]) -> dict[str, Any]:
        """In "replace the castle with the zoo", the model may have both replaced. "Any pub" is no one step."""
        said, found = term.get("replace") or term.get("remove"), _IN_ITS_PLACE.search(self.words.text)
        new = found and (found["new"] or found["first"])
        if said and re.search(rf"(?i)\b(any|every)\b[^,.]*\b{re.escape(said)}", self.words.text):
            return {"avoid": said, "of": "sight"}
        is_new = said and new and Source(new).states(said) and not Source(self.words.text.replace(new, "")).states(said)
        return {"want": said, "of": "sight"} if is_new else term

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
        elif key == "budget" and (value == "lower" or _A_SAVING.search(self.words.text)):
            self._cheaper(value)
        elif key == "pace":
            self.fills = value == "full"
            return self.paced(value)
        else:
            on = self.days_in(term["on"]) if self.names_day(term.get("on", "")) else []
            return stating.take(term, self.words, on[0] if len(on) == 1 else None, self.part)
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
