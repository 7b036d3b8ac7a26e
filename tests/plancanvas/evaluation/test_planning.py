import json

import pytest

import plancanvas
from plancanvas.domain.tools.tool import Tool
from plancanvas.evaluation.answers import Solution, answer_of, case_of
from plancanvas.evaluation.judge import judge
from plancanvas.evaluation.planning import read_lines
from plancanvas.evaluation.scoring import estimate, score
from tests.scripted import GOAL, Raw, purpose
from tests.trips import ROOT

TOOLS = {
    "find": Tool(name="find", app="a", parameters={"properties": {"city": {}, "sort": {}}, "required": ["city"]}),
    "book": Tool(name="book", app="b", parameters={"properties": {"id": {}}, "required": ["id"]}),
}


def answer(*calls, **more):
    return Solution(calls=[dict(zip(("tool", "arguments", "accept"), call, strict=False)) for call in calls], **more)


def test_every_measure_of_a_half_right_answer():
    expected = answer(("find", {"city": "Porto"}), ("book", {"id": "$0.id$"}), edges=[(0, 1)])
    assert score(answer(("find", {"city": "Porta", "sort": "x"})), expected, TOOLS) == {
        "invocation_accuracy": 1,
        "node_f1": 0.6667,
        "tool_f1": 0.6667,
        "app_f1": 0.6667,
        "edge_f1": 0,
        "parameter_name_f1": 0.5,
        "value_distance": 0.6,
        "wholly_right": 0,
        "required_f1": 0,
        "optional_f1": 0,
    }


def test_the_order_of_calls_does_not_count_but_the_kind_of_link_does():
    expected = answer(("find", {"city": "Porto"}), ("book", {"id": "$0.id$"}), edges=[(0, 1)])
    turned = answer(("book", {"id": "$1.id$"}), ("find", {"city": "porto"}), edges=[(1, 0)])
    assert {name for name, value in score(turned, expected, TOOLS).items() if value != 1} == {"value_distance"}
    ordered = answer(("find", {}), ("book", {}), edges=[], order=[(0, 1)])
    assert score(ordered, expected, TOOLS)["edge_f1"] == 0
    assert score(ordered, expected.model_copy(update={"edge_kind": "order"}), TOOLS)["edge_f1"] == 1


@pytest.mark.parametrize(
    ("arguments", "right"),
    [
        ({"city": "NYC"}, 1),
        ({"city": "new york, ny", "sort": {"by": "price"}}, 1),
        ({"city": "NYC", "sort": {"by": "name"}}, 0),
        ({"sort": {"by": "price"}}, 0),
        ({"city": "NYC", "other": 1}, 0),
    ],
)
def test_accept_lists_the_right_values_and_what_may_be_left_out(arguments, right):
    accept = {"city": ["New York, NY", "NYC"], "sort": ["", {"by": ["price"], "way": ["", "up"]}]}
    assert score(answer(("find", arguments)), answer(("find", {}, accept)), TOOLS)["wholly_right"] == right


def test_intervals_are_wilsons_for_counts_and_the_same_each_time():
    assert estimate([1] * 55 + [0] * 45) == {"mean": 55, "low": 45.2, "high": 64.4, "n": 100}
    assert estimate([0.2, 0.5, 0.9]) == estimate([0.2, 0.5, 0.9])


CASES = [
    {"id": "trip", "goal": GOAL, "tools": ["search_stays", "book_stay"], "candidates": ["search_stays", "book_stay"]},
    {"id": "none", "goal": "Prove the Riemann hypothesis", "tools": []},
    {"id": "open", "goal": GOAL, "profile": {"diet": "vegan"}},
    {"id": "broken", "goal": GOAL, "tools": ["search_stays"], "edges": [[0, 7]]},
]


