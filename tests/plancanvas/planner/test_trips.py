"""What code makes of a trip's brief, and of corrections to it."""

import json
from datetime import date

import pytest

from plancanvas.checks.approval import Acknowledge, Approve
from plancanvas.checks.boards import findings_of
from plancanvas.checks.goal import Doubt
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Edit, TakeOut, accepted
from plancanvas.domain.plans.brief import Group, Stop, Trip, Wish, brief_of
from plancanvas.domain.trips import schedule
from plancanvas.domain.values.pointers import is_question
from plancanvas.errors import Refused
from plancanvas.planner.correct import Correction, correct
from plancanvas.planner.days import day_of, nights_of, spans_in
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.refine import refine
from plancanvas.planner.suggest import Appetite, suggest
from plancanvas.planner.trips.layout import laid_out
from tests.scripted import GOAL, NO_WISHES, ROUTE, asked, is_a_need, judging, purpose, wish, yes_to
from tests.trips import FLIGHT, HOTEL, TOUR, after

MONDAY, MAY = date(2027, 2, 1), date(2027, 5, 12)
TODAY = {"environment": {"today": "2027-02-01"}}
LISBON = Trip(groups=(Group(place="Berlin"),), people=2, first_day=MAY, stops=(Stop(city="Lisbon", nights=4),))


def frame(steps):
    return [step.title for step in steps if step.tool.startswith(("search_fl", "search_tr", "search_co", "search_st"))]


def doubts(board):
    return [(finding.step, finding.message) for finding in findings_of(board) if finding.code == "goal"]


@pytest.fixture
def planner(planner_for):
    return planner_for("small")


@pytest.fixture
def planned(planner, index):
    def make(goal=GOAL):
        board = Board.new(goal, index.catalog, TODAY)
        return accepted(board, draft(planner, board))

    return make


@pytest.mark.parametrize(
    ("written", "after_day", "day"),
    [
        ("12 May", None, "2027-05-12"),
        ("9 Jan", None, "2028-01-09"),
        ("3 Jan", date(2027, 12, 28), "2028-01-03"),
        ("29 Feb", None, "2028-02-29"),
        ("31 Apr 2027", None, "None"),
        ("Monday", None, "2027-02-08"),
        ("tomorrow", None, "2027-02-02"),
        ("in 2 weeks", None, "2027-02-15"),
        ("last Friday of Apr", None, "2027-04-30"),
        ("soon", None, "None"),
    ],
)
def test_code_works_out_the_day(written, after_day, day):
    assert str(day_of(written, MONDAY, after_day)) == day


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("from 3 to 5 March, or on Apr 2nd", [(3, 3, 5), (4, 2, 2)]),
        ("the 1st of sept", [(9, 1, 1)]),
        ("June 4-8, 2027", [(6, 4, 8)]),
        ("lat 9.12 March 2027, may 40, 3 markets", []),
    ],
)
def test_the_dates_that_a_text_spells_out(text, spans):
    assert spans_in(text) == spans


def test_a_date_behind_a_length_is_the_first_day(planned, server):
    server.answers["read_route"] = ROUTE | {"when": "3 days from May 12", "start": "May 2017"}
    assert planned("Lisbon 3 days from May 12, flying from Berlin").steps[0].arguments["date"] == "2027-05-12"


def test_the_day_before_a_date_is_a_finding(planned):
    board = planned("A wedding in Lisbon on 12 May 2027, so I fly from Berlin the day before and stay 3 days")
    assert "Nothing in the plan accounts for “the day before”." in dict(doubts(board)).values()


@pytest.mark.parametrize(("words", "cabin"), [("for the first 3 days", None), ("for 3 days in first class", "first")])
def test_first_is_a_class_only_beside_that_word(planned, server, words, cabin):
    server.answers["read_wishes"] = {"wishes": [{"want": "flight Berlin to Lisbon", "label": "flight"}]}
    assert planned(f"Fly Berlin to Lisbon on 12 May 2027 {words}").steps[0].arguments.get("cabin") == cabin


def test_days_become_nights():
    assert [nights_of(own) for own in ("3 days", "3 nights", "2 weeks", "weekend", "1 day")] == [2, 3, 14, 2, 0]


def test_several_cities_with_their_own_ways_and_home_from_another(index):
    stops = (Stop(city="Lisbon", nights=3, by="flight"), Stop(city="Porto", nights=2, by="train"))
    assert frame(laid_out(index, LISBON.changed(stops=stops, home_from="Vigo")).steps) == [
        "Flight Berlin → Lisbon, 12 May, economy",
        "Hotel in Lisbon, 12 May – 15 May",
        "Train Lisbon → Porto, 15 May, second class",
        "Hotel in Porto, 15 May – 17 May",
        "Flight Vigo → Berlin, 17 May, economy",
    ]


def test_each_group_has_its_own_journeys_and_all_share_the_stay(index):
    groups = (Group(place="London", people=8), Group(place="Berlin", people=6))
    steps = laid_out(index, LISBON.changed(groups=groups, people=14)).steps
    counts = [own for step in steps if (own := step.arguments.get("travellers") or step.arguments.get("guests"))]
    assert counts == [8, 6, 14, 8, 6]


@pytest.mark.parametrize(("home_by", "home"), [("", ["Flight", "Train"]), ("coach", ["Coach", "Coach"])])
def test_groups_go_home_as_they_came_unless_a_way_home_is_chosen(index, home_by, home):
    groups = (Group(place="Oslo", by="flight"), Group(place="Porto", by="train"))
    steps = laid_out(index, LISBON.changed(groups=groups, home_by=home_by)).steps
    assert [title.split()[0] for title in frame(steps)] == ["Flight", "Train", "Hotel", *home]


def test_activities_are_spread_and_a_diet_reaches_every_meal(index):
    wishes = [("search_tours", {"theme": "boat"}), ("search_events", {}), ("find_markets", {})]
    wishes += [("search_stays", {"step_free": True})]
    trip = LISBON.changed(wishes=tuple(Wish(said="it", tool=tool, values=values) for tool, values in wishes))
    steps = {step.tool: step for step in laid_out(index, trip).steps}
    assert [schedule.own_day(steps[tool]).day for tool, _ in wishes[:3]] == [13, 14, 15]
    assert steps["search_restaurants"].arguments["step_free"] is True


@pytest.mark.parametrize(
    ("own", "left"),
    [
        (Wish(said="x", tool="search_stays", stance="have"), ["Flight", "Flight"]),
        (Wish(said="x", tool="search_flights", stance="have"), ["Hotel"]),
        (Wish(said="x", tool="search_flights", stance="avoid"), ["Train", "Hotel", "Train"]),
    ],
)
def test_what_is_arranged_or_avoided_is_not_planned(index, own, left):
    assert [title.split()[0] for title in frame(laid_out(index, LISBON.changed(wishes=(own,))).steps)] == left


@pytest.mark.parametrize(
    ("clause", "is_a_direction", "cabins"),
    [
        ("business class on the way home", "No", ["economy", "business"]),
        ("business class out of Tegel", "Yes", ["business", "business"]),
        ("business class going out", "Yes", ["business", "economy"]),
        ("business class there and back", "Yes", ["business", "business"]),
        ("business class and a quiet trip home", "Yes", ["business", "business"]),
        ("a business class return", "Yes", ["business", "business"]),
        ("business class as we splash out", "No", ["business", "business"]),
    ],
)
def test_a_choice_in_the_goal_keeps_to_its_direction(planned, server, clause, is_a_direction, cabins):
    server.answers["read_wishes"] = wish("business class", "flight: business")
    server.answers[None] = lambda request: is_a_direction if "the way back" in asked(request) else "No"
    board = planned(f"Three days in Lisbon for two from 12 May 2027, flying from Berlin, {clause}")
    assert [title.split(", ")[-1] for title in frame(board.steps) if title.startswith("Flight")] == cabins
    assert doubts(board) == []


def test_a_wish_for_one_city_goes_before_one_for_all(index):
    stops = (Stop(city="Lisbon", nights=3), Stop(city="Porto", nights=2))
    wishes = [Wish(said=kind, tool="search_stays", values={"kind": kind}) for kind in ("apartment", "hostel")]
    reading = laid_out(index, LISBON.changed(stops=stops, wishes=(wishes[0], wishes[1].changed(city="Porto"))))
    assert [step.arguments["kind"] for step in reading.steps if step.tool == "search_stays"] == ["apartment", "hostel"]
    assert reading.brief.doubts == ()


