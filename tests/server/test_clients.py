"""Clients that nobody wrote for this API: Schemathesis, Plancanvas's own runner, and the MCP SDK's."""

import json
import os
import subprocess
import sys
from string import Template

import anyio
import httpx
from mcp import Client, StdioServerParameters

from application.address import note_address
from application.workspace import workspace_of
from plancanvas.checks.approval import Approve
from plancanvas.domain.boards.commands import Accept, Edit
from store.conflicts import Author
from store.database import User
from tests.examples import command, examples_in
from tests.specs import imported
from tests.tracker import LIST, spec, workflow
from tests.trips import trip

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,ignored_auth"


def test_schemathesis_finds_no_failure_and_no_answer_outside_the_description(client, board, address, person, tmp_path):
    client.post(f"{board}/approval", json={"revision": 0}).raise_for_status()
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.board_id" = "{board.rpartition("/")[2]}"\n"query.seconds" = 0\n'
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{address}/api/v1/openapi.json", "--checks", CHECKS]
    command += ["--header", f"Authorization: {client.headers['authorization']}", "--phases", "fuzzing"]
    command += ["--max-examples", os.environ.get("EXAMPLES", "8"), "--generation-deterministic"]
    ran = subprocess.run([*command, "--suppress-health-check", "all"], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, "Tested: 11" in ran.stdout) == (0, True), ran.stdout[-6000:] + ran.stderr


def test_plancanvas_imports_its_own_description_and_runs_a_plan_against_itself(client, run, tmp_path, connect, address):
    (tmp_path / "own.json").write_bytes(client.get("/openapi.json").content)
    made = {"$from": "make", "path": "/id"}
    edit = {"type": "edit", "name": "search_stays_1", "pointer": "/guests", "value": 3}
    steps = [
        {
            "id": "make",
            "tool": "create_board",
            "arguments": {"plan": trip().plan.to_json() | {"steps": trip().plan.to_json()["steps"][2:]}},
        },
        {"id": "edit", "tool": "send_command", "arguments": {"board_id": made, "base_revision": 0, "command": edit}},
        {
            "id": "sign",
            "tool": "approve_plan",
            "arguments": {"board_id": made, "revision": {"$from": "edit", "path": "/revision"}},
        },
        {"id": "fetch", "tool": "get_approved_plan", "arguments": {"board_id": made}, "after": ["sign"]},
    ]
    (tmp_path / "plan.json").write_text(json.dumps({"format": "plancanvas/1", "steps": steps}))
    connect(keys={address.removeprefix("http://"): "OWN_TOKEN"})
    token = client.headers["authorization"].removeprefix("Bearer ")
    ran = run("run", "plan.json", "--catalog", "own.json", "--allow-host", "127.0.0.1", "--yes", OWN_TOKEN=token)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    fetched = json.loads(ran.stdout)["steps"][-1]["output"]
    assert (fetched["steps"][0]["arguments"]["guests"], fetched["approval"]["by"]) == (3, "Ana (ana@example.com)")
    assert token not in ran.stdout + ran.stderr


