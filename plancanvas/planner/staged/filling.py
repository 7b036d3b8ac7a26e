"""Holds each argument that a small model writes for a call against the goal."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import permutations
from typing import Any

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.planner.guard.admission import decoded, valid_part, values_in
from plancanvas.planner.guard.linking import subject_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.guard.units import as_typed, in_own_units
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.fields import Field, closest, fields_in, plain_values
from plancanvas.planner.staged.form import ASKED_FOR, MOST_OPTIONAL, Form, called_in, with_values
from plancanvas.planner.staged.lookups import is_key
from plancanvas.planner.staged.paths import folders_of, into_folders, with_typed_names
from plancanvas.planner.staged.working_out import first_value
from plancanvas.retrieval.text import terms, words

_CODE = 5
_SHORT_FORM = 8
_BEARS_ON = 0.35
_A_YEAR = 366
_OWN_WORDS = 4


@dataclass
class Filled:
    arguments: dict[str, Any] = field(default_factory=dict)
    """Valid, but for what is missing."""
    names: dict[str, str] = field(default_factory=dict)
    """For an argument that takes a key, the name that the goal gives in its place."""
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def fill(
    planner: PlannerCore,
    tool: Tool,
    part: str,
    goal: Source,
    today: date,
    only: Collection[str] | None = None,
    earlier: Sequence[Step] = (),
) -> Filled:
    """`part` is what this call is for, where the goal asks for more. The words may refer to `earlier` calls."""
    every = [one for one in fields_in(tool) if only is None or one.name in only]
    required = [one for one in every if one.name in tool.inputs.required or only]
    optional = [one for one in every if one not in required]
    most = len(optional) if len(every) <= _SHORT_FORM else MOST_OPTIONAL
    near = closest(planner.index.embedder, optional, [part or goal.text, *goal.clauses()[:8]], most)
    held = [one for one in optional if any(one.name in step.arguments for step in earlier)]  # As for "the same spot".
    first = optional[: not required]  # It says what the call is about.
    optional = [one for one in optional if one in (*first, *held) and one not in near] + near
    if not (fields := [*required, *optional]):
        return Filled()
    earlier = [step for step in earlier if goal.hints_at(list(plain_values(step).values()))] or earlier
    form = Form(planner, tool, part, goal, today, earlier)
    written = form.with_own_values(form.written(fields), fields)
    written = written if only else form.with_passed_over(written, fields)
    written, further = form.with_further_fields(written, fields, [one for one in every if one not in fields])
    fields, taken_over = [*fields, *further], _taken_over(tool, written, goal, earlier)
    if not only:
        written = form.with_choices(form.with_names(written, fields), fields)
    written = with_typed_names(_counted_once(written, optional, goal), goal)
    filled, written = Filled(), into_folders(planner, written, goal)
    known = Source(" ".join([goal.text, *map(str, taken_over.values())]))
    for one in (one for one in fields if written.get(one.name) not in (None, "", [], {})):
        value = first_value(one, written[one.name], goal, today)
        own, label = wording.spaced(str(value)), wording.spaced(one.name)
        if _is_years_off(value, goal, today):
            continue
        if own == label or (one in optional and _repeats(value, [written.get(it.name) for it in required], goal)):
            continue
        if one in optional and not one.is_closed and _is_a_piece(value, written.values(), goal):
            continue
        handle = "username" in one.name.lower() and " " not in str(value) and goal.states(value)
        named = is_key(one.name) and isinstance(value, str) and is_name(value) and not handle
        if named and (called := called_in(value, known, subject_of(tool, one.name))):
            filled.names[one.name] = called
        elif named and f" {label} " in f" {own} " and not goal.states(value):  # Such as "site_id_here".
            continue
        filled.arguments[one.name] = decoded(one.schema, value)
    filled.arguments = as_typed(tool, filled.arguments, goal)
    dates = {one.name for one in fields if one.is_day or one.takes_a_day(goal)}
    founded = _founded(planner, tool, filled, goal, dates, taken_over)
    filled.doubts += _switches_left_alone(form, filled.arguments, founded)
    filled.doubts += _own_wording(tool, founded, goal)
    founded |= folders_of(tool, {name: own for name, own in taken_over.items() if name in founded}, goal)
    valid = valid_part(tool, in_own_units(tool, founded, goal))[0]
    filled.arguments = {name: value for name, value in valid.items() if not pointers.is_question(value)}
    return filled


def _is_years_off(value: Any, goal: Source, today: date) -> bool:
    """For a day that it cannot work out, the model writes one from its training."""
    day = wording.as_date(value)
    if day is None or abs((day - today).days) <= _A_YEAR:
        return False
    has_its_year = {day.year, day.year % 100} & goal.numbers
    return not (has_its_year or goal.counts_time or re.search(r"(?i)\b(year|month)|\d{4}", goal.text))


def _switches_left_alone(form: Form, written: dict[str, Any], kept: dict[str, Any]) -> Iterator[str]:
    """The model switches options off by habit. It may mean it if a word is left, as "internal" is for public."""
    tool = form.tool
    off = [name for name, own in written.items() if own is False and name not in kept]
    off = [name for name in off if tool.effect == "write" and tool.inputs.properties[name].get("default") is not False]
    unused = form.terms_left(kept) if off else set()
    if left := [own for own in words(form.own_words.text) if own.isalpha() and unused & set(terms(own))]:
        vectors = form.planner.index.embedder.embed([*map(wording.spaced, off), *left])
        for name, nearness in zip(off, vectors[: len(off)] @ vectors[len(off) :].T, strict=True):
            if nearness.max() >= _BEARS_ON:
                yield f"“{left[nearness.argmax()]}” may mean {wording.spaced(name)}: no, which is not set."


def _own_wording(tool: Tool, arguments: dict[str, Any], goal: Source) -> Iterator[str]:
    """Asked to text that a bike has arrived, the model adds that it is ready."""
    for name, value in arguments.items() if tool.effect == "write" else ():
        if isinstance(value, str) and " " in value and len(set(terms(value)) - set(terms(goal.text))) >= _OWN_WORDS:
            yield f"The model worded the {wording.spaced(name)}: “{wording.clip(value, 160)}”"


def _taken_over(tool: Tool, written: dict[str, Any], goal: Source, earlier: Sequence[Step]) -> dict[str, Any]:
    """The values that come from earlier calls.

    A read takes what it needs, and like-named options. A write takes only what it needs, and never one of several.
    """
    taken = dict[str, Any]()
    for name, value in written.items() if earlier else ():
        thing = set(subject_of(tool, name)[-1:]) if is_key(name) else set()  # A site's name is none of its forms'.
        known = with_values(goal, [own for own in earlier if thing <= set(terms(" ".join([own.tool, *own.arguments])))])
        held = {pointers.canonical(own.arguments[name]) for own in earlier if name in own.arguments}
        needed = name in tool.inputs.required
        is_meant = (needed and len(held) < 2) if tool.effect == "write" else needed or pointers.canonical(value) in held
        taken |= {name: value} if is_meant and known.states(value) else {}
    return taken


def _repeats(value: Any, others: list[Any], goal: Source) -> bool:
    """A name that is given once fills one argument. The model makes a first name of a user name too."""
    return isinstance(value, str) and value in others and goal.text.lower().count(value.lower()) < 2


def _is_a_piece(value: Any, others: Iterable[Any], goal: Source) -> bool:
    """Of the site 8f3a-shop, the model makes the slug "shop" too."""
    wholes = (own for own in others if isinstance(own, str) and "-" in own and value in own.split("-"))
    return any(own in goal.text and value not in goal.text.replace(own, "") for own in wholes)


def _counted_once(written: dict[str, Any], options: list[Field], goal: Source) -> dict[str, Any]:
    """A number that is given once goes to the option that the words describe best: the first lines are not the last."""
    spoken = terms(goal.text)
    said = {one.name: len(set(terms(one.line)) & set(spoken)) for one in options if type(written.get(one.name)) is int}
    outdone = (
        name
        for name, other in permutations(said, 2)
        if written[name] == written[other] and spoken.count(str(written[name])) == 1 and said[other] > said[name]
    )
    return written | dict.fromkeys(outdone)


def is_name(value: str) -> bool:
    """Keys are mostly digits, or have them among their letters."""
    digits = sum(map(str.isdecimal, value))
    return (
        " " in value or not digits or (digits < len(value) / 3 and bool(re.search(r"(^|\W)[^\W\d]{3,}(\W|$)", value)))
    )


def is_one_of(things: str, said: Source) -> bool:
    """Whether the words have one of them, as "a checked bag" is one of the checked bags."""
    return things.endswith("s") and bool(re.search(rf"(?i)\ban? {re.escape(things[:-1])}\b", said.text))


def is_explained(schema: Schema, value: Any, said: Source) -> bool:
    """Whether the description gives the value a name that the words have, as in "4 (urgent)" or "4 = urgent"."""
    names = re.findall(rf"(?<![\w.-]){re.escape(str(value))} ?(?:\(|= ?|: )([^\W\d][\w ]*)", schema.description)
    return any(map(said.states, names))


def _is_required(inputs: Schema, pointer: str) -> bool:
    """At every level: a required object's settings may all be optional."""
    parts = pointers.split(pointer)
    holders = (inputs.at(pointers.join(*parts[:at])) or inputs for at in range(len(parts)))
    return all(part in own.required or not own.properties for part, own in zip(parts, holders, strict=True))


