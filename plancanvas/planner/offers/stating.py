"""The wishes and limits that a goal or an instruction can state, and what each does to the terms."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_name, get_currency_symbol

from plancanvas.domain import wording
from plancanvas.domain.offers import MODES, NO_WHEELCHAIR, Kind
from plancanvas.domain.terms import Taste, Terms
from plancanvas.planner.days import WEEKDAYS
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers.matching import Matcher, Stance
from plancanvas.planner.planner import TEXT, record

KINDS: dict[str, Kind] = {"food": "meal", "sight": "activity", "lodging": "stay"}
BUDGET = r"([0-9]{1,9}) ([A-Z]{3})( each)?"

_CLOCK = r"([01][0-9]|2[0-3]):[0-5][0-9]"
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
_WORDS = {"have": "hotel", "room": "room home", "not_by": "flight driving"}
"""Others that such a term accounts for."""
CUES = {
    "wheelchair": ("stairs", "mobility"),
    "pets": ("dog", "dogs", "cat", "cats", "pet"),
    "gluten-free": ("coeliac",),
}
"""Words that bear a term out though they do not spell it."""
_PRICED: dict[Kind, str] = {
    "stay": r"(?i)(\ba|per|/) ?night|nightly",
    "meal": r"(?i)\b(restaurant|meal|dinner|lunch)",
}
_A_TIME = "Does it mention a time of day?"
_LIKELY, _SURE = 0.35, 0.8


def steered(pattern: str) -> dict[str, Any]:
    return {"type": "string", "x-steer": f"^({pattern})$"}


def term_shapes(more: dict[str, Any]) -> list[dict[str, Any]]:
    """`more` are further fields of a wish."""
    return [
        *(record({stance: TEXT, "of": {"enum": list(KINDS)}} | more) for stance in ("want", "avoid")),
        *(record({key: {"enum": choices}}) for key, choices in _CHOICES.items()),
        *(record({key: steered(_CLOCK)}) for key in ("not_before", "not_after")),
    ]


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
        if not self._is_founded(key, value, words):
            return False
        self.said.append(value)
        self.said += [*_WORDS.get(key, "").split(), *CUES.get(value, ())]
        if key in ("want", "avoid"):
            stance: Stance = "want" if key == "want" else "avoid"
            self.add([own.at(day, part) for own in matcher.wish(value, stance, KINDS[term["of"]])])
        elif key == "budget" and (budget := re.fullmatch(BUDGET, value)):
            self._spend(int(budget[1]), budget[2], bool(budget[3]), words)
        elif key == "have":
            self.change(arranged=tuple({*self.terms.arranged, "stay" if value == "lodging" else "journey"}))
        elif key in ("pace", "style", "not_before", "not_after"):
            self.change(**{key: value})
        else:
            self.add(self._limits(key, value))
        return True

    def day_of(self, wish: str, words: Source) -> date | None:
        """The one day of the trip that the wish's own clause puts it on."""
        clause = next((own for own in words.clauses() if Source(own).hints_at(wish)), "")
        named = Source("".join(re.findall(r"(?i)\bon (?:the )?(\w+day)\b", clause)[:1])).weekdays()
        found = [day for day in self.dates if WEEKDAYS[day.weekday()] in named]
        return found[0] if len(found) == 1 and " and " not in clause else None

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
        if key in ("not_before", "not_after"):
            leaves_a_day = value < "17:00" if key == "not_before" else not "05:00" < value < "11:00"
            return (
                bool(re.fullmatch(_CLOCK, value))
                and leaves_a_day
                and (words.states(value) or says(words.text, _A_TIME, 0.4))
            )
        if key in ("want", "avoid"):
            return words.hints_at(value) or says(words.text, f'Does it mention "{value}"?')
        if key == "have":
            return self.matcher.planner.yes("is_arranged", words=words.text) > 0.5
        if key == "not_by" or not (
            words.hints_at(value)
            or any(map(words.has_word, CUES.get(value, ())))
            or (key == "diet" and f" {value[:3]}" in f" {words.text}".lower())
        ):
            question = _QUESTIONS.get(value) or _QUESTIONS.get(key, "").format(value)
            doubtful = key == "diet" or (key == "not_by" and not words.hints_at(MODES[value]))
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
