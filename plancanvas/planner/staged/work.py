"""A plan that grows by a call at a time, each with the look-ups and the loop that it needs."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import pairwise
from typing import Any

from babel import Locale

from plancanvas.domain.boards.board import fresh_id
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.brief import Brief, Need, expression_in
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import reference_to
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.paging import recognised
from plancanvas.planner import days
from plancanvas.planner.guard.accounting import unaccounted
from plancanvas.planner.guard.admission import admit
from plancanvas.planner.guard.linking import is_about_another, subject_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.reading import Reading, need_for
from plancanvas.planner.staged.bulk import EVERY, Bulk, is_bulk
from plancanvas.planner.staged.filling import Filled, fill
from plancanvas.planner.staged.form import name_beside, name_of, with_values
from plancanvas.planner.staged.lookups import (
    collections_of,
    declares_effects,
    is_key,
    key_in,
    lookups,
    only_reads,
    row_called,
)
from plancanvas.planner.staged.picking import is_asked_for
from plancanvas.planner.staged.results import with_result
from plancanvas.planner.staged.tool_names import own_name
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

_DEEPEST = 2
_IMPLIED = 0.6
_ALIKE = 0.6
_RANKS = {"newest", "latest", "last", "recent", "most recent", "first", "oldest", "previous", "current"}
_NAME = re.compile(r"(?<= )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*\b(?! \()")


def is_detail(action: str, arguments: str) -> bool:
    """Whether what the model took for an action is only a value of another's call."""
    numbers, own = Source(action).numbers, set(terms(action))
    said = words(action)  # As in "set it to high priority", or "set its priority to high".
    fields = [*said[-1:], *(word for word, after in pairwise(said) if after == "to" and said[0] == "set")]
    if not numbers and any(f'"{word}":' in arguments for word in fields):
        return True
    return numbers <= Source(arguments).numbers if numbers else 2 * len(own & set(terms(arguments))) >= len(own)


