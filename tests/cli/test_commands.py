import gzip
import json
import socket
import sqlite3

import pytest

import plancanvas
from tests.scripted import GOAL, Raw
from tests.trips import HOTEL, trip


@pytest.fixture
def plan_file(tmp_path):
    path = tmp_path / "plan.json"
    path.write_text(plancanvas.plan_json(trip().plan), encoding="utf-8")
    return path


def test_plan_prints_a_plan_whose_questions_keep_it_from_approval(run, tmp_path):
    (tmp_path / "context.yaml").write_text("environment: {today: 2027-04-01}")
    planned = run("plan", GOAL, "--context", "context.yaml")
    assert json.loads(planned.stdout)["context"] == {"environment": {"today": "2027-04-01"}}
    (tmp_path / "plan.json.gz").write_bytes(gzip.compress(planned.stdout.encode()))
    checked = run("validate", "plan.json.gz", "--json")
    assert checked.returncode == 1
    assert json.loads(checked.stdout)["findings"][0] == {
        "level": "error",
        "code": "open",
        "step": "book_flight_1",
        "message": "Whose name goes on the booking?",
    }
    refused = run("approve", "plan.json.gz", "--by", "Ana")
    assert (refused.returncode, refused.stdout) == (1, "")


def test_suggest_prints_json_lines_and_logs_each_exchange(run, server, tmp_path):
    result = run("suggest", GOAL, "-n", 5)
    assert [{"tool", "arguments"} <= json.loads(line).keys() for line in result.stdout.splitlines()] == [True] * 5
    with sqlite3.connect(tmp_path / "home" / "plancanvas.db") as database:
        assert database.execute("SELECT count(*) FROM exchanges").fetchone() == (len(server.requests),)


def test_refine_prints_the_plan_and_the_diff_and_voids_the_approval(run, server, plan_file):
    plan_file.write_text(run("approve", plan_file, "--by", "Ana").stdout, encoding="utf-8")
    assert run("validate", plan_file).stdout == "The plan is valid.\n"
    server.changes = {HOTEL: {"guests": 3}}
    result = run("refine", plan_file, "Three guests")
    revised = json.loads(result.stdout)
    assert (revised["steps"][2]["arguments"]["guests"], "approval" in revised) == (3, False)
    assert "guests: 2 → 3" in result.stderr


def test_a_goal_that_no_tool_fits_is_an_empty_plan_with_a_note(run):
    result = run("plan", "Prove the Riemann hypothesis")
    assert (result.returncode, json.loads(result.stdout)["steps"]) == (0, [])
    assert "No tool" in json.loads(result.stdout)["note"]


def test_bad_input_and_a_failed_service_are_exit_2_with_the_cause(run, server, plan_file):
    plan_file.write_bytes(plan_file.read_bytes()[:500])
    server.script = lambda _: Raw(401, "{}")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in [
            (("plan", ""), "goal is empty"),
            (("validate", plan_file), "cut off"),
            (("validate", "absent.json"), "No such file"),
            (("plan", GOAL), "refused the API key"),
            (("--port", taken.getsockname()[1]), "already in use"),
        ]:
            result = run(*arguments)
            assert (result.returncode, result.stdout) == (2, "")
            assert cause in result.stderr


def test_listening_beyond_loopback_needs_sign_in_or_a_flag_and_half_a_sign_in_is_refused(run):
    result = run("serve", "--host", "0.0.0.0")
    assert (result.returncode, "--no-sign-in" in result.stderr) == (2, True)
    result = run("serve", PLANCANVAS_OIDC_URL="http://127.0.0.1:1")
    assert (result.returncode, "also needs PLANCANVAS_OIDC_CLIENT_ID" in result.stderr) == (2, True)
