import json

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
    screen.click("Open as a board")
    screen.sees("1 candidate · 6 steps")
