"""Audits a catalog: which tools their own probes miss, which are mistaken for each other, and how robust it is."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Any

from pydantic import TypeAdapter

from plancanvas.domain.tools.tool import Use
from plancanvas.evaluation import rewording
from plancanvas.evaluation.contrast import contrast
from plancanvas.evaluation.probes import Probe, held_out, made_by_code, shuffled
from plancanvas.models.hub import Progress
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import goal_key

INCOMPARABLE = "The goals that the retriever was trained on are no probes, so this score does not compare with others."

_DEPTH = 20
_OUT_OF_REACH = 60
_MOST_TOOLS_PROBED_TWICE = 2000
_ROBUSTNESS_SAMPLE = 300
_MOST_CONFUSIONS = 500
_WEAK_CATEGORY = 0.7


@dataclass(frozen=True)
class ProbeOutcome:
    probe: Probe
    ahead: tuple[str, ...]
    """The wrong tools that came before the right one, as far as the search went."""

    @property
    def score(self) -> float:
        """100 for first place, 50 for second, and so on."""
        return 100 / (len(self.ahead) + 1) if len(self.ahead) < _DEPTH else 0


def cut_for(index: Index) -> int:
    """A tool counts as found within this many places. In a small catalog, fifth would be no feat."""
    return max(1, min(5, len(index.names) // 5))


def attempt(index: Index, probe: Probe) -> ProbeOutcome:
    found = [name for name, _ in index.search(probe.text, _DEPTH + len(probe.also)) if name not in probe.also]
    return ProbeOutcome(probe, tuple(found[: found.index(probe.tool)] if probe.tool in found else found))


def _mean(outcomes: Sequence[ProbeOutcome]) -> float:
    return round(fmean(outcome.score for outcome in outcomes), 1) if outcomes else 0.0


@dataclass(frozen=True)
class Audit:
    index: Index
    """It has learnt from no goal that is a probe."""
    outcomes: Mapping[str, Sequence[ProbeOutcome]]
    """For each tool that was audited."""
    robustness: dict[str, Any]
    tokens: dict[str, Any] | None = None
    """What a model with tool tokens knows."""

    @property
    def score(self) -> float:
        return round(fmean(map(_mean, self.outcomes.values())), 1)

    def score_of(self, name: str) -> float:
        return _mean(self.outcomes[name])

    @property
    def cut(self) -> int:
        return cut_for(self.index)

    def _found(self, name: str) -> bool:
        return 2 * sum(len(outcome.ahead) < self.cut for outcome in self.outcomes[name]) > len(self.outcomes[name])

    @cached_property
    def categories(self) -> list[dict[str, Any]]:
        members = defaultdict(list)
        for name in self.outcomes:
            if group := self.index.catalog[name].category or self.index.catalog[name].app:
                members[group].append(name)
        rows: list[dict[str, Any]] = [
            {
                "category": group,
                "tools": len(names),
                "missed": sum(not self._found(name) for name in names),
                "score": round(fmean(map(self.score_of, names)), 1),
            }
            for group, names in members.items()
        ]
        return sorted(rows, key=lambda row: row["score"])

    @cached_property
    def gaps(self) -> list[dict[str, Any]]:
        """Tools, the worst first, and then categories."""
        tools = [self._gap(name) for name in sorted(self.outcomes, key=self.score_of) if not self._found(name)]
        weak = [row for row in self.categories if row["missed"] > (1 - _WEAK_CATEGORY) * row["tools"]]
        return tools + [
            {"kind": "category", **row, "why": f"{row['missed']} of its {row['tools']} tools cannot be found."}
            for row in weak
        ]

    def _gap(self, name: str) -> dict[str, Any]:
        gap = {"kind": "tool", "tool": name, "score": self.score_of(name)}
        if not self.outcomes[name]:
            return gap | {"why": "It has no description and no usage, so it can be found only by its name."}
        worst = min(self.outcomes[name], key=lambda outcome: outcome.score)
        missed = sum(len(outcome.ahead) >= self.cut for outcome in self.outcomes[name])
        probes = f"{missed} of its {count} probes" if (count := len(self.outcomes[name])) > 1 else "Its one probe"
        why = f"{probes} did not bring it into the first {self.cut}."
        return gap | {"why": why, "probe": worst.probe.text, "found": list(worst.ahead[:3])}

    @cached_property
    def confusions(self) -> list[dict[str, Any]]:
        """Pairs of which one came first for the other's probe, and look-alikes that only just escaped that."""
        mistakes: dict[tuple[str, ...], list[ProbeOutcome]] = defaultdict(list)
        for name, outcomes in self.outcomes.items():
            for outcome in outcomes:
                if outcome.ahead:
                    mistakes[tuple(sorted((name, outcome.ahead[0])))].append(outcome)
            for other, _ in self.index.look_alikes(name):
                mistakes.setdefault(tuple(sorted((name, other))), [])
        measured = [(pair, *self._severity(pair, wrong), wrong) for pair, wrong in mistakes.items()]
        catalog, rarity = self.index.catalog, self.index.keywords.rarity
        return [
            {
                "tools": list(pair),
                "rate": rate,
                "likeness": likeness,
                "probe": wrong[0].probe.text if wrong else None,
                "difference": contrast(catalog[pair[0]], catalog[pair[1]], rarity),
            }
            for pair, rate, likeness, wrong in sorted(measured, key=lambda row: -row[1] - row[2])[:_MOST_CONFUSIONS]
        ]

    def _severity(self, pair: tuple[str, ...], wrong: list[ProbeOutcome]) -> tuple[float, float]:
        tried = sum(len(self.outcomes.get(name, ())) for name in pair)
        return round(len(wrong) / max(tried, 1), 2), round(self.index.likeness(*pair), 2)

    def redescribed(self, name: str, description: str) -> "Audit":
        """The same probes with that description in place. It can draw other tools' probes, and so lower the total."""
        index = self.index.over(self.index.catalog.redescribed({name: description}))

        def again(old: ProbeOutcome) -> ProbeOutcome:
            if name != old.probe.tool and name not in old.ahead:
                scores = index.scores(old.probe.text)
                if (scores > scores[index.row[name]]).sum() >= _OUT_OF_REACH:
                    return old
            return attempt(index, old.probe)

        outcomes = {tool: list(map(again, own)) for tool, own in self.outcomes.items()}
        if name in outcomes and not outcomes[name]:
            outcomes[name] = [attempt(index, probe) for probe in made_by_code(index.catalog[name])]
        return replace(self, index=index, outcomes=outcomes)

    def comparison(self, name: str, description: str) -> dict[str, Any]:
        after = self.redescribed(name, description)
        worse = [tool for tool in self.outcomes if tool != name and after.score_of(tool) < self.score_of(tool)]
        own = {"before": self.score_of(name), "after": after.score_of(name)} if name in self.outcomes else {}
        whole = {"catalog_before": self.score, "catalog_after": after.score, "worse": worse}
        return {"tool": name, "description": description} | own | whole

    def to_json(self) -> dict[str, Any]:
        outcomes = [outcome for own in self.outcomes.values() for outcome in own]
        tiers = dict.fromkeys(outcome.probe.tier for outcome in outcomes)
        return {
            "score": self.score,
            "tools": len(self.index.names),
            "audited": len(self.outcomes),
            "probes": dict(Counter(outcome.probe.kind for outcome in outcomes)),
            "tiers": {tier: _mean([one for one in outcomes if one.probe.tier == tier]) for tier in tiers},
            "gaps": self.gaps,
            "confusions": self.confusions,
            "robustness": self.robustness,
            "categories": self.categories,
        } | ({"tokens": self.tokens} if self.tokens else {})


