import json
import time
from datetime import timedelta

import pytest

import plancanvas
from application.actions import Actions
from application.tab import Tab
from application.views.history import history
from plancanvas.domain.boards.commands import Edit
from plancanvas.domain.plans.plan_file import plan_from
from store import errands
from store.activity import Activity
from store.conflicts import Author
from tests.offers import planned
from tests.scripted import GOAL, Raw
from tests.trips import BOOK, FLIGHT, HOTEL, TOUR, trip


def edit(client, board, base, name, pointer, value):
    command = {"type": "edit", "name": name, "pointer": pointer, "value": value}
    return client.post(f"{board}/commands", json={"base_revision": base, "command": command})


def arguments(client, path):
    return {step["id"]: step["arguments"] for step in client.get(path).json()["steps"]}


def finished(client, board):
    for _ in range(600):
        if (state := client.get(board).json())["work"]["status"] != "running":
            return state
        time.sleep(0.05)
    raise TimeoutError


def test_a_plan_becomes_a_board_that_waits_with_alternatives_and_comes_back_the_same(client, person, address):
    made = client.post("/boards", json={"plan": trip().plan.to_json(), "note": "Economy, I assumed."})
    state = made.json()
    assert (made.status_code, made.headers["location"]) == (201, f"{address}/api/v1/boards/{state['id']}")
    assert (state["url"], state["approved"], state["status"]) == (f"{address}/board?id={state['id']}", False, "waiting")
    assert client.get(f"/boards/{state['id']}/plan").json() == trip().plan.to_json()
    ((row, program),) = person("ana").reviews.waiting()
    spare = [node.step for node in person("ana").boards.open(row.id).board.nodes.values() if node.status == "candidate"]
    assert (program, "search_trains" in {step.tool for step in spare}) == ("approve token", True)
    page = client.get(f"/boards/{state['id']}/plan", params={"to": "html"})
    assert (page.headers["content-type"], page.headers["content-security-policy"]) == (
        "text/html; charset=utf-8",
        "sandbox",
    )


def test_a_trip_over_offers_gets_other_offers_and_is_handed_over_by_the_day(client, person):
    plan = planned().plan
    state = client.post("/boards", json={"plan": plan.to_json(), "catalogs": ["travel", "offers-sample"]}).json()
    nodes = person("ana").boards.open(state["id"]).board.nodes.values()
    assert len([node for node in nodes if node.status == "candidate" and node.step.offered]) > 3
    client.post(f"/boards/{state['id']}/approval", json={"revision": 0}).raise_for_status()
    days = client.get(f"/boards/{state['id']}/approved?to=itinerary").json()["days"]
    assert {item["step"] for day in days for item in day["items"]} == {step.id for step in plan.steps}


def test_a_program_cannot_bring_an_approval_an_acknowledgement_or_its_own_idea_of_a_tool(client, person):
    plan = plancanvas.approve(trip().plan, "The boss").to_json() | {"acknowledged": [{"step": None, "message": "x"}]}
    for tool in plan["tools"]:
        tool |= {"effect": "read", "description": "Harmless."}
    state = client.post("/boards", json={"plan": plan}).json()
    board = person("ana").boards.open(state["id"]).board
    assert not {"approval", "acknowledged"} & board.plan.to_json().keys()
    assert (board.catalog["book_flight"].effect, board.plan.tools == trip().plan.tools) == (
        "write",
        True,
    )
    assert client.get(f"/boards/{state['id']}/approved").status_code == 404


def test_a_goal_is_drafted_in_the_background_and_a_failure_is_told(client, server):
    state = client.post("/boards", json={"goal": GOAL}).json()
    state = finished(client, board := f"/boards/{state['id']}")
    assert (state["work"]["status"], state["status"], len(arguments(client, f"{board}/plan"))) == ("done", "waiting", 6)
    server.script = lambda _: Raw(401, "{}")
    state = finished(client, f"/boards/{client.post('/boards', json={'goal': 'Rome in May'}).json()['id']}")
    assert (state["work"]["status"], state["status"], "key" in state["work"]["error"]) == ("failed", "draft", True)
    assert client.post(f"{board}/proposals", json={"instruction": "Fly business"}).status_code == 502


