"""Holds the models and indexes that planning needs, each loaded once and only when first used."""

import threading
from collections.abc import Callable

from plancanvas.domain.tool import Catalog
from plancanvas.errors import ModelError
from plancanvas.models.chat import Log
from plancanvas.models.embeddings import Embedder, OnnxEmbedder, SpellingEmbedder
from plancanvas.models.hub import Progress
from plancanvas.models.provider import Provider
from plancanvas.planner.planner import Planner
from plancanvas.retrieval.index import Index
from plancanvas.settings import Endpoint, Settings

Notify = Callable[[str], None]


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.provider = Provider(settings.endpoint(), settings)
        self.warning = ""
        """Set if the embedding model could not be had."""
        self._embedder: Embedder | None = None
        self._indexes: dict[str, Index] = {}
        self._lock = threading.Lock()

    def use(self, endpoint: Endpoint) -> None:
        """Saves the choice of model, and changes to it."""
        self.settings.save_endpoint(endpoint)
        if self.settings.endpoint() != self.provider.endpoint:
            self.provider.stop()
            self.provider = Provider(self.settings.endpoint(), self.settings)
        self.provider.start()

    def index(self, catalog: Catalog, progress: Progress = lambda *_: None) -> Index:
        if catalog.version not in self._indexes:
            with self._lock:
                self._embedder = self._embedder or self._load_embedder(progress)
                if catalog.version not in self._indexes:
                    self._indexes[catalog.version] = Index(catalog, self._embedder, self.settings.cache, progress)
        return self._indexes[catalog.version]

    def _load_embedder(self, progress: Progress) -> Embedder:
        try:
            return OnnxEmbedder(self.settings.embeddings, self.settings.cache, progress)
        except ModelError as error:
            if "embeddings" in self.settings.model_fields_set:
                raise
            self.warning = f"{error} Until the next start, tools are matched by spelling alone, which finds fewer."
            return SpellingEmbedder()

    def planner(
        self, catalog: Catalog, log: Log, progress: Progress, notify: Notify, cancel: threading.Event
    ) -> Planner:
        self.provider.start()
        index = self.index(catalog, progress)
        if self.warning:
            notify(self.warning)
        return Planner(index, self.provider.chat(log, progress), cancel, notify)

    def close(self) -> None:
        self.provider.stop()
