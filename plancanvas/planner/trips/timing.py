"""Works out a trip's first day and its nights, from what the model copied and as far as the goal bears that out."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from plancanvas.domain.plans.brief import MOST_NIGHTS
from plancanvas.domain.values import wording
from plancanvas.planner import days, weeks
from plancanvas.planner.guard.tracing import Source, words_of

UNTIL = "until "

_LONGEST = 90
"""More nights up to a last day are likelier to come of a wrong month, which puts it in the next year."""
_UNNUMBERED = {r"(?<!in a )fortnight(?! from| today|['’]s)": 14, r"overnight (in|stay)\b": 1}
_PARTS = {"first": 1, "beginning": 1, "start": 1, "second": 8, "mid": 15, "middle": 15, "third": 15}
_PARTS |= dict.fromkeys(("late", "end", "last"), 22)
"""The day from which each part of a month is taken to begin."""


@dataclass
class Timing:
    read: dict[str, Any]
    """The route's form."""
    goal: Source
    today: date
    guessed: dict[str, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    _counts_nights: bool = False
    """As in "the nights of 3 and 4 March"."""

    def __post_init__(self) -> None:
        when = self.read.get("when", "")
        if coming := _coming_days(self.read, self.goal, self.today):
            self.read = self.read | coming
            self.guessed["first_day"] = f"The goal names no month, so the trip begins on {coming['start']}."
        start = _in_full(self.read.get("start", ""), when, self.goal)
        if days.is_month(self.read.get("end", "")):
            self.read = self.read | {"end": _last_day_in(when, self.goal) or self.read["end"]}
        in_its_week = weeks.in_its_week(start, self.goal, self.today, anywhere=True)
        self.first_day = day = in_its_week or self._day(start)
        if day is None:
            return
        if days.is_month(start) and (part := next(filter(None, map(_PARTS.get, words_of(when))), None)):
            ahead = start.isalpha() and day.month == self.today.month and part >= self.today.day
            day = day.replace(day=part, year=self.today.year if ahead else day.year)
            self.first_day = day = day + timedelta((4 - day.weekday()) % 7 * ("weekend" in words_of(when)))
        if days.is_month(start) or not self.goal.gives(start):
            self.guessed["first_day"] = f"The goal gives no exact day, so the trip begins on {wording.day_label(day)}."
            self.doubts += [self.guessed["first_day"]] if re.search(r"\d", when) and not self.goal.gives(start) else []
        elif not start[0].isdecimal():
            self.guessed["first_day"] = f"“{wording.sentence(start)}” is taken as {wording.day_label(day)}."
            other_date = days.DATED.search(self.goal.text) and day.day not in self.goal.numbers
            other_week = start in days.WEEKDAYS and weeks.names_a_week(self.goal) and not in_its_week
            self.doubts += [self.guessed["first_day"]] * bool(other_date or other_week)
        if day < self.today:
            self.doubts.append(f"The trip begins on {wording.day_label(day)} {day.year}, which is in the past.")

        before = (
            self.goal.text.lower().partition(when.lower())[0] if when and when.lower() in self.goal.text.lower() else ""
        )
        lead = Source(" ".join(before.split()[-2:]))
        self._counts_nights = "end" in self.read and lead.counts_in("night") and not self.goal.lengths
        self.doubts += [
            f"“{when}” is read as the nights in a bed, so you leave on the day after."
        ] * self._counts_nights
        if (nights := self.total() or 0) > _LONGEST and nights == self._until(self.read.get("end", ""), day):
            self.doubts.append(f"The trip is read as {nights} nights long, which may be too many.")

    def total(self) -> int | None:
        """The trip's nights. A last day that the goal names counts before a length, which may be the model's sum."""
        by_day = self._until(self.read.get("end", ""), self.first_day)
        by_day = by_day and by_day + self._counts_nights
        named = Source(self.read.get("when", "")).weekdays() if self.first_day and "end" in self.read else []
        if (by_day is None or by_day > _LONGEST) and len(
            counted := {self._until(day, self.first_day) for day in named} - {7}
        ) == 1:
            by_day = counted.pop()  # The model miscounts to a weekday.
        by_length = self._length(self.read.get("length", ""), last=True)
        if by_length is None or not self.goal.counts_time:  # The model may write a weekend as its own count of days.
            said = Source(days.with_english_weekends(self.goal.text))
            stated = (nights for name, nights in days.NAMED_LENGTHS.items() if said.states(name))
            by_length = next(
                (nights for name, nights in _UNNUMBERED.items() if re.search(name, said.text.lower())), by_length
            )
            by_length = next(stated, by_length)
        return by_length if by_day is None or (by_length and (not by_day or self._ends_elsewhere)) else by_day

    @property
    def _ends_elsewhere(self) -> bool:
        """Whether the nights of its one stop are stated, and the last day is some other date of the goal."""
        length, end = self.read.get("length", ""), self.read.get("end", "")
        stated = "night" in length and self.goal.counts_in("night") and Source(length).numbers <= self.goal.lengths
        quoted = Source(self.read.get("when", "")).gives(end)
        return stated and not quoted and len(self.read.get("destinations", ())) == 1

    def nights(self, lengths: list[str]) -> list[int | None]:
        """At each stop. What is left of the total is shared out among those without a length."""
        found, day, total = list[int | None](), self.first_day, self.total()
        for at, length in enumerate(lengths, 1):
            until = self._until(length.removeprefix(UNTIL), day) if length.startswith(UNTIL) else None
            if until and total and at < len(lengths) and sum(filter(None, found)) + until >= total:
                until = None  # The model gives the trip's last day to each stop.
            found.append(nights := until or self._length(length, last=at == len(lengths)))
            day = day + timedelta(nights) if day and nights is not None else None
        if total is None or len(found) < 2:
            return found if total is None else [total] * len(found)
        left, unknown = total - sum(filter(None, found)), found.count(None)
        if unknown and left >= unknown:
            shares = iter([left // unknown + (at < left % unknown) for at in range(unknown)])
            self.guessed |= {"nights": "The nights are shared out evenly among the stops."} if unknown > 1 else {}
            return [next(shares) if own is None else own for own in found]
        self.doubts += ["The nights at the stops do not add up to the days of the trip."] * bool(
            left and "end" in self.read
        )
        return found

    def worked_out(self) -> int | None:
        """The nights until a last day that the model has counted to by itself, which is a doubt."""
        end, start = self.read.get("end", ""), self.first_day
        last = days.day_of(end, self.today, start) if not days.is_month(end) else None
        if not (last and start and 0 < (nights := (last - start).days) <= MOST_NIGHTS):
            return None
        told = f"The goal does not spell out how long you stay; it is read as {wording.count(nights, 'night')}."
        self.guessed["nights"] = told
        self.doubts.append(told)
        return nights

    def _day(self, written: str, after: date | None = None) -> date | None:
        """A year that the goal lacks is left out. A first day needs at least its month in the goal."""
        parts = [own for own in written.split() if not re.fullmatch(r"\d{4}", own) or own in self.goal.text]
        said = " ".join(parts)
        roughly = after is None and (said in days.WEEKDAYS or (parts[1:] and self.goal.gives(" ".join(parts[1:]))))
        return days.day_of(said, self.today, after) if self.goal.gives(said) or roughly else None

    def _until(self, written: str, start: date | None) -> int | None:
        day = self._day(written, start) if start and not days.is_month(written) else None
        return (day - start).days if day and start and 0 <= (day - start).days <= MOST_NIGHTS else None

    def _length(self, written: str, *, last: bool) -> int | None:
        given = self.goal.gives(written)
        in_days = given and (self.goal.counts_in("day") or not self.goal.counts_time)  # And not a week, as seven.
        nights = days.nights_of(written, last=last and in_days) if given or self.goal.lasts(written) else None
        return nights and min(nights, MOST_NIGHTS)


def with_stated_length(read: dict[str, Any], goal: Source) -> dict[str, Any]:
    """In "three days for two" the model may take the other number. Only one of them stands before the unit."""
    count, _, unit = read.get("length", "").partition(" ")
    mixed_up = count.isdecimal() and int(count) in goal.plain_numbers and goal.counts_in(unit.removesuffix("s"))
    return (
        read | {"length": f"{min(goal.lengths)} {unit}"}
        if mixed_up and len(goal.lengths) == 1 and min(goal.lengths) > 1
        else read
    )


def with_stated_end(read: dict[str, Any], goal: Source) -> dict[str, Any]:
    """Of "7 to 10 May for 6", the model may copy only the first day, or make a length of the head count."""
    spans = ((own, wording.MONTHS[own.month - 1]) for own in days.spans_in(goal.text) if own.first < own.last)
    ends = [f"{own.last} {month}" for own, month in spans if read.get("start", "").startswith(f"{own.first} {month}")]
    if not ends or goal.counts_time or (read["destinations"][1:] and "end" not in read):
        return read
    return {"end": ends[0]} | {key: own for key, own in read.items() if key != "length"}


def _coming_days(read: dict[str, Any], goal: Source, today: date) -> dict[str, str]:
    """The first and the last day where the goal has only "the 18th", for which the model makes up a month."""
    numbers = {key: int(own[1]) for key in ("start", "end") if (own := re.match(r"(\d\d?) ", read.get(key, "")))}
    is_bare = "start" in numbers and re.search(rf"(?i)\b{numbers['start']}(st|nd|rd|th)\b", goal.text)
    if not is_bare or any(map(goal.gives, wording.MONTHS)):
        return {}
    day, found = today, {}
    if re.search(r"(?i)\bnext month\b", goal.text):
        day = (today.replace(day=1) + timedelta(31)).replace(day=1)
    for key, number in numbers.items():
        day = next((one for at in range(62) if (one := day + timedelta(at)).day == number), day)
        found[key] = f"{day.day} {wording.MONTHS[day.month - 1]}"
    return found


def _in_full(start: str, when: str, goal: Source) -> str:
    """If the model begins to copy "March 1st" or "fri 12 march", the form leaves it a month or a weekday to end with.

    From its own quote, it also shortens the day after tomorrow.
    """
    months = [own for own in wording.MONTHS if re.search(rf"(?i)\b(of|in) {own}", when) and Source(when).gives(own)]
    if start.startswith("in ") and months and goal.gives(months[0]):  # "In 2 weeks", for April's second weekend.
        return months[0]
    among = goal.text if start in days.WEEKDAYS else when
    alike = (own for own in days.DATED.finditer(among) if own[0][:3].title() == start[:3])
    dated = (start in days.WEEKDAYS or days.is_month(start)) and (days.DATED.match(when) or next(alike, None))
    if dated and dated[0].lower() in goal.text.lower():
        return " ".join([_spelled(dated), *re.findall(r"\b20\d\d\b", dated.string[dated.end() :][:16])[:1]])
    named = [own for own in days.NAMED_DAYS if own in when.lower() and start in days.NAMED_DAYS]
    return max(named, key=len, default=start)


def _last_day_in(when: str, goal: Source) -> str:
    """Of "Feb 19 to Feb 23" or "Feb 19-23", which the model begins to copy in the same way."""
    dated = list(days.DATED.finditer(when))
    if not dated or when[dated[-1].start() :].lower() not in goal.text.lower():
        return ""
    last = dated[-1]
    ranged = re.match(r"(?:st|nd|rd|th)? ?(?:[-–]|to) ?(\d\d?)\b", when[last.end() :])
    return _spelled(last, ranged[1] if ranged else "") if ranged or dated[1:] else ""


def _spelled(dated: re.Match[str], day: str = "") -> str:
    return f"{day or dated['day'] or dated['later_day']} {(dated['month'] or dated['first_month']).title()}"
