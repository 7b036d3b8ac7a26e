"""Instructions that change a trip's route, or name a day or an hour."""

from dataclasses import replace

import pytest

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import SetValue
from plancanvas.domain.boards.commands import Edit, Lock, accepted
from plancanvas.domain.boards.diff import describe
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.trips import schedule
from plancanvas.planner.draft import draft
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.reflection import is_reflected
from plancanvas.planner.instructions.revision import ChangingPlan
from plancanvas.planner.refine import refine
from tests.scripted import asked, wish, yes_to
from tests.stops import GOAL, doubts, frame, sights
from tests.trips import after

SKIP_PRAGUE = {"about": "every mention of Prague", "action": "skip"}
WHOLE = {"about": "length of the trip", "action": "set to"}
LONGER = {"about": "length of the trip", "action": "end later", "by": "3 nights"}


@pytest.fixture
def board(two_stops):
    return two_stops


def further(server, town, length, first=None):
    answers = {"does it name": town, "How long": length, "visited first": first}
    server.answers["read_detail"] = lambda request: {
        "answer": next(own for cue, own in answers.items() if cue in asked(request))
    }


def test_a_skipped_stop_gives_its_nights_to_the_next_which_keeps_its_own_values(board, told):
    board = after(board, Edit("search_stays_2", "/kind", "hostel"))
    board, notes = told(board, "skip Prague", SKIP_PRAGUE)
    assert frame(board) == [
        "Train Munich → Budapest, 2 Jun",
        "Hostel in Budapest, 2 Jun – 6 Jun",
        "Train Budapest → Munich, 6 Jun",
    ]
    assert "Prague" not in str([step.arguments for step in board.steps])
    assert (sights(board), doubts(board)) == ([], [])
    assert notes == ("The trip keeps its days, so Budapest gets 2 nights more.",)
    assert [(stop.city, stop.nights) for stop in brief_of(board.head).trip.stops] == [("Budapest", 4)]


def test_without_the_last_stop_the_way_home_starts_from_the_one_before(board, told):
    board, _ = told(board, "no Budapest", {"about": "every mention of Budapest", "action": "skip"})
    assert frame(board)[1:] == ["Hotel in Prague, 2 Jun – 6 Jun", "Train Prague → Munich, 6 Jun"]


def test_a_locked_stay_keeps_its_stop(board, told):
    locked = after(board, Lock("search_stays_1", "", True))
    revised, notes = told(locked, "skip Prague", SKIP_PRAGUE)
    assert (revised.steps, revised.head.brief, "has a lock" in notes[0]) == (locked.steps, locked.head.brief, True)


@pytest.mark.parametrize(
    ("words", "cities", "stay"),
    [
        ("add 3 nights in Vienna", ["Prague", "Budapest", "Vienna"], "6 Jun – 9 Jun"),
        ("3 nights in Vienna between them", ["Prague", "Vienna", "Budapest"], "4 Jun – 7 Jun"),
        ("3 nights in Vienna after Prague", ["Prague", "Vienna", "Budapest"], "4 Jun – 7 Jun"),
        ("3 nights in Vienna between Prague and Budapest", ["Prague", "Vienna", "Budapest"], "4 Jun – 7 Jun"),
    ],
)
def test_nights_in_another_town_are_a_further_stop(board, told, server, words, cities, stay):
    further(server, "Vienna", "3 nights")
    revised, _ = told(board, words, LONGER)
    assert [stop.city for stop in brief_of(revised.head).trip.stops] == cities
    assert f"Hotel in Vienna, {stay}" in frame(revised)
    assert frame(revised)[-1] == f"Train {cities[-1]} → Munich, 9 Jun"
    assert (sights(revised), doubts(revised)) == (sights(board), [])


def test_a_stop_that_comes_first_moves_all_that_follows(board, told, server):
    further(server, "Linz", "3 nights", "Linz")
    server.answers[None] = lambda request: (
        "Yes" if "a town?" in asked(request) or "say before" in asked(request) else "No"
    )
    revised, notes = told(board, "first 3 nights in Linz", LONGER)
    assert frame(revised)[:3] == [
        "Train Munich → Linz, 2 Jun",
        "Hotel in Linz, 2 Jun – 5 Jun",
        "Train Linz → Prague, 5 Jun",
    ]
    assert (sights(revised), notes) == (
        [("Prague", 6)],
        ("Linz comes before Prague, and the trip is 3 nights longer.",),
    )


