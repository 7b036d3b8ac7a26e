import json

from playwright.sync_api import expect

from tests.browser.test_safety import MARKUP
from tests.shop import BOOK, FIND, OFFERS, document, spec


def upload(screen, name, content):
    screen.page.set_input_files(
        "input[type=file]", {"name": name, "mimeType": "application/json", "buffer": json.dumps(content).encode()}
    )


def test_a_plan_is_previewed_picked_run_once_and_handed_over(screen, app, shop):
    page = screen.page
    page.goto(f"{app.url}/catalog")
    screen.show("Import")
    upload(
        screen,
        "shop.json",
        json.loads(
            json.dumps(spec(shop.url)).replace("to a city.", f"to a city. {MARKUP}").replace("to fly to", MARKUP)
        ),
    )
    screen.click("Add the catalog")
    screen.sees("findFlights")
    shop.routes["/flights"] = lambda _: {"offers": [offer | {"note": MARKUP} for offer in OFFERS]}
    page.get_by_role("link", name="Boards").click()
    screen.click("Import a plan")
    upload(screen, "plan.json", document(FIND, BOOK))
    screen.until("scene.data.nodes.length === 2 && scene.view.key")

    screen.pick("find")
    screen.click("JSON")
    screen.sees(MARKUP)
    page.get_by_role("tab", name="Output").click()
    screen.sees("EXAMPLE")
    assert shop.seen == []
    screen.click("Allow, and show it live")
    screen.sees("LIVE")
    screen.settle()
    screen.click("LH1166")
    screen.click("Pick this result")
    screen.sees("Picked: LH1166")

    shop.routes["/flights"] = lambda _: {"offers": OFFERS[::-1]}
    screen.show("Run")
    screen.click("Run the plan")
    screen.sees("You picked LH1166")
    shop.routes["/flights"] = lambda _: {"offers": OFFERS}
    screen.click("New run")
    screen.sees("offer id: LH1166")
    screen.click("Confirm and send")
    screen.until("scene.nodes.get('book').state === 'ok'")
    page.reload()
    screen.until("scene.nodes.get('book')?.state === 'ok'")
    assert shop.count("/bookings") == 1

    screen.show("Plan")
    screen.click("Export")
    with page.expect_download() as download:
        screen.click("A calendar")
    assert "DTSTART:20270512T071000Z" in download.value.path().read_text()
    page.goto(f"{app.url}/activity")
    screen.show("Confirmations and approvals")
    expect(page.get_by_text('{"offer_id": "LH1166"}')).to_be_attached()
