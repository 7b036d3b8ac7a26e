"""Choices and options that a text speaks for without naming them, as "a concert" does for "Music"."""

import re
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.tool import Tool
from plancanvas.models.embeddings import Embedder
from plancanvas.planner import slots
from plancanvas.planner.facts import Facts
from plancanvas.retrieval.text import terms, words

_EMPTY = set(
    terms(
        "is has include enable allow accept apply show return good only flag need require offer serve represent "
        "example default mean indicate option value specify set select all dontcare none other"
    )
)
_SYNONYM = 0.7
_RELATED = 0.45
_CLEAR_LEAD = 0.04
_MOST_WORDS = 60
_MOST_CHOICES = 40


def hinted(embedder: Embedder, tool: Tool, name: str, facts: Facts) -> Any:
    """The value, or `MISSING`. It is never a default, which would add nothing, unless the argument is required."""
    schema = tool.inputs.properties[name]
    common = _EMPTY | set(terms(f"{tool.name} {tool.description}"))
    spoken = [word for word in dict.fromkeys(words(facts.undated)) if terms(word) and not word.isdigit()][:_MOST_WORDS]
    if not spoken or schema.get("x-cues"):
        return pointers.MISSING
    if flags := slots.flag_values(schema):
        shared = _EMPTY | set(terms(" ".join([tool.name, *(one for one in tool.inputs.properties if one != name)])))
        own = [word for word in words(name) if terms(word) and terms(word)[0] not in shared]
        wanted = _flag(embedder, own[0], spoken, facts) if own and own[0] not in ("no", "not") else None
        value = pointers.MISSING if wanted is None else flags[wanted]
    else:
        spoken = [word for word in spoken if facts.mentions(word) and terms(word)[0] not in set(terms(tool.name))]
        value = _choice(embedder, tool, name, spoken, common | set(terms(name)))
    return value if name in tool.inputs.required or value != schema.get("default") else pointers.MISSING


def _flag(embedder: Embedder, cue: str, spoken: list[str], facts: Facts) -> bool | None:
    nearness = embedder.embed(spoken) @ embedder.embed([cue])[0]
    near = (word for word, own in zip(spoken, nearness, strict=True) if terms(word) == terms(cue) or own >= _SYNONYM)
    return next((facts.mentions(word) for word in near), None)


def _shortens(term: str, word: str) -> bool:
    """As "desc" does "descending"."""
    return word.startswith(term) and (len(term) > 4 or len(word) >= len(term) + 6)


def _legend(choice: Any, choices: list[Any], description: str) -> str:
    """What the description says of this choice alone, as in "'metric' for Celsius"."""

    def names(part: str, one: Any) -> bool:
        return re.search(rf"(?<!\w){re.escape(str(one))}(?!\w)", part) is not None

    parts = re.split(r"[,;]|\.\s|\b(?:and|or|while)\b", description[:2000])
    return " ".join(part for part in parts if [one for one in choices if names(part, one)] == [choice])


def _choice(embedder: Embedder, tool: Tool, name: str, spoken: list[str], common: set[str]) -> Any:
    schema = tool.inputs.properties[name]
    choices = schema.choices[:_MOST_CHOICES]
    if len(choices) < 2 or not spoken:
        return pointers.MISSING
    told = [set(terms(f"{one} {_legend(one, choices, schema.description)}")) - common for one in choices]
    said = set(terms(" ".join(spoken)))
    said |= {term for own in told for term in own if len(term) > 2 and any(_shortens(term, word) for word in spoken)}
    if name not in tool.inputs.required:  # "The Boston area" does not ask for a shopping area.
        said -= {term for one in choices for term in terms(str(one))[1:]}
    shared = [len(said & {term for term in own if sum(term in other for other in told) == 1}) for own in told]
    if max(shared) and shared.count(max(shared)) == 1:
        return choices[shared.index(max(shared))]
    labels = [wording.spaced(str(one)) for one in choices]
    nearness = (embedder.embed(labels) @ embedder.embed(spoken).T).max(axis=1)
    second, best = nearness.argsort()[-2:]
    enough = _RELATED if name in tool.inputs.required else _SYNONYM
    clear = nearness[best] >= enough and nearness[best] - nearness[second] >= _CLEAR_LEAD
    return choices[best] if clear and len(labels[best]) > 3 and told[best] else pointers.MISSING
