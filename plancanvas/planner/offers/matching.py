"""Finds what a wish means among the offers: by their cells, by their names, and last by the model's word."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Literal

from plancanvas.domain.trips.offers import EVENING, NIGHTLIFE, OUTDOOR, SNACK, Inventory, Kind, Offer, words_in
from plancanvas.domain.trips.terms import Taste
from plancanvas.domain.trips.towns import town_key
from plancanvas.domain.values import wording
from plancanvas.planner.planner import PlannerCore
from plancanvas.retrieval.text import terms

Stance = Literal["want", "avoid"]

_PLAIN = set(
    terms(
        "food cuisine dishes restaurant meal dinner lunch eat place spot visit see go going try good great nice lots "
        "more one lodging accommodation stay room friendly free options suitable comfortable decent lovely "
        "night evening"
    )
)
"""Words that say nothing of which offer is meant."""
_REFUSALS = {"no", "not", "non", "forbidden", "prohibited"}
_SITTINGS = {"lunch": (11 * 60, 16 * 60), "dinner": (17 * 60, 24 * 60)}
_MEALS = set(terms("lunch dinner restaurant"))
_NEAR, _SURE = 0.25, 0.6
_MOST_ASKED, _MOST_COMPARED, _MOST_NAMES = 4, 400, 40


@dataclass
class Matcher:
    planner: PlannerCore
    inventory: Inventory
    towns: Sequence[str]
    bedless: Collection[str] = ()
    """The towns in which no night is spent."""
    notes: list[str] = field(default_factory=list)
    """How a wish was taken, where its own words did not settle that."""
    doubts: list[str] = field(default_factory=list)

    @cached_property
    def offers(self) -> dict[Kind, list[Offer]]:
        kinds: tuple[Kind, ...] = ("stay", "meal", "activity")
        towns = {kind: [own for own in self.towns if kind != "stay" or own not in self.bedless] for kind in kinds}
        return {kind: [offer for town in towns[kind] for offer in self.inventory.at(town, kind)] for kind in kinds}

    @cached_property
    def tags(self) -> dict[Kind, dict[str, set[str]]]:
        """With the stems of each."""
        every = {kind: sorted(set[str]().union(*(own.tags for own in offers))) for kind, offers in self.offers.items()}
        return {kind: {tag: set(terms(tag)) for tag in tags if not is_refusal(tag)} for kind, tags in every.items()}

    def within(self, town: str) -> "Matcher":
        """For the offers of one town, if any is given. It shares the notes and doubts."""
        return replace(self, towns=[town_key(town)]) if town else self

    def spelled_in(self, text: str) -> list[str]:
        """The categories, cuisines and the like that the text spells out."""
        stems = set(terms(text)) - _PLAIN
        return [tag for tags in self.tags.values() for tag, its in tags.items() if set() < its - _PLAIN <= stems]

    def wish(self, said: str, stance: Stance, kind: Kind) -> list[Taste]:
        """`kind` is the model's guess, which the offers' own words overrule."""
        whole = set(terms(said)) - {stem for town in self.towns for stem in terms(town)}
        stems, kinds = whole - _PLAIN or whole, sorted(self.offers, key=lambda own: own != kind)
        if not stems:
            return []
        if stance == "avoid" and (sitting := next((own for own in _SITTINGS if whole == set(terms(own))), "")):
            return [Taste(said=f"no {sitting}", stance="avoid", kind="meal", between=_SITTINGS[sitting])]
        if stance == "want" and (other := self.inventory.towns.get(town_key(said))):
            self.doubts.append(f"{other} is no stop of this trip, and day trips are not planned. Add it under Brief.")
            return []
        if stance == "avoid":
            found = self._avoided(said, stems, kinds)
            self.notes += [] if found else [f"No offer is known to be “{said}”, so none is left out for that."]
            return found
        if kind == "stay" and whole <= _PLAIN:
            self.notes.append(f"“{wording.sentence(said)}” singles out no offer.")
            return []
        found = (
            self._by_tags(said, whole, stems, kinds)
            or self._by_name(said, stems, kinds)
            or self._by_description(said, whole - _PLAIN - {"hotel"}, "meal" if whole & _MEALS else kind)
            or self._by_meaning(said, kind)
        )
        self.doubts += [] if found else [f"The offers have nothing for “{said}”."]
        return found

    def _by_tags(self, said: str, whole: set[str], stems: set[str], kinds: list[Kind]) -> list[Taste]:
        """The longest tags that it spells out, if they leave no word over; or tags that have all its words."""
        for kind in kinds:
            every = self.tags[kind]
            spelled = {tag: its for tag, its in every.items() if its and its <= whole and (its & stems)}
            tags = [tag for tag, its in spelled.items() if not any(its < other for other in spelled.values())]
            covered = stems <= set[str]().union(*spelled.values())
            tags = [tag for tag in tags if tag != "hotel"] or tags
            if covered and len({frozenset(every[tag] & stems) for tag in tags}) > 1:
                if kind == "activity" and (both := [own.id for own in self.offers[kind] if own.tags >= set(tags)]):
                    return [self._wanted(said, kind, ids=tuple(both))]  # A cooking class is one thing.
                return [self._wanted(tag, kind, tags=(tag,)) for tag in tags]
            wider = [
                tag for tag, its in every.items() if its >= whole or (its >= stems and not covered and kind == kinds[0])
            ]
            if found := dict.fromkeys([*tags * covered, *wider]):
                return [self._wanted(said, kind, tags=tuple(found))]
        return []

    def _by_name(self, said: str, stems: set[str], kinds: list[Kind]) -> list[Taste]:
        for kind in kinds:
            if named := self._named(kind, stems, exact=kind != kinds[0]):
                return [self._wanted(said, kind, ids=tuple(offer.id for offer in named[:_MOST_NAMES]))]
        return []

    def _by_description(self, said: str, stems: set[str], kind: Kind) -> list[Taste]:
        """Of the lodging it holds in each town that has such."""
        told = [own for own in self.offers[kind] if stems and stems <= set(terms(own.description))]
        if kind != "stay" or not told:
            return [self._wanted(said, kind, ids=tuple(own.id for own in told))] * bool(told)
        served = {own.city for own in told}
        others = [own for own in self.offers[kind] if own.city not in served]
        if lacking := dict.fromkeys(own.city for own in others):
            self.doubts.append(f"The stays in {' and '.join(lacking)} have nothing for “{said}”.")
        return [Taste(said=said, stance="only", kind=kind, ids=tuple(own.id for own in (*told, *others)))]

    def _wanted(self, said: str, kind: Kind, **meaning: tuple[str, ...]) -> Taste:
        """What is wished of the lodging is wished of every night's, if each town has such."""
        tags = meaning.get("tags", ())
        stays = (self.inventory.at(town, "stay") for town in self.towns if town not in self.bedless)
        everywhere = kind == "stay" and all(
            any(not own.tags.isdisjoint(tags) for own in there) for there in stays if there
        )
        stance = "only" if everywhere else "want"
        if kind == "stay" and tags and not everywhere:
            self.doubts.append(f"Not every town has a stay for “{said}”.")
        return Taste.model_validate({"said": said, "stance": stance, "kind": kind} | meaning)

    def _avoided(self, said: str, stems: set[str], kinds: list[Kind]) -> list[Taste]:
        """All that goes by the words, in its cells or its name. If no cell does, what the model takes for the same."""
        tags = {kind: [tag for tag, its in self.tags[kind].items() if its >= stems] for kind in kinds}
        tags["activity"] += [NIGHTLIFE] * (
            stems <= set(terms("bars pubs clubs")) and NIGHTLIFE in self.tags["activity"]
        )
        names = {kind: self._named(kind, stems, exact=True) if tags[kind] or kind == kinds[0] else [] for kind in kinds}
        if not any(tags.values()) and len(stems) > 1:
            told = {own.id: set(terms(" ".join(own.tags))) for own in self.offers[kinds[0]]}
            if ids := tuple(name for name, its in told.items() if stems <= its):  # A museum, whose theme is art.
                ids += tuple(own.id for own in names[kinds[0]])
                return [Taste(said=f"no {said}", stance="avoid", kind=kinds[0], ids=ids)]
        if not any(tags.values()) and not any(word[0].isupper() for word in said.split() if names[kinds[0]]):
            tags = {
                kind: [tag for tag in self._near_tags(said, kind) if self._is_meant(said, tag)] for kind in kinds[:1]
            }
            self.notes += [
                f"“{wording.sentence(said)}” is taken to cover: {', '.join(own)}." for own in tags.values() if own
            ]
        if not any(tags.values()) and not any(names.values()):
            names = {kind: self._named(kind, stems, exact=kind != kinds[0]) for kind in kinds}

        names["activity"] = [*names["activity"], *self._named_alike(tags.get("activity", []))]

        def spelling(offer: Offer) -> str:
            return " ".join(word for word in words_in(offer.name) if set() < set(terms(word)) <= stems) or " ".join(
                words_in(offer.name)
            )

        return [
            Taste(
                said=f"no {said}",
                stance="avoid",
                kind=kind,
                tags=tuple(tags.get(kind, ())),
                names=tuple(sorted(set(map(spelling, names[kind])))),
            )
            for kind in kinds
            if tags.get(kind) or names[kind]
        ]

    def _named_alike(self, tags: list[str]) -> list[Offer]:
        """Where the places of worship are each a "kirkko", so is the "tuomiokirkko" that is listed as an attraction."""
        offers = self.offers["activity"]
        names = [set(words_in(own.name)) for own in offers if not own.tags.isdisjoint(tags)]
        shared = set.intersection(*names) - set(words_in(" ".join(self.towns))) if names[1:] else set()
        endings = tuple(word for word in shared if len(word) > 4)
        rest = (own for own in offers if own.tags.isdisjoint(tags))
        return [
            own for own in rest if any(word.endswith(endings) and word not in shared for word in words_in(own.name))
        ]

    def _named(self, kind: Kind, stems: set[str], exact: bool) -> list[Offer]:
        """Those whose names have all the words, the shortest first. Unless `exact`, a word may be misspelt."""
        starts = {stem[:3] for stem in stems}
        near = (
            (own, set(terms(own.name)))
            for own in self.offers[kind]
            if starts & {word[:3] for word in words_in(own.name)}
        )
        pairs = sorted(near, key=lambda pair: len(pair[1]))
        found = [
            own
            for own, its in pairs
            if stems <= its | {stem for tag in own.tags for stem in terms(tag)} and stems & its
        ]
        if found or exact:
            return [own for own in found if set(terms(own.name)) == stems] or found
        return [
            own for own, its in pairs if all(len(stem) > 4 and get_close_matches(stem, its, 1, 0.82) for stem in stems)
        ]

    def _near_tags(self, said: str, kind: Kind) -> list[str]:
        tags = [tag for tag, its in self.tags[kind].items() if its - _PLAIN][: 4 * _MOST_COMPARED]
        return [tags[at] for at in self._nearest(said, tags)]

    def _nearest(self, said: str, texts: list[str]) -> list[int]:
        if not texts:
            return []
        index = self.planner.index
        nearness = index.cache.vectors(texts) @ index.embedder.embed([said])[0]
        return [int(at) for at in (-nearness).argsort()[:_MOST_ASKED] if nearness[at] >= _NEAR]

    def _is_meant(self, said: str, offer: str) -> bool:
        return self.planner.yes("is_meant", wish=said, offer=offer) > _SURE

    def _by_meaning(self, said: str, kind: Kind) -> list[Taste]:
        """A name is looked for among the offers, and anything else among their categories first."""
        is_a_name = any(word[0].isupper() for word in said.split()) and kind == "activity"
        tags = [tag for tag in ([] if is_a_name else self._near_tags(said, kind)) if self._is_meant(said, tag)]
        if tags := [tag for tag in tags if tag not in (EVENING, OUTDOOR, SNACK)] or tags:
            self.notes.append(f"“{wording.sentence(said)}” is taken as: {', '.join(tags)}.")
            return [self._wanted(said, kind, tags=tuple(tags))]
        offers = self.offers[kind][:: len(self.offers[kind]) // _MOST_COMPARED + 1]
        near = (offers[at] for at in self._nearest(said, [own.text for own in offers]))
        if offer := next((own for own in near if self._is_meant(said, own.text)), None):
            self.doubts.append(f"“{wording.sentence(said)}” is taken to be “{offer.name}”.")
            return [self._wanted(said, kind, ids=(offer.id,))]
        return []

    def is_in_a_name(self, text: str) -> bool:
        stems = (
            {stem for stem in terms(text) if stem[2:] and stem.isalpha()} - _PLAIN - set(terms(" ".join(self.towns)))
        )
        return bool(stems and self._named("activity", stems, exact=True))

    def named_in(self, text: str) -> list[Offer]:
        """Those whose whole name, of two words or more, stands in the text; or a part that no other's has."""
        said = f" {' '.join(words_in(text))} "
        every = (own for offers in self.offers.values() for own in offers)
        titles = [f" {' '.join(words_in(own))} " for own in re.findall(r"(?<= )[A-Z]\w+(?: [A-Z]\w+)+", text)]
        names = [(own, f" {' '.join(name)} ") for own in every if len(name := words_in(own.name)) > 1]
        in_part = ([own for own, name in names if title in name] for title in titles)
        return [own for own, name in names if name in said] or [own[0] for own in in_part if len(own) == 1]


def is_refusal(tag: str) -> bool:
    return not _REFUSALS.isdisjoint(words_in(tag))
