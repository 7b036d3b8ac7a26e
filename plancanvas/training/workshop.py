"""Where a training keeps what it has done so far, so that the same command goes on after a kill."""

import contextlib
import importlib.util
import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from plancanvas.domain.plans.runs import short_hash
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.models.hub import Progress

Item = TypeVar("Item")

_EXTRA = ("torch", "transformers", "sentence_transformers", "peft", "onnx", "onnxscript")
_OURS = "[0-9a-f]" * 24
_LOSSES = "losses.json"
_SECONDS_TO_JUDGE = 3


def require_extra() -> None:
    if not all(map(importlib.util.find_spec, _EXTRA)):
        raise PlancanvasError(
            "Training needs the extra plancanvas[train]. To install it, run this in Plancanvas's folder: "
            f'{Path(sys.executable).name} -m pip install ".[train]", with the Python that runs Plancanvas.'
        )


def write_json(path: Path, value: Any) -> None:
    """A kill leaves the old content or the new."""
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(json.dumps(value), encoding="utf-8")
    draft.replace(path)


def deliver(made: Path, target: Path) -> None:
    """The workshop stays whole, for a kill just then, and a process that has the old file open keeps that."""
    shutil.copyfile(made, draft := made.with_name(f"{made.name}.copy"))
    shutil.move(draft, target)


def folder_for(out: Path) -> Path:
    return out.with_name(f"{out.name}.training")


def losses_so_far(out: Path) -> list[float]:
    """Of the unfinished training that is to make `out`."""
    with contextlib.suppress(OSError):
        for path in folder_for(out).glob(f"*/{_LOSSES}"):
            return list(json.loads(path.read_bytes()))
    return []


@dataclass(frozen=True)
class Workshop:
    folder: Path
    progress: Progress

    def kept(self, name: str, make: Callable[[], Any]) -> Any:
        """A JSON value that is made only once."""
        if not (path := self.folder / f"{name}.json").exists():
            write_json(path, make())
        return json.loads(path.read_bytes())

    def each(self, activity: str, items: Sequence[Item], make: Callable[[Item], Any]) -> list[Any]:
        """A JSON value for each item, each made only once."""
        name = short_hash(activity)
        made = sum((self.folder / f"{name}-{at}.json").exists() for at in range(len(items)))
        for at in self.timed(activity, made, len(items)):
            write_json(self.folder / f"{name}-{at}.json", make(items[at]))
        return [json.loads((self.folder / f"{name}-{at}.json").read_bytes()) for at in range(len(items))]

    def timed(self, activity: str, start: int, end: int) -> Iterator[int]:
        """Counts, and reports the time left. The first is left out of that, as it often loads a model."""
        began = 0.0
        for at in range(start, end):
            began = began if at > start + 1 else time.monotonic()
            spent = time.monotonic() - began
            left = f" ({_in_words(spent / (at - start - 1) * (end - at))} left)" if spent > _SECONDS_TO_JUDGE else ""
            self.progress(activity + left, at / end)
            yield at

    def note_losses(self, losses: list[float]) -> None:
        write_json(self.folder / _LOSSES, losses)


def _in_words(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes > 90:
        return f"about {round(minutes / 30) / 2:g} hours"
    return (
        f"about {wording.count(minutes if minutes < 15 else 5 * round(minutes / 5), 'minute')}"
        if minutes
        else "under a minute"
    )


@contextlib.contextmanager
def workshop(out: Path, inputs: Any, progress: Progress) -> Iterator[Workshop]:
    """Its folder lies beside `out` until the work succeeds. What was done with other `inputs` is of no use."""
    outer = folder_for(out)
    folder = outer / short_hash(inputs)
    try:
        outer.mkdir(parents=True, exist_ok=True)
        with FileLock(outer / "lock", timeout=0):
            for other in (path for path in outer.glob(_OURS) if path != folder):
                shutil.rmtree(other)
            progress("Going on where it stopped" if folder.exists() else "Preparing", None)
            folder.mkdir(exist_ok=True)
            yield Workshop(folder, progress)
    except Timeout:
        raise PlancanvasError(f"Another training is writing {out.name} now.") from None
    except OSError as error:
        raise PlancanvasError(f"Cannot write {out}: {error.strerror or error}.") from None
    shutil.rmtree(folder, ignore_errors=True)
    with contextlib.suppress(OSError):  # Whatever else lies there is somebody's own.
        (outer / "lock").unlink(missing_ok=True)
        outer.rmdir()
