"""Keeps on disk the model's state after the fixed start of each prompt, which takes a CPU up to a minute to read."""

import contextlib
import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import httpx

from plancanvas.models.chat import Request

_SHORTEST = 100
MOST_KEPT = 64
"""More than there are prompts, or each that is read would put out the next that is needed."""


def state_name(request: Request) -> str:
    """Empty if the start is too short to be worth keeping."""
    text = json.dumps([version("xllamacpp"), request.messages[: -request.varying]])
    return f"{request.purpose}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.state" * (len(text) >= _SHORTEST)


class Prefixes:
    """For one running server. The start is the messages that never vary, so no text of a user's is written."""

    def __init__(self, folder: Path, url: str, key: str) -> None:
        self._folder, self._url, self._key = folder, url.removesuffix("/v1"), key
        self._loaded = ""

    def prepare(self, request: Request, read: Callable[[Request], object]) -> None:
        """Leaves the server with the request's start in its slot. `read` puts a prompt to the model."""
        start, name = request.messages[: -request.varying], state_name(request)
        if name and name != self._loaded and not self._restore(name):
            self._loaded = ""
            for older in self._newest_first(f"{request.purpose}-*.state")[:1]:  # It begins alike.
                self._slot("restore", older.name)
            read(replace(request, messages=(*start, {"role": "user", "content": "."}), schema=None, max_tokens=1))
            self._save(name)
        self._loaded = name

    def _restore(self, name: str) -> bool:
        try:
            os.utime(self._folder / name)
        except OSError:
            return False
        return self._slot("restore", name)

    def _save(self, name: str) -> None:
        draft = f"{name}.{os.getpid()}"
        with contextlib.suppress(OSError):  # On a full disk the model is only slower.
            if self._slot("save", draft):
                (self._folder / draft).replace(self._folder / name)
            for old in self._newest_first("*.state*")[MOST_KEPT:]:
                old.unlink()

    def _newest_first(self, pattern: str) -> list[Path]:
        return sorted(self._folder.glob(pattern), key=lambda path: -path.stat().st_mtime)

    def _slot(self, action: str, name: str) -> bool:
        try:
            return httpx.post(
                f"{self._url}/slots/0",
                params={"action": action},
                json={"filename": name},
                headers={"Authorization": f"Bearer {self._key}"},
                timeout=60,
                trust_env=False,
            ).is_success
        except httpx.HTTPError:
            return False