def test_two_wishes_that_one_search_cannot_hold_are_a_doubt(index):
    wishes = tuple(Wish(said=kind, tool="search_stays", values={"kind": kind}) for kind in ("apartment", "hostel"))
    assert laid_out(index, LISBON.changed(wishes=wishes)).brief.doubts == (
        "One search cannot ask for both “apartment” and “hostel”. It has the first.",
    )


def test_a_day_and_a_start_that_nobody_gave_are_asked_for(planned, server):
    server.answers |= {"read_route": ROUTE | {"origin": [], "length": None}, "read_wishes": NO_WISHES}
    flight = planned("Fly to Lisbon").steps[0].arguments
    assert (flight["destination"], is_question(flight["origin"]), is_question(flight["date"])) == ("Lisbon", True, True)


def test_a_length_that_the_form_missed_is_asked_for_and_held_against_the_goal(planned, server):
    server.answers |= {"read_route": ROUTE | {"length": None}, "read_wishes": NO_WISHES}
    server.answers["read_detail"] = {"answer": "1 week"}
    goal = "Berlin to Lisbon on 12 May 2027 for two, "
    assert "Hotel in Lisbon, 12 May – 19 May" in frame(planned(goal + "pour une semaine").steps)
    assert frame(planned(goal + "a night at the opera").steps) == ["Flight Berlin → Lisbon, 12 May, economy"]


def test_groups_travel_each_in_their_own_way(planned, server):
    server.answers |= {"read_route": ROUTE | {"origin": ["Berlin", "Porto"]}, "read_wishes": NO_WISHES}
    server.answers["read_party"] = {"who": ["2 fly", "4 come"], "each": {"Berlin": 2, "Porto": 4}, "children": False}
    server.answers["read_detail"] = lambda request: {"answer": "train" if "Porto to" in asked(request) else "flight"}
    steps = planned("3 days in Lisbon from 12 May 2027: 2 fly from Berlin, 4 come by rail from Porto").steps
    trains = [step.arguments for step in steps if step.tool == "search_trains"]
    assert [(own["origin"], own["travellers"]) for own in trains] == [("Porto", 4), ("Lisbon", 4)]


@pytest.fixture
def two_groups(planned, server):
    server.answers |= {"read_route": ROUTE | {"origin": ["Berlin", "Porto"]}, "read_wishes": NO_WISHES, None: "No"}
    server.answers["read_party"] = {"who": ["2 fly", "4 come"], "each": {"Berlin": 2, "Porto": 4}, "children": False}
    server.answers["read_detail"] = {"answer": "train"}
    return planned("3 days in Lisbon from 12 May 2027: 2 fly from Berlin, 4 come from Porto")


def test_a_group_is_not_sent_a_way_that_the_goal_never_names(two_groups):
    assert "search_trains" not in (step.tool for step in two_groups.steps)


@pytest.mark.parametrize(
    ("instruction", "heads"), [("One fewer from Porto", [2, 3, 5, 2, 3]), ("My sister stays home", [2, 4, 6, 2, 4])]
)
def test_a_head_count_changes_only_in_a_group_that_is_named(two_groups, planner, server, instruction, heads):
    change = {"about": "number of people", "action": "subtract", "count": 1, "from": None}
    server.answers["read_instruction"] = {"changes": [change]}
    steps = accepted(two_groups, refine(planner, two_groups, instruction)).steps
    assert [step.arguments[key] for step in steps for key in ("travellers", "guests") if key in step.arguments] == heads


@pytest.mark.parametrize(
    "change",
    [{"about": "Flight Porto → Lisbon", "action": "later"}, {"about": "length of the trip", "action": "start later"}],
)
def test_one_group_can_arrive_later(two_groups, planner, server, change):
    server.answers["read_instruction"] = {"changes": [change | {"by": "1 day"}]}
    board = accepted(two_groups, refine(planner, two_groups, "Porto arrives a day later"))
    assert set(frame(board.steps)) - set(frame(two_groups.steps)) == {"Flight Porto → Lisbon, 13 May, economy"}


def test_code_counts_to_the_weekday_that_the_model_miscounts_to(planned, server):
    server.answers["read_route"] = ROUTE | {"when": "Wed 12 May, back Friday", "end": "18 May", "length": None}
    assert "Hotel in Lisbon, 12 May – 14 May" in frame(planned("Berlin to Lisbon Wed 12 May 2027, back Friday").steps)


def test_a_number_that_nothing_was_read_from_is_a_finding(planned, server):
    server.answers["read_party"] = {"who": [], "children": False}
    assert doubts(planned(GOAL.replace("for two", "for 11"))) == [(None, "Nothing in the plan accounts for “for 11”.")]


def test_a_spare_number_is_the_head_count_if_the_model_says_so_when_asked(planned, server):
    server.answers |= {"read_party": {"who": ["me"], "children": False}, "read_detail": {"answer": 11}}
    assert planned(GOAL.replace("for two", "for 11")).steps[0].arguments["travellers"] == 11


def test_the_part_of_a_clause_that_the_model_passes_over_is_read_by_itself(planned, server):
    server.answers["read_wishes"] = lambda request: {
        "wishes": [{"want": own, "label": own} for own in ("market", "drinks") if own in asked(request)][:1]
    }
    steps = planned(GOAL.replace("food tours", "a market and drinks")).steps
    assert {"find_markets", "find_bars"} <= {step.tool for step in steps}


def test_staying_until_a_weekday_counts_the_nights_to_it(planned, planner, server):
    change = {"about": "last day", "action": "move", "to": "Monday"}
    server.answers["read_instruction"], board = {"changes": [change]}, planned()
    board = accepted(board, refine(planner, board, "Let's stay until Monday"))
    assert board.node(HOTEL).step.arguments["check_out"] == "2027-05-17"


def test_something_new_in_another_town_is_a_day_trip(planned, planner, server):
    change = {"about": "something new", "action": "add", "what": "a day trip", "on": "13 May", "town": "Sintra"}
    server.answers["read_instruction"], board = {"changes": [change]}, planned()
    assert "say on which day, and whether by" in refine(planner, board, "Add Sintra on the 13th").notes[0]
    steps = accepted(board, refine(planner, board, "Add Sintra by train on the 13th")).steps
    trains = [step.arguments for step in steps if step.tool == "search_trains"]
    assert [(own["destination"], own["date"]) for own in trains] == [("Sintra", "2027-05-13"), ("Lisbon", "2027-05-13")]


def test_the_day_after_tomorrow_is_not_tomorrow(planned, server):
    server.answers["read_route"] = ROUTE | {"when": "the day after tomorrow", "start": "tomorrow"}
    assert planned(GOAL.replace("12 May 2027", "the day after tomorrow")).steps[0].arguments["date"] == "2027-02-03"


def test_one_errand_in_a_town_is_no_trip(planned, server):
    server.answers["read_route"] = ROUTE | {"origin": [], "length": None, "by": None}
    server.answers["read_wishes"] = wish("forecast", "forecast")
    (step,) = planned("The forecast for Lisbon on 12 May 2027").steps
    assert (step.tool, step.arguments) == ("get_weather", {"city": "Lisbon", "start_date": "2027-05-12"})


def test_a_vague_place_gets_several_destinations_and_a_doubt(planned, planner, server, index):
    vague = {"destinations": ["somewhere warm"], "start": "Mar", "when": "March"}
    server.answers["read_place"] = {"kind": "vague", "cities": ["Seville", "Malta", "Faro"]}
    server.answers |= {"read_route": ROUTE | vague, "read_wishes": NO_WISHES}
    goal = "3 days somewhere warm in March for two, flying from Berlin"
    nodes = suggest(planner, Board.new(goal, index.catalog, TODAY), Appetite())
    assert {"Seville", "Malta", "Faro"} <= {node.step.arguments.get("destination") for node in nodes}
    board = planned(goal)
    assert {"/destination", "/date"} <= set(board.steps[0].assumed)
    assert "names no city" in doubts(board)[0][1]


@pytest.mark.parametrize(("place", "is_asked"), [("Lisbon", False), ("Georgia", True), ("Holland", True)])
def test_the_model_is_not_asked_whether_a_city_is_one(planned, server, place, is_asked):
    server.answers |= {"read_route": ROUTE | {"destinations": [place]}, "read_wishes": NO_WISHES}
    planned(f"3 days in {place} from 12 May 2027, flying from Berlin")
    assert ("read_place" in map(purpose, server.requests)) == is_asked


