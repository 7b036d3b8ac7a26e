"""The board's WebSocket, which is held to what a page is."""

import time

import pytest
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from application.workspace import Workspace
from server import live
from server.tickets import Ticket
from store.database import User
from tests.trips import HOTEL


@pytest.fixture
def connect(service, monkeypatch):
    monkeypatch.setattr(live, "service", lambda: service)
    monkeypatch.setattr(live, "workspace_of", lambda user: Workspace(service, user))
    client = TestClient(Starlette(routes=[WebSocketRoute("/live", live.live)]))
    return lambda origin="http://testserver": client.websocket_connect("/live", headers={"origin": origin})


def ticket(tab_of, name):
    return Ticket(User(f"{name}@example.com"), tab_of("ana").id, "a tab").signed()


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://testserver.example", "null", ""])
def test_another_origin_is_turned_away(connect, origin):
    with pytest.raises(WebSocketDisconnect), connect(origin):
        pass


def test_the_apps_own_address_counts_behind_a_proxy(connect, service, tab_of):
    service.engine.settings = service.engine.settings.model_copy(update={"url": "https://plans.example"})
    with connect("https://plans.example") as socket:
        socket.send_text(ticket(tab_of, "ana"))
        assert socket.receive_json()["parts"]["head"]["name"] == "Trip"


def test_a_forged_or_old_ticket_and_a_stranger_get_nothing(connect, tab_of, monkeypatch):
    own, now = ticket(tab_of, "ana"), time.time()
    with monkeypatch.context() as past:
        past.setattr(time, "time", lambda: now - 120)
        old = ticket(tab_of, "ana")
    stranger = ticket(tab_of, "eve")
    for given in ("", "{}", old, stranger, f"{own.rsplit('.', 2)[0]}.{stranger.split('.', 1)[1]}"):
        with connect() as socket:
            socket.send_text(given)
            assert socket.receive_json().keys() == {"trouble"}
            with pytest.raises(WebSocketDisconnect):
                socket.receive_json()


def test_a_change_is_pushed_at_once_until_the_share_ends(connect, tab_of, command, do, monkeypatch):
    monkeypatch.setattr(live, "_IDLE", 600)
    ana = tab_of("ana")
    with connect() as socket:
        socket.send_text(ticket(tab_of, "viv"))
        socket.receive_json()
        command(ana, "edit", name=HOTEL, pointer="/city", value="Porto")
        assert socket.receive_json()["parts"][f"node/{HOTEL}"]["arguments"]["city"] == "Porto"
        socket.send_json({"id": 7, "do": "undo", "with": {"base_revision": 1}})
        assert "to view" in socket.receive_json()["reply"]["error"]
        do(ana, "share", address="viv@example.com", role=None)
        message = socket.receive_json()
        assert (message["parts"], "no board" in message["trouble"]) == ({}, True)
