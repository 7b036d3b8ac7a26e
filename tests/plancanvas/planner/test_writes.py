"""What keeps a small model's slips out of the calls that change something."""

import pytest

from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.commands import Edit
from plancanvas.domain.values.pointers import is_question
from plancanvas.models.replies import Reply
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.fitting import Action
from tests.apis import MOVE, TEXT, calls, tool
from tests.scripted import asked
from tests.trips import after


def told(board):
    return [own.message for own in doubts(board.plan, board.catalog)]


def test_a_key_is_not_sent_as_a_message_and_the_models_own_wording_is_a_finding(plan_over, answer, server):
    message = "Hello, your bike is ready, please confirm Friday"
    answer(("create: book the bike", "book_repair", {}), ("create: text her", "send_text", {"message": message}))
    server.answers["link_result"] = {"result": "id", "argument": "message"}
    tools = tool("book_repair", "write", gives={"id": TEXT}), tool("send_text", "write", "", ["message"], message=TEXT)
    board = plan_over("book the bike in and text her", *tools)[1]
    assert calls(board)[1] == ("send_text", {"message": message})
    assert told(board) == [f"The model worded the message: “{message}”"]


def test_a_write_that_the_action_names_by_its_verb_stays_with_a_doubt(plan_over, answer, server):
    answer(("update: assign the bike to Tom", "assign_mechanic", {"mechanic": "Tom"}))
    server.answers[None] = "No"
    assign = tool("assign_mechanic", "write", "Assign a mechanic", ["mechanic"], mechanic=TEXT)
    board = plan_over("give the bike to Tom", assign, tool("find_bikes", "read"))[1]
    assert calls(board) == [("assign_mechanic", {"mechanic": "Tom"})]
    assert told(board) == ["“Assign mechanic” may not be the tool for “assign the bike to Tom”."]


@pytest.mark.parametrize(
    ("goal", "action", "name", "fit", "is_doubted"),
    [
        ("list Rex as available", "create: list Rex as available", "create_user", "Yes", True),
        ("cancel the order", "delete: cancel the order", "delete_order", "Yes", False),
        ("spin up a new user", "create: a new user", "create_user", "No", False),
    ],
)
def test_a_write_is_doubted_only_if_nothing_names_its_thing(
    plan_over, answer, server, goal, action, name, fit, is_doubted
):
    answer((action, name, {}))
    server.answers[None] = lambda request: fit if "Asked:" in asked(request) else "No"
    tools = [tool(own, "write", f"Does the {own}") for own in ("create_user", "add_pet", "delete_order")]
    crowd = [tool(f"get_{own}", "read") for own in ("tide", "moon", "snow", "wind", "fog", "hail")]
    board = plan_over(goal, *tools, *crowd)[1]
    assert ([own for own, _ in calls(board)], "may not be the tool" in " ".join(told(board))) == ([name], is_doubted)


def test_a_word_for_one_tasks_priority_is_no_further_task(plan_over, answer):
    first, second = {"text": "pay the tax", "priority": 4}, {"text": "urgent", "priority": 4}
    answer(("create: a task pay the tax", "create_task", first), ("create: a to-do 'urgent'", "create_task", second))
    priority = {"type": "integer", "description": "From 1 (normal) to 4 (urgent)"}
    task = tool("create_task", "write", "Create a task", ["text"], text=TEXT, priority=priority)
    assert calls(plan_over("pay the tax, urgent", task)[1]) == [("create_task", first)]


def test_each_listed_file_is_moved_under_its_own_name_though_the_model_is_in_a_rut(plan_over, answer, server):
    made, moved = "create: a folder /old", "update: move budget.xlsx and notes.txt from /desk to /old"
    written = {"source": "/desk/budget.xlsx", "destination": "/old/old.budget.xlsx"}
    answer((made, "create_directory", {"path": "/old"}), (moved, "move_file", written))
    server.answers["read_actions"] = {"actions": [made, "create: a folder /desk/notes.txt", made, moved]}
    folder = tool("create_directory", "write", "Create a directory", ["path"], path=TEXT)
    board = plan_over("make a folder /old and move budget.xlsx and notes.txt from /desk into it", folder, MOVE)[1]
    assert [list(own.values()) for _, own in calls(board)] == [
        ["/old"],
        ["/desk/budget.xlsx", "/old/budget.xlsx"],
        ["/desk/notes.txt", "/old/notes.txt"],
    ]


def test_a_list_of_records_that_never_ends_is_asked_for(plan_over, answer, monkeypatch):
    answer(("create: users", "create_users", {}))
    rows = {"type": "array", "items": {"type": "object", "properties": {"name": TEXT}}}
    send = PlannerCore.send

    def cut_off(planner, request):
        with monkeypatch.context() as patch:
            if request.purpose == "fill":
                patch.setattr(planner.model, "ask", lambda *_: Reply("truncated"))
            return send(planner, request)

    monkeypatch.setattr(PlannerCore, "send", cut_off)
    board = plan_over("create users", tool("create_users", "write", "", ["body"], body=rows))[1]
    assert is_question(board.steps[0].arguments["body"])


def test_an_action_that_begins_with_a_plain_verb_gets_no_second_one():
    assert Action.of("create: get a certificate").words == "get a certificate"


def test_a_steps_reason_follows_a_name_that_is_changed(plan_over, answer):
    answer(("create: a site called shop for the shopfront", "create_site", {"name": "shop"}))
    board = plan_over("a site called shop for the shopfront", tool("create_site", "write", "", ["name"], name=TEXT))[1]
    board = after(board, Edit("create_site_1", "/name", "blog"))
    assert board.steps[0].why == "Create a site called blog for the shopfront"
