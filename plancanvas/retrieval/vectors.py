"""Keeps each text's vector on disk by content, so that indexing resumes and redoes only what changed."""

import contextlib
import hashlib
import os
import threading
import uuid
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from plancanvas.models.embeddings import Embedder, Vectors
from plancanvas.models.hub import Progress

_SHARD = 250
_KEY_BYTES = 16


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=_KEY_BYTES).digest()


class VectorCache:
    """A folder of shards that never change: `x.npy` holds vectors, and `x.keys`, written last, says whose they are."""

    def __init__(self, embedder: Embedder, cache: Path) -> None:
        self.embedder = embedder
        self.folder = cache / "vectors" / _key(embedder.name).hex()
        self._places: dict[bytes, tuple[str, int]] = {}
        self._listed: set[str] = set()
        self._lock = threading.Lock()

    def vectors(self, texts: Sequence[str], progress: Progress = lambda *_: None, activity: str = "") -> Vectors:
        keys = [_key(text) for text in texts]
        found = self._read(set(keys))
        missing = list({key: text for key, text in zip(keys, texts, strict=True) if key not in found}.items())
        for start in range(0, len(missing), _SHARD):
            progress(activity, len(found) / (len(found) + len(missing) - start))
            shard = dict(missing[start : start + _SHARD])
            made = self.embedder.embed(list(shard.values()))
            self._write(list(shard), made)
            found |= dict(zip(shard, made, strict=True))
        return np.stack([found[key] for key in keys]) if keys else self.embedder.embed([])

    def _read(self, keys: set[bytes]) -> dict[bytes, Vectors]:
        wanted: dict[str, list[tuple[bytes, int]]] = defaultdict(list)
        with self._lock:
            if not keys <= self._places.keys():
                self._list_new_shards()
            for key in keys & self._places.keys():
                shard, row = self._places[key]
                wanted[shard].append((key, row))
        found: dict[bytes, Vectors] = {}
        for shard, rows in wanted.items():
            try:
                stored = np.load(self.folder / f"{shard}.npy")
                found |= {key: stored[row] for key, row in rows}
            except (OSError, ValueError, EOFError, IndexError):  # What was damaged or cleared is made again.
                with self._lock, contextlib.suppress(OSError):
                    self._places = {key: place for key, place in self._places.items() if place[0] != shard}
                    (self.folder / f"{shard}.keys").unlink()
        return found

    def _list_new_shards(self) -> None:
        with contextlib.suppress(OSError):
            shards = {
                entry.name.removesuffix(".keys") for entry in os.scandir(self.folder) if entry.name.endswith(".keys")
            }
            for shard in sorted(shards - self._listed):
                content = (self.folder / f"{shard}.keys").read_bytes()
                self._listed.add(shard)
                for row in range(len(content) // _KEY_BYTES):
                    self._places[content[row * _KEY_BYTES : (row + 1) * _KEY_BYTES]] = shard, row

    def _write(self, keys: list[bytes], vectors: Vectors) -> None:
        shard = self.folder / uuid.uuid4().hex
        with contextlib.suppress(OSError):  # Without a cache it is only slower.
            self.folder.mkdir(parents=True, exist_ok=True)
            np.save(shard.with_suffix(".npy"), vectors)
            shard.with_suffix(".new").write_bytes(b"".join(keys))
            shard.with_suffix(".new").replace(shard.with_suffix(".keys"))
