import cProfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plancanvas.catalog.loading import travel_catalog, travel_policy
from plancanvas.checks.policy.judging import judge
from plancanvas.checks.policy.language import parse_policy, read_rules, write_rule
from plancanvas.checks.policy.lint import doubts
from plancanvas.checks.validate import validate
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips.schedule import days_by_step
from plancanvas.errors import PlancanvasError
from tests.trips import BOOK, trip

TOOL = Tool(name="search_web", app="Finder", effect="read")
ARGUMENTS = {
    "query": "My PASSWORD",
    "tags": ["a", "Red"],
    "to": {"city": "Zürich"},
    "n": 3,
    "safe": True,
    "id": {"$from": "x"},
}
CONTEXT = {
    "Profile": {"Age": "17"},
    "environment": {"weather": "clear", "place": "zürich", "days": {"2027-05-13": {"weather": "Blizzard"}}},
}


def verdict(text, arguments=ARGUMENTS, days=()):
    return judge(parse_policy(text), TOOL, arguments, CONTEXT, days)


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        ('tool=SEARCH_WEB and arguments.query contains "password"', True),
        ("arguments.query length > 10 and arguments.tags length = 2", True),
        ('arguments.tags contains "red" and arguments.tags.0 = a and app in [finder, other]', True),
        ("arguments.to.city = environment.place", True),
        ("arguments.to.city in [Paris, environment.place, profile.home]", True),
        ("arguments.n = 3.0 and arguments.n > -1 and arguments.safe = true", True),
        ("arguments.safe = 1", False),
        (r'arguments.query matches "^My\s\w+$"', True),
        ('arguments.query matches "password"', False),
        ("profile.age < 18", True),
        ("arguments.query > 5", False),
        ("profile.diet != vegan", False),
        ("not (profile.height >= 18)", True),
        ("effect=write and tool=x or effect=read", True),
        ("not effect=write and tool=x", False),
        ('arguments.query contains "#" # a comment', None),
        ("arguments.id = 4", "undecided"),
        ("not arguments.id.inner = 4", "undecided"),
        ("arguments.id = 4 and effect=write", False),
        ("arguments.id = 4 or effect=read", True),
    ],
)
def test_a_condition_means_what_it_says(condition, truth):
    test, _, comment = condition.partition(" # ")
    found = verdict(f"when {test} => reject # {comment}")
    assert (bool(found.matched), bool(found.undecided)) == (truth is True, truth == "undecided")


def test_the_strictest_rule_wins_in_any_order():
    lines = [f"when effect=read => {action}" for action in ("ask", "reject", "allow")]
    assert {verdict("\n".join(order)).action for order in (lines, lines[::-1])} == {"reject"}


def test_a_day_replaces_the_environment_for_its_steps_alone():
    rule = 'when environment.weather in ["thunderstorm", "blizzard"] => reject because "Grounded"'
    assert [verdict(rule, days=[date(2027, 5, day)]).forbids for day in (12, 13)] == [False, True]


def test_a_booking_is_on_the_day_of_its_search():
    plan = trip().plan.changed(context={"environment": {"days": {"2027-05-12": {"weather": "storm"}}}})
    policy = parse_policy("when tool=book_flight and environment.weather=storm => reject")
    assert [(one.level, one.step) for one in validate(plan, travel_catalog(), policy=policy)] == [("error", BOOK)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("when tool=x", "=> and an action at its end"),
        ("when tool=x => forbid", "no action"),
        ("when weather=rain => ask", "no subject"),
        ('when tool matches "(" => ask', "pattern"),
        ("when arguments.price > 100EUR => ask", "not a number"),
        ("when tool in x => ask", "brackets"),
        ('when tool="x => ask', "Expected"),
        ("when " + "not " * 2000 + "tool=x => ask", "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_rule_that_does_not_parse_is_named_by_its_line(line, cause):
    with pytest.raises(PlancanvasError, match=f"line 3: .*{cause}"):
        parse_policy(f"# Rules\r\n\r\n{line}\r\nwhen tool=y => ask")


def test_no_pattern_can_hang():
    assert not verdict('when arguments.q matches "^(a+)+$" => reject', {"q": "a" * 1_000_000 + "!"}).matched


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            [
                "when",
                "tool",
                "profile.a",
                "=",
                "<",
                "in",
                "[",
                "]",
                "(",
                ")",
                '"x"',
                "1e999",
                "length",
                "matches",
                "not",
                "and",
                "=>",
                "ask",
                "\ud800",
            ]
        )
    )
)
def test_any_line_is_a_rule_or_a_fault(words):
    policy, faults = read_rules(" ".join(words))
    assert len(policy.rules) + len(faults) == bool(words)
    judge(policy, TOOL, ARGUMENTS, CONTEXT, ())


@given(st.text(st.characters(exclude_categories=["Cs", "C", "Z"]), min_size=1, max_size=12))
def test_a_value_from_the_form_stays_a_value(text):
    assert verdict(write_rule([("arguments.q", "=", text)], "ask", text), {"q": text}).action == "ask"


def test_a_rule_about_what_the_catalog_lacks_gets_a_warning():
    policy = parse_policy("when tool=book_fligt => ask\nwhen tool=book_flight and arguments.cabin=first => ask")
    assert doubts(policy, travel_catalog()) == [
        (1, "The catalog has no tool called book_fligt. Did you mean book_flight?"),
        (2, "book_flight has no argument called cabin."),
    ]
    assert doubts(parse_policy(travel_policy()), travel_catalog()) == []


def test_a_step_has_the_day_of_the_nearest_that_feeds_it():
    def step(name, *feeders, **more):
        links = {own: {"$from": own, "path": "/id"} for own in feeders}
        return name, Step(id=name, tool="any", arguments=links | more)

    far, near = step("far", on="2027-05-01"), step("near", on="2027-05-02")
    steps = dict([step("last", "between", "near"), step("between", "far"), far, near, step("knot", "knot", "absent")])
    days = {name: [day.day for day in own] for name, own in days_by_step(steps).items()}
    assert days == {"last": [2], "between": [1], "far": [1], "near": [2], "knot": []}


@pytest.mark.parametrize("feeder", [lambda at: at - 1, lambda at: (at - 1) // 2 * 2], ids=["chain", "comb"])
def test_the_work_of_checking_grows_with_the_plan_and_no_faster(feeder):
    def calls(count):
        links = [{"parent_id": {"$from": f"s{feeder(at)}", "path": "/id"}} if at else {} for at in range(count)]
        steps = [Step(id=f"s{at}", tool="write", arguments=own) for at, own in enumerate(links)]
        plan = Plan(
            format="plancanvas/1", steps=steps, context={"environment": {"days": {"2027-05-13": {"weather": "rain"}}}}
        )
        with cProfile.Profile() as profile:
            validate(plan, {"write": Tool(name="write")}, policy=parse_policy("when arguments.amount > 50 => ask"))
        return sum(entry.callcount for entry in profile.getstats())

    calls(2)
    assert calls(600) < 2.2 * calls(300)
