"""Writes a call the small-model way: code fills in what is beyond doubt, and the model chooses or copies the rest."""

import re
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import fits
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner import slots
from plancanvas.planner.admission import admit, decoded
from plancanvas.planner.asks import quotations
from plancanvas.planner.facts import Facts
from plancanvas.planner.hints import hinted
from plancanvas.planner.linking import is_produced
from plancanvas.planner.needs import Need, has_key
from plancanvas.planner.planner import Planner, Unusable
from plancanvas.retrieval.text import fold, terms, words

_MOST_ASKED = 8
_LONGEST_READ = 1500
_PLACE_EXAMPLE = re.compile(r"['\"]((?!City)[A-Z][\w .]{1,30}, [A-Z][\w ]{1,20})['\"]")
_FREE_TEXT = {"query", "keyword", "keywords", "q"}
_CODE = re.compile(r"abbreviat|two-letter|\bcode\b|\bISO\b|symbol", re.IGNORECASE)
_PLACE_FORM = re.compile(r"\bCity, (?:State|Country)\b", re.IGNORECASE)


def warm_up(planner: Planner) -> None:
    """Has a small model read the start that its prompts share, so that the first goal need not wait for that."""
    planner.ask("fill_small", None, 1, fresh=True, goal="", tool="", arguments="")


def copied(planner: Planner, facts: Facts, clause: Facts, need: Need) -> Step:
    tool = need.tool
    call = _Call(planner, tool, facts, clause, need.among_others)
    settled = call.values({feed.argument for feed in need.feeds})
    for name, schema in tool.inputs.properties.items():
        shown = f"{{{name}}}" in (tool.summary or "") or name in tool.inputs.required
        unset = name not in settled and "default" in schema.keywords and not facts.rules_out(schema.get("default"))
        if shown and unset:
            settled |= _plausible(tool, {name: schema.get("default")}, facts)
    ordered = {name: settled.get(name) for name in [*tool.inputs.properties, *tool.inputs.required]}
    return admit(tool, ordered, facts, need.why, sourced=call.derived, guesses=False)


