"""Reads what a trip should hold, should avoid, and has already.

A small model passes over much of a whole goal, so it gets a clause at a time.
"""

import calendar
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from babel.numbers import get_currency_name

from plancanvas.domain.plans.brief import Trip, Wish
from plancanvas.domain.trips.towns import town_named
from plancanvas.domain.values import wording
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.planner import TEXT, PlannerCore, Unusable, record, several
from plancanvas.planner.staged.fields import fields_in
from plancanvas.planner.staged.filling import fill
from plancanvas.planner.trips.directions import direction_in
from plancanvas.planner.trips.labels import Label, labels_in, meant, menu_of, serves, things_in, unspoken
from plancanvas.planner.trips.layout import role_of, visits_of
from plancanvas.planner.trips.route import detail, names_way
from plancanvas.planner.trips.shorthand import spelled_out
from plancanvas.retrieval.text import terms

STANCES = ("want", "avoid", "have")

_LEAST_SUM = 10
_BUDGET = r"([0-9]{1,9}) ([A-Z]{3})( each)?"
_FIRST_WORDS = re.compile(r"(^|[.!?]\s+)\w+")
_ON_A_DAY = re.compile(rf"(?i),? ?\b(on |for )?(the )?({'|'.join(days.WEEKDAYS)}|\d\d?(st|nd|rd|th))\b")
_NTH = ("first", "second", "third", "fourth", "fifth")
NTH_DAY = re.compile(rf"(?i)\b(?:the|our|my|on) ({'|'.join(_NTH)}|last|final) (night|evening|morning|afternoon|day)\b")
_NIGHTS = re.compile(r"(?i)\w+[ -]nights?\b|\b(?P<one>overnight (in|stay))\b")
"""Those of a stay ask for no night train."""
_GOES_ON = re.compile(r" (so|and|but) ")
_BOOKED = re.compile(r"(?i)\b(booked|already)\b")
_FOR_ALL = re.compile(r"(?i)^(an? )?(group|team) ")
_HOME_NEXT_DAY = re.compile(r"(?i)\b(home|back|return\w*) (the )?(day after|next day)\b")
_SO = re.compile(r" (?:so|but) ")
_PARTS_OF_A_DAY = {"evening", "eve", "morning", "afternoon"}
_BESIDE = {"before", "after", "earlier", "later", "next", "extra"}
_MOST_CLAUSES = 16
_SURE, _COPIED, _SERVED, _NEEDED = 0.8, 0.5, 0.3, 0.08


