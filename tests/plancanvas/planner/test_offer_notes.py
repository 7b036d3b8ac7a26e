"""Goals and instructions as a team jots them down, with the slips that a small model makes on them."""

import pytest

from plancanvas.domain.brief import Stop, Trip, brief_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers.goal import sheet_name
from plancanvas.planner.offers.listed_stops import overlong, with_listed_stops
from tests.offers import catalog_of, findings, of_kind, planned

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


def test_one_column_may_hold_a_town_and_a_journeys_end():
    flight, hotel = catalog_of("name,kind,from,destination\nA3,flight,London,Athens\nMuse,hotel,,Athens\n").inventory
    assert (flight.to, hotel.city) == ("Athens", "Athens")


@pytest.mark.parametrize(
    "goal", ["Lisbon 2n, Porto 3n, Lisbon 1n", "2 nights in Lisbon, 3 nts Porto, then 1 night back in Lisbon"]
)
def test_a_second_stay_in_a_town_is_kept(goal):
    trip, _ = with_listed_stops(Trip(stops=(Stop(city="Lisbon", nights=2), Stop(city="Porto", nights=3))), Source(goal))
    assert [(own.city, own.nights) for own in trip.stops] == [("Lisbon", 2), ("Porto", 3), ("Lisbon", 1)]


@pytest.mark.parametrize(("goal", "doubts"), [("5 nights, Lisbon / Porto", 1), ("5 nights each in Lisbon / Porto", 0)])
def test_one_length_for_every_stop_is_a_doubt(goal, doubts):
    trip = Trip(stops=(Stop(city="Lisbon", nights=5), Stop(city="Porto", nights=5)))
    assert len(overlong(trip, Source(goal))) == doubts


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
