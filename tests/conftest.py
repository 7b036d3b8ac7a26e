import gc
import json
import os
import socket
import threading

import pytest
from hypothesis import HealthCheck, settings

from plancanvas.catalog.loading import travel_catalog
from plancanvas.engine import Engine
from plancanvas.models.conversation import Account, Conversation, ShortMemory
from plancanvas.models.provider import Provider
from plancanvas.planner.planner import PlannerCore
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from plancanvas.settings import Endpoint, Settings
from tests import command_line, tiny_models
from tests import tracker as trackers
from tests.postgres import Postgres
from tests.scripted import ScriptedServer
from tests.shop import Shop, spec
from tests.specs import OFFICE, imported

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

for name in list(os.environ):
    if name.startswith(("OPENAI_", "PLANCANVAS_")) and name != "PLANCANVAS_CACHE":
        del os.environ[name]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker has the browser and its app, so that those start once."""
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.xdist_group("browser"))
            item.add_marker("browser")
        if "tiny" in item.fixturenames:
            item.add_marker("model")


@pytest.fixture(scope="session", autouse=True)
def index(tmp_path_factory):
    """Downloads the embedding model, before the network is closed."""
    engine = Engine(Settings(home=tmp_path_factory.mktemp("home")))
    made = engine.index(travel_catalog())
    assert not engine.warning
    gc.freeze()  # Or each full collection walks through every library that the tests have imported.
    return made


@pytest.fixture(scope="session")
def office(index):
    return Index(Keywords(OFFICE), index.cache)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    tiny_models.make(folder := tmp_path_factory.mktemp("tiny"))
    return folder


@pytest.fixture(autouse=True)
def _own_home_and_loopback_only(monkeypatch, tmp_path):
    monkeypatch.setenv("PLANCANVAS_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))  # Or each new client reads every certificate.
    resolve = socket.getaddrinfo

    def loopback_only(host, *rest, **options):
        assert host in ("127.0.0.1", "localhost", b"127.0.0.1"), f"A test tried to reach {host}."
        return resolve(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.fixture(scope="session")
def scripted_server():
    made = ScriptedServer()
    yield made
    made.close()


@pytest.fixture(scope="session")
def postgres():
    made = Postgres()
    yield made
    made.close()


@pytest.fixture
def server(scripted_server):
    scripted_server.reset()
    return scripted_server


@pytest.fixture
def planner_for(server, index):
    def make(size="large", notes=None, log=None, on=index, key="", timeout=20, kept=0, cap=None, **endpoint):
        provider = Provider(
            Endpoint(url=server.url, key=key, model="scripted", size=size, **endpoint), Settings(timeout=timeout)
        )
        model = Conversation(provider, Account(([] if log is None else log).append, ShortMemory(kept), cap))
        return PlannerCore(on, model, threading.Event(), ([] if notes is None else notes).append)

    return make


@pytest.fixture
def run(server, tmp_path):
    """Runs the command line against the scripted server."""

    def call(*arguments, **environment):
        environment = os.environ | {"OPENAI_BASE_URL": server.url, "PLANCANVAS_DEBUG": "1"} | environment
        result = command_line.finished(list(map(str, arguments)), tmp_path, environment)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return call


@pytest.fixture
def shop():
    made = Shop()
    made.catalog = imported(shop__json=spec(made.url)).catalog
    yield made
    made.close()


@pytest.fixture
def tracker():
    made = trackers.Tracker()
    made.catalog = imported(tracker__json=trackers.spec(made.url)).catalog
    yield made
    made.close()


@pytest.fixture
def connect(tmp_path, monkeypatch):
    """Writes the operator's configuration."""

    def write(**settings):
        (tmp_path / "connections.json").write_text(json.dumps(settings))
        monkeypatch.setenv("PLANCANVAS_CONNECTIONS", str(tmp_path / "connections.json"))

    return write
