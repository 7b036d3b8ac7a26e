import json
from datetime import timedelta

from playwright.sync_api import expect

from plancanvas.execution import services
from tests.browser.driver import App
from tests.browser.test_safety import MARKUP
from tests.plancanvas.execution.test_services import TODAY, nominatim, open_meteo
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


def test_a_forecast_becomes_the_weather_of_its_days(new_screen, shop, connect, server, tmp_path, request):
    connect(servers=dict.fromkeys(services.ADDRESSES, shop.url))
    shop.routes = {"/search": nominatim, "/v1/forecast": open_meteo}
    app, screen = App(tmp_path, OPENAI_BASE_URL=server.url, PLANCANVAS_MODEL="scripted"), new_screen()
    request.addfinalizer(app.kill)
    day, later = (str(TODAY + timedelta(ahead)) for ahead in (1, 30))
    step = {"id": "sky", "tool": "get_weather", "arguments": {"city": "Lisbon", "start_date": day}}
    known = {day: {"crowds": "heavy", "weather": "sun"}, later: {"weather": "snow"}}
    screen.page.goto(app.url)
    screen.click("Import a plan")
    upload(screen, "plan.json", document(step, context={"environment": {"days": known}}))
    screen.until("scene.data.nodes.length === 1 && scene.view.key")
    screen.pick("sky")
    screen.show("Output")
    screen.click("Allow, and show it live")
    screen.click("Use as the weather of these days")
    days = json.loads(screen.download().read_text())["context"]["environment"]["days"]
    assert (days[day]["weather"], days[day]["crowds"], days[later]) == ("thunderstorm", "heavy", known[later])
