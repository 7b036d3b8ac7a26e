"""What code makes of a small model's answers about an API."""

import re

import pytest

from plancanvas.checks.boards import findings_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import SetValue, maybe
from plancanvas.domain.boards.commands import Edit, accepted, apply
from plancanvas.domain.boards.editing import without_links
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values.pointers import is_question
from plancanvas.domain.values.wording import call_title
from plancanvas.planner.consequences import with_consequences
from plancanvas.planner.correct import Correction, correct
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.refine import refine
from plancanvas.planner.staged.bulk import is_bulk
from plancanvas.planner.staged.fields import fields_in
from plancanvas.planner.staged.fitting import Action, doubt_of, signature
from plancanvas.planner.staged.picking import is_echo, tools_for
from plancanvas.planner.staged.tool_names import own_name
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.apis import MOVE, READ, TASK, TEXT, calls, tool
from tests.scripted import asked, judging, link
from tests.specs import FILMS


@pytest.fixture
def planner(planner_for, index):
    return planner_for("small", on=Index(Keywords(FILMS), index.cache))


def planned(planner, goal):
    board = Board.new(goal, FILMS)
    return accepted(board, draft(planner, board))


def doubts(board):
    return [finding.message for finding in findings_of(board) if finding.code == "goal"]


def test_each_named_thing_is_looked_up_and_its_id_linked(planner, answer):
    answer(*((f"cast of {film}", "film_cast", {"film_id": film}) for film in ("Alien", "Heat")))
    board = planned(planner, "The cast of Alien and of Heat")
    assert calls(board) == [
        ("search_films", {"query": "Alien"}),
        ("film_cast", {"film_id": link("search_films_1", "/results/0/id")}),
        ("search_films", {"query": "Heat"}),
        ("film_cast", {"film_id": link("search_films_2", "/results/0/id")}),
    ]
    assert findings_of(board) == []


def test_an_id_that_the_goal_gives_is_not_looked_up(planner, answer):
    answer(("cast of film 348", "film_cast", {"film_id": 348}))
    assert calls(planned(planner, "The cast of film 348")) == [("film_cast", {"film_id": 348})]


def test_a_named_row_is_selected_and_the_first_of_an_unfiltered_list_is_a_doubt(planner, answer):
    answer(("shut the Odeon", "close_cinema", {"cinema_id": "Odeon"}))
    board = planned(planner, "Shut the Odeon")
    assert [step.tool for step in board.steps] == ["list_cinemas", "close_cinema"]
    assert ("[?name == 'Odeon' ||" in board.steps[1].arguments["cinema_id"]["select"], doubts(board)) == (True, [])
    answer(("shut the cinema", "close_cinema", {"cinema_id": None}))
    assert "may not be the one that you mean" in doubts(planned(planner, "Shut our cinema"))[0]


def test_a_write_is_never_a_look_up(planner, answer):
    answer(("refund Kim", "refund_member", {"member_id": "Kim", "amount": 5}))
    ((tool, arguments),) = calls(planned(planner, "Refund Kim 5 euros"))
    assert (tool, is_question(arguments["member_id"])) == ("refund_member", True)


@pytest.mark.parametrize(
    ("said", "written", "amount"),
    [
        ("$19.99", {"amount": 19.99}, 1999),
        ("$25", {"amount": 2500}, 2500),
        ("500 JPY", {"amount": 500, "currency": "JPY"}, 500),
        ("80 cents", {"amount": 80}, 80),
    ],
)
def test_an_amount_is_in_the_apis_units(planner, answer, said, written, amount):
    answer(("refund", "refund_member", {"member_id": 77} | written))
    assert planned(planner, f"Refund member 77 {said}").steps[0].arguments["amount"] == amount


def test_what_a_small_model_makes_up_is_asked_for_or_left_out(planner, answer):
    answer(("find a film", "search_films", {"query": "Casablanca", "year": 1942}))
    board = planned(planner, "Find me something to watch")
    assert board.steps[0].arguments == {"query": {"$ask": "What is the query?"}}
    assert "Casablanca" in board.head.brief["assumed"][0]


def test_an_action_that_no_tool_does_is_a_finding(planner, answer):
    answer(("find Alien", "search_films", {"query": "Alien"}), ("order popcorn", None, {}))
    assert doubts(planned(planner, "Find Alien and order popcorn")) == [
        "Nothing in the plan accounts for “order popcorn”."
    ]


def test_correcting_one_part_of_the_brief_leaves_the_others(planner, answer):
    answer(
        ("find Alien", "search_films", {"query": "Alien", "year": 1979}),
        ("cast of film 7", "film_cast", {"film_id": 7}),
    )
    board = planned(planner, "Find Alien from 1979, and the cast of film 7")
    answer(("find Aliens", "search_films", {"query": "Aliens"}))
    board = accepted(board, correct(planner, board, Correction(words={"Find Alien": "Find Aliens"})))
    assert calls(board) == [("search_films", {"query": "Aliens", "year": 1979}), ("film_cast", {"film_id": 7})]
    board = accepted(board, correct(planner, board, Correction(words={"Cast of film 7": ""})))
    assert (len(board.steps), findings_of(board)) == (1, [])


def test_a_name_that_was_left_open_is_asked_for_by_itself(planner, answer, server):
    answer(("cast of Alien", "film_cast", {"film_id": None}))
    server.answers["read_name"] = {"name": "Alien film"}
    assert calls(planned(planner, "The cast of that Alien film"))[0] == ("search_films", {"query": "Alien"})


def test_a_write_that_the_goal_does_not_ask_for_is_a_doubt(planner, answer, server):
    answer(("repaint cinema 4", "close_cinema", {"cinema_id": 4}))
    server.answers[None] = lambda request: "Yes" if "Asked:" in asked(request) else "No"
    board = planned(planner, "Repaint cinema 4")
    assert doubts(board) == ["“Close cinema” may not be the tool for “repaint cinema 4”."]


@pytest.mark.parametrize(("words", "doubted"), [("add a task to buy milk", False), ("add milk", True)])
def test_to_add_a_thing_is_to_create_it(planner, server, words, doubted):
    tool = Tool(name="create_task", effect="write", parameters={"type": "object"})
    server.answers[None] = "No"
    assert bool(doubt_of(planner, words, Action(words), tool, 0.95)) == doubted


def test_a_tool_that_the_goal_names_is_not_outdone_by_one_that_only_mentions_its_things(planner_for, index, server):
    texts = {"getEnvVars": "Returns all variables.", "listSites": "Environment variables of a site have moved."}
    texts |= {f"thing{at}": "Does nothing." for at in range(8)}
    tools = Catalog(Tool(name=name, description=text, effect="read", parameters={}) for name, text in texts.items())
    odds = {"getEnvVars": 0.45, "listSites": 0.85}
    server.answers["pick_tools"] = {"1": ["getEnvVars"]}
    server.answers[None] = judging(odds)
    planner = planner_for("small", on=Index(Keywords(tools), index.cache))
    (picked, _), *_ = tools_for(planner, "list the env vars of site shop", [Action("list the site's variables", "get")])
    assert [tool.name for tool in picked] == ["getEnvVars"]


def test_the_named_tool_that_takes_a_day_serves_though_the_model_picks_another(planner_for, index, server):
    dated = {"type": "object", "properties": {"date": {"type": "string", "format": "date"}}}
    takes = {"getWeather": dated, "getCurrentWeather": {"type": "object"}}
    tools = Catalog(Tool(name=name, effect="read", parameters=own) for name, own in takes.items())
    server.answers |= {"pick_tools": {"1": ["getCurrentWeather"]}, None: judging({"getWeather": 0.22})}
    planner, goal = planner_for("small", on=Index(Keywords(tools), index.cache)), "the weather on 20 December"
    assert [tool.name for tool in tools_for(planner, goal, [Action(f"get {goal}", "get")])[0][0]] == ["getWeather"]


