import pytest

from plancanvas.domain.arguments import faults, with_questions
from plancanvas.domain.board import Board
from plancanvas.domain.changes import call_key
from plancanvas.domain.commands import Accept, Offer, Reject, TakeOut
from plancanvas.domain.graph import Link, links
from plancanvas.domain.plan import Step
from plancanvas.domain.pointers import is_question
from plancanvas.domain.tool import Catalog, Tool
from plancanvas.errors import PlancanvasError
from plancanvas.planner.draft import draft
from plancanvas.planner.linking import linked, suggest_links
from plancanvas.planner.suggest import NO_TOOL, Appetite, explore, more_like, suggest
from tests.scripted import GOAL, VALUES, purpose
from tests.trips import BOOK, FLIGHT, HOTEL, OFFER, TRAIN, after, trip

SIZES = pytest.mark.parametrize("size", ["small", "large"])


def steps(planner, goal=GOAL, count=24, adventure=0.3):
    return [node.step for node in suggest(planner, Board.new(goal, planner.index.catalog), Appetite(count, adventure))]


@SIZES
def test_candidates_are_valid_distinct_explained_and_cover_the_goal(planner_for, index, size):
    found = steps(planner_for(size))
    assert len(found) == len({call_key(step) for step in found}) == len({step.title for step in found}) == 24
    assert all(faults(index.catalog[step.tool], step.arguments) == [] and step.why for step in found)
    assert {"search_flights", "search_stays", "search_tours", "book_flight"} <= {step.tool for step in found}
    assert found[0].title == "Flight Berlin → Lisbon, 12 May, economy"
    assert "/cabin" in found[0].assumed
    assert not {"/origin", "/date", "/travellers"} & set(found[0].assumed)


@SIZES
def test_an_invented_required_value_becomes_a_question(planner_for, monkeypatch, size):
    monkeypatch.setitem(VALUES, "traveller_name", "John Doe")
    monkeypatch.setitem(VALUES, "offer_id", "F-1")
    by_tool = {step.tool: step.arguments for step in reversed(steps(planner_for(size), "Fly to Lisbon", 4, 0))}
    assert by_tool["search_flights"]["destination"] == "Lisbon"
    asked = [by_tool["search_flights"]["origin"], by_tool["search_flights"]["date"], *by_tool["book_flight"].values()]
    assert all(map(is_question, asked))


@pytest.mark.parametrize(("quote", "kept"), [("Berlin", True), ("Munich", False), ("from", False)])
def test_a_worked_out_value_stands_only_on_a_true_quotation(server, planner_for, quote, kept):
    arguments = {"origin": "BER", "destination": "Lisbon", "date": None}
    call = {"arguments": arguments, "why": "", "sources": [{"argument": "origin", "quote": quote}]}
    server.script = lambda request: {"calls": [call]} if purpose(request) == "fill_large" else server.travel(request)
    (flight,) = steps(planner_for(), count=1)
    assert (flight.arguments["origin"] == "BER") is kept
    assert flight.assumed == (("/origin",) if kept else ())


def test_a_small_models_mix_up_of_a_journeys_ends_is_mended(planner_for, monkeypatch):
    monkeypatch.setitem(VALUES, "city", "Berlin")
    assert {step.arguments.get("city") for step in steps(planner_for("small"))} == {None, "Lisbon"}


def test_each_choice_that_a_goal_lists_gets_a_candidate(planner_for):
    found = steps(planner_for("small"), "A week in Lisbon, temples and parks", 2)
    assert [step.title for step in found] == ["Temples in Lisbon", "Parks in Lisbon"]


def test_adventure_brings_more_tools(planner_for):
    tame, bold = ({step.tool for step in steps(planner_for("small"), adventure=level)} for level in (0, 1))
    assert tame < bold


@SIZES
def test_a_goal_that_no_tool_fits_gets_a_note(planner_for, size):
    notes = []
    assert steps(planner_for(size, notes), "Fix the memory leak in my Rust program") == []
    assert notes == [NO_TOOL]


