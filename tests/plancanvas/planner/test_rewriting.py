"""What code makes of a small model's answers to an instruction on API calls."""

from datetime import date

import pytest

from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import Brief
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values.schemas import Schema
from plancanvas.planner.guard.accounting import passed_over, unaccounted
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.reading import need_for
from plancanvas.planner.refine import refine
from plancanvas.planner.staged.fields import Field
from plancanvas.planner.staged.working_out import first_value
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.scripted import asked, link, purpose

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
DATE, MOMENT = TEXT | {"format": "date"}, TEXT | {"format": "date-time"}


def tool(name, /, effect, required=(), **fields):
    parameters = {"type": "object", "properties": fields, "required": list(required)}
    return Tool(name=name, effect=effect, parameters=parameters)


STATION = {"type": "object", "properties": {"station": {"type": "object", "properties": {"lat": NUMBER}}}}
LINES = {end: NUMBER | {"description": f"If given, only the {end} lines of the file"} for end in ("first", "last")}
TOOLS = Catalog(
    [
        tool("show_file", "read", ["path"], path=TEXT, order={"enum": ["name", "size"]}, **LINES),
        tool("place_order", "write", ["item"], item=TEXT, count=NUMBER, day=DATE, note=TEXT, ship=MOMENT),
        tool("find_sites", "read", name=TEXT, site_previews={"type": "boolean"}),
        tool("rename_site", "write", ["site_id"], site_id=TEXT, name=TEXT),
        tool("sign_in", "write", ["user", "password"], user=TEXT, password=TEXT),
        tool("get_weather", "read", lat=NUMBER, lon=NUMBER).changed(output_schema=STATION),
        tool(
            "search", "read", path=TEXT, pattern=TEXT, tags={"type": "array", "items": TEXT}, date=DATE, last_date=DATE
        ),
        tool("list_alerts", "read", lat=NUMBER, lon=NUMBER, zoom=NUMBER),
    ]
)
FURTHER = Catalog(
    [
        *(TOOLS[name] for name in ("show_file", "place_order", "rename_site")),
        tool("show_file_with_size", "read", ["path"], path=TEXT),
        tool("set_variable", "write", ["key"], key=TEXT, site_id=TEXT),
        tool("cancel_order", "write", ["order_name"], order_name=TEXT),
    ]
)
SHOW = ("show_file", {"path": "/srv/a.txt", "first": 5})
SEARCH = ("search", {"path": "/srv/out", "pattern": "*.csv"})
DAY = ("search", {"date": "2027-02-10", "last_date": "2027-02-10"})
ORDER = ("place_order", {"item": "eggs", "count": 3, "day": "2027-02-10"})


def board_of(*calls, tools=TOOLS):
    steps = [Step(id=f"s{at}", tool=name, arguments=own) for at, (name, own) in enumerate(calls)]
    brief = Brief(needs=tuple(need_for(step, step.tool) for step in steps))
    document = {"format": "plancanvas/1", "steps": [step.to_json() for step in steps], "brief": brief.to_json()}
    return Board.of(plan_from(document | {"context": {"environment": {"today": "2027-02-01"}}}, "It"), tools, "")


def told(board):
    return [tuple(doubt) for doubt in doubts(board.plan, TOOLS)]


@pytest.fixture
def say(planner_for, index, server):
    def refined(board, words, *written, change=None, fits="Yes"):
        server.answers |= {
            "read_change": {"changes": [change or {"action": "change", "into": words}]},
            "rewrite": {"plan": [{name: own} for name, own in written]},
            None: lambda request: fits if "Asked:" in asked(request) or "ask to" in asked(request) else "No",
        }
        return accepted(
            board, refine(planner_for("small", on=Index(Keywords(board.catalog), index.cache)), board, words)
        )

    return refined


