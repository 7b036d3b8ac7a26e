"""Matches the headings of a sheet of offers with the columns that the solver knows."""

import re
from collections.abc import Mapping

from plancanvas.catalog import offer_cells as cells
from plancanvas.domain.trips.offers import is_internal, words_in
from plancanvas.domain.values import wording
from plancanvas.sheets import plain_key

WEEKDAYS = {
    "monday": "monday mon mo montag",
    "tuesday": "tuesday tue tues tu di dienstag",
    "wednesday": "wednesday wed we mi mittwoch",
    "thursday": "thursday thu thur thurs th do donnerstag",
    "friday": "friday fri fr freitag",
    "saturday": "saturday sat sa samstag",
    "sunday": "sunday sun su so sonntag",
}
_HEADINGS = {
    "id": "id offerid productid sku code productcode ref reference",
    "name": "name title offer offername product productname item hotel hotelname tour tourname nom nombre bezeichnung "
    "attraction restaurant service activity excursion sight property venue flightno flightnumber flight trainno "
    "trainnumber train ferry serviceno servicenumber unterkunft zug flug",
    "kind": "kind type offertype producttype itemtype servicetype typ art tipo",
    "city": "city town location destination stadt ort ville ciudad",
    "address": "address streetaddress street meetingpoint adresse",
    "latitude": "latitude lat",
    "longitude": "longitude lon lng long",
    "from": "from origin fromcity origincity departurecity departsfrom leavingfrom von",
    "to": "to tocity destinationcity arrivalcity goingto arrivesin nach destination",
    "mode": "mode transport transportmode by",
    "date": "date day traveldate departuredate flightdate datum",
    "departs": "departs departure departuretime deptime dep starts start starttime starttimes time abfahrt abflug",
    "arrives": "arrives arrival arrivaltime arrtime arr ends end endtime ankunft",
    "minutes": "minutes duration durationminutes durationmin durationmins durationhours mins length "
    "dauer durée duración",
    "opening_hours": "openinghours hours open openingtimes opentimes businesshours öffnungszeiten horaires horario",
    "opens": "opens opensat openingtime openfrom opening öffnet",
    "closes": "closes closesat closingtime openuntil opento closing close schliesst",
    "price": "price cost rate fare amount preis prix precio entry entryfee admission eintritt",
    "currency": "currency ccy cur currencycode währung",
    "per": "per priceper unit priceunit pricebasis ratebasis basis",
    "capacity": "capacity sleeps maxguests maxpeople maxpax maxoccupancy maximumoccupancy occupancy seats maxgroupsize",
    "min_nights": "minnights minimumnights minstay minimumstay",
    "room_type": "roomtype room",
    "house_rules": "houserules rules",
    "cuisines": "cuisines cuisine küche",
    "category": "category categories theme subtype kategorie",
    "rating": "rating score reviewscore guestscore guestrating aggregaterating stars bewertung",
    "description": "description details about blurb summary brochuretext brochurecopy text beschreibung "
    "guestnotes notesforguest notesforguests",
    "wheelchair": "wheelchair accessible accessibility disabledaccess stepfree",
    "vegan": "vegan",
    "vegetarian": "vegetarian veggie veg",
    "gluten_free": "glutenfree gf",
    "days": "days daysofoperation operatingdays operates runs runson runningdays weekdays daysopen frequency "
    "verkehrstage arrivalday arrivaldays changeoverday",
    "season": "season operatingseason months valid validity saison",
    "period": "period rateperiod validityperiod zeitraum",
    "valid_from": "validfrom availablefrom seasonstart seasonfrom datefrom fromdate startdate operatesfrom "
    "gültigab gültigvon",
    "valid_to": "validto validuntil validtill availableto availableuntil seasonend seasonto dateto todate enddate "
    "operatesto operatesuntil gültigbis",
    "closed_on": "closedon closed closeddays daysclosed closingday closingdays closeddates blackout blackoutdates "
    "ruhetag ruhetage geschlossen fermé cerrado",
    "annual_closure": "annualclosure closure closures holidayclosure betriebsurlaub betriebsferien",
    "lunch": "lunch lunchhours mittag",
    "dinner": "dinner dinnerhours abend",
    **WEEKDAYS,
    "sold_out": "soldout fullybooked ausgebucht ausverkauft complet",
    "available": "available availability status salestatus active",
    "children": "children kids childfriendly kidfriendly familyfriendly",
    "pets": "pets dogs pet dog",
}
COLUMNS = {column: headings.split() for column, headings in _HEADINGS.items()}