def test_a_second_reading_of_words_with_a_day_has_to_use_it(board, told, server):
    wrong = {"about": "every date", "action": "later", "by": "4 days"}
    revised, _ = told(board, "come back on the 8th", wrong, {"about": "last day", "action": "move", "to": "8 Jun"})
    assert frame(revised)[-1] == "Train Budapest → Munich, 8 Jun"
    assert "every mention" not in str(server.requests[-1]["response_format"])


def test_an_hour_limits_the_journeys_and_removes_none(board, told, server):
    server.answers["fill_change"] = {"set": [{"not_before": "900"}]}
    removal = {"about": "Train Munich → Prague", "action": "remove", "instead": None}
    limit = {"about": "Train Munich → Prague", "action": "change", "into": "not before 9am"}
    revised, notes = told(board, "no trains before 9am", removal, limit)
    hours = [step.arguments.get("not_before") for step in revised.steps if step.tool == "search_trains"]
    assert (hours, notes) == (["09:00"] * 3, ())


def test_a_number_that_no_change_took_is_told(board, told, server):
    server.answers["fill_change"] = {"set": [{"kind": "hostel"}]}
    change = {"about": "Hotel in Prague", "action": "change", "into": "hostel"}
    assert told(board, "a hostel under 35", change)[1] == ("No change accounts for “under 35”.",)


@pytest.mark.parametrize(
    ("words", "clocks"),
    [
        ("not before 9am", ["09:00"]),
        ("from 9.30 pm until 23:15", ["21:30", "23:15"]),
        ("12am or 12 p.m.", ["00:00", "12:00"]),
        ("9 amigos, 10.50 each, on 2027-06-02", []),
    ],
)
def test_only_what_can_be_nothing_else_is_a_time_of_day(words, clocks):
    assert Source(words).clocks == clocks


def test_something_new_goes_to_the_stop_that_is_named(board, told, server):
    server.answers["read_wishes"] = wish("thermal bath", "sights: thermal baths")
    change = {"about": "something new", "action": "add", "what": "thermal bath", "on": None, "town": "Budapest"}
    revised, _ = told(board, "a thermal bath in Budapest", change)
    assert [step.label for step in revised.steps if step.id not in board.order] == ["Thermal baths in Budapest"]
    assert [step.tool for step in revised.steps[-3:]] == ["find_sights", "search_trains", "book_train"]


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("hostels", ["hostel", "hostel"]),
        ("a hostel in Prague", ["hostel", None]),
        ("a hostel in Budapest", [None, "hostel"]),
    ],
)
def test_a_choice_is_for_every_stay_unless_the_words_name_a_stop(board, told, server, words, kinds):
    server.answers["fill_change"] = {"set": [{"kind": "hostel"}]}
    revised, notes = told(board, words, {"about": "Hotel in Prague", "action": "change", "into": "hostel"})
    assert ([step.arguments.get("kind") for step in revised.steps if step.tool == "search_stays"], notes) == (kinds, ())


@pytest.mark.parametrize(
    ("words", "first", "doubted"),
    [
        ("first class", [0, 1, 2], False),
        ("first class on the train out", [0], False),
        ("first class home", [2], True),
        ("first class, the return stays", [0], True),
        ("first class there but not back", [0], False),
    ],
)
def test_the_direction_is_that_of_the_words_and_a_finding_if_the_model_names_another(
    board, told, server, words, first, doubted
):
    server.answers["fill_change"] = {"set": [{"travel_class": "first"}]}
    revised, _ = told(board, words, {"about": "Train Munich → Prague", "action": "change", "into": "first class"})
    classes = [step.arguments.get("travel_class") for step in revised.steps if step.tool == "search_trains"]
    assert ([at for at, own in enumerate(classes) if own == "first"], bool(doubts(revised))) == (first, doubted)


def test_a_thing_that_the_words_spell_out_is_added_and_no_other_outing_becomes_it(board, told, server):
    server.answers |= {
        "fill_change": {"set": [{"cuisine": "local"}]},
        "read_wishes": wish("history tour", "tour: history"),
    }
    revised, _ = told(
        board, "a history tour", {"about": "Dinner in Prague", "action": "change", "into": "history tour"}
    )
    assert [step.tool for step in revised.steps if step not in board.steps] == ["search_tours", "book_tour"]


def test_a_thing_that_no_change_took_up_is_a_finding(board, told, server):
    server.answers["fill_change"] = {"set": [{"kind": "hostel"}]}
    revised, _ = told(board, "hostels and kayaking", {"about": "Hotel in Prague", "action": "change", "into": "hostel"})
    assert doubts(revised) == ["No change accounts for “kayaking”."]