def test_a_name_that_the_model_dresses_up_as_a_key_is_looked_up(planner, answer):
    answer(("get: the cast of Alien", "film_cast", {"film_id": "alien_film_id"}))
    board = planned(planner, "The cast of Alien")
    assert (calls(board)[0], board.steps[1].why) == (("search_films", {"query": "alien"}), "Get the cast of Alien")


def test_a_new_value_goes_to_whichever_call_takes_it(planner, answer, server):
    answer(("cast of Alien", "film_cast", {"film_id": "Alien"}))
    board = planned(planner, "The cast of Alien")
    server.answers["read_change"] = {"changes": [{"action": "change", "into": "Heat"}]}
    server.answers["rewrite"] = {"plan": [{"search_films": {"query": "Heat"}}]}
    board = accepted(board, refine(planner, board, "Sorry, I meant Heat"))
    assert (calls(board)[0], findings_of(board)) == (("search_films", {"query": "Heat"}), [])


@pytest.mark.parametrize(("is_folder", "target"), [("Yes", "/old/a.txt"), ("No", "/old")])
def test_a_file_keeps_its_name_in_another_folder(planner_for, index, answer, server, is_folder, target):
    move = Tool(name="move", description="Moves a file", parameters=taking(source="string", target="string"))
    files, planner = on_tools(planner_for, index, move)
    answer(("move /a.txt", "move", {"source": "/a.txt", "target": "/old"}))
    server.answers[None] = lambda request: is_folder if "a folder?" in asked(request) else "Yes"
    board = Board.new("Move /a.txt to /old", files)
    board = accepted(board, draft(planner, board))
    assert board.steps[0].arguments["target"] == target
    server.answers["read_change"] = {"changes": [{"action": "change", "into": "/b.txt"}]}
    server.answers["rewrite"] = {"plan": [{"move": {"source": "/b.txt", "target": target}}]}
    changed = accepted(board, refine(planner, board, "The file is /b.txt")).steps[0].arguments
    assert changed == {"source": "/b.txt", "target": target.replace("a.txt", "b.txt")}
    edited = apply(board, Edit("move_1", "/source", "/b.txt"))
    assert accepted(edited, refine(planner, edited, None)).steps[0].arguments == changed


def test_an_id_of_the_goal_that_no_call_takes_is_a_finding(planner, answer):
    answer(("cast of film 348", "film_cast", {"film_id": 348}))
    assert doubts(planned(planner, "The cast of film 348 and 98765")) == ["Nothing in the plan accounts for “98765”."]


@pytest.mark.parametrize("literal", ["#films", "A-5531"])
def test_a_channel_or_a_code_that_no_call_takes_is_a_finding(planner, answer, literal):
    answer(("cast of film 348", "film_cast", {"film_id": 348}))
    assert doubts(planned(planner, f"The cast of film 348 for {literal}")) == [
        f"Nothing in the plan accounts for “{literal}”."
    ]


def test_the_brief_does_not_keep_a_value_that_an_instruction_replaced(planner, answer, server):
    answer(("cast of film 348", "film_cast", {"film_id": 348}))
    board = planned(planner, "The cast of film 348")
    server.answers["read_change"] = {"changes": [{"action": "change", "into": "film 12"}]}
    server.answers["rewrite"] = {"plan": [{"film_cast": {"film_id": 12}}]}
    board = accepted(board, refine(planner, board, "Film 12 instead"))
    assert list(brief_of(board.head).parts) == [board.steps[0].label] and "12" in board.steps[0].label


def on_tools(planner_for, index, *tools):
    catalog = Catalog(list(tools))
    return catalog, planner_for("small", on=Index(Keywords(catalog), index.cache))


def taking(**kinds):
    return {"type": "object", "properties": {name: {"type": kinds[name]} for name in kinds}, "required": list(kinds)}


@pytest.mark.parametrize(("effect", "linked"), [("read", True), ("write", False)])
def test_an_output_of_unknown_shape_never_says_what_a_write_acts_on(planner_for, index, answer, server, effect, linked):
    catalog, planner = on_tools(
        planner_for,
        index,
        Tool(name="latest_report", description="Gives the latest report", effect="read"),
        Tool(name="archive", description="Archives a file", parameters=taking(path="string"), effect=effect),
    )
    answer(("latest report", "latest_report", {}), ("archive it", "archive", {"path": None}))
    server.answers["link_result"] = {"result": "latest_report_1", "argument": "path"}
    board = Board.new("Get the latest report and archive it", catalog)
    path = accepted(board, draft(planner, board)).steps[1].arguments["path"]
    assert ("$from" in path, is_question(path)) == (linked, not linked)


def test_one_instruction_changes_two_values_in_each_of_two_calls(planner_for, index, answer, server):
    catalog, planner = on_tools(
        planner_for,
        index,
        Tool(name="sunrise", description="The sunrise", parameters=taking(lat="number", lon="number")),
        Tool(name="rainfall", description="The rainfall", parameters=taking(lat="number", lon="number")),
    )
    answer(*((name, name, {"lat": 52, "lon": 7}) for name in catalog))
    board = Board.new("Sunrise and rainfall at 52, 7", catalog)
    board = accepted(board, draft(planner, board))
    place = {"lat": 48, "lon": 11}
    server.answers["read_change"] = {"changes": [{"action": "change", "into": "48, 11"}]}
    server.answers["rewrite"] = {"plan": [{name: place} for name in catalog]}
    assert calls(accepted(board, refine(planner, board, "No, at 48, 11"))) == [("sunrise", place), ("rainfall", place)]


def test_a_result_is_not_linked_to_an_optional_argument_that_nobody_spoke_of(planner_for, index, answer, server):
    optional = taking(artist="string") | {"required": []}
    catalog, planner = on_tools(
        planner_for,
        index,
        Tool(name="rate", description="The exchange rate", output_schema=taking(time_zone="string")),
        Tool(name="songs", description="Finds songs", parameters=optional),
    )
    answer(("the exchange rate", "rate", {}), ("pop songs", "songs", {"artist": None}))
    server.answers["link_result"] = {"result": "time_zone", "argument": "artist"}
    board = Board.new("The exchange rate, and pop songs", catalog)
    assert calls(accepted(board, draft(planner, board))) == [("rate", {}), ("songs", {})]


@pytest.mark.parametrize(("action", "is_linked"), [("pop songs", False), ("songs by them", True)])
def test_a_needed_argument_takes_an_unlike_result_only_if_the_words_point_back(
    plan_over, answer, server, action, is_linked
):
    answer(("the winner", "winner", {}), (action, "songs", {"artist": None}))
    server.answers["link_result"] = {"result": "band", "argument": "artist"}
    tools = tool("winner", "read", gives={"band": TEXT}), tool("songs", "read", required=["artist"], artist=TEXT)
    artist = plan_over(f"The winner, and {action}", *tools)[1].steps[1].arguments["artist"]
    assert ("$from" in artist, is_question(artist)) == (is_linked, not is_linked)


def test_a_write_gets_no_settings_that_only_resemble_the_goal(plan_over, answer):
    settings = {"cmd": "npm run build", "dir": "./", "repo": "https://example.org/sale.git", "branch": "main"}
    goal = "create the site sale, and build it from the branch main"
    answer((f"create: {goal}", "create_site", {"name": "sale", "settings": settings}))
    shape = {"type": "object", "properties": dict.fromkeys(settings, TEXT)}
    board = plan_over(goal, tool("create_site", "write", name=TEXT, settings=shape))[1]
    assert calls(board) == [("create_site", {"name": "sale", "settings": {"branch": "main"}})]


