"""Reads a date in the spellings that people and spreadsheets use."""

import functools
import re
from collections.abc import Iterable
from datetime import date, datetime

from dateutil import parser

_NUMERIC = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{2}|\d{4})")


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """As the days that can be read in only one way show it."""
    found = (own for text in texts if (own := _NUMERIC.match(text)))
    shown = {int(own[1]) > 12 for own in found if max(int(own[1]), int(own[3])) > 12}
    return shown.pop() if len(shown) == 1 else None


@functools.lru_cache(maxsize=5000)
def written_day(text: str, day_first: bool | None) -> date:
    """Raises a `ValueError` whose words go on from "The date “x” …"."""
    numeric = _NUMERIC.fullmatch(text.strip().partition(" ")[0])
    if numeric and day_first is None and numeric[2] != "." and 12 >= int(numeric[1]) != int(numeric[3]) <= 12:
        raise ValueError("could have the day or the month first. Write it as 2027-05-12.")
    try:
        first = bool(numeric) and day_first is not False
        read = {
            parser.parse(text, default=datetime(2000 + at, at, at), dayfirst=first, ignoretz=True).date()
            for at in (1, 3)
        }
    except (ValueError, OverflowError):
        read = set()
    if len(read) != 1:  # What the text leaves out comes from the default.
        raise ValueError("is not a real date with its year, like 2027-05-12.")
    return read.pop()