@dataclass
class Wishes:
    planner: PlannerCore
    goal: Source
    trip: Trip
    today: date
    framed: Source = field(default_factory=lambda: Source(""))
    """What the route and the party were read from."""
    found: list[Wish] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    served: list[str] = field(default_factory=list)
    """Short wishes that one label surely serves, though a word of theirs names another thing: "art galleries"."""
    budget: dict[str, Any] | None = None

    def read_goal(self) -> None:
        clauses, taken = Source(spelled_out(self.goal.text)).clauses(), self._taken
        self.unplaced += clauses[_MOST_CLAUSES:]
        spellable = [one for one in self._labels.values() if one.kind in ("outing", "stay") and one.leads]
        extras = [one for one in self._labels.values() if one.is_an_extra]
        outings = [one for one in self._labels.values() if one.kind == "outing" and not one.cues]
        for clause in clauses[:_MOST_CLAUSES]:
            rest, told = self._news_in(clause), (len(self.found), len(self.unplaced))
            cued = any(one.kind == "journey" and one.cues and one.spelled_in(_spoken(clause)) for one in extras)
            cued |= bool(things_in(self.planner.index.catalog, clause))  # Markets are no slip for Marrakesh.
            own = self.read(clause) if rest or cued or not taken.hints_at(clause) else []
            said = " ".join(wish.said for wish in own)
            if all(wish.stance == "want" for wish in own):  # A part by itself may lack its "no".
                for part in Source(clause).parts_left_by(Source(" ".join([taken.text, said, *self.unplaced]))):
                    in_english = own and Source(clause).share(said) >= _COPIED
                    is_more = in_english and not clause.startswith(part) and not _ON_A_DAY.fullmatch(part)
                    if (is_more and not _bounds_a_number(part, clause, said)) or _spells(spellable, part):
                        self._overrule(own, self.read(part, copied=True), Source(clause))
                self._take_passed_over(extras, own, clause)
            elif (rest_of_it := _SO.split(clause, 1)[1:]) and self._is_passed_over(rest_of_it[0], said):
                self.read(rest_of_it[0])
            self._keep_to_their_direction(clause, told[0])
            if not own and self._tells_of_other_days(Source(clause)) and clause not in self.unplaced:
                self.unplaced.append(clause)
            if not own and told == (len(self.found), len(self.unplaced)) and _spells(outings, " ".join(rest)):
                self.read(clause, STANCES, copied=True)

    def _is_passed_over(self, words: str, said: str) -> bool:
        """After what is booked or ruled out, the model reads no further."""
        things = things_in(self.planner.index.catalog, words)
        return bool(things) and not any(one.spelled_in(set(terms(said))) for one in things)

    def _take_passed_over(self, extras: list[Label], wishes: list[Wish], clause: str) -> None:
        """What a clause about the stay spells out beside it, such as a pool or its stars."""
        told = set(terms(" ".join([*self.unplaced, *(wish.said for wish in self.found)])))
        for one in (one for one in extras if one.kind == "stay" and not one.spelled_in(told)):
            about_it = [wish for wish in wishes if wish.tool == one.tool.name]
            spelled = about_it and one.spelled_in(_spoken(clause))
            if spelled and self.planner.says(clause, f"Does it ask for {one.option}?"):
                self.found.append(about_it[0].changed(said=one.option, values=one.values))
        taken, spoken = {name for wish in self.found for name in wish.values}, set(terms(clause))
        for one in (one for one in self._labels.values() if one.kind == "stay" and one.free and not one.cues):
            if (
                any(wish.tool == one.tool.name for wish in wishes)
                and one.option
                and one.spelled_in(spoken)
                and not taken & set(one.free)
            ):
                values = fill(self.planner, one.tool, "", Source(clause), self.today, only=one.free).arguments
                self.found += [Wish(said=clause, tool=one.tool.name, values=values)] if values else []

    def _overrule(self, earlier: list[Wish], copied: list[Wish], clause: Source) -> None:
        """The model may write an example's kind of lodging in place of the one that the clause has."""
        kinds = {one.tool.name: one.single for one in self._labels.values() if one.kind == "stay" and one.leads}
        told = {(wish.tool, name) for wish in copied if wish.stance == "want" for name in wish.values}
        for wish in earlier:
            taken = [wish.values.get(name) for name in kinds.get(wish.tool, ()) if (wish.tool, name) in told]
            if wish in self.found and any(own and not clause.states(own) for own in taken):
                self.found.remove(wish)

    def read(self, words: str, known: Sequence[str] = (), *, copied: bool = False) -> list[Wish]:
        """The words may be `known` to hold a wish, with one of those stances. A `copied` one must be in them."""
        kinds = [record({stance: TEXT, "label": {"enum": [*self._labels, "other"]}}) for stance in known or STANCES]
        kinds.append(record({"budget": {"type": "string", "x-steer": f"^{_BUDGET}$"}}))
        kinds += [] if known else [record({"only": {"enum": ["route", "dates", "people", "occasion", "nothing"]}})]
        listed = self._listed(words, kinds)
        amounts = [int(found[1]) for one in listed if (found := re.fullmatch(_BUDGET, one.get("budget", "")))]
        if is_vague := len(amounts) == len(listed) > 0 and not any(map(self._is_a_sum, amounts)):
            with suppress(Unusable):  # For "nothing too pricey", the model makes up a budget.
                listed = self._listed(words, kinds[:1])[:1]
        own: list[Wish] = []
        for one in listed:
            if (budget := re.fullmatch(_BUDGET, one.get("budget", ""))) and self._is_a_sum(int(budget[1])):
                own += self._limit(Source(words), int(budget[1]), budget[2], each=bool(budget[3]))
            for stance in one.keys() & STANCES:
                said = one[stance]
                chosen = self._of_the_stay(said, own) or self._labels.get(one["label"])
                is_open = chosen is None or (stance == "want" and chosen.option and chosen.free)
                if is_open and self.framed.text and not self._news_in(said):  # It retells the route.
                    continue
                unfounded = not Source(words).hints_at(_ON_A_DAY.sub("", said)) and (
                    copied or (chosen and chosen.kind == "journey")
                )
                if not unfounded or (not copied and self.planner.says(words, f'Does it mention "{said}"?')):
                    cued = copied and any(it.cues and it.spelled_in(set(terms(words))) for it in self._labels.values())
                    said = words if cued else _with_its_cue(said, chosen, words)
                    own += self._wishes(Source(words), said, stance, chosen)
        if is_vague and not any(wish.values for wish in own):
            self.unplaced += [words] * (not Source(" ".join(self.unplaced)).hints_at(words))
            return []
        own = [wish.changed(said=words) if is_vague else wish for wish in own]
        self.found += [wish for at, wish in enumerate(own) if wish not in (*self.found, *own[:at])]
        return own

    def _is_a_sum(self, amount: int) -> bool:
        """The model makes 3 dollars of "three students on a tight budget"."""
        return amount >= _LEAST_SUM and amount != self.trip.people and self.goal.hints_at(amount)

    def _listed(self, words: str, kinds: list[dict[str, Any]]) -> list[dict[str, Any]]:
        shape = record({"wishes": several({"anyOf": kinds}, 5) | {"x-fewest": 1}})  # An empty list is its easy way out.
        return list(self.planner.answer("read_wishes", shape, 200, words=words, menu=menu_of(self._labels))["wishes"])

    def _tells_of_other_days(self, clause: Source) -> bool:
        """As "the evening before" does, where the days were read from other words."""
        news = Source(" ".join(self._news_in(without_the_way_home(clause.text, self.trip))))
        timed = _PARTS_OF_A_DAY & set(words_of(news.text)) or (
            clause.counts_time and _BESIDE & set(words_of(news.text))
        )
        no_weekend = news.has_word("weekend") and named_day(Source("Sunday"), self.trip) is None
        return bool((timed or no_weekend) and self.trip.nights) and not clause.numbers

    def _of_the_stay(self, said: str, earlier: list[Wish]) -> Label | None:
        """In "a hotel with breakfast", the second wish is the first one's, and no meal out."""
        stays = {wish.tool for wish in earlier if wish.stance == "want"}
        own = (one for one in self._labels.values() if one.kind == "stay" and one.tool.name in stays and one.option)
        return next((one for one in own if terms(one.option) == terms(said)), None)

    def _limit(self, words: Source, amount: int, currency: str, *, each: bool) -> list[Wish]:
        """An amount for a night is a wish about the stay. Any other is the trip's budget."""
        stays = (one for one in self._labels.values() if one.kind == "stay" and one.free and "night" in one.option)
        nightly = next(stays, None) if words.counts_in("night") and words.lengths <= {amount, 1} else None
        heads = self.trip.people or 1 if each and words.is_by_the_head else 1
        if nightly and heads > 1 and not self.planner.says(words.text, "Is the amount for each person?"):
            heads = 1
        what = "A night's limit" if nightly else "The budget"
        self.notes += [f"{what} is {amount} {currency} for each of {heads}."] * (heads > 1)
        if nightly:
            return [Wish(said=words.text, tool=nightly.tool.name, values=dict.fromkeys(nightly.free, amount * heads))]
        self.budget = {"amount": amount * heads, "currency": currency}
        return []

    @cached_property
    def _labels(self) -> dict[str, Label]:
        return labels_in(self.planner.index.catalog)

    @cached_property
    def _taken(self) -> Source:
        countries = (town.regions[0] for stop in self.trip.stops if (town := town_named(stop.city)))
        return Source(" ".join([self.framed.text, *countries, *days.UNITS, *calendar.month_name]))

    def _news_in(self, text: str) -> list[str]:
        """Its words that the route and the party do not account for. They may have a number in digits."""
        own = (word for word in words_of(text) if word[1:].isalpha() and terms(word))
        return [word for word in own if not (self._taken.has_word(word) or Source(word).numbers & self.framed.numbers)]

    def _is_a_new_way(self, label: Label, words: Source) -> bool:
        """When it retells the route, the model adds a way of its own."""
        return not any(stop.by for stop in self.trip.stops) and names_way(self.planner, words, label.word)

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

    def _meant(self, english: str, chosen: Label | None, names: str, stance: str) -> list[Label]:
        """What the labels leave out of a wish is told: as a doubt, if the model finds that they do not serve it."""
        named = [one for one in self._labels.values() if one.is_a_name and names and chosen and chosen.kind == one.kind]
        if named and chosen and chosen.word == named[0].word:
            return named
        unnamed = [chosen] if chosen and chosen.is_a_name and stance == "want" else []  # Such as the zoo.
        chosen = (
            self._confirmed(self._for_the_way(chosen), Source(english)) if chosen and not chosen.is_a_name else None
        )
        if not (found := meant(self.planner, self._labels, chosen, english)):
            return named or unnamed
        found = [one for one in found if one.option] or found
        free = any(one.free and one.option for one in found)
        if stance == "avoid" and (free or (unspoken(found, english) and found[0].kind in ("journey", "stay"))):
            return []  # "No night flights" must not rule out flying.
        if free or not unspoken(found, english):
            self.served += [english] if len(english.split()) <= 2 else []
            return found
        options = ", ".join(one.option for one in found)
        told = f"“{wording.sentence(english)}” is taken as: {found[0].word}{f' ({options})' * bool(options)}."
        spelled = all(one.spelled_in(set(terms(english))) for one in found)
        sure = serves(self.planner, english, found) if spelled and stance == "want" else None
        self.served += [english] if len(english.split()) <= (2 if sure and sure >= _SURE else 1) else []
        if sure is not None and sure < _SERVED:
            self.doubts.append(f"{told} The search cannot ask for more.")
        elif options and not spelled and stance == "want" and found[0].kind == "journey":
            self.doubts.append(told)  # The model finds that a night train serves for "Interrail".
        elif options or found[0].kind == "outing":
            self.notes.append(told)
        return found

    def _is_refused(self, thing: Source) -> bool:
        """Words that only name a thing need a refusal elsewhere, as the last has in "no museums, galleries"."""
        before = Source(re.split(r"[.;!?]\s", self.goal.text.partition(thing.text)[0])[-1])
        is_listed = before.denies or any(wish.stance == "avoid" and before.hints_at(wish.said) for wish in self.found)
        return is_listed or self.planner.says(self.goal.text, f"Does it say to avoid {thing.text}?")

    def _arranged(self, words: Source, said: str) -> float:
        """How sure that is. What a clause goes on to ask for, as in "so I just need trains", makes the model say No."""
        sure, (before, found, after) = self.planner.yes("is_arranged", words=words.text), words.text.partition(said)
        if sure <= 0.5 and " " in found and (goes_on := _GOES_ON.search(after)):
            return self.planner.yes("is_arranged", words=before + found + after[: goes_on.start()])
        return sure

    def _leave_out(self, said: str, chosen: Label | None) -> None:
        """In a goal, the model makes a wish of "if possible" too. Asked about that alone, it can tell."""
        is_asked_for = chosen or Source(said).numbers or not self.framed.text
        if is_asked_for or self.planner.yes("is_a_need", words=said) >= _NEEDED:
            self.unplaced.append(said)
        else:
            self.notes.append(f"“{wording.sentence(said)}” is taken as a remark.")

    def _wishes(self, words: Source, said: str, stance: str, chosen: Label | None) -> list[Wish]:
        stops = [stop.city for stop in self.trip.stops]
        places = set(words_of(" ".join([*stops, *(group.place for group in self.trip.groups)])))
        if not (english := " ".join(word for word in said.split() if not set(words_of(word)) <= places)):
            return []
        whole = stance == "have" and chosen and chosen.kind in ("stay", "journey")
        if whole:  # Too much hangs on one answer.
            whole = (sure := self._arranged(words, said)) > 0.5
            is_unsure = whole and sure < _SURE and not _BOOKED.search(words.text)
            self.doubts += [f"“{said}” is taken to be arranged already."] * is_unsure
            stance = stance if whole else "want"
        elif stance == "have" and not self.planner.says(words.text, "Does it say that something is booked already?"):
            stance = "want"  # As in "have lunch".
        elif stance == "avoid" and chosen and not unspoken([chosen], words.text):
            stance = stance if self._is_refused(words) else "want"
        names = _names_in(english, words, self.goal, places) if stance == "want" else ""
        if chosen and (whole or (chosen.kind == "journey" and stance == "want" and places & set(words_of(words.text)))):
            # Beside the route, the model retells it. Only a choice that is spelled out is news.
            way = self._for_the_way(chosen).word
            own = (one for one in self._labels.values() if one.word == way and one.option and not whole)
            text = english if words.share(english) < _COPIED else words.text
            found = [one for one in own if one.spelled_in(_spoken(text))] or [self._labels[way]]
        else:
            undated = (
                _ON_A_DAY.sub("", english) if chosen and chosen.kind == "outing" else ""
            )  # Saturday is no evening.
            found = self._meant(_FOR_ALL.sub("", undated or english), chosen, names, stance)
        if not found and stance == "want":
            self._leave_out(said, chosen)
        elif not found and stance == "avoid" and chosen and chosen.kind in ("journey", "stay"):
            self.unplaced.append(f"no {said}")
        named = [city for city in stops if words.states(city)] if stops[1:] else []
        city = next((own for own in named if Source(said).states(own)), named[-1] if named else "")
        wishes = []
        for label in found:
            values = label.values
            if label.free and stance == "want":
                given = Source(said) if label.option else self.goal
                values = fill(self.planner, label.tool, "", given, self.today, only=label.free).arguments
                timed = {one.name for one in fields_in(label.tool) if one.is_moment and not given.clocks}
                values = {name: own for name, own in values.items() if name not in timed}  # Nobody lands at 00:00.
                written = (own for own in values.values() if isinstance(own, str) and own.isalpha())
                others = (own for own in written if not self.goal.hints_at([own, get_currency_name(own, locale="en")]))
                for name in others:
                    told = self.notes if _is_translated(name, words) else self.doubts
                    told.append(f"“{name}” is the model's word, not yours.")
                values = {} if label.is_a_name and not Source(f"{said} {words.text}").states(values) else values
                values = values or (dict.fromkeys(label.free, names or english) if label.is_a_name else {})
            if label.is_a_name and values and stops[1:] and not city:
                city = detail(self.planner, Source(names or english), "In which city is that?", {"enum": stops})
            if values or stance != "want" or label.kind != "journey" or self._is_a_new_way(label, words):
                day = named_day(Source(said), self.trip) or named_day(_day_after(said, words), self.trip)
                wishes.append(Wish(said=said, tool=label.tool.name, values=values, stance=stance, city=city, day=day))
        return wishes

    def _keep_to_their_direction(self, clause: str, since: int) -> None:
        """Business class on the way home is not for the way out."""
        for at, wish in enumerate(self.found[since:], since) if self.trip.returns else ():
            is_a_choice = wish.values and role_of(self.planner.index.catalog[wish.tool]).kind == "journey"
            if is_a_choice and wish.stance == "want" and (direction := direction_in(self.planner, clause, wish.said)):
                self.found[at] = wish.changed(direction=direction, city="")


