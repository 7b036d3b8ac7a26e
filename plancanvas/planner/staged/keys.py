"""Links the keys that a call lacks: to a step that has them, or to a look-up that is added for them."""

import re
from collections.abc import Callable
from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import reference_to
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.linking import is_about_another, subject_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.staged.filling import Filled, fill
from plancanvas.planner.staged.form import name_beside, name_of
from plancanvas.planner.staged.lookups import (
    collections_of,
    is_key,
    key_in,
    lookups,
    only_reads,
    row_called,
)
from plancanvas.planner.staged.work import GrowingPlan
from plancanvas.retrieval.text import terms, words

_ALIKE = 0.6
_RANKS = {"newest", "latest", "last", "recent", "most recent", "first", "oldest", "previous", "current"}

AddLookup = Callable[[Tool, Filled, str], Step]
"""Puts a look-up into the plan, given its arguments and what it is for."""


def with_keys(
    work: GrowingPlan, tool: Tool, filled: Filled, action: str, add: AddLookup
) -> tuple[dict[str, Any], list[str]]:
    """The call's arguments, and the doubts about their links."""
    arguments, doubts = dict(filled.arguments), []
    for name in tool.inputs.properties:
        wanted = name in filled.names or (name not in arguments and _is_needed(tool, name))
        if wanted and (found := _key(work, tool, name, filled.names.get(name), arguments, add)):
            arguments[name] = found[0]
            doubts.append(found[1])
        elif name not in arguments and (maker := _maker(work, tool, name, action)):
            arguments[name] = _made_key(work.planner.index.catalog, maker, tool, name)
        elif name not in arguments and (held := _key_referred_to(work, name, action)) is not None:
            arguments[name] = held
    return arguments, doubts


def _key(
    work: GrowingPlan, tool: Tool, name: str, called: str | None, given: dict[str, Any], add: AddLookup
) -> tuple[dict[str, Any], str] | None:
    """A link to the key of the thing so called, and the doubt about it, if any."""
    index, pointer, subject = work.planner.index, pointers.join(name), " ".join(subject_of(tool, name))
    subject = " ".join(word for word in words(tool.name) if terms(word) == [subject]) or subject  # Not a stem.
    thing = wording.spaced(name).rpartition(" ")[0].partition(" or ")[0] or subject or name
    for step in (
        own for own in reversed(work.steps) if not is_about_another(own, tool, given) and own.for_each is None
    ):
        giver, said = index.catalog[step.tool], Source(f"{step.why} {pointers.canonical(step.arguments)}")
        about_it = not called or said.hints_at(called) or not step.arguments
        if about_it and giver is not tool and (path := key_in(index.catalog, giver, tool, name)) is not None:
            if (source := step.arguments.get(name)) is not None and not pointers.is_question(source):
                return (source, "") if pointers.is_reference(source) else None
            foreign = len(pointers.split(path)) > 2 or (
                "0" in pointers.split(path) and (called or tool.effect == "write") and terms(pointers.last(path))[:-1]
            )
            if foreign and tool.http and collections_of(index.catalog, tool, name):
                continue  # It is a part of another thing's record, and has a list of its own.
            unfiltered = "0" in pointers.split(path) and not _narrows(step.arguments, tool)
            if unfiltered and not called and tool.effect == "write":
                called = _name(work, thing, tool)
            if row := _row(work, step, path, called, tool, name):
                return row, ""
            return reference_to(step.id, giver, path, tool, pointer), _first(thing, called) if unfiltered else ""
    if not called and is_key(name) and lookups(index, tool, name, named=False):
        called = _name(work, thing, tool)
    for lookup in lookups(index, tool, name, named=bool(called))[:1]:
        text = f"Find the {thing}" + (f" “{called}”" if called else "")
        if called and lookup.by_name and set(lookup.tool.inputs.required) <= {lookup.by_name}:
            filled = Filled({lookup.by_name: called})
        else:
            filled = fill(work.planner, lookup.tool, text, work.goal, work.today)
        lacking = set(lookup.tool.inputs.required) - filled.arguments.keys()
        lacking = {own for own in lacking if not lookup.tool.inputs.properties[own].choices}  # Those are easily asked.
        findable = all(is_key(own) and lookups(index, lookup.tool, own, named=False) for own in lacking)
        if findable and (filled.arguments or is_key(name)):
            _drop_stand_in(work, lookup.tool, filled)
            step = add(lookup.tool, filled, text)
            if row := _row(work, step, lookup.path, called, tool, name):
                return row, ""
            unfiltered = lookup.takes_the_first and not (
                lookup.by_name in step.arguments or (_narrows(filled.arguments, tool) and not called)
            )
            link = reference_to(step.id, lookup.tool, lookup.path, tool, pointer)
            return link, _first(thing, called) if unfiltered else ""
    return None


