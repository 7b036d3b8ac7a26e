"""Against a local server that answers as each service's documentation says."""

import re
import time
from datetime import UTC, date, datetime, timedelta

import pytest

import plancanvas
from plancanvas.execution import services
from tests.shop import document

TODAY = datetime.now(UTC).date()
LISBON = {
    "osm_type": "way",
    "osm_id": 9,
    "lat": "38.7",
    "lon": "-9.1",
    "name": "Lisbon",
    "display_name": "Lisbon, Portugal",
    "address": {"country_code": "pt"},
}


def nominatim(seen):
    if not seen.headers["User-Agent"].startswith("Plancanvas/") or seen.query["format"] != "jsonv2":
        return 403, None
    return [] if seen.query["q"] == "Atlantis" else [LISBON]


def open_meteo(seen):
    start, end = (date.fromisoformat(seen.query[key]) for key in ("start_date", "end_date"))
    if end > TODAY + timedelta(15):
        return 400, {"error": True, "reason": "Parameter 'end_date' is out of allowed range"}
    days = [str(start + timedelta(at)) for at in range((end - start).days + 1)]
    return {
        "timezone": "Europe/Lisbon",
        "daily": {"time": days} | {name: [95, *[None] * (len(days) - 1)] for name in seen.query["daily"].split(",")},
    }


def overpass(seen):
    assert re.fullmatch(
        r'\[out:json\]\[timeout:25\];nwr(\[[\w:="~|]+\])+\(around:\d+,38.7,-9.1\);out tags \d+;', seen.query["data"]
    )
    return {"elements": [{"type": "way", "id": 7, "tags": {"name": "Gulbenkian"}}] * ("museum" in seen.query["data"])}


def osrm(seen):
    if "routed-car" in seen.path:
        return 400, {"code": "NoRoute", "message": "Impossible route between points"}
    assert seen.path == "/routed-foot/route/v1/foot/-9.1,38.7;-9.1,38.7"
    turn = {"name": "Rua Augusta", "maneuver": {"type": "turn", "modifier": "left"}}
    return {"code": "Ok", "routes": [{"duration": 610, "distance": 840, "legs": [{"steps": [turn]}]}]}


@pytest.fixture
def call(shop, connect):
    connect(servers=dict.fromkeys(services.ADDRESSES, shop.url))
    holidays = [{"date": day, "name": "Holiday", "nationalHoliday": True} for day in ("2027-04-25", "2027-06-10")]
    shop.routes = {
        "/search": nominatim,
        "/v1/forecast": open_meteo,
        "/api/interpreter": overpass,
        "/routed-": osrm,
        "/v2/rate/EUR/JPY": lambda _: {"date": "2027-04-01", "base": "EUR", "quote": "JPY", "rate": 160.1},
        "/api/v4/Holidays/PT/2027": lambda _: holidays,
    }

    def run(tool, **arguments):
        plan = plancanvas.Plan.model_validate(document({"id": "it", "tool": tool, "arguments": arguments}))
        result = plancanvas.run(plan, allow_hosts=[shop.host], yes=True).steps[0]
        return result.output if result.status == "ok" else result.message

    return run


def test_the_forecast_keeps_to_its_range(call):
    near, far = (str(TODAY + timedelta(days)) for days in (14, 40))
    output = call("get_weather", city="Lisbon", start_date=near, end_date=far)
    assert ([day["weather"] for day in output["days"]], "ends on" in output["note"]) == (["thunderstorm"], True)
    assert "16 days ahead" in call("get_weather", city="Lisbon", start_date=far)


def test_places_are_looked_up_once_and_one_a_second(call, shop):
    started = time.monotonic()
    assert [call("find_place", query=query)["places"][:1] for query in ("Atlantis", "Atlantis", "Lisbon")][:2] == [
        [],
        [],
    ]
    assert (shop.count("/search"), time.monotonic() - started >= 1) == (2, True)
    assert "No place called Atlantis" in call("get_weather", city="Atlantis")


def test_rates_holidays_sights_and_routes(call):
    assert call("convert_currency", amount=0.3, from_currency="EUR", to_currency="JPY")["amount"] == 48.03
    assert [
        own["date"] for own in call("list_public_holidays", place="Lisbon", start_date="2027-05-01")["holidays"]
    ] == ["2027-06-10"]
    assert call("find_sights", city="Lisbon", kind="museums")["sights"][0]["address"] == "Gulbenkian, Lisbon"
    assert (
        call("search_restaurants", city="Lisbon", diet="gluten-free", meal="lunch")["note"] == "Not filtered by meal."
    )
    assert call("plan_route", start="Lisbon", end="Lisbon")["directions"] == ["turn left on Rua Augusta"]
    assert "Impossible route" in call("plan_route", start="Lisbon", end="Lisbon", mode="driving")


def test_an_odd_answer_and_a_booking_say_what_they_are(call):
    assert "documentation does not describe" in call(
        "convert_currency", amount=1, from_currency="EUR", to_currency="USD"
    )
    assert "has no binding" in call("book_tour", tour_id="T1", traveller_name="Ana")


def test_a_named_sight_is_looked_up_by_its_name(call):
    (sight,) = call("find_sights", city="Lisbon", name="Belém Tower")["sights"]
    assert (sight["id"], sight["name"]) == ("way/9", "Belém Tower")
