"""Teaches a chat model the right replies to the planner's prompts, and writes it as GGUF."""

import math
import random
import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer

from plancanvas.models.chat import Message, with_preamble
from plancanvas.models.embedded import convert
from plancanvas.models.profiles import EMBEDDED_CONTEXT
from plancanvas.training.learning.adapters import adapted, padded, trainable
from plancanvas.training.learning.fitting import by_length, fit, loading, rounds, within_memory
from plancanvas.training.lessons import Lesson
from plancanvas.training.workshop import Workshop

_RATE = 4e-4
_TOKENS_A_STEP = 800
_FEWEST_STEPS, _MOST_ROUNDS = 120, 3
_UNSCORED = -100


@dataclass(frozen=True)
class _Batch:
    start: list[int]
    """What its prompts all begin with. That is most of each, so it is read once, and without gradients."""
    rests: list[tuple[list[int], list[int]]]
    """The rest of each prompt, and its reply."""


@within_memory()
def teach(
    base: Path, lessons: Sequence[Lesson], preamble: str, steps: int | None, out: Path, shop: Workshop
) -> list[float]:
    with loading():
        model, tokenizer = adapted(base), AutoTokenizer.from_pretrained(base)
    inner = model.get_base_model()

    def loss_of(batch: _Batch) -> torch.Tensor:
        with torch.no_grad():
            past = inner.model(padded([batch.start]), use_cache=True).cache
            past.batch_repeat_interleave(len(batch.rests))
        given = padded([(rest + reply)[:-1] for rest, reply in batch.rests])
        wanted = padded([[_UNSCORED] * (len(rest) - 1) + reply for rest, reply in batch.rests], _UNSCORED)
        hidden = inner.model(given, cache=past).last_hidden_state[wanted != _UNSCORED]
        return torch.nn.functional.cross_entropy(inner.lm_head(hidden).float(), wanted[wanted != _UNSCORED])

    batches = _batches(tokenizer, lessons, preamble, steps)
    losses = fit([{"params": trainable(model), "lr": _RATE}], batches, loss_of, shop)
    shop.progress("Writing the model", None)
    merged = shop.folder / "merged"
    merged.mkdir(exist_ok=True)
    for name in (name for name in (*convert.DESCRIPTIONS, convert.TEMPLATE) if (base / name).exists()):
        shutil.copyfile(base / name, merged / name)
    weights = model.merge_and_unload().named_parameters()
    save_file({name: weight.detach().cpu() for name, weight in weights}, merged / "model.safetensors")
    convert.whole(merged, out, shop.progress)
    shutil.rmtree(merged)
    return losses


def _batches(tokenizer: Any, lessons: Sequence[Lesson], preamble: str, steps: int | None) -> list[_Batch]:
    def tokens(messages: Sequence[Message]) -> list[int]:
        shown = with_preamble(messages, preamble)
        return list(tokenizer.apply_chat_template(shown, add_generation_prompt=True, return_dict=False))

    alike = defaultdict(list)
    for lesson in lessons:
        reply = [*tokenizer.encode(lesson.reply, add_special_tokens=False), tokenizer.eos_token_id]
        if len(prompt := tokens(lesson.messages)) + len(reply) <= EMBEDDED_CONTEXT:
            alike[lesson.messages[0]["content"]].append((prompt, reply))

    def one_round(seed: int) -> list[_Batch]:
        batches = []
        for pairs in alike.values():
            columns = zip(*(prompt[:-1] for prompt, _ in pairs), strict=False)
            start = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
            rests = [(prompt[len(start) :], reply) for prompt, reply in pairs]
            cut = by_length(rests, lambda pair: len(pair[0]) + len(pair[1]), _TOKENS_A_STEP, seed)
            batches += [_Batch(start, own) for own in cut]
        return random.Random(seed).sample(batches, len(batches))

    count = len(one_round(0))
    return rounds(one_round, steps or count * min(_MOST_ROUNDS, math.ceil(_FEWEST_STEPS / count)))