def test_a_required_object_gets_no_optional_choices_that_nobody_asked_for(plan_over, answer):
    body = {"degrees": 50, "unit": "C", "mode": "turbo", "sleep": True}
    answer(("update: heat to 50 degrees", "heat", {"body": body}))
    fields = {"degrees": {"type": "integer"}, "unit": {"enum": ["C", "F"]}, "mode": {"enum": ["eco", "turbo"]}}
    shape = {"type": "object", "properties": fields | {"sleep": {"type": "boolean"}}, "required": ["unit"]}
    board = plan_over("heat to 50 degrees", tool("heat", "write", required=["body"], body=shape))[1]
    assert calls(board) == [("heat", {"body": {"degrees": 50, "unit": "C"}})]


@pytest.mark.parametrize(
    ("effect", "when", "is_asked"), [("write", "", True), ("write", " today", False), ("read", "", False)]
)
def test_a_write_asks_for_a_day_that_nobody_gave(plan_over, answer, effect, when, is_asked):
    answer((f"the room Atlas{when}", "room", {"name": "Atlas", "date": "2027-02-01"}))
    room = tool("room", effect, required=["name", "date"], name=TEXT, date=TEXT | {"format": "date"})
    day = plan_over(f"the room Atlas{when}", room)[1].steps[0].arguments["date"]
    assert is_question(day) if is_asked else day == "2027-02-01"


@pytest.mark.parametrize(
    ("goal", "told"),
    [
        ("text hello to +4915112345, +4915167890 and +4915100000", ["+4915112345", "+4915167890", "+4915100000"]),
        ("text hello to +4915112345 and not to +4915167890", ["+4915112345"]),
    ],
)
def test_a_tool_for_one_address_is_called_for_each_of_a_list(plan_over, answer, goal, told):
    answer((f"create: {goal}", "send_text", {"to": "+4915112345", "text": "hello"}))
    board = plan_over(goal, tool("send_text", "write", required=["to", "text"], to=TEXT, text=TEXT))[1]
    assert calls(board) == [("send_text", {"to": number, "text": "hello"}) for number in told]


def test_a_tool_is_shown_with_the_options_that_the_action_names(index):
    search = tool("search_films", "read", required=["genre"], genre=TEXT, year=TEXT, director=TEXT)
    shown = signature(Index(Keywords(Catalog([search])), index.cache), search, ["films by that director"], 100)
    assert shown == "search_films(genre, director)"


def test_an_hour_that_the_action_gives_is_not_replaced_by_a_result(plan_over, answer, server):
    answer(("find buses", "find_buses", {}), ("a seat at 3 PM", "hold_seat", {"leaves": "15:00"}))
    server.answers["link_result"] = {"result": "find_buses_1", "argument": "leaves"}
    tools = tool("find_buses", "read"), tool("hold_seat", "read", required=["leaves"], leaves=TEXT)
    assert calls(plan_over("find buses, and a seat at 3 PM", *tools)[1])[1] == ("hold_seat", {"leaves": "15:00"})


def test_a_day_that_the_model_lists_as_an_action_gets_no_call_of_its_own(planner_for, index, answer, server):
    catalog, planner = on_tools(
        planner_for,
        index,
        Tool(name="rent_car", description="Rents a car", parameters=taking(until="string")),
        Tool(name="create_event", description="Adds to the calendar", parameters=taking(day="string")),
    )
    answer(("rent a car", "rent_car", {"until": "10 May"}), ("return on 10 May", "create_event", {"day": "10 May"}))
    server.answers[None] = lambda request: "No" if "ask to create event" in asked(request) else "Yes"
    board = Board.new("Rent a car, I will return it on 10 May", catalog)
    assert [step.tool for step in accepted(board, draft(planner, board)).steps] == ["rent_car"]


@pytest.mark.parametrize(("words", "dropped"), [("the list of actors", True), ("actors of film 949", False)])
def test_an_ill_fitting_second_use_of_a_tool_is_dropped_unless_it_names_something_else(words, dropped):
    sure, unsure = (
        (Action("cast of film 348"), ([FILMS["film_cast"]], 0.9)),
        (Action(words), ([FILMS["film_cast"]], 0.2)),
    )
    assert [is_echo(*own, [sure, unsure]) for own in (sure, unsure)] == [False, dropped]


def test_another_apps_search_gives_way_to_the_look_up_that_a_step_needs(planner_for, index, answer):
    finding = {"description": "Search for a song", "effect": "read", "parameters": taking(query="string")}
    catalog, planner = on_tools(
        planner_for,
        index,
        Tool(name="search_song", app="other", **finding),
        Tool(name="search_songs", app="tunes", output_schema=taking(song_id="string"), **finding),
        Tool(name="play", description="Plays a song", app="tunes", parameters=taking(song_id="string")),
    )
    answer(("find Help", "search_song", {"query": "Help"}), ("play Help", "play", {"song_id": "Help"}))
    board = Board.new("Find Help and play it", catalog)
    assert [step.tool for step in accepted(board, draft(planner, board)).steps] == ["search_songs", "play"]


@pytest.mark.parametrize(("key", "linked"), [("API_URL", True), ("OLD_KEY", False)])
def test_an_id_is_not_taken_from_a_call_about_another_thing(planner_for, index, answer, key, linked):
    def route(path, *names):
        return {"method": "PUT", "path": path, "slots": {name: {"place": "path"} for name in names}}

    setting = {"parameters": taking(key="string"), "output_schema": taking(id="string")}
    catalog, planner = on_tools(
        planner_for,
        index,
        Tool(name="set_value", http=route("/env/{key}", "key"), **setting),
        Tool(
            name="drop", parameters=taking(key="string", id="string"), http=route("/env/{key}/value/{id}", "key", "id")
        ),
    )
    answer(("set API_URL", "set_value", {"key": "API_URL"}), (f"drop {key}", "drop", {"key": key, "id": None}))
    board = Board.new(f"Set API_URL, then drop {key}", catalog)
    assert ("$from" in accepted(board, draft(planner, board)).steps[1].arguments["id"]) == linked


def test_a_write_waits_for_the_action_before_it(planner, answer):
    cast = ("cast of film 348", "film_cast", {"film_id": 348})
    answer(("shut cinema 7", "close_cinema", {"cinema_id": 7}), cast, ("find Heat", "search_films", {"query": "Heat"}))
    steps = planned(planner, "Shut cinema 7, then get the cast of film 348 and find Heat").steps
    assert [list(step.after) for step in steps] == [[], ["close_cinema_1"], []]


@pytest.mark.parametrize(
    ("goal", "missed"), [("add milk to my Garden list", "Garden"), ("add milk on 12 june", "on 12 june")]
)
def test_a_name_or_a_day_that_no_call_has_a_place_for_is_a_finding(plan_over, answer, goal, missed):
    answer((f"create: {goal}", "create_task", {"text": "milk"}))
    assert doubts(plan_over(goal, TASK)[1]) == [f"Nothing in the plan accounts for “{missed}”."]


def test_a_date_that_the_model_counts_to_is_kept_out_of_the_persons_words(plan_over, answer):
    answer(("create: milk due monday", "create_task", {"text": "milk", "due": "Monday 2027-02-02"}))
    assert calls(plan_over("milk, due monday", TASK)[1]) == [("create_task", {"text": "milk", "due": "Monday"})]


def test_a_path_that_the_goal_gives_is_not_replaced_by_a_files_content(plan_over, answer, server):
    paths = {"source": "/in/a.md", "destination": "/out/a.md"}
    answer(("read /in/a.md", "read_file", {"path": "/in/a.md"}), ("move it to /out/a.md", "move_file", paths))
    server.answers["link_result"] = {"result": "content", "argument": "source"}
    assert calls(plan_over("read /in/a.md and move it to /out/a.md", READ, MOVE)[1])[1] == ("move_file", paths)


