"""Has the model read an instruction about a solved trip, and keeps of its reading what the words bear out."""

import re
from typing import Any

from plancanvas.domain.trips.offers import MODES
from plancanvas.domain.trips.terms import PARTS_OF_A_DAY
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers.forms import BUDGET, KINDS, steered, term_shapes
from plancanvas.planner.offers.founding import CUES
from plancanvas.planner.offers.instruction import Instruction
from plancanvas.planner.offers.rerouting import COUNT
from plancanvas.planner.offers.singling import SHIFTS
from plancanvas.planner.planner import TEXT, or_null, record, several
from plancanvas.planner.trips.party import PETS

Term = dict[str, Any]

JOINING = re.compile(r"(?i)\b(join(s|ing)?|com(es|ing) (too|along|as well)|dropp(ed|ing) out)\b")

_DAYS = f"day [0-9]{{1,2}}|first day|last day|every day|{days.DAY['x-steer'][2:-2]}"
_DAY = steered(_DAYS)
_ON = {"on": or_null(_DAY)}
_SHAPES = [
    *term_shapes(_ON),
    *(record({key: _DAY}) for key in ("fewer", "more", "rain")),
    *(record({key: TEXT} | _ON) for key in ("replace", "remove")),
    record({"move": TEXT, "to": steered(f"{_DAYS}|{'|'.join([*PARTS_OF_A_DAY, *SHIFTS])}")}),
    record({"swap": _DAY, "with": _DAY}),
    record({"lift": TEXT}),
    *(record({key: steered(COUNT)}) for key in ("nights", "people", "shift")),
    record({"start": days.DAY}),
    record({"by": {"enum": list(MODES)}}),
    record({"budget": steered(f"{BUDGET}|lower")}),
    record({"only": {"enum": ["unclear"]}}),
]
_SHAPE = record({"terms": several({"anyOf": _SHAPES}, 4) | {"x-fewest": 1}})
_SINGLING = ("move", "replace", "remove")
"""Of several that are about one thing, the first counts."""
_AGAINST = re.compile(r"(?i)\b(no|not|never|without|instead of|skip|avoid|sold|closed)\b|n['’]t\b")
_IN_ITS_PLACE = re.compile(
    r"(?i)\b(?:replace|swap|change|switch|exchange)\b(?P<old>.+?)\b(?:with|for|to|by) (?P<new>[^,]+)"
    r"|(?P<first>.+) instead of\b"
)
_OF_THE_LENGTH = re.compile(
    r"(?i)\b(longer|shorter|extend|shorten)\b|\b(?<!a )(?<!per )(?<!each )(?<!every )days?\b(?! \d)"
    r"|\ba day (more|less)|\b(add|by) a day"
)
_ANOTHER_STEP = re.compile(r"(?i)\b(\w+er|different|upgrade( the)?) (hotel|room|restaurant|dinner|flight|train)")
_ONE_JOINS = re.compile(
    r"(?i)^(?:(?! and ).)*(?:\bis |['’]s )(?:now )?(?:coming (?:too|along|as well)|joining)\b(?!( \w+)? (for|on|from) )"
)
_AN_ORDER = re.compile(
    r"(?i)(also |please )?(no|nothing|keep|leave|add|book|drop|remove|skip|move|swap|make|put|give) "
)
_ALL_SUCH = r"(?i)\b(any|every)\b[^,.]*\b{0}|\bno (more )?{0}(e?s\b|\s*(,|$| and | please))"
_SURE = 0.6


def read_terms(edit: Instruction) -> tuple[list[Term], list[str]]:
    """With the clauses that ask for something, and that nothing was made of. The model often reads only the first."""
    read, unread = _founded(edit, edit.words.text), list[str]()
    clauses = [own.removeprefix("and ") for clause in edit.words.clauses() for own in clause.split(" and ")]
    read += _exchanged(edit, read)
    of_steps = any(term.keys() & {*_SINGLING, "want", "by"} for term in read)
    taken = Source(" ".join(str(own) for term in read for pair in term.items() for own in pair if own))
    orders = [own for own in clauses if _AN_ORDER.match(own)]
    lost = [own for own in orders if len(orders) > len(read) and not taken.hints_at(own)]
    lost += [own for own in clauses if not of_steps and _ANOTHER_STEP.search(own)][:1]
    for clause in dict.fromkeys(lost) if clauses[1:] else ():
        more = [term for term in _founded(edit, clause) if "only" not in term and term not in read]
        read, unread = read + more, unread + [clause] * (not more)
    return _joined(edit, read) + read + _passed_over(edit, read), unread