@pytest.mark.parametrize(
    ("call", "words", "written", "kept"),
    [
        (SHOW, "it's b.txt", {"path": "/srv/b.txt"}, {"path": "/srv/b.txt"}),
        (SHOW, "the last 10 lines instead", {"first": None, "last": 10}, {"first": None, "last": 10}),
        (SHOW, "by size", {"order": "size", "first": None}, {"order": "size"}),
        (ORDER, "two more", {"count": 5, "note": "fragile"}, {"count": 5}),
        (ORDER, "the note is fragile", {"item": "fragile", "note": "fragile"}, {"note": "fragile"}),
        (SHOW, "the first 50", {"path": "/srv/first50.txt", "first": 50}, {"first": 50}),
        (ORDER, "on Friday", {"day": "2027-02-11"}, {"day": "2027-02-12"}),
        (SEARCH, "json instead", {"path": "/srv/json/out", "pattern": "*.json"}, {"pattern": "*.json"}),
        (DAY, "through to the 13th", dict.fromkeys(DAY[1], "2027-02-13"), {"last_date": "2027-02-13"}),
        (("search", {"date": "2027-02-10"}), "until the 13th", {"date": "2027-02-13"}, {"last_date": "2027-02-13"}),
        (DAY, "the 13th instead", dict.fromkeys(DAY[1], "2027-02-13"), dict.fromkeys(DAY[1], "2027-02-13")),
        (ORDER, "tomorrow instead", {"day": "tomorrow"}, {"day": "2027-02-02"}),
        (ORDER, "a week later", {"day": "2027-02-17"}, {"day": "2027-02-17"}),
    ],
)
def test_only_the_new_values_that_the_words_bear_out_are_taken(say, call, words, written, kept):
    def given(values):
        return {name: own for name, own in (call[1] | values).items() if own is not None}

    board = say(board_of(call), words, (call[0], given(written)))
    assert (board.steps[0].arguments, told(board)) == (given(kept), [])


def test_a_new_value_is_for_the_call_that_the_words_name(say):
    eggs, milk = (("place_order", {"item": item}) for item in ("eggs", "milk"))
    board = say(board_of(eggs, milk), "4 of the milk one", ("place_order", {"item": "eggs", "count": 4}))
    assert [step.arguments for step in board.steps] == [{"item": "eggs"}, {"item": "milk", "count": 4}]


@pytest.mark.parametrize(
    ("words", "written", "zone"),
    [
        ("use Berlin time", "CET", "Europe/Berlin"),
        ("in CET", "CET", "CET"),
        ("as in NYC", "New York", "America/New_York"),
    ],
)
def test_a_time_zone_is_that_of_the_town_in_the_words(words, written, zone):
    field = Field("tz", "tz", Schema.of(TEXT | {"description": "As Europe/Paris"}))
    assert first_value(field, written, Source(words), date(2027, 2, 1)) == zone


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [("from 3 to 5 March", "03-03", "03-05"), ("on Jan 12 this year", "01-12", "01-12"), ("a week from 3 May", "", "")],
)
def test_the_model_can_write_only_the_dates_that_the_words_spell_out(words, first, last):
    shapes = (Field(name, name, Schema.of(MOMENT)).shape_for(Source(words)) for name in ("date", "last_date"))
    assert [own.get("x-steer", "").partition("(")[2][:-2] for own in shapes] == [first, last]


def test_a_call_that_the_model_leaves_out_stays(say):
    board = say(board_of(SHOW, ORDER), "make it 4", ("place_order", ORDER[1] | {"count": 4}))
    assert [step.arguments for step in board.steps] == [SHOW[1], ORDER[1] | {"count": 4}]


def test_a_value_that_the_words_lack_is_a_finding_until_its_step_changes_again(say):
    board = say(board_of(SHOW, ORDER), "plenty", ("place_order", ORDER[1] | {"count": 50}))
    assert told(board) == [("s1", "“plenty” is taken as count: 50, which it does not say in so many words.")]
    assert told(say(board, "make it 12", ("place_order", ORDER[1] | {"count": 12}))) == []


def test_the_part_of_an_instruction_that_nothing_took_up_is_a_finding(say):
    board = say(board_of(ORDER), "4 on Friday", ("place_order", ORDER[1] | {"count": 4}))
    assert told(board) == [("s0", "No change accounts for “Friday”.")]


