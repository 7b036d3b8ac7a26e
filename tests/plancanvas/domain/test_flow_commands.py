import pytest

import plancanvas
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Edit, LockSteps, SetFlow, TakeOut, apply
from plancanvas.domain.boards.flow_commands import MakeInput, Select, SetDefault
from plancanvas.domain.workflows import selections
from plancanvas.errors import Refused
from tests.specs import imported
from tests.tracker import STALE, spec

CATALOG = imported(tracker__json=spec("https://tracker.example")).catalog
LOOP = Select(
    "close", "for_each", "list", selections.Selection("issues", (selections.ItemTest("/label", "==", "stale"),))
)


def after(*commands, **close):
    steps = [
        {"id": "list", "tool": "list_issues", "arguments": {"repo": "site"}},
        {"id": "close", "tool": "close_issue", "arguments": {"number": {"$ask": "Which?"}}} | close,
    ]
    board = Board.of(plancanvas.Plan.model_validate({"format": "plancanvas/1", "steps": steps}), CATALOG, "")
    for command in commands:
        board = apply(board, command)
    return board


def test_a_loop_takes_its_items_key_reads_every_page_and_changes_the_format():
    board = after(LOOP)
    listing, close = board.steps
    assert (close.for_each, close.arguments, listing.pages["next"]) == (
        STALE,
        {"number": {"$item": "/number"}},
        "next_cursor",
    )
    assert (board.plan.format, plancanvas.validate(board.plan, CATALOG)) == ("plancanvas/2", [])
    plain = after(LOOP, SetFlow("close", "for_each"), SetFlow("list", "pages"))
    assert (plain.plan.format, [at for at, _ in plain.steps[1].questions()]) == ("plancanvas/1", ["/number"])


def test_a_loop_whose_list_is_taken_out_becomes_a_question():
    assert [at for at, _ in after(LOOP, TakeOut(("list",))).steps[0].questions()] == ["for_each"]


def test_a_lock_holds_a_steps_loop():
    with pytest.raises(Refused, match="locked"):
        after(LOOP, LockSteps(("close",), True), SetFlow("close", "for_each", STALE | {"select": "issues"}))


def test_a_value_becomes_an_input_with_itself_as_the_default_and_the_input_goes_with_its_last_use():
    made = MakeInput("list", "/repo", "the repo")
    assert after(made).plan.inputs["properties"] == {"the_repo": {"type": "string", "default": "site"}}
    assert after(made, SetDefault("the_repo", "")).plan.inputs["required"] == ["the_repo"]
    assert (
        after(made, Edit("list", "/repo", "site")).plan.to_json().keys()
        == after(Edit("list", "/repo", "x")).plan.to_json().keys()
    )


def test_a_key_that_meant_nothing_never_comes_to_life():
    with pytest.raises(Refused, match="means nothing"):
        after(MakeInput("list", "/repo", "repo"), when="my own note")


def test_a_tests_value_becomes_an_input_like_its_field():
    test = selections.ItemTest("/number", ">", {"$input": "above", "usual": 7})
    board = after(Select("close", "for_each", "list", selections.Selection("issues", (test,))))
    assert board.steps[1].for_each["select"] == "issues[?number > input('above')]"
    assert board.plan.inputs["properties"] == {"above": {"type": "integer", "default": 7}}
