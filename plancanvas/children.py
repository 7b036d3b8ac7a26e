"""Lets a helper process end with the one that started it, even if that is killed."""

import contextlib
import os
import threading
import time

import psutil


def end_with(parent: int) -> None:
    """It polls: on Windows, a thread that blocks on standard input hangs the import of NumPy and its like."""

    def watch() -> None:
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
