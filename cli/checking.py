"""The commands that need no model: validate, approve and schema."""

from dataclasses import asdict
from importlib.resources import files
from typing import Annotated, Literal

import typer

import plancanvas
from cli.terminal import (
    AsJson,
    CatalogFiles,
    InventoryFiles,
    PlanFile,
    PolicyFile,
    catalog_from,
    finding_in_words,
    home,
    policy_from,
    print_json,
    say,
)

app = typer.Typer()


@app.command()
def validate(
    plan: PlanFile,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
    as_json: AsJson = False,
) -> None:
    """Check a plan. Exit 1 if it is invalid."""
    from plancanvas.checks.validate import is_valid

    findings = plancanvas.validate(
        plancanvas.read_plan(plan), catalog_from(catalog, inventory), policy=policy_from(policy)
    )
    valid = is_valid(findings)
    if as_json:
        print_json({"valid": valid, "findings": [asdict(finding) for finding in findings]})
    else:
        print(*map(finding_in_words, findings), f"The plan is {'valid' if valid else 'invalid'}.", sep="\n")
    raise typer.Exit(0 if valid else 1)


@app.command()
def approve(
    plan: PlanFile,
    by: Annotated[str, typer.Option(metavar="NAME", help="Who approves.")],
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
) -> None:
    """Print the plan with its approval. Exit 1 if it is invalid."""
    try:
        approved = plancanvas.approve(
            plancanvas.read_plan(plan), by, catalog_from(catalog, inventory), policy=policy_from(policy)
        )
    except plancanvas.InvalidPlan as error:
        say("\n".join([*map(finding_in_words, error.findings), "The plan is invalid, so it was not approved."]))
        raise typer.Exit(1) from None
    home().note_approval(approved)
    print(plancanvas.plan_json(approved), end="")


@app.command()
def schema(of: Annotated[Literal["plan", "itinerary"], typer.Argument()] = "plan") -> None:
    """Print the JSON Schema of a plan file, or of an exported itinerary."""
    print(files("plancanvas").joinpath(f"{of}.schema.json").read_text(encoding="utf-8"), end="")