def test_a_password_is_neither_shown_nor_lost(say, server):
    board = say(board_of(("sign_in", {"user": "jo", "password": "hunter2"})), "as kim", ("sign_in", {"user": "kim"}))
    assert (board.steps[0].arguments, "hunter2" in str(server.requests)) == (
        {"user": "kim", "password": "hunter2"},
        False,
    )


def test_a_further_read_takes_over_the_place_of_an_earlier_call(say, server):
    place = {"lat": 53.55, "lon": 9.99}
    server.answers["fill"] = place
    board = say(board_of(("get_weather", place)), "alerts there too", ("get_weather", place), ("list_alerts", place))
    assert [(step.tool, step.arguments) for step in board.steps] == [("get_weather", place), ("list_alerts", place)]
    assert "53.55" in asked(next(own for own in server.requests if purpose(own) == "fill"))


def test_a_further_write_takes_over_no_option(say, server):
    server.answers |= {"pick_tools": {"1": ["place_order"]}, "fill": {"item": "milk", "count": 3}}
    board = say(board_of(ORDER), "order milk too", change={"action": "add", "what": "place an order for milk"})
    assert [step.arguments for step in board.steps] == [ORDER[1], {"item": "milk"}]


def test_words_for_which_there_is_no_further_call_may_give_a_value(say, server):
    server.answers["pick_tools"] = {"1": []}
    written, change = ORDER[1] | {"note": "fragile"}, {"action": "add", "what": "fragile"}
    assert (
        say(board_of(ORDER), "they are fragile", ("place_order", written), change=change).steps[0].arguments == written
    )


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("please show /srv/a.txt, thanks", []),
        ("show the order file /srv/a.txt", []),
        ("show /srv/a.txt every morning", ["every morning"]),
        ("show /srv/a.txt of api-gateway", ["api-gateway"]),
        ("show /srv/a.txt and 'tax return'", ["tax return"]),
        ("show /srv/a.txt as of this week", ["week"]),
        ("show /srv/a.txt on Monday", ["Monday"]),
        ("show /srv/a.txt and the alerts", ["alerts"]),
    ],
)
def test_a_word_that_names_something_and_that_no_step_has_is_found(words, left):
    assert unaccounted(TOOLS, Source(words), board_of(SHOW).steps) == left


def test_a_further_write_takes_nothing_from_a_call_other_than_the_one_that_is_named(say, server):
    server.answers |= {"pick_tools": {"1": ["place_order"]}, "fill": {"item": "/srv/a.txt"}}
    board = say(board_of(SHOW, ORDER), "order the eggs again", change={"action": "add", "what": "place an order"})
    assert [step.arguments.get("item") for step in board.steps].count("/srv/a.txt") == 0


def test_a_name_that_may_be_the_look_ups_or_the_writes_is_a_finding(say):
    board = board_of(("find_sites", {"name": "old"}), ("rename_site", {"site_id": link("s0", "/0/id"), "name": "new"}))
    ((step, message),) = told(say(board, "call it legacy", ("find_sites", {"name": "legacy"})))
    assert (step, message.endswith("may have been meant.")) == ("s0", True)


def test_a_further_call_that_does_not_fit_the_words_is_not_added(say):
    board = board_of(SHOW)
    assert say(board, "it's Tim", SHOW, ("place_order", {"item": "Tim"}), fits="No").steps == board.steps


@pytest.mark.parametrize(("words", "findings"), [("name it legacy", 1), ("wrong site, it's legacy", 0)])
def test_a_look_up_takes_a_new_name_without_a_doubt_only_if_the_words_say_what_it_finds(say, words, findings):
    board = board_of(("find_sites", {"name": "old"}), ("place_order", {"item": link("s0", "/0/id"), "note": "new"}))
    assert len(told(say(board, words, ("find_sites", {"name": "legacy"})))) == findings