def test_a_timestamp_is_worked_out_from_a_day_that_the_model_copies(plan_over, answer):
    moment = {"type": "string", "format": "date-time"}
    answer(("get: rain from 3 to 5 march", "rain", {"start": "2027-03-03", "end": "2027-03-05"}))
    board = plan_over("rain from 3 to 5 march", tool("rain", "read", "Rainfall", start=moment, end=moment))[1]
    assert calls(board) == [("rain", {"start": "2027-03-03T00:00:00Z", "end": "2027-03-05T23:59:59Z"})]


def test_an_instruction_with_another_tools_verb_adds_its_call_and_removes_none(plan_over, answer, server):
    answer(("get: read /in/a.md", "read_file", {"path": "/in/a.md"}))
    planner, board = plan_over("read /in/a.md", READ, MOVE)
    answer(("move /in/b.md to /out/b.md", "move_file", {"source": "/in/b.md", "destination": "/out/b.md"}))
    server.answers["read_change"] = {"changes": [{"action": "remove", "about": board.steps[0].label}]}
    board = accepted(board, refine(planner, board, "move /in/b.md to /out/b.md"))
    assert [step.tool for step in board.steps] == ["read_file", "move_file"]


def test_an_action_that_is_only_a_thing_and_its_number_gets_its_verb():
    assert Action.of("delete: order 77").words == "delete order 77"


OFFERS = Tool(name="product_offers", description="Offers for a product", parameters=taking(product="string"))
REVIEWS = Tool(name="product_reviews", description="Reviews of a product", parameters=taking(product="string"))


@pytest.mark.parametrize("picked", ["product_offers", "product_reviews"])
def test_two_actions_that_name_two_tools_do_not_share_one(plan_over, answer, server, picked):
    answer(("get: offers for a kettle", picked, {}), ("get: reviews for a kettle", picked, {}))
    server.answers["fill"] = {"product": "kettle"}
    board = plan_over("offers and reviews for a kettle", OFFERS, REVIEWS)[1]
    assert [step.tool for step in board.steps] == ["product_offers", "product_reviews"]


def test_the_result_that_an_action_names_is_linked_and_not_the_models_first(plan_over, answer, server):
    event = Tool(name="add_event", description="Adds an event", output_schema=taking(event_code="string"))
    pace = Tool(name="running_pace", description="Works out a pace", output_schema=taking(pace="string"))
    label = Tool(name="print_label", description="Prints a label", parameters=taking(data="string"))
    answer(("add an event", "add_event", {}), ("my pace", "running_pace", {}), ("print the pace", "print_label", {}))
    server.answers["link_result"] = {"result": "event_code", "argument": "data"}
    board = plan_over("add an event, get my pace and print the pace", event, pace, label)[1]
    assert board.steps[2].arguments["data"] == link("running_pace_1", "/pace")


def test_a_tool_that_only_reads_is_never_the_last_resort_for_a_deletion(plan_over, answer, server):
    tools = [Tool(name=f"list_{own}", description=f"Lists the {own}") for own in ("files", *"abcdefghi")]
    answer(("delete: the files", "list_files", {}))
    server.answers |= {None: "No", "pick_tools": lambda request: {"1": ["list_files"]}}
    assert plan_over("delete the files", *tools)[1].steps == ()


def test_a_part_that_is_read_again_brings_no_name_from_the_models_examples(plan_over, answer, server):
    answer(("get: offers for a kettle", "product_offers", {"product": "kettle"}))
    server.answers["read_actions"] = lambda request: {
        "actions": ["get: offers for a kettle" if "kettle" in asked(request) else "get: the reviews of Nopa"]
    }
    board = plan_over("find offers for a kettle, then show the reviews", OFFERS, REVIEWS)[1]
    assert calls(board) == [("product_offers", {"product": "kettle"})]
    assert doubts(board) == ["Nothing in the plan accounts for “then show the reviews”."]


def test_a_value_that_the_model_sets_in_an_action_of_its_own_is_no_finding(plan_over, answer, server):
    answer(("create: milk", "create_task", {}), ("update: set the errand's due to early", None, {}))
    server.answers["fill"] = {"text": "milk", "due": "soon"}
    assert doubts(plan_over("milk, due soon", TASK)[1]) == []


def test_a_call_is_added_by_the_whole_instruction_if_the_models_part_of_it_finds_no_tool(plan_over, answer, server):
    answer(("create: milk", "create_task", {"text": "milk"}))
    planner, board = plan_over("milk", TASK)
    server.answers |= {
        "read_change": {"changes": [{"action": "add", "what": "ring Jo"}]},
        "pick_tools": lambda request: {"1": ["create_task"] if "a task to" in asked(request) else []},
        "fill": {"text": "ring Jo"},
    }
    assert calls(accepted(board, refine(planner, board, "add a task to ring Jo")))[1][1] == {"text": "ring Jo"}


def test_paths_below_a_folder_follow_its_new_name():
    folder = Tool(name="make_folder", parameters=taking(path="string"))
    steps = [
        Step(id="make", tool="make_folder", arguments={"path": "/srv/old"}),
        Step(id="move", tool="move_file", arguments={"source": "/srv/a2/x.md", "destination": "/srv/a/x.md"}),
    ]
    edit = SetValue(step="make", pointer="/path", before=maybe("/srv/a"), after=maybe("/srv/old"))
    moved = with_consequences(Catalog([folder, MOVE]), steps, [edit])[1]
    assert moved.arguments == {"source": "/srv/a2/x.md", "destination": "/srv/old/x.md"}
    narrowed = SetValue(step="make", pointer="/path", before=maybe("/srv"), after=maybe("/srv/old"))
    assert with_consequences(Catalog([folder, MOVE]), steps, [narrowed])[1] == steps[1]


def test_a_question_about_a_past_day_gets_the_named_tool_that_takes_a_day(plan_over, answer, server, monkeypatch):
    dated = {"type": "object", "properties": {"date": {"type": "string", "format": "date"}}}
    now = Tool(name="get_current_weather", description="The weather now")
    then = Tool(name="get_weather", description="Hourly records", parameters=dated)
    answer(("get: the weather on 3 December 2026", "get_weather", {"date": "2026-12-03"}))
    server.answers["pick_tools"] = {"1": ["get_current_weather", "get_weather"]}
    monkeypatch.setattr(PlannerCore, "yes", lambda _, prompt, **own: 0.7 if "current" in own.get("tool", "") else 0.1)
    board = plan_over("the weather on 3 December 2026", now, then)[1]
    assert calls(board) == [("get_weather", {"date": "2026-12-03"})]


def test_looking_in_another_folder_moves_no_write():
    listing = tool("list_folder", "read", "List a folder", ["path"], path=TEXT)
    steps = [
        Step(id="list", tool="list_folder", arguments={"path": "/srv/b"}),
        Step(id="move", tool="move_file", arguments={"source": "/tmp/x.md", "destination": "/srv/a/x.md"}),
    ]
    edit = SetValue(step="list", pointer="/path", before=maybe("/srv/a"), after=maybe("/srv/b"))
    assert with_consequences(Catalog([listing, MOVE]), steps, [edit]) == steps


@pytest.mark.parametrize(
    ("gives", "key"), [({"id": TEXT}, link("add_pet_1", "/id")), (None, {"$ask": "What is the pet id of “Rex”?"})]
)
def test_a_thing_that_was_just_made_gives_its_key_and_a_spelled_choice_is_kept(plan_over, answer, server, gives, key):
    status = {"type": "string", "enum": ["available", "sold"]}
    add = tool("add_pet", "write", "Add a pet", ["name"], gives, name=TEXT, status=status)
    order = tool("place_order", "write", "Place an order", ["count"], count={"type": "integer"}, pet_id=TEXT)
    answer(
        ("add a dog named Rex", "add_pet", {"name": "Rex"}),
        ("order 2 of the dog Rex", "place_order", {"count": 2}),
    )
    server.answers[None] = lambda own: "Yes" if re.search("Asked:|ask to|status: available", asked(own)) else "No"
    board = plan_over("add a dog named Rex that is available, then order 2 of it", add, order)[1]
    assert calls(board) == [
        ("add_pet", {"name": "Rex", "status": "available"}),
        ("place_order", {"count": 2, "pet_id": key}),
    ]


