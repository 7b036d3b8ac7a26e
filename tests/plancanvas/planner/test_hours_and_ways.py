"""The hours of a trip's journeys and outings, and the way between towns where nobody names one."""

import pytest

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.planner.draft import draft
from plancanvas.planner.trips.journeys import way_if_near
from tests.scripted import NO_WISHES, ROUTE, wish, yes_to
from tests.stops import doubts, frame

DINNER = "Dinner in Prague"


@pytest.fixture
def planned(server, planner_for, index):
    def make(goal, **route):
        server.answers |= {None: "No", "read_wishes": NO_WISHES, "read_way": {"by": None}, "read_route": ROUTE | route}
        board = Board.new(goal, index.catalog, {"environment": {"today": "2027-02-01"}})
        return accepted(board, draft(planner_for("small"), board))

    return make


def journeys(board):
    return [step for step in board.steps if "origin" in step.arguments]


def dinners(board):
    return [step.starts for step in board.steps if step.label.startswith(DINNER)]


@pytest.mark.parametrize(
    ("place", "city", "way"),
    [
        ("Rome", "Florence", "train"),
        ("Barcelona", "Valencia", "train"),
        ("London", "Paris", "train"),
        ("Barcelona", "Palma", ""),
        ("Berlin", "Lisbon", ""),
    ],
)
def test_towns_are_close_by_their_distance_over_land(planner_for, server, place, city, way):
    assert (way_if_near(planner_for("small"), [place], city), server.requests) == (way, [])


@pytest.mark.parametrize(("close", "way"), [("400 km", "train"), ("never", "")])
def test_the_model_says_whether_a_village_is_close(planner_for, server, close, way):
    server.answers[None] = yes_to(close)
    assert way_if_near(planner_for("small"), ["Salzburg"], "Hallstatt") == way


@pytest.mark.parametrize(
    ("words", "by", "tool"), [("", None, "search_trains"), (", flying", "flight", "search_flights")]
)
def test_close_towns_are_joined_by_train_unless_the_goal_names_a_way(planned, words, by, tool):
    board = planned(f"3 days in Lisbon from 12 May 2027, from Porto{words}", origin=["Porto"], by=by)
    assert [step.tool for step in journeys(board)] == [tool] * 2


def test_close_stops_of_a_far_trip_are_joined_by_train(planned, server):
    stop = {"by": None, "length": "2 nights"}
    server.answers["read_stops"] = {"Rome": stop, "Florence": stop, "home": {"from": None, "by": None}}
    goal = "2 nights in Rome and 2 in Florence from 12 May 2027, from Berlin"
    board = planned(goal, destinations=["Rome", "Florence"], by=None, length=None)
    assert [step.tool for step in journeys(board)] == ["search_flights", "search_trains", "search_flights"]


@pytest.mark.parametrize(
    ("words", "when", "hours", "is_doubted"),
    [
        ("Friday night to Sunday", "Friday night to Sunday", ["17:00", None], False),
        ("on Friday, back Sunday afternoon", "Friday", [None, "12:00"], False),
        ("Friday evening, home Sunday evening", "Friday evening", ["17:00", "17:00"], False),
        ("on Friday, home by Sunday evening", "Friday", [None, None], True),
        ("for a wedding on Friday afternoon, until Sunday", "Friday afternoon, until Sunday", [None, None], True),
        ("arriving Friday evening, until Sunday", "Friday evening, until Sunday", [None, None], True),
    ],
)
def test_a_part_of_the_first_or_last_day_is_that_journeys_earliest_hour(planned, words, when, hours, is_doubted):
    board = planned(f"Berlin to Lisbon {words}", when=when, start="Friday", end="Sunday", length=None, by=None)
    assert ([step.arguments.get("not_before") for step in journeys(board)], bool(doubts(board))) == (hours, is_doubted)


@pytest.mark.parametrize(
    ("words", "starts"),
    [
        ("dinner at 8", "20:00"),
        ("dinner at 7.30", "19:30"),
        ("dinner at 7:30", "19:30"),
        ("dinner at 19:15", "19:15"),
        ("make the restaurant 6pm", "18:00"),
    ],
)
def test_an_outing_begins_at_the_hour_that_is_given(two_stops, told, server, words, starts):
    server.answers["fill_change"] = {"set": []}
    board, _ = told(two_stops, words, {"about": DINNER, "action": "change", "into": words})
    assert (dinners(board), doubts(board)) == ([f"2027-06-03T{starts}:00"], [])


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (DINNER, "dinner before 8pm"),
        (DINNER, "dinner at 25.30"),
        (DINNER, "dinner at 7.75"),
        ("Landmarks in Prague: Charles Bridge", "at 8"),
    ],
)
def test_a_limit_an_hour_that_no_day_has_and_one_of_either_half_set_none(two_stops, told, server, step, words):
    server.answers["fill_change"] = {"set": []}
    board, notes = told(two_stops, words, {"about": step, "action": "change", "into": words})
    assert (board.steps, len(notes)) == (two_stops.steps, 1)


def test_an_hour_for_an_outing_that_the_words_do_not_name_is_a_doubt(two_stops, told, server):
    server.answers["fill_change"] = {"set": []}
    board, _ = told(two_stops, "make it 6pm", {"about": DINNER, "action": "change", "into": "6pm"})
    assert doubts(board) == ["The hour is taken to be that of “Dinner in Prague”, which the words do not name."]


@pytest.mark.parametrize(("hour", "written"), [("9pm", "9pm"), ("9.00", "9:00 PM")])
def test_a_new_outing_has_its_hour(two_stops, told, server, hour, written):
    server.answers["read_wishes"] = wish("dinner", "restaurant: dinner")
    new = {"about": "something new", "action": "add", "what": f"dinner at {written}", "on": "Wednesday", "town": None}
    board, _ = told(two_stops, f"add dinner at {hour} on Wednesday", new)
    assert ("2027-06-02T21:00:00" in dinners(board), doubts(board)) == (True, [])


def test_an_hour_that_a_new_outing_does_not_get_is_a_doubt(two_stops, told, server):
    server.answers["read_wishes"] = wish("food tour", "tour: food")
    new = {"about": "something new", "action": "add", "what": "food tour", "on": None, "town": None}
    assert doubts(told(two_stops, "a food tour at 8.30", new)[0]) == ["No change accounts for “at 8.30”."]


def test_who_drops_a_stay_is_not_told_that_they_have_no_bed(two_stops, told, server):
    server.answers[None] = "Yes"
    gone = {"about": "Hotel in Prague", "action": "remove", "instead": None}
    board, _ = told(two_stops, "no hotel in Prague", gone)
    assert ([own for own in frame(board) if "Hotel" in own], doubts(board)) == ([frame(two_stops)[3]], [])