def test_a_day_that_a_changed_outing_is_not_on_is_a_finding(board, told, server):
    server.answers["fill_change"] = {"set": [{"cuisine": "seafood"}]}
    change = {"about": "Dinner in Prague", "action": "change", "into": "seafood"}
    assert doubts(told(board, "seafood dinner on the 4th", change)[0]) == ["No change accounts for “the 4th”."]


def test_a_named_place_goes_to_the_stop_that_it_is_in(board, told, server):
    server.answers |= {"read_wishes": wish("Buda Castle", "sights: a named place"), "fill": {"name": "Buda Castle"}}
    server.answers["read_detail"] = {"answer": "Budapest"}
    change = {"about": "something new", "action": "add", "what": "Buda Castle", "on": None, "town": None}
    revised, _ = told(board, "we must see Buda Castle", change)
    assert [town for town, _ in sights(revised)] == ["Prague", "Budapest"]


def test_a_choice_is_taken_though_the_model_reads_a_change_to_every_date(board, told):
    revised, _ = told(board, "everyone vegetarian", {"about": "every date", "action": "later", "by": "1 day"})
    assert {step.arguments["diet"] for step in revised.steps if step.tool == "search_restaurants"} == {"vegetarian"}


@pytest.mark.parametrize(
    "reading",
    [
        {"about": "every date", "action": "later", "by": "1 day"},
        {"about": "every mention of Prague", "action": "replace", "with": "Budapest"},
    ],
)
def test_another_order_of_the_stops_is_asked_about_and_changes_nothing(board, told, reading):
    revised, notes = told(board, "swap the order, Budapest first", reading)
    assert (revised.steps, notes[0][-1]) == (board.steps, "?")


def test_a_large_number_is_not_added_to_the_party_without_a_word(board, told):
    revised, _ = told(board, "we're 13 now", {"about": "number of people", "action": "add", "count": 13, "from": None})
    assert doubts(revised) == ["I took 13 as more people. If that is everyone, say “13 in all”."]


def test_a_word_that_is_no_town_takes_the_place_of_none(board, told, server):
    revised, _ = told(board, "rather skip Prague", SKIP_PRAGUE | {"action": "replace", "with": "skip"}, SKIP_PRAGUE)
    assert frame(revised)[0] == "Train Munich → Budapest, 2 Jun"
    assert "number of people" not in str(server.requests[-1]["response_format"])


def test_what_is_so_already_is_said_to_be(board, told):
    _, notes = told(board, "home on the 6th", {"about": "last day", "action": "move", "to": "6 Jun"})
    assert notes == ("As I read it, the plan has that already.",)


def test_a_night_out_in_another_town_is_no_further_stop(board, told, server):
    further(server, "Vienna", "1 night")
    change = {"about": "something new", "action": "add", "what": "a night out", "on": None, "town": "Vienna"}
    revised, notes = told(board, "a night out in Vienna", change)
    assert (frame(revised), "day trip to Vienna" in notes[0]) == (frame(board), True)


def test_a_length_that_would_leave_a_stop_no_night_is_asked_about(board, told):
    changed, notes = told(board, "one night in each", WHOLE | {"length": "1 night"})
    assert (changed.steps, notes) == (
        board.steps,
        ("That would leave no night in Budapest. Which stay should change, and to how long?",),
    )


def test_a_length_for_no_stop_in_particular_is_the_whole_trips_and_a_finding(board, told):
    changed, _ = told(board, "5 nights in each", WHOLE | {"length": "5 nights"})
    assert doubts(changed) == ["“5 nights” is taken as the whole trip, and not each stop. For one stop, say its name."]
    assert doubts(told(board, "5 nights in Budapest", WHOLE | {"length": "5 nights"})[0]) == []


@pytest.mark.parametrize("day", ["2027-05-01", "2031-06-04"])
def test_an_instruction_is_followed_though_an_edit_has_made_a_stay_impossible(board, told, server, day):
    server.answers["read_wishes"] = wish("a market", "market")
    added = {"about": "something new", "action": "add", "what": "a market", "on": None}
    changed, _ = told(after(board, Edit("search_stays_1", "/check_out", day)), "add a market", added)
    assert "find_markets" in (step.tool for step in changed.steps)


def test_the_doubt_about_an_instruction_that_only_removes_a_step_is_a_finding(board, told):
    removal = {"about": "Hotel in Prague", "action": "remove", "instead": None}
    assert "No change accounts for “Sunday”." in doubts(told(board, "drop the Prague hotel on Sunday", removal)[0])


