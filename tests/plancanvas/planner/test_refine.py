import pytest

from plancanvas.checks.boards import findings_of
from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.boards.changes import SetValue
from plancanvas.domain.boards.commands import (
    Accept,
    AddCandidates,
    AddToPlan,
    Connect,
    Decline,
    Edit,
    Lock,
    Propose,
    accepted,
)
from plancanvas.domain.boards.editing import carry_out
from plancanvas.domain.boards.trip_commands import SetContext, SetPrice
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.plans.plan import Price, Step
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers
from plancanvas.errors import Refused
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.refine import refine
from tests.scripted import call, link, purpose, wish
from tests.trips import BOOK, BUSINESS, FLIGHT, HOTEL, TOUR, TRAIN, after, arguments, candidate, trip


def outcome(planner, board, instruction, scope=None):
    """Each value that accepting the whole proposal changes; None for a removed step, and "new" for an added one."""
    proposal = refine(planner, board, instruction, scope)
    revised = after(board, Propose(proposal), Accept({c.key for c in proposal.changes})) if proposal.changes else board
    changed = {name: None for name in board.order if name not in revised.order}
    for step in revised.steps:
        if step.id not in board.order:
            changed[step.tool] = "new"
            continue
        for pointer in pointers.differences(arguments(board, step.id), step.arguments):
            changed[step.id + pointer] = pointers.get(step.arguments, pointer)
        changed |= {f"{step.id} after": step.after} if step.after != board.node(step.id).step.after else {}
    return changed


FLYING, STAYING, TOURING = "Flight Berlin → Lisbon", "Hotel in Lisbon", "Food tour in Lisbon"


@pytest.mark.parametrize(
    ("instruction", "change", "values", "expected"),
    [
        (
            "One more night",
            {"about": "length of the trip", "action": "end later", "by": "1 night"},
            {},
            {f"{HOTEL}/check_out": "2027-05-15"},
        ),
        (
            "Set off two days sooner",
            {"about": "length of the trip", "action": "start earlier", "by": "2 days"},
            {},
            {f"{FLIGHT}/date": "2027-05-10", f"{HOTEL}/check_in": "2027-05-10"},
        ),
        (
            "A week later",
            {"about": "every date", "action": "later", "by": "1 week"},
            {},
            {f"{FLIGHT}/date": "2027-05-19", f"{HOTEL}/check_in": "2027-05-19", f"{HOTEL}/check_out": "2027-05-21"},
        ),
        (
            "Make it 5 nights",
            {"about": "length of the trip", "action": "set to", "length": "5 nights"},
            {},
            {f"{HOTEL}/check_out": "2027-05-17"},
        ),
        (
            "A private tour on the 13th",
            {"about": TOURING, "action": "change", "into": "private"},
            {"private": True, "date": "2027-05-13"},
            {f"{TOUR}/private": True, f"{TOUR}/date": "2027-05-13"},
        ),
        ("Home 3 days sooner", {"about": "length of the trip", "action": "end earlier", "by": "3 days"}, {}, {}),
        (
            "Arrive on Tuesday",
            {"about": "first day", "action": "move", "to": "Tuesday"},
            {},
            {f"{FLIGHT}/date": "2027-05-11", f"{HOTEL}/check_in": "2027-05-11"},
        ),
        (
            "Go by bus",
            {"about": FLYING, "action": "change", "into": "bus"},
            {},
            {FLIGHT: None, BOOK: None, "search_coaches": "new"},
        ),
        ("A bit later", {"about": "every date", "action": "later", "by": "5 days"}, {}, {}),
        (
            "My brother is coming too",
            {"about": "number of people", "action": "add", "count": 1, "from": None},
            {},
            {f"{FLIGHT}/travellers": 3, f"{HOTEL}/guests": 3, f"{TOUR}/travellers": 3},
        ),
        (
            "My mother joins from Thursday",
            {"about": "number of people", "action": "add", "count": 1, "from": "Thursday"},
            {},
            {f"{HOTEL}/guests": 3, f"{TOUR}/travellers": 3},
        ),
        ("Nobody goes", {"about": "number of people", "action": "subtract", "count": 2, "from": None}, {}, {}),
        ("Cancel the flight", {"about": FLYING, "action": "remove"}, {}, {FLIGHT: None, BOOK: None}),
        (
            "Take the train",
            {"about": FLYING, "action": "change", "into": "train"},
            {},
            {FLIGHT: None, BOOK: None, "search_trains": "new", "book_train": "new"},
        ),
        ("Tour after the hotel", {"about": TOURING, "action": "wait", "for": STAYING}, {}, {f"{TOUR} after": (HOTEL,)}),
        (
            "Tour on Thursday",
            {"about": TOURING, "action": "move", "to": "Thursday"},
            {},
            {f"{TOUR}/date": "2027-05-13"},
        ),
        (
            "Porto, not Lisbon",
            {"about": "every mention of Lisbon", "action": "replace", "with": "Porto"},
            {},
            {f"{FLIGHT}/destination": "Porto", f"{HOTEL}/city": "Porto", f"{TOUR}/city": "Porto"},
        ),
        (
            "Nothing before 10",
            {"about": "every step", "action": "change", "into": "nothing before 10"},
            {"not_before": "10:00"},
            {f"{FLIGHT}/not_before": "10:00"},
        ),
        (
            "Keep the hotel under 120 a night",
            {"about": STAYING, "action": "change", "into": "under 120"},
            {"max_price": 120, "near": "the zoo"},
            {f"{HOTEL}/max_price": 120},
        ),
        (
            "Any tour will do",
            {"about": TOURING, "action": "change", "into": "any"},
            {"theme": "(remove)"},
            {f"{TOUR}/theme": pointers.MISSING},
        ),
        (
            "Add a concert",
            {"about": "something new", "action": "add", "what": "a concert", "on": None},
            {},
            {"search_events": "new"},
        ),
    ],
)
def test_a_typed_change_alters_what_it_means_and_nothing_else(
    planner_for, server, instruction, change, values, expected
):
    server.answers |= {
        "read_instruction": {"changes": [change]},
        "fill_change": {"set": [{key: value} for key, value in values.items()]},
    }
    server.answers["read_wishes"] = wish("a concert", "event: concerts")
    assert outcome(planner_for("small"), trip(), instruction) == expected


