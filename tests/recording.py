"""The embedded model's real replies, replayed so that the tests need not download it.

`python -m tests.recording` asks the model what has changed or, with `--all`, everything, and rewrites recorded.json.
"""

import hashlib
import json
import sys
import threading
from dataclasses import asdict
from pathlib import Path

from benchmarks import everyday, offers
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import brief_of
from plancanvas.engine import Engine
from plancanvas.models.conversation import Account
from plancanvas.models.embedded.weights import DEFAULT_MODEL
from plancanvas.models.profiles import profile_of
from plancanvas.models.replies import Reply
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from plancanvas.settings import Endpoint, Settings
from tests.examples import WITH_THE_MODEL, results_with
from tests.offers import sample

FILE = Path(__file__).with_name("recorded.json")
FOLDER = Path(everyday.__file__).with_name("everyday_cases") / "tuning"
NUMBERS = {
    "trips": (0, 1, 4, 5, 6, 7, 12, 14, 16, 20, 24, 25, 110),
    "instructions": (1, 4, 9, 10, 12, 14, 19, 20, 7, 15, 24, 36, 37),
}
CASES = [(kind, everyday.cases_in(kind, [FOLDER])[at][1]) for kind, numbers in NUMBERS.items() for at in numbers]
EDITS = [offers.cases_of(FOLDER, "edits", "tuning")[at] for at in (0, 1, 2, 3, 6, 8, 13, 16)]
OVER_OFFERS = {
    "Three days in Lisbon for two from 12 May 2027, flying from Berlin, we love food tours": (2, 2, {"want food tour"}),
    "Five days in Lisbon and Porto for two from 11 May 2027, from Berlin, no churches": (2, 4, {"avoid church"}),
    "porto long weekend 4-7 june, 4 of us from london, cheap as possible, port tasting is a must and one of us is "
    "vegetarian": (4, 3, {"want a20", "only vegetarian"}),
    "2 nights lisbon then train to porto 2 nights, from Berlin, 20 April, couple + 2 kids, "
    "the oceanarium, no seafood": (
        4,
        4,
        {"want a8", "avoid seafood", "avoid no children under 12"},
    ),
}
"""Each goal's head count, its nights, and what its wishes and limits mean in the sample."""


class Recording:
    """A chat model that answers from `replies` or, while recording, from a `real` one."""

    profile, delegates = profile_of(Endpoint(), DEFAULT_MODEL), False

    def __init__(self, replies, real=None, earlier=()):
        self.replies, self.real, self.earlier = replies, real, earlier

    def ask(self, request, cancel):
        key = hashlib.sha256(json.dumps(asdict(request)).encode()).hexdigest()[:16]
        if key in self.earlier:
            self.replies[key] = self.earlier[key]
        elif self.real:
            reply = asdict(self.real.ask(request, cancel))
            self.replies[key] = {"prompt": request.purpose, "reply": {name: own for name, own in reply.items() if own}}
        assert key in self.replies, f"The {request.purpose} request has changed. Run: python -m tests.recording"
        return Reply(**self.replies[key]["reply"])


def with_offers(index, model):
    return PlannerCore(Index(Keywords(sample()), index.cache), model)


def read_over_offers(planner, goal):
    board = Board.new(goal, sample(), {"environment": {"today": "2027-01-04"}})
    brief = brief_of(accepted(board, draft(planner, board)).head)
    meant = {f"{taste.stance} {own}" for taste in brief.terms.tastes for own in taste.tags + taste.ids}
    return brief.trip.people, brief.trip.nights, meant


def record(index, real):
    model = Recording({}, real, {} if "--all" in sys.argv else json.loads(FILE.read_bytes()))
    for kind, case in CASES:
        facts, _ = everyday.outcome(kind, case, FOLDER, lambda _: PlannerCore(index, model))
        print(case["id"], [name for name, true in facts if not true])
    for case in EDITS:
        print(case["instruction"], offers.outcome(FOLDER, "edits", case, lambda _: with_offers(index, model))[1])
    for goal in OVER_OFFERS:
        print(goal, read_over_offers(with_offers(index, model), goal))
    for example in WITH_THE_MODEL:
        print(example.doc, list(results_with(model, example)))
    lines = (f"{json.dumps(key)}: {json.dumps(own, ensure_ascii=False)}" for key, own in model.replies.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    engine = Engine(Settings(model=DEFAULT_MODEL))
    try:
        travel = engine.index(everyday.travel_catalog())
        record(travel, engine.planner(travel, Account(), lambda *_: None, print, threading.Event()).model)
    finally:
        engine.close()
