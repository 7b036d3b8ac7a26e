"""Caches of things that are slow to make."""

import operator
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Thing = TypeVar("Thing")


class Recent(Generic[Key, Thing]):
    """Keeps the last few used. Each is made once, and making one never holds up a thread that wants another."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._things: dict[Key, Thing] = {}
        self._makers: dict[Key, threading.Lock] = {}
        self._lock = threading.Lock()

    def peek(self, key: Key) -> Thing | None:
        with self._lock:
            if key in self._things:
                self._things[key] = self._things.pop(key)
            return self._things.get(key)

    def values(self) -> list[Thing]:
        with self._lock:
            return list(self._things.values())

    def get(self, key: Key, make: Callable[[], Thing]) -> Thing:
        if (thing := self.peek(key)) is not None:
            return thing
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        with maker:
            if (thing := self.peek(key)) is None:
                thing = make()
                with self._lock:
                    self._things[key] = thing
                    self._makers.pop(key, None)
                    if len(self._things) > self._size:
                        del self._things[next(iter(self._things))]
            return thing


class Memo:
    """Keeps, for each key, what was last made from some frozen objects, for as long as it is given the same ones."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def get(self, key: Hashable, sources: tuple[object, ...], make: Callable[[], Thing]) -> Thing:
        kept = self._kept.get(key)
        if kept is None or len(kept[0]) != len(sources) or not all(map(operator.is_, kept[0], sources)):
            kept = self._kept[key] = sources, make()
        thing: Thing = kept[1]
        return thing