@pytest.mark.parametrize(
    ("instruction", "extra"),
    [
        ("Cancel the tour", {"about": FLYING, "action": "remove"}),
        ("Cancel the tour", {"about": "number of people", "action": "add", "count": 1, "from": None}),
        ("Cancel the tour", {"about": "something new", "action": "add", "what": "a concert", "on": None}),
    ],
)
def test_a_further_change_that_the_words_do_not_bear_out_is_left_out(planner_for, server, instruction, extra):
    server.answers["read_instruction"] = {"changes": [extra, {"about": TOURING, "action": "remove"}]}
    server.answers |= {None: "No", "read_wishes": wish("a concert", "event: concerts")}
    assert outcome(planner_for("small"), trip(), instruction) == {TOUR: None}


@pytest.mark.parametrize(
    ("instruction", "written", "price"),
    [("Spend it all", "*100", None), ("Spend it all", "+40", None), ("20% more", "*1.2", 120), ("15 less", "-15", 85)],
)
def test_a_sum_needs_a_number_of_the_instruction(planner_for, server, instruction, written, price):
    server.answers["read_instruction"] = {"changes": [{"about": STAYING, "action": "change", "into": "price"}]}
    server.answers["fill_change"] = {"set": [{"max_price": written}]}
    board = after(trip(), Edit(HOTEL, "/max_price", 100))
    assert outcome(planner_for("small"), board, instruction).get(f"{HOTEL}/max_price") == price


def test_a_count_of_nights_cannot_be_read_as_the_head_count(planner_for, server):
    server.answers["read_instruction"] = {"changes": [{"about": "number of people", "action": "set to", "count": 5}]}
    assert outcome(planner_for("small"), trip(), "Make it 5, for 2 nights")[f"{HOTEL}/guests"] == 5
    assert refine(planner_for("small"), trip(), "Make it 5 nights").changes == ()