def test_an_address_does_not_change_with_a_name_that_is_in_it(say):
    given = {"item": "Moreau", "note": "karim@moreau.example"}
    written = {"item": "Moreaux", "note": "karim@moreaux.example"}
    board = say(board_of(("place_order", given)), "it is spelled Moreaux", ("place_order", written))
    assert board.steps[0].arguments == given | {"item": "Moreaux"}


@pytest.mark.parametrize(
    ("words", "tags"),
    [
        ("or kitten", ["puppy", "kitten"]),
        ("kitten as well", ["puppy", "kitten"]),
        ("kitten", ["kitten"]),
        ("or rather kitten", ["kitten"]),
        ("drop puppy and add kitten", ["kitten"]),
    ],
)
def test_a_list_keeps_its_items_where_the_words_add_to_it(say, words, tags):
    board = say(board_of(("search", {"tags": ["puppy"]})), words, ("search", {"tags": ["kitten"]}))
    assert [step.arguments for step in board.steps] == [{"tags": tags}]


def test_a_list_gains_only_the_items_that_the_words_have(say):
    board = say(
        board_of(("search", {"tags": ["puppy"]})), "kitten too", ("search", {"tags": ["cub", "puppy", "kitten"]})
    )
    assert (board.steps[0].arguments, told(board)) == ({"tags": ["puppy", "kitten"]}, [])


@pytest.mark.parametrize(("held", "hour"), [({}, "T00:00:00Z"), ({"ship": "2027-02-20T09:30:00Z"}, "T09:30:00Z")])
def test_a_timestamp_is_asked_for_as_a_day_and_keeps_its_hour(say, server, held, hour):
    board = board_of((ORDER[0], ORDER[1] | held))
    board = say(board, "ship on 10 March", ("place_order", ORDER[1] | {"ship": "2027-03-10"}))
    assert (board.steps[0].arguments["ship"], told(board)) == (f"2027-03-10{hour}", [])
    assert "date-time" not in str([own for own in server.requests if purpose(own) == "rewrite"])


@pytest.mark.parametrize(
    ("words", "copied", "kept"),
    [
        ("ship on 10 September", {"ship": "10 Sep"}, "2027-09-10T00:00:00Z"),
        ("ship on 10 January at 3pm", {"ship": "10 Jan"}, "2028-01-10T15:00:00Z"),
        ("on the last Friday of May", {"day": "last Friday of May"}, "2027-05-28"),
        ("for tomorrow", {"day": "tomorrow"}, "2027-02-02"),
    ],
)
def test_where_no_call_has_a_date_the_model_copies_the_day_and_code_gives_the_year(say, server, words, copied, kept):
    board = say(board_of(("place_order", {"item": "eggs"})), words, ("place_order", {"item": "eggs"} | copied))
    assert (board.steps[0].arguments, told(board)) == ({"item": "eggs"} | dict.fromkeys(copied, kept), [])
    assert "'format': 'date" not in str([own for own in server.requests if purpose(own) == "rewrite"])


def test_a_day_that_is_not_tomorrow_is_doubted(say):
    board = say(board_of(ORDER), "tomorrow instead", ("place_order", ORDER[1] | {"day": "2027-02-11"}))
    assert [step for step, _ in told(board)] == ["s0"]


def test_a_further_call_for_the_same_spot_takes_no_result_for_it(say, server):
    place = {"lat": 53.55, "lon": 9.99}
    server.answers["fill"] = place
    server.answers["link_result"] = lambda request: {
        "result": "station.lat",
        "argument": "lat" if "- lat" in asked(request) else "zoom",
    }
    board = say(board_of(("get_weather", place)), "alerts for that lat", ("get_weather", place), ("list_alerts", place))
    assert board.steps[1].arguments == place


def test_a_read_with_a_longer_list_is_no_second_call(say, server):
    server.answers |= {"pick_tools": {"1": ["search"]}, "fill": {"tags": ["puppy", "kitten"]}}
    change = {"action": "add", "what": "search for kitten"}
    board = say(board_of(("search", {"tags": ["puppy"]})), "include kitten", change=change)
    assert [step.arguments for step in board.steps] == [{"tags": ["puppy", "kitten"]}]


