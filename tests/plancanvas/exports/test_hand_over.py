import json
import re
from datetime import date, time
from decimal import Decimal
from importlib.resources import files

import jsonschema
import pytest
from icalendar import Calendar

import plancanvas
from plancanvas.catalog.loading import travel_catalog, travel_policy
from plancanvas.checks.budget import bill_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.clock_commands import SetTimes, WriteStep
from plancanvas.domain.boards.commands import Edit, Lock, TakeOut, accepted
from plancanvas.domain.boards.trip_commands import SetDays
from plancanvas.domain.plans.context import decimal
from plancanvas.domain.trips.schedule import schedule
from plancanvas.domain.values import wording
from plancanvas.domain.values.wording import money
from plancanvas.errors import Refused
from plancanvas.planner.adapting import adapt
from tests.offers import brief, catalog_of, findings, planned, total
from tests.shop import document
from tests.trips import after

HOSTILE = "<script>alert(1)</script> [x](http://e.test) C:\\New \x1b[2J"
RETURN = {
    "origin": "Berlin",
    "destination": "Lisbon",
    "date": "2027-05-12",
    "return_date": "2027-05-15",
    "sort": "price",
}
TABLE = {
    "restaurant_id": {"$from": "find", "path": "/restaurants/0/id"},
    "date": "2027-05-12",
    "time": "19:00",
    "traveller_name": "Ana",
}


def board_of(*steps, **more):
    return Board.of(plancanvas.Plan.model_validate(document(*steps) | more), travel_catalog(), travel_policy())


def step(name, tool, arguments, **more):
    return {"id": name, "tool": tool, "arguments": arguments} | more


def events(plan):
    return Calendar.from_ical(plancanvas.export(plan, "ics")).walk("VEVENT")


@pytest.fixture(scope="module")
def trip():
    return planned(brief(stops=(("Lisbon", 2), ("Porto", 2))))


def test_the_itinerary_keeps_to_its_schema_and_holds_every_step_once(trip):
    schema = json.loads(files("plancanvas").joinpath("itinerary.schema.json").read_text())
    days = json.loads(plancanvas.export(plancanvas.approve(trip.plan, "Ana"), "itinerary"))
    jsonschema.validate(days, schema)
    assert (days["title"], days["total"]["amount"], days["approval"]["by"]) == ("Lisbon and Porto", total(trip), "Ana")
    assert [day["city"] for day in days["days"]] == ["Lisbon", "Lisbon", "Porto", "Porto", "Porto"]
    assert sorted(item["step"] for day in days["days"] for item in day["items"]) == sorted(trip.order)
    jsonschema.validate(
        json.loads(plancanvas.export(board_of(step("a", "write_note", {"text": "x"})).plan, "itinerary")), schema
    )


def test_geojson_has_a_point_for_each_place_and_a_line_for_each_day(trip):
    shapes = [own["geometry"] for own in json.loads(plancanvas.export(trip.plan, "geojson"))["features"]]
    points = sorted(own["coordinates"] for own in shapes if own["type"] == "Point")
    assert points == sorted([own.offered.longitude, own.offered.latitude] for own in trip.steps if own.offered.position)
    assert sum(own["type"] == "LineString" for own in shapes) == 5


def test_the_page_loads_nothing_and_text_stays_text():
    plan = planned(
        brief(stops=(("Oslo", 1),), home=""), catalog_of(f"name,kind,city,address\n{HOSTILE},activity,Oslo,{HOSTILE}\n")
    ).plan
    page = plancanvas.export(plan, "html")
    assert ("&lt;script&gt;" in page, re.findall(r"<script|<link|<img|src=|url\(|href=\"[^#]", page)) == (True, [])
    assert not any("\x1b" in plancanvas.export(plan, to) for to in ("html", "markdown", "ics", "csv", "itinerary"))
    assert "C:\\\\New" in plancanvas.export(plan, "ics").replace("\r\n ", "")


def test_a_way_back_has_its_own_hour_direction_and_no_price():
    board = board_of(step("fly", "search_flights", RETURN, price={"amount": 300, "currency": "EUR"}))
    out = SetTimes("fly", date(2027, 5, 12), time(9), time(11), "Europe/Berlin", "Europe/Lisbon")
    back = SetTimes("fly", date(2027, 5, 16), time(22), time(2, 30), "Europe/Lisbon", "Europe/Berlin", way_back=True)
    plan = after(board, out, back).plan
    assert [(own.start.isoformat(), own.town) for own in schedule(plan.steps, board.catalog, None)] == [
        ("2027-05-12T09:00:00+02:00", "Berlin"),
        ("2027-05-16T22:00:00+01:00", "Lisbon"),
    ]
    text = plancanvas.export(plan, "markdown")
    assert "- 22:00 WEST–02:30 CEST on Mon 17 May **Way back: Lisbon → Berlin**\n\n" in text
    assert ("Sort by" in text, "From:" in text) == (False, False)