def test_a_new_limit_is_not_for_the_look_up_too(planner_for, index, server):
    limit = {"type": "integer"}
    sites = tool("list_sites", "read", "List sites", [], {"id": TEXT}, per_page=limit)
    forms = tool("list_forms", "read", "List forms", ["site_id"], site_id=TEXT, per_page=limit)
    steps = [{"id": "a", "tool": "list_sites", "arguments": {}}]
    steps += [{"id": "b", "tool": "list_forms", "arguments": {"site_id": link("a", "/id")}}]
    board = Board.of(
        plan_from({"format": "plancanvas/1", "steps": steps}, "It"), catalog := Catalog([sites, forms]), ""
    )
    server.answers["read_change"] = {"changes": [{"action": "change", "into": "first 10"}]}
    server.answers["rewrite"] = {"plan": [{"list_sites": {"per_page": 10}}]}
    planner = planner_for("small", on=Index(Keywords(catalog), index.cache))
    steps = accepted(board, refine(planner, board, "only the first 10")).steps
    assert [own.arguments.get("per_page") for own in steps] == [None, 10]


def test_an_argument_without_a_description_is_shown_with_its_tools_example_of_it():
    said = "Search for files. Use a pattern like '*.ext' for one folder. It returns each path."
    lines = [own.line for own in fields_in(tool("search", "read", said, [], path=TEXT, pattern=TEXT))]
    assert lines == ["- path", "- pattern: Use a pattern like '*.ext' for one folder"]


def test_a_stand_in_for_a_key_is_no_key(plan_over, answer):
    answer(("get: the site's hooks", "list_hooks", {"site_id": "site_id_here"}))
    board = plan_over("list the site's hooks", tool("list_hooks", "read", "List hooks", ["site_id"], site_id=TEXT))[1]
    assert is_question(board.steps[0].arguments["site_id"])


def test_the_makers_name_before_each_tool_raises_no_doubt(plan_over, answer, server):
    tools = [tool(f"acme_{verb}_task", "write", f"{verb} a task", ["name"], name=TEXT) for verb in ("delete", "close")]
    answer(("delete: the task milk", "acme_delete_task", {"name": "milk"}))
    server.answers[None] = lambda request: "Yes" if "Asked:" in asked(request) else "No"
    assert doubts(plan_over("delete the task milk", *tools)[1]) == []


def test_one_thing_that_is_given_by_its_key_is_no_loop_over_those_that_are_listed():
    assert not is_bulk(FILMS, "List the cinemas, and close cinema 65ab12", "close cinema 65ab12", FILMS["close_cinema"])
    assert is_bulk(FILMS, "Close all cinemas but cinema 65ab12", "close all cinemas but 65ab12", FILMS["close_cinema"])


def test_a_title_has_no_secret():
    given = {"user": "kim", "password": "hunter2", "proxy": {"host": "a", "api_key": "k-1"}}
    assert call_title(Tool(name="log_in"), given) == "Log in: kim, host a, api key [hidden]"


def test_a_tool_that_deletes_serves_no_other_action(plan_over, answer, server):
    tools = [tool(f"{verb}_pet", "write", f"{verb} a pet", ["pet_id"], pet_id=TEXT) for verb in ("update", "delete")]
    answer(("update: set pet 88 to sold", "update_pet", {"pet_id": "88"}))
    server.answers["pick_tools"] = {"1": ["update_pet", "delete_pet"]}
    server.answers[None] = lambda request: "Yes" if "Tool: delete_pet" in asked(request) else "No"
    assert "delete_pet" not in [step.tool for step in plan_over("mark pet 88 as sold", *tools)[1].steps]


def test_a_tool_whose_name_the_action_has_is_judged_though_the_model_picks_none(plan_over, answer, server):
    tools = [tool(f"acme_{verb}_task", "write", f"{verb} a task", ["name"], name=TEXT) for verb in ("update", "close")]
    answer(("update: move the task milk", "acme_update_task", {"name": "milk"}))
    server.answers["pick_tools"] = {"1": []}
    assert calls(plan_over("move the task milk", *tools)[1]) == [("acme_update_task", {"name": "milk"})]


def test_a_new_things_own_id_is_not_looked_up(plan_over, answer):
    found = tool("get_user", "read", "Get a user", ["name"], gives={"id": TEXT}, name=TEXT)
    answer(("create: the user jo", "create_user", {"id": None, "name": "jo"}))
    board = plan_over("create the user jo", found, tool("create_user", "write", "Create a user", id=TEXT, name=TEXT))[1]
    assert calls(board) == [("create_user", {"name": "jo"})]


@pytest.mark.parametrize(
    ("other", "change"),
    [
        ("lock", {"action": "change", "into": "lock"}),
        ("delete", {"action": "remove", "about": "Cancel deploy: 65ab12"}),
    ],
)
def test_one_call_in_place_of_another_is_on_the_same_thing(plan_over, answer, server, other, change):
    tools = [
        tool(f"{verb}_deploy", "write", f"{verb} a deploy", ["deploy_id"], gives={"id": TEXT}, deploy_id=TEXT)
        for verb in ("cancel", other)
    ]
    answer(("delete: cancel deploy 65ab12", "cancel_deploy", {"deploy_id": "65ab12"}))
    planner, board = plan_over("cancel deploy 65ab12", *tools)
    answer((other, f"{other}_deploy", {"deploy_id": None}))
    server.answers["read_change"] = {"changes": [change]}
    board = accepted(board, refine(planner, board, f"{other} that deploy, don't cancel it"))
    assert calls(board) == [(f"{other}_deploy", {"deploy_id": "65ab12"})]


def test_a_value_that_the_model_takes_for_a_second_write_goes_to_the_first(plan_over, answer, server):
    answer(("create: the user jo", "create_user", {"name": "jo"}))
    planner, board = plan_over(
        "create the user jo", tool("create_user", "write", "Create a user", name=TEXT, city=TEXT)
    )
    answer(("add", "create_user", {"city": "Ghent"}))
    server.answers["read_change"] = {"changes": [{"action": "add", "what": "add a user in Ghent"}]}
    board = accepted(board, refine(planner, board, "she lives in Ghent"))
    assert calls(board) == [("create_user", {"name": "jo", "city": "Ghent"})]


ORDER = tool(
    "get_order", "read", "Get an order", ["order_id"], {"pet_id": {"type": "integer"}}, order_id={"type": "integer"}
)
PET = tool("get_pet", "read", "Get a pet", ["pet_id"], pet_id={"type": "integer"})
CANCEL = tool("delete_order", "write", "Delete an order", ["order_id"], order_id={"type": "integer"})


@pytest.fixture
def order(plan_over, answer):
    answer(("order 7", "get_order", {"order_id": 7}), ("its pet", "get_pet", {"pet_id": 7}))
    return plan_over("Look up order 7 and show its pet", ORDER, PET, CANCEL)


def test_one_things_key_is_not_another_things_too(order):
    assert calls(order[1])[1] == ("get_pet", {"pet_id": link("get_order_1", "/pet_id")})


