"""Instructions on a trip of several stops: their order, an exception, the budget, and what the model is offered."""

import pytest

from plancanvas.domain.boards.commands import Edit, Lock, accepted
from plancanvas.domain.boards.trip_commands import SetContext
from plancanvas.domain.plans.brief import brief_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.recounting import recounts
from plancanvas.planner.instructions.spending import clauses_on_the_budget
from plancanvas.planner.instructions.values import is_a_town
from plancanvas.planner.refine import refine
from plancanvas.planner.trips.wishes import named_day
from tests.scripted import asked, wish
from tests.stops import doubts, frame, sights
from tests.trips import after

EVERYWHERE = {"about": "every step", "action": "change"}


def hostel(request):
    return {"set": [{"lodging_kind" if "lodging_kind" in asked(request) else "kind": "hostel"}]}


def stays(board, name):
    return [step.arguments.get(name) for step in board.steps if step.tool == "search_stays"]


def test_in_another_order_each_stop_keeps_its_nights_its_values_and_its_outings(two_stops, told, server):
    server.answers["read_order"] = {"order": ["Budapest", "Prague"]}
    board, notes = told(after(two_stops, Edit("search_stays_2", "/kind", "hostel")), "Budapest first please")
    assert frame(board) == [
        "Train Munich → Budapest, 2 Jun",
        "Hostel in Budapest, 2 Jun – 4 Jun",
        "Train Budapest → Prague, 4 Jun",
        "Hotel in Prague, 4 Jun – 6 Jun",
        "Train Prague → Munich, 6 Jun",
    ]
    assert (sights(board), doubts(board), notes) == ([("Prague", 5)], [], ("The order is now Budapest, Prague.",))
    assert [stop.city for stop in brief_of(board.head).trip.stops] == ["Budapest", "Prague"]


@pytest.mark.parametrize("order", [None, ["Prague", "Budapest"], ["Budapest"], ["Budapest", "Budapest"]])
def test_what_is_no_other_order_changes_none(two_stops, told, server, order):
    server.answers["read_order"] = {"order": order}
    assert told(two_stops, "we must be in Budapest before dark")[0].steps == two_stops.steps


def test_a_lock_keeps_the_order(two_stops, told, server):
    server.answers["read_order"] = {"order": ["Budapest", "Prague"]}
    locked = after(two_stops, Lock("search_stays_1", "", True))
    board, notes = told(locked, "the other way round")
    assert (board.steps, "has a lock" in notes[0]) == (locked.steps, True)


@pytest.mark.parametrize(
    "words",
    [
        "hostels except in Prague",
        "hostels everywhere but Prague",
        "hostels (apart from Prague)",
        "hostels but leave Prague as is",
    ],
)
@pytest.mark.parametrize("about", ["every step", "Hotel in Budapest"])
def test_an_exception_is_left_as_it_is(two_stops, told, server, words, about):
    server.answers["fill_change"] = hostel
    board, _ = told(two_stops, words, {"about": about, "action": "change", "into": "hostel"})
    assert (stays(board, "kind"), doubts(board)) == ([None, "hostel"], [])


@pytest.mark.parametrize(
    ("exception", "kept"), [("the way home", "Budapest → Munich"), ("Prague to Budapest", "Prague → Budapest")]
)
def test_an_excepted_journey_keeps_its_way(two_stops, told, exception, kept):
    board, _ = told(two_stops, f"go by coach except for {exception}", EVERYWHERE | {"into": "coach"})
    assert [own.partition(",")[0] for own in frame(board) if "→" in own] == [f"Train {kept}"]
    assert sum(step.tool == "search_coaches" for step in board.steps) == 2


def test_an_exception_that_names_no_step_is_told(two_stops, told, server):
    server.answers["fill_change"] = hostel
    board, _ = told(two_stops, "hostels except when it rains", EVERYWHERE | {"into": "hostel"})
    assert "“except when it rains” names no town or journey of the plan" in " ".join(doubts(board))


