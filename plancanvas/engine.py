"""Holds the models and indexes that planning needs, each loaded once and only when first used."""

import functools
import threading
from collections.abc import Callable
from pathlib import Path

from plancanvas.domain.tools.tool import Catalog
from plancanvas.errors import ModelError
from plancanvas.models.conversation import Account, Conversation
from plancanvas.models.embeddings import Embedder, OnnxEmbedder, SpellingEmbedder
from plancanvas.models.hub import Progress
from plancanvas.models.provider import Provider
from plancanvas.planner.planner import PlannerCore
from plancanvas.recent import Recent
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from plancanvas.retrieval.tool_tokens import ToolTokens
from plancanvas.retrieval.trained import CARD, card_in
from plancanvas.retrieval.vectors import VectorCache
from plancanvas.settings import Endpoint, Settings

Notify = Callable[[str], None]

_CATALOGS_IN_MEMORY = 8
_TRAINED_IN_MEMORY = 2


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.warning = ""
        """Set if the embedding model could not be had."""
        self._vectors: Recent[str, VectorCache] = Recent(1)
        self._vectors_of: Recent[Path, VectorCache] = Recent(_TRAINED_IN_MEMORY)
        self._tokens: Recent[Path, ToolTokens] = Recent(_TRAINED_IN_MEMORY)
        self._tuned: dict[Path, Provider] = {}
        self._keywords: Recent[str, Keywords] = Recent(_CATALOGS_IN_MEMORY)
        self._indexes: Recent[str, Index] = Recent(_CATALOGS_IN_MEMORY)

    @functools.cached_property
    def provider(self) -> Provider:
        return Provider(self.settings.endpoint(), self.settings)

    def tuned(self, model: Path) -> Provider:
        """That of a model which somebody has trained and adopted."""
        if model not in self._tuned:
            own = self.settings.model_copy(update={"cache": model.parent})  # What is kept of prompts goes with it.
            self._tuned.setdefault(model, Provider(Endpoint(model=str(model)), own)).start()
        return self._tuned[model]

    def release(self, model: Path) -> None:
        if provider := self._tuned.pop(model, None):
            provider.stop()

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

    def index(self, catalog: Catalog, progress: Progress = lambda *_: None, trained: Path | None = None) -> Index:
        """It searches with the `trained` model in that folder, if one is given."""
        if trained is None:
            return self._indexes.get(catalog.version, lambda: self._usual_index(catalog, progress))
        card = card_in(trained)
        if card.kind == "tokens":
            tokens = self._tokens.get(trained, lambda: ToolTokens(trained, card.tools))
            return self.index(catalog, progress).with_trained(card, tokens)
        cache = self._vectors_of.get(
            trained, lambda: VectorCache(OnnxEmbedder(str(trained), self.settings.cache, progress), self.settings.cache)
        )
        return Index(self.keywords(catalog), cache, progress).with_trained(card, None)

    def _usual_index(self, catalog: Catalog, progress: Progress) -> Index:
        """The settings may name a trained model too."""
        folder = Path(self.settings.embeddings).expanduser()
        card = card_in(folder) if (folder / CARD).is_file() else None
        if card and card.kind == "tokens":
            raise ModelError(
                f"PLANCANVAS_EMBEDDINGS names {folder}, which holds tool tokens. Those go with --retriever."
            )
        return Index(self.keywords(catalog), self.vectors(progress), progress).with_trained(card, None)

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
        self,
        index: Index,
        account: Account,
        progress: Progress,
        notify: Notify,
        cancel: threading.Event,
        provider: Provider | None = None,
    ) -> PlannerCore:
        provider = provider or self.provider
        provider.start()
        return PlannerCore(index, Conversation(provider, account, progress), cancel, notify)

    def close(self) -> None:
        for model in list(self._tuned):
            self.release(model)
        if "provider" in vars(self):
            self.provider.stop()
