"""Has a small model write one call's arguments, and holds each against the goal."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath
from typing import Any

from plancanvas.checks.goal import is_target
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.planner import days
from plancanvas.planner.guard.accounting import names_in
from plancanvas.planner.guard.admission import decoded, valid_part, values_in
from plancanvas.planner.guard.linking import subject_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.guard.units import as_typed, in_own_units
from plancanvas.planner.planner import TEXT, PlannerCore, Unusable, or_null, record
from plancanvas.planner.staged.fields import Field, closest, fields_in, plain_values
from plancanvas.planner.staged.lookups import is_key
from plancanvas.retrieval.text import terms, words

_MOST_OPTIONAL, _MOST_EARLIER = 6, 3
_ASKED_FOR = 0.35
_CODE = 5
_NAME = {"type": "string", "x-steer": '^[^0-9"][^"]{0,80}$'}


@dataclass
class Filled:
    arguments: dict[str, Any] = field(default_factory=dict)
    """Valid, but for what is missing."""
    names: dict[str, str] = field(default_factory=dict)
    """For an argument that takes a key, the name that the goal gives in its place."""
    notes: list[str] = field(default_factory=list)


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
    near = closest(planner.index.embedder, optional, [part or goal.text, *goal.clauses()[:8]], _MOST_OPTIONAL)
    optional = [one for one in optional[: not required] if one not in near] + near  # The first says what it is about.
    if not (fields := [*required, *optional]):
        return Filled()
    earlier = [step for step in earlier if goal.hints_at(list(plain_values(step).values()))] or earlier
    written = _written(planner, tool, fields, part, goal, today, earlier)
    own_words = Source(part) if part else goal
    astray = [one.name for one in required if not own_words.states(written.get(one.name))]
    if (earlier or part) and astray and _names_left(own_words, written):  # It has copied another call's value.
        again = _written(planner, tool, fields, "", own_words, today, ())
        written |= {name: again[name] for name in astray if own_words.states(again.get(name))}
    unshown = [one for one in every if one not in fields and one.schema.kind == "string" and not one.is_closed]
    if unshown and (left := _names_left(own_words, written)):  # Its place may be among those.
        further = closest(planner.index.embedder, unshown, [own_words.text], _MOST_OPTIONAL)
        again = _written(planner, tool, [*fields, *further], part, goal, today, earlier)
        written |= {one.name: again[one.name] for one in further if again.get(one.name) in left}
        fields += further
    taken_over = _taken_over(tool, written, goal, earlier)
    # Without its optional key, a write may reach everything that the account has.
    spoken = set(terms(goal.text if tool.http and tool.effect == "write" else part or goal.text))
    for one in (one for one in fields if written.get(one.name) is None and not one.is_closed and not one.is_day):
        thing = wording.spaced(one.name).removesuffix(" id")
        needed = one in required and not (part or only or is_key(one.name))
        needed |= one in optional and is_key(one.name) and set() < set(terms(thing)) <= spoken
        is_text = "string" in (one.schema.kind, one.schema.items.kind)
        name = name_of(planner, thing, goal) if is_text and needed else None
        misplaced = name and Source(name).literals_missing_from("") and not is_target(pointers.join(one.name))
        if name and not misplaced and not Source(pointers.canonical(list(written.values()))).states(name):
            written = written | {one.name: [name] if one.schema.kind == "array" else name}
    for one in (one for one in fields if written.get(one.name) is None and not only):
        if one in required:
            written = written | _spelled(one, Source(part or goal.text))
        elif one.schema.choices:
            taken = f"{tool.name} {pointers.canonical(list(written.values()))}"
            written = written | _passed_over(planner, one, goal, taken)
    filled, written = Filled(), _into_folders(planner, written, goal)
    for one in fields:
        if (value := written.get(one.name)) in (None, "", [], {}):
            continue
        if one.takes_a_day(goal) and isinstance(value, str):
            value = one.moment_on(day_in(value, goal, today))
        elif one.is_day and isinstance(value, str):
            value = day_in(value, goal, today)
        elif one.is_clock and len(goal.clocks) == 1 and not re.fullmatch(r"\d\d:\d\d", str(value)):
            value = goal.clocks[0]
        elif "**/" in one.line and re.fullmatch(r"\*\.\w+", str(value)) and value not in goal.text:
            value = f"**/{value}"  # The model copies the first example, which leaves out subfolders.
        elif isinstance(value, str):
            value = goal.without_own_sums(value)
        own, label = wording.spaced(str(value)), wording.spaced(one.name)
        if own == label or (one in optional and _repeats(value, [written.get(it.name) for it in required], goal)):
            continue
        handle = "username" in one.name.lower() and " " not in str(value) and goal.states(value)
        named = is_key(one.name) and isinstance(value, str) and is_name(value) and not handle
        if named and (
            called := _called(
                value, Source(" ".join([goal.text, *map(str, taken_over.values())])), subject_of(tool, one.name)
            )
        ):
            filled.names[one.name] = called
        elif named and f" {label} " in f" {own} " and not goal.states(value):  # Such as "site_id_here".
            continue
        filled.arguments[one.name] = decoded(one.schema, value)
    filled.arguments = as_typed(tool, filled.arguments, goal)
    dates = {one.name for one in fields if one.is_day or one.takes_a_day(goal)}
    founded = _founded(planner, tool, filled, goal, dates, taken_over)
    valid = valid_part(tool, in_own_units(tool, founded, goal))[0]
    filled.arguments = {name: value for name, value in valid.items() if not pointers.is_question(value)}
    return filled


def _written(
    planner: PlannerCore, tool: Tool, fields: list[Field], part: str, goal: Source, today: date, earlier: Sequence[Step]
) -> dict[str, Any]:
    dated = any(one.is_day or "date" in one.line.lower() for one in fields)
    calls = (f"{step.tool} {pointers.canonical(plain_values(step))}" for step in earlier[-_MOST_EARLIER:])
    more = [
        f"It follows: {'; '.join(calls)}" if earlier else "",
        f"Today: {days.WEEKDAYS[today.weekday()]} {today}" if dated else "",
        f"Step: {part}" if part and part != goal.text else "",
        f"Tool: {tool.name}",
    ]
    known = with_values(goal, earlier)
    shape = record({one.name: or_null(_shape(one, known)) for one in fields})
    lines = "\n".join(one.line for one in fields)
    reply = planner.ask("fill", shape, 400, goal=goal.text, more="\n".join(filter(None, more)), arguments=lines)
    written = next((call.arguments for call in reply.calls if call.tool == tool.name), reply.value)
    if not isinstance(written, dict):
        raise Unusable(f"The model's arguments for {tool.name} are not a JSON object.")
    return dict(written)


def _names_left(said: Source, written: dict[str, Any]) -> list[str]:
    given = " ".join(str(own) for _, own in pointers.leaves(written))
    return [*said.literals_missing_from(given), *(own for own in names_in(said.text) if not Source(given).states(own))]


def with_values(said: Source, earlier: Sequence[Step]) -> Source:
    return Source(
        " ".join([said.text, *(str(own) for step in earlier for _, own in pointers.leaves(plain_values(step)))])
    )


def _taken_over(tool: Tool, written: dict[str, Any], goal: Source, earlier: Sequence[Step]) -> dict[str, Any]:
    """The values that come from earlier calls.

    A read takes what it needs, and like-named options. A write takes only what it needs, and never one of several.
    """
    known, taken = with_values(goal, earlier), dict[str, Any]()
    for name, value in written.items() if earlier else ():
        held = {pointers.canonical(own.arguments[name]) for own in earlier if name in own.arguments}
        needed = name in tool.inputs.required
        is_meant = (needed and len(held) < 2) if tool.effect == "write" else needed or pointers.canonical(value) in held
        taken |= {name: value} if is_meant and known.states(value) else {}
    return taken


def _repeats(value: Any, others: list[Any], goal: Source) -> bool:
    """A name that is given once fills one argument. The model makes a first name of a user name too."""
    return isinstance(value, str) and value in others and goal.text.count(value) == 1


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
    beside = (own for own in names_in(goal.text) if f"{thing} {own}".lower() in goal.text.lower())
    return _called(name, goal, terms(thing)) or next(beside, None)


def name_beside(planner: PlannerCore, thing: str, goal: Source) -> str | None:
    """Where the model finds no name, it is asked about the word after the thing, the one before it, and an owner."""
    forms = (rf"\b{re.escape(thing)} (\S+)", rf"(\S+) {re.escape(thing)}\b", r"(\S+)['’]s ")
    names = (found[1].strip("\"'“”,.:;") for form in forms if (found := re.search(form, goal.text, re.IGNORECASE)))
    asked = (name for name in names if terms(name))
    return next(
        (name for name in asked if planner.says(goal.text, f"Is “{name}” the name of the {thing}?", _ASKED_FOR)), None
    )


def _into_folders(planner: PlannerCore, written: dict[str, Any], goal: Source) -> dict[str, Any]:
    """A file that goes from one path to a folder keeps its name there."""
    paths = [(name, PurePosixPath(own)) for name, own in written.items() if isinstance(own, str) and own[:1] == "/"]
    if [bool(path.suffix) for _, path in paths] != [True, False]:
        return written
    (_, file), (name, folder) = paths
    is_folder = planner.says(goal.text, f"Is {folder} a folder?", _ASKED_FOR)
    return written | {name: str(folder / file.name)} if is_folder else written


def _called(written: str, goal: Source, subject: list[str]) -> str:
    words = written.split() if written in goal.text else written.replace("_", " ").split()
    return " ".join(_as_typed(word, goal) for word in words if goal.share(word) == 1 and terms(word) != subject)


def _as_typed(word: str, goal: Source) -> str:
    """The model joins a name such as contact-hub to another word of the goal."""
    typed = (own for own in re.findall(r"\w+(?:-\w+)+", goal.text) if own in word)
    return word if word.lower() in goal.text.lower() else max(typed, key=len, default=word)


def _shape(one: Field, goal: Source) -> dict[str, Any]:
    """Text too, where the model may write a name for a key, or a day in words."""
    if wording.is_identifier(one.name) and one.schema.kind != "array":  # With no digit given, it would make one up.
        return {"anyOf": [{"type": "integer"}, {"type": "string"}]} if any(map(str.isdecimal, goal.text)) else _NAME
    if one.takes_a_day(goal):  # Under a timestamp's grammar, "3 to 5 March" becomes hours.
        return {"type": "string", "format": "date"}
    if one.schema.kind == "integer" and not one.schema.choices:
        return {"type": "number"}  # An amount may have cents that code has yet to multiply out.
    return {"type": "string"} if one.is_day else one.shape


def day_in(written: str, goal: Source, today: date, after: date | None = None) -> str:
    """In ISO form. Where the goal names a weekday and the model a date, code works out the day."""
    if (day := wording.as_date(written)) is None:
        day = days.day_of(
            written if written.islower() and written.title() not in days.WEEKDAYS else written.title(), today, after
        )
    elif not goal.names_day(day) and len(named := goal.weekdays()) == 1:
        day = days.day_of(named[0], today, after) if day.day not in goal.numbers and day >= today else day
    return day.isoformat() if day else written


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


def _founded(
    planner: PlannerCore, tool: Tool, filled: Filled, goal: Source, dates: set[str], known: Collection[str]
) -> dict[str, Any]:
    """Without the values that nothing in the goal leads to, which a small model makes up."""
    arguments, digits = filled.arguments, re.sub(r"\D", "", goal.text)
    for pointer, value in reversed(values_in(arguments)):
        schema, name = tool.inputs.at(pointer) or tool.inputs, pointers.split(pointer)[0]
        label, guess = wording.field_label(pointer, schema).lower(), wording.clip(wording.show(value), 60)
        required, usual = name in tool.inputs.required, pointers.same(value, schema.get("default"))
        inferred = bool(schema.choices or schema.items.choices) or schema.kind == "boolean" or name in dates
        made_up = isinstance(value, str) and any(run not in digits for run in re.findall(r"\d{5,}", value))
        exact = made_up or (tool.effect == "write" and wording.is_identifier(pointers.last(pointer)))
        is_given = name in known or goal.states(value) or (not exact and goal.hints_at(value))
        if is_given or (required and (inferred or usual)):
            continue
        question = (
            f"Does the request give the {label}?" if name in dates else f"Does the request ask for {label}: {guess}?"
        )
        ranked = type(value) is int and goal.states(label)  # As "high priority" may be 4.
        if is_explained(schema, value, goal) or (value == 1 and not (inferred or usual) and is_one_of(label, goal)):
            continue
        if inferred and not usual and value is not False and (ranked or planner.says(goal.text, question, _ASKED_FOR)):
            continue
        coded = required and isinstance(value, str) and len(value) <= _CODE and not exact  # Such as IT for Italy.
        if coded and planner.says(goal.text, f"Does the request give the {label}?", _ASKED_FOR):
            continue
        arguments = pointers.put(arguments, pointer, pointers.MISSING)
        if required:
            filled.notes.append(f"The model guessed “{guess}” for the {label}. Nobody gave that, so it is left open.")
    return {name: value for name, value in arguments.items() if value != {}}
