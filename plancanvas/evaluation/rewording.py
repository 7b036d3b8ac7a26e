"""Changes a request by code: shorter, vaguer, or in other words. English only."""

import re
from collections.abc import Mapping

from plancanvas.retrieval.text import terms

# Each word gives way to the next of its three, so that rewording twice does not bring the first one back.
_SYNONYMS = """retrieve fetch obtain, list show display, search find locate, create add insert, delete remove erase,
    update change edit, send deliver transmit, calculate compute determine, check verify confirm,
    generate produce compose, convert turn transform, analyze examine study, book reserve secure, buy purchase acquire,
    start begin launch, stop halt end, cancel revoke withdraw, save store keep, provide supply offer,
    information details facts, data records figures, user person member, customer client buyer, price cost rate,
    image picture photo, location place spot, latest newest freshest, specific particular certain,
    company business firm, error failure fault"""
_SWAPS = {
    terms(word)[0]: group[(at + 1) % len(group)]
    for group in map(str.split, _SYNONYMS.split(","))
    for at, word in enumerate(group)
}


def telling_words(text: str) -> list[str]:
    """The words that carry meaning, as they are written."""
    return [word for word in re.findall(r"[^\W_]+(?:['’]\w+)?", text) if terms(word)]


def _in_other_words(text: str) -> str:
    return " ".join(_SWAPS.get(next(iter(terms(word)), ""), word) for word in text.split())


def reworded(text: str) -> str:
    """With common words swapped for others, and its two halves in the other order."""
    words = _in_other_words(text.rstrip(".!?")).split()
    middle = len(words) // 2
    return " ".join([*words[middle:], *words[:middle]])


def shorter(text: str) -> str:
    """The first half of its telling words."""
    words = telling_words(text)
    return " ".join(words[: (len(words) + 1) // 2]) or text


def vaguer(text: str, rarity: Mapping[str, float]) -> str:
    """Without the third of its telling words that the fewest tools have."""
    words = list(dict.fromkeys(telling_words(text)))
    rarest = sorted(words, key=lambda word: -rarity.get(terms(word)[0], 0))[: (len(words) + 1) // 3]
    return " ".join(word for word in text.split() if not set(telling_words(word)) & set(rarest)) or text
