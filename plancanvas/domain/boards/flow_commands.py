"""The commands that build a workflow without code: a selection from a list, and an input."""

import re
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from plancanvas.domain.boards import editing
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import AddToPlan, Edit, SetFlow
from plancanvas.domain.plans.plan import FLOW
from plancanvas.domain.tools.arguments import label_in
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.expressions import schema_of
from plancanvas.domain.workflows.inputs import declared, form_of, inputs_fault, read_as, schema_for_input, secret_inputs
from plancanvas.domain.workflows.lists import field_for, item_value
from plancanvas.domain.workflows.paging import recognised
from plancanvas.domain.workflows.selections import ItemTest, Selection, path_of
from plancanvas.domain.workflows.shapes import Shapes
from plancanvas.errors import Refused


def with_typed_tests(selection: Selection, output: Schema) -> Selection:
    """Each value that was typed as text, read by its field's type."""
    item = schema_of(selection.among or "@", output).at("/0") or Schema.of({})

    def typed(test: ItemTest) -> ItemTest:
        field = item.at(test.field) or Schema.of({})
        if pointers.is_input(test.value) and test.value.get("usual"):
            return replace(test, value=test.value | {"usual": typed(replace(test, value=test.value["usual"])).value})
        if test.sign in ("set", "unset") or not isinstance(test.value, str):
            return test
        if not test.value:
            raise Refused(f"The test on {wording.path_label(test.field)} needs a value.")
        wanted = field.items if field.kind == "array" else field
        value = test.value if test.sign in ("starts_with", "ends_with") else read_as(wanted, test.value)
        if isinstance(value, str) and wanted.types and "string" not in wanted.types:
            kind = wording.kinds(wanted.types)
            raise Refused(f"{label_in(item, test.field)} is {kind}, and “{wording.clip(value, 40)}” is not.")
        if (
            test.sign in ("<", "<=", ">", ">=")
            and wanted.get("format") in ("date", "date-time", "dateTime")
            and not wording.as_date(value)
        ):
            raise Refused(f"{label_in(item, test.field)} is compared with a date. Write it like 2027-05-12.")
        return replace(test, value=value)

    return replace(selection, tests=tuple(map(typed, selection.tests)))


@dataclass(frozen=True)
class Select:
    """Fills a step's loop, its condition or an argument from a list. If that comes in pages, all of them are read."""

    name: str
    place: str
    source: str
    selection: Selection

    @property
    def label(self) -> str:
        return SetFlow(self.name, self.place).label if self.place in FLOW else "Look a value up"

    def run(self, board: Board) -> Board:
        is_new = (self.place, self.source) not in (
            (at, own["$from"]) for at, own in board.node(self.name).step.sources()
        )
        board = AddToPlan((self.source, self.name)).run(board)
        source = board.planned(self.source)
        if (
            is_new
            and source.pages is None
            and "" not in source.locked
            and (pages := recognised(board.tool(source.tool)))
        ):
            board = editing.set_flow(board, source.id, "pages", pages)
        for test in (test for test in self.selection.tests if pointers.is_input(test.value)):
            board = self._with_input(board, test)
        reference = {"$from": source.id, "select": self.selection.written()}
        board = Edit(self.name, self.place, reference).run(board)
        return _with_items(board, self.name, self.source) if self.place == "for_each" and is_new else board

    def _with_input(self, board: Board, test: ItemTest) -> Board:
        """A new one is like its field, and has the test's "usual" value for a default."""
        if (name := _checked_name(str(test.value["$input"]))) in form_of(board.head).inputs.properties:
            return board
        listed = schema_of(
            self.selection.among or "@", Shapes.of(board.plan, board.catalog).output(board.planned(self.source))
        )
        field = listed.at(f"/0{test.field}") or Schema.of({})
        field, usual = field.items if field.kind == "array" else field, test.value.get("usual", "")
        schema = {"type": field.kind or "string"} | ({"enum": field.choices} if field.choices else {})
        schema |= {"format": "date"} if str(field.get("format")).startswith("date") else {}
        return _declaring(board, name, schema | ({} if usual == "" else {"default": usual}))


def _checked_name(name: str) -> str:
    if not re.fullmatch(r"[\w-]{1,60}", name):
        raise Refused("An input's name has only letters, digits, - and _, and at most 60 of them.")
    return name


def _with_items(board: Board, name: str, source: str) -> Board:
    """What came from the list's first item comes from each, and an open value from the field of its name."""
    step, lister = board.planned(name), board.tool(board.planned(source).tool)
    tool, item = board.tool(step.tool), Shapes.of(board.plan, board.catalog).item(step)
    for pointer, gap in pointers.gaps(step.arguments):
        field = None
        if gap.get("$from") == source and (first := re.fullmatch(r".*?/0(/.*)?", path_of(gap) or "")):
            field = first[1] or ""
        elif pointers.is_question(gap) and len(parts := pointers.split(pointer)) == 1:
            field = field_for(parts[0], item, lister)
        if field is not None and not step.is_locked(pointer) and (value := item_value(tool, pointer, item, field)):
            board = editing.set_value(board, name, pointer, value)
    return board


@dataclass(frozen=True)
class MakeInput:
    """Turns a value, or a step's condition, into an input. The value that was there becomes its default."""

    name: str
    place: str
    input: str
    label: ClassVar[str] = "Make an input"

    def run(self, board: Board) -> Board:
        board, called = AddToPlan((self.name,)).run(board), _checked_name("_".join(self.input.split()))
        if called in form_of(board.head).inputs.properties:
            raise Refused(f"There is an input “{called}” already. Use that one, or choose another name.")
        step = board.planned(self.name)
        schema, value = schema_for_input(board.tool(step.tool), self.place), step.at(self.place)
        board = Edit(self.name, self.place, {"$input": called}).run(_declaring(board, called, schema))
        is_known = value is not pointers.MISSING and not any(pointers.gaps([value]))
        return (
            _declaring(board, called, schema | {"default": value})
            if is_known and called not in secret_inputs(board.plan)
            else board
        )


@dataclass(frozen=True)
class SetDefault:
    """Of an input, as it was typed. Without one, each run asks for it."""

    input: str
    text: str
    label: ClassVar[str] = "Change an input"

    def run(self, board: Board) -> Board:
        if (schema := form_of(board.head).inputs.properties.get(self.input)) is None:
            raise Refused("That input is gone.")
        if self.text and self.input in secret_inputs(board.plan):
            raise Refused("It may be a secret, so it is asked for in each run and never saved.")
        rest = {key: own for key, own in schema.raw.items() if key != "default"} if isinstance(schema.raw, dict) else {}
        return _declaring(
            board, self.input, rest | ({"default": read_as(schema, self.text)} if self.text.strip() else {})
        )


def _declaring(board: Board, name: str, schema: dict[str, Any]) -> Board:
    head = board.head.changed(inputs=declared(board.head.inputs, name, schema), approval=None)
    if problem := inputs_fault(head):
        raise Refused(problem)
    return replace(board, head=head)
