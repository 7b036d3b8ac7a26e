"""Writes the `$defs` that many schemas share only once, and shares them again on reading."""

from typing import Any

from plancanvas.domain.values.pointers import canonical

Definitions = list[tuple[str, Any]]


class Packer:
    def __init__(self) -> None:
        self.definitions: Definitions = []
        self._by_content: dict[tuple[str, str], int] = {}
        self._by_identity: dict[tuple[str, int], int] = {}

    def pack(self, schema: dict[str, Any] | None) -> dict[str, Any] | None:
        """The schema with its `$defs` as runs of positions in `definitions`."""
        if schema is None or not isinstance(own := schema.get("$defs"), dict):
            return schema
        runs: list[list[int]] = []
        for number in sorted(self._number(name, own[name]) for name in sorted(own)):
            if runs and runs[-1][1] == number:
                runs[-1][1] += 1
            else:
                runs.append([number, number + 1])
        return schema | {"$defs": runs}

    def _number(self, name: str, definition: Any) -> int:
        if (name, id(definition)) not in self._by_identity:
            number = self._by_content.setdefault((name, canonical(definition)), len(self.definitions))
            if number == len(self.definitions):
                self.definitions.append((name, definition))
            self._by_identity[name, id(definition)] = number
        return self._by_identity[name, id(definition)]


def unpack(schema: dict[str, Any] | None, definitions: Definitions) -> dict[str, Any] | None:
    if schema is None or not isinstance(runs := schema.get("$defs"), list):
        return schema
    return schema | {"$defs": dict(pair for start, end in runs for pair in definitions[start:end])}