def test_each_stay_keeps_its_own_extras_when_all_gain_one(board, told, server):
    board = after(board, Edit("search_stays_1", "/amenities", ["gym"]), Edit("search_stays_2", "/amenities", ["spa"]))
    server.answers["fill_change"] = {"set": [{"amenities": "breakfast"}]}
    revised, _ = told(board, "with breakfast", {"about": "Hotel in Prague", "action": "change", "into": "breakfast"})
    extras = [step.arguments["amenities"] for step in revised.steps if step.tool == "search_stays"]
    assert extras == [["gym", "breakfast"], ["spa", "breakfast"]]


def first_class(board):
    trains = [step for step in board.steps if step.tool == "search_trains"]
    return [at for at, step in enumerate(trains) if step.arguments.get("travel_class") == "first"]


@pytest.mark.parametrize("day", ["on Friday", "on the 4th"])
def test_a_day_singles_out_its_own_journey_whichever_the_model_names(board, told, server, day):
    server.answers["fill_change"] = {"set": [{"travel_class": "first"}]}
    change = {"about": "Train Munich → Prague", "action": "change", "into": "first class"}
    assert first_class(told(board, f"first class {day}", change)[0]) == [1]


def test_a_choice_keeps_to_the_steps_that_are_selected(board, planner_for, server):
    change = {"about": "Train Munich → Prague", "action": "change", "into": "first class"}
    server.answers |= {"read_instruction": {"changes": [change]}, "fill_change": {"set": [{"travel_class": "first"}]}}
    proposal = refine(planner_for("small"), board, "first class", ["search_trains_1", "search_trains_3"])
    assert first_class(accepted(board, proposal)) == [0, 2]


def test_one_impossible_journey_does_not_let_a_second_through(board, told):
    board = after(board, Edit("search_trains_1", "/destination", "Munich"))
    change = {"about": "every mention of Budapest", "action": "replace", "with": "Munich"}
    revised, notes = told(board, "Munich instead of Budapest", change)
    assert (revised.steps, "end where it begins" in notes[0]) == (board.steps, True)


@pytest.mark.parametrize(
    ("words", "numbers"),
    [("tasks due today", set()), ("once we land on 9 Sept", {9}), ("due notti", {2}), ("sept jours", {7})],
)
def test_an_english_word_is_no_number_of_another_language(words, numbers):
    assert Source(words).numbers == numbers


@pytest.mark.parametrize(("words", "lengths"), [("200 a night", set()), ("90 per night, 3 nights", {3})])
def test_a_rate_is_no_length(words, lengths):
    assert Source(words).lengths == lengths


def test_a_diet_does_not_take_the_place_of_a_town(board, told):
    reading = {"about": "every mention of Munich", "action": "replace", "with": "Vegetarian"}
    revised, _ = told(
        board, "we are both vegetarian", reading, {"about": "every date", "action": "later", "by": "1 day"}
    )
    assert frame(revised) == frame(board)
    assert {step.arguments["diet"] for step in revised.steps if step.tool == "search_restaurants"} == {"vegetarian"}


@pytest.mark.parametrize(("words", "left"), [("wifi in both", ["wifi"]), ("no need for wifi", [])])
def test_an_extra_that_a_stay_has_goes_only_if_the_words_deny_it(board, planner_for, server, words, left):
    board = after(board, Edit("search_stays_1", "/amenities", ["wifi"])) if not left else board
    changes = [{"about": f"Hotel in {town}", "action": "change", "into": "wifi"} for town in ("Prague", "Budapest")]
    server.answers["read_instruction"] = {"changes": changes[: 1 + len(left)]}
    server.answers["fill_change"] = {"set": [{"amenities": "wifi"}]}
    proposal = refine(planner_for("small"), board, words)
    stays = [step for step in accepted(board, proposal).steps if step.tool == "search_stays"]
    assert [step.arguments.get("amenities", []) for step in stays] == [left, left]
    assert not [note for note in proposal.notes if "could not tell" in note]


def test_nach_is_no_night():
    assert [Source(own).counts_in("night") for own in ("nach Hamburg", "eine Nacht", "zwei Nächte")] == [
        False,
        True,
        True,
    ]


def test_a_choice_that_the_model_adds_to_the_words_own_is_not_made(board, told, server):
    server.answers["fill_change"] = {"set": [{"amenities": "wifi"}, {"kind": "apartment"}]}
    revised, _ = told(board, "wifi", {"about": "Hotel in Prague", "action": "change", "into": "apartment with wifi"})
    stay = revised.node("search_stays_1").step.arguments
    assert (stay["amenities"], stay.get("kind")) == (["wifi"], None)