def test_a_call_that_the_words_spell_out_is_added_and_can_be_called_off(order, answer, server):
    answer(("delete", "delete_order", {"order_id": 7}))
    server.answers |= {"read_change": {"changes": [{"action": "change", "into": "gone"}]}, "rewrite": {"plan": []}}
    board = accepted(order[1], refine(*order, "then delete that order"))
    assert calls(board)[2:] == [("delete_order", {"order_id": 7})]
    server.answers["read_change"] = {"changes": []}
    assert calls(accepted(board, refine(order[0], board, "don't delete anything"))) == calls(order[1])


def test_a_name_is_looked_up_as_it_was_typed(planner, answer):
    answer(("shut it", "close_cinema", {"cinema_id": "odeon-east-today"}))
    assert (
        "name == 'odeon-east' " in planned(planner, "Shut odeon-east today").steps[1].arguments["cinema_id"]["select"]
    )


def test_the_named_one_of_two_fair_picks_is_taken_and_a_hidden_folder_is_missed(plan_over, answer, server, monkeypatch):
    tools = [
        tool(name, "read", about, ["path"], path=TEXT)
        for name, about in (("folder_tree", "A tree"), ("list_sizes", "Bytes used"))
    ]
    answer(("get: the folder tree of /srv", "folder_tree", {"path": "/srv"}))
    monkeypatch.setattr(PlannerCore, "yes", lambda _, prompt, **asked: 0.5 + 0.1 * ("sizes" in asked.get("tool", "")))
    server.answers["pick_tools"] = {"1": [own.name for own in tools]}
    board = plan_over("the folder tree of /srv without .git", *tools)[1]
    assert (calls(board), doubts(board)) == (
        [("folder_tree", {"path": "/srv"})],
        ["Nothing in the plan accounts for “.git”."],
    )


@pytest.mark.parametrize(
    ("about", "distance", "notes"),
    [("In meters", 50_000, ()), ("How far", 50, ("The distance was 20000, so 50 may be in another unit.",))],
)
def test_a_new_measure_is_converted_or_else_its_unit_is_doubted(plan_over, answer, server, about, distance, notes):
    answer(("radar", "radar", {"distance": 20_000}))
    planner, board = plan_over(
        "radar within 20 km", tool("radar", "read", distance={"type": "integer", "description": about})
    )
    server.answers["read_change"] = {"changes": [{"action": "change", "into": "50"}]}
    server.answers["rewrite"] = {"plan": [{"radar": {"distance": 50}}]}
    proposal = refine(planner, board, "make it 50 km")
    assert (calls(accepted(board, proposal)), proposal.notes) == ([("radar", {"distance": distance})], notes)


def test_a_call_that_the_words_forbid_is_not_added(order, server):
    server.answers["read_change"] = {"changes": []}
    assert not refine(*order, "never delete the order").changes


def test_words_that_spell_out_a_delete_of_something_else_remove_no_step(order, answer, server):
    answer(("delete", "delete_order", {"order_id": 31}))
    server.answers["read_change"] = {"changes": [{"action": "remove", "about": order[1].steps[0].label}]}
    board = accepted(order[1], refine(*order, "and delete order 31"))
    assert calls(board) == [*calls(order[1]), ("delete_order", {"order_id": 31})]


def test_a_title_is_not_repeated_as_an_option(plan_over, answer):
    task = tool("create_task", "write", "A new task", ["title"], title=TEXT, details=TEXT)
    answer(("create: a task", "create_task", {"title": "Renew insurance", "details": "Renew insurance"}))
    assert calls(plan_over("a task to renew the insurance", task)[1]) == [("create_task", {"title": "Renew insurance"})]


def file_tool(name, effect, required, outputs=None, **options):
    parameters = {"type": "object", "properties": required | options, "required": list(required)}
    return Tool(name=name, effect=effect, parameters=parameters, output_schema=outputs)


PATH = {"type": "string"}
FILES = Catalog(
    [
        file_tool("read_text", "read", {"path": PATH}, head={"type": "number", "description": "The first N lines"}),
        file_tool("read_many", "read", {"paths": {"type": "array", "items": PATH, "minItems": 1}}),
        file_tool("touch", "write", {"path": PATH}, {"type": "object", "properties": {"content": PATH}}),
    ]
)


@pytest.fixture
def on_files(planner_for, index, monkeypatch):
    def plan(goal, **fits):
        def sure(_, prompt, **values):
            return fits[values["tool"].partition("(")[0]] if prompt == "fits" else 1

        monkeypatch.setattr(PlannerCore, "yes", sure)
        board = Board.new(goal, FILES)
        return calls(accepted(board, draft(planner_for("small", on=Index(Keywords(FILES), index.cache)), board)))

    return plan


def test_the_tool_that_can_take_what_the_goal_counts_is_preferred(on_files, answer, server):
    answer(("get: the first 20 lines of /srv/a.txt", "read_text", {"path": "/srv/a.txt", "head": 20}))
    server.answers["pick_tools"] = {"1": ["read_text", "read_many"]}
    found = on_files("the first 20 lines of /srv/a.txt", read_text=0.2, read_many=0.6)
    assert found == [("read_text", {"path": "/srv/a.txt", "head": 20})]


def test_a_write_that_does_not_fit_is_not_kept_beside_a_read(on_files, answer, server):
    answer(("update: show /srv/a.txt", "read_text", {"path": "/srv/a.txt"}))
    server.answers["pick_tools"] = {"1": ["read_text", "touch"]}
    assert on_files("show /srv/a.txt", read_text=0.8, read_many=0, touch=0.07) == [
        ("read_text", {"path": "/srv/a.txt"})
    ]


def test_a_list_of_paths_that_the_goal_gives_takes_no_result(on_files, answer, server):
    answer(("update: touch a.txt", "touch", {"path": "/srv/a.txt"}), ("get: read a.txt", "read_many", {}))
    server.answers["fill"] = {"path": "/srv/a.txt", "paths": ["/srv/a.txt"]}
    server.answers["link_result"] = {"result": "content", "argument": "paths"}
    found = on_files("touch /srv/a.txt and read it", read_text=0, read_many=1, touch=1)
    assert found == [("touch", {"path": "/srv/a.txt"}), ("read_many", {"paths": ["/srv/a.txt"]})]


def test_a_list_that_held_only_a_link_becomes_a_question_without_it():
    step = Step(id="read", tool="read_many", arguments={"paths": [link("touch", "/content")]})
    assert is_question(without_links(step, FILES["read_many"]).arguments["paths"])


def test_a_look_at_what_was_written_is_no_detail_of_the_write(plan_over, answer, server):
    answer(
        ("make a folder /data/2026", "make_folder", {"path": "/data/2026"}),
        ("list the contents of /data/2026", "list_directory", {"path": "/data/2026"}),
    )
    server.answers[None] = lambda request: "Yes" if "Asked:" in asked(request) else "No"
    tools = [
        tool(name, effect, name, ["path"], path=TEXT)
        for name, effect in (("make_folder", "write"), ("list_directory", "read"))
    ]
    board = plan_over("make a folder /data/2026 and show me what's in there", *tools)[1]
    assert [step.tool for step in board.steps] == ["make_folder", "list_directory"]


