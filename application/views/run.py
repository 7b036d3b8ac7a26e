"""The latest run: each step's state, the items of its loops, and what it waits for."""

from typing import Any

from application.running import results_of
from application.tab import Tab
from plancanvas.domain.plans.runs import Result, hashes_of, inputs_in, is_stale, items_now, tally
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.inputs import as_typed, read_as
from plancanvas.domain.workflows.selections import path_of
from plancanvas.errors import Refused

_SHOWN = {"id", "status", "message", "waits_for", "host", "call", "stamp", "idle"}
_MOST_ASKED = 5


def run_view(tab: Tab, busy: bool) -> dict[str, Any] | None:
    if (journal := tab.running.journal()) is None:
        return None
    latest, hashes = results_of(journal, running=busy), hashes_of(tab.board.steps)
    unsaid = (own for own in latest.values() if own.vouched and own.output is None and _taken_from(tab, own))
    doubts = [*(own for own in latest.values() if own.waits_for == "outcome" and own.sent), *unsaid]
    return {
        "id": journal.id,
        "inputs": {name: as_typed(value) for name, value in inputs_in(latest).items()},
        "results": [_step(own, latest) | {"stale": is_stale(own, hashes)} for own in map(latest.get, hashes) if own],
        "doubts": [_doubt(tab, own) for own in doubts[:_MOST_ASKED]],
    }


def _step(result: Result, latest: dict[str, Result]) -> dict[str, Any]:
    view = result.model_dump(include=_SHOWN) | {"arguments": _lines(result) if result.waits_for else []}
    if not (listed := items_now(result, latest)):
        return view
    ended = sum(own.status not in ("planned", "running") for own in listed)
    told = {"message": tally(listed)} if result.status == "running" else {}
    return view | told | {"progress": [ended, len(listed)]}


def _lines(result: Result) -> list[str]:
    return [f"{wording.path_label(at)}: {value}" for at, value in pointers.leaves(result.arguments or {})]


def _doubt(tab: Tab, result: Result) -> dict[str, Any]:
    which = f", item {result.number}" + f" ({result.about})" * bool(result.about) if result.of else ""
    return result.model_dump(include={"id", "call", "stamp", "message", "vouched"}) | {
        "title": tab.board.label(result.of or result.id) + which,
        "step": result.of or result.id,
        "arguments": _lines(result),
        "wanted": [[at, wording.sentence(wording.path_label(at))] for at in _taken_from(tab, result)],
    }


def _taken_from(tab: Tab, result: Result) -> list[str]:
    """The parts of a write's output that later steps take."""
    taken = (own for step in tab.board.steps for _, own in step.references() if own["$from"] == result.id)
    return list(dict.fromkeys(path for own in taken if (path := path_of(own)) is not None))


def typed_output(tab: Tab, name: str, texts: dict[str, str]) -> Any:
    """None if nothing was typed."""
    output = None
    for pointer, text in ((at, text.strip()) for at, text in texts.items() if text.strip()):
        if not pointers.is_pointer(pointer):
            raise Refused("A value must be named by a JSON Pointer.")
        schema = tab.board.tool(tab.board.node(name).step.tool).outputs.at(pointer) or Schema.of({})
        output = pointers.put(output, pointer, read_as(schema, text))
    return output


def items(tab: Tab, name: str, stamp: str) -> list[dict[str, Any]]:
    """Of a loop as it was written down with that `stamp`, with their real arguments."""
    latest = results_of(tab.running.journal(), running=True)
    return [
        own.model_dump(include={"id", "number", "about", "status", "message"}) | {"arguments": _lines(own)}
        for own in (items_now(latest[name], latest) if name in latest and latest[name].stamp == stamp else ())
    ]


def dry_run(tab: Tab, anew: bool = True, inputs: dict[str, str] | None = None) -> list[tuple[str, str]]:
    return [(result.id, result.message) for result in tab.running.dry_run(tab.board, inputs or {}, anew=anew)]
