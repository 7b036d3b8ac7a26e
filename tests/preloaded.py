"""What the command line's processes are forked with. None of it may start a thread, which a fork would lack."""

import gc
import importlib

from plancanvas.domain.trips.towns import town_named

for name in (
    "application.home",
    "cli.main",
    "httpcore",
    "onnxruntime",
    "openai.resources.chat",
    "plancanvas.api.planning",
    "plancanvas.api.running",
    "plancanvas.evaluation.planning",
    "tests.command_line",
):
    importlib.import_module(name)
town_named("Lisbon")
gc.freeze()
