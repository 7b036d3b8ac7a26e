"""Each kind of training, on a tiny model: the loss falls, and the product loads the result without PyTorch."""

import json
import os
import subprocess
import sys
import time

import pytest

from plancanvas.models.embedded.convert import is_trained
from plancanvas.training.workshop import losses_so_far
from tests.specs import OFFICE
from tests.tiny_models import CASES, USES, write_inputs

ONE_CORE = {"PLANCANVAS_THREADS": "1"}
OFFICE_FILE, USAGE = ("--catalog", "office.json"), ("--usage", "usage.jsonl")


@pytest.fixture
def without_torch(tmp_path):
    """The environment of an install that lacks the extra."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text("import sys; sys.modules['torch'] = None")
    return {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])} | ONE_CORE


def printed(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def fell(report):
    return max(report["loss"][-3:]) < report["loss"][0]


def test_a_retriever_learns_the_usage_and_serves_as_the_embeddings(run, tiny, tmp_path, without_torch):
    write_inputs(tmp_path)
    options = ("--base", tiny / "encoder", "--steps", 120, "--out", "ours")
    report = printed(run("train", "retriever", *OFFICE_FILE, *USAGE, *options, **ONE_CORE))
    assert fell(report)
    assert report["after"] > report["before"]
    assert (report["held_out"], report["trained_on"]) == (28, 116)
    assert not (tmp_path / "ours.training").exists()
    found = printed(
        run("search", "payslip", *OFFICE_FILE, PLANCANVAS_EMBEDDINGS=str(tmp_path / "ours"), **without_torch)
    )
    assert found[0]["name"] == "zx9"
    audit = run("audit", "--json", *OFFICE_FILE, *USAGE, PLANCANVAS_EMBEDDINGS="ours")
    assert printed(audit)["probes"]["usage"] <= 2 * 6  # A quarter of the 28 that were held out, rounded up by tool.
    assert "does not compare" in audit.stderr
    assert "holds what “train retriever” made" in run("train", "tokens", "--out", "ours").stderr


def test_tokens_resume_after_a_kill_and_rank_beside_a_tool_that_has_none(run, tiny, tmp_path, without_torch):
    write_inputs(tmp_path)
    arguments = [
        "train",
        "tokens",
        *OFFICE_FILE,
        *USAGE,
        "--base",
        str(tiny / "chat"),
        "--steps",
        "400",
        "--out",
        "ours",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "plancanvas", *arguments], cwd=tmp_path, env=os.environ | ONE_CORE
    ) as first:
        while len(losses_so_far(tmp_path / "ours")) < 100:
            assert first.poll() is None
            time.sleep(0.02)
        first.kill()
    assert not (tmp_path / "ours").exists()
    second = run(*arguments, **ONE_CORE)
    assert "Going on where it stopped" in second.stderr
    assert "Training…" not in second.stderr  # That is said at the first step.
    assert fell(report := printed(second))
    assert (report["after"], report["helped"]) == (100, True)

    new = {"name": "water_plants", "description": "Water the plants on the balcony."}
    (tmp_path / "office.json").write_text(json.dumps([new, *(tool.to_json() for tool in OFFICE.values())]))
    using = (*OFFICE_FILE, "--retriever", "ours")
    (tmp_path / "cases.jsonl").write_text(
        '{"goal": "payslip", "tools": ["zx9"]}\n{"goal": "the plants need water", "tools": ["water_plants"]}'
    )
    measured = run("eval", "retrieval", "cases.jsonl", *using, **without_torch)
    assert "No token was trained for 1 tool, found the ordinary way: water_plants" in measured.stderr
    assert (printed(measured)["recall@1"], printed(measured)["stages"]["domains"]["recall@1"]) == (100, 50)
    audit = printed(run("audit", "--json", *using, *USAGE, **without_torch))
    assert audit["probes"]["usage"] <= report["held_out"]
    assert audit["tokens"]["tokens"]["realistic"] == 100
    assert audit["tokens"]["without_token"] == ["water_plants"]
    assert audit["tokens"]["yes_no"]["by_token"]["n"] == 2 * audit["tokens"]["multiple_choice"]["by_name"]["n"]


def test_a_planner_is_written_as_gguf_and_answers(run, tiny, tmp_path, without_torch):
    write_inputs(tmp_path)
    options = ("--base", tiny / "chat", "--steps", 160, "--out", "ours.gguf")
    report = printed(run("train", "planner", "cases.jsonl", *OFFICE_FILE, *options, **ONE_CORE))
    assert fell(report)
    assert (report["held_out"], report["trained_on"]) == (4, 16)
    assert is_trained(tmp_path / "ours.gguf")
    own = {"OPENAI_BASE_URL": "", "PLANCANVAS_MODEL": str(tmp_path / "ours.gguf")} | without_torch
    assert printed(run("eval", "planning", "cases.jsonl", *OFFICE_FILE, "--limit", 1, **own))["tokens"]["mean"] > 0


def test_without_the_extra_it_says_how_to_install_it(run, without_torch):
    result = run("train", "tokens", "--out", "ours", **without_torch)
    assert result.returncode == 2
    assert "plancanvas[train]" in result.stderr
    assert "pip install" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (
            ("retriever", *USAGE, "--out", "ours"),
            "at least 40 different goals with tools of the catalog, but has 30: 10 more",
        ),
        (
            ("planner", "cases.jsonl", "--out", "ours.gguf"),
            "at least 20 approved plans or cases with different goals, but has 5",
        ),
        (("planner", "cases.jsonl", "--out", "mine.gguf"), "is there already, and is no trained model"),
        (("tokens", "--out", "."), "is there already, and is no trained model"),
        (("tokens", "--base", "no such", "--out", "ours"), "neither a model's folder nor a hub repository"),
    ],
)
def test_it_refuses_before_any_work(run, tmp_path, arguments, said):
    write_inputs(tmp_path, USES[:30] * 2, CASES[:5] * 5)
    (tmp_path / "mine.gguf").write_text("Somebody's own")
    result = run("train", *arguments, *OFFICE_FILE)
    assert (result.returncode, result.stdout) == (2, "")
    assert said in result.stderr
    assert not list(tmp_path.glob("ours*"))
