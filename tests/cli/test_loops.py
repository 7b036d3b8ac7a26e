"""Workflows on the command line, in processes that are killed or that overlap."""

import json
import os
import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.command_line import started
from tests.tracker import CLOSE, LIST, TELL, spec, workflow


@pytest.fixture
def command(tracker, tmp_path):
    (tmp_path / "tracker.json").write_text(json.dumps(spec(tracker.url)))
    (tmp_path / "plan.json").write_text(json.dumps(workflow()))
    return ["run", "plan.json", "--catalog", "tracker.json", "--allow-host", tracker.host, "--yes"]


def test_inputs_are_read_by_their_types_and_a_resumed_run_remembers_them(run, command, tracker, tmp_path):
    (tmp_path / "inputs.yaml").write_text("repo: r\ndays: 7\n")
    for unfit in ([], ["--input", "repo=r", "--input", "days=soon"], ["--input", "repo=r", "--repeat", "tell"]):
        assert (run(*command, *unfit).returncode, tracker.seen) == (2, [])
    assert run(*command, "--inputs", "inputs.yaml", "--input", "days=30", "--first").returncode == 1
    assert "2 items" in run(*command, "--resume", "last", "--dry-run").stderr
    assert run(*command, "--resume", "last", "--skip", "close#2").returncode == 0
    assert (tracker.closed, tracker.bodies("/close/")[1]) == ([1, 5], {"comment": "Closed after 30 quiet days"})


def test_a_number_in_quotes_in_a_file_of_inputs_is_that_number(run, command, tracker, tmp_path):
    (tmp_path / "inputs.json").write_text('{"repo": "r", "days": "30"}')
    assert run(*command, "--inputs", "inputs.json").returncode == 0
    assert tracker.bodies("/close/")[0] == {"comment": "Closed after 30 quiet days"}


def test_no_item_is_sent_twice_across_a_hundred_kills(run, command, tracker, tmp_path):
    tracker.issues, tracker.size = [{"number": n, "label": "stale"} for n in range(200)], 200
    arrived, killed, chance = threading.Event(), threading.Event(), random.Random(13)
    patience = [0]

    def close(_seen):
        """Holds the next request, so that a kill which comes late still finds items left."""
        if arrived.is_set():
            killed.wait(10)
        arrived.set()
        time.sleep(patience[0])
        return {}

    tracker.routes["/close/"] = close
    for number in range(100):
        arrived.clear()
        killed.clear()
        patience[0] = chance.choice([0, 0, 0.02])
        arguments = [*command, *(["--resume", "last"] if number else ["--input", "repo=r"])]
        child = started(arguments, tmp_path, os.environ, tmp_path)
        # Before the loop, while a request is under way, or between its answer and the next one.
        assert arrived.wait(60) if number % 4 != 3 else not time.sleep(chance.uniform(0, 0.3))
        time.sleep(chance.uniform(0, 0.012))
        child.kill()
        child.join()
        assert child.exitcode == -signal.SIGKILL
        killed.set()
    tracker.routes["/close/"] = lambda _: {}
    items = json.loads(run(*command, "--resume", "last").stdout)["steps"][1]["items"]
    doubted = {item["id"]: item["arguments"]["number"] for item in items if item.get("waits_for") == "outcome"}
    answers = [
        part for name, own in doubted.items() for part in ("--done" if own in tracker.closed else "--repeat", name)
    ]
    assert run(*command, "--resume", "last", *answers).returncode == 0
    assert (len(doubted) > 10, Counter(tracker.closed), tracker.count("/messages")) == (True, Counter(range(200)), 1)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_two_processes_at_once_send_each_item_once(run, command, tracker, request, database):
    url = (
        {"PLANCANVAS_DATABASE_URL": request.getfixturevalue("postgres").new_database()}
        if database == "postgres"
        else {}
    )
    tracker.issues, tracker.size = [{"number": n, "label": "stale"} for n in range(60)], 60
    tracker.routes["/close/"] = lambda _: time.sleep(0.02) or {}
    run(*command[:-1], "--input", "repo=r", **url)
    with ThreadPoolExecutor() as pool:
        codes = list(pool.map(lambda _: run(*command, "--resume", "last", **url).returncode, "ab"))
    assert (codes, tracker.closed, tracker.count("/messages")) == ([0, 0], list(range(60)), 1)


def test_two_overlapping_repeats_send_a_write_once_though_it_fails_again(run, command, tracker, tmp_path):
    (tmp_path / "plan.json").write_text(json.dumps(workflow(LIST, CLOSE | {"for_each": []}, TELL)))
    tracker.routes["/messages"] = lambda _: (503, {})
    run(*command, "--input", "repo=r")
    tracker.routes["/messages"] = lambda _: time.sleep(2) or (503, {})
    with ThreadPoolExecutor() as pool:
        codes = list(pool.map(lambda _: run(*command, "--resume", "last", "--repeat", "tell").returncode, "ab"))
    assert (codes, tracker.count("/messages")) == ([1, 1], 2)
    assert "may have been carried out" in run(*command[:-1], "--input", "repo=r").stderr