@pytest.mark.parametrize(("words", "trains"), [("not before 2pm going out", 1), ("not before 2pm, we eat out late", 3)])
def test_an_hour_for_every_step_keeps_to_the_direction_that_the_words_name(board, told, server, words, trains):
    server.answers |= {"fill_change": {"set": [{"not_before": "14:00"}]}, None: yes_to("going out")}
    revised, _ = told(board, words, {"about": "every step", "action": "change", "into": "after 2pm"})
    timed = [step.id for step in revised.steps if "not_before" in step.arguments and step.tool == "search_trains"]
    assert timed == ["search_trains_1", "search_trains_2", "search_trains_3"][:trains]


@pytest.mark.parametrize(
    ("words", "refused"),
    [
        ("wifi, no pool", ["pool"]),
        ("wifi without a pool", ["pool"]),
        ("no pool but wifi", ["pool"]),
        ("Drop the pool and add wifi", ["pool"]),
        ("the pool isn't needed", ["pool"]),
        ("no wifi or pool", ["wifi", "pool"]),
        ("wifi and a pool, I don't mind the price", []),
    ],
)
def test_a_denial_reaches_only_what_it_is_about(words, refused):
    assert Source(words).refused(["wifi", "pool"]) == refused


@pytest.mark.parametrize("held", [[], ["wifi"], ["wifi", "pool"]])
def test_one_extra_is_wanted_and_another_refused_whatever_the_stay_has(board, told, server, held):
    board = after(board, Edit("search_stays_1", "/amenities", held)) if held else board
    server.answers["fill_change"] = {"set": [{"amenities": "wifi"}]}
    revised, _ = told(board, "wifi, no pool", {"about": "Hotel in Prague", "action": "change", "into": "wifi"})
    assert revised.node("search_stays_1").step.arguments["amenities"] == ["wifi"]


def test_a_count_beside_a_weekday_is_no_day_of_the_month(board, told, server):
    server.answers["fill_change"] = {"set": [{"min_stars": 4}]}
    change = {"about": "Hotel in Budapest", "action": "change", "into": "4 stars"}
    revised, _ = told(board, "4 stars from Wednesday", change)
    assert [step.arguments.get("min_stars") for step in revised.steps if step.tool == "search_stays"] == [4, None]


def test_a_sight_that_is_skipped_for_a_tour_goes_and_the_tours_reading_is_told(board, told, server):
    server.answers["read_wishes"] = wish("ghost tour", "tour: walking")
    server.answers[None] = yes_to("walking tour")
    sight = next(step.label for step in board.steps if step.arguments.get("name") == "Charles Bridge")
    change = {"about": sight, "action": "change", "into": "ghost tour"}
    revised, notes = told(board, "skip Charles Bridge, what about a ghost tour instead", change)
    assert (sights(revised), "search_tours" in (step.tool for step in revised.steps)) == ([], True)
    assert "“Ghost tour” is taken as: tour (walking)." in notes


@pytest.mark.parametrize(("words", "reflected"), [("no crossings after all", True), ("no castles after all", False)])
def test_a_step_that_goes_accounts_for_the_words_that_it_was_wished_in(board, planner_for, words, reflected):
    brief = brief_of(board.head)
    wishes = tuple(own.changed(said="crossings") for own in brief.trip.wishes)
    brief = brief.changed(trip=brief.trip.changed(wishes=wishes))
    board = replace(board, head=board.head.changed(brief=brief.model_dump(mode="json")))
    kept = [step for step in board.steps if step.arguments.get("name") != "Charles Bridge"]
    assert is_reflected(ChangingPlan(planner_for("small"), board, Source(words), kept), words) is reflected


def test_a_replacement_that_no_tool_does_is_named(board, told, server):
    server.answers["read_wishes"] = wish("snorkelling", "outdoors")
    sight = next(step.label for step in board.steps if step.arguments.get("name") == "Charles Bridge")
    change = {"about": sight, "action": "remove", "instead": "snorkelling"}
    revised, _ = told(board, "no Charles Bridge after all, but snorkelling", change)
    assert sights(revised) == []
    assert doubts(revised) == [f"No tool in the catalog does “snorkelling”, so nothing takes the place of “{sight}”."]


