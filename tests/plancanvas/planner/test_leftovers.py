"""Instructions with several requests and remarks, of which a small model follows one."""

import pytest

from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.commands import Edit, Lock, accepted
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.refine import refine
from tests.scripted import asked, purpose, wish
from tests.trips import BOOK, FLIGHT, HOTEL, TOUR, after, arguments, trip

NO_TOUR = {"about": "Food tour in Lisbon", "action": "remove", "instead": None}
STARS = {"about": "Hotel in Lisbon", "action": "change", "into": "4 stars"}
ONE_MORE = {"about": "number of people", "action": "add", "count": 1, "from": None}


def cabin(name):
    return {"about": "Flight Berlin → Lisbon", "action": "change", "into": name}


@pytest.fixture
def told(server, planner_for):
    def follow(words, first, alone=(), remarks=(), values=(), board=None):
        """The model reads `first` in all the words, and in a part what `alone` has for it."""

        def read(request):
            said = asked(request).rpartition("Instruction: ")[2]
            return {"changes": first if said == words else dict(alone).get(said, [])}

        server.answers |= {
            "read_instruction": read,
            "read_part": lambda request: {"is": "remark" if asked(request) in remarks else "wish"},
            "fill_change": lambda request: {"set": [own for cue, own in values if asked(request).endswith(f"({cue})")]},
            None: "Yes",
        }
        board = board or trip()
        proposal = refine(planner_for("small"), board, words)
        return accepted(board, proposal), proposal.notes

    return follow


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("drop the tour and get us a taxi", ["drop the tour", "and get us a taxi"]),
        ("Jo and her brother come too", ["Jo and her brother come too"]),
        ("Lena broke her ankle and is staying home", ["Lena broke her ankle and is staying home"]),
        ("80. and what else is there", ["80", "and what else is there"]),
        ("am 12. Mai", ["am 12. Mai"]),
        ("a pool and breakfast", ["a pool and breakfast"]),
        ("in the afternoon as she sleeps in, please", ["in the afternoon"]),
        ("list the forms so I can check them", ["list the forms"]),
        ("Jo has a car so we can drop the rental", ["Jo has a car", "so we can drop the rental"]),
        ("the boiler broke so that one's urgent", ["the boiler broke", "so that one's urgent"]),
        ("only those since Monday", ["only those since Monday"]),
        (
            "call it 'Buy eggs, milk and some more tea'. due Friday",
            ["call it 'Buy eggs, milk and some more tea'", "due Friday"],
        ),
        ("skip the tour because it rains and add a museum", ["skip the tour", "and add a museum"]),
        ("by coach... no wait, by train", ["no wait", "by train"]),
        ("the way out can stay as it is", ["the way out can stay as it is"]),
    ],
)
def test_an_instruction_falls_into_the_parts_that_may_each_ask_for_something(words, parts):
    assert parts_of(Source(words)) == parts


def test_a_request_that_was_passed_over_is_followed_by_itself(told):
    alone, values = {"and at least 4 stars": [STARS]}, [("4 stars", {"min_stars": 4})]
    board, notes = told("skip the tour and at least 4 stars", [NO_TOUR], alone, values=values)
    assert (TOUR in board.order, arguments(board, HOTEL)["min_stars"], notes) == (False, 4, ())


def test_parts_are_followed_where_the_whole_was_not_understood(told):
    board, notes = told("oh well. skip the tour", [], {"skip the tour": [NO_TOUR]}, remarks=["oh well"])
    assert (TOUR in board.order, notes) == (False, ())


def test_a_remark_and_its_number_are_no_finding_but_are_named(told):
    board, notes = told("skip the tour, we did 3 last year", [NO_TOUR], remarks=["we did 3 last year"])
    assert notes == ("If “we did 3 last year” asks for more than is listed here, send that by itself.",)
    assert not list(doubts(board.plan, board.catalog))


def test_a_request_that_leads_nowhere_by_itself_is_a_finding(told):
    assert told("skip the tour, then phone my boss", [NO_TOUR])[1] == ("No change accounts for “then phone my boss”.",)


def test_a_second_reading_with_nothing_of_its_words_changes_nothing(told):
    alone, values = {"treat us a bit": [cabin("business")]}, [("business", {"cabin": "business"})]
    board, notes = told("skip the tour, treat us a bit", [NO_TOUR], alone, values=values)
    assert (arguments(board, FLIGHT)["cabin"], notes) == ("economy", ("No change accounts for “treat us a bit”.",))


def test_what_was_taken_back_does_not_return(told):
    values = [(name, {"cabin": name}) for name in ("business", "first")]
    board, _ = told("business. or rather, first", [cabin("first")], {"business": [cabin("business")]}, values=values)
    assert arguments(board, FLIGHT)["cabin"] == "first"


