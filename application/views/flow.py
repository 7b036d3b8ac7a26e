"""What a workflow is built from: earlier steps' lists and their fields, how many items match, and what fits a value."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import islice
from typing import Any

from application.tab import Tab
from application.views.output import answer_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.flow_commands import with_typed_tests
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.plan import FLOW, Step
from plancanvas.domain.plans.runs import item_in_words
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows import expressions
from plancanvas.domain.workflows.flow_words import gap_in_words
from plancanvas.domain.workflows.inputs import as_typed, defaults_of
from plancanvas.domain.workflows.lists import expressions_for_lists, fields_in, item_value, schema_like
from plancanvas.domain.workflows.paging import lists_in, recognised
from plancanvas.domain.workflows.selections import ITSELF, OF_DAYS, SIGNS, Selection, expression_at, selection_of
from plancanvas.domain.workflows.shapes import Shapes
from plancanvas.errors import PlancanvasError

_MOST_SOURCES = 40
_MOST_FILLERS = 400
_MOST_NAMED = 4
_MOST_VALUES = 30


def _earlier(board: Board, name: str) -> list[Step]:
    """The steps that could feed it, the nearest first."""
    later = graph.downstream(board.steps, name)
    return [
        step
        for step in reversed(board.steps)
        if step.id != name and step.id not in later and step.tool in board.catalog
    ][:_MOST_SOURCES]


def output_schema(tab: Tab, name: str, *, asks: bool = True) -> Schema:
    """As the catalog describes it, or else as the service gives it."""
    board, step = tab.board, tab.board.node(name).step
    if board.tool(step.tool).output_schema or not asks:
        return Shapes.of(board.plan, board.catalog).output(step)
    answer = answer_of(tab, name)
    return Schema.of(schema_like([answer.output]) if answer.stamp else {})


def lists(tab: Tab, name: str, place: str, first: str = "") -> dict[str, Any]:
    """Those that a place of the step can be filled from, and how it is filled now. The `first` may be a candidate."""
    board, written = tab.board, tab.board.node(name).step.at(place)
    found, spare = [], [board.node(first).step] if first and first not in board.order else []
    for step in [*spare, *_earlier(board, name)]:
        output = output_schema(tab, step.id, asks=board.tool(step.tool).effect == "read")
        whole = [ITSELF] * (place == "when" and bool(output.properties))
        for among in [*expressions_for_lists(output), *whole]:
            part = "its result" if among == ITSELF else wording.spaced(among.strip("[]."))
            found.append({"source": step.id, "among": among, "label": board.label(step.id) + f": {part}" * bool(part)})
    now = None
    if pointers.is_reference(written) and "header" not in written:
        expression = written.get("select") or expression_at(written.get("path", "")) or "@"
        selection = selection_of(expression)
        if selection and (place in FLOW or "select" in written):
            tests = [
                asdict(test) | ({} if pointers.is_input(test.value) else {"value": as_typed(test.value)})
                for test in selection.tests
            ]
            now = asdict(selection) | {"source": written["$from"], "tests": tests}
    return {"lists": found, "now": now}


def matches(tab: Tab, source: str, selection: Selection) -> dict[str, Any]:
    """The fields of a list's items, and how many of the live ones pass the tests that have a value so far."""
    output, answer = output_schema(tab, source), answer_of(tab, source, fresh=True)
    item = expressions.schema_of(selection.among or "@", output).at("/0") or Schema.of({})
    every = expressions.search(selection.among or "@", answer.output) if answer.stamp else None
    rows = every if isinstance(every, list) else []
    view = {key: getattr(answer, key) for key in ("note", "waiting", "hosts")} | {
        "fields": [_field(at, own, rows) for at, own in fields_in(item)],
        "total": len(rows) if answer.stamp else None,
        "partial": tab.board.node(source).step.pages is None
        and bool(recognised(tab.board.tool(tab.board.node(source).step.tool))),
    }
    tests = tuple(test for test in selection.tests if test.value or test.sign in ("set", "unset"))
    try:
        typed = with_typed_tests(replace(selection, tests=tests, take="all", field=""), output)
        expressions.schema_of(typed.written(), output)
        usual = {
            own["$input"]: own["usual"]
            for test in typed.tests
            if pointers.is_input(own := test.value) and own.get("usual", "") != ""
        }
        given = usual | defaults_of(tab.board.head) | tab.running.last_inputs(tab.board)
        found = (expressions.search(typed.written(), answer.output, given) or []) if rows else []
    except PlancanvasError as error:
        return view | {"problem": wording.sentence(str(error))}
    return view | {
        "count": len(found),
        "named": [item_in_words(own) or as_typed(own)[:40] for own in found[:_MOST_NAMED]],
    }


