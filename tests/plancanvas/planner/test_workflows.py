"""Loops, conditions and named rows: as a large model writes them, and as code builds them for a small one."""

import json
import re
from pathlib import Path

import pytest

import plancanvas
from benchmarks import jobs
from plancanvas.checks.boards import findings_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Edit, accepted, apply
from plancanvas.domain.boards.flow_commands import MakeInput
from plancanvas.planner.draft import draft
from plancanvas.planner.refine import refine
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.keywords import Keywords
from tests import tracker
from tests.scripted import asked
from tests.specs import imported

TRACKER = imported(tracker__json=tracker.spec("https://tracker.example")).catalog
DESK = plancanvas.load_catalog(Path(jobs.FOLDER / "desk.yaml"))


@pytest.fixture
def large(planner_for, index):
    return planner_for("large", on=Index(Keywords(TRACKER), index.cache))


def drafted(planner, goal):
    board = Board.new(goal, planner.index.catalog, {"environment": {"today": "2027-02-01"}})
    return accepted(board, draft(planner, board))


def test_a_large_models_workflow_is_kept_whole_and_survives_an_instruction(large, server):
    server.answers["lead"] = tracker.workflow()
    board = drafted(large, "Close every stale issue of a repo, and post Done if there were any")
    written = json.loads(json.dumps(tracker.workflow()).replace('"list"', '"list_issues_1"'))
    assert [(own.flow(), own.arguments) for own in board.steps] == [
        ({key: own[key] for key in ("for_each", "when", "pages") if key in own}, own["arguments"])
        for own in written["steps"]
    ]
    assert (board.plan.format, board.plan.inputs, findings_of(board)) == ("plancanvas/2", tracker.INPUTS, [])
    server.answers["lead"] = {
        "changed": [{"id": "post_message_1", "tool": "post_message", "arguments": {"text": "Over"}}]
    }
    changed = accepted(board, refine(large, board, "Say Over instead"))
    assert ([own.flow() for own in changed.steps], changed.steps[2].arguments) == (
        [own.flow() for own in board.steps],
        {"text": "Over"},
    )


def test_a_loop_or_a_condition_that_stays_wrong_is_a_question_and_never_dropped(large, server):
    wrong = tracker.STALE | {"select": "issues[?state == 'old']"}
    server.answers["lead"] = tracker.workflow(
        tracker.LIST, tracker.CLOSE | {"for_each": wrong}, tracker.TELL | {"when": wrong}
    )
    board = drafted(large, "Close every stale issue")
    assert "no field “state”" in server.requests[-1]["messages"][-1]["content"]
    assert [[at for at, _ in own.questions()] for own in board.steps] == [[], ["for_each"], ["when"]]


@pytest.fixture
def small(planner_for, server, index):
    def make(goal, tool, *tests, name=None, many=True, **arguments):
        rows = [dict(zip(("words", "field", "test", "value"), own, strict=True)) for own in tests]
        server.answers |= {
            None: lambda request: (
                "Yes" if re.search("Asked:|ask to|condition holds|mean that", asked(request)) else "No"
            ),
            "read_actions": {"actions": [f"update: {goal}"]},
            "pick_tools": {"1": [tool]},
            "read_name": {"name": name},
            "read_rows": {"all": many, "tests": rows},
            "link_result": {"result": None, "argument": None},
            "fill": arguments,
        }
        return drafted(planner_for("small", on=Index(Keywords(DESK), index.cache)), goal)

    return make


@pytest.mark.parametrize(
    ("goal", "test", "select"),
    [
        ("close every stale issue", ("stale", "labels", "is", "stale"), "[?contains(labels || '', 'stale')]"),
        ("close the unassigned issues", ("unassigned", "assignee", "is empty", ""), "[?!(assignee)]"),
        (
            "close issues older than 2 months",
            ("older than 2 months", "updated_at", "before", "2 months ago"),
            "[?updated_at < '2026-12-01']",
        ),
    ],
)
def test_a_small_model_words_the_filter_and_code_builds_the_loop(small, goal, test, select):
    board = small(goal, "close_issue", test)
    listing, close = board.steps
    assert (close.for_each["select"], close.arguments, listing.pages["argument"]) == (
        select,
        {"issue_id": {"$item": "/id"}},
        "page",
    )
    assert findings_of(board) == []


@pytest.mark.parametrize(
    "tests", [(), [("stale", "state", "is", "idle")], [("stale", "updated_at", "before", "90 days ago")]]
)
def test_a_word_without_a_founded_test_is_a_finding(small, tests):
    assert [
        "no test for “stale”" in own.message
        for own in findings_of(small("close every stale issue", "close_issue", *tests))
    ] == [True]


@pytest.mark.parametrize(("goal", "kept"), [("close the stale issues", False), ("close the closed stale issues", True)])
def test_what_is_to_become_of_the_things_is_no_test_of_them(small, goal, kept):
    board = small(goal, "close_issue", (goal, "state", "is", "closed"), ("stale", "labels", "is", "stale"))
    assert ("closed" in board.steps[1].for_each["select"], "stale" in board.steps[1].for_each["select"]) == (kept, True)


def test_what_the_things_belong_to_is_looked_up_by_its_very_name(small):
    board = small(
        "refund all of Globex's failed charges", "refund_charge", ("failed", "status", "is", "failed"), name="Globex"
    )
    assert board.steps[1].arguments["customer_id"]["select"] == "[?name == 'Globex' || name == 'globex'] | [0].id"
    assert findings_of(board) == []


def test_a_named_row_is_selected_and_follows_its_list(small):
    board = small("delete the customer globex", "delete_customer", customer_id="globex")
    assert board.steps[1].arguments["customer_id"]["select"] == "[?name == 'globex' || name == 'Globex'] | [0].id"
    other = apply(board, Edit("list_customers_1", "/name", "Initech"))
    assert other.steps[1].arguments["customer_id"]["select"] == "[?name == 'Initech' || name == 'initech'] | [0].id"
    asking = apply(board, MakeInput("list_customers_1", "/name", "customer"))
    assert asking.steps[1].arguments["customer_id"]["select"] == "[?name == input('customer')] | [0].id"
    assert findings_of(asking) == []
    assert apply(asking, Edit("list_customers_1", "/name", "x")).plan.inputs is None


def test_a_condition_that_it_cannot_write_is_a_finding(small):
    board = small("post hello if a charge is disputed", "post_message", text="hello")
    assert any("Nothing checks “if a charge is disputed”" in own.message for own in findings_of(board))
    board = apply(board, MakeInput("post_message_1", "when", "disputed"))
    assert not any("Nothing checks" in own.message for own in findings_of(board))


@pytest.mark.parametrize("tail", ["except those of Globex", "but skip Globex", "that do not belong to Globex"])
def test_what_is_left_out_never_becomes_what_is_meant(small, tail):
    board = small(f"refund all charges {tail}", "refund_charge", name="Globex")
    assert ([step.tool for step in board.steps], board.steps[0].arguments) == (["list_charges", "refund_charge"], {})
    assert any("globex" in own.message.lower() for own in findings_of(board))


def test_an_exception_is_the_opposite_test_and_is_to_be_checked(small):
    board = small("close all issues except joel's", "close_issue", ("joel's", "assignee", "is", "joel"))
    assert board.steps[1].for_each["select"] == "[?assignee != 'joel']"
    assert ["is taken to mean" in own.message for own in findings_of(board)] == [True]