@pytest.mark.parametrize("out", [("--out", "run.jsonl"), ()])
def test_a_run_that_the_model_broke_off_goes_on_without_planning_a_case_twice(run, server, tmp_path, out):
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, CASES)))
    server.script = lambda request: Raw(401, "{}") if "Riemann" in str(request) else server.travel(request)
    assert run("eval", "planning", "cases.jsonl", *out).returncode == 2
    server.reset()
    result = run("eval", "planning", "cases.jsonl", *out)
    metrics = json.loads(result.stdout)
    assert [purpose(request) for request in server.requests].count("lead") == 2
    assert (metrics["cases"], metrics["scored"], metrics["no_call"]["mean"], metrics["node_f1"]["mean"]) == (
        4,
        2,
        100,
        100,
    )
    assert "Case broken is left unscored" in result.stderr
    if out:
        first, _, third, _ = read_lines((tmp_path / "run.jsonl").read_bytes(), "run.jsonl")
        assert (first["tools"], first["edges"]) == (["search_stays", "book_stay"], [[0, 1]])
        assert first["calls"][1]["arguments"] == {"stay_id": "$0.stays.0.id$"}
        assert third["plan"]["context"] == {"profile": {"diet": "vegan"}}


def test_a_reasoning_model_that_refuses_parameters_and_a_request_is_measured(server, monkeypatch, tmp_path):
    def reasoning(request):
        for name in ("max_tokens", "temperature", "logprobs"):
            if name in request:
                return Raw(400, json.dumps({"error": {"message": f"Unsupported parameter: '{name}'"}}))
        if "Riemann" in str(request):
            return Raw(200, json.dumps({"choices": [{"message": {"refusal": "I cannot help with that."}}]}))
        if purpose(request) == "one_prompt":
            return {"calls": [{"tool": "search_stays", "arguments": {"city": "Lisbon"}, "uses": []}]}
        return server.travel(request)

    server.script = reasoning
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    (tmp_path / "cases.json").write_text(json.dumps(CASES[:2]))
    metrics, lines = plancanvas.Planner().evaluate_planning(tmp_path / "cases.json", baseline=1)
    assert (metrics["valid_calls"]["mean"], metrics["no_call"]["mean"], metrics["errors"]) == (100, 0, 1)
    assert metrics["baseline"]["one_prompt"]["node_f1"]["mean"] == 66.7
    assert metrics["baseline"]["one_prompt"]["valid_calls"]["mean"] == 0
    assert "refused" in lines[1]["error"]


def test_a_plan_of_bound_tools_is_run_only_on_an_allowed_host(server, shop, monkeypatch, tmp_path):
    call = {"id": "1", "type": "function", "function": {"name": "findFlights", "arguments": '{"to": "Lisbon"}'}}
    server.script = lambda _: Raw(200, json.dumps({"choices": [{"message": {"tool_calls": [call]}}]}))
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    (cases := tmp_path / "cases.json").write_text(json.dumps([{"goal": "Find flights to Lisbon"}]))
    planner = plancanvas.Planner(shop.catalog)
    assert "run_success" not in planner.evaluate_planning(cases)[0]
    assert planner.evaluate_planning(cases, allow_hosts=["127.0.0.1"])[0]["run_success"]["mean"] == 100


def lines(right):
    return [
        {"id": at, "goal": f"Goal {at}", "calls": [{"tool": "good" if right(at) else "bad", "arguments": {}}]}
        | {"scores": {"node_f1": float(right(at))}}
        for at in range(30)
    ]


@pytest.mark.parametrize(
    ("verdict", "rates", "reliable"),
    [
        (lambda text: "0. good" in text.partition("Plan B")[0], (50, 75), True),
        (lambda text: True, (100, 50), False),
    ],
    ids=["sound", "always the first"],
)
def test_a_judge_is_trusted_only_if_it_agrees_with_the_right_answers(server, planner_for, verdict, rates, reliable):
    server.script = lambda request: "Yes" if verdict(request["messages"][-1]["content"]) else "No."
    report = judge(planner_for(), lines(lambda at: at % 2), lines(lambda _: False), lambda *_: None)
    assert ((report["pass_rate"]["mean"], report["win_rate"]["mean"]), report["reliable"]) == (rates, reliable)


def test_an_approved_plan_is_a_case_that_it_answers_rightly(run, tmp_path):
    plan = plancanvas.read_plan(path := ROOT / "tests" / "fixtures" / "plan-1.json")
    assert json.loads(run("eval", "cases", path).stdout) == case_of(plan, "plan-1")
    tools = {tool.name: tool for tool in plan.tools}
    assert score(answer_of(plan.steps), Solution.model_validate(case_of(plan, "")), tools)["wholly_right"] == 1
    (tmp_path / "draft.json").write_text(plancanvas.plan_json(plan.changed(goal="Changed since")))
    assert run("eval", "cases", "draft.json").returncode == 2
