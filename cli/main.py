"""Gathers the commands, and turns every failure into a message and exit code 2."""

import io
import os
import sys
import traceback

import typer

from cli import catalogs, checking, evaluating, finishing, planning, programs, running, serving, storing, training
from cli.terminal import say
from plancanvas import PlancanvasError

app = typer.Typer(
    help="Turn a goal into a plan of tool calls.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (serving, planning, checking, running, finishing, catalogs, evaluating, training, programs, storing):
    app.add_typer(group.app)


def run() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(arguments, prog_name="plancanvas")
    except PlancanvasError as error:
        say(str(error))
        sys.exit(2)
    except Exception as error:
        if os.environ.get("PLANCANVAS_DEBUG"):
            traceback.print_exc()
        say(f"Plancanvas hit a fault of its own ({type(error).__name__}). PLANCANVAS_DEBUG=1 shows the details.")
        sys.exit(2)
