"""Turns opening hours as people write them into OpenStreetMap's syntax."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from plancanvas.catalog.offer_cells import TIME, BadCell, hour_of, in_digits
from plancanvas.domain.trips.hours import DAY, clock, is_readable

WEEK = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")

_NAMES = {
    "Mo": "mo|mon|mondays?|montags?",
    "Tu": "tu|tues?|tuesdays?|dienstags?",
    "We": "we|weds?|wednesdays?|mittwochs?",
    "Th": "th|thur?s?|thursdays?|donnerstags?",
    "Fr": "fr|fri|fridays?|freitags?",
    "Sa": "sa|sat|saturdays?|samstags?",
    "Su": "su|sun|sundays?|sonntags?",
    "Mo-Su": "daily|every ?day|täglich|(?:7|seven) days(?: a week)?",
    "Mo-Fr": "weekdays|m-f",
    "Sa-Su": "weekends?",
    "PH": "ph|(?:public |bank )?holidays|feiertags?e?",
}
_GERMAN = {"di": "Tu", "mi": "We", "do": "Th", "so": "Su"}
_SPELLINGS = {
    r"\s*(?:[-–—]|\b(?:to|thru|through)\b)\s*": "-",
    r"(?<=\d) ?(?:uhr|hrs|h)\b": "",
    r"\b(\d\d)(\d\d)-(\d\d)(\d\d)\b": r"\1:\2-\3:\4",
    r"\b(?:open|only|on|at|in)\b": " ",
    r"(?:-|\b(?:till?|until) )late\b": "-11pm",
}
_LAST_ENTRY = re.compile(rf"(?i)\blast (?:entry|admission|orders?):? (?:at )?{TIME}(?=[,;)]|$)")
_MONTH = r"(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?\b"
_SUN = "dawn|dusk|sunrise|sunset"
_MOMENT = rf"(?:{TIME}|{_SUN})"
_UNTIL = r"\b(?:till?|until|bis)\b"
_TOKEN = re.compile(
    rf"(?P<span>(?:from )?{_MOMENT}\s*(?:-|{_UNTIL})\s*{_MOMENT}(?! {_MONTH}(?!-)))|(?P<until>{_UNTIL} {_MOMENT})"
    rf"|(?P<months>{_MONTH}(?:-{_MONTH})?)|(?P<since>(?:from|ab) {_MOMENT})"
    rf"|(?P<days>[A-Z][A-Za-z](?:(?:-| {_UNTIL} )[A-Z][a-z])?)|(?P<closed>closed|off|geschlossen|ruhetag)\b"
    r"|(?P<but>except|not|außer)\b|(?P<pause>[,;\n|&+/]|\band\b|\bund\b|\bu\.|\((?=[A-Z]))|(?P<space>[\s():.])"
)
_NOON, _WHICH_HALF = DAY // 2, "(am or pm?)"

_Opening = tuple[str, str]
_Week = dict[str, list[_Opening]]
"""By the day. One that is open with no hours given has an empty list."""


class _Unclear(ValueError):
    """Its text is put behind the cell's."""


class _Token(NamedTuple):
    kind: str
    text: str
    after_a_pause: bool

    @property
    def selects(self) -> bool:
        return self.kind in ("days", "months")


@dataclass
class _Rule:
    """Some days or months, and their hours or that they are closed, in either order."""

    tokens: list[_Token] = field(default_factory=list)

    def of(self, *kinds: str) -> list[str]:
        return [own.text for own in self.tokens if own.kind in kinds]

    @property
    def closes(self) -> bool:
        return bool(self.of("closed", "but"))

    @property
    def only_selects(self) -> bool:
        return all(own.selects for own in self.tokens)

    @property
    def days(self) -> list[str]:
        return [day for own in self.of("days") for day in _days_in(own)]

    @property
    def months(self) -> str:
        return ",".join(month_first(short_months(own)) for own in self.of("months"))

    def ends_before(self, token: _Token, following: Iterable[_Token]) -> bool:
        said = next((at for at, own in enumerate(self.tokens) if not own.selects), None)
        if said is None:
            return token.kind == "but" or (token.kind == "closed" and token.after_a_pause)
        if not token.selects:
            return token.kind != "span" or self.closes or self.tokens[-1].selects
        if any(own.kind == token.kind for own in self.tokens[:said]):
            return True
        is_bare = not self.of("days", "months")
        if is_bare and not (token.after_a_pause and not self.closes):
            return False
        for own in following:  # It begins the next rule if that one's hours follow it.
            if own.after_a_pause and not (is_bare and own.selects):
                break
            if not own.selects:
                return own.kind in ("span", "until", "since") or token.after_a_pause
        return False


