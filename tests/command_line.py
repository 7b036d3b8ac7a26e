"""Runs the command line in a process of its own, forked from one that has spent the seconds that its imports take."""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.preloaded"])


def _main(arguments, folder, environment, streams):
    import cli.main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, name in ((1, "out"), (2, "err")):
        os.dup2(os.open(Path(streams, name), os.O_WRONLY | os.O_CREAT), number)
    sys.argv[1:] = arguments
    try:
        cli.main.run()
    finally:
        atexit._run_exitfuncs()  # A forked process ends without them.


def started(arguments, folder, environment, streams):
    """Its output goes to `out` and `err` in the folder `streams`."""
    process = _forks.Process(target=_main, args=(arguments, folder, dict(environment), streams))
    process.start()
    return process


def finished(arguments, folder, environment):
    """What Python reads as it starts takes a new interpreter."""
    if any(name.startswith("PYTHON") and os.environ.get(name) != value for name, value in environment.items()):
        command = [sys.executable, "-m", "plancanvas", *arguments]
        return subprocess.run(command, env=environment, cwd=folder, capture_output=True, encoding="utf-8", timeout=600)
    with tempfile.TemporaryDirectory() as streams:
        process = started(arguments, folder, environment, streams)
        process.join(600)
        process.kill()
        written = (Path(streams, name).read_text(encoding="utf-8") for name in ("out", "err"))
        return subprocess.CompletedProcess(arguments, process.exitcode, *written)
