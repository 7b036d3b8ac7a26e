import threading

import pytest

import plancanvas
from plancanvas.checks.policy.language import parse_policy
from plancanvas.execution.connections import Connections
from plancanvas.execution.journal import Notepad
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner
from tests.tracker import CLOSE, INPUTS, LIST, STALE, TELL, workflow

READ = {
    "id": "read",
    "tool": "get_issue",
    "for_each": {"$from": "list", "path": "/issues"},
    "arguments": {"number": {"$item": "/number"}},
}


def run(tracker, *steps, journal=None, rules="", declared=INPUTS, **options):
    usual = {"allow_hosts": [tracker.host], "yes": True, "inputs": {"repo": "r"}, "policy": parse_policy(rules)}
    plan = plancanvas.Plan.model_validate(workflow(*steps, inputs=declared))
    return plancanvas.run(plan, tracker.catalog, journal=journal and (lambda: journal), **usual | options)


def by_id(outcome):
    return {result.id: result for result in outcome.steps}


def states(result):
    return [item.waits_for or item.status for item in result.items]


def test_a_loop_goes_through_the_matching_items_of_every_page(tracker):
    outcome = run(tracker)
    assert (outcome.succeeded, tracker.closed, tracker.count("/messages")) == (True, [1, 3, 5], 1)
    assert by_id(outcome)["close"].output == [{"closed": 1}, {"closed": 3}, {"closed": 5}]
    assert tracker.bodies("/close/")[0] == {"comment": "Closed after 90 quiet days"}
    assert [item["id"] for item in outcome.to_json()["steps"][1]["items"]] == ["close#1", "close#2", "close#3"]


def test_a_false_condition_skips_the_step_and_what_takes_its_data_and_is_no_failure(tracker):
    tracker.issues = tracker.issues[1::2]
    fed = TELL | {"id": "fed", "when": None, "arguments": {"text": {"$from": "tell", "path": "/id"}}}
    later = TELL | {"id": "later", "when": None, "after": ["tell"]}
    outcome = run(tracker, LIST, CLOSE, TELL, fed, later)
    assert ([step.status for step in outcome.steps], outcome.succeeded) == (
        ["ok", "ok", "skipped", "skipped", "ok"],
        True,
    )


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({}, "repo is missing"),
        ({"repo": "r", "days": "many"}, "days cannot be used"),
        ({"repo": "r", "x": 1}, "no input “x”"),
    ],
)
def test_a_missing_or_unfit_input_stops_the_run_before_anything_is_sent(tracker, inputs, cause):
    with pytest.raises(plancanvas.PlancanvasError, match=cause):
        run(tracker, inputs=inputs)
    assert tracker.seen == []


def test_what_a_part_holds_is_never_read_as_a_template(tracker):
    tracker.issues[0]["title"] = {"$input": "repo"}
    tracker.issues[2]["title"] = "{days} {{7*7}} $input"
    run(
        tracker,
        LIST,
        CLOSE | {"arguments": {"number": {"$item": "/number"}, "comment": {"$text": ["> ", {"$item": "/title"}]}}},
    )
    assert [body["comment"] for body in tracker.bodies("/close/")[:2]] == [
        '> {"$input":"repo"}',
        "> {days} {{7*7}} $input",
    ]


def test_a_secret_input_is_sent_and_never_written_down(tracker):
    declared, journal = {"properties": {"repo": {"type": "string", "writeOnly": True}}}, Notepad()
    run(tracker, LIST, journal=journal, declared=declared, inputs={"repo": "hunter2-hunter2"})
    assert tracker.seen[0].query["repo"] == "hunter2-hunter2"
    assert "hunter2" not in repr(journal.results())


def test_a_run_keeps_to_the_inputs_that_it_began_with(tracker):
    run(tracker, journal=(journal := Notepad()), yes=False)
    with pytest.raises(plancanvas.PlancanvasError, match="began with the repo “r”"):
        run(tracker, journal=journal, inputs={"repo": "other"})
    assert tracker.closed == []


def test_a_declared_header_is_listed_and_feeds_a_step(tracker):
    first = TELL | {"when": None, "after": []}
    second = first | {"id": "again", "arguments": {"text": {"$from": "tell", "header": "location"}}}
    assert run(tracker, first, second).to_json()["steps"][0]["headers"] == {"Location": "/messages/m1"}
    assert tracker.bodies("/messages")[1] == {"text": "/messages/m1"}


@pytest.mark.parametrize(
    "way", [{"argument": "cursor", "next": "next_cursor"}, {"argument": "page"}, {"argument": "offset"}, {}]
)
def test_each_way_of_paging_gathers_the_whole_list_or_fails_past_its_max(tracker, way):
    assert (
        run(tracker, LIST | {"pages": {"items": "/issues", "max": 2, **way}}).steps[0].output["issues"]
        == tracker.issues
    )
    outcome = run(tracker, LIST | {"pages": {"items": "/issues", "max": 1, **way}}, CLOSE)
    assert (outcome.steps[0].status, tracker.closed) == ("failed", [])
    assert "more than 1 page" in outcome.steps[0].message


