"""The expressions that can be built from fields and said in words: a list, tests on its items, and what is taken."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.expressions import Misfit, Tree, input_in, tree_of

Sign = Literal["==", "!=", "<", "<=", ">", ">=", "contains", "lacks", "starts_with", "ends_with", "set", "unset"]
Take = Literal["all", "first", "none", "count"]

SIGNS: dict[Sign, str] = {
    "==": "is",
    "!=": "is not",
    "contains": "contains",
    "lacks": "does not contain",
    "starts_with": "starts with",
    "ends_with": "ends with",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
    "set": "is set",
    "unset": "is not set",
}
OF_DAYS = {"<": "is before", ">": "is after", ">=": "is on or after", "<=": "is no later than"}
_MERE_WRAPPERS = ("", "data", "items", "results", "result", "value", "values", "rows", "records")
_COMPARATORS: dict[str, Sign] = {"eq": "==", "ne": "!=", "lt": "<", "lte": "<=", "gt": ">", "gte": ">="}
_WRAPPED = re.compile(r"(!|length)\((.*)\)", re.S)
_PARTS = re.compile(r"(.*?)(?:\s*\|?\s*\[\?(.*?)\]|\[\*\])?(\s*\|\s*\[0\])?((?:\.[^|\[\]]+)?)", re.S)


ITSELF = "[@]"
"""A single result as a list, so that it can be tested like one."""


def expression_at(pointer: str) -> str:
    """The expression for the value at a pointer; empty for the whole."""
    names = (
        f"[{part}]" if pointers.is_index(part) else "." + (part if _is_bare(part) else json.dumps(part))
        for part in pointers.split(pointer)
    )
    return "".join(names).removeprefix(".")


def _is_bare(name: str) -> bool:
    return name.isascii() and name.isidentifier()


def pointer_of(node: Tree) -> str | None:
    """None unless it only goes through fields and positions."""
    if node["type"] in ("field", "index"):
        return None if node["type"] == "index" and node["value"] < 0 else pointers.join(node["value"])
    if node["type"] not in ("identity", "current", "subexpression", "index_expression", "pipe"):
        return None
    parts = [pointer_of(child) for child in node["children"]]
    return None if None in parts else "".join(part or "" for part in parts)


def _literal(value: Any) -> str:
    if isinstance(value, str) and not set(value) & set("'\\"):
        return f"'{value}'"
    return "`" + json.dumps(value, ensure_ascii=False).replace("`", "\\u0060") + "`"


@dataclass(frozen=True)
class ItemTest:
    field: str
    """A pointer into the item."""
    sign: Sign = "=="
    value: Any = None
    """Or an input."""

    def written(self) -> str:
        field = expression_at(self.field) or "@"
        literal = f"input({_literal(self.value['$input'])})" if pointers.is_input(self.value) else _literal(self.value)
        if self.sign in ("set", "unset"):
            return field if self.sign == "set" else f"!({field})"
        if self.sign in _COMPARATORS.values():
            return f"{field} {self.sign} {literal}"
        called = "!contains" if self.sign == "lacks" else self.sign
        return f"{called}({field} || '', {literal})"  # A function fails on an item that lacks the field.

    @property
    def words(self) -> str:
        field = " ".join(map(wording.spaced, pointers.split(self.field))) or "it"
        sign = OF_DAYS.get(self.sign) if wording.as_date(self.value) else None
        value = f"“{wording.clip(self.value, 60)}”" if isinstance(self.value, str) else wording.show(self.value)
        return " ".join([field, sign or SIGNS[self.sign], *[value] * (self.sign not in ("set", "unset"))])


def spellings_of(field: str, name: Any) -> list[ItemTest]:
    """JMESPath tells capitals apart, and people do not."""
    ways = (name, name.lower(), wording.sentence(name), name.title()) if isinstance(name, str) else ()
    return [ItemTest(field, "==", way) for way in dict.fromkeys(ways) or [name]]


@dataclass(frozen=True)
class Selection:
    among: str = ""
    """The expression for the list; empty for the whole output."""
    tests: tuple[ItemTest, ...] = ()
    either: bool = False
    """Whether one test that holds is enough."""
    take: Take = "all"
    field: str = ""
    """A pointer into each item that is taken."""

    def written(self) -> str:
        tests = (" || " if self.either else " && ").join(test.written() for test in self.tests)
        text = self.among + " | " * (bool(tests) and self.among.endswith("]")) + (f"[?{tests}]" if tests else "")
        if self.take in ("none", "count"):
            return f"{'!' if self.take == 'none' else 'length'}({text or '@'})"
        field = expression_at(self.field)
        field = field if field[:1] in ("", "[") else f".{field}"
        if self.take == "first":
            return f"{text or '@'} | [0]{field}"
        return (text + "[*]" * (bool(field) and not tests) + field) or "@"

    @property
    def where(self) -> str:
        each: dict[str, str] = {}
        for test in self.tests:
            each.setdefault(test.words.casefold() if self.either else test.words, test.words)
        said = (" or " if self.either else " and ").join(each.values())
        return f" where {said}" if said else ""

    def words(self, source: str) -> str:
        """Such as: the id of the first of “List sites” where name is “blog”."""
        among = wording.spaced(re.sub(r'[\[\]"@]', " ", self.among))
        rows = source if among in _MERE_WRAPPERS else f"the {among} of {source}"
        field = wording.path_label(self.field)
        start = {
            "all": f"the {field} of each of " if self.field else "",
            "first": f"the {field} of the first of " if self.field else "the first of ",
            "none": "none of ",
            "count": "the number of ",
        }
        return start[self.take] + rows + self.where

    @property
    def path(self) -> str | None:
        """Where its value would be if the first item matched."""
        among = pointer_of(tree_of(self.among or "@"))
        return f"{among}/0{self.field}" if among is not None and self.take == "first" else None


def selection_of(expression: str) -> Selection | None:
    """None if it is not one that a selection would write."""
    wrapped = _WRAPPED.fullmatch(text := expression.strip())
    if not (parts := _PARTS.fullmatch(wrapped[2] if wrapped else text)):
        return None
    among, tests, first, field = parts.groups("")
    among, field = (among, field) if tests or first or "[*]" in text else (among + field, "")
    take: Take = ("none" if wrapped[1] == "!" else "count") if wrapped else "first" if first else "all"
    try:
        tree = tree_of(tests) if tests else None
        read = [_test(node) for node in _joined(tree, tree["type"])] if tree else []
        pointer = pointer_of(tree_of(field[1:])) if field else ""
        if pointer is None or None in read or not re.fullmatch(r'(?:[\w."@ -]|\[(?:\d*|@)\])*', among):
            return None
        either = bool(tree and tree["type"] == "or_expression")
        found = Selection(among.strip().removeprefix("@"), tuple(filter(None, read)), either, take, pointer)
        return found if tree_of(found.written()) == tree_of(expression) else None
    except Misfit:
        return None


def _joined(node: Tree, kind: str) -> Iterator[Tree]:
    if node["type"] == kind and kind in ("and_expression", "or_expression"):
        for child in node["children"]:
            yield from _joined(child, kind)
    else:
        yield node


def _test(node: Tree) -> ItemTest | None:
    negated = node["type"] == "not_expression"
    node = node["children"][0] if negated else node
    if (field := pointer_of(node)) is not None:
        return ItemTest(field, "unset" if negated else "set")
    if node["type"] not in ("comparator", "function_expression") or len(node["children"]) != 2:
        return None
    subject, value = node["children"]
    sign = "lacks" if negated else _COMPARATORS.get(node["value"], node["value"])
    field = pointer_of(subject["children"][0] if subject["type"] == "or_expression" else subject)
    if field is None or sign not in SIGNS:
        return None
    if (name := input_in(value)) is not None:
        return ItemTest(field, sign, {"$input": name})
    return ItemTest(field, sign, value["value"]) if value["type"] == "literal" else None


def source_in_words(reference: dict[str, Any], source: str) -> str:
    """What a reference takes from the step that is called `source`."""
    if isinstance(header := reference.get("header"), str):
        return f"the {wording.clip(header, 60)} header of {source}"
    if not isinstance(expression := reference.get("select"), str):
        path = str(reference.get("path", ""))
        return f"{wording.path_label(path)} of {source}" if path else source
    selection = selection_of(expression)
    return selection.words(source) if selection else f"{wording.clip(expression, 120)} of {source}"


def path_of(reference: dict[str, Any]) -> str | None:
    """The pointer to a value like the one that a reference takes, if there is such a pointer."""
    if not isinstance(expression := reference.get("select"), str):
        return None if "header" in reference else str(reference.get("path", ""))
    try:
        selection = selection_of(expression)
        return (selection and selection.path) or pointer_of(tree_of(expression))
    except Misfit:
        return None