_Packed = TypeAdapter(tuple[Mapping[str, Sequence[ProbeOutcome]], dict[str, Any], dict[str, Any] | None])


def packed(done: Audit) -> str:
    return json.dumps(_Packed.dump_python((done.outcomes, done.robustness, done.tokens)))


def unpacked(content: str, index: Index, progress: Progress) -> Audit:
    """The index is that of the catalog that was audited. Here it forgets the goals that are probes."""
    outcomes, robustness, tokens = _Packed.validate_python(json.loads(content))
    probes = {goal_key(one.probe.text) for own in outcomes.values() for one in own}
    uses = (use for use in (index.lessons.uses if index.lessons else ()) if goal_key(use.goal) not in probes)
    return Audit(index.with_usage(uses, progress), outcomes, robustness, tokens)


def audit(
    index: Index,
    uses: Sequence[Use] = (),
    limit: int | None = None,
    write: Callable[[str], list[Probe]] | None = None,
    progress: Progress = lambda *_: None,
) -> Audit:
    """Of all tools, or a sample of `limit`. `write` has a model make a tool's probes, in place of code."""
    sample = set(shuffled(index.names)[:limit])
    names = [name for name in index.names if name in sample]
    seen = {use for use in uses if index.card and index.card.has_seen(use.goal)}
    held, rest = held_out([use for use in uses if use not in seen], index.catalog, sample)
    index = index.with_usage([*rest, *(use for use in uses if use in seen)], progress)
    probes = defaultdict(list)
    for probe in held:
        probes[probe.tool].append(probe)
    outcomes = {}
    for number, name in enumerate(names):
        progress("Probing the tools", number / len(names))
        own = probes[name] + (write(name) if write else [])
        own = own or made_by_code(index.catalog[name])[: 1 if len(names) > _MOST_TOOLS_PROBED_TWICE else None]
        outcomes[name] = [attempt(index, probe) for probe in own]
    return Audit(index, outcomes, _robustness(index, [one for own in outcomes.values() for one in own], progress))


def _robustness(index: Index, outcomes: list[ProbeOutcome], progress: Progress) -> dict[str, Any]:
    by_text = {outcome.probe.text: outcome for outcome in outcomes}
    sample = [by_text[text] for text in shuffled(by_text)[:_ROBUSTNESS_SAMPLE]]
    changes: dict[str, Callable[[str], str]] = {
        "shorter": rewording.shorter,
        "vaguer": lambda text: rewording.vaguer(text, index.keywords.rarity),
        "reworded": rewording.reworded,
    }
    found: dict[str, Any] = {"probes": len(sample), "score": _mean(sample)}
    for number, (name, change) in enumerate(changes.items()):
        progress("Rewording the probes", number / len(changes))
        score = _mean([attempt(index, replace(one.probe, text=change(one.probe.text))) for one in sample])
        found[name] = {"score": score, "drop": round(found["score"] - score, 1)}
    return found
