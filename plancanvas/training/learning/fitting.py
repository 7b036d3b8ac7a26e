"""The one training loop: on a GPU if there is one, and saved as it goes."""

import contextlib
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

import torch
import transformers

from plancanvas.errors import ModelError
from plancanvas.settings import Settings
from plancanvas.training.workshop import Workshop

Batch = TypeVar("Batch")

LOADING: dict[str, Any] = {"dtype": torch.float32, "use_safetensors": True, "use_kernels": False}
"""Weights in other formats can hold code, and kernels are code that Transformers would fetch from the hub."""

_SECONDS_BETWEEN_SAVES = 20
_WARMING = 0.05

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@contextlib.contextmanager
def within_memory() -> Iterator[None]:
    """A GPU can run out anywhere: as the model loads, in a step, or when the optimizer first needs room."""
    try:
        yield
    except torch.OutOfMemoryError:
        raise ModelError(
            "The GPU has too little free memory for this model. Choose a smaller base, "
            "or set CUDA_VISIBLE_DEVICES=-1 to go on without the GPU."
        ) from None


@contextlib.contextmanager
def loading() -> Iterator[None]:
    torch.manual_seed(0)
    torch.set_num_threads(Settings.load().threads or torch.get_num_threads())
    try:
        yield
    except torch.OutOfMemoryError:
        raise
    except Exception as error:  # Transformers has no common base for its failures.
        raise ModelError(f"Cannot train from that base: {str(error).partition(chr(10))[0][:300]}") from None


def by_length(items: Sequence[Batch], length: Callable[[Batch], int], room: int, seed: int) -> list[list[Batch]]:
    """Batches of like length, each of about `room` tokens, in an order that only the seed decides."""
    chance = random.Random(seed)
    batches: list[list[Batch]] = []
    for item in sorted(items, key=lambda item: length(item) * chance.uniform(0.9, 1.1)):
        if not batches or length(item) * (len(batches[-1]) + 1) > room:
            batches.append([])
        batches[-1].append(item)
    chance.shuffle(batches)
    return batches


def rounds(one_round: Callable[[int], list[Batch]], steps: int) -> list[Batch]:
    """That many batches, from as many rounds through the data as it takes, each with its own seed."""
    return list(islice(chain.from_iterable(map(one_round, range(steps))), steps))


def fit(
    groups: list[dict[str, Any]], batches: Sequence[Batch], loss_of: Callable[[Batch], torch.Tensor], shop: Workshop
) -> list[float]:
    """Takes a step for each batch, and returns each one's loss. `groups` hold the `params` and their `lr`."""
    weights = [weight for group in groups for weight in group["params"]]
    optimizer, rates = torch.optim.AdamW(groups, weight_decay=0), [group["lr"] for group in groups]
    file, losses, where = shop.folder / "state.pt", list[float](), weights[0].device.type
    if file.exists():
        state = torch.load(file, map_location="cpu", weights_only=True)
        for weight, saved in zip(weights, state["weights"], strict=True):
            weight.data.copy_(saved)
        optimizer.load_state_dict(state["optimizer"])
        losses = state["losses"]
    halved = where == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    saved_at, count = time.monotonic(), len(batches)
    for step in shop.timed("Training" if where == "cpu" else "Training on the GPU", len(losses), count):
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min((step + 1) / math.ceil(_WARMING * count), 1 - step / count)
        torch.manual_seed(step)
        # A cast that was cached for a pass without gradients would leave the next pass without them too.
        with torch.autocast(where, torch.bfloat16, enabled=halved, cache_enabled=False):
            loss = loss_of(batches[step])
        torch.autograd.backward(loss)
        if not loss.isfinite():
            raise ModelError("The training broke down: its loss is no longer a number. Try another base.")
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        shop.note_losses(losses)
        if (count - step - 1) % math.ceil(count / 10) == 0 or time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
            draft = file.with_suffix(".new")
            with draft.open("wb") as opened:
                torch.save({"weights": weights, "optimizer": optimizer.state_dict(), "losses": losses}, opened)
            draft.replace(file)
            saved_at = time.monotonic()
    return losses
