"""Chooses the tools that a goal needs, named or implied."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from plancanvas.domain import wording
from plancanvas.domain.tool import Tool
from plancanvas.planner.circumstances import circumstances
from plancanvas.planner.facts import Facts
from plancanvas.planner.planner import MOST_TOOLS_SHOWN, Planner, Unusable, entries, list_of
from plancanvas.planner.reuse import SimilarGoals
from plancanvas.planner.rivals import interchangeable, rivals, suited
from plancanvas.planner.tailoring import bearing_on
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import clauses, terms

Kind = Literal["stated", "implied", "follow-up", "alternative"]

_SURE = 0.52
_NEARLY_SURE = 0.35
_POSSIBLE = 0.22
_IMPLIED = 0.5
_MOST_DOUBTS = 4
_IMPLIED_WORTH = 0.5
_FULL_THRIFT = 1.5
_KEY = re.compile(r"\b[A-Za-z]+-?\d+\w*|#\d+|\bid\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Need:
    tool: Tool
    kind: Kind
    clause: str
    """The words of the goal that give rise to it."""
    why: str
    written: dict[str, Any] | None = None
    """The arguments, where the model answered with a whole call."""


def has_key(text: str) -> bool:
    """Whether the text seems to give the identifier of a record."""
    return _KEY.search(text) is not None


def _need(tool: Tool, implied: bool, clause: str) -> Need:
    quoted = f"“{wording.clip(clause, 80)}”"
    if implied:
        return Need(tool, "implied", clause, f"{wording.sentence(quoted)} usually calls for this.")
    return Need(tool, "stated", clause, f"You asked: {quoted}.")


def likely_needs(index: Index, facts: Facts) -> tuple[list[Need], list[Need]]:
    """By retrieval alone: the needs that are sure, and those that a model should confirm."""
    stated: list[Need] = []
    implied: dict[str, Need] = {}
    doubts: list[tuple[float, Need]] = []
    for clause in clauses(facts.text):
        situation = facts.gist(clause, "a place")
        hinted = [name for name, score in index.ranked(index.implied(situation), 8) if situation and score >= _IMPLIED]
        for name in hinted:
            implied.setdefault(name, _need(index.catalog[name], True, clause))
        gist = facts.gist(clause)
        for rank, (name, score) in enumerate(index.matches(gist, 2) if gist else ()):
            need = _need(_leader(index, index.catalog[name], clause), False, clause)
            if score >= _SURE or (rank == 0 and score >= _NEARLY_SURE and _names_a_choice(need.tool, gist)):
                stated.append(need)
                break
            if score >= _POSSIBLE and not hinted:
                doubts.append((score - rank, need))
    named = [need.tool for need in stated]
    sure = stated + [need for need in implied.values() if not any(interchangeable(need.tool, tool) for tool in named)]
    return sure, [need for _, need in sorted(doubts, key=lambda doubt: -doubt[0])]


def _names_a_choice(tool: Tool, text: str) -> bool:
    """Whether all that the text says is one of the tool's choices, as "parks" is a kind of sight."""
    choices = (choice for schema in tool.inputs.properties.values() for choice in schema.choices)
    return any(terms(str(choice)) == terms(text) for choice in choices)


def _leader(index: Index, tool: Tool, clause: str) -> Tool:
    """A booking starts with its search, unless the text says what to book."""
    leaders = [name for name in tool.follows if name in index.catalog]
    return index.catalog[leaders[0]] if leaders and not has_key(clause) else tool


def choose(planner: Planner, facts: Facts) -> list[Need]:
    """What the text needs, most important first."""
    needs = _choose_small(planner, facts) if planner.model.small else _choose_large(planner, facts)
    if any(need.written is not None for need in needs):
        return needs
    needs = [_suited(planner, facts, need) for need in needs] if planner.model.small else needs
    chosen = {need.tool.name for need in needs}
    return needs + [
        Need(tool, "follow-up", leader.clause, f"Acts on the result of “{wording.tool_label(leader.tool)}”.")
        for leader in needs
        for tool in planner.index.catalog.followers(leader.tool.name)
        if tool.name not in chosen
    ]


def _suited(planner: Planner, facts: Facts, need: Need) -> Need:
    """Of tools that do the same job, the one that the context speaks for, unless the goal names one."""
    known = circumstances(facts.context, facts.days[0].value if facts.days else None)
    others = rivals(planner.index, need.tool, domain_first=planner.domain_first) if known else []
    tool, fact = suited(planner.index, [need.tool, *others], need.clause, known) if others else (need.tool, "")
    return replace(need, tool=tool, why=need.why + f" This tool was chosen {wording.fact_label(fact)}." * bool(fact))