def test_an_agent_proposes_is_sent_back_revises_and_reads_what_was_approved(service):
    space, author = workspace_of(User()), Author("tab")
    space.library.shelf.put("Tracker", imported(tracker__json=spec("https://tracker.example")))
    note_address(service.engine.settings, "0.0.0.0", 8777)
    command = StdioServerParameters(command=sys.executable, args=["-m", "plancanvas", "mcp"], env=dict(os.environ))

    async def talk():
        async with Client(command) as agent:

            async def call(tool, **arguments):
                result = await agent.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            names = {tool.name for tool in (await agent.list_tools()).tools}
            assert names == {"search_tools", "validate_plan", "propose_plan", "get_plan"}
            best = (await call("search_tools", query="close an issue"))["tools"][0]
            assert (best["name"], best["effect"], best["takes"]["required"]) == ("close_issue", "write", ["number"])
            assert "is not a plan" in await call("validate_plan", plan={"steps": []})
            assert "no board" in await call("get_plan", board="nothing")
            faulty = await call("validate_plan", plan=workflow(LIST | {"arguments": {"repo": 5}}))
            assert (faulty["valid"], faulty["findings"][0]["step"], space.boards.listing()) == (False, "list", [])

            proposed = await call("propose_plan", plan=workflow(), note="All of them?")
            board = proposed["board"]
            assert (proposed["url"], proposed["findings"]) == (f"http://127.0.0.1:8777/board?id={board}", [])
            assert [row.id for row, _ in space.reviews.waiting()] == [board]
            assert "search_flights" not in space.boards.open(board).board.catalog
            assert (await call("get_plan", board=board))["status"] == "waiting"

            space.sharing.comment(board, "tell", "Not this one.")
            space.reviews.send_back(board, "Tell nobody.")
            outcome = await call("get_plan", board=board, wait=30)
            assert (outcome["approved"], outcome["comment"], space.reviews.waiting()) == (False, "Tell nobody.", [])
            assert outcome["step_comments"] == [{"step": "tell", "text": "Not this one."}]
            revised = outcome["plan"] | {"steps": outcome["plan"]["steps"][:2]}
            (change,) = (await call("propose_plan", plan=revised, board=board))["proposal"]["changes"]
            assert (change["kind"], len(space.reviews.waiting())) == ("remove", 1)

            assert (await call("get_plan", board=board))["changes"] == []
            assert "no argument board_id" in await call("propose_plan", plan=revised, board_id=board)
            for step in (Accept({change["key"]}), Edit("close", "/comment", "Bye"), Approve("Ana")):
                space.execute(board, step, author)
            outcome = await call("get_plan", board=board)
            assert (outcome["approved"], outcome["plan"]["approval"]["by"], space.reviews.waiting()) == (
                True,
                "Ana",
                [],
            )
            assert [words.rpartition("→ ")[2] for words in outcome["changes"]] == ["Bye", "The input “days” is gone"]
            space.execute(board, Edit("close", "/comment", "Farewell"), author)
            outcome = await call("get_plan", board=board)
            assert (outcome["approved"], outcome["status"]) == (False, "changed")

    anyio.run(talk)


def test_tokens_are_managed_on_the_command_line(run, address, service, client):
    def status(token):
        return client.get("/boards", headers={"Authorization": f"Bearer {token}"}).status_code

    token = json.loads(run("token", "create", "Nightly job", "--scope", "edit", "--days", "7").stdout)["token"]
    assert status(token) == 200
    (listed,) = json.loads((listing := run("token", "list")).stdout)
    assert (listed["name"], listed["scope"], token in listing.stdout) == ("Nightly job", "edit", False)
    assert listed["created_at"] < listed["used_at"] < listed["expires_at"]
    assert (run("token", "revoke", "Nightly job").returncode, status(token)) == (0, 401)
    assert "no token called" in run("token", "revoke", "Nightly job").stderr


def test_the_docs_example_makes_a_board_that_is_not_approved_yet(service, address):
    create, (place,), post, get = examples_in("programs", "sh")[0].commands()
    known = {"API": place.removeprefix("API=").replace("http://127.0.0.1:8501", address)}
    known["TOKEN"] = json.loads(command(create).stdout)["token"]

    def curl(words):
        url, *options = (Template(word).substitute(known) for word in words[1:])
        given = dict(zip(options[::2], options[1::2], strict=True))
        method, body = ("POST", json.loads(given["--json"])) if "--json" in given else ("GET", None)
        return httpx.request(method, url, headers=[given["-H"].split(": ")], json=body, trust_env=False)

    known["ID"] = curl(post).raise_for_status().json()["id"]
    answer = curl(get)
    assert (answer.status_code, "approved" in answer.json()["detail"]) == (404, True)
