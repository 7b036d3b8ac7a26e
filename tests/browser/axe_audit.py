"""axe-core on every view of the board, in light and dark. It needs `npm install axe-core`, so `.ci/run` runs it."""

import pytest

from tests.trips import FLIGHT, HOTEL, ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async () => (await axe.run(".pc-board")).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .flatMap(({nodes}) => nodes.slice(0, 3).map((node) => `${node.html.slice(0, 120)} ${node.failureSummary}`))"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nothing_serious_is_found(screen, app, server, scheme):
    page, found = screen.page, set()
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    screen.seed(app.url)
    page.add_script_tag(path=AXE)

    def audit():
        screen.until("![...store.lookups.slots.values()].some((slot) => slot.waiting)")
        found.update(page.evaluate(AUDIT))

    screen.click("Correct it")
    audit()
    screen.click("Draft a plan")
    screen.sees("Accept all")
    screen.show("Graph")
    audit()
    screen.click("Accept all")
    audit()
    screen.read(f"store.select(['{HOTEL}'])")
    screen.click("JSON")
    screen.type("Guests", "many")
    for names in ("Days Details", "Table Output", "Costs Links", "Context Run", "Environment Refine", "Rules Inspect"):
        for name in names.split():
            screen.show(name)
        audit()
    screen.show("Flow")
    screen.click("Only if…")
    audit()
    screen.show("When, price")
    screen.click("History")
    audit()
    screen.show("Map")
    screen.read(f"store.select(['{HOTEL}', '{FLIGHT}'])")
    for menu in ("Filter", "Suggest", "Add a tool", "What if", "Keys and gestures", "Three days"):
        audit()
        screen.click(menu)
        audit()
        page.keyboard.press("Escape")
    screen.plan_the_sample(app.url, server)
    page.add_script_tag(path=AXE)
    page.locator(".clock .block").nth(2).click()
    for name in ("Details", "Alternatives"):
        screen.show(name)
        audit()
    screen.click("Compare trips")
    audit()
    assert not found, "\n".join(sorted(found))
