"""Starts, watches and stops the embedded model's process."""

import hashlib
import json
import os
import secrets
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from plancanvas.errors import Cancelled, ModelError
from plancanvas.models.hub import Progress


@dataclass(frozen=True)
class Status:
    """How far the model is from answering."""

    activity: str = ""
    done: float | None = None
    url: str = ""
    error: str = ""


class EmbeddedServer:
    def __init__(self, model: str, cache: Path, threads: int | None, context: int) -> None:
        self.model = model
        self.key = secrets.token_urlsafe(24)
        self.status = Status("Waiting to start")
        self._cache, self._threads, self._context = cache, threads, context
        self.identity = self._identity()
        self.prefixes = cache / "prefixes" / self.identity
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        """Returns at once. Starts the process unless it runs, so it also recovers from a failure."""
        with self._lock:
            if self._process is not None and not self.status.error:
                return
            self._end()
            self.status = Status("Starting the model")
            self._process = process = subprocess.Popen(
                [sys.executable, "-m", "plancanvas.models.embedded.child"],
                cwd=Path(__file__).parents[3],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            order = {"model": self._located(), "cache": str(self._cache), "key": self.key, "threads": self._threads}
            order |= {"prefixes": str(self.prefixes), "context": self._context, "parent": os.getpid()}
            print(json.dumps(order), file=process.stdin, flush=True)
            threading.Thread(target=self._watch, args=(process,), daemon=True).start()

    def wait(self, cancel: threading.Event, progress: Progress) -> str:
        """The model's URL, once it answers."""
        self.start()
        waited = not self.status.url
        while not (status := self.status).url:
            if status.error:
                raise ModelError(status.error)
            progress(status.activity, status.done)
            if cancel.wait(0.1):
                raise Cancelled
        if waited:
            progress("Asking the model", None)
        return status.url

    def stop(self) -> None:
        with self._lock:
            self._end()
            self.status = Status(error="The embedded model was stopped.")

    def _identity(self) -> str:
        """A file that has been written anew is another model."""
        local = Path(self._located())
        written = local.stat().st_mtime_ns if local.is_file() else 0
        return hashlib.sha256(f"{local} {written}".encode(errors="replace")).hexdigest()[:16]

    def _located(self) -> str:
        local = Path(self.model).expanduser()
        return str(local.absolute()) if local.is_file() else self.model

    def _end(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.wait()

    def _watch(self, process: "subprocess.Popen[str]") -> None:
        with process:
            for line in process.stdout or ():
                self._report(process, Status(**json.loads(line)))
        if not self.status.error:
            ended = f"The embedded model stopped (exit code {process.returncode}). It needs up to 4 GB of free memory."
            self._report(process, Status(error=ended))

    def _report(self, process: "subprocess.Popen[str]", status: Status) -> None:
        with self._lock:
            if process is self._process:
                self.status = status
