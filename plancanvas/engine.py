"""Holds the models and indexes that planning needs, each loaded once and only when first used."""

import functools
import threading
from collections.abc import Callable

from plancanvas.domain.tool import Catalog
from plancanvas.errors import ModelError
from plancanvas.models.conversation import Account, Conversation
from plancanvas.models.embeddings import Embedder, OnnxEmbedder, SpellingEmbedder
from plancanvas.models.hub import Progress
from plancanvas.models.provider import Provider
from plancanvas.planner.planner import Planner
from plancanvas.recent import Recent
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from plancanvas.retrieval.vectors import VectorCache
from plancanvas.settings import Endpoint, Settings

Notify = Callable[[str], None]

_CATALOGS_IN_MEMORY = 8


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.warning = ""
        """Set if the embedding model could not be had."""
        self._vectors: Recent[str, VectorCache] = Recent(1)
        self._keywords: Recent[str, Keywords] = Recent(_CATALOGS_IN_MEMORY)
        self._indexes: Recent[str, Index] = Recent(_CATALOGS_IN_MEMORY)

    @functools.cached_property
    def provider(self) -> Provider:
        return Provider(self.settings.endpoint(), self.settings)

    def use(self, endpoint: Endpoint) -> None:
        """Saves the choice of model, and changes to it."""
        self.settings.save_endpoint(endpoint)
        if self.settings.endpoint() != self.provider.endpoint:
            self.provider.stop()
            self.provider = Provider(self.settings.endpoint(), self.settings)
        self.provider.start()

    def keywords(self, catalog: Catalog) -> Keywords:
        return self._keywords.get(catalog.version, lambda: Keywords(catalog))

    def vectors(self, progress: Progress = lambda *_: None) -> VectorCache:
        return self._vectors.get("", lambda: VectorCache(self._load_embedder(progress), self.settings.cache))

    def index(self, catalog: Catalog, progress: Progress = lambda *_: None) -> Index:
        return self._indexes.get(
            catalog.version, lambda: Index(self.keywords(catalog), self.vectors(progress), progress)
        )

    def indexed(self, catalog: Catalog) -> Index | None:
        """The index, if there is no need to wait for it."""
        return self._indexes.peek(catalog.version)

    def _load_embedder(self, progress: Progress) -> Embedder:
        try:
            return OnnxEmbedder(self.settings.embeddings, self.settings.cache, progress)
        except ModelError as error:
            if "embeddings" in self.settings.model_fields_set:
                raise
            self.warning = f"{error} Until the next start, tools are matched by spelling alone, which finds fewer."
            return SpellingEmbedder()

    def planner(
        self, index: Index, account: Account, progress: Progress, notify: Notify, cancel: threading.Event
    ) -> Planner:
        self.provider.start()
        return Planner(index, Conversation(self.provider, account, progress), cancel, notify)

    def close(self) -> None:
        if "provider" in vars(self):
            self.provider.stop()
