"""The docs' examples work, and their links lead somewhere."""

import importlib.util
import json
import re
from pathlib import Path

import pytest
import typer

import plancanvas
from cli.main import app
from plancanvas.checks.policy.language import parse_policy
from plancanvas.domain.plans.context import checked_context
from plancanvas.domain.tools.tool import Tool
from plancanvas.execution.connections import Connections
from plancanvas.files import parse_document
from plancanvas.settings import Settings
from tests import recording
from tests import tracker as trackers
from tests.examples import DOCS, EXAMPLES, WITH_THE_MODEL, command, examples_in, results_with
from tests.trips import ROOT, trip


def value_of(example):
    return parse_document(example.text.encode(), f"example.{example.language}")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("example", WITH_THE_MODEL, ids=lambda example: example.doc)
def test_an_example_gives_its_plan_with_the_real_models_replies(example):
    made = results_with(recording.Recording(json.loads(recording.FILE.read_bytes())), example)
    if example.doc == "offers":
        before, after = (json.loads(made[name])["steps"] for name in ("trip.json", "calmer.json"))
        assert len(after) < len(before)
        assert all(town in made["trip.html"] for town in ("Lisbon", "Porto"))
    else:
        plan = json.loads(made[""])
        assert plan["approval"]["by"] == "Ana"
        assert {step["arguments"].get("traveller_name") for step in plan["steps"]} == {None, "Ana Silva"}


def test_the_workflow_is_shown_tried_and_finished(tracker, folder):
    (folder / "api.yaml").write_text(json.dumps(trackers.spec(tracker.url)))
    (folder / "close.json").write_text(json.dumps(trackers.workflow()))
    outcomes = []
    for words in examples_in("workflows", "sh")[0].commands():
        result = command([word.replace("api.example.com", tracker.host) for word in words])
        outcomes.append((result.exit_code, list(tracker.closed)))
    assert outcomes == [(1, []), (1, [1]), (0, [1, 5])]


def test_approved_plans_become_a_judged_evaluation(server, folder, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    (folder / "approved").mkdir()
    (folder / "approved" / "trip.json").write_text(plancanvas.plan_json(plancanvas.approve(trip().plan, "Ana")))
    (folder / "tools.json").write_text(json.dumps([tool.to_json() for tool in trip().catalog.values()]))
    results = [command(words) for words in examples_in("evaluation", "sh")[0].commands()]
    assert [result.exit_code for result in results] == [0, 0, 0]
    assert "win_rate" in results[-1].stdout


def test_the_plans_are_plans(folder):
    first, second = examples_in("plan-format", "json")
    for example, faults in ((first, {"open"}), (second, {"schema"})):  # The second's tools are another catalog's.
        (folder / "plan.json").write_text(example.text)
        assert {finding.code for finding in plancanvas.validate(plancanvas.read_plan("plan.json"))} == faults


def test_the_connections_are_read(connect):
    whole, sandbox = map(value_of, examples_in("connections", "yaml"))
    whole["mcp"]["notes"] |= sandbox
    connect(**whole)
    read = Connections.load(Settings.load())
    assert (read.limits, read.mcp["notes"].sandbox.megabytes) == (Connections().limits, 2048)


def test_the_context_the_policy_and_the_tool_are_read():
    context = value_of(*examples_in("itineraries", "yaml"))
    assert checked_context(context, "The example")["budget"] == context["budget"]
    assert len(parse_policy(examples_in("policy", "")[0].text).rules) == 3
    assert Tool(name="ferries", **value_of(*examples_in("catalogs", "yaml"))).trip.word == "ferry"


def test_the_teams_settings_set_up_a_sign_in(monkeypatch):
    for (line,) in examples_in("teams", "sh")[0].commands():
        monkeypatch.setenv(*line.replace("...", "x" * 32).split("="))
    assert Settings.load().sign_in()["redirect_uri"] == "https://plancanvas.example.com/oauth2callback"


def test_every_command_and_flag_that_is_named_exists():
    text = "\n".join(path.read_text(encoding="utf-8") for path in DOCS)
    lines = re.findall(r"(?:^|`)plancanvas ([a-z][^`\n]*)", text, re.MULTILINE)
    assert len(lines) > 50
    for line in lines:
        found = [typer.main.get_command(app)]
        for word in line.split():
            if hasattr(found[0], "commands"):
                found = [found[0].commands[name] for name in word.split("\\|")]
        known = {name for own in found for option in own.params for name in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", line.partition(" # ")[0])) <= known, line
    assert all(importlib.util.find_spec(name) for name in re.findall(r"-m ((?:benchmarks|tests)\.\w+)", text))


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_every_link_leads_somewhere(doc):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", doc.read_text(encoding="utf-8")):
        target = doc.parent / name if name else doc
        assert target.is_file(), name
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in (re.sub(r"[^\w -]", "", own.lower()).replace(" ", "-") for own in headings), (name, anchor)


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`([\w/]+\.(?:py|js))`", (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"))
    folders = ("application", "assets", "cli", "components", "pages", "plancanvas", "server", "store", "tests")
    files = [*ROOT.glob("*.py"), *(path for folder in folders for path in (ROOT / folder).rglob("*.[pj][ys]"))]
    assert [name for name in named if not any(Path(path).match(name) for path in files)] == []


def test_no_example_goes_untried():
    """Those of other docs only install, or measure for minutes. Of Catalogs, one is LangChain's to run."""
    tried = {"catalogs", "connections", "evaluation", "itineraries", "plan-format", "policy", "programs", "teams"}
    tried |= {"workflows", *(own.doc for own in WITH_THE_MODEL)}
    assert {own.doc for own in EXAMPLES} - tried <= {"README", "architecture", "benchmarks", "training"}
