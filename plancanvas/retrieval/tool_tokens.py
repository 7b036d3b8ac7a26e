"""A language model with a token for each tool, which ranks tools by how likely it is to answer with theirs."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from plancanvas.errors import ModelError
from plancanvas.models.embeddings import Vectors, onnx_session

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WEIGHTS = "tokens.onnx"

_LONGEST = 160


def asking(tokenizer: "Tokenizer", text: str) -> list[int]:
    """The prompt that a tool's token follows."""
    parts = (f"Request: {text[: _LONGEST * 12]}", "\nThe tool for this is about")
    return [token for part in parts for token in tokenizer.encode(part, add_special_tokens=False).ids[:_LONGEST]]


class ToolTokens:
    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        from tokenizers import Tokenizer

        self.row = {name: row for row, name in enumerate(names)}
        for name in (own for own in ("tokenizer.json", WEIGHTS) if not (folder / own).is_file()):
            raise ModelError(f"{folder} has lost its {name}. Train the tokens again.")
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnx_session(folder / WEIGHTS)
        except Exception as error:  # Neither library has a common base for its failures.
            raise ModelError(f"The tool tokens in {folder} are damaged; train them again. ({error})") from None
        self.logits = functools.lru_cache(maxsize=500)(self._logits)

    def _run(self, output: str, ids: list[int]) -> Vectors:
        found: Vectors = self._session.run([output], {"input_ids": np.array([ids], dtype=np.int64)})[0]
        return found

    def _logits(self, text: str) -> Vectors:
        return self._run("tools", asking(self._tokenizer, text))

    def reordered(self, text: str, names: Sequence[str], scores: Vectors) -> Vectors:
        """Tools with a token share out their places by its odds alone. Any other keeps the place that it has."""
        rows = np.array([row for row, name in enumerate(names) if name in self.row], dtype=np.intp)
        logits = self.logits(text)[[self.row[names[row]] for row in rows]]
        places = -np.linspace(0, 1e-3, len(rows), dtype=np.float32) - np.sort(-scores[rows])  # No two are equal.
        changed = scores.copy()
        changed[rows[np.argsort(-logits, kind="stable")]] = places
        return changed

    def odds(self, start: str, tool: str, by_token: bool, middle: str, end: str) -> float:
        """The log-probability of `end` after the rest, in which the tool stands as its token or else in words."""

        def ids(text: str) -> list[int]:
            return self._tokenizer.encode(text, add_special_tokens=False).ids

        named = [-1 - self.row[tool]] if by_token else ids(f" {tool}")
        return float(self._run("odds", [*ids(start), *named, *ids(middle), *ids(end)])[-len(ids(end)) :].sum())
