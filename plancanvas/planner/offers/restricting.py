"""Finds the offers that a limit rules out: a diet, access, a price, house rules, an age or a carrier."""

import re
from collections.abc import Iterator, Sequence

from plancanvas.domain.trips.offers import HEADINGS, KINDS, NIGHTLIFE, Kind, parts, words_in
from plancanvas.domain.trips.terms import Taste, Terms
from plancanvas.domain.trips.towns import town_key
from plancanvas.planner.offers.matching import Matcher, is_refusal
from plancanvas.retrieval.text import terms

_RULED = {
    "pets": "pets dogs animals",
    "children": "children kids",
    "visitors": "visitors guests",
    "parties": "parties events",
}
_FOR_CHILDREN = re.compile(r"(?i)^[^|]*\b(kids|children)\b[^|]*\||family[^|]*\|.*\bfor (kids|children)")
"""In a category, and after the bar a description."""


def required(matcher: Matcher, said: str, word: str, kinds: Sequence[Kind]) -> Iterator[Taste]:
    """Only offers whose cells have the word. Of a kind for which no cell has it, the sheet says nothing."""
    stems, silent = set(terms(word)), []
    for kind in (own for own in kinds if matcher.offers[own]):
        if tags := tuple(tag for tag, its in matcher.tags[kind].items() if stems <= its):
            yield Taste(said=said, stance="only", kind=kind, tags=tags)
        else:
            silent.append(HEADINGS[kind].lower())
    if silent:
        matcher.doubts.append(
            f"None of the {' or '.join(silent)} on offer is marked as “{word}”, so check that yourself."
        )


def dearer_than(matcher: Matcher, said: str, kind: Kind, price: int) -> list[Taste]:
    """With those whose price is not known, where any is."""
    offers = matcher.offers[kind]
    if all(own.price is None for own in offers):
        matcher.doubts.append(f"The {HEADINGS[kind].lower()} on offer have no prices, so check this yourself: {said}.")
        return []
    dear = tuple(own.id for own in offers if own.price is None or own.price > price)
    return [Taste(said=said, stance="avoid", kind=kind, ids=dear)]


def not_with(matcher: Matcher, text: str) -> list[Taste]:
    """A carrier, as in "no Ryanair", by any cell of its journeys."""
    found = []
    for name in re.findall(r"\b(?:[Nn]ot?|[Aa]void) ([A-Z]\w+)", text):
        journeys = (
            own for own in matcher.inventory if own.kind == "journey" and town_key(name) not in matcher.inventory.names
        )
        ids = tuple(own.id for own in journeys if words_in(name)[0] in words_in(f"{own.name} {[*own.others.values()]}"))
        found += [Taste(said=f"no {name}", stance="avoid", kind="journey", ids=ids)] * bool(ids)
    return found


def not_shared(matcher: Matcher) -> list[Taste]:
    tags = tuple(tag for tag in matcher.tags["stay"] if {"shared", "dorm", "dormitory"} & set(words_in(tag)))
    return [Taste(said="no shared room", stance="avoid", kind="stay", tags=tags)] if tags else []


def allowing(matcher: Matcher, what: str, *, asked: bool = True) -> list[Taste]:
    """No stay whose house rules forbid it."""
    stems = set(terms(_RULED.get(what, what)))
    rules = sorted({rule for offer in matcher.offers["stay"] for rule in parts(offer.house_rules)})
    tags = [
        rule
        for rule in rules
        if (is_refusal(rule) and stems & set(terms(rule))) or (what == "children" and "adults only" in rule)
    ]
    said = f"{what} allowed"
    if refused := without(matcher, said, f"no {what}", KINDS if what in ("children", "pets") else ["stay"]):
        return [*refused, *[Taste(said=said, stance="avoid", kind="stay", tags=tuple(tags))] * bool(tags)]
    if not rules and any(stems & its for its in matcher.tags["stay"].values()):
        return list(required(matcher, said, what, ["stay"]))
    if not rules and asked and matcher.offers["stay"]:
        matcher.doubts.append(f"The stays on offer have no house rules, so check that they allow {what}.")
    return [Taste(said=said, stance="avoid", kind="stay", tags=tuple(tags))] if rules and (tags or asked) else []


def for_children(matcher: Matcher, youngest: int) -> list[Taste]:
    adult = any(NIGHTLIFE in offer.tags for offer in matcher.offers["activity"])
    bars = Taste(said="no nightlife with children", stance="avoid", kind="activity", tags=(NIGHTLIFE,))
    older = {
        kind: tuple(own.id for own in offers if own.least_age > youngest) for kind, offers in matcher.offers.items()
    }
    aged = (
        Taste(said=f"open to a child of {youngest}", stance="avoid", kind=kind, ids=ids)
        for kind, ids in older.items()
        if ids
    )
    return [*allowing(matcher, "children", asked=False), *[bars] * adult, *aged]


def for_adults(matcher: Matcher, wished: Terms) -> list[Taste]:
    """Nothing whose category says that it is for children, unless it is asked for."""
    theirs = (own for own in matcher.offers["activity"] if _FOR_CHILDREN.search(f"{own.category}|{own.description}"))
    wants = [taste for taste in wished.tastes if taste.stance == "want"]
    ids = tuple(own.id for own in theirs if not any(taste.matches(own) for taste in wants))
    return [Taste(said="no children's activities", stance="avoid", kind="activity", ids=ids)] * bool(ids)


def without(matcher: Matcher, said: str, tag: str, kinds: Sequence[Kind]) -> list[Taste]:
    """No offer whose own column says no."""
    marked = {offer.kind for offer in matcher.inventory if offer.kind in kinds and tag in offer.tags}
    return [Taste(said=said, stance="avoid", kind=kind, tags=(tag,)) for kind in kinds if kind in marked]
