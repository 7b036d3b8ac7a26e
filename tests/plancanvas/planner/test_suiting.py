"""Which of several like apps a small model's plan uses for a user."""

import pytest

from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.planner.draft import draft
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.scripted import asked, purpose


def ride(name, app, how, **options):
    parameters = {"type": "object", "properties": {"to": {"type": "string"}} | options, "required": ["to"]}
    return Tool(name=name, app=app, category="Rides", description=f"Get a ride in {how}.", parameters=parameters)


RIDES = Catalog(
    [ride("hail_cab", "Cabby", "a taxi", wheelchair={"type": "boolean"}), ride("share_ride", "Poolr", "a shared car")]
)


@pytest.fixture
def planned(planner_for, index, server):
    def make(goal, suits, about="My chair does not fold."):
        server.answers |= {
            None: lambda request: "No" if "suit them" in (text := asked(request)) and suits not in text else "Yes",
            "read_actions": {"actions": ["create: a ride to Elm Street"]},
            "pick_tools": {"1": ["share_ride"]},
            "pick_app": {"differ": "room", "fact": "a chair", "tool": "hail_cab"},
            "fill": {"to": "Elm Street"},
            "tailor": {},
        }
        board = Board.new(goal, RIDES, {"profile": {"about": about}})
        board = accepted(board, draft(planner_for("small", on=Index(Keywords(RIDES), index.cache)), board))
        return [step.tool for step in board.steps], [own.message for own in doubts(board.plan, RIDES)]

    return make


def test_the_model_chooses_by_the_options_that_set_the_apps_apart(planned, server):
    assert planned("A ride to Elm Street", "taxi") == (["hail_cab"], [])
    (shown,) = (asked(own) for own in server.requests if purpose(own) == "pick_app")
    assert "- share_ride: Get a ride in a shared car\n- hail_cab: Get a ride in a taxi. Options: wheelchair\n" in shown


def test_a_choice_that_it_does_not_hold_to_is_a_doubt(planned):
    told = "“Share ride” may suit the profile and the environment better."
    assert planned("A ride to Elm Street", "shared car") == (["hail_cab"], [told])


def test_an_app_that_the_goal_names_goes_before_the_profile(planned):
    assert planned("A ride to Elm Street with Poolr", "taxi") == (["share_ride"], [])


def test_the_model_is_told_each_tools_app_where_the_profile_names_one(planned, server):
    planned("A ride to Elm Street", "taxi", "I have an account with Cabby.")
    (shown,) = (asked(own) for own in server.requests if purpose(own) == "pick_app")
    assert "a shared car, in Poolr\n- hail_cab: Get a ride in a taxi, in Cabby. Options" in shown
