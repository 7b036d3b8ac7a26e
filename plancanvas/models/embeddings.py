"""Turns text into unit vectors with an ONNX sentence model."""

import functools
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from plancanvas.errors import ModelError, unloadable
from plancanvas.models import hub

Vectors = NDArray[np.float32]

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_LONGEST = 256


class Embedder(Protocol):
    name: str

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit row for each text."""


class OnnxEmbedder:
    def __init__(self, name: str, cache: Path, progress: hub.Progress) -> None:
        from tokenizers import Tokenizer

        folder = _folder(name, cache, progress)
        weights = _weights_in(folder)
        if weights is None:
            lacks = "model.onnx or model_quantized.onnx" if (folder / "tokenizer.json").is_file() else "tokenizer.json"
            raise ModelError(f"{name} is not an ONNX embedding model: it has no {lacks}.")
        # A folder that has been written anew holds another model, to which no cached vector belongs.
        self.name = f"{name} {weights.stat().st_mtime_ns}" if Path(name).expanduser().is_dir() else name
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_LONGEST)
            self._session = onnx_session(weights)
        except ImportError as error:
            raise ModelError(unloadable("ONNX Runtime", error)) from None
        except Exception as error:  # Neither library has a common base for its failures.
            raise ModelError(f"Cannot load the embedding model {name}, whose files may be damaged: {error}") from None
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._vector = functools.lru_cache(maxsize=20_000)(self._run)

    def embed(self, texts: Sequence[str]) -> Vectors:
        # One text at a time: a quantised model scales by batch, which would make a vector depend on its neighbours.
        return np.stack([self._vector(text) for text in texts]) if texts else self.embed([""])[:0]

    def _run(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text[: _LONGEST * 12]).ids or [0]], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        return unit(output.mean(axis=0) if output.ndim == 2 else output)


class SpellingEmbedder:
    """Stands in when no embedding model can be had: texts are near if they share runs of letters."""

    name = "spelling"
    _SIZE = 1024

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = np.zeros((len(texts), self._SIZE), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            padded = f" {text.casefold().replace('_', ' ')} "
            vector[[zlib.crc32(padded[at : at + 4].encode()) % self._SIZE for at in range(len(padded) - 3)]] = 1
        return unit(vectors)


def onnx_session(weights: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Spinning threads would take the cores from the chat model between calls.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])


def unit(vectors: NDArray[np.floating]) -> Vectors:
    scaled: Vectors = (vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)).astype(np.float32)
    return scaled


def _weights_in(folder: Path) -> Path | None:
    found = (folder / name for name in _WEIGHTS if (folder / name).is_file())
    return next(found, None) if (folder / "tokenizer.json").is_file() else None


def _folder(name: str, cache: Path, progress: hub.Progress) -> Path:
    if (local := Path(name).expanduser()).is_dir():
        return local
    if not hub.is_repository(name):
        raise ModelError(f'PLANCANVAS_EMBEDDINGS is "{name}", which is neither a folder nor a hub repository.')
    with hub.model_folder(cache, name) as folder:
        if _weights_in(folder) is None:
            offered = hub.list_files(name)
            weights = [offered[path] for path in _WEIGHTS if path in offered][:1]
            if weights and "tokenizer.json" in offered:
                hub.download(name, [offered["tokenizer.json"], *weights], folder, progress)
        return folder
