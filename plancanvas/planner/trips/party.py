"""Reads who travels. The model lists the people; code holds each against the goal, and counts."""

import re
from itertools import pairwise
from typing import NamedTuple

from plancanvas.domain.plans.brief import MOST_PEOPLE, Trip
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.planner import PlannerCore, or_null, record, several
from plancanvas.planner.trips.route import detail
from plancanvas.retrieval.text import terms

PETS = (
    *("dog", "dogs", "cat", "cats", "pet", "pets", "puppy", "puppies", "hund", "chien", "perro"),
    *("labrador", "terrier", "spaniel", "retriever", "poodle", "collie", "dachshund", "beagle", "greyhound"),
)

_COUNT = {"type": "integer", "minimum": 1, "maximum": MOST_PEOPLE}
_MENTIONED = 0.35
_A_CROWD = 20
_EVERYONE = (" people", " travellers", " travelers", " persons", " individuals", " guests", " of us")
_UNSPELLED = {
    1: r"solo|(just|only) me(?= ?[,.;]|$)(?!, my)",
    2: r"honeymoon|pair of \w+ers|duo|mr\.? (and|&) mrs|(mr|mrs|ms|dr)\.? \w+ and (her|his)|zu zweit"
    r"|couple(?! (of|days|nights|weeks))",
    3: "trio|zu dritt",
    4: "zu viert",
    5: "zu fünft",
    6: "zu sechst|half a dozen",
    12: "(?<!half )a dozen",
}
"""Head counts without a word for the number."""
_ONE_OF_THEM = re.compile(r"(?i)\bone (of (us|them|whom)|in a|uses)\b")
_HE_OR_SHE = re.compile(r"(?i)\bs?he(?:['’]s| \w+s)\b")
_TRAIT = re.compile(r"(?i)1 (wheelchair|vegan|vegetarian|coeliac|celiac|disabled)( user| person)?\W*$")
"""Such an entry tells of somebody who is counted already, where the goal says "she is a vegan"."""
_NO_HEADS = re.compile(
    r"(?i)\b\d+(?:(?:st|nd|rd|th)\b|[ -]?(?:\*|star|room|bed|[€$£]|(?:a|per|/) ?(?:night|day|head|person)|pp\b|each))"
    r"|(?:[€$£]|\b(?:under|below|max|budget(?: of| is)?) )\d\d+"
)
_AGES = r"(?i)\b{},? (?:\(|aged? |ages )+(\d\d?(?:(?:, ?| and | ?[&+] ?)\d\d?)+)"
_SOME = r"([1-9][0-9]{0,2}) ([^\"]{2,30})"


class Party(NamedTuple):
    trip: Trip
    """With its head count."""
    said: str = ""
    children: bool = False
    doubts: tuple[str, ...] = ()


def read_party(planner: PlannerCore, trip: Trip, goal: Source, route: str) -> Party:
    """`route` holds the days and lengths that were read, whose numbers are no head count."""
    places = [group.place for group in trip.groups]
    each = {"each": record(dict.fromkeys(places, or_null(_COUNT)))} if len(places) > 1 else {}
    names = several({"type": "string", "x-steer": f"^(me|{_SOME})$"})
    shape = record({"who": names} | each | {"children": {"type": "boolean"}})
    read, rest = planner.answer("read_party", shape, 120, goal=goal.text), goal.without(route)
    implied = [count for count, cue in _UNSPELLED.items() if re.search(rf"(?i)\b({cue})\b", goal.text)]
    rest = Source(" ".join([rest.text, *map(str, implied)]))
    plain = (one.partition(" (")[0] for one in read["who"])
    again = _HE_OR_SHE.search(goal.text) and read["who"][1:]
    read["who"] = [_as_stated(one, goal) for one in plain if _is_human(one) and not (again and _TRAIT.match(one))]
    if not each and any(one.endswith(_EVERYONE) for one in read["who"]):  # It makes a traveller of "from Brussels".
        read["who"] = [one for one in read["who"] if one != f"1 from {''.join(places)}"]
    if len(read["who"]) == 1 and _is_company(read["who"][0], goal):
        read["who"] = ["me", *read["who"]]
    uncounted = [one for one in read["who"] if _is_more_than_one(one, goal)]
    read["who"] = [f"2{one[1:]}s" if one in uncounted else one for one in read["who"]]
    read["children"] |= any(re.search(r"(?i)\bteen", one) for one in read["who"])
    who = listed = [one for at, one in enumerate(read["who"]) if not _is_repeated(one, read["who"][:at], rest)]
    if sum(map(_count, who)) not in rest.numbers:
        who = [one for one in who if _is_there(planner, one, goal, rest)]
    others = Source(" ".join([*listed, *_NO_HEADS.findall(goal.text)])).numbers
    spare = sorted(int(own) for own in rest.numbers - goal.lengths - others if own in range(3, MOST_PEOPLE))
    unstated = spare and 1 not in implied and not read["children"] and not each and sum(map(_count, who)) <= 2
    if unstated and (count := detail(planner, goal, "How many people travel?", {"enum": spare})):
        who = listed = [f"{count} people"]
    if who == ["me"] and len(listed) == 2 and _count(listed[1]) == 1:  # It may be implied, as on an anniversary.
        return Party(trip.changed(people=2), "2", doubts=("The head count is read as 2, which may be too many.",))
    if not who and implied:
        who = listed = [f"{implied[0]} people"]
    if not who or (who == ["me"] and read["who"] != who):
        dates = Source(" ".join(re.findall(r"\d+ [A-Z]", route))).numbers
        stated = (_count(one) for one in listed if _count(one) in goal.numbers - {1} - dates)
        return Party(trip, doubts=tuple(f"The goal's {count} may be the head count, or a length." for count in stated))
    in_all = (most := max(who, key=_count)).endswith(_EVERYONE) and _count(most) in rest.numbers
    if most.endswith((*_EVERYONE, " adults", " couple")) and not read["children"] and not each:
        among = _among_them(most, who, goal)
        who, listed = ([one for one in own if one not in among] for own in (who, listed))
        listed = who if _ONE_OF_THEM.search(goal.text) else listed
    if in_all and read["children"]:
        children = [one for one in who if one != most]  # They are among them.
        who, listed = [most], [one for one in listed if one not in children or _count(one) >= _count(most)]
    groups = tuple(group.changed(people=read.get("each", {}).get(group.place)) for group in trip.groups)
    shares = [group.people or 0 for group in groups]
    people = min(sum(shares if shares and all(shares) else map(_count, who)), MOST_PEOPLE)
    sure = who == listed and all("parent" in one for one in uncounted)
    doubts = () if sure else (f"The head count is read as {people}, which may be too few.",)
    if (in_all and people > _count(most) and not each) or (unstated and people > _A_CROWD):
        doubts = (f"The head count is read as {people}, which may be too many.",)
    return Party(trip.changed(people=people, groups=groups), f"{' '.join(who)} {people}", read["children"], doubts)


