import json

from playwright.sync_api import expect

from plancanvas.domain.plans.runs import short_hash
from plancanvas.training import trial
from store.database import LOCAL_USER
from tests.browser.test_safety import MARKUP
from tests.scripted import GOAL, purpose


def test_a_run_is_charted_judged_and_its_failure_opens_as_a_board(screen, app, server):
    server.script = lambda request: {"calls": []} if purpose(request) == "one_prompt" else server.travel(request)
    cases = [
        {"goal": f"{MARKUP} {GOAL}", "calls": [{"tool": "get_weather", "arguments": {"city": "Lisbon"}}]},
        {"goal": "Prove the Riemann hypothesis", "tools": []},
    ]
    screen.page.goto(f"{app.url}/evaluation")
    screen.click("New run")
    content = "\n".join(map(json.dumps, cases)).encode()
    screen.page.locator("input[type=file]").set_input_files(
        {"name": "ours.jsonl", "mimeType": "text/plain", "buffer": content}
    )
    screen.sees("ours.jsonl")
    screen.page.get_by_role("spinbutton", name="with the baseline").fill("2")
    screen.page.keyboard.press("Enter")
    screen.click("Start")
    screen.sees("1. Baseline, one prompt")
    screen.show("Judge")
    screen.click("Ask the judge")
    screen.sees("Do not rely on these verdicts")
    screen.show("Failed cases")
    screen.sees(MARKUP)
    expect(screen.page.get_by_text("The tools", exact=True)).to_be_attached()
    screen.click("Open as a board")
    screen.sees("1 candidate · 6 steps")


def test_a_training_is_refused_with_its_cause_and_a_finished_one_is_plotted_adopted_and_dropped(screen, app):
    folder = app.home / "trained" / short_hash(LOCAL_USER) / "first"
    folder.mkdir(parents=True)
    about = {"kind": "retriever", "name": MARKUP, "shelf_ids": ["another"], "at": "2027-01-05T10:00:00+00:00"}
    report = trial.report("Recall@5", [0] * 8 + [1] * 2, [1] * 10, 40, [2, 1, 0.5])
    (folder / "about.json").write_text(json.dumps(about))
    (folder / "report.json").write_text(json.dumps(report | {"base": "tiny", "in_use": 100, "adopted": 100}))
    screen.page.goto(f"{app.url}/evaluation")
    screen.show("Training")
    screen.sees("went from 20% to 100%")
    screen.sees("Keep what you have")
    screen.sees("Loss: less is better")
    screen.click("Train a model")
    screen.show("Planner")
    screen.sees("it needs 20 plans or cases")
    screen.click("Start")
    screen.sees("Training needs at least 20 approved plans")
    screen.click("Adopt")
    screen.click("Adopt it, although")
    screen.sees("In use: 1. Retriever for")
    screen.click("Drop")
    screen.click("Stop using this model")
    screen.sees("Teach a model your own catalog")
    assert not folder.exists()
