from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import AddToPlan, Connect, Edit, Lock, TakeOut
from plancanvas.domain.boards.trip_commands import SetContext
from plancanvas.domain.plans.differences import differences
from plancanvas.domain.plans.graph import Link
from tests.trips import FLIGHT, HOTEL, TOUR, TRAIN, after, trip


def told(before, *commands):
    return [(own.step, own.words) for own in differences(before.plan, after(before, *commands).plan, before.catalog)]


def test_each_kind_of_change_is_told_and_a_lock_is_none():
    assert told(trip(), Lock(FLIGHT, "/cabin", True)) == []
    budget = SetContext({"budget": {"amount": 900, "currency": "EUR"}})
    found = told(
        trip(), TakeOut((TOUR,)), AddToPlan((TRAIN,)), Edit(HOTEL, "/guests", 3), Connect(Link(FLIGHT, HOTEL)), budget
    )
    assert [step for step, _ in found] == [None, HOTEL, HOTEL, TRAIN, None, None]
    parts = ("Removed", "guests: 2 → 3", "now after “Flight", "Added", "amount: not set → 900", "currency")
    assert all(part in words for part, (_, words) in zip(parts, found, strict=True))


def test_a_written_title_goes_once_a_value_that_it_names_is_changed():
    plan = trip().plan
    board = Board.of(plan.changed(steps=[plan.steps[0].changed(title="Off to Lisbon")]), trip().catalog)
    assert after(board, Edit(FLIGHT, "/cabin", "business")).label(FLIGHT) == "Off to Lisbon"
    assert after(board, Edit(FLIGHT, "/destination", "Porto")).label(FLIGHT).startswith("Flight Berlin → Porto")
