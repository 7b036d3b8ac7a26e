"""Goals and instructions with a scripted reading: over the sample offers, on a trip of two stops, and over an API."""

import re
from itertools import islice

import pytest

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.tools.tool import Catalog
from plancanvas.planner.draft import draft
from plancanvas.planner.refine import refine
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.apis import TODAY
from tests.offers import planned, sample
from tests.scripted import ROUTE, asked, wish
from tests.stops import GOAL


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


@pytest.fixture(scope="session")
def drafted():
    """A board is immutable, so one draft serves every test."""
    return {}


@pytest.fixture
def two_stops(server, planner_for, index, drafted):
    stop = {"by": "train", "length": "2 nights"}
    route = {"origin": ["Munich"], "destinations": ["Prague", "Budapest"], "by": "train", "length": None}
    server.answers |= {
        None: lambda request: "Yes" if "a town?" in asked(request) else "No",
        "read_route": ROUTE | route | {"when": "2 June 2027", "start": "2 Jun 2027"},
        "read_stops": {"Prague": stop, "Budapest": stop, "home": {"from": None, "by": None}},
        "read_wishes": wish("Charles Bridge", "sights: a named place"),
        "fill": {"name": "Charles Bridge"},
        "read_detail": lambda request: {"answer": "Prague" if "which city is that" in asked(request) else None},
    }
    if GOAL not in drafted:
        board = Board.new(GOAL, index.catalog, {"environment": {"today": "2027-02-01"}})
        drafted[GOAL] = accepted(board, draft(planner_for("small"), board))
    return drafted[GOAL]


@pytest.fixture
def told(server, planner_for):
    def follow(board, words, *readings):
        replies = iter(readings)
        server.answers["read_instruction"] = lambda _: {"changes": list(islice(replies, 1))}
        proposal = refine(planner_for("small"), board, words)
        return accepted(board, proposal), proposal.notes

    return follow


@pytest.fixture
def answer(server):
    def script(*actions):
        """Each action is its words, its tool, and the arguments that the model writes for it."""
        server.answers |= {
            None: lambda request: "Yes" if re.search("Asked:|ask to", asked(request)) else "No",
            "read_name": {"name": None},
            "link_result": {"result": None, "argument": None},
            "read_actions": {"actions": [words for words, _, _ in actions]},
            "pick_tools": {str(at): [tool] if tool else [] for at, (_, tool, _) in enumerate(actions, 1)},
            "fill": lambda request: next(
                own
                for words, tool, own in actions
                if f"Tool: {tool}" in asked(request)
                and (len(actions) == 1 or words.rpartition(": ")[2] in asked(request).partition("Step:")[2])
            ),
        }

    return script


@pytest.fixture
def plan_over(planner_for, index):
    def plan(goal, *tools):
        catalog = Catalog(tools)
        planner, board = planner_for("small", on=Index(Keywords(catalog), index.cache)), Board.new(goal, catalog, TODAY)
        return planner, accepted(board, draft(planner, board))

    return plan
