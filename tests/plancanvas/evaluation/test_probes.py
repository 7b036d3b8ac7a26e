import pytest

from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain.tools.tool import Tool, Use
from plancanvas.evaluation.probes import held_out, made_by_code


@pytest.mark.parametrize(
    ("description", "probe"),
    [
        ("Creates list of users with given input array", "add the list of users"),
        ("This endpoint allows you to retrieve customer information based on an id.", "pull up the client information"),
        ("uploads an image", "upload a picture"),
        ("Logs out the current session", "log out the current session"),
        ("Dispatches a courier (same day only), if one is free", "dispatch a courier"),
        ("Get Details. Get the details of a TV episode.", "look up the details of a TV episode"),
        ("Modifies the specified delivery address", "change the delivery address"),
        ("Tide tables for British ports", "find the tide tables for british ports"),
    ],
)
def test_a_probe_is_a_request_in_everyday_words(description, probe):
    assert made_by_code(Tool(name="x1", description=description))[0].text == f"Can you help me {probe}?"


def test_a_name_is_a_probe_only_if_it_says_what_it_does():
    def probes(name):
        return [probe.text for probe in made_by_code(Tool(name=name, description="Sends a parcel abroad"))][1:]

    assert (probes("create_export_shipment"), probes("dhl_post_v2_id")) == (
        ["I am trying to add the export shipment"],
        [],
    )


def test_a_tool_that_only_its_route_describes_is_asked_for_by_its_name():
    route = {"method": "GET", "server": "https://example.com", "path": "/sites/{id}/builds"}
    tool = Tool(name="listSiteBuilds", description="GET /sites/{id}/builds", http=route)
    assert [probe.text for probe in made_by_code(tool)] == ["Can you help me see the site builds?"]


def test_a_whole_trip_is_learnt_from_and_is_no_probe_for_one_of_its_tools():
    trip = Use("Prague to Vienna on Friday", ("search_trains", "book_train", "search_stays", "find_sights"))
    probes, rest = held_out([trip, Use("A bed in Graz", ("search_stays",))], travel_catalog(), travel_catalog())
    assert ([(own.text, own.tool) for own in probes], rest) == ([("A bed in Graz", "search_stays")], [trip])