@pytest.mark.parametrize(
    ("words", "start"),
    [("on the way back we go to Vienna, not Munich", "Munich"), ("we start in Vienna, and go back there", "Vienna")],
)
def test_a_town_that_is_named_with_a_direction_changes_that_journey_alone(board, told, words, start):
    revised, _ = told(board, words, {"about": "every mention of Munich", "action": "replace", "with": "Vienna"})
    assert (frame(revised)[0].split()[1], frame(revised)[-1].split()[3]) == (start, "Vienna,")


def test_a_second_try_moves_no_days_that_the_words_do_not_count(board, told, server):
    server.answers["read_topics"] = {"asks": ["change"]}
    first = {"about": "every mention of Prague", "action": "replace", "with": "self-catering"}
    later = {"about": "every date", "action": "later", "by": "1 night"}
    assert told(board, "we cook every night", first, later)[0].steps == board.steps


def test_a_new_name_is_not_taken_for_the_old_ones_removal(board, told, server):
    server.answers["fill_change"] = {"set": [{"name": "(remove)"}]}
    change = {"about": "Landmarks in Prague: Charles Bridge", "action": "change", "into": "Vysehrad"}
    revised, _ = told(board, "The bridge is crowded. Vysehrad?", change)
    assert [step.arguments["name"] for step in revised.steps if "name" in step.arguments] == ["Vysehrad"]


@pytest.mark.parametrize(
    ("words", "prague", "budapest", "days"),
    [
        ("move a night from Budapest to Prague", "1 more", "1 fewer", (5, 6)),
        ("1 night in Prague will do, Budapest gets the rest", "1 in all", "the rest", (3, 6)),
        ("give Prague one of the Budapest nights", "1 more", "1 fewer", (5, 6)),
        ("3 nights in Prague and 4 in Budapest", "3 in all", "4 in all", (5, 9)),
    ],
)
def test_nights_are_shared_out_among_the_stops(board, told, server, words, prague, budapest, days):
    server.answers["read_nights"] = {"Prague": prague, "Budapest": budapest}
    revised, _ = told(board, words)
    assert frame(revised)[1:] == [
        f"Hotel in Prague, 2 Jun – {days[0]} Jun",
        f"Train Prague → Budapest, {days[0]} Jun",
        f"Hotel in Budapest, {days[0]} Jun – {days[1]} Jun",
        f"Train Budapest → Munich, {days[1]} Jun",
    ]
    assert doubts(revised) == []
    dinners = [
        own.day.day for own in schedule.schedule(revised.steps, revised.catalog, None) if "Dinner" in own.steps[0].label
    ]
    assert dinners[0] < days[0] <= dinners[1] < days[1]


def test_a_night_in_a_town_of_the_trip_is_no_outing(board, told, server):
    server.answers["read_nights"] = {"Prague": "1 more"}
    added = {"about": "something new", "action": "add", "what": "a night in Prague", "on": None, "town": "Prague"}
    revised, _ = told(board, "add a night in Prague", added)
    assert frame(revised)[1::2] == ["Hotel in Prague, 2 Jun – 5 Jun", "Hotel in Budapest, 5 Jun – 7 Jun"]


def test_a_stop_is_not_left_without_a_night(board, told, server):
    server.answers["read_nights"] = {"Prague": "2 fewer", "Budapest": "2 more"}
    revised, notes = told(board, "give Budapest 2 nights of Prague's")
    assert (revised.steps, "skip Prague" in notes[0]) == (board.steps, True)


@pytest.mark.parametrize(
    "words", ["max 25 a night in Prague, 20 in Budapest", "a jazz night in Prague, and a day on a tour in Budapest"]
)
def test_a_price_or_an_outing_is_no_length_of_a_stay(board, told, server, words):
    server.answers["read_nights"] = {"Prague": "1 more", "Budapest": "1 more"}
    assert frame(told(board, words)[0]) == frame(board)


def test_a_bare_number_for_the_other_stop_is_the_same_value(board, told, server):
    server.answers |= {
        "read_part": {"is": "wish"},
        "fill_change": lambda request: {"set": [{"max_price": 100 if "100" in asked(request) else 140}]},
    }
    first = {"about": "Hotel in Prague", "action": "change", "into": "max 100"}
    heads = {"about": "number of people", "action": "set to", "count": 140}
    revised, _ = told(board, "max 100 a night in Prague, 140 in Budapest", first, heads)
    stays = [step.arguments for step in revised.steps if step.tool == "search_stays"]
    assert [(own["max_price"], own["guests"]) for own in stays] == [(100, 2), (140, 2)]
    assert doubts(revised) == []


