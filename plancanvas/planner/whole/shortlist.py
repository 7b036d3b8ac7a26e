"""The tools that a large model is shown."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.paging import recognised
from plancanvas.planner.planner import MOST_TOOLS_SHOWN, PlannerCore
from plancanvas.planner.staged.lookups import lookups
from plancanvas.retrieval.index import Index

_ALL_AT_ONCE = 40
_WITH_LOOKUPS = 5
_MOST_OUTPUTS = 30
_SIMILAR = 0.95
_MOST_KEPT = 20
_KEYWORDS = {"type", "enum", "const", "format", "pattern", "default", "minimum", "maximum", "required"}


def shortlist(index: Index, text: str, most: int | None = None) -> list[str]:
    """The best for a text, each with what follows it and, for the first few, what looks up its keys."""
    count = most or (len(index.catalog) if len(index.catalog) <= _ALL_AT_ONCE else MOST_TOOLS_SHOWN)
    names = []
    for rank, (name, _) in enumerate(index.search(text, count)):
        tool = index.catalog[name]
        names += [name, *(follower.name for follower in index.catalog.followers(name))]
        for key in filter(wording.is_identifier, tool.inputs.properties) if rank < _WITH_LOOKUPS else ():
            if key in tool.inputs.required and not tool.follows:
                names += [one.tool.name for one in lookups(index, tool, key, named=True)[:1]]
    return list(dict.fromkeys(names))


def listing(catalog: Catalog, names: Iterable[str], room: int) -> tuple[str, set[str]]:
    """A line for each tool, as far as so many characters allow, and the names of those that have one.

    The lines are sorted, so that requests with the same tools start alike, and a server can reuse its reading of them.
    """
    lines: dict[str, str] = {}
    for name in (name for name in dict.fromkeys(names) if name in catalog):
        line = json.dumps(described(catalog[name]), ensure_ascii=False, separators=(",", ":"))
        if len(line) <= room or not lines:
            lines[name], room = line, room - len(line)
    return "\n".join(sorted(lines.values())), set(lines)


def described(tool: Tool) -> dict[str, Any]:
    outputs = [f"{path} {schema.kind}".strip() for path, schema in tool.outputs.fields() if schema.kind != "object"]
    parts = {
        "name": tool.name,
        "app": tool.app,
        "does": wording.clip(tool.description, 400),
        "effect": tool.effect,
        "takes": _plain(tool.inputs.inlined(3)),
        "gives": outputs[:_MOST_OUTPUTS],
        "headers": tool.output_headers,
        "pages": recognised(tool),
        "acts_on": tool.follows,
    }
    return {key: value for key, value in parts.items() if value}


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    plain = {key: value for key, value in schema.items() if key in _KEYWORDS}
    if told := schema.get("description"):
        plain["description"] = wording.clip(str(told), 240)
    if "properties" in schema:
        plain["properties"] = {name: _plain(own) for name, own in schema["properties"].items()}
    if "items" in schema:
        plain["items"] = _plain(schema["items"])
    return plain | ({"anyOf": list(map(_plain, schema["anyOf"]))} if "anyOf" in schema else {})


class SimilarGoals:
    """For a goal that is all but the same as an earlier one, only the tools of that plan need be shown."""

    def __init__(self, planner: PlannerCore, board: Board, goal: str) -> None:
        sameness = pointers.canonical([board.catalog.version, board.head.context])
        self._key = "choices " + hashlib.sha256(sameness.encode()).hexdigest()
        self._planner, self._goal = planner, goal

    def _kept(self) -> dict[str, list[str]]:
        kept: dict[str, list[str]] = json.loads(self._planner.model.recall(self._key) or "{}")
        return kept

    def recall(self) -> list[str]:
        """The first such goal itself gets none, so that its request, and the kept reply, stay the same."""
        for goal, tools in self._kept().items():
            one, other = self._planner.index.embedder.embed([self._goal, goal])
            if one @ other > _SIMILAR:
                best = [name for name, _ in self._planner.index.search(self._goal, 3)]
                return [*tools, *best] if goal != self._goal else []
        return []

    def keep(self, tools: list[str]) -> None:
        if tools and not self.recall():
            kept = list((self._kept() | {self._goal: tools}).items())[-_MOST_KEPT:]
            self._planner.model.keep(self._key, json.dumps(dict(kept)))