def _tells_when(said: Source) -> bool:
    return said.names_a_day or said.counts_time or any(map(said.has_word, ("today", "tonight", "now")))


def _founded(
    planner: PlannerCore, tool: Tool, filled: Filled, goal: Source, dates: set[str], known: Collection[str]
) -> dict[str, Any]:
    """Without the values that nothing in the goal leads to, which a small model makes up."""
    arguments, digits = filled.arguments, re.sub(r"\D", "", goal.text)
    for pointer, value in reversed(values_in(arguments)):
        schema, name = tool.inputs.at(pointer) or tool.inputs, pointers.split(pointer)[0]
        label, guess = wording.field_label(pointer, schema).lower(), wording.clip(wording.show(value), 60)
        required, usual = _is_required(tool.inputs, pointer), pointers.same(value, schema.get("default"))
        inferred = bool(schema.choices or schema.items.choices) or schema.kind == "boolean" or name in dates
        made_up = isinstance(value, str) and any(run not in digits for run in re.findall(r"\d{5,}", value))
        is_a_setting = not required and isinstance(value, str) and pointers.join(name) != pointer
        is_precise = wording.is_identifier(pointers.last(pointer)) or (is_a_setting and not inferred)
        exact = made_up or name in dates or (tool.effect == "write" and is_precise)
        is_given = name in known or goal.states(value) or (not exact and goal.hints_at(value))
        is_unsaid_day = name in dates and tool.effect == "write" and not _tells_when(goal)  # A read may take today.
        if is_given or (required and (inferred or usual) and not is_unsaid_day):
            continue
        question = (
            f"Does the request give the {label}?" if name in dates else f"Does the request ask for {label}: {guess}?"
        )
        is_graded = type(value) is int or (value is True and not goal.refused([label]))
        ranked = is_graded and goal.states(label)  # As "high priority" may be 4.
        if is_explained(schema, value, goal) or (value == 1 and not (inferred or usual) and is_one_of(label, goal)):
            continue
        if inferred and not usual and value is not False and (ranked or planner.says(goal.text, question, ASKED_FOR)):
            continue
        coded = required and isinstance(value, str) and len(value) <= _CODE and not exact  # Such as IT for Italy.
        if coded and planner.says(goal.text, f"Does the request give the {label}?", ASKED_FOR):
            continue
        arguments = pointers.put(arguments, pointer, pointers.MISSING)
        if required:
            filled.notes.append(f"The model guessed “{guess}” for the {label}. Nobody gave that, so it is left open.")
    return {name: value for name, value in arguments.items() if value != {}}