def _field(pointer: str, schema: Schema, rows: list[Any]) -> dict[str, Any]:
    """With the signs that suit it, and the values that it has."""
    is_date = str(schema.get("format")).lower().startswith("date")
    unsuited = {
        "boolean": SIGNS.keys() - {"==", "!="},
        "array": SIGNS.keys() - {"contains", "lacks", "set", "unset"},
        **dict.fromkeys(("integer", "number"), frozenset({"contains", "lacks", "starts_with", "ends_with"})),
    }.get(schema.kind, ())
    had = (own for row in rows for _, own in pointers.leaves(pointers.get(row, pointer)))
    values = schema.choices or (
        [True, False] if schema.kind == "boolean" else [own for own in had if isinstance(own, str | int)]
    )
    return {
        "pointer": pointer,
        "label": wording.path_label(pointer) if pointer else "the item",
        "signs": [
            [sign, OF_DAYS.get(sign, words) if is_date else words]
            for sign, words in SIGNS.items()
            if sign not in unsuited
        ],
        "values": list(
            islice(
                dict.fromkeys(
                    wording.show(own) if isinstance(own, bool) else as_typed(own)[: 10 if is_date else 80]
                    for own in values
                ),
                _MOST_VALUES,
            )
        ),
    }


def fillers(tab: Tab, name: str, place: str, in_text: bool = False) -> list[dict[str, Any]]:
    """The items' fields, the inputs and the earlier outputs that fit a place, or that a text can hold."""
    board, step = tab.board, tab.board.node(name).step
    shapes = Shapes.of(board.plan, board.catalog)

    def offered() -> Iterator[dict[str, Any]]:
        if step.for_each is not None and place not in FLOW:
            item = shapes.item(step)
            if not item.types and pointers.is_reference(step.for_each):
                rows = step.for_each.get("select") or expression_at(step.for_each.get("path", "")) or "@"
                item = expressions.schema_of(rows, output_schema(tab, step.for_each["$from"])).at("/0") or item
            tool = board.tool(step.tool)
            yield from (
                (not in_text and item_value(tool, place, item, at)) or {"$item": at} for at, _ in fields_in(item)
            )
        yield from ({"$input": own} for own in shapes.inputs.properties)
        for source in _earlier(board, name) if place not in FLOW else ():
            output = shapes.output(source)
            yield from ({"$from": source.id, "header": own} for own in board.tool(source.tool).output_headers)
            if in_text:
                counted = (Selection(among, take="count") for among in expressions_for_lists(output))
                yield from ({"$from": source.id, "select": own.written()} for own in counted)
            yield from (
                {"$from": source.id, "path": at} for at, own in output.fields(3, into_lists=False) if not own.properties
            )

    def fits(gap: dict[str, Any]) -> bool:
        if place in FLOW:
            return not shapes.flow_fault(step.changed(**{place: gap}), place)
        return not shapes.fault(step, f"{place}/$text/0" if in_text else place, gap)

    found = islice(filter(fits, offered()), _MOST_FILLERS)
    return [
        {"value": gap, "words": wording.sentence(gap_in_words(gap, lambda own: f"“{board.label(own)}”"))}
        for gap in found
    ]


def paging(tab: Tab, name: str) -> dict[str, Any]:
    """How the step's list can be read whole: as its tool shows, or by these arguments and fields."""
    step = tab.board.node(name).step
    tool = tab.board.tool(step.tool)
    listed = lists_in(tool.outputs) if tool.effect == "read" else []
    return {
        "now": step.pages if isinstance(step.pages, dict) else None,
        "recognised": recognised(tool),
        "items": listed[0] if listed else None,
        "arguments": [
            [own, wording.field_label(pointers.join(own), schema)] for own, schema in tool.inputs.properties.items()
        ],
        "fields": [
            [expression_at(at), wording.path_label(at)]
            for at, own in fields_in(tool.outputs)
            if at and own.kind != "array"
        ],
    }
