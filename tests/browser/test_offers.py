"""A product team's way from a sheet to the traveller's page."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from plancanvas.catalog.offer_sheets import SAMPLE
from tests.browser.driver import App
from tests.scripted import GOAL


def block(screen, name):
    return screen.page.locator(".days .block", has_text=name).first


def test_a_trip_is_chosen_changed_approved_and_handed_over_without_json(screen, app, server):
    page = screen.page
    screen.plan_the_sample(app.url, server)
    total = page.locator(".standing strong").inner_text()

    castle, friday = block(screen, "São Jorge"), page.locator(".clock").last.bounding_box()
    start, before = castle.bounding_box(), castle.get_attribute("aria-label")
    page.mouse.move(start["x"] + 30, start["y"] + 10)
    page.mouse.down()
    page.mouse.move(friday["x"] + 30, friday["y"] + friday["height"] - 100, steps=3)
    screen.sees("it is closed then")
    page.mouse.up()
    screen.sees(re.compile(r"\d to check"))
    screen.click("Undo")
    expect(castle).to_have_attribute("aria-label", before)

    for key in ("Shift+ArrowUp", "Enter"):
        castle.press(key)
    expect(castle).not_to_have_attribute("aria-label", before)
    expect(castle).to_be_focused()

    page.locator(".beds .block").first.click()
    screen.show("Alternatives")
    page.locator(".alternatives").get_by_role("button", name="Casa do Elétrico").click()
    expect(page.locator(".beds .block").last).to_contain_text("Casa do Elétrico")
    expect(page.locator(".standing strong")).not_to_have_text(total)
    expect(page.locator(".stop[aria-pressed=true]").first).to_contain_text("Casa do Elétrico")
    stop = page.locator(".geography .trace").last.locator("path.point").nth(1).bounding_box()
    page.mouse.move(stop["x"] + 11, stop["y"] + 11, steps=3)
    expect(page.locator(".geography .hovertext")).to_be_visible()
    page.mouse.click(stop["x"] + 11, stop["y"] + 11)
    screen.until("store.nodes.get(store.selected[0]).icon !== 'hotel'")

    server.answers["read_edit"] = {"terms": [{"fewer": "day 2"}]}
    screen.show("Refine")
    screen.type("What should change?", "day 2 is too packed")
    screen.click("Propose changes")
    screen.sees("at most on Thu 13 May")
    expect(page.locator('[data-day="2027-05-13"] .block.leaves')).to_have_count(1)
    screen.click("Accept all")

    screen.show("Plan")
    screen.type("Your name", "Mia")
    screen.click("Approve")
    screen.sees("Approved by Mia")
    handed = screen.download("traveller's page").read_text(encoding="utf-8")
    assert all(words in handed for words in ("Check out of Casa do Elétrico", "Approved by Mia", "sample offers"))
    assert "{" not in screen.root.inner_text()


def test_a_sheet_is_imported_filtered_and_replaced_by_a_newer_one(screen, app, server):
    page, text = screen.page, SAMPLE.read_text(encoding="utf-8").replace(",city,", ",Town,")
    text = text.replace(",rating,", ",Gut feel,")
    server.answers["read_terms"] = {"terms": [{"only": "route"}]}

    def upload(sheet):
        page.goto(f"{app.url}/offers")
        screen.show("Import")
        page.locator("input[type=file]").set_input_files(
            {"name": "Ours.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
        )
        screen.sees("can be imported")

    upload(f"{text}x1,spaceship,Broken\n")
    expect(page.get_by_role("combobox", name="Town")).to_have_value("City")
    screen.choose("Gut feel", "Rating")
    screen.sees("1 skipped")
    screen.click("Add the sheet")
    screen.sees("To plan with it")
    page.get_by_role("link", name="Boards").click()
    screen.type("Goal", GOAL.partition(", we love")[0])
    screen.click("Map the options")
    screen.sees("36 candidates")
    screen.click("Filter")
    screen.type("Rating at least", "4.8")
    screen.until("store.filter.matches(store)?.size")
    assert min(screen.read("[...store.filter.matches(store)].map((id) => store.nodes.get(id).offer.rating)")) >= 4.8
    page.keyboard.press("Escape")
    screen.click("Draft a plan")
    screen.click("Accept all")
    screen.until("store.parts.plan.order.length")
    hotel = screen.read(
        "[...store.nodes.values()].find((own) => own.status === 'planned' && own.icon === 'hotel').title"
    )
    board_url = page.url

    upload("\n".join(line for line in text.splitlines() if hotel not in line))
    screen.sees("This affects 1 step")
    expect(page.get_by_role("combobox", name="Gut feel")).to_have_value("Rating")
    screen.click("Update the sheet")
    screen.sees("To plan with it")
    page.goto(board_url)
    screen.click("a newer version")
    screen.click("Adapt plan")
    screen.click("Accept all")
    screen.show("Days")
    expect(page.locator(".beds .block")).to_have_count(2)
    expect(block(screen, hotel)).to_have_count(0)
    assert screen.read("store.parts.plan.findings") == []


def test_without_a_sheet_the_model_fills_the_days_with_marked_places(board, server):
    server.answers["read_terms"] = {"terms": [{"only": "route"}]}
    server.answers["name_places"] = {"places": [{"name": "Belém Tower", "category": "landmark"}]}
    board.draft()
    board.show("Days")
    board.click("Fill the days")
    board.sees("Allow that, and use it")
    board.click("Ask the model")
    board.click("Accept all")
    board.sees("7 steps")
    expect(block(board, "Belém Tower")).to_contain_text("unverified")


def test_the_route_map_takes_its_tiles_from_the_setting(new_screen, server, tmp_path):
    tile = io.BytesIO()
    Image.new("RGB", (256, 256), "beige").save(tile, "png")
    tiles = "http://127.0.0.1:1/tiles/{z}/{x}/{y}.png"
    app = App(tmp_path, OPENAI_BASE_URL=server.url, PLANCANVAS_MODEL="scripted", PLANCANVAS_MAP_TILES=tiles)
    try:
        screen = new_screen()
        screen.page.context.route(
            "**/tiles/**",
            lambda route: route.fulfill(body=tile.getvalue(), headers={"Access-Control-Allow-Origin": "*"}),
        )
        with screen.page.expect_response("**/tiles/**", timeout=90_000):
            screen.plan_the_sample(app.url, server)
        screen.sees("© OpenStreetMap contributors")
    finally:
        app.kill()
