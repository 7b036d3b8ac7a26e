"""Goals as they are jotted down: with slips, with numbers side by side, and with remarks."""

import pytest

from plancanvas.checks.boards import findings_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.planner.draft import draft
from plancanvas.planner.trips.shorthand import spelled_out
from tests.scripted import NO_WISHES, ROUTE, asked, judging, wish

TRIP = "3 days in Lisbon from 12 May 2027, flying from Berlin"


@pytest.fixture
def planned(planner_for, index):
    def make(goal):
        board = Board.new(goal, index.catalog, {"environment": {"today": "2027-02-01"}})
        return accepted(board, draft(planner_for("small"), board))

    return make


def doubts(board):
    return [(finding.step, finding.message) for finding in findings_of(board) if finding.code == "goal"]


def stay_of(board):
    (own,) = (step.arguments for step in board.steps if step.tool == "search_stays")
    return own["check_in"][5:], own["check_out"][5:], own.get("guests")


@pytest.mark.parametrize(
    ("words", "read", "days"),
    [
        ("tues 9 Feb, back thurs, 2 people", {"start": "9 Feb", "end": "2 Feb"}, ("02-09", "02-11")),
        ("2 people, 7 to 10 May", {"start": "7 May"}, ("05-07", "05-10")),
        ("18-20 Sep for 2", {"start": "18 Sep", "end": "20 Sep", "length": "2 days"}, ("09-18", "09-20")),
    ],
)
def test_a_head_count_beside_the_days_does_not_change_them(planned, server, words, read, days):
    server.answers["read_route"] = ROUTE | {"when": words, "length": None} | read
    board = planned(f"Flying Berlin to Lisbon, {words}")
    assert (stay_of(board), doubts(board)) == ((*days, 2), [])


def test_a_last_day_that_falls_in_the_next_year_is_a_finding(planned, server):
    server.answers["read_route"] = ROUTE | {"when": "28 May to the 3rd", "start": "28 May", "end": "3 May"}
    board = planned("Flying Berlin to Lisbon for two, 28 May to the 3rd")
    assert (None, "The trip is read as 341 nights long, which may be too many.") in doubts(board)


@pytest.mark.parametrize(
    ("words", "who", "people"),
    [
        ("5 of us", ["5 people", "1 from Berlin"], 5),
        ("couple", ["2 people"], 2),
        ("half a dozen of us", ["6 people"], 6),
        ("four backpackers", ["3 backpackers"], 4),
        ("w/ two colleagues", ["2 colleagues"], 3),
        ("with my two daughters", ["2 daughters"], 3),
        ("a trip with 4 people", ["4 people"], 4),
        ("my husband, the kids (4 and 7) and me", ["me", "1 husband", "4 kids"], 4),
        ("me and my kids, aged 9, 6 and 4", ["me", "9 kids"], 4),
        ("me and 2 kids (4, 7)", ["me", "2 kids"], 3),
    ],
)
def test_a_short_word_on_who_goes_is_counted(planned, server, words, who, people):
    server.answers["read_party"] = {"who": who, "children": "kids" in words}
    board = planned(f"{TRIP}, {words}")
    assert (stay_of(board)[2], doubts(board)) == (people, [])


@pytest.mark.parametrize(
    ("words", "answer"),
    [("he can't walk far", wish("walk", "lodging: step-free")), ("history stuff", wish("history", "sights: museums"))],
)
def test_a_word_that_was_read_otherwise_is_not_missed(planned, server, words, answer):
    server.answers["read_wishes"] = answer
    assert doubts(planned(f"Three days in Lisbon for two from 12 May 2027, flying from Berlin, {words}")) == []


def test_a_wish_is_read_after_what_is_booked(planned, server):
    booked, wanted = wish("have a hotel", "lodging", "have"), wish("a food tour", "tour: food")
    server.answers["read_wishes"] = lambda request: (booked if "hotel" in asked(request) else wanted)(request)
    server.answers[None] = lambda request: "Yes" if asked(request).startswith("we have a hotel") else "No"
    board = planned(
        "3 days in Lisbon for two from 12 May 2027, flying from Berlin, we have a hotel so just a food tour"
    )
    assert [step.arguments["theme"] for step in board.steps if step.tool == "search_tours"] == ["food"]
    assert "search_stays" not in {step.tool for step in board.steps}


