"""Every odd reply that real servers send, wherever in planning it arrives."""

import json

import pytest

from plancanvas.catalog.loading import load_catalog
from plancanvas.domain.board import Board
from plancanvas.planner.planner import Unusable
from plancanvas.planner.suggest import Appetite, suggest
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.scripted import Raw, completion
from tests.trips import SHARED, needs_shared, real_replies

GOAL = "The weather in Oslo, Lisbon, Quito, Perth, 1770, Riga, Lyon, Paris or Nairobi, and my alarms"
SAYS = {
    "truncated": "cut off",
    "refusal": "I cannot help",
    "empty": "no reply",
    "invalid_arguments": "missing|unreadable",
}


@needs_shared
@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("case", real_replies(), ids=lambda case: case["name"])
def test_a_reply_gets_its_due(case, size, server, planner_for, index, tmp_path):
    catalog = load_catalog([SHARED / "replies" / "tools.json"], print)
    odd = (
        Raw(200, json.dumps(case["response"]))
        if "response" in case
        else completion(case["message"], case["finish_reason"])
    )
    server.script, notes = lambda _: odd, []
    planner = planner_for(size, notes=notes, on=Index(Keywords(catalog), index.cache))
    nodes = suggest(planner, Board.new(GOAL, catalog), Appetite(4, 0))
    if case["name"] == "empty-string-arguments-required-missing":
        assert [list(node.step.questions()) for node in nodes] == [[("/city", "What is the city?")]]
    elif case["outcome"] in SAYS:
        with pytest.raises(Unusable, match=SAYS[case["outcome"]]):
            next(nodes)
    else:
        calls = [{"name": node.step.tool, "arguments": node.step.arguments} for node in nodes]
        assert calls == case["calls"]
        assert ("Which city" in " ".join(notes)) == (case["outcome"] == "text")
    assert len(server.requests) <= 3
