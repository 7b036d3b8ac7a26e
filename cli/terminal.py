"""What the commands share: their options, and how they print."""

from __future__ import annotations

import functools
import json
import os
import re
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import plancanvas
from plancanvas.recent import Recent

if TYPE_CHECKING:
    from application.home import Home

PlanFile = Annotated[Path, typer.Argument(metavar="PLAN", help="A plan file.")]
CatalogFiles = Annotated[
    list[Path] | None,
    typer.Option("--catalog", metavar="FILE", help="A catalog of tools. Can be repeated. Default: the travel catalog."),
]
InventoryFiles = Annotated[
    list[Path] | None,
    typer.Option("--inventory", metavar="FILE", help='Offers, as CSV, XLSX or JSON, or "sample". Can be repeated.'),
]
UsageFiles = Annotated[
    list[Path] | None,
    typer.Option("--usage", metavar="FILE", help="Past goals with their tools, or a plan. Can be repeated."),
]
Retriever = Annotated[
    Path | None, typer.Option(metavar="DIR", help="What “train tokens” or “train retriever” wrote, to search with.")
]
PolicyFile = Annotated[
    Path | None, typer.Option("--policy", metavar="FILE", help="Rules, one a line. Default: the travel catalog's own.")
]
AllowedHosts = Annotated[
    list[str] | None,
    typer.Option("--allow-host", metavar="HOST[:PORT]", help="A host that may be reached. Can be repeated."),
]
Inputs = Annotated[
    list[str] | None, typer.Option("--input", metavar="NAME=VALUE", help="One of the plan's inputs. Can be repeated.")
]
InputsFile = Annotated[Path | None, typer.Option("--inputs", metavar="FILE", help="Its inputs, as JSON or YAML.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON rather than words.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def harmless(text: str) -> str:
    """Without control characters, so that a model's or a file's text cannot drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(message: str) -> None:
    print(harmless(message), file=sys.stderr, flush=True)


def print_json(value: Any, indent: int | None = 2) -> None:
    print(json.dumps(value, indent=indent, ensure_ascii=False), flush=True)


def print_revision(revision: plancanvas.Revision) -> None:
    say("\n".join([*(revision.changes or ["No change."]), *revision.notes]))
    print(plancanvas.plan_json(revision.plan), end="")


def finding_in_words(finding: plancanvas.Finding) -> str:
    place = f" in step {finding.step}" if finding.step else ""
    return harmless(f"{finding.level} ({finding.code}){place}: {finding.message}")


def catalog_from(files: list[Path] | None, inventory: list[Path] | None) -> plancanvas.Catalog | None:
    return plancanvas.load_catalog(*files or (), inventories=inventory or (), warn=say) if files or inventory else None


def use_for_new_boards(catalog: list[Path] | None, inventory: list[Path] | None) -> None:
    if catalog:
        os.environ["PLANCANVAS_CATALOGS"] = os.pathsep.join(str(path.absolute()) for path in catalog)
    if inventory:
        os.environ["PLANCANVAS_INVENTORIES"] = os.pathsep.join(
            str(own.absolute() if own.exists() else own) for own in inventory
        )


def pairs(texts: list[str] | None, flag: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, sign, value in (text.partition("=") for text in texts or ()):
        if not sign or not name.strip():
            raise plancanvas.PlancanvasError(f"{flag} takes a name and a value, joined by =.")
        if found.setdefault(name.strip(), value) != value:
            raise plancanvas.PlancanvasError(f"{flag} gives {name} two different values.")
    return found


def inputs_from(plan: plancanvas.Plan, texts: list[str] | None, file: Path | None) -> dict[str, Any]:
    """Those that are typed come before the file's."""
    from plancanvas.domain.workflows.inputs import typed
    from plancanvas.files import read_document

    if not isinstance(filed := read_document(file) if file else {}, dict):
        raise plancanvas.PlancanvasError(f"{file} must hold one object, with a value for each input.")
    quoted = {name: own for name, own in filed.items() if isinstance(own, str)}
    return filed | typed(plan, quoted | pairs(texts, "--input"))


def policy_from(file: Path | None) -> plancanvas.Policy | None:
    return plancanvas.read_policy(file) if file else None


def planner_from(
    catalog: plancanvas.Catalog | None,
    usage: list[Path] | None,
    policy: Path | None = None,
    retriever: Path | None = None,
) -> plancanvas.Planner:
    from plancanvas.models.conversation import Account

    return plancanvas.Planner(
        catalog,
        usage=plancanvas.read_usage(*usage or (), catalog=catalog, warn=say),
        policy=policy_from(policy),
        warn=functools.cache(say),
        progress=ProgressLines(),
        account=Account(lambda exchange: home().log(exchange), _LateMemory()),
        retriever=retriever,
    )


_opened: Recent[str, Home] = Recent(1)


def home() -> Home:
    """Opened only by the commands that come to need it, so that the others start quickly."""
    from application.home import Home
    from plancanvas.settings import Settings

    return _opened.get("", lambda: Home(Settings.load()))


def has_sign_in() -> bool:
    from streamlit import secrets

    from plancanvas.settings import Settings

    return bool(Settings.load().sign_in()) or (secrets.load_if_toml_exists() and "auth" in secrets)


class _LateMemory:
    """The cache of replies, whose database is opened when the model is first asked."""

    def recall(self, key: str) -> str | None:
        return home().memory.recall(key)

    def keep(self, key: str, content: str) -> None:
        home().memory.keep(key, content)


class ProgressLines:
    """Prints each activity once, and again for every tenth of it that takes a while."""

    def __init__(self) -> None:
        self._last, self._at = ("", 0), 0.0

    def __call__(self, activity: str, done: float | None) -> None:
        tenths = int((done or 0) * 10)
        stage = activity.partition(" (")[0], tenths  # The brackets hold the time left.
        if stage[0] != self._last[0] or (stage != self._last and time.monotonic() - self._at > 2):
            self._last, self._at = stage, time.monotonic()
            say(f"{activity}: {tenths * 10}%" if tenths else f"{activity}…")
