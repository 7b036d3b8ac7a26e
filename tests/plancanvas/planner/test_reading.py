"""What code decides before a small model is asked: the tools, their links, and the plain values."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plancanvas.checks.validate import validate
from plancanvas.domain.board import Board
from plancanvas.domain.commands import accepted
from plancanvas.domain.outputs import resolved
from plancanvas.domain.tool import Catalog, Tool
from plancanvas.planner.asks import asks_in
from plancanvas.planner.draft import draft
from plancanvas.planner.facts import Facts
from plancanvas.planner.needs import likely_needs
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.scripted import purpose


def tool(name, description, inputs, outputs=None, **more):
    def fields(given):
        return {key.rstrip("*"): {"type": own} if isinstance(own, str) else own for key, own in given.items()}

    required = [key[:-1] for key in inputs if key.endswith("*")]
    parameters = {"type": "object", "properties": fields(inputs), "required": required}
    output = {"type": "object", "properties": fields(outputs or {})}
    return Tool(name=name, description=description, parameters=parameters, output_schema=output, **more)


RATE = {"type": "number", "description": "The rate as a decimal."}
DAY = {"type": "string", "description": "The day, as DD.MM.YYYY."}
FARM = Catalog(
    [
        tool("weigh_harvest", "Work out the weight of a harvest.", {"crates*": "integer"}, {"total_weight": "number"}),
        tool("estimate_spoilage", "Estimate how much spoils.", {"weight*": "number", "spoil_rate*": RATE}),
        tool("print_label", "Print a label with a text.", {"text*": "string"}),
        tool("search_seeds", "Search the seed shop.", {"query*": "string"}, {"seed_id": "integer"}, app="shop"),
        tool("get_seed_reviews", "Get the reviews of a seed.", {"seed_id*": "string"}, app="shop"),
        tool("get_seed_prices", "Get the prices of a seed.", {"seed_id*": "string"}, app="shop"),
        tool(
            "find_markets",
            "Find farmers' markets in a town.",
            {
                "town*": "string",
                "day": DAY,
                "is_covered": {"enum": ["True", "False", "any"]},
                "goods": {"enum": [1, 2], "description": "1 for cheese, 2 for flowers."},
            },
        ),
    ]
)


@pytest.fixture
def planned(planner_for, server, index):
    """The model says Yes, and copies nothing but a query."""
    server.script = lambda request: {"query": "pumpkin"} if purpose(request) else "Yes"
    planner = planner_for("small", on=Index(Keywords(FARM), index.cache))

    def plan(goal):
        board = Board.new(goal, FARM)
        return accepted(board, draft(planner, board)).plan

    return plan


@pytest.mark.parametrize(
    ("goal", "verbs"),
    [
        ("Send 'one, and two' to Ana, then print it", ["send", "print"]),
        ("Calculate a loan of 5, a rate of 2, and a term of 3 years", ["calculate"]),
        ("I need some help. First, find a vet, which is open. Finally, could you book it?", ["find", "book"]),
        ("Three days in Lisbon, we love food", [""]),
    ],
)
def test_a_goal_is_cut_at_its_verbs(goal, verbs):
    assert [ask.verb for ask in asks_in(goal)] == verbs


def test_words_that_point_back_become_links_and_a_number_reaches_a_text_as_text(planned):
    plan = planned(
        "Work out the weight of a harvest of 40 crates, estimate the spoilage of the total weight at a spoil rate "
        "of 7%, then print a label with the total weight"
    )
    weigh, spoil, label = plan.steps
    link = {"$from": weigh.id, "path": "/total_weight"}
    assert [step.arguments for step in plan.steps] == [
        {"crates": 40},
        {"weight": link, "spoil_rate": 0.07},
        {"text": link | {"as": "text"}},
    ]
    assert validate(plan, FARM) == []
    assert resolved(label, {weigh.id: weigh}, {weigh.id: {"total_weight": 800.0}}) == {"text": "800"}
    bare = plan.changed(steps=(weigh, spoil, label.changed(arguments={"text": link})))
    assert [finding.code for finding in validate(bare, FARM)] == ["reference"]


def test_a_key_that_nobody_gave_is_looked_up_once_for_all_that_need_it(planned):
    search, *others = planned("Get the seed reviews and prices for pumpkin").steps
    assert (search.tool, {step.tool for step in others}) == ("search_seeds", {"get_seed_reviews", "get_seed_prices"})
    assert [step.needs() for step in others] == [[search.id]] * 2
    assert [step.arguments for step in planned("Get the reviews of the seed with id A17").steps] == [{"seed_id": "A17"}]


def test_described_forms_legends_and_lists_of_places_are_followed(planned):
    plan = planned("Today is 1 May 2027. Find covered farmers' markets for cheese in Graz and Linz tomorrow")
    same = {"day": "02.05.2027", "is_covered": "True", "goods": 1}
    assert [step.arguments for step in plan.steps] == [{"town": town} | same for town in ("Graz", "Linz")]
    assert "/goods" in plan.steps[0].assumed


def test_a_doubtful_tool_for_which_the_goal_gives_nothing_is_not_called(planned):
    assert planned("Who painted the Night Watch?").steps == ()


def test_scattered_words_rule_nothing_out():
    facts = Facts("Save power, but no night mode", date(2027, 1, 1))
    assert (facts.rules_out("power save"), facts.rules_out("night mode")) == (False, True)


PIECES = """find|estimate the spoilage of|print a label|the total weight|it|then|, and|.|'|"|(|{|Graz|Graz and Linz
|in|from|40 crates|7%|0.5 W|²|today is|31.02.2027|tomorrow|25:61|seed id|no|covered|京都|\n|could you|reviews"""


@settings(max_examples=80)
@given(st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=10).map(" ".join).filter(str.strip))
def test_any_goal_gives_a_plan_whose_only_errors_are_open_questions(planned, goal):
    assert {finding.code for finding in validate(planned(goal), FARM) if finding.level == "error"} <= {"open"}


@pytest.mark.parametrize(
    ("goal", "tools"),
    [
        ("A few days in Graz, rent a car, and visit a food market", {"search_rental_cars", "find_markets"}),
        ("A weekend trip to Brno by bus from Linz", {"search_coaches", "search_stays"}),
    ],
)
def test_no_wish_is_swallowed_by_its_neighbour(index, goal, tools):
    assert tools <= {need.tool.name for need in likely_needs(index, Facts(goal, date(2027, 1, 1)))[0]}
