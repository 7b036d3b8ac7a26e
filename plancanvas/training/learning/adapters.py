"""A language model with LoRA adapters, which are all that training changes in it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM

from plancanvas.errors import ModelError
from plancanvas.training.learning.fitting import LOADING, device

_RANK = 16


def adapted(base: Path) -> Any:
    model = AutoModelForCausalLM.from_pretrained(base, **LOADING)
    if type(model).__name__ not in (model.config.architectures or ()):
        raise ModelError("it is no language model that writes text, as a SmolLM is.")
    return get_peft_model(model, LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear")).to(device())


def trainable(model: Any) -> list[torch.Tensor]:
    return [weight for weight in model.parameters() if weight.requires_grad]


def padded(rows: Sequence[Sequence[int]], filler: int = 0) -> torch.Tensor:
    """On the right, where a causal model's real tokens never see it."""
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device())
