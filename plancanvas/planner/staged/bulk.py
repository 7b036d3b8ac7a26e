"""Plans an action on each of many things: code finds their list and what that belongs to, and the model the filter."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise
from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.lists import field_for, item_value
from plancanvas.domain.workflows.paging import recognised
from plancanvas.domain.workflows.selections import Selection, expression_at
from plancanvas.planner.guard.linking import subject_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.filling import fill, is_name
from plancanvas.planner.staged.form import name_beside, name_of
from plancanvas.planner.staged.lookups import Lookup, collections_of, is_key, row_called
from plancanvas.planner.staged.rows import Rows, negated, read_rows
from plancanvas.retrieval.text import terms, words

EVERY = frozenset(
    {"all", "each", "every", "alle", "jede", "jeden", "tous", "toutes", "chaque", "todos", "todas", "cada"}
)

_BETWEEN_THINGS = {"of", "on", "in", "for", "from", "at", "to", "under", "with", "that", "and"}
_THE_NEWEST = re.compile(r"(?i)\bthe (newest|latest|most recent|last|first|oldest)\b(?! \d)")
_DEEPEST = 3
_EXCEPTION = re.compile(
    r"\b(?:except(?:ing)?|excluding|exclude|other than|apart from|aside from|save for|ignor\w+|skip(?:ping)?|unless"
    r"|außer|sauf|but (?:not|keep|leave|spare)|leav\w+ out|not (?:for|from|of|on|in|to|those|the ones))\b"
    r" ?([^,.;]*(?:[,.][^ ][^,.;]*)*)",
    re.IGNORECASE,
)

Add = Callable[[Tool, dict[str, Any], dict[str, Any], str], Step]
"""Puts a look-up into the plan, given its arguments, its flow and what it is for."""


def keys_of(tool: Tool) -> list[str]:
    """Those that it needs, the outermost first."""
    path = tool.http.path if tool.http else ""
    return sorted(filter(is_key, tool.inputs.required), key=lambda name: path.find(f"{{{name}}}"))


def _mentions(goal: str, subject: list[str]) -> list[list[str]]:
    """Each time that the goal names such a thing: its words up to there, back to a word that leads to another thing."""
    own, found = words(re.sub(r"\S*[#@/][^\W\d]\S*", " ", goal)), []
    for at in (at for at, word in enumerate(own) if subject and terms(word) == subject[-1:]):
        start = at
        while start and (own[start - 1] not in _BETWEEN_THINGS or own[start - 2 : start][:1] in (["all"], ["each"])):
            start -= 1
        if not own[at + 1 : at + 2] or not own[at + 1].isdecimal():
            found.append(own[start : at + 1])
    return found


def _are_many(goal: str, subject: list[str]) -> bool:
    def is_plural(word: str) -> bool:
        return word.endswith("s") and not word.endswith(("ss", "us"))

    return any(is_plural(own[-1]) or EVERY & set(own) for own in _mentions(goal, subject))


def _singles_out(goal: str, action: str, subject: list[str]) -> bool:
    """Whether the action is on one thing: the newest, or one whose key or name the goal gives, as "deploy 65ab12"."""
    if _THE_NEWEST.search(action) and _THE_NEWEST.search(goal) and not EVERY & set(words(goal)):
        return True
    pairs = pairwise(word.strip("\"'“”#.,;") for word in re.sub(r"(?i) (id|called|named)\b", "", goal).split())
    keys = (key for word, key in pairs if terms(word) == subject[-1:] and not word.endswith("s"))
    return any(re.search(r"\d|\w[-_.]\w", key) and key in action for key in keys)


def is_bulk(catalog: Catalog, goal: str, action: str, tool: Tool) -> bool:
    """Whether the goal may want the tool called for each of several things, which the catalog can list."""
    if not (keys := keys_of(tool)):
        return False
    subject = subject_of(tool, keys[-1])
    if _singles_out(goal, action, subject) and not _are_many(action, subject):
        return False
    unnamed = not set(subject[-1:]) & set(terms(goal)) and tool.effect == "write"
    cued = _are_many(goal, subject) or (unnamed and bool(EVERY & set(words(goal))))
    return cued and bool(collections_of(catalog, tool, keys[-1]))


@dataclass
class Listing:
    """A step that lists things, and the ones that are meant."""

    step: Step
    lookup: Lookup
    selection: Selection
    thing: str
    given: dict[str, Any]
    """The keys of what the things belong to, where that is one thing."""

    @property
    def reference(self) -> dict[str, Any]:
        return {"$from": self.step.id, "select": self.selection.written()}

    def value_for(self, tool: Tool, name: str, *, own: bool) -> dict[str, Any] | None:
        """Of an argument that takes the item's `own` key, or that of what it belongs to."""
        item = self.lookup.item
        at = self.lookup.field if own else field_for(name, item, self.lookup.tool)
        taken = item_value(tool, pointers.join(name), item, at) if at and (own or at != self.lookup.field) else None
        return taken if own else self.given.get(name) or taken


