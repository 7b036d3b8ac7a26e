"""At 16,000 tools: indexing, the index's size, a warm query, and the map's frame time while panning."""

import json
import shutil
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks import data
from benchmarks.hosting import running_app
from plancanvas.catalog.loading import joined
from plancanvas.domain.tool import Catalog
from plancanvas.retrieval.text import clauses

TOOLS = 16_000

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


def large_catalog() -> Catalog:
    """`pooled`, filled up from the other sets."""
    parts = [(name, data.catalog(name)) for name in ("pooled", "sealtools", "toolsense")]
    return Catalog(islice(joined(parts).catalog.values(), TOOLS))


def searching(catalog: Catalog) -> None:
    engine, process = data.engine(), psutil.Process()
    cache = engine.vectors()
    memory, start = process.memory_info().rss, time.perf_counter()
    engine.keywords(catalog)
    print(f"Keyword search is ready after {time.perf_counter() - start:.1f} s")
    index = engine.index(catalog)
    print(f"Indexed after {time.perf_counter() - start:.1f} s, in {(process.memory_info().rss - memory) / 1e6:.0f} MB")
    print(f"On disk: {sum(path.stat().st_size for path in cache.folder.iterdir()) / 1e6:.0f} MB")
    start = time.perf_counter()
    engine.index(catalog.redescribed({next(iter(catalog)): f"Changed at {start}."}))
    print(f"Indexed again after one change in {time.perf_counter() - start:.1f} s")
    bare, full = [], []
    for case in data.cases("pooled")[::5]:
        # Each way gets a text of its own, as the embedder remembers those that it has seen.
        start = time.perf_counter()
        index.vectors @ index.embedder.embed([f"{text} " for text in dict.fromkeys([case.goal, *clauses(case.goal)])]).T
        middle = time.perf_counter()
        index.search(case.goal, 20)
        bare.append(middle - start)
        full.append(time.perf_counter() - middle)
    print(
        f"Query: {median(full) * 1000:.1f} ms; bare: {median(bare) * 1000:.1f} ms; in all {sum(full) / sum(bare):.2f}×"
    )


def panning_times(page: Page) -> list[float]:
    """Milliseconds a frame, with the whole map in view and from 4 and 20 times closer."""
    return [page.locator(".pc-board").evaluate(_PAN, zoom) for zoom in (1, 4, 20)]


def panning(catalog: Catalog, folder: Path) -> list[float]:
    (path := folder / f"{len(catalog)}.json").write_text(json.dumps([tool.to_json() for tool in catalog.values()]))
    with running_app(folder / str(len(catalog)), "--catalog", str(path)) as app, sync_playwright() as playwright:
        app.wait_for_map()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(app.url)
        page.get_by_role("button", name="Import a plan").click()
        plan = json.dumps({"format": "plancanvas/1", "steps": []}).encode()
        page.set_input_files("input[type=file]", {"name": "plan.json", "mimeType": "application/json", "buffer": plan})
        page.locator(".map").wait_for()
        page.wait_for_timeout(5000)
        return panning_times(page)


def main() -> None:
    catalog = large_catalog()
    searching(catalog)
    with tempfile.TemporaryDirectory() as folder:
        for tools in (Catalog(islice(catalog.values(), 0, None, TOOLS // 200)), catalog):
            print(f"{len(tools):,} tools, ms a frame:", *(f"{ms:.2f}" for ms in panning(tools, Path(folder))))


if __name__ == "__main__":
    main()
