"""A multi-label classifier over goals, with a learned vector for each tool that has been used enough."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from plancanvas.models.embeddings import Vectors, unit

CONFIDENT = 0.7
FEWEST_USES = 8

_FEWEST_TOOLS = 5
_STEPS = 200
_BATCH = 512
_RATE = 0.05


class Classifier:
    def __init__(self, goals: Vectors, pairs: Sequence[tuple[int, int]], tool_count: int) -> None:
        """`pairs` hold the row of a goal and of a tool that it used."""
        rows, tools = np.array(sorted(set(pairs)), dtype=np.intp).reshape(-1, 2).T
        self._tool_count = tool_count
        self._known = np.flatnonzero(np.bincount(tools, minlength=tool_count) >= FEWEST_USES)
        if len(self._known) < _FEWEST_TOOLS:  # It would have seen too little of what the tools are not for.
            self._known = self._known[:0]
        labels = csr_array((np.ones(len(rows), np.float32), (rows, tools)), (len(goals), tool_count))[:, self._known]
        self._weights = _fitted(goals[np.unique(rows)], labels[np.unique(rows)])

    def confident(self, queries: Vectors) -> Vectors:
        """For each tool, its highest probability over the queries if that is `CONFIDENT`, and otherwise 0."""
        probability = expit(queries @ self._weights[:-1] + self._weights[-1]).max(axis=0)
        found = np.zeros(self._tool_count, dtype=np.float32)
        found[self._known] = np.where(probability >= CONFIDENT, probability, 0)
        return found


def _fitted(goals: Vectors, labels: csr_array) -> Vectors:
    """Logistic regression for all tools at once, from each one's mean goal. The last row holds the biases.

    scikit-learn fits one label at a time over every goal; a fixed number of Adam steps bounds the time instead.
    """
    weights = np.vstack([16 * unit(labels.T @ goals).T, np.full(labels.shape[1], -10)]).astype(np.float32)
    inputs = np.hstack([goals, np.ones((len(goals), 1), np.float32)])
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    chance = np.random.default_rng(0)
    for step in range(1, _STEPS + 1 if labels.shape[1] else 0):
        batch = chance.integers(len(goals), size=_BATCH)
        slope = inputs[batch].T @ (expit(inputs[batch] @ weights) - labels[batch].toarray())
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        weights -= _RATE * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
    return weights
