"""What a board's runs have put out, as tables to sort and to download."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from application.running import results_of
from application.tab import Tab
from application.views.output import listing_in
from plancanvas.domain.plans.runs import HEAD, Result, items_now
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.inputs import as_typed
from plancanvas.errors import Refused
from plancanvas.exports.for_systems import safe_cell
from plancanvas.secrecy import shown
from store.runs import StoredJournal

Row = dict[str, Any]

_MOST_RUNS = 50
_PAGE = 100
_MOST_COLUMNS = 40
_OUTCOMES = {"ok": "done", "planned": "not sent", "skipped": "left out"}


def runs(tab: Tab) -> list[dict[str, str]]:
    """The newest first, each with its inputs in words."""
    journals = StoredJournal.listing(tab.host.database, _MOST_RUNS, board=tab.id)
    told = (", ".join(f"{name}: {as_typed(value)}" for name, value in own.inputs().items()) for own in journals)
    return [
        {"id": own.id, "at": own.at, "inputs": wording.clip(said, 60)} for own, said in zip(journals, told, strict=True)
    ]


def _latest(tab: Tab, run: str) -> dict[str, Result]:
    for journal in StoredJournal.listing(tab.host.database, 1, board=tab.id, id=run):
        return results_of(journal, running=bool(tab.job and tab.job.running))
    raise Refused("That run is no longer kept.")


def results(
    tab: Tab,
    run: str,
    name: str = "",
    by: str = "",
    falling: bool = False,
    pages: Annotated[int, Field(ge=1, le=100)] = 1,
) -> dict[str, Any]:
    """Of one step: without a `name`, the last that has anything to show."""
    latest, order = _latest(tab, run), tab.board.order
    steps = [own for own in latest.values() if own.id != HEAD and not own.of]
    steps.sort(key=lambda own: order.index(own.id) if own.id in order else len(order))
    likely = [own for own in steps if own.items or own.output or own.headers]
    chosen = next((own for own in steps if own.id == name), None) or next(reversed(likely or steps), None)
    rows = _rows(chosen, latest) if chosen else []
    columns = _columns(rows)
    if by in columns:
        known = sorted(
            (row for row in rows if row.get(by) not in (None, "")), key=lambda row: _order(row[by]), reverse=falling
        )
        rows = known + [row for row in rows if row.get(by) in (None, "")]
    return {
        "steps": [[own.id, tab.board.label(own.id), own.status] for own in steps],
        "name": chosen.id if chosen else "",
        "message": chosen.message if chosen else "",
        "columns": columns[:_MOST_COLUMNS],
        "hidden": len(columns[_MOST_COLUMNS:]),
        "count": len(rows),
        "rows": [
            [wording.clip(as_typed(row.get(key)), 200) for key in columns[:_MOST_COLUMNS]]
            for row in rows[: pages * _PAGE]
        ],
    }


def _order(value: Any) -> tuple[bool, Any]:
    return (False, value) if isinstance(value, int | float) else (True, as_typed(value).casefold())


def _columns(rows: list[Row]) -> list[str]:
    filled = {key for row in rows for key, value in row.items() if value not in (None, "", [])}
    return list(dict.fromkeys(key for row in rows for key in row if key in filled))


def _flat(value: Any, start: str = "") -> Iterator[tuple[str, Any]]:
    if not isinstance(value, dict):
        yield start or "value", value
    elif {"base64", "media_type", "bytes"} <= value.keys():
        yield start or "file", f"{value['media_type']}, {value['bytes']} bytes"
    else:
        for key, inner in value.items():
            yield from _flat(inner, f"{start} › {wording.spaced(key)}" if start else wording.spaced(key) or key)


def _of_output(output: Any) -> list[Row]:
    """A row for each item of its list. A record that only has a list among its fields is one row."""
    at = listing_in(output)
    is_record = isinstance(output, dict) and bool(output.keys() & {"id", "name", "title"})
    listed = pointers.get(output, at) if at is not None and not is_record else output
    return [dict(_flat(own)) for own in (listed if isinstance(listed, list) else [] if listed is None else [listed])]


def _rows(step: Result, latest: dict[str, Result]) -> list[Row]:
    if not step.items:
        return [
            row | dict(_flat(step.headers, "header"))
            for row in _of_output(shown(step.output)) or [{}] * bool(step.headers)
        ]
    rows = []
    for item in items_now(step, latest):
        outcome = "in doubt" if item.is_in_doubt else _OUTCOMES.get(item.status, item.status)
        start = {"No.": item.number, "Item": item.about, "Outcome": outcome, "Message": item.message}
        sent = {f"{key} (argument)": value for key, value in _flat(item.arguments or {})}
        output = shown(latest[item.id].output) if item.status == "ok" and item.id in latest else None
        rows += [start | sent | row for row in _of_output(output) or [{}]]
    return rows


def results_file(tab: Tab, run: str, name: str, to: Literal["csv", "json"]) -> str:
    if (step := (latest := _latest(tab, run)).get(name)) is None:
        raise Refused("That step was not part of this run.")
    if to == "json":
        return json.dumps(step.but(output=shown(step.output)).printed(), indent=2, ensure_ascii=False) + "\n"
    text, columns = io.StringIO(), _columns(rows := _rows(step, latest))
    cells: list[list[Any]] = [
        [own if type(own := row.get(key)) in (int, float) else as_typed(own) for key in columns] for row in rows
    ]
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [safe_cell(own) for own in line] for line in [columns, *cells]
    )
    return text.getvalue()
