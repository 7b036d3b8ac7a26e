"""Says tools, values and calls in words that a traveller can read."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import TYPE_CHECKING, Any

from plancanvas.domain.values import pointers
from plancanvas.domain.values.schemas import Schema
from plancanvas.secrecy import HIDDEN, shown

if TYPE_CHECKING:
    from plancanvas.domain.tools.tool import Tool

_CAMEL = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SLOT = re.compile(r"\{([^{}]+)\}")
_PIECE = re.compile(r"\[([^\[\]]*)\]|(\{[^{}]+\})")
_DAY = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d).*)?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "yes or no",
    "array": "a list",
    "object": "a group of fields",
    "null": "empty",
}
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@functools.lru_cache(maxsize=20_000)
def spaced(identifier: str) -> str:
    """`searchFlights` and `search_flights` as "search flights"."""
    return " ".join(re.sub(r"[_\-./]+", " ", _CAMEL.sub(" ", identifier)).lower().split())


def fold(text: str) -> str:
    """Without letter case and accents."""
    if text.isascii():
        return text.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    ).casefold()


def printable(text: str) -> str:
    """On one line, and without control characters."""
    return " ".join(_CONTROL.sub(" ", text).split())


def is_identifier(name: str) -> bool:
    """Whether a field's name says that it holds a key to some record."""
    return spaced(name).rpartition(" ")[2] in ("id", "ids", "uuid", "guid")


def ends_period(name: str) -> bool:
    """Whether a date field's name says that it is the end of a stay or a journey."""
    return bool({"end", "out", "checkout", "return", "until", "to", "last", "dropoff"} & set(spaced(name).split()))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def clip(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def kinds(types: Iterable[str]) -> str:
    """JSON types in words."""
    return " or ".join(_TYPE_WORDS.get(kind, kind) for kind in sorted(types))


def money(amount: Decimal, currency: str) -> str:
    """With the currency's own decimals where there are any, and with more only where it would read as nothing."""
    places = 0 if amount == amount.to_integral_value() else decimals_of(currency)
    places = 4 if amount and abs(amount) < Decimal("0.5") / 10**places else places
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{amount:,.{places}f} {clip(currency, 12)}"


def decimals_of(currency: str) -> int:
    from babel.numbers import get_currency_precision

    return get_currency_precision(currency.strip().upper())


def tool_label(tool: "Tool") -> str:
    return tool.title or sentence(spaced(tool.name))


def field_label(pointer: str, schema: Schema | None = None) -> str:
    title = schema.get("title") if schema else None
    return title if isinstance(title, str) and title else sentence(spaced(pointers.last(pointer))) or "Value"


def fact_label(fact: str) -> str:
    """`profile.budget_level` as "from profile: budget level"."""
    section, _, key = fact.partition(".")
    return f"from {section}: {spaced(key)}"


def path_label(path: str) -> str:
    """`/offers/0/id` as "offers › first › id"."""
    parts = [
        ("first" if part == "0" else f"no. {int(part) + 1}") if pointers.is_index(part) else spaced(part)
        for part in pointers.split(path)
    ]
    return " › ".join(parts) or "the whole result"


def question_for(name: str, schema: Schema) -> dict[str, str]:
    """The open question that stands for a required value."""
    own = schema.get("x-question")
    label = field_label(pointers.join(name), schema).lower()
    verb = "are" if schema.kind == "array" and label.endswith("s") else "is"
    return {"$ask": own if isinstance(own, str) else f"What {verb} the {label}?"}


def as_date(value: Any) -> date | None:
    """The day that a date or date-time string names."""
    match = _DAY.fullmatch(value) if isinstance(value, str) else None
    try:
        return date.fromisoformat(match[1]) if match else None
    except ValueError:
        return None


def day_label(day: date) -> str:
    return f"{day:%a} {day.day} {MONTHS[day.month - 1]}"


def show(value: Any, schema: Schema | None = None) -> str:
    """A value in words."""
    if value is pointers.MISSING or value is None:
        return "not set"
    if pointers.is_question(value):
        return "?"
    if pointers.is_reference(value):
        return f"from {value['$from']}"
    if pointers.is_input(value):
        return f"the input “{value['$input']}”"
    if pointers.is_item(value):
        return f"each item's {path_label(str(value['$item']))}" if value["$item"] else "each item"
    if pointers.is_text(value):
        return "".join(part if isinstance(part, str) else f"‹{show(part)}›" for part in value["$text"])
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(show(item, schema.items if schema else None) for item in value) or "none"
    if isinstance(value, dict):
        fields = (f"{spaced(key)} {show(item, schema and schema.properties.get(key))}" for key, item in value.items())
        return ", ".join(fields) or "none"
    if (day := as_date(value)) and (match := _DAY.fullmatch(value)):
        return f"{day.day} {MONTHS[day.month - 1]}" + (f" {match[2]}" if match[2] else "")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.replace("_", " ") if isinstance(value, str) and schema and schema.choices else str(value)


def shown_apart(one: Any, other: Any, schema: Schema | None, length: int) -> list[str]:
    """Two values in words or, where those are alike, as written: dates are shown without their year."""
    both = [clip(show(value, schema), length) for value in (one, other)]
    return both if both[0] != both[1] else [clip(str(value), length) for value in (one, other)]


def call_title(tool: "Tool", arguments: dict[str, Any]) -> str:
    """A title such as "Flight Berlin → Lisbon, 12 May, economy". It goes into prompts and logs, so it has no secret."""
    fields = tool.inputs.properties.items() if tool.summary else ()
    defaults = {name: schema.get("default") for name, schema in fields}
    known = {
        name: value
        for name, value in shown(defaults | arguments).items()
        if value not in (None, HIDDEN) and not pointers.is_placeholder(value)
    }

    def word(name: str) -> str:
        schema = tool.inputs.properties.get(name)
        if isinstance(known.get(name), bool):
            return ("" if known[name] else "not ") + field_label(pointers.join(name), schema).lower()
        return clip(show(known[name], schema), 40) if name in known else "?"

    def piece(match: re.Match[str]) -> str:
        if match[1] is not None and not all(name in known for name in _SLOT.findall(match[1])):
            return ""
        return _SLOT.sub(lambda slot: word(slot[1]), match[1] or match[2] or "")

    if tool.summary:
        return sentence(clip(_PIECE.sub(piece, tool.summary), 120))
    values = [
        f"{spaced(name)} {word(name)}" if type(known[name]) in (int, float) else word(name)
        for name in dict.fromkeys([*tool.inputs.properties, *known])
        if name in known
    ]
    return clip(f"{tool_label(tool)}: {', '.join(values)}" if values else tool_label(tool), 120)
