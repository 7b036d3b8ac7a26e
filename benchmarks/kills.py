"""Kills the app at random moments while a browser edits a board, and opens the board again after each.

python -m benchmarks.kills [KILLS]
"""

import contextlib
import random
import shutil
import sys
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from pages.service import Service
from pages.workspace import Workspace
from plancanvas.settings import Settings
from store.database import User
from tests.browser.driver import App
from tests.trips import HOTEL, trip


def main() -> None:
    kills, chance = int(sys.argv[1]) if sys.argv[1:] else 100, random.Random(0)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        space = Workspace(Service(Settings.load().model_copy(update={"home": Path(folder)})), User())
        board_id = space.create(trip(), space.library.chosen(["travel"])[1], "Trip")
        space.database.engine.dispose()
        app = App(Path(folder), OPENAI_BASE_URL="http://127.0.0.1:1/v1")
        app.wait_for_umap()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        box, title = page.get_by_role("textbox", name="City"), page.locator(".st-key-panel .pc-title")
        sent = acknowledged = edits = lost = 0
        try:
            for kill in range(kills + 1):
                page.goto(f"{app.url}/board?id={board_id}")
                page.locator(".map").evaluate("({outbox}, id) => outbox.send({type: 'select', ids: [id]})", HOTEL)
                lost += int(box.input_value().partition("Town ")[2] or 0) < acknowledged
                if kill == kills:
                    break
                (timer := threading.Timer(chance.uniform(0.05, 1), app.kill)).start()
                with contextlib.suppress(Error):
                    while timer.is_alive():
                        box.fill(f"Town {(sent := sent + 1)}", timeout=500)
                        box.press("Enter", timeout=500)
                        title.filter(has_text=f"Town {sent},").wait_for(timeout=700)
                        acknowledged, edits = sent, edits + 1
                timer.join()
                page.goto("about:blank")
                app.start()
        finally:
            app.kill()
    print(f"{kills} kills, {edits} acknowledged edits, {lost} lost; the board opened every time")


if __name__ == "__main__":
    main()
