import httpx
import pytest
from sqlmodel import update

from application.rates import Rate
from server.api.app import PREFIX
from store.tables import TokenRow, now
from tests.trips import HOTEL, trip

NEEDS = {"approve_plan": "approve", "create_board": "edit", "send_command": "edit", "propose_changes": "edit"}
SCOPES = ["read", "edit", "approve"]
BODIES = {
    "approve_plan": {"revision": 0},
    "create_board": {"plan": trip().plan.to_json()},
    "propose_changes": {"plan": trip().plan.to_json()},
    "send_command": {"base_revision": 0, "command": {"type": "edit", "name": HOTEL, "pointer": "/guests", "value": 3}},
}


@pytest.fixture
def walk(client, board):
    """The status of every route in the description, by its name."""
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, path, own) for path, methods in paths.items() for method, own in methods.items()]
    for method, _, own in (route for route in routes if route[1] != "/openapi.json"):
        assert own["security"] == [{"token": ["read" if method == "get" else NEEDS[own["operationId"]]]}]

    def statuses(asker, wanted=lambda name: True):
        return {
            name: asker.request(
                method,
                path.replace("/boards/{board_id}", board),
                json=BODIES.get(name),
                params={"seconds": 0} if name == "watch_board" else {},
            ).status_code
            for method, path, own in routes
            if wanted(name := own["operationId"]) and name != "get_description"
        }

    return statuses


def test_no_route_answers_a_stranger(walk, address, client_of, person, service):
    revoked, expired = client_of("ana", "edit"), client_of("ana", "read")
    person("ana").tokens.revoke("edit token")
    with service.database.session(write=True) as session:
        session.exec(update(TokenRow).filter_by(scope="read").values(expires_at=now()))
    for header in ("", "Bearer", "Bearer pc_guess", "Basic YTpi", revoked.headers["authorization"]):
        with httpx.Client(base_url=address + PREFIX, headers={"Authorization": header}, trust_env=False) as stranger:
            assert set(walk(stranger).values()) == {401}
            assert stranger.post("/boards", content="{").headers["www-authenticate"] == "Bearer"
            assert stranger.get("/openapi.json").status_code == 200
    assert (set(walk(expired).values()), "expired" in expired.get("/boards").json()["detail"]) == ({401}, True)


@pytest.mark.parametrize("scope", SCOPES[:2])
def test_no_route_goes_beyond_a_scope(walk, client_of, client, board, scope):
    def beyond(name):
        return SCOPES.index(NEEDS.get(name, "read")) > SCOPES.index(scope)

    weak = client_of("ana", scope)
    assert set(walk(weak, beyond).values()) == {403}
    for command in (
        {"type": "approve", "by": "Ana (ana@example.com)"},
        {"type": "set_policy", "text": ""},
        {"type": "acknowledge", "doubt": [None, "A doubt"]},
    ):
        assert weak.post(f"{board}/commands", json={"base_revision": 0, "command": command}).status_code == 403
    assert client.get(board).json()["revision"] == 0
    allowed = walk(weak, lambda name: not beyond(name) and name != "get_approved_plan")
    assert set(allowed.values()) <= {200, 201}


def test_a_board_is_as_far_shared_as_in_the_app(walk, client_of, person, board):
    def of_the_board(name):
        return name not in ("list_boards", "list_catalogs", "create_board")

    ben = client_of("ben", "approve")
    assert set(walk(ben, of_the_board).values()) == {404}
    person("ana").sharing.share(board.rpartition("/")[2], "ben@example.com", "view")
    assert {name for name, status in walk(ben, of_the_board).items() if status == 403} == NEEDS.keys() - {
        "create_board"
    }
    person("ana").sharing.share(board.rpartition("/")[2], "ben@example.com", "edit")
    assert [name for name, status in walk(ben, of_the_board).items() if status == 403] == ["approve_plan"]


def test_a_users_tokens_share_the_rate_of_their_tabs(client, client_of, board, person):
    person("ana").own.changes = Rate(1, "changes")
    assert client.post(f"{board}/commands", json=BODIES["send_command"]).status_code == 200
    late = client_of("ana", "edit").post("/boards", json=BODIES["create_board"])
    assert (late.status_code, late.headers["retry-after"]) == (429, "60")


def test_no_token_is_stored(client, board, service):
    stored = b"".join(path.read_bytes() for path in service.engine.settings.home.glob("plancanvas.db*"))
    assert b"approve token" in stored
    assert client.headers["authorization"][-30:].encode() not in stored
