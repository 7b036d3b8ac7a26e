"""What keeps a small model's reading of an instruction on a trip to what the words ask for."""

import json

import pytest

from plancanvas.domain.boards.commands import Edit, accepted
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.change_forms import kinds_for_a_trip, topics_of
from plancanvas.planner.refine import refine
from tests.scripted import asked, judging, wish
from tests.stops import doubts
from tests.trips import after

OUT, HOME, HOTEL = "Train Munich → Prague", "Train Budapest → Munich", "Hotel in Prague"
HOSTEL, BRIDGE = "Hostel in Prague", "Landmarks in Prague: Charles Bridge"


def change(step, into):
    return {"about": step, "action": "change", "into": into}


def values(board, tool, name):
    return [step.arguments.get(name) for step in board.steps if step.tool == tool]


def days(board, tool):
    return [step.starts for step in board.steps if step.tool == tool]


@pytest.mark.parametrize(
    ("words", "topics", "actions"),
    [
        ("add a nice dinner on the last evening", ["add"], {"add"}),
        ("it has to have a view", ["add"], {"add", "change", "wait"}),
        ("we need two rooms", ["change"], {"add", "change", "remove", "wait"}),
        ("my aunt comes too", ["people"], {"add", "subtract", "set to"}),
        ("Vienna then", ["town"], {"add", "change", "wait", "replace"}),
        ("the bridge on the first day", ["drop"], {"remove", "change", "wait", "move"}),
        ("hm", [], {"add", "change", "remove", "wait", "replace", "subtract", "set to", "lighten"}),
    ],
)
def test_the_model_is_offered_only_the_changes_of_its_topics(two_stops, words, topics, actions):
    kinds = kinds_for_a_trip(two_stops, [HOTEL], Source(words), topics)
    assert {own for kind in kinds for own in kind["properties"]["action"]["enum"]} == actions


@pytest.mark.parametrize(("words", "shifts"), [("no early trains", False), ("back a week", True), ("later", True)])
def test_all_days_move_only_if_the_words_can_count_some(two_stops, words, shifts):
    assert ("every date" in json.dumps(kinds_for_a_trip(two_stops, [HOTEL], Source(words), ["days"]))) == shifts


def test_each_part_of_a_message_adds_its_topics(planner_for, server):
    server.answers["read_topics"] = lambda request: {"asks": ["people" if "aunt" in asked(request) else "drop"]}
    assert topics_of(planner_for("small"), Source("my aunt comes too, skip the zoo")) == {"people", "drop"}


def test_an_instruction_is_followed_though_the_model_names_no_topic(two_stops, told, server):
    server.answers["read_topics"] = "It is about a bridge."
    board, _ = told(two_stops, "no bridge", {"about": BRIDGE, "action": "remove", "instead": None})
    assert "Charles Bridge" not in values(board, "find_sights", "name")


def test_the_evening_is_an_hour_and_no_other_day(two_stops, told, server):
    server.answers["fill_change"] = {"set": [{"not_before": "20:30"}]}
    board, _ = told(two_stops, "train home in the evening", change(HOME, "evening train"))
    assert (values(board, "search_trains", "not_before"), doubts(board)) == ([None, None, "17:00"], [])
    assert not any("- date" in asked(request) for request in server.requests)


@pytest.mark.parametrize(
    "words", ["that train can't be before 12:00", "make the train down an afternoon one", "leave in the afternoon"]
)
def test_an_hour_for_one_train_is_for_the_one_that_the_model_names(two_stops, told, server, words):
    server.answers["fill_change"] = {"set": [{"not_before": "12:00"}]}
    board, _ = told(two_stops, words, change(OUT, words))
    assert values(board, "search_trains", "not_before") == ["12:00", None, None]
    assert ["The other way may be meant" in own for own in doubts(board)] == [True]


@pytest.mark.parametrize(("when", "day"), [("second day", 3), ("last morning", 6), ("last night", 5)])
def test_code_counts_to_the_day_of_a_new_outing(two_stops, told, server, when, day):
    server.answers["read_wishes"] = wish("food tour", "tour: food")
    new = {"about": "something new", "action": "add", "what": "food tour", "on": None, "town": None}
    board, _ = told(two_stops, f"put a food tour on the {when}", new)
    assert values(board, "search_tours", "date") == [f"2027-06-{day:02}"]


