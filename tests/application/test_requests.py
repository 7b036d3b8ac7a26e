import inspect
import time

import pytest

from application import requests
from application.actions import Actions
from application.examples import copy_of, examples
from application.feed import Feed
from application.tab import Tab
from plancanvas.checks.boards import findings_of
from tests.trips import BOOK, FLIGHT, HOTEL, TOUR, arguments


def asked(tab, name, /, **given):
    return requests.look_up(tab, {"ask": name, "with": given})


@pytest.mark.parametrize(
    ("tag", "fields", "refusal"),
    [
        ("offer", {"proposal": {}}, 'needs a "type"'),
        ("edit", {"name": HOTEL, "pointer": "/guests", "valeu": 3}, 'no field "valeu"'),
        ("edit", {"name": HOTEL}, "pointer is missing"),
        ("edit", {"name": HOTEL, "pointer": "/check_out", "value": "soon"}, "Check-out must be a real date"),
        ("lock", {"name": HOTEL, "pointer": "guests", "locked": True}, "JSON Pointer"),
        ("lock", {"name": HOTEL, "pointer": "", "locked": "no"}, "locked is wrong"),
        ("set_price", {"name": HOTEL, "price": {"amount": -1, "currency": "EUR"}}, "cannot be negative"),
        ("set_fact", {"section": "profile", "key": "age", "value": -5}, "An age must be from 0"),
        ("set_fact", {"section": "profile", "key": "party", "value": 0}, "A party must be from 1"),
        ("set_options", {"changes": {"token_cap": "lots"}}, "whole number"),
        ("set_times", {"name": TOUR, "day": None, "start": "10:00"}, "Choose a day"),
        ("set_times", {"name": TOUR, "day": "2027-05-13", "zone": "Lisbon"}, "not a time zone"),
        ("write_step", {"text": "Lunch", "start": "12:00"}, "An hour needs a day"),
    ],
)
def test_a_faulty_command_is_refused_in_words_and_changes_nothing(tab_of, command, tag, fields, refusal):
    tab = tab_of("ana")
    assert refusal in command(tab, tag, **fields)["error"]
    assert tab.load().revision == 0


def test_an_edit_without_a_value_clears_it_and_a_later_start_keeps_the_length(tab_of, command):
    tab = tab_of("ana")
    command(tab, "edit", name=FLIGHT, pointer="/cabin")
    for start in ("10:00", "11:30"):
        command(tab, "set_times", name=TOUR, day="2027-05-13", start=start, end="12:00", zone="Europe/Lisbon")
    board = tab.load().board
    assert "cabin" not in arguments(board, FLIGHT)
    assert board.node(TOUR).step.ends == "2027-05-13T13:30:00+01:00"


def test_only_a_change_of_the_same_value_is_stale(tab_of, command):
    ana, ed = tab_of("ana"), tab_of("ed")
    ed.load()
    command(ana, "edit", name=HOTEL, pointer="/city", value="Porto")
    assert "error" not in command(ed, "edit", base=0, name=HOTEL, pointer="/guests", value=3)
    command(ana, "edit", name=HOTEL, pointer="/city", value="Braga")
    late = command(ed, "edit", base=0, name=HOTEL, pointer="/city", value="Faro")
    assert late["stale"]
    assert "Theirs: Braga. Yours: Faro" in late["error"]


GIVEN = {
    "base_revision": 0, "revision": 0, "name": HOTEL, "pointer": "/city", "text": '"Faro"', "source": HOTEL,
    "target": TOUR, "command": {"type": "take_out", "names": [HOTEL]}, "stamp": "x", "row": 0, "count": 4,
    "adventure": 0, "at": [0, 0], "tools": [], "instruction": "More", "correction": {}, "words": "No flights",
    "hosts": ["example.com"], "address": "eve@example.com", "role": "edit", "kind": "policy",
    "from_the_map": False, "place": "when", "selection": {}, "done": True, "comment": "No",
}  # fmt: skip
FOR_VIEWERS = {
    "comment",
    "withdraw",
    "rate",
    "export",
    "export_approved",
    "download_results",
    "save_preset",
    "delete_preset",
    "use_better_map",
}


def test_a_viewer_is_refused_every_action_that_changes_the_board(tab_of, do):
    tab = tab_of("viv")
    tab.space.presets.put("policy", HOTEL, "when tool=x => reject")
    for name, function in inspect.getmembers(Actions, inspect.isfunction):
        if name[0] != "_" and name not in FOR_VIEWERS:
            needed = [key for key, own in inspect.signature(function).parameters.items() if own.default is own.empty]
            error = do(tab, name, **{key: GIVEN[key] for key in needed[1:]}).get("error", "")
            assert error, name
            assert "fault of its own" not in error, name
            assert "cannot be used" not in error, name
    assert (tab.load().revision, tab.job, tab.space.hosts.listing()) == (0, None, [])


