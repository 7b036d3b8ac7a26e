"""Writes a call the small-model way: code fills in what is beyond doubt, and the model chooses or copies the rest."""

from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import fits
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner import slips, slots
from plancanvas.planner.admission import admit
from plancanvas.planner.asks import quotations
from plancanvas.planner.facts import Facts
from plancanvas.planner.hints import hinted
from plancanvas.planner.linking import is_produced
from plancanvas.planner.needs import Need, has_key
from plancanvas.planner.places import as_described
from plancanvas.planner.planner import Planner, Unusable
from plancanvas.retrieval.text import terms, words

_MOST_ASKED = 8
_LONGEST_READ = 1500
_FREE_TEXT = {"query", "keyword", "keywords", "q"}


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
            settled |= slips.plausible(tool, {name: schema.get("default")}, facts)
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
        settled, facts = self._settled, self._facts
        if names := list(self._asked)[:_MOST_ASKED]:
            written = slips.plausible(tool, self._ask(names), facts, self._clause if self._among_others else None)
            settled |= slips.useful(tool, written, settled, facts)
        optional = [name for name in self._free_texts() if name not in tool.inputs.required]
        settled = self._with_missed(slips.reassigned(self._planner.index.embedder, tool, settled, optional, facts))
        for name, value in settled.items():
            if isinstance(value, str) and (full := as_described(self._planner, tool, name, value, facts)):
                settled[name] = full
                self.derived.add(name)
        return settled

    def _with_missed(self, settled: dict[str, Any]) -> dict[str, Any]:
        """With the required values that the model passed over: the ends of a journey, and a lone quotation."""
        tool, asked = self._tool, [name for name in self._tool.inputs.required if name in self._asked]
        ends = {name: slips.end_of_journey(tool, name, settled.get(name), self._own) for name in asked}
        settled = settled | {name: end for name, end in ends.items() if end}
        spare = [one for one in quotations(self._own.text) if one not in pointers.canonical(settled)]
        unset = [name for name in self._free_texts() if name in asked and name not in settled]
        if len(spare) == len(unset) == 1 and fits(tool, unset[0], spare[0]):
            settled[unset[0]] = spare[0]
        return settled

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
