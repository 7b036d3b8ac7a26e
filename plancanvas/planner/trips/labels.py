"""What a trip can hold, as labels made from the catalog's tools and choices, and which of them a wish means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.days import UNITS
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.retrieval.text import terms, words

_AKIN, _RELATED = 0.4, 0.5
_SAID, _LIKELY = 0.2, 0.6
_ORDINALS = ("first", "second", "third")
"""By itself, such a word is mostly about a night or a day."""


@dataclass(frozen=True)
class Label:
    tool: Tool
    word: str
    option: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    free: tuple[str, ...] = ()
    """Arguments whose values the wish's own words give."""
    cues: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.word}: {self.option}" if self.option else self.word

    @property
    def text(self) -> str:
        return f"{self.option} {self.word}".strip()

    @property
    def leads(self) -> bool:
        """Whether it is among the tool's first choices, which say what kind of thing it is."""
        closed = (name for name, schema in self.tool.inputs.properties.items() if schema.choices)
        return next(closed, "") in self.values

    def spelled_in(self, spoken: set[str]) -> bool:
        own = f"{self.option} class" if self.option in _ORDINALS else self.option or self.word
        return any(set() < set(terms(text)) <= spoken for text in (own, *self.cues))

    @property
    def kind(self) -> str:
        return self.tool.trip.kind if self.tool.trip else ""

    @property
    def is_a_name(self) -> bool:
        """Whether it is for one particular place to go to."""
        return bool(self.option and self.free) and self.kind == "outing"

    @property
    def is_a_thing(self) -> bool:
        """Whether it calls for a step of its own, beside the journeys and stays."""
        if self.option:
            return self.kind == "outing" and self.leads
        return self.kind not in ("journey", "stay") and not self.tool.follows

    @property
    def is_an_extra(self) -> bool:
        """Whether it is something that a journey or a stay can have as well, such as a pool."""
        return self.kind in ("journey", "stay") and any(
            own is True or isinstance(own, list) for own in self.values.values()
        )

    @property
    def is_personal(self) -> bool:
        """Whether it follows from who travels, as a diet does."""
        return any(self.tool.inputs.properties[name].get("x-personal") for name in self.values)

    @property
    def single(self) -> set[str]:
        """Its arguments that hold one value only."""
        return {name for name, value in self.values.items() if not isinstance(value, list)}


def labels_in(catalog: Mapping[str, Tool]) -> dict[str, Label]:
    """Such as "tour" and "tour: boat". A booking goes with its search, so all share one."""
    labels: list[Label] = []
    for tool in catalog.values():
        if (role := tool.trip) is None:
            continue
        own = {name: schema for name, schema in tool.inputs.properties.items() if name not in role.arguments}
        needed = tuple(name for name in own if name in tool.inputs.required and not wording.is_identifier(name))
        labels.append(Label(tool, role.word, free=needed, cues=role.also))
        for name, schema in own.items():
            if role.kind == "other" and not schema.get("x-personal"):
                continue
            for choice in (schema.choices or schema.items.choices) if schema.get("x-wish", True) else ():
                value = [choice] if schema.kind == "array" else choice
                labels.append(Label(tool, role.word, wording.spaced(str(choice)), {name: value}))
            cues = tuple(schema.get("x-cues", ()))
            if schema.kind == "boolean":
                title = wording.field_label(pointers.join(name), schema).lower()
                labels.append(Label(tool, role.word, title, {name: True}, cues=cues))
            elif isinstance(option := schema.get("x-wish"), str):
                labels.append(Label(tool, role.word, option, free=(name,), cues=cues))
    return dict(reversed({one.name: one for one in reversed(labels)}.items()))


def things_in(catalog: Mapping[str, Tool], text: str) -> list[Label]:
    """The things to do or to get that a text spells out, such as a tour or beaches.

    A word that can be said of a journey or a stay is none: nights are no market, and breakfast may be the hotel's.
    """
    labels = labels_in(catalog).values()
    framing = (own for one in labels if one.kind in ("journey", "stay") for own in (one.option, *one.cues))
    spoken = set(terms(text)) - set(terms(" ".join([*UNITS, *framing])))
    return [one for one in labels if one.is_a_thing and one.spelled_in(spoken)]


