import socket
import threading
import time

import httpx
import pytest
import uvicorn
from starlette.responses import Response

from application import service as services
from application import workspace as workspaces
from application.service import Service
from plancanvas.recent import Recent
from plancanvas.settings import Settings
from server.api.app import PREFIX, Api
from store.database import User
from tests.trips import trip


@pytest.fixture
def service(index, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("PLANCANVAS_MODEL", "scripted")
    made = Service(Settings.load())
    made.engine.vectors = lambda *_: index.cache
    monkeypatch.setattr(services, "_service", lambda: made)
    monkeypatch.setattr(workspaces, "_workspaces", Recent(50))
    yield made
    made.close()


@pytest.fixture(scope="package")
def address():
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    host = uvicorn.Server(uvicorn.Config(Api(Response(status_code=404)), lifespan="off", log_level="error"))
    thread = threading.Thread(target=host.run, args=([listener],), daemon=True)
    thread.start()
    while not host.started:
        time.sleep(0.02)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    host.should_exit = True
    thread.join(10)


@pytest.fixture
def person(service):
    return lambda name: workspaces.workspace_of(User(f"{name}@example.com", name.title(), operator=False))


@pytest.fixture
def client_of(person, address):
    """With a new token of that person's, which is called after its scope."""
    clients = []

    def make(name, scope):
        headers = {"Authorization": f"Bearer {person(name).tokens.create(f'{scope} token', scope)}"}
        clients.append(httpx.Client(base_url=address + PREFIX, headers=headers, trust_env=False, timeout=60))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


@pytest.fixture
def client(client_of):
    return client_of("ana", "approve")


@pytest.fixture
def board(client):
    """The path of one of Ana's."""
    return f"/boards/{client.post('/boards', json={'plan': trip().plan.to_json()}).raise_for_status().json()['id']}"
