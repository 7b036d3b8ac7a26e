"""A large model's plan is kept whole, and guarded."""

import json

import pytest

from plancanvas.checks.boards import findings_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import AddTool, AddToPlan, accepted
from plancanvas.domain.plans.graph import Link, links
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.planner.draft import draft
from plancanvas.planner.refine import refine
from plancanvas.planner.suggest import Appetite, suggest
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.scripted import GOAL, asked, call, completion, link
from tests.specs import FILMS
from tests.trips import after

ALIEN_AND_HEAT = [
    call("a", "search_films", query="Alien"),
    call("b", "film_cast", film_id=link("a", "/results/0/id")),
    call("c", "search_films", query="Heat"),
    call("d", "film_cast", film_id=link("c", "/results/0/id")),
]


@pytest.fixture
def plan(planner_for, server, index):
    def make(goal, *answers, size="large", catalog=FILMS, **board):
        server.script = lambda _: answers[min(len(server.requests), len(answers)) - 1]
        new = Board.new(goal, catalog, **board)
        proposal = draft(planner_for(size, on=Index(Keywords(catalog), index.cache)), new)
        return accepted(new, proposal), proposal.notes

    return make


@pytest.mark.parametrize("size", ["small", "large"])
def test_two_chains_of_the_same_tools_both_stay_whatever_was_asked(plan, server, size):
    board, notes = plan("The cast of Alien and of Heat", {"steps": ALIEN_AND_HEAT}, size=size)
    assert [(one.source, one.target) for one in links(board.steps)] == [
        ("search_films_1", "film_cast_1"),
        ("search_films_2", "film_cast_2"),
    ]
    assert (notes, findings_of(board), len(server.requests)) == ((), [], 1)


def test_native_calls_are_the_whole_plan_and_their_plain_gaps_are_linked(plan):
    calls = [("search_films", {"query": "Alien"}), ("film_cast", {})]
    native = [{"type": "function", "function": {"name": name, "arguments": json.dumps(own)}} for name, own in calls]
    board, _ = plan("The cast of Alien", completion({"tool_calls": native}, "tool_calls"))
    assert list(links(board.steps)) == [Link("search_films_1", "film_cast_1", "/film_id", "/results/0/id")]


def test_a_value_that_cannot_be_traced_is_kept_and_marked(plan):
    mail = call("m", "send_mail", to="kim@example.org", body="Thank you so much for coming!")
    board, _ = plan("Write kim@example.org a note of thanks", {"steps": [mail]})
    assert (board.steps[0].arguments, board.steps[0].assumed, findings_of(board)) == (mail["arguments"], ("/body",), [])


def test_a_write_to_a_target_that_nobody_gave_is_a_finding(plan):
    board, _ = plan("Thank Kim", {"steps": [call("m", "send_mail", to="kim@example.org", body="Thank Kim")]})
    assert [(one.code, one.level, one.step) for one in findings_of(board)] == [("goal", "warning", "send_mail_1")]


def test_a_value_is_brought_into_its_type_and_a_short_path_is_completed(plan):
    steps = [call("a", "search_films", query=1917, year="2019"), call("b", "film_cast", film_id=link("a", "/id"))]
    board, notes = plan("The cast of 1917 (2019)", {"steps": steps})
    assert [step.arguments for step in board.steps] == [
        {"query": "1917", "year": 2019},
        {"film_id": link("search_films_1", "/results/0/id")},
    ]
    assert notes == ()


def test_findings_go_back_and_the_mended_plan_counts(plan, server):
    wrong = {"steps": [call("a", "search_films", query="Alien", year="long ago"), call("x", "no_such_tool")]}
    board, notes = plan("The cast of Alien and of Heat", wrong, {"steps": ALIEN_AND_HEAT})
    assert (len(board.steps), notes, len(server.requests)) == (4, (), 2)
    assert all(word in server.requests[1]["messages"][-1]["content"] for word in ("Year must be", "no_such_tool"))


def test_findings_go_back_twice_at_most_and_what_is_left_is_said(plan, server):
    wrong = [{"steps": [call("a", "search_films", query="Alien", year=f"try {number}")]} for number in range(9)]
    board, notes = plan("Find Alien", *wrong)
    assert (board.steps[0].arguments, len(server.requests)) == ({"query": "Alien"}, 3)
    assert "Year must be" in notes[0]
    assert [(one.code, one.message) for one in findings_of(board)] == [("goal", notes[0])]


def test_the_model_may_search_for_more_tools(plan, server):
    filler = [Tool(name=f"film_fact_{number}", description=f"Fact {number} about a film") for number in range(60)]
    catalog = Catalog([*filler, FILMS["send_mail"]])
    mail = call("m", "send_mail", to="kim@example.org", body="A fact")
    board, _ = plan("A fact about a film", {"search": ["send an e-mail"]}, {"steps": [mail]}, catalog=catalog)
    assert "send_mail" not in asked(server.requests[0])
    assert "send_mail" in server.requests[1]["messages"][-1]["content"]
    assert board.steps[0].tool == "send_mail"


