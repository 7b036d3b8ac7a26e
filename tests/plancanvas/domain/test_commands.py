import pytest

from plancanvas.checks.approval import Approve
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import (
    AddCandidates,
    AddTool,
    Connect,
    Disconnect,
    Edit,
    Lock,
    Reject,
    Swap,
    TakeOut,
)
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.values.pointers import MISSING, is_question
from plancanvas.errors import Refused
from tests.trips import BOOK, BUSINESS, FLIGHT, HOTEL, JOURNEY, OFFER, TOUR, TRAIN, after, arguments, candidate, trip


def test_a_title_reads_plainly_and_follows_edits():
    assert trip().label(FLIGHT) == "Flight Berlin → Lisbon, 12 May, economy"
    assert after(trip(), Edit(FLIGHT, "/date", "2027-06-01")).label(FLIGHT) == "Flight Berlin → Lisbon, 1 Jun, economy"


def test_an_invalid_edit_is_refused_with_its_reason():
    with pytest.raises(Refused, match="real date"):
        after(trip(), Edit(FLIGHT, "/date", "2027-02-30"))


def test_a_required_value_that_is_cleared_or_never_given_is_a_question():
    board = after(trip(), Edit(FLIGHT, "/origin", MISSING), AddTool("write_note"))
    assert is_question(arguments(board, FLIGHT)["origin"])
    assert arguments(board, "write_note_1") == {"text": {"$ask": "What should the note say?"}}


def test_a_cycle_is_refused_with_its_path():
    board = after(trip(), Connect(Link(BOOK, HOTEL)))
    with pytest.raises(Refused, match=r"cycle: “Hotel.*→ “Flight.*→ “Book.*→ “Hotel"):
        after(board, Connect(Link(HOTEL, FLIGHT)))


def test_a_link_of_the_wrong_type_is_refused():
    with pytest.raises(Refused, match="takes a whole number"):
        after(trip(), Connect(Link(FLIGHT, HOTEL, "/guests", "/offers/0/airline")))


def test_steps_stand_after_those_that_they_need():
    assert after(trip(), Connect(Link(TOUR, FLIGHT))).order == (HOTEL, TOUR, FLIGHT, BOOK)


@pytest.mark.parametrize("alternative", [BUSINESS, TRAIN])
def test_links_survive_a_swap(alternative):
    board = after(trip(), Connect(Link(TOUR, FLIGHT)), Swap(FLIGHT, alternative))
    assert set(graph.links(board.steps)) == {
        Link(TOUR, alternative),
        Link(alternative, BOOK, "/offer_id", "/offers/0/id"),
    }
    assert board.node(FLIGHT).status == "candidate"


@pytest.mark.parametrize("command", [TakeOut((FLIGHT,)), Disconnect(OFFER)])
def test_a_value_that_loses_its_source_becomes_a_question(command):
    assert is_question(arguments(after(trip(), command), BOOK)["offer_id"])


@pytest.mark.parametrize(
    "command", [Disconnect(OFFER), TakeOut((FLIGHT,)), TakeOut((BOOK,)), Swap(FLIGHT, TRAIN), Edit(BOOK, "", {})]
)
def test_a_lock_holds_against_direct_and_indirect_change(command):
    with pytest.raises(Refused, match="Unlock it first"):
        after(trip(), Lock(BOOK, "/offer_id", True), command)


def test_a_locked_item_of_a_list_is_named_when_an_earlier_one_would_go():
    board = after(trip(), Edit(HOTEL, "/amenities", ["pool", "cot"]), Lock(HOTEL, "/amenities/1", True))
    with pytest.raises(Refused, match=r"Amenities › no\. 2 of"):
        after(board, Edit(HOTEL, "/amenities/0", MISSING))


def test_an_edit_of_the_plan_voids_the_approval_and_one_of_a_candidate_does_not():
    approved = after(trip(), Approve("Ana"))
    assert after(approved, Edit(TRAIN, "/travellers", 3), Edit(HOTEL, "/guests", 2)).plan.approval is not None
    for command in (Edit(HOTEL, "/guests", 3), Lock(HOTEL, "", True), Connect(Link(HOTEL, TOUR)), TakeOut((TOUR,))):
        assert after(approved, command).plan.approval is None


def test_a_repeat_or_a_rejected_call_is_not_added_again():
    board = after(trip(), Reject((TRAIN,)))
    again = (candidate("search_trains", **JOURNEY), candidate("search_tours", city="LISBON", theme="food"))
    assert after(board, AddCandidates(again)).nodes == board.nodes


def test_a_board_made_from_a_plan_gives_the_same_plan():
    board = after(trip(), Approve("Ana"))
    assert Board.of(board.plan, board.catalog).plan.to_json() == board.plan.to_json()