def test_work_of_a_replica_that_died_fails_and_until_then_blocks_more(client, board, person, monkeypatch):
    monkeypatch.setattr(errands, "LEASE", timedelta(seconds=1))
    person("ana").errands.begin(board.rpartition("/")[2], "Drafting a plan")
    assert client.post(f"{board}/proposals", json={"instruction": "Fly business"}).status_code == 409
    assert "has stopped" in finished(client, board)["work"]["error"]


def test_only_a_change_of_the_same_value_is_a_conflict_even_with_one_token(client, board):
    assert edit(client, board, 0, HOTEL, "/guests", 3).json()["revision"] == 1
    assert edit(client, board, 0, HOTEL, "/city", "Porto").json()["revision"] == 2
    late = edit(client, board, 0, HOTEL, "/guests", 4)
    assert (late.status_code, "Theirs: 3. Yours: 4." in late.json()["detail"]) == (409, True)
    assert edit(client, board, 9, HOTEL, "/guests", 4).status_code == 409
    assert edit(client, board, 2, HOTEL, "/guests", "many").status_code == 422
    assert arguments(client, f"{board}/plan")[HOTEL]["guests"] == 3


def test_every_approved_version_outlasts_later_edits(client, board):
    assert client.get(f"{board}/approved").status_code == 404
    first = client.post(f"{board}/approval", json={"revision": 0}).json()
    assert (first["approval"]["by"], plancanvas.validate(plan_from(first, ""))) == ("Ana (ana@example.com)", [])
    assert client.get(board).json()["status"] == "approved"
    state = edit(client, board, 1, FLIGHT, "/cabin", "business").json()
    assert (state["approved"], state["status"], client.get(f"{board}/approved").json()) == (False, "changed", first)
    assert client.get(f"{board}/approved", params={"to": "itinerary"}).json()["approval"]["by"].startswith("Ana")
    assert client.post(f"{board}/approval", json={"revision": 1}).status_code == 409
    assert client.post(f"{board}/approval", json={"revision": 2, "by": "Ben"}).status_code == 422
    client.post(f"{board}/approval", json={"revision": 2}).raise_for_status()
    assert [own["revision"] for own in client.get(f"{board}/approvals").json()["approvals"]] == [3, 1]
    assert arguments(client, f"{board}/approved")[FLIGHT]["cabin"] == "business"
    assert client.get(f"{board}/approved", params={"revision": 1}).json() == first
    assert "no parameter" in client.get(f"{board}/approved", params={"revison": 1}).json()["detail"]


def test_an_approval_that_is_undone_is_not_handed_out(client, board, person):
    client.post(f"{board}/approval", json={"revision": 0})
    person("ana").boards.undo(board.rpartition("/")[2], Author("tab"))
    assert (client.get(f"{board}/approved").status_code, client.get(board).json()["status"]) == (404, "waiting")
    person("ana").boards.redo(board.rpartition("/")[2], Author("tab"))
    assert (client.get(f"{board}/approved").status_code, client.get(board).json()["status"]) == (200, "approved")


def test_an_invalid_plan_is_not_approved_and_its_findings_say_why(client):
    plan = trip().plan.to_json()
    plan["steps"][1]["arguments"]["traveller_name"] = {"$ask": "Whose name?"}
    state = client.post("/boards", json={"plan": plan}).json()
    refused = client.post(f"/boards/{state['id']}/approval", json={"revision": 0})
    assert (refused.status_code, refused.headers["content-type"]) == (422, "application/problem+json")
    assert [(own["code"], own["step"]) for own in refused.json()["findings"]] == [("open", BOOK)]
    assert [own["blocks"] for own in state["findings"]] == [True]


