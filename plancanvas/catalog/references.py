"""Resolves `$ref` among the files that were given together. Nothing else is ever opened or fetched."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from plancanvas.domain.values import pointers
from plancanvas.errors import PlancanvasError

_MOST_HOPS = 32


class Unresolved(PlancanvasError):
    """A reference that leads nowhere."""


@dataclass(frozen=True)
class Target:
    file: str
    pointer: str
    value: Any


class Documents:
    def __init__(self, by_path: Mapping[str, Any]) -> None:
        self._by_path = by_path
        self._anchors: dict[str, dict[str, str]] = {}
        self.referred_to: set[str] = set()

    def resolve(self, reference: str, file: str) -> Target:
        address, _, fragment = reference.partition("#")
        pointer = unquote(fragment)
        if address and address in self._named(file):
            pointer = self._named(file)[address] + pointer
        elif address:
            file = self._file(unquote(address), file)
            self.referred_to.add(file)
        if pointer and not pointer.startswith("/"):
            pointer = self._named(file).get(f"#{pointer}", pointers.join(pointer))
        value = pointers.get(self._by_path[file], pointer)
        if value is pointers.MISSING:
            raise Unresolved(f"It refers to {reference}, which does not exist.")
        return Target(file, pointer, value)

    def follow(self, value: Any, file: str) -> tuple[Any, str]:
        """What an object stands for, and the file that holds it. Keys beside a reference win."""
        for _ in range(_MOST_HOPS):
            if not isinstance(value, dict) or not isinstance(value.get("$ref"), str):
                return value, file
            target = self.resolve(value["$ref"], file)
            beside = {key: item for key, item in value.items() if key != "$ref"}
            value, file = target.value | beside if isinstance(target.value, dict) else target.value, target.file
        raise Unresolved("Its references go round in a circle, and never reach a definition.")

    def _file(self, address: str, origin: str) -> str:
        """The file at that relative path or, as uploads have no folders, the one whose path ends most like it."""
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(origin), address.replace("\\", "/")))
        if wanted in self._by_path:
            return wanted

        def likeness(path: str) -> int:
            ends = (name.casefold().removesuffix(".gz").split("/")[::-1] for name in (path, wanted))
            return len(posixpath.commonprefix(list(ends)))

        best = max(map(likeness, self._by_path))
        found = [path for path in self._by_path if best and likeness(path) == best and path != origin]
        if len(found) > 1:
            raise Unresolved(f"It refers to {address}, and several of the files have that name.")
        if not found:
            raise Unresolved(f"It refers to {address}, which was not given. Import that file together with this one.")
        return found[0]

    def _named(self, file: str) -> dict[str, str]:
        """The pointer to each `$id` and `#anchor`."""
        if file not in self._anchors:
            self._anchors[file] = dict(_anchors(self._by_path[file], ""))
        return self._anchors[file]


def _anchors(value: Any, pointer: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, prefix in (("$id", ""), ("$anchor", "#"), ("$dynamicAnchor", "#")):
            if isinstance(value.get(key), str):
                yield prefix + value[key], pointer
    inside: Iterable[tuple[Any, Any]] = value.items() if isinstance(value, dict) else enumerate(value)
    for part, item in inside:
        if isinstance(item, dict | list):
            yield from _anchors(item, pointer + pointers.join(part))
