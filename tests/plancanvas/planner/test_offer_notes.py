"""Goals and instructions as a team jots them down, with the slips that a small model makes on them."""

import pytest

from plancanvas.domain.plans.brief import Stop, Trip, brief_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers import restricting
from plancanvas.planner.offers.listed_stops import miscounted, with_listed_stops
from plancanvas.planner.offers.matching import Matcher
from plancanvas.planner.offers.town_names import sheet_name
from tests.offers import brief, catalog_of, findings, of_kind, planned, proposed, taste

TRIP = "Three days in Lisbon from 12 May 2027, from Berlin"
SHEET = """Product,Type,Destination,Origin,Going to,Rate,Rate basis,Valid,Client blurb,Supplier
Aegean Heathrow-Athens,Flight,,London,Athens,189,pp,,,Aegean
Palace 5*,Hotel,Athens,,,POA,per room per night,Apr-Oct,A landmark,Argolis Tours
Hammam,Spa,Athens,,,75,pp,,,
"""


def said(board):
    return [own.said for own in brief_of(board.head).terms.tastes]


def test_a_rate_sheet_is_read_under_its_own_headings():
    flight, hotel, spa = inventory = catalog_of(SHEET).inventory
    assert (flight.to, hotel.city, hotel.per, hotel.price, spa.kind) == ("Athens", "Athens", "night", None, "activity")
    assert (hotel.description, hotel.others["season"]) == ("A landmark", "Apr-Oct")
    assert ("5 star" in hotel.tags, "argolis tours" in hotel.tags) == (True, False)
    assert sheet_name(inventory, "Heathrow") == "London"


def test_a_museum_of_art_and_a_carrier_can_be_ruled_out(planner_for):
    sheet = "name,type,theme,supplier\nPinacoteca,Museum,Art,\nDucati,Museum,Motors,\n"
    sheet += "FR195,Flight,,Ryanair\nBA1,Flight,,BA\n"
    matcher = Matcher(planner_for("small"), inventory := catalog_of(sheet).inventory, ["bologna"])
    tastes = [*matcher.wish("museums of art", "avoid", "activity"), *restricting.not_with(matcher, "no Ryanair")]
    assert [own.name for own in inventory if any(one.rules_out(own) for one in tastes)] == ["Pinacoteca", "FR195"]


def test_what_is_named_like_all_that_is_ruled_out_goes_with_it(planner_for):
    rows = ("Vanha kirkko,church", "Uusi kirkko,church", "Tuomiokirkko,attraction", "Kirkkopuisto,park")
    inventory = catalog_of("\n".join(["kind,name,category", *(f"activity,{own}" for own in rows)])).inventory
    (taste,) = Matcher(planner_for("small"), inventory, ["helsinki"]).wish("churches", "avoid", "activity")
    assert [own.name for own in inventory if not taste.rules_out(own)] == ["Kirkkopuisto"]


def test_a_fondness_that_is_read_as_being_about_people_is_not_lost(plan):
    assert findings(plan(f"{TRIP}. They love falconry", ("falconry", {"only": "people"})))


def test_a_second_order_that_the_model_passes_over_is_named(edit):
    _, notes = edit("no lunches, and keep Wednesday morning free", {"remove": "lunch", "on": None})
    assert "Nothing was made of “keep Wednesday morning free”." in notes


def test_one_column_may_hold_a_town_and_a_journeys_end():
    flight, hotel = catalog_of("name,kind,from,destination\nA3,flight,London,Athens\nMuse,hotel,,Athens\n").inventory
    assert (flight.to, hotel.city) == ("Athens", "Athens")


@pytest.mark.parametrize(
    "goal", ["Lisbon 2n, Porto 3n, Lisbon 1n", "2 nights in Lisbon, 3 nts Porto, then 1 night back in Lisbon"]
)
def test_a_second_stay_in_a_town_is_kept(goal):
    trip, _ = with_listed_stops(Trip(stops=(Stop(city="Lisbon", nights=2), Stop(city="Porto", nights=3))), Source(goal))
    assert [(own.city, own.nights) for own in trip.stops] == [("Lisbon", 2), ("Porto", 3), ("Lisbon", 1)]


@pytest.mark.parametrize(
    ("goal", "doubts"),
    [("5 nights, Lisbon / Porto", 1), ("5 nights each in Lisbon / Porto", 0), ("10 nights", 0), ("8 nights", 1)],
)
def test_nights_that_the_goal_does_not_bear_out_are_a_doubt(goal, doubts):
    trip = Trip(stops=(Stop(city="Lisbon", nights=5), Stop(city="Porto", nights=5)))
    assert len(miscounted(trip, Source(goal))) == doubts