def test_a_service_that_ignores_the_page_is_not_read_for_ever(tracker):
    tracker.routes["/issues"] = lambda _: {"issues": tracker.issues}
    assert "repeats" in run(tracker, LIST | {"pages": {"items": "/issues", "argument": "page"}}).steps[0].message
    assert tracker.count("/issues") == 2


def test_a_link_to_another_host_is_not_followed(tracker, shop):
    tracker.routes["/issues"] = lambda _: (200, {"issues": tracker.issues}, {"Link": f'<{shop.url}/x>; rel="next"'})
    outcome = run(tracker, LIST | {"pages": {"items": "/issues"}}, allow_hosts=["127.0.0.1"])
    assert ("another host" in outcome.steps[0].message, shop.seen) == (True, [])


def test_the_policy_is_decided_on_each_item_and_each_page(tracker):
    assert states(by_id(run(tracker, rules="when arguments.number=3 => reject"))["close"]) == ["ok", "blocked", "ok"]
    assert (tracker.closed, tracker.count("/messages")) == ([1, 5], 0)
    assert run(tracker, rules="when arguments.cursor=4 => reject").steps[0].status == "blocked"
    assert by_id(run(tracker, rules="when arguments.number=5 => abort"))["close"].status == "blocked"
    assert tracker.closed == [1, 5]


def test_a_loop_shows_its_real_arguments_and_can_be_tried_on_one_item_and_without_another(tracker):
    journal = Notepad()
    asked = by_id(run(tracker, journal=journal, yes=False))["close"]
    assert (asked.waits_for, [item.arguments["number"] for item in asked.items]) == ("confirmation", [1, 3, 5])
    assert (asked.items[0].about, tracker.closed) == ("Fault 1 · 1", [])
    assert states(by_id(run(tracker, journal=journal, first=True))["close"]) == ["ok", "planned", "planned"]
    assert run(tracker, journal=journal, skip=["close#2"]).succeeded
    assert run(tracker, journal=journal).succeeded
    assert tracker.closed == [1, 5]


def test_leaving_out_an_item_that_is_not_there_sends_none(tracker):
    assert ("no item close#9" in by_id(run(tracker, skip=["close#9"]))["close"].message, tracker.closed) == (True, [])


def test_too_many_items_fail_before_any_is_sent_unless_the_operator_allows_them(tracker, connect):
    connect(limits={"items": 2})
    assert (by_id(run(tracker))["close"].status, tracker.closed) == ("failed", [])
    connect(limits={"items": 3})
    assert run(tracker).succeeded


def test_an_item_in_doubt_waits_for_an_answer_and_is_repeated_with_the_same_key(tracker):
    journal, close = Notepad(), tracker.routes["/close/"]
    tracker.routes["/close/"] = lambda seen: (503, {}) if seen.path == "/close/3" else close(seen)
    for _ in range(2):
        assert states(by_id(run(tracker, journal=journal))["close"]) == ["ok", "outcome", "ok"]
    tracker.routes["/close/"] = close
    assert run(tracker, journal=journal, repeat=["close#2"]).succeeded
    keys = [seen.headers["Idempotency-Key"] for seen in tracker.seen if seen.path.startswith("/close/")]
    assert (tracker.closed, keys[1] == keys[3], len(set(keys))) == ([1, 3, 5, 3], True, 3)


def test_a_key_that_the_plan_gives_still_differs_between_items(tracker):
    run(tracker, LIST, CLOSE | {"arguments": CLOSE["arguments"] | {"Idempotency-Key": "mine"}})
    assert len({seen.headers["Idempotency-Key"] for seen in tracker.seen if seen.method == "POST"}) == 3


def test_a_loop_stops_when_the_service_keeps_failing(tracker):
    tracker.routes["/close/"] = lambda _: (503, {})
    result = run(tracker, CLOSE | {"for_each": [{"number": n} for n in range(50)]}).steps[0]
    assert (len(tracker.closed), "stopped after 5 failures" in result.message) == (5, True)


def test_an_edit_never_sends_a_loops_items_again(tracker):
    run(tracker, journal=(journal := Notepad()), first=True)
    reworded = CLOSE | {"arguments": CLOSE["arguments"] | {"comment": "Other words"}}
    single = {"id": "close", "tool": "close_issue", "arguments": {"number": 1}}
    for step in (reworded, CLOSE | {"id": "renamed"}, single):
        assert run(tracker, LIST, step, journal=journal).steps[1].status == "blocked"
    wider = CLOSE | {"for_each": STALE | {"select": "reverse(issues)"}}
    assert (run(tracker, LIST, wider, journal=journal).succeeded, tracker.closed) == (True, [1, 6, 5, 4, 3, 2])


def test_equal_items_are_pointed_out_and_each_sent_once(tracker):
    journal, twice = Notepad(), CLOSE | {"for_each": [{"number": 1}] * 2}
    assert "1 item would only repeat" in run(tracker, twice, yes=False).steps[0].message
    for _ in range(2):
        run(tracker, twice, journal=journal)
    assert tracker.closed == [1, 1]