def test_what_is_refused_in_a_town_does_not_skip_it(two_stops, told):
    board, _ = told(two_stops, "no breakfast in Prague", {"about": "every mention of Prague", "action": "skip"})
    assert frame(board) == frame(two_stops)


@pytest.mark.parametrize(
    ("words", "read", "budget"),
    [
        ("budget is 3000 euros", "3000 EUR", {"amount": 3000, "currency": "EUR"}),
        ("we can't spend more than £900", "900 GBP", {"amount": 900, "currency": "GBP"}),
        ("make it 700 each in total", "700 USD each", {"amount": 1400, "currency": "CHF"}),
        ("raise the budget by 300", "300 EUR", {"amount": 1000, "currency": "CHF"}),
        ("we can spend 200 more", "200 EUR", {"amount": 1000, "currency": "CHF"}),
    ],
)
def test_a_whole_budget_is_set_in_the_currency_that_is_meant(two_stops, told, server, words, read, budget):
    server.answers["read_wishes"] = {"wishes": [{"budget": read}]}
    board = after(two_stops, SetContext(two_stops.head.context | {"budget": {"amount": 1000, "currency": "CHF"}}))
    revised, notes = told(board, words)
    assert (revised.head.context["budget"], revised.steps) == (budget, board.steps)
    assert ("The budget becomes" in notes[-1]) == (budget["amount"] != 1000)


def test_a_budget_comes_with_the_other_changes(two_stops, told, server):
    server.answers["read_wishes"] = {"wishes": [{"budget": "3000 EUR"}]}
    board, _ = told(two_stops, "go by coach, our budget is 3000 euros", EVERYWHERE | {"into": "coach"})
    assert (board.head.context["budget"]["amount"], frame(board), doubts(board)) == (3000, frame(two_stops)[1::2], [])


def test_a_way_that_nobody_named_is_doubted(two_stops, told):
    board, _ = told(two_stops, "no slow trains", EVERYWHERE | {"into": "coach"})
    assert "is taken as going by coach, which it does not say" in " ".join(doubts(board))


@pytest.mark.parametrize(
    ("words", "about", "first"),
    [
        ("leave on the 4th instead, same length", "last day", 4),
        ("leave on the 4th instead, same length", "Train Munich → Prague", 4),
        ("home on the 4th, same number of nights", "last day", 31),
    ],
)
def test_a_trip_of_the_same_length_moves_whole(two_stops, told, words, about, first):
    board, _ = told(two_stops, words, {"about": about, "action": "move", "to": "4 Jun"})
    trip = brief_of(board.head).trip
    assert (trip.first_day.day, [stop.nights for stop in trip.stops], doubts(board)) == (first, [2, 2], [])


def test_what_is_not_understood_is_read_as_a_wish_about_the_stays(two_stops, told, server):
    server.answers |= {None: "Yes", "read_wishes": wish("dorm beds", "lodging: hostel")}
    assert stays(told(two_stops, "dorm beds are fine")[0], "kind") == ["hostel", "hostel"]


def test_a_small_word_is_no_town():
    assert list(filter(is_a_town, ["no", "of", "are", "Ulm", "nice"])) == ["Ulm", "nice"]


def test_a_sum_for_one_thing_is_no_budget(two_stops):
    said = Source("spend up to 150 on the hotel, a budget hostel for 100; 900 in total")
    assert clauses_on_the_budget(two_stops.catalog, said) == ["900 in total"]


def test_of_two_head_counts_only_the_one_that_the_words_have_stands(two_stops, server, planner_for):
    people = {"about": "number of people", "from": None}
    changes = [people | {"action": "subtract", "count": 1}, people | {"action": "add", "count": 2}]
    server.answers["read_instruction"] = {"changes": changes}
    board = accepted(two_stops, refine(planner_for("small"), two_stops, "one has dropped out and two are vegan"))
    assert stays(board, "guests") == [1, 1]


