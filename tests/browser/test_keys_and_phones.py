"""The board by keyboard alone, and on small screens."""

import re

from playwright.sync_api import expect

from tests.trips import HOTEL


def focused(screen):
    return screen.page.evaluate("document.activeElement.getAttribute('aria-label') || document.activeElement.innerText")


def tab_to(screen, name):
    for _ in range(25):
        screen.settle()
        if focused(screen).startswith(name):
            return
        screen.page.keyboard.press("Tab")
    raise AssertionError(f"{name} is more than 25 Tabs away.")


def test_the_table_needs_no_mouse(board):
    keys = board.page.keyboard
    for key, name in (("3", "Table of"), ("/", "Search candidates")):
        keys.press(key)
        expect(board.page.locator(":focus")).to_have_accessible_name(re.compile(name))
    board.read("(store.filter.byMeaning = false)")
    keys.type("Food tour in Lisbon, 12 May")
    tab_to(board, "Table of")
    for key in ("ArrowDown", "Space", "ArrowDown", "a"):
        keys.press(key)
    board.sees("2 steps")
    assert board.read("store.parts.plan.order.map((id) => store.nodes.get(id).tool)") == ["search_tours"] * 2


def test_a_plan_is_drafted_and_approved_by_keyboard_and_the_focus_stays_near(board):
    keys = board.page.keyboard
    board.page.get_by_role("tab", name="Map").focus()
    tab_to(board, "Draft a plan")
    keys.press("Enter")
    board.sees("Accept all")
    keys.press("i")
    tab_to(board, "Accept all")
    keys.press("Enter")
    board.sees("Whose name goes")
    assert board.page.evaluate("Boolean(document.activeElement.closest('.panel'))")
    for box, text in (("Whose name", "Zoë Müller"), ("Your name", "Ana")):
        tab_to(board, box)
        keys.type(text)
        keys.press("Enter")
    board.sees("Approved by Ana")


def test_a_popover_on_another_page_takes_the_focus_and_gives_it_back(screen, app):
    screen.page.goto(f"{app.url}/audit")
    screen.click("Options")
    expect(screen.page.get_by_test_id("stPopoverBody")).to_be_focused()
    expect(screen.page.get_by_label("The model writes the probes").first).to_be_enabled()
    screen.page.keyboard.press("Tab")
    expect(screen.page.locator(":focus")).to_have_accessible_name("The model writes the probes")
    screen.page.keyboard.press("Escape")
    expect(screen.button("Options")).to_be_focused()


def test_the_maps_keys_ignore_letter_case_and_a_menu_gives_the_focus_back(board):
    keys, names = board.page.keyboard, list(board.places())
    board.page.locator(".map canvas").focus()
    for key, name in (("p", names[-1]), ("Shift+N", names[0])):
        keys.press(key)
        board.until(f"store.selected.join() === '{name}'")
    keys.press("?")
    board.sees("Keep this one selected")
    keys.press("Escape")
    board.until("!store.menu")
    assert focused(board).startswith("Map of candidates")
    tab_to(board, "Lock the whole step")
    keys.press("Enter")
    board.until(f"store.nodes.get('{names[0]}').locked.length")
    assert focused(board) == "Unlock the whole step"


def test_the_panel_gives_the_map_its_room_and_still_tells_what_matters(board):
    board.page.locator(".map canvas").focus()
    board.page.keyboard.press("h")
    board.until("store.tucked && board.root.querySelector('.map canvas').clientWidth > 1300")
    board.pick(HOTEL)
    board.click("Inspect Hotel in Lisbon")
    board.box("Guests").fill("a few")
    board.click("Hide the panel")
    board.sees("Not saved: Guests")
    board.click("Draft a plan")
    board.sees("Accept all")


def test_nothing_is_squeezed_at_1024_and_a_phone_can_comment_and_approve(board):
    board.draft()
    board.page.set_viewport_size({"width": 1024, "height": 700})
    board.settle()
    assert board.box("Search candidates").bounding_box()["width"] > 200
    board.page.set_viewport_size({"width": 390, "height": 800})
    for view in ("Graph", "Table"):
        board.show(view)
        assert board.page.locator(".stage .scrolling").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    board.panel.get_by_role("button", name="Hotel in Lisbon").click()
    board.click("Comments")
    board.type("Your comment", "Is breakfast included?")
    board.click("Post")
    board.until(f"store.parts.comments[0]?.step === '{HOTEL}'")
    board.show("Plan")
    board.type("Whose name goes on the booking?", "Zoë Müller")
    board.type("Your name", "Ana")
    board.click("Approve")
    board.sees("Approved by Ana")
    assert board.read("board.root.scrollWidth") <= 390
