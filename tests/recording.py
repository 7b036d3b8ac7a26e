"""The embedded model's real replies, replayed so that the tests need not download it.

`python -m tests.recording` asks the model again, and rewrites recorded.json.
"""

import hashlib
import json
import threading
from dataclasses import asdict
from pathlib import Path

from benchmarks import everyday
from plancanvas.engine import Engine
from plancanvas.models.conversation import Account
from plancanvas.models.embedded.weights import DEFAULT_MODEL
from plancanvas.models.profiles import profile_of
from plancanvas.models.replies import Reply
from plancanvas.planner.planner import Planner
from plancanvas.settings import Endpoint, Settings

FILE = Path(__file__).with_name("recorded.json")
FOLDER = Path(everyday.__file__).with_name("everyday_cases") / "tuning"
NUMBERS = {
    "trips": (0, 1, 4, 5, 6, 7, 12, 14, 16, 20, 24, 25, 110),
    "instructions": (1, 4, 9, 10, 12, 14, 19, 20, 7, 15, 24, 36, 37),
}
CASES = [(kind, everyday.cases_in(kind, [FOLDER])[at][1]) for kind, numbers in NUMBERS.items() for at in numbers]


class Recording:
    """A chat model that answers from `replies` or, while recording, from a `real` one."""

    profile, delegates = profile_of(Endpoint(), DEFAULT_MODEL), False

    def __init__(self, replies, real=None):
        self.replies, self.real = replies, real

    def ask(self, request, cancel):
        key = hashlib.sha256(json.dumps(asdict(request)).encode()).hexdigest()[:16]
        if self.real:
            reply = asdict(self.real.ask(request, cancel))
            self.replies[key] = {"prompt": request.purpose, "reply": {name: own for name, own in reply.items() if own}}
        assert key in self.replies, f"The {request.purpose} request has changed. Run: python -m tests.recording"
        return Reply(**self.replies[key]["reply"])


def record(index, real):
    model = Recording({}, real)
    for kind, case in CASES:
        facts, _ = everyday.outcome(kind, case, FOLDER, lambda _: Planner(index, model))
        print(case["id"], [name for name, true in facts if not true])
    lines = (f"{json.dumps(key)}: {json.dumps(own, ensure_ascii=False)}" for key, own in model.replies.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    engine = Engine(Settings(model=DEFAULT_MODEL))
    try:
        travel = engine.index(everyday.travel_catalog())
        record(travel, engine.planner(travel, Account(), lambda *_: None, print, threading.Event()).model)
    finally:
        engine.close()
