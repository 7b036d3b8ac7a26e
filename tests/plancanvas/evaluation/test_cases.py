import json

import pytest

from plancanvas.domain.tools.tool import Use
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation.cases import Case, read_cases, read_usage
from plancanvas.evaluation.retrieval import Measured, misses, ndcg, recall
from tests.specs import OFFICE

ENTRY = {"goal": "Mail the café's bill", "tools": ["get_invoice", "send_email"]}
STEPS = [{"id": tool, "tool": tool, "arguments": {}} for tool in ENTRY["tools"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("u.jsonl", f"\r\n{json.dumps(ENTRY)}\r\n\r\n".encode("utf-16")),
        ("u.json", json.dumps([{"Goal": ENTRY["goal"], "TOOLS": ["Get_Invoice", "send_email"]}]).encode("utf-8-sig")),
        ("u.csv", "Usage\nGoal;Tools\nMail the café's bill;get_invoice, send_email\n;\n".encode("cp1252")),
        ("u.yaml", "- goal: Mail the café's bill\n  tools: [get_invoice, send_email]".encode()),
        ("plan.json", json.dumps({"format": "plancanvas/1", "goal": ENTRY["goal"], "steps": STEPS}).encode()),
    ],
)
def test_usage_reads_the_same_in_every_form(name, content):
    assert read_usage(content, name, OFFICE, pytest.fail) == [Use(ENTRY["goal"], tuple(ENTRY["tools"]))]


def test_what_is_skipped_or_unknown_is_said():
    warnings, lines = [], [ENTRY, {"tools": []}, {"goal": "x", "tools": ["fax"]}, {"goal": "unanswered"}]
    cases = read_cases("\n".join(map(json.dumps, lines)).encode(), "c.jsonl", OFFICE, warnings.append)
    assert [case.tools for case in cases] == [tuple(ENTRY["tools"]), ("fax",), None]
    assert warnings == [
        'c.jsonl: skipped line 2. It has no "goal".',
        "c.jsonl names 1 tool that the catalog lacks: fax",
    ]


def test_a_broken_line_is_named():
    with pytest.raises(PlancanvasError, match="line 2"):
        read_cases(f"{json.dumps(ENTRY)}\n{{oops}}".encode(), "c.jsonl", OFFICE, pytest.fail)


def test_the_metrics_match_their_definitions():
    assert recall(["x", "a", "y", "b"], ["a", "b"], 3) == 0.5
    assert ndcg(["x", "a", "y", "b"], ["a", "b"], 5) == pytest.approx((0.6309 + 0.4307) / 1.6309, abs=1e-3)
    assert ndcg(["a", "x"], ["a", "b"], 1) == 1


def test_the_cases_that_the_search_misses_are_listed_with_the_tools_that_it_missed():
    cases = [Case(1, "found", ("a",)), Case(2, "half", ("a", "c")), Case(3, "none fits", ()), Case(4, "open", None)]
    measured = Measured({}, [["a", "b", "c"]] * 4)
    assert [(case.goal, missed) for case, missed, _ in misses(cases, measured, 2)] == [("half", ["c"])]


def test_a_tool_may_be_named_in_words():
    assert read_usage(b"goal,tool\nmail Jo,Send Email", "u.csv", OFFICE, pytest.fail) == [
        Use("mail Jo", ("send_email",))
    ]
