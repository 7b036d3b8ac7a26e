"""Inspecting, linking, refining, approving and exporting."""

import json

import pytest
from playwright.sync_api import expect

import plancanvas
from tests.trips import BOOK, FLIGHT, HOTEL, TOUR


def steps(screen):
    return {step["id"]: step for step in json.loads(screen.download().read_text(encoding="utf-8"))["steps"]}


def test_the_form_edits_locks_and_keeps_invalid_input(board):
    board.click("Add a tool")
    board.find("Tool to add", "Add to the calendar")
    board.click("Add to plan")
    board.type("Time", "25:99")
    board.sees("must be written as described")
    expect(board.page.get_by_role("textbox", name="Time")).to_have_value("25:99")
    board.type("Time", "19:30")
    board.type("Title", "Fado")
    board.click("Lock Title")
    expect(board.page.get_by_role("textbox", name="Title")).to_be_disabled()
    board.panel.get_by_role("button", name="Reminders", exact=True).click()
    board.click("Add item")
    board.type("Minutes before", "45")
    board.click("JSON")
    board.type("Arguments as JSON", '{"title": "Fado", ')
    board.sees("cut off")
    expect(board.page.get_by_role("textbox", name="Arguments as JSON")).to_have_value('{"title": "Fado", ')
    board.sees("24 candidates · 1 step")
    (step,) = steps(board).values()
    assert step["locked"] == ["/title"]
    assert step["arguments"] == {
        "title": "Fado",
        "time": "19:30",
        "date": {"$ask": "On which day?"},
        "reminders": [{"minutes_before": 45}],
    }


def test_links_are_dragged_changed_swapped_graphed_and_removed(board):
    board.drag(board.at(FLIGHT), board.at(BOOK))
    expect(board.page.get_by_label("It carries").locator(":checked")).to_have_text("Flight ← offers › first › id")
    board.drag(board.at(BOOK), board.at(FLIGHT))
    board.sees("That would make a cycle: “Book the flight” → “Flight Berlin")
    board.pick(FLIGHT)
    board.page.get_by_role("tab", name="Links").click()
    board.click("Swap for an alternative")
    board.find("Swap for an alternative", "premium economy")
    board.until("scene.data.links[0].source === 'search_flights_2'")
    board.page.mouse.click(*board.on_page("scene.curve(scene.data.links[0]).find((point) => !scene.nodeAt(point))"))
    board.choose("It carries", "Nothing")
    board.until("scene.data.links.length === 1 && !scene.data.links[0].data")
    board.show("Graph")
    expect(board.page.locator(".graph .link.order")).to_have_count(1)
    board.show("Map")
    board.click("Remove link")
    board.until("!scene.data.links.length")


def test_edits_and_instructions_come_back_as_a_diff_that_respects_locks(board, server):
    board.draft()
    board.pick(FLIGHT)
    board.box("Date").press_sequentially("05132027")
    board.page.keyboard.press("Enter")
    board.until(f"scene.nodes.get('{FLIGHT}').title.includes('13 May')")
    board.pick(TOUR)
    board.click("Lock the whole step")
    board.show("Refine")
    board.click("Send my edits")
    board.sees("check-in: 12 May → 13 May")
    board.sees("is locked")
    board.click("Accept all")
    server.changes = {HOTEL: {"kind": "hostel"}, "book_tour_1": None}
    board.show("Refine")
    board.type("What should change?", "A hostel, and no tour booking")
    board.click("Propose changes")
    board.click("Accept this change")
    board.sees("Accept all (1)")
    board.click("Reject this change")
    board.sees("What should change?")
    plan = steps(board)
    assert plan[HOTEL]["title"] == "Hostel in Lisbon, 13 May – 15 May"
    assert plan[TOUR]["arguments"]["date"] == "2027-05-12"
    assert "book_tour_1" in plan


def test_findings_lead_to_an_approval_that_exports_imports_and_voids(board, app):
    board.draft()
    expect(board.button("Approve")).to_be_disabled()
    board.button("Approve").click(force=True)
    board.sees("First settle the thing above")
    board.type("Whose name goes on the booking?", "Zoë Müller")
    board.type("Your name", "Ana")
    board.click("Approve")
    board.sees("Approved by Ana")
    exported = board.download("Download JSON")
    assert plancanvas.read_plan(exported).approval.by == "Ana"
    assert plancanvas.validate(plancanvas.read_plan(exported)) == []
    board.page.goto(app.url)
    board.click("Import a plan")
    files = board.page.locator("input[type=file]")
    files.set_input_files({"name": "cut.json", "mimeType": "application/json", "buffer": b'{"steps": ['})
    expect(board.page.get_by_text("cut.json is cut off")).to_be_in_viewport(ratio=1)
    files.set_input_files(exported)
    board.sees("0 candidates · 6 steps")
    assert board.download("Download JSON").read_bytes() == exported.read_bytes()
    board.pick(HOTEL)
    board.type("Guests", "3")
    board.show("Plan")
    board.sees("guests is 3, not 2")
    expect(board.button("Approve")).to_be_disabled()
    board.page.get_by_role("checkbox", name="That is fine").click()
    expect(board.button("Approve")).to_be_enabled()