def test_a_tool_that_deletes_what_nobody_named_never_takes_a_picks_place(plan_over, answer, server, monkeypatch):
    answer(("delete: purge the cache of site 8f3a1", "purge_cache", {"site_id": "8f3a1"}))
    monkeypatch.setattr(PlannerCore, "yes", lambda *_, tool="", **__: 0.2 if "purge_cache" in tool else 0.8)
    names = ["purge_cache", "delete_site_database", *(f"get_thing_{at}" for at in range(8))]
    tools = [tool(name, "read" if "thing" in name else "write", name.replace("_", " "), site_id=TEXT) for name in names]
    assert calls(plan_over("purge the cache of site 8f3a1", *tools)[1]) == [("purge_cache", {"site_id": "8f3a1"})]


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("also read /data/a.txt", [("move_file_1", []), ("read_file_1", ["move_file_1"])]),
        ("read the first part of /data/a.txt", [("move_file_1", []), ("read_file_1", ["move_file_1"])]),
        ("read /data/a.txt before moving", [("read_file_1", []), ("move_file_1", ["read_file_1"])]),
        ("read /data/a.txt first", [("read_file_1", []), ("move_file_1", ["read_file_1"])]),
    ],
)
def test_a_further_call_waits_for_a_write_unless_it_is_to_come_first(plan_over, answer, server, words, order):
    answer(("move /data/b.txt to /data/a.txt", "move_file", {"source": "/data/b.txt", "destination": "/data/a.txt"}))
    planner, board = plan_over("move /data/b.txt to /data/a.txt", READ, MOVE)
    answer(("read /data/a.txt", "read_file", {"path": "/data/a.txt"}))
    server.answers["read_change"] = {"changes": [{"action": "add", "what": "read /data/a.txt"}]}
    assert [(step.id, list(step.after)) for step in accepted(board, refine(planner, board, words)).steps] == order


def catalog_of(*names, effect, **fields):
    parameters = {"type": "object", "properties": fields, "required": list(fields)[:1]}
    return Catalog(Tool(name=name, effect=effect, parameters=parameters) for name in names)


def drafted_over(catalog, planner_for, index, goal):
    board = Board.new(goal, catalog)
    return calls(accepted(board, draft(planner_for("small", on=Index(Keywords(catalog), index.cache)), board)))


@pytest.mark.parametrize(("end", "second"), [("", {}), (" for both", {"priority": 2})])
def test_an_option_of_one_write_is_not_its_twins(planner_for, index, answer, end, second):
    tasks = catalog_of("add_task", effect="write", title={"type": "string"}, priority={"type": "integer"})
    answer(
        ("add task tax with priority 2", "add_task", {"title": "tax", "priority": 2}),
        ("add task milk", "add_task", {"title": "milk", "priority": 2}),
    )
    made = drafted_over(tasks, planner_for, index, f"add task milk, and task tax with priority 2{end}")
    assert [own for _, own in made] == [{"title": "tax", "priority": 2}, {"title": "milk"} | second]


def test_of_the_tools_that_a_goal_names_the_one_with_most_of_its_words_is_taken(planner_for, index, answer):
    others = (f"get_{own}" for own in ("form", "hook", "user", "build", "zone", "token"))
    sites = catalog_of("get_site", "get_site_env_vars", "get_env_var", *others, effect="read")
    answer(("get: the environment variables of the site", "get_env_var", {}))
    assert drafted_over(sites, planner_for, index, "show the site env vars") == [("get_site_env_vars", {})]


def test_the_newest_is_no_name(planner, answer, server):
    answer(("close the newest cinema", "close_cinema", {"cinema_id": None}))
    server.answers["read_name"] = {"name": "newest"}
    board = planned(planner, "close the newest cinema")
    assert "newest" not in str(calls(board))
    assert "takes the first cinema" in doubts(board)[0]


@pytest.mark.parametrize(("thing", "tool"), [("build", "create_build"), ("build hook", "create_build_hook")])
def test_a_write_is_not_of_a_thing_that_nobody_named(planner_for, index, answer, thing, tool):
    builds = catalog_of("create_build", "create_build_hook", effect="write")
    answer((f"create: a new {thing}", "create_build_hook", {}))
    assert drafted_over(builds, planner_for, index, f"I need a new {thing}") == [(tool, {})]


@pytest.mark.parametrize(
    ("name", "description", "own"),
    [
        ("Homes_2_ScheduleVisit", "Schedule a visit", "schedule visit"),
        ("github.create_issue", "Creates an issue", "create issue"),
        ("BoardsApi_add_board", "This function adds a board", "add board"),
        ("send_sms_2", "Send a text", "send sms"),
        ("search_flight_offers", "Flight offers for a day", "search flight offers"),
        ("listSiteBuilds", "Site builds", "list site builds"),
        ("weather_now", "The weather", "weather now"),
    ],
)
def test_a_tools_own_name_begins_with_its_verb(index, name, description, own):
    tools = [tool(name, "read", description), tool("other", "read")]
    assert " ".join(own_name(Index(Keywords(Catalog(tools)), index.cache), tools[0])) == own


def test_the_version_after_a_maker_that_all_tools_share_is_no_part_of_a_name(index):
    tools = [tool("Bank_1_MakePayment", "write", "Sends money"), tool("Bank_1_Balance", "read")]
    assert own_name(Index(Keywords(Catalog(tools)), index.cache), tools[0]) == ["make", "payment"]


def test_after_a_run_of_nulls_the_required_values_are_asked_for_again(plan_over, answer, server):
    answer(("create: buy tickets for the game in Chicago on 12 May", "buy_tickets", {}))
    replies = iter([dict.fromkeys(["event", "city"]), {"city": "Chicago", "event": "Bulls v Heat"}])
    server.answers["fill"] = lambda _: next(replies)
    buy = tool("buy_tickets", "write", required=["event", "city"], event=TEXT, city=TEXT)
    arguments = calls(plan_over("buy tickets for the game in Chicago", buy)[1])[0][1]
    assert (arguments["city"], is_question(arguments["event"])) == ("Chicago", True)


@pytest.mark.parametrize(
    ("schema", "first", "second"), [({"type": "integer"}, 20, 2), (TEXT | {"enum": ["1", "2", "3"]}, None, "2")]
)
def test_a_count_that_is_lost_or_lengthened_is_taken_from_the_words(plan_over, answer, server, schema, first, second):
    answer(("create: reserve two seats", "reserve_seats", {}))
    replies = iter([{"seats": first}, {"seats": second}])
    server.answers["fill"] = lambda _: next(replies)
    reserve = tool("reserve_seats", "write", required=["seats"], seats=schema)
    assert calls(plan_over("reserve two seats", reserve)[1]) == [("reserve_seats", {"seats": second})]


def test_a_languages_code_accounts_for_its_name_and_a_second_number_is_missed(plan_over, answer):
    goal = "text it in French to +12025550132 or else +12025550175"
    answer((f"create: {goal}", "send_text", {"language": "fr", "to": "+12025550132"}))
    send = tool("send_text", "write", required=["language", "to"], language=TEXT | {"enum": ["fr", "de"]}, to=TEXT)
    assert brief_of(plan_over(goal, send)[1].head).unplaced == ("+12025550175",)


def test_two_actions_that_come_to_one_linked_call_are_one_step(plan_over, answer, server):
    tax = ("sales_tax", {"amount": 900, "rate": 5})
    answer(("gross pay of 900", "gross_pay", {"base": 900}), ("sales tax rate", *tax), ("sales tax on it", *tax))
    server.answers["fill"] = lambda request: tax[1] if "sales_tax" in asked(request) else {"base": 900}
    server.answers["link_result"] = {"result": "gross", "argument": "amount"}
    number = {"type": "number"}
    gross = tool("gross_pay", "read", required=["base"], gives={"gross": number}, base=number)
    taxing = tool("sales_tax", "read", required=["amount", "rate"], amount=number, rate=number)
    board = plan_over("the gross pay for 900, and the sales tax on it at a rate of 5", gross, taxing)[1]
    assert calls(board)[1:] == [("sales_tax", {"rate": 5, "amount": link("gross_pay_1", "/gross")})]


@pytest.mark.parametrize(
    ("action", "name", "written"),
    [
        ("get: which colours make a shade", "convert_rgb", {"red": None, "green": None}),
        ("get: the dashboard called dashing", "add_dashboard", {"red": "dashing", "green": None}),
    ],
)
def test_a_doubted_tool_that_gets_no_value_or_does_the_opposite_is_not_planned(
    plan_over, answer, monkeypatch, action, name, written
):
    answer((action, name, written))
    monkeypatch.setattr(PlannerCore, "yes", lambda *_, **__: 0.3)
    only = tool(name, "write", required=["red", "green"], red=TEXT, green=TEXT)
    assert calls(plan_over(action.partition(": ")[2], only)[1]) == []


