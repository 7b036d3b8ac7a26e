"""Select, filter, edit and pan on a board of 2,000 candidates and 200 steps over 16,000 tools, against a small one."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from application.service import Service
from application.workspace import Workspace
from benchmarks.hosting import free_port, running_app, wait_until_listening
from benchmarks.scale import large_catalog
from plancanvas.catalog.importing import Imported
from plancanvas.catalog.report import Report
from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.boards.commands import AddToPlan, apply
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values.wording import field_label
from plancanvas.planner.guard.admission import candidate
from plancanvas.settings import Settings
from store.database import User
from tests.browser.driver import Screen
from tests.browser.restless import fidget

_ROUNDS = 15
_NO_MODEL = {"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"}
_BARE = """import streamlit as st
@st.fragment
def part():
    st.session_state.n = st.session_state.get("n", 0) + st.button("Click")
    st.text(f"Count {st.session_state.n}.")
part()
"""
# From a gesture until a condition holds: the milliseconds, the frames that began meanwhile, and the clock's two times.
_WATCH = """(condition) => {
  const root = document.querySelector(".pc-board");
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  const holds = new Function("store", "scene", "text", `return ${condition}`);
  const now = () => performance.timeOrigin + performance.now();
  let [start, frames, open] = [now(), 0, true];
  const begin = () => ([start, frames] = [now(), 0]);
  for (const type of ["pointerup", "keydown"]) addEventListener(type, begin, {capture: true, once: true});
  (function count() { frames += 1; if (open) requestAnimationFrame(count); })();
  window.took = new Promise(function look(done, fail) {
    if (holds(root?.store, root?.scene, text)) done({ms: now() - start, frames, start, end: now()}), (open = false);
    else if (now() - start > 20000) fail(new Error(`It never came true that ${condition}`));
    else setTimeout(look, 1, done, fail);
  });
}"""
# Reading a pixel back makes the browser finish the frame's drawing, so that the time holds that too.
_PAN = """async ({scene, board}, zoom) => {
  Object.assign(scene.view, scene.view.fitting(scene.everything()));
  scene.view.zoom(zoom);
  const times = [];
  for (let frame = 0; frame < 240; frame++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    scene.view.pan(8 * Math.cos(frame / 20), 6 * Math.sin(frame / 20));
    board.map.canvas.draw();
    board.map.canvas.painter.pen.context.getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
  }
  return times.slice(20).reduce((sum, time) => sum + time) / 220;
}"""


def _arguments(tool: Tool, text: str) -> dict[str, str]:
    return dict.fromkeys(tool.inputs.required, text)


def measured_board(space: Workspace, catalog: Catalog, tools: list[Tool], candidates: int, steps: int) -> str:
    """Its plan is chains of five steps."""
    nodes = {}
    for number, tool in enumerate(tools[: candidates + steps]):
        step = candidate(tool, _arguments(tool, f"Value {number}"), "It is here to be measured.", ())
        after = [f"n{number - 1}"] if number < steps and number % 5 else []
        nodes[f"n{number}"] = Node(step=step.changed(id=f"n{number}", after=after))
    board = apply(replace(Board.new("Measure this", catalog), nodes=nodes), AddToPlan(tuple(nodes)[:steps]))
    sources = space.library.chosen([space.library.shelf.put("Tools", Imported(catalog, Report()))])[1]
    space.library.prepared(catalog, sources)
    while not space.library.fitted(catalog):
        time.sleep(1)
    return space.create(board, sources, "Measured")


def plain_tools(catalog: Catalog) -> list[Tool]:
    """With a few arguments, of which the required ones take any text."""
    texts = (tool for tool in catalog.values() if tool.inputs.required and 2 < len(tool.inputs.properties) < 7)
    return list(islice((tool for tool in texts if not faults(tool, _arguments(tool, "Value"))), 2200))


def two_fields(screen: Any) -> dict[str, tuple[str, str]]:
    """A filled argument, with its label, of each of the first two steps."""
    fields = {}
    for name in ("n0", "n1"):
        key = screen.read(f"Object.keys(store.nodes.get('{name}').arguments)[0]")
        fields[name] = key, field_label(f"/{key}")
    return fields


def _boards(home: Path) -> list[str]:
    space = Workspace(Service(Settings.load().model_copy(update={"home": home})), User())
    if rows := space.boards.listing():
        return [row.id for row in sorted(rows, key=lambda row: len(space.boards.open(row.id).board.nodes))]
    tools = plain_tools(catalog := large_catalog())
    return [measured_board(space, Catalog(tools[:200]), tools, 20, 5), measured_board(space, catalog, tools, 2000, 200)]


def _timed(page: Page, gesture: Callable[[], object], condition: str) -> dict[str, float]:
    page.wait_for_timeout(400)
    page.evaluate(_WATCH, condition)
    gesture()
    return dict(page.evaluate("took"))


def _opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.locator(".pc-board").evaluate("(root) => (window.root = root)", timeout=120_000)
    page.wait_for_function("root.scene.view.key", timeout=120_000)
    return page


def _gestures(browser: Browser, url: str) -> dict[str, float]:
    page, second = _opened(browser, url), _opened(browser, url)
    search, times = page.get_by_placeholder("Search candidates"), defaultdict[str, list[float]](list)

    def note(name: str, took: dict[str, float]) -> None:
        times[f"{name}, ms"].append(took["ms"])
        times[f"{name}, frames"].append(took["frames"])

    for number in range(_ROUNDS):
        value = f"T{time.time_ns() % 10**6}"
        page.locator(".map canvas").focus()
        shown = f"store.selected[0] === 'n{number}' && text('.inspected h2') === store.title('n{number}')"
        note("Select", _timed(page, lambda: page.keyboard.press("n"), shown))
        page.locator(".field input:not([type])").first.fill(value)
        page.wait_for_timeout(400)
        count = page.evaluate("root.store.connection.count")
        sent = f"store.connection.count > {count} && !store.connection.unconfirmed.size"
        second.evaluate(_WATCH, f"scene.nodes.get('n{number}').title.includes('{value}')")
        saved = _timed(page, lambda: page.keyboard.press("Enter"), sent)
        times["Edit acknowledged, ms"].append(saved["ms"])
        times["Edit drawn in a second browser, ms"].append(second.evaluate("took")["end"] - saved["start"])
    for number in range(_ROUNDS):
        search.focus()
        dimmed = "scene.data.nodes.some((node) => node.dim)"
        note("Filter", _timed(page, partial(page.keyboard.press, str(number % 9 + 1)), dimmed))
        search.fill("")
    figures = {name: median(own) for name, own in times.items()}
    second.close()
    for zoom in (1, 4, 20):
        figures[f"A frame while panning, {zoom}× closer, ms"] = page.locator(".pc-board").evaluate(_PAN, zoom)
    page.close()
    return figures


def _bare(page: Page, folder: Path) -> float:
    (script := folder / "bare.py").write_text(_BARE)
    options = [f"--server.port={(port := free_port())}", "--server.headless=true", "--server.address=127.0.0.1"]
    options += ["--browser.gatherUsageStats=false", "--runner.postScriptGC=false"]
    with psutil.Popen([sys.executable, "-m", "streamlit", "run", script, *options], stdout=subprocess.DEVNULL) as app:
        try:
            wait_until_listening(app)
            page.goto(f"http://127.0.0.1:{port}")
            (button := page.get_by_role("button", name="Click")).wait_for()
            shown = (f"text('.stApp').includes('Count {count + 1}.')" for count in range(_ROUNDS))
            return median(_timed(page, button.click, condition)["ms"] for condition in shown)
        finally:
            app.terminate()


def main() -> None:
    home = Settings.load().cache / "big-board"  # Kept, as drawing the map of 16,000 tools takes minutes.
    boards = _boards(home)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with running_app(home, **_NO_MODEL) as app:
            small, large = (_gestures(browser, f"{app.url}/board?id={board}") for board in boards)
            screen = Screen(_opened(browser, f"{app.url}/board?id={boards[1]}"))
            meant, stored = fidget(screen, home, two_fields(screen))
            screen.page.close()
        bare = _bare(browser.new_page(), Path(folder))
    for name in small:
        print(f"{name}: {small[name]:.1f} small, {large[name]:.1f} large")
    print(f"A bare fragment's round trip: {bare:.0f} ms")
    print(f"500 gestures on the large board: {meant[0]} commands meant, {stored[0]} stored, alike: {meant == stored}")


if __name__ == "__main__":
    main()
