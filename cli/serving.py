"""The commands that start the app, and that say why it would not."""

import contextlib
import os
import socket
import sys
from pathlib import Path
from typing import Annotated

import typer

import plancanvas
from cli.terminal import CatalogFiles, InventoryFiles, catalog_from, harmless, has_sign_in, say, use_for_new_boards

app = typer.Typer()

_APP = Path(__file__).parents[1] / "app.py"


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next that is free.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    no_sign_in: Annotated[
        bool, typer.Option("--no-sign-in", help="Listen beyond loopback although sign-in is not set up.")
    ] = False,
) -> None:
    """Start the app. This is what runs when no command is given."""
    from click import Abort
    from streamlit.web.cli import main as streamlit

    from application.home import Home
    from plancanvas.settings import LOOPBACK, Settings

    # What would stop the app is reported here, in the terminal, before it starts.
    settings = Settings.load()
    if not settings.sign_in() and host not in LOOPBACK and not has_sign_in():  # That reads Streamlit's settings.
        exposed = f"whoever can reach {host} can see and change every board and the settings"
        if not (no_sign_in or settings.no_sign_in):
            raise plancanvas.PlancanvasError(
                f"Without sign-in, {exposed}. Set up sign-in (PLANCANVAS_OIDC_URL), or accept that with --no-sign-in."
            )
        say(f"There is no sign-in: {exposed}.")
        os.environ["PLANCANVAS_NO_SIGN_IN"] = "1"
    catalog_from(catalog, inventory)
    Home(settings).close()
    _require_free(host, port or 0)
    use_for_new_boards(catalog, inventory)
    screenless = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    options = [f"--server.address={host}", f"--server.headless={no_browser or screenless}"]
    with contextlib.suppress(Abort):  # Ctrl-C.
        streamlit(["run", str(_APP), *options, *([f"--server.port={port}"] if port else [])], standalone_mode=False)


@app.command()
def doctor() -> None:
    """Say what is wrong with this set-up, if anything."""
    from application.checkup import checkup

    faulty = False
    for symptom in checkup():
        print(harmless(f"{symptom.level:5}  {symptom.part}: {symptom.words}"), flush=True)
        faulty |= symptom.level == "fault"
    raise typer.Exit(int(faulty))


def _require_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise plancanvas.PlancanvasError(
            f"Cannot listen on {host}:{port}: {cause}. Try another --port or --host."
        ) from None