@functools.lru_cache(maxsize=20_000)
def opening_hours(cell: str) -> str:
    """What cannot be read stays as it is, and so does what is in that syntax already."""
    may_count_to_12 = re.search(r"(?<![\d:])\d:\d\d", cell) and not re.search(rf"\b({'|'.join(WEEK)})\b", cell)
    if is_readable(cell) and not may_count_to_12:
        return cell
    if re.fullmatch(r"(?i)(open )?(24 ?(h|hrs|hours)( a day)?|always( open)?)", cell):
        return "24/7"
    try:
        text = _written(_rules(_tokens(_LAST_ENTRY.sub("", cell, 1))))
        if entry := _LAST_ENTRY.search(cell):
            text = _ended_by(text, hour_of(entry[1], entry[3] or ("p" if int(entry[1]) < 12 else None)), entry[2])
    except _Unclear as error:
        return f"{cell} {error}".strip()
    return text if is_readable(text) else cell


@functools.lru_cache(maxsize=2000)
def weekdays(cell: str, are_numbered: bool) -> str:
    """Such as "Tue, Sat", or an airline's "1.3.5..". A lone number is a count, unless the days `are_numbered`."""
    if span := re.fullmatch(r"([1-6])-([2-7])", cell):
        return f"{WEEK[int(span[1]) - 1]}-{WEEK[int(span[2]) - 1]}"
    if re.fullmatch(r"\d\d?", cell) and not are_numbered:
        return cell
    if re.fullmatch(r"[1-7.,\-_ ]{1,19}", cell):
        return ",".join(WEEK[int(digit) - 1] for digit in re.findall(r"\d", cell))
    if re.fullmatch(r"[M.\-][T.\-][W.\-][T.\-][F.\-][S.\-]{2}", cell):
        return ",".join(day for day, letter in zip(WEEK, cell, strict=True) if letter.isalpha())
    if not is_readable(named := opening_hours(cell)) or ":" in named:
        raise BadCell("are not days of the week, like Mon-Fri or Tue, Sat.")
    return named


def short_months(text: str) -> str:
    """Each word by its first three letters, as in "1 Apr" for "1 april"."""
    return re.sub(r"\b([A-Za-z]{3})[a-z]*\.?", lambda own: own[1].title(), text)


def month_first(text: str) -> str:
    """The syntax's "2027 Apr 01" for "1 Apr 2027", with or without the year."""
    return re.sub(
        r"\b(\d\d?) ([A-Z][a-z]{2})(?: (\d{4}))?", lambda own: f"{own[3] or ''} {own[2]} {own[1]:0>2}".strip(), text
    )


def _ended_by(hours: str, hour: int, minute: str | None) -> str:
    """The syntax has no last entry, so to be safe the hours end there."""
    last = f"{hour:02}:{minute or '00'}"
    return re.sub(
        r"(\d\d:\d\d)-(\d\d:\d\d)", lambda own: f"{own[1]}-{last}" if own[1] < last < own[2] else own[0], hours
    )


def _tokens(cell: str) -> list[_Token]:
    text = in_digits(cell).lower()
    for written, plain in _SPELLINGS.items():
        text = re.sub(written, plain, text)
    is_german = re.search(r"\b(mo|mi|fr|so)\b", text)  # Or else Di and Do may be the French and the Spanish Sunday.
    for day, names in _NAMES.items():
        text = re.sub(rf"\b(?:{names})(?![^\W\d])\.?", day, text)
    if is_german:
        text = re.sub(rf"\b({'|'.join(_GERMAN)})\b\.?", lambda own: _GERMAN[own[1]], text)
    found, paused = [], False
    if _TOKEN.sub("", text := re.sub(" +", " ", text)):
        raise _Unclear
    for own in _TOKEN.finditer(text):
        if own.lastgroup not in ("pause", "space"):
            found.append(_Token(own.lastgroup or "", own[0].strip(), paused))
        paused = own.lastgroup == "pause" or (paused and own.lastgroup == "space")
    return found


def _rules(tokens: list[_Token]) -> list[_Rule]:
    rules: list[_Rule] = []
    for at, token in enumerate(tokens):
        if not rules or rules[-1].ends_before(token, (tokens[own] for own in range(at + 1, len(tokens)))):
            rules.append(_Rule())
        elif rules[-1].closes and token.after_a_pause and token.kind != rules[-1].tokens[-1].kind:
            rules.append(_Rule([_Token("closed", "", False)]))  # "Closed Mondays and 25 Dec" are two closings.
        rules[-1].tokens.append(token)
    bare = [rule for rule in rules if rule.only_selects]
    timed = [rule for rule in rules if not rule.only_selects and not rule.closes]
    if any(rule.closes and not rule.of("days", "months") for rule in rules) or not rules:
        raise _Unclear
    for rule in bare if timed else ():  # As in "Daily except Monday, 10-18".
        if timed[0].of("days"):
            raise _Unclear
        timed[0].tokens[:0] = rule.tokens
    return [*(timed or bare or [_Rule()]), *(rule for rule in rules if rule.closes)]


