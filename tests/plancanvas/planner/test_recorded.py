"""Goals and instructions as people type them, with the embedded model's real replies."""

import json

import pytest

from benchmarks import everyday, offers
from plancanvas.planner.planner import PlannerCore
from tests.recording import CASES, EDITS, FILE, FOLDER, OVER_OFFERS, Recording, read_over_offers, with_offers


@pytest.mark.parametrize(("kind", "case"), CASES, ids=[case["id"] for _, case in CASES])
def test_the_real_models_replies_become_the_right_plan(index, kind, case):
    planner = PlannerCore(index, Recording(json.loads(FILE.read_bytes())))
    facts, _ = everyday.outcome(kind, case, FOLDER, lambda _: planner)
    assert facts
    assert [name for name, true in facts if not true] == []


@pytest.mark.parametrize("goal", OVER_OFFERS)
def test_a_goal_over_offers_is_read_whole_and_nothing_is_made_up(index, goal):
    planner = with_offers(index, Recording(json.loads(FILE.read_bytes())))
    assert read_over_offers(planner, goal) == OVER_OFFERS[goal]


@pytest.mark.parametrize("case", EDITS, ids=[case["instruction"] for case in EDITS])
def test_an_instruction_over_offers_is_followed(index, case):
    planner = with_offers(index, Recording(json.loads(FILE.read_bytes())))
    assert offers.outcome(FOLDER, "edits", case, lambda _: planner)[1] == []