def test_a_name_that_the_model_makes_up_replaces_nothing_and_it_is_asked_again(planner_for, server):
    made_up = {"about": "every mention of Lisbon", "action": "replace", "with": "Portela Airport"}
    changes = iter([made_up, {"about": "something new", "action": "add", "what": "airport transfer", "on": None}])
    server.answers["read_instruction"] = lambda _: {"changes": [next(changes)]}
    server.answers["read_wishes"] = wish("airport transfer", "airport transfer")
    assert outcome(planner_for("small"), trip(), "Add an airport transfer") == {"book_airport_transfer": "new"}


def test_a_step_does_not_turn_into_an_extra_that_has_its_own_tool(planner_for, server):
    server.answers["read_instruction"] = {
        "changes": [{"about": FLYING, "action": "change", "into": "airport transfer"}]
    }
    server.answers |= {
        "read_wishes": wish("airport transfer", "other"),
        "fill_change": {"set": [{"origin": "the airport bus"}]},
    }
    assert outcome(planner_for("small"), trip(), "Add an airport transfer") == {"book_airport_transfer": "new"}


@pytest.mark.parametrize(
    ("instruction", "change", "day"),
    [
        ("One more night in Lisbon", {"action": "end later", "by": "1 night"}, 15),
        ("Only 1 night in Lisbon", {"action": "set to", "length": "1 night"}, 13),
    ],
)
def test_what_follows_a_longer_or_shorter_stop_moves_with_it(planner_for, server, instruction, change, day):
    server.answers["read_instruction"] = {"changes": [{"about": "length of the trip"} | change]}
    porto = (
        candidate("search_coaches", origin="Lisbon", destination="Porto", date="2027-05-14"),
        candidate("search_stays", city="Porto", check_in="2027-05-14", check_out="2027-05-17"),
        candidate("search_tours", city="Porto", date="2027-05-15"),
    )
    board = after(trip(), AddCandidates(porto), AddToPlan(("search_coaches_1", "search_stays_2", "search_tours_2")))
    assert outcome(planner_for("small"), board, instruction) == {
        f"{HOTEL}/check_out": f"2027-05-{day}",
        "search_coaches_1/date": f"2027-05-{day}",
        "search_stays_2/check_in": f"2027-05-{day}",
        "search_stays_2/check_out": f"2027-05-{day + 3}",
        "search_tours_2/date": f"2027-05-{day + 1}",
    }


def test_the_alternatives_on_the_map_follow_their_step_unless_the_user_has_edited_them(planner_for, server):
    server.answers["read_instruction"] = {"changes": [{"about": "every date", "action": "later", "by": "1 week"}]}
    board = after(trip(), Edit(BUSINESS, "/cabin", "first"))
    for name in (FLIGHT, BUSINESS, TRAIN):
        board = board.with_node(board.node(name).changed(need="The way there"))
    board = accepted(board, refine(planner_for("small"), board, "A week later"))
    assert [arguments(board, name)["date"] for name in (TRAIN, BUSINESS)] == ["2027-05-19", "2027-05-12"]


def test_the_model_sees_the_examples_that_are_most_like_the_instruction(planner_for, server):
    refine(planner_for("small"), trip(), "Is it going to be sunny?")
    request = next(own for own in server.requests if purpose(own) == "read_instruction")
    assert "weather forecast" in request["messages"][-2]["content"]


def test_an_instruction_that_is_not_understood_gets_a_question(planner_for):
    proposal = refine(planner_for("small"), trip(), "Sing me a song")
    assert (proposal.changes, proposal.notes[0][-1]) == ((), "?")


def test_a_packed_day_gives_an_outing_to_the_emptiest(planner_for, server):
    server.answers["read_instruction"] = {"changes": [{"about": "a busy day", "action": "lighten", "day": 1}]}
    board = after(trip(), Edit(TOUR, "/date", "2027-05-12"))
    assert outcome(planner_for("small"), board, "day 1 is too packed") == {f"{TOUR}/date": "2027-05-13"}


