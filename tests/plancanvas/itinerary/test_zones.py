import pytest

from plancanvas.domain.trips.towns import town_key
from plancanvas.itinerary.zones import zone_of
from tests.offers import catalog_of


@pytest.mark.parametrize(
    ("origin", "town", "mode", "minutes", "zone"),
    [
        ("Dublin", "Killarney", "train", 195, "Europe/Dublin"),
        ("Edinburgh", "Perth", "train", 80, "Europe/London"),
        ("Singapore", "Perth", "flight", 320, "Australia/Perth"),
        ("Salzburg", "Hallstatt", "coach", "", "Europe/Vienna"),
        ("Madrid", "Faro", "flight", 80, "Europe/Lisbon"),
    ],
)
def test_a_town_is_where_its_journeys_can_reach(origin, town, mode, minutes, zone):
    sheet = f"name,kind,city,from,to,mode,minutes\nWay,journey,,{origin},{town},{mode},{minutes}\nInn,stay,{town},,,,\n"
    assert str(zone_of(catalog_of(sheet).inventory, town_key(town), town)) == zone