@pytest.mark.parametrize(("name", "is_found"), [("Colisée", False), ("Forum", True)])
def test_the_english_name_of_a_sight_is_no_finding(planned, server, name, is_found):
    read = {"wishes": [{"want": "Colosseum", "label": "sights: a named place"}]}
    server.answers["read_wishes"] = lambda request: read if name in asked(request) else NO_WISHES
    server.answers["fill"] = {"name": "Colosseum"}
    board = planned(f"3 jours à Lisbon pour deux, 12 May 2027, flying from Berlin, visite du {name}")
    assert ((None, "“Colosseum” is the model's word, not yours.") in doubts(board)) == is_found


def test_the_day_of_an_occasion_is_no_head_count_and_no_finding(planned, server):
    server.answers["read_route"] = ROUTE | {"when": "10th May", "start": "9 May", "end": "11 May", "length": None}
    server.answers |= {"read_party": {"who": ["me"], "children": False}, "read_detail": {"answer": 10}}
    board = planned("A wedding in Lisbon on the 10th May. Fly me there from Berlin on the 9th, and home on the 11th")
    assert (stay_of(board), doubts(board)) == (("05-09", "05-11", 1), [])


def test_stated_nights_do_not_make_nights_of_the_days(planned, server):
    read = {"when": "mid may (14-17)", "start": "14 May", "end": "17 May", "length": "3 nights"}
    server.answers["read_route"] = ROUTE | read
    board = planned("three nights lisbon mid may (14-17), flying from berlin, 2 people")
    assert (stay_of(board), doubts(board)) == (("05-14", "05-17", 2), [])


@pytest.mark.parametrize(
    ("typed", "city"),
    [("Prauge", "Prague"), ("Amsterdm", "Amsterdam"), ("Barcelonna", "Barcelona"), ("Settle", "Settle")],
)
def test_a_slip_in_a_city_is_mended_and_disclosed(planned, server, typed, city):
    server.answers["read_route"] = ROUTE | {"destinations": [typed]}
    board = planned(f"{TRIP.replace('Lisbon', typed)}, for two")
    assert (board.steps[0].arguments["destination"], doubts(board)) == (city, [])
    assert (f"“{typed}” is read as {city}." in board.head.brief.get("assumed", ())) == (typed != city)


def test_the_way_home_is_no_wish_as_well(planned, server):
    server.answers |= {"read_route": ROUTE | {"return": "coach"}, "read_wishes": wish("bus to Berlin", "other")}
    board = planned(f"{TRIP}, for two, home by bus to Berlin")
    assert ("search_coaches" in {step.tool for step in board.steps}, doubts(board)) == (True, [])


def test_a_group_dinner_is_a_dinner(planned, server):
    server.answers["read_wishes"] = wish("group dinner", "restaurant: dinner")
    board = planned(f"{TRIP}, for two, a group dinner")
    assert ([step.arguments["meal"] for step in board.steps if "meal" in step.arguments], doubts(board)) == (
        ["dinner"],
        [],
    )


@pytest.mark.parametrize(("words", "is_found"), [("flights are booked", False), ("flights are on Jo", True)])
def test_what_is_said_to_be_booked_is_not_doubted(planned, server, words, is_found):
    server.answers |= {"read_wishes": wish("flights", "flight", "have"), None: judging({"flights are": 0.7})}
    board = planned(f"3 days in Lisbon for two from 12 May 2027, from Berlin, {words}")
    assert doubts(board) == [(None, "“flights” is taken to be arranged already.")] * is_found


@pytest.mark.parametrize(
    ("words", "when", "start", "days"),
    [
        ("a fortnight in Lisbon", "6 November", "6 Nov", ("11-06", "11-20")),
        ("overnight in Lisbon", "13 March", "13 Mar", ("03-13", "03-14")),
        ("Lisbon", "second weekend of April", "in 2 weeks", ("04-09", "04-11")),
    ],
)
def test_days_without_a_number_are_worked_out(planned, server, words, when, start, days):
    server.answers["read_route"] = ROUTE | {"when": when, "start": start, "length": None}
    board = planned(f"{words}, flying from Berlin, {when}, 2 people")
    assert (stay_of(board), doubts(board)) == ((*days, 2), [])


