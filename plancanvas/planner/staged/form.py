"""Puts a call's arguments to a small model as a form, and asks again for what it has passed over."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import pairwise, takewhile
from typing import Any

from plancanvas.checks.goal import is_target
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner import days
from plancanvas.planner.guard.accounting import names_in
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import TEXT, PlannerCore, Unusable, or_null, record
from plancanvas.planner.staged.fields import Field, closest, plain_values
from plancanvas.planner.staged.lookups import is_key
from plancanvas.retrieval.text import terms, words

MOST_OPTIONAL = 6
ASKED_FOR = 0.35

_MOST_EARLIER = 3
_NOT_DENIED, _SURE = 0.2, 0.6
_POINTING = {"it", "its", "that", "this", "them", "their", "those", "these", "there", "same"}
_ADDING = {"too", "also", "well"}
_NAME = {"type": "string", "x-steer": '^[^0-9"][^"]{0,80}$'}

Written = dict[str, Any]


@dataclass(frozen=True)
class Form:
    planner: PlannerCore
    tool: Tool
    part: str
    goal: Source
    today: date
    earlier: Sequence[Step]

    @property
    def own_words(self) -> Source:
        return Source(self.part) if self.part else self.goal

    def written(self, fields: list[Field], numbers: Sequence[Decimal] = ()) -> Written:
        """With `numbers`, each value is one of those."""
        dated = any(one.is_day or "date" in one.line.lower() for one in fields)
        calls = (f"{step.tool} {pointers.canonical(plain_values(step))}" for step in self.earlier[-_MOST_EARLIER:])
        more = [
            f"It follows: {'; '.join(calls)}" if self.earlier else "",
            f"Today: {days.WEEKDAYS[self.today.weekday()]} {self.today}" if dated else "",
            f"Step: {self.part}" if self.part and self.part != self.goal.text else "",
            f"Tool: {self.tool.name}",
        ]
        known = with_values(self.goal, self.earlier)
        shape = record({one.name: or_null(_among(one, numbers) if numbers else _shape(one, known)) for one in fields})
        lines, told = "\n".join(one.line for one in fields), "\n".join(filter(None, more))
        try:
            reply = self.planner.ask("fill", shape, 400, goal=self.goal.text, more=told, arguments=lines)
        except Unusable as error:
            if error.outcome == "truncated" and any(one.schema.items.properties for one in fields):
                return {}  # It makes up one record after another. They are asked for, and the other calls stand.
            raise
        written = next((call.arguments for call in reply.calls if call.tool == self.tool.name), reply.value)
        if not isinstance(written, dict):
            raise Unusable(f"The model's arguments for {self.tool.name} are not a JSON object.")
        return dict(written)

    def with_own_values(self, written: Written, fields: list[Field]) -> Written:
        """Where it has copied another call's value, it is shown this call's words alone.

        A write does not keep that value if the words have something of their own, and do not point back.
        """
        said, needed = self.own_words, self.tool.inputs.required
        astray = [one for one in fields if one.name in needed and not said.states(written.get(one.name))]
        stands_alone = self.earlier and self._has_its_own_subject(written)
        borrowed = [one.name for one in astray if stands_alone and not (one.is_closed or is_key(one.name))]
        borrowed = borrowed if self.tool.effect == "write" else []
        if not (borrowed or ((self.earlier or self.part) and astray and _names_left(said, written))):
            return written
        again = replace(self, part="", goal=said, earlier=()).written(fields)
        own = {one.name: again[one.name] for one in astray if said.states(again.get(one.name))}
        return written | dict.fromkeys(borrowed) | own

    def _has_its_own_subject(self, written: Written) -> bool:
        """In "the dentist is done, tick it off", what points back does so to a thing of its own."""
        spoken, left = words(self.goal.text), self.terms_left(written)
        before = list(takewhile(lambda word: word not in _POINTING, spoken))
        named = {term for word, after in pairwise(before) if word in ("the", "my", "our") for term in terms(after)}
        return bool(left if before == spoken and _ADDING.isdisjoint(spoken) else left & named)

    def with_passed_over(self, written: Written, fields: list[Field]) -> Written:
        """After one null the model may write nothing else, and it may lengthen a number.

        While the words have a name, a day or a number left, it is asked for the required values again, last first.
        """
        said, needed = self.own_words, self.tool.inputs.required
        kept = {name: own for name, own in written.items() if not (_is_number(own) and not self.goal.hints_at(own))}
        lacking = [one for one in reversed(fields) if one.name in needed and kept.get(one.name) is None]
        lacking = [one for one in lacking if not is_key(one.name)]
        given = Source(pointers.canonical(list(kept.values())))
        has_a_name = any(own.istitle() and not given.hints_at(own) for own in said.text.split()[1:])
        numbers = sorted(said.numbers - given.numbers)
        if lacking[1:] and (has_a_name or numbers):
            again = self.written(lacking)
        elif numbers and any(map(_counts, lacking)):
            again = self.written(lacking, numbers)
        else:
            return written
        return written | {name: own for name, own in again.items() if said.states(own) and not given.states(own)}

    def terms_left(self, written: Written) -> set[str]:
        """Those of the goal that are neither the tool's nor in a value."""
        taken = [self.tool.name, self.tool.description, pointers.canonical(written)]
        return set(terms(self.goal.text)) - set(terms(" ".join(taken)))

    def with_further_fields(
        self, written: Written, fields: list[Field], unshown: list[Field]
    ) -> tuple[Written, list[Field]]:
        """The place for a name that is left over may be among the fields that it was not shown."""
        texts = [one for one in unshown if one.schema.kind == "string" and not one.is_closed]
        if not (texts and (left := _names_left(self.own_words, written))):
            return written, []
        further = closest(self.planner.index.embedder, texts, [self.own_words.text], MOST_OPTIONAL)
        again = self.written([*fields, *further])
        return written | {one.name: again[one.name] for one in further if again.get(one.name) in left}, further

    def with_names(self, written: Written, fields: list[Field]) -> Written:
        """Without its optional key, a write may reach everything that the account has."""
        tool = self.tool
        spoken = set(terms(self.goal.text if tool.http and tool.effect == "write" else self.own_words.text))
        for one in (one for one in fields if written.get(one.name) is None and not one.is_closed and not one.is_day):
            thing, required = wording.spaced(one.name).removesuffix(" id"), one.name in tool.inputs.required
            needed = required and not (self.part or is_key(one.name))
            needed |= not required and is_key(one.name) and set() < set(terms(thing)) <= spoken
            is_text = "string" in (one.schema.kind, one.schema.items.kind)
            name = name_of(self.planner, thing, self.goal) if is_text and needed else None
            misplaced = name and Source(name).literals_missing_from("") and not is_target(pointers.join(one.name))
            if name and not misplaced and not Source(pointers.canonical(list(written.values()))).states(name):
                written = written | {one.name: [name] if one.schema.kind == "array" else name}
        return written

    def with_choices(self, written: Written, fields: list[Field]) -> Written:
        for one in (one for one in fields if written.get(one.name) is None):
            if one.name in self.tool.inputs.required:
                written = written | _spelled(one, self.own_words)
            elif one.schema.choices:
                taken = f"{self.tool.name} {pointers.canonical(list(written.values()))}"
                written = written | _passed_over(self.planner, one, self.goal, taken)
            elif one.schema.kind == "boolean":
                written = written | self._switched_on(one, written)
        return written

    def _switched_on(self, one: Field, written: Written) -> Written:
        """A switch whose name the goal has, and nothing else accounts for, if the model agrees."""
        given = {name: own for name, own in written.items() if own is not None}
        is_named = set() < set(terms(one.name)) <= self.terms_left(given) & set(terms(self.own_words.text))
        question = f"Does the request ask for {wording.spaced(one.name)}?"
        sure = _SURE if self.tool.effect == "write" else _NOT_DENIED
        return {one.name: True} if is_named and self.planner.says(self.goal.text, question, sure) else {}


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _counts(one: Field) -> bool:
    """Its choices may be numbers written as text."""
    choices = one.schema.choices
    return all(str(own).isdecimal() for own in choices) if choices else one.is_a_number


