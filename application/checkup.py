"""Says what is wrong with a set-up. Each check imports what it needs, as that may be the very thing that is broken."""

import importlib
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings

_COMPILED = ("onnxruntime", "tokenizers", "xllamacpp", "ortools.sat.python.cp_model", "re2", "numba", "psycopg")
_FOR_A_DOWNLOAD, _LEAST_MEMORY = 8 * 10**9, 4 * 10**9


@dataclass(frozen=True)
class Symptom:
    part: str
    level: Literal["ok", "note", "fault"]
    words: str


def checkup() -> Iterator[Symptom]:
    """It downloads nothing. A hosted model is asked for one word."""
    yield _tried("Libraries", _libraries)
    try:
        settings = Settings.load()
    except PlancanvasError as error:
        yield Symptom("Settings", "fault", str(error))
        return
    yield _tried("Home", partial(_writable, settings.home, "PLANCANVAS_HOME"))
    yield _tried("Cache", partial(_writable, settings.cache, "PLANCANVAS_CACHE"))
    checks = {"Database": _database, "Sign-in": _sign_in, "Catalogs": _catalogs, "Connections": _connections}
    for part, check in (checks | {"Embeddings": _embeddings, "Model": _model}).items():
        yield _tried(part, partial(check, settings))
    yield _tried("Sandbox for MCP servers", _sandbox, "note")
    yield _tried("Training", _training, "note")


def _tried(part: str, check: Callable[[], str], level: Literal["note", "fault"] = "fault") -> Symptom:
    try:
        return Symptom(part, "ok", check())
    except (PlancanvasError, ImportError, OSError) as error:
        return Symptom(part, level, str(error))


def _libraries() -> str:
    for name in _COMPILED:
        try:
            importlib.import_module(name)
        except (ImportError, OSError) as error:
            raise PlancanvasError(
                f"{name} cannot be loaded ({error}). Install Plancanvas again; on Windows, install Microsoft's "
                "Visual C++ runtime first."
            ) from None
    return "All load."


def _nearest(folder: Path) -> Path:
    return next(path for path in (folder, *folder.parents) if path.exists())


def _writable(folder: Path, setting: str) -> str:
    try:
        tempfile.TemporaryFile(dir=_nearest(folder)).close()
    except OSError as error:
        raise PlancanvasError(f"Cannot write in {folder}: {error.strerror}. {setting} names another folder.") from None
    return f"{folder}, with {shutil.disk_usage(_nearest(folder)).free / 1e9:,.1f} GB free."


def _database(settings: Settings) -> str:
    from store.database import Database

    if not settings.database_url.get_secret_value() and not settings.database_file.exists():
        return "There is none yet. The first start makes it."
    database = Database(settings)
    database.engine.dispose()
    return f"{'PostgreSQL' if database.is_server else 'SQLite'} opens."


def _sign_in(settings: Settings) -> str:
    return "It is set up." if settings.sign_in() else "No setting asks for it."


def _catalogs(settings: Settings) -> str:
    import plancanvas

    catalog = plancanvas.load_catalog(
        *settings.catalog_files, inventories=settings.inventory_files, warn=lambda _: None
    )
    return f"New boards have {len(catalog):,} tools."


def _connections(settings: Settings) -> str:
    from plancanvas.execution.connections import Connections

    Connections.load(settings)
    return f"{file} can be read." if (file := Connections.file(settings)).exists() else "There are none."


def _is_fetched(name: str, settings: Settings, pattern: str) -> bool:
    from plancanvas.models import hub

    return not hub.is_repository(name) or Path(name).exists() or any(hub.folder_of(settings.cache, name).glob(pattern))


def _embeddings(settings: Settings) -> str:
    from plancanvas.models.embeddings import OnnxEmbedder

    if not _is_fetched(settings.embeddings, settings, "**/*.onnx"):
        return f"{settings.embeddings} will be downloaded."
    OnnxEmbedder(settings.embeddings, settings.cache, lambda *_: None)
    return f"{settings.embeddings} loads."


def _model(settings: Settings) -> str:
    import psutil

    from plancanvas.models.conversation import Account, Conversation
    from plancanvas.models.provider import Provider

    provider = Provider(settings.endpoint(), settings)
    if (
        provider.endpoint.embedded
        and not provider.model.endswith(".gguf")
        and not _is_fetched(provider.model, settings, "*.gguf")
    ):
        if shutil.disk_usage(_nearest(settings.cache)).free < _FOR_A_DOWNLOAD:
            raise PlancanvasError(f"Downloading {provider.model} needs up to 8 GB free in {settings.cache}.")
        if psutil.virtual_memory().total < _LEAST_MEMORY:
            raise PlancanvasError("The embedded model needs 4 GB of memory. Choose an endpoint on the Settings page.")
        return f"{provider.model} will be downloaded."
    try:
        Conversation(provider, Account()).require_an_answer(threading.Event())
    finally:
        provider.stop()
    return f"{provider.label} answers."


def _sandbox() -> str:
    from plancanvas.execution.connections import Sandbox
    from plancanvas.execution.sandbox import confined

    confined(["true"], Sandbox())
    return "It works."


def _training() -> str:
    from plancanvas.training.workshop import require_extra

    require_extra()
    return "The extra is installed."