def _joined(edit: Instruction, read: list[Term]) -> list[Term]:
    """Beside a wish of theirs, the model loses that somebody comes too."""
    who = _ONE_JOINS.search(edit.words.text)
    is_a_person = who and set(PETS).isdisjoint(words_of(who[0]))
    return [{"people": "+1"}] * bool(is_a_person and not any("people" in term for term in read))


def _founded(edit: Instruction, text: str) -> list[Term]:
    """Without what the model has copied from its examples or added unasked, and with one change for a step."""
    planner, words = edit.stating.matcher.planner, edit.words
    read = [_as_meant(edit, own) for own in planner.answer("read_edit", _SHAPE, 200, like=text, words=text)["terms"]]
    first: dict[tuple[str, str], Term] = {}
    for said, term in ((term[key].casefold(), term) for key in _SINGLING for term in read if key in term):
        is_a_thing = not read[1:] or edit.steps_meant(said, []) or edit.stating.matcher.is_in_a_name(said)
        if is_a_thing and (
            edit.scope or words.hints_at(said) or planner.says(words.text, f'Does it mention "{said}"?', _SURE)
        ):
            first.setdefault((said, "" if "move" in first.get((said, ""), {}) else term.get("on", "")), term)
    named = {said for said, _ in first}
    read = [term for term in read if term.keys().isdisjoint(_SINGLING) or term in first.values()]
    return [term for term in read if term.get("want", "").casefold() not in named and _holds(edit, term, read)]


def _holds(edit: Instruction, term: Term, read: list[Term]) -> bool:
    (key, value), words, says = next(iter(term.items())), edit.words, edit.stating.matcher.planner.says
    if key == "nights":
        names_a_stop = words.numbers and any(words.states(stop.city) for stop in edit.trip.stops)
        return bool(
            words.counts_in("night") or words.counts_in("week") or names_a_stop or _OF_THE_LENGTH.search(words.text)
        )
    if key == "swap":
        return len(edit.named_days) > 1 or bool(re.search(r"(?i)\bdays?\b", words.text))
    if key in ("more", "fewer"):
        return not any("free" in own for own in read)
    if key == "lift":
        return words.hints_at(value) or any(map(words.has_word, CUES.get(value, ())))
    if read[1:] and (key, value) == ("budget", "lower"):
        return says(words.text, "Do they want to spend less?", 0.75)
    if read[1:] and key == "people":
        return bool(JOINING.search(words.text)) or says(words.text, "Does the number of travellers change?", 0.4)
    return True


def _as_meant(edit: Instruction, term: Term) -> Term:
    """In "replace the castle with the zoo", the model may have both replaced. "Any pub" is no one step."""
    text, said = edit.words.text, term.get("replace") or term.get("remove")
    if said and re.search(_ALL_SUCH.format(re.escape(said.removesuffix("s"))), text):
        return {"avoid": said, "of": "sight"}
    new = (found := _IN_ITS_PLACE.search(text)) and (found["new"] or found["first"])
    is_new = said and new and Source(new).states(said) and not Source(text.replace(new, "")).states(said)
    return {"want": said, "of": "sight"} if is_new else term


def _exchanged(edit: Instruction, read: list[Term]) -> list[Term]:
    """The model takes "swap the castle for the zoo" for two days."""
    found = _IN_ITS_PLACE.search(edit.words.text)
    if not (found and found["old"]) or any(term.keys() & {*_SINGLING, "swap"} for term in read):
        return []
    old = " ".join(word for word in found["old"].split() if not Source(word).weekdays())
    new = re.sub(r"(?i)^(the|an?) ", "", found["new"]).strip(" .?!")
    replaced = {"replace": old, "on": next(iter(Source(found["old"]).weekdays()), None)}
    if not edit.steps_meant(old, []):
        return []
    if edit.stating.matcher.is_in_a_name(new):
        return [replaced, {"want": new, "of": "sight"}]
    return [replaced] * bool(re.search(r"(?i)\b(else|another|other|different)\b", new))


def _passed_over(edit: Instruction, read: list[Term]) -> list[Term]:
    """An offer that is named in full, is not in the plan and is not spoken against, is wanted."""
    taken = Source(" ".join(str(own) for term in read for own in term.values()))
    planned, sorts = {offer.name for _, offer in edit.used()}, {kind: sort for sort, kind in KINDS.items()}
    named = () if _AGAINST.search(edit.words.text) else edit.stating.matcher.named_in(edit.words.text)
    fresh = {own.name: own.kind for own in named if own.name not in planned and not taken.states(own.name)}
    return [{"want": name, "of": sorts[kind]} for name, kind in fresh.items()]
