"""The wishes and limits that a goal or an instruction can state, and what each does to the terms."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_name, get_currency_symbol

from plancanvas.domain import wording
from plancanvas.domain.hours import DAY
from plancanvas.domain.offers import MODES, NO_WHEELCHAIR, Kind, minute_of
from plancanvas.domain.terms import PARTS_OF_A_DAY, Taste, Terms
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers.matching import Matcher, Stance
from plancanvas.planner.offers.when import days_named, kept_free, names_any_day, part_in
from plancanvas.planner.planner import TEXT, record
from plancanvas.planner.trips.party import PETS

KINDS: dict[str, Kind] = {"food": "meal", "sight": "activity", "lodging": "stay"}
BUDGET = r"([0-9]{1,9}) ([A-Z]{3})( each)?"

_CLOCK = r"([01][0-9]|2[0-3]):[0-5][0-9]"
_HOURS = ("not_before", "not_after", "back_by")
_CHOICES = {
    "diet": ["vegan", "vegetarian", "gluten-free", "halal", "kosher"],
    "allow": ["pets", "smoking", "parties", "visitors", "children"],
    "access": ["wheelchair"],
    "room": ["entire", "private", "not shared"],
    "not_by": list(MODES),
    "have": ["lodging", "transport"],
    "pace": ["relaxed", "full"],
    "style": ["thrifty", "best"],
}
_QUESTIONS = {
    "diet": "Does it call for {} food?",
    "allow": "Does it mention {}?",
    "access": "Does it mention limited mobility or a {}?",
    "room": "Does it say what kind of room they want?",
    "not_by": "Do they want to avoid going by {}?",
    "pace": "Does it call for busy days?",
    "relaxed": "Does it call for an easy pace?",
    "style": "Does it ask for something cheap or luxurious?",
}
_WORDS = {
    "have": "hotel",
    "room": "room home",
    "not_by": "flight driving",
    "free": "keep leave free",
    "back_by": "back home need",
    "rooms": "rooms each single double twin",
    "activities_a_day": "activity day",
}
"""Others that such a term accounts for."""
CUES = {
    "wheelchair": ("stairs", "mobility"),
    "pets": PETS,
    "gluten-free": ("coeliac",),
}
"""Words that bear a term out though they do not spell it."""
_PRICED: dict[Kind, str] = {
    "stay": r"(?i)(\ba|per|/) ?night|nightly",
    "meal": r"(?i)\b(restaurant|meal|dinner|lunch)",
}
_FREE = re.compile(
    r"(?i)\b(free|open|off|empty|clear|unplanned|blank|nothing|leisure|busy|rest|own|\w+selves|frei|libre)\b"
    r"|\bno \w|conference|meeting|wedding|don.t (book|plan)"
)
_AND_ANOTHER = re.compile(r"(?i) (?:and|but) (?!\d|the \d|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b)")
_OF_A_DIET = re.compile(r"(?i)meat|plant|animal|wheat|gluten|celiac|muslim|jewish|fleisch|viande|carne")
_DINNER = re.compile(r"(?i)\b(dinner|supper|evening|one night)\b")
_EARLY_OR_LATE = re.compile(r"(?i)\b(early|late|lie.ins?)\b")
_APART = re.compile(r"(?i)\b(own|separate|singles?|per person|shar\w+)\b")
_AN_OUTING = re.compile(r"(?i)activit|thing|sight|visit|tour|outing|excursion|attraction")
_A_TIME = "Does it mention a time of day?"
_LIKELY, _SURE = 0.35, 0.8


def steered(pattern: str) -> dict[str, Any]:
    return {"type": "string", "x-steer": f"^({pattern})$"}


def term_shapes(more: dict[str, Any]) -> list[dict[str, Any]]:
    """`more` are further fields of a wish."""
    return [
        *(record({stance: TEXT, "of": {"enum": list(KINDS)}} | more) for stance in ("want", "avoid")),
        *(record({key: {"enum": choices}}) for key, choices in _CHOICES.items()),
        *(record({key: steered(_CLOCK)}) for key in _HOURS),
        record({"free": steered(f"day|{'|'.join(PARTS_OF_A_DAY)}|{_CLOCK}-{_CLOCK}")}),
        record({"rooms": steered("each|[1-9][0-9]?")}),
        record({"activities_a_day": steered("[1-9]")}),
    ]


def _piece_with(wish: str, words: Source) -> str:
    pieces = (own for clause in words.clauses() for own in clause.split(" and "))
    return next((own for own in pieces if Source(own).hints_at(wish)), "")


def _hour_meant(key: str, value: str, words: Source) -> str:
    """The model is at sea with "half ten", and makes up an hour for "no late nights"."""
    half = re.search(r"(?i)\bhalf (?:past )?(\w+)", words.text)
    if hours := [int(own) for own in Source(half[1] if half else "").numbers if own < 12]:
        return f"{hours[0] + 12 * (value >= '12:00'):02}:30"
    vague = not words.states(value) and _EARLY_OR_LATE.search(words.text)
    return {"not_before": "10:00", "not_after": "21:00"}.get(key, value) if vague else value


def _own_clauses(key: str, value: str, words: Source) -> Source:
    """Those that tell of these hours. Another may name another day."""
    every = [Source(own) for clause in words.clauses() for own in _AND_ANOTHER.split(clause)]
    timed = [own.text for own in every if ":" in value and own.states(value[:5])]
    cued = [own.text for own in every if (_FREE if key == "free" else _EARLY_OR_LATE).search(own.text)]
    return Source(", ".join(timed or cued)) if timed or cued else words


def _names(words: Source, currency: str) -> bool:
    """By its sign, its code or its name."""
    sign = get_currency_symbol(currency, "en")[-1]
    named = words.hints_at(currency) or words.hints_at(get_currency_name(currency, locale="en"))
    return named or (not sign.isalpha() and sign in words.text)


@dataclass
class Stating:
    matcher: Matcher
    terms: Terms
    people: int
    dates: list[date]
    budget: dict[str, Any] | None = None
    said: list[str] = field(default_factory=list)
    """The words that something was read from."""

    def take(self, term: dict[str, Any], words: Source, day: date | None = None, part: str = "") -> bool:
        """Whether the term is one that the words bear out. A wish may be for one `day`, and one `part` of it."""
        (key, value), matcher = next(iter(term.items())), self.matcher
        if key in (*_HOURS, "free"):
            words = _own_clauses(key, value, words)
        if not self._is_founded(key, value, words):
            return False
        self.said.append(value)
        self.said += [*_WORDS.get(key, "").split(), *CUES.get(value, ())]
        if key in ("want", "avoid"):
            stance: Stance = "want" if key == "want" else "avoid"
            dines = "evening" * bool(_DINNER.search(_piece_with(value, words)))
            tastes = matcher.wish(value, stance, KINDS[term["of"]])
            self.add([own.at(day, part or dines * (own.kind == "meal")) for own in tastes])
        elif key == "budget" and (budget := re.fullmatch(BUDGET, value)):
            self._spend(int(budget[1]), budget[2], bool(budget[3]), words)
        elif key == "have":
            self.change(arranged=tuple({*self.terms.arranged, "stay" if value == "lodging" else "journey"}))
        elif key in _HOURS:
            self._limit_hours(key, value, words)
        elif key == "free":
            self._keep_free(value, words)
        elif key == "rooms":
            self.change(rooms=self.people if value == "each" else int(value))
        elif key == "activities_a_day":
            on = days_named(words, self.dates) or self.dates
            self.change(activities=self.terms.activities | dict.fromkeys(on, int(value)))
        elif key in ("pace", "style"):
            self.change(**{key: value})
        else:
            self.add(self._limits(key, value))
        return True

    def day_of(self, wish: str, words: Source) -> date | None:
        """The one day of the trip that the wish's own clause puts it on."""
        piece = _piece_with(wish, words)
        found = days_named(Source("".join(re.split(r"(?i)\b(?:on|for) ", piece, maxsplit=1)[1:])), self.dates)
        return found[0] if len(found) == 1 else None

    def _limit_hours(self, key: str, value: str, words: Source) -> None:
        """Of the days that the words name, or else of all."""
        value = _hour_meant(key, value, words)
        on, going_home = days_named(words, self.dates), re.search(r"(?i)\b(back|home)\b", words.text)
        if key == "back_by" or (key == "not_after" and going_home and on == self.dates[-1:]):
            self.change(back_by=value)
        elif on and (part := part_in(words)) and not words.states(value):
            self.add(kept_free([*on], part))
        elif on:
            self.add(
                kept_free([*on], between=(0, minute_of(value)) if key == "not_before" else (minute_of(value), DAY))
            )
        else:
            self.change(**{key: value})
            self.matcher.notes += [f"The hour is taken as {value}."] * (not words.states(value))

    def _keep_free(self, value: str, words: Source) -> None:
        hours = [minute_of(own) for own in value.split("-") if ":" in own and words.states(own)]
        part = part_in(words) or value * (value in PARTS_OF_A_DAY)
        on: list[date | None] = [*days_named(words, self.dates)]
        if not on and (hours[1:] or (part and re.search(rf"(?i)every|each|daily|{part}s", words.text))):
            on = [None]
        elif not on:
            on = [middle := self.dates[len(self.dates) // 2]]
            self.matcher.notes.append(f"The free {part or 'day'} is put on {wording.day_label(middle)}.")
        self.add(kept_free(on, part, (hours[0], hours[1] if hours[1] > hours[0] else DAY) if hours[1:] else None))

    def _spend(self, amount: int, currency: str, each: bool, words: Source) -> None:
        """An amount is for the whole trip, unless its own clause says that it is for a night, a meal or a day."""
        matcher, heads = self.matcher, self.people if each else 1
        if not (named := _names(words, currency)):
            currency = next((offer.currency for offer in matcher.inventory if offer.currency), currency)
        clause = next((own for own in words.clauses() if amount in Source(own).numbers), words.text)
        if kind := next((kind for kind, cue in _PRICED.items() if re.search(cue, clause)), None):
            said = f"no {kind} over {wording.money(Decimal(amount), currency)}{' a night' * (kind == 'stay')}"
            self.add(matcher.dearer_than(said, kind, amount))
            return
        days = len(self.dates) if re.search(r"(?i)(\ba|per|/) ?day\b(?! trip)|daily", clause) else 1
        self.budget = {"amount": amount * heads * days, "currency": currency}
        self.change(budget_each=amount * days if each else None)
        times = f" for each of {heads}" * (heads > 1) + f" on each of {days} days" * (days > 1)
        matcher.notes += [f"The budget is taken as {wording.money(Decimal(amount), currency)}{times}."] * bool(
            times or not named
        )

    def _limits(self, key: str, value: str) -> list[Taste]:
        matcher = self.matcher
        if key == "diet":
            return list(matcher.required(f"{value} food", value, ["meal"]))
        if key == "access":
            places = matcher.required("wheelchair access", value, ["stay", "meal", "activity"])
            return [*places, *matcher.without("wheelchair access", NO_WHEELCHAIR, ["journey"])]
        if key == "room":
            return (
                matcher.not_shared()
                if value == "not shared"
                else list(matcher.required(f"{value} rooms", value, ["stay"]))
            )
        if key == "allow":
            return matcher.allowing(value)
        return [Taste(said=f"not by {value}", stance="avoid", kind="journey", tags=(value,))]

    def _is_founded(self, key: str, value: str, words: Source) -> bool:
        says = self.matcher.planner.says
        if key == "budget":
            if not (budget := re.fullmatch(BUDGET, value)):
                return False
            amount = Decimal(budget[1])
            in_thousands = amount / 1000 in words.numbers and re.search(r"(?i)\d ?k\b|grand|thousand", words.text)
            is_money = _names(words, budget[2]) or says(words.text, "Does it mention an amount of money?", _SURE)
            return bool(in_thousands or (amount in words.numbers and is_money))
        if key in (*_HOURS, "free") and names_any_day(words) and not days_named(words, self.dates):
            return False
        if key in _HOURS:
            leaves_a_day = value < "17:00" if key == "not_before" else not "05:00" < value < "11:00"
            if not re.fullmatch(_CLOCK, value) or not (leaves_a_day or key == "back_by" or names_any_day(words)):
                return False
            vague = _EARLY_OR_LATE.search(words.text) or (part_in(words) and _FREE.search(words.text))
            return words.states(value) or (key != "back_by" and bool(vague or says(words.text, _A_TIME, 0.4)))
        if key == "free":
            spans = ":" in value and all(map(words.states, value.split("-")))
            return bool(self.dates and (spans or _FREE.search(words.text)))
        if key == "rooms":
            counted = (
                words.has_word("each") or _APART.search(words.text) if value == "each" else words.states(int(value))
            )
            return bool(counted and re.search(r"(?i)room|single|double|twin|zimmer|chambre|habitaci", words.text))
        if key == "activities_a_day":
            return words.states(int(value)) and words.counts_in("day") and bool(_AN_OUTING.search(words.text))
        if key in ("want", "avoid"):
            return words.hints_at(value) or says(words.text, f'Does it mention "{value}"?')
        if value == "pets":  # The model takes a love of animals for one.
            return not {*PETS, "furry"}.isdisjoint(words_of(words.text))
        if key == "have":
            return self.matcher.planner.yes("is_arranged", words=words.text) > 0.5
        if key == "not_by" or not (
            words.hints_at(value)
            or any(map(words.has_word, CUES.get(value, ())))
            or (key == "diet" and f" {value[:3]}" in f" {words.text}".lower())
        ):
            question = _QUESTIONS.get(value) or _QUESTIONS.get(key, "").format(value)
            doubtful = key == "diet" or (key == "not_by" and not words.hints_at(MODES[value]))
            question *= key != "diet" or bool(_OF_A_DIET.search(words.text))
            founded = bool(question) and says(words.text, question, 0.6 if doubtful else _LIKELY)
            if founded and key in ("diet", "access"):
                self.matcher.doubts.append(f"“{wording.clip(words.text, 80)}” is taken as: {value}.")
            return founded
        return key in _QUESTIONS

    def change(self, **fields: Any) -> None:
        self.terms = self.terms.model_copy(update=fields)

    def add(self, tastes: list[Taste]) -> None:
        """A later word on the same offers takes the place of an earlier one."""

        def outdated(old: Taste) -> bool:
            def shares(new: Taste) -> bool:
                return bool({*old.tags, *old.ids, *old.names} & {*new.tags, *new.ids, *new.names})

            return any(
                shares(new)
                and old.kind == new.kind
                and ((old.stance == "avoid") != (new.stance == "avoid") or (old.ids and old.ids == new.ids))
                and (new.day in (None, old.day) or (old.stance == new.stance == "want"))
                for new in tastes
            )

        self.change(tastes=tuple(dict.fromkeys([*(own for own in self.terms.tastes if not outdated(own)), *tastes])))
