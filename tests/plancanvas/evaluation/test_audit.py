import functools
from dataclasses import replace

import pytest

from plancanvas.domain.tools.tool import Catalog, Tool, Use
from plancanvas.evaluation import model_help
from plancanvas.evaluation.audit import attempt, audit
from plancanvas.evaluation.coverage import coverage
from plancanvas.evaluation.probes import is_indexed
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.scripted import GOAL
from tests.specs import OFFICE, PAYROLL

ONE_USE = [Use("Email me my salary invoice", ("zx9",))]


def probes(done):
    return [outcome.probe for own in done.outcomes.values() for outcome in own]


def test_twins_are_the_worst_confusion_and_their_difference_is_named(office):
    worst = audit(office).confusions[0]
    assert worst["tools"] == ["fetch_invoice", "get_invoice"]
    assert worst["difference"] == "fetch_invoice takes year."


def test_a_probe_is_never_what_was_indexed(office):
    uses = [Use(goal, ("zx9",)) for goal in [*PAYROLL, *map(str.upper, PAYROLL), "Runs the job"]]
    done = audit(office, uses)
    learnt = {use.goal.lower() for use in done.index.lessons.uses}
    assert done.to_json()["probes"].keys() == {"usage", "code"}
    assert not [
        probe for probe in probes(done) if probe.text.lower() in learnt or is_indexed(probe.text, OFFICE[probe.tool])
    ]


def test_a_tool_that_its_own_goal_misses_is_a_gap_and_a_better_description_closes_it(office):
    done = audit(office, ONE_USE)
    assert {"zx9", "Legacy"} <= {gap[gap["kind"]] for gap in done.gaps}
    assert done.score < audit(office).score
    assert done.redescribed("zx9", "Emails the salary invoice.").score_of("zx9") == 100 > done.score_of("zx9")


def test_a_tool_without_a_description_is_a_gap(office):
    done = audit(Index(Keywords(Catalog([Tool(name="op17")])), office.cache))
    assert (done.score, done.gaps[0]["tool"]) == (0, "op17")


def test_a_vaguer_request_costs_something(index):
    assert audit(index).robustness["vaguer"]["drop"] > 0


def test_the_model_writes_three_tiers_but_may_not_echo_the_description(office, server, planner_for):
    write = functools.partial(model_help.written_probes, planner_for(on=office))
    server.script = lambda _: {"request": "I want to get something done"}
    assert [probe.tier for probe in write("send_email")] == ["one tool", "ambiguous", "broad"]
    server.script = lambda _: {"request": OFFICE["send_email"].description}
    assert write("send_email") == []


@pytest.mark.parametrize(("answer", "right"), [({"tool": "get_invoice"}, 1), ("I cannot say.", 0)])
def test_multiple_choice_counts_the_right_answers(office, server, planner_for, answer, right):
    server.script = lambda _: answer
    quiz = model_help.multiple_choice(planner_for(on=office), audit(office), 1, lambda *_: None)
    assert (quiz["asked"], quiz["right"]) == (2, right)


def test_the_model_is_not_shown_the_probe_that_scores_its_description(office, server, planner_for):
    server.script = lambda _: {"description": "Emails the salary invoice."}
    (offer,) = model_help.better_descriptions(planner_for(on=office), audit(office, ONE_USE), 1, lambda *_: None)
    assert offer["tool"] == "zx9"
    assert offer["after"] > offer["before"]
    assert ONE_USE[0].goal not in str(server.requests)


def test_a_description_that_draws_another_tools_probes_is_shown_to_cost_the_catalog(office):
    done = audit(office)
    offer = done.comparison("zx9", done.outcomes["get_invoice"][0].probe.text)
    assert "get_invoice" in offer["worse"]
    whole = {
        name: [attempt(done.redescribed("zx9", offer["description"]).index, one.probe) for one in own]
        for name, own in done.outcomes.items()
    }
    assert offer["catalog_after"] == replace(done, outcomes=whole).score


def test_coverage_finds_the_part_that_no_tool_serves(index):
    parts = coverage(index, f"{GOAL}, and compile my Rust code")
    assert [part.text for part in parts if part.verdict != "served"] == ["compile my Rust code"]
    assert parts[-1].verdict == "unserved"
