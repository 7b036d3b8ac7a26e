"""What an instruction does to a solved trip's days, nights, head count and way to travel."""

import re
from datetime import timedelta

from plancanvas.domain.plans.brief import MOST_PEOPLE, Trip
from plancanvas.planner import days
from plancanvas.planner.offers.instruction import UNCLEAR, Instruction, Unsure
from plancanvas.planner.planner import today_of

COUNT = r"[+-]?[0-9]{1,3}"

_FEWER = re.compile(r"(?i)\b(less|fewer|shorter|shorten|cut|drop|lose|weniger|moins|menos|meno)\b")
_SOMEONE = re.compile(r"(?i)^(?!.* and .* (?:are|come|join)\b).*\b(?:is|has|comes|joins)\b")
_A_COUPLE_OF = re.compile(r"(?i)couple of")
_BY_SO_MANY = re.compile(
    rf"{_FEWER.pattern}|\b(more|extra|another|addi?\w*|longer|later|earlier|sooner|extend|take|remove|mehr|plus|m[aá]s|pi[uù])\b"
)


def rerouted(edit: Instruction, key: str, value: str) -> Trip:
    trip, words, stating = edit.trip, edit.words, edit.stating
    if key == "by":
        if not stating.matcher.planner.says(words.text, f"Do they want to go by {value}?", 0.3):
            raise Unsure(UNCLEAR)
        stating.change(tastes=tuple(own for own in stating.terms.tastes if own.tags != (value,)))
        return trip.changed(stops=tuple(stop.changed(by=value) for stop in trip.stops), home_by="")
    if key == "start":
        if not words.gives(value) or (day := days.day_of(value, today_of(edit.board))) is None:
            raise Unsure("On which day should the trip begin?")
        return trip.changed(first_day=day)
    number, relative = _number(edit, key, value)
    if key == "shift":
        return trip.changed(first_day=edit.every_day[0] + timedelta(number))
    if key == "nights":
        return _renighted(edit, number, relative)
    if not 1 <= (people := (trip.people or 1) * relative + number) <= MOST_PEOPLE:
        raise Unsure(f"That would leave a party of {people}.")
    return trip.changed(people=people)


def _number(edit: Instruction, key: str, value: str) -> tuple[int, bool]:
    """And whether it is a difference."""
    words, now = edit.words, {"people": edit.trip.people or 1, "nights": edit.trip.nights}.get(key)
    if not re.fullmatch(COUNT, value):
        raise Unsure("By how many? Give the number.")
    number, relative = int(value), value[0] in "+-"
    if now and relative and now + number in words.numbers and abs(number) not in words.numbers:
        return now + number, False  # The model has worked out the difference itself.
    if key == "nights" and len(words.numbers) == 1 and not (words.counts_in("week") or _BY_SO_MANY.search(words.text)):
        return int(min(words.numbers)), False
    if key == "people" and relative and words.has_word("couple") and not _A_COUPLE_OF.search(words.text):
        return (2 if number > 0 else -2) * int(min(words.numbers, default=1)), True
    if key == "people" and relative and not words.numbers and _SOMEONE.search(words.text):
        return 1 if number > 0 else -1, True
    if not (abs(number) in (1, 7) or words.hints_at(number)):
        raise Unsure("By how many? Give the number.")
    return -abs(number) if relative and key == "nights" and _FEWER.search(words.text) else number, relative


def _renighted(edit: Instruction, number: int, relative: bool) -> Trip:
    trip, words, stops = edit.trip, edit.words, list(edit.trip.stops)
    named = [at for at, stop in enumerate(stops) if words.states(stop.city)]
    slept = [at for at, stop in enumerate(stops) if stop.nights] or [0]
    at = named[0] if named else slept[-1]
    in_days = not relative and words.counts_in("day") and not words.counts_in("night")
    more = number if relative else number - in_days - ((stops[at].nights or 0) if named else trip.nights)
    if not relative and not named and (total := trip.nights + more) >= len(slept) > 1:
        shares = {own: total // len(slept) + (place < total % len(slept)) for place, own in enumerate(slept)}
        return trip.changed(stops=tuple(own.changed(nights=shares.get(at, 0)) for at, own in enumerate(stops)))
    if (nights := (stops[at].nights or 0) + more) < 1:
        raise Unsure(f"That would leave no night in {stops[at].city}. Change the stops under Brief.")
    stops[at] = stops[at].changed(nights=nights)
    edit.stating.change(any_nights=edit.stating.terms.any_nights and not named)
    return trip.changed(stops=tuple(stops))
