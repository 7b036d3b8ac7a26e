"""Nothing is lost, and bad input gets a message."""

import json
import subprocess
import sys
import zipfile

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.driver import App
from tests.scripted import Raw
from tests.trips import FLIGHT, ROOT

MARKUP = "![x](http://example.invalid/a.png) <img src=http://example.invalid/b.png> **bold** :red[c]"


def test_a_killed_server_loses_neither_work_nor_undo(board, app):
    board.draft()
    app.kill()
    board.sees("The connection to Plancanvas is lost")
    app.start()
    board.until("store.connection.ready")
    board.sees("6 steps · saved")
    board.click("Undo")
    board.sees("A proposal is waiting")
    board.click("Redo")
    board.sees("6 steps")


def test_a_model_that_dies_in_mid_reply_gives_a_message_and_the_next_try_works(board, app, server):
    app.forget_replies()
    server.script = lambda _: Raw(200, '{"choices": [{"mess', {"Content-Length": "5000"})
    board.click("Draft a plan")
    board.sees("model server at 127.0.0.1")
    board.sees("24 candidates · 0 steps")
    server.script = server.travel
    board.draft()


def test_boards_are_renamed_duplicated_deleted_and_restored(board, app):
    row = board.page.locator(f".st-key-board-{board.page.url.rpartition('=')[2]}")
    board.page.get_by_role("link", name="Boards").click()
    row.get_by_role("button", name="Rename").click()
    board.type("Board name", " ")
    board.click("Save the name")
    board.sees("A board needs a name")
    board.type("Board name", "Spring trip ")
    board.click("Save the name")
    board.page.keyboard.press("Escape")
    board.sees("Spring trip")
    row.get_by_role("button", name="Duplicate").click()
    board.sees("Spring trip (copy)")
    row.get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)
    board.click("Restore")
    row.get_by_role("button", name="Spring trip").click()
    board.sees("24 candidates")


def test_bad_input_gets_a_message_and_leaves_the_board_as_it_was(screen, app, server):
    screen.start(app.url, " ")
    screen.sees("The goal is empty")
    screen.click("Import a plan")
    screen.page.locator("input[type=file]").set_input_files(
        {"name": "p.json", "mimeType": "application/json", "buffer": b'{"format": "plan'}
    )
    screen.sees("p.json is cut off")
    screen.page.goto(f"{app.url}/board?id=nothing")
    screen.sees("There is no board at this address")
    screen.start(app.url, "Prove the Riemann hypothesis")
    screen.sees("No tool in the catalog fits")
    screen.seed(app.url)
    server.script = lambda _: Raw(401, "{}")
    app.forget_replies()
    screen.click("Draft a plan")
    screen.sees("refused the API key")
    screen.sees("24 candidates · 0 steps")


def test_markup_from_users_and_models_stays_text(screen, app, server):
    def marked_up(request):
        answer = server.travel(request)
        return {"steps": [step | {"why": MARKUP, "need": MARKUP} for step in answer["steps"]], "unplaced": [MARKUP]}

    server.script = marked_up
    screen.start(app.url, f"{MARKUP} Lisbon from Berlin on 12 May 2027")
    screen.sees("· saved")
    screen.until("scene.data.nodes.length && scene.view.key")
    screen.pick(FLIGHT)
    screen.sees(MARKUP)
    screen.type("From", MARKUP)
    screen.click("Add to plan")
    for name in ("Brief", "Plan", "Graph", "Days", "Costs", "Table"):
        screen.show(name)
    screen.page.get_by_role("link", name="Boards").click()
    screen.sees("![x](http")
    assert screen.page.locator("img[src*=example], a[href*=example]").count() == 0


def test_the_wheel_runs_outside_the_checkout_and_its_model_is_chosen_in_settings(screen, server, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {"plancanvas"}
        wheel.extractall(tmp_path)  # The app's working folder, so this copy is imported first.
    app = App(tmp_path, PLANCANVAS_MODEL="absent.gguf")
    try:
        screen.page.goto(f"{app.url}/settings")
        screen.sees("neither a GGUF file")
        screen.page.get_by_text("An OpenAI-compatible endpoint").click()
        screen.type("URL", "http://127.0.0.1:1/v1")
        screen.click("Test connection")
        screen.sees("Cannot connect")
        screen.type("URL", server.url)
        screen.type("API key", "sk-typed-in-settings")
        screen.click("Test connection")
        screen.sees("Connected: scripted at 127.0.0.1")
        screen.click("Save")
        screen.sees("Saved.")
        screen.seed(app.url)
        assert set(server.keys) == {"Bearer sk-typed-in-settings"}
        assert json.loads((tmp_path / "endpoint.json").read_text())["url"] == server.url
        assert (tmp_path / "plancanvas" / "_app" / "pages" / "planning" / "board.py").exists()
    finally:
        app.kill()


def test_the_pages_connect_behind_a_proxy_that_rewrites_the_host(server, tmp_path):
    app = App(tmp_path, OPENAI_BASE_URL=server.url, PLANCANVAS_URL="https://plans.example")
    try:
        with connect(f"ws://127.0.0.1:{app.port}/_stcore/stream", origin="https://plans.example", proxy=None) as socket:
            assert socket.ping().wait(20)
    finally:
        app.kill()
