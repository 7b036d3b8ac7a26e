"""JSON Pointers (RFC 6901) over values that are never changed in place."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, Final

from plancanvas.errors import Refused

MISSING: Final[Any] = type("Missing", (), {"__repr__": lambda _: "MISSING"})()
PATTERN = r"^(/([^/~]|~[01])*)*$"


def is_pointer(text: Any) -> bool:
    return isinstance(text, str) and re.fullmatch(PATTERN, text) is not None


def split(pointer: str) -> list[str]:
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def join(*parts: str | int) -> str:
    return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in parts)


def last(pointer: str) -> str:
    """The last part that is a name rather than a position in a list."""
    return next((part for part in reversed(split(pointer)) if not is_index(part) and part != "$text"), "")


def is_index(part: str) -> bool:
    return part.isascii() and part.isdigit() and len(part) < 10


def within(pointer: str, outer: str) -> bool:
    return pointer == outer or pointer.startswith(outer + "/")


def overlap(one: str, other: str) -> bool:
    return within(one, other) or within(other, one)


def get(value: Any, pointer: str) -> Any:
    """The value at the pointer, or `MISSING`."""
    for part in split(pointer):
        if isinstance(value, dict):
            value = value.get(part, MISSING)
        elif isinstance(value, list) and is_index(part) and int(part) < len(value):
            value = value[int(part)]
        else:
            return MISSING
    return value


def put(value: Any, pointer: str, new: Any) -> Any:
    """A copy with `new` at the pointer. `MISSING` removes what is there."""
    if not pointer:
        return new
    if new is MISSING and get(value, pointer) is MISSING:
        return value
    part, *rest = split(pointer)
    if isinstance(value, list):
        if not is_index(part) or int(part) > len(value):
            raise Refused(f"The list has no item {part}.")
        at = int(part)
        item = put(value[at] if at < len(value) else MISSING, join(*rest), new)
        return [*value[:at], *([] if item is MISSING else [item]), *value[at + 1 :]]
    fields = value if isinstance(value, dict) and not is_question(value) else {}
    changed = fields | {part: put(fields.get(part, MISSING), join(*rest), new)}
    return {key: item for key, item in changed.items() if item is not MISSING}


def same(one: Any, other: Any) -> bool:
    """Equality as JSON has it: 1 is 1.0, but not true."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(item, other[key]) for key, item in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)


def canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, ensure_ascii=False, separators=(",", ":"))


class Plain(dict[str, Any]):
    """An object that is data, though it has a key such as `$input`."""


def _has(value: Any, key: str) -> bool:
    return isinstance(value, dict) and key in value and not isinstance(value, Plain)


def is_reference(value: Any) -> bool:
    return _has(value, "$from")


def is_question(value: Any) -> bool:
    return _has(value, "$ask")


def is_input(value: Any) -> bool:
    return _has(value, "$input")


def is_item(value: Any) -> bool:
    return _has(value, "$item")


def is_text(value: Any) -> bool:
    """Only with a list of parts: MongoDB's queries have a `$text` too."""
    return _has(value, "$text") and isinstance(value["$text"], list)


def is_placeholder(value: Any) -> bool:
    """A value that is not known yet."""
    return isinstance(value, dict) and (_is_gap(value) or is_text(value))


def _is_gap(value: Any) -> bool:
    return is_reference(value) or is_question(value) or is_input(value) or is_item(value)


def gaps(value: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each reference, question, input and item inside a value, those in a composed text too, with its pointer."""
    return ((at, leaf) for at, leaf in leaves(value, whole=_is_gap) if isinstance(leaf, dict))


def filled(value: Any, fill: Callable[[dict[str, Any]], Any]) -> Any:
    """With each of its `gaps` passed through `fill`, or left out where that gives `MISSING`."""
    if _is_gap(value):
        return fill(value)
    if isinstance(value, list):
        return [own for item in value if (own := filled(item, fill)) is not MISSING]
    if isinstance(value, dict):
        return type(value)((key, own) for key, item in value.items() if (own := filled(item, fill)) is not MISSING)
    return value


def plain(value: Any) -> Any:
    """The same data, in which nothing counts as a placeholder."""
    if isinstance(value, dict):
        return Plain((key, plain(item)) for key, item in value.items())
    return [plain(item) for item in value] if isinstance(value, list) else value


def leaves(value: Any, at: str = "", whole: Callable[[Any], bool] = is_placeholder) -> Iterator[tuple[str, Any]]:
    """Every scalar, and every inner object that counts as one `whole` value, with its pointer."""
    if isinstance(value, dict) and not (at and whole(value)):
        for key, item in value.items():
            yield from leaves(item, at + join(key), whole)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from leaves(item, at + join(index), whole)
    else:
        yield at, value


def differences(before: Any, after: Any, at: str = "") -> Iterator[str]:
    """The pointers at which two values differ. A list or a placeholder counts as one value."""
    if all(isinstance(side, dict) and not (at and is_placeholder(side)) for side in (before, after)):
        for key in before | after:
            yield from differences(before.get(key, MISSING), after.get(key, MISSING), at + join(key))
    elif not same(before, after):
        yield at
