"""Every odd reply that real servers send, wherever in planning it arrives."""

import json

import pytest

from plancanvas.domain.boards.board import Board
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.models.replies import read_reply
from plancanvas.planner.planner import Unusable
from plancanvas.planner.suggest import Appetite, suggest
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests.scripted import Raw, completion
from tests.trips import SHARED

GOAL = "The weather in Oslo, Lisbon, Quito, Perth, 1770, Riga, Lyon, Paris or Nairobi, and my alarms"
SAYS = {
    "truncated": "cut off",
    "refusal": "I cannot help",
    "empty": "no reply",
    "invalid_arguments": "missing|unreadable",
}


def _calling(name, arguments, outcome, finish_reason="tool_calls"):
    message = {
        "tool_calls": [{"id": "1", "type": "function", "function": {"name": "get_weather", "arguments": arguments}}]
    }
    return {"name": name, "message": message, "finish_reason": finish_reason, "outcome": outcome, "calls": OSLO}


def _saying(name, content, outcome, **more):
    calls = OSLO if outcome == "calls" else []
    return {
        "name": name,
        "message": {"content": content, **more},
        "finish_reason": "stop",
        "outcome": outcome,
        "calls": calls,
    }


OSLO = [{"name": "get_weather", "arguments": {"city": "Oslo"}}]
OWN = [
    _calling("as text", '{"city": "Oslo"}', "calls"),
    _calling("as an object", {"city": "Oslo"}, "calls"),
    _calling("cut off", '{"city": "Os', "truncated", "length"),
    _calling("cut off without saying so", '{"city": "Os', "invalid_arguments"),
    _saying("in a fence", f"```json\n{json.dumps(OSLO[0])}\n```", "calls"),
    _saying("after thinking", f"<think>Norway.</think><tool_call>{json.dumps(OSLO[0])}</tool_call>", "calls"),
    _saying("a question", "Which city do you mean?", "text"),
    _saying("a refusal", None, "refusal", refusal="I cannot help with the weather."),
    _saying("nothing", None, "empty"),
]
REAL = [case for path in SHARED.glob("replies/replies.json") for case in json.loads(path.read_text())]
UNITS = {"type": "object", "properties": {"temperature": {"enum": ["c", "f"]}}}
FORECAST = {"city": {"type": "string"}, "days": {"type": "integer"}, "units": UNITS}
CATALOG = Catalog(
    [
        Tool(
            name="get_weather",
            description="The weather in a city.",
            parameters={"type": "object", "properties": FORECAST, "required": ["city"]},
        ),
        Tool(name="list_alarms", description="All alarms.", parameters={"type": "object", "properties": {}}),
    ]
)


@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("case", OWN + REAL, ids=lambda case: case["name"])
def test_a_reply_gets_its_due(case, size, server, planner_for, index):
    odd = (
        Raw(200, json.dumps(case["response"]))
        if "response" in case
        else completion(case["message"], case["finish_reason"])
    )
    server.script, notes = lambda _: odd, []
    planner = planner_for(size, notes=notes, on=Index(Keywords(CATALOG), index.cache))
    nodes = suggest(planner, Board.new(GOAL, CATALOG), Appetite(4, 0))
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


@pytest.mark.parametrize(
    ("content", "outcome"),
    [
        ('{"by": null}\n\n  ', "value"),
        ('{"stops": {"Oslo": {"by": null}}', "truncated"),
        ('{"by": null} {"by"', "truncated"),
        (json.dumps(OSLO[0]), "truncated"),
    ],
)
def test_a_whole_object_stands_although_the_tokens_ran_out_after_it(content, outcome):
    assert read_reply({"choices": [{"finish_reason": "length", "message": {"content": content}}]}).outcome == outcome
