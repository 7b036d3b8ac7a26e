from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from plancanvas.catalog.loading import travel_catalog
from plancanvas.checks.budget import bill_of
from plancanvas.checks.validate import validate
from plancanvas.domain.boards.commands import Edit, Lock
from plancanvas.domain.boards.trip_commands import Move, SetPrice, item_of
from plancanvas.domain.plans.context import checked_context
from plancanvas.domain.plans.plan import Plan, Price
from plancanvas.errors import PlancanvasError, Refused
from tests.trips import BOOK, FLIGHT, HOTEL, JOURNEY, TOUR, after, arguments, trip

STAY = {"city": "Lisbon", "check_in": "2027-05-12", "check_out": "2027-05-14"}


def plan(*steps, **context):
    listed = [
        {"id": str(at), "tool": "search_tours", "arguments": {"city": "Lisbon"}} | step for at, step in enumerate(steps)
    ]
    return Plan.model_validate({"format": "plancanvas/1", "steps": listed, "context": context})


def messages(*steps, **context):
    return [finding.message for finding in validate(plan(*steps, **context), travel_catalog())]


def at(start, end, day=12, offset="+01:00", **more):
    return {"starts": f"2027-05-{day}T{start}:00{offset}", "ends": f"2027-05-{day}T{end}:00{offset}", **more}


def costing(amount, currency="EUR", source="user"):
    return {"price": {"amount": amount, "currency": currency, "source": source}}


def test_money_is_decimal():
    assert messages(costing(0.1), costing(0.2), budget={"amount": 0.3, "currency": "EUR"}) == []
    assert "0.01 EUR over" in messages(costing(0.11), costing(0.2), budget={"amount": 0.3, "currency": "eur"})[0]


def test_currencies_are_added_only_at_a_stated_rate():
    steps, budget = (costing(90), costing(2000, "JPY")), {"amount": 100, "currency": "EUR"}
    assert messages(*steps, budget=budget) == ["2,000 JPY is not counted, as no rate from JPY to EUR is stated."]
    converted = plan(*steps, budget=budget, rates=[{"from": "EUR", "to": "JPY", "rate": 160}])
    assert bill_of(converted, travel_catalog()).overrun == Decimal("2.5")


def test_an_unknown_price_and_an_estimate_say_so():
    assert str(bill_of(plan(costing(40, source="model"), {}), travel_catalog())) == "about 40 EUR + 1 unknown"


def test_overlaps_are_judged_across_time_zones():
    assert messages(at("10:00", "12:00", offset="+02:00"), at("11:00", "12:00")) == []
    assert "overlaps" in messages(at("10:00", "12:00"), at("12:30", "14:00", offset="+02:00"))[0]


def test_a_stay_overlaps_with_nothing():
    stay = {
        "tool": "search_stays",
        "arguments": STAY,
        "starts": "2027-05-12T15:00:00+01:00",
        "ends": "2027-05-14T11:00:00+01:00",
    }
    assert messages(stay, at("10:00", "12:00", 13)) == []


def test_getting_between_places_takes_time():
    assert (
        "from Belém to Alfama" in messages(at("10:00", "12:00", place="Belém"), at("12:10", "13:00", place="Alfama"))[0]
    )
    assert (
        "from Lisbon to Porto" in messages(at("10:00", "12:00"), at("13:00", "14:00", arguments={"city": "Porto"}))[0]
    )
    assert messages(at("10:00", "12:00", place="Belém"), at("12:30", "13:00", place="Alfama")) == []


def test_a_step_cannot_come_before_the_one_it_depends_on():
    assert "depends on" in messages(at("14:00", "15:00"), at("09:00", "10:00", after=["0"]))[0]


def test_nights_away_need_a_bed_and_nights_at_home_do_not():
    out, stay = {"tool": "search_flights", "arguments": JOURNEY}, {"tool": "search_stays", "arguments": STAY}
    back = {"tool": "search_trains", "arguments": {"origin": "Lisbon", "destination": "Berlin", "date": "2027-05-16"}}
    assert messages(out, stay, back, at("10:00", "11:00", 20)) == [
        "There is no bed for the nights of 14 May to 15 May."
    ]


@pytest.mark.parametrize(
    ("values", "warnings"), [({}, 0), ({"city": "Lisbon"}, 0), ({"city": "Porto"}, 1), ({"kind": "hostel"}, 1)]
)
def test_a_bed_that_the_goal_has_already_is_not_missed(values, warnings):
    back = {"origin": "Lisbon", "destination": "Berlin", "date": "2027-05-16"}
    journeys = plan(*({"tool": "search_flights", "arguments": own} for own in (JOURNEY, back)))
    need = {"id": "a", "text": "at a friend's", "tools": ["search_stays"], "values": values, "avoid": True}
    assert len(validate(journeys.changed(brief={"needs": [need]}), travel_catalog())) == warnings


