import csv
import json

from playwright.sync_api import expect

from tests.browser.test_run import upload
from tests.browser.test_safety import MARKUP
from tests.tracker import spec

STEPS = [
    {"id": "list", "tool": "list_issues", "title": "The issues", "arguments": {"repo": "site"}},
    {"id": "close", "tool": "close_issue", "title": "Close it", "arguments": {"number": {"$ask": "Which?"}}},
]


def test_a_loop_is_connected_built_without_code_sent_with_care_and_shown_as_a_table(screen, app, tracker):
    page = screen.page
    tracker.issues[0]["title"] = f"={MARKUP}"
    page.goto(f"{app.url}/catalog")
    screen.show("Import")
    upload(screen, "tracker.json", spec("http://127.0.0.1:1"))
    screen.click("Add the catalog")
    screen.sees("list_issues")
    page.get_by_role("link", name="Connections").click()
    screen.choose("API", "Tracker")
    expect(screen.box("Address")).to_have_value("http://127.0.0.1:1")  # Until then, the box is another API's.
    screen.type("Address", tracker.url)
    screen.click("Test")
    screen.sees("The address answers")
    screen.click("Save")
    screen.sees("Saved.")
    page.get_by_role("link", name="Boards").click()
    screen.click("Import a plan")
    upload(screen, "plan.json", {"format": "plancanvas/1", "steps": STEPS})
    screen.until("scene.data.nodes.length === 2 && scene.view.key")

    screen.pick("list")
    screen.click("Fill Repo from elsewhere")
    screen.click("Make an input")
    screen.show("Output")
    screen.click("For each…")
    screen.find("What to do for each", "Close it")
    screen.click("Only those where…")
    screen.choose("Field 1", "label")
    screen.type("Value 1", "stale")
    screen.sees("2 of 4 items match, on the first page")
    screen.click("Apply")
    screen.sees("where label is “stale”")
    screen.show("Details")
    screen.click("Fill Number from elsewhere")
    screen.click("Type it instead")
    screen.sees("needs an answer")
    screen.click("Fill Number from elsewhere")
    screen.find("A value to take", "item's number")
    screen.click("Fill Comment from elsewhere")
    screen.click("Compose a text")
    screen.type("Text 1", "Closing ")
    screen.click("Add a value")
    screen.find("A value to take", "item's title")

    close = tracker.routes["/close/"]
    tracker.routes["/close/"] = lambda _: (503, {})
    screen.show("Run")
    screen.type("Repo", "other")
    screen.click("Run the plan")
    screen.sees("3 calls")
    screen.sees("POST /close/{number}")
    screen.click("Try the first alone")
    screen.sees("It is not known whether")
    expect(screen.button("New run")).to_have_attribute("aria-disabled", "true")
    tracker.routes["/close/"] = close
    screen.click("It was done")
    page.get_by_role("checkbox", name="Fault 3").uncheck()
    screen.click("Send it")
    screen.sees("2 done, 1 left out")
    assert (tracker.closed, tracker.bodies("/close/")[1]) == ([1, 5], {"comment": "Closing Fault 5"})
    assert tracker.seen[-3].query["repo"] == "other"

    screen.click("Show the results")
    for _ in range(2):
        screen.click("No.")
    expect(page.locator(".results tbody tr").first).to_contain_text("Fault 5")
    with page.expect_download() as download:
        screen.click("Download as CSV")
    rows = list(csv.DictReader(download.value.path().open(encoding="utf-8-sig")))
    assert [(row["Item"][:2], row["Outcome"]) for row in rows] == [("'=", "done"), ("Fa", "left out"), ("Fa", "done")]
    assert json.loads(screen.download("draft JSON").read_text())["format"] == "plancanvas/2"
