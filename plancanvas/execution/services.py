"""The public services behind the travel catalog's read-only tools. Their terms are in docs/running.md."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, date, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from plancanvas.domain.plans.context import decimal
from plancanvas.execution.failures import Failed
from plancanvas.execution.requests import Outgoing
from plancanvas.execution.web import Web
from plancanvas.recent import Recent

Json = dict[str, Any]

ADDRESSES = {
    "nominatim": "https://nominatim.openstreetmap.org",
    "overpass": "https://overpass-api.de",
    "osrm": "https://routing.openstreetmap.de",
    "open-meteo": "https://api.open-meteo.com",
    "frankfurter": "https://api.frankfurter.dev",
    "nager": "https://date.nager.at",
}

OVERPASS_PAUSE = 30.0

_ONE_A_SECOND = ("nominatim", "overpass", "osrm")
_OSM = "© OpenStreetMap contributors, ODbL"
_FORECAST_DAYS = 16
_RADIUS = 4000
_MOST_PLACES = 20
_MOST_YEARS = 3
_A_DAY = 86_400
# The lowest WMO code of each kind of weather.
_WEATHER = {
    0: "clear",
    2: "cloudy",
    45: "fog",
    51: "drizzle",
    61: "rain",
    71: "snow",
    80: "rain",
    85: "snow",
    95: "thunderstorm",
}
_TAGS = {
    "landmarks": "tourism=attraction",
    "museums": "tourism=museum",
    "viewpoints": "tourism=viewpoint",
    "galleries": "tourism=gallery",
    "parks": "leisure=park",
    "beaches": "natural=beach",
    "temples": "amenity=place_of_worship",
    "thermal_baths": "amenity=public_bath",
    "theme_parks": "tourism=theme_park",
    "shopping": "shop=mall",
    "café": "amenity=cafe",
    "bakery": "shop=bakery",
    "pub": "amenity=pub",
    "wine_bar": "amenity=bar",
    "rooftop_bar": "amenity=bar",
}
_PROFILES = {"walking": "foot", "cycling": "bike", "driving": "car"}

_places: Recent[tuple[str, str, int], list[Json]] = Recent(500)
_overpass_turn = threading.Lock()
_overpass_rests: dict[str, float] = {}


def _address(web: Web, service: str) -> str:
    return web.connections.servers.get(service, ADDRESSES[service]).rstrip("/")


async def _get(web: Web, service: str, path: str, **query: Any) -> Any:
    url = _address(web, service) + path + "?" * bool(query) + urlencode(query)
    return await web.send(Outgoing("GET", url), per_second=1 if service in _ONE_A_SECOND else None)


async def _search(web: Web, text: str) -> list[Json]:
    """Nominatim's policy demands that its answers be cached."""
    key = _address(web, "nominatim"), text, int(time.time() // _A_DAY)
    if (found := _places.peek(key)) is None:
        options = {"format": "jsonv2", "addressdetails": 1, "limit": 5, "accept-language": "en"}
        found = list(await _get(web, "nominatim", "/search", q=text, **options))
    return _places.get(key, lambda: found)


async def located(web: Web, text: str) -> tuple[float, float, Json]:
    if not (found := await _search(web, text)):
        raise Failed(f"No place called {text} was found.")
    return float(found[0]["lat"]), float(found[0]["lon"]), found[0]


async def overpass(web: Web, query: str) -> list[Json]:
    """Its policy allows one query at a time, and wants a pause after it has refused one."""
    address = _address(web, "overpass")
    while not _overpass_turn.acquire(blocking=False):
        await asyncio.sleep(0.05)
    try:
        await asyncio.sleep(max(0, _overpass_rests.get(address, 0) - time.monotonic()))
        answer = await _get(web, "overpass", "/api/interpreter", data=query)
    except Failed as failure:
        if str(failure).startswith("HTTP 429"):
            _overpass_rests[address] = time.monotonic() + max(OVERPASS_PAUSE, failure.retry_after or 0)
        raise
    finally:
        _overpass_turn.release()
    if "runtime error" in answer.get("remark", ""):  # It comes with HTTP 200.
        raise Failed("Overpass is too busy to answer.", passing=True)
    return list(answer["elements"])


async def _find_place(web: Web, given: Json) -> Json:
    places = [
        {
            "name": own.get("name") or own["display_name"].partition(",")[0],
            "address": own["display_name"],
            "latitude": float(own["lat"]),
            "longitude": float(own["lon"]),
        }
        for own in await _search(web, given["query"])
    ]
    return {"places": places, "source": _OSM}


async def _weather(web: Web, given: Json) -> Json:
    last = datetime.now(UTC).date() + timedelta(_FORECAST_DAYS - 1)  # The service counts its days in UTC.
    start = date.fromisoformat(given.get("start_date") or date.today().isoformat())
    end = (
        date.fromisoformat(given["end_date"])
        if "end_date" in given
        else start + timedelta(0 if "start_date" in given else 6)
    )
    if start > last:
        raise Failed(f"There is no forecast for {start} yet: forecasts reach {_FORECAST_DAYS} days ahead, to {last}.")
    latitude, longitude, _ = await located(web, given["city"])
    columns = ("weather_code", "temperature_2m_max", "temperature_2m_min", "precipitation_sum")
    answer = await _get(
        web,
        "open-meteo",
        "/v1/forecast",
        latitude=latitude,
        longitude=longitude,
        daily=",".join(columns),
        timezone="auto",
        start_date=start,
        end_date=min(end, last),
    )
    rows = zip(*(answer["daily"][column] for column in ("time", *columns)), strict=True)
    days = [
        {
            "date": day,
            "weather": _WEATHER[max(own for own in _WEATHER if own <= code)],
            "high_c": high,
            "low_c": low,
            "rain_mm": rain,
        }
        for day, code, high, low, rain in rows
        if None not in (code, high, low, rain)  # The last day is not always computed yet.
    ]
    summary = ", ".join(dict.fromkeys(day["weather"] for day in days))
    note = {"note": f"The forecast ends on {last}."} if end > last else {}
    return {
        "weather": summary,
        "days": days,
        "time_zone": answer["timezone"],
        **note,
        "source": "Weather data by Open-Meteo.com, CC BY 4.0",
    }


async def _convert(web: Web, given: Json) -> Json:
    pair = given["from_currency"], given["to_currency"]
    rate = 1 if pair[0] == pair[1] else (await _get(web, "frankfurter", "/v2/rate/{}/{}".format(*pair)))["rate"]
    amount, factor = decimal(given["amount"]), decimal(rate)
    if amount is None or factor is None:
        raise ValueError
    return {
        "amount": float(round(amount * factor, 2)),
        "rate": rate,
        "source": "Frankfurter, from central banks' reference rates",
    }


async def _holidays(web: Web, given: Json) -> Json:
    country = (await located(web, given["place"]))[2].get("address", {}).get("country_code", "")
    if not (country.isalpha() and len(country) == 2):
        raise Failed(f"{given['place']} is in no country.")
    start = given.get("start_date") or f"{(given.get('end_date') or date.today().isoformat())[:4]}-01-01"
    end = given.get("end_date") or f"{start[:4]}-12-31"
    if int(end[:4]) - int(start[:4]) >= _MOST_YEARS:
        raise Failed(f"Ask for the holidays of {_MOST_YEARS} years at most.")
    holidays = []
    for year in range(int(start[:4]), int(end[:4]) + 1):
        listed = await _get(web, "nager", f"/api/v4/Holidays/{country.upper()}/{year}") or []
        holidays += [
            {"date": own["date"], "name": own["name"], "nationwide": own["nationalHoliday"]}
            for own in listed
            if start <= own["date"] <= end
        ]
    return {"holidays": holidays, "source": "Nager.Date"}


def _nearby(key: str, usual: str) -> Callable[[Web, Json], Awaitable[Json]]:
    async def find(web: Web, given: Json) -> Json:
        if name := given.get("name"):  # It may lie outside the town.
            own = next(iter(await _search(web, f"{name}, {given['city']}")), None) or (await located(web, name))[2]
            place = {"id": f"{own['osm_type']}/{own['osm_id']}", "name": name, "address": own["display_name"]}
            return {key: [place], "source": _OSM}
        latitude, longitude, _ = await located(web, given["city"])
        tags = [_TAGS.get(given.get("kind", ""), usual), "name", *["wheelchair=yes"] * bool(given.get("step_free"))]
        if (diet := given.get("diet", "")).replace("-", "").isalpha():
            tags.append(f'"diet:{diet.replace("-", "_")}"~"yes|only"')
        wanted = "".join(f"[{tag}]" for tag in tags) + f"(around:{_RADIUS},{latitude},{longitude})"
        query = f"[out:json][timeout:25];nwr{wanted};out tags {_MOST_PLACES};"
        places = [
            {
                "id": f"{own['type']}/{own['id']}",
                "name": own["tags"]["name"],
                "address": ", ".join(
                    [own["tags"]["name"], *filter(None, [own["tags"].get("addr:street")]), given["city"]]
                ),
                "opening_hours": own["tags"].get("opening_hours", ""),
            }
            for own in await overpass(web, query)
        ]
        unused = sorted(
            given.keys() - {"city", "step_free", "diet"} - ({"kind"} if given.get("kind") in _TAGS else set())
        )
        return {key: places, **({"note": f"Not filtered by {', '.join(unused)}."} if unused else {}), "source": _OSM}

    return find


async def _route(web: Web, given: Json) -> Json:
    if (profile := _PROFILES.get(given.get("mode", "walking"))) is None:
        raise Failed("Routes by public transport have no service behind them. Choose walking, cycling or driving.")
    stops = [await located(web, place) for place in (given["start"], *given.get("via", ())[:8], given["end"])]
    path = ";".join(f"{longitude},{latitude}" for latitude, longitude, _ in stops)
    route = (await _get(web, "osrm", f"/routed-{profile}/route/v1/{profile}/{path}", overview="false", steps="true"))[
        "routes"
    ][0]
    turns = (turn for leg in route["legs"] for turn in leg["steps"])
    directions = [
        " ".join(
            filter(
                None,
                [turn["maneuver"]["type"], turn["maneuver"].get("modifier"), turn.get("name") and f"on {turn['name']}"],
            )
        )
        for turn in turns
    ]
    return {
        "minutes": round(route["duration"] / 60),
        "distance_km": round(route["distance"] / 1000, 1),
        "directions": directions,
        "source": f"OSRM at FOSSGIS; {_OSM}",
    }


async def _keep(_web: Web, given: Json) -> Json:
    return given


_SERVICES: dict[str, tuple[Callable[[Web, Json], Awaitable[Json]], tuple[str, ...]]] = {
    "places": (_find_place, ("nominatim",)),
    "weather": (_weather, ("nominatim", "open-meteo")),
    "rates": (_convert, ("frankfurter",)),
    "holidays": (_holidays, ("nominatim", "nager")),
    "sights": (_nearby("sights", "tourism=attraction"), ("nominatim", "overpass")),
    "restaurants": (_nearby("restaurants", "amenity=restaurant"), ("nominatim", "overpass")),
    "bars": (_nearby("places", "amenity=cafe"), ("nominatim", "overpass")),
    "markets": (_nearby("places", "amenity=marketplace"), ("nominatim", "overpass")),
    "routes": (_route, ("nominatim", "osrm")),
    "note": (_keep, ()),
}


def addresses(web: Web, name: str) -> list[str]:
    if name not in _SERVICES:
        raise Failed(f"There is no built-in service called {name}.")
    return [_address(web, service) for service in _SERVICES[name][1]]


async def call(web: Web, name: str, arguments: Json) -> Json:
    try:
        return await _SERVICES[name][0](web, arguments)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise Failed("The service answered in a form that its documentation does not describe.") from None