@pytest.mark.parametrize(("goal", "cause"), [(" \n", "empty"), ("go " * 5000, "too long")])
def test_an_empty_or_enormous_goal_is_refused(planner_for, goal, cause):
    with pytest.raises(PlancanvasError, match=cause):
        steps(planner_for(), goal)


def test_a_large_model_is_shown_at_most_twenty_tools(server, planner_for):
    steps(planner_for(), count=1)
    assert server.requests[0]["messages"][-1]["content"].count("\n- ") == 20


def test_exploring_favours_tools_not_yet_tried(planner_for):
    nodes = explore(planner_for("small"), trip(), ["search_tours", "find_sights"], Appetite(2))
    assert {node.step.tool for node in nodes} == {"find_sights"}


def test_more_like_this_repeats_nothing_rejected_or_present(planner_for):
    board = after(trip(), Reject((TRAIN,)))
    keys = [call_key(node.step) for node in more_like(planner_for("small"), board, FLIGHT, Appetite(6))]
    assert len(set(keys)) == 6
    assert not set(keys) & {call_key(node.step) for node in board.nodes.values()}


@SIZES
def test_a_draft_links_each_booking_to_its_own_search(planner_for, index, size):
    board = Board.new(GOAL, index.catalog)
    proposal = draft(planner_for(size), board)
    board = after(board, Offer(proposal), Accept({change.key for change in proposal.changes}))
    assert {(link.source, link.target, link.path) for link in links(board.steps)} == {
        (FLIGHT, BOOK, "/offers/0/id"),
        (HOTEL, "book_stay_1", "/stays/0/id"),
        ("search_tours_1", "book_tour_1", "/tours/0/id"),
    }


@SIZES
def test_a_draft_does_not_bring_back_what_was_taken_out(planner_for, index, size):
    planner, board = planner_for(size), Board.new(GOAL, index.catalog)
    proposal = draft(planner, board)
    board = after(board, Offer(proposal), Accept({change.key for change in proposal.changes}), TakeOut((HOTEL,)))
    assert draft(planner, board).changes == ()


def test_each_leg_of_a_journey_gets_its_own_booking(server, planner_for, index):
    def two_legs(request):
        if purpose(request) == "choose_large":
            return {
                "needs": [{"need": city, "tool": "search_flights", "implied": False} for city in ("Lisbon", "Rome")]
            }
        answer = server.travel(request)
        if "Part to serve: Rome\nTool: search_flights" in request["messages"][-1]["content"]:
            answer["calls"][0]["arguments"]["destination"] = "Rome"
        return answer

    server.script = two_legs
    board = Board.new("Flights from Berlin to Lisbon and to Rome on 12 May 2027", index.catalog)
    proposal = draft(planner_for(), board)
    board = after(board, Offer(proposal), Accept({change.key for change in proposal.changes}))
    assert [(link.source, link.target) for link in links(board.steps)] == [
        (FLIGHT, BOOK),
        ("search_flights_2", "book_flight_2"),
    ]


def test_a_value_from_the_context_is_not_an_invention(planner_for, index, monkeypatch):
    monkeypatch.setitem(VALUES, "traveller_name", "Ana Silva")
    board = Board.new(GOAL, index.catalog, {"profile": {"name": "Ana Silva"}})
    booking = next(node.step for node in suggest(planner_for(), board, Appetite(6)) if node.step.tool == "book_flight")
    assert booking.arguments["traveller_name"] == "Ana Silva"


def test_each_part_of_a_goal_keeps_its_own_date(planner_for):
    found = steps(planner_for("small"), "Fly from Berlin to Lisbon on 12 May 2027, and a concert on 13 May", 3)
    assert [(step.arguments["date"], step.arguments.get("return_date")) for step in found[:2]] == [
        ("2027-05-12", None),
        ("2027-05-13", None),
    ]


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