def _with_its_cue(said: str, chosen: Label | None, words: str) -> str:
    """Of "near the station", the model keeps only the station."""
    cues = chosen.cues if chosen and chosen.free and not chosen.spelled_in(set(terms(said))) else ()
    return next((f"{cue} {said}" for cue in cues if cue in words_of(words)), said)


def _bounds_a_number(word: str, clause: str, said: str) -> bool:
    """Whether it is a lone word before an amount that was read, as in "max 160"."""
    amount = re.search(rf"{re.escape(word)} \W?(\d\d+)", clause)
    return bool(amount and " " not in word and int(amount[1]) in Source(said).numbers)


def _day_after(said: str, words: Source) -> Source:
    """The model copies "a boat party", and not the "on the Saturday" that follows it."""
    _, found, rest = words.text.lower().partition(said.lower())
    return Source(day[0] if found and (day := _ON_A_DAY.match(rest)) else "")


def _is_translated(name: str, words: Source) -> bool:
    """As "Colosseum" is, from "Colisée"."""
    return any(own.istitle() and own[3:] and name.startswith(own[:3]) for own in words.text.split()[1:])


def _spoken(text: str) -> set[str]:
    return set(terms(_NIGHTS.sub(lambda own: "" if own["one"] or Source(own[0]).lengths else own[0], text)))


