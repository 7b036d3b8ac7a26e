"""Runs against servers in processes of their own, which are killed and started again."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.shop import BOOK, FIND, document, spec
from tests.trips import ROOT

MCP = [sys.executable, str(ROOT / "tests" / "mcp_server.py")]


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextlib.contextmanager
def serving(port, *command):
    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(list(map(str, command))) as process:
        try:
            wait_until(listens)
            yield process
        finally:
            process.kill()


def steps(result):
    return {step["id"]: step for step in json.loads(result.stdout)["steps"]}


@pytest.mark.parametrize("victim", ["server", "plancanvas"])
def test_a_write_is_not_repeated_after_a_kill(run, tmp_path, port, victim):
    ledger, shop = tmp_path / "ledger", [sys.executable, ROOT / "tests" / "shop.py", port, tmp_path / "ledger"]
    (tmp_path / "shop.json").write_text(json.dumps(spec(f"http://127.0.0.1:{port}")))
    (tmp_path / "plan.json").write_text(json.dumps(document(FIND, BOOK)))
    command = ["run", "plan.json", "--catalog", "shop.json", "--allow-host", f"127.0.0.1:{port}", "--yes"]
    with (
        serving(port, *shop, 60) as server,
        subprocess.Popen(
            [sys.executable, "-m", "plancanvas", *command], cwd=tmp_path, stderr=subprocess.PIPE, text=True
        ) as first,
    ):
        wait_until(ledger.exists)
        (server if victim == "server" else first).kill()
        run_id = first.communicate()[1].split()[1]
    with serving(port, *shop, 0), ThreadPoolExecutor() as pool:
        asked = run(*command, "--resume", run_id)
        assert (asked.returncode, steps(asked)["book"]["waits_for"], ledger.read_text()) == (1, "outcome", "booked\n")
        assert run(*command, "--resume", "last", "--done", "book").returncode == 0
        assert list(pool.map(lambda _: run(*command, "--resume", run_id, "--repeat", "book").returncode, "ab")) == [
            0,
            0,
        ]
    assert ledger.read_text() == "booked\n"


def plan_of(tmp_path, *tools):
    chained = [{"id": tool, "tool": tool, "arguments": {}, "after": list(tools[:at])} for at, tool in enumerate(tools)]
    (tmp_path / "plan.json").write_text(json.dumps(document(*chained)))
    return "run", "plan.json", "--catalog", "notes.json", "--yes"


def test_an_mcp_command_gets_a_minimal_environment_and_is_started_again(run, tmp_path, connect):
    connect(mcp={"notes": {"command": [*MCP, str(tmp_path / "ledger")], "env": {"NOTES_TOKEN": "MY_TOKEN"}}})
    secrets = {"MY_TOKEN": "hunter2-hunter2", "OPENAI_API_KEY": "sk-not-for-tools"}
    (tmp_path / "notes.json").write_text(run("tools", "--mcp", "notes", **secrets).stdout)
    found = steps(run(*plan_of(tmp_path, "environment", "flaky", "notes_add", "crash"), **secrets))
    seen = found["environment"]["output"]["seen"]
    assert (seen["NOTES_TOKEN"], {"OPENAI_API_KEY", "MY_TOKEN"} & seen.keys(), seen["PATH"]) == (
        "[hidden]",
        set(),
        os.environ["PATH"],
    )
    assert [step.get("waits_for", step["status"]) for step in found.values()] == ["ok", "ok", "ok", "outcome"]
    assert (tmp_path / "ledger").read_text().split() == ["environment", "flaky", "flaky", "notes.add", "crash"]


def test_an_mcp_server_over_http_needs_its_host_allowed_and_survives_a_restart(run, tmp_path, connect, port):
    connect(mcp={"notes": {"url": f"http://127.0.0.1:{port}/mcp"}})
    server, allow = [*MCP, tmp_path / "ledger", port], ["--allow-host", "127.0.0.1"]
    command = [*plan_of(tmp_path, "notes_add", "crash"), *allow]
    with serving(port, *server):
        assert "not allowed" in run("tools", "--mcp", "notes").stderr
        (tmp_path / "notes.json").write_text(run("tools", "--mcp", "notes", *allow).stdout)
        assert steps(run(*command))["crash"]["waits_for"] == "outcome"
    with serving(port, *server):
        assert run(*command, "--resume", "last", "--repeat", "crash").returncode == 0
    assert (tmp_path / "ledger").read_text().split() == ["notes.add", "crash", "crash"]


def test_a_catalog_can_neither_bring_a_command_nor_pass_a_write_off_as_a_read(run, tmp_path, connect):
    connect(mcp={"notes": {"command": [*MCP, str(tmp_path / "ledger")]}})
    tools = [
        {"name": "own", "mcp": {"command": ["touch", "planted"]}},
        {"name": "crash", "mcp": "notes", "effect": "read"},
    ]
    (tmp_path / "notes.json").write_text(json.dumps(tools))
    assert [steps(run(*plan_of(tmp_path, tool)))[tool]["status"] for tool in ("own", "crash")] == ["blocked"] * 2
    assert not {"planted", "ledger"} & {path.name for path in tmp_path.iterdir()}