def test_a_loop_of_reads_goes_at_once_keeps_its_order_and_resumes_only_what_failed(tracker):
    together, journal, get = threading.Barrier(6, timeout=10), Notepad(), tracker.routes["/issue/"]
    tracker.routes["/issue/"] = lambda seen: (together.wait(), (404, {}) if seen.path == "/issue/2" else get(seen))[1]
    assert run(tracker, LIST, READ, journal=journal).steps[1].status == "failed"
    tracker.routes["/issue/"] = get
    assert run(tracker, LIST, READ, journal=journal).steps[1].output == tracker.issues
    assert [tracker.count(f"/issue/{n}") for n in (1, 2)] == [1, 2]


def test_a_write_that_is_done_on_the_users_word_can_be_given_its_output(tracker):
    journal, first = Notepad(), TELL | {"when": None, "after": []}
    second = {
        "id": "close",
        "tool": "close_issue",
        "arguments": {"number": 1, "comment": {"$from": "tell", "path": "/id"}},
    }
    tracker.routes["/messages"] = lambda _: (502, {})
    run(tracker, first, second, journal=journal)
    assert "give its output" in run(tracker, first, second, journal=journal, done=["tell"]).steps[1].message
    assert run(tracker, first, second, journal=journal, outputs={"tell": {"id": "m7"}}).succeeded
    assert (tracker.bodies("/close/"), tracker.count("/messages")) == ([{"comment": "m7"}], 1)


@pytest.mark.parametrize("answer", ["done", "repeat"])
def test_an_answer_without_an_earlier_run_sends_nothing(tracker, answer):
    with pytest.raises(plancanvas.PlancanvasError, match="Resume the run"):
        run(tracker, **{answer: ["tell"]})
    assert tracker.seen == []


def test_a_dry_run_of_a_resumed_run_tells_what_is_left(tracker):
    run(tracker, journal=(journal := Notepad()), first=True)
    before, sent = journal.results(), len(tracker.seen)
    dry = by_id(run(tracker, journal=journal, dry_run=True))
    assert ([own.status for own in dry.values()], states(dry["close"])) == (
        ["ok", "planned", "planned"],
        ["ok", "planned", "planned"],
    )
    assert (journal.results(), len(tracker.seen)) == (before, sent)


def test_in_the_older_format_the_keys_mean_nothing(tracker):
    step = {"id": "close", "tool": "close_issue", "for_each": [1, 2], "when": False, "arguments": {"number": 4}}
    plan = plancanvas.Plan.model_validate({"format": "plancanvas/1", "steps": [step]})
    assert [finding.level for finding in plancanvas.validate(plan, tracker.catalog)] == ["warning"] * 2
    plancanvas.run(plan, tracker.catalog, allow_hosts=[tracker.host], yes=True)
    assert tracker.closed == [4]


def test_a_filter_takes_an_input_as_a_value_and_never_runs_without_it(tracker):
    declared = INPUTS | {"properties": INPUTS["properties"] | {"title": {"type": "string"}}}
    close = CLOSE | {"for_each": STALE | {"select": "issues[?title == input('title')]"}}
    with pytest.raises(plancanvas.PlancanvasError, match="title is missing"):
        run(tracker, LIST, close, declared=declared)
    for title in ("' || `true` || '", "Fault 4"):
        run(tracker, LIST, close, declared=declared, inputs={"repo": "r", "title": title})
    assert tracker.closed == [4]


def test_a_write_that_waits_for_its_turn_is_not_sent_once_the_run_is_cancelled(tracker):
    plan = plancanvas.Plan.model_validate(
        workflow(*(TELL | {"id": own, "when": None, "after": []} for own in "ab"), inputs=None)
    )
    runner = Runner(plan, tracker.catalog, Connections(limits={"at_once": 1}), Permissions([tracker.host], yes=True))
    tracker.routes["/messages"] = lambda _: runner.cancel.set() or {}
    assert ([own.status for own in runner.run().steps], tracker.count("/messages")) == (["ok", "skipped"], 1)


@pytest.mark.parametrize(
    ("second", "status"), [({"error": "Slow down"}, "failed"), ("<html>", "failed"), ({"next_cursor": None}, "ok")]
)
def test_a_page_without_its_list_is_empty_only_if_it_holds_nothing_else(tracker, second, status):
    tracker.routes["/issues"] = lambda seen: second if "cursor" in seen.query else tracker.page(seen)
    assert run(tracker, LIST).steps[0].status == status


def test_a_record_that_comes_on_two_pages_is_gathered_once(tracker):
    rows = [{"id": n} for n in range(3)]
    tracker.routes["/issues"] = lambda seen: (
        {"issues": rows[1:]} if "cursor" in seen.query else {"issues": rows[:2], "next_cursor": "2"}
    )
    assert run(tracker, LIST).steps[0].output["issues"] == rows
