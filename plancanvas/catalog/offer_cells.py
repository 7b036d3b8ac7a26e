"""Reads the cells of a sheet of offers as people write them. One that is unreadable or ambiguous raises."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

from babel.numbers import NumberFormatError, is_currency, parse_decimal

from plancanvas.domain.trips.offers import MODES, Kind, words_in
from plancanvas.domain.values.dates import written_day
from plancanvas.domain.values.wording import fold


class BadCell(ValueError):
    """Its text goes on from "The price “x” …"."""


_KINDS: dict[Kind, str] = {
    "journey": f"journey transport transportation travel fare zug flug {' '.join(MODES.values())}",
    "stay": "stay hotel hostel accommodation lodging apartment guesthouse room villa resort campsite bnb inn "
    "lodge cottage pension riad ryokan unterkunft unterkunfte",
    "meal": "meal restaurant food dining dinner lunch breakfast cafe bistro gasthaus tavern taverna trattoria",
    "activity": "activity activities tour excursion sight sightseeing attraction museum event experience park ticket "
    "show concert class gallery bar pub cruise tasting workshop walk hike "
    "spa beach guided sport nightlife market shopping",
}
_KIND_OF = {word: kind for kind, words in reversed(_KINDS.items()) for word in words.split()}
_PER = {
    "night": "night nightly room",
    "person": "person people pp pax head adult guest traveller traveler ticket seat",
    "unit": "unit group vehicle car boat van transfer family booking trip total item party table stay",
}
_SIGNS = {
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY",
    "₹": "INR",
    "kč": "CZK",
    "zł": "PLN",
    "us$": "USD",
    "a$": "AUD",
    "c$": "CAD",
    "r$": "BRL",
    "$": "USD",
}
_SHARED_SIGNS = {"$": "ARS AUD CAD CLP COP HKD MXN NZD SGD TWD", "¥": "CNY", "kr": "DKK ISK NOK SEK"}
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", "nan", "tbd", "tbc", "poa", "?", "unknown", "on request"}
_AMOUNT = re.compile(r"(?P<before>(?:[^\d.,-]|(?<=[a-z])\.(?= ))*)(?P<digits>-?[\d.,]*\d)(?:[.,]-)?(?P<after>\D*)")
MOST_HOURS, _LEAST_MINUTES = 12, 5
_BARE = re.compile(r"\d+([.,]\d+)?")
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
TIME = r"(\d\d?)(?:[:.h](\d\d))?(?::\d\d)?\s*(?:([ap])\.?m\b\.?)?"


def is_empty(cell: str) -> bool:
    return cell.lower() in _NOTHING


@functools.lru_cache(maxsize=2000)
def telling_word(cell: str) -> str:
    """The last that names a kind: a food tour is a tour."""
    cell = re.sub(r"(?i)\bb ?[&+] ?b'?s?\b|bed (and|&) breakfast|guest house", "bnb", cell)
    words = (own for word in reversed(words_in(cell)) for own in (word, word.removesuffix("s")))
    return next((word for word in words if word in _KIND_OF), "")


def kind_in(cell: str) -> Kind | None:
    return _KIND_OF.get(telling_word(cell))


def per_in(cell: str) -> set[str]:
    words = set(words_in(re.sub(r"(?i)\bp[./ ]+p\b([./ ]+p[./ ]+n\b)?", lambda own: "pppn" if own[1] else "pp", cell)))
    return (
        {"person", "night"} if "pppn" in words else {per for per, names in _PER.items() if words & set(names.split())}
    )


def unknown_unit_in(text: str) -> str:
    """Such as the week of "700 per week"."""
    units = re.findall(r"(?i)(?:\bper |(?<=[\d€£$ ])/ ?)([a-z]{3,})", text)
    return next((own for own in units if not per_in(own) and not per_in(own.removesuffix("s"))), "")


@functools.lru_cache(maxsize=2000)
def currency_in(text: str, heading: str = "") -> str:
    """A bare sign that several currencies have is the one that the `heading` names."""
    text = unicodedata.normalize("NFKC", text)
    if (sign := re.search(r"(?<![A-Za-z])(?:[$¥]|kr\b)", text)) and heading:
        text += f" {currency_in(heading)}" * (currency_in(heading) in _SHARED_SIGNS[sign[0]].split())
    codes = (word.upper() for word in re.findall(r"\b[A-Za-z]{3}\b", text) if word.isupper() or word == text.strip())
    named = (code for word, code in {"euro": "EUR", **_SIGNS}.items() if word in text.lower())
    return next(filter(is_currency, codes), "") or next(named, "")


def decimal_mark(cells: Iterable[str]) -> str:
    """The one that the cells show to be meant; empty if none does."""
    marks = {mark[1] for cell in cells if (mark := re.search(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])", cell))}
    return marks.pop() if len(marks) == 1 else ""


@functools.lru_cache(maxsize=20_000)
def number(cell: str, mark: str, groups: bool = True) -> int | float:
    """`mark` is the sheet's decimal mark. A coordinate or a rating has no `groups` of thousands."""
    cell = unicodedata.normalize("NFKC", cell) if re.search(r"[\uff10-\uff19]", cell) else cell  # Full-width digits.
    if re.fullmatch(r"free( entry| admission| of charge)?|gratis|included|kostenlos|(eintritt )?frei", fold(cell)):
        return 0
    if cell.startswith(("#", "Err:")):
        raise BadCell("is a spreadsheet's error.")
    if exponent := re.fullmatch(r"(-?\d[.,]?\d*)[eE]([+-]?\d\d?)", cell):
        cell, groups = f"{Decimal(exponent[1].replace(',', '.')).scaleb(int(exponent[2])):f}", False
    if not (found := _AMOUNT.fullmatch(re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", cell.replace("−", "-")))):
        raise BadCell("is not one number.")
    around = f"{found['before']} {found['after']}".replace("°", "").split()
    negative = around in (["(", ")"], ["-"]) or (not groups and around in (["S"], ["W"]))
    digits = f"-{found['digits'].lstrip('-')}" if negative else found["digits"]
    if groups and _TWO_WAYS.fullmatch(digits):
        if not mark and "." in digits:
            raise BadCell("could have a decimal point, or a mark between the thousands. Write it without the latter.")
        mark = mark or "."
    elif groups and max(digits.count("."), digits.count(",")) > 1 and len(set(digits) & set(".,")) == 1:
        mark = "," if "." in digits else "."
    else:
        mark = max(".,", key=digits.rfind)
    try:
        value = (
            Decimal(digits)
            if "," not in digits and mark == "."
            else parse_decimal(digits, "en" if mark == "." else "de")
        )
    except (NumberFormatError, ArithmeticError):
        raise BadCell("is not a number.") from None
    return int(value) if value == value.to_integral_value() else float(value)


def are_hours(lengths: Iterable[str]) -> bool:
    """Whether the small bare numbers among them are hours: all are small, or one is too small for minutes."""
    bare = [float(own.replace(",", ".")) for own in lengths if _BARE.fullmatch(own)]
    return 0 < max(bare, default=0) <= MOST_HOURS or any(0 < own < _LEAST_MINUTES for own in bare)


def minutes(cell: str, mark: str, hours_up_to: float) -> int:
    """Of a range, the longer. A bare number is in hours up to that size."""
    text = re.sub(r"^[\d.,]+ ?(?:[-–]|to) ?(?=\d)", "", re.sub(r"\b(?:std|stunden?)\b\.?", "h", cell.lower()))
    if part := re.fullmatch(r"(half|full|whole|all)[ -](?:a )?day", text):
        return 4 * 60 if part[1] == "half" else 8 * 60
    if both := re.fullmatch(r"(\d+)\s*(?::|h[a-z]*\.?)\s*(\d\d?)(?::\d\d|\s*m[a-z]*\.?)?", text):
        return 60 * int(both[1]) + int(both[2])
    unit = re.search(r"\d\s*([a-z])", text)
    if unit and unit[1] not in "mhd":
        raise BadCell("is not a length in minutes or hours.")
    count = number(text, mark)
    return round(count * ({"m": 1, "h": 60, "d": 24 * 60}[unit[1]] if unit else 60 if count <= hours_up_to else 1))


@functools.lru_cache(maxsize=5000)
def day(cell: str, day_first: bool | None) -> str:
    if fold(cell) in ("daily", "any", "any day", "every day"):
        return ""
    if re.fullmatch(r"[45]\d{4}", cell):  # A spreadsheet's own count of days, where the cell has lost its format.
        return (date(1899, 12, 30) + timedelta(int(cell))).isoformat()
    try:
        return written_day(cell, day_first).isoformat()
    except ValueError as error:
        raise BadCell(str(error)) from None


@functools.lru_cache(maxsize=5000)
def clocks(cell: str) -> str:
    """One time of day or several. A day before one, or a "+1" after it, is worked out anew."""
    found = []
    for part in re.split(
        r"\s*(?:[,;/&]|\band\b)\s*", re.sub(r"^\d{4}-\d\d-\d\d[ T]|\s*\(?\+\d\)?$", "", in_digits(cell)).lower()
    ):
        own = re.fullmatch(TIME, re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", part))
        if not own or int(own[1]) > (12 if own[3] else 24) or int(own[2] or 0) > 59:
            raise BadCell("is not a time of day, like 09:30.")
        found.append(f"{hour_of(own[1], own[3]) % 24:02}:{own[2] or '00'}")
    return ", ".join(found)


def in_digits(cell: str) -> str:
    return re.sub(
        r"(?i)(?:\b12 ?)?\b(noon|midday|midnight)\b", lambda own: "12am" if own[1][3:] == "night" else "12pm", cell
    )


def hour_of(digits: str, half: str | None) -> int:
    return int(digits) % 12 + 12 * (half.lower() == "p") if half else int(digits)
