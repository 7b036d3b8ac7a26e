"""The board never edits itself, however fast someone looks around on a slow machine."""

import contextlib
import random
import sqlite3

from tests.trips import FLIGHT, HOTEL

# Found and pressed in one go, with no pause for the page to catch up.
PRESS = """([selector, at]) => {
  const all = [...document.querySelectorAll(`.pc-board ${selector}`)];
  all[at % all.length]?.click();
}"""
LOOKING = ("[aria-label=Panel] [role=tab]", "[aria-label='About this step'] [role=tab]", ".steps .entry", ".summary")


def test_500_random_clicks_and_undos_store_exactly_what_was_meant(board, app):
    board.draft()
    page, chance = board.page, random.Random(11)
    places = [board.at(name) for name in board.places()]
    start, meant, undone = board.read("store.parts.head.revision"), [], []
    slowing = page.context.new_cdp_session(page)
    slowing.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    made = 0
    for number in range(500):
        draw = chance.random()
        if draw < 0.04:
            name, label = chance.choice([(HOTEL, "City"), (FLIGHT, "From")])
            board.read(f"[store.keep('inspector', 'Details'), store.select(['{name}'])]")
            board.until(f"document.querySelector('.inspected h2')?.textContent === store.title('{name}')")
            board.box(label).fill(f"Town {number}")
            page.keyboard.press("Enter")
            meant, undone, made = [*meant, (name, f"Town {number}")], [], made + 1
        elif draw < 0.08 and meant:
            page.evaluate(PRESS, ["[aria-label=Undo]", 0])
            undone, made = [*undone, meant.pop()], made + 1
        elif draw < 0.1 and undone:
            page.evaluate(PRESS, ["[aria-label=Redo]", 0])
            meant, made = [*meant, undone.pop()], made + 1
        elif draw < 0.5:
            page.mouse.click(*chance.choice(places))
        else:
            page.evaluate(PRESS, [chance.choice(LOOKING), chance.randrange(100)])
    board.settle()
    towns = {HOTEL: "Lisbon", FLIGHT: "Berlin"} | dict(meant)
    assert board.read("store.parts.head.revision") == start + made
    assert board.read(f"store.nodes.get('{HOTEL}').arguments.city") == towns[HOTEL]
    assert board.read(f"store.nodes.get('{FLIGHT}').arguments.origin") == towns[FLIGHT]
    with contextlib.closing(sqlite3.connect(app.home / "plancanvas.db")) as database:
        query = "SELECT label, undone FROM changes WHERE board = ? AND revision > ? ORDER BY revision"
        stored = database.execute(query, (page.url.rpartition("=")[2], start)).fetchall()
    assert stored == [("Edit", 0)] * len(meant) + [("Edit", 1)] * len(undone)
