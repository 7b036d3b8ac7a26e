"""Has a small model write a plan's calls again, as an instruction would have them, and takes the new values.

Seeing whole calls, it finds the right value far more surely than in a list of arguments. It also drops calls and passes
over new ones, so which calls come and go is asked elsewhere.
"""

import json
import re
from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches
from typing import Any, NamedTuple

from plancanvas.domain.plans.context import decimal
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import fits
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner import days
from plancanvas.planner.guard.admission import decoded
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.guard.units import as_typed, in_own_units
from plancanvas.planner.instructions.change_forms import likeliest
from plancanvas.planner.instructions.revision import ChangingPlan, taken_as
from plancanvas.planner.planner import record, several, today_of
from plancanvas.planner.staged.fields import Field, closest, fields_in, plain_values
from plancanvas.planner.staged.filling import is_explained
from plancanvas.planner.staged.fitting import FAIR_FIT, fit_of
from plancanvas.planner.staged.lookups import is_key
from plancanvas.planner.staged.picking import is_replaced
from plancanvas.planner.staged.tool_names import plainer
from plancanvas.planner.staged.working_out import next_value
from plancanvas.retrieval.text import sentences, words

_MOST_CALLS, _MOST_OTHER_TOOLS, _MOST_OPTIONS = 5, 3, 3
_ANOTHER_UNIT = 100
_NEARLY_ALIKE = 0.9
_UNTIL = re.compile(r"(?i)\b(until|till|through|thru|up to|extend)\b")
_NARROWER = re.compile(r"(?i)\b(only|just)\b.*\b(ones|those|them|these)\b")
_AS_WELL = re.compile(r"(?i)^(or|and)\b(?! (rather|instead|actually|only))|\b(also|plus|add|include|as well|too\W*$)")


class _Change(NamedTuple):
    step: Step
    field: Field
    value: Any
    """`MISSING` to clear it."""

    @property
    def old(self) -> Any:
        return self.step.arguments.get(self.field.name, pointers.MISSING)


def rewrite(plan: ChangingPlan, steps: Sequence[Step], instruction: str) -> list[Tool]:
    """Sets the values that the words bear out, or else the model's first, with a doubt. The tools of further calls."""
    tools, changes, further = plan.board.catalog, list[_Change](), list[Tool]()
    free = likeliest(plan.planner, steps, plan.said.text, _MOST_CALLS)
    for name, written in _written(plan, list(free), instruction):
        alike = [step for step in free if step.tool == name]
        if not alike and (made := _made_by(free, tools[name], written)):
            alike, name = [made], made.tool
            written = plain_values(made) | {
                key: own for key, own in written.items() if key in tools[name].inputs.properties
            }
        if step := min(alike, key=lambda own: len(list(pointers.differences(own.arguments, written))), default=None):
            free.remove(step)
            changes += _changes(plan, step, tools[name], written)
        elif fit_of(plan.planner, plan.said.text, tools[name]) >= FAIR_FIT:  # It may be a wild guess.
            further.append(plainer(plan.planner.index, plan.said.text, tools[name]) or tools[name])
    changes = [_passed_on(plan, own, steps) for own in changes if not _is_an_echo(own, changes, plan.said)]
    changes = [_as_an_end(plan, _for_the_named(plan, changes[0], steps))] if len(changes) == 1 else changes
    founded = [own for own in changes if _is_founded(own, changes, plan.said, today_of(plan.board))]
    for change in founded or changes[: not further]:
        has_a_twin = sum(own.tool == change.step.tool for own in steps) > 1  # Two tasks are due on one day by chance.
        ripples = isinstance(change.old, str) and (not has_a_twin or plan.said.states(change.old))
        plan.set(change.step.id, {pointers.join(change.field.name): change.value}, ripple=ripples)
        if doubt := _doubt(change, plan.said, is_founded=bool(founded)) or _ambiguity(plan, change, founded):
            plan.doubt(doubt, change.step.id)
        for step in (own for own in plan.steps if isinstance(change.old, str) and _selects(own, change)):
            plan.doubt(f"This still takes the item “{change.old}” from a list.", step.id)
    return further


def _made_by(steps: list[Step], tool: Tool, written: dict[str, Any]) -> Step | None:
    """For a new value in a call that makes a thing, the model may write a call that updates it in its place."""
    texts = [own for own in written.values() if isinstance(own, str)] if "update" in words(tool.name) else []
    making = (step for step in steps if {"create", "add"} & set(words(step.tool)))
    return next((step for step in making if any(own in texts for own in step.arguments.values())), None)


