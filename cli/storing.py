"""The commands that look after the database: db."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.terminal import has_sign_in, home, print_json, say
from plancanvas import PlancanvasError

if TYPE_CHECKING:
    from plancanvas.settings import Settings

app = typer.Typer()
commands = typer.Typer(help="Move, back up and restore the database.", rich_markup_mode=None)
app.add_typer(commands, name="db")

File = Annotated[Path, typer.Argument(metavar="FILE")]
Owner = Annotated[str, typer.Option(metavar="EMAIL", help="Who is to own what was made without sign-in.")]


def _report(copied: Counter[str]) -> None:
    if kept := copied.pop("kept", 0):
        say(f"{kept:,} profiles, rules, hosts or usage lists were there under the same name, and stay.")
    print_json(dict(copied))


def _file_in_home(settings: "Settings") -> Path:
    if not settings.database_file.is_file():
        raise PlancanvasError(f"There is no database in {settings.home}. PLANCANVAS_HOME names another folder.")
    return settings.database_file


@commands.command()
def move(owner: Owner = "") -> None:
    """Copy the SQLite database in the home folder into the one that PLANCANVAS_DATABASE_URL names."""
    from plancanvas.settings import Settings

    settings = Settings.load()
    if not settings.database_url.get_secret_value():
        raise PlancanvasError("Set PLANCANVAS_DATABASE_URL to the database to move to.")
    restore(_file_in_home(settings), owner)


@commands.command()
def backup(file: File) -> None:
    """Write everything in the database to a new file. The app may be running."""
    from plancanvas.settings import Settings

    if not (settings := Settings.load()).database_url.get_secret_value():
        _file_in_home(settings)
    _report(home().back_up(file))


@commands.command()
def restore(file: File, owner: Owner = "") -> None:
    """Put a backup into a database that has none of its boards."""
    _report(home().restore(file, owner, signs_in=has_sign_in()))