def test_nothing_is_told_once_a_share_is_taken_away(tab_of, do):
    viv = tab_of("viv")
    assert asked(viv, "days")["result"]["lanes"]
    do(tab_of("ana"), "share", address="viv@example.com", role=None)
    for reply in (asked(viv, "days"), do(viv, "export", to="json")):
        assert "no board at this address" in reply["error"]


def test_a_preset_cannot_allow_a_host_and_private_names_are_no_requests(tab_of, do):
    tab = tab_of("ana")
    assert "cannot be used" in do(tab, "save_preset", kind="host", name="example.com")["error"]
    assert "does not know" in do(tab, "__init__")["error"]


def test_the_feed_sends_only_what_has_changed(tab_of, command, do):
    tab = tab_of("ana")
    feed = Feed(tab)
    assert {"head", "land", "plan", f"node/{HOTEL}", "tool/search_stays"} <= feed.news().keys()
    assert feed.news() == {}
    command(tab, "edit", name=FLIGHT, pointer="/origin", value="Graz")
    assert feed.news().keys() == {"head", "plan", f"node/{FLIGHT}", f"node/{BOOK}"}
    (name,) = command(tab, "add_tool", tool="get_weather")["result"]
    assert "tool/get_weather" in feed.news()
    do(tab, "undo", base_revision=2)
    assert feed.news()[f"node/{name}"] is None


def test_undo_asks_before_it_takes_back_what_another_open_tab_did(tab_of, command, do):
    first = tab_of("ana")
    command(first, "edit", name=HOTEL, pointer="/guests", value=3)
    second = Tab(first.space, first.id, "another tab")
    command(first, "edit", name=HOTEL, pointer="/guests", value=4)
    assert "from another tab" in do(second, "undo", base_revision=second.load().revision)["error"]
    assert "error" not in do(second, "undo", base_revision=second.load().revision, insists=True)
    assert "error" not in do(second, "undo", base_revision=second.load().revision)
    assert arguments(second.load().board, HOTEL)["guests"] == 2


def test_one_name_answers_every_booking_but_each_day_is_its_own_question(tab_of, command):
    tab = tab_of("ana")
    for tool in ("book_stay", "book_tour", "add_calendar_event", "add_calendar_event"):
        command(tab, "add_to_plan", names=command(tab, "add_tool", tool=tool)["result"])
    questions = Feed(tab).news()["plan"]["questions"]
    (shared,) = [question["places"] for question in questions if len(question["places"]) > 1]
    command(tab, "answer", places=shared, value="Zoë")
    board = tab.load().board
    assert [arguments(board, name)["traveller_name"] for name in ("book_stay_1", "book_tour_1")] == ["Zoë"] * 2


def test_a_tool_that_is_added_by_hand_follows_the_context(tab_of, command, server):
    tab = tab_of("ana")
    server.answers["tailor"] = {"traveller_name": {"fact": "Ana Silva", "value": "Ana Silva"}}
    command(tab, "set_fact", section="profile", key="name", value="Ana Silva")
    (name,) = command(tab, "add_tool", tool="book_stay")["result"]
    while tab.job.running:
        time.sleep(0.02)
    assert tab.load().board.node(name).step.from_context == {"/traveller_name": "profile.name"}


def test_history_names_who_changed_what_and_restores_without_an_approval(tab_of, command, do):
    ana, ed = tab_of("ana"), tab_of("ed")
    command(ana, "approve", by=ana.space.user.signature)
    command(ed, "edit", name=HOTEL, pointer="/guests", value=3)
    last, _ = asked(ana, "history")["result"]["entries"]
    assert (last["who"], last["lines"][0].partition("”")[2]) == ("ed@example.com", ", guests: 2 → 3")
    assert do(ana, "go_back", base_revision=1, revision=1)["stale"]
    do(ana, "go_back", base_revision=2, revision=1)
    board = ana.load().board
    assert (arguments(board, HOTEL)["guests"], board.head.approval) == (2, None)
    command(ana, "set_policy", text="when tool=find_bars => reject")
    assert "owner" in do(ed, "go_back", base_revision=4, revision=0)["error"]


def test_a_stay_that_ends_before_it_begins_cannot_be_approved(tab_of, command):
    tab = tab_of("ana")
    command(tab, "edit", name=HOTEL, pointer="/check_out", value="2027-05-01")
    assert "Check-out is before check-in" in command(tab, "approve", by=tab.space.user.signature)["error"]


def test_each_example_is_a_plan_with_nothing_against_it(tab_of):
    space = tab_of("ana").space
    boards = [space.boards.open(copy_of(space, example)).board for example in examples()]
    assert [(len(board.order) > 2, findings_of(board)) for board in boards] == [(True, [])] * 3
