"""Goals and instructions as people type them, with the embedded model's real replies."""

import json

import pytest

from benchmarks import everyday
from plancanvas.planner.planner import Planner
from tests.recording import CASES, FILE, FOLDER, Recording


@pytest.mark.parametrize(("kind", "case"), CASES, ids=[case["id"] for _, case in CASES])
def test_the_real_models_replies_become_the_right_plan(index, kind, case):
    planner = Planner(index, Recording(json.loads(FILE.read_bytes())))
    facts, _ = everyday.outcome(kind, case, FOLDER, lambda _: planner)
    assert facts
    assert [name for name, true in facts if not true] == []
