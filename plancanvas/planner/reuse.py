"""Reuses a large model's choice of tools for a goal that is all but the same. Arguments are never reused."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import Any

from plancanvas.planner.planner import Planner

_SIMILAR = 0.95
_MOST_KEPT = 20
_NEGATED = re.compile(r"\b(?:no|not|without|avoid|never|except|instead of|\w+n['’]t)\s+\w+(?:\s+\w+)?", re.IGNORECASE)


class SimilarGoals:
    """Embeddings hardly notice a "no", so two goals must also negate the same words and find the same sure tools."""

    def __init__(self, planner: Planner, goal: str, alike: Sequence[Any]) -> None:
        sameness = [planner.index.catalog.version, _NEGATED.findall(goal.lower()), *alike]
        self._key = "choices " + hashlib.sha256(json.dumps(sameness, default=str).encode()).hexdigest()
        self._planner, self._goal = planner, goal

    def _kept(self) -> list[dict[str, Any]]:
        kept: list[dict[str, Any]] = json.loads(self._planner.model.recall(self._key) or "[]")
        return kept

    def recall(self) -> list[dict[str, Any]] | None:
        for earlier in reversed(self._kept()):
            one, other = self._planner.index.embedder.embed([self._goal, earlier["goal"]])
            if one @ other > _SIMILAR:
                return [
                    need | {"need": need["need"] if need["need"] in self._goal else ""} for need in earlier["needs"]
                ]
        return None

    def keep(self, needs: list[dict[str, Any]]) -> None:
        entry = {"goal": self._goal, "needs": needs}
        self._planner.model.keep(self._key, json.dumps([*self._kept(), entry][-_MOST_KEPT:]))
