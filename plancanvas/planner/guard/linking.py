"""Suggests which output field should feed which argument, by type first and then by name and meaning."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import needs_text
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.models.embeddings import Embedder
from plancanvas.retrieval.text import terms

_CONFIDENT = 0.95
_MOST_FIELDS = 60


@dataclass(frozen=True)
class Suggestion:
    link: Link
    score: float
    sure: bool
    """Whether it fills a gap so plainly that it can be made without asking."""


def suggest_links(
    embedder: Embedder, tools: Mapping[str, Tool], source: Step, target: Step, *, sure: bool = False
) -> list[Suggestion]:
    """Every type-compatible way for the source to feed the target, or only the `sure` ones, best first."""
    giver, taker = tools.get(source.tool), tools.get(target.tool)
    if giver is None or taker is None:
        return []
    outputs = list(giver.outputs.fields())[:_MOST_FIELDS]
    inputs = [field for field in taker.inputs.fields(2, into_lists=False) if not target.is_locked(field[0])]
    labels = tuple(_label(path, schema.description) for path, schema in outputs)
    inputs = [field for field in inputs[:_MOST_FIELDS] if not sure or _is_a_gap(target, *field, labels)]
    if not outputs or not inputs:
        return []
    taken, given = ([_text(path, schema.description) for path, schema in own] for own in (inputs, outputs))
    meaning = embedder.embed(taken) @ embedder.embed(given).T
    suggestions = []
    for row, (argument, wanted) in enumerate(inputs):
        current = pointers.get(target.arguments, argument)
        gap = 0.3 if pointers.is_question(current) else 0.0 if current is pointers.MISSING else -0.2
        for column, (path, offered) in enumerate(outputs):
            link = Link(source.id, target.id, argument, path)
            if wanted.accepts(offered):
                likeness = float(meaning[row, column]) + _name_bonus(argument, wanted, path, offered)
                likeness += _key_bonus(giver, path, taker, argument)
                is_plain = likeness >= _CONFIDENT and _is_a_gap(target, argument, wanted, (labels[column],))
                is_sure = is_plain and not is_other_key(giver, path, taker, argument)
                suggestions.append(Suggestion(link, likeness + gap, is_sure))
            elif needs_text(offered, wanted):
                suggestions.append(Suggestion(link, float(meaning[row, column]) - 1, sure=False))
    return sorted((own for own in suggestions if own.sure or not sure), key=lambda suggestion: -suggestion.score)


def _is_a_gap(step: Step, argument: str, wanted: Schema, outputs: tuple[str, ...]) -> bool:
    """Whether it is a question, or is unset and named and described just as one of the outputs is."""
    current = pointers.get(step.arguments, argument)
    is_unset = current is pointers.MISSING and bool(wanted.description)
    return pointers.is_question(current) or (is_unset and _text(argument, wanted.description).endswith(outputs))


@functools.lru_cache(maxsize=10_000)
def _text(pointer: str, description: str) -> str:
    names = " ".join(wording.spaced(part) for part in pointers.split(pointer) if not pointers.is_index(part))
    return f"{names}: {wording.clip(description, 120)}" if description else names


@functools.lru_cache(maxsize=10_000)
def _label(pointer: str, description: str) -> str:
    return _text(pointers.join(pointers.last(pointer)), description)


def subject_of(tool: Tool, argument: str) -> list[str]:
    """What a key is the key of: "site" for `site_id`, and for a bare `id` the word before it in the tool's name."""
    if own := terms(argument)[:-1]:
        return own
    named = terms(tool.http.path if tool.http else tool.name)
    if tool.http and (segment := re.search(r"([^/{}]+)/\{id\}", tool.http.path)):
        return terms(segment[1])[-1:] or named[-1:]
    before = [word for word, following in pairwise(named) if following == "id"]
    return before[:1] or named[-1:]


def is_other_key(giver: Tool, path: str, taker: Tool, argument: str) -> bool:
    """Whether both are keys, and of different things, as a deploy's is not a deploy key's."""
    name, field = pointers.last(argument), pointers.last(path)
    if not (wording.is_identifier(name) and wording.is_identifier(field)) or giver.name in taker.follows:
        return False
    wanted, described = subject_of(taker, name), giver.outputs.at(path)
    holder = terms(" ".join(part for part in pointers.split(path) if not pointers.is_index(part)))[:-1]
    if wanted[-1:] == holder[-1:] or (terms(field) == terms(name) and not terms(field)[:-1] and giver.app is None):
        return False
    if terms(field)[:-1]:
        return not set(terms(field)[:-1]) & set(wanted)
    said = [*terms(giver.name), *terms(described.description if described else "")]
    return not (set(wanted) & set(said)) or wanted[-1:] in ([own] for own in _modifiers(giver))


