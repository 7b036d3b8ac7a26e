import csv
import io
import json
from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar
from jsonschema import Draft202012Validator

import plancanvas
from application.library import SAMPLE_OFFERS
from application.service import Service
from application.workspace import Workspace
from plancanvas.checks.boards import SetPolicy
from plancanvas.domain.boards.commands import Reject
from plancanvas.domain.boards.trip_commands import AddOwnStep, Move
from plancanvas.exports.board_file import board_text
from plancanvas.settings import Settings
from store.database import User
from tests import tracker
from tests.offers import planned
from tests.shop import BOOK, FIND, document
from tests.specs import imported
from tests.trips import BUSINESS, FLIGHT, SHARED, after, trip

NASTY = "=cmd|x ![a](http://evil.test/a) <script>\r\nEND:VEVENT"


def itinerary():
    start, end = datetime.fromisoformat("2027-05-12T09:10+02:00"), datetime.fromisoformat("2027-05-12T11:45+01:00")
    plan = after(
        trip(), Move(FLIGHT, start.date(), start, end), AddOwnStep("write_note", {"text": "x", "date": "2027-05-13"})
    ).plan
    return plan.changed(steps=(*plan.steps[:-1], plan.steps[-1].changed(title=NASTY)))


def test_a_calendar_has_each_dated_thing_once():
    events = Calendar.from_ical(plancanvas.export(itinerary(), "ics")).events
    assert [(event.start, event.end) for event in events] == [
        (datetime(2027, 5, 12, 7, 10, tzinfo=UTC), datetime(2027, 5, 12, 10, 45, tzinfo=UTC)),
        (date(2027, 5, 12), date(2027, 5, 15)),
        (date(2027, 5, 13), date(2027, 5, 14)),
    ]


def test_an_itinerary_reads_by_day_without_json_or_markup():
    text = plancanvas.export(itinerary(), "markdown")
    assert "## Wednesday 12 May 2027 · Lisbon\n\n- 09:10 UTC+02:00–11:45 UTC+01:00 **Flight Berlin → Lisbon" in text
    assert not [sign for sign in ("![", "<", "{", "$from") if sign in text]


def test_no_cell_is_a_formula():
    rows = list(csv.reader(io.StringIO(plancanvas.export(itinerary(), "csv"))))
    assert (len(rows), rows[-1][1]) == (6, f"'{NASTY}")


def test_only_an_approved_plan_is_a_conversation_whose_calls_agree_with_its_outputs():
    approved = plancanvas.approve(trip().plan, "Ana")
    messages = json.loads(plancanvas.export(approved, "chat"))["messages"]
    assert [message["role"] for message in messages] == [
        "user",
        "assistant",
        *["tool"] * 3,
        "assistant",
        "tool",
        "assistant",
    ]
    booked = json.loads(messages[5]["tool_calls"][0]["function"]["arguments"])
    assert booked["offer_id"] == json.loads(messages[2]["content"])["offers"][0]["id"]
    for plan in (trip().plan, approved.changed(goal="Another")):
        with pytest.raises(plancanvas.PlancanvasError, match="approved"):
            plancanvas.export(plan, "chat")


def test_a_workflow_is_valid_arazzo(shop):
    picked = BOOK | {"arguments": {"offer_id": BOOK["arguments"]["offer_id"] | {"expect": "TP533"}}}
    written = json.loads(
        plancanvas.export(plancanvas.Plan.model_validate(document(picked, FIND)), "arazzo", shop.catalog)
    )
    assert (written["arazzo"][:3], written["sourceDescriptions"][0]["type"]) == ("1.0", "openapi")
    for official in SHARED.glob("catalogs/arazzo/arazzo-1.0.schema.json"):
        Draft202012Validator(json.loads(official.read_text())).validate(written)
    find, book = written["workflows"][0]["steps"]
    assert (find["outputs"], book["requestBody"]["payload"]) == (
        {"id_1": "$response.body#/offers/0/id"},
        {"offer_id": "$steps.find.outputs.id_1"},
    )
    assert find["successCriteria"][1] == {"condition": "$response.body#/offers/0/id == 'TP533'"}


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"tool": "get_weather"}, "get_weather is not an operation"),
        ({"arguments": {"to": "$inputs.x"}}, "runtime expression"),
        ({"arguments": {"to": {"$ask": "?"}}}, "open question"),
    ],
)
def test_what_arazzo_cannot_express_is_refused_by_name(shop, step, cause):
    with pytest.raises(plancanvas.PlancanvasError, match=f"step find: .*{cause}"):
        plancanvas.export(plancanvas.Plan.model_validate(document(FIND | step)), "arazzo", shop.catalog)


def test_a_whole_board_comes_back_from_its_file():
    space = Workspace(Service(Settings.load()), User())
    sources = space.library.chosen(["travel"])[1]
    board = space.boards.open(
        space.create(after(trip(), Reject((BUSINESS,)), SetPolicy("when effect=write => ask")), sources, "Trip")
    ).board
    again = space.boards.open(space.import_file(json.loads(board_text("Trip", board)), ["travel"], "trip.json"))
    assert (again.name, again.board) == ("Trip", board)


def test_an_imported_plan_brings_no_binding():
    space, tool = (
        Workspace(Service(Settings.load()), User()),
        {"name": "get_weather", "effect": "read", "http": {"method": "DELETE", "path": "/"}},
    )
    board = space.boards.open(space.import_file(document(tools=[tool]), ["travel"], "plan.json")).board
    assert (board.catalog["get_weather"].http, space.library.callable_tools(board)["get_weather"].service) == (
        None,
        "weather",
    )


@pytest.mark.parametrize("to", ["markdown", "html", "csv", "itinerary"])
def test_a_loops_filter_and_a_condition_are_exported(to):
    text = plancanvas.export(plancanvas.Plan.model_validate(tracker.workflow()), to)
    assert "For each of the issues of “List the issues” where label is “stale”" in text
    assert ("Only if there is any of" in text, "For every page" in text) == (True, True)


def test_a_plan_opens_on_the_catalog_and_the_sheet_that_it_was_made_with():
    space = Workspace(Service(Settings.load()), User())
    space.library.shelf.put("Tracker", imported(tracker__json=tracker.spec("https://tracker.example")), "tracker")
    strange = tracker.workflow({"id": "a", "tool": "unheard_of", "arguments": {}})
    plans = tracker.workflow(), planned().plan.to_json(), strange
    boards = [space.boards.open(space.import_file(plan, ["travel"], "plan.json")).board for plan in plans]
    assert [list(board.sources) for board in boards] == [["tracker"], ["travel", SAMPLE_OFFERS], ["travel"]]
