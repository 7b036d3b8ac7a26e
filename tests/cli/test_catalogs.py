import json

import pytest

from tests.specs import OFFICE, write_office

CATALOG = ("--catalog", "office.json")


@pytest.fixture(autouse=True)
def _files(tmp_path):
    write_office(tmp_path)


def test_tools_prints_json_and_warns_beside_it(run, tmp_path):
    (tmp_path / "more.csv").write_text("name,description\nzx9,Another job\n")
    result = run("tools", "office.json", "more.csv")
    assert [tool["name"] for tool in json.loads(result.stdout)][:-1] == list(OFFICE)
    assert "renamed zx9" in result.stderr


def test_search_learns_from_usage_and_asks_no_model(run, server):
    found = json.loads(run("search", "What were my earnings", *CATALOG, "--usage", "usage.jsonl", "-k", 2).stdout)
    assert (len(found), found[0]["name"], server.requests) == (2, "zx9", [])


def test_audit_gates_a_pipeline(run):
    passed, failed = (run("audit", *CATALOG, "--json", "--fail-under", floor) for floor in (10, 100))
    assert (passed.returncode, failed.returncode, passed.stdout) == (0, 1, failed.stdout)
    assert {"score", "gaps", "confusions", "robustness"} <= json.loads(passed.stdout).keys()


def test_eval_scores_the_answered_cases_and_predicts_all(run, tmp_path):
    cases = [{"id": "a", "goal": "Print this", "tools": ["print_document"]}, {"id": "b", "goal": "Book a room"}]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    (tmp_path / "out.jsonl").write_text("old\n")
    metrics = json.loads(
        run("eval", "retrieval", "cases.jsonl", *CATALOG, "--usage", "usage.jsonl", "--out", "out.jsonl").stdout
    )
    assert (metrics["scored"], metrics["recall@1"], list(metrics["baselines"])) == (1, 100, ["bm25", "embeddings"])
    lines = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [(line["id"], line["tools"][0]) for line in lines] == [("a", "print_document"), ("b", "room_booking")]


def test_the_model_writes_usage_only_for_tools_without_any(run, server):
    server.script = lambda _: {"request": "Something that I would ask for"}
    lines = run("usage", *CATALOG, "--usage", "usage.jsonl").stdout.splitlines()
    assert [json.loads(line)["tools"][0] for line in lines] == list(OFFICE)[:-1]
