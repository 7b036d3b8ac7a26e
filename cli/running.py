"""The commands that act on a finished plan: run, repair and export."""

import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import plancanvas
from cli.terminal import (
    AllowedHosts,
    CatalogFiles,
    InventoryFiles,
    PlanFile,
    PolicyFile,
    catalog_from,
    finding_in_words,
    home,
    planner_from,
    policy_from,
    print_json,
    print_revision,
    say,
)
from plancanvas.errors import Refused

if TYPE_CHECKING:
    from plancanvas.execution.journal import Journal

app = typer.Typer()

_ADVICE = {
    "host": "Allow it with --allow-host {host}.",
    "confirmation": "Its arguments are in the output. Confirm with --yes --resume {run}.",
    "outcome": "Say so with --resume {run} and --done {id}, or --repeat {id} if it was not.",
}


@app.command()
def run(
    plan: PlanFile,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
    allow_host: AllowedHosts = None,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm side effects, and rules that ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Send nothing.")] = False,
    resume: Annotated[str | None, typer.Option(metavar="RUN", help='Go on with this run, or with the "last".')] = None,
    done: Annotated[list[str] | None, typer.Option(metavar="STEP", help="A write in doubt was carried out.")] = None,
    repeat: Annotated[list[str] | None, typer.Option(metavar="STEP", help="It was not: send it again.")] = None,
) -> None:
    """Carry out a valid plan. Exit 1 unless every step is done."""
    read = plancanvas.read_plan(plan)

    def journal() -> "Journal":
        opened = home().journal(read, resume)
        say(f"Run {opened.id}")
        return opened

    try:
        outcome = plancanvas.run(
            read,
            catalog_from(catalog, inventory),
            policy=policy_from(policy),
            allow_hosts=allow_host or (),
            yes=yes,
            dry_run=dry_run,
            done=done or (),
            repeat=repeat or (),
            journal=journal,
        )
    except plancanvas.InvalidPlan as error:
        say("\n".join([*map(finding_in_words, error.findings), "The plan is invalid, so nothing was sent."]))
        errors = {finding.step: finding.message for finding in error.findings if finding.level == "error"}
        steps = [
            {
                "id": step.id,
                "tool": step.tool,
                "status": "blocked" if step.id in errors else "skipped",
                "output": None,
                "message": errors.get(step.id, str(error)),
            }
            for step in read.steps
        ]
        print_json({"run": None, "steps": steps})
        raise typer.Exit(1) from None
    for result in outcome.steps:
        if result.message:
            advice = _ADVICE.get(result.waits_for or "", "").format(host=result.host, run=outcome.run, id=result.id)
            say(f"{result.id}: {result.status}. {result.message} {advice}".strip())
    print_json(outcome.to_json())
    raise typer.Exit(0 if outcome.succeeded else 1)


@app.command()
def repair(
    plan: PlanFile,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
    allow_host: AllowedHosts = None,
    budget: Annotated[int, typer.Option(min=1, metavar="N", help="The most calls to try.")] = 20,
) -> None:
    """Try the plan's read-only steps, and print it with other arguments or tools for those that fail."""
    original = plancanvas.read_plan(plan)
    with planner_from(catalog_from(catalog, inventory), None, policy) as planner:
        print_revision(planner.repair(original, allow_hosts=allow_host or (), budget=budget))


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