def _selects(step: Step, change: _Change) -> bool:
    """Whether it goes on with the old name. A filter that repeats its own list's argument follows that by itself."""
    links = (own for _, own in pointers.leaves(step.arguments) if pointers.is_reference(own))
    selections = ((own["$from"], own.get("select", "")) for own in links)
    return any(
        f"'{change.old}'" in own and not (source == change.step.id and f"{change.field.name} == '{change.old}'" in own)
        for source, own in selections
    )


def _written(plan: ChangingPlan, steps: list[Step], text: str) -> list[tuple[str, dict[str, Any]]]:
    """A few other tools are on offer, or the model would squeeze a further call into an argument."""
    index = plan.planner.index
    sources = {step.id: f"<{step.tool}>" for step in plan.steps}
    calls = [{step.tool: plain_values(step, sources)} for step in steps]
    present = list(dict.fromkeys(step.tool for step in steps))
    found = (name for name, _ in index.search(text, 8) if not is_replaced(index, index.catalog[name]))
    lines, shapes, link = [], [], {"enum": list(dict.fromkeys(sources.values()))}
    for name in [*present, *[own for own in found if own not in present][:_MOST_OTHER_TOOLS]]:
        tool = index.catalog[name]
        every = {
            field.name: field for field in fields_in(tool) if field.schema.kind != "object" or field.schema.properties
        }
        held = dict.fromkeys([*(key for call in calls for key in call.get(name, ())), *tool.inputs.required])
        options = [field for field in every.values() if field.name not in held]
        near = closest(index.embedder, options, [text], _MOST_OPTIONS)
        near += [own for own in options if name in present and own not in near and _may_take(own, plan.said)][:2]
        fields = [every[key] for key in held if key in every] + near
        lines.append(_signature(tool, fields, described=name in present))
        forms = {field.name: {"anyOf": [_shape(field, plan.said, calls), link]} for field in fields}
        shapes.append(record({name: record({}, forms)}))
    reply = plan.planner.answer(
        "rewrite",
        record({"plan": several({"anyOf": shapes}, len(steps) + 2)}),
        200 + 100 * len(steps),
        tools="\n".join(lines),
        plan=json.dumps(calls, separators=(",", ":"), ensure_ascii=False),
        instruction=text,
    )
    return [pair for call in reply["plan"] for pair in call.items()]


def _may_take(field: Field, said: Source) -> bool:
    """Whether the words have a value of its kind, whatever it is called."""
    if said.names_a_day:
        return field.is_day or field.is_moment
    return bool(said.plain_numbers) and field.is_a_number and not is_key(field.name) and field.name != "page"


def _shape(field: Field, said: Source, calls: list[dict[str, Any]]) -> dict[str, Any]:
    """The model is not told what day it is, and makes up a year that no call has. Then it copies the day's words."""
    is_a_day = field.is_day or (field.is_moment and len(said.clocks) < 2)
    held = list(dict.fromkeys(own for _, own in pointers.leaves(calls) if wording.as_date(own)))
    if is_a_day and (not held or any(map(said.states, days.NAMED_DAYS))):
        return {"anyOf": [days.DAY, {"enum": held}]} if held else days.DAY
    return field.shape_for(said)


def _signature(tool: Tool, fields: Sequence[Field], *, described: bool) -> str:
    def brief(field: Field) -> str:
        is_list = field.schema.kind == "array"
        choices = ["true", "false"] if field.schema.kind == "boolean" else field.schema.choices
        form = "|".join(map(str, (choices or field.schema.items.choices)[:8]))
        form = (f"list of {form}" if form else "list") if is_list else form
        about = ", ".join(filter(None, [form, wording.clip(field.schema.description, 90).rstrip(".") * described]))
        return f"{field.name}: {about}" if about else field.name

    about = "" if tool.has_only_its_route else wording.clip(next(iter(sentences(tool.description)), ""), 70)
    return f"{tool.name}({'; '.join(map(brief, fields))})" + (f": {about}" if about else "")