def _among(one: Field, numbers: Sequence[Decimal]) -> dict[str, Any]:
    plain = [int(own) if own == int(own) else float(own) for own in numbers]
    return {"enum": [own for own in one.schema.choices if int(own) in plain] or plain}


def _names_left(said: Source, written: dict[str, Any]) -> list[str]:
    given = " ".join(str(own) for _, own in pointers.leaves(written))
    return [*said.literals_missing_from(given), *(own for own in names_in(said.text) if not Source(given).states(own))]


def with_values(said: Source, earlier: Sequence[Step]) -> Source:
    return Source(
        " ".join([said.text, *(str(own) for step in earlier for _, own in pointers.leaves(plain_values(step)))])
    )


def _spelled(one: Field, said: Source) -> dict[str, Any]:
    """The choices of a list that the words spell out, or the one such choice of any other argument."""
    if listed := list(filter(said.states, one.schema.items.choices)):
        return {one.name: listed}
    spelled = list(filter(said.states, one.schema.choices))
    return {one.name: spelled[0]} if len(spelled) == 1 else {}


def _passed_over(planner: PlannerCore, one: Field, goal: Source, taken: str) -> dict[str, Any]:
    """The one choice of an option that the goal spells out and nothing else accounts for, if the model agrees."""
    spoken = set(words(goal.text)) - set(words(taken))
    spelled = [own for own in one.schema.choices if terms(str(own)) and set(words(str(own))) <= spoken]
    if len(spelled) != 1 or not isinstance(spelled[0], str) or spelled[0] == one.schema.get("default"):
        return {}
    question = f"Does the request ask for {wording.spaced(one.name)}: {spelled[0]}?"
    return {one.name: spelled[0]} if planner.says(goal.text, question) else {}


