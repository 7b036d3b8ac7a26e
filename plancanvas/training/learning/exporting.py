"""Writes a trained model as ONNX, which the product runs without PyTorch."""

import contextlib
import logging
import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path

import torch

from plancanvas.training.workshop import Workshop


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """ONNX's tools have much advice, and none of it for our users."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def export(model: torch.nn.Module, outputs: list[str], base: Path, file: Path, shop: Workshop) -> None:
    """The model takes the token ids of one text, of any length."""
    shop.progress("Writing the model, which can take a minute or two", None)
    shutil.copyfile(base / "tokenizer.json", file.with_name("tokenizer.json"))
    with quietly(), torch.no_grad():
        torch.onnx.export(
            model.cpu().eval(),
            (torch.arange(1, 8)[None],),
            file,
            input_names=["input_ids"],
            output_names=outputs,
            dynamic_shapes=({1: torch.export.Dim.AUTO},),
            verbose=False,
        )
