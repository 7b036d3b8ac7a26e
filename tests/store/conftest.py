"""Every test here runs on SQLite and on PostgreSQL."""

import pytest
from sqlalchemy import text

from application.service import Service
from application.workspace import Workspace
from plancanvas.settings import Settings
from store.atlas import Atlas
from store.boards import Boards
from store.database import Database, User


@pytest.fixture(autouse=True, params=["sqlite", "postgresql"])
def backend(request, monkeypatch):
    if request.param == "postgresql":
        server = request.getfixturevalue("postgres")
        monkeypatch.setenv("PLANCANVAS_DATABASE_URL", server.new_database())
        request.addfinalizer(server.drop_connections)
    return request.param


@pytest.fixture
def reopen():
    """Opens the store as a new process would."""

    def open_store():
        database = Database(Settings.load())
        return Boards(database, Atlas(database))

    return open_store


@pytest.fixture
def sql():
    def run(statement):
        with Database(Settings.load()).session(write=True) as session:
            result = session.connection().execute(text(statement))
            return [tuple(row) for row in result] if result.returns_rows else None

    return run


@pytest.fixture
def team(index):
    """Gives each name its workspace, on one replica. Only Olga is an operator."""
    service = Service(Settings.load())
    service.engine.vectors = lambda *_: index.cache
    yield lambda name: Workspace(service, User(f"{name.lower()}@example.com", name, operator=name == "Olga"))
    service.close()
