"""What a call puts out: an example of it, and the result that a user picked."""

from dataclasses import dataclass
from typing import Any, ClassVar

from plancanvas.domain.boards import editing
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.context import decimal, entry
from plancanvas.domain.plans.plan import Picked, Price
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.errors import Refused
from plancanvas.secrecy import is_secret

_SAMPLES = {
    "date": "2000-01-01",
    "date-time": "2000-01-01T12:00:00Z",
    "email": "name@example.com",
    "uri": "https://example.com",
}
_MOST_SAMPLED = 150
_MOST_PICKED = 40


def is_empty(output: Any) -> bool:
    """Whether a search found nothing: there is no value at all, or every list at its top is empty."""
    lists = [value for value in output.values() if isinstance(value, list)] if isinstance(output, dict) else []
    return output in (None, "", [], {}) or (bool(lists) and not any(lists))


def example_output(tool: Tool) -> Any:
    """From the catalog or, failing that, made up from the schema. None if the tool describes no output."""
    given = next((example.output for example in tool.examples if example.output is not None), None)
    left = _MOST_SAMPLED

    def sample(schema: Schema, depth: int) -> Any:
        nonlocal left
        left -= 1
        shown = schema.get("examples") if isinstance(schema.get("examples"), list) else None
        if known := shown or schema.choices:
            return known[0]
        if schema.options and not schema.properties and depth:
            return sample(schema.options[0], depth - 1)
        if schema.properties or schema.kind == "object":
            fields = schema.properties.items() if depth else ()
            return {name: sample(own, depth - 1) for name, own in fields if left > 0}
        if schema.kind == "array":
            return [sample(schema.items, depth - 1)] if depth and left > 0 else []
        by_type = {"integer": 1, "number": 1, "boolean": True}
        return by_type.get(schema.kind, _SAMPLES.get(str(schema.get("format")), "example"))

    return given if given is not None or not tool.output_schema else sample(tool.outputs, 5)


def _time(result: dict[str, Any], *words: str) -> str | None:
    for pointer, value in pointers.leaves(result):
        timed = isinstance(value, str) and len(value) > len("2027-05-12") and schedule.moment(value)
        if timed and any(word in pointer.lower() for word in words):
            return str(value)
    return None


def _price(result: dict[str, Any]) -> Price | None:
    own = next((value for key in ("price", "total", "cost", "fare") if (value := entry(result, key)) is not None), None)
    amounts = [own, *(entry(own, key) for key in ("amount", "total", "value"))]
    amount = next((number for value in amounts if (number := decimal(value)) is not None), None)
    currency = entry(own, "currency") or entry(result, "currency")
    if amount is None or not isinstance(currency, str):
        return None
    return Price(amount=int(amount) if amount == int(amount) else float(amount), currency=currency, source="tool")


@dataclass(frozen=True)
class Pick:
    """One result of a live output. The step takes its times and price, and the links from it expect its values."""

    name: str
    path: str
    result: dict[str, Any]
    label: ClassVar[str] = "Pick a result"

    def run(self, board: Board) -> Board:
        node = board.node(self.name)
        if "" in node.step.locked:
            raise Refused(f"“{node.step.label}” is locked. Unlock it first.")
        leaves = [
            pair
            for pair in pointers.leaves(self.result)
            if not isinstance(pair[1], dict | list) and not is_secret(pair[0])
        ]
        values = dict(sorted(leaves, key=lambda pair: not wording.is_identifier(pointers.last(pair[0])))[:_MOST_PICKED])
        starts, price = _time(self.result, "depart", "start", "begin"), _price(self.result)
        details: dict[str, Any] = (
            {"starts": starts, "ends": _time(self.result, "arriv", "end"), "zone": None, "end_zone": None}
            if starts
            else {}
        )
        if price or (node.step.price and node.step.price.source == "tool"):
            details["price"] = price
        step = node.step.changed(picked=Picked(path=self.path, values=values), **details)
        board = board.with_node(node.changed(step=step))
        for taker in board.steps:
            for pointer, reference in taker.references():
                if reference["$from"] == self.name and not reference.keys() & {"select", "header"}:
                    board = editing.set_value(board, taker.id, pointer, step.pinned(reference, anew=True))
                    if price and taker.price and taker.price.source == "model":  # The real price replaces the estimate.
                        own = board.node(taker.id)
                        board = board.with_node(own.changed(step=own.step.changed(price=None)))
        return board
