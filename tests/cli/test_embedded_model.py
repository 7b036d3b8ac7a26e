"""The whole way through a real model: download, conversion, serving, planning, and stopping."""

import json
import os
import subprocess
import sys

import psutil

import plancanvas
from plancanvas.domain.arguments import faults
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


def test_llama_cpps_server_takes_the_large_models_requests(run, tmp_path):
    case = {"goal": "The weather in Lisbon on 12 May 2027", "tools": ["get_weather"], "candidates": ["get_weather"]}
    (tmp_path / "cases.json").write_text(json.dumps([case]))
    result = run("eval", "planning", "cases.json", "--baseline", 1, PLANCANVAS_MODEL_SIZE="large", **MODEL)
    assert result.returncode == 0, result.stderr
    metrics = json.loads(result.stdout)
    assert (metrics["errors"], metrics["tool_f1"]["mean"], metrics["valid_calls"]["mean"]) == (0, 100, 100)
    assert metrics["baseline"]["one_prompt"]["tokens"]["mean"] > 0
