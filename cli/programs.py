"""The commands that let other programs in: token, and mcp."""

from enum import StrEnum
from typing import Annotated

import typer

from cli.terminal import CatalogFiles, InventoryFiles, has_sign_in, home, print_json, say, use_for_new_boards
from plancanvas import PlancanvasError

app = typer.Typer()
tokens = typer.Typer(help="Create, list and revoke the tokens of the HTTP API.", rich_markup_mode=None)
app.add_typer(tokens, name="token")

Name = Annotated[str, typer.Argument(metavar="NAME", help="What the log calls it.")]
UserOption = Annotated[str, typer.Option("--user", metavar="EMAIL", help="Where people sign in: whom it acts for.")]


class TokenScope(StrEnum):
    read = "read"
    edit = "edit"
    approve = "approve"


def _address(user: str) -> str:
    if not user and has_sign_in():
        raise PlancanvasError("People sign in here, so say whose boards are meant: --user EMAIL.")
    return user


@tokens.command()
def create(
    name: Name,
    scope: Annotated[
        TokenScope, typer.Option(case_sensitive=False, help="Each includes those before it.")
    ] = TokenScope.read,
    days: Annotated[int | None, typer.Option(metavar="N", help="Let it expire after so many days.")] = None,
    user: UserOption = "",
) -> None:
    """Print a new token. Only its hash is kept."""
    print_json({"token": home().tokens(_address(user)).create(name, scope.value, days)})
    say("Keep it now: it cannot be shown again.")


@tokens.command("list")
def listing(user: UserOption = "") -> None:
    """Print each token's name, scope and dates."""
    told = ("name", "scope", "created_at", "expires_at", "used_at")
    print_json([{key: getattr(row, key) for key in told} for row in home().tokens(_address(user)).listing()])


@tokens.command()
def revoke(name: Name, user: UserOption = "") -> None:
    """End a token, at once and on every replica."""
    home().tokens(_address(user)).revoke(name)
    print_json({"revoked": name})


@app.command()
def mcp(catalog: CatalogFiles = None, inventory: InventoryFiles = None, user: UserOption = "") -> None:
    """Serve an agent over standard input and output, on the same home as the app."""
    from application.home import owner_of
    from application.service import Service
    from plancanvas.settings import Settings
    from server.agents import agent_server

    owner = owner_of(_address(user))
    use_for_new_boards(catalog, inventory)
    shared = Service(Settings.load())
    try:
        agent_server(shared, owner).run()
    finally:
        shared.close()
