"""Offers a small model the outputs of earlier steps, as labels such as `$1.id`, where they could mean the same."""

import re
from collections.abc import Sequence
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import reference_fault, reference_to
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner.guard.linking import is_other_key, suggest_links
from plancanvas.retrieval.index import Index

_MOST_STEPS = 3
_MOST_OF_EACH = 4
_ALIKE = 0.45
_LABEL = re.compile(r"\$(\d{1,3})((?:\.[^.\s]+)*)")


class Results:
    def __init__(self, index: Index, earlier: Sequence[Step], tool: Tool) -> None:
        self._tool, self._catalog = tool, index.catalog
        self._outputs: dict[str, tuple[Step, str]] = {}
        self._fitting: dict[str, list[str]] = {}
        taker = Step(id="-", tool=tool.name, arguments={})
        for number, step in list(enumerate(earlier, 1))[-_MOST_STEPS:]:
            giver = index.catalog[step.tool]
            if giver is not tool:
                self._offer(number, step, giver, suggest_links(index.embedder, index.catalog, step, taker))

    def _offer(self, number: int, step: Step, giver: Tool, suggestions: Sequence[Any]) -> None:
        """An optional argument takes only an output that is much like it. A required one may be anything's."""
        required, paths = self._tool.inputs.required, dict[str, str]()
        for one in suggestions:
            name, path = pointers.split(one.link.argument)[0], one.link.path
            plausible = name in required or one.score >= _ALIKE
            if plausible and not is_other_key(giver, path, self._tool, one.link.argument):
                if path not in paths and len(paths) < _MOST_OF_EACH:
                    paths[path] = ".".join(
                        [f"${number}", *(p for p in pointers.split(path) if not pointers.is_index(p))]
                    )
                    self._outputs.setdefault(paths[path], (step, path))
                if path in paths:
                    self._fitting.setdefault(name, []).append(paths[path])
        if not any(giver.outputs.fields()):
            self._outputs[f"${number}"] = step, ""
            for name in required:
                self._fitting.setdefault(name, []).append(f"${number}")

    def labels_for(self, name: str) -> list[str]:
        return list(dict.fromkeys(self._fitting.get(name, ())))

    def listing(self) -> str:
        lines = []
        for label, (step, path) in self._outputs.items():
            tool = self._catalog[step.tool]
            described = wording.clip(schema.description, 50) if (schema := tool.outputs.at(path)) and path else ""
            lines.append(f"{label}: {described or f'from {tool.name}'}")
        return "\n".join(["Results:", *lines]) if lines else ""

    def linked(self, name: str, value: Any) -> Any:
        """The value with a reference for each label. None if it is a label that cannot feed this argument."""
        if isinstance(value, list) and any(isinstance(item, str) and _LABEL.fullmatch(item) for item in value):
            items = [self._linked(name, pointers.join(name, at), item) for at, item in enumerate(value)]
            return [item for item in items if item is not None] or None
        return self._linked(name, pointers.join(name), value)

    def _linked(self, name: str, pointer: str, value: Any) -> Any:
        if not isinstance(value, str) or not self._outputs or not (found := _LABEL.search(value)):
            return value
        if not found[2] and found[0] not in self._outputs:  # An amount in dollars.
            return value
        if found[0] not in self._outputs or (
            found[0] not in self.labels_for(name) and name not in self._tool.inputs.required
        ):
            return None
        step, path = self._outputs[found[0]]
        giver = self._catalog[step.tool]
        reference = reference_to(step.id, giver, path, self._tool, pointer)
        unfit = reference_fault(giver, path, self._tool, pointer, reference.get("as"))
        return None if unfit or is_other_key(giver, path, self._tool, pointer) else reference