@dataclass
class GrowingPlan:
    planner: PlannerCore
    goal: Source
    today: date
    steps: list[Step] = field(default_factory=list)
    needs: list[Need] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tested: list[str] = field(default_factory=list)
    """The goal's words that went into loops' filters."""
    earlier: Sequence[Step] = ()
    """Those of its steps that were there before the words, which may refer to their values."""

    def reading(self, skipped: int = 0) -> Reading:
        brief = Brief(needs=tuple(self.needs), unplaced=tuple(self.unplaced), assumed=tuple(dict.fromkeys(self.notes)))
        return Reading(brief, tuple(self.steps[skipped:]))

    def left_out(self, actions: list[str], given: str) -> list[str]:
        """The goal's addresses, numbers and names that reached no call, as when the tool has no place for one."""
        goal, taken = self.goal, " ".join([given, *self.unplaced])
        found = goal.literals_missing_from(taken)
        amounts = [own for step in self.steps for _, own in pointers.leaves(step.arguments) if type(own) is int]
        counts = [own for own in goal.numbers_missing_from(taken) if not any(map(Source(own).hints_at, amounts))]
        tools = (self.planner.index.catalog[step.tool] for step in self.steps)
        known = [taken, *found, *(need.doubt for need in self.needs), *days.WEEKDAYS, *calendar.month_name]
        known += [f"{wording.spaced(tool.name)} {tool.app} {tool.description}" for tool in tools]
        used = Source(" ".join([*known, *_spelled_codes(self.steps)]))
        names = (own for action in actions for own in _NAME.findall(action) if own in goal.text[1:])
        found += [*counts, *dict.fromkeys(own for own in names if not used.hints_at(own))]
        told = " ".join([taken, *found, *(need.doubt for need in self.needs)])
        return [*found, *unaccounted(self.planner.index.catalog, goal, self.steps, told)]

    def in_order(self, skipped: int) -> list[Step]:
        """Steps run side by side unless linked, so an action waits for the one before it if either writes."""
        tools, steps = self.planner.index.catalog, {step.id: step for step in self.steps}
        asked = [need.id for need in self.needs if not need.serves and not need.optional and declares_effects(tools)]
        for one, other in pairwise(map(steps.__getitem__, asked)):
            if "write" in (tools[one.tool].effect, tools[other.tool].effect) and one.id not in other.needs():
                waiting = [] if graph.cycle_through(steps.values(), [graph.Link(one.id, other.id)]) else [one.id]
                steps[other.id] = other.changed(after=[*other.after, *waiting])
        return list(steps.values())[skipped:]

    def has_done(self, action: str, tool: Tool) -> bool:
        """Whether the action only repeats the days or numbers of the last call, for a tool that nobody asked for."""
        if not self.steps or self.steps[-1].tool == tool.name:
            return False
        if self._is_in_the_last_name(action, tool):
            return True
        if not Source(action).numbers:
            return False
        if self.planner.index.catalog[self.steps[-1].tool].effect != tool.effect:  # To look at what was written.
            return False
        if (set(terms(tool.name)) - set(terms(self.steps[-1].tool))) & set(terms(self.goal.text)):
            return False
        repeats = is_detail(action, pointers.canonical(self.steps[-1].arguments))
        return repeats and not is_asked_for(self.planner, self.goal.text, tool)

    def _is_in_the_last_name(self, action: str, tool: Tool) -> bool:
        """The model makes two actions of "statements and disclosures", though one tool is named for both."""
        last = self.steps[-1]
        news = set(terms(action)) - set(terms(last.why or ""))
        is_a_pair = "and" in words(last.tool) and last not in self.earlier
        return is_a_pair and set() < news <= set(terms(last.tool)) - set(terms(tool.name))

    def serve(self, tool: Tool, text: str, *, alone: bool = False, optional: bool = False, doubt: str = "") -> Step:
        if (
            not optional
            and is_bulk(self.planner.index.catalog, self.goal.text, text, tool)
            and (loop := self._loop(tool, text, doubt))
        ):
            return loop
        alone = alone and not any(step.tool == tool.name for step in self.earlier)  # The action may tell them apart.
        filled = fill(self.planner, tool, "" if alone else text, self.goal, self.today, earlier=self.earlier)
        for name, value in list(filled.arguments.items()) if tool.http else ():  # It may belong to another action.
            theirs = any(value == own and key != name for step in self.steps for key, own in step.arguments.items())
            if (
                theirs
                and isinstance(value, str)
                and name not in tool.inputs.required
                and not Source(text).states(value)
            ):
                del filled.arguments[name]
        for name, value in list(filled.arguments.items()):
            if self._is_another_things_key(name, value) or self._is_its_twins(tool, name, value, text):
                del filled.arguments[name]
        step = self._add(tool, filled, wording.sentence(text), _DEEPEST, optional=optional, doubt=doubt)
        return self._paged(step) if EVERY & set(words(self.goal.text)) else step

    def _is_its_twins(self, tool: Tool, name: str, value: Any, action: str) -> bool:
        """Of two like writes, the model gives the second an option that the goal has for the first."""
        twins = (step for step in self.steps if step.tool == tool.name and step not in self.earlier)
        told = [value, *[wording.spaced(name)] * (type(value) is int)]  # "High priority" has no number.
        is_theirs = any(name in step.arguments and Source(step.why or "").hints_at(told) for step in twins)
        is_shared = Source(action).hints_at(told) or {*EVERY, "both"} & set(words(self.goal.text))
        return tool.effect == "write" and name not in tool.inputs.required and is_theirs and not is_shared

    def _is_another_things_key(self, name: str, value: Any) -> bool:
        """A key that the goal gives once is one thing's: order 7 is not for pet 7."""
        thing, given = terms(name)[:-1], str(value).lower()
        owners = [
            terms(key)[:-1]
            for step in self.steps
            for key, own in step.arguments.items()
            if is_key(key) and str(own).lower() == given
        ]
        beside = [terms(word) for word, after in pairwise(words(self.goal.text)) if after == given]
        return bool(thing) and is_key(name) and len(beside) == 1 and beside[0] != thing and beside[0] in owners

    def _paged(self, step: Step) -> Step:
        """Unless the goal asks for a certain page."""
        pages = recognised(self.planner.index.catalog[step.tool])
        if pages and pages.get("argument") not in step.arguments and step in self.steps:
            self.steps[self.steps.index(step)] = step = step.changed(pages=pages)
        return step

    def _loop(self, tool: Tool, text: str, doubt: str) -> Step | None:
        bulk = Bulk(self.planner, self.goal, self.today, text, partial(self._put, serves=True))
        if (made := bulk.call(tool)) is None:
            return None
        self.tested += [*bulk.said, *(own for rows in bulk.rows for own in rows.unchecked)]
        self.notes += [note for rows in bulk.rows for note in rows.notes]
        step = self._put(tool, *made, wording.sentence(text), doubt=doubt)
        self.lacks(step, "for_each", bulk.doubt(tool, made[0]))
        return step

    def lacks(self, step: Step, key: str, said: str) -> None:
        """Notes a doubt about a step's loop or condition."""
        own = {key: (said, expression_in(step, key))} if said else {}
        self.needs = [need.changed(lacks=need.lacks | own) if need.id == step.id else need for need in self.needs]

    def _put(
        self,
        tool: Tool,
        arguments: dict[str, Any],
        flow: dict[str, Any],
        text: str,
        *,
        serves: bool = False,
        doubt: str = "",
    ) -> Step:
        """A look-up that the plan has already is used again."""
        step = admit(tool, arguments, self.goal, text)[0].changed(**flow)
        for other in self.steps if serves else ():
            if (other.tool, other.arguments, other.for_each) == (step.tool, step.arguments, step.for_each):
                return self._paged(other)
        step = step.changed(id=fresh_id(tool.name, {step.id for step in self.steps}))
        self.needs.append(need_for(step, text).changed(serves=serves, doubt=doubt))
        self.steps.append(step)
        return step

    def add_implied(self) -> None:
        """The tools that their catalog says such a situation calls for, and those that follow a step's."""
        index = self.planner.index
        for name, nearness in index.ranked(index.implied(self.goal.text), 3) if self.needs else ():
            if nearness >= _IMPLIED and name not in (step.tool for step in self.steps):
                self.serve(index.catalog[name], wording.tool_label(index.catalog[name]), optional=True)
        used = {step.tool for step in self.steps}
        for need in list(self.needs):
            for follower in index.catalog.followers(need.tools[0])[:1]:
                if follower.name not in used and len(follower.inputs.required) <= 2:  # A result, and one question.
                    self._add(follower, Filled(), need.text, 0, optional=True)

    def _add(
        self, tool: Tool, filled: Filled, text: str, depth: int, *, optional: bool = False, doubt: str = ""
    ) -> Step:
        arguments, doubts = dict(filled.arguments), [doubt, *filled.doubts]
        for name in tool.inputs.properties if depth else ():
            wanted = name in filled.names or (name not in arguments and _is_needed(tool, name))
            if wanted and (found := self._key(tool, name, filled.names.get(name), depth, arguments)):
                arguments[name] = found[0]
                doubts.append(found[1])
            elif name not in arguments and (maker := self._maker(tool, name, text)):
                arguments[name] = _made_key(self.planner.index.catalog, maker, tool, name)
        for at, other in enumerate(self.steps):
            known = {name: value for name, value in other.arguments.items() if not pointers.is_question(value)}
            agree = len({pointers.canonical(own).casefold() for own in (known | arguments, arguments | known)}) == 1
            if (
                other.tool == tool.name
                and agree
                and other.for_each is None
                and other.id in (need.id for need in self.needs)
            ):
                # One call that the model took for two actions.
                self.steps[at] = admit(tool, known | arguments, self.goal, other.why or "")[0].changed(
                    id=other.id, **other.flow()
                )
                return self.steps[at]
        if depth == _DEEPEST and not optional:
            earlier = [
                step
                for step in self.steps
                if step.for_each is None and not any(one.serves and one.id == step.id for one in self.needs)
            ]
            arguments = with_result(self.planner, tool, arguments, text, earlier)
        if _sets_nothing(self.planner.index, tool, arguments):
            doubts.append(f"“{wording.tool_label(tool)}” is given no new value for “{text}”.")
        step = admit(tool, arguments, with_values(self.goal, self.earlier), text)[0]
        if any(map(pointers.is_reference, arguments.values())) and (twin := self._twin_of(step)):
            return twin
        step = step.changed(id=fresh_id(tool.name, {step.id for step in self.steps}))
        self.needs.append(
            need_for(step, text).changed(
                optional=optional, serves=depth < _DEEPEST and not optional, doubt=" ".join(filter(None, doubts))
            )
        )
        self.steps.append(step)
        self.notes += filled.notes
        return step

    def _twin_of(self, step: Step) -> Step | None:
        """Two actions may come to the same call only once both are linked."""
        new = (own for own in self.steps if own not in self.earlier and own.for_each is None)
        return next((own for own in new if (own.tool, own.arguments) == (step.tool, step.arguments)), None)

    def drop_long_shots(self) -> None:
        """A doubted tool that needs several values, and gets none from the words, is not the one."""
        feeding = {name for step in self.steps for name in step.feeders()}
        for need in [need for need in self.needs if need.doubt and need.id not in feeding]:
            step = next(step for step in self.steps if step.id == need.id)
            if len(step.arguments) > 1 and all(map(pointers.is_question, step.arguments.values())):
                self.steps.remove(step)
                self.needs.remove(need)
                self.unplaced.append(need.text)

    def _maker(self, tool: Tool, name: str, action: str) -> Step | None:
        """The earlier write that made the thing which the action names, and whose key this option takes."""
        subject, said = set(terms(name)[:-1]), Source(action)
        for step in reversed(self.steps) if subject and is_key(name) and name not in tool.inputs.required else ():
            giver = self.planner.index.catalog[step.tool]
            made = giver.effect == "write" and giver is not tool and subject <= set(terms(giver.name))
            if (
                made
                and step.for_each is None
                and name not in step.arguments
                and said.states(step.arguments.get("name"))
            ):
                return step
        return None

    def _drop_stand_in(self, tool: Tool, filled: Filled) -> None:
        """The model may have picked another app's tool for this very search, whose results would lead nowhere."""
        index, asked = self.planner.index, list(filled.arguments.values())
        for step in self.steps[-1:] if asked and self.needs else ():
            other = index.catalog[step.tool]
            same = list(step.arguments.values()) == asked and index.likeness(other.name, tool.name) >= _ALIKE
            if same and other.app != tool.app and only_reads(index.catalog, other):
                del self.steps[-1], self.needs[-1]

    def _key(
        self, tool: Tool, name: str, called: str | None, depth: int, given: dict[str, Any]
    ) -> tuple[dict[str, Any], str] | None:
        """A link to the key of the thing so called, and the doubt about it, if any."""
        index, pointer, subject = self.planner.index, pointers.join(name), " ".join(subject_of(tool, name))
        subject = " ".join(word for word in words(tool.name) if terms(word) == [subject]) or subject  # Not a stem.
        thing = wording.spaced(name).rpartition(" ")[0].partition(" or ")[0] or subject or name
        for step in (
            own for own in reversed(self.steps) if not is_about_another(own, tool, given) and own.for_each is None
        ):
            giver, said = index.catalog[step.tool], Source(f"{step.why} {pointers.canonical(step.arguments)}")
            about_it = not called or said.hints_at(called) or not step.arguments
            if about_it and giver is not tool and (path := key_in(index.catalog, giver, tool, name)) is not None:
                if (source := step.arguments.get(name)) is not None and not pointers.is_question(source):
                    return (source, "") if pointers.is_reference(source) else None
                foreign = len(pointers.split(path)) > 2 or (
                    "0" in pointers.split(path)
                    and (called or tool.effect == "write")
                    and terms(pointers.last(path))[:-1]
                )
                if foreign and tool.http and collections_of(index.catalog, tool, name):
                    continue  # It is a part of another thing's record, and has a list of its own.
                unfiltered = "0" in pointers.split(path) and not _narrows(step.arguments, tool)
                if unfiltered and not called and tool.effect == "write":
                    called = self._name(thing, tool)
                if row := self._row(step, path, called, tool, name):
                    return row, ""
                return reference_to(step.id, giver, path, tool, pointer), _first(thing, called) if unfiltered else ""
        if not called and is_key(name) and lookups(index, tool, name, named=False):
            called = self._name(thing, tool)
        for lookup in lookups(index, tool, name, named=bool(called))[:1]:
            text = f"Find the {thing}" + (f" “{called}”" if called else "")
            if called and lookup.by_name and set(lookup.tool.inputs.required) <= {lookup.by_name}:
                filled = Filled({lookup.by_name: called})
            else:
                filled = fill(self.planner, lookup.tool, text, self.goal, self.today)
            lacking = set(lookup.tool.inputs.required) - filled.arguments.keys()
            findable = all(is_key(own) and lookups(index, lookup.tool, own, named=False) for own in lacking)
            if findable and (filled.arguments or is_key(name)):
                self._drop_stand_in(lookup.tool, filled)
                step = self._add(lookup.tool, filled, text, depth - 1)
                if row := self._row(step, lookup.path, called, tool, name):
                    return row, ""
                unfiltered = lookup.takes_the_first and not (
                    lookup.by_name in step.arguments or (_narrows(filled.arguments, tool) and not called)
                )
                link = reference_to(step.id, lookup.tool, lookup.path, tool, pointer)
                return link, _first(thing, called) if unfiltered else ""
        return None

    def _name(self, thing: str, taker: Tool) -> str | None:
        called = name_of(self.planner, thing, self.goal)
        called = called or (name_beside(self.planner, thing, self.goal) if taker.effect == "write" else None)
        others = (need.text for need in self.needs if need.serves and not need.text.startswith(f"Find the {thing} "))
        return None if called in _RANKS or any(f"“{called}”" in own for own in others) else called

    def _row(self, step: Step, path: str, called: str | None, taker: Tool, name: str) -> dict[str, Any] | None:
        """The row of that very name. A search ranks its results, so its first will do for what only reads."""
        giver = self.planner.index.catalog[step.tool]
        asked = [
            key
            for key, own in step.arguments.items()
            if isinstance(own, str) and own.casefold() == (called or own).casefold()
        ]
        called = called or next((step.arguments[key] for key in asked if words(key)[-1:] == ["name"]), None)
        is_search = any(words(key)[-1:] != ["name"] for key in asked) or "search" in words(giver.name)
        if not called or (is_search and only_reads(self.planner.index.catalog, taker)):
            return None
        if (row := row_called(step.id, giver, path, called, taker, name)) and not is_search:
            self._paged(step)
        return row


def _made_key(catalog: Catalog, maker: Step, taker: Tool, name: str) -> dict[str, Any]:
    """A link to it, or a question if the tool does not say what it answers with."""
    if (path := key_in(catalog, catalog[maker.tool], taker, name)) is not None:
        return reference_to(maker.id, catalog[maker.tool], path, taker, pointers.join(name))
    return {"$ask": f"What is the {wording.spaced(name)} of “{maker.arguments['name']}”?"}


def _spelled_codes(steps: Sequence[Step]) -> list[str]:
    """The languages, countries and currencies that their short values may stand for."""
    english = Locale("en")
    codes = {own for step in steps for _, own in pointers.leaves(step.arguments) if isinstance(own, str)}
    tables = ((english.languages, str.lower), (english.territories, str.upper), (english.currencies, str.upper))
    return [names[case(code)] for names, case in tables for code in codes if case(code) in names]


def _sets_nothing(index: Index, tool: Tool, arguments: dict[str, Any]) -> bool:
    """Whether it is an update that only says which thing it is for."""
    needed = tool.inputs.required
    has_options = len(needed) == 1 < len(tool.inputs.properties)
    return own_name(index, tool)[:1] == ["update"] and has_options and arguments.keys() <= set(needed)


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
