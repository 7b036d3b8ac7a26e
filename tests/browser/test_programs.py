import json

import httpx
from playwright.sync_api import expect

from tests.browser.test_safety import MARKUP
from tests.trips import HOTEL, trip


def test_a_token_is_made_and_its_plan_is_sent_back_approved_and_changed(screen, app):
    page = screen.page
    page.goto(f"{app.url}/settings")
    screen.show("Tokens")
    screen.type("Name", "Booking desk")
    screen.choose("It may", "Read and edit")
    screen.click("Create a token")
    token = page.get_by_text("pc_").inner_text().strip()
    program = httpx.Client(base_url=f"{app.url}/api/v1", headers={"Authorization": f"Bearer {token}"}, trust_env=False)
    plan = trip().plan.changed(title="For the Silvas").to_json()
    made = program.post("/boards", json={"plan": plan, "note": MARKUP}, timeout=60).json()
    board = f"/boards/{made['id']}"

    page.get_by_role("link", name="Boards").click()
    screen.sees("from Booking desk")
    screen.click("For the Silvas")
    expect(page.get_by_role("group", name="Review")).to_contain_text(MARKUP)
    assert page.url == made["url"]
    screen.click("Send back…")
    screen.type("What should it change?", "They are three.")
    screen.click("Send it back")
    screen.sees("Sent back")
    assert program.get(board).json()["comment"] == "They are three."
    plan["steps"][2]["arguments"]["guests"] = 3
    program.post(f"{board}/proposals", json={"plan": plan}).raise_for_status()
    screen.click("Its changes are not in the plan yet")
    screen.click("Accept all")
    screen.type("Your name", "Ana")
    screen.click("Approve")
    screen.sees("Approved by Ana")
    expect(page.get_by_role("group", name="Review")).to_have_count(0)

    screen.pick(HOTEL)
    screen.type("Guests", "4")
    screen.show("Plan")
    screen.sees("1 change since the last approval")
    screen.sees("guests: 3 → 4")
    screen.click("Approved versions (1)")
    kept = json.loads(screen.download("Download the version").read_text())
    assert (kept, kept["steps"][2]["arguments"]["guests"]) == (program.get(f"{board}/approved").json(), 3)

    page.get_by_role("link", name="Settings").click()
    screen.show("Tokens")
    screen.click("Revoke")
    screen.click("Revoke it")
    expect(page.get_by_text("Booking desk")).to_have_count(0)
    assert program.get(board).status_code == 401
