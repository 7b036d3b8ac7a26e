"""Has a small model say which items of a list a goal means, and holds each of its tests against the goal."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.inputs import read_as
from plancanvas.domain.workflows.selections import ItemTest, Sign
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import TEXT, PlannerCore, record, several
from plancanvas.planner.staged.fields import Field, closest
from plancanvas.planner.staged.lookups import is_key
from plancanvas.retrieval.text import terms, words
from plancanvas.secrecy import is_secret

_MOST_FIELDS, _MOST_TESTS = 12, 3
_LIKELY = 0.5
_SIGNS: dict[str, Sign] = {
    "is": "==",
    "is not": "!=",
    "contains": "contains",
    "does not contain": "lacks",
    "starts with": "starts_with",
    "ends with": "ends_with",
    "above": ">",
    "at least": ">=",
    "below": "<",
    "at most": "<=",
    "before": "<",
    "after": ">",
    "is empty": "unset",
    "is not empty": "set",
}
_PROSE, _LABELS = ("title", "subject", "body", "description", "summary", "text"), ("labels", "tags")
_AGO = re.compile(r"(\d{1,4}) (day|week|month|year)s? ago")


@dataclass
class Rows:
    many: bool
    tests: list[ItemTest] = field(default_factory=list)
    either: bool = False
    said: list[str] = field(default_factory=list)
    """The goal's words that the tests stand for."""
    unchecked: list[str] = field(default_factory=list)
    """Those for which no test could be made."""
    notes: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    """The readings that a person has to check."""


def read_rows(
    planner: PlannerCore,
    goal: Source,
    today: date,
    lister: Tool,
    item: Schema,
    rows: str,
    taken: Collection[str],
    deed: str = "",
) -> Rows:
    """`rows` names the list in words, and `taken` are the goal's words that are accounted for.

    `deed` is the name of the tool that acts on the items.
    """
    shown = closest(planner.index.embedder, _testable(lister, item), [goal.text], _MOST_FIELDS)
    fields = {one.name: one.schema for one in shown}
    test = record({"words": TEXT, "field": {"enum": list(fields)}, "test": {"enum": list(_SIGNS)}, "value": TEXT})
    shape = record({"all": {"type": "boolean"}, "tests": several(test, _MOST_TESTS) if fields else {"const": []}})
    lines = "\n".join(f"- {name}{_form(schema)}" for name, schema in fields.items())
    answer = planner.answer("read_rows", shape, 200, goal=goal.text, rows=rows, fields=lines)
    found, spoken_for = Rows(answer["all"]), set(terms(" ".join([rows, *taken])))
    for own in answer["tests"]:
        quoted = " ".join(word for word in own["words"].split() if goal.share(word) == 1)
        if set(terms(quoted)) <= spoken_for or _is_the_outcome(goal, own["value"], deed):
            continue
        own = _denied(quoted, fields) or own
        name = _meant_field(goal, own, fields)
        made = _test(goal, today, own | {"field": name}, fields[name]) if name else None
        is_guess = made and not goal.states(made.value) and (fields[name].choices or _is_code(made.value))
        if made is None or (
            is_guess and not planner.says(goal.text, f"Could “{quoted}” mean that the {made.words}?", _LIKELY)
        ):
            found.unchecked.append(quoted)
        elif made not in found.tests:
            found.tests.append(made)
            found.said.append(quoted)
            reading = f"“{quoted}” is taken to mean that the {made.words}."
            found.guesses += [reading] * _is_loose(goal, quoted, name, fields[name], made)
            found.notes += [reading] * (not goal.states(made.value) or not goal.hints_at(name))
    alike = {(one.field, one.sign) for one in found.tests}
    found.either = len(found.tests) > 1 and ("or" in words(goal.text) or alike == {(found.tests[0].field, "==")})
    if found.either and len(found.tests) > 2 and len(alike) > 1:
        found.unchecked.append(" or ".join(found.said))
    return found


def _is_the_outcome(goal: Source, value: str, deed: str) -> bool:
    """To "close the old issues" is not to look for closed ones."""
    stems = terms(value)
    is_the_verb = bool(stems) and stems == terms(deed)[:1] and terms(goal.text).count(stems[0]) == 1
    return is_the_verb and value.lower() not in words(goal.text)


def _denied(word: str, fields: dict[str, Schema]) -> dict[str, str] | None:
    """What is "unassigned" is without an assignee, and "unlocked" not locked."""
    stem = terms(word[2:])[:1] if word.lower().startswith("un") and " " not in word else []
    named = (name for name in fields if stem and len(stem[0]) > 3 and name.lower().startswith(stem[0]))
    return next(({"words": word, "field": name, "test": "is empty", "value": ""} for name in named), None)


def _meant_field(goal: Source, written: dict[str, str], fields: dict[str, Schema]) -> str:
    """A lone word that describes a thing is one of its labels, rather than a part of its text."""
    name = written["field"]
    if name not in _PROSE or goal.hints_at(name) or len(written["words"].split()) > 1 or fields[name].choices:
        return name
    return next((own for own, schema in fields.items() if own in _LABELS and schema.kind == "array"), "")


