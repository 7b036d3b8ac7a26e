"""What the commands share: their options, and how they print."""

import functools
import json
import re
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import plancanvas

if TYPE_CHECKING:
    from plancanvas.models.chat import Exchange, Log

PlanFile = Annotated[Path, typer.Argument(metavar="PLAN", help="A plan file.")]
CatalogFiles = Annotated[
    list[Path] | None,
    typer.Option("--catalog", metavar="FILE", help="A catalog of tools. Can be repeated. Default: the travel catalog."),
]
UsageFiles = Annotated[
    list[Path] | None,
    typer.Option("--usage", metavar="FILE", help="Past goals with their tools, or a plan. Can be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON rather than words.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def harmless(text: str) -> str:
    """Without control characters, so that a model's or a file's text cannot drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(message: str) -> None:
    print(harmless(message), file=sys.stderr, flush=True)


def print_json(value: Any, indent: int | None = 2) -> None:
    print(json.dumps(value, indent=indent, ensure_ascii=False), flush=True)


def catalog_from(files: list[Path] | None) -> plancanvas.Catalog | None:
    return plancanvas.load_catalog(*files, warn=say) if files else None


def planner_from(catalog: plancanvas.Catalog | None, usage: list[Path] | None) -> plancanvas.Planner:
    uses = plancanvas.read_usage(*usage or (), catalog=catalog, warn=say)
    return plancanvas.Planner(catalog, usage=uses, warn=functools.cache(say), progress=ProgressLines(), log=_log)


_opening = threading.Lock()


def _log(exchange: "Exchange") -> None:
    with _opening:
        _opened_log()(exchange)


@functools.cache
def _opened_log() -> "Log":
    """Only a command that asks a model waits for the database."""
    from plancanvas.settings import Settings
    from store.database import Database
    from store.exchanges import exchange_log

    return exchange_log(Database(Settings.load()))


class ProgressLines:
    """Prints each activity once, and again for every tenth of it."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, activity: str, done: float | None) -> None:
        line = f"{activity}: {int(done * 10) * 10}%" if done and done >= 0.1 else f"{activity}…"
        if line != self._last:
            self._last = line
            say(line)
