from collections import Counter

import pytest

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import call_key
from plancanvas.domain.boards.commands import Accept, Propose, Reject, TakeOut, accepted
from plancanvas.domain.plans.graph import Link, links
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import faults, with_questions
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.errors import PlancanvasError
from plancanvas.planner.draft import draft
from plancanvas.planner.guard.linking import linked, suggest_links
from plancanvas.planner.reading import NO_TOOL
from plancanvas.planner.suggest import Appetite, explore, more_like, suggest
from plancanvas.planner.variations import variations
from tests.scripted import GOAL, NO_WISHES, ROUTE, VALUES
from tests.trips import BOOK, FLIGHT, HOTEL, OFFER, TRAIN, after, trip

SIZES = pytest.mark.parametrize("size", ["small", "large"])


def steps(planner, goal=GOAL, count=24, adventure=0.3):
    return [node.step for node in suggest(planner, Board.new(goal, planner.index.catalog), Appetite(count, adventure))]


@SIZES
def test_candidates_are_valid_distinct_explained_and_cover_the_goal(planner_for, index, size):
    nodes = list(suggest(planner_for(size), Board.new(GOAL, index.catalog), Appetite()))
    found = [node.step for node in nodes]
    assert len(found) == len({call_key(step) for step in found}) == 24
    assert all(faults(index.catalog[step.tool], step.arguments) == [] and step.why for step in found)
    assert {"search_flights", "search_stays", "search_tours", "book_flight"} <= {step.tool for step in found}
    assert found[0].title == "Flight Berlin → Lisbon, 12 May, economy"
    assert not {"/origin", "/date", "/travellers"} & set(found[0].assumed)
    assert {"search_trains", "search_coaches"} <= {node.step.tool for node in nodes if node.need == nodes[0].need}


def test_adventure_brings_more_tools(planner_for):
    tame, bold = ({step.tool for step in steps(planner_for("small"), adventure=level)} for level in (0, 1))
    assert len(tame) < len(bold)


@SIZES
def test_a_goal_that_no_tool_fits_gets_a_note(planner_for, server, size):
    server.answers |= {"read_route": ROUTE | {"origin": [], "destinations": []}, "read_wishes": NO_WISHES}
    server.answers |= {"read_actions": {"actions": ["fix a memory leak"]}, "pick_tools": {"1": []}}
    notes = []
    assert steps(planner_for(size, notes), "Fix the memory leak in my Rust program") == []
    assert notes == [NO_TOOL]


@pytest.mark.parametrize(("goal", "cause"), [(" \n", "empty"), ("go " * 5000, "too long")])
def test_an_empty_or_enormous_goal_is_refused(planner_for, goal, cause):
    with pytest.raises(PlancanvasError, match=cause):
        steps(planner_for(), goal)


def test_exploring_gives_this_trips_place_and_never_many_of_one_tool(planner_for, index):
    planner, board = planner_for("small"), Board.new(GOAL, index.catalog)
    board = accepted(board, draft(planner, board))
    near = ["make_packing_list", "get_weather", "list_public_holidays", "find_markets"]
    found = [node.step for node in explore(planner, board, near, Appetite(6))]
    assert len(found) == 6
    assert all("Lisbon" in step.arguments.values() for step in found)
    assert max(Counter(step.tool for step in found).values()) == 2


def test_a_variation_changes_one_choice_and_never_a_persons_diet(index):
    dinner = Step(id="d", tool="search_restaurants", arguments={"city": "Porto"})
    varied = [step.arguments for step in variations(index.catalog[dinner.tool], dinner, bold=True)]
    assert {"city": "Porto", "cuisine": "seafood"} in varied
    assert all(len(arguments) == 2 and "diet" not in arguments for arguments in varied)


def test_more_like_this_repeats_nothing_rejected_or_present(planner_for):
    board = after(trip(), Reject((TRAIN,)))
    keys = [call_key(node.step) for node in more_like(planner_for("small"), board, FLIGHT, Appetite(4))]
    assert len(set(keys)) == 4
    assert not set(keys) & {call_key(node.step) for node in board.nodes.values()}


@SIZES
def test_a_draft_links_each_booking_to_its_own_search(planner_for, index, size):
    board = Board.new(GOAL, index.catalog)
    proposal = draft(planner_for(size), board)
    board = after(board, Propose(proposal), Accept({change.key for change in proposal.changes}))
    back = {("search_flights_2", "book_flight_2", "/offers/0/id")} if size == "small" else set()
    assert {(link.source, link.target, link.path) for link in links(board.steps)} == back | {
        (FLIGHT, BOOK, "/offers/0/id"),
        (HOTEL, "book_stay_1", "/stays/0/id"),
        ("search_tours_1", "book_tour_1", "/tours/0/id"),
    }


@SIZES
def test_a_draft_does_not_bring_back_what_was_taken_out(planner_for, index, size):
    planner, board = planner_for(size), Board.new(GOAL, index.catalog)
    proposal = draft(planner, board)
    board = after(board, Propose(proposal), Accept({change.key for change in proposal.changes}), TakeOut((HOTEL,)))
    assert draft(planner, board).changes == ()


def test_a_value_from_the_context_is_not_an_invention(planner_for, index, monkeypatch):
    monkeypatch.setitem(VALUES, "traveller_name", "Ana Silva")
    board = Board.new(GOAL, index.catalog, {"profile": {"name": "Ana Silva"}})
    booking = next(node.step for node in suggest(planner_for(), board, Appetite(6)) if node.step.tool == "book_flight")
    assert (booking.assumed, booking.from_context) == ((), {"/traveller_name": "profile.name"})


def test_an_identifier_is_linked_from_the_tool_that_finds_such_things(index):
    record = {"properties": {"id": {"type": "integer"}}}
    listing = {"properties": {"results": {"type": "array", "items": record}}}
    takes = {"properties": {"film_id": {"type": "integer"}}, "required": ["film_id"]}
    tools = Catalog(
        [
            Tool(name="search_films", output_schema=listing),
            Tool(name="search_people", output_schema=listing),
            Tool(name="film_reviews", parameters=takes, output_schema=record),
        ]
    )
    calls = [Step(id=name, tool=name, arguments=with_questions(tool.inputs, {})) for name, tool in tools.items()]
    assert list(links(linked(index.embedder, tools, calls, set(tools)))) == [
        Link("search_films", "film_reviews", "/film_id", "/results/0/id")
    ]


def test_link_suggestions_fit_by_type_with_the_best_first(index):
    board = trip()
    found = [found.link for found in suggest_links(index.embedder, board.catalog, *board.steps[:2])]
    assert found[0] == OFFER
    assert not [link for link in found if link.argument == "/checked_bags"]
