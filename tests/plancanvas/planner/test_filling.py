"""What code makes of the arguments that a small model writes for one call."""

from datetime import date

import pytest

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.filling import fill
from tests.scripted import asked

STATUSES = {"type": "array", "items": {"enum": ["available", "pending", "sold"]}}
PRIORITY = {"type": "integer", "enum": [1, 2, 3, 4], "description": "From 1 (normal) to 4 (urgent)"}


@pytest.mark.parametrize(
    ("goal", "name", "schema", "written", "kept"),
    [
        ("Rain at 52.5", "lat", {"type": "number", "description": "Of the center of the area"}, 52.5, 52.5),
        ("Take 15 off", "cut", {"type": "number", "description": "In per cent"}, 15, 15),
        ("Quoted £45", "quote", {"type": "integer", "description": "In cents"}, 45000, 4500),
        ("Quoted £45", "quote", {"type": "integer", "description": "In cents"}, 4500, 4500),
        ("Pay it on the 1st", "due", {"type": "string", "description": "A date in words"}, "Jan 1", "the 1st"),
        ("An urgent one", "priority", PRIORITY, 4, 4),
        ("A blue one", "priority", PRIORITY, 4, None),
        ("With a checked bag", "checked_bags", {"type": "integer"}, 1, 1),
        ("Find .log files", "pattern", {"type": "string", "description": "As '*.a' or '**/*.a'"}, "*.log", "**/*.log"),
        ("From 9pm", "start", {"type": "string", "description": "As HH:MM"}, "900", "21:00"),
        ("On 20 January 2027", "last_date", {"type": "string", "format": "date"}, "2027-02-01", None),
        ("Within 20 km", "since", {"type": "string", "format": "date-time"}, "2027-02-01T12:00:00Z", None),
    ],
)
def test_an_option_has_the_value_that_the_goal_bears_out(server, planner_for, goal, name, schema, written, kept):
    server.answers |= {"fill": {name: written}, None: "No"}
    tool = Tool(name="look", parameters={"type": "object", "properties": {name: schema}})
    assert fill(planner_for("small"), tool, "", Source(goal), date(2027, 2, 1)).arguments.get(name) == kept


@pytest.mark.parametrize(("name", "kept"), [("site_id", "docs"), ("form_id", None)])
def test_a_name_from_an_earlier_call_is_only_for_its_own_kind_of_thing(server, planner_for, name, kept):
    server.answers |= {"fill": {name: "docs"}, None: "No"}
    tool = Tool(
        name="posts", parameters={"type": "object", "properties": {name: {"type": "string"}}, "required": [name]}
    )
    earlier = [Step(id="a", tool="list_sites", arguments={"name": "docs"})]
    filled = fill(planner_for("small"), tool, "", Source("Its posts too"), date(2027, 2, 1), earlier=earlier)
    assert filled.arguments.get(name) == kept


def test_the_form_has_the_options_that_earlier_calls_have(server, planner_for):
    fields = {f"hour_{at}": {"type": "integer", "description": "Hourly records"} for at in range(9)}
    parameters = {"type": "object", "properties": fields | {"lat": {"type": "number"}}}
    tool = Tool(name="weather", effect="read", parameters=parameters)
    server.answers["fill"] = {"lat": 47.9}
    earlier = [Step(id="a", tool="now", arguments={"lat": 47.9})]
    filled = fill(planner_for("small"), tool, "", Source("Hourly records too"), date(2027, 2, 1), earlier=earlier)
    assert filled.arguments == {"lat": 47.9}


def test_a_required_list_takes_every_choice_that_the_goal_spells_out(server, planner_for):
    server.answers["fill"] = {"status": None}
    tool = Tool(name="pets", parameters={"type": "object", "properties": {"status": STATUSES}, "required": ["status"]})
    filled = fill(planner_for("small"), tool, "", Source("Which are pending or sold?"), date(2027, 2, 1))
    assert filled.arguments == {"status": ["pending", "sold"]}


