"""Tells whether a value that a model wrote can be found in what a person wrote. It reads no grammar."""

import calendar
import functools
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from itertools import groupby
from typing import Any

from babel.dates import get_day_names, get_month_names
from babel.units import get_unit_name
from unicode_rbnf import RbnfEngine

from plancanvas.domain.plans.context import decimal
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.wording import fold
from plancanvas.planner.days import HOLIDAY, UNITS, WEEKDAYS, nights_of, spans_in
from plancanvas.retrieval.text import FILLERS, terms

LANGUAGES = ("en", "de", "fr", "es", "it", "pt")

_NEARLY, _VERY_NEARLY = 0.75, 0.8
_SHORT_WEEKDAYS = ("lundi", "mardi", "jeudi", "lunes", "terca", "sexta")
_ENGLISH_TOO = {"due", "once", "sept", "cent", "cents", "elf", "seize", "doze", "quince", "null", "um", "un", "otto"}
"""Numbers in another of the languages."""
_ENGLISH = {word for word in FILLERS if len(word) > 2} - {"also", "are", "has", "her", "was", "will", "for", "some"}
_ENGLISH |= {"to", "of", "my", "we", "it", "is", "today", "tomorrow", *map(str.lower, WEEKDAYS)}
_CLAUSE_END = re.compile(r"(?:(?<!\d)|(?<=\b20\d\d))[.,:](?=\s)|[.,:](?=\s\D)(?<!\d\.)|[;!?\n()]|\s[-–—]\s")
_LITERAL = re.compile(
    r"(?<![^\s'\"(])(/\w[\w./-]+|[\w.+-]+@[\w.-]+|\+?\d{5,30}\b|[a-fA-F\d]{8}[a-fA-F\d-]{8,}|[#@][a-z][\w-]+|[A-Z]+-\d{3,}"
    r"|[A-Z][A-Z\d]*_[A-Z\d_]+|\.[a-z]\w+)"
)
_COUNT = re.compile(
    r"(?:\S+ |^)(\d{1,4})(?:(?<![3-9]\d)(?:st|nd|rd|th))?(?=[,.]?(?: |$))"
    r"(?! ?(?:year|yr|months? (?:old|pregnant)))(?=( \w+)?)"
)
_CLOCK = re.compile(r"(?<![\w:.-])([01]?\d|2[0-3])(?:(?::|\.(?=\d\d ?[ap]m))([0-5]\d))?(?: ?([ap])\.?m)?(?![\w:])")
_DENIAL = re.compile(
    r"(?i)\b(no|not|nothing|never|without|nichts?|kein\w*|ohne|pas|sans|sin|non|senza|n[aã]o|sem)\b|n['’]t\b"
)
_REFUSAL = re.compile(rf"{_DENIAL.pattern}|\b(drop|remove|skip|forget|cancel|lose|scrap|exclud\w+|except)\b")
_TURN = re.compile(r"(?i)\bbut\b|\band (?:add|keep|get)\b")
_PER = {"a", "per", "pro", "par", "por", "each", "every"}
_A_HEAD = re.compile(
    r"\b(each|apiece|chacune?|cada|ciascun[oa]|je|jeder?)\b|(?<![a-z])p[./]?p(pn|pd)?\b"
    r"|(\b(a|per|pro|par|por)\s+|/ ?)(pers\w*|pess\w*|head|adult\w*|travell?er|guest|pax|kopf|nase|tete|testa|cabeza)\b"
)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", fold(text))


@functools.cache
def _spelled() -> dict[str, int]:
    engines = [RbnfEngine.for_language(language) for language in LANGUAGES]
    return {
        fold(text): number
        for engine in engines
        for number in (*range(31), *range(40, 101, 10))
        for text in engine.format_number(number).text_by_ruleset.values()
    }


@functools.lru_cache(maxsize=10_000)
def _number_words_like(word: str) -> list[str]:
    if word in _spelled():
        return [word]
    return get_close_matches(word, _spelled(), 1, 0.88) if len(word) > 4 and word.isalpha() else []


