"""Runs the app for a benchmark."""

import contextlib
import os
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Hosted:
    url: str
    home: Path
    process: psutil.Process

    def wait_for_map(self) -> None:
        with contextlib.closing(sqlite3.connect(self.home / "plancanvas.db")) as database:
            while not database.execute("SELECT 1 FROM lands WHERE fit_of != ''").fetchall():
                time.sleep(0.5)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until_listening(app: psutil.Process) -> None:
    while not any(link.status == psutil.CONN_LISTEN for link in app.net_connections()):
        time.sleep(0.2)


@contextlib.contextmanager
def running_app(home: Path, *options: str, **environment: str) -> Iterator[Hosted]:
    port = free_port()
    command = [sys.executable, "-m", "plancanvas", "--port", str(port), "--no-browser", *options]
    app = psutil.Popen(
        command, env=os.environ | {"PLANCANVAS_HOME": str(home)} | environment, stdout=subprocess.DEVNULL
    )
    try:
        wait_until_listening(app)
        yield Hosted(f"http://127.0.0.1:{port}", home, app)
    finally:
        app.terminate()
        app.wait()
