"""Settles which tools a goal needs: a small model confirms what retrieval doubts, and a large one chooses."""

import json
from dataclasses import replace

from plancanvas.domain import wording
from plancanvas.domain.tool import Tool
from plancanvas.planner.circumstances import circumstances
from plancanvas.planner.facts import Facts
from plancanvas.planner.needs import Need, likely_needs, need_of
from plancanvas.planner.planner import MOST_TOOLS_SHOWN, Planner, Unusable, entries, list_of
from plancanvas.planner.reuse import SimilarGoals
from plancanvas.planner.rivals import rivals, suited
from plancanvas.planner.tailoring import bearing_on
from plancanvas.planner.wiring import wired
from plancanvas.retrieval.index import Index

_MOST_DOUBTS = 4
_YES_WEIGHT = 0.35
_ALONE = 0.54
_PLAIN_YES = 0.9
_FAINT = 0.08
_BESIDE_OTHERS = 0.62


def choose(planner: Planner, facts: Facts) -> list[Need]:
    """What the text needs, most important first."""
    needs = _choose_small(planner, facts) if planner.model.small else _choose_large(planner, facts)
    if any(need.written is not None for need in needs):
        return needs
    if planner.model.small:
        needs = wired(planner.index, facts, [_suited(planner, facts, need) for need in needs])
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


def _choose_small(planner: Planner, facts: Facts) -> list[Need]:
    sure, doubts = likely_needs(planner.index, facts)
    if not sure and (gist := facts.gist(facts.text)):
        doubts = _for_whole_goal(planner.index, facts, gist, doubts)
    confirmed: list[Need] = []
    served: set[str] = set()
    for need in doubts[:_MOST_DOUBTS]:
        if any(other.tool == need.tool for other in sure + confirmed):
            served.add(need.clause)
        elif need.clause not in served and _fits(planner, need, _BESIDE_OTHERS if sure or confirmed else _ALONE):
            served.add(need.clause)
            confirmed.append(need)
    stated = sorted(
        (need for need in sure + confirmed if need.kind == "stated"), key=lambda need: facts.text.find(need.clause)
    )
    several = len({need.clause for need in stated}) > 1
    return [replace(need, among_others=several) for need in stated] + [need for need in sure if need.kind != "stated"]


def _for_whole_goal(index: Index, facts: Facts, gist: str, doubts: list[Need]) -> list[Need]:
    """Where the parts point to one tool or none, the model is shown the whole goal."""
    if len({need.clause for need in doubts}) > 1 and doubts[0].tool != doubts[1].tool:
        return doubts
    if doubts:
        return [replace(need, clause=facts.text) for need in doubts[:2]]
    name, score = index.matches(gist, 1)[0]
    return [replace(need_of(index.catalog[name], False, facts.text), doubt=score)] if score >= _FAINT else []


def _fits(planner: Planner, need: Need, enough: float) -> bool:
    """Retrieval's score and the model's Yes are weighed together: each errs where the other does not."""
    if enough > _ALONE and (need.doubt or 0) + _YES_WEIGHT < enough:
        return False
    tool = wording.clip(need.tool.description or wording.tool_label(need.tool), 200)
    try:
        yes = planner.yes("fits_small", goal=wording.clip(need.clause, 300), tool=tool)
        plain = enough == _ALONE and _PLAIN_YES <= yes < 1  # A bare Yes, without a probability, is not that plain.
        return plain or (yes > 0.5 and (need.doubt or 0) + _YES_WEIGHT * yes >= enough)
    except Unusable as error:
        if error.outcome != "text":
            raise
        return False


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
            need = need_of(tool, answer.get("implied") is True, str(answer.get("need") or facts.text))
            needs.append(Need(tool, need.kind, need.clause, need.why, answer.get("arguments")))
    if answers and not needs:
        raise Unusable(f"The model chose {answers[0].get('tool')}, which is not one of the tools offered.")
    return needs
