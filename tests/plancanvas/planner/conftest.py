"""Goals and instructions over the sample offers, with a scripted reading."""

import pytest

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.planner.draft import draft
from plancanvas.planner.refine import refine
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.offers import planned, sample
from tests.scripted import ROUTE, asked


@pytest.fixture(scope="module")
def with_offers(index):
    return Index(Keywords(sample()), index.cache)


@pytest.fixture
def plan(server, planner_for, with_offers):
    def make(goal, *terms, notes=None, **route):
        def read(request):
            return {"terms": [term for cue, term in terms if cue in asked(request)] or [{"only": "route"}]}

        server.answers |= {"read_route": ROUTE | route, "read_terms": read}
        board = Board.new(goal, sample(), {"environment": {"today": "2027-01-04"}})
        return accepted(board, draft(planner_for("small", notes, on=with_offers), board))

    return make


@pytest.fixture
def edit(server, planner_for, with_offers):
    def make(words, *terms, board=None):
        server.answers["read_edit"] = {"terms": list(terms)}
        board = board or planned()
        proposal = refine(planner_for("small", on=with_offers), board, words)
        return accepted(board, proposal), " ".join(proposal.notes)

    return make