def _testable(lister: Tool, item: Schema) -> list[Field]:
    """A field may leave its choices to the argument by which the list is filtered."""
    fields = []
    for pointer, schema in item.fields(2, into_lists=False):
        name = ".".join(pointers.split(pointer))
        is_plain = not (schema.properties or schema.items.properties or schema.kind == "object")
        is_plain &= pointers.join(*name.split(".")) == pointer
        if is_plain and not (is_key(name) or is_secret(name) or {"id", "url"} & set(words(name))):
            asked = lister.inputs.properties.get(name)
            fields.append(Field(name, name, asked if asked and asked.choices and not schema.choices else schema))
    return fields


def _is_code(value: Any) -> bool:
    """Such as DE for Germany."""
    return isinstance(value, str) and re.fullmatch("[A-Z]{2,3}", value) is not None


def _is_loose(goal: Source, said: str, name: str, schema: Schema, test: ItemTest) -> bool:
    """A text may belong in another field than the model's, and what is "unpaid" may be in several states."""
    if schema.choices:
        return not goal.states(test.value) and re.match("un|non|not |in", said, re.IGNORECASE) is not None
    is_text = isinstance(test.value, str) and not _is_date(schema) and name not in _LABELS
    return is_text and not goal.hints_at(wording.spaced(name.rpartition(".")[2]))


def negated(test: ItemTest) -> ItemTest | None:
    pairs: list[tuple[Sign, Sign]] = [("==", "!="), ("contains", "lacks"), ("<", ">="), (">", "<="), ("set", "unset")]
    return next((replace(test, sign=pair[pair[0] == test.sign]) for pair in pairs if test.sign in pair), None)


def _is_date(schema: Schema) -> bool:
    return str(schema.get("format")).lower().startswith("date")


def _form(schema: Schema) -> str:
    kinds = {"boolean": "true or false", "integer": "number", "number": "number", "array": "list"}
    form = ", ".join(map(str, schema.choices[:16])) or ("date" if _is_date(schema) else kinds.get(schema.kind))
    form = form or wording.clip(schema.description, 40)
    return f" ({form})" if form else ""


def _test(goal: Source, today: date, written: dict[str, str], schema: Schema) -> ItemTest | None:
    at, sign, text = pointers.join(*written["field"].split(".")), _SIGNS[written["test"]], written["value"].strip()
    if sign in ("set", "unset") and schema.kind in ("integer", "number"):  # JMESPath takes 0 for true.
        return ItemTest(at, "==" if sign == "unset" else ">", 0)
    if sign in ("set", "unset"):
        return ItemTest(at, sign)
    if _is_date(schema):
        day = _day(goal, today, text) or _month(goal, text, last=sign in (">", "<="))
        return ItemTest(at, sign, day.isoformat()) if day and sign in ("<", "<=", ">", ">=") else None
    if schema.kind == "array":
        sign, schema = ("lacks" if sign in ("!=", "lacks") else "contains"), schema.items
    value: Any = read_as(schema, text)
    if isinstance(value, bool):  # An item may leave a false one out.
        return ItemTest(at, "set" if value == (sign == "==") else "unset") if sign in ("==", "!=") else None
    if schema.choices:
        return (
            ItemTest(at, sign, value) if value in schema.choices and sign in ("==", "!=", "contains", "lacks") else None
        )
    if isinstance(value, str):
        sign = "ends_with" if sign == "==" and "email" in words(at) and "@" not in value[1:] else sign
        is_text = schema.kind in ("string", "") and sign not in ("<", "<=", ">", ">=")
        return ItemTest(at, sign, value) if is_text and value and (goal.states(value) or _is_code(value)) else None
    is_given = type(value) in (int, float) and (value == 0 or goal.states(value))
    return ItemTest(at, sign, value) if is_given and sign in ("==", "!=", "<", "<=", ">", ">=") else None


def _month(goal: Source, text: str, *, last: bool) -> date | None:
    """The first or the last day of one such as "March 2026", which the model may write as a day of its own choice."""
    year, month = re.search(r"\b\d{4}\b", text), re.search(r"-(\d\d)\b", text)
    named = (at for at, own in enumerate(wording.MONTHS, 1) if own.lower() in text.lower())
    number = int(month[1]) if month else next(named, 0)
    if (
        not year
        or not 0 < number < 13
        or not goal.gives(wording.MONTHS[number - 1])
        or int(year[0]) not in goal.numbers
    ):
        return None
    return date(int(year[0]), number, 1) + relativedelta(day=31 if last else 1) if int(year[0]) else None


def _day(goal: Source, today: date, text: str) -> date | None:
    if ago := _AGO.fullmatch(text):
        count, unit = int(ago[1]), ago[2]
        is_given = terms(unit)[0] in terms(goal.text) and (count in goal.numbers or (count == 1 and not goal.numbers))
        span = relativedelta(months=count * (12 if unit == "year" else 1))
        span = span if unit in ("month", "year") else relativedelta(days=count * (7 if unit == "week" else 1))
        return today - span if is_given and count < 2000 else None
    day = wording.as_date(text)
    if day is None or not (day.year in goal.numbers or abs(day.year - today.year) < 2):
        return None
    return day if goal.names_day(day) or (day.year in goal.numbers and (day.month, day.day) == (1, 1)) else None
