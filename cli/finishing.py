"""The commands that repair and export a plan."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

import plancanvas
from cli.terminal import (
    AllowedHosts,
    CatalogFiles,
    Inputs,
    InputsFile,
    InventoryFiles,
    PlanFile,
    PolicyFile,
    catalog_from,
    inputs_from,
    planner_from,
    print_revision,
    say,
)
from plancanvas.errors import Refused

app = typer.Typer()


@app.command()
def repair(
    plan: PlanFile,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
    allow_host: AllowedHosts = None,
    values: Inputs = None,
    inputs: InputsFile = None,
    budget: Annotated[int, typer.Option(min=1, metavar="N", help="The most calls to try.")] = 20,
) -> None:
    """Try the plan's read-only steps, and print it with other arguments or tools for those that fail."""
    original = plancanvas.read_plan(plan)
    given = inputs_from(original, values, inputs)
    with planner_from(catalog_from(catalog, inventory), None, policy) as planner:
        print_revision(planner.repair(original, allow_hosts=allow_host or (), budget=budget, inputs=given))


@app.command()
def export(
    plans: Annotated[list[Path], typer.Argument(metavar="PLAN", help="A plan file, or several for chat.")],
    to: Annotated[
        str, typer.Option(metavar="FORMAT", help="itinerary, html, geojson, markdown, ics, csv, arazzo or chat.")
    ],
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    prices: Annotated[bool, typer.Option(help="Whether an itinerary shows its prices and the budget.")] = True,
) -> None:
    """Print a plan in another format."""
    if len(plans) > 1 and to != "chat":
        raise plancanvas.PlancanvasError("Only chat takes several plans.")
    tools, texts = catalog_from(catalog, inventory), []
    for path in plans:
        try:
            texts.append(plancanvas.export(plancanvas.read_plan(path), to, tools, prices=prices))
        except Refused as error:
            say(f"{path.name}: {error}")
            raise typer.Exit(1) from None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # A calendar's and a sheet's line ends are part of their formats.
    print(*texts, sep="", end="")
