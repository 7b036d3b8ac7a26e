"""Gives the planner the model that the settings name, starting the embedded one when needed."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from plancanvas.models.chat import Request
from plancanvas.models.embedded.prefixes import Prefixes, state_name
from plancanvas.models.embedded.server import EmbeddedServer, Status
from plancanvas.models.embedded.weights import default_model
from plancanvas.models.hub import Progress
from plancanvas.models.profiles import profile_of
from plancanvas.models.queue import FairQueue
from plancanvas.settings import Endpoint, Settings

if TYPE_CHECKING:
    from plancanvas.models.client import OpenAIChat

_OPENAI = "https://api.openai.com/v1"
_SLOTS = 4
_EMBEDDED_TIMEOUT = 1800


class Provider:
    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self.endpoint = endpoint
        self.model = endpoint.model or (default_model() if endpoint.embedded else "")
        self.profile = profile_of(endpoint, self.model)
        # A busy CPU takes minutes over a long prompt, and is not stuck.
        patient = endpoint.embedded and "timeout" not in settings.model_fields_set
        self._timeout = _EMBEDDED_TIMEOUT if patient else settings.timeout
        self._server = None
        if endpoint.embedded:
            self._server = EmbeddedServer(self.model, settings.cache, settings.threads, self.profile.context)
        self._prefixes: dict[str, Prefixes] = {}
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
    def identity(self) -> str:
        """Under which its replies are kept."""
        return self._server.identity if self._server else self.model

    @property
    def status(self) -> Status:
        if self._server:
            return self._server.status
        failure = next((client.failure for client in list(self._clients.values()) if client.failure), "")
        return Status(error=failure) if failure else Status(url=self.endpoint.url or _OPENAI)

    def start(self) -> None:
        if self._server:
            self._server.start()
        for client in list(self._clients.values()):
            client.failure = ""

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
                self._clients[url, model] = OpenAIChat(url, key, model, timeout=self._timeout, profile=self.profile)
            return self._clients[url, model]

    def has_to_read(self, request: Request) -> bool:
        """Whether the embedded model has yet to read the request's start."""
        name = state_name(request)
        return bool(self._server and name and not (self._server.prefixes / name).exists())

    def prepare(self, client: "OpenAIChat", request: Request, cancel: threading.Event, progress: Progress) -> None:
        """Spares the embedded model the start of a prompt that it has read before. Call it in the request's turn."""
        if self._server is None:
            return

        def read(start: Request) -> None:
            progress("The model is reading its instructions, which it does only once", None)
            client.ask(start, cancel, lambda _: None)
            progress("Asking the model", None)

        url, server = client.url, self._server
        self._prefixes.setdefault(url, Prefixes(server.prefixes, url, server.key)).prepare(request, read)