def _modifiers(tool: Tool) -> list[str]:
    """In `listSiteDeploys`, "site" only says whose. A name in that style ends in what it gives."""
    named = terms(tool.name)
    compound = tool.http is not None and len(named) > 2 and not {"by", "for"} & set(wording.spaced(tool.name).split())
    return named[1:-1] if compound and named[-1] != "id" else []


def _name_bonus(argument: str, wanted: Schema, path: str, offered: Schema) -> float:
    name, field = pointers.last(argument), pointers.last(path)
    bonus = 0.3 if set(terms(name)) <= set(terms(path)) and set(terms(field)) <= set(terms(name)) else 0.0
    if wording.is_identifier(name) != wording.is_identifier(field) or wanted.get("format") != offered.get("format"):
        bonus -= 0.3
    return bonus + (0.2 if wanted.description and wanted.description == offered.description else 0.0)


def _key_bonus(giver: Tool, path: str, taker: Tool, argument: str) -> float:
    """An identifier comes from the tool that the taker follows or, as `movie_id` does, from one about movies."""
    name = pointers.last(argument)
    if not wording.is_identifier(name):
        return 0.0
    if taker.follows:
        return 0.3 if giver.name in taker.follows else -0.6
    subject = set(terms(name)[:-1])
    finds_it = bool(subject) and subject <= set(terms(giver.name)) and name not in giver.inputs.required
    return 0.7 if finds_it and pointers.last(path).lower() == "id" and path.count("/") <= 3 else 0.0


def best_link(embedder: Embedder, tools: Mapping[str, Tool], source: Step, target: Step) -> Link:
    """What dragging from one node to another makes: a plain data link if there is one, else an order."""
    sure = (suggestion.link for suggestion in suggest_links(embedder, tools, source, target, sure=True))
    return next(sure, Link(source.id, target.id))


def _takes_more(tool: Tool | None, step: Step) -> bool:
    """Whether it has an unset argument that is free text. Comparing each pair of steps takes time."""
    fields = tool.inputs.properties.items() if tool else ()
    return any(name not in step.arguments and own.kind == "string" and not own.choices for name, own in fields)


def is_about_another(source: Step, taker: Tool, arguments: Mapping[str, object]) -> bool:
    """Whether the two calls name different things in their addresses, so that no key passes between them."""
    named = [name for name, slot in taker.http.slots.items() if slot.place == "path"] if taker.http else []
    pairs = ((source.arguments.get(name), arguments.get(name)) for name in named)
    return any(isinstance(one, str) and isinstance(other, str) and one != other for one, other in pairs)


def _ways_back(tools: Mapping[str, Tool], steps: Sequence[Step]) -> set[str]:
    """The journeys to where an earlier one began. A transfer meets the flight there, and not one of these."""
    origins, back = list[object](), set()
    for step in steps:
        if step.tool in tools and (role := tools[step.tool].trip) and role.kind == "journey":
            back |= {step.id} if step.arguments.get(role.city, "") in origins else set()
            origins.append(step.arguments.get(role.origin))
    return back


def linked(embedder: Embedder, tools: Mapping[str, Tool], steps: Sequence[Step], new: set[str]) -> list[Step]:
    """The steps with their plain gaps filled from each other's outputs, where either end is in `new`."""
    by_id, back = {step.id: step for step in steps}, _ways_back(tools, steps)
    found = [
        suggestion
        for at, target in enumerate(steps)
        if any(target.questions()) or _takes_more(tools.get(target.tool), target)
        for nth, source in enumerate((*reversed(steps[:at]), *steps[at + 1 :]))  # Of equals, the nearest before wins.
        if source.for_each is None and source.tool != target.tool and new & {source.id, target.id}
        if nth < at or getattr(tools.get(source.tool), "effect", "") == "read"  # A write is no look-up.
        if target.tool in tools and not is_about_another(source, tools[target.tool], target.arguments)
        if source.id not in back or source.tool in getattr(tools.get(target.tool), "follows", ())
        for suggestion in suggest_links(embedder, tools, source, target, sure=True)
    ]
    for link in (suggestion.link for suggestion in sorted(found, key=lambda suggestion: -suggestion.score)):
        target, argument = by_id[link.target], link.argument or ""
        present = pointers.get(target.arguments, argument)
        taken = pointers.is_placeholder(present) and not pointers.is_question(present)
        if not taken and not graph.cycle_through(by_id.values(), [link]):
            arguments = pointers.put(target.arguments, argument, {"$from": link.source, "path": link.path})
            by_id[target.id] = with_arguments(target, tools[target.tool], arguments)
    return list(by_id.values())
