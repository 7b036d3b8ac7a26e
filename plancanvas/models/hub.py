"""Downloads files from the Hugging Face hub, and resumes where an earlier process stopped.

The hub's own client starts a file again after its process ends, which is too costly for gigabytes.
"""

import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from filelock import FileLock

from plancanvas.errors import ModelError

Progress = Callable[[str, float | None], None]
"""Told what is happening, and how much of it is done (0 to 1) where that is known."""

_ATTEMPTS = 4
# The commits that the project's figures were measured on. Any other repository is followed at `main`.
_REVISIONS = {
    "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
}
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class NotOnHub(ModelError):
    """The hub has no such repository or file, or will not give it."""


@dataclass(frozen=True)
class HubFile:
    path: str
    size: int
    sha256: str | None


def is_repository(name: str) -> bool:
    return _REPOSITORY.fullmatch(name) is not None


def is_pinned(repository: str) -> bool:
    return repository in _REVISIONS


def _revision(repository: str) -> str:
    return _REVISIONS.get(repository, "main")


def folder_of(cache: Path, repository: str) -> Path:
    return cache / "models" / repository.replace("/", "--")


@contextmanager
def model_folder(cache: Path, repository: str) -> Iterator[Path]:
    """The repository's folder in the cache, held against other processes while it is filled."""
    folder = folder_of(cache, repository)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            yield folder
    except OSError as error:
        raise ModelError(f"Cannot keep {repository} in {folder}: {error.strerror or error}.") from None


def list_files(repository: str) -> dict[str, HubFile]:
    try:
        with _client() as client:
            tree = f"/api/models/{repository}/tree/{_revision(repository)}"
            response = client.get(tree, params={"recursive": "true"})
        _require_success(response, repository)
        return {
            entry["path"]: HubFile(entry["path"], entry["size"], entry.get("lfs", {}).get("oid"))
            for entry in response.json()
            if entry["type"] == "file" and re.fullmatch(r"(\w[\w.-]*/)*\w[\w.-]*", entry["path"])
        }
    except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"Cannot reach the model hub to download {repository} ({error}).") from None


def download(repository: str, files: Sequence[HubFile], folder: Path, progress: Progress) -> None:
    """Puts each file in the folder, whole and checked, under its path in the repository."""
    total = max(1, sum(file.size for file in files))
    label = f"Downloading {repository.split('/')[-1]} ({total / 1e6:,.0f} MB)"
    finished = 0
    for file in files:
        target = folder / file.path
        if not target.exists():
            for received in _fetch(repository, file, target):
                progress(label, (finished + received) / total)
        finished += file.size


def _fetch(repository: str, file: HubFile, target: Path) -> Iterator[int]:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.part")
    partial.touch()
    failures = 0
    while (start := partial.stat().st_size) < file.size:
        cause = "the connection closed early"
        try:
            yield from _append(repository, file, partial, start)
        except httpx.HTTPError as error:
            cause = str(error) or type(error).__name__
        if partial.stat().st_size <= start:
            failures += 1
            if failures == _ATTEMPTS:
                raise ModelError(f"The download of {repository} stopped ({cause}). Trying again resumes it.")
            time.sleep(failures / 2)
    with partial.open("rb") as content:
        intact = file.sha256 in (None, hashlib.file_digest(content, "sha256").hexdigest())
    if not intact or partial.stat().st_size != file.size:
        partial.unlink()
        raise ModelError(f"{file.path} of {repository} arrived damaged. Try again.")
    partial.replace(target)


def _append(repository: str, file: HubFile, partial: Path, start: int) -> Iterator[int]:
    headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"} if start else {}
    url = f"/{repository}/resolve/{_revision(repository)}/{file.path}"
    with _client() as client, client.stream("GET", url, headers=headers) as response:
        _require_success(response, repository)
        with partial.open("ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as out:
            for chunk in response.iter_bytes():
                out.write(chunk)
                yield out.tell()


def _require_success(response: httpx.Response, repository: str) -> None:
    if response.status_code in (401, 403, 404):
        raise NotOnHub(f"The model hub does not offer {repository} (HTTP {response.status_code}).")
    response.raise_for_status()


def _client() -> httpx.Client:
    token = os.environ.get("HF_TOKEN")
    return httpx.Client(
        base_url=os.environ.get("HF_ENDPOINT") or "https://huggingface.co",
        headers={"Authorization": f"Bearer {token}"} if token else {},
        follow_redirects=True,
        timeout=httpx.Timeout(float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or 60), connect=15),
    )
