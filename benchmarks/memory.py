"""Measures the peak memory of the app and its child processes, from the start to a drafted plan.

Run with `python -m benchmarks.memory`. With an empty PLANCANVAS_CACHE, it covers the model's download too.
"""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time

import psutil
from playwright.sync_api import sync_playwright


def _resident(process: psutil.Process) -> int:
    total = 0
    for member in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def _plan_a_trip(port: int) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(1_800_000)
        page.goto(f"http://127.0.0.1:{port}")
        page.get_by_role("button", name="Three days in Lisbon").click()
        page.get_by_text("24 candidates · 0 steps").wait_for()
        for name in ("Draft a plan", "Accept all"):
            page.get_by_role("button", name=name).click()
        page.get_by_text("Whose name goes on the booking").first.wait_for()


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "plancanvas", "--port", str(port), "--no-browser"]
        app = psutil.Popen(command, env=os.environ | {"PLANCANVAS_HOME": home}, stdout=subprocess.DEVNULL)
        try:
            while not any(link.status == psutil.CONN_LISTEN for link in app.net_connections()):
                time.sleep(0.2)
            user = threading.Thread(target=_plan_a_trip, args=(port,))
            user.start()
            peak = 0
            while user.is_alive():
                peak = max(peak, _resident(app))
                user.join(0.25)
        finally:
            app.terminate()
            app.wait()
    print(f"Peak resident memory of the app and its children: {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
