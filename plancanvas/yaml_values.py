"""Builds JSON values from YAML by the 1.2 core schema, so that dates, `NO` and `on` stay the text that was written.

It works on libyaml's events. Pure-Python readers take a minute for a large API description, and libyaml's own
composer crashes the process on deep nesting.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from plancanvas.errors import PlancanvasError

_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_CORE = "tag:yaml.org,2002:"
_TYPED = {_CORE + kind for kind in ("int", "float", "bool", "null")}
_TEXT = {"!", _CORE + "str", _CORE + "timestamp", _CORE + "binary"}


def parse_yaml(text: str, name: str, deepest: int, most: int) -> Any:
    """The one document in the text. Raises `RecursionError` past `deepest` levels. Merges may copy `most` keys."""
    events = yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    try:
        builder = _Builder(events, name, deepest, most)
        documents = [builder.value(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        hint = _unseen(text, mark.line) if mark else ""
        raise PlancanvasError(f"{name} is not valid YAML{place}: {problem}.{hint}") from None
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise PlancanvasError(f"{name} holds {len(documents)} YAML documents. Give each a file of its own.")
    return documents[0] if documents else None


def _unseen(text: str, line: int) -> str:
    """Names a space of the wrong kind on that line or the one before it, which no editor shows."""
    for number, own in list(enumerate(text.splitlines()[: line + 1], 1))[-2:]:
        if re.match(r" *\t", own):
            return f" Line {number} is indented with a tab; use spaces."
        if re.search(r"(^ *|[:-])\xa0", own):
            return f" Line {number} has a no-break space; use an ordinary one."
    return ""


class _Builder:
    def __init__(self, events: Iterator[Any], name: str, deepest: int, most: int) -> None:
        self._events, self._name, self._deepest, self._left = events, name, deepest, most
        self._anchors: dict[str, Any] = {}

    def value(self, event: Any, depth: int) -> Any:
        if depth > self._deepest:
            raise RecursionError
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._fault(event, f"the alias *{event.anchor} comes before the end of its anchor, or has none")
            return self._anchors[event.anchor]
        if isinstance(event, yaml.ScalarEvent):
            made = self._scalar(event)
        elif event.tag not in (None, "!", _CORE + "seq", _CORE + "map"):
            raise self._fault(event, f"the tag {event.tag} is not a JSON type")
        elif isinstance(event, yaml.SequenceStartEvent):
            made = [self.value(item, depth + 1) for item in self._inside()]
        else:
            made = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = made
        return made

    def _inside(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._inside():
            key = self.value(event, depth)
            if isinstance(key, dict | list):
                raise self._fault(event, "a key must be text; put quotes around a value that starts with a brace")
            key = event.value if isinstance(event, yaml.ScalarEvent) else str(key)
            item = self.value(next(self._events), depth)
            parts = item if isinstance(item, list) else [item]
            if key == "<<" and all(isinstance(part, dict) for part in parts):
                for part in parts:
                    merged = part | merged
                    self._left -= len(merged)
                    if self._left < 0:
                        raise self._fault(event, "its aliases repeat too much")
            elif own.setdefault(key, item) is not item and (isinstance(item, dict | list) or own[key] != item):
                raise self._fault(event, f'the key "{key}" is given twice')
        return merged | own

    def _scalar(self, event: Any) -> Any:
        text = event.value
        if event.tag in _TEXT or (event.tag is None and event.style):
            return text
        if event.tag is not None and event.tag not in _TYPED:
            raise self._fault(event, f"the tag {event.tag} is not a JSON type")
        if text in _WORDS:
            return _WORDS[text]
        if _INTEGER.fullmatch(text):
            return int(text, 0 if text[:2] in ("0o", "0x") else 10)
        if _NOT_FINITE.fullmatch(text):
            return float(text.replace(".", ""))
        return float(text) if _FLOAT.fullmatch(text) else text

    def _fault(self, event: Any, problem: str) -> PlancanvasError:
        return PlancanvasError(f"{self._name} is not valid YAML at line {event.start_mark.line + 1}: {problem}.")
