"""One owner's trained models, each in a folder of the home: made, resumed, adopted and dropped."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import plancanvas
from application.jobs import Job, Jobs
from plancanvas.domain.plans.runs import short_hash
from plancanvas.engine import Engine
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.training.errand import ERRAND, FILES, REPORT, Errand, Kind, result_in
from plancanvas.training.workshop import losses_so_far, write_json
from store.tables import now

_ABOUT, _ADOPTED = "about.json", "adopted"
_MOST = 10

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Training:
    folder: Path
    kind: Kind
    name: str
    shelf_ids: list[str]
    at: str

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def result(self) -> Path:
        return result_in(self.folder, self.kind)

    @property
    def adopted(self) -> bool:
        return (self.folder / _ADOPTED).exists()

    def report(self) -> dict[str, Any] | None:
        """Once it has finished."""
        file = self.folder / REPORT
        return dict(json.loads(file.read_bytes())) if file.exists() else None

    def losses(self) -> list[float]:
        return losses_so_far(self.result)

    def serves(self, shelf_ids: Collection[str], *, planning: bool) -> bool:
        """A small planner makes nonsense of catalogs that it has not learnt, so it too keeps to its own."""
        return (self.kind == "planner") == planning and not set(self.shelf_ids).isdisjoint(shelf_ids)


class Trainings:
    def __init__(self, engine: Engine, jobs: Jobs, owner: str) -> None:
        self._engine, self._jobs = engine, jobs
        self._folder = engine.settings.home / "trained" / short_hash(owner)

    def listing(self) -> list[Training]:
        """The newest first."""
        return sorted(map(_read, self._folder.glob(f"*/{_ABOUT}")), key=lambda own: own.at, reverse=True)

    def _adopted(self) -> list[Training]:
        return [_read(mark.with_name(_ABOUT)) for mark in sorted(self._folder.glob(f"*/{_ADOPTED}"))]

    def finder(self, shelf_ids: Collection[str]) -> Path | None:
        """The adopted model that searches these catalogs."""
        return next((own.result for own in self._adopted() if own.serves(shelf_ids, planning=False)), None)

    def planner(self, shelf_ids: Collection[str]) -> Path | None:
        """The adopted model that plans over these catalogs."""
        return next((own.result for own in self._adopted() if own.serves(shelf_ids, planning=True)), None)

    def planners(self) -> list[Training]:
        """Those that are adopted."""
        return [own for own in self._adopted() if own.kind == "planner"]

    def job(self, training: Training) -> Job | None:
        return self._jobs.of(f"training/{training.id}")

    @contextlib.contextmanager
    def drafting(self, files: Mapping[str, bytes]) -> Iterator[Path]:
        """A new training's folder, with what it learns from. It is gone again if that is refused."""
        if len(self.listing()) >= _MOST:
            raise Refused(f"You have {_MOST} trained models, which is the most. Drop one first.")
        folder = self._folder / secrets.token_hex(6)
        try:
            (folder / FILES).mkdir(parents=True)
            for name, content in files.items():
                (folder / FILES / name).write_bytes(content)
            yield folder
        except OSError as error:
            raise PlancanvasError(f"Cannot keep the training in the home folder: {error.strerror}.") from None
        finally:
            if not (folder / _ABOUT).exists():
                shutil.rmtree(folder, ignore_errors=True)

    def begin(self, folder: Path, errand: Errand, name: str, shelf_ids: list[str]) -> Training:
        (folder / ERRAND).write_text(errand.model_dump_json(), encoding="utf-8")
        write_json(folder / _ABOUT, {"kind": errand.kind, "name": name, "shelf_ids": shelf_ids, "at": now()})
        self.resume(training := _read(folder / _ABOUT))
        return training

    def resume(self, training: Training) -> None:
        self._jobs.start(f"training/{training.id}", "Starting", lambda job: _carry_out(training, job))

    def adopt(self, training: Training) -> None:
        """In place of any that has its job."""
        if training.report() is None:
            raise Refused("That training has not finished.")
        for other in self._adopted():
            if other.serves(training.shelf_ids, planning=training.kind == "planner"):
                self.set_aside(other)
        (training.folder / _ADOPTED).touch()

    def set_aside(self, training: Training) -> None:
        (training.folder / _ADOPTED).unlink(missing_ok=True)
        self._engine.release(training.result)

    def drop(self, training: Training) -> None:
        if (job := self.job(training)) and job.running:
            raise Refused("Pause the training first.")
        self.set_aside(training)
        (training.folder / _ABOUT).unlink(missing_ok=True)
        shutil.rmtree(training.folder, ignore_errors=True)


def _read(about: Path) -> Training:
    return Training(about.parent, **json.loads(about.read_bytes()))


def _carry_out(training: Training, job: Job) -> None:
    while not _one_at_a_time.acquire(timeout=0.5):
        job.report("Waiting for another training to end", None)
    try:
        _watch(training, job)
    finally:
        _one_at_a_time.release()


def _watch(training: Training, job: Job) -> None:
    command = [sys.executable, "-m", "plancanvas.training.errand", str(training.folder), str(os.getpid())]
    root = Path(plancanvas.__file__).parents[1]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:

        def end_if_cancelled() -> None:
            while process.poll() is None:
                if job.cancel.wait(0.2):
                    process.kill()
                    return

        threading.Thread(target=end_if_cancelled, daemon=True).start()
        for message in (json.loads(line) for line in process.stdout or () if line.startswith(b'{"')):
            if "error" in message:
                raise PlancanvasError(message["error"])
            job.note(message["note"]) if "note" in message else job.report(**message)
    if not job.cancel.is_set() and training.report() is None:
        raise PlancanvasError(f"The training stopped (exit code {process.returncode}). It may have run out of memory.")