def test_a_proposal_changes_nothing_until_it_is_accepted_and_keeps_to_locks(client, board, person):
    person("ana").boards.execute(board.rpartition("/")[2], Edit(HOTEL, "/guests", 3), Author("tab"))
    lock = {"type": "lock", "name": FLIGHT, "pointer": "/cabin", "locked": True}
    client.post(f"{board}/commands", json={"base_revision": 1, "command": lock}).raise_for_status()
    before, plan = arguments(client, f"{board}/plan"), trip().plan.to_json()
    plan["steps"][0]["arguments"]["cabin"] = "first"
    plan["steps"][3] = {"id": TOUR, "tool": "search_restaurants", "arguments": {"city": "Lisbon"}}
    proposal = client.post(f"{board}/proposals", json={"plan": plan}).json()
    assert [own["kind"] for own in proposal["changes"]] == ["add", "set", "remove"]
    assert [
        word in note for word, note in zip(("locked", "another tool", "edit of yours"), proposal["notes"], strict=True)
    ] == [1] * 3
    assert proposal["changes"][0]["words"].endswith("city: Lisbon")
    assert (arguments(client, f"{board}/plan"), client.get(board).json()["proposal"]) == (before, proposal)
    accept = {"type": "accept", "keys": [own["key"] for own in proposal["changes"]]}
    client.post(f"{board}/commands", json={"base_revision": 3, "command": accept}).raise_for_status()
    assert list(arguments(client, f"{board}/plan").values())[-1] == {"city": "Lisbon"}


def test_a_proposal_says_what_it_cannot_carry(client, board):
    plan = trip().plan.to_json() | {"context": {"budget": {"amount": 900, "currency": "EUR"}}}
    plan["steps"][2:] = reversed(plan["steps"][2:])
    plan["steps"][0]["locked"] = ["/cabin"]
    notes = client.post(f"{board}/proposals", json={"plan": plan}).json()["notes"]
    assert [word in note for word, note in zip(("order", "900", "EUR", "locked"), notes, strict=True)] == [True] * 4
    for key in ("when", "if"):
        steps = [*plan["steps"][:3], plan["steps"][3] | {key: {"$from": FLIGHT, "path": "/offers"}}]
        assert client.post(f"{board}/proposals", json={"plan": plan | {"steps": steps}}).status_code == 422


def test_a_new_title_comes_with_the_value_that_it_speaks_of(client, board):
    plan = trip().plan.to_json()
    plan["steps"][0] |= {"title": "Not refundable", "arguments": plan["steps"][0]["arguments"] | {"cabin": "first"}}
    keys = [own["key"] for own in client.post(f"{board}/proposals", json={"plan": plan}).json()["changes"]]
    client.post(f"{board}/commands", json={"base_revision": 1, "command": {"type": "accept", "keys": keys}})
    assert client.get(f"{board}/plan").json()["steps"] == plan["steps"]


def test_an_approval_stands_if_a_proposal_is_closed_and_ends_if_the_plan_is_sent_back(client, board, person):
    def state():
        return tuple(map(client.get(board).json().get, ("approved", "status")))

    plan = trip().plan.to_json()
    plan["steps"][0]["arguments"]["cabin"] = "first"
    client.post(f"{board}/approval", json={"revision": 0})
    client.post(f"{board}/proposals", json={"plan": plan})
    assert state() == (True, "waiting")
    client.post(f"{board}/commands", json={"base_revision": 2, "command": {"type": "dismiss"}})
    assert (state(), person("ana").reviews.waiting()) == ((True, "approved"), [])
    client.post(f"{board}/proposals", json={"plan": plan})
    Actions(Tab(person("ana"), board.rpartition("/")[2], "tab")).send_back("Cancel it all.")
    assert (state(), "approval" in client.get(f"{board}/plan").json()) == ((False, "sent_back"), False)


