"""Adds a token for each tool to a language model, and teaches it to answer a text with that token."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from plancanvas.domain.tools.tool import Use
from plancanvas.domain.values import wording
from plancanvas.retrieval.index import Index, tool_text
from plancanvas.retrieval.tool_tokens import WEIGHTS, asking
from plancanvas.training.learning.adapters import adapted, padded, trainable
from plancanvas.training.learning.exporting import export
from plancanvas.training.learning.fitting import by_length, device, fit, loading, rounds, within_memory
from plancanvas.training.workshop import Workshop

_RATE, _RATE_OF_TOKENS = 5e-4, 1e-3
_TOKENS_A_STEP = 800
_FEWEST_STEPS, _MOST_ROUNDS = 60, 6
_SHARPNESS = 10
_READ_AT_ONCE = 16

_Example = tuple[list[int], list[int]]
"""A prompt, and the rows of its tools."""


class _WithTools(torch.nn.Module):
    """A tool's row is its token's embedding both when it is read and when it is written. Its id is -1 - row."""

    def __init__(self, model: Any, rows: torch.Tensor, centre: torch.Tensor) -> None:
        super().__init__()
        self.model, self.rows, self.centre = model, torch.nn.Buffer(rows), torch.nn.Buffer(centre)

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each tool's logit after the text, and the log-probability of each word of it but the first."""
        words = ids.clamp(min=0)
        read = torch.where(
            ids[..., None] < 0, self.rows[(-1 - ids).clamp(min=0)], self.model.get_input_embeddings()(words)
        )
        hidden = self.model.base_model(inputs_embeds=read, use_cache=False).last_hidden_state[0]
        odds = self.model.get_output_embeddings()(hidden).log_softmax(-1)
        return (hidden[-1] - self.centre) @ self.rows.T, odds.gather(1, words.roll(-1, 1).T)[:-1, 0]


@within_memory()
def teach(base: Path, index: Index, uses: Sequence[Use], steps: int | None, out: Path, shop: Workshop) -> list[float]:
    with loading():
        model, tokenizer = adapted(base), Tokenizer.from_file(str(base / "tokenizer.json"))
    inner, tools = model.get_base_model(), list(index.catalog.values())

    def states(prompts: list[list[int]]) -> torch.Tensor:
        hidden: torch.Tensor = inner.base_model(padded(prompts), use_cache=False).last_hidden_state
        return hidden[range(len(prompts)), [len(prompt) - 1 for prompt in prompts]]

    # Each token starts as the mean of its name's, turned towards what the model makes of its description.
    described = [asking(tokenizer, tool_text(tool)) for tool in tools]
    with torch.no_grad():
        parts = [described[start : start + _READ_AT_ONCE] for start in range(0, len(tools), _READ_AT_ONCE)]
        read = shop.each("Reading the descriptions", parts, lambda part: states(part).tolist())
        seen = torch.cat([torch.tensor(part, device=device()) for part in read])
        centre, table = seen.mean(0), inner.get_input_embeddings().weight
        named = [table[tokenizer.encode(f" {wording.tool_label(tool)}").ids].mean(0) for tool in tools]
        turn = _SHARPNESS * (seen - centre) / (seen - centre).square().sum(1).mean().clamp(min=1e-6)
    rows = torch.nn.Parameter(torch.stack(named) + turn)

    def loss_of(batch: list[_Example]) -> torch.Tensor:
        shares = torch.zeros(len(batch), len(tools), device=device())
        for share, (_, own) in zip(shares, batch, strict=True):
            share[own] = 1 / len(own)
        logits = (states([prompt for prompt, _ in batch]) - centre) @ rows.T
        return torch.nn.functional.cross_entropy(logits.float(), shares)

    known = [(prompt, [row]) for row, prompt in enumerate(described)]
    known += [(asking(tokenizer, wording.tool_label(tool)), [row]) for row, tool in enumerate(tools)]
    goals = [(asking(tokenizer, use.goal), [index.row[name] for name in use.tools]) for use in uses]
    # The descriptions stay among the goals, or the tools that have none would be forgotten.
    stages = [known, goals + known[: len(tools)]] if goals else [known]
    groups = [{"params": trainable(model), "lr": _RATE}, {"params": [rows], "lr": _RATE_OF_TOKENS}]
    staged = [_batches(own, steps and (steps + at) // len(stages)) for at, own in enumerate(stages)]
    losses = fit(groups, [batch for own in staged for batch in own], loss_of, shop)
    export(_WithTools(model.merge_and_unload(), rows.detach(), centre), ["tools", "odds"], base, out / WEIGHTS, shop)
    return losses[-len(staged[-1]) :]  # Those of two stages do not compare.


def _batches(examples: list[_Example], steps: int | None) -> list[list[_Example]]:
    def one_round(seed: int) -> list[list[_Example]]:
        return by_length(examples, lambda example: len(example[0]), _TOKENS_A_STEP, seed)

    count = len(one_round(0))
    return rounds(one_round, count * min(_MOST_ROUNDS, math.ceil(_FEWEST_STEPS / count)) if steps is None else steps)