def test_a_hotels_stars_are_no_head_count(planned, server):
    server.answers |= {"read_party": {"who": ["me", "1 boss"], "children": False}, "read_detail": {"answer": 4}}
    assert stay_of(planned(f"{TRIP}, my boss and I, 4*"))[2] == 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("No museums, bars or tours. Parks", "No museums, no bars, no tours. Parks"),
        ("no museums, night markets, bars, or tours", "no museums, no night markets, no bars, no tours"),
        ("no museums, beaches please", "no museums, beaches please"),
        ("no museums. Bars or pubs", "no museums. Bars or pubs"),
        ("2 rooms, 4*", "2 rooms, 4 star"),
        ("2*3 nights", "2*3 nights"),
    ],
)
def test_shorthand_is_spelled_out(typed, meant):
    assert spelled_out(typed) == meant


def test_the_earliest_hour_of_a_flight_needs_no_second_opinion(planned, server):
    read = {"wishes": [{"want": "not before 9", "label": "flight: not before a time"}]}
    server.answers["read_wishes"] = lambda request: read if "before" in asked(request) else NO_WISHES
    server.answers |= {None: "No", "fill": {"not_before": "09:00"}}
    board = planned(f"{TRIP}, for two, nothing before 9")
    assert ("09:00" in board.steps[0].arguments.values(), doubts(board)) == (True, [])


def test_a_way_between_the_stops_is_taken_between_them(planned, server):
    leg = {"by": "flight", "length": "2 nights"}
    server.answers["read_route"] = ROUTE | {"destinations": ["Lisbon", "Porto"], "length": None}
    server.answers["read_stops"] = {"Lisbon": leg, "Porto": leg, "home": {"from": None, "by": "flight"}}
    board = planned("Fly from Berlin on 12 May 2027, 2 nights Lisbon, 2 nights Porto, train between them, fly home")
    ways = [step.tool.removeprefix("search_") for step in board.steps if "origin" in step.arguments]
    assert ways == ["flights", "trains", "flights"]


@pytest.mark.parametrize(
    ("words", "read", "days"),
    [
        ("May 21, back on May 24", {"when": "May 21, back May 24", "start": "May 2031", "end": "May 2032"}, (21, 24)),
        ("21 May, 1 night, home the day after", {"when": "21 May", "start": "21 May", "length": "1 night"}, (21, 22)),
    ],
)
def test_the_day_of_the_way_home_is_accounted_for(planned, server, words, read, days):
    server.answers["read_route"] = ROUTE | {"length": None} | read
    board = planned(f"Flying Berlin to Lisbon for two, {words}")
    assert (stay_of(board), doubts(board)) == ((*(f"05-{day}" for day in days), 2), [])


@pytest.mark.parametrize("words", ["just me, flight 150", "me, a hotel under 150 a night", "me, a hotel for €150"])
def test_a_price_is_no_head_count(planned, server, words):
    server.answers |= {"read_party": {"who": ["me"], "children": False}, "read_detail": {"answer": 150}}
    assert stay_of(planned(f"{TRIP}, {words}"))[2] == 1


def test_a_crowd_that_only_a_second_question_finds_is_a_finding(planned, server):
    server.answers |= {"read_party": {"who": ["me"], "children": False}, "read_detail": {"answer": 150}}
    assert (None, "The head count is read as 150, which may be too many.") in doubts(planned(f"{TRIP}, me, hall 150"))


def test_the_country_of_a_stop_is_no_sight(planned, server):
    named = {"wishes": [{"want": "Portugal", "label": "sights: a named place"}]}
    server.answers["read_wishes"] = lambda request: named if "Portugal" in asked(request) else NO_WISHES
    board = planned(f"{TRIP}, a break in Portugal")
    assert [step.arguments for step in board.steps if "name" in step.arguments] == []


def test_a_transfer_waits_for_the_flight_and_not_for_an_hour_that_nobody_gave(planned, server):
    taxi = {"wishes": [{"want": "taxi from the airport", "label": "airport transfer"}]}
    server.answers["read_wishes"] = lambda request: taxi if "taxi" in asked(request) else NO_WISHES
    server.answers["fill"] = {"arrival_airport": None, "arrives_at": "2027-05-12", "address": None}
    (step,) = (own for own in planned(f"{TRIP}, taxi from the airport").steps if own.tool == "book_airport_transfer")
    assert step.arguments["arrives_at"]["$from"] == "search_flights_1"