@pytest.mark.parametrize(
    ("city", "more", "tool", "waits"),
    [
        ("Lisbon", "a food tour", "search_flights", False),
        ("Leipzig", "a food tour", "search_trains", False),
        ("Lisbon", "no flights", "search_trains", True),
    ],
)
def test_the_way_out_is_shown_before_the_wishes_are_read(planner, server, index, city, more, tool, waits):
    server.answers["read_route"] = ROUTE | {"destinations": [city], "by": None}
    server.answers["read_wishes"] = wish("flights", "flight", "avoid")
    server.answers["read_way"] = {"by": None}
    board = Board.new(f"Berlin to {city} for two, 3 days from 12 May 2027, {more}", index.catalog, TODAY)
    first = next(suggest(planner, board, Appetite())).step
    assert (first.tool, first.arguments["destination"], first.arguments["travellers"]) == (tool, city, 2)
    assert ("read_wishes" in map(purpose, server.requests)) == waits


def test_a_missing_or_contradicting_step_is_a_finding_that_must_be_acknowledged(planned):
    board = planned()
    assert doubts(board) == []
    board = after(board, *(Edit(step.id, "/traveller_name", "Ana") for step in board.steps if any(step.questions())))
    board = after(board, TakeOut(("book_tour_1", TOUR)), Edit(HOTEL, "/guests", 5))
    assert doubts(board) == [
        (HOTEL, "This departs from the goal: guests is 5, not 2."),
        (None, "No step serves this part of the goal: Food tour in Lisbon, 13 May."),
    ]
    for doubt in doubts(board):
        with pytest.raises(Refused, match="Acknowledge"):
            after(board, Approve("Ana"))
        board = after(board, Acknowledge(Doubt(*doubt)))
    assert after(board, Approve("Ana")).head.approval
    with pytest.raises(Refused, match="guests is 6"):
        after(board, Edit(HOTEL, "/guests", 6), Approve("Ana"))


def test_a_step_that_the_goal_rules_out_is_a_finding(planned, server):
    server.answers["read_wishes"] = wish("museums", "sights: museums", "avoid")
    board = after(planned(GOAL.replace("we love food tours", "no museums")), Edit("find_sights_1", "/kind", "museums"))
    assert doubts(board) == [("find_sights_1", "The goal rules this out: “museums”.")]


def test_a_brief_key_of_someone_elses_is_left_alone(planned):
    board = planned()
    foreign = Board.of(board.plan.changed(brief="See the wiki"), board.catalog)
    assert (doubts(after(foreign, TakeOut((TOUR,)))), foreign.plan.to_json()["brief"]) == ([], "See the wiki")


def test_the_plan_follows_a_correction_and_keeps_the_users_own_values(planned, planner):
    board = after(planned(), Edit(FLIGHT, "/cabin", "business"))
    trip = brief_of(board.head).trip
    stops = (trip.stops[0].changed(nights=3), Stop(city="Porto", nights=1, by="train"))
    board = accepted(board, correct(planner, board, Correction(trip.changed(stops=stops, name="Ana", wishes=()))))
    assert frame(board.steps) == [
        "Flight Berlin → Lisbon, 12 May, business",
        "Hotel in Lisbon, 12 May – 15 May",
        "Train Lisbon → Porto, 15 May, second class",
        "Hotel in Porto, 15 May – 16 May",
        "Flight Porto → Berlin, 16 May, economy",
    ]
    assert (TOUR in board.order, findings_of(board)) == (False, [])


def test_a_corrected_name_and_head_count_reach_what_an_instruction_added(planned, planner, server):
    board = planned()
    added = {"about": "something new", "action": "add", "what": "a boat tour", "on": None}
    server.answers |= {"read_instruction": {"changes": [added]}, "read_wishes": wish("a boat tour", "tour: boat")}
    board = accepted(board, refine(planner, board, "Add a boat tour"))
    trip = brief_of(board.head).trip.changed(name="Ana Weber", people=3)
    board = accepted(board, correct(planner, board, Correction(trip)))
    assert [step.arguments["travellers"] for step in board.steps if step.tool == "search_tours"] == [3, 3]
    assert findings_of(board) == []


def test_a_transfer_meets_the_flight_there(planned, planner, server):
    board = planned()
    added = {"about": "something new", "action": "add", "what": "airport transfer", "on": None}
    server.answers |= {"read_instruction": {"changes": [added]}, "read_wishes": wish("transfer", "airport transfer")}
    board = accepted(board, refine(planner, board, "Add an airport transfer"))
    assert board.node("book_airport_transfer_1").step.arguments["arrival_airport"]["$from"] == FLIGHT


def test_an_instruction_changes_the_brief_with_the_plan(planned, planner, server):
    board = planned()
    changes = [
        {"about": "length of the trip", "action": "end later", "by": "1 night"},
        {"about": "Food tour in Lisbon", "action": "remove"},
    ]
    server.answers["read_instruction"] = {"changes": changes}
    board = accepted(board, refine(planner, board, "One more night, and no tour"))
    assert (brief_of(board.head).trip.stops[0].nights, doubts(board)) == (3, [])
    assert draft(planner, board).changes == ()


@pytest.mark.parametrize(("second_thought", "beds"), [("Yes", 0), ("No", 1)])
def test_a_bed_is_left_out_only_if_the_model_says_twice_that_there_is_one(planned, server, second_thought, beds):
    server.answers["read_wishes"] = wish("hostel", "lodging: hostel", "have")
    server.answers[None] = lambda request: second_thought if asked(request) == "hostel" else "No"
    assert [step.tool for step in planned(GOAL + ", hostel").steps].count("search_stays") == beds


def test_a_named_sight_is_planned_on_its_day(planned, server):
    server.answers["read_wishes"] = wish("Sintra on the 13th", "sights")
    board = planned("Three days in Lisbon from 12 May 2027, flying from Berlin, Sintra on the 13th")
    (sight,) = (step for step in board.steps if step.tool == "find_sights")
    assert (sight.arguments, sight.starts) == ({"city": "Lisbon", "name": "Sintra"}, "2027-05-13")


@pytest.mark.parametrize(
    ("words", "who", "people"),
    [
        ("alone", ["me"], 1),
        ("with the neighbours", ["me", "2 neighbours"], 3),
        ("as two couples", ["2 couples"], 4),
        ("as a couple, in guesthouses", ["me", "1 couple", "1 guest"], 2),
        ("for 3", ["3 people"], 3),
        ("at last", ["3 people"], None),
        ("at last", ["12 people"], None),
        ("at last", ["12 May"], None),
        ("at last", ["3 days"], None),
        ("at last", ["me", "1 partner", "2 kids"], None),
    ],
)
def test_a_party_is_counted_by_code_and_never_from_days_or_from_nothing(planned, server, words, who, people):
    server.answers["read_party"] = {"who": who, "children": False}
    board = planned(f"Three days in Lisbon from 12 May 2027 {words}, flying from Berlin, food tours")
    assert board.steps[0].arguments.get("travellers") == people
    assert "search_tours" in (step.tool for step in board.steps)


def test_a_doubt_about_the_head_count_goes_when_an_instruction_sets_it(planned, planner, server):
    server.answers |= {"read_party": {"who": ["me", "1 wife"], "children": False}, None: "No"}
    board = planned(GOAL.replace("for two", "con mi mujer"))
    assert doubts(board) == [(None, "The head count is read as 2, which may be too many.")]
    server.answers["read_instruction"] = {"changes": [{"about": "number of people", "action": "set to", "count": 4}]}
    assert doubts(accepted(board, refine(planner, board, "We are 4"))) == []


def test_others_beside_a_stated_head_count_are_a_doubt(planned, server):
    server.answers["read_party"] = {"who": ["2 people", "1 guide"], "children": False}
    found = doubts(planned(GOAL.replace("for two", "for two with the guide")))
    assert found == [(None, "The head count is read as 3, which may be too many.")]
    server.answers["read_party"] = {"who": ["2 people", "1 dog"], "children": False}
    assert doubts(planned(GOAL.replace("for two", "for two with the dog"))) == []


def test_a_bed_that_is_only_likely_to_be_arranged_is_a_doubt(planned, server, monkeypatch):
    server.answers["read_wishes"] = wish("a hostel", "lodging", "have")
    monkeypatch.setattr(PlannerCore, "yes", lambda _, prompt, **__: 0.6 if prompt == "is_arranged" else 0)
    assert doubts(planned(GOAL.replace("food tours", "a hostel"))) == [
        (None, "“a hostel” is taken to be arranged already.")
    ]