def test_a_town_argument_takes_no_phrase_and_no_stay_is_near_its_own_town(board, told, server):
    server.answers["fill_change"] = {"set": [{"origin": "quiet seats from Prague"}]}
    change = {"about": "Train Prague → Budapest", "action": "change", "into": "quiet seats"}
    assert told(board, "quiet seats from Prague", change)[0].steps == board.steps
    server.answers["fill_change"] = {"set": [{"near": "Prague"}]}
    change = {"about": "Hotel in Prague", "action": "change", "into": "close to Prague"}
    assert told(board, "sleep close to Prague", change)[0].steps == board.steps


def dropping(server, *names):
    changes = [{"about": name, "action": "remove", "instead": None} for name in names]
    replies = iter([changes])
    server.answers["read_instruction"] = lambda _: {"changes": next(replies, [])}


def test_stays_that_go_in_other_words_go_together(board, planner_for, server):
    dropping(server, "Hotel in Prague", "Hotel in Budapest")
    revised = accepted(board, refine(planner_for("small"), board, "take the accommodation out"))
    assert frame(revised) == frame(board)[::2]


def test_a_towns_name_is_no_reason_to_drop_a_step(board, planner_for, server):
    dropping(server, "Hotel in Prague", "Train Prague → Budapest")
    server.answers["read_topics"] = {"asks": ["add"]}
    assert refine(planner_for("small"), board, "a boat tour in Prague").changes == ()


@pytest.mark.parametrize(("words", "stop"), [("an airport taxi", 1), ("an airport transfer in Budapest", 2)])
def test_a_transfer_is_for_the_stop_that_is_named_or_else_the_first(board, told, server, words, stop):
    board, _ = told(board, "fly there", {"about": "every step", "action": "change", "into": "flight"})
    server.answers["read_wishes"] = wish("airport transfer", "airport transfer")
    del server.answers["fill"]
    added = {"about": "something new", "action": "add", "what": "airport transfer", "on": None, "town": None}
    revised, _ = told(board, words, added)
    (transfer,) = (step for step in revised.steps if step.tool == "book_airport_transfer")
    assert set(transfer.feeders()) == {f"search_flights_{stop}", f"book_stay_{stop}"}
    assert not any(transfer.questions())


@pytest.mark.parametrize("lengths", ["Prague 2 nights then Budapest 3 nights", "2 nights Prague 3 nights Budapest"])
def test_a_length_belongs_to_the_city_that_it_stands_beside(board, planner_for, server, lengths):
    server.answers["read_stops"] |= {
        city: {"by": "train", "length": f"{nights} nights"} for city, nights in (("Prague", 3), ("Budapest", 2))
    }
    board = Board.new(f"From Munich by train on 2 June 2027: {lengths}", board.catalog, board.head.context)
    board = accepted(board, draft(planner_for("small"), board))
    assert frame(board)[1::2] == ["Hotel in Prague, 2 Jun – 4 Jun", "Hotel in Budapest, 4 Jun – 7 Jun"]


def test_a_later_start_keeps_the_day_home_that_is_named(board, told):
    later, home = {"about": "every date", "action": "later", "by": "1 day"}, {"about": "last day", "action": "move"}
    revised, _ = told(board, "start a day later but still be home on the 6th", later, home | {"to": "6 Jun"})
    assert frame(revised) == ["Train Munich → Prague, 3 Jun", "Hotel in Prague, 3 Jun – 4 Jun", *frame(board)[2:]]
    assert doubts(revised) == []


def test_a_town_in_place_of_a_stop_takes_its_nights_and_doubts_its_sights(board, told, server):
    further(server, "Brno", "1 night")
    server.answers["read_nights"] = {"Brno": "1 more"}
    revised, _ = told(board, "go to Brno instead of Prague, with 1 night more", LONGER)
    assert frame(revised)[1::2] == ["Hotel in Brno, 2 Jun – 5 Jun", "Hotel in Budapest, 5 Jun – 7 Jun"]
    assert doubts(revised) == ["“Charles Bridge” was for Prague, and may not be in Brno."]


def test_news_of_who_travels_is_followed_and_a_head_count_said_twice_counts_once(board, told, server):
    server.answers |= {"read_part": {"is": "remark"}, "fill_change": {"set": [{"step_free": True}]}}
    heads = {"about": "number of people", "action": "set to", "count": 3}
    step_free = {"about": "every step", "action": "change", "into": "step-free"}
    revised, _ = told(board, "we are 3 now, gran can't do stairs", heads, step_free)
    assert {step.arguments.get("step_free") for step in revised.steps if step.tool == "search_stays"} == {True}
    server.answers["read_part"] = {"is": "wish"}
    revised, _ = told(
        board, "we are 3 now, as gran joins us", heads, heads | {"action": "add", "count": 1, "from": None}
    )
    assert (brief_of(revised.head).trip.people, doubts(revised)) == (3, [])