def test_a_second_call_of_a_tool_in_the_plan_is_still_added(plan, planner_for, server, index):
    board, _ = plan("The cast of Alien and of Heat", {"steps": ALIEN_AND_HEAT[:2]})
    server.script = lambda _: {"steps": ALIEN_AND_HEAT}
    board = accepted(board, draft(planner_for(on=Index(Keywords(FILMS), index.cache)), board))
    assert [step.arguments.get("query") for step in board.steps] == ["Alien", None, "Heat", None]


def test_the_models_alternatives_are_candidates_under_their_need(planner_for, server, index):
    other = call("", "search_stays", city="Porto", check_in="2027-05-12", check_out="2027-05-14")
    server.script = lambda request: (
        server.travel(request) | {"alternatives": [other | {"need": "somewhere by the sea"}]}
    )
    nodes = suggest(planner_for(), Board.new(GOAL, index.catalog), Appetite())
    assert [node.step.arguments["city"] for node in nodes if node.need == "Somewhere by the sea"] == ["Porto"]


def leg(name, tool, origin, destination, day):
    return call(name, tool, origin=origin, destination=destination, date=f"2027-05-{day}")


@pytest.fixture
def told(planner_for, server, index):
    def follow(words, answer, board=None):
        if board is None:
            steps = [
                leg("out", "search_trains", "Prague", "Berlin", 12) | {"price": {"amount": 55, "currency": "EUR"}},
                call("stay", "search_stays", city="Berlin", check_in="2027-05-12", check_out="2027-05-14"),
                leg("home", "search_trains", "Berlin", "Prague", 14),
            ]
            server.script = lambda _: {"steps": steps}
            board = Board.new("Prague to Berlin, 12 to 14 May 2027", index.catalog)
            board = accepted(board, draft(planner_for(), board))
        server.script = lambda _: answer
        proposal = refine(planner_for(), board, words)
        return accepted(board, proposal), proposal.notes

    return follow


BY_COACH = {
    "changed": [leg("search_coaches_1", "search_coaches", "Prague", "Berlin", 12)],
    "removed": ["search_trains_1"],
}


def test_a_new_step_takes_the_place_of_the_one_that_it_replaces_and_keeps_its_id(told):
    assert told("go by coach", BY_COACH)[0].order == ("search_coaches_1", "search_stays_1", "search_trains_2")


def test_a_new_outing_and_its_look_up_come_before_the_way_home(told):
    tickets = call("t", "buy_entry_tickets", sight_id=link("s", "/sights/0/id"), date="2027-05-13")
    board, _ = told("the zoo", {"changed": [call("s", "find_sights", city="Berlin"), tickets]})
    assert board.order[2:] == ("find_sights_1", "buy_entry_tickets_1", "search_trains_2")


def test_the_price_of_a_step_that_was_removed_is_not_shown_as_the_plans(told, server):
    told("cheaper", {"question": "What?"}, told("go by coach", BY_COACH)[0])
    assert "(not in the plan): about 55" in asked(server.requests[-1])


def test_what_an_instruction_leaves_undone_stays_as_a_finding_and_what_was_assumed_is_told(told):
    board, notes = told(
        "by coach, and walk the dog", BY_COACH | {"unplaced": ["walk the dog"], "assumed": ["One way."]}
    )
    doubts = [(one.step, one.message) for one in findings_of(board) if one.code == "goal"]
    assert (doubts, notes[-1]) == ([("search_coaches_1", "No tool serves “walk the dog”.")], "One way.")


def test_what_an_instruction_rules_out_is_held_against_later_plans(told):
    board, _ = told("by coach, and no flying", BY_COACH | {"avoid": [{"need": "no flying", "tool": "search_flights"}]})
    board = after(board, AddTool("search_flights"), AddToPlan(("search_flights_1",)))
    assert "The goal rules this out: no flying." in (one.message for one in findings_of(board))


def test_requests_with_the_same_tools_start_alike(told, server):
    told("go by coach", BY_COACH)
    first, second = (asked(own).partition("Today:")[0] for own in server.requests)
    assert first == second


@pytest.mark.parametrize(
    ("words", "assumed"), [("an overnight train", ()), ("a train, not overnight", ("/overnight",))]
)
def test_a_switch_that_the_words_name_is_not_assumed(plan, index, words, assumed):
    train = leg("a", "search_trains", "Vienna", "Venice", 12)
    train["arguments"]["overnight"] = True
    board, _ = plan(f"Vienna to Venice on 12 May 2027, {words}", {"steps": [train]}, catalog=index.catalog)
    assert board.steps[0].assumed == assumed


def test_an_address_that_reaches_no_call_goes_back_and_is_then_a_finding(plan, server):
    mail = call("m", "send_mail", to="kim@example.org", body="Thanks")
    board, _ = plan("Thanks to kim@example.org and jo@example.org", {"steps": [mail]})
    assert "jo@example.org" in server.requests[1]["messages"][-1]["content"]
    assert [one.message for one in findings_of(board)] == ["No step accounts for “jo@example.org”."]


@pytest.mark.parametrize(
    ("words", "day", "left"), [("home on Saturday", 15, 0), ("home on Saturday", 16, 1), ("later, not Sunday", 15, 0)]
)
def test_a_weekday_that_the_model_miscounts_is_a_finding(told, words, day, left):
    board, _ = told(words, {"changed": [leg("search_trains_2", "search_trains", "Berlin", "Prague", day)]})
    assert sum("No step accounts for" in one.message for one in findings_of(board)) == left
