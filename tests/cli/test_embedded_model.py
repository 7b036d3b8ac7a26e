"""The whole way through a real model: download, conversion, serving, planning, and stopping."""

import contextlib
import json
import os
import re
import subprocess
import sys

import psutil

import plancanvas
from plancanvas.domain.arguments import faults
from plancanvas.domain.board import Board
from plancanvas.models.client import OpenAIChat
from plancanvas.models.conversation import Account, Conversation
from plancanvas.models.provider import Provider
from plancanvas.planner.choosing import choose
from plancanvas.planner.filling import fill
from plancanvas.planner.needs import Need
from plancanvas.planner.planner import Planner, Unusable, facts_of
from plancanvas.settings import Endpoint, Settings
from tests.scripted import GOAL

MODEL = {"OPENAI_BASE_URL": "", "PLANCANVAS_MODEL": "HuggingFaceTB/SmolLM2-360M-Instruct"}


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


def test_llama_cpps_server_holds_a_reply_to_the_large_models_schemas(office, monkeypatch):
    """This model would ramble if it were asked as a large one, so each reply is cut off after its first words."""
    options, log = OpenAIChat._options, []

    def brief(self, request):
        chosen, features = options(self, request)
        assert "json_schema" in features
        return chosen | {"max_tokens": 6}, features

    monkeypatch.setattr(OpenAIChat, "_options", brief)
    provider = Provider(Endpoint(model=MODEL["PLANCANVAS_MODEL"], size="large"), Settings(timeout=300))
    planner = Planner(office, Conversation(provider, Account(log.append)))
    board = Board.new("Fetch invoice 7", office.catalog)
    facts, need = facts_of(board, board.goal), Need(office.catalog["fetch_invoice"], "stated", board.goal, "")
    try:
        for ask in (lambda: choose(planner, facts), lambda: fill(planner, board, facts, need)):
            with contextlib.suppress(Unusable):
                ask()
    finally:
        provider.stop()
    starts = [re.sub(r"\s", "", json.loads(one.reply)[0]["message"]["content"])[:5] for one in log]
    assert starts == ['{"nee', '{"cal']
