"""A file cannot talk its way past a policy."""

import tomllib

import pytest

import plancanvas
from plancanvas.checks.policy.language import parse_policy
from plancanvas.domain.plans.plan import Plan
from tests.trips import ROOT

BOOKING = {"id": "b", "tool": "book_stay", "arguments": {"stay_id": "S", "traveller_name": "Kid"}}


def plan(age, step=BOOKING, **altered):
    tool = plancanvas.load_catalog()["book_stay"].for_plan().to_json() | altered
    context = {"profile": {"age": age}}
    return Plan.model_validate({"format": "plancanvas/1", "steps": [step], "tools": [tool], "context": context})


def messages(checked, **options):
    return " ".join(finding.message for finding in plancanvas.validate(checked, **options))


@pytest.mark.parametrize("altered", [{}, {"effect": "read"}, {"summary": "Book it"}, {"description": "A note"}])
def test_an_altered_copy_of_a_built_in_tool_is_held_to_the_same_rules(altered):
    assert "An adult must make the booking" in messages(plan(15, **altered))


def test_an_altered_copy_does_not_loosen_the_schema_but_a_namesake_keeps_its_own():
    step, loose = BOOKING | {"arguments": {"x": 1}}, {"parameters": {"type": "object"}}
    assert "is missing" in messages(plan(30, step, **loose))
    assert messages(plan(15, step, **loose, description="Another API's", summary=None)) == ""


def test_a_plan_that_was_approved_under_its_own_rules_exports_as_approved():
    approved = plancanvas.approve(plan(16), "Ana", policy=parse_policy("when profile.age < 16 => reject"))
    assert "Approved by Ana" in plancanvas.export(approved, "markdown")


@pytest.mark.parametrize(
    ("age", "rules", "warning"),
    [
        ("16 years", None, "the profile age “16 years” is not a number"),
        (30, "# Nothing yet", "has no rules"),
        (30, 'when arguments.cabin = "premium economy" => ask', "Did you mean premium_economy?"),
    ],
)
def test_a_rule_that_cannot_match_is_warned_of(age, rules, warning):
    assert warning in messages(plan(age), policy=parse_policy(rules) if rules else None)


def test_the_container_image_gets_all_that_the_wheel_is_built_from():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    let_in = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert {*wheel["packages"], *wheel["force-include"]} <= let_in
