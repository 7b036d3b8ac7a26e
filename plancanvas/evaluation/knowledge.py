"""After ToolSense: whether a model with tool tokens finds its tools for real goals, and whether it knows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import Any

from plancanvas.domain.values import wording
from plancanvas.evaluation import rewording
from plancanvas.evaluation.audit import Audit, attempt
from plancanvas.evaluation.probes import ORIGINS, Probe, shuffled
from plancanvas.evaluation.scoring import estimate
from plancanvas.models.hub import Progress
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import sentences
from plancanvas.retrieval.tool_tokens import ToolTokens

_MOST_PROBES, _MOST_QUIZZED = 200, 50
_OPTIONS = 4


def with_knowledge(audit: Audit, progress: Progress) -> Audit:
    return replace(audit, tokens=_knowledge(audit, audit.index.tokens, progress)) if audit.index.tokens else audit


def _knowledge(audit: Audit, tokens: ToolTokens, progress: Progress) -> dict[str, Any]:
    index = audit.index
    names = [name for name in shuffled(audit.outcomes) if name in tokens.row and _purpose(index, name)]
    asked = [one.probe for name in names for one in audit.outcomes[name][:1] if one.probe.kind != "code"][:_MOST_PROBES]
    names = [probe.tool for probe in asked] or names[:_MOST_PROBES]
    wordy = [Probe(f"I am looking for a tool that does this: {_purpose(index, name)}", name, "code") for name in names]
    terse = (rewording.vaguer(rewording.shorter(_purpose(index, name)), index.keywords.rarity) for name in names)
    realistic = asked or [Probe(text, name, "code") for text, name in zip(terse, names, strict=True)]
    report: dict[str, Any] = {"without_token": index.without_token(), "probes": len(names), "cut": audit.cut}
    if names:
        progress("Searching with wordy and realistic goals", None)
        report["realistic_goals"] = realistic[0].kind
        for name, own in (("tokens", index), ("ordinary", index.with_trained(None, None).with_usage(()))):
            high, low = (_recall(own, probes, audit.cut) for probes in (wordy, realistic))
            report[name] = {"wordy": high, "realistic": low, "fall": round(high - low, 1)}
    if len(names) >= _OPTIONS:
        report |= _quiz(index, tokens, names[:_MOST_QUIZZED], progress)
    return report


def _purpose(index: Index, name: str) -> str:
    return wording.clip(" ".join(sentences(index.catalog[name].description)[:1]), 160)


def _recall(index: Index, probes: Sequence[Probe], cut: int) -> float:
    return round(100 * fmean(len(attempt(index, probe).ahead) < cut for probe in probes), 1)


def _quiz(index: Index, tokens: ToolTokens, names: list[str], progress: Progress) -> dict[str, Any]:
    """Each question is also put with the tool's name, which shows what a model of this size can answer at all.

    So small a model favours one letter, and says Yes to all. So a choice is the description that the tool makes
    likelier by most, and the half of the statements that it is surest of count as Yes.
    """
    purposes = [_purpose(index, name) for name in names]
    usual = [tokens.odds("The tool", "here", False, " does this:", f" {own}") for own in purposes]
    found: dict[str, dict[str, Any]] = {"multiple_choice": {"chance": 100 / _OPTIONS}, "yes_no": {"chance": 50.0}}
    for key, by_token in (("by_token", True), ("by_name", False)):
        picked, sure = [], []
        for at, name in enumerate(names):
            progress(f"Quizzing the model on its tools, {wording.spaced(key)}", at / len(names))
            tool = name if by_token else wording.tool_label(index.catalog[name])
            options = [(at + step) % len(names) for step in range(_OPTIONS)]
            gains = [
                tokens.odds("The tool", tool, by_token, " does this:", f" {purposes[own]}") - usual[own]
                for own in options
            ]
            picked.append(float(gains[0] > max(gains[1:])))
            for own in options[:2]:
                question = f" do this: “{purposes[own]}”? Yes or No?\nAnswer:"
                yes, no = (
                    tokens.odds("Question: Does the tool", tool, by_token, question, word) for word in (" Yes", " No")
                )
                sure.append(yes - no)
        middle = median(sure)
        found["multiple_choice"][key] = estimate(picked)
        found["yes_no"][key] = estimate([float((own > middle) == (at % 2 == 0)) for at, own in enumerate(sure)])
    knows = all(own["by_token"]["low"] > own["chance"] for own in found.values())
    partly = any(own["by_token"]["low"] > own["chance"] for own in found.values())
    verdict = "It knows its tools" if knows else "It knows its tools in part" if partly else "It only finds its tools"
    beaten = "both quizzes" if knows else "one quiz of two" if partly else "neither quiz"
    return found | {"verdict": f"{verdict}: given a tool's token, it does better than chance in {beaten}."}


def in_words(report: dict[str, Any]) -> Iterator[str]:
    for key, name in (("tokens", "By tokens"), ("ordinary", "The ordinary way, with no usage")):
        if own := report.get(key):
            figures = "{wordy:g}% on wordy goals and {realistic:g}% on realistic ones".format(**own)
            yield f"{name}: Recall@{report['cut']} is {figures}."
    if kind := report.get("realistic_goals"):
        yield f"The {report['probes']} realistic goals were {ORIGINS[kind]}."
    for key, name in (("multiple_choice", "Multiple choice"), ("yes_no", "Yes or no")):
        if own := report.get(key):
            token, plain = own["by_token"]["mean"], own["by_name"]["mean"]
            yield f"{name}: {token:g}% right by token and {plain:g}% by name; chance is {own['chance']:g}%."
    yield report.get("verdict", "Too few of the audited tools have a token and a description for a quiz.")
