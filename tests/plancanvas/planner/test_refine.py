import pytest

from plancanvas.domain import graph, pointers
from plancanvas.domain.commands import Accept, AddCandidates, AddToPlan, Connect, Decline, Edit, Lock, Offer, TakeOut
from plancanvas.domain.graph import Link
from plancanvas.errors import Refused
from plancanvas.planner.refine import refine
from tests.scripted import operation
from tests.trips import BOOK, FLIGHT, HOTEL, TOUR, after, arguments, candidate, trip


def outcome(planner, board, instruction, scope=None):
    """Each value that accepting the whole proposal changes; None for a removed step, and "new" for an added one."""
    proposal = refine(planner, board, instruction, scope)
    revised = after(board, Offer(proposal), Accept({c.key for c in proposal.changes})) if proposal.changes else board
    changed = {name: None for name in board.order if name not in revised.order}
    for step in revised.steps:
        if step.id not in board.order:
            changed[step.tool] = "new"
            continue
        for pointer in pointers.differences(arguments(board, step.id), step.arguments):
            changed[step.id + pointer] = pointers.get(step.arguments, pointer)
        changed |= {f"{step.id} after": step.after} if step.after != board.node(step.id).step.after else {}
    return changed


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("One more night at the hotel", {f"{HOTEL}/check_out": "2027-05-15"}),
        ("Check out on 16 May", {f"{HOTEL}/check_out": "2027-05-16"}),
        ("Make the flight business class", {f"{FLIGHT}/cabin": "business"}),
        ("Move the flight to 11 May", {f"{FLIGHT}/date": "2027-05-11"}),
        ("Fly one day earlier", {f"{FLIGHT}/date": "2027-05-11"}),
        ("We are three people now", {f"{FLIGHT}/travellers": 3, f"{HOTEL}/guests": 3, f"{TOUR}/travellers": 3}),
        ("A cheaper hotel", {f"{HOTEL}/budget": "budget", f"{HOTEL}/sort": "price"}),
        ("The name is Zoë Müller", {f"{BOOK}/traveller_name": "Zoë Müller"}),
        ("Add breakfast to the hotel", {f"{HOTEL}/amenities": ["breakfast"]}),
        ("Remove the tour and add a concert", {TOUR: None, "search_events": "new"}),
        ("Cancel the flight", {FLIGHT: None, BOOK: None}),
        ("Take the train instead of flying", {FLIGHT: None, BOOK: None, "search_trains": "new", "book_train": "new"}),
        ("Do the tour after the hotel", {f"{TOUR} after": (HOTEL,)}),
        ("Sing me a song", {}),
        ("Don't change the flight to business class", {}),
        ("Remove the breakfast from the hotel", {}),
        ("Remove the flight's return date", {}),
        ("Cancel the window seat on the flight", {}),
        ("Remove the theme from the tour", {f"{TOUR}/theme": pointers.MISSING}),
        ("Check in on 20 May", {f"{HOTEL}/check_in": "2027-05-20", f"{HOTEL}/check_out": "2027-05-22"}),
        ("Add a concert on 13 May, and fly first class instead", {"search_events": "new", f"{FLIGHT}/cabin": "first"}),
    ],
)
def test_the_small_model_way_changes_what_was_asked_and_nothing_else(planner_for, instruction, expected):
    assert outcome(planner_for("small"), trip(), instruction) == expected


@pytest.mark.parametrize("size", ["small", "large"])
def test_after_the_arrival_moves_the_hotel_is_proposed_to_move(planner_for, size):
    board = after(trip(), Edit(FLIGHT, "/date", "2027-05-13"))
    assert outcome(planner_for(size), board, None) == {
        f"{HOTEL}/check_in": "2027-05-13",
        f"{HOTEL}/check_out": "2027-05-15",
    }


def test_words_in_an_amount_or_a_longer_name_do_not_name_another_step(planner_for):
    board = after(
        trip(),
        Edit(FLIGHT, "/return_date", "2027-05-14"),
        Edit(TOUR, "/date", "2027-05-13"),
        AddCandidates((candidate("find_transit_pass", city="Lisbon", days=3),)),
        AddToPlan(("find_transit_pass_1",)),
    )
    assert outcome(planner_for("small"), board, "Drop the return date") == {f"{FLIGHT}/return_date": pointers.MISSING}
    assert outcome(planner_for("small"), board, "Move everything two days later") == {
        f"{FLIGHT}/date": "2027-05-14",
        f"{FLIGHT}/return_date": "2027-05-16",
        f"{HOTEL}/check_in": "2027-05-14",
        f"{HOTEL}/check_out": "2027-05-16",
        f"{TOUR}/date": "2027-05-15",
    }