def test_moving_a_booking_moves_its_search_and_keeps_each_end_in_its_zone():
    start = datetime(2027, 5, 13, 9, 10, tzinfo=ZoneInfo("Europe/Berlin"))
    board = after(
        trip(), Move(BOOK, start.date(), start, datetime(2027, 5, 13, 11, 45, tzinfo=ZoneInfo("Europe/Lisbon")))
    )
    assert arguments(board, FLIGHT)["date"] == "2027-05-13"
    winter = item_of(after(board, Edit(FLIGHT, "/date", "2027-12-01")), BOOK)
    assert (winter.start.isoformat(), winter.end.isoformat()) == (
        "2027-12-01T09:10:00+01:00",
        "2027-12-01T11:45:00+00:00",
    )


def test_an_undated_step_gets_its_day_in_its_arguments():
    assert arguments(after(trip(), Move(TOUR, date(2027, 5, 13))), TOUR)["date"] == "2027-05-13"


@pytest.mark.parametrize("command", [Move(HOTEL, date(2027, 5, 13)), SetPrice(HOTEL, Price(amount=1, currency="EUR"))])
def test_a_lock_holds_times_and_prices(command):
    with pytest.raises(Refused, match="locked"):
        after(trip(), Lock(HOTEL, "", True), command)


@pytest.mark.parametrize(
    ("context", "cause"),
    [
        ({"Environment": {"Today": "1 April"}}, "real date"),
        ({"environment": {"today": "01/04/2027"}}, "the day or the month first"),
        ({"environment": {"time_zone": "../../etc"}}, "IANA"),
        ({"budget": 500}, "amount"),
        ({"rates": [{"from": "USD", "to": "EUR", "rate": 0}]}, "above 0"),
        ({"profile": "Ana"}, "object"),
    ],
)
def test_a_context_that_cannot_be_read_says_why(context, cause):
    with pytest.raises(PlancanvasError, match=cause):
        checked_context(context)


@pytest.mark.parametrize("today", ["13/04/2027", "4/13/2027", "13.04.2027", "2027/04/13", "13 Apr 2027"])
def test_a_contexts_dates_may_be_spelt_in_any_way_that_is_clear(today):
    read = checked_context({"environment": {"Today": today, "days": {"May 5, 2027": "rain"}}})
    assert read == {"environment": {"Today": "2027-04-13", "days": {"2027-05-05": "rain"}}}


def booking(**more):
    return {
        "tool": "book_flight",
        "arguments": {"offer_id": {"$from": "0", "path": "/offers/0/id"}, "traveller_name": "Ana"},
        **more,
    }


FLYING = at("09:00", "11:45", tool="search_flights", arguments=JOURNEY)


@pytest.mark.parametrize(
    "others",
    [
        [booking(), booking()],
        [{"tool": "add_calendar_event", "arguments": {"title": "Fly", "date": "2027-05-12", "time": "10:00"}}],
        [{"tool": "add_calendar_event", "arguments": {"title": "Check in", "date": "2027-05-11"}, "after": ["0"]}],
        [{"tool": "get_weather", "arguments": {"city": "Lisbon", "start_date": "2027-05-14"}}],
    ],
)
def test_a_second_ticket_a_reminder_and_a_forecast_clash_with_nothing(others):
    assert messages(FLYING, *others) == []


def test_a_town_has_the_zone_that_the_flight_there_lands_in():
    dinner = {"arguments": {"city": "Porto"}, "starts": "2027-05-12T12:30:00"}
    assert (
        messages(
            FLYING | {"arguments": JOURNEY | {"destination": "Porto"}},
            dinner,
            environment={"time_zone": "Europe/Berlin"},
        )
        == []
    )


def test_a_timed_round_trip_needs_beds_until_its_way_back():
    steps = (
        FLYING | {"arguments": JOURNEY | {"return_date": "2027-05-16"}},
        {"tool": "search_stays", "arguments": STAY},
        at("10:00", "11:00", 20),
    )
    assert messages(*steps) == ["There is no bed for the nights of 14 May to 15 May."]


def test_a_bookings_price_replaces_the_offers():
    assert (
        str(bill_of(plan(FLYING | costing(240, source="tool"), booking(**costing(250))), travel_catalog())) == "250 EUR"
    )


def test_a_context_inside_a_plan_that_cannot_be_read_is_a_warning():
    assert "real dates" in messages({}, environment={"days": {"2027-5-13": "storm"}})[0]