def test_a_sight_keeps_its_name_when_the_model_translates_it(planned, server):
    found = {"wishes": [{"want": "Jeronimos Monastery", "label": "sights"}]}
    server.answers["read_wishes"] = lambda request: found if "Hieronymuskloster" in asked(request) else NO_WISHES
    server.answers["fill"] = {"name": None}
    steps = planned(GOAL.replace("food tours", "wir wollen ins Hieronymuskloster")).steps
    assert [step.arguments.get("name") for step in steps if step.tool == "find_sights"] == ["Jeronimos Monastery"]


def test_a_class_goes_to_the_way_that_they_travel(planned, server):
    server.answers |= {"read_route": ROUTE | {"by": "train"}, "read_wishes": wish("first class", "flight: first")}
    steps = planned("3 days in Lisbon from 12 May 2027, by train from Berlin, first class").steps
    assert frame(steps)[0] == "Train Berlin → Lisbon, 12 May, first class"


def test_a_diet_that_is_not_spelled_out_is_asked_for_by_itself(planned, server):
    server.answers["read_wishes"] = wish("coeliac-friendly food", "restaurant: vegetarian")
    server.answers["read_detail"] = {"answer": "gluten free"}
    steps = planned(GOAL.replace("food tours", "coeliac-friendly food")).steps
    assert [step.arguments["diet"] for step in steps if step.tool == "search_restaurants"] == ["gluten-free"]


def test_an_outing_that_the_model_passes_over_beside_the_days_is_read_again(planned, server):
    replies = iter([{"wishes": [{"only": "dates"}]}, {"wishes": [{"want": "surfing", "label": "outdoors: surfing"}]}])
    server.answers["read_wishes"] = lambda request: next(replies) if "surfing" in asked(request) else NO_WISHES
    steps = planned("3 days of surfing in Lisbon from 12 May 2027, flying from Berlin").steps
    assert "find_outdoor_trips" in (step.tool for step in steps)


def test_an_outing_that_the_catalog_lacks_does_not_pass_as_another(planned, server):
    server.answers |= {"read_wishes": wish("snorkelling", "outdoors"), None: "No"}
    board = planned("Three days in Lisbon for two from 12 May 2027, flying from Berlin, snorkelling")
    assert doubts(board) == [(None, "Nothing in the plan accounts for “snorkelling”.")]
    assert "find_outdoor_trips" not in (step.tool for step in board.steps)


def test_a_head_count_does_not_bear_out_the_models_two_days_for_a_weekend(planned, server):
    server.answers["read_route"] = ROUTE | {"end": None, "length": "2 days"}
    board = planned("A weekend in Lisbon for two from 12 May 2027, flying from Berlin")
    assert board.node(HOTEL).step.arguments["check_out"] == "2027-05-14"


@pytest.mark.parametrize(
    ("length", "last"),
    [("Ein Wochenende", 14), ("Ein verlängertes Wochenende", 15), ("Un week-end", 14), ("Un fin de semana largo", 15)],
)
def test_a_weekend_in_another_language_is_as_long_as_in_english(planned, server, length, last):
    server.answers["read_route"] = ROUTE | {"end": None, "length": None}
    board = planned(f"{length}: Berlin - Lisbon, 12 May 2027")
    assert board.node(HOTEL).step.arguments["check_out"] == f"2027-05-{last}"


def test_a_team_dinner_is_a_dinner_though_the_model_calls_it_sport(planned, server):
    server.answers["read_wishes"] = wish("team dinner", "event: sport")
    server.answers[None] = yes_to("Search: dinner restaurant")
    board = planned("Lisbon from Berlin on 12 May 2027 for 3 nights, with a team dinner")
    assert [own.tool for own in brief_of(board.head).trip.wishes] == ["search_restaurants"]


@pytest.mark.parametrize(("ending", "way"), [("then home", "Flight"), ("and the train home", "Train")])
def test_the_way_home_is_the_way_out_unless_the_goal_names_another(planned, server, ending, way):
    server.answers["read_route"] = ROUTE | {"destinations": ["Lisbon", "Porto"], "end": None, "length": None}
    stops = {"Lisbon": {"by": "flight", "length": "2 nights"}, "Porto": {"by": "train", "length": "2 nights"}}
    server.answers["read_stops"] = stops | {"home": {"from": "Porto", "by": "train"}}
    board = planned(f"Fly from Berlin to Lisbon on 12 May 2027, 2 nights, train to Porto for 2 nights, {ending}")
    assert frame(board.steps)[-1].startswith(f"{way} Porto → Berlin")


def test_a_label_that_the_model_does_not_stand_by_gives_way_to_one_that_it_does(planned, server):
    server.answers |= {"read_wishes": wish("canal cruise", "tour: food"), None: yes_to("Search: boat tour")}
    board = planned(GOAL.replace("food tours", "a canal cruise"))
    assert board.node(TOUR).step.arguments["theme"] == "boat"
    assert "“Canal cruise” is taken as: tour (boat)." in brief_of(board.head).assumed


def test_what_a_search_cannot_ask_for_is_a_finding(planned, server):
    server.answers |= {"read_wishes": wish("hostel with a library", "lodging: hostel"), None: "No"}
    assert doubts(planned(GOAL.replace("food tours", "a hostel with a library"))) == [
        (None, "“Hostel with a library” is taken as: lodging (hostel). The search cannot ask for more.")
    ]


@pytest.mark.parametrize("label", ["flight", "flight: not before a time"])
def test_avoiding_some_flights_does_not_rule_out_flying(planned, server, label):
    server.answers["read_wishes"] = wish("night flights", label, "avoid")
    board = planned(GOAL.replace("we love food tours", "no night flights"))
    assert (FLIGHT in board.order, doubts(board)) == (
        True,
        [(None, "Nothing in the plan accounts for “no night flights”.")],
    )


@pytest.mark.parametrize(
    ("way", "found"), [("car", []), ("ferry", ["You go by ferry, for which no ticket is planned."])]
)
def test_a_way_that_has_no_tool_does_not_turn_into_a_flight(planned, server, way, found):
    server.answers |= {"read_way": {"by": way}, "read_wishes": NO_WISHES}
    board = planned(f"3 days in Lisbon for two from 12 May 2027, by {way} from Berlin")
    assert (frame(board.steps), [text for _, text in doubts(board)]) == (["Hotel in Lisbon, 12 May – 14 May"], found)


@pytest.mark.parametrize(
    ("words", "read", "days"),
    [
        ("May 4th, 3 days", {"when": "May 4th", "start": "May 2085"}, "4 May – 6 May"),
        ("May 4 2027, 3 days", {"when": "May 4 2027", "start": "May 2027"}, "4 May – 6 May"),
        ("sometime in May 3 nights", {"when": "May", "start": "May", "length": "3 nights"}, "7 May – 10 May"),
        ("the nights of 3 and 4 May", {"when": "3 and 4 May", "start": "3 May", "end": "4 May"}, "3 May – 5 May"),
        ("2 nights, 3 to 5 May", {"when": "3 to 5 May", "start": "3 May", "end": "5 May"}, "3 May – 5 May"),
    ],
)
def test_the_days_of_a_stay(planned, server, words, read, days):
    server.answers |= {"read_route": ROUTE | read, "read_wishes": NO_WISHES}
    assert f"Hotel in Lisbon, {days}" in frame(planned(f"Fly from Berlin to Lisbon for {words}").steps)


def test_a_budget_for_each_is_counted_for_all_and_a_seat_reaches_the_booking(planner, server, index):
    listed = {"wishes": [{"budget": "300 GBP each"}, {"want": "aisle seat", "label": "flight: economy"}]}
    server.answers["read_wishes"] = lambda request: listed if "aisle" in asked(request) else NO_WISHES
    server.answers[None] = yes_to("aisle booking")
    board = Board.new(f"{GOAL}, aisle seat and £300 each", index.catalog, TODAY)
    proposal = draft(planner, board)
    assert proposal.budget == {"amount": 600, "currency": "GBP"}
    assert accepted(board, proposal).node("book_flight_1").step.arguments["seat"] == "aisle"


def test_a_place_that_the_model_finishes_as_another_is_a_finding(planned, server):
    server.answers["read_route"] = ROUTE | {"origin": ["Gloucester"]}
    board = planned("flying glasgow to Lisbon, three days for two from 12 May 2027")
    assert doubts(board) == [(None, "The goal does not name Gloucester in so many words.")]