def relevance(index: Index, facts: Facts, need: Need) -> float:
    """How much the goal asks for it. What is only implied counts for less than what is said."""
    row = index.row[need.tool.name]
    if need.kind == "implied":
        return _IMPLIED_WORTH * max(_IMPLIED, float(index.implied(facts.gist(need.clause, "a place"))[row]))
    return float(index.scores(facts.gist(need.clause) or need.clause)[row])


def worthwhile(index: Index, facts: Facts, needs: list[Need], thrift: float) -> list[Need]:
    """Without the calls whose relevance is under their cost α, weighted by `thrift`. The best one always stays."""
    gains = {
        need: relevance(index, facts, need) - _FULL_THRIFT * thrift * need.tool.alpha
        for need in needs
        if thrift and need.kind != "follow-up"
    }
    kept = {need.tool.name for need, gain in gains.items() if gain >= min(0, max(gains.values()))}
    return [
        need
        for need in needs
        if not gains or need.tool.name in kept or (need.kind == "follow-up" and kept & set(need.tool.follows))
    ]


def _choose_small(planner: Planner, facts: Facts) -> list[Need]:
    sure, doubts = likely_needs(planner.index, facts)
    confirmed: list[Need] = []
    served: set[str] = set()
    for need in doubts[:_MOST_DOUBTS]:
        if any(other.tool == need.tool for other in sure + confirmed):
            served.add(need.clause)
        elif need.clause not in served and _fits(planner, need):
            served.add(need.clause)
            confirmed.append(need)
    stated = sorted(
        (need for need in sure + confirmed if need.kind == "stated"), key=lambda need: facts.text.find(need.clause)
    )
    return stated + [need for need in sure if need.kind != "stated"]


def _fits(planner: Planner, need: Need) -> bool:
    tool = wording.clip(need.tool.description or wording.tool_label(need.tool), 200)
    reply = planner.ask("fits_small", None, 1, goal=need.clause, tool=tool)
    return reply.yes > 0.5 if reply.yes is not None else reply.text.lower().startswith("yes")


def shortlist(index: Index, facts: Facts) -> list[Tool]:
    """The tools that a large model is shown."""
    sure = [need.tool.name for need in likely_needs(index, facts)[0]]
    following = [tool.name for name in sure for tool in index.catalog.followers(name)]
    found = [name for name, _ in index.search(facts.text, MOST_TOOLS_SHOWN)]
    return [index.catalog[name] for name in dict.fromkeys(sure + following + found)][:MOST_TOOLS_SHOWN]


def _choose_large(planner: Planner, facts: Facts) -> list[Need]:
    offered = {tool.name: tool for tool in shortlist(planner.index, facts)}
    fields = {"need": {"type": "string"}, "tool": {"enum": list(offered)}, "implied": {"type": "boolean"}}
    listing = "\n".join(f"- {name}: {wording.clip(tool.description, 300)}" for name, tool in offered.items())
    context = json.dumps(bearing_on(planner.index, list(offered.values()), facts.context, facts), ensure_ascii=False)
    similar = SimilarGoals(
        planner, facts.text, [context, [need.tool.name for need in likely_needs(planner.index, facts)[0]]]
    )
    answers = similar.recall()
    if answers is None or not all(answer["tool"] in offered for answer in answers):
        reply = planner.ask(
            "choose_large", list_of("needs", fields), 800, goal=facts.text, tools=listing, context=context
        )
        answers = [{"tool": call.tool, "arguments": call.arguments} for call in reply.calls] or entries(reply, "needs")
        if answers and all(answer.keys() == fields.keys() and str(answer["tool"]) in offered for answer in answers):
            similar.keep([answer | {"need": str(answer["need"])} for answer in answers])
    needs = []
    for answer in answers[: 2 * MOST_TOOLS_SHOWN]:
        if tool := offered.get(str(answer.get("tool"))):
            need = _need(tool, answer.get("implied") is True, str(answer.get("need") or facts.text))
            needs.append(Need(tool, need.kind, need.clause, need.why, answer.get("arguments")))
    if answers and not needs:
        raise Unusable(f"The model chose {answers[0].get('tool')}, which is not one of the tools offered.")
    return needs
