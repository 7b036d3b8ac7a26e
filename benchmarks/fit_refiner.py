"""Fits the refiner's weights, and measures it on each set when that set's source is left out of the fit.

With --write, the weights fitted on all sets replace those in the package.
"""

import json
import sys
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from benchmarks import data
from plancanvas.retrieval.refiner import WEIGHTS

# A fixed pull towards the plain hybrid score. It is what keeps the refiner from hurting on an unseen catalog.
_ANCHOR = 8.0
_DECAY = 0.003
_SCALE = 25.0

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Query:
    run: str
    source: str
    evidence: Array
    first_stage: Array
    right: Array
    wanted: int


def queries() -> tuple[list[str], list[Query]]:
    found, kinds = [], []
    for run, (name, usage, _) in data.RUNS.items():
        index = data.index(name, usage)
        for case in data.cases(name):
            reading = index.read(case.goal)
            rows = reading.shortlist()
            evidence = index.refiner.evidence(reading, rows, domains=True)
            kinds = list(evidence)
            right = np.array([index.names[row] in (case.tools or ()) for row in rows], dtype=float)
            source = str(case.more["set"] if name == "pooled" else name).split("_")[0]
            table = np.array(list(evidence.values()), dtype=float).T
            found.append(Query(run, source, table, reading.combined[rows].astype(float), right, len(case.tools or ())))
    return kinds, found


def fit(kinds: list[str], examples: list[Query]) -> Array:
    """Listwise softmax, with each run counting the same."""
    examples = [query for query in examples if query.right.any()]
    table = np.vstack([query.evidence for query in examples])
    spread = table.std(axis=0) + 1e-9
    table /= spread
    sizes = [len(query.right) for query in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    runs = [query.run for query in examples]
    shares = np.array([1 / runs.count(run) / len(set(runs)) for run in runs])
    target = np.concatenate([query.right / query.right.sum() for query in examples])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp(table @ weights)
        chance = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        share = np.repeat(shares, sizes)
        value = -(share * target) @ np.log(chance) + _DECAY * weights @ weights
        return value, table.T @ (share * (chance - target)) + 2 * _DECAY * weights

    weights: Array = minimize(loss, np.zeros(len(kinds)), jac=True, method="L-BFGS-B").x / spread
    weights[kinds.index("hybrid")] += _ANCHOR
    return weights / _SCALE


def recall(query: Query, scores: Array, cut: int) -> float:
    return float(100 * query.right[np.argsort(-scores, kind="stable")[:cut]].sum() / query.wanted)


def main() -> None:
    kinds, examples = queries()
    weights = fit(kinds, examples)
    unseen = {
        source: fit(kinds, [query for query in examples if query.source != source])
        for source in {query.source for query in examples}
    }
    print(
        "| Set | Measure | Without the refiner | Fitted without its source | Fitted on all |",
        "| --- " * 5 + "|",
        sep="\n",
    )
    for run, (_, _, cut) in data.RUNS.items():
        own = [query for query in examples if query.run == run]
        figures = [
            fmean(recall(query, query.first_stage, cut) for query in own),
            fmean(recall(query, query.evidence @ unseen[query.source], cut) for query in own),
            fmean(recall(query, query.evidence @ weights, cut) for query in own),
        ]
        print(f"| {run} | R@{cut} |", " | ".join(f"{figure:.1f}" for figure in figures), "|")
    if "--write" in sys.argv:
        rounded = {kind: round(float(weight), 4) for kind, weight in zip(kinds, weights, strict=True)}
        WEIGHTS.write_text(json.dumps(rounded, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