@pytest.mark.parametrize(
    ("instruction", "value", "out", "home"),
    [
        ("business class please", {"cabin": "business"}, "business", "business"),
        ("business class to Lisbon", {"cabin": "business"}, "business", None),
        ("go from Hamburg", {"origin": "Hamburg"}, "Hamburg", "Hamburg"),
    ],
)
def test_a_change_reaches_the_way_home_unless_it_names_one_journey(
    planned, planner, server, instruction, value, out, home
):
    board = planned()
    change = {"about": "Flight Berlin → Lisbon", "action": "change", "into": out}
    server.answers |= {None: "No", "read_instruction": {"changes": [change]}, "fill_change": {"set": [value]}}
    there, back = (
        own.arguments
        for own in accepted(board, refine(planner, board, instruction)).steps
        if own.tool == "search_flights"
    )
    assert (out in there.values(), back.get("cabin" if "cabin" in value else "destination")) == (True, home)


def test_the_length_is_the_number_before_its_unit_and_the_other_is_the_head_count(planned, server):
    server.answers["read_route"] = ROUTE | {"length": "2 days"}
    stay = planned().node(HOTEL).step.arguments
    assert (stay["check_out"], stay["guests"]) == ("2027-05-14", 2)


def test_a_goal_in_which_nobody_travels_keeps_its_town_and_its_day(planned, server):
    nowhere = {"origin": [], "destinations": [], "length": None, "by": None}
    server.answers |= {"read_route": ROUTE | nowhere, "read_wishes": wish("weather", "forecast")}
    server.answers |= {"read_detail": {"answer": "Graz"}, "read_party": {"who": [], "children": False}}
    (there,) = planned("what's the weather in Graz on 12 May 2027").steps
    (anywhere,) = planned("what's the weather on 12 May 2027").steps
    assert (there.arguments["city"], is_question(anywhere.arguments["city"])) == ("Graz", True)
    assert there.arguments["start_date"] == anywhere.arguments["start_date"] == "2027-05-12"


def test_the_route_and_the_party_retold_as_wishes_are_no_finding(planned, server):
    told = ("three days from 12 May 2027", "for two", "a sauna")
    server.answers["read_wishes"] = {"wishes": [{"want": own, "label": "other"} for own in told]}
    board = planned("A sauna in Lisbon for three days from 12 May 2027 for two from Berlin")
    assert doubts(board) == [(None, "Nothing in the plan accounts for “a sauna”.")]


@pytest.mark.parametrize(
    ("instruction", "name", "leaving"),
    [
        ("The name is Ana Silva", "Ana Silva", "2027-05-14"),
        ("Book it under Ana Silva and stay one more night", "Ana Silva", "2027-05-15"),
        ("Under my name, and stay one more night", None, "2027-05-15"),
    ],
)
def test_an_instruction_answers_an_open_question_with_its_own_words_only(
    planned, planner, server, instruction, name, leaving
):
    board, longer = planned(), {"about": "length of the trip", "action": "end later", "by": "1 night"}
    server.answers |= {None: yes_to("Whose name"), "fill": {"traveller_name": "Ana Silva"}}
    server.answers["read_instruction"] = {"changes": [longer]}
    board = accepted(board, refine(planner, board, instruction))
    names = [step.arguments["traveller_name"] for step in board.steps if step.tool.startswith("book")]
    assert {None if is_question(own) else own for own in names} == {name}
    assert board.node(HOTEL).step.arguments["check_out"] == leaving


def test_a_route_that_the_model_copied_from_an_example_is_not_planned(planned, server):
    server.answers |= {"read_wishes": wish("museums", "sights: museums"), "read_party": {"who": [], "children": False}}
    board = planned("any good museums in lisbon")
    assert ([step.arguments for step in board.steps], doubts(board)) == ([{"city": "Lisbon", "kind": "museums"}], [])


def test_a_currency_that_the_goal_names_in_words_is_no_finding(planned, server):
    server.answers |= {"read_wishes": wish("dollars", "currency exchange"), "read_detail": {"answer": None}}
    server.answers["read_route"] = dict.fromkeys(ROUTE) | {"origin": [], "destinations": [], "return": "same way"}
    server.answers["fill"] = {"amount": 200, "from_currency": "USD", "to_currency": "CHF"}
    assert doubts(planned("How much is 200 dollars in Swiss francs?")) == []


def test_both_ends_of_a_journey_listed_as_stops_are_told_apart_and_its_nights_are_no_night_train(planned, server):
    server.answers["read_route"] = ROUTE | {"origin": [], "destinations": ["Venice", "Munich"], "by": "train"}
    server.answers["read_route"]["length"] = "3 nights"
    server.answers["read_wishes"] = wish("train", "train")
    board = planned("Munich to Venice by train on 12 May 2027, 3 nights for two")
    out, home = (step.arguments for step in board.steps if step.tool == "search_trains")
    assert (out["origin"], home["destination"], home["date"]) == ("Munich", "Munich", "2027-05-15")
    assert "overnight" not in out | home


@pytest.mark.parametrize(
    ("said", "likely", "tool", "assumed"),
    [("going by coach", None, "search_coaches", False), ("leaving", "train", "search_flights", True)],
)
def test_the_way_is_the_one_that_the_goal_names_and_never_the_models_own(planned, server, said, likely, tool, assumed):
    server.answers |= {"read_route": ROUTE | {"by": None}, "read_way": {"by": likely}}
    board = planned(f"Three days in Lisbon for two from 12 May 2027, {said} from Berlin")
    told = any("does not say how you travel" in own for own in brief_of(board.head).assumed)
    assert (board.steps[0].tool, told) == (tool, assumed)


def test_a_change_for_the_way_home_leaves_the_way_out(planned, planner, server):
    board, change = planned(), {"about": "Flight Lisbon → Berlin", "action": "change", "into": "business"}
    server.answers |= {"read_instruction": {"changes": [change]}, "fill_change": {"set": [{"cabin": "business"}]}}
    steps = accepted(board, refine(planner, board, "business class on the way home")).steps
    assert [own.arguments.get("cabin") for own in steps if own.tool == "search_flights"] == [None, "business"]


def test_asking_for_the_way_that_the_plan_has_says_so(planned, planner, server):
    server.answers["read_instruction"] = {"changes": [{"about": "every step", "action": "change", "into": "flight"}]}
    server.answers["fill_change"] = {"set": []}
    assert refine(planner, planned(), "by flight please").notes == (
        "That is by flight already. What else should change? "
        "Its choices are: return date, cabin, nonstop, not before, sort by.",
    )


@pytest.mark.parametrize(
    ("who", "listed", "people", "doubted"),
    [("my parents", "1 parent", 3, False), ("my cousins", "1 cousin", 3, True), ("my boss", "1 boss", 2, False)],
)
def test_a_plural_is_more_than_one_person(planned, server, who, listed, people, doubted):
    server.answers["read_party"] = {"who": ["me", listed], "children": False}
    board = planned(f"Three days in Lisbon from 12 May 2027 with {who}, flying from Berlin")
    assert (board.steps[0].arguments["travellers"], bool(doubts(board))) == (people, doubted)


def test_the_lodging_that_the_goal_spells_out_overrules_the_models(planned, server):
    def read(request):
        kind = {"cheap hostel": "cheap guesthouse", "hostel": "hostel"}.get(asked(request))
        return {"wishes": [{"want": kind, "label": f"lodging: {kind.split()[-1]}"}]} if kind else NO_WISHES

    server.answers["read_wishes"] = read
    assert planned(f"{GOAL}, cheap hostel").node(HOTEL).step.arguments["kind"] == "hostel"


@pytest.mark.parametrize(
    ("words", "limit", "budget"),
    [
        ("Hotel bis 180 Euro pro Nacht", 180, None),
        ("180 euros a night", 180, None),
        ("180 euros for 2 nights", None, 180),
        ("180 euros a head", None, 360),
        ("180€ p.p.", None, 360),
    ],
)
def test_an_amount_for_a_night_is_no_budget_for_the_trip(planned, server, words, limit, budget):
    server.answers["read_wishes"] = lambda own: {"wishes": [{"budget": "180 EUR each"}] * ("180" in asked(own))}
    board = planned(f"{GOAL}, {words}")
    assert board.node(HOTEL).step.arguments.get("max_price") == limit
    assert board.head.context.get("budget", {}).get("amount") == budget


@pytest.mark.parametrize(("home", "start"), [("fly home from Lisbon", "Lisbon"), ("then home", "Porto")])
def test_the_way_home_may_start_at_an_earlier_stop_that_is_named_again(planned, server, home, start):
    stop = {"by": "flight", "length": "2 nights"}
    server.answers["read_route"] = ROUTE | {"destinations": ["Lisbon", "Porto"], "length": None}
    server.answers["read_stops"] = {"Lisbon": stop, "Porto": stop, "home": {"from": "Lisbon", "by": "flight"}}
    board = planned(f"From Berlin on 12 May 2027: Lisbon for 2 nights, then Porto for 2 nights, {home}")
    assert [own.arguments["origin"] for own in board.steps if own.arguments.get("destination") == "Berlin"] == [start]


