"""Fills a call's gaps from the context, and says which fact each value came from. The goal's own words come first."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from plancanvas.domain import pointers, schedule, wording
from plancanvas.domain.arguments import faults, fits
from plancanvas.domain.context import Context
from plancanvas.domain.editing import with_arguments
from plancanvas.domain.plan import Step
from plancanvas.domain.schemas import Schema
from plancanvas.domain.tool import Tool
from plancanvas.planner import slots
from plancanvas.planner.circumstances import Circumstance, circumstances, is_refusal
from plancanvas.planner.facts import Facts
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

# Too common to mean a choice, unless the argument is named beside them.
_PLAIN = set(
    terms(
        "first second high low medium small large basic full standard other none any auto default easy hard day night"
    )
)
_EMPTY_KEY_WORDS = set(terms("level type kind preferred favourite favorite restriction requirement"))
# A profile's own id or title is not that of the record which a call is about.
_OF_ANY_RECORD = set(terms("id title status description text date time code number value label note role name"))
_CONTACT = set(terms("email mail phone mobile address"))
_THE_USER = {"your", "contact", "traveller", "traveler", "passenger", "guest", "driver"}
_PLACE_WORDS = {"city", "town", "place", "location", "airport", "station", "address"}
_HERE = ("place", "location", "city")
_NOT_A_PLACE = {"id", "code", "date", "time", "currency", "email"}
_RELATED = 0.3
_NOTHING = pointers.MISSING


def tailored(tool: Tool, step: Step, facts: Facts, context: Context, day: date | None = None) -> Step:
    """`day` is for a step that has none of its own."""
    known = circumstances(context, schedule.own_day(step) or day)
    for name, schema in tool.inputs.properties.items() if known else ():
        pointer, own = pointers.join(name), step.arguments.get(name, _NOTHING)
        offer = next((pair for pair in _offers(tool, name, known, facts) if not facts.rules_out(pair[1])), None)
        if offer is None or step.is_locked(pointer):
            continue
        fact, value = offer
        guessed = pointer in step.assumed and any(pointers.same(own, other) for other in (value, schema.get("default")))
        vacant = (own is _NOTHING and not pointers.same(value, schema.get("default"))) or pointers.is_question(own)
        if (guessed or vacant) and not _spoken_for(tool, name, facts) and not _repeats(step, name, value):
            changed = with_arguments(step, tool, step.arguments | {name: value})
            if not faults(tool, changed.arguments):
                assumed = [mark for mark in changed.assumed if mark != pointer]
                step = changed.changed(assumed=assumed, from_context=changed.from_context | {pointer: fact.source})
    return step


def untailored(tool: Tool, step: Step) -> Step:
    """Without the values that came from the context, apart from locked ones."""
    own = {pointers.split(pointer)[0] for pointer in step.from_context if pointer and not step.is_locked(pointer)}
    return with_arguments(step, tool, {name: value for name, value in step.arguments.items() if name not in own})


def bearing_on(index: Index, tools: Sequence[Tool], context: Context, facts: Facts) -> dict[str, Any]:
    """The only facts that a prompt about these tools holds."""
    found: dict[str, Any] = {}
    for fact in circumstances(context, facts.days[0].value if facts.days else None):
        for tool in tools:
            said = index.keywords.anywhere[index.row[tool.name]]
            hints = [set(terms(fact.key)) - _EMPTY_KEY_WORDS, *map(set, fact.cues)]
            if any(hint and hint <= said for hint in hints) or any(
                next(_offers(tool, name, [fact], facts), None) for name in tool.inputs.properties
            ):
                found[fact.source] = fact.value
        if fact.is_taste and fact.source not in found:
            phrases = [phrase for phrase, _ in fact.phrases]
            nearness = index.embedder.embed(phrases) @ index.vectors[[index.row[tool.name] for tool in tools]].T
            if near := [
                phrase for phrase, own in zip(phrases, nearness, strict=True) if own.max(initial=0) >= _RELATED
            ]:
                found[fact.source] = ", ".join(near)
    return found


def _spoken_for(tool: Tool, name: str, facts: Facts) -> bool:
    """Whether the goal has its own say on a closed choice or a count."""
    offer = slots.offer(tool, name, facts)
    schema = tool.inputs.properties[name]
    alone = slots.field_unit(name, schema) == "people" and re.search(
        r"\b(alone|solo|just me|myself)\b", facts.text, re.I
    )
    return bool(alone) or (offer is not None and (offer.certain or bool(offer.values and schema.choices)))


def _repeats(step: Step, name: str, value: Any) -> bool:
    """A journey does not start where it ends."""
    others = (other for key, other in step.arguments.items() if key != name and isinstance(other, str))
    return isinstance(value, str) and value.casefold() in map(str.casefold, others)


def _offers(tool: Tool, name: str, known: Sequence[Circumstance], facts: Facts) -> Iterator[tuple[Circumstance, Any]]:
    """What a fact says outright comes before what one implies, unless that is the weather's warning."""
    schema = tool.inputs.properties[name]
    urgent = [fact for fact in known if ["indoor"] in fact.cues]
    readings = [(urgent, _implied), (known, _named), (known, _wished), (known, _implied)]
    for fact, read in ((fact, read) for some, read in readings for fact in some):
        value = _NOTHING if read is _implied and fact.is_overruled_by(facts.text) else read(fact, name, schema)
        if value is _NOTHING and read is _named:
            value = _whereabouts(fact, name, schema, tool, facts)
        if value is not _NOTHING and fits(tool, name, value):
            yield fact, value