@pytest.mark.parametrize(
    ("goal", "name", "about", "written", "kept"),
    [
        ("Within 50 km", "radius", "In meters", 50, 50_000),
        ("Within 50 km", "radius", "In meters", 50_000, 50_000),
        ("Within 15 km", "radius", "In meters", 150_000, 15_000),
        ("Within 500m", "radius_km", "", 500, 0.5),
        ("For 2 hours", "length", "Number of minutes", 2, 120),
        ("For 2 hours, 2 guests", "length", "Number of minutes", 2, 2),
        ("For 2 hours", "length", "In minutes, or in hours", 2, 2),
        ("For 3 days", "radius", "In meters", 3, 3),
    ],
)
def test_a_measure_is_in_its_arguments_unit(server, planner_for, goal, name, about, written, kept):
    server.answers["fill"] = {name: written}
    tool = Tool(
        name="look", parameters={"type": "object", "properties": {name: {"type": "number", "description": about}}}
    )
    assert fill(planner_for("small"), tool, "", Source(goal), date(2027, 2, 1)).arguments == {name: kept}


def filled(planner, goal, part, required, *options):
    fields = {name: {"type": "string"} for name in (required, *options)}
    tool = Tool(name="save", parameters={"type": "object", "properties": fields, "required": [required]})
    return fill(planner, tool, part, Source(goal), date(2027, 2, 1)).arguments


def test_a_name_that_is_given_once_fills_one_argument(server, planner_for):
    server.answers["fill"] = {"login": "mlopez", "first_name": "mlopez"}
    assert filled(planner_for("small"), "Save mlopez", "", "login", "first_name") == {"login": "mlopez"}


def test_another_actions_value_gives_way_to_the_actions_own(server, planner_for):
    server.answers["fill"] = lambda request: {"task": "old post" if "old post" in asked(request) else "tax return"}
    goal = "Delete 'old post' and save 'tax return'"
    assert filled(planner_for("small"), goal, "save 'tax return'", "task") == {"task": "tax return"}


def test_a_name_that_is_left_over_is_offered_the_options_that_were_not_shown(server, planner_for):
    options = [*(f"record_{own}" for own in ("type", "name", "kind", "port", "flag", "tag", "note")), "qz"]
    server.answers["fill"] = lambda request: (
        {"zone": "shop"} | ({"qz": "a.example"} if "- qz" in asked(request) else {})
    )
    arguments = filled(planner_for("small"), "Save a record for a.example in shop", "", "zone", *options)
    assert (arguments, len(server.requests)) == ({"zone": "shop", "qz": "a.example"}, 2)


@pytest.mark.parametrize(("earlier", "kept"), [(["eggs"], {"item": "eggs"}), (["eggs", "milk"], {})])
def test_a_write_takes_over_an_earlier_value_only_if_there_is_one(server, planner_for, earlier, kept):
    server.answers["fill"] = {"item": "eggs"}
    parameters = {"type": "object", "properties": {"item": {"type": "string"}}, "required": ["item"]}
    steps = [Step(id=own, tool="find", arguments={"item": own}) for own in earlier]
    tool = Tool(name="drop", effect="write", parameters=parameters)
    assert fill(planner_for("small"), tool, "", Source("drop it"), date(2027, 2, 1), earlier=steps).arguments == kept


@pytest.mark.parametrize(
    ("goal", "agrees", "kept"),
    [("production deploys", "Yes", True), ("deploys, but no production", "No", None), ("all deploys", "Yes", None)],
)
def test_a_switch_that_the_goal_names_is_asked_about(server, planner_for, goal, agrees, kept):
    server.answers |= {"fill": {"production": None}, None: agrees}
    tool = Tool(name="deploys", parameters={"type": "object", "properties": {"production": {"type": "boolean"}}})
    assert fill(planner_for("small"), tool, "", Source(goal), date(2027, 2, 1)).arguments.get("production") == kept


@pytest.mark.parametrize(
    ("words", "alone", "kept"),
    [
        ("complete order toner", "order toner", {"task": "order toner"}),
        ("complete order toner", None, {}),
        ("complete it now", "it", {"task": "water"}),
    ],
)
def test_a_write_takes_an_earlier_calls_value_only_where_the_words_point_back(server, planner_for, words, alone, kept):
    server.answers["fill"] = lambda request: {"task": "water" if "It follows" in asked(request) else alone}
    server.answers["read_name"] = {"name": None}
    fields = {"type": "object", "properties": {"task": {"type": "string"}}, "required": ["task"]}
    earlier = [Step(id="add", tool="add", arguments={"content": "water"})]
    tool, today = Tool(name="complete", effect="write", parameters=fields), date(2027, 2, 1)
    assert fill(planner_for("small"), tool, "", Source(words), today, earlier=earlier).arguments == kept


