"""Embeds a catalog's texts, keeping the vectors on disk by content."""

import contextlib
import hashlib
import uuid
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from plancanvas.models.embeddings import Embedder, Vectors
from plancanvas.models.hub import Progress

_BATCH = 100


def cached_vectors(embedder: Embedder, texts: Sequence[str], cache: Path, progress: Progress) -> Vectors:
    key = hashlib.sha256("\0".join([embedder.name, *texts]).encode()).hexdigest()[:32]
    path = cache / "vectors" / f"{key}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        stored: Vectors = np.load(path)
        return stored
    batches = [embedder.embed([])]
    for start in range(0, len(texts), _BATCH):
        progress("Reading the catalog", start / len(texts))
        batches.append(embedder.embed(texts[start : start + _BATCH]))
    vectors = np.concatenate(batches)
    with contextlib.suppress(OSError):  # Without a cache it is only slower.
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{uuid.uuid4().hex}.npy")
        np.save(draft, vectors)
        draft.replace(path)
    return vectors
