"""What a text states: its dates, numbers and names. A model's values are held against these."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from plancanvas.domain import wording
from plancanvas.domain.context import Context
from plancanvas.planner import dates
from plancanvas.retrieval.text import FILLERS, fold, terms, words

_NUMBER = re.compile(
    rf"(?<![\w.:/])(-?\d{{1,3}}(?:,\d{{3}}){{1,4}}(?:\.\d+)?|-?\d{{1,15}}(?:\.\d+)?)(?![\d/])|\b({'|'.join(dates.NUMBER_WORDS)})\b",
    re.IGNORECASE,
)
_UNITS = {
    "day": "days", "days": "days", "night": "days", "nights": "days", "week": "weeks", "weeks": "weeks",
    "hour": "time", "hours": "time", "minute": "time", "minutes": "time",
    "people": "people", "person": "people", "persons": "people", "adult": "people", "adults": "people",
    "guests": "people", "travellers": "people", "travelers": "people", "passengers": "people", "friends": "people",
    "party": "people", "visitors": "people",
    "euro": "money", "euros": "money", "dollars": "money", "pounds": "money", "eur": "money", "usd": "money",
    "money": "money", "price": "money",
    "km": "distance", "miles": "distance", "bag": "bags", "bags": "bags",
}  # fmt: skip
_NAME = re.compile(r"(?<![\w'’])[^\W\d_a-zß-ÿ][\w'’-]*(?:\s+(?:(?:de|da|do|del|am|upon)\s+)?[^\W\d_a-zß-ÿ][\w'’-]*)*")
_STREET = re.compile(r"(?: [A-Z][a-z]+){1,3} (?:St|Street|Ave|Avenue|Rd|Road|Blvd|Lane|Drive)\b")
_ROLES = {"from": "source", "leaving": "source", "in": "place", "to": "place", "at": "place", "near": "place",
          "around": "place", "visit": "place", "visiting": "place", "via": "place"}  # fmt: skip
_RANGE = re.compile(r"['\",\s]*(?:[-–—]|to|and|until|till|through)?\s*(?:the\s+)?['\"]?", re.IGNORECASE)
_COMING_BACK = re.compile(r"\b(?:return\w*|back|until|till|leav\w+|out|end\w*)\b", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(?:no|not|without|avoid|never|except|hate|instead of|rather than|\w+n['’]t)\s+(?:\w+\s+){0,2}$"
)


@dataclass(frozen=True)
class Quantity:
    value: int | float
    unit: str
    """What it counts ("people", "days", "money" and so on); empty if the text does not say."""
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    """The stems of the words beside it, the nearest first."""
    percent: bool = False


def unit_in(text: str) -> str:
    """What a field counts, going by its name and description."""
    return next((_UNITS[word] for word in words(text) if word in _UNITS), "")


class Facts:
    def __init__(
        self, text: str, today: date, earliest: date | None = None, given: Collection[Any] = (), context: Context = None
    ) -> None:
        """`given` are the values in the `context`, which the user supplied apart from the text."""
        self.text, self.context = text, context
        self._given = {fold(str(value)) for value in given}
        self.days, self._spans, self._today = dates.find_days(text, today, earliest or today)
        times = list(dates.find_times(text))
        self.times = [time for time, _ in times]
        self._spans += [span for _, span in times]
        self._folded = fold(text)

    def part(self, clause: str) -> "Facts":
        """What one clause states. A date in it may lack the year that the whole text gives it."""
        earliest = min((day.value for day in self.days), default=None)
        return Facts(clause, self._today, earliest, self._given, self.context)

    @cached_property
    def undated(self) -> str:
        """The text with its dates and times blanked out."""
        letters = list(self.text)
        for start, end in self._spans:
            letters[start:end] = " " * (end - start)
        return "".join(letters)

    @cached_property
    def last_day(self) -> date | None:
        """The end of the period that the text is about, stated or worked out from its length."""
        if not self.days:
            return None
        first, last = min(self.days, key=lambda day: day.value), max(self.days, key=lambda day: day.value)
        between = self.text[first.span[1] : last.span[0]]
        if first.value < last.value and (_RANGE.fullmatch(between) or _COMING_BACK.search(between)):
            return last.value
        nights = dates.find_nights(self.text)
        return max(last.value, dates.later(first.value, nights)) if nights else None

    @cached_property
    def quantities(self) -> list[Quantity]:
        found = []
        for match in _NUMBER.finditer(self.undated):
            digits = (match[1] or "").replace(",", "")
            value = dates.count_of(match[2]) if match[2] else float(digits) if "." in digits else int(digits)
            if "." in digits and re.match(r"°? ?[WS]\b", self.undated[match.end() : match.end() + 4]):
                value = -value
            if _STREET.match(self.undated, match.end()):
                continue  # A house number counts nothing.
            lead = re.split(r"[,;.!?]\s|\d|\band\b", self.undated[max(0, match.start() - 60) : match.start()])[-1]
            rest = self.undated[match.end() : match.end() + 40]
            tail = re.split(r"[,;.!?\d]|\b(?:and|with|for|at|in|on|to|from|by|over)\b", rest)[0]
            percent = re.match(r"\s*(%|percent)", rest) is not None
            beside = tuple(reversed(terms(lead)[-3:])), tuple(terms(tail)[:3])
            found.append(Quantity(value, self._unit(match), *beside, percent))
        return list(dict.fromkeys(found))

    def _unit(self, match: re.Match[str]) -> str:
        before, after = self.undated[: match.start()].lower(), self.undated[match.end() :]
        following = words(re.split(r"[,.;]", after)[0])[:1]
        if before.rstrip().endswith(("€", "$", "£")) or after.lstrip().startswith(("€", "$", "£")):
            return "money"
        if following and following[0] in _UNITS:
            return _UNITS[following[0]]
        bare = not following or following[0] in FILLERS | {"now", "instead", "next", "starting", "flying"}
        return "people" if bare and re.search(r"\b(for|are|we['’]re|(family|group|party) of) $", before) else ""

    @cached_property
    def names(self) -> list[str]:
        """Capitalised phrases, apart from the word that opens a sentence."""
        found = []
        for match in _NAME.finditer(self.undated):
            name = match[0]
            if not self.text[: match.start()].strip() or self.text[: match.start()].rstrip()[-1] in ".!?":
                name = name.partition(" ")[2].strip()
            if terms(name) and not name.startswith(("I'", "I’")):
                found.append(name)
        return list(dict.fromkeys(found))

    @cached_property
    def places(self) -> list[str]:
        """The names of where things happen, as against where a journey starts."""
        return [name for name in self.names if self.role(name) == "place"]

    def role(self, value: str) -> str:
        """ "source" for what follows "from", "place" for what follows "in" or "to", otherwise empty."""
        match = re.search(rf"\b({'|'.join(_ROLES)})\s+(?:the\s+)?{re.escape(fold(value))}(?!\w)", self._folded)
        return _ROLES[match[1]] if match else ""

    def quotes(self, value: str) -> bool:
        """Whether the text holds these very words. Scripts without spaces have no word edges to respect."""
        folded = fold(value).strip()
        edges = (r"(?<![a-z0-9])", r"(?![a-z0-9])")
        return bool(folded) and re.search(re.escape(folded).join(edges), self._folded) is not None

    def mentions(self, choice: Any) -> bool:
        """Whether the text asks for this choice, in any inflection, and does not rule it out."""
        return self._stance(choice) is True

    def rules_out(self, choice: Any) -> bool:
        return self._stance(choice) is False

    def _stance(self, choice: Any) -> bool | None:
        wanted = terms(str(choice))
        if len(str(choice)) == 1 or not wanted:
            return re.search(rf"(?<![\w'’]){re.escape(str(choice))}\b", self.text, re.IGNORECASE) is not None or None
        if (
            str(choice).isupper()
            and len(wanted[0]) == 3
            and re.search(rf"\b{re.escape(wanted[0])}\w?s?\b", self._folded)
        ):
            return True  # A code that shortens the word, as EUR does "euros".
        for at, (start, first) in enumerate(self._spoken):
            if first == wanted[0] and [stem for _, stem in self._spoken[at : at + len(wanted)]] == wanted:
                return not _NEGATION.search(self._folded[max(0, start - 80) : start])
        return None

    @cached_property
    def _spoken(self) -> list[tuple[int, str]]:
        return [(match.start(), stem) for match in re.finditer(r"[^\W_]+", self._folded) for stem in terms(match[0])]

    def states(self, value: Any) -> bool:
        """Whether the text gives this value outright."""
        if isinstance(value, bool):
            return False
        if isinstance(value, int | float):
            return any(quantity.value == value for quantity in self.quantities) or (
                value >= 1000 and self.quotes(str(value))
            )
        if isinstance(value, str) and any(
            value == found.value.strftime(form) for found in self.days if found.exact for form in dates.OTHER_FORMS
        ):
            return True
        if day := wording.as_date(value):
            timed = len(value) == len("2027-05-12") or value[11:16] in self.times
            return timed and any(found.value == day and found.exact for found in self.days)
        return isinstance(value, str) and (
            value.removesuffix(":00") in self.times or value in self.times or self.quotes(value)
        )

    def supports(self, value: Any) -> bool:
        """Whether the value follows from the text, or is made of its words."""
        if self.states(value) or fold(str(value)) in self._given:
            return True
        if day := wording.as_date(value):
            known = [found.value for found in self.days]
            return bool(known) and min(known) <= day <= dates.later(max([*known, self.last_day or day.min]), 1)
        if not isinstance(value, str):
            return False
        wanted, spoken = terms(value), set(terms(self.text))
        return bool(wanted) and 3 * sum(term in spoken for term in wanted) >= 2 * len(wanted)

    def gist(self, clause: str, place: str = "") -> str:
        """A clause without its dates and with `place` for its places, which would outweigh what it asks for."""
        start = self.text.find(clause)
        plain = self.undated[start : start + len(clause)] if start >= 0 else clause
        for name in self.names:
            if self.role(name):
                plain = plain.replace(name, place)
        kept = re.sub(
            r"\b(?:(?:from|on|in|to|at|until|near)\s+)+(?=(?:for|by|with)\b|$)", "", " ".join(plain.split()) + " "
        )
        return kept.strip() if terms(kept) else ""