@pytest.mark.parametrize("size", ["small", "large"])
def test_after_the_arrival_moves_the_hotel_is_proposed_to_move(planner_for, size):
    board = after(trip(), Edit(FLIGHT, "/date", "2027-05-13"))
    assert outcome(planner_for(size), board, None) == {
        f"{HOTEL}/check_in": "2027-05-13",
        f"{HOTEL}/check_out": "2027-05-15",
    }


def test_a_large_model_can_add_change_relink_time_price_and_remove(server, planner_for):
    hotel = call(HOTEL, "search_stays", **arguments(trip(), HOTEL) | {"guests": 3})
    server.changes = {
        "new": call("new", "book_stay", traveller_name="Ana Silva", stay_id=link(HOTEL, "/stays/0/id")),
        HOTEL: hotel
        | {"after": [FLIGHT], "starts": "2027-05-12T15:00:00+01:00", "price": {"amount": 300, "currency": "EUR"}},
        TOUR: None,
    }
    proposal = refine(planner_for(), trip(), "Rework it for 3")
    assert [change.kind for change in proposal.changes] == ["add", "set", "order", "set", "details", "remove"]
    fed = next(change for change in proposal.changes if change.kind == "set" and change.pointer == "/stay_id")
    board = after(trip(), Propose(proposal), Accept({fed.key}))
    assert Link(HOTEL, "book_stay_1", "/stay_id", "/stays/0/id") in graph.links(board.steps)
    assert len(board.proposal.changes) == 4


MEDDLING = {HOTEL: {"guests": 5}, TOUR: {"theme": "art"}}
GUESTS = {HOTEL: MEDDLING[HOTEL]}


@pytest.mark.parametrize(
    ("prepare", "scope", "reason"),
    [
        ([Lock(HOTEL, "/guests", True)], None, "locked"),
        ([Lock(HOTEL, "", True)], None, "locked"),
        ([], [TOUR], "not selected"),
    ],
)
def test_what_is_protected_is_left_out_with_the_reason(server, planner_for, prepare, scope, reason):
    server.changes, board = MEDDLING, after(trip(), *prepare)
    assert outcome(planner_for(), board, "An art tour", scope) == {f"{TOUR}/theme": "art"}
    assert reason in refine(planner_for(), board, "An art tour", scope).notes[0]


@pytest.mark.parametrize(
    ("lock", "change"),
    [
        (Lock(FLIGHT, "/date", True), {"about": FLYING, "action": "remove"}),
        (Lock(FLIGHT, "/date", True), {"about": FLYING, "action": "change", "into": "train"}),
        (Lock(HOTEL, "/check_in", True), {"about": "every date", "action": "earlier", "by": "3 days"}),
    ],
)
def test_a_lock_stops_the_whole_action_and_not_half_of_it(planner_for, server, lock, change):
    server.answers["read_instruction"] = {"changes": [change]}
    proposal = refine(planner_for("small"), after(trip(), lock), "Do it, by 3 days")
    assert proposal.changes == ()
    assert "lock" in proposal.notes[0]


def test_a_link_that_the_model_repeats_keeps_its_pick(server, planner_for):
    board = after(trip(), Edit(BOOK, "/offer_id", {"$from": FLIGHT, "path": "/offers/0/id", "expect": "TP533"}))
    server.changes = {BOOK: {"offer_id": link(FLIGHT, "/offers/0/id")}}
    assert outcome(planner_for(), board, "Check every link") == {}


@pytest.mark.parametrize(("changes", "expected"), [(GUESTS, {f"{HOTEL}/guests": 5}), ({HOTEL: None}, {HOTEL: None})])
def test_an_instruction_may_replace_the_users_edit_and_says_so(server, planner_for, changes, expected):
    server.changes, board = changes, after(trip(), Edit(HOTEL, "/guests", 4))
    assert outcome(planner_for(), board, "Lose that") == expected
    assert "replaces an edit of yours" in refine(planner_for(), board, "Lose that").notes[0]


def test_following_up_on_edits_undoes_none_of_them(server, planner_for):
    server.changes = GUESTS | {TOUR: call(TOUR, "search_tours", **arguments(trip(), TOUR)) | {"after": []}}
    board = after(trip(), Connect(Link(HOTEL, TOUR)), Edit(HOTEL, "/guests", 4))
    assert not {f"{HOTEL}/guests", f"{TOUR} after"} & outcome(planner_for(), board, None).keys()