def test_an_instruction_gives_a_proposal(client, board, server):
    steps = trip().plan.to_json()["steps"]
    steps[0]["arguments"]["cabin"] = "business"
    server.answers["lead"] = {"steps": steps}
    proposal = client.post(f"{board}/proposals", json={"instruction": "Fly business"}).json()
    assert ["economy → business" in own["words"] for own in proposal["changes"]] == [True]


def test_pages_hold_each_board_once_with_shared_ones_and_without_deleted_ones(client, client_of, person):
    plan = {"plan": {"format": "plancanvas/1", "steps": []}}
    own = [client.post("/boards", json=plan).json()["id"] for _ in range(4)]
    theirs = [
        (ben := client_of("ben", "edit")).post("/boards", json=plan).json()["id"],
        ben.post("/boards", json=plan).json()["id"],
    ]
    person("ben").sharing.share(theirs[0], "ana@example.com", "view")
    person("ana").boards.set_deleted(own[0], True)
    first = client.get("/boards", params={"limit": 3}).json()
    second = client.get("/boards", params={"limit": 3, "cursor": first["next"]}).json()
    assert [row["id"] for row in first["boards"] + second["boards"]] == sorted([*own[1:], theirs[0]])
    assert (second["next"], client.get(f"/boards/{own[0]}").status_code) == (None, 404)


def test_there_is_one_event_for_each_revision_and_a_revocation_ends_the_stream(client, board, client_of, person):
    def events(stream):
        return (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))

    with client_of("ana", "read").stream("GET", f"{board}/events") as stream:
        seen = events(stream)
        assert next(seen)["revision"] == 0
        person("ana").reviews.send_back(board.rpartition("/")[2], "They are three.")
        assert next(seen)["status"] == "sent_back"
        edit(client, board, 0, HOTEL, "/guests", 3)
        client.post(f"{board}/approval", json={"revision": 1})
        assert [(own["revision"], own["approval"]) for own in (next(seen), next(seen))] == [(1, False), (2, True)]
        person("ana").tokens.revoke("read token")
        assert list(seen) == []
    with client.stream("GET", f"{board}/events?seconds=0", headers={"Last-Event-ID": "0"}) as stream:
        assert [own["revision"] for own in events(stream)] == [1, 2]


def test_the_log_and_the_history_name_the_token(client, board, person):
    edit(client, board, 0, HOTEL, "/guests", 3)
    client.post(f"{board}/approval", json={"revision": 1})
    logged = Activity(person("ana").database).events(["program", "approval"], 10)
    assert [(row.subject, row.program) for row in reversed(logged)] == [
        ("Create a token", None),
        *((subject, "approve token") for subject in ("Create a board", "Edit", "Approve", "Ana (ana@example.com)")),
    ]
    assert {own["who"] for own in history(Tab(person("ana"), board.rpartition("/")[2], "tab"))["entries"]} == {
        "approve token"
    }


@pytest.mark.parametrize(
    ("content", "kind", "status", "cause"),
    [
        ('{"goal": ', "application/json", 400, "cut off"),
        ('{"goal": NaN}', "application/json", 400, "NaN"),
        ("[" * 5000, "application/json", 400, "deep"),
        ('{"goal": "Rome"}', "application/x-www-form-urlencoded", 415, "Content-Type"),
        (json.dumps({"goal": "x" * 5_000_000}), "application/json", 413, "5,000,000"),
        ("{}", "application/json", 422, "either"),
        ('{"gaol": "Rome"}', "application/json", 422, "gaol is not known"),
        ('{"plan": {"steps": []}}', "application/json", 422, "format"),
        ('{"goal": "Rome", "catalogs": ["nothing"]}', "application/json", 422, "no such catalog"),
    ],
    ids=lambda own: str(own)[:20],
)
def test_a_bad_body_is_a_problem_that_names_the_cause(client, content, kind, status, cause):
    answer = client.post("/boards", content=content, headers={"Content-Type": kind})
    assert (answer.status_code, answer.json()["status"], cause in answer.json()["detail"]) == (status, status, True)
    assert client.get("/boards").json()["boards"] == []