def _name(work: GrowingPlan, thing: str, taker: Tool) -> str | None:
    called = name_of(work.planner, thing, work.goal)
    called = called or (name_beside(work.planner, thing, work.goal) if taker.effect == "write" else None)
    others = (need.text for need in work.needs if need.serves and not need.text.startswith(f"Find the {thing} "))
    return None if called in _RANKS or any(f"“{called}”" in own for own in others) else called


def _row(work: GrowingPlan, step: Step, path: str, called: str | None, taker: Tool, name: str) -> dict[str, Any] | None:
    """The row of that very name. A search ranks its results, so its first will do for what only reads."""
    giver = work.planner.index.catalog[step.tool]
    asked = [
        key
        for key, own in step.arguments.items()
        if isinstance(own, str) and own.casefold() == (called or own).casefold()
    ]
    called = called or next((step.arguments[key] for key in asked if words(key)[-1:] == ["name"]), None)
    is_search = any(words(key)[-1:] != ["name"] for key in asked) or "search" in words(giver.name)
    if not called or (is_search and only_reads(work.planner.index.catalog, taker)):
        return None
    if (row := row_called(step.id, giver, path, called, taker, name)) and not is_search:
        work.paged(step)
    return row


def _drop_stand_in(work: GrowingPlan, tool: Tool, filled: Filled) -> None:
    """The model may have picked another app's tool for this very search, whose results would lead nowhere."""
    index, asked = work.planner.index, list(filled.arguments.values())
    for step in work.steps[-1:] if asked and work.needs else ():
        other = index.catalog[step.tool]
        same = list(step.arguments.values()) == asked and index.likeness(other.name, tool.name) >= _ALIKE
        if same and other.app != tool.app and only_reads(index.catalog, other):
            del work.steps[-1], work.needs[-1]


def _maker(work: GrowingPlan, tool: Tool, name: str, action: str) -> Step | None:
    """The earlier write that made the thing which the action names, and whose key this option takes."""
    subject, said = set(terms(name)[:-1]), Source(action)
    for step in reversed(work.steps) if subject and is_key(name) and name not in tool.inputs.required else ():
        giver = work.planner.index.catalog[step.tool]
        made = giver.effect == "write" and giver is not tool and subject <= set(terms(giver.name))
        if made and step.for_each is None and name not in step.arguments and said.states(step.arguments.get("name")):
            return step
    return None


def _key_referred_to(work: GrowingPlan, name: str, action: str) -> Any:
    """For "the site", that of the one site which the plan is about. Without it, a write reaches them all."""
    held = {pointers.canonical(own): own for step in work.steps if (own := step.arguments.get(name)) is not None}
    thing = " ".join(words(name)[:-1])
    said = f"{work.goal.text} {action}" if work.earlier else action
    is_meant = thing and is_key(name) and re.search(rf"(?i)\b(the|that|this|same) {re.escape(thing)}\b", said)
    is_free = all(step.for_each is None for step in work.steps if name in step.arguments)
    return next(iter(held.values())) if is_meant and is_free and len(held) == 1 else None


def _made_key(catalog: Catalog, maker: Step, taker: Tool, name: str) -> dict[str, Any]:
    """A link to it, or a question if the tool does not say what it answers with."""
    if (path := key_in(catalog, catalog[maker.tool], taker, name)) is not None:
        return reference_to(maker.id, catalog[maker.tool], path, taker, pointers.join(name))
    return {"$ask": f"What is the {wording.spaced(name)} of “{maker.arguments['name']}”?"}


def _narrows(arguments: dict[str, Any], taker: Tool) -> bool:
    """Whether a list's first item may be taken. For a write, it takes more than to say whose list it is."""
    return any(taker.effect == "read" or not is_key(name) for name in arguments)


def _is_needed(tool: Tool, name: str) -> bool:
    """A call with no required argument still needs the key that comes first, unless it makes the thing."""
    required, is_new = tool.inputs.required, name == "id" and words(tool.name)[:1] in (["create"], ["add"], ["place"])
    return name in required or (
        not (required or is_new) and is_key(name) and name == next(iter(tool.inputs.properties))
    )


def _first(thing: str, called: str | None) -> str:
    meant = f"“{called}”" if called else "the one that you mean"
    return f"This takes the first {thing} in a list, which may not be {meant}. Preview the list, and pick it."
