"""Who changed what on a board, in words."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from application.tab import Tab
from plancanvas.domain.boards.board import Node
from plancanvas.domain.plans.plan import FLOW, WORKFLOW
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.flow_words import flow_in_words
from store.database import LOCAL_USER
from store.history import HistoryEntry
from store.parts import NODE

_MOST_LISTED = 200
_MOST_LINES = 4
_STATUSES = {"planned": "joins the plan", "candidate": "is a candidate again", "rejected": "is rejected"}


def history(tab: Tab) -> dict[str, Any]:
    entries = tab.space.boards.history(tab.id, _MOST_LISTED + 1)
    listed = [
        {
            "revision": entry.revision,
            "label": entry.label,
            "who": _who(entry, entry.maker in (tab.space.user.id, LOCAL_USER)),
            "at": entry.at,
            "lines": _shortened(_lines(entry, tab.board.catalog)),
        }
        for entry in entries[:_MOST_LISTED]
    ]
    return {"entries": listed, "whole": len(entries) <= _MOST_LISTED}


def _who(entry: HistoryEntry, own: bool) -> str:
    if entry.program:
        return entry.program if own else f"{entry.program}, for {entry.maker}"
    return "You" if own else entry.maker


def _shortened(lines: Iterator[str]) -> list[str]:
    first = list(islice(lines, _MOST_LINES + 1))
    return [*first[: _MOST_LINES - 1], "… and more"] if len(first) > _MOST_LINES else first


def _lines(entry: HistoryEntry, catalog: Catalog) -> Iterator[str]:
    for key, content in entry.after.items():
        was, now = (json.loads(own or "null") for own in (entry.before[key], content))
        if key.startswith(NODE):
            yield from _of_node(was and Node.model_validate(was), now and Node.model_validate(now), catalog)
        elif key == "head":
            old, new = (own.get("context") or {} for own in (was, now))
            yield from (_change(at, old, new) for at in _leaves_of_change(old, new))
            before, after = _inputs(was), _inputs(now)
            yield from (f"The input “{name}”" for name in before | after if before.get(name) != after.get(name))
            yield from ["The approval is void."] if "approval" in was and "approval" not in now else []
        elif key == "proposal" and now and not was:
            yield f"“{wording.clip(now['request'], 80)}”"


def _inputs(head: dict[str, Any]) -> dict[str, Any]:
    fields = pointers.get(head, "/inputs/properties")
    return fields if head["format"] == WORKFLOW and isinstance(fields, dict) else {}


def _titled(node: Node, catalog: Catalog) -> Node:
    return node.changed(step=node.step.changed(title=node.step.label_with(catalog.get(node.step.tool))))


def _of_node(was: Node | None, now: Node | None, catalog: Catalog) -> Iterator[str]:
    was, now = (own and _titled(own, catalog) for own in (was, now))
    if was is None or now is None:
        yield from (f"{'Added' if now else 'Removed'} “{own.step.label}”" for own in (was, now) if own)
        return
    old, new, tool = was.step, now.step, catalog.get(now.step.tool)
    if was.status != now.status:
        yield f"“{new.label}” {_STATUSES[now.status]}"
        return
    for at in pointers.differences(old.arguments, new.arguments):
        yield f"“{old.label}”, {_change(at, old.arguments, new.arguments, tool and tool.inputs.at(at))}"
    for key in (key for key in FLOW if old.at(key) != new.at(key)):
        yield f"“{new.label}” is done {flow_in_words(key, new.flow().get(key), lambda _: 'another step')}"
    for lock in sorted(set(old.locked) ^ set(new.locked)):
        yield f"“{new.label}”" + (f", {wording.field_label(lock).lower()}" if lock else "")
    if old.price != new.price:
        yield f"“{new.label}”, price: {old.price or 'unknown'} → {new.price or 'unknown'}"
    if old.starts != new.starts:
        yield f"“{new.label}”, start: {wording.show(old.starts)} → {wording.show(new.starts)}"
    for source in sorted(set(old.after) ^ set(new.after)):
        yield f"“{new.label}” {'waits' if source in new.after else 'no longer waits'} for another step"


def _leaves_of_change(old: Any, new: Any) -> list[str]:
    places = dict.fromkeys(at for side in (old, new) for at, _ in pointers.leaves(side))
    return [at for at in places if not pointers.same(pointers.get(old, at), pointers.get(new, at))]


def _change(pointer: str, old: Any, new: Any, schema: Any = None) -> str:
    values = [pointers.get(side, pointer) for side in (old, new)]
    if all(map(pointers.is_reference, values)):
        return f"{wording.field_label(pointer, schema).lower()}: its link is changed"
    was, now = (
        "a link" if pointers.is_reference(own) else wording.clip(wording.show(own, schema), 60) for own in values
    )
    return f"{wording.field_label(pointer, schema).lower()}: {was} → {now}"