def _days_in(text: str) -> list[str]:
    first, *last = re.findall("[A-Z][A-Za-z]", text)
    if not last:
        return [first]
    if first not in WEEK:
        raise _Unclear
    days = [*WEEK[WEEK.index(first) :], *WEEK]
    return days[: days.index(last[0]) + 1]


def _written(rules: list[_Rule]) -> str:
    spans = " ".join(own for rule in rules for own in rule.of("span", "until", "since"))
    counts_to_24 = bool(re.search(r"(?<![\d:.h])(0\d|1[3-9]|2\d)", spans))
    tables, closings, months = defaultdict[str, _Week](dict), list[str](), ""
    for rule in rules:
        if rule.closes and (rule.months or "PH" in rule.days):
            closings.append(" ".join(filter(None, [rule.months, ",".join(rule.days), "off"])))
        elif rule.closes:
            tables.update({key: {day: own[day] for day in own if day not in rule.days} for key, own in tables.items()})
        elif tables and not rule.of("days", "months"):
            raise _Unclear
        else:
            usual = [day for own in tables.values() for day in own] or WEEK
            table = tables[rule.months or months]
            months = rule.months if rule.tokens and rule.tokens[0].kind == "months" else months
            for day in dict.fromkeys(rule.days or usual):
                table[day] = _changed(table.get(day, []), rule, counts_to_24)
    lines = []
    for key in sorted(tables, key=bool):
        lines += [f"{key} off"] * bool(key and "" in tables)
        lines += (f"{key} {own}".strip() for own in _lines(tables[key], any(rule.of("days") for rule in rules)))
    return "; ".join([*lines, *closings])


def _changed(old: list[_Opening], rule: _Rule, counts_to_24: bool) -> list[_Opening]:
    """New hours replace those that they overlap, and are added to the others, as a lunch is to a dinner."""
    new: list[_Opening] = []
    for kind, text, _ in (own for own in rule.tokens if not own.selects):
        moments = [own[0].strip() for own in re.finditer(_MOMENT, text)]
        if kind == "until":
            if not old:
                raise _Unclear
            moments.insert(0, old[-1][0])
        elif kind == "since":
            if len(_minutes(moments[0], counts_to_24)) > 1:
                raise _Unclear(_WHICH_HALF)
            moments.append("12am")
        new.append(_span(moments[0], moments[1], new[-1][1] if new else "", counts_to_24, kind == "until"))

    def meet(one: _Opening, other: _Opening) -> bool:
        return all(
            first < (last if last > start else "24:") for (first, _), (start, last) in ((one, other), (other, one))
        )

    return sorted([*(own for own in old if not any(meet(own, other) for other in new)), *new])


def _span(first: str, last: str, after: str, counts_to_24: bool, knows_its_start: bool) -> _Opening:
    """Without am and pm, it begins by day and `after` the span before, and ends as soon as it can."""
    starts, ends = _minutes(first, counts_to_24 or knows_its_start), _minutes(last, counts_to_24)
    if not starts or not ends:  # Beside the sun, a bare number may be of either half of the day.
        if any(len(own) > 1 and not re.search(r"\d[:.]\d", text) for own, text in ((starts, first), (ends, last))):
            raise _Unclear
        return clock(starts[0]) if starts else first, clock(ends[0]) if ends else last
    pairs = [(start, start + (end - start - 1) % DAY + 1) for start in starts for end in ends]
    if len(starts) > 1 and len(ends) > 1:
        early, late = sorted(starts)
        follows = bool(after) and clock(early) < after
        if not follows and 6 * 60 <= early < 9 * 60 and early < min(ends) < _NOON:
            raise _Unclear(_WHICH_HALF)
        pairs = [own for own in pairs if own[0] == (late if follows or early < 6 * 60 else early)]
    start, end = min(pairs, key=lambda own: own[1] - own[0])
    return clock(start), "24:00" if end == DAY else clock(end)


def _minutes(text: str, counts_to_24: bool) -> list[int]:
    """Those after midnight that it may mean; none for a time of the sun."""
    if not (found := re.fullmatch(TIME, text)):
        return []
    if int(found[1]) > (12 if found[3] else 24) or int(found[2] or 0) > 59:
        raise _Unclear
    halves = [found[3]] if found[3] or counts_to_24 else ["a", "p"]
    return [hour_of(found[1], half) * 60 + int(found[2] or 0) for half in halves]


def _lines(table: _Week, names_days: bool) -> list[str]:
    days: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for day in (own for own in (*WEEK, "PH") if own in table):
        days[",".join("-".join(own) for own in table[day]), day == "PH"].append(day)
    return [f"{_listed(own) * (names_days or not hours)} {hours}".strip() for (hours, _), own in days.items()]


def _listed(days: list[str]) -> str:
    runs = (list(run) for is_in, run in groupby((*WEEK, "", "PH"), days.__contains__) if is_in)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(run) for run in runs)
