"""Finds, downloads or makes the GGUF file of the embedded model."""

from pathlib import Path

from plancanvas.errors import ModelError
from plancanvas.models import hub

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

_PREFERRED = ("q4_0", "q4_k_m", "q4", "q5", "q8_0")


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
        if not target.exists() and not _download_published(name, target, progress):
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
    if missing := [name for name in convert.SOURCES if name not in offered]:
        raise ModelError(f"{repository} has no GGUF file, and no {missing[0]} to make one from.")
    *descriptions, weights = (offered[name] for name in convert.SOURCES)
    hub.download(repository, descriptions, target.parent, progress)
    convert.require_convertible(target.parent, repository)
    hub.download(repository, [weights], target.parent, progress)
    convert.convert(target.parent, target, progress)
    (target.parent / weights.path).unlink()