def _spells(labels: Sequence[Label], text: str) -> bool:
    return any(one.spelled_in(set(terms(text))) for one in labels)


def _names_in(english: str, words: Source, goal: Source, places: set[str]) -> str:
    """Its words with a capital, but for the calendar's and one that only begins a sentence. One may be translated."""
    dated, rest = Source(" ".join([*days.WEEKDAYS, *wording.MONTHS])), Source(_FIRST_WORDS.sub(" ", goal.text))
    capital = (word for word in english.split() if word[0].isupper() and len(word) > 2)
    others = [own for own in words.text.split()[1:] if own.istitle() and not set(words_of(own)) <= places]
    translated = any(len(own) > 3 and not dated.hints_at(own) and not Source(english).hints_at(own) for own in others)
    return " ".join(word for word in capital if not dated.hints_at(word) and (translated or rest.hints_at(word)))


def without_the_way_home(text: str, trip: Trip) -> str:
    """A stay of one night accounts for "home the day after"."""
    return _HOME_NEXT_DAY.sub("", text) if trip.nights == 1 and trip.returns else text


def named_day(said: Source, trip: Trip) -> date | None:
    """The one day of the trip that these words name, by its number or else by its weekday."""
    length = sum(stop.nights or 0 for stop in trip.stops) + 1
    every = [trip.first_day + timedelta(day) for day in range(length)] if trip.first_day else []
    numbered = list(filter(said.numbers_day, every))
    if edge := NTH_DAY.search(said.text):  # The last night is the one before the last day.
        named = [(one.arrival, one.leaving) for one in visits_of(trip) if said.states(one.city)]
        own = [day for day in every if all(first and last and first <= day <= last for first, last in named[:1])]
        nth, is_late = edge[1].lower(), edge[2].lower() in ("night", "evening")
        numbered += own[_NTH.index(nth) if nth in _NTH else -1 - is_late :][:1]
    return next(iter(numbered or [day for day in every if said.gives(days.WEEKDAYS[day.weekday()])]), None)
