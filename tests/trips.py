"""A small plan to test with, and the real inputs beside the checkout."""

from pathlib import Path

from plancanvas.catalog.loading import travel_catalog
from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.boards.commands import AddCandidates, AddToPlan, Connect, apply
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.plans.plan import Step
from tests.scripted import GOAL

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
"""Real inputs. Where they lie beside the checkout, they are tested too."""
INPUTS = ROOT / "tests" / "inputs"


FLIGHT, BOOK, HOTEL, TOUR = "search_flights_1", "book_flight_1", "search_stays_1", "search_tours_1"
BUSINESS, TRAIN = "search_flights_2", "search_trains_1"
OFFER = Link(FLIGHT, BOOK, "/offer_id", "/offers/0/id")
JOURNEY = {"origin": "Berlin", "destination": "Lisbon", "date": "2027-05-12", "travellers": 2}


def candidate(tool, **arguments):
    return Node(step=Step(id=tool, tool=tool, arguments=arguments))


def after(board, *commands):
    for command in commands:
        board = apply(board, command)
    return board


def trip():
    """A valid plan of four steps, with two spare candidates."""
    nodes = (
        candidate("search_flights", **JOURNEY, cabin="economy"),
        candidate("book_flight", traveller_name="Ana Silva"),
        candidate("search_stays", city="Lisbon", check_in="2027-05-12", check_out="2027-05-14", guests=2),
        candidate("search_tours", city="Lisbon", theme="food"),
        candidate("search_flights", **JOURNEY, cabin="business"),
        candidate("search_trains", **JOURNEY),
    )
    return after(Board.new(GOAL, travel_catalog()), AddCandidates(nodes), Connect(OFFER), AddToPlan((HOTEL, TOUR)))


def arguments(board, name):
    return board.node(name).step.arguments