def _choices(schema: Schema) -> list[Any]:
    return schema.choices or (schema.items.choices if schema.kind == "array" else [])


def _picked(schema: Schema, chosen: list[Any]) -> Any:
    return _NOTHING if not chosen else chosen if schema.kind == "array" else chosen[0]


def _has(spoken: list[str], wanted: list[str]) -> bool:
    return bool(wanted) and any(spoken[at : at + len(wanted)] == wanted for at in range(len(spoken)))


def _named(fact: Circumstance, name: str, schema: Schema) -> Any:
    """The fact is the very thing that the argument asks for."""
    if fact.headcount and schema.kind in ("integer", "number"):
        only_some = {"adult", "child", "children", "infant", "max", "min"} & set(terms(name))
        counts = slots.field_unit(name, schema) == "people" and (
            not only_some or (str(fact.value).isdigit() and "adult" in only_some)
        )
        return fact.headcount if counts else _NOTHING
    key, own = (set(terms(text)) for text in (fact.key, name))
    same = bool(own) and (key == own or key - _EMPTY_KEY_WORDS == own - _EMPTY_KEY_WORDS != set())
    of_the_user = bool(_THE_USER & set(words(f"{name} {schema.description}")))
    if fact.key in ("name", "full name"):
        same = "name" in own and of_the_user and not own & {"first", "last", "user"}
    elif key <= _OF_ANY_RECORD or (key & _CONTACT and not of_the_user):
        return _NOTHING
    if is_refusal(fact.key) != is_refusal(name):
        return _NOTHING
    if choices := _choices(schema):
        about = key & {*own, *terms(schema.description)} or any(word[:4] == other[:4] for word in key for other in own)
        spoken = [phrase for phrase, wanted in fact.phrases if wanted or is_refusal(name)]
        chosen = [
            one
            for one in choices
            if any(_has(terms(own), terms(str(one))) or str(one).casefold() == own.casefold() for own in spoken)
        ]
        return _picked(schema, chosen) if about else _NOTHING
    if not same or fact.key in _HERE:
        return _NOTHING
    return [fact.value] if schema.kind == "array" and not isinstance(fact.value, list) else fact.value


def _whereabouts(fact: Circumstance, name: str, schema: Schema, tool: Tool, facts: Facts) -> Any:
    """Where the user is: the start of a journey, and the place of anything else if the goal names none."""
    own = set(wording.spaced(name).split())
    wanted = fact.key in _HERE and schema.kind == "string" and name in tool.inputs.required and not own & _NOT_A_PLACE
    if not wanted or not (_PLACE_WORDS | {"origin"}) & {*own, *words(schema.description)}:
        return _NOTHING
    if own & {"origin", "start", "from", "pickup"}:
        return fact.value
    return (
        fact.value
        if own <= {"city", "place", "location", "town", "name"} and own != {"name"} and not facts.places
        else _NOTHING
    )


def _wished(fact: Circumstance, name: str, schema: Schema) -> Any:
    """Free preferences that mention one of the argument's choices, or the option itself."""
    wishes = [terms(phrase) for phrase, wanted in fact.phrases if wanted] if fact.is_taste else []
    if schema.kind == "boolean":
        return (
            True
            if any(_has(wish, cue) for wish in wishes for cue in map(terms, slots.cues_for(name, schema)))
            else _NOTHING
        )
    chosen = [
        choice
        for choice in _choices(schema)
        for wish in wishes
        if _has(wish, terms(str(choice)))
        and (not set(terms(str(choice))) <= _PLAIN or set(terms(f"{name} {schema.description}")) & set(wish))
    ]
    return _picked(schema, list(dict.fromkeys(chosen)))


def _implied(fact: Circumstance, name: str, schema: Schema) -> Any:
    about = terms(f"{name} {schema.description}")
    if schema.kind == "boolean":
        own = [word for cue in map(terms, slots.cues_for(name, schema)) for word in cue]
        refusing = re.match(r"(no|non|not|exclude|avoid|hide|without)\b", wording.spaced(name))
        # "Takes no children" has the word, and means the opposite.
        plain = (
            [] if re.search(r"\b(no|not|without|than|instead|except|exclud\w+)\b", schema.description, re.I) else about
        )
        return True if not refusing and any(_has(own, cue) or _has(plain, cue) for cue in fact.cues) else _NOTHING
    choices = _choices(schema)
    for meaning in fact.meanings if choices else ():
        graded = list(map(terms, meaning.grades.split())) if set(terms(meaning.about)) & set(about) else []
        if chosen := [one for one in choices if terms(str(one)) in [*fact.cues, *graded]]:
            return _picked(schema, chosen[:1])
        if meaning.thrift == 1 and {"sort", "order"} & set(about):
            by_price = [one for one in choices if re.search(r"price|cost|cheap|fare", str(one), re.IGNORECASE)]
            return _picked(
                schema,
                [one for one in by_price if not re.search(r"desc|^-|high.*low|highest", str(one), re.IGNORECASE)][:1],
            )
        if meaning.thrift and schema.get("x-price-order") and "price" in about:
            return choices[0 if meaning.thrift == 1 else -1]
    return _NOTHING
