import os
import sys

import pytest

import plancanvas
from tests.shop import document
from tests.trips import ROOT

DESK = [sys.executable, str(ROOT / "tests" / "mcp_desk.py")]
CATALOG = plancanvas.Catalog([plancanvas.Tool(name="do", mcp="desk", parameters={"type": "object"})])


@pytest.fixture
def desk(connect):
    def run(*calls, **server):
        connect(mcp={"desk": server if "url" in server else {"command": DESK} | server})
        steps = [
            {"id": str(at), "tool": "do", "arguments": own if isinstance(own, dict) else {"act": own[0], "on": own[1]}}
            for at, own in enumerate(calls)
        ]
        return plancanvas.run(
            plancanvas.Plan.model_validate(document(*steps)), CATALOG, yes=True, allow_hosts=["127.0.0.1"]
        ).steps

    return run


def test_no_part_of_a_result_is_dropped(desk):
    parts = [
        {"type": "text", "text": "One memo."},
        {"type": "resource", "resource": {"uri": "memo://1", "text": "Pier nine"}},
        {"type": "image", "mimeType": "image/png", "data": "iVBO"},
    ]
    assert desk({"answer": {"result": {"content": parts}}})[0].output == {
        "text": "One memo.",
        "attachments": [
            {"uri": "memo://1", "text": "Pier nine"},
            {"media_type": "image/png", "bytes": 3, "base64": "iVBO"},
        ],
    }


def test_invalid_parameters_leave_a_write_in_doubt(desk):
    assert desk({"answer": {"error": {"code": -32602, "message": "Invalid"}}})[0].waits_for == "outcome"


def test_a_setting_stays_in_outputs_and_a_credential_does_not(desk, monkeypatch):
    values = {"LANGUAGE": "en", "FOLDER": "/srv/notes-2027", "GITHUB_PAT": "short", "STORE": "postgres://me:pw@db/x"}
    for name, value in values.items():
        monkeypatch.setenv(f"MY_{name}", value)
    results = desk(
        *(("variable", name) for name in [*values, "MODE"]),
        env={name: f"MY_{name}" for name in values},
        settings={"MODE": "dry"},
    )
    assert [own.output for own in results] == ["en", "/srv/notes-2027", "[hidden]", "[hidden]", "dry"]


def test_a_server_that_does_not_start_gives_its_own_reason(desk):
    assert "It said: No folder is set" in desk({}, command=[*DESK, "No folder is set"])[0].message


def test_a_refused_key_is_told_as_that(desk, shop):
    shop.routes["/mcp"] = lambda _: (401, {})
    assert "refused access (HTTP 401)" in desk({}, url=f"{shop.url}/mcp")[0].message


def test_a_sandbox_has_no_network_no_home_and_only_the_folders_that_it_is_given(desk, shop, tmp_path, monkeypatch):
    for name in ("home", "shown", "open"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "note").write_text(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    home, shown, opened = (str(tmp_path / name / "note") for name in ("home", "shown", "open"))
    tries = [("connect", int(shop.host.partition(":")[2])), ("read", home), ("read", shown), ("allocate", 300)]

    def outputs(*more, **server):
        return [own.output or own.message for own in desk(*tries, *more, **server)]

    assert outputs() == ["done", "home", "shown", "done"]
    assert outputs(("write", DESK[1]), sandbox=True) == ["refused", "refused", "refused", "done", "refused"]
    box = {"read": [str(tmp_path / "shown")], "write": [str(tmp_path / "open")], "network": True, "megabytes": 128}
    assert outputs(("write", shown), ("write", opened), sandbox=box) == [
        "done",
        "refused",
        "shown",
        "refused",
        "refused",
        "done",
    ]
    assert (tmp_path / "open" / "note").read_text() == "written"


def test_a_sandbox_ends_a_server_that_uses_up_its_time(desk):
    assert desk(("spin", 20), sandbox={"cpu_seconds": 1})[0].status == "failed"


@pytest.mark.parametrize("stand_in", ["", "#!/bin/sh\necho 'No permissions to create a namespace' >&2\nexit 1\n"])
def test_a_sandbox_that_cannot_start_is_refused_and_nothing_runs_unconfined(desk, tmp_path, monkeypatch, stand_in):
    if stand_in:
        (tmp_path / "bwrap").write_text(stand_in)
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}" if stand_in else str(tmp_path))
    result = desk(("write", str(tmp_path / "planted")), sandbox=True)[0]
    assert (result.status, (tmp_path / "planted").exists()) == ("blocked", False)
    assert ("create a namespace" if stand_in else "is not installed") in result.message