@dataclass
class Bulk:
    planner: PlannerCore
    goal: Source
    today: date
    action: str
    add: Add
    names: list[str] = field(default_factory=list)
    """Of the things that the listed ones belong to."""
    rows: list[Rows] = field(default_factory=list)
    things: list[str] = field(default_factory=list)

    def call(self, tool: Tool) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The arguments and the flow of the loop; None if the goal is about one thing after all."""
        keys, self.things, whole = keys_of(tool), words(tool.name)[1:], self.goal
        exceptions = list(_EXCEPTION.finditer(whole.text))
        self.goal = Source(_EXCEPTION.sub("", whole.text))  # What is left out must never be taken for what is meant.
        if (listing := self._listing(tool, keys[-1], _DEEPEST)) is None:
            return None
        for exception in exceptions:
            self._leave_out(listing, exception[0], exception[1])
        values = {name: listing.value_for(tool, name, own=name == keys[-1]) for name in keys}
        others = tool.inputs.properties.keys() - {*keys, *(recognised(tool) or {}).values(), "per_page"}
        written = fill(self.planner, tool, self.action, self.goal, self.today).arguments if others else {}
        tested = Source(" ".join([*self.names, *(said for rows in self.rows for said in rows.said)]))
        kept = {
            name: own
            for name, own in written.items()
            if name in others and (name in tool.inputs.required or (self._is_asked(own) and not tested.states(own)))
        }
        flow = {"for_each": listing.reference, "pages": recognised(tool)}
        return kept | {name: own for name, own in values.items() if own}, flow

    def _is_asked(self, value: Any) -> bool:
        """A text that the model made up would go to everyone."""
        return not isinstance(value, str) or " " not in value or self.goal.states(value)

    def _leave_out(self, listing: Listing, said: str, which: str) -> None:
        """The model reads which those are, and code turns that round. A person always has to check it."""
        things, lookup = f"the {listing.thing}s", listing.lookup
        rows = read_rows(
            self.planner, Source(f"{things}: {which}"), self.today, lookup.tool, lookup.item, things, self.things
        )
        opposite = (
            negated(rows.tests[0])
            if len(rows.tests) == 1 and not (rows.unchecked or listing.selection.either)
            else None
        )
        if opposite is None:
            self.rows.append(Rows(many=True, unchecked=[said]))
            return
        listing.selection = replace(listing.selection, tests=(*listing.selection.tests, opposite))
        self.rows.append(
            Rows(many=True, said=[said], guesses=[f"“{said}” is taken to mean that the {opposite.words}."])
        )

    def _listing(self, taker: Tool, name: str, depth: int) -> Listing | None:
        lookup, thing = self._collection(taker, name), _thing(taker, name)
        lister, whose, self.things = lookup.tool, "", [*self.things, thing]
        arguments: dict[str, Any] = {}
        parents: list[tuple[str, Any]] = []
        for key in self._parents(lister):
            parent = _thing(lister, key)
            if depth and _are_many(self.goal.text, subject_of(lister, key)) and key in lister.inputs.required:
                parents, whose = [*parents, (key, None)], f" of each {parent}"
            elif (called := self._name(lister, key)) or key in lister.inputs.required:
                parents, whose = [*parents, (key, called or "")], f" of the {parent} {called or ''}".rstrip()
        listed, taken = f"the {thing}s{whose}", [*self.said, *self.things]
        rows = read_rows(self.planner, self.goal, self.today, lister, lookup.item, listed, taken, taker.name)
        if not rows.many and depth == _DEEPEST:
            return None
        self.rows.append(rows)
        outer = None
        for key, called in parents:
            if called is None and not outer and collections_of(self.planner.index.catalog, lister, key):
                outer = self._listing(lister, key, depth - 1)
            arguments[key] = (
                outer.value_for(lister, key, own=True)
                if outer and called is None
                else self._one(lister, key, called, depth - 1)
            )
        given = {key: own for key, own in arguments.items() if own and not pointers.is_item(own)}
        for test in rows.tests if not rows.either else ():  # The service is spared the rest, where it has that filter.
            asked = lister.inputs.at(test.field)
            arguments |= (
                {test.field[1:]: test.value} if asked and test.sign == "==" and test.value in asked.choices else {}
            )
        flow = {"for_each": outer and outer.reference, "pages": recognised(lister)}
        step = self.add(lister, {key: own for key, own in arguments.items() if own}, flow, f"List the {thing}s{whose}")
        among = expression_at(lookup.listing)
        among = (f"[].{among}[]" if among else "[]") if outer else among
        return Listing(step, lookup, Selection(among, tuple(rows.tests), rows.either), thing, given)

    def _collection(self, taker: Tool, name: str) -> Lookup:
        """Of several, the one within the things that the goal names."""

        def rank(one: Lookup) -> tuple[int, int]:
            named = [
                bool(set(subject_of(one.tool, key)[-1:]) & set(terms(self.goal.text))) for key in keys_of(one.tool)
            ]
            parents = (collections_of(self.planner.index.catalog, one.tool, key) for key in keys_of(one.tool))
            depth = sum(len(keys_of(own[0].tool)) for own in parents if own) if all(named) else 0
            return len(one.tool.inputs.required) - 2 * sum(named), -depth

        return min(collections_of(self.planner.index.catalog, taker, name), key=rank)

    def _parents(self, lister: Tool) -> list[str]:
        catalog = self.planner.index.catalog
        optional = (name for name in lister.inputs.properties if is_key(name) and name not in lister.inputs.required)
        return [*keys_of(lister), *(name for name in optional if collections_of(catalog, lister, name))][:2]

    def _name(self, lister: Tool, key: str) -> str | None:
        """Asked for a thing that the goal does not speak of, the model names whatever is near."""
        thing = _thing(lister, key)
        needed = key in lister.inputs.required or bool(_mentions(self.goal.text, subject_of(lister, key)))
        if not needed and not re.search(r" [A-Z]|['’]s ", self.goal.text):
            return None
        called = name_of(self.planner, thing, self.goal)
        called = called if called and called not in self.names else name_beside(self.planner, thing, self.goal)
        if (
            not called
            or called in self.names
            or EVERY & set(words(called))
            or set(terms(called)) & set(terms(" ".join(self.things)))
        ):
            return None
        called = re.sub(r"['’]s$", "", called)
        if re.search(
            rf"(\bnot|n['’]t|\bnon|\bwithout)\W+(\w+\W+){{0,3}}{re.escape(called)}", self.goal.text, re.IGNORECASE
        ):
            return None
        if not needed and called.islower() and not re.search(rf"{re.escape(called)}['’]s ", self.goal.text):
            return None
        self.names.append(called)
        self.things.append(thing)
        return called

    def _one(self, taker: Tool, name: str, called: str | None, depth: int) -> Any:
        """The key of the thing so called. Without a name it is left open."""
        if not called or not is_name(called):
            return called
        if not collections_of(self.planner.index.catalog, taker, name):
            return None
        lookup = self._collection(taker, name)
        if (reference := row_called("", lookup.tool, lookup.path, called, taker, name)) is None:
            return None
        arguments = {
            key: self._one(lookup.tool, key, self._name(lookup.tool, key), depth - 1)
            for key in keys_of(lookup.tool)
            if depth > 0
        }
        arguments |= {lookup.by_name: called} if lookup.by_name else {}
        text, flow = f"Find the {_thing(taker, name)} “{called}”", {"pages": recognised(lookup.tool)}
        return reference | {
            "$from": self.add(lookup.tool, {key: own for key, own in arguments.items() if own}, flow, text).id
        }

    @property
    def said(self) -> list[str]:
        return [*self.names, *(own for rows in self.rows for own in rows.said)]

    def doubt(self, tool: Tool, arguments: dict[str, Any]) -> str:
        """The words that describe the things, and that no test stands for: without one, the loop does too much."""
        described = (
            word
            for thing in self.things
            for own in _mentions(self.goal.text, terms(thing))
            for word in _after_every(own)
        )
        asked = [word for word in words(self.action)[1:] if self.goal.has_word(word)]
        known = [
            *self.said,
            *self.things,
            tool.name,
            tool.description,
            pointers.canonical(arguments),
            *tool.inputs.properties,
        ]
        known += [test.words for rows in self.rows for test in rows.tests]
        spoken_for = {*terms(" ".join([*known, *EVERY, "whose named called list still"]))}
        left = [word for word in dict.fromkeys([*described, *asked]) if set(terms(word)) - spoken_for]
        unchecked = [own for rows in self.rows for own in rows.unchecked] or [" ".join(left)] * bool(left)
        lacking = [f"Its loop has no test for “{own}”, so it may reach too many." for own in unchecked]
        told = [*lacking, *(own for rows in self.rows for own in rows.guesses)]
        return " ".join([*told, "Check its filter under Flow."]) if told else ""


def _after_every(phrase: list[str]) -> list[str]:
    """Without a word such as "all" or "the", the phrase begins with the verb."""
    starts = [at for at, word in enumerate(phrase) if word in {*EVERY, "the", "my", "our"}]
    return phrase[starts[0] + 1 :] if starts else phrase[1:]


def _thing(tool: Tool, name: str) -> str:
    """What a key is the key of, in words that are not cut to their stems."""
    spelled = {tuple(terms(word)): word for word in reversed(words(f"{name} {tool.name}"))}
    return " ".join(spelled.get((stem,), stem) for stem in subject_of(tool, name))


def beyond_it(planner: PlannerCore, goal: Source, steps: list[Step]) -> Iterator[tuple[Step, str, str]]:
    """A condition or an "each" that the plan does not follow: the step, what it lacks, and that in words."""
    catalog = planner.index.catalog
    once = [step for step in steps if catalog[step.tool].effect == "write" and step.for_each is None]
    condition = re.search(
        r"(?<!as )(?<!even )\b(if|unless|only when|provided|in case|wenn|falls)\b[^,.;]*", goal.text, re.I
    )
    if condition and once and planner.says(goal.text, "Is something to be done only if a condition holds?"):
        said = wording.clip(condition[0], 80)
        yield once[-1], "when", f"Nothing checks “{said}”, so this is done in any case. Add a condition under Flow."
    single = [step for step in once if keys_of(catalog[step.tool]) and all(own.for_each is None for own in steps)]
    every = re.search(rf"\b({'|'.join(EVERY)})\b[^,.;]*", goal.text, re.I)
    if every and len(single) == 1:
        question = (
            f"Does the request ask to {wording.tool_label(catalog[single[0].tool]).lower()} for each of several things?"
        )
        if planner.says(goal.text, question):
            said = wording.clip(every[0], 60)
            yield single[0], "for_each", f"This is done once, but the goal says “{said}”. Add a loop under Flow."