class _Call:
    def __init__(self, planner: Planner, tool: Tool, facts: Facts, clause: Facts, among_others: bool) -> None:
        self._planner, self._tool, self._facts, self._clause = planner, tool, facts, clause
        self._settled: dict[str, Any] = {}
        self._asked: dict[str, Any] = {}
        self._among_others = among_others
        self._own = clause if among_others else facts
        self.derived: set[str] = set()
        """The arguments that were worked out from the text rather than copied."""

    def values(self, skipped: set[str]) -> dict[str, Any]:
        tool = self._tool
        for name in sorted(tool.inputs.properties, key=lambda name: name not in tool.inputs.required):
            if name not in skipped:
                self._consider(name)
        self._narrow()
        if names := list(self._asked)[:_MOST_ASKED]:
            self._settled |= self._useful(
                _plausible(tool, self._ask(names), self._facts, self._clause if self._among_others else None)
            )
        self._reassign()
        for name in tool.inputs.required:
            if name in self._asked and (end := self._end_of_journey(name)):
                self._settled[name] = end
        spare = [one for one in quotations(self._own.text) if one not in pointers.canonical(self._settled)]
        unset = [name for name in self._free_texts() if name in tool.inputs.required and name not in self._settled]
        if len(spare) == len(unset) == 1 and fits(tool, unset[0], spare[0]):
            self._settled[unset[0]] = spare[0]
        return {name: self._in_full(name, value) for name, value in self._settled.items()}

    def _consider(self, name: str) -> None:
        tool, schema = self._tool, self._tool.inputs.properties[name]
        if schema.properties and (name in tool.inputs.required or len(tool.inputs.properties) == 1):
            part = tool.changed(parameters=schema.inlined(1))
            inner = _Call(self._planner, part, self._facts, self._clause, self._among_others)
            if values := inner.values(set()):
                self._settled[name] = values
                self.derived.add(name)
            return
        own = slots.offer(tool, name, self._clause)
        offer = own if own and own.values else slots.offer(tool, name, self._facts)
        if offer is None:
            if (plain := slots.labelled(tool, name, self._own)) is not None:
                self._settled[name] = plain
            elif self._worth_asking(name):
                longest = max([80, *map(len, quotations(self._facts.text))])
                self._asked[name] = {"maxLength": longest} | schema.inlined(2)
            return
        if offer.certain and not (self._is_taken(offer.values[0]) and not slots.flag_values(schema)):
            self._settled[name] = offer.values[0]
        elif offer.values and not isinstance(offer.values[0], list):
            self._asked[name] = {"enum": list(offer.values)}
        elif not offer.values and (schema.choices or schema.kind == "boolean"):
            read = self._facts if name in tool.inputs.required else self._own
            if (value := hinted(self._planner.index.embedder, tool, name, read)) is pointers.MISSING:
                return
            self._settled[name] = value
        if not all(map(self._facts.states, offer.values)) or not offer.values:
            self.derived.add(name)

    def _free_texts(self) -> list[str]:
        return [name for name, shape in self._asked.items() if shape.get("type") == "string" and "enum" not in shape]

    def _reassign(self) -> None:
        """A small model puts a name into the first optional gap. The words around it may speak for another."""
        tool, text = self._tool, self._facts.text
        optional = [name for name in self._free_texts() if name not in tool.inputs.required]
        for name in [name for name in optional if self._settled.get(name) in self._facts.names]:
            rivals = [name, *(other for other in optional if other not in self._settled)]
            if len(rivals) == 1 or set(terms(name)) & set(terms(text)):
                continue
            before, _, after = text.partition(self._settled[name])
            around = " ".join([*before.split()[-3:], "someone", *re.split(r"[.,?!]", after)[0].split()[:4]])
            told = [
                f"{wording.spaced(one)}: {tool.inputs.properties[one].description.partition('. ')[0]}" for one in rivals
            ]
            vectors = self._planner.index.embedder.embed([around, *told])
            self._settled[rivals[int((vectors[1:] @ vectors[0]).argmax())]] = self._settled.pop(name)

    def _end_of_journey(self, name: str) -> str:
        """The place after "from" or "to", where the model wrote nothing that the text bears out."""
        facts, schema = self._own, self._tool.inputs.properties[name]
        written = self._settled.get(name)
        if (written is not None and facts.supports(written)) or not re.search(
            r"\b(city|town|name)\b", schema.description
        ):
            return ""
        way = "from" if _starts_at(name) else "to" if {"to", "destination", "arrival"} & set(words(name)) else ""
        ends = [one for one in facts.names if way and facts.quotes(f"{way} {one}")]
        return ends[0] if len(ends) == 1 and fits(self._tool, name, ends[0]) else ""

    def _is_taken(self, value: Any) -> bool:
        return any(pointers.same(value, other) for other in self._settled.values())

    def _narrow(self) -> None:
        """A number that one argument has is not offered to another."""
        for name, shape in list(self._asked.items()):
            numbers = self._tool.inputs.properties[name].kind in ("integer", "number") and "enum" in shape
            left = [value for value in shape["enum"] if not self._is_taken(value)] if numbers else None
            if left:
                shape["enum"] = left
            elif numbers and name not in self._tool.inputs.required:
                del self._asked[name]

    def _worth_asking(self, name: str) -> bool:
        """A small model fills every gap with some word of the goal, so it is not shown gaps that it cannot fill."""
        tool, facts, schema = self._tool, self._facts, self._tool.inputs.properties[name]
        if wording.is_identifier(name):
            return has_key(facts.undated) or has_key(facts.undated, name)
        if schema.get("format") == "date-time":
            return bool(facts.days and facts.times)
        named = bool(set(terms(name)) & set(terms(facts.text)))
        if (
            is_produced(self._planner.index, tool, name)
            and not quotations(self._clause.text)
            and len(self._clause.names) < 2
        ):
            return False
        if slots.about_person(name, schema) and facts.names:
            return named or any(not facts.role(found) for found in facts.names)
        return name in tool.inputs.required or named or (schema.kind == "string" and not slots.is_technical(name))

    def _ask(self, names: list[str]) -> dict[str, Any]:
        tool, facts, clause = self._tool, self._facts, self._clause
        texts = [name for name in names if "enum" not in self._asked[name] and name in tool.inputs.required]
        # Of several places or requests in the goal, the clause says which are meant, if it names enough of them.
        by_place = len(facts.places) > 1 and len(clause.names) >= len(names) and clause.places
        enough = self._among_others and len(clause.names) + len(quotations(clause.text)) >= max(len(texts), 1)
        numbers = self._among_others and not texts and clause.quantities
        read = clause if by_place or enough or numbers or len(facts.text) > _LONGEST_READ else facts
        wanted = [name for name in texts if _FREE_TEXT & set(words(name))][:1]  # The model is too quick to say null.
        shape = {"type": "object", "properties": {name: self._asked[name] for name in names}, "required": wanted}
        reply = self._planner.ask(
            "fill_small", shape, 60 + 70 * len(names), goal=read.text[:_LONGEST_READ], **slots.describe(tool, names)
        )
        written = next((call.arguments for call in reply.calls if call.tool == tool.name), reply.value)
        if not isinstance(written, dict):
            raise Unusable(f"The model's arguments for {tool.name} are not a JSON object.")
        return {name: written.get(name) for name in names}

    def _useful(self, written: dict[str, Any]) -> dict[str, Any]:
        """Without optional values that only echo the tool, or a part of another value."""
        tool, kept = self._tool, dict[str, Any]()
        for name, value in written.items():
            others = [*self._settled.values(), *(item for key, item in written.items() if key != name)]
            said = set(terms(str(value))) if isinstance(value, str | int | float) else {""}
            earlier = {term for item in (*self._settled.values(), *kept.values()) for term in terms(str(item))}
            echo = said <= earlier | set(terms(f"{tool.name} {tool.description} {name}"))
            inside = any(said < set(terms(str(other))) for other in others)
            usual = pointers.same(value, tool.inputs.properties[name].get("default")) and not self._facts.states(value)
            if name in tool.inputs.required or not (echo or inside or usual):
                kept[name] = value
        return kept

    def _in_full(self, name: str, value: Any) -> Any:
        """A place with its state or country, where the description shows that form, or a name as its code."""
        description = self._tool.inputs.properties[name].description
        examples = _PLACE_EXAMPLE.findall(description)
        if not isinstance(value, str):
            return value
        if _CODE.search(description) and value.isupper() and len(value) <= 5:
            shortened = re.compile(".*".join(map(re.escape, value)), re.IGNORECASE)
            self.derived |= {name} if any(map(shortened.match, self._facts.names)) else set()
        town = value.partition(",")[0]
        if not (examples or _PLACE_FORM.search(description)) or re.search(r"\d", value) or not self._facts.quotes(town):
            return value
        if given := re.search(rf"{re.escape(town)}, [A-Z]\w+(?: [A-Z]\w+)?", self._facts.undated):
            return value if self._facts.quotes(value) and "," in value else given[0]
        if known := value if "," in value else next((one for one in examples if one.startswith(f"{value},")), ""):
            self.derived.add(name)
            return known
        shape = {"type": "object", "properties": {"place": {"type": "string", "maxLength": 60}}, "required": ["place"]}
        reply = self._planner.ask(
            "place_small", shape, 40, form="; ".join(examples[:2]) or "City, Country", place=value
        )
        full = reply.value.get("place") if isinstance(reply.value, dict) else None
        if not isinstance(full, str) or full.count(",") != 1 or not fits(self._tool, name, full):
            return value
        town, _, region = full.partition(",")
        if fold(town).startswith(fold(value) + " "):  # It wrote "New York City" for "New York".
            town, full = value, f"{value},{region}"
        if fold(town) != fold(value) and "".join(word[:1] for word in town.split()) != value.upper()[:2]:
            return value
        self.derived.add(name)
        return full


