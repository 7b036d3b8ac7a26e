"""A step's output as a table: live where it can be, and otherwise an example, with the reason."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from application.running import results_of
from application.tab import Tab
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.plans.runs import Result, hashes_of, is_stale
from plancanvas.domain.tools.arguments import reference_fault
from plancanvas.domain.tools.outputs import example_output
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.selections import expression_at
from plancanvas.execution.caller import is_bound
from plancanvas.secrecy import shown

_MOST_ROWS = 200
_MOST_COLUMNS = 20
_MOST_TARGETS = 300


@dataclass(frozen=True)
class Preview:
    note: str
    output: Any = None
    stamp: str = ""
    """Tells one live answer from the next; empty for an example."""
    waiting: bool = False
    can_ask: bool = False
    of_run: bool = False
    hosts: tuple[str, ...] = ()
    """Those that have to be allowed first."""


def answer_of(tab: Tab, name: str, *, fresh: bool = False) -> Preview:
    """What the latest run got, unless the service has been asked since, or is to be asked for a `fresh` answer."""
    board = tab.board
    step = board.node(name).step
    tool = board.tool(step.tool)
    real, example = tab.host.library.callable_tools(board).get(tool.name), example_output(tool)
    example = example if step.for_each is None or example is None else [example]
    if real is None or not is_bound(real):
        return Preview("No service stands behind this tool, so it cannot be called.", example)
    done, asked = results_of(tab.running.journal(), running=True).get(name), tab.running.previewed(board, name)
    reads = real.effect == "read" and tab.may("edit")
    if done and done.status == "ok" and not is_stale(done, hashes_of(board.steps)):
        is_older = asked is not None and asked.started.timestamp() > done.at
        if not (reads and (fresh or is_older)):
            return Preview("What the latest run got.", shown(done.output), done.stamp, can_ask=reads, of_run=True)
    if real.effect == "write":
        return Preview("It changes something, so only a run calls it.", example)
    if not tab.may("edit"):
        return Preview("The board is shared with you to view, so nothing is called for you.", example)
    if (job := tab.running.preview(board, name)).running:
        return Preview("Asking the service…", waiting=True)
    if not isinstance(result := job.result, Result):
        return Preview(job.error, example, can_ask=True)
    if result.status == "ok":
        note = f"The service answered at {job.started.astimezone():%H:%M}."
        return Preview(note, shown(result.output), job.started.isoformat(), can_ask=True)
    about = f"“{board.label(result.id)}”, which feeds it: " if result.id != name else ""
    hosts = tuple(result.host.split()) if result.waits_for == "host" else ()
    return Preview(about + result.message, example, can_ask=not hosts, hosts=hosts)


def listing_in(output: Any) -> str | None:
    """The pointer to its list of results, if it has one near its top."""
    places = [("", output)]
    for pointer, value in places:
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            return pointer
        if isinstance(value, dict) and pointer.count("/") < 2:
            places += [(pointer + pointers.join(key), item) for key, item in value.items()]
    return None


def output(tab: Tab, name: str) -> dict[str, Any]:
    answer, step = answer_of(tab, name), tab.board.node(name).step
    listing = listing_in(answer.output)
    results = [] if listing is None else pointers.get(answer.output, listing)[:_MOST_ROWS]
    columns = list(dict.fromkeys(at for result in results for at, _ in pointers.leaves(result) if at))[:_MOST_COLUMNS]
    leaves = pointers.leaves(answer.output) if answer.output is not None else ()
    rest = (pair for pair in leaves if listing is None or not pointers.within(pair[0], listing))
    is_forecast = (
        answer.stamp and tab.board.tool(step.tool).service == "weather" and not step.flow() and answer.output["days"]
    )
    return {key: value for key, value in vars(answer).items() if key != "output"} | {
        "listing": listing,
        "among": expression_at(listing or ""),
        "count": len(pointers.get(answer.output, listing)) if listing is not None else 0,
        "columns": [[at, " › ".join(map(wording.spaced, pointers.split(at)))] for at in columns],
        "rows": [[_cell(pointers.get(result, at)) for at in columns] for result in results],
        "rest": [[at, wording.path_label(at), _cell(value)] for at, value in islice(rest, _MOST_ROWS)],
        "picked": wording.clip(", ".join(map(str, step.picked.values.values())), 140) if step.picked else "",
        "forecast": bool(is_forecast),
    }


def _cell(value: Any) -> str:
    return "" if value is pointers.MISSING or value is None else wording.clip(str(value), 200)


def feeds(tab: Tab, name: str, path: str) -> list[dict[str, Any]]:
    """The fields of the plan that this part of a step's output could go into, the open ones first."""
    board, source = tab.board, tab.board.tool(tab.board.node(name).step.tool)
    fitting = (
        (number, step, pointer, schema)
        for number, step in enumerate(board.steps, 1)
        if step.id != name and (tool := board.catalog.get(step.tool))
        for pointer, schema in tool.inputs.fields(2, into_lists=False)
        if not step.is_locked(pointer) and not reference_fault(source, path, tool, pointer)
    )
    ranked = sorted(
        islice(fitting, _MOST_TARGETS), key=lambda one: not pointers.is_question(pointers.get(one[1].arguments, one[2]))
    )
    return [
        {
            "words": f"{wording.field_label(pointer, schema)} of {number}. {board.label(step.id)}",
            "link": vars(Link(name, step.id, pointer, path)),
        }
        for number, step, pointer, schema in ranked
    ]