def test_the_large_model_way_can_add_change_relink_and_remove(server, planner_for):
    server.operations = [
        operation("add", "new", tool="book_stay", value='{"traveller_name": "Ana Silva"}'),
        operation("link", "new", source=HOTEL, path="/stays/0/id", argument="/stay_id"),
        operation("link", HOTEL, source=FLIGHT),
        operation("set", HOTEL, argument="/guests", value="3"),
        operation("remove", TOUR),
        operation("set", "nowhere", argument="/x", value="1"),
    ]
    proposal = refine(planner_for(), trip(), "Rework it for 3")
    assert [change.kind for change in proposal.changes] == ["add", "set", "order", "set", "remove"]
    assert "no step nowhere" in proposal.notes[0]
    link = next(change for change in proposal.changes if change.kind == "set" and change.pointer == "/stay_id")
    board = after(trip(), Offer(proposal), Accept({link.key}))
    assert Link(HOTEL, "book_stay_1", "/stay_id", "/stays/0/id") in graph.links(board.steps)
    assert len(board.proposal.changes) == 3


MEDDLING = [
    operation("set", HOTEL, argument="/guests", value="5"),
    operation("set", TOUR, argument="/theme", value="art"),
]


@pytest.mark.parametrize(
    ("prepare", "scope", "reason"),
    [
        ([Lock(HOTEL, "/guests", True)], None, "locked"),
        ([Lock(HOTEL, "", True)], None, "locked"),
        ([], [TOUR], "not selected"),
        ([Edit(HOTEL, "/guests", 4)], None, "edit of yours"),
    ],
)
def test_what_is_protected_is_left_out_with_the_reason(server, planner_for, prepare, scope, reason):
    server.operations, board = MEDDLING, after(trip(), *prepare)
    assert outcome(planner_for(), board, "An art tour", scope) == {f"{TOUR}/theme": "art"}
    assert reason in refine(planner_for(), board, "An art tour", scope).notes[0]


@pytest.mark.parametrize(
    ("lock", "instruction"),
    [
        (Lock(FLIGHT, "/date", True), "Remove the flight"),
        (Lock(FLIGHT, "/date", True), "Take the train instead of flying"),
        (Lock(HOTEL, "/check_in", True), "Move the hotel three days earlier"),
    ],
)
def test_a_lock_stops_the_whole_action_and_not_half_of_it(planner_for, lock, instruction):
    proposal = refine(planner_for("small"), after(trip(), lock), instruction)
    assert proposal.changes == ()
    assert "lock" in proposal.notes[0]


def test_a_link_is_not_replaced_by_an_invented_value_nor_stripped_of_its_pick(server, planner_for):
    picked = {"$from": FLIGHT, "path": "/offers/0/id", "expect": "TP533"}
    board = after(trip(), Edit(BOOK, "/offer_id", picked))
    server.operations = [
        operation("link", BOOK, source=FLIGHT, path="/offers/0/id", argument="/offer_id"),
        operation("set", BOOK, argument="/offer_id", value="XY999"),
    ]
    assert outcome(planner_for(), board, "Check every link") == {}


def test_the_users_edit_gives_way_when_they_ask(server, planner_for):
    server.operations = MEDDLING[:1]
    assert outcome(planner_for(), after(trip(), Edit(HOTEL, "/guests", 4)), "Make it 5 guests") == {
        f"{HOTEL}/guests": 5
    }


def test_the_users_link_is_not_undone_unasked(server, planner_for):
    server.operations = [operation("unlink", TOUR, source=HOTEL), operation("remove", FLIGHT)]
    assert outcome(planner_for(), after(trip(), Connect(Link(HOTEL, TOUR))), "Tidy up") == {}


def test_a_rejected_change_does_not_come_back(server, planner_for):
    server.operations = MEDDLING
    proposal = refine(planner_for(), trip(), "Improve it")
    board = after(trip(), Offer(proposal), Decline({proposal.changes[0].key}))
    assert outcome(planner_for(), board, "Improve it") == {f"{TOUR}/theme": "art"}


def test_a_step_that_was_taken_out_comes_back_only_when_asked_for(server, planner_for):
    server.operations = [operation("add", "new", tool="search_tours", value='{"city": "Lisbon", "theme": "food"}')]
    board = after(trip(), TakeOut((TOUR,)))
    assert outcome(planner_for(), board, "Improve it") == {}
    assert outcome(planner_for(), board, "Add the tour again") == {"search_tours": "new"}


def test_a_proposal_does_not_overwrite_an_edit_made_since(server, planner_for):
    server.operations = MEDDLING[:1]
    proposal = refine(planner_for(), trip(), "Improve it")
    with pytest.raises(Refused, match="has changed since"):
        after(trip(), Offer(proposal), Edit(HOTEL, "/guests", 4), Accept({proposal.changes[0].key}))


def test_a_model_cannot_answer_an_open_question_by_itself(server, planner_for):
    server.operations = [operation("set", BOOK, argument="/traveller_name", value="John Doe")]
    board = trip()
    board = board.with_node(
        board.node(BOOK).changed(
            step=board.node(BOOK).step.changed(arguments=arguments(board, BOOK) | {"traveller_name": {"$ask": "Who?"}})
        )
    )
    assert outcome(planner_for(), board, "Finish the plan") == {}
