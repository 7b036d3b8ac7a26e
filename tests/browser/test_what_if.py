import json

from playwright.sync_api import expect

from plancanvas import read_plan, validate
from tests.scripted import GOAL, VALUES, lisbon


def price(screen, step, amount):
    screen.show("Plan")
    screen.panel.get_by_role("button", name=step).first.click()
    screen.settle()
    screen.page.get_by_role("tab", name="When, price").click()
    screen.type("Price in all", str(amount))


def test_a_team_locks_the_hotel_brings_a_storm_cuts_the_budget_and_sees_what_must_change(
    screen, app, server, monkeypatch
):
    server.answers["tailor"] = {"traveller_name": {"fact": "Ana Silva", "value": "Ana Silva"}}
    monkeypatch.setitem(VALUES, "check_out", "2027-05-15")
    page = screen.page
    screen.start(app.url, "Four days in Lisbon for two from 12 May 2027, flying from Berlin, we love food tours")
    screen.sees("24 candidates")
    screen.draft()
    screen.show("Context")
    screen.type("Name", "Ana Silva")
    screen.click("Apply to the plan")
    screen.click("Accept all")
    price(screen, "Food tour", 120)
    price(screen, "Hotel in Lisbon", 400)
    page.get_by_role("tab", name="Details").click()
    screen.click("Lock the whole step")

    screen.click("What if")
    screen.click("Branch this board")
    screen.sees("What if 1")
    screen.show("Context")
    screen.show("Environment")
    screen.type("Weather on Wed 12 May", "thunderstorm")
    screen.show("Costs")
    screen.type("Budget", "450")
    screen.show("Plan")
    screen.sees("Flights are grounded in a storm")
    screen.sees("70 EUR over the budget of 450 EUR")
    expect(screen.button("Approve")).to_be_disabled()
    screen.click("Adapt plan")
    screen.sees("Add “Train Berlin → Lisbon")
    screen.sees("Remove “Food tour")
    expect(page.locator(".change").get_by_text("Hotel")).to_have_count(0)
    screen.click("Accept all")

    screen.show("Days")
    page.locator(".days .block").last.click()
    screen.until("store.selected[0] === 'search_stays_1'")
    assert "{" not in page.locator("[data-testid=stMain]").inner_text()

    page.get_by_role("button", name="What if").last.click()
    page.get_by_role("link", name="Compare with").click()
    page.get_by_role("link", name="Open").first.click()
    screen.sees("6 steps · saved")
    page.go_back()
    screen.sees("4 steps · 400 EUR + 1 unknown · 2 findings")
    screen.sees("No step serves this part of the goal: We love food tours.")
    page.get_by_role("button", name="Keep this one").last.click()
    screen.sees("4 steps · saved")
    path = screen.download()
    assert [step["tool"] for step in json.loads(path.read_text())["steps"]] == [
        "search_trains",
        "book_train",
        "search_stays",
        "book_stay",
    ]
    assert [finding.code for finding in validate(read_plan(path))] == ["goal", "goal"]


def test_a_faulty_rule_stays_in_its_box_and_a_sound_one_marks_its_candidates(board):
    board.show("Context")
    board.show("Rules")
    board.type("Rules, one a line", "when tool=search_flights => forbid")
    board.sees('Line 1: "forbid" is no action')
    board.type("Rules, one a line", 'when tool=search_flights => reject because "By land only"')
    board.sees("Hits Flight Berlin → Lisbon")
    board.show("Map")
    board.until("scene.nodes.get('search_flights_1').forbidden.includes('By land only')")
    board.pick("search_flights_1")
    board.click("Show an allowed alternative")
    board.until("store.selected[0]?.startsWith('search_trains')")


def test_a_rule_is_built_from_the_choices_that_its_argument_has(board):
    board.show("Context")
    board.show("Rules")
    board.click("Build a rule")
    for label, option in (("For the tool", "Search flights"), ("When", "cabin"), ("Value", "premium economy")):
        board.choose(label, option)
    board.click("Add this rule")
    board.sees("Hits Flight Berlin → Lisbon, 12 May, premium economy")


def test_a_saved_profile_starts_another_board_and_an_outside_booking_is_counted(board, app, server):
    def step_free(request):
        steps = lisbon(request)["steps"]
        steps[2] |= {"arguments": steps[2]["arguments"] | {"step_free": True}}
        steps[2] |= {"from_context": {"/step_free": "profile.mobility"}}
        return {"steps": steps}

    server.answers["lead"] = step_free
    board.show("Context")
    board.type("Mobility", "wheelchair")
    board.click("Saved")
    board.type("Save under the name", "Grandpa")
    board.page.get_by_role("button", name="Save", exact=True).click()
    board.sees("Use “Grandpa”")
    board.page.goto(app.url)
    board.choose("Profile", "Grandpa")
    board.type("Goal", GOAL)
    board.click("Map the options")
    board.until("scene.data.nodes.some((node) => node.fields.some(([, , mark]) => mark === 'from profile: mobility'))")
    board.sees("0 steps · saved")
    board.show("Costs")
    board.click("Add your own step")
    board.choose("It is", "An activity")
    board.type("What", "Fado night")
    board.type("Price in all", "64,5")
    board.click("Add to the plan")
    board.sees("Total: 64.50 EUR")