def test_a_journey_that_is_dropped_is_not_dropped_again(two_stops, told):
    home, out = ({"about": f"Train {own}", "action": "remove"} for own in ("Budapest → Munich", "Munich → Prague"))
    board, _ = told(two_stops, "scrap the train home, we are going on by ourselves", home, out)
    assert frame(board) == frame(two_stops)[:-1]


def test_a_refused_kind_that_the_plan_lacks_changes_nothing(two_stops, told, server):
    server.answers["fill_change"] = {"set": [{"kind": "apartment"}]}
    change = {"about": "Hotel in Prague", "action": "change", "into": "apartment"}
    assert told(two_stops, "I'd rather not stay in hostels", change)[0].steps == two_stops.steps


@pytest.mark.parametrize(
    ("words", "day"),
    [("on the first night", 2), ("our last evening", 5), ("on the last day", 6), ("the first night in Budapest", 4)],
)
def test_the_first_and_the_last_night_are_days_of_the_trip_or_of_its_stop(two_stops, words, day):
    assert named_day(Source(f"a dinner {words}"), brief_of(two_stops.head).trip).day == day


def test_a_kind_of_stay_that_the_model_passes_over_is_set(two_stops, told, server):
    server.answers["fill_change"] = {"set": [{"amenities": "kitchen"}]}
    change = {"about": "Hotel in Prague", "action": "change", "into": "apartment with a kitchen"}
    board, _ = told(two_stops, "we'd prefer an apartment with a kitchen", change)
    assert (stays(board, "kind"), stays(board, "amenities")) == (["apartment"] * 2, [["kitchen"]] * 2)


def test_a_thing_that_is_dropped_is_no_person(planner_for, server):
    server.answers["read_company"] = {"somebody": "drops out"}
    assert [recounts(planner_for("small"), Source(f"drop {own}")) for own in ("the tour", "Jo")] == [False, True]


def test_a_choice_in_the_models_gist_alone_is_not_set_beside_an_hour(two_stops, told, server):
    server.answers["fill_change"] = {"set": [{"not_before": "08:00"}, {"step_free": True}]}
    board, _ = told(two_stops, "no trains before 8am", EVERYWHERE | {"into": "step-free"})
    assert (board.steps[0].arguments["not_before"], stays(board, "step_free")) == ("08:00", [None, None])


def test_an_exception_that_a_move_of_all_days_breaks_is_told(two_stops, told):
    later = {"about": "every date", "action": "later", "by": "1 day"}
    board, _ = told(two_stops, "everything a day later except the way home", later)
    assert "changes too, though it is the exception" in " ".join(doubts(board))


def test_a_whole_group_that_comes_home_later_does_not_move_the_start(two_stops, told):
    board, _ = told(
        two_stops, "the whole group goes home on the 7th", {"about": "last day", "action": "move", "to": "7 Jun"}
    )
    assert (frame(board)[0], frame(board)[-1]) == ("Train Munich → Prague, 2 Jun", "Train Budapest → Munich, 7 Jun")


def test_a_hotel_is_no_slip_for_a_hostel(two_stops, told, server):
    server.answers |= {"fill_change": {"set": [{"kind": "hostel"}, {"budget": "luxury"}]}}
    server.answers[None] = lambda request: "Yes" if "Search: luxury" in asked(request) else "No"
    change = {"about": "Hotel in Prague", "action": "change", "into": "fancy hotel"}
    board, _ = told(two_stops, "make the Prague hotel a fancy one", change)
    assert (stays(board, "kind"), stays(board, "budget")) == ([None, None], ["luxury", None])


def test_words_that_no_value_is_found_for_are_a_wish_for_that_towns_stay(two_stops, told, server):
    luxury = {"wishes": [{"want": "fancy hotel", "label": "lodging: luxury"}]}
    server.answers |= {"fill_change": {"set": []}, "read_wishes": luxury}
    server.answers[None] = lambda request: "Yes" if "Search: luxury" in asked(request) else "No"
    change = {"about": "Hotel in Budapest", "action": "change", "into": "fancy hotel"}
    assert stays(told(two_stops, "make the Budapest hotel a fancy one", change)[0], "budget") == [None, "luxury"]
