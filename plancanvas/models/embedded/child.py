"""The process that fetches and serves the embedded model.

It reads one line of JSON (model, cache, prefixes, key, threads, context, parent) and writes lines of JSON: progress,
then a URL or an error.
"""

import contextlib
import json
import os
import signal
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any

from plancanvas.children import end_with
from plancanvas.errors import ModelError, PlancanvasError, unloadable
from plancanvas.models.embedded.weights import gguf_file


def _serve(model: Path, order: dict[str, Any]) -> Any:
    try:
        import xllamacpp
    except ImportError as error:
        raise ModelError(unloadable("llama.cpp", error)) from None
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = xllamacpp.CommonParams()
    options.model.path = str(model)
    options.hostnames = ["127.0.0.1"]
    options.port = port
    options.api_keys = [order["key"]]
    options.cors_origins = ""
    options.ui = False
    options.endpoint_slots = False
    options.cache_ram_mib = 0  # The starts of prompts are kept on disk.
    with contextlib.suppress(OSError):
        Path(order["prefixes"]).mkdir(parents=True, exist_ok=True)
        options.slot_save_path = order["prefixes"] + os.sep
    options.n_ctx = order["context"]
    options.n_batch = 64  # A request that is cancelled stops after the batch that it is in.
    options.n_parallel = 1  # On a CPU, a second request at once doubles the wait for the first.
    options.verbosity = 1
    if threads := order["threads"]:
        options.cpuparams.n_threads = options.cpuparams_batch.n_threads = threads
    return xllamacpp.Server(options)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    # llama.cpp prints to standard output, so the reports get a descriptor of their own.
    reports = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    order = json.loads(sys.stdin.readline())
    end_with(order["parent"])
    last = ("", 0.0)

    def progress(activity: str, done: float | None) -> None:
        nonlocal last
        if activity != last[0] or time.monotonic() - last[1] > 0.2:
            last = (activity, time.monotonic())
            print(json.dumps({"activity": activity, "done": done}), file=reports)

    try:
        model = gguf_file(order["model"], Path(order["cache"]), progress)
        progress("Starting the model", None)
        server = _serve(model, order)
    except PlancanvasError as error:
        print(json.dumps({"error": str(error)}), file=reports)
    except RuntimeError:
        print(json.dumps({"error": f"llama.cpp cannot load {order['model']}. Is it a whole GGUF file?"}), file=reports)
    else:
        print(json.dumps({"url": f"{server.listening_address}/v1"}), file=reports)
        threading.Event().wait()


if __name__ == "__main__":
    main()