def test_a_dash_between_two_towns_is_a_journey(planned, server):
    server.answers["read_route"] = ROUTE | {"origin": [], "destinations": ["Berlin", "Lisbon"]}
    out = planned("Flying Berlin - Lisbon on 12 May 2027 for three days, two of us").steps[0].arguments
    assert (out["origin"], out["destination"]) == ("Berlin", "Lisbon")


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("the first week of August", 1),
        ("mid August", 15),
        ("late August", 22),
        ("the last weekend of August", 27),
        ("August", 6),
    ],
)
def test_a_part_of_a_month_is_where_the_trip_begins(planned, server, when, day):
    server.answers["read_route"] = ROUTE | {"when": when, "start": "Aug"}
    out = planned(f"Three days in Lisbon for two in {when}, flying from Berlin").steps[0]
    assert (out.arguments["date"], "/date" in out.assumed) == (f"2027-08-{day:02}", True)


@pytest.mark.parametrize(("words", "trains"), [("mit dem Zug statt Flug", 2), ("take the train to Lisbon", 1)])
def test_another_way_to_travel_is_for_the_way_back_too(planned, planner, server, words, trains):
    board, change = planned(), {"about": "Flight Berlin → Lisbon", "action": "change", "into": "train"}
    server.answers["read_instruction"] = {"changes": [change]}
    assert [own.tool for own in accepted(board, refine(planner, board, words)).steps].count("search_trains") == trains


def test_something_new_to_do_is_added_and_changes_no_other_outing(planned, planner, server):
    board, change = planned(), {"about": "Dinner in Lisbon", "action": "change", "into": "opera"}
    server.answers |= {"read_instruction": {"changes": [change]}, "fill_change": {"set": [{"meal": "lunch"}]}}
    server.answers["read_wishes"] = wish("opera", "event: opera")
    steps = accepted(board, refine(planner, board, "add the opera on the Thursday")).steps
    (new,) = (own for own in steps if own not in board.steps)
    assert (len(steps) - len(board.steps), new.arguments["kind"], new.arguments["date"]) == (1, "opera", "2027-05-13")


def test_breakfast_beside_a_hotel_is_the_hotels(planned, server):
    both = [{"want": "hotel", "label": "lodging: hotel"}, {"want": "breakfast", "label": "restaurant: breakfast"}]
    server.answers["read_wishes"] = lambda request: {"wishes": both * ("breakfast" in asked(request))}
    board = planned(f"{GOAL}, hotel with breakfast")
    assert board.node(HOTEL).step.arguments["amenities"] == ["breakfast"]
    assert not any("meal" in step.arguments for step in board.steps)


def test_the_end_of_this_month_is_not_next_years(planner, index, server):
    server.answers["read_route"] = ROUTE | {"when": "late February", "start": "Feb"}
    board = Board.new("Berlin to Lisbon in late February", index.catalog, {"environment": {"today": "2027-02-10"}})
    assert accepted(board, draft(planner, board)).steps[0].arguments["date"] == "2027-02-22"


def test_a_month_that_the_model_counts_its_way_to_is_asked_for(planned, server):
    server.answers["read_route"] = ROUTE | {"when": "late October", "start": "in 30 days"}
    assert is_question(planned("Berlin to Lisbon in late October for three days").steps[0].arguments["date"])


def test_a_choice_that_an_instruction_spells_out_is_made_though_the_model_reads_something_else(
    planned, planner, server
):
    board, change = planned(), {"about": "every date", "action": "later", "by": "1 day"}
    server.answers |= {"read_instruction": {"changes": [change]}, "fill_change": {"set": [{"diet": "vegetarian"}]}}
    proposal = refine(planner, board, "we're both vegetarian")
    (changed,) = (own for own in accepted(board, proposal).steps if own not in board.steps)
    assert (changed.arguments["diet"], proposal.notes) == ("vegetarian", ())
    assert refine(planner, board, "we aren't vegetarian").changes == ()


def test_a_clause_about_days_that_none_was_read_from_is_a_finding(planned, server):
    server.answers["read_wishes"] = {"wishes": [{"only": "dates"}]}
    board = planned("Three days in Lisbon for two from 12 May 2027, flying from Berlin the evening before")
    assert doubts(board) == [(None, "Nothing in the plan accounts for “flying from Berlin the evening before”.")]


def test_a_way_that_the_model_adds_as_it_retells_the_route_is_no_wish(planned, server):
    server.answers |= {"read_route": ROUTE | {"by": None}, "read_way": {"by": None}, None: "No"}
    server.answers["read_wishes"] = {"wishes": [{"want": "Berlin to Lisbon train", "label": "train: overnight"}]}
    board = planned("Quiero ir de Berlin a Lisbon, 3 días desde el 12 May 2027, somos 2")
    assert frame(board.steps)[0].startswith("Flight")


def test_a_day_of_the_month_is_no_doubt_about_the_head_count(planned, server):
    server.answers |= {"read_party": {"who": ["12 people"], "children": False}, None: "No"}
    assert doubts(planned("Three days in Lisbon from 12 May 2027, flying from Berlin")) == []


def test_a_wish_keeps_the_day_that_follows_it_and_a_day_with_nothing_on_it_is_a_finding(planned, server):
    board = planned(f"{GOAL} on the Friday")
    assert (board.node(TOUR).step.arguments["date"], doubts(board)) == ("2027-05-14", [])
    server.answers["read_wishes"] = NO_WISHES
    assert doubts(planned(f"{GOAL} on Thursday"))[0] == (None, "Nothing in the plan accounts for “Thursday”.")


@pytest.mark.parametrize(("way", "town", "tickets"), [("car", "Berlin", 0), ("flight", "Lisbon", 2)])
def test_a_hired_car_lasts_the_whole_trip_and_joins_its_stops(index, way, town, tickets):
    stops = (Stop(city="Lisbon", nights=2, by=way), Stop(city="Porto", nights=3))
    steps = laid_out(index, LISBON.changed(stops=stops, wishes=(Wish(said="a car", tool="search_rental_cars"),))).steps
    (car,) = (step.arguments for step in steps if step.tool == "search_rental_cars")
    assert (car["city"], car["start_date"], car["end_date"]) == (town, "2027-05-12", "2027-05-17")
    assert sum(step.tool == "search_flights" for step in steps) == tickets


def test_a_town_in_another_language_is_no_doubt(planned, server):
    server.answers["read_route"] = ROUTE | {"destinations": ["London"]}
    assert doubts(planned(GOAL.replace("Lisbon", "Londres"))) == []


def test_staying_on_for_a_weekend_that_the_days_do_not_reach_is_a_finding(planned, server):
    server.answers["read_wishes"] = {"wishes": [{"only": "dates"}]}
    board = planned("Three days in Lisbon for two from 12 May 2027, flying from Berlin, stay on for the weekend")
    assert doubts(board) == [(None, "Nothing in the plan accounts for “stay on for the weekend”.")]


def test_the_town_that_one_flies_back_from_is_no_stop_without_a_length(planned, server):
    stops = {"Lisbon": {"by": None, "length": "3 nights"}, "Porto": {"by": None, "length": None}}
    server.answers |= {
        "read_route": ROUTE | {"destinations": list(stops), "length": None},
        "read_detail": {"answer": None},
    }
    server.answers |= {"read_stops": stops | {"home": {"from": "Berlin", "by": None}}, None: "No"}
    board = planned("Lisbon 3 nights from 12 May 2027, flying from Berlin, back from Porto, 2 people")
    assert frame(board.steps)[2:] == ["Flight Porto → Berlin, 15 May, economy"]


def test_a_way_of_travelling_that_the_words_do_not_spell_out_is_a_doubt(planned, server):
    server.answers |= {"read_route": ROUTE | {"by": "train"}, "read_wishes": wish("Interrail", "train: overnight")}
    server.answers[None] = yes_to("Interrail\nSearch")
    board = planned("Interrail: three days in Lisbon for two from 12 May 2027, by train from Berlin")
    assert doubts(board) == [(None, "“Interrail” is taken as: train (overnight).")]


@pytest.mark.parametrize(("route", "way"), [({"by": None}, "car"), ({"return": "coach"}, None)])
def test_a_way_that_the_goal_does_not_name_is_not_taken(planned, server, route, way):
    server.answers |= {"read_route": ROUTE | route, "read_way": {"by": way}, "read_wishes": NO_WISHES}
    steps = planned("3 days in Lisbon for two from 12 May 2027, from Berlin").steps
    assert [own.split()[0] for own in frame(steps)] == ["Flight", "Hotel", "Flight"]


