"""Cuts English text into clauses and into comparable words."""

import re
import threading

import Stemmer

from plancanvas.domain.values.wording import fold, spaced

BREAK = re.compile(
    r"(?<=[.!?])\s+(?=\D)|[;\n]|[,:](?!\s?\d)|\s[-–—]\s"
    r"|\b(?:and then|and also|after that|then|also|plus|as well as|and|but)\b",
    re.IGNORECASE,
)
FILLERS = frozenset(
    """a about all also am an and any are as at be been but by can could did do does for from get give had has have
    he her here his how i if in into is it its just let like love make me might my need of on or our out please s
    she should so some that the their them then there these they this those to up us use want was we were what when
    where which who will with would you your""".split()  # noqa: SIM905
)
_local = threading.local()


def clauses(text: str) -> list[str]:
    """The parts of a request that may each call for a tool."""
    parts = [part.strip(" .!?") for part in BREAK.split(text)]
    return list(dict.fromkeys(part for part in parts if terms(part))) or [text.strip()]


def sentences(text: str) -> list[str]:
    parts = [part.strip(" .!?") for part in re.split(r"(?<=[.!?])\s+(?=\D)|[;\n]", text)]
    return list(dict.fromkeys(part for part in parts if terms(part)))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(spaced(text)))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english")  # One stemmer cannot serve two threads.
    stems: list[str] = _local.stemmer.stemWords([word for word in words(text) if word not in FILLERS])
    return stems


def goal_key(goal: str) -> str:
    """The same for goals that differ only in filler words, inflection, numbers, references and addresses."""
    wording = re.sub(r"[!-~]+", lambda word: "" if re.search(r"[\d@]", word[0]) else word[0], goal)
    return " ".join(terms(wording) or terms(goal))
