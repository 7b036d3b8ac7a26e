import json

import plancanvas
from tests.scripted import GOAL
from tests.trips import trip


def test_a_policy_decides_validation_and_approval_and_a_faulty_one_is_never_skipped(run, tmp_path):
    (tmp_path / "plan.json").write_text(plancanvas.plan_json(trip().plan), encoding="utf-8")
    (tmp_path / "strict").write_bytes("when tool=book_flight => reject\r\nwhen tool=teleport => ask".encode("utf-16"))
    (tmp_path / "faulty").write_text("# Rules\nwhen tool=book_flight => never")
    findings = json.loads(run("validate", "plan.json", "--policy", "strict", "--json").stdout)["findings"]
    assert [(one["level"], one["code"]) for one in findings] == [("error", "policy"), ("warning", "policy")]
    assert run("approve", "plan.json", "--by", "Ana", "--policy", "strict").returncode == 1
    refused = run("approve", "plan.json", "--by", "Ana", "--policy", "faulty")
    assert (refused.returncode, "line 2" in refused.stderr) == (2, True)


def test_the_travel_policy_grounds_a_suggestion_and_adapts_a_plan(run, tmp_path):
    (tmp_path / "storm.yaml").write_text("Environment: {weather: Thunderstorm}")
    (tmp_path / "plan.json").write_text(plancanvas.plan_json(trip().plan), encoding="utf-8")
    suggested = run("suggest", GOAL, "--context", "storm.yaml")
    tools = [json.loads(line)["tool"] for line in suggested.stdout.splitlines()]
    assert (tools[0], "search_flights" in tools, "grounded" in suggested.stderr) == ("search_trains", False, True)
    adapted = json.loads(run("adapt", "plan.json", "--context", "storm.yaml").stdout)
    assert [step["tool"] for step in adapted["steps"]][:2] == ["search_trains", "book_train"]
