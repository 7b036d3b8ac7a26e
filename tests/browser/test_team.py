"""Two replicas on PostgreSQL, behind a sign-in."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App
from tests.browser.test_safety import MARKUP
from tests.identity import IdentityProvider
from tests.trips import HOTEL

PAGES = ("", "catalog", "audit", "evaluation", "activity", "settings")


@pytest.fixture(scope="module")
def replicas(postgres, scripted_server, tmp_path_factory):
    provider = IdentityProvider()
    shared = provider.settings(operators="ana@example.com") | {
        "PLANCANVAS_DATABASE_URL": postgres.new_database(),
        "OPENAI_BASE_URL": scripted_server.url,
        "PLANCANVAS_MODEL": "scripted",
    }
    apps = [App(tmp_path_factory.mktemp("replica"), **shared) for _ in range(2)]
    yield apps
    for app in apps:
        app.kill()
    provider.close()
    assert [list(app.home.iterdir()) for app in apps] == [[], []]


def test_a_team_shares_edits_comments_and_approves_and_strangers_see_nothing(replicas, new_screen, postgres):
    one, two = replicas
    ana, ben = new_screen(), new_screen()
    ana.sign_in(one.url, "Ana")
    ana.sees("Your boards")
    ana.seed(one.url)
    ana.draft()
    board_id = ana.page.url.rpartition("=")[2]
    link = f"{two.url}/board?id={board_id}"

    for address in (link, f"{two.url}/compare?a={board_id}&b={board_id}", *(f"{two.url}/{page}" for page in PAGES)):
        ben.page.goto(address)
        ben.sees("Sign in to see your boards")
        assert "Lisbon" not in ben.page.content() and "scripted" not in ben.page.content()
    ben.sign_in(two.url, "Ben")
    ben.sees("No boards yet")
    ben.page.get_by_role("link", name="Settings").click()
    ben.sees("Only an operator can change that")
    ben.page.goto(link)
    ben.sees("There is no board at this address")

    ana.share("ben@example.com", "Can view")
    ben.sees("shared by ana@example.com, to view")
    ben.until("scene.view.key")
    ben.pick(HOTEL)
    expect(ben.page.get_by_role("textbox", name="City")).to_be_disabled()
    ben.click("Comments")
    ben.type("Your comment", MARKUP)
    ben.click("Post")
    ana.pick(HOTEL)
    ana.page.get_by_text("Comments (1)").click()
    ana.sees(MARKUP)

    ana.share("ben@example.com", "Can edit and approve")
    ben.box("City").fill("Faro")  # Typed, but not yet sent.
    ana.type("City", "Porto")
    ben.sees("in Porto")
    ben.page.get_by_role("textbox", name="City").blur()
    ben.sees("Theirs: Porto. Yours: Faro")
    expect(ben.page.get_by_role("textbox", name="City")).to_have_value("Porto")
    ben.click("Use mine")
    ana.sees("in Faro")

    postgres.stop()
    try:
        ana.sees("The database failed")
    finally:
        postgres.start()
    ana.sees("in Faro")
    ben.sees("in Faro")
    ben.page.goto(two.url)
    ben.sees("example.com · can edit and approve")
    ben.click("Import a plan")
    plan = {"format": "plancanvas/1", "steps": [{"id": "a", "tool": "find_sights", "arguments": {"city": "Faro"}}]}
    upload = {"name": "p.json", "mimeType": "application/json", "buffer": json.dumps(plan).encode()}
    ben.page.locator("input[type=file]").set_input_files(upload)
    ben.sees("1 step")
    ben.show("Plan")
    ben.click("Approve")
    ben.sees("Approved by Ben (ben")


def test_an_unverified_address_is_not_let_in(replicas, new_screen):
    visitor = new_screen()
    visitor.sign_in(replicas[0].url, "Unverified")
    visitor.sees("not verified")
    assert "Your boards" not in visitor.page.content()