_OTHER_PRICES = set(
    words_in(
        "child children infant kids level range class code type exchange tax vat margin commission supplement deposit"
    )
)
"""A longer heading with a word for the price, such as "Adult price", is the price unless it has one of these."""
_ASIDES = re.compile(
    r"(?i)\b(ok|okay|allowed|welcome|friendly|suitable|for|access|accessible|diet|options?|y/n|yes/no)\b"
)
"""Words that a heading means the same without, as in "Dogs OK"."""
_BINDING = set(
    words_in(
        "price rate rates fare supplement single double weekend season valid period dates closed closes closure opens "
        "open hours operates jan mon sat"
    )
)
_FOR_THE_TRAVELLER = {"description", "blurb"}
_FOR_THE_TRADE = {"net", "nett", "netto", "buy", "buying", "purchase", "supplier", "wholesale"}


def seems_binding(heading: str) -> bool:
    """Whether a column that is only kept looks like one that a trip should keep to."""
    words = {*words_in(wording.spaced(heading))} if plain_key(heading) != "season" else set()
    return not is_internal(heading) and words.isdisjoint(_FOR_THE_TRADE) and not words.isdisjoint(_BINDING)


def matched(header: list[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """The place of each column. A heading serves one column only."""
    keys = [
        plain_key(re.sub(r"\b[A-Z]{3}\b", lambda own: "" if cells.currency_in(own[0]) else own[0], one))
        for one in header
    ]
    places = {chosen[one]: at for at, one in enumerate(header) if chosen.get(one) in COLUMNS}
    initials = "".join(
        key if len(key) == 1 and one not in chosen else " " for key, one in zip(keys, header, strict=True)
    )
    if (monday := initials.find("mtwtfss")) >= 0:
        places |= {day: at for at, day in enumerate(WEEKDAYS, monday)}
    ranked = sorted((rank, column, name) for column, names in COLUMNS.items() for rank, name in enumerate(names))
    is_their_end = set(COLUMNS["to"]) & set(keys) == {"destination"} and bool(set(COLUMNS["from"]) & set(keys))
    for _, column, name in ranked:
        free = (
            at for at, key in enumerate(keys) if key == name and at not in places.values() and header[at] not in chosen
        )
        suits = name != "destination" or is_their_end == (column == "to")
        if column not in places and suits and (at := next(free, None)) is not None:
            places[column] = at
    for at, heading in enumerate(header):
        short = [
            plain_key(own)
            for own in _ASIDES.sub("", wording.spaced(heading) if "/" not in heading else heading).split("/")
        ]
        alike = (column for own in short for column, names in COLUMNS.items() if own in names and column not in places)
        if at not in places.values() and heading not in chosen and (column := next(alike, "")):
            places[column] = at
    words = {at: set(words_in(wording.spaced(one))) for at, one in enumerate(header) if one not in chosen}
    priced = (
        at
        for at, own in words.items()
        if (own & {*COLUMNS["price"]} or cells.currency_in(header[at])) and not own & _OTHER_PRICES
    )
    prices = [own for own in priced if own not in places.values()]
    if "price" not in places and prices:
        places["price"] = min(prices, key=lambda own: bool(words[own] & _FOR_THE_TRADE))
    told = (at for at, own in words.items() if own & _FOR_THE_TRAVELLER and not is_internal(header[at]))
    if "description" not in places and (at := next((own for own in told if own not in places.values()), None)):
        places["description"] = at
    return places