def _is_human(who: str) -> bool:
    """The model also lists pets, days and lengths."""
    noun = who.lower().rpartition(" ")[2]
    return noun not in (*PETS, *days.UNITS, *(f"{unit}s" for unit in days.UNITS)) and not days.spans_in(who)


def _as_stated(who: str, goal: Source) -> str:
    """The model may count them by a number from elsewhere: the nights, or a child's age."""
    noun, said = who.partition(" ")[2], [words_of(clause) for clause in goal.clauses()]
    before = [Source(one) for own in said for one, word in pairwise(own) if word == noun.lower()]
    if len(counts := [int(count) for own in before for count in own.numbers]) == len(before) == 1:
        return f"{counts[0]} {noun}" if 0 < counts[0] <= MOST_PEOPLE else who
    ages = re.search(_AGES.format(re.escape(noun)), goal.text) if noun and not counts else None
    return f"{len(re.findall('[0-9]+', ages[1]))} {noun}" if ages else who


def _is_company(who: str, goal: Source) -> bool:
    """Who goes "with two colleagues" goes too."""
    noun = re.escape(who.partition(" ")[2])
    is_with = noun and re.search(rf"(?i)\b(with|w/|mit|avec) ?(\w+ ){{1,2}}{noun}\b", goal.text)
    return bool(is_with) and not who.endswith((*_EVERYONE, " adults", " couple", " couples"))


def _is_more_than_one(who: str, goal: Source) -> bool:
    """The model lists "my parents" as one parent."""
    (count, _, noun), said = who.lower().partition(" "), words_of(goal.text)
    return count == "1" and noun not in (*said, "couple") and f"{noun}s" in said and 1 not in goal.plain_numbers


def _is_repeated(one: str, before: list[str], rest: Source) -> bool:
    """The model lists the same people again for each town. A number of the goal's counts once."""
    if one[0] == "1" or one in before:
        return before.count(one) > (one[0] == "1")
    alike = sum(other.split()[:2] == one.split()[:2] for other in before)
    return 0 < sum(Source(word).numbers == Source(one).numbers for word in rest.text.split()) <= alike


def _among_them(everyone: str, who: list[str], goal: Source) -> list[str]:
    """Those who are told of again, as in "2 adults, one in a wheelchair" or "2 adults. My husband is vegan."."""
    counting = next(
        (own for own in re.split(r"[.!?]\s", goal.text) if Source(own).states(everyone.removeprefix("1 "))), ""
    )
    later, all_are = Source(goal.text.replace(counting, "") if counting else ""), _ONE_OF_THEM.search(goal.text)
    return [one for one in who if one != everyone and (all_are or later.hints_at(one.partition(" ")[2]))]


def _is_there(planner: PlannerCore, who: str, goal: Source, rest: Source) -> bool:
    """People whom the goal does not name may be a translation, or made up."""
    if not (some := re.fullmatch(_SOME, who)) or int(some[1]) in rest.numbers:
        return True
    if goal.share(some[2]) or set(terms(some[2])) & set(terms(goal.text)):  # A guesthouse tells of no guest.
        return True
    question = f'Does the request mention "{who}"?'
    return int(some[1]) not in goal.numbers - {1, 2} and planner.says(goal.text, question, _MENTIONED)


def _count(who: str) -> int:
    """Of such as "me", "3 adults" or "2 couples"."""
    return (int(some[1]) if (some := re.fullmatch(_SOME, who)) else 1) * (2 if "couple" in who else 1)
