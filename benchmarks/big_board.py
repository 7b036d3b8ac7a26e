"""Select, edit, link and undo on a board of 2,000 candidates and 200 steps over 16,000 tools, against a small one."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from application.service import Service
from application.workspace import Workspace
from benchmarks.hosting import free_port, running_app, wait_until_listening
from benchmarks.scale import large_catalog
from plancanvas.catalog.importing import Imported
from plancanvas.catalog.report import Report
from plancanvas.domain.arguments import faults
from plancanvas.domain.board import Board, Node
from plancanvas.domain.commands import AddToPlan, apply
from plancanvas.domain.tool import Catalog, Tool
from plancanvas.planner.guard.admission import candidate
from plancanvas.settings import Settings
from store.database import User

_ROUNDS = 15
_NO_MODEL = {"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"}
_BARE = """import streamlit as st
@st.fragment
def part():
    st.session_state.n = st.session_state.get("n", 0) + st.button("Click")
    st.text(f"Count {st.session_state.n}.")
part()
"""
# From the gesture until the page shows its outcome and the script has ended.
_WATCH = """(condition) => {
  const [app, map] = [document.querySelector(".stApp"), window.board];
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  const holds = new Function("scene", "text", `return ${condition}`);
  let start = performance.now();
  window.begin = () => (start = performance.now());
  for (const type of ["pointerup", "keydown"]) addEventListener(type, begin, {capture: true, once: true});
  window.took = new Promise(function look(done, fail) {
    if (app.dataset.testScriptState === "notRunning" && holds(map?.scene, text)) done(performance.now() - start);
    else if (performance.now() - start > 20000) fail(new Error(`It never came true that ${condition}`));
    else setTimeout(look, 2, done, fail);
  });
}"""


def _arguments(tool: Tool, text: str) -> dict[str, str]:
    return dict.fromkeys(tool.inputs.required, text)


def _board(space: Workspace, catalog: Catalog, tools: list[Tool], candidates: int, steps: int) -> str:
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


def _boards(home: Path) -> list[str]:
    space = Workspace(Service(Settings.load().model_copy(update={"home": home})), User())
    if rows := space.boards.listing():
        return [row.id for row in sorted(rows, key=lambda row: len(space.boards.open(row.id).board.nodes))]
    catalog = large_catalog()
    texts = (tool for tool in catalog.values() if tool.inputs.required and 2 < len(tool.inputs.properties) < 7)
    tools = list(islice((tool for tool in texts if not faults(tool, _arguments(tool, "Value"))), 2200))
    return [_board(space, Catalog(tools[:32]), tools, 20, 5), _board(space, catalog, tools, 2000, 200)]


def _timed(page: Page, gesture: Callable[[], object], condition: str) -> float:
    page.wait_for_timeout(250)
    page.evaluate(_WATCH, condition)
    gesture()
    return float(page.evaluate("took"))


def _gestures(page: Page, url: str) -> dict[str, float]:
    page.goto(url)
    page.locator(".map").evaluate("(map) => (window.board = map)", timeout=120_000)
    page.wait_for_function("board.scene.view.key")

    def send(**event: object) -> Callable[[], object]:
        return lambda: page.evaluate("(event) => { begin(); board.outbox.send(event); }", event)

    times: dict[str, list[float]] = {"Select": [], "Edit": [], "Link": [], "Undo": []}
    links = page.evaluate("board.scene.data.links.length")
    for number in range(_ROUNDS):
        name, value = f"n{number % 2}", f"T{time.time_ns() % 10**6}"
        shown = f"text('.st-key-panel .pc-title') === scene.nodes.get('{name}').title"
        times["Select"].append(_timed(page, send(type="select", ids=[name]), shown))
        page.locator(".st-key-panel input[type=text]").first.fill(value)
        edited = f"{shown} && text('.st-key-panel .pc-title').includes('{value}')"
        times["Edit"].append(_timed(page, lambda: page.keyboard.press("Enter"), edited))
        page.locator(".st-key-panel input[type=text]").first.blur()
        times["Link"].append(
            _timed(page, send(type="link", source="n0", target="n3"), f"scene.data.links.length > {links}")
        )
        undo = page.get_by_role("button", name="Undo").first.click
        times["Undo"].append(_timed(page, undo, f"scene.data.links.length === {links}"))
    return {name: median(own) for name, own in times.items()}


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
            return median(_timed(page, button.click, condition) for condition in shown)
        finally:
            app.terminate()


def main() -> None:
    home = Settings.load().cache / "big-board"  # Kept, as drawing the map of 16,000 tools takes minutes.
    boards = _boards(home)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        with running_app(home, **_NO_MODEL) as app:
            small, large = (_gestures(page, f"{app.url}/board?id={board}") for board in boards)
        bare = _bare(page, Path(folder))
    for name in small:
        print(f"{name}: {small[name]:.0f} ms small, {large[name]:.0f} ms large, {large[name] / small[name]:.2f}×")
    print(f"A bare fragment: {bare:.0f} ms; a selection on the large board takes {large['Select'] / bare:.2f}× that")


if __name__ == "__main__":
    main()