@pytest.mark.parametrize(
    ("town", "utc"), [("Kyoto", "10:00"), ("Boston", "23:00"), ("München", "17:00"), ("Portland, Maine", "23:00")]
)
def test_a_towns_zone_comes_from_the_gazetteer(town, utc):
    steps = step("find", "search_restaurants", {"city": town}), step("eat", "reserve_table", TABLE)
    (event,) = events(board_of(*steps, context={"environment": {"time_zone": "Australia/Perth"}}).plan)
    assert f"{event.start:%H:%M}" == utc


def test_a_reservation_whose_day_is_edited_moves_with_it():
    board = board_of(step("find", "search_restaurants", {"city": "Porto"}), step("eat", "reserve_table", TABLE))
    board = after(board, SetTimes("eat", date(2027, 5, 12), time(19), time(21), "Europe/Lisbon"))
    board = after(board, Edit("eat", "/date", "2027-05-13"), Edit("eat", "/time", "20:00"))
    (item,) = schedule(board.steps, board.catalog, None)
    assert (item.day, item.last_day, item.hours) == (date(2027, 5, 13), date(2027, 5, 13), "20:00–22:00")


def test_another_trip_with_the_same_goal_has_other_events_and_a_later_export_a_sequence():
    march, october = (
        board_of(step("a", "write_note", {"text": "x", "date": day}), goal="Vienna").plan
        for day in ("2027-03-06", "2027-10-06")
    )
    assert events(march)[0]["UID"] == events(march)[0]["UID"] != events(october)[0]["UID"]
    assert events(march)[0]["SEQUENCE"] > 0


def test_a_lunch_does_not_last_until_the_next_day_but_an_evening_may():
    board = board_of()
    with pytest.raises(Refused, match="before it starts"):
        after(board, WriteStep("Lunch", date(2027, 5, 12), time(14), time(13)))
    assert after(board, WriteStep("Club", date(2027, 5, 12), time(23), time(3))).steps[0].ends.startswith("2027-05-13")


def test_adapting_leaves_a_locked_booking_its_search_and_sends_no_train_overseas(index):
    tour = step("find", "search_tours", {"city": "Lisbon", "date": "2027-05-12", "theme": "boat"})
    booking = step("book", "book_tour", {"tour_id": {"$from": "find", "path": "/tours/0/id"}, "traveller_name": "Ana"})
    flight = step("fly", "search_flights", {"origin": "Boston", "destination": "Berlin", "date": "2027-05-12"})
    board = after(
        board_of(flight, tour, booking), Lock("book", "", True), SetDays({date(2027, 5, 12): {"weather": "storm"}})
    )
    adapted = accepted(board, adapt(index, board))
    assert adapted.planned("find") == board.planned("find")
    assert not {"search_trains", "search_coaches"} & {own.tool for own in adapted.steps}
    by_rail = board_of(flight | {"tool": "search_trains"})
    assert findings(by_rail) == [("time", "No train goes from Boston to Berlin: they are too far apart.")]


@pytest.mark.parametrize(
    ("amount", "shown"), [("1234.5 JPY", "1,235 JPY"), ("1.2345 KWD", "1.235 KWD"), ("2.5 EUR", "2.50 EUR")]
)
def test_money_has_its_currencys_decimals(amount, shown):
    assert wording.money(decimal(amount.split()[0]), amount.split()[1]) == shown


def test_a_flight_that_was_booked_elsewhere_counts_with_the_flights():
    price = {"amount": 90, "currency": "EUR"}
    booked = step("a", "record_booking", {"what": "TP1", "kind": "journey", "date": "2027-05-12"}, price=price)
    board = board_of(booked, step("b", "search_flights", RETURN, price=price))
    assert len({line.category for line in bill_of(board.plan, board.catalog).lines}) == 1


def test_the_travellers_page_says_what_the_trip_lacks_and_keeps_the_order_of_the_clock():
    board = planned()
    text = plancanvas.export(after(board, TakeOut((board.order[-1],))).plan, "markdown")
    assert "No journey from Lisbon to Berlin is planned." in text
    hours = re.findall(r"^- (?:from )?(\d\d:\d\d)", text.split("\n## ")[1], re.MULTILINE)
    assert hours[1:] == sorted(hours[1:])
    assert len(hours) > 3


def test_the_page_gives_each_travellers_share_unless_prices_are_hidden():
    board = planned()
    assert f"evenly</th><td>{money(Decimal(str(total(board))) / 2, 'EUR')}<" in plancanvas.export(board.plan, "html")
    assert "For each traveller" not in plancanvas.export(board.plan, "html", prices=False)
