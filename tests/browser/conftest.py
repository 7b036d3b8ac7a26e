import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import App, Screen

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )


@pytest.fixture(scope="package")
def app(scripted_server, tmp_path_factory):
    running = App(tmp_path_factory.mktemp("app"), OPENAI_BASE_URL=scripted_server.url, PLANCANVAS_MODEL="scripted")
    running.wait_for_umap()
    yield running
    running.kill()


@pytest.fixture
def new_screen(browser, server):
    """Every test also proves that the page asks no other host for anything, and that no script fails."""
    contexts, asked, errors = [], [], []

    def visit():
        contexts.append(context := browser.new_context(viewport={"width": 1366, "height": 768}))
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda failure: errors.append(failure.error))
        return Screen(context.new_page())

    yield visit
    faults = sum(page.get_by_text("fault of its own").count() for context in contexts for page in context.pages)
    for context in contexts:
        context.close()
    foreign = [url for url in asked if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))]
    assert (foreign, errors, faults) == ([], [], 0)


@pytest.fixture
def screen(new_screen, app):
    app.forget_replies()
    return new_screen()


@pytest.fixture
def board(screen, app):
    screen.seed(app.url)
    return screen
