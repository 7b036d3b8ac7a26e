"""What a trip can hold, as labels made from the catalog's tools and choices, and which of them a wish means."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.tool import Tool
from plancanvas.models.embeddings import Embedder
from plancanvas.retrieval.text import terms, words

_PLAINLY_NEARER = 0.1
_RELATED = 0.45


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
    def kind(self) -> str:
        return self.tool.trip.kind if self.tool.trip else ""

    @property
    def is_a_name(self) -> bool:
        """Whether it is for one particular place to go to."""
        return bool(self.option and self.free) and self.kind == "outing"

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
        labels.append(Label(tool, role.word, free=needed))
        for name, schema in own.items() if role.kind != "other" else ():
            for choice in (schema.choices or schema.items.choices) if schema.get("x-wish", True) else ():
                value = [choice] if schema.kind == "array" else choice
                labels.append(Label(tool, role.word, wording.spaced(str(choice)), {name: value}))
            cues = tuple(schema.get("x-cues", ()))
            if schema.kind == "boolean":
                title = wording.field_label(pointers.join(name), schema).lower()
                labels.append(Label(tool, role.word, title, {name: True}, cues=cues))
            elif isinstance(option := schema.get("x-wish"), str):
                labels.append(Label(tool, role.word, option, free=(name,), cues=cues))
    named = {f"{one.word}: {one.option}" if one.option else one.word: one for one in reversed(labels)}
    return dict(reversed(named.items()))


def menu_of(labels: Mapping[str, Label]) -> str:
    options: dict[str, list[str]] = {}
    for label in labels.values():
        options.setdefault(label.word, []).extend(filter(None, [label.option]))
    plain = ", ".join(word for word, own in options.items() if not own)
    return "\n".join([*(f"{word}: {', '.join(own)}" for word, own in options.items() if own), plain])


def _is_nearer(embedder: Embedder, text: str, one: str, other: str) -> bool:
    vectors = embedder.embed([text, one, other])
    return bool((vectors[1] - vectors[2]) @ vectors[0] > 0)


def meant(embedder: Embedder, labels: Mapping[str, Label], chosen: Label, english: str, *, named: bool) -> list[Label]:
    """A small model picks the tool well, and adds choices that nobody asked for.

    So a choice stands if the words spell it out, or if the embedding model finds them nearer to it than to the tool.
    There is none for an outing that is like none of the tool's, as its usual choice would pass for it.
    """
    if named and (own_name := [one for one in labels.values() if one.word == chosen.word and one.is_a_name]):
        return own_name
    outings = [one for one in labels.values() if one.kind == chosen.kind == "outing" and one.option]
    if not set(terms(f"{chosen.word} {chosen.option}")) & set(terms(english)):
        first = [one for one in outings if terms(one.option) == terms(english)[:1]]
        last = [one for one in outings if terms(one.option) == terms(english)[-1:]]
        last = [one for one in last if _is_nearer(embedder, english, one.word, chosen.word)]
        chosen = [*first, *last, chosen][0]
    options = [one for one in labels.values() if one.word == chosen.word and one.option and not one.is_a_name]
    spoken = set(terms(english))
    spelled = [
        one for one in options if any(set(terms(text)) <= spoken for text in (one.option, *one.cues) if terms(text))
    ]
    spelled = [one for one in spelled if not any(other.option.endswith(f" {one.option}") for other in spelled)]
    used = {term for one in spelled for text in (one.option, *one.cues) for term in terms(text)}
    rest = " ".join(word for word in words(english) if not set(terms(word)) <= used)
    open_ = [one for one in options if one not in spelled and not any(one.single & other.single for other in spelled)]
    if not rest or not open_:
        return spelled or [labels[chosen.word]]
    vectors = embedder.embed([rest, chosen.word, *(f"{one.option} {one.word}" for one in open_)])
    gains = (vectors[2:] - vectors[1]) @ vectors[0]
    travels = chosen.kind == "journey"
    if gains.max() >= _PLAINLY_NEARER and not travels:
        return [*spelled, open_[int(gains.argmax())]]
    enough = _PLAINLY_NEARER / 2 if travels else 0
    agreed = chosen in open_ and (
        gains[open_.index(chosen)] >= enough or (chosen.free and any(map(str.isdecimal, rest)))
    )
    if agreed or spelled:
        return [*spelled, chosen] if agreed else spelled
    stranger = chosen.kind == "outing" and (vectors[1:] @ vectors[0]).max() < _RELATED
    stranger = stranger and not set(terms(chosen.word)) & spoken
    return [] if stranger else [labels[chosen.word]]
