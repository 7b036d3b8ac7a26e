import pytest

from plancanvas.domain.tools.tool import Tool
from plancanvas.evaluation.probes import made_by_code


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
