"""Groups tools by app and by category, so that a request's domain can count before its tool does."""

from collections.abc import Sequence

import numpy as np

from plancanvas.models.embeddings import Vectors, unit


class Domains:
    def __init__(self, labels: Sequence[str | None], vectors: Vectors) -> None:
        """A tool without a label is a domain of its own."""
        numbers: dict[str | int, int] = {}
        self.of = np.array(
            [numbers.setdefault(label or row, len(numbers)) for row, label in enumerate(labels)], dtype=np.intp
        )
        self.sizes = np.bincount(self.of)
        summed = np.zeros((len(numbers), vectors.shape[1]), dtype=np.float32)
        np.add.at(summed, self.of, vectors)
        self.centres = unit(summed)

    def evidence(self, rows: Sequence[int], scores: Vectors, query: Vectors) -> list[Vectors]:
        """For each of these tools: its domain's best score among them, its nearness to the query, and its size."""
        own = self.of[rows]
        best = np.where(own[:, None] == own, scores, -1).max(axis=1)
        return [best, self.centres[own] @ query, np.log(self.sizes[own], dtype=np.float32)]