@pytest.mark.parametrize(("odds", "level", "doubted"), [(0.95, "luxury", 0), (0.5, "luxury", 1), (0.1, None, 0)])
def test_a_choice_that_only_the_model_names_is_as_sure_as_the_model(two_stops, told, server, odds, level, doubted):
    server.answers |= {"fill_change": {"set": [{"budget": "luxury"}]}, None: judging({"luxury": odds})}
    board, _ = told(two_stops, "somewhere posh in Prague", change(HOTEL, "luxury"))
    assert (values(board, "search_stays", "budget")[0], len(doubts(board))) == (level, doubted)


def test_a_value_goes_only_if_the_words_are_against_it(two_stops, told, server):
    server.answers["fill_change"] = {"set": [{"kind": "(remove)"}]}
    board = after(two_stops, Edit("search_stays_1", "/kind", "hostel"))
    assert values(told(board, "a view in Prague", change(HOSTEL, "view"))[0], "search_stays", "kind")[0] == "hostel"
    assert values(told(board, "any bed in Prague", change(HOSTEL, "any"))[0], "search_stays", "kind")[0] is None


def test_a_thing_in_town_is_no_town(two_stops, told, server):
    server.answers |= {"fill_change": {"set": [{"origin": "Station"}]}, None: "Yes"}
    assert told(two_stops, "we need a taxi from the station", change(HOME, "taxi"))[0].steps == two_stops.steps


def test_what_is_asked_for_as_well_changes_no_outing_that_is_there(two_stops, told, server):
    server.answers |= {"read_topics": {"asks": ["add"]}, "read_wishes": wish("puppet show", "event: theatre")}
    server.answers |= {"fill_change": {"set": [{"name": "puppet show"}]}, None: "Yes"}
    board, _ = told(two_stops, "a puppet show please", change(BRIDGE, "puppet show"))
    assert "Charles Bridge" in values(board, "find_sights", "name")
    assert values(board, "search_events", "kind") == ["theatre"]


def test_a_dinner_on_the_last_evening_takes_the_place_of_the_usual_one(two_stops, told, server):
    server.answers |= {"read_wishes": wish("Indian dinner", "restaurant: indian"), None: "Yes"}
    board, _ = told(two_stops, "an Indian dinner on the last evening", change(HOME, "overnight"))
    assert days(board, "search_restaurants") == days(two_stops, "search_restaurants") == ["2027-06-03", "2027-06-05"]
    assert values(board, "search_restaurants", "cuisine") == [None, "Indian"]
    assert values(board, "search_trains", "overnight") == [None] * 3


def test_an_outing_moves_to_the_first_day(two_stops, told):
    board, _ = told(two_stops, "the bridge on the first day", {"about": BRIDGE, "action": "move", "to": "first day"})
    assert days(board, "find_sights")[0] == "2027-06-02"


def test_beside_a_step_that_is_named_another_goes_only_if_the_model_is_sure(two_stops, planner_for, server):
    gone = [{"about": name, "action": "remove", "instead": None} for name in (BRIDGE, "Dinner in Prague")]
    server.answers |= {"read_instruction": {"changes": gone}, None: judging({"leave out": 0.6})}
    board = accepted(two_stops, refine(planner_for("small"), two_stops, "no bridge"))
    assert [step.label for step in two_stops.steps if step not in board.steps] == [BRIDGE]


def test_a_second_outing_that_only_a_reason_gives_is_a_finding(two_stops, told, server):
    def new(what):
        return {"about": "something new", "action": "add", "what": what, "on": None, "town": None}

    def read(request):
        label = "event: opera" if "opera" in asked(request) else "event: theatre"
        return {"wishes": [{"want": asked(request), "label": label}]}

    server.answers |= {"read_wishes": read, "fill_change": {"set": []}, None: judging({"Search:": 0.95})}
    board, _ = told(two_stops, "get us an opera, our Czech is too poor for a play", new("opera"), new("a play"))
    assert values(board, "search_events", "kind") == ["opera", "theatre"]
    assert ["It may only be a reason" in own for own in doubts(board)] == [True]