def test_history_says_what_changed_and_brings_back_an_earlier_state(board):
    board.draft()
    board.pick(HOTEL)
    for city in ("Porto", "Faro"):
        board.type("City", city)
    board.click("History")
    board.sees("city: Porto → Faro")
    board.click("Restore the board as it was after: Accept changes")
    expect(board.box("City")).to_have_value("Lisbon")
    board.click("Undo")
    expect(board.box("City")).to_have_value("Faro")


def test_what_is_typed_outlasts_news_and_a_refusal_is_not_hidden(board, new_screen):
    other = new_screen()
    other.page.goto(board.page.url)
    for screen in (board, other):
        screen.until("scene.view.key")
        screen.pick(HOTEL)
    board.box("City").fill("Fa")
    other.type("Guests", "5")
    expect(board.box("Guests")).to_have_value("5")
    board.page.keyboard.type("ro")
    board.page.keyboard.press("Enter")
    expect(other.box("City")).to_have_value("Faro")
    board.box("Guests").fill("a few")
    board.pick(FLIGHT)
    board.sees("Not saved: Guests of “Hotel in Faro")
    board.pick(HOTEL)
    expect(board.box("Guests")).to_have_value("a few")


def test_an_example_opens_with_no_model_and_follows_a_corrected_brief(screen, app, server):
    screen.page.goto(app.url)
    screen.click("Lisbon and Porto")
    screen.until("store.parts.plan.order.length > 4 && scene.view.key")
    assert server.requests == []
    screen.show("Brief")
    screen.click("Correct it")
    screen.type("People", "3")
    screen.type("Nights", "4")
    screen.click("Update the plan")
    screen.click("Accept all")
    stay = steps(screen)[HOTEL]["arguments"]
    assert (stay["guests"], stay["check_out"]) == (3, "2028-05-16")


def open_tagging(screen, app, arguments):
    shape = {"tags": {"type": "array", "items": {"type": "string"}}, "count": {"type": "integer"}}
    tool = {"name": "tag", "parameters": {"type": "object", "properties": shape}}
    step = {"id": "a", "tool": "tag", "arguments": arguments}
    plan = json.dumps({"format": "plancanvas/1", "title": "Tags", "steps": [step], "tools": [tool]}).encode()
    screen.page.goto(app.url)
    screen.click("Import a plan")
    screen.page.set_input_files("input[type=file]", {"name": "p.json", "mimeType": "application/json", "buffer": plan})
    screen.until("scene.view.key")


def test_a_number_is_answered_beside_its_question_and_a_list_in_its_form(screen, app):
    open_tagging(screen, app, {"tags": {"$ask": "Which tags?"}, "count": {"$ask": "How many?"}})
    screen.show("Plan")
    screen.type("How many?", "7")
    screen.until("store.parts.plan.questions.length === 1")
    screen.click("Answer it")
    screen.type("Add to Tags", "new")
    assert steps(screen)["a"]["arguments"] == {"tags": ["new"], "count": 7}


def test_a_lists_items_do_not_move_under_a_click_and_json_keeps_what_the_form_changed(screen, app):
    open_tagging(screen, app, {"tags": ["x", "y", "z"], "count": 1})
    screen.pick("a")
    screen.box("Tags 3").fill("")
    screen.box("Tags 1").fill("")
    screen.click("Remove Tags 1")
    expect(screen.box("Tags 1")).to_have_value("y")
    expect(screen.box("Tags 2")).to_have_value("")
    screen.type("Tags 2", "w")
    screen.click("JSON")
    screen.type("Arguments as JSON", '{"tags": ["y"], "count": 1')
    screen.type("Count", "1.000")
    screen.sees("with no mark between the thousands")
    screen.type("Count", "7")
    screen.type("Arguments as JSON", '{"tags": ["y"], "count": 1}')
    assert steps(screen)["a"]["arguments"] == {"tags": ["y"], "count": 7}


def test_hours_and_prices_save_as_they_are_left_and_a_doubtful_one_holds_up_the_approval(board):
    board.draft()
    board.type("Whose name goes on the booking?", "Ana Silva")
    board.pick(TOUR)
    board.show("When, price")
    for label, text in (("Starts", "10:00"), ("Ends", "12:00"), ("Starts", "11:00"), ("Price in all", "1.200")):
        board.type(label, text)
    board.box("Day").press_sequentially("051228")
    board.page.keyboard.press("Enter")
    board.sees("The year needs four digits")
    board.show("Plan")
    board.sees("2 values not saved")
    board.type("Your name", "Ana")
    board.click("Approve")
    board.sees("Mend or dismiss it first")
    assert steps(board)[TOUR]["ends"] == "2027-05-12T13:00:00+01:00"


@pytest.mark.parametrize("typed", ["1.500", "1,500"])
def test_a_price_that_could_be_two_numbers_is_not_saved(board, typed):
    board.pick(HOTEL)
    board.type("Nightly price limit", typed)
    board.sees("with no mark between the thousands")
    assert board.read(f"store.nodes.get('{HOTEL}').edited") == []
