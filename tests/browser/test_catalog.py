import json

from playwright.sync_api import expect

from tests.specs import OFFICE


def paste(screen, tools):
    screen.show("Import")
    screen.type("Or paste one", json.dumps(tools))
    screen.sees("can be imported")


def test_an_analyst_imports_audits_plans_and_updates(screen, app, server):
    page, tools = screen.page, [tool.to_json() for tool in OFFICE.values()]
    page.goto(f"{app.url}/catalog")
    paste(screen, tools)
    screen.type("Under the name", "Office")
    screen.click("Add the catalog")
    screen.type("Description", "Fetch a paid invoice by its number.")
    screen.click("Save description")
    screen.sees("Back to the imported one")

    page.get_by_role("link", name="Audit").click()
    screen.click("Run the audit")
    screen.sees("made by code")
    screen.show("Confusions")
    screen.sees("fetch_invoice takes year")
    screen.box("Description").fill("Fetch an invoice by its number, from the archive.")
    screen.click("Score this")
    screen.sees("The whole catalog:")
    server.answers["describe_tool"] = {"description": "Fetch an old invoice from storage."}
    screen.click("Offer a better one")
    screen.sees("The model offers: “Fetch an old invoice from storage.”")
    expect(screen.box("Description")).to_have_value("Fetch an invoice by its number, from the archive.")
    screen.click("Put it in the box")
    expect(screen.box("Description")).to_have_value("Fetch an old invoice from storage.")
    screen.box("Description").fill("Fetch an invoice by the number.")
    screen.button("Save").click()
    screen.sees("The description is saved")

    page.get_by_role("link", name="Boards").click()
    screen.type("Goal", "Fetch an invoice, and water the plants")
    screen.click("Map the options")
    screen.sees("A search finds no tool for this")
    screen.sees("0 steps")
    board_url = page.url
    screen.click("Add a tool")
    screen.find("Tool to add", "Get invoice")
    screen.click("Add to plan")
    screen.click("Easily mistaken for “Fetch invoice”")
    screen.click("Use that tool instead")
    screen.until("scene.nodes.get('fetch_invoice_1')?.number === 1")

    page.get_by_role("link", name="Catalog").click()
    screen.choose("Catalog", "Travel")
    paste(screen, [tool for tool in tools if tool["name"] != "fetch_invoice"])
    screen.sees("This affects 1 step")
    screen.click("Update the catalog")
    expect(page.get_by_role("combobox", name="Catalog")).to_have_value("Office · 7")
    page.goto(board_url)
    screen.click("The catalog has a newer version")
    screen.sees("to settle before approval")
    screen.until("scene.land.tools.length === 7")