def test_a_part_of_the_day_that_is_not_taken_up_is_told(board, told):
    move = {"about": "Train Budapest → Munich", "action": "move", "to": "7 Jun"}
    revised, _ = told(board, "home on the 7th in the afternoon", move)
    assert doubts(revised) == ["No change accounts for “afternoon”."]


def test_who_drives_needs_no_ticket(board, told):
    revised, notes = told(board, "we'll drive", {"about": "every step", "action": "change", "into": "drive"})
    assert (frame(revised), notes) == (frame(board)[1::2], ("You go by car, for which no ticket is planned.",))


def test_an_outing_is_found_by_the_words_of_its_wish(board, told):
    revised, _ = told(board, "do the bridge on the 2nd", {"about": "Dinner in Prague", "action": "move", "to": "2 Jun"})
    assert sights(revised) == [("Prague", 2)]


def test_a_change_to_a_booking_says_what_it_books(board):
    change = SetValue(step="book_train_2", pointer="/traveller_name", before=(), after=("Jo",))
    assert describe(board, change).startswith("Change “Book the train” for “Train Prague → Budapest, 4 Jun")


@pytest.mark.parametrize("about", ["Train Munich → Prague", "first day"])
@pytest.mark.parametrize(("words", "day"), [("leave on 20 June", 20), ("push the whole thing to 3 June", 3)])
def test_a_first_day_past_the_end_or_for_the_whole_trip_takes_all_along(board, told, about, words, day):
    revised, _ = told(board, words, {"about": about, "action": "move", "to": f"{day} Jun"})
    assert frame(revised)[::2] == [
        f"Train Munich → Prague, {day} Jun",
        f"Train Prague → Budapest, {day + 2} Jun",
        f"Train Budapest → Munich, {day + 4} Jun",
    ]


def test_what_is_dropped_in_other_words_is_not_added_again(board, told, server):
    server.answers["read_wishes"] = wish("museum", "sights: museums")
    server.answers[None] = yes_to("cancel, drop")
    dropped = {"about": "Landmarks in Prague: Charles Bridge", "action": "remove", "instead": None}
    revised, _ = told(board, "drop that old museum, we've been", dropped)
    assert set(revised.order) < set(board.order)


def test_a_late_hour_of_travel_that_no_step_has_is_told(board, planner_for, server):
    server.answers["read_route"] |= {"when": "2 June 2027 evening"}
    board = Board.new(GOAL.replace("2027", "2027 evening"), board.catalog, board.head.context)
    assert "2027 evening" in doubts(accepted(board, draft(planner_for("small"), board)))[0]


def test_so_many_nights_each_are_not_shared_out_otherwise(board, planner_for, server):
    server.answers["read_stops"] |= {
        city: {"by": "train", "length": length} for city, length in (("Prague", "2 days"), ("Budapest", "5 days"))
    }
    again = Board.new(GOAL, board.catalog, board.head.context)
    assert frame(accepted(again, draft(planner_for("small"), again))) == frame(board)


@pytest.mark.parametrize(
    ("when", "days"),
    [("the 27th to the 3rd", ("27 Feb", "3 Mar")), ("the 18th to the 22nd next month", ("18 Mar", "22 Mar"))],
)
def test_a_day_without_a_month_is_the_coming_one(board, planner_for, server, when, days):
    start, end = (f"{own.split()[0]} Jun" for own in days)
    server.answers["read_route"] |= {"when": when, "start": start, "end": end}
    board = Board.new(GOAL.replace("2 June 2027", when), board.catalog, board.head.context)
    board = accepted(board, draft(planner_for("small"), board))
    assert frame(board)[::4] == [f"Train Munich → Prague, {days[0]}", f"Train Budapest → Munich, {days[1]}"]
    assert "names no month" in brief_of(board.head).trip.guessed["first_day"]


def test_the_kind_of_a_new_outing_points_to_no_old_one(board, told, server):
    server.answers["read_wishes"] = wish("bike tour", "tour: bike")
    added = {"about": "something new", "action": "add", "what": "bike tour", "on": None, "town": None}
    board, _ = told(board, "add a bike tour", added)
    dropped = {"about": "Dinner in Prague", "action": "remove", "instead": None}
    revised, _ = told(board, "no eating out before the tour", dropped)
    assert set(board.order) - set(revised.order) == {"search_restaurants_1"}