def test_a_person_is_not_counted_twice(told):
    board, notes = told("Jo is in, count her in", [ONE_MORE], {"Jo is in": [ONE_MORE], "count her in": [ONE_MORE]})
    assert (arguments(board, HOTEL)["guests"], notes) == (3, ())


def test_a_lock_is_told_of_once_and_not_tried_again(told, server):
    locked = after(trip(), Lock(TOUR, "", True))
    board, notes = told("oh well, skip the tour", [NO_TOUR], board=locked)
    assert (board.steps, len(notes), "lock" in notes[0]) == (locked.steps, 1, True)
    assert "read_part" not in map(purpose, server.requests)


def test_a_day_is_not_added_twice(told):
    moved = {"about": "Flight Berlin → Lisbon", "action": "move", "to": "Thursday"}
    later = {"about": "every date", "action": "later", "by": "1 day"}
    board, notes = told("fly on Thursday, that is 1 day later", [moved], {"that is 1 day later": [later]})
    assert (arguments(board, FLIGHT)["date"], "“that is 1 day later”" in notes[0]) == ("2027-05-13", True)


def test_news_of_somebody_who_joins_is_no_remark(told):
    words, news = "skip the tour. Jo is in", "Jo is in"
    board, _ = told(words, [NO_TOUR, ONE_MORE], {news: [ONE_MORE]}, remarks=[news])
    assert arguments(board, HOTEL)["guests"] == 3


def test_words_after_a_new_outing_are_about_it(told, server):
    server.answers["read_wishes"] = wish("a hike", "outdoors: hiking")
    script = server.script
    server.script = lambda own: {"set": [{"difficulty": "easy"}]} if purpose(own) == "fill_change" else script(own)
    hike = {"about": "something new", "action": "add", "what": "a hike", "on": None, "town": None}
    board, notes = told("add a hike, keep it easy", [hike])
    assert ([step.arguments.get("difficulty") for step in board.steps if "outdoor" in step.tool], notes) == (
        ["easy"],
        (),
    )


def test_the_one_request_may_be_followed_in_other_words(told):
    board, _ = told("food bores us, lass das bitte weg", [NO_TOUR], remarks=["food bores us"])
    assert (TOUR in board.order, list(doubts(board.plan, board.catalog))) == (False, [])


def test_a_part_that_counts_no_days_takes_none_away(told):
    shorter = {"about": "length of the trip", "action": "end earlier", "by": "1 night"}
    board, _ = told("skip the tour, we rest that night", [NO_TOUR], {"we rest that night": [shorter]})
    assert arguments(board, HOTEL)["check_out"] == "2027-05-14"


def test_nobody_joins_by_a_part_that_is_hardly_about_people(told, server):
    script = server.script
    server.script = lambda request: script(request) if purpose(request) else "No"
    board, _ = told("skip the tour, my firm pays for it", [NO_TOUR], {"my firm pays for it": [ONE_MORE]})
    assert arguments(board, HOTEL)["guests"] == 2


def test_a_part_that_the_plan_now_keeps_to_is_no_finding(told):
    by_rail = cabin("train")
    alone = {"we love the rails": [by_rail | {"about": "Train Berlin → Lisbon"}]}
    board, notes = told("take the train, we love the rails", [by_rail], alone)
    assert (board.steps[0].tool, [note for note in notes if "rails" in note]) == ("search_trains", [])


def test_a_head_count_that_is_read_twice_but_not_stated_is_followed_with_a_doubt(told, server):
    script = server.script
    server.script = lambda request: script(request) if purpose(request) else "No"
    board, notes = told("skip the tour. our aunt wants in", [NO_TOUR, ONE_MORE], {"our aunt wants in": [ONE_MORE]})
    doubt = "“our aunt wants in” is taken as a change in how many travel, which it may not be."
    assert (arguments(board, HOTEL)["guests"], notes) == (3, (doubt,))


@pytest.mark.parametrize(
    ("words", "name", "is_taken"),
    [
        ("Marc wants in", "Marc", False),
        ("Marc", "Marc", True),
        ("the name is Marc", "Marc", True),
        ("put Marc Roy", "Marc Roy", True),
    ],
)
def test_a_first_name_among_other_words_goes_on_no_booking(told, server, words, name, is_taken):
    server.answers["fill"] = {"traveller_name": name}
    board = after(trip(), Edit(BOOK, "/traveller_name", {"$ask": "Whose name goes on the booking?"}))
    assert (arguments(told(words, [], board=board)[0], BOOK)["traveller_name"] == name) == is_taken
