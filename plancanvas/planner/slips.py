"""Mends the slips that a small model makes in copying values."""

import re
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import fits
from plancanvas.domain.tool import Tool
from plancanvas.models.embeddings import Embedder
from plancanvas.planner import slots
from plancanvas.planner.admission import decoded
from plancanvas.planner.facts import Facts
from plancanvas.retrieval.text import fold, terms, words


def plausible(tool: Tool, written: dict[str, Any], facts: Facts, own: Facts | None = None) -> dict[str, Any]:
    """Without a place given as a person, the wrong end of a journey, or one phrase twice."""
    kept: dict[str, Any] = {}
    for name, value in decoded(tool.inputs, written).items():
        schema = tool.inputs.properties[name]
        if not fits(tool, name, value):
            continue
        if isinstance(value, str):
            stray = facts.role(value) == "source" and not (own and own.quotes(value) and not own.places)
            if stray and not _takes_source(tool, name) and len(facts.places) == 1:
                value = facts.places[0]  # Where a journey starts is not where things happen.
            if _starts_at(name) and facts.quotes(f"to {value.partition(',')[0]}") and facts.role(value) != "source":
                continue
            twin = next(
                (other for other, text in kept.items() if isinstance(text, str) and fold(text) == fold(value)), None
            )
            if slots.about_person(name, schema) and (facts.role(value) or (facts.names and value.islower())):
                continue
            if twin is not None and (facts.role(value) == "source") == _takes_source(tool, twin):
                continue
            kept.pop(twin or "", None)
        kept[name] = value
    return {name: value for name, value in kept.items() if not pointers.is_placeholder(value)}


def _starts_at(name: str) -> bool:
    return bool({"from", "origin", "departure"} & set(words(name)))


def _takes_source(tool: Tool, name: str) -> bool:
    described = f"{wording.spaced(name)} {tool.inputs.properties[name].description}".lower().split()
    return _starts_at(name) or bool({"from", "origin", "source", "start", "starts"} & set(described))


def useful(tool: Tool, written: dict[str, Any], settled: dict[str, Any], facts: Facts) -> dict[str, Any]:
    """Without optional values that only echo the tool, or a part of another value."""
    kept: dict[str, Any] = {}
    for name, value in written.items():
        others = [*settled.values(), *(item for key, item in written.items() if key != name)]
        said = set(terms(str(value))) if isinstance(value, str | int | float) else {""}
        earlier = {term for item in (*settled.values(), *kept.values()) for term in terms(str(item))}
        echo = said <= earlier | set(terms(f"{tool.name} {tool.description} {name}"))
        inside = any(said < set(terms(str(other))) for other in others)
        usual = pointers.same(value, tool.inputs.properties[name].get("default")) and not facts.states(value)
        if name in tool.inputs.required or not (echo or inside or usual):
            kept[name] = value
    return kept


def reassigned(
    embedder: Embedder, tool: Tool, values: dict[str, Any], optional: list[str], facts: Facts
) -> dict[str, Any]:
    """A small model puts a name into the first optional gap. The words around it may speak for another."""
    values, text = dict(values), facts.text
    for name in [name for name in optional if values.get(name) in facts.names]:
        rivals = [name, *(other for other in optional if other not in values)]
        if len(rivals) == 1 or set(terms(name)) & set(terms(text)):
            continue
        before, _, after = text.partition(values[name])
        around = " ".join([*before.split()[-3:], "someone", *re.split(r"[.,?!]", after)[0].split()[:4]])
        told = [
            f"{wording.spaced(one)}: {tool.inputs.properties[one].description.partition('. ')[0]}" for one in rivals
        ]
        vectors = embedder.embed([around, *told])
        values[rivals[int((vectors[1:] @ vectors[0]).argmax())]] = values.pop(name)
    return values


def end_of_journey(tool: Tool, name: str, written: Any, facts: Facts) -> str:
    """The place after "from" or "to", where the model wrote nothing that the text bears out."""
    schema = tool.inputs.properties[name]
    if (written is not None and facts.supports(written)) or not re.search(r"\b(city|town|name)\b", schema.description):
        return ""
    way = "from" if _starts_at(name) else "to" if {"to", "destination", "arrival"} & set(words(name)) else ""
    ends = [one for one in facts.names if way and facts.quotes(f"{way} {one}")]
    return ends[0] if len(ends) == 1 and fits(tool, name, ends[0]) else ""