def _changes(plan: ChangingPlan, step: Step, tool: Tool, written: dict[str, Any]) -> list[_Change]:
    """Links, and values that the model was not shown, stand."""
    shown, found = plain_values(step), []
    for field in fields_in(tool):
        old, value = step.arguments.get(field.name, pointers.MISSING), written.get(field.name, pointers.MISSING)
        if field.name not in shown and not (old is pointers.MISSING or pointers.is_question(old)):
            continue
        if value is pointers.MISSING:
            found += [_Change(step, field, value)] * (field.name in shown and field.name not in tool.inputs.required)
        elif not (pointers.same(value, old) or value in (f"<{own.tool}>" for own in plan.steps)):
            value = next_value(field, old, decoded(field.schema, value), plan.said, today_of(plan.board))
            value = _with_the_rest(old, value, plan.said)
            value = in_own_units(tool, as_typed(tool, {field.name: value}, plan.said), plan.said)[field.name]
            usual = old is pointers.MISSING and (value in ([], "", field.schema.get("default")) or value is False)
            is_prose = wording.is_identifier(field.name) and isinstance(value, str) and " " in value
            is_new = not (usual or is_prose or pointers.same(value, old)) and fits(tool, field.name, value)
            found += [_Change(step, field, value)] * is_new
    return found


def _with_the_rest(old: Any, new: Any, said: Source) -> Any:
    """For "or kitten", the model writes a list of the new item alone, or of every choice."""
    if not (isinstance(old, list) and isinstance(new, list) and _AS_WELL.search(said.text)):
        return new
    if any(isinstance(own, dict) for own in old):  # One that differs may be the same record, changed.
        return new
    added = [own for own in new if own not in old]
    return [*(own for own in old if own in new or not said.states(own)), *([*filter(said.states, added)] or added)]


def _passed_on(plan: ChangingPlan, change: _Change, steps: Sequence[Step]) -> _Change:
    """An option that is new, such as a limit, is for the read that a look-up feeds, if that has it too."""
    for step in (own for own in steps if change.old is pointers.MISSING and change.step.id in own.feeders()):
        tool, name = plan.board.catalog[step.tool], change.field.name
        if tool.effect == "read" and name in tool.inputs.properties and fits(tool, name, change.value):
            return change._replace(step=step)
    return change


def _for_the_named(plan: ChangingPlan, change: _Change, steps: Sequence[Step]) -> _Change:
    """Of two tasks, the model changes the first, though the words name only the other."""

    def is_named(step: Step) -> bool:
        return plan.said.hints_at([own for own in plain_values(step).values() if isinstance(own, str)])

    name, tools = change.field.name, plan.board.catalog
    named = [own for own in steps if name in tools[own.tool].inputs.properties and is_named(own)]
    is_free = len(named) == 1 and name not in named[0].arguments and not is_named(change.step)
    is_free = is_free and fits(tools[named[0].tool], name, change.value)
    return change._replace(step=named[0]) if is_free and named[0].id not in change.step.feeders() else change


def _as_an_end(plan: ChangingPlan, change: _Change) -> _Change:
    """For "until the 7th", the model moves a period's start."""
    day, fields = wording.as_date(change.value), fields_in(plan.board.catalog[change.step.tool])
    ends = [own for own in fields if (own.is_day or own.is_moment) and wording.ends_period(own.name)]
    if not (day and len(ends) == 1 and _UNTIL.search(plan.said.text)) or ends[0].name == change.field.name:
        return change
    return _Change(change.step, ends[0], day.isoformat() if ends[0].is_day else ends[0].moment_on(day.isoformat()))


def _is_an_echo(change: _Change, changes: Sequence[_Change], said: Source) -> bool:
    """The model may give what is meant for one argument to another one too."""
    others = [own for own in changes if own is not change]
    rivals = [own for own in others if own.value == change.value and own.old != change.old]
    if not _is_named(change, said) and any(_is_named(own, said) for own in rivals):
        return True
    if isinstance(change.old, str) and not said.hints_at(change.old) and any(said.states(own.old) for own in rivals):
        return True
    if (
        (day := wording.as_date(change.value))
        and _UNTIL.search(said.text)
        and not wording.ends_period(change.field.name)
    ):
        return any(wording.as_date(own.value) == day and wording.ends_period(own.field.name) for own in others)
    gone, new = _swapped(change)
    return bool(new and not gone) and any(_swapped(own)[0] and _swapped(own)[1] == new for own in others)


def _swapped(change: _Change) -> tuple[set[str], set[str]]:
    """The words that a text loses, and those that it gains."""
    if not (isinstance(change.old, str) and isinstance(change.value, str)):
        return set(), set()
    old, new = set(words_of(change.old)), set(words_of(change.value))
    return old - new, new - old


def _is_named(change: _Change, said: Source) -> bool:
    return said.hints_at(wording.spaced(change.field.name))


