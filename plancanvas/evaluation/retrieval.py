"""Recall and nDCG of the retriever on cases, beside its baselines and stage by stage."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from statistics import fmean
from typing import Any

from plancanvas.evaluation.cases import Case
from plancanvas.models.hub import Progress
from plancanvas.retrieval.index import DEFAULT, Index, Stages

CUTS = (1, 3, 5, 10, 20)

_NOTHING = Stages(**{stage.name: False for stage in fields(Stages)})
_BASELINES = {"bm25": replace(_NOTHING, keywords=True), "embeddings": replace(_NOTHING, meaning=True)}


@dataclass(frozen=True)
class Measured:
    metrics: dict[str, Any]
    found: list[list[str]]
    """The best tools for each case, in order."""


def recall(found: Sequence[str], wanted: Collection[str], cut: int) -> float:
    return len(set(found[:cut]) & set(wanted)) / len(set(wanted))


def ndcg(found: Sequence[str], wanted: Collection[str], cut: int) -> float:
    gain = sum(1 / math.log2(place + 2) for place, name in enumerate(found[:cut]) if name in wanted)
    return gain / sum(1 / math.log2(place + 2) for place in range(min(cut, len(set(wanted)))))


def ladder(index: Index) -> dict[str, Stages]:
    """Each stage that has something to work with, switched on beside those before it."""
    stages = replace(_NOTHING, meaning=True, keywords=True)
    steps = {"hybrid": stages}
    needs = {"tool2vec": index.lessons, "tokens": index.tokens, "classifier": index.lessons}
    for name in ("clauses", "tool2vec", "refiner", "domains", "tokens", "classifier"):
        if needs.get(name, True):
            steps[name] = stages = replace(stages, **{name: True})
    return steps


def measure(index: Index, cases: Sequence[Case], progress: Progress = lambda *_: None) -> Measured:
    steps = ladder(index)
    found: dict[str, list[list[str]]] = {name: [] for name in _BASELINES | steps}
    for number, case in enumerate(cases):
        progress("Searching", number / len(cases))
        for name, stages in (_BASELINES | steps).items():
            found[name].append([tool for tool, _ in index.search(case.goal, max(CUTS), stages)])
    scores = {name: _scores(rankings, cases) for name, rankings in found.items()}
    on = {name: getattr(DEFAULT, name, True) for name in steps}
    last = [name for name in steps if on[name]][-1]
    sets: dict[str, list[int]] = {}
    for number, case in enumerate(cases):
        if case.tools and "set" in case.more:
            sets.setdefault(str(case.more["set"]), []).append(number)
    metrics = {
        "cases": len(cases),
        "scored": sum(bool(case.tools) for case in cases),
        "tools": len(index.names),
        "usage": len(index.lessons.uses) if index.lessons else 0,
        **({"without_token": index.without_token()} if index.tokens else {}),
        **scores[last],
        "baselines": {name: scores[name] for name in _BASELINES},
        "stages": {
            name: scores[name] | {"on": on[name], "adds": _gains(scores[name], scores[before])}
            for before, name in zip(["embeddings", *steps], steps, strict=False)
        },
        "sets": {
            name: {"cases": len(rows)} | _scores([found[last][row] for row in rows], [cases[row] for row in rows])
            for name, rows in sorted(sets.items())
        },
    }
    return Measured(metrics, found[last])


def misses(cases: Sequence[Case], measured: Measured, cut: int) -> Iterator[tuple[Case, list[str], list[str]]]:
    """Each case with its tools that are not among the first `cut`, and with what was found."""
    for case, found in zip(cases, measured.found, strict=True):
        if missed := [name for name in case.tools or () if name not in found[:cut]]:
            yield case, missed, found


def _scores(rankings: Sequence[Sequence[str]], cases: Sequence[Case]) -> dict[str, float]:
    """In percent. Cases without a tool to find are left out."""
    scored = [(found, case.tools) for found, case in zip(rankings, cases, strict=True) if case.tools]
    return {
        f"{metric.__name__}@{cut}": round(100 * fmean(metric(found, wanted, cut) for found, wanted in scored), 1)
        for metric in (recall, ndcg)
        for cut in CUTS
        if scored
    }


def _gains(after: dict[str, float], before: dict[str, float]) -> dict[str, float]:
    return {key: round(after[key] - before[key], 1) for key in after if key.endswith(("@5", "@10"))}
