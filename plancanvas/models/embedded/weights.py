"""Finds, downloads or makes the GGUF file of the embedded model."""

import re
from pathlib import Path

import psutil

from plancanvas.errors import ModelError
from plancanvas.models import hub

DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"
LIGHT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

_MEMORY_FOR_DEFAULT = 7 * 2**30
_PREFERRED = ("q4_0", "q4_k_m", "q4", "q5", "q8_0")


def default_model() -> str:
    return DEFAULT_MODEL if psutil.virtual_memory().total >= _MEMORY_FOR_DEFAULT else LIGHT_MODEL


def gguf_file(name: str, cache: Path, progress: hub.Progress) -> Path:
    """The file for a path or a hub repository. Once it is cached, this needs no network."""
    local = Path(name).expanduser()
    if local.is_file():
        return local
    if name.lower().endswith(".gguf") or not hub.is_repository(name):
        raise ModelError(
            f'PLANCANVAS_MODEL is "{name}", which is neither a GGUF file here nor a hub repository (owner/name). '
            "For a hosted model, set OPENAI_BASE_URL or OPENAI_API_KEY too."
        )
    with hub.model_folder(cache, name) as folder:
        target = folder / "ready.gguf"
        # A pinned model is always converted: its publisher's GGUF file holds other weights than those measured.
        if not target.exists() and (hub.is_pinned(name) or not _download_published(name, target, progress)):
            _download_and_convert(name, target, progress)
        return target


def _download_published(repository: str, target: Path, progress: hub.Progress) -> bool:
    for source in (f"{repository}-GGUF", repository):
        try:
            files = [
                file
                for file in hub.list_files(source).values()
                if file.path.lower().endswith(".gguf") and "-of-" not in file.path and "mmproj" not in file.path
            ]
        except hub.NotOnHub:
            continue
        if files:
            best = min(files, key=lambda file: ([kind not in file.path.lower() for kind in _PREFERRED], file.size))
            hub.download(source, [best], target.parent, progress)
            (target.parent / best.path).replace(target)
            return True
    return False


def _download_and_convert(repository: str, target: Path, progress: hub.Progress) -> None:
    from plancanvas.models.embedded import convert

    offered = hub.list_files(repository)
    shards = [file for name, file in sorted(offered.items()) if re.fullmatch(r"model(-\d+-of-\d+)?\.safetensors", name)]
    missing = [name for name in convert.DESCRIPTIONS if name not in offered] + ([] if shards else ["model.safetensors"])
    if missing:
        raise ModelError(f"{repository} has no GGUF file, and no {missing[0]} to make one from.")
    folder = target.parent
    descriptions = [offered[name] for name in (*convert.DESCRIPTIONS, convert.TEMPLATE) if name in offered]
    hub.download(repository, descriptions, folder, progress)
    convert.require_convertible(folder, repository, "Name a repository that has a GGUF file.")
    parts = [(folder / shard.path).with_suffix(".quantized") for shard in shards]
    for number, (shard, part) in enumerate(zip(shards, parts, strict=True), 1):
        if not part.exists():
            report = _numbered(progress, number, len(shards))
            hub.download(repository, [shard], folder, report)
            convert.quantize(folder / shard.path, part, report)
        (folder / shard.path).unlink(missing_ok=True)
    convert.assemble(folder, parts, target)
    for part in parts:
        part.unlink()


def _numbered(progress: hub.Progress, number: int, count: int) -> hub.Progress:
    if count == 1:
        return progress
    return lambda activity, done: progress(f"{activity}, part {number} of {count}", done)