def test_a_switch_is_not_borne_out_by_the_words_of_its_tools_name(say):
    board = say(board_of(("find_sites", {})), "find the sites first", ("find_sites", {"site_previews": True}))
    assert [step for step, _ in told(board)] == ["s0"]


@pytest.mark.parametrize(
    ("words", "is_found"), [("the site florist instead", True), ("florist-shop", False), ("florist, not bakery", False)]
)
def test_a_name_that_is_spliced_from_the_old_one_is_a_finding(say, words, is_found):
    board = say(board_of(("find_sites", {"name": "bakery-shop"})), words, ("find_sites", {"name": "florist-shop"}))
    assert any("is taken as name: florist-shop" in message for _, message in told(board)) == is_found


def test_it_that_changes_two_unlike_values_is_a_finding(say):
    board = board_of(("place_order", {"item": "tea", "note": "friday"}), ("search", {"pattern": "today"}))
    written = ("place_order", {"item": "tea", "note": "monday"}), ("search", {"pattern": "monday"})
    assert [step for step, _ in told(say(board, "change it to monday", *written))] == ["s1"]


def test_a_name_that_changes_in_its_own_look_up_is_followed_without_a_finding(say):
    row = {"$from": "s0", "select": "[?name == 'shop'] | [0].id"}
    board = board_of(("find_sites", {"name": "shop"}), ("rename_site", {"site_id": row}))
    board = say(board, "wrong site, it's blog", ("find_sites", {"name": "blog"}))
    assert ("'blog'" in board.steps[1].arguments["site_id"]["select"], told(board)) == (True, [])


def test_a_name_that_changes_and_that_another_list_is_still_searched_for_is_a_finding(say):
    row = {"$from": "s1", "select": "[?name == 'shop'] | [0].id"}
    board = board_of(("find_sites", {"name": "shop"}), SEARCH, ("rename_site", {"site_id": row}))
    board = say(board, "wrong site, it's blog", ("find_sites", {"name": "blog"}))
    assert ("s2", "This still takes the item “shop” from a list.") in told(board)


@pytest.mark.parametrize(
    ("written", "zone"),
    [("Berlin", "Europe/Berlin"), ("new york time", "America/New_York"), ("UTC", "UTC"), ("Atlantis", "Atlantis")],
)
def test_a_town_is_made_the_name_of_its_time_zone(written, zone):
    field = Field("tz", "tz", Schema.of(TEXT | {"description": "As a tz database name"}))
    assert first_value(field, written, Source(f"in {written}"), date(2027, 2, 1)) == zone


def test_a_day_that_is_said_after_its_month_is_taken(say):
    board = say(board_of(("place_order", {"item": "eggs"})), "on feb 16", ("place_order", {"day": "Feb 2000"}))
    assert board.steps[0].arguments["day"] == "2027-02-16"


def test_a_new_value_replaces_only_the_old_one_that_is_named(say):
    board = board_of(("place_order", {"item": "eggs"}), ("find_sites", {"name": "shop"}))
    board = say(board, "milk, not eggs", ("place_order", {"item": "milk"}), ("find_sites", {"name": "milk"}))
    assert [step.arguments for step in board.steps] == [{"item": "milk"}, {"name": "shop"}]


def test_a_phrase_is_taken_for_no_id(say):
    board = board_of(("rename_site", {"site_id": "s1"}))
    assert say(board, "the old shop", ("rename_site", {"site_id": "the old shop"})).steps == board.steps


def test_a_second_further_call_is_a_finding(say):
    further = [("list_alerts", {}), ("get_weather", {})]
    board = say(board_of(SHOW), "what is it like outside", SHOW, *further)
    assert "“Get weather” may be needed too. If it is, ask for it by itself." in [own[1] for own in told(board)]