def test_a_travellers_limit_is_neither_a_further_traveller_nor_lost(plan, server):
    server.answers["read_party"] = {
        "who": ["1 retired couple (1 uses a wheel", "1 wheelchair user)"],
        "children": False,
    }
    board = plan(f"Retired couple, she uses a wheelchair. {TRIP}", ("wheelchair", {"access": "wheelchair"}))
    assert (brief_of(board.head).trip.people, set(said(board))) == (2, {"wheelchair access"})


def test_a_limit_that_hides_beside_a_wish_is_a_finding(plan):
    board = plan(f"{TRIP}. A kosher fado evening", ("fado", {"want": "fado", "of": "sight"}))
    assert any("kosher" in str(own) for own in findings(board))


def test_what_is_loved_is_not_avoided(plan, server):
    server.answers["check_goal"] = "No"
    assert said(plan(f"{TRIP}. Love seafood", ("seafood", {"avoid": "seafood", "of": "food"}))) == ["seafood"]


def test_what_they_have_seen_stays_out_beside_what_they_would_enjoy(plan, server):
    server.answers["check_goal"] = "No"
    goal = f"{TRIP}. They have seen the museums, and would enjoy a rest"
    assert said(plan(goal, ("museums", {"avoid": "museums", "of": "sight"}))) == ["no museums"]


def test_a_weekday_before_a_date_is_that_date(plan):
    board = plan("Berlin to Lisbon, fri 12 march 2027, 2 nights", when="12 March 2027", start="Friday")
    assert str(brief_of(board.head).trip.first_day) == "2027-03-12"


def test_people_who_are_listed_for_each_town_count_once(plan, server):
    server.answers["read_party"] = {"who": ["2 couples from Berlin", "2 couples from Lisbon"], "children": False}
    assert brief_of(plan(f"Two couples. {TRIP}").head).trip.people == 4


def test_a_week_that_the_model_loses_beside_the_nights_of_one_stop_is_a_doubt(plan, server):
    server.answers["read_stops"] = {
        "Lisbon": {"by": None, "length": None},
        "Porto": {"by": None, "length": "3 nights"},
        "home": {"from": None, "by": None},
    }
    goal = "A week in Portugal from Berlin on 12 May 2027: Lisbon and Porto, with 3 nights in Porto"
    board = plan(goal, destinations=["Lisbon", "Porto"], length=None)
    assert "The trip is read as 3 nights in all. Is that right?" in brief_of(board.head).doubts


def test_a_town_with_only_journeys_is_where_they_start(plan):
    board = plan("Berlin - Lisbon 12 May 2027, 3 days", origin=[], destinations=["Berlin", "Lisbon"])
    assert [(own.offered.origin, own.offered.to) for own in of_kind(board, "journey")] == [
        ("Berlin", "Lisbon"),
        ("Lisbon", "Berlin"),
    ]


def test_a_day_that_is_completely_free_has_no_meals(edit):
    board, _ = edit("leave the 12th completely free", {"free": "day"})
    assert (of_kind(board, "meal", "05-12"), findings(board)) == ([], [])


@pytest.mark.parametrize(
    ("cells", "terms", "why"),
    [
        ("Dec-Jan,10:00", {}, "It runs on none of the trip's days."),
        (",,ask Anke", {}, "The hours of Lake trip, “ask Anke”, cannot be read."),
        (",09:00", {"not_before": "10:00"}, "It starts at 09:00, and the trip keeps to: nothing before 10:00."),
    ],
)
def test_a_wish_that_cannot_be_had_says_why(cells, terms, why):
    catalog = catalog_of(f"id,name,kind,city,season,departs,hours\nlake,Lake trip,activity,Lisbon,{cells}\n")
    _, proposal = proposed(brief(taste("want", "activity", names=("lake",)), home="", **terms), catalog)
    assert why in " ".join(proposal.notes)


def test_an_hour_for_every_night_is_not_of_the_way_home(edit):
    board, _ = edit("back at the hotel by 8pm every night", {"back_by": "20:00"})
    assert max(step.ends[11:16] for step in of_kind(board, "meal")) <= "20:00"


def test_one_who_joins_with_a_room_of_her_own_is_counted(edit):
    board, _ = edit("Grandma is coming too, she needs her own room", {"rooms": "each"})
    assert (brief_of(board.head).trip.people, brief_of(board.head).terms.rooms) == (3, 2)


def test_lunches_can_be_left_to_the_travellers(edit):
    board, _ = edit("no lunches please", {"remove": "lunch", "on": None})
    assert (min(step.starts[11:16] for step in of_kind(board, "meal")) >= "16:00", findings(board)) == (True, [])


def test_an_evening_flight_home_is_a_later_one(edit):
    _, notes = edit("the evening flight home instead", {"move": "flight", "to": "evening"})
    assert f"leaving after {planned().steps[-1].starts[11:16]}" in notes
