"""Random clicks, changes of tab, edits and undos on a slowed processor, held against what the board stores."""

import contextlib
import random
import sqlite3

# Found and pressed in one go, with no pause for the page to catch up.
PRESS = """([selector, at]) => {
  const all = [...document.querySelectorAll(`.pc-board ${selector}`)];
  all[at % all.length]?.click();
}"""
LOOKING = ("[aria-label=Panel] [role=tab]", "[aria-label='About this step'] [role=tab]", ".steps .entry", ".summary")


def fidget(screen, home, fields, gestures=500):
    """`fields` has an argument and its label for some nodes. Gives what was meant, and what is stored."""

    def values():
        return {name: screen.read(f"store.nodes.get('{name}').arguments['{key}']") for name, (key, _) in fields.items()}

    page, chance, before = screen.page, random.Random(11), values()
    places = [screen.at(name) for name in list(screen.places())[:100]]
    start, meant, undone, made = screen.read("store.parts.head.revision"), [], [], 0
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for number in range(gestures):
        draw = chance.random()
        if draw < 0.04:
            name, text = chance.choice(list(fields)), f"Town {start + number}"
            screen.read(f"[store.keep('inspector', 'Details'), store.select(['{name}'])]")
            screen.until(f"document.querySelector('.inspected h2')?.textContent === store.title('{name}')")
            screen.box(fields[name][1]).fill(text)
            page.keyboard.press("Enter")
            meant, undone, made = [*meant, (name, text)], [], made + 1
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
    screen.settle()
    with contextlib.closing(sqlite3.connect(home / "plancanvas.db")) as database:
        query = "SELECT label, undone FROM changes WHERE board = ? AND revision > ? ORDER BY revision"
        changes = database.execute(query, (page.url.rpartition("=")[2], start)).fetchall()
    return (
        (made, before | dict(meant), [("Edit", 0)] * len(meant) + [("Edit", 1)] * len(undone)),
        (screen.read("store.parts.head.revision") - start, values(), changes),
    )