def name_of(planner: PlannerCore, thing: str, goal: Source) -> str | None:
    """Among other arguments the model often leaves one open, though the goal names it."""
    name = planner.answer("read_name", record({"name": or_null(TEXT)}), 40, goal=goal.text, thing=thing).get("name", "")
    return called_in(name, goal, terms(thing)) or None


def name_beside(planner: PlannerCore, thing: str, goal: Source) -> str | None:
    """Where the model finds no name, it is asked about the word after the thing, the one before it, and an owner."""
    forms = (rf"\b{re.escape(thing)} (\S+)", rf"(\S+) {re.escape(thing)}\b", r"(\S+)['’]s ")
    names = (found[1].strip("\"'“”,.:;") for form in forms if (found := re.search(form, goal.text, re.IGNORECASE)))
    asked = (name for name in names if terms(name))
    return next(
        (name for name in asked if planner.says(goal.text, f"Is “{name}” the name of the {thing}?", ASKED_FOR)), None
    )


def called_in(written: str, goal: Source, subject: list[str]) -> str:
    words = written.split() if written in goal.text else written.replace("_", " ").split()
    return " ".join(_unjoined(word, goal) for word in words if goal.share(word) == 1 and terms(word) != subject)


def _unjoined(word: str, goal: Source) -> str:
    """The model joins a name such as contact-hub to another word of the goal."""
    typed = (own for own in re.findall(r"\w+(?:-\w+)+", goal.text) if own in word)
    return word if word.lower() in goal.text.lower() else max(typed, key=len, default=word)


def _shape(one: Field, goal: Source) -> dict[str, Any]:
    """Text too, where the model may write a name for a key, or a day in words."""
    if wording.is_identifier(one.name) and one.schema.kind != "array":  # With no digit given, it would make one up.
        return {"anyOf": [{"type": "integer"}, {"type": "string"}]} if any(map(str.isdecimal, goal.text)) else _NAME
    if one.schema.kind == "integer" and not one.schema.choices:
        return {"type": "number"}  # An amount may have cents that code has yet to multiply out.
    shape = one.shape_for(goal)
    return {"type": "string"} if one.is_day and "x-steer" not in shape else shape
