"""Gives the planner the model that the settings name, starting the embedded one when needed."""

import re
import threading
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from plancanvas.models.embedded.server import EmbeddedServer, Status
from plancanvas.models.embedded.weights import DEFAULT_MODEL
from plancanvas.models.hub import Progress
from plancanvas.models.queue import FairQueue
from plancanvas.settings import Endpoint, Settings

if TYPE_CHECKING:
    from plancanvas.models.client import OpenAIChat

_OPENAI = "https://api.openai.com/v1"
_SIZE_IN_NAME = re.compile(r"(?<![\d.x])(\d+(?:\.\d+)?)([bm])(?![a-z])")
_LARGEST_SMALL = 4e9
_SLOTS = 4


class Provider:
    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self.endpoint = endpoint
        self._timeout = settings.timeout
        model = endpoint.model or DEFAULT_MODEL
        self._server = EmbeddedServer(model, settings.cache, settings.threads) if endpoint.embedded else None
        self._clients: dict[tuple[str, str], OpenAIChat] = {}
        self._lock = threading.Lock()
        self.queue = FairQueue(1 if endpoint.embedded else settings.model_slots or _SLOTS)

    @property
    def label(self) -> str:
        """Which model answers, in words for the page."""
        if self._server:
            return f"{Path(self._server.model).name} on this machine"
        try:
            host = urlsplit(self.endpoint.url or _OPENAI).hostname
        except ValueError:
            host = None
        name = self.endpoint.model or next((client.model for client in self._clients.values()), "") or "The model"
        return f"{name} at {host or 'an invalid URL'}"

    @property
    def status(self) -> Status:
        return self._server.status if self._server else Status(url=self.endpoint.url or _OPENAI)

    @property
    def small(self) -> bool:
        if self.endpoint.size != "auto":
            return self.endpoint.size == "small"
        sizes = _SIZE_IN_NAME.findall(self.endpoint.model.lower())
        parameters = max((float(number) * (1e9 if unit == "b" else 1e6) for number, unit in sizes), default=None)
        return self.endpoint.embedded or (parameters is not None and parameters <= _LARGEST_SMALL)

    def start(self) -> None:
        if self._server:
            self._server.start()

    def stop(self) -> None:
        if self._server:
            self._server.stop()

    def client(self, cancel: threading.Event, progress: Progress, *, filling: bool = False) -> "OpenAIChat":
        """Any wait for the model is reported to `progress`. Filling goes to the cheaper model, if there is one."""
        from plancanvas.models.client import OpenAIChat  # The openai package takes a second to import.

        if self._server:
            url, key, model = self._server.wait(cancel, progress), self._server.key, Path(self._server.model).name
        else:
            url, key = self.endpoint.url or _OPENAI, self.endpoint.key.get_secret_value()
            model = (filling and self.endpoint.fill_model) or self.endpoint.model
        with self._lock:
            if (url, model) not in self._clients:
                self._clients[url, model] = OpenAIChat(url, key, model, timeout=self._timeout, small=self.small)
            return self._clients[url, model]
