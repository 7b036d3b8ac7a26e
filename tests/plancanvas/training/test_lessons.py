import json

import pytest

import plancanvas
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.evaluation.answers import SolutionCall, answer_of
from plancanvas.planner.draft import draft
from plancanvas.training.lessons import lessons_from
from plancanvas.training.material import read_material
from tests.specs import FILMS

PARCEL = Tool(
    name="send_parcel",
    description="Send a parcel.",
    effect="write",
    parameters={
        "type": "object",
        "properties": {name: {"type": "string"} for name in ("town", "speed", "receiver", "day", "api_key")},
        "required": ["town", "api_key"],
    },
)


@pytest.fixture
def planner(planner_for, index):
    return planner_for("small", on=index.over(Catalog([*FILMS.values(), PARCEL])))


def replies(planner, goal, *calls):
    return [json.loads(own.reply) for own in lessons_from(planner, planner.index, goal, calls) if own.reply[0] == "{"]


def test_a_model_that_knows_only_the_lessons_makes_the_right_plan(planner, server):
    goal = "Find the films Alien from 1979 and Heat from 1995"
    calls = [
        SolutionCall(tool="search_films", arguments={"query": name, "year": year})
        for name, year in (("Alien", 1979), ("Heat", 1995))
    ]
    known = {json.dumps(own.messages): own.reply for own in lessons_from(planner, planner.index, goal, calls)}
    assert not server.requests
    server.script = lambda request: known.get(json.dumps(request["messages"]), "Yes")
    board = Board.new(goal, planner.index.catalog)
    assert answer_of(accepted(board, draft(planner, board)).plan.steps).calls == calls
    unsent = known.keys() - {json.dumps(request["messages"]) for request in server.requests}
    assert [known[prompt] for prompt in unsent] == ["No"]


def test_what_the_goal_does_not_give_is_taught_as_null_and_so_is_a_secret(planner):
    arguments = {"town": "Oslo", "receiver": "Ana Silva", "api_key": "hunter2"}
    fill = replies(
        planner, "Send a parcel to Oslo with the key hunter2", SolutionCall(tool="send_parcel", arguments=arguments)
    )[-1]
    assert {name: value for name, value in fill.items() if value} == {"town": "Oslo"}


def test_a_day_that_code_worked_out_is_not_taught(planner):
    call = SolutionCall(tool="send_parcel", arguments={"town": "Oslo", "day": "2026-03-04"})
    assert "2026" not in json.dumps(replies(planner, "Send a parcel to Oslo tomorrow", call))


def test_a_look_up_is_no_action(planner):
    calls = (
        SolutionCall(tool="search_films", arguments={"query": "Alien"}),
        SolutionCall(tool="film_cast", arguments={"film_id": "$0.results.0.id$"}),
    )
    actions, picks = replies(planner, "Who is in the cast of the film Alien?", *calls)[:2]
    assert (actions, picks) == ({"actions": ["get: cast film for Alien"]}, {"1": ["film_cast"]})


def test_a_failed_run_teaches_the_repair_in_its_own_plan_alone(tmp_path):
    def step(town, speed):
        return {"id": "send", "tool": "send_parcel", "arguments": {"town": town, "speed": speed, "api_key": "hunter2"}}

    catalog, notes = Catalog([PARCEL]), []
    for name, goal, own in [
        ("repaired", "Send it quick to Oslo", step("Oslo", "express")),
        ("other", "Send it to Linz", step("Linz", "quick")),
        ("edited", "Send it to Bonn", step("Bonn", "express")),
    ]:
        plan = plancanvas.approve(Plan(format="plancanvas/1", goal=goal, steps=(Step(**own),)), "Ana", catalog)
        (tmp_path / f"{name}.json").write_text(plancanvas.plan_json(plan).replace("Bonn", "Kiel"))
    failed = step("Oslo", "quick") | {"status": "failed", "message": "HTTP 400. Not possible.", "output": None}
    (tmp_path / "run.json").write_text(json.dumps({"run": "1", "steps": [failed]}))
    material = read_material(sorted(tmp_path.glob("*.json")), catalog, notes.append)
    assert notes == ["edited.json is left out: it has changed since it was approved."]
    assert len(material.cases) == 2
    assert [own.reply for own in material.repairs] == ['{"argument":"speed","value":"express"}']
    assert "hunter2" not in json.dumps(material.repairs)
