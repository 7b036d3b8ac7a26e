"""What a model adds to an audit on request: goals, probes in three tiers, multiple choice, better descriptions."""

from collections.abc import Iterator, Sequence
from typing import Any

from plancanvas.domain.tools.tool import Tool, Use
from plancanvas.domain.values import wording
from plancanvas.evaluation.audit import Audit
from plancanvas.evaluation.probes import Probe, is_indexed, shuffled
from plancanvas.models.hub import Progress
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.retrieval.text import terms

_TIERS = {
    "one tool": ("one specific request that this tool serves", 0),
    "ambiguous": ("one short, vague request that any of these tools could serve", 2),
    "broad": ("one large project goal for which all of these tools would be needed", 3),
}
_VOICES = (
    "a question that this tool answers",
    "an order that this tool carries out",
    "a problem that this tool solves",
)
GOALS_A_TOOL = len(_VOICES)


def _listing(tools: Sequence[Tool]) -> str:
    return "\n".join(f"- {wording.tool_label(tool)}: {wording.clip(tool.description, 200)}" for tool in tools)


def _text(planner: PlannerCore, prompt: str, key: str, length: int, **values: Any) -> str:
    """One text from the model; empty, with a notice, if its reply is of no use."""
    shape = {"type": "object", "properties": {key: {"type": "string", "maxLength": length}}, "required": [key]}
    try:
        value = planner.ask(prompt, shape, 20 + length // 2, **values).value
    except Unusable as error:
        planner.notify(str(error))
        return ""
    return wording.clip(value[key], length) if isinstance(value, dict) and isinstance(value.get(key), str) else ""


def _request(planner: PlannerCore, tools: Sequence[Tool], kind: str) -> str:
    text = _text(planner, "write_request", "request", 200, tools=_listing(tools), kind=kind)
    return text if terms(text) and not any(is_indexed(text, tool) for tool in tools) else ""


def written_usage(planner: PlannerCore, names: Sequence[str], progress: Progress = lambda *_: None) -> Iterator[Use]:
    """Up to three goals for each tool."""
    for number, name in enumerate(names):
        progress("Writing goals", number / len(names))
        goals = dict.fromkeys(_request(planner, [planner.index.catalog[name]], voice) for voice in _VOICES)
        yield from (Use(goal, (name,)) for goal in goals if goal)


def written_probes(planner: PlannerCore, name: str) -> list[Probe]:
    """A probe of each tier. None is a goal that the planner's index has learnt from."""
    index = planner.index
    learnt = {use.goal.casefold() for use in index.lessons.uses} if index.lessons else set()
    probes = []
    for tier, (kind, company) in _TIERS.items():
        others = tuple(other for other, _ in index.neighbours(name, company))
        text = _request(planner, [index.catalog[tool] for tool in (name, *others)], kind)
        if text and text.casefold() not in learnt:
            probes.append(Probe(text, name, "model", others, tier))
    return probes


def multiple_choice(planner: PlannerCore, audit: Audit, pairs: int, progress: Progress) -> dict[str, Any]:
    """Whether the model picks the right one of a confused pair and its neighbours, for a probe of each."""
    index, questions = audit.index, []
    confusions = audit.confusions[:pairs]
    for number, confusion in enumerate(confusions):
        progress("Asking the model to choose", number / len(confusions))
        for name in confusion["tools"]:
            for probe in [one.probe for one in audit.outcomes.get(name, ()) if one.probe.tier == "one tool"][:1]:
                near = [other for other, _ in index.neighbours(name, 4) if other not in probe.also]
                options = shuffled(list(dict.fromkeys([*confusion["tools"], *near]))[:4])
                chosen = _choice(planner, probe.text, [index.catalog[option] for option in options])
                questions.append({"probe": probe.text, "options": options, "tool": name, "chosen": chosen})
    right = sum(question["chosen"] == question["tool"] for question in questions)
    return {"asked": len(questions), "right": right, "questions": questions}


def _choice(planner: PlannerCore, goal: str, tools: list[Tool]) -> str | None:
    names = [tool.name for tool in tools]
    listing = "\n".join(f"- {tool.name}: {wording.clip(tool.description, 200)}" for tool in tools)
    shape = {"type": "object", "properties": {"tool": {"enum": names}}, "required": ["tool"]}
    try:
        value = planner.ask("pick_tool", shape, 80, goal=goal, tools=listing).value
    except Unusable:
        return None
    return value["tool"] if isinstance(value, dict) and value.get("tool") in names else None


def better_description(planner: PlannerCore, audit: Audit, name: str) -> str:
    """The model sees no probe, so the score of what it writes is a fair one."""
    tool, lessons = audit.index.catalog[name], audit.index.lessons
    goals = [wording.clip(use.goal, 150) for use in (lessons.uses if lessons else ()) if name in use.tools][:3]
    arguments = [
        " ".join(
            filter(None, [wording.spaced(own), schema.description and f"({wording.clip(schema.description, 60)})"])
        )
        for own, schema in list(tool.inputs.properties.items())[:6]
    ]
    return _text(
        planner,
        "describe_tool",
        "description",
        300,
        name=wording.tool_label(tool) + (f", in {wording.clip(tool.app, 60)}" if tool.app else ""),
        description=wording.clip(tool.description, 300) or "none",
        arguments=", ".join(arguments) or "none",
        goals=" | ".join(goals) or "none",
        rival=_listing([audit.index.catalog[other] for other, _ in audit.index.neighbours(name, 1)])[2:] or "none",
    )


def better_descriptions(planner: PlannerCore, audit: Audit, count: int, progress: Progress) -> list[dict[str, Any]]:
    """For the tools that scored worst, each with its own score and the catalog's, before and after."""
    worst = [name for name in sorted(audit.outcomes, key=audit.score_of)[:count] if audit.score_of(name) < 100]
    offers = {}
    for number, name in enumerate(worst):
        progress("Writing descriptions", number / len(worst))
        if text := better_description(planner, audit, name):
            offers[name] = text
    return [audit.comparison(name, text) for name, text in offers.items()]
