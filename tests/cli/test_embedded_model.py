"""The whole way through a real model: download, conversion, serving, planning, and stopping."""

import json
import os
import subprocess
import sys
import threading
from importlib.resources import files

import psutil
import pytest

import plancanvas
from plancanvas.domain.tools.arguments import faults
from plancanvas.models.chat import Request
from plancanvas.models.conversation import Account, Conversation, has_shape
from plancanvas.models.embedded.prefixes import MOST_KEPT
from plancanvas.models.provider import Provider
from plancanvas.planner.trips.route import route_shape
from plancanvas.settings import Endpoint, Settings
from tests.scripted import GOAL

pytestmark = pytest.mark.model

MODEL = {"OPENAI_BASE_URL": "", "PLANCANVAS_MODEL": "HuggingFaceTB/SmolLM2-360M-Instruct"}
MODEL["PLANCANVAS_THREADS"] = "1"  # Two would wait for each other while other tests have a core.


def test_a_real_model_writes_valid_candidates(run):
    result = run("suggest", GOAL, "-n", 8, **MODEL)
    assert result.returncode == 0, result.stderr
    calls, catalog = [json.loads(line) for line in result.stdout.splitlines()], plancanvas.load_catalog()
    assert len(calls) == 8
    assert all(faults(catalog[call["tool"]], call["arguments"]) == [] for call in calls)
    assert "Lisbon" in [call["arguments"].get("city") for call in calls]


def test_the_model_ends_when_its_parent_is_killed():
    command = [sys.executable, "-m", "plancanvas", "suggest", GOAL]
    with subprocess.Popen(command, env=os.environ | MODEL, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        listening = [link.laddr.ip for child in children for link in child.net_connections() if link.status == "LISTEN"]
        parent.kill()
    assert listening == ["127.0.0.1"]
    alive = psutil.wait_procs(children, timeout=10)[1]
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def test_the_start_of_a_prompt_is_read_once_and_kept_between_starts():
    start = {"role": "system", "content": f"You fill in a form about a trip, in JSON. {os.urandom(120).hex()}"}
    shape, readings = route_shape(["flight"]), []
    request = Request("kept", (start, {"role": "user", "content": GOAL}), shape)
    for _ in range(2):
        provider, told = Provider(Endpoint(model=MODEL["PLANCANVAS_MODEL"]), Settings(threads=1)), []
        try:
            model = Conversation(provider, Account(), lambda activity, _, told=told: told.append(activity))
            unread = provider.has_to_read(request)
            reply = model.ask(request, threading.Event())
        finally:
            provider.stop()
        assert has_shape(reply.value, shape)
        readings.append((unread, sum("reading its instructions" in activity for activity in told)))
    for state in Settings().cache.glob("prefixes/*/kept-*"):
        state.unlink()
    assert readings == [(True, 1), (False, 0)]


def test_the_starts_of_all_prompts_can_be_kept_at_once():
    assert 0 < len(list(files("plancanvas.planner").joinpath("prompts").iterdir())) < MOST_KEPT