def test_an_update_of_what_the_plan_makes_changes_that_call(planner_for, index, server):
    tools = Catalog(
        [tool("create_task", "write", ["text"], text=TEXT, due=TEXT), tool("update_task", "write", name=TEXT, due=TEXT)]
    )
    steps = [{"id": own, "tool": "create_task", "arguments": {"text": own, "due": "monday"}} for own in ("tax", "vet")]
    board = Board.of(plan_from({"format": "plancanvas/1", "steps": steps}, "It"), tools, "")
    server.answers |= {
        "read_change": {"changes": [{"action": "change", "into": "thursday"}]},
        "rewrite": {"plan": [{"update_task": {"name": "vet", "due": "thursday"}}]},
    }
    proposal = refine(planner_for("small", on=Index(Keywords(tools), index.cache)), board, "vet on thursday")
    assert [step.arguments["due"] for step in accepted(board, proposal).steps] == ["monday", "thursday"]


@pytest.mark.parametrize(("words", "day"), [("tomorrow's forecast", 2), ("the forecast until tomorrow", 1)])
def test_tomorrow_does_not_begin_today(words, day):
    field = Field("date", "date", Schema.of(DATE))
    assert first_value(field, "2027-02-01", Source(words), date(2027, 2, 1)) == f"2027-02-0{day}"


def test_a_narrower_filter_that_takes_the_place_of_the_old_one_is_told(say):
    board = say(board_of(SEARCH), "just the urgent ones", ("search", SEARCH[1] | {"pattern": "urgent"}))
    assert "“urgent” takes the place of “*.csv”" in str(told(board))


@pytest.mark.parametrize(
    ("words", "day"),
    [("on 24 December 2026", "2026"), ("Dec 24th, 2025", "2025"), ("from 30 Nov 2026 to 24 December", "2027")],
)
def test_a_day_keeps_the_year_that_stands_beside_it(words, day):
    written = first_value(Field("day", "day", Schema.of(DATE)), "2027-12-24", Source(words), date(2027, 1, 2))
    assert written == f"{day}-12-24"


@pytest.fixture
def add(say, server):
    def added(call, words, tool, fill):
        server.answers |= {"pick_tools": {"1": [tool]}, "fill": fill, "read_name": {"name": None}}
        server.answers["link_result"] = {"result": None, "argument": None}
        board = say(board_of(call, tools=FURTHER), words, change={"action": "add", "what": words})
        return [(step.tool, step.arguments) for step in board.steps]

    return added


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("the milk order is off, cancel it", "milk"),
        ("also cancel the milk order", "milk"),
        ("cancel it", "eggs"),
        ("also cancel, quickly", "eggs"),
    ],
)
def test_a_write_is_on_an_earlier_calls_thing_only_if_the_words_have_none_of_their_own(add, words, name):
    def fill(request):
        return {"order_name": "eggs" if "It follows" in asked(request) else "milk order"}

    assert add(ORDER, words, "cancel_order", fill) == [ORDER, ("cancel_order", {"order_name": name})]


@pytest.mark.parametrize(("words", "key"), [("for the site", {"site_id": "s7"}), ("everywhere", {})])
def test_a_write_for_the_plans_one_site_takes_its_key(add, words, key):
    call = ("rename_site", {"site_id": "s7", "name": "shop"})
    added = add(call, f"set the variable MODE {words}", "set_variable", {"key": "MODE", "site_id": None})
    assert added[1:] == [("set_variable", {"key": "MODE"} | key)]


def test_a_read_with_more_takes_the_place_of_the_same_one_without(add):
    path = {"path": "/srv/a.txt"}
    added = add(("show_file", path), "with its size", "show_file_with_size", path)
    assert added == [("show_file_with_size", path)]


def test_an_hour_that_a_text_keeps_as_it_was_typed_is_accounted_for(say):
    assert told(say(board_of(ORDER), "note: by 9am", (ORDER[0], ORDER[1] | {"note": "by 9am"}))) == []


@pytest.mark.parametrize(
    ("words", "left"), [("also order the lamp", ["lamp"]), ("order the chair again", []), ("order it again", [])]
)
def test_a_write_on_an_earlier_thing_is_doubted_if_the_words_name_another(words, left):
    assert passed_over(TOOLS, Source(words), Step(id="a", tool="place_order", arguments={"item": "chair"})) == left
