"""Which tool an action gets, where the model's pick, its judgment and the tools' names disagree."""

import pytest

from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.fitting import Action
from plancanvas.planner.staged.picking import tools_for
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords

CROWD = [f"get_{own}" for own in ("tide", "moon", "pollen", "snow", "wind", "fog", "frost", "hail")]


@pytest.fixture
def chosen(planner_for, index, server, monkeypatch):
    def choose(goal, picks, fits):
        """`picks` has the model's tools for each action, and `fits` its judgment of each tool."""
        catalog = Catalog(Tool(name=name, description=name.replace("_", " ")) for name in (*fits, *CROWD))
        server.answers["pick_tools"] = {str(at): own for at, own in enumerate(picks.values(), 1)}
        monkeypatch.setattr(PlannerCore, "yes", lambda _, prompt, tool, **__: fits.get(tool.partition(":")[0], 0))
        planner = planner_for("small", on=Index(Keywords(catalog), index.cache))
        return [[tool.name for tool in tools] for tools, _ in tools_for(planner, goal, list(map(Action.of, picks)))]

    return choose


def test_a_word_of_another_action_names_no_tool_for_this_one(chosen):
    picks = {"get: who wrote Emma": ["get_book_details", "search_books"], "get: her other books": ["search_books"]}
    fits = {"get_book_details": 0.99, "search_books": 0.4}
    assert chosen("who wrote Emma, and her other books", picks, fits)[0] == ["get_book_details"]


def test_a_verb_elsewhere_in_the_goal_does_not_put_out_a_surer_tool_that_the_action_spells(chosen):
    picks = {"create: a bill for the calculated rent": ["create_bill"]}
    fits = {"create_bill": 0.99, "calculate_rent": 0.85}
    assert chosen("calculate the rent and bill it", picks, fits) == [["create_bill"]]


@pytest.mark.parametrize(("fit", "is_taken"), [(0.95, True), (0.6, False)])
def test_where_the_likeliest_tools_fit_nothing_a_sure_one_of_the_rest_is_taken(chosen, fit, is_taken):
    fits = {f"get_{own}_reviews": 0.01 for own in ("film", "book", "play")} | {"get_shop_product_page_reviews": fit}
    picks = {"get: the reviews of the Braun HT3010": ["get_film_reviews"]}
    assert (chosen("reviews of the Braun HT3010", picks, fits) == [["get_shop_product_page_reviews"]]) == is_taken


@pytest.mark.parametrize(("fit", "tool"), [(0.58, "get_product_prices"), (0.9, "get_product_ratings")])
def test_a_lukewarm_pick_for_a_read_is_held_against_the_likeliest_tool(chosen, fit, tool):
    picks = {"get: the price of the product Kettle": ["get_product_ratings"]}
    fits = {"get_product_ratings": fit, "get_product_prices": 0.97}
    assert chosen("what does a kettle cost", picks, fits) == [[tool]]


def test_another_actions_tool_does_not_put_out_a_sure_pick(chosen):
    picks = {"create: a meeting": ["schedule_meeting"], "create: a reminder for the meeting": ["create_event"]}
    fits = {"schedule_meeting": 0.97, "create_event": 0.99}
    assert chosen("schedule a meeting and add a reminder", picks, fits) == [["schedule_meeting"], ["create_event"]]