@functools.cache
def _names_for(english: str) -> set[str]:
    """A weekday or a month in each language, whole and cut short."""
    if english in WEEKDAYS:
        names = [get_day_names("wide", locale=language)[WEEKDAYS.index(english)] for language in LANGUAGES]
    else:
        names = [get_month_names("wide", locale=language)[wording.MONTHS.index(english) + 1] for language in LANGUAGES]
    return {words_of(name)[0][:length] for name in names for length in (3, 4, 5, 20)}


@functools.cache
def _names_but(english: str) -> set[str]:
    return {name for own in (*WEEKDAYS, *wording.MONTHS) if own != english for name in _names_for(own)}


class Source:
    """A goal, an instruction or a fact."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._folded, self._words = fold(text), words_of(text)

    @functools.cached_property
    def numbers(self) -> set[Decimal]:
        """A comma and a point may each mark the decimals or the thousands."""
        found = {Decimal(int(word)) for word in self._words if word.isdecimal() and len(word) < 40}
        for written in _NUMBER.findall(self.text):
            spellings = (written.replace(",", ""), written.replace(".", "").replace(",", "."))
            found |= {number for spelling in spellings if (number := decimal(spelling)) is not None}
        words = set(self._words)
        words -= _ENGLISH_TOO if words & _ENGLISH else set()
        spelled = (own for word in words for own in _number_words_like(word))
        return found | {Decimal(_spelled()[word]) for word in spelled}

    @property
    def plain_numbers(self) -> set[Decimal]:
        """Those that are no length of time."""
        return self.numbers - self.lengths

    @property
    def denies(self) -> bool:
        return bool(_DENIAL.search(self.text))

    @property
    def refuses(self) -> bool:
        return bool(_REFUSAL.search(self.text))

    @property
    def is_by_the_head(self) -> bool:
        return bool(_A_HEAD.search(self._folded))

    def refused(self, things: Sequence[str]) -> list[str]:
        """Those that a denial is about: the ones after it in its clause, or if there are none, the ones before it."""
        found = []
        for part in (part for clause in self.clauses() for part in _TURN.split(clause)):
            if refusal := _REFUSAL.search(part):
                after, before = Source(part[refusal.end() :]), Source(part[: refusal.start()])
                found += list(filter(after.states, things)) or list(filter(before.states, things))
        return found

    @property
    def counts_time(self) -> bool:
        return any(map(self.counts_in, UNITS))

    @functools.cached_property
    def lengths(self) -> set[Decimal]:
        """The numbers that count nights, days or weeks, as in "two more nights", but not in "200 a night"."""
        return {
            number
            for words in map(words_of, self.clauses())
            for at, word in enumerate(words)
            for number in Source(word).numbers
            if Source(" ".join(words[at + 1 : at + 3])).counts_time and words[at + 1] not in _PER
        }

    def without(self, text: str) -> "Source":
        """What is left when each of the text's numbers is taken out once."""
        left = list(self._words)
        for number in filter(str.isdecimal, words_of(text)):
            if word := next((own for own in left if Source(own).numbers == Source(number).numbers), ""):
                left.remove(word)
        return Source(" ".join(left))

    def has_word(self, word: str) -> bool:
        """A longer word may be misspelt or inflected."""
        if word in self._words:
            return True
        return (
            len(word) > 3
            and word.isalpha()
            and bool(get_close_matches(word, self._words, 1, _NEARLY if len(word) > 5 else _VERY_NEARLY))
        )

    def share(self, text: str) -> float:
        """How many of a text's words are here, from 0 to 1."""
        own = words_of(text)
        return sum(map(self.has_word, own)) / len(own) if own else float(text in self.text)

    def states(self, value: Any) -> bool:
        if value is None or isinstance(value, bool) or pointers.is_placeholder(value):
            return False
        if isinstance(value, dict | list):
            return all(self.states(leaf) for _, leaf in pointers.leaves([value]))
        if isinstance(value, str) and value.isdecimal() and len(value) < 3:
            return Decimal(value) in self.numbers
        if not isinstance(value, str):
            return abs(Decimal(str(value))) in self.numbers
        if day := wording.as_date(value):
            return self.names_day(day)
        if clock := re.fullmatch(r"(\d\d?):\d\d(:\d\d)?", value):
            return bool({int(clock[1]), int(clock[1]) % 12} & self.numbers)
        if re.search(r"[@/\\]|\w[.\d]\w", value):  # An address or a key is another if one letter differs.
            return all(word in self._words for word in own) if (own := words_of(value)) else value in self.text
        return self.share(value) == 1

    def hints_at(self, value: Any) -> bool:
        """Whether it may be something from here in another form: longer, shorter, or in other units."""
        if isinstance(value, dict | list) and not pointers.is_placeholder(value):
            return any(self.hints_at(leaf) for _, leaf in pointers.leaves([value]))
        if isinstance(value, str):
            own = words_of(value)
            initials = "".join(word[0] for word in own[:2])
            return self.states(value) or any(
                (len(word) > 2 and word not in FILLERS and self.has_word(word))
                or any(
                    len(other) > 1 and _abbreviates(word, other, initials)
                    for other in self._words
                    if word not in FILLERS and other not in FILLERS
                )
                for word in own
            )
        if type(value) not in (int, float):
            return False
        size = abs(Decimal(str(value)))
        scaled = (size, size * 100, *(size / factor for factor in (7, 12, 24, 60, 100, 1000, 3600, 10**6, 10**9)))
        return any(own in self.numbers for own in scaled)

    def names_day(self, day: date) -> bool:
        return day.day in self.numbers and (self._names(wording.MONTHS[day.month - 1]) or day.month in self.numbers)

    def numbers_day(self, day: date) -> bool:
        """By its date, or as in "the 4th"."""
        return self.names_day(day) or bool(re.search(rf"\b{day.day}(st|nd|rd|th)\b", self._folded))

    def gives(self, written: str) -> bool:
        """Whether a day or a length, in the forms of `days`, is said here rather than worked out or made up."""
        parts = written.split()
        if len(parts) > 1 and parts[0].isdecimal() and parts[1] in wording.MONTHS:
            return int(parts[0]) in self.numbers
        counts = [int(part) for part in parts if part.isdecimal() and len(part) < 4]
        names = [part for part in parts if part in WEEKDAYS or part in wording.MONTHS]
        return all(count in self.numbers or count == 1 for count in counts) and all(map(self._names, names[-1:]))

    def weekdays(self) -> list[str]:
        """Only English ones may be cut short, or "don't" would be Donnerstag, and "same" samedi."""
        english = [word for word in self._words if any(fold(name).startswith(word) for name in WEEKDAYS)]
        whole = [word for word in self._words if len(word) > 5 or word in _SHORT_WEEKDAYS]
        return [weekday for weekday in WEEKDAYS if Source(" ".join([*english, *whole])).gives(weekday)]

    @property
    def has_a_day(self) -> bool:
        """Whether this English text names one. "May" and short forms are other words too."""
        names = (*WEEKDAYS, *calendar.month_name[1:], "tomorrow")
        named = {name.lower() for name in names} & set(self._words)
        dated = _ISO_DAY.search(self.text) or HOLIDAY.search(self.text) or spans_in(self.text)
        return bool(named - {"may"} or (named and self.numbers) or dated)

    @property
    def names_a_day(self) -> bool:
        """By its weekday, by its date, or by its number alone."""
        return bool(self.has_a_day or self.weekdays() or re.search(r"\bthe \d\d?(st|nd|rd|th)\b", self._folded))

    @property
    def clocks(self) -> list[str]:
        """Its times of day that can be nothing else, as HH:MM."""
        return [
            f"{int(hour) % 12 + 12 * (half == 'p') if half else int(hour):02}:{minute or '00'}"
            for hour, minute, half in _CLOCK.findall(self._folded)
            if half or minute
        ]

    def without_own_sums(self, written: str) -> str:
        """A text without the date that a model has counted to and put beside the person's words for it."""
        given = {int(word) for word in self._words if word.isdecimal() and len(word) < 3}
        rest = _ISO_DAY.sub(lambda day: day[0] * (int(day[0][8:]) in given), written).strip(" ,()")
        return rest if rest != written.strip(" ,()") and words_of(rest) and self.hints_at(rest) else written

    def counts_in(self, unit: str) -> bool:
        """Whether it speaks of nights, of days or of weeks."""
        names = (fold(get_unit_name(f"duration-{unit}", locale=own) or unit) for own in LANGUAGES if unit in UNITS)
        return any(self._has_name(name) or name[:-1] in self._words for name in names)

    def _has_name(self, name: str) -> bool:
        """A slip keeps the first letter: flights and sights are no nights. Nor is the German for "to"."""
        return Source(" ".join(word for word in self._words if word[0] == name[0] and word != "nach")).has_word(name)

    def lasts(self, length: str) -> bool:
        """Whether it names this length of time. A model may write a week as seven days, or a night as a day."""
        weeks, odd = divmod(nights_of(length, last=False) or 1, 7)
        in_weeks = not odd and self.counts_in("week") and self.gives(f"{weeks} weeks")
        return in_weeks or (self.gives(length) and self.counts_time)

    def _names(self, english: str) -> bool:
        """It may be misspelt, but Tuesday is no slip for Thursday, nor "coming" for "domingo"."""
        rest = Source(" ".join(word for word in self._words if word not in _names_but(english)))
        return any(name in self._words or (len(name) > 5 and rest._has_name(name)) for name in _names_for(english))

    def literals_missing_from(self, text: str) -> list[str]:
        """The paths, addresses, keys and long numbers here that the text lacks."""
        other, found = Source(text), (own.rstrip(".") for own in _LITERAL.findall(self.text))
        return [
            own
            for own in found
            if not (other.hints_at(int(own)) if own.isdecimal() else fold(own).lstrip("#@+") in other._folded)
        ]

    def numbers_missing_from(self, text: str) -> list[str]:
        """Each small number that stands alone here and that the text lacks, with the word before it and any unit."""
        given = Source(re.sub(r"\d+\.\d*[1-9]\d*", "", text)).numbers  # 12.37 does not account for the 12th.
        missing = (own for own in _COUNT.finditer(self.text) if int(own[1]) not in given)
        units = ((own[0], Source(own[2] or "")) for own in missing)
        return [count + unit.text * (unit.counts_time or unit.has_a_day) for count, unit in units]

    def clauses(self) -> list[str]:
        return [clause for part in _CLAUSE_END.split(self.text) if words_of(clause := part.strip(" ."))]

    def parts_left_by(self, taken: "Source") -> list[str]:
        """The runs of words, short of the whole, that lie between those that were taken and say something."""
        runs = groupby(self.text.split(), lambda word: bool(terms(word)) and taken.share(word) == 1)
        parts = (" ".join(run) for is_taken, run in runs if not is_taken)
        return [own for own in parts if own != self.text and any(len(one) > 2 and one.isalpha() for one in terms(own))]

    def left_by(self, taken: Iterable[str]) -> list[str]:
        """The clauses that share nothing with what was taken from here."""
        used = Source(" ".join(taken))
        for name in (*WEEKDAYS, *wording.MONTHS):
            used._words += _names_for(name) if fold(name) in used._words else []
        return [
            clause
            for clause in self.clauses()
            if not Source(clause).numbers & used.numbers
            and not any(len(word) > 2 and used.has_word(word) for word in words_of(clause))
        ]


def _abbreviates(word: str, other: str, initials: str) -> bool:
    short, long = sorted((word, other), key=len)
    return (len(short) > 2 and long.startswith(short)) or (
        initials[1:].isalpha() and other[:2] == initials and len(other) < 4
    )