def test_a_later_action_whose_verb_was_lost_is_read_by_itself(plan_over, answer, server):
    first, ticked = "create: a task to call Jo", "update: mark 'buy milk' as done"
    answer((first, "create_task", {"text": "call Jo"}), (ticked, "complete_task", {"text": "buy milk"}))
    server.answers["read_actions"] = lambda request: {
        "actions": [first, "create: a task to buy milk"] if "Jo" in asked(request) else [ticked]
    }
    server.answers["fill"] = lambda request: {"text": "buy milk" if "complete_task" in asked(request) else "call Jo"}
    tools = (tool(f"{verb}_task", "write", required=["text"], text=TEXT) for verb in ("create", "complete"))
    plan_over("remind me to call Jo and tick off 'buy milk'", *tools)
    assert any("2. mark 'buy milk' as done" in asked(request) for request in server.requests)


@pytest.mark.parametrize(
    ("words", "name"),
    [("actually unlock it instead", "unlock_door"), ("don't unlock it", "lock_door"), ("unlock it too", "lock_door")],
)
def test_another_verb_for_the_same_thing_takes_the_calls_place(plan_over, answer, server, words, name):
    answer(("update: lock door 7", "lock_door", {"door_id": 7}))
    tools = (
        tool(f"{verb}_door", "write", required=["door_id"], door_id={"type": "integer"}) for verb in ("lock", "unlock")
    )
    planner, board = plan_over("lock door 7", *tools)
    server.answers |= {"read_change": {"changes": []}, "pick_tools": {"1": []}, None: "No"}
    assert calls(accepted(board, refine(planner, board, words)))[0] == (name, {"door_id": 7})


def test_an_update_that_sets_nothing_is_doubted(plan_over, answer):
    answer(("update: cross off the dentist", "update_task", {"task": "dentist", "text": None}))
    board = plan_over("cross off the dentist", tool("update_task", "write", required=["task"], task=TEXT, text=TEXT))[1]
    assert "“Update task” is given no new value" in " ".join(doubts(board))


def test_a_grade_that_is_said_once_makes_no_second_write_and_no_filter(planner_for, index, answer):
    grade = {"priority": {"type": "integer", "enum": [1, 2, 3, 4]}}
    new = taking(content="string")
    catalog, planner = on_tools(
        planner_for,
        index,
        Tool(name="create_task", parameters=new | {"properties": new["properties"] | grade}),
        Tool(name="get_tasks", parameters={"type": "object", "properties": grade}, effect="read"),
    )
    answer(
        ("a task to pay Jo", "create_task", {"content": "pay Jo", "priority": 4}),
        ("pay Jo with high priority", "create_task", {"content": "pay Jo", "priority": 3}),
        ("show my tasks", "get_tasks", {"priority": 1}),
    )
    board = Board.new("a task to pay Jo, high priority, and show my tasks", catalog)
    planned = calls(accepted(board, draft(planner, board)))
    assert planned == [("create_task", {"content": "pay Jo", "priority": 4}), ("get_tasks", {})]


def test_a_second_read_for_the_same_spot_stays_and_a_holiday_without_a_date_is_told(planner_for, index, answer, server):
    spot = taking(lat="number")
    tools = (Tool(name=name, parameters=spot, effect="read") for name in ("get_weather", "get_alerts"))
    catalog, planner = on_tools(planner_for, index, *tools)
    answer(("weather at 50.9", "get_weather", {"lat": 50.9}), ("warnings at 50.9", "get_alerts", {"lat": 50.9}))
    server.answers[None] = lambda request: "Yes" if "Asked:" in asked(request) else "No"
    board = Board.new("the weather at 50.9 on new years eve, and any warnings", catalog)
    board = accepted(board, draft(planner, board))
    assert [step.tool for step in board.steps] == ["get_weather", "get_alerts"]
    assert doubts(board) == ["Nothing in the plan accounts for “new years eve”."]


@pytest.mark.parametrize(("words", "found"), [("", 1), (", one small and one large", 0)])
def test_a_second_write_with_nothing_of_its_own_is_a_doubt(planner_for, index, answer, server, words, found):
    order = taking(item="string")
    order["properties"]["size"] = {"type": "string", "enum": ["small", "large"]}
    catalog, planner = on_tools(planner_for, index, Tool(name="order", parameters=order))
    answer(
        ("order a coffee", "order", {"item": "coffee", "size": "small"}),
        ("get me coffee", "order", {"item": "coffee", "size": "large"}),
    )
    server.answers[None] = "Yes"
    board = Board.new(f"order coffee{words}", catalog)
    board = accepted(board, draft(planner, board))
    assert (len(board.steps), sum("comes twice" in own for own in doubts(board))) == (2, found)


@pytest.mark.parametrize(("fit", "is_asked", "steps"), [(0.45, 0.1, 0), (0.45, 0.7, 1), (0.6, 0.1, 1)])
def test_among_few_tools_one_that_the_model_denies_both_ways_is_not_planned(
    plan_over, answer, monkeypatch, fit, is_asked, steps
):
    answer(("get: the weight of a 2 m beam", "beam_stiffness", {"length": 2}))
    monkeypatch.setattr(PlannerCore, "yes", lambda _, prompt, **__: fit if prompt == "fits" else is_asked)
    only = tool("beam_stiffness", "write", required=["length"], length={"type": "number"})
    assert len(plan_over("what does a 2 m beam weigh", only)[1].steps) == steps


def test_two_actions_that_run_together_after_a_quote_are_parted(plan_over, answer, server):
    answer(("a task 'pay Jo'", "create_task", {"text": "pay Jo"}), ("read /a.txt", "read_file", {"path": "/a.txt"}))
    server.answers["read_actions"] = {"actions": ["create: a task 'pay Jo','get: read /a.txt"]}
    board = plan_over("a task 'pay Jo' and then /a.txt", TASK, READ)[1]
    assert calls(board) == [("create_task", {"text": "pay Jo"}), ("read_file", {"path": "/a.txt"})]


@pytest.mark.parametrize(("name", "is_linked"), [("number", True), ("ticket_number", False)])
def test_a_plain_number_is_not_what_a_write_acts_on(plan_over, answer, server, name, is_linked):
    number = {"type": "number"}
    answer(("the area of 4", "area", {"side": 4}), ("round that area", "round_off", {name: None}))
    server.answers["link_result"] = {"result": "area", "argument": name}
    area = tool("area", "write", required=["side"], gives={"area": number}, side=number)
    board = plan_over("the area of 4, rounded", area, tool("round_off", "write", required=[name], **{name: number}))[1]
    assert (board.steps[1].arguments[name] == link("area_1", "/area")) == is_linked


def test_a_look_up_that_lacks_only_a_choice_asks_for_that(plan_over, answer, server):
    answer(("create: seats in Leeds", "buy_seats", {"show_name": None}))
    server.answers["fill"] = {"town": "Leeds", "genre": None, "show_name": None}
    genre = {"type": "string", "enum": ["music", "comedy"]}
    find = tool("find_shows", "read", "Find shows", ["town", "genre"], {"show_name": TEXT}, town=TEXT, genre=genre)
    buy = tool("buy_seats", "write", "Buy seats for a show", ["show_name"], show_name=TEXT)
    found, bought = plan_over("buy seats in Leeds", find.changed(app="box"), buy.changed(app="box"))[1].steps
    assert (found.arguments["town"], is_question(found.arguments["genre"])) == ("Leeds", True)
    assert bought.arguments == {"show_name": link("find_shows_1", "/show_name")}
