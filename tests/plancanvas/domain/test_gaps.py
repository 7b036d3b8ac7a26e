from itertools import permutations

import pytest

from plancanvas.domain.boards.commands import AddToPlan, Connect, Edit, Reject, Swap, TakeOut
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.graph import Link
from tests.offers import again, of_kind, planned
from tests.trips import BOOK, FLIGHT, HOTEL, TOUR, TRAIN, after, arguments, trip


@pytest.mark.parametrize("leaving", list(permutations((FLIGHT, BOOK, HOTEL))))
def test_steps_that_leave_and_come_back_in_any_order_give_the_same_plan(leaving):
    board = after(trip(), Connect(Link(BOOK, HOTEL)))
    without = after(board, *(TakeOut((name,)) for name in leaving))
    for coming in permutations(leaving):
        back = after(without, *(AddToPlan((name,)) for name in coming))
        assert (back.order, set(graph.links(back.steps))) == (board.order, set(graph.links(board.steps)))


def test_a_value_that_was_given_meanwhile_stays():
    board = after(trip(), Reject((FLIGHT,)), Edit(BOOK, "/offer_id", "mine"), AddToPlan((FLIGHT,)))
    assert (arguments(board, BOOK)["offer_id"], board.order) == ("mine", trip().order)


def test_a_link_that_would_now_close_a_cycle_is_left_out():
    board = after(trip(), Connect(Link(BOOK, HOTEL)), Connect(Link(HOTEL, TOUR)), TakeOut((HOTEL,)))
    board = after(board, Connect(Link(TOUR, BOOK)), AddToPlan((HOTEL,)))
    assert {Link(TOUR, BOOK), Link(BOOK, HOTEL)} <= set(graph.links(board.steps))
    assert not list(graph.cycles(board.steps))


def test_a_step_finds_its_place_when_one_neighbour_was_swapped():
    board = after(trip(), TakeOut((BOOK,)), Swap(FLIGHT, TRAIN), AddToPlan((BOOK,)))
    assert board.order == tuple(TRAIN if name == FLIGHT else name for name in trip().order)


def test_an_offer_gets_its_time_back_unless_another_has_it():
    board = planned()
    stay = of_kind(board, "stay")[0]
    without = after(board, TakeOut((stay.id,)))
    assert after(without, AddToPlan((stay.id,))).steps == board.steps
    assert after(again(without), AddToPlan((stay.id,))).planned(stay.id).starts is None