def test_a_short_form_is_shown_whole(server, planner_for):
    options = ["id", "firstName", "lastName", "email", "phone", "status", "town"]
    filled(planner_for("small"), "Create mlopez, Maria Lopez", "", "username", *options)
    assert all(f"- {name}" in asked(server.requests[0]) for name in options)


@pytest.mark.parametrize(
    ("goal", "kept"), [("first 15 lines", ["first"]), ("first 15 and last 15 lines", ["first", "last"])]
)
def test_a_number_that_is_given_once_fills_the_option_that_the_words_describe(server, planner_for, goal, kept):
    server.answers["fill"] = {"first": 15, "last": 15}
    fields = {end: {"type": "number", "description": f"Only the {end} N lines"} for end in ("first", "last")}
    tool = Tool(name="show", parameters={"type": "object", "properties": fields})
    assert list(fill(planner_for("small"), tool, "", Source(goal), date(2027, 2, 1)).arguments) == kept


@pytest.mark.parametrize(("effect", "kept"), [("read", {"alerts": True}), ("write", {})])
def test_a_write_is_switched_on_only_if_the_model_is_sure(server, planner_for, monkeypatch, effect, kept):
    server.answers["fill"] = {"alerts": None}
    monkeypatch.setattr(PlannerCore, "yes", lambda *_, **__: 0.3)
    fields = {"type": "object", "properties": {"alerts": {"type": "boolean"}}}
    tool = Tool(name="site", effect=effect, parameters=fields)
    assert fill(planner_for("small"), tool, "", Source("the site's alerts"), date(2027, 2, 1)).arguments == kept


@pytest.mark.parametrize(
    ("kind", "doubts"), [("an internal", ["“internal” may mean public: no, which is not set."]), ("a", [])]
)
def test_a_switch_that_the_model_turns_off_is_doubted_if_a_word_bears_on_it(server, planner_for, kind, doubts):
    server.answers["fill"] = {"text": "refund approved", "public": False}
    fields = {"type": "object", "properties": {"text": {"type": "string"}, "public": {"type": "boolean"}}}
    tool, goal = Tool(name="add_comment", effect="write", parameters=fields), f"add {kind} note: refund approved"
    filled = fill(planner_for("small"), tool, "", Source(goal), date(2027, 2, 1))
    assert (filled.arguments, filled.doubts) == ({"text": "refund approved"}, doubts)


@pytest.mark.parametrize(("goal", "slug"), [("purge 8f3a-shop", None), ("purge 8f3a-shop, slug shop", "shop")])
def test_a_piece_of_another_value_is_no_value_of_its_own(server, planner_for, goal, slug):
    server.answers["fill"] = {"site": "8f3a-shop", "slug": "shop"}
    tool = Tool(
        name="purge", parameters={"type": "object", "properties": {own: {"type": "string"} for own in ("site", "slug")}}
    )
    assert fill(planner_for("small"), tool, "", Source(goal), date(2027, 2, 1)).arguments.get("slug") == slug


@pytest.mark.parametrize(
    ("name", "known", "path"),
    [
        ("list_directory", "/etc/app/config.yaml", "/etc/app"),
        ("list_directory", "/etc/conf.d", "/etc/conf.d"),
        ("get_file_info", "/etc/app/config.yaml", "/etc/app/config.yaml"),
    ],
)
def test_that_folder_is_the_one_of_an_earlier_calls_file(server, planner_for, name, known, path):
    server.answers["fill"] = {"path": known}
    parameters = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
    tool, earlier = (
        Tool(name=name, effect="read", parameters=parameters),
        [Step(id="a", tool="read", arguments={"path": known})],
    )
    filled = fill(planner_for("small"), tool, "", Source("what else is there"), date(2027, 2, 1), earlier=earlier)
    assert filled.arguments == {"path": path}


def test_a_day_that_is_years_off_and_that_nobody_gave_is_left_open(server, planner_for):
    server.answers["fill"] = {"day": "2023-10-05"}
    fields = {"day": {"type": "string", "format": "date"}}
    tool = Tool(name="look", parameters={"type": "object", "properties": fields, "required": ["day"]})
    assert fill(planner_for("small"), tool, "", Source("tuesday or thursday"), date(2027, 2, 1)).arguments == {}
