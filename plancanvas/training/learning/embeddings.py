"""Draws each goal's embedding towards its tools', and away from those of their look-alikes."""

import functools
import math
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from sentence_transformers import SentenceTransformer

from plancanvas.domain.tools.tool import Use
from plancanvas.evaluation.probes import made_by_code
from plancanvas.retrieval.index import Index, tool_text
from plancanvas.training.learning.exporting import export, quietly
from plancanvas.training.learning.fitting import LOADING, device, fit, loading, rounds, within_memory
from plancanvas.training.workshop import Workshop

_RATE = 6e-5
_GOALS_A_STEP = 48
_ROUNDS, _MOST_STEPS = 2, 800
_SHARPNESS = 20
_TEXTS_AT_ONCE = 16
_LONGEST = 128
_LOOK_ALIKES, _THE_SAME = 5, 0.97

_Batch = tuple[list[Use], list[str]]


class _Sentence(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> Any:
        return self.model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})["sentence_embedding"]


@within_memory()
def teach(base: Path, index: Index, uses: Sequence[Use], steps: int | None, out: Path, shop: Workshop) -> list[float]:
    with loading():
        model = SentenceTransformer(str(base), device=str(device()), model_kwargs=dict(LOADING))
    model.train()

    def embedded(texts: list[str]) -> torch.Tensor:
        """Texts of like length go together, as padding costs as much as words."""
        order, parts = sorted(range(len(texts)), key=lambda at: len(texts[at])), []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            own = [texts[at] for at in order[start : start + _TEXTS_AT_ONCE]]
            given = model.tokenizer(own, padding=True, truncation=True, max_length=_LONGEST, return_tensors="pt")
            parts.append(model(dict(given.to(device())))["sentence_embedding"])
        return torch.nn.functional.normalize(torch.cat(parts)[torch.tensor(order).argsort()].float())

    def loss_of(batch: _Batch) -> torch.Tensor:
        own, names = batch
        likeness = embedded([use.goal for use in own]) @ embedded([tool_text(index.catalog[name]) for name in names]).T
        shares = [[(name in use.tools) / len(use.tools) for name in names] for use in own]
        return torch.nn.functional.cross_entropy(_SHARPNESS * likeness.float(), torch.tensor(shares, device=device()))

    losses = fit([{"params": list(model.parameters()), "lr": _RATE}], _batches(index, uses, steps), loss_of, shop)
    full = shop.folder / "full.onnx"
    export(_Sentence(model), ["sentence_embedding"], base, full, shop)
    graph = onnx.load(full)
    del graph.graph.value_info[:]  # The quantizer infers shapes, and trips over the exporter's own.
    with quietly():
        quantize_dynamic(graph, out / "model_quantized.onnx", per_channel=True, reduce_range=True)
    full.with_name("tokenizer.json").replace(out / "tokenizer.json")
    return losses


def _batches(index: Index, uses: Sequence[Use], steps: int | None) -> list[_Batch]:
    used = {name for use in uses for name in use.tools}

    @functools.cache
    def look_alikes(name: str) -> list[str]:
        return [other for other, likeness in index.neighbours(name, _LOOK_ALIKES) if likeness < _THE_SAME]

    def one_round(seed: int) -> list[_Batch]:
        chance, batches = random.Random(seed), []
        mixed = chance.sample(uses, len(uses))
        for start in range(0, len(mixed), _GOALS_A_STEP):
            own = mixed[start : start + _GOALS_A_STEP]
            rivals = [chance.choice(alike) for use in own[::2] if (alike := look_alikes(use.tools[0]))]
            # A tool that is only ever the wrong answer would be driven away from every goal.
            for name in (name for name in dict.fromkeys(rivals) if name not in used):
                own += [Use(probe.text, (name,)) for probe in made_by_code(index.catalog[name])[:1]]
            batches.append((own, list(dict.fromkeys([*(name for use in own for name in use.tools), *rivals]))))
        return batches

    return rounds(one_round, steps or min(_MOST_STEPS, max(30, _ROUNDS * math.ceil(len(uses) / _GOALS_A_STEP))))