def _plausible(tool: Tool, written: dict[str, Any], facts: Facts, own: Facts | None = None) -> dict[str, Any]:
    """Mends a small model's usual slips: a place given as a person, the wrong end of a journey, one phrase twice."""
    kept: dict[str, Any] = {}
    for name, value in decoded(tool.inputs, written).items():
        schema = tool.inputs.properties[name]
        if not fits(tool, name, value):
            continue
        if isinstance(value, str):
            stray = facts.role(value) == "source" and not (own and own.quotes(value) and not own.places)
            if stray and not _takes_source(tool, name) and len(facts.places) == 1:
                value = facts.places[0]  # Where a journey starts is not where things happen.
            if _starts_at(name) and facts.quotes(f"to {value.partition(',')[0]}") and facts.role(value) != "source":
                continue
            twin = next(
                (other for other, text in kept.items() if isinstance(text, str) and fold(text) == fold(value)), None
            )
            if slots.about_person(name, schema) and (facts.role(value) or (facts.names and value.islower())):
                continue
            if twin is not None and (facts.role(value) == "source") == _takes_source(tool, twin):
                continue
            kept.pop(twin or "", None)
        kept[name] = value
    return {name: value for name, value in kept.items() if not pointers.is_placeholder(value)}


def _starts_at(name: str) -> bool:
    return bool({"from", "origin", "departure"} & set(words(name)))


def _takes_source(tool: Tool, name: str) -> bool:
    described = f"{wording.spaced(name)} {tool.inputs.properties[name].description}".lower().split()
    return _starts_at(name) or bool({"from", "origin", "source", "start", "starts"} & set(described))