def _is_founded(change: _Change, changes: Sequence[_Change], said: Source, today: date) -> bool:
    old, value, field = change.old, change.value, change.field
    if value is pointers.MISSING:  # It may give way to an option described almost alike, as first lines do to last.
        others = [own.field.schema.description for own in changes if own.step is change.step and own is not change]
        gives_way = get_close_matches(field.schema.description, filter(None, others), 1, _NEARLY_ALIKE)
        return bool(gives_way) or _is_named(change, said)
    if isinstance(value, bool):
        own = (
            word
            for word in words(f"{field.name} {field.schema.description}")
            if not Source(wording.spaced(change.step.tool)).has_word(word)
        )
        return said.hints_at(list(own))
    if type(value) in (int, float):
        was = decimal(old) if type(old) in (int, float) else None
        sums = {own for by in said.numbers for own in (was + by, was - by, was * by)} if was else set()
        return said.hints_at(value) or decimal(value) in sums or is_explained(field.schema, value, said)
    if field.is_zone:
        return said.hints_at(value)
    if (day := wording.as_date(value)) and day != wording.as_date(old):
        moved = abs(day - (wording.as_date(old) or day)).days
        is_named = day.day in said.numbers or said.gives(f"{day:%A}") or said.lasts(f"{moved} days")
        return is_named or day in (days.day_of(own, today) for own in days.NAMED_DAYS if said.states(own))
    return _has_its_words("" if old is pointers.MISSING else wording.show(old), wording.show(value), said)


def _has_its_words(old: str, new: str, said: Source) -> bool:
    """Most of a text's new words, and the new parts of a path or an address to the letter."""
    if re.search(r"[/@]", new):
        before, after = (set(re.findall(r"\w[\w.-]*", own.lower())) for own in (old, new))
        return all(own in said.text.lower() for own in after - before)
    if news := [word for word in words_of(new) if word not in words_of(old)]:
        return 2 * sum(said.has_word(own) or (own.isalpha() and said.hints_at(own)) for own in news) > len(news)
    return said.states(new) or said.hints_at([word for word in words_of(old) if word not in words_of(new)])


def _is_spliced(change: _Change, said: Source) -> bool:
    """For "the site florist", the model makes florist-shop of bakery-shop."""
    gone, new = _swapped(change)
    is_a_name = bool(new) and re.fullmatch(r"[^\W\d]\w*([-_]\w+)+", change.value) is not None
    is_kept = is_a_name and not said.states(change.value) and set(words_of(change.value)) != new
    return is_kept and not any(map(said.has_word, gone))


def _doubt(change: _Change, said: Source, *, is_founded: bool) -> str:
    old, value, label = change.old, change.value, wording.spaced(change.field.name)
    if not is_founded or _is_spliced(change, said):
        what = f"no {label}" if value is pointers.MISSING else f"{label}: {wording.clip(wording.show(value), 60)}"
        return taken_as(said, what)
    if (
        _NARROWER.search(said.text)
        and isinstance(old, str)
        and not (said.hints_at(old) or Source(str(value)).hints_at(old))
    ):
        return f"“{value}” takes the place of “{old}”. If both should hold, edit the {label}."
    in_another_unit = type(old) is type(value) is int and 0 < _ANOTHER_UNIT * value <= old and said.states(value)
    is_a_measure = in_another_unit and not wording.is_identifier(change.field.name)
    return f"The {label} was {old}, so {value} may be in another unit." if is_a_measure else ""


def _ambiguity(plan: ChangingPlan, change: _Change, changes: Sequence[_Change]) -> str:
    """A new name may be for the look-up or for the call that it feeds, unless the words say what it looks up."""
    name, changed = change.field.name, [own.step.id for own in changes]
    if not isinstance(change.old, str) or plan.said.states(change.old):
        return ""
    alike = (own for own in changes if own.value == change.value and isinstance(own.old, str))
    if plan.said.has_word("it") and any(own.step is not change.step and own.old != change.old for own in alike):
        return "This changes along with another step, though “it” may mean only one of them."
    says_which = plan.said.hints_at(words(change.step.tool)[1:])
    for step in (step for step in plan.steps if change.step.id in step.feeders() and step.id not in changed):
        texts = [key for key, own in step.arguments.items() if isinstance(own, str)]
        if name in texts or (texts and not says_which):
            return f"This looks up another {wording.spaced(name)} now. A value in “{step.label}” may have been meant."
    return ""