def test_after_a_night_train_the_stay_begins_a_day_later(planned, server):
    server.answers |= {"read_route": ROUTE | {"by": "train"}, "read_wishes": wish("Night train", "train: overnight")}
    steps = planned("Night train from Berlin to Lisbon, 3 days for two from 12 May 2027").steps
    assert frame(steps)[1] == "Hotel in Lisbon, 13 May – 14 May"


def test_an_extra_that_is_spelled_out_in_another_language_is_not_lost(planned, server):
    flat = {"wishes": [{"want": "apartment", "label": "lodging: apartment"}]}
    server.answers["read_wishes"] = lambda request: flat if "Pool" in asked(request) else NO_WISHES
    server.answers[None] = yes_to("ask for pool")
    steps = planned("3 days in Lisbon for two from 12 May 2027, flying from Berlin, Ferienwohnung mit Pool").steps
    assert [own.arguments["amenities"] for own in steps if own.tool == "search_stays"] == [["pool"]]


def test_a_change_in_the_head_count_that_the_model_then_doubts_is_a_finding(planned, planner, server):
    board = planned()
    server.answers["read_instruction"] = {"changes": [{"about": "number of people", "action": "add", "count": 1}]}
    board = accepted(board, refine(planner, board, "I can stay at my cousin's"))
    assert ["how many travel" in message for _, message in doubts(board)] == [True]


def test_a_day_trips_outings_move_with_its_day(planned, planner, server):
    server.answers |= {"read_route": ROUTE | {"length": "1 day"}}
    board = planned("1 day in Lisbon for two on 12 May 2027, flying from Berlin, we love food tours")
    server.answers["read_instruction"] = {"changes": [{"about": "first day", "action": "move", "to": "Thursday"}]}
    steps = accepted(board, refine(planner, board, "do it on Thursday")).steps
    assert [own.arguments["date"] for own in steps if "date" in own.arguments] == ["2027-05-13"] * 3


def test_a_trip_with_no_way_home_can_be_given_a_stay(planned, planner, server):
    server.answers |= {"read_route": ROUTE | {"length": None, "return": "one way"}, "read_wishes": NO_WISHES}
    board = planned("One way to Lisbon for two on 12 May 2027, flying from Berlin")
    server.answers["read_instruction"] = {"changes": [{"about": "something new", "action": "add", "what": "a hotel"}]}
    server.answers["read_wishes"] = wish("hotel", "lodging")
    steps = accepted(board, refine(planner, board, "a hotel there for three nights")).steps
    assert frame(steps)[1:] == ["Hotel in Lisbon, 12 May – 15 May"]


def test_an_instruction_that_is_one_word_with_a_town_in_it_gets_a_question(planned, planner):
    assert refine(planner, planned(), "Vienna,2nights").notes[0].endswith("?")


def test_a_thing_that_the_goal_spells_out_and_no_step_is_is_a_finding(planned, server):
    server.answers["read_wishes"] = wish("beaches and diving", "outdoors: diving")
    board = planned(GOAL.replace("we love food tours", "direct flights, beaches and diving"))
    assert doubts(board) == [(None, "Nothing in the plan accounts for “beaches”.")]


def test_a_week_has_seven_nights_though_it_begins_on_the_seventh(planned, server):
    server.answers["read_route"] = ROUTE | {"when": "7 May", "start": "7 May", "end": "14 May", "length": "7 days"}
    assert "Hotel in Lisbon, 7 May – 14 May" in frame(planned("Berlin to Lisbon for a week from 7 May").steps)


@pytest.mark.parametrize(("ending", "flights"), [("", 2), (", one way", 1)])
def test_a_trip_with_nights_is_one_way_only_if_the_model_says_so_twice(planned, server, ending, flights):
    server.answers |= {"read_route": ROUTE | {"return": "one way"}, None: yes_to(", one way")}
    assert [step.tool for step in planned(GOAL + ending).steps].count("search_flights") == flights


def test_a_wish_is_read_though_it_looks_like_a_slip_for_the_town(planned, server):
    server.answers["read_route"] = ROUTE | {"destinations": ["Marrakesh"]}
    server.answers["read_wishes"] = wish("markets", "market")
    steps = planned("Three days in Marrakesh for two from 12 May 2027, flying from Berlin, markets").steps
    assert "find_markets" in (step.tool for step in steps)


@pytest.mark.parametrize("when", ["May 12 to May 16", "May 12-16", "May 12th - 16"])
def test_both_days_are_read_where_the_month_comes_first(planned, server, when):
    server.answers["read_route"] = ROUTE | {"when": when, "start": "May 2001", "end": "May 2016", "length": None}
    assert "Hotel in Lisbon, 12 May – 16 May" in frame(planned(f"Berlin to Lisbon {when.lower()}").steps)


@pytest.mark.parametrize(
    ("words", "is_planned"), [("kayaking, no golf", True), ("no golf, kayaking", False), ("avoid: kayaking", False)]
)
def test_a_bare_thing_is_avoided_only_after_a_refusal(planned, server, words, is_planned):
    server.answers |= {"read_wishes": wish("kayaking", "outdoors: kayaking", "avoid"), None: yes_to("avoid: ")}
    steps = planned(GOAL.replace("we love food tours", words)).steps
    assert ("find_outdoor_trips" in (step.tool for step in steps)) == is_planned


def test_stars_are_kept_though_the_model_calls_them_luxury(planned, server):
    server.answers["read_wishes"] = lambda _: {"wishes": [{"want": "luxury hotel", "label": "lodging: luxury"}]}
    server.answers["fill"] = {"min_stars": 5}
    assert planned(GOAL.replace("we love food tours", "five star hotel")).node(HOTEL).step.arguments["min_stars"] == 5


def test_the_train_of_a_later_leg_is_not_taken_across_an_ocean(planned, server):
    route = {"origin": ["Sydney"], "destinations": ["Tokyo", "Kyoto"], "by": "train", "length": None}
    stops = {"Tokyo": {"by": None, "length": "5 nights"}, "Kyoto": {"by": "train", "length": "4 nights"}}
    server.answers |= {"read_route": ROUTE | route, "read_stops": stops | {"home": {"from": None, "by": None}}}
    steps = planned("From Sydney on 12 May 2027: Tokyo 5 nights, then Kyoto 4 nights by train").steps
    assert [own.split()[0] for own in frame(steps)] == ["Flight", "Hotel", "Train", "Hotel", "Flight"]


@pytest.mark.parametrize(
    ("words", "edge", "days"),
    [
        ("we need to arrive a day earlier", "end", "11 May – 14 May"),
        ("arrive home a day earlier", "end", "12 May – 13 May"),
        ("a day less, but we arrive as planned", "end", "12 May – 13 May"),
        ("return a day earlier", "start", "12 May – 13 May"),
    ],
)
def test_the_end_of_the_trip_that_moves_is_the_one_that_the_words_name(planned, planner, server, words, edge, days):
    change = {"about": "length of the trip", "action": f"{edge} earlier", "by": "1 day"}
    board, server.answers["read_instruction"] = planned(), {"changes": [change]}
    assert f"Hotel in Lisbon, {days}" in frame(accepted(board, refine(planner, board, words)).steps)


@pytest.mark.parametrize(("words", "kinds"), [("a hostel is fine", ["hostel"]), ("cancel the hostel", [])])
def test_another_kind_of_stay_is_no_removal(planned, planner, server, words, kinds):
    board, change = planned(), {"about": "Hotel in Lisbon", "action": "remove", "instead": None}
    server.answers |= {"read_instruction": {"changes": [change]}, "read_wishes": wish("hostel", "lodging: hostel")}
    server.answers |= {"fill_change": {"set": [{"kind": "hostel"}]}, None: yes_to("cancel the")}
    steps = accepted(board, refine(planner, board, words)).steps
    assert [step.arguments.get("kind") for step in steps if step.tool == "search_stays"] == kinds


@pytest.mark.parametrize(
    ("said", "label", "tool", "values"),
    [
        ("art tour", "sights: galleries", "search_tours", {"theme": "art"}),
        ("beach time", "outdoors: easy", "find_sights", {"kind": "beaches"}),
    ],
)
def test_a_thing_that_a_wish_spells_out_comes_before_the_models_label(planned, server, said, label, tool, values):
    server.answers["read_wishes"] = wish(said, label)
    steps = planned(GOAL.replace("food tours", said)).steps
    assert [step for step in steps if step.tool == tool and values.items() <= step.arguments.items()]


