"""Finds or downloads the full weights of a model that is to be trained."""

import re
from pathlib import Path

from plancanvas.errors import ModelError
from plancanvas.models import hub
from plancanvas.retrieval.trained import CARD

_NEEDED = re.compile(r"(\d_\w+/)?[\w.-]+\.(json|jinja|safetensors)")


def checkpoint(name: str, cache: Path, progress: hub.Progress) -> Path:
    """Only safetensors are read, as other formats can hold code. Once it is cached, this needs no network."""
    if (local := Path(name).expanduser()).is_dir():
        return _checked(local, name)
    if not hub.is_repository(name) or name.lower().endswith(".gguf"):
        raise ModelError(f'The base is "{name}", which is neither a model\'s folder nor a hub repository (owner/name).')
    with hub.model_folder(cache, name) as outer:
        folder, partial = outer / "checkpoint", outer / "checkpoint.part"
        if not folder.exists():
            files = [file for path, file in hub.list_files(name).items() if _NEEDED.fullmatch(path)]
            hub.download(name, files, partial, progress)
            _checked(partial, name).replace(folder)
        return folder


def _checked(folder: Path, name: str) -> Path:
    if (folder / CARD).exists():
        raise ModelError(f"{name} is a trained model, which cannot be trained further. Train anew with all the data.")
    for needed in ("config.json", "tokenizer.json", "tokenizer_config.json", "model*.safetensors"):
        if not any(folder.glob(needed)):
            raise ModelError(f"{name} cannot be trained: it has no {needed.replace('*', '')}.")
    return folder
