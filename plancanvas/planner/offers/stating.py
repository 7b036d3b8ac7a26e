"""What each wish or limit of a goal or an instruction does to the terms."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from plancanvas.domain.trips.hours import DAY
from plancanvas.domain.trips.offers import MODES, NO_WHEELCHAIR, Kind, minute_of
from plancanvas.domain.trips.terms import PARTS_OF_A_DAY, Taste, Terms
from plancanvas.domain.values import wording
from plancanvas.domain.values.wording import fold
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers import restricting
from plancanvas.planner.offers.forms import BUDGET, HOURS, KINDS
from plancanvas.planner.offers.founding import CUES, hour_meant, is_founded, names_currency, own_clauses
from plancanvas.planner.offers.matching import Matcher, Stance
from plancanvas.planner.offers.when import days_named, kept_free, part_in, tells_hour

_WORDS = {
    "have": "hotel",
    "budget": "budget",
    "style": "cheap possible luxury",
    "room": "room home",
    "not_by": "flight driving",
    "free": "keep leave free",
    "back_by": "back home need",
    "rooms": "rooms each single double twin",
    "activities_a_day": "activity day",
}
"""Others that such a term accounts for."""
_PRICED: dict[Kind, str] = {
    "stay": r"(?i)(\ba|per|/) ?night|nightly",
    "meal": r"(?i)\b(restaurant|meal|dinner|lunch)",
}
_ONE_APART = re.compile(r"(?i)^(?!.*\b(each|every\w*|all)\b).*\b(her|his|my) own\b")
_WHOLLY = re.compile(r"(?i)\b(completely|entirely|totally|at all)\b")
_DAILY = re.compile(r"(?i)\b(every|each|hotel|nights|evenings)\b")
_DINNER = re.compile(r"(?i)\b(dinner|supper|evening|one night)\b")


def _piece_with(wish: str, words: Source) -> str:
    pieces = (own for clause in words.clauses() for own in clause.split(" and "))
    return next((own for own in pieces if Source(own).hints_at(wish)), "")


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
        if key in (*HOURS, "free"):
            words = own_clauses(key, value, words)
        if (
            key == "not_by"
            and not words.hints_at(MODES[value])
            and (shunned := restricting.not_with(matcher, words.text))
        ):
            self.add(shunned)
            self.said += [own.said for own in shunned]
            return True
        if not is_founded(matcher, self.dates, key, value, words):
            return False
        self.said.append(value)
        self.said += [*_WORDS.get(key, "").split(), *CUES.get(value, ())]
        if key in ("want", "avoid"):
            stance: Stance = "want" if key == "want" else "avoid"
            dines = "evening" * bool(_DINNER.search(_piece_with(value, words)))
            town = self._town_of(_piece_with(value, words))
            tastes = matcher.within(town).wish(value, stance, KINDS[term["of"]])
            tastes = [own.at(day, part or dines * (own.kind == "meal"), town) for own in tastes]
            self.add(self._as_either(tastes, words))
        elif key == "budget" and (budget := re.fullmatch(BUDGET, value)):
            self._spend(int(budget[1]), budget[2], bool(budget[3]), words)
        elif key == "have":
            self.change(arranged=tuple({*self.terms.arranged, "stay" if value == "lodging" else "journey"}))
        elif key in HOURS:
            self._limit_hours(key, value, words)
        elif key == "free":
            self._keep_free(value, words)
        elif key == "rooms" and value == "each" and _ONE_APART.search(words.text):
            self.change(rooms=1 + self.people // 2)
            matcher.notes.append("One traveller has a room alone, and the others share by twos.")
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

    def _town_of(self, piece: str) -> str:
        """The one town, of several, that the piece ends in, as "no museums in Porto" does."""
        names = [self.matcher.inventory.names.get(key, key) for key in self.matcher.towns]
        named = [name for name in names if Source(piece).states(name)]
        place = re.split(r"(?i)\bin ", piece)[1:][-1:]
        return named[0] if names[1:] and len(named) == 1 and place and Source(place[0]).states(named[0]) else ""

    def _as_either(self, tastes: list[Taste], words: Source) -> list[Taste]:
        """Two wishes with "or" between them are one, which the offers of both serve."""
        for new in tastes:
            for old in (own for own in (*self.terms.tastes, *tastes) if own is not new and own.kind == new.kind):
                last, first = words_of(old.said)[-1:], words_of(new.said)[:1]
                either = rf"\b{''.join(last)[:5]}\w* or (?:\w+ ){{0,2}}{''.join(first)[:5]}"
                if old.stance == new.stance == "want" and re.search(either, fold(words.text)):
                    self.change(tastes=tuple(own for own in self.terms.tastes if own != old))
                    both = {"said": f"{old.said} or {new.said}", "tags": old.tags + new.tags, "ids": old.ids + new.ids}
                    return [new.model_copy(update=both), *(own for own in tastes if own not in (old, new))]
        return tastes

    def take_on_trust(self, term: dict[str, Any], words: Source) -> bool:
        """A wish that the words do not spell may be their translation. It counts if the offers have it, as a doubt."""
        (key, value), matcher = next(iter(term.items())), self.matcher
        trial = Matcher(matcher.planner, matcher.inventory, matcher.towns, matcher.bedless)
        tastes = trial.wish(value, "want" if key == "want" else "avoid", KINDS[term["of"]])
        if tastes:
            self.add(tastes)
            matcher.doubts.append(f"“{wording.clip(words.text, 80)}” is taken as: {tastes[0].said}.")
        return bool(tastes)

    def day_of(self, wish: str, words: Source) -> date | None:
        """The one day of the trip that the wish's own clause puts it on."""
        piece = _piece_with(wish, words)
        found = days_named(Source("".join(re.split(r"(?i)\b(?:on|for) ", piece, maxsplit=1)[1:])), self.dates)
        return found[0] if len(found) == 1 else None

    def _limit_hours(self, key: str, value: str, words: Source) -> None:
        """Of the days that the words name, or else of all."""
        value = hour_meant(key, value, words)
        on, going_home = days_named(words, self.dates), re.search(r"(?i)\b(back|home)\b", words.text)
        key = "not_after" if key == "back_by" and _DAILY.search(words.text) else key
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
        hours = [minute_of(own) for own in value.split("-") if ":" in own and tells_hour(words, own)]
        part = part_in(words) or value * (value in PARTS_OF_A_DAY)
        on: list[date | None] = [*days_named(words, self.dates)]
        if not on and (hours[1:] or (part and re.search(rf"(?i)every|each|daily|{part}s", words.text))):
            on = [None]
        elif not on:
            on = [middle := self.dates[len(self.dates) // 2]]
            self.matcher.notes.append(f"The free {part or 'day'} is put on {wording.day_label(middle)}.")
        whole = (0, DAY) if not part and _WHOLLY.search(words.text) else None
        self.add(kept_free(on, part, (hours[0], hours[1] if hours[1] > hours[0] else DAY) if hours[1:] else whole))

    def _spend(self, amount: int, currency: str, each: bool, words: Source) -> None:
        """An amount is for the whole trip, unless its own clause says that it is for a night, a meal or a day."""
        clause = next((own for own in words.clauses() if amount in Source(own).numbers), words.text)
        in_all = re.search(r"(?i)\b(all.in|in total|total|altogether)\b(?!.*(each|head|person|pp))", words.text)
        each = each and Source(clause).is_by_the_head and not in_all
        matcher, heads = self.matcher, self.people if each else 1
        if not (named := names_currency(words, currency)):
            currency = next((offer.currency for offer in matcher.inventory if offer.currency), currency)
        if kind := next((kind for kind, cue in _PRICED.items() if re.search(cue, clause)), None):
            said = f"no {kind} over {wording.money(Decimal(amount), currency)}{' a night' * (kind == 'stay')}"
            town = self._town_of(clause)
            self.add([own.at(None, "", town) for own in restricting.dearer_than(matcher, said, kind, amount)])
            return
        days = len(self.dates) if re.search(r"(?i)(\ba|per|/) ?day\b(?! trip)|daily", clause) else 1
        self.budget = {"amount": amount * heads * days, "currency": currency}
        self.change(budget_each=amount * days if each else None)
        times = f" for each of {heads}" * (heads > 1) + f" on each of {days} days" * (days > 1)
        matcher.notes[:] = [own for own in matcher.notes if not own.startswith("The budget")]
        matcher.notes += [f"The budget is taken as {wording.money(Decimal(amount), currency)}{times}."] * bool(
            times or not named
        )

    def _limits(self, key: str, value: str) -> list[Taste]:
        matcher = self.matcher
        if key == "diet":
            return list(restricting.required(matcher, f"{value} food", value, ["meal"]))
        if key == "access":
            places = restricting.required(matcher, "wheelchair access", value, ["stay", "meal", "activity"])
            return [*places, *restricting.without(matcher, "wheelchair access", NO_WHEELCHAIR, ["journey"])]
        if key == "room":
            return (
                restricting.not_shared(matcher)
                if value == "not shared"
                else list(restricting.required(matcher, f"{value} rooms", value, ["stay"]))
            )
        if key == "allow":
            return restricting.allowing(matcher, value)
        return [Taste(said=f"not by {value}", stance="avoid", kind="journey", tags=(value,))]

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
                and (new.town in ("", old.town) or (not old.town and old.stance == "avoid"))
                and ((old.stance == "avoid") != (new.stance == "avoid") or (old.ids and old.ids == new.ids))
                and (new.day in (None, old.day) or (old.stance == new.stance == "want"))
                for new in tastes
            )

        self.change(tastes=tuple(dict.fromkeys([*(own for own in self.terms.tastes if not outdated(own)), *tastes])))
