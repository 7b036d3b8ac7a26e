"""Measures the peak memory of the app and its child processes, from the start to a drafted plan.

Run with `python -m benchmarks.memory`. With an empty PLANCANVAS_CACHE, it covers the model's download too.
"""

import contextlib
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.hosting import running_app

_GOAL = "Three days in Lisbon for two from 12 May 2027, flying from Berlin, we love food tours"


def _resident(process: psutil.Process) -> int:
    total = 0
    for member in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def _plan_a_trip(url: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(1_800_000)
        page.goto(url)
        page.get_by_label("Goal", exact=True).fill(_GOAL)
        page.get_by_label("Goal", exact=True).blur()
        for name in ("Map the options", "Draft a plan", "Accept all"):
            page.get_by_role("button", name=name).click()
        page.get_by_text("Whose name goes on the booking").first.wait_for()


def main() -> None:
    with tempfile.TemporaryDirectory() as home, running_app(Path(home)) as app, ThreadPoolExecutor() as pool:
        trip = pool.submit(_plan_a_trip, app.url)
        peak = 0
        while not trip.done():
            peak = max(peak, _resident(app.process))
            wait([trip], 0.25)
        trip.result()  # A walk that failed gives no figure.
    print(f"Peak resident memory of the app and its children: {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
