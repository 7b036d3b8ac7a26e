"""Cuts a board into the pieces that are stored, so that a command writes only what it changed."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from plancanvas.domain.boards.board import Board, Node, Options
from plancanvas.domain.boards.changes import Proposal, SetValue
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.tool import Catalog, Tool

NODE = "node/"

Contents = dict[str, str | None]

_WHOLE: dict[str, Callable[[Any], Any]] = {
    "order": list,
    "edits": lambda edits: [edit.model_dump(mode="json") for edit in edits],
    "rejected": list,
    "proposal": lambda proposal: proposal and proposal.to_json(),
    "land": str,
    "policy": lambda policy: policy or None,
    "options": lambda options: options.model_dump(exclude_defaults=True) or None,
}
"""The board's fields that are a part each, and how they become JSON."""


def changed_parts(before: Board | None, after: Board) -> Contents:
    """The content of each part that may differ, None for one that is gone."""
    old_nodes = before.nodes if before else {}
    parts: dict[str, Any] = {NODE + name: None for name in old_nodes if name not in after.nodes}
    for name, node in after.nodes.items():
        if old_nodes.get(name) is not node:
            parts[NODE + name] = node.model_dump(mode="json", exclude_unset=True)
    if before is None or before.head is not after.head:
        parts["head"] = after.head.changed(tools=None).to_json()
        given = [
            ("tools" in board.head.model_fields_set, *map(id, board.head.tools)) for board in (before or after, after)
        ]
        if before is None or given[0] != given[1]:
            parts["tools"] = [tool.to_json() for tool in after.head.tools] if given[1][0] else None
    if before is None or (before.catalog.version, before.sources) != (after.catalog.version, after.sources):
        parts["catalog"] = {"version": after.catalog.version, "sources": after.sources}
    for key, plain in _WHOLE.items():
        if before is None or getattr(before, key) is not getattr(after, key):
            parts[key] = plain(getattr(after, key))
    return {key: None if value is None else json.dumps(value, ensure_ascii=False) for key, value in parts.items()}


def read_part(key: str, content: str) -> Any:
    value = json.loads(content)
    if key.startswith(NODE):
        return Node.model_validate(value)
    if key == "tools":
        return tuple(map(Tool.model_validate, value))
    if key == "edits":
        return tuple(map(SetValue.model_validate, value))
    return Proposal.model_validate(value) if key == "proposal" else value


def board_from(parts: Mapping[str, Any], catalog: Catalog) -> Board:
    """The board that these values of `read_part` make up."""
    tools = {"tools": parts["tools"]} if parts.get("tools") is not None else {}
    return Board(
        catalog=catalog,
        head=Plan.model_validate(parts["head"] | tools),
        order=tuple(parts["order"]),
        nodes={key.removeprefix(NODE): node for key, node in parts.items() if key.startswith(NODE) and node},
        edits=parts["edits"],
        rejected=tuple(parts["rejected"]),
        proposal=parts.get("proposal"),
        land=parts["land"],
        policy=parts.get("policy") or "",
        options=Options.model_validate(parts.get("options") or {}),
        sources=(parts.get("catalog") or {}).get("sources", {}),
    )
