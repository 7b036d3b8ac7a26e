import pytest

from application import requests
from application.service import Service
from application.tab import Tab
from application.workspace import Workspace
from plancanvas.settings import Settings
from store.database import User
from tests.trips import trip


@pytest.fixture
def service(index, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("PLANCANVAS_MODEL", "scripted")
    made = Service(Settings.load())
    made.engine.vectors = lambda *_: index.cache
    made.engine.provider.start()
    yield made
    made.close()


@pytest.fixture
def tab_of(service):
    """Opens one board of Ana's as anyone."""

    def space(name):
        return Workspace(service, User(f"{name}@example.com", name, operator=False))

    board_id = space("ana").create(trip(), space("ana").library.chosen(["travel"])[1], "Trip")
    space("ana").sharing.share(board_id, "viv@example.com", "view")
    space("ana").sharing.share(board_id, "ed@example.com", "edit")
    return lambda name: Tab(space(name), board_id, f"{name}'s tab")


@pytest.fixture
def do():
    def send(tab, action, /, **given):
        return requests.act(tab, {"do": action, "with": given})

    return send


@pytest.fixture
def command(do):
    def send(tab, tag, /, base=None, **fields):
        revision = tab.load().revision if base is None else base
        return do(tab, "command", base_revision=revision, command={"type": tag, **fields})

    return send
