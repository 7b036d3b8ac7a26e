"""Reads a profile and an environment as facts, each with what it implies in the words that tools use."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from plancanvas.domain import context as contexts
from plancanvas.domain import pointers, wording
from plancanvas.domain.context import Context
from plancanvas.planner.dates import COUNT, count_of
from plancanvas.retrieval.text import terms
from plancanvas.secrecy import is_secret


@dataclass(frozen=True)
class Meaning:
    key: str
    value: str
    """Patterns for a fact's key and value."""
    cues: str
    """Words that a fitting tool, option or choice would have."""
    grades: str = ""
    about: str = ""
    """`grades` such as "low" count only for an argument that has one of the words in `about`."""
    thrift: int = 0
    """1 for the cheapest of choices that run from cheap to dear, and -1 for the dearest."""


_MONEY = "budget|spend|income|price"
_PRICED = "price cost budget fare"
_MEANINGS = (
    Meaning(
        _MONEY,
        r"\b(tight|low|cheap|small|budget|limited|frugal|modest)\b",
        "cheap cheapest budget discount affordable low-cost",
        "low",
        _PRICED,
        1,
    ),
    Meaning(_MONEY, r"^(mid|medium|moderate|average)", "mid-range", "medium moderate", _PRICED),
    Meaning(_MONEY, r"\b(high|luxur\w+|generous|premium|unlimited)\b", "luxury premium", "high expensive", _PRICED, -1),
    Meaning(
        "",
        r"wheelchair|crutch|walker|rollator|step.free|(limited|reduced) mobility",
        "wheelchair accessible step-free barrier-free",
    ),
    Meaning("mobility", r"limited|reduced|impaired", "wheelchair accessible step-free barrier-free"),
    Meaning("", r"\bblind|low vision|visually impaired", "audio spoken voice"),
    Meaning("", r"\bdeaf|hard of hearing", "captions subtitles"),
    Meaning("^age$", r"^(\d|1[0-2])$", "child children kids"),
    Meaning("^age$", r"^(6[5-9]|[7-9]\d)$", "senior"),
    Meaning("party|family|compan|with", r"child|kid|toddler|baby|infant", "child children kids"),
    Meaning("", r"\b(with|bring\w*|has|have) (\w+ ){0,2}(dog|cat|puppy|pet)s?\b", "pets"),
    Meaning("^pets?$|animal|party", r"\b(dog|cat|puppy|pet)s?\b", "pets"),
    Meaning("weather", r"rain|storm|snow|hail|drizzle|shower|blizzard|sleet|hurricane|typhoon", "indoor"),
    Meaning("weather", r"sunny|clear|fine|fair", "outdoor"),
    Meaning("device", r"phone|android|tablet|ipad|mobile", "mobile"),
    Meaning("device", r"desktop|laptop|computer", "desktop screen"),
    Meaning("device", r"speaker|\bcar\b|headphone|earbud", "audio spoken voice"),
    Meaning(
        "network|connect|signal|bandwidth",
        r"slow|weak|poor|metered|roaming|offline|[23]g",
        "offline lite",
        "low",
        "quality resolution data",
    ),
)
_AGAINST = re.compile(r"\b(no|not|never|without|avoids?|hates?|dislikes?|afraid|fear|scared|cannot|\w+n['’]t)\b", re.I)
_TASTES = re.compile(r"prefer|like|love|interest|favou?r|hobb|wish|want|need|avoid|hate|note")
_PEOPLE = "adult|child|kid|teen|toddler|bab|infant|senior|friend|colleague|guest|traveller|traveler|people|person"
_BOOKKEEPING = ("days", "today", "time zone", "transfer minutes")


def is_refusal(name: str) -> bool:
    """Whether a fact's or an argument's name says that it lists what is not wanted."""
    return re.search(r"avoid|dislike|hate|allerg|exclu|intoleran", name, re.IGNORECASE) is not None


@dataclass(frozen=True)
class Circumstance:
    source: str
    """Such as "profile.diet"."""
    key: str
    value: Any

    @property
    def text(self) -> str:
        if isinstance(self.value, bool):
            return self.key if self.value else f"no {self.key}"
        return wording.clip(wording.show(self.value), 300)

    @property
    def is_taste(self) -> bool:
        """Whether it is free text about likes and dislikes, as against the value of one named thing."""
        return _TASTES.search(self.key) is not None

    @cached_property
    def phrases(self) -> list[tuple[str, bool]]:
        """Its parts, each with whether it is wished for rather than ruled out."""
        parts = filter(None, map(str.strip, re.split(r"[,;.]|\bbut\b", self.text)))
        return [(part, not is_refusal(self.key) and not _AGAINST.search(part)) for part in parts]

    @cached_property
    def meanings(self) -> list[Meaning]:
        said = " ".join(phrase for phrase, wanted in self.phrases if wanted).lower()
        found = [one for one in _MEANINGS if re.search(one.key, self.key) and re.search(one.value, said)]
        return found[-1:] if re.search(_MONEY, self.key) else found[:1] if "weather" in self.key else found

    def is_overruled_by(self, goal: str) -> bool:
        """Whether the goal asks for the opposite of what it implies, such as luxury on a tight budget."""
        keys, spoken = {meaning.key for meaning in self.meanings} - {""}, set(terms(goal))
        others = (one for one in _MEANINGS if one.key in keys and one not in self.meanings)
        return any(set(terms(cue)) <= spoken for one in others for cue in one.cues.split())

    @cached_property
    def cues(self) -> list[list[str]]:
        return [terms(cue) for meaning in self.meanings for cue in meaning.cues.split()]

    @property
    def headcount(self) -> int | None:
        """Of a party given as a number, as numbers by kind, or in words such as "two adults and a child"."""
        if self.key not in ("party", "party size", "group size", "travellers", "travelers", "people"):
            return None
        if isinstance(self.value, list):
            return len(self.value)
        if isinstance(self.value, dict):
            return sum(count for count in self.value.values() if type(count) is int) or None
        text = self.text.lower()
        if whole := re.fullmatch(rf"({COUNT})|(?:a )?\w+ of ({COUNT})\b.*", text, re.ASCII):
            return count_of(whole[1] or whole[2]) or None
        parts = [part.strip() for part in re.split(r",|\band\b|\bwith\b|\+", text) if part.strip()]
        counts = [_heads(part) for part in parts]
        return None if None in counts else sum(filter(None, counts)) or None  # Better open than wrong.


def _heads(words: str) -> int | None:
    if counted := re.match(rf"(?:my |our )?({COUNT}) (?:\w+ )?(?:{_PEOPLE})", words, re.ASCII):
        return count_of(counted[1])
    alone = re.fullmatch(r"(just )?me|i|solo|alone|my (wife|husband|partner|son|daughter|friend|mother|father)", words)
    return 1 if alone else 2 if words in ("a couple", "couple") else None


def circumstances(context: Context, day: date | None = None) -> list[Circumstance]:
    """The environment's first: it is what cannot be wished away. Nothing that looks like a credential is among them."""
    sections = {"environment": contexts.environment_on(context, day), "profile": contexts.section(context, "profile")}
    return [
        Circumstance(f"{name}.{key}", wording.spaced(key), value)
        for name, facts in sections.items()
        for key, value in facts.items()
        if value not in (None, "", [], {}) and wording.spaced(key) not in _BOOKKEEPING
        if not any(is_secret(f"{key}{pointer}") for pointer, _ in pointers.leaves(value))
    ]