def test_a_place_to_be_near_is_kept_though_the_model_drops_the_word_for_it(planned, server):
    server.answers |= {"read_wishes": wish("station", "lodging: near a place"), "fill": {"near": "station"}}
    server.answers[None] = yes_to("Wish: near")
    assert (
        planned(GOAL.replace("we love food tours", "near the station")).node(HOTEL).step.arguments["near"] == "station"
    )


def test_a_journey_a_day_sooner_is_moved_though_the_model_looks_for_a_value(planned, planner, server):
    board, change = planned(), {"about": "Flight Lisbon → Berlin", "action": "change", "into": "sooner by 1 day"}
    server.answers["read_instruction"] = {"changes": [change]}
    assert "Hotel in Lisbon, 12 May – 13 May" in frame(
        accepted(board, refine(planner, board, "fly back a day sooner")).steps
    )


@pytest.mark.parametrize(
    ("words", "way", "doubted"),
    [
        ("change the destination to Porto", "Berlin → Porto", False),
        ("we fly from Porto", "Porto → Lisbon", False),
        ("Porto instead", "Porto → Lisbon", True),
    ],
)
def test_the_home_town_is_replaced_only_where_the_words_speak_of_leaving(planned, planner, server, words, way, doubted):
    board, change = planned(), {"about": "every mention of Berlin", "action": "replace", "with": "Porto"}
    server.answers["read_instruction"] = {"changes": [change]}
    board = accepted(board, refine(planner, board, words))
    assert (way in frame(board.steps)[0], bool(doubts(board))) == (True, doubted)


@pytest.mark.parametrize("about", ["Flight Berlin → Lisbon", "Flight Lisbon → Berlin"])
def test_a_day_to_come_back_on_moves_the_way_home_and_buys_no_further_return(planned, planner, server, about):
    board = planned()
    server.answers["read_instruction"] = {"changes": [{"about": about, "action": "change", "into": "back on 20 May"}]}
    server.answers["fill_change"] = {"set": [{"return_date": "2027-05-20"}]}
    board = accepted(board, refine(planner, board, "can we come back on the 20th instead"))
    assert frame(board.steps) == [
        "Flight Berlin → Lisbon, 12 May, economy",
        "Hotel in Lisbon, 12 May – 20 May",
        "Flight Lisbon → Berlin, 20 May, economy",
    ]
    assert not any("return_date" in step.arguments for step in board.steps)


@pytest.mark.parametrize(("goal", "origins"), [("Dublin to Lisbon", ["Dublin"]), ("a trip to Lisbon", [])])
def test_a_start_that_the_form_missed_is_asked_for_by_itself(planned, server, goal, origins):
    server.answers |= {"read_route": ROUTE | {"origin": []}, "read_detail": {"answer": "Dublin"}}
    trip = brief_of(planned(f"Hen do!! {goal}, 3 days from 12 May 2027, for two, Dublin girls").head).trip
    assert [group.place for group in trip.groups] == origins


def test_words_that_the_model_makes_an_amount_of_are_a_finding(planned, server):
    server.answers["read_wishes"] = lambda own: {"wishes": [{"budget": "100 EUR each"}] * ("pricey" in asked(own))}
    assert (None, "Nothing in the plan accounts for “nothing too pricey”.") in doubts(
        planned(f"{GOAL}, nothing too pricey")
    )


def test_a_draft_tells_its_findings_before_it_is_accepted(planner, index, server):
    server.answers["read_wishes"] = wish("a tattoo", "other")
    server.answers[None] = lambda request: "Yes" if is_a_need(request) else "No"
    proposal = draft(planner, Board.new(f"{GOAL.rpartition(',')[0]}, and a tattoo", index.catalog, TODAY))
    assert proposal.notes == ("Nothing in the plan accounts for “a tattoo”.",)


def test_a_dinners_head_count_and_hour_are_not_taken_silently(planned, server):
    server.answers |= {"read_party": {"who": ["6 people"], "children": False}, "read_wishes": NO_WISHES}
    told = [own for _, own in doubts(planned("Berlin to Lisbon, 3 days from 12 May 2027, a dinner for 6 at 7:30pm"))]
    assert {
        "The 6 of the dinner are taken to be those who travel.",
        "Nothing in the plan accounts for “19:30”.",
    } <= set(told)


def test_a_dinners_new_head_count_is_doubted_as_the_trips(planned, planner, server):
    board, change = planned(), {"about": "number of people", "action": "set to", "count": 8}
    server.answers["read_instruction"] = {"changes": [change]}
    told = doubts(accepted(board, refine(planner, board, "dinner is 8 people now")))
    assert [own for _, own in told] == ["The number for the dinner is taken as the head count of the whole trip."]


def test_a_weekday_gives_an_outing_no_time_of_day(planned, server):
    server.answers["read_wishes"] = wish("boat trip on Thursday", "tour: boat")
    tour = (
        planned("Three days in Lisbon for two from 12 May 2027, flying from Berlin, boat trip on Thursday")
        .node(TOUR)
        .step
    )
    assert (tour.arguments["date"], tour.arguments.get("time_of_day")) == ("2027-05-13", None)


def test_an_outing_that_moves_takes_the_time_of_day_that_is_named(planned, planner, server):
    board = after(planned(), Edit(TOUR, "/time_of_day", "evening"))
    change = {"about": "Food tour in Lisbon", "action": "move", "to": "Friday"}
    server.answers["read_instruction"] = {"changes": [change]}
    tour = accepted(board, refine(planner, board, "move the tour to friday morning")).node(TOUR).step
    assert (tour.arguments["date"], tour.arguments["time_of_day"]) == ("2027-05-14", "morning")


def test_a_made_up_budget_is_read_again_as_a_wish(planned, server):
    def read(request):
        if "cheap" not in asked(request):
            return {"wishes": []}
        offers_a_budget = '"budget": {' in json.dumps(request["response_format"])
        return {"wishes": [{"budget": "1 EUR"} if offers_a_budget else {"want": "cheap", "label": "lodging: budget"}]}

    server.answers |= {"read_wishes": read, None: "Yes"}
    board = planned("Berlin to Lisbon on 12 May 2027 for three days, cheap as possible")
    stay = next(step for step in board.steps if step.tool == "search_stays")
    assert (stay.arguments["budget"], brief_of(board.head).unplaced) == ("budget", ())


def test_a_count_is_no_budget(planned, server):
    server.answers["read_wishes"] = lambda own: {"wishes": [{"budget": "3 USD"}] * ("tight" in asked(own))}
    board = planned("Berlin to Lisbon on 12 May 2027 for three days, on a tight budget")
    assert "budget" not in board.head.context
    assert "tight budget" in str(doubts(board))


@pytest.mark.parametrize(("need", "is_found"), [(0.05, False), (0.3, True)])
def test_a_remark_is_disclosed_and_is_no_finding(planned, server, need, is_found):
    server.answers |= {"read_wishes": wish("if possible", "other"), None: judging({"if possible": need})}
    board = planned("Three days in Lisbon for two from 12 May 2027, flying from Berlin, if possible")
    assert doubts(board) == [(None, "Nothing in the plan accounts for “if possible”.")] * is_found
    assert ("“If possible” is taken as a remark." in board.head.brief.get("assumed", ())) != is_found


@pytest.mark.parametrize(("said", "is_found"), [("art galleries", False), ("art and galleries", True)])
def test_a_word_that_describes_a_wish_is_no_second_one(planned, server, said, is_found):
    server.answers["read_wishes"] = wish(said, "sights: galleries")
    board = planned(f"Three days in Lisbon for two from 12 May 2027, flying from Berlin, {said}")
    assert doubts(board) == [(None, "Nothing in the plan accounts for “art”.")] * is_found


def test_a_bed_is_arranged_though_its_clause_goes_on_to_ask_for_tickets(planned, server):
    server.answers["read_wishes"] = wish("staying with Jo", "lodging", "have")
    server.answers[None] = lambda request: "Yes" if asked(request).endswith("with Jo there") else "No"
    board = planned("Lisbon 12 May 2027, 3 days for two, staying with Jo there so we just need flights from Berlin")
    assert ([title.split()[0] for title in frame(board.steps)], doubts(board)) == (["Flight", "Flight"], [])


def test_a_honeymoon_is_for_two(planned, server):
    server.answers["read_party"] = {"who": ["me", "1 spouse"], "children": False}
    board = planned("Our honeymoon: 3 days in Lisbon from 12 May 2027, flying from Berlin")
    assert (board.steps[0].arguments["travellers"], doubts(board)) == (2, [])