def test_a_rejected_change_does_not_come_back(server, planner_for):
    server.changes = MEDDLING
    proposal = refine(planner_for(), trip(), "Improve it")
    board = after(trip(), Propose(proposal), Decline({proposal.changes[0].key}))
    assert outcome(planner_for(), board, "Improve it") == {f"{TOUR}/theme": "art"}


def test_a_proposal_does_not_overwrite_an_edit_made_since(server, planner_for):
    server.changes = GUESTS
    proposal = refine(planner_for(), trip(), "Improve it")
    with pytest.raises(Refused, match="has changed since"):
        after(trip(), Propose(proposal), Edit(HOTEL, "/guests", 4), Accept({proposal.changes[0].key}))


def test_a_name_that_the_model_makes_up_for_a_booking_is_a_finding(server, planner_for):
    server.changes = {BOOK: {"traveller_name": "John Doe"}}
    board = accepted(trip(), refine(planner_for(), trip(), "Finish the plan"))
    assert [(finding.code, finding.step) for finding in findings_of(board)] == [("goal", BOOK)]


def test_a_large_model_sees_the_profile_the_budget_and_the_prices(server, planner_for):
    context = SetContext({"profile": {"diet": "vegan"}, "budget": {"amount": 1234, "currency": "EUR"}})
    refine(planner_for(), after(trip(), context, SetPrice(HOTEL, Price(amount=432, currency="EUR"))), "Cheaper")
    (request,) = server.requests
    assert (purpose(request), all(word in str(request) for word in ("vegan", "1234", "432 EUR"))) == ("lead", True)


def test_an_alternative_follows_in_an_argument_that_its_open_schema_does_not_declare():
    board = Board.new("Notes", Catalog([Tool(name="note", parameters={"type": "object"})]))
    notes = (Node(step=Step(id="-", tool="note", arguments={"day": "Monday", "n": n}), need="A note") for n in (1, 2))
    board = after(board, AddCandidates(tuple(notes)), AddToPlan(("note_1",)))
    change = SetValue(step="note_1", pointer="/day", before=("Monday",), after=("Friday",))
    assert arguments(carry_out(board, change, {}), "note_2")["day"] == "Friday"


def test_a_word_that_only_resembles_another_languages_weekday_is_no_day():
    assert [Source(text).weekdays() for text in ("my mum is coming too", "on Satruday")] == [[], ["Saturday"]]


def test_an_instruction_that_is_only_half_followed_says_so(planner_for, server):
    server.answers["read_instruction"] = {"changes": [{"about": TOURING, "action": "remove", "instead": None}]}
    notes = [refine(planner_for("small"), trip(), text).notes for text in ("No tour", "Skip the tour, and add a show")]
    assert notes == [(), ("No change accounts for “and add a show”.",)]
    assert "“und dafür ins Kino”" in refine(planner_for("small"), trip(), "Lass das weg, und dafür ins Kino").notes[-1]


def test_a_variables_name_and_a_price_are_missed_when_a_plan_lacks_them():
    said = Source("delete OLD_API_KEY, under 180 a night")
    assert (said.literals_missing_from("API_URL"), said.numbers_missing_from("18")) == (["OLD_API_KEY"], ["under 180"])


def test_only_a_proposal_that_is_accepted_in_part_leaves_edits_to_follow_up(server, planner_for):
    server.changes = MEDDLING
    proposal = refine(planner_for(), trip(), "Improve it")
    assert len(after(trip(), Propose(proposal), Accept({proposal.changes[0].key})).edits) == 1
    assert accepted(trip(), proposal).edits == ()


def test_a_short_word_is_no_misspelt_number_and_a_decimal_is_no_day():
    assert Source("the site").numbers == set()
    assert Source("on 12 january").numbers_missing_from("12.37") == ["on 12 january"]


def test_flights_and_sights_are_no_misspelt_nights():
    texts = ("direct flights only", "fewer sights", "the right hotel", "two more nigths", "eine Nacht mehr")
    assert [Source(text).counts_time for text in texts] == [False, False, False, True, True]