def personal_in(catalog: Mapping[str, Tool], text: str) -> list[Label]:
    """The choices about who travels that a text spells out, such as a diet."""
    spoken = set(terms(text))
    return [one for one in labels_in(catalog).values() if one.is_personal and one.spelled_in(spoken)]


def counted_for(catalog: Mapping[str, Tool], said: Source, count: int | None) -> str:
    """The outing that a head count stands beside wherever the words have it, as in "a dinner for 6"."""
    spoken = words(said.text)
    before = [spoken[max(0, at - 2) : at] for at, word in enumerate(spoken) if count in Source(word).numbers]
    things = [things_in(catalog, own[0]) if own[1:] and own[1] in ("for", "is") else [] for own in before]
    return things[0][0].option or things[0][0].word if things and all(things) else ""


def menu_of(labels: Mapping[str, Label]) -> str:
    options: dict[str, list[str]] = {}
    for label in labels.values():
        options.setdefault(label.word, []).extend(filter(None, [label.option]))
    plain = ", ".join(word for word, own in options.items() if not own)
    return "\n".join([*(f"{word}: {', '.join(own)}" for word, own in options.items() if own), plain])


def meant(planner: PlannerCore, labels: Mapping[str, Label], chosen: Label | None, english: str) -> list[Label]:
    """The labels that a wish spells out, and one more for its other words if the model agrees when asked.

    Among a hundred labels a small model often picks a wrong one, but it judges a single one well.
    """
    if chosen and chosen.free and Source(english).numbers and words(english)[:2] == words(chosen.option)[:2]:
        return [chosen]  # It is the label with its value, as "not before 9" is.
    spoken = set(terms(english))
    spelled = [one for one in labels.values() if one.spelled_in(spoken) and not one.is_a_name]
    spelled = [one for one in spelled if not any(other.option.endswith(f" {one.option}") for other in spelled)]
    whole = next((one for one in spelled if one.is_a_thing and one.option and set(terms(one.word)) <= spoken), None)
    chosen = whole if whole and not (chosen and set(terms(chosen.word)) <= spoken) else chosen  # An art tour is a tour.
    own = [one for one in spelled if chosen and one.word == chosen.word] or [
        one for one in spelled if one.cues and one.free
    ][:1]
    if own and not unspoken(own, english):
        return own
    taken = {name for one in own for name in one.single}
    pool = [one for one in labels.values() if one not in own and not (one.is_a_name or one.single & taken)]
    pool = [one for one in pool if one.word == own[0].word and one.option] if own else pool
    texts = (one.option if own else one.text for one in pool)  # Beside "boat", "trip" only says "tour" again.
    vectors = planner.index.embedder.embed([" ".join(unspoken(own, english)) or english, *texts])
    nearness = vectors[1:] @ vectors[0]
    alike = [(pool[at], nearness[at]) for at in (-nearness).argsort()]
    near = [one for one, how in alike if how >= (_AKIN if chosen and one.word == chosen.word else _RELATED)]
    odds: dict[str, float] = {}
    said = [one for one, _ in alike if one in spelled]
    things = [one for one in said if one.is_a_thing]
    things = things if not things[1:] and chosen and chosen.kind == "outing" and not chosen.is_a_thing else []
    tried = {one.name: one for one in (*things, chosen, *said, *near) if one in pool and one}
    for name, one in list(tried.items())[: 2 if own else 3]:
        odds[name] = serves(planner, english, [one]) + _SAID * (one is chosen or one in spelled)
        if odds[name] >= 1:
            break
    if not odds or odds[best := max(odds, key=odds.__getitem__)] < _LIKELY:
        return own
    head = tried[best]
    return [*(one for one in spelled if one.word == head.word and one != head and not one.single & head.single), head]


def unspoken(labels: Sequence[Label], english: str) -> list[str]:
    """The wish's words that none of the labels has."""
    used = {term for one in labels for text in (one.text, *one.cues, *one.values) for term in terms(text)}
    used |= {
        term for one in labels for name in one.values for term in terms(one.tool.inputs.properties[name].description)
    }
    return [word for word in words(english) if not set(terms(word)) <= used]


def serves(planner: PlannerCore, wish: str, labels: Sequence[Label]) -> float:
    search = " ".join([*(one.option for one in labels if one.option), labels[0].word])
    return planner.yes("serves", wish=wish, search=search)
